//! Clocks count whole microseconds, so that many short steps add up to exactly one long one.

use std::{ops, time::Duration};

use riser_mdx::Millis;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Micros(pub i64);

impl Micros {
    pub const ZERO: Self = Self(0);

    pub fn millis(self) -> f32 {
        (self.0 as f64 / 1e3) as f32
    }

    pub fn seconds(self) -> f32 {
        (self.0 as f64 / 1e6) as f32
    }

    pub fn duration(self) -> Duration {
        Duration::from_micros(self.0.max(0) as u64)
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self(((self.0 as f64 * f64::from(factor) + 0.5) as i64).clamp(0, LONGEST))
    }

    /// This time × `part` / `whole`, rounded down; zero if `whole` is.
    pub fn share(self, part: i64, whole: i64) -> Self {
        Self((i128::from(self.0) * i128::from(part)).checked_div_euclid(whole.into()).unwrap_or(0) as i64)
    }

    /// The place in a cycle of this length; zero in an empty one.
    pub fn within(self, cycle: Self) -> Self {
        Self(self.0.checked_rem_euclid(cycle.0).unwrap_or(0))
    }
}

/// About 35 years. Longer times are cut to this, so that sums cannot overflow.
const LONGEST: i64 = 1 << 50;

impl From<Duration> for Micros {
    fn from(duration: Duration) -> Self {
        Self(duration.as_micros().min(LONGEST as u128) as i64)
    }
}

impl From<Millis> for Micros {
    fn from(time: Millis) -> Self {
        Self(i64::from(time.0) * 1000)
    }
}

impl ops::Add for Micros {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::Sub for Micros {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
