//! What came of setting a builder off.

use serde::Serialize;

use super::Stop;
use crate::{LineId, SectorId, Tag, Tics};

/// What came of one use of a line, or one call of a special.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Activation {
    /// When it happened. The first movement is in the same tic.
    pub tic: Tics,
    /// The line, unless a script called.
    pub line: Option<LineId>,
    /// The sectors that began to move, in rising order.
    pub started: Vec<SectorId>,
    /// One for each first step.
    pub flights: Vec<Flight>,
    /// Free sectors with the tag that the engine's search overlooked.
    pub overlooked: Vec<SectorId>,
    /// Why no stairs began to move.
    pub refusal: Option<Refusal>,
}

impl Activation {
    pub(super) fn new(tic: Tics, line: Option<LineId>) -> Self {
        Self { tic, line, started: Vec::new(), flights: Vec::new(), overlooked: Vec::new(), refusal: None }
    }

    /// The steps of all flights.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.flights.iter().flat_map(|flight| &flight.steps)
    }
}

/// The steps that were found from one first step.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flight {
    /// In the order found. Only in original Hexen can they fork.
    pub steps: Vec<Step>,
    /// Why there are no more.
    pub stop: Stop,
}

/// One sector of a flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Step {
    /// The sector.
    pub sector: SectorId,
    /// The line that leads to it, which a first step lacks.
    pub via: Option<LineId>,
    /// Its floor's height at the activation.
    pub start: f64,
    /// The height that it aims at.
    pub target: f64,
    /// Its speed, in units per tic.
    pub speed: f64,
    /// Step heights that busy neighbours used up just before it.
    pub extra_heights: u32,
    /// Where it gets to before any reset. Only an explanation knows this in advance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<f64>,
    /// How long it takes to get there. Only an explanation knows this in advance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tics: Option<Tics>,
}

/// Why a builder moved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Refusal {
    #[error("the line works only once, and has been used")]
    Spent,
    #[error("nothing can set the line off; give it an activation flag, such as \"player presses use\"")]
    NoGesture,
    #[error("the speed is 0")]
    SpeedZero,
    #[error("the line has no tag; give it and the first step the same one")]
    TagZero,
    #[error("the line acts on the sector behind it, and has none; give it and the first step the same tag")]
    NoBackSector,
    #[error("no sector has {tag}; give that tag to the first step")]
    NoSuchTag { tag: Tag },
    #[error("the first step, {sector}, belongs to stairs that have not finished")]
    Busy { sector: SectorId },
}
