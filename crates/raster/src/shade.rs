//! The colour of a block's fragments, and how it mixes with the picture.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u8x64, u32x16};
use glam::{Vec2, Vec3};
use riser_frame::{Blend, Draw, Fog, Fogging, Frame};

use crate::{
    color::{Colors, Weights, bounded},
    sampler::Mips,
    triangle::{Coloring, Gradient, Triangle},
};

/// Sixteen points, in pixels from a triangle's origin.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y }
    }

    #[inline(always)]
    pub fn on(self, gradient: &Gradient) -> f32x16<S> {
        self.x * gradient.slope.x + self.y * gradient.slope.y + gradient.base
    }
}

/// What colours one triangle.
pub struct Shader<'a> {
    draw: &'a Draw,
    triangle: &'a Triangle,
    /// The levels for the whole triangle, once they are known to be needed, unless it recedes.
    mips: Option<Mips<'a>>,
    fog: Option<Fog>,
    least_alpha: u32,
}

/// A block's effect on the picture: `added + picture × kept`.
#[derive(Clone, Copy)]
pub struct Fragments<S: Simd> {
    /// Which of them passed the cutoff.
    pub alive: mask32x16<S>,
    added: u32x16<S>,
    kept: Colors<S>,
}

impl<'a> Shader<'a> {
    #[inline(always)]
    pub fn new(frame: &'a Frame, triangle: &'a Triangle) -> Self {
        let draw = &frame.draws[triangle.draw as usize];
        let fog = match draw.state.fog {
            Fogging::Off => None,
            Fogging::ToColor => frame.fog,
            Fogging::ToBlack => frame.fog.map(|fog| Fog { color: Vec3::ZERO, ..fog }),
        };
        // The slack keeps a cutoff of n / 255 at n.
        let least_alpha = (draw.state.cutoff * 255.0 + 0.999) as u32;
        Self { draw, triangle, mips: None, fog, least_alpha }
    }

    /// Shades the `wanted` ones of `points`, of which there is at least one.
    #[inline(always)]
    pub fn shade<S: Simd>(&mut self, points: Points<S>, wanted: mask32x16<S>) -> Fragments<S> {
        let (simd, triangle) = (points.x.simd, self.triangle);
        let distance = f32x16::splat(simd, 1.0) / points.on(&triangle.nearness);
        let uv = [points.on(&triangle.uv[0]) * distance, points.on(&triangle.uv[1]) * distance];
        let texels = self.mips(points, wanted).sample(uv, self.draw.wrap, wanted);
        let mut colors = match &triangle.color {
            Coloring::Flat([255, 255, 255, 255]) => texels,
            Coloring::Flat(color) => texels.times(Colors::splat(simd, *color)),
            Coloring::Smooth(gradients) => {
                let mut channels = [i32x16::splat(simd, 0); 4];
                for (channel, gradient) in channels.iter_mut().zip(gradients) {
                    *channel = bounded(points.on(gradient) * distance + 0.5, 255.0).to_int();
                }
                texels.times(Colors::from_channels(channels))
            }
        };
        let alpha = colors.alpha();
        if let Some(Fog { color, start, end }) = self.fog {
            let thickness = bounded((distance - start) * (256.0 / (end - start)) + 0.5, 256.0);
            let fog = Colors::splat(
                simd,
                color.extend(0.0).to_array().map(|channel| (channel * 255.0 + 0.5) as u8),
            );
            colors = colors.lerp(fog, Weights::new(thickness.to_int()));
        }
        Fragments::new(self.draw.state.blend, colors, alpha, alpha.simd_ge(self.least_alpha))
    }

    #[inline(always)]
    fn mips<S: Simd>(&mut self, points: Points<S>, wanted: mask32x16<S>) -> Mips<'a> {
        if let Some(mips) = self.mips {
            return mips;
        }
        let (triangle, texture) = (self.triangle, &*self.draw.texture);
        let lane = wanted.to_bitmask().trailing_zeros() as usize % 16;
        let at = if triangle.recedes { Vec2::new(points.x[lane], points.y[lane]) } else { Vec2::ZERO };
        let mips = Mips::new(texture, triangle.footprint(at, texture.size().as_vec2()));
        self.mips = (!triangle.recedes).then_some(mips);
        mips
    }
}

impl<S: Simd> Fragments<S> {
    /// The picture's alpha is how much of the background it hides. Added light hides none, and a multiplier
    /// hides as much as it darkens.
    #[inline(always)]
    fn new(blend: Blend, colors: Colors<S>, alpha: u32x16<S>, alive: mask32x16<S>) -> Self {
        let full = u32x16::splat(alpha.simd, 255);
        let (added, kept) = match blend {
            Blend::Replace => (colors.with_alpha(full).pack(), colors),
            Blend::Alpha => {
                (colors.with_alpha(full).times(Colors::grey(alpha)).pack(), Colors::grey(full - alpha))
            }
            Blend::Add => (colors.times(Colors::grey(alpha)).pack() & 0x00ff_ffff, colors),
            Blend::Multiply | Blend::MultiplyTwice => {
                let passed = (colors.brightness() << u32::from(blend == Blend::MultiplyTwice)).min(full);
                ((full - passed) << 24, colors.with_alpha(passed))
            }
        };
        Self { alive, added, kept }
    }

    /// The picture's colours once these fragments are drawn over them.
    #[inline(always)]
    pub fn over(&self, picture: u32x16<S>, blend: Blend) -> u32x16<S> {
        let kept = match blend {
            Blend::Replace => return self.added,
            Blend::Add => picture,
            Blend::Alpha | Blend::Multiply => Colors::unpack(picture).times(self.kept).pack(),
            Blend::MultiplyTwice => {
                let once = Colors::unpack(picture).times(self.kept).pack();
                saturating_sum(once, once & 0x00ff_ffff)
            }
        };
        saturating_sum(self.added, kept)
    }
}

#[inline(always)]
fn saturating_sum<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    a.bitcast::<u8x64<S>>().saturating_add(b.bitcast::<u8x64<S>>()).bitcast()
}
