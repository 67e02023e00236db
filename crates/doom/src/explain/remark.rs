//! Things about a staircase that its mapper may not expect.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::sim::CLIMB;
use crate::{Activation, Flight, Level, LineId, Method, SectorId, Simulation, Step, Tag, Trigger};

/// Something about a staircase that is worth knowing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Remark {
    #[error("the line has no tag, so this engine starts stairs in every untagged sector")]
    Untagged,
    #[error("the step height is 0, so the floors only level out; synchronized, the engines divide by it")]
    ZeroHeight,
    #[error("steps of {height} are too high to climb; a player manages {CLIMB}")]
    TooHigh { height: i32 },
    #[error("each use that moves something reverses the line's direction")]
    Alternates,
    #[error("the line is repeatable, and each use moves the stairs a step further")]
    Accumulates,
    #[error("{sector} has the tag too, but this engine's search skips it; renumber it above the other steps")]
    Overlooked { sector: SectorId },
    #[error(
        "{sector} gets an extra step height from each of {count} line(s) that led to a moving sector first"
    )]
    ExtraHeight { sector: SectorId, count: u32 },
    #[error("{sector} runs alongside the stairs and moves with them; if it is no step, flip {line}")]
    Leak { line: LineId, sector: SectorId },
    #[error("{sector} starts beyond its target, so it jumps there at once")]
    Jumps { sector: SectorId },
    #[error("{sector} aims at {target}, but its ceiling stops it at {end}")]
    StoppedByCeiling { sector: SectorId, target: f64, end: f64 },
    #[error("{sector} rises through its ceiling")]
    ThroughCeiling { sector: SectorId },
    #[error("the reset turns {sector} back at {end}, before it reaches {target}")]
    CutShort { sector: SectorId, target: f64, end: f64 },
    #[error("{sector} never arrives; its speed, its delay or a linked sector holds it up")]
    NeverArrives { sector: SectorId },
    #[error("{sector} moves a 3D floor in {host}")]
    CarriesSlab { sector: SectorId, host: SectorId },
}

impl Remark {
    /// The remarks on an activation that `game` has played to its end.
    pub(super) fn all(game: &Simulation, trigger: &Trigger, activation: &Activation) -> Vec<Self> {
        if activation.refusal.is_some() {
            return Vec::new();
        }
        let builder = &trigger.builder;
        let general = [
            (builder.tag == Tag::NONE && activation.flights.len() > 1, Self::Untagged),
            (builder.height == 0, Self::ZeroHeight),
            (builder.rise().abs() > CLIMB, Self::TooHigh { height: builder.height }),
            (trigger.repeatable && builder.generalized, Self::Alternates),
            (trigger.repeatable && !builder.generalized && builder.reset == 0, Self::Accumulates),
        ];
        let mut remarks: Vec<_> = those_that_apply(general).collect();
        remarks.extend(activation.overlooked.iter().map(|&sector| Self::Overlooked { sector }));
        if builder.method == Method::LineSides {
            remarks.extend(activation.flights.iter().filter_map(|flight| Self::leak(game.level(), flight)));
        }
        remarks.extend(activation.steps().flat_map(|step| Self::on_step(game, trigger, step)));

        let mut moved: Vec<_> =
            activation.started.iter().flat_map(|&step| game.followers(step).chain([step])).collect();
        moved.sort_unstable();
        let slabs = game.slabs().filter(|slab| moved.binary_search(&slab.control).is_ok());
        remarks.extend(slabs.map(|slab| Self::CarriesSlab { sector: slab.control, host: slab.host }));
        remarks
    }

    /// A step borders the one before it. One that borders three earlier steps is more likely the room.
    fn leak(level: &Level, flight: &Flight) -> Option<Self> {
        let mut earlier = BTreeSet::new();
        flight.steps.iter().find_map(|&Step { sector, via, start, target, .. }| {
            let bordered: BTreeSet<_> =
                level.neighbors(sector).map(|it| it.1).filter(|it| earlier.contains(it)).collect();
            earlier.insert(sector);
            via.filter(|_| bordered.len() >= 3 && start != target).map(|line| Self::Leak { line, sector })
        })
    }

    fn on_step(game: &Simulation, trigger: &Trigger, step: &Step) -> impl Iterator<Item = Self> + use<> {
        let Step { sector, start, target, extra_heights, .. } = *step;
        let end = step.end.unwrap_or(target);
        let carries_ceiling = game.followers(sector).any(|follower| follower == sector);
        those_that_apply([
            (extra_heights > 0, Self::ExtraHeight { sector, count: extra_heights }),
            ((start - target) * trigger.builder.direction.sign() > 0.0, Self::Jumps { sector }),
            (end != target && step.tics.is_some(), Self::StoppedByCeiling { sector, target, end }),
            (end != target && step.tics.is_none(), Self::CutShort { sector, target, end }),
            (end > game.heights(sector).ceiling && !carries_ceiling, Self::ThroughCeiling { sector }),
            (step.end.is_none(), Self::NeverArrives { sector }),
        ])
    }
}

fn those_that_apply<const N: usize>(remarks: [(bool, Remark); N]) -> impl Iterator<Item = Remark> {
    remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark))
}
