//! Generated textures that keep a picture readable when the real ones are missing.

use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2, Vec3, Vec4, vec3};
use riser_frame::{Blend, Draw, Image, Size, Texture, Wrap};
use riser_play::{Atlas, Geoset};

const SIDE: Size = Size::new(64, 64).unwrap();

pub(crate) static WHITE: LazyLock<Arc<Texture>> = LazyLock::new(|| Arc::new(Texture::flat([255; 4])));

/// White, with an alpha that fades from the middle to nothing at the rim.
static PUFF: LazyLock<Arc<Texture>> = LazyLock::new(|| Arc::new(round(|strength| [255, 255, 255, strength])));

/// A soft round spot. `color` gets the strength of each texel.
pub(crate) fn round(color: impl Fn(u8) -> [u8; 4]) -> Texture {
    Texture::new(Image::from_fn(SIDE, |x, y| {
        let offset = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE.as_vec2() * 2.0 - 1.0;
        let inside = (1.0 - offset.length() * 1.04).max(0.0);
        color((inside * inside * (2.0 - inside) * 255.0) as u8)
    }))
}

/// What a texture is put on, which says what it probably showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Surface {
    /// A shape in its own right.
    Body,
    /// Flat pieces that only carry a picture, such as a flare or a shadow.
    Card {
        /// Stretches the part of the texture that they use over all of it.
        uv_to_unit: Affine2,
    },
    /// Particles, ribbons or decals, each showing one cell.
    Cells(Atlas),
}

impl Surface {
    pub fn of(geoset: &Geoset) -> Self {
        let normals = geoset.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| geoset.positions[corner as usize]);
            (b - a).cross(c - a).normalize_or_zero()
        });
        let first = normals.clone().find(|&normal| normal != Vec3::ZERO).unwrap_or(Vec3::Z);
        let flat = normals.clone().all(|normal| normal == Vec3::ZERO || normal.dot(first).abs() > 0.98);
        // Loose quads have two vertices for each triangle; a closed shape has about a half.
        let loose = geoset.positions.len() == 2 * geoset.triangles.len();
        if !flat && !loose {
            return Self::Body;
        }
        let uvs = || geoset.uv_sets[0].iter().copied();
        let (min, max) = (uvs().fold(Vec2::MAX, Vec2::min), uvs().fold(Vec2::MIN, Vec2::max));
        let stretch = (max - min).max(Vec2::splat(1e-3)).recip();
        Self::Card { uv_to_unit: Affine2::from_scale(stretch) * Affine2::from_translation(-min) }
    }
}

/// The hue that a word in a texture's file name suggests.
pub(crate) fn hue_of(name: &str) -> Option<Vec3> {
    const HUES: [(&[&str], Vec3); 7] = [
        (&["blue", "frost", "ice", "water", "lightning", "zap"], vec3(0.45, 0.68, 1.0)),
        (&["green", "tree", "leaf", "grass", "poison"], vec3(0.5, 0.9, 0.42)),
        (&["purple", "violet"], vec3(0.75, 0.45, 1.0)),
        (&["yellow", "gold"], vec3(1.0, 0.88, 0.42)),
        (&["fire", "flame", "lava", "orange", "ember"], vec3(1.0, 0.55, 0.2)),
        (&["red", "blood", "gutz"], vec3(1.0, 0.3, 0.22)),
        (&["shadow", "black"], vec3(0.12, 0.12, 0.12)),
    ];
    let file = name.rsplit(['\\', '/']).next()?;
    let lower = file.to_ascii_lowercase();
    // "red" counts in "Red_Glow" and "GlowRed", but not in "Sacred".
    let starts_word = |at: usize| {
        file.as_bytes()[at].is_ascii_uppercase()
            || !file[..at].ends_with(|letter: char| letter.is_ascii_alphabetic())
    };
    let named = |word: &&str| lower.match_indices(word).any(|(at, _)| starts_word(at));
    HUES.iter().find(|(words, _)| words.iter().any(named)).map(|&(_, hue)| hue)
}

/// Changes a draw whose texture is missing. `covers` says whether it lies over another layer, such as team colour.
pub(crate) fn dress(draw: &mut Draw, hue: Option<Vec3>, surface: Surface, covers: bool) {
    const CLAY: Vec3 = vec3(0.66, 0.64, 0.6);
    let clay = hue.map_or(CLAY, |hue| CLAY * hue.lerp(Vec3::ONE, 0.45));
    let glow = hue.unwrap_or(Vec3::ONE);
    let state = &mut draw.state;
    let (texture, tint): (&Arc<Texture>, Vec4) = match (state.blend, surface) {
        (Blend::Multiply | Blend::MultiplyTwice, _) => {
            state.blend = Blend::Alpha;
            (&PUFF, Vec4::W * 0.4)
        }
        (Blend::Add, Surface::Body) => (&PUFF, glow.extend(0.4)),
        (Blend::Add, _) => (&PUFF, glow.extend(0.55)),
        (Blend::Replace, Surface::Cells(_)) => {
            state.cutoff = state.cutoff.min(0.4);
            (&PUFF, clay.extend(1.0))
        }
        (Blend::Replace, _) if !covers || state.cutoff == 0.0 => (&WHITE, clay.extend(1.0)),
        (_, Surface::Body) => {
            (state.blend, state.cutoff) = (Blend::Alpha, 0.0);
            (&WHITE, clay.extend(0.85))
        }
        (_, Surface::Card { .. } | Surface::Cells(_)) => {
            (state.blend, state.cutoff) = (Blend::Alpha, 0.0);
            (&PUFF, (glow * 0.8).extend(0.7))
        }
    };
    draw.texture = texture.clone();
    draw.color = draw.color.min(Vec4::ONE) * tint;
    match surface {
        Surface::Body => {}
        Surface::Card { uv_to_unit } => (draw.uv_transform, draw.wrap) = (uv_to_unit, [Wrap::Repeat; 2]),
        Surface::Cells(atlas) => {
            (draw.uv_transform, draw.wrap) = (Affine2::from_scale(atlas.cells()), [Wrap::Repeat; 2]);
        }
    }
}
