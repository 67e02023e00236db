//! Game time.

use std::{fmt, ops, str::FromStr, time::Duration};

use serde::{Serialize, Serializer};

/// A moment of the game, to the microsecond. It is written and serialised in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(Duration);

impl Time {
    /// The moment at which the script's `main` runs.
    pub const START: Self = Self(Duration::ZERO);

    /// The end of the longest run that a user can ask for: a day.
    pub const LATEST: Self = Self(Duration::from_secs(86_400));

    /// The moment this long after the start.
    pub fn from_seconds(seconds: f64) -> Self {
        Self(Duration::from_micros((seconds * 1e6).round() as u64))
    }

    /// Seconds since the start.
    pub fn seconds(self) -> f64 {
        self.0.as_micros() as f64 / 1e6
    }

    /// How long after another moment this is, or zero.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// A script's real, rounded so that 0.5 and 1.3 make 1.8.
pub(crate) fn duration(seconds: f32) -> Duration {
    Time::from_seconds(seconds.into()).0
}

impl ops::Add<Duration> for Time {
    type Output = Self;

    fn add(self, wait: Duration) -> Self {
        Self(self.0.saturating_add(wait))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.2} s", self.seconds()))
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seconds = text.trim().trim_end_matches('s').trim_end().parse().ok();
        let seconds = seconds.filter(|seconds| (0.0..=Self::LATEST.seconds()).contains(seconds));
        seconds.map(Self::from_seconds).ok_or_else(|| {
            format!("`{text}` is not a number of seconds from 0 to {}", Self::LATEST.seconds())
        })
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.seconds())
    }
}
