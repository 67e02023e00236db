//! Where in a pixel coverage and depth are tested.

/// Sample positions are whole multiples of a pixel divided by this.
pub const GRID: i32 = 16;

/// The most samples in a pixel.
pub const MOST: usize = 16;

/// Samples for each pixel: 1 (no anti-aliasing), 2, 4, 8 or 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Samples(u8);

impl Samples {
    /// No anti-aliasing.
    pub const ONE: Self = Self(1);

    /// This many samples, if there is a pattern for it.
    pub fn new(count: u8) -> Option<Self> {
        matches!(count, 1 | 2 | 4 | 8 | 16).then_some(Self(count))
    }

    /// The number of samples.
    pub fn count(self) -> usize {
        self.0.into()
    }

    /// The standard positions of Vulkan and Direct3D, from the pixel's top left corner.
    #[rustfmt::skip]
    pub(crate) fn positions(self) -> &'static [[i32; 2]] {
        match self.0 {
            1 => &[[8, 8]],
            2 => &[[12, 12], [4, 4]],
            4 => &[[6, 2], [14, 6], [2, 10], [10, 14]],
            8 => &[[9, 5], [7, 11], [13, 9], [5, 3], [3, 13], [1, 7], [11, 15], [15, 1]],
            _ => &[
                [9, 9], [7, 5], [5, 10], [12, 7], [3, 6], [10, 13], [13, 11], [11, 3],
                [6, 14], [8, 1], [4, 2], [2, 12], [0, 8], [15, 4], [14, 15], [1, 0],
            ],
        }
    }
}

impl Default for Samples {
    fn default() -> Self {
        Self(4)
    }
}
