//! Finding the steps of a staircase and starting them.

use std::collections::{BTreeSet, VecDeque};

use super::mover::{Crush, Mover};
use super::{Activation, Flight, Refusal, Simulation, Step, Stop};
use crate::engine::{Hurting, Locking, Markers, Quirks, TagScan, TagZero};
use crate::units::FIXED_ONE;
use crate::{Builder, Level, LineId, Method, Name, Sector, SectorId, Tag};

/// The two sector specials that mark steps.
pub(super) const MARKERS: [i32; 2] = [26, 27];
/// How many steps original Hexen can keep waiting.
const QUEUE_LIMIT: usize = 31;
/// The speed at which GZDoom's later steps crush.
const CRUSHING_SPEED: i32 = 32;

/// What builders remember about a sector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    pub busy: bool,
    pub special: i32,
    lost_tag: bool,
}

impl Marks {
    pub fn new(sector: &Sector, quirks: Quirks) -> Self {
        let special = if quirks.marker_ignores_flags { sector.special & 0xFF } else { sector.special };
        Self { busy: false, special, lost_tag: false }
    }
}

/// One activation at work.
pub(super) struct Search<'s, 'a> {
    pub game: &'s mut Simulation<'a>,
    pub level: &'a Level,
    pub builder: &'s Builder,
    pub quirks: Quirks,
}

/// A step that has been found but not started.
#[derive(Clone, Copy)]
struct Found {
    sector: SectorId,
    via: Option<LineId>,
    target: f64,
    extra_heights: u32,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn run(game: &'s mut Simulation<'a>, builder: &'s Builder, activation: &mut Activation) {
        let quirks = game.world.quirks;
        let quirks = if builder.generalized { quirks.generalized(game.profile.engine) } else { quirks };
        let mut search = Self { level: game.level, game, builder, quirks };
        activation.refusal = search.build(activation).err();
        activation.started = activation.steps().map(|step| step.sector).collect();
        activation.started.sort_unstable();
    }

    fn build(&mut self, activation: &mut Activation) -> Result<(), Refusal> {
        let firsts = self.first_steps(activation.line)?;
        if firsts.iter().all(|&sector| !self.is_free(sector)) {
            return Err(firsts
                .first()
                .map_or(Refusal::NoSuchTag { tag: self.builder.tag }, |&sector| Refusal::Busy { sector }));
        }
        activation.flights = match (self.builder.method, self.quirks.markers) {
            (Method::Markers, Markers::Flood) => self.flood(&firsts),
            _ => self.scan(&firsts),
        };
        activation.overlooked = firsts.into_iter().filter(|&sector| self.is_free(sector)).collect();
        Ok(())
    }

    fn first_steps(&self, line: Option<LineId>) -> Result<Vec<SectorId>, Refusal> {
        let Builder { tag, speed, manual, .. } = *self.builder;
        if speed == 0 && self.quirks.refuses_speed_zero {
            return Err(Refusal::SpeedZero);
        }
        match (tag, if manual { TagZero::BackSector } else { self.quirks.tag_zero }) {
            (Tag::NONE, TagZero::Nothing) => Err(Refusal::TagZero),
            (Tag::NONE, TagZero::BackSector) => line
                .and_then(|line| self.level.back(line))
                .map(|back| vec![back])
                .ok_or(Refusal::NoBackSector),
            (Tag::NONE, TagZero::Untagged) => Ok(self.level.tagged(tag).collect()),
            _ => Ok(self
                .level
                .tagged(tag)
                .filter(|sector| !self.game.marks[sector.index()].lost_tag)
                .collect()),
        }
    }

    /// Builds one flight after the other, from the first steps that the engine's scan comes to.
    fn scan(&mut self, firsts: &[SectorId]) -> Vec<Flight> {
        let (mut flights, mut next) = (Vec::new(), 0);
        while let Some(&first) = firsts.get(next) {
            next += 1;
            if !self.is_free(first) {
                continue;
            }
            let flight = self.chain(first);
            let last = flight.steps.last().map_or(first, |step| step.sector);
            flights.push(flight);
            next = match (self.quirks.tag_scan, firsts.binary_search(&last)) {
                (TagScan::FirstStep, _) => next,
                (_, Ok(position)) => position + 1,
                (TagScan::LastStep, Err(position)) => position,
                (TagScan::LastStepIfTagged, Err(_)) => break,
            };
        }
        flights
    }

    /// Follows a flight that cannot fork.
    fn chain(&mut self, first: SectorId) -> Flight {
        let flat = &self.level[first].floor_flat;
        let mut found = self.first(first);
        let mut steps = vec![self.start(found, None)];
        if self.quirks.locking == Locking::All {
            self.game.locks.lock_first(first);
        }
        self.game.marks[first.index()].lost_tag |= self.quirks.first_step_loses_tag;
        let mut visited = BTreeSet::from([first]);
        // GZDoom's marker search walks across busy sectors, so `current` need not be a step.
        let mut current = first;
        loop {
            let previous = found.sector;
            let next = match self.builder.method {
                Method::LineSides => self.behind_line(current, flat),
                Method::Markers => self.across_markers(&mut current, &mut visited),
            };
            let Some((via, sector, extra_heights)) = next else { break };
            let target = (0..=extra_heights).fold(found.target, |height, _| self.one_step_from(height));
            found = Found { sector, via: Some(via), target, extra_heights };
            steps.push(self.start(found, None));
            if self.quirks.locking != Locking::None {
                self.game.locks.lock_next(current, previous, sector);
            }
            current = sector;
        }
        if self.quirks.locking == Locking::AllButFirst {
            self.game.locks.forget_previous(first);
        }
        let stop = self.why_stopped(&steps, flat, self.marker_after(found.sector));
        Flight { steps, stop }
    }

    /// The first line that leads on from `current`, the step behind it, and the heights that went to waste.
    fn behind_line(&self, current: SectorId, flat: &Name) -> Option<(LineId, SectorId, u32)> {
        let mut wasted = 0;
        for (line, sector) in self.level.neighbors(current) {
            if self.is_open(line) && self.level.front(line) == Some(current) && self.flat_fits(sector, flat) {
                if self.is_free(sector) {
                    return Some((line, sector, wasted));
                }
                wasted += u32::from(self.quirks.busy_step_adds_height);
            }
        }
        None
    }

    /// The next free sector along the alternating markers. Each busy one on the way wastes a height.
    fn across_markers(
        &self,
        current: &mut SectorId,
        visited: &mut BTreeSet<SectorId>,
    ) -> Option<(LineId, SectorId, u32)> {
        let mut wasted = 0;
        loop {
            let marker = self.marker_after(*current);
            let (line, sector) = self.marked(*current, marker).find(|&(_, sector)| visited.insert(sector))?;
            if self.is_free(sector) {
                return Some((line, sector, wasted));
            }
            (*current, wasted) = (sector, wasted + 1);
        }
    }

    /// Original Hexen's search: from all first steps at once, into every neighbour that fits.
    fn flood(&mut self, firsts: &[SectorId]) -> Vec<Flight> {
        let Some(&last) = firsts.last() else { return Vec::new() };
        let (flat, sync_from) = (&self.level[last].floor_flat, self.game.heights(last).floor);
        let mut queue = VecDeque::new();
        let free: Vec<_> = firsts.iter().copied().filter(|&sector| self.is_free(sector)).collect();
        let mut overflowed = free.len() > QUEUE_LIMIT;
        for (flight, &sector) in free.iter().take(QUEUE_LIMIT).enumerate() {
            self.game.marks[sector.index()].special = 0;
            queue.push_back((self.first(sector), flight, 0));
        }
        let mut flights = vec![(Vec::new(), MARKERS[0]); queue.len()];
        let mut visited = BTreeSet::new();
        while let Some((found, flight, depth)) = queue.pop_front() {
            let marker = MARKERS[depth % 2];
            flights[flight].0.push(self.start(found, Some(sync_from)));
            flights[flight].1 = marker;
            let target = self.one_step_from(found.target);
            for (line, sector) in self.marked(found.sector, marker) {
                if self.is_free(sector) && self.flat_fits(sector, flat) && visited.insert(sector) {
                    overflowed |= queue.len() == QUEUE_LIMIT;
                    let next = Found { sector, via: Some(line), target, extra_heights: 0 };
                    queue.extend((!overflowed).then_some((next, flight, depth + 1)));
                }
            }
        }
        let finish = |(steps, marker): (Vec<Step>, _)| {
            let stop = if overflowed { Stop::QueueFull } else { self.why_stopped(&steps, flat, marker) };
            Flight { steps, stop }
        };
        flights.into_iter().map(finish).collect()
    }

    fn marked(&self, sector: SectorId, marker: i32) -> impl Iterator<Item = (LineId, SectorId)> {
        let neighbors = self.level.neighbors(sector);
        neighbors.filter(move |&(line, other)| {
            self.is_open(line) && self.game.marks[other.index()].special == marker
        })
    }

    fn marker_after(&self, sector: SectorId) -> i32 {
        MARKERS[usize::from(self.game.marks[sector.index()].special == MARKERS[0])]
    }

    pub fn is_open(&self, line: LineId) -> bool {
        self.level[line].two_sided || !self.quirks.needs_two_sided_flag
    }

    pub fn flat_fits(&self, sector: SectorId, flat: &Name) -> bool {
        let ignored = self.builder.method == Method::Markers && self.quirks.markers == Markers::Chain;
        ignored || self.builder.any_flat || self.level[sector].floor_flat == *flat
    }

    pub fn is_free(&self, sector: SectorId) -> bool {
        let locked = self.quirks.locking != Locking::None && self.game.locks.is_locked(sector);
        !self.game.marks[sector.index()].busy && !locked
    }

    fn one_step_from(&self, height: f64) -> f64 {
        self.quirks.numbers.store(height + self.builder.rise())
    }

    fn first(&self, sector: SectorId) -> Found {
        Found {
            sector,
            via: None,
            target: self.one_step_from(self.game.heights(sector).floor),
            extra_heights: 0,
        }
    }

    /// Gives a step its mover. `sync_from` is the height from which original Hexen measures synchronized steps.
    fn start(&mut self, found: Found, sync_from: Option<f64>) -> Step {
        let Found { sector, via, target, extra_heights } = found;
        let start = self.game.heights(sector).floor;
        let (pace, rise) = (self.builder.units_per_tic(), self.builder.rise());
        let speed = match sync_from {
            // The engines divide by a height of 0, which leaves nothing worth copying.
            _ if !self.builder.synchronized || rise == 0.0 => pace,
            Some(base) => {
                self.quirks.numbers.store(pace * (((target - base) / rise * FIXED_ONE).trunc() / FIXED_ONE))
            }
            None if via.is_none() => pace,
            None => pace * (target - start) / rise,
        };
        let step = Step { sector, via, start, target, speed, extra_heights, end: None, tics: None };
        self.game.marks[sector.index()].busy = true;
        self.game.movers.push(Mover::new(
            &step,
            self.builder,
            self.crush(via.is_none()),
            self.quirks.markers,
        ));
        step
    }

    fn crush(&self, first: bool) -> Crush {
        let Builder { crush, method, speed, .. } = *self.builder;
        match self.quirks.hurting {
            Hurting::FirstByTypeRestBySpeed if !first => {
                if method == Method::LineSides && speed == CRUSHING_SPEED {
                    Crush::Relentless
                } else {
                    Crush::Harmless
                }
            }
            Hurting::Crushers | Hurting::FirstByTypeRestBySpeed if crush => Crush::Hurts,
            Hurting::All => Crush::Hurts,
            _ => Crush::Harmless,
        }
    }
}
