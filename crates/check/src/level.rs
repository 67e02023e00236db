//! The mistakes of stair builders, found by building each staircase.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rayon::prelude::*;
use riser_doom::{
    Choice, Engine, Error, Flight, Game, Heights, Level, LineId, Method, Profile, Refusal, Remark, SectorId,
    Staircase, Step, Stop, Tics, Wad, Warning, Wishes,
};

use crate::{Code, Finding, counted};

const CLIMB: f64 = 24.0;
const PLAYER_HEIGHT: f64 = 56.0;
/// A floor further than this above the last step is a wall, and no landing.
const NEAR_MISS: f64 = 48.0;
const PATIENCE: Tics = Tics(60 * Tics::PER_SECOND);

pub fn check(file: &str, wad: &Wad, wishes: &Wishes) -> Vec<Finding> {
    let names: Vec<_> = wad.maps().collect();
    let each = names.into_par_iter().flat_map_iter(|name| {
        let found = wad.level(name.as_str()).and_then(|level| check_level(file, &level, wishes));
        found.unwrap_or_else(|error| vec![Finding::new(Code::Unreadable, file, error)])
    });
    each.collect()
}

fn check_level(file: &str, level: &Level, wishes: &Wishes) -> Result<Vec<Finding>, Error> {
    let mut findings: Vec<_> = (level.warnings().iter())
        .map(|warning| {
            let is_left_out = matches!(warning, Warning::Scripts | Warning::Slopes);
            let code = if is_left_out { Code::NotChecked } else { Code::DoubtfulData };
            Finding::new(code, file, warning).about(level.name())
        })
        .collect();
    let choice = level.choose(wishes)?;
    let rivals = rivals(level, &choice);
    // Several lines often build the same stairs.
    let mut said = HashSet::new();
    for stairs in level.explain(&choice)?.staircases {
        let mut built = Built::new(level, &stairs);
        built.inspect(&rivals)?;
        let object = format!("{}, stairs of {}", level.name(), stairs.trigger.line);
        let new =
            built.faults.into_iter().filter(|fault| stairs.refusal.is_some() || said.insert(fault.clone()));
        findings.extend(new.map(|(code, message)| Finding::new(code, file, message).about(&object)));
    }
    Ok(findings)
}

/// The other engines that people would play the map in: none that is older than it needs, and no options.
fn rivals(level: &Level, Choice { profile, .. }: &Choice) -> Vec<Profile> {
    let is_rival = |other: &Profile| match other.engine {
        _ if other.engine == profile.engine || !other.compat.is_empty() => false,
        Engine::Vanilla => profile.game == Game::Hexen,
        Engine::Boom201 => false,
        _ => profile.engine != Engine::GzDoom,
    };
    Profile::all_for(level, profile.game).into_iter().filter(is_rival).collect()
}

/// A level once one staircase has been built.
struct Built<'a> {
    level: &'a Level,
    stairs: &'a Staircase,
    moved: BTreeMap<SectorId, Heights>,
    faults: Vec<(Code, String)>,
}

fn floors(stairs: &Staircase) -> BTreeMap<SectorId, f64> {
    stairs.steps().map(|step| (step.sector, step.end.unwrap_or(step.target))).collect()
}

impl<'a> Built<'a> {
    fn new(level: &'a Level, stairs: &'a Staircase) -> Self {
        let steps =
            floors(stairs).into_iter().map(|(id, floor)| (id, Heights { floor, ceiling: level[id].ceiling }));
        let moved = steps.chain(stairs.followers.iter().map(|it| (it.sector, it.end))).collect();
        Self { level, stairs, moved, faults: Vec::new() }
    }

    fn heights(&self, id: SectorId) -> Heights {
        self.moved
            .get(&id)
            .copied()
            .unwrap_or(Heights { floor: self.level[id].floor, ceiling: self.level[id].ceiling })
    }

    fn add(&mut self, code: Code, message: impl ToString) {
        self.faults.push((code, message.to_string()));
    }

    fn inspect(&mut self, rivals: &[Profile]) -> Result<(), Error> {
        if let Some((code, message)) = self.failure() {
            self.add(code, message);
            return Ok(());
        }
        self.remarks();
        // Where the room moves too, its heights and walls are only symptoms.
        if !self.faults.iter().any(|(code, _)| *code == Code::StairsLeak) {
            self.stairs.flights.iter().for_each(|flight| self.flight(flight));
            if !self.steers_others() {
                self.bare_sides();
            }
        }
        let slowest = self.stairs.steps().filter_map(|step| step.tics).max();
        if let Some(tics) = slowest.filter(|&tics| tics > PATIENCE) {
            self.add(
                Code::StairsSlow,
                format_args!("at speed {}, they take {tics}", self.stairs.trigger.builder.speed),
            );
        }
        self.compare(rivals)
    }

    /// Why there are no stairs to speak of.
    fn failure(&self) -> Option<(Code, String)> {
        let by_refusal = self.stairs.refusal.map(|refusal| match refusal {
            Refusal::NoGesture => (Code::StairsNoActivation, "the line has no activation flag".into()),
            Refusal::SpeedZero => (Code::StairsZero, refusal.to_string()),
            _ => (Code::StairsNoStart, refusal.to_string()),
        });
        by_refusal.or_else(|| {
            self.stairs.remarks.iter().find_map(|remark| match remark {
                Remark::Untagged => Some((Code::StairsNoStart, remark.to_string())),
                Remark::ZeroHeight => Some((Code::StairsZero, "the step height is 0".into())),
                _ => None,
            })
        })
    }

    fn remarks(&mut self) {
        for remark in &self.stairs.remarks {
            let code = match remark {
                Remark::Accumulates => Code::StairsRepeat,
                Remark::ExtraHeight { .. } => Code::StairsExtraHeight,
                Remark::Leak { .. } => Code::StairsLeak,
                Remark::Jumps { .. } => Code::StairsJump,
                Remark::CutShort { .. } | Remark::NeverArrives { .. } => Code::StairsUnfinished,
                // The rest are harmless, or show in the heights.
                _ => continue,
            };
            if self.faults.iter().all(|(said, _)| *said != code) {
                self.add(code, remark);
            }
        }
    }

    fn flight(&mut self, flight: &Flight) {
        let level = self.level;
        let Some(last) = flight.steps.last() else { return };
        let from = |step: &Step| level.neighbors(step.sector).find(|&(line, _)| Some(line) == step.via);
        let mut passages: Vec<_> =
            flight.steps.iter().filter_map(|step| Some((from(step)?.1, step.sector))).collect();
        if self.stairs.trigger.builder.method == Method::LineSides {
            self.forks(flight);
        }

        let top = self.heights(last.sector).floor;
        let rise = |sector| self.heights(sector).floor - top;
        let onward =
            level.neighbors(last.sector).map(|(_, sector)| sector).filter(|it| !self.moved.contains_key(it));
        let landing = onward
            .filter(|&sector| {
                level[sector].floor != last.start && (-CLIMB..=NEAR_MISS).contains(&rise(sector))
            })
            .min_by(|&a, &b| rise(a).abs().total_cmp(&rise(b).abs()));
        match landing {
            Some(sector) => passages.push((last.sector, sector)),
            None => self.early_end(flight, last),
        }
        if flight.stop == Stop::QueueFull {
            self.add(Code::StairsOverflow, &flight.stop);
        }
        // A door is shut until it is used, and nobody walks on the sectors that only steer others.
        passages.retain(|&(from, to)| [from, to].iter().all(|&it| level[it].ceiling > level[it].floor));
        if !self.steers_others() {
            self.passages(&passages);
        }
    }

    fn steers_others(&self) -> bool {
        self.stairs.followers.iter().any(|it| it.sector != it.control)
            || self.stairs.remarks.iter().any(|it| matches!(it, Remark::CarriesSlab { .. }))
    }

    /// Every flight ends at some fault. It is a mistake if what lies beyond looks like a step that was left out.
    fn early_end(&mut self, flight: &Flight, last: &Step) {
        let level = self.level;
        let code = match flight.stop {
            Stop::FacesAway { .. } => Code::StairsFlippedLine,
            Stop::FlatDiffers { .. } => Code::StairsFlatChange,
            Stop::NotTwoSided { .. } => Code::StairsOneSided,
            Stop::WrongMarker { .. } => Code::StairsMarker,
            _ => return,
        };
        let is_step = |(_, sector): (LineId, SectorId)| {
            level[sector].floor == last.start
                && level[sector].ceiling > last.target
                && !self.moved.contains_key(&sector)
                && area(level, sector) <= 3.0 * area(level, last.sector)
        };
        if flight.stop.place().is_some_and(is_step) {
            self.add(code, format_args!("after {}, {}", counted(flight.steps.len(), "step"), flight.stop));
        }
    }

    fn forks(&mut self, flight: &Flight) {
        let level = self.level;
        let fork = flight.steps.array_windows().find_map(|[step, next]| {
            let leads_on = |&(line, sector): &(LineId, SectorId)| {
                level.front(line) == Some(step.sector)
                    && level[line].two_sided
                    && !self.moved.contains_key(&sector)
                    && level[sector].floor_flat == level[step.sector].floor_flat
            };
            let (line, sector) = level.neighbors(step.sector).find(leads_on)?;
            Some(format!(
                "from {}, {} leads to {} and {line} to {sector}",
                step.sector, next.via?, next.sector
            ))
        });
        self.faults.extend(fork.map(|message| (Code::StairsFork, message)));
    }

    fn passages(&mut self, passages: &[(SectorId, SectorId)]) {
        let measured = passages.iter().map(|&(from, to)| {
            let (a, b) = (self.heights(from), self.heights(to));
            (from, to, (a.floor - b.floor).abs(), a.ceiling.min(b.ceiling) - a.floor.max(b.floor))
        });
        let high = measured.clone().find(|it| it.2 > CLIMB).map(|(from, to, rise, _)| {
            (Code::StairsTooHigh, format!("the floors of {from} and {to} end {rise} apart"))
        });
        let low = measured.clone().find(|it| it.3 < PLAYER_HEIGHT).map(|(from, to, _, room)| {
            (Code::StairsHeadroom, format!("the opening from {from} to {to} ends {} high", room.max(0.0)))
        });
        self.faults.extend(high.into_iter().chain(low));
    }

    fn bare_sides(&mut self) {
        let level = self.level;
        let lines: BTreeSet<_> =
            self.moved.keys().flat_map(|&sector| level.borders(sector)).copied().collect();
        let bared = |line: LineId| {
            let (front, back) = (level[line].front?, level[line].back?);
            let mut faces = [("front", front, back), ("back", back, front)].into_iter();
            let (face, ..) = faces.find(|&(_, side, other)| {
                let (near, far) = (level[side].sector, level[other].sector);
                let Heights { floor, ceiling } = self.heights(near);
                level[side].lower.is_blank()
                    && level[far].floor <= level[near].floor
                    && self.heights(far).floor.min(ceiling) > floor
            })?;
            Some(format!("{} ({face})", line.0))
        };
        let sides: Vec<_> = lines.into_iter().filter_map(bared).collect();
        if !sides.is_empty() {
            let noun = if sides.len() == 1 { "line" } else { "lines" };
            self.add(
                Code::StairsMissingTexture,
                format_args!("no lower texture on {noun} {}", sides.join(", ")),
            );
        }
    }

    fn compare(&mut self, rivals: &[Profile]) -> Result<(), Error> {
        let (level, line, ours) = (self.level, self.stairs.trigger.line, floors(self.stairs));
        let mut differing: Vec<(SectorId, f64, Vec<String>)> = Vec::new();
        for rival in rivals.iter().filter(|rival| level.trigger(line, rival).is_some()) {
            let theirs = floors(&level.staircase(line, rival)?);
            let floor = |sector: SectorId| theirs.get(&sector).copied().unwrap_or(level[sector].floor);
            let own = |sector: SectorId| ours.get(&sector).copied().unwrap_or(level[sector].floor);
            let differs =
                ours.keys().chain(theirs.keys()).filter(|&&it| (floor(it) - own(it)).abs() > 0.5).min();
            let Some(&sector) = differs else { continue };
            match differing.iter_mut().find(|it| (it.0, it.1) == (sector, floor(sector))) {
                Some((.., engines)) => engines.push(rival.to_string()),
                None => differing.push((sector, floor(sector), vec![rival.to_string()])),
            }
        }
        let versions = differing.iter().map(|(sector, floor, engines)| {
            format!(
                "{sector} ends at {}, but at {floor} in {}",
                self.heights(*sector).floor,
                engines.join(", ")
            )
        });
        let message = versions.collect::<Vec<_>>().join("; ");
        if !message.is_empty() {
            self.add(Code::StairsEnginesDiffer, message);
        }
        Ok(())
    }
}

fn area(level: &Level, sector: SectorId) -> f64 {
    let swept = level.borders(sector).iter().map(|&line| {
        let (from, to) = (level[level[line].from], level[level[line].to]);
        let side = f64::from(level.front(line) == Some(sector)) - f64::from(level.back(line) == Some(sector));
        side * (from.x * to.y - to.x * from.y)
    });
    swept.sum::<f64>().abs() / 2.0
}
