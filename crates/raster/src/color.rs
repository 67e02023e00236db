//! Eight-bit colour arithmetic on the sixteen pixels of a block.

use fearless_simd::{f32x16, i32x16, prelude::*, u16x32, u32x16};

/// Sixteen colours, with sixteen bits of room for each channel.
#[derive(Clone, Copy)]
pub struct Colors<S: Simd> {
    red_blue: u16x32<S>,
    green_alpha: u16x32<S>,
}

/// A number from 0 to 256 for each pixel, twice over, to meet both channels of a pair.
#[derive(Clone, Copy)]
pub struct Weights<S: Simd>(u16x32<S>);

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn new(weights: i32x16<S>) -> Self {
        Self((weights | weights << 16).bitcast())
    }
}

impl<S: Simd> Colors<S> {
    #[inline(always)]
    pub fn splat(simd: S, color: [u8; 4]) -> Self {
        Self::unpack(u32x16::splat(simd, u32::from_le_bytes(color)))
    }

    #[inline(always)]
    pub fn grey(level: u32x16<S>) -> Self {
        let both = (level | level << 16).bitcast();
        Self { red_blue: both, green_alpha: both }
    }

    #[inline(always)]
    pub fn from_channels([red, green, blue, alpha]: [i32x16<S>; 4]) -> Self {
        Self { red_blue: (red | blue << 16).bitcast(), green_alpha: (green | alpha << 16).bitcast() }
    }

    #[inline(always)]
    pub fn unpack(packed: u32x16<S>) -> Self {
        let pairs: u16x32<S> = packed.bitcast();
        Self { red_blue: pairs & 255, green_alpha: pairs >> 8 }
    }

    #[inline(always)]
    pub fn pack(self) -> u32x16<S> {
        (self.red_blue | self.green_alpha << 8).bitcast()
    }

    #[inline(always)]
    pub fn alpha(self) -> u32x16<S> {
        self.green_alpha.bitcast::<u32x16<S>>() >> 16
    }

    #[inline(always)]
    pub fn with_alpha(self, alpha: u32x16<S>) -> Self {
        Self { green_alpha: (self.green_alpha.bitcast::<u32x16<S>>() & 255 | alpha << 16).bitcast(), ..self }
    }

    /// A quarter of red and of blue, and half of green.
    #[inline(always)]
    pub fn brightness(self) -> u32x16<S> {
        let (red_blue, green_alpha): (u32x16<S>, u32x16<S>) =
            (self.red_blue.bitcast(), self.green_alpha.bitcast());
        ((red_blue & 255) + (red_blue >> 16) + ((green_alpha & 255) << 1)) >> 2
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue + other.red_blue, green_alpha: self.green_alpha + other.green_alpha }
    }

    #[inline(always)]
    pub fn shifted_down(self, bits: u32) -> Self {
        Self { red_blue: self.red_blue >> bits, green_alpha: self.green_alpha >> bits }
    }

    /// The product, rounded to the nearest, with 255 standing for one.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self {
            red_blue: over_255(self.red_blue * other.red_blue),
            green_alpha: over_255(self.green_alpha * other.green_alpha),
        }
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, weights: Weights<S>) -> Self {
        Self {
            red_blue: lerp(self.red_blue, other.red_blue, weights.0),
            green_alpha: lerp(self.green_alpha, other.green_alpha, weights.0),
        }
    }
}

#[inline(always)]
fn over_255<S: Simd>(product: u16x32<S>) -> u16x32<S> {
    let rounded = product + 128;
    (rounded + (rounded >> 8)) >> 8
}

/// The difference may wrap below zero, but the sum always comes back into range.
#[inline(always)]
fn lerp<S: Simd>(from: u16x32<S>, to: u16x32<S>, weight: u16x32<S>) -> u16x32<S> {
    ((from << 8) + (to - from) * weight + 128) >> 8
}

/// Holds values between 0 and `most`. Unlike `clamp`, it turns NaN into 0 on every processor.
#[inline(always)]
pub fn bounded<S: Simd>(values: f32x16<S>, most: f32) -> f32x16<S> {
    values.simd_gt(0.0).select(values, f32x16::splat(values.simd, 0.0)).min(most)
}
