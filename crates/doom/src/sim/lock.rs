//! Boom's stair lock, which reserves every step until the whole flight has stopped.

use crate::SectorId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Free,
    Moving,
    Done,
}

/// The engines never clear a step's neighbours, and later flights find the stale ones.
#[derive(Clone, Copy, Debug, Default)]
struct Lock {
    state: State,
    previous: Option<SectorId>,
    next: Option<SectorId>,
}

#[derive(Clone, Debug)]
pub(super) struct Locks(Vec<Lock>);

impl Locks {
    pub fn new(sectors: usize) -> Self {
        Self(vec![Lock::default(); sectors])
    }

    pub fn is_locked(&self, sector: SectorId) -> bool {
        self.0[sector.index()].state != State::Free
    }

    pub fn lock_first(&mut self, step: SectorId) {
        self.0[step.index()] = Lock { state: State::Moving, previous: None, next: None };
    }

    /// Locks `step`, which was reached from `current`; `previous` is the last step that got a mover.
    pub fn lock_next(&mut self, current: SectorId, previous: SectorId, step: SectorId) {
        self.0[current.index()].next = Some(step);
        self.0[step.index()] = Lock { state: State::Moving, previous: Some(previous), next: None };
    }

    pub fn forget_previous(&mut self, step: SectorId) {
        self.0[step.index()].previous = None;
    }

    /// Notes that `step` has stopped, and frees its flight if it was the last to.
    pub fn finish(&mut self, step: SectorId) {
        let state = &mut self.0[step.index()].state;
        if *state != State::Moving {
            return;
        }
        *state = State::Done;
        let moving = |sector: SectorId| self.0[sector.index()].state == State::Moving;
        // Looking ahead first settles it at once for a flight that finishes in order.
        if self.walk(step, |lock| lock.next).any(moving) || self.walk(step, |lock| lock.previous).any(moving)
        {
            return;
        }
        let end = self.walk(step, |lock| lock.next).last().unwrap_or(step);
        for sector in self.walk(end, |lock| lock.previous).collect::<Vec<_>>() {
            self.0[sector.index()].state = State::Free;
        }
    }

    /// Stale neighbours can form a loop, so no walk is longer than the level has sectors.
    fn walk(&self, from: SectorId, way: fn(&Lock) -> Option<SectorId>) -> impl Iterator<Item = SectorId> {
        std::iter::successors(Some(from), move |sector| way(&self.0[sector.index()])).take(self.0.len())
    }
}
