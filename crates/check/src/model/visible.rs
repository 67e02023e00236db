//! Whether anything of a posed mesh reaches the screen.

use std::collections::HashMap;

use riser_assets::{SearchPath, Texture};
use riser_mdx::{FilterMode, TextureId};
use riser_play::{Layer, Pose};

use super::extents::Hull;

/// Below this, an alpha or a colour is not seen.
const FAINT: f32 = 0.01;
/// The alpha below which a Transparent layer has holes.
const CUTOFF: f32 = 0.75;

/// The greatest alpha, and the greatest colour times alpha, in a texture.
type Strength = [f32; 2];

pub struct Eye<'a> {
    search: &'a SearchPath,
    strengths: HashMap<TextureId, Strength>,
}

impl<'a> Eye<'a> {
    pub fn new(search: &'a SearchPath) -> Self {
        Self { search, strengths: HashMap::new() }
    }

    pub fn sees(&mut self, pose: Pose, hulls: &[Hull]) -> bool {
        let model = pose.model();
        model.geosets().iter().zip(hulls).any(|(geoset, hull)| {
            let mut points = hull.posed(pose, geoset).flatten();
            let alpha = pose.tint(geoset).w;
            alpha > 0.0
                && points.next().is_some_and(|first| points.any(|point| point.distance(first) > FAINT))
                && model.materials()[geoset.material.index()]
                    .layers
                    .iter()
                    .any(|layer| self.sees_layer(pose, layer, alpha))
        })
    }

    fn sees_layer(&mut self, pose: Pose, layer: &Layer, geoset_alpha: f32) -> bool {
        let state = pose.layer(layer);
        let mut strength = || {
            let Some(id) = state.texture else { return [1.0; 2] };
            let texture = &pose.model().textures()[id.index()];
            let path = Some(texture.path.as_bytes()).filter(|_| texture.replaceable_id == 0);
            // What is not at hand gets the benefit of the doubt.
            *self
                .strengths
                .entry(id)
                .or_insert_with(|| path.and_then(|path| measure(self.search, path)).unwrap_or([1.0; 2]))
        };
        state.alpha * geoset_alpha > FAINT
            && match layer.filter_mode {
                FilterMode::Transparent => strength()[0] >= CUTOFF,
                FilterMode::Blend => strength()[0] > FAINT,
                FilterMode::Additive | FilterMode::AddAlpha => strength()[1] > FAINT,
                _ => true,
            }
    }
}

/// A small mipmap is no stronger than the full picture, and usually settles the matter.
fn measure(search: &SearchPath, path: &[u8]) -> Option<Strength> {
    let file = search.read(path).ok()??;
    let texture = Texture::parse(&file.bytes).ok()?;
    let at_level = |level| {
        let image = texture.decode_for_model(level).ok()??;
        let pixels = image.rgba.as_chunks().0.iter().map(|&[red, green, blue, alpha]| {
            [255, red.max(green).max(blue)].map(|color| u16::from(color) * u16::from(alpha))
        });
        Some(
            pixels
                .fold([0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])])
                .map(|it| f32::from(it) / 255.0 / 255.0),
        )
    };
    at_level(3).filter(|&[alpha, glow]| alpha >= CUTOFF && glow > FAINT).or_else(|| at_level(0))
}
