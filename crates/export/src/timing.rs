use std::time::Duration;

/// How many frames an animation has, and how long they last together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    frames: u32,
    length: Duration,
}

impl Timing {
    /// One frame.
    pub const STILL: Self = Self { frames: 1, length: Duration::ZERO };

    /// Evenly spaced frames that fill `length` exactly, as near to `rate` a second as can be.
    pub fn new(length: Duration, rate: f32) -> Self {
        Self { frames: ((length.as_secs_f32() * rate).round() as u32).max(1), length }
    }

    /// The number of frames.
    pub fn frames(self) -> u32 {
        self.frames
    }

    /// How long they last together.
    pub fn length(self) -> Duration {
        self.length
    }

    /// When a frame appears, to the microsecond.
    pub fn start_of(self, frame: u32) -> Duration {
        Duration::from_micros((self.length.as_micros() * u128::from(frame) / u128::from(self.frames)) as u64)
    }

    /// How long a frame stays, in whole ticks of `per_second`. The rounding does not add up over frames.
    pub(crate) fn ticks(self, frame: u32, per_second: u16) -> u16 {
        let at = |frame| (self.start_of(frame).as_secs_f64() * f64::from(per_second)).round();
        (at(frame + 1) - at(frame)) as u16
    }
}
