//! Trilinear texture sampling.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16, u64x8};
use riser_frame::{Image, Texture, Wrap};

use crate::color::{Colors, Weights, bounded};

/// The one or two mip levels that suit a block.
#[derive(Clone, Copy)]
pub struct Mips<'a> {
    finer: &'a Image,
    /// With its weight, of 256.
    coarser: Option<(&'a Image, i32)>,
}

impl<'a> Mips<'a> {
    /// The levels for a pixel whose [`footprint`](crate::triangle::Triangle::footprint) is this.
    #[inline(always)]
    pub fn new(texture: &'a Texture, footprint: f32) -> Self {
        let last = texture.level_count() as i32 - 1;
        let detail = if footprint > 1.0 { (log2_in_256ths(footprint) / 2).min(last * 256) } else { 0 };
        let (level, weight) = ((detail / 256) as usize, detail % 256);
        Self {
            finer: texture.level(level),
            coarser: (weight > 0).then(|| (texture.level(level + 1), weight)),
        }
    }

    /// The texels at `uv`. Pixels that are not `wanted` get any colour.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &self,
        [u, v]: [f32x16<S>; 2],
        wrap: [Wrap; 2],
        wanted: mask32x16<S>,
    ) -> Colors<S> {
        if let [only] = self.finer.pixels() {
            return Colors::splat(u.simd, *only);
        }
        let uv = [within_texture(u, wrap[0]), within_texture(v, wrap[1])];
        let finer = bilinear(self.finer, uv, wrap, wanted);
        match self.coarser {
            Some((image, weight)) => {
                finer.lerp(bilinear(image, uv, wrap, wanted), Weights::new(i32x16::splat(u.simd, weight)))
            }
            None => finer,
        }
    }
}

/// A float's bits are its logarithm, but for a sag between powers of two that a parabola takes out.
#[inline(always)]
fn log2_in_256ths(value: f32) -> i32 {
    let straight = (value.to_bits() >> 15) as i32 - 127 * 256;
    let fraction = straight & 255;
    straight + ((fraction * (256 - fraction) * 89) >> 16)
}

#[inline(always)]
fn within_texture<S: Simd>(coordinate: f32x16<S>, wrap: Wrap) -> f32x16<S> {
    match wrap {
        Wrap::Clamp => bounded(coordinate, 1.0),
        Wrap::Repeat => bounded(coordinate - coordinate.floor(), 1.0),
    }
}

/// The texels on either side of a coordinate, and the weight of the second.
#[inline(always)]
fn neighbors<S: Simd>(coordinate: f32x16<S>, side: u32, wrap: Wrap) -> (i32x16<S>, i32x16<S>, Weights<S>) {
    let simd = coordinate.simd;
    let (first, last) = (i32x16::splat(simd, 0), i32x16::splat(simd, side as i32 - 1));
    let (before_first, after_last) = if wrap == Wrap::Repeat { (last, first) } else { (first, last) };
    let place = (coordinate * (side * 256) as f32 + 0.5).to_int::<i32x16<S>>() - 128;
    let low = place >> 8;
    (
        low.simd_lt(first).select(before_first, low),
        low.simd_ge(last).select(after_last, low + 1),
        Weights::new(place & 255),
    )
}

#[inline(always)]
fn bilinear<S: Simd>(
    image: &Image,
    [u, v]: [f32x16<S>; 2],
    wrap: [Wrap; 2],
    wanted: mask32x16<S>,
) -> Colors<S> {
    let size = image.size();
    let (left, right, across) = neighbors(u, size.width(), wrap[0]);
    let (top, bottom, down) = neighbors(v, size.height(), wrap[1]);
    let (top, bottom) = (top * size.width() as i32, bottom * size.width() as i32);
    let texels = image.pixels();
    // Away from the texture's sides, left and right are next to each other and load as one.
    let [top_left, top_right, bottom_left, bottom_right] = if (right.simd_ne(left + 1) & wanted).any_true() {
        [
            gather(texels, top + left),
            gather(texels, top + right),
            gather(texels, bottom + left),
            gather(texels, bottom + right),
        ]
    } else {
        let ((a, b), (c, d)) = (gather_pairs(texels, top + left), gather_pairs(texels, bottom + left));
        [a, b, c, d]
    };
    let above = Colors::unpack(top_left).lerp(Colors::unpack(top_right), across);
    let below = Colors::unpack(bottom_left).lerp(Colors::unpack(bottom_right), across);
    above.lerp(below, down)
}

#[inline(always)]
fn gather<S: Simd>(texels: &[[u8; 4]], indices: i32x16<S>) -> u32x16<S> {
    let mut found = [0; 16];
    if let Some(last) = texels.len().checked_sub(1) {
        for (slot, index) in found.iter_mut().zip(indices.cast_unsigned().to_array()) {
            *slot = u32::from_le_bytes(texels[(index as usize).min(last)]);
        }
    }
    u32x16::load_array(indices.simd, found)
}

/// The texels at `indices`, and those after them.
#[inline(always)]
fn gather_pairs<S: Simd>(texels: &[[u8; 4]], indices: i32x16<S>) -> (u32x16<S>, u32x16<S>) {
    let mut found = [0; 16];
    if let Some(last) = texels.len().checked_sub(2) {
        for (slot, index) in found.iter_mut().zip(indices.cast_unsigned().to_array()) {
            let index = (index as usize).min(last);
            *slot = u64::from_le_bytes(bytemuck::cast([texels[index], texels[index + 1]]));
        }
    }
    let (first, second) =
        (u64x8::from_slice(indices.simd, &found[..8]), u64x8::from_slice(indices.simd, &found[8..]));
    first.bitcast::<u32x16<S>>().deinterleave(second.bitcast::<u32x16<S>>())
}
