//! What all emitters share: a pool, a random stream, and the counting of births.

use glam::Vec3;

use crate::{NodeIndex, Random, Rules, Seed};

/// How many more particles may be born.
pub(super) struct Room {
    left: usize,
    pub ran_out: bool,
}

impl Room {
    pub fn new(left: usize) -> Self {
        Self { left, ran_out: false }
    }

    /// As many of `wanted` as fit.
    pub fn take(&mut self, wanted: f32) -> usize {
        let granted = (wanted as usize).min(self.left);
        self.ran_out |= granted < wanted as usize;
        self.left -= granted;
        granted
    }
}

#[derive(Clone, Debug)]
pub(super) struct Source<P> {
    pub alive: Vec<P>,
    pub random: Random,
    /// How many it has ever emitted.
    pub born: u64,
    node: NodeIndex,
    /// The fraction of a particle that is saved up, or owed.
    carry: f32,
    born_at_reseed: u64,
}

impl<P> Source<P> {
    pub fn new(node: NodeIndex, seed: Seed) -> Self {
        Self {
            alive: Vec::new(),
            random: Random::new(seed.child(node.0.into())),
            born: 0,
            node,
            carry: 0.0,
            born_at_reseed: 0,
        }
    }

    pub fn reseed(&mut self, seed: Seed) {
        self.random = Random::new(seed.child(self.node.0.into()));
        // An emitter too slow to have emitted since last time keeps saving up, or it never would.
        if self.born == 0 && self.carry == 0.0 || self.born > self.born_at_reseed {
            self.carry = 0.5;
        }
        self.born_at_reseed = self.born;
    }

    /// How many whole particles are due once `amount` more has been added.
    pub fn due(&mut self, amount: f32, rules: &Rules) -> f32 {
        let total = (self.carry + amount.max(0.0)).min(1e9);
        let due = if rules.emit_early { libm::ceilf(total) } else { libm::floorf(total) };
        self.carry = total - due;
        due
    }
}

/// Moves something on by `seconds` under `gravity`, which pulls down when positive.
#[inline]
pub(super) fn fall(position: &mut Vec3, velocity: &mut Vec3, gravity: f32, seconds: f32) {
    *position += *velocity * seconds;
    position.z -= 0.5 * gravity * seconds * seconds;
    velocity.z -= gravity * seconds;
}
