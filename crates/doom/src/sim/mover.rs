//! The life of one moving step.

use super::world::World;
use super::{Event, Step};
use crate::engine::Markers;
use crate::{Builder, Direction, SectorId};

/// What a step does to a player in its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Crush {
    Harmless,
    /// Hurts, and is held back.
    Hurts,
    /// Hurts, and keeps moving.
    Relentless,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Building,
    Waiting,
    Returning,
}

#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub sector: SectorId,
    pub direction: Direction,
    pub crush: Crush,
    pub speed: f64,
    pub target: f64,
    phase: Phase,
    /// Boxed because few stairs have one, and small movers run faster.
    timers: Option<Box<Timers>>,
}

/// A counter counts only while it is not 0, so a negative one as good as never runs out.
#[derive(Clone, Debug)]
struct Timers {
    origin: f64,
    reset: i32,
    delay: i32,
    pause: i32,
    rhythm: Rhythm,
}

/// When the next pause begins.
#[derive(Clone, Copy, Debug)]
enum Rhythm {
    ByTime { period: i32, left: i32 },
    ByHeight { rise: f64, mark: f64 },
}

/// Lowers a running counter, and says whether that ran it out.
fn runs_out(counter: &mut i32) -> bool {
    let running = *counter != 0;
    *counter = counter.saturating_sub(running.into());
    running && *counter == 0
}

impl Mover {
    pub fn new(step: &Step, builder: &Builder, crush: Crush, markers: Markers) -> Self {
        let Builder { direction, delay, reset, .. } = *builder;
        let period = (f64::from(builder.height) / builder.units_per_tic()) as i32;
        let rhythm = match markers {
            Markers::Chain => Rhythm::ByTime { period, left: period },
            Markers::Flood => Rhythm::ByHeight { rise: builder.rise(), mark: step.start + builder.rise() },
        };
        let timers = Timers { origin: step.start, reset, delay, pause: 0, rhythm };
        let timers = (delay != 0 || reset != 0).then(|| Box::new(timers));
        let Step { sector, speed, target, .. } = *step;
        Self { sector, direction, crush, speed, target, phase: Phase::Building, timers }
    }

    /// Runs one tic, and says whether the mover lives on.
    #[inline]
    pub fn tick(&mut self, world: &mut World) -> bool {
        if self.timers.is_some() && !self.count_down(world) {
            return true;
        }
        let arrived = world.advance(self);
        if let Some(timers) = &mut self.timers {
            timers.pause_at_mark(world.heights[self.sector.index()].floor, self.direction);
        }
        !arrived || self.arrive(world)
    }

    /// Runs the timers, and says whether the floor moves in this tic.
    fn count_down(&mut self, world: &mut World) -> bool {
        let Some(timers) = self.timers.as_deref_mut().filter(|_| self.phase != Phase::Returning) else {
            return true;
        };
        let by_height = matches!(timers.rhythm, Rhythm::ByHeight { .. });
        if runs_out(&mut timers.reset) {
            (self.phase, self.direction, self.target) =
                (Phase::Returning, self.direction.reversed(), timers.origin);
            world.events.push(Event::TurnedBack {
                sector: self.sector,
                from: world.heights[self.sector.index()].floor,
            });
            if by_height {
                (timers.pause, timers.delay) = (0, 0);
            }
        }
        if timers.pause != 0 {
            runs_out(&mut timers.pause);
            return false;
        }
        if let Rhythm::ByTime { period, left } = &mut timers.rhythm
            && runs_out(left)
        {
            (timers.pause, *left) = (timers.delay, *period);
        }
        // Hexen's movers have no waiting state: they keep arriving until the reset.
        by_height || self.phase != Phase::Waiting
    }

    /// Says whether the mover stays for a reset.
    #[cold]
    fn arrive(&mut self, world: &mut World) -> bool {
        if self.phase == Phase::Building {
            self.phase = Phase::Waiting;
            world.events.push(Event::Arrived { sector: self.sector });
        }
        self.timers.as_mut().is_some_and(|timers| {
            if let Rhythm::ByHeight { .. } = timers.rhythm {
                timers.delay = 0;
            }
            timers.reset != 0
        })
    }
}

impl Timers {
    fn pause_at_mark(&mut self, floor: f64, direction: Direction) {
        if let Rhythm::ByHeight { rise, mark } = &mut self.rhythm
            && (floor - *mark) * direction.sign() >= 0.0
        {
            self.pause = self.delay;
            *mark += *rise;
        }
    }
}
