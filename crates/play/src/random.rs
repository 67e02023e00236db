//! Randomness that is passed in, never found.

/// Fixes every random choice of an instance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// An unrelated seed for one of this seed's parts, such as an emitter or a child.
    pub fn child(self, part: u64) -> Self {
        let mixed = fastrand::Rng::with_seed(self.0).u64(..);
        Self(fastrand::Rng::with_seed(mixed.wrapping_add(part)).u64(..))
    }
}

/// A stream of random numbers, the same on every machine.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The stream of a seed.
    pub fn new(seed: Seed) -> Self {
        Self(fastrand::Rng::with_seed(seed.0))
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0.u32(..1 << 24) as f32 / (1 << 24) as f32
    }

    /// From `-reach` up to `reach`.
    pub fn around(&mut self, reach: f32) -> f32 {
        (self.unit() * 2.0 - 1.0) * reach
    }

    /// A seed for something new.
    pub fn seed(&mut self) -> Seed {
        Seed(self.0.u64(..))
    }

    /// An index into `count` things; 0 if there are none.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.u32(..count.max(1) as u32) as usize
    }
}
