//! Why a flight ends where it does.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Step;
use super::search::Search;
use crate::{LineId, Method, Name, SectorId};

/// The highest step that a player can climb.
pub(crate) const CLIMB: f64 = 24.0;

/// Why a flight has no more steps.
///
/// The engines only know that no line fits. Of the last step's neighbours, this names the one that looks most
/// like an intended step: level with it, not running alongside the flight, and with the least amiss.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Stop {
    #[error("the stairs meet the floor of {sector}, across {line}")]
    Landing { line: LineId, sector: SectorId },
    #[error("no line leads on from {sector} to another step")]
    DeadEnd { sector: SectorId },
    #[error("{sector} is next, but {line} faces the wrong way; if that is a step, flip the line")]
    FacesAway { line: LineId, sector: SectorId },
    #[error("{sector} is next, across {line}, but its floor is {found} and the stairs need {wanted}")]
    FlatDiffers { line: LineId, sector: SectorId, wanted: Name, found: Name },
    #[error("{sector} is next, but {line} lacks the two-sided flag")]
    NotTwoSided { line: LineId, sector: SectorId },
    #[error("{sector} is next, across {line}, but its special is {found} and the stairs need {wanted}")]
    WrongMarker { line: LineId, sector: SectorId, wanted: i32, found: i32 },
    #[error("{sector} is next, across {line}, but it already belongs to moving stairs")]
    Busy { line: LineId, sector: SectorId },
    #[error("{line} leads back to {sector}, which is already a step")]
    Ring { line: LineId, sector: SectorId },
    #[error("more than 31 steps are waiting at once, and Hexen exits with an error")]
    QueueFull,
}

impl Stop {
    /// The line at which the flight stops and the sector beyond it, for marking on a plan.
    pub fn place(&self) -> Option<(LineId, SectorId)> {
        match *self {
            Self::Landing { line, sector }
            | Self::FacesAway { line, sector }
            | Self::FlatDiffers { line, sector, .. }
            | Self::NotTwoSided { line, sector }
            | Self::WrongMarker { line, sector, .. }
            | Self::Busy { line, sector }
            | Self::Ring { line, sector } => Some((line, sector)),
            Self::DeadEnd { .. } | Self::QueueFull => None,
        }
    }
}

impl Search<'_, '_> {
    pub(super) fn why_stopped(&self, steps: &[Step], flat: &Name, marker: i32) -> Stop {
        let (last, earlier) = steps.split_last().expect("a flight has a first step");
        let level = self.level;
        let across = |step: &Step| level.neighbors(step.sector).map(|(_, sector)| sector);
        let before = last.via.and_then(|via| level.neighbors(last.sector).find(|&(line, _)| line == via));
        let before = before.map(|(_, sector)| sector);
        let alongside: BTreeSet<_> = earlier.iter().flat_map(across).collect();
        let size = |sector| level.borders(sector).len();
        let own: BTreeSet<_> = steps.iter().map(|step| step.sector).collect();

        let judge = |(line, sector): (LineId, SectorId)| {
            let mut faults = self.faults(last.sector, line, sector, flat, marker);
            let floor = self.game.heights(sector).floor;
            let (rank, stop) = match faults.first() {
                None if own.contains(&sector) => (4, Stop::Ring { line, sector }),
                None => (0, Stop::Busy { line, sector }),
                _ if own.contains(&sector) => return None,
                _ if (floor != last.start || floor == last.target)
                    && (floor - last.target).abs() <= CLIMB =>
                {
                    (2, Stop::Landing { line, sector })
                }
                _ if alongside.contains(&sector) && size(sector) > size(last.sector) => return None,
                _ if floor == last.start && faults.len() == 1 => (1, faults.remove(0)),
                _ => (3, faults.remove(0)),
            };
            // Of equals, the simpler sector is more like a step than like a room.
            Some(((rank, faults.len(), size(sector)), stop))
        };
        let onward = level
            .neighbors(last.sector)
            .filter(|&(_, sector)| sector != last.sector && Some(sector) != before);
        let likeliest = onward.filter_map(judge).min_by_key(|(order, _)| *order);
        likeliest.map_or(Stop::DeadEnd { sector: last.sector }, |(_, stop)| stop)
    }

    /// Everything that keeps the stairs from crossing `line` into `sector`.
    fn faults(&self, from: SectorId, line: LineId, sector: SectorId, flat: &Name, marker: i32) -> Vec<Stop> {
        let special = self.game.marks[sector.index()].special;
        let by_method = match self.builder.method {
            Method::LineSides => {
                (self.level.front(line) != Some(from)).then_some(Stop::FacesAway { line, sector })
            }
            Method::Markers => (special != marker).then_some(Stop::WrongMarker {
                line,
                sector,
                wanted: marker,
                found: special,
            }),
        };
        let by_flat = (!self.flat_fits(sector, flat)).then(|| Stop::FlatDiffers {
            line,
            sector,
            wanted: flat.clone(),
            found: self.level[sector].floor_flat.clone(),
        });
        let by_flag = (!self.is_open(line)).then_some(Stop::NotTwoSided { line, sector });
        [by_method, by_flat, by_flag].into_iter().flatten().collect()
    }
}
