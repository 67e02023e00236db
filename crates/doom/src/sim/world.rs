//! Moving one floor for one tic, with whatever hangs on it or stands in its way.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::Event;
use super::link::Links;
use super::mover::{Crush, Mover};
use super::player::Player;
use crate::engine::Quirks;
use crate::{Direction, Level, SectorId, Tics};

const CRUSH_DAMAGE: i32 = 10;
const CRUSH_PERIOD: u32 = 4;

/// Where a sector's floor and ceiling are, in map units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Heights {
    /// The floor.
    pub floor: f64,
    /// The ceiling.
    pub ceiling: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plane {
    Floor,
    Ceiling,
}

impl Index<Plane> for Heights {
    type Output = f64;

    fn index(&self, plane: Plane) -> &f64 {
        if plane == Plane::Floor { &self.floor } else { &self.ceiling }
    }
}

impl IndexMut<Plane> for Heights {
    fn index_mut(&mut self, plane: Plane) -> &mut f64 {
        if plane == Plane::Floor { &mut self.floor } else { &mut self.ceiling }
    }
}

/// What movers act on.
#[derive(Clone, Debug)]
pub(super) struct World {
    pub quirks: Quirks,
    pub now: Tics,
    pub heights: Vec<Heights>,
    pub links: Links,
    pub player: Option<Player>,
    pub events: Vec<Event>,
    /// The heights to go back to if the move in hand fails.
    undo: Vec<(SectorId, Heights)>,
}

impl World {
    pub fn new(level: &Level, quirks: Quirks, links: Links) -> Self {
        let stored = |height| quirks.numbers.store(height);
        let heights =
            level.sectors().iter().map(|it| Heights { floor: stored(it.floor), ceiling: stored(it.ceiling) });
        Self {
            quirks,
            now: Tics(0),
            heights: heights.collect(),
            links,
            player: None,
            events: Vec::new(),
            undo: Vec::new(),
        }
    }

    /// Moves the mover's floor, and says whether it has arrived.
    #[inline]
    pub fn advance(&mut self, mover: &Mover) -> bool {
        let heights = &mut self.heights[mover.sector.index()];
        let (next, target, passes) = if mover.direction == Direction::Up {
            let cut = self.quirks.ceiling_stops_floor && mover.target > heights.ceiling;
            let (next, target) =
                (heights.floor + mover.speed, if cut { heights.ceiling } else { mover.target });
            (next, target, next > target)
        } else {
            let next = heights.floor - mover.speed;
            (next, mover.target, next < mover.target)
        };
        let last = passes || (self.quirks.landing_is_arrival && next == target);
        let next = if last { target } else { next };
        if self.player.is_none() && self.links.is_empty() {
            heights.floor = next;
            return last;
        }
        self.advance_entangled(mover, next, last)
    }

    #[inline(never)]
    fn advance_entangled(&mut self, mover: &Mover, next: f64, last: bool) -> bool {
        let Mover { sector, crush, .. } = *mover;
        let before = self.heights[sector.index()].floor;
        let by = if last { next - before } else { mover.speed * mover.direction.sign() };
        self.undo.clear();
        if !self.drag_followers(sector, by, crush) {
            self.take_back(sector);
            return false;
        }
        self.undo.push((sector, self.heights[sector.index()]));
        self.heights[sector.index()].floor = next;
        if self.squeezes(sector, Plane::Floor, by, crush) && (last || crush != Crush::Relentless) {
            self.take_back(sector);
            if self.quirks.undo_hurts {
                self.squeezes(sector, Plane::Floor, by, crush);
            }
        }
        last
    }

    /// Moves the sectors linked to `control`, and says whether all of them could move.
    fn drag_followers(&mut self, control: SectorId, by: f64, crush: Crush) -> bool {
        (0..self.links.of(control).len()).all(|n| {
            let link = self.links.of(control)[n];
            self.undo.push((link.target, self.heights[link.target.index()]));
            link.moves(by).all(|(plane, by)| {
                let heights = &mut self.heights[link.target.index()];
                heights[plane] += by;
                let inverted = heights.floor > heights.ceiling;
                !self.squeezes(link.target, plane, by, crush) && !inverted
            })
        })
    }

    fn take_back(&mut self, control: SectorId) {
        for (sector, heights) in self.undo.drain(..).rev() {
            self.heights[sector.index()] = heights;
        }
        self.events.push(Event::Blocked { sector: control });
    }

    /// Whether the player does not fit now that a plane has moved. A crushing mover also hurts.
    fn squeezes(&mut self, sector: SectorId, plane: Plane, by: f64, crush: Crush) -> bool {
        let Some(player) = &mut self.player else { return false };
        let squeezed = player.health > 0
            && player.resists((sector, plane), by, self.quirks.stuck_thing_holds_floor)
            && !player.fits(&self.heights);
        if squeezed && crush != Crush::Harmless && self.now.0.is_multiple_of(CRUSH_PERIOD) {
            player.health -= CRUSH_DAMAGE;
            self.events.push(Event::Hurt { health: player.health });
        }
        squeezed
    }
}
