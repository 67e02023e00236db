//! A geoset's layers as one material.

use std::{collections::HashMap, io, sync::Arc};

use glam::{Affine2, Vec2, Vec3, Vec4};
use riser_frame::{Blend, Camera, Corner, Draw, Frame, Geometry, Image, State, UvSource, Wrap};
use riser_play::Seed;
use riser_raster::{Rasterizer, Samples};
use riser_scene::{Actor, Asset, Stage, Team};
use serde_json::{Value, json};

use super::{bake::Moment, container::Container, limit};
use crate::write_png;

const UNLIT: &str = "KHR_materials_unlit";

/// A material, and the texture coordinates that suit it.
pub struct Look {
    pub material: usize,
    pub uv: UvSource,
    pub uv_transform: Affine2,
}

/// What has been written already, by its content.
#[derive(Default)]
pub struct Materials {
    images: HashMap<Vec<u8>, usize>,
    entries: HashMap<String, usize>,
}

impl Materials {
    /// The look of a geoset at one moment, if it is drawn then.
    pub fn add(
        &mut self,
        file: &mut Container,
        asset: &Arc<Asset>,
        team: Team,
        geoset: usize,
        moment: Moment,
    ) -> io::Result<Option<Look>> {
        let mut layers = drawn(asset, team, geoset, moment)?;
        let uv_of =
            |draw: &Draw| if let Geometry::Mesh { uv, .. } = draw.geometry { uv } else { UvSource::Set(0) };
        // The layer with the most to show decides the coordinates, and layers that have others cannot be merged.
        let rank = |draw: &&Draw| {
            (uv_of(draw) != UvSource::SphereMap, draw.state.blend != Blend::Add, draw.texture.size().area())
        };
        let Some(main) = layers.iter().rev().max_by_key(rank).cloned() else { return Ok(None) };
        layers.retain(|it| {
            it.texture.level_count() == 1 || (uv_of(it), it.uv_transform) == (uv_of(&main), main.uv_transform)
        });

        let base = layers[0].state;
        let (merged, color) = match &layers[..] {
            [only] if matches!(base.blend, Blend::Replace | Blend::Alpha) => {
                (None, only.color.clamp(Vec4::ZERO, Vec4::ONE))
            }
            _ => (Some(merge(&layers, &main)), Vec4::ONE),
        };
        let texture =
            self.texture(file, merged.as_ref().unwrap_or_else(|| main.texture.level(0)), main.wrap)?;
        // glTF's factors are linear light.
        let factor = color.truncate().powf(2.2).extend(color.w).to_array();
        let mut material = json!({
            "pbrMetallicRoughness": {"baseColorTexture": {"index": texture}, "baseColorFactor": factor, "metallicFactor": 0},
            "doubleSided": layers.iter().any(|it| it.state.two_sided),
        });
        match base.blend {
            Blend::Replace if base.cutoff == 0.0 => {}
            Blend::Replace => {
                (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), base.cutoff.into());
            }
            _ => material["alphaMode"] = "BLEND".into(),
        }
        if main.lights.is_none() {
            material["extensions"][UNLIT] = json!({});
            file.uses_extension(UNLIT);
        }
        Ok(Some(Look {
            material: self.once(file, "materials", material),
            uv: uv_of(&main),
            uv_transform: main.uv_transform,
        }))
    }

    fn texture(&mut self, file: &mut Container, image: &Image, wrap: [Wrap; 2]) -> io::Result<usize> {
        let mut png = Vec::new();
        write_png(&mut png, image)?;
        let source = *self.images.entry(png).or_insert_with_key(|png| {
            let view = file.view(png, None);
            file.add("images", json!({"bufferView": view, "mimeType": "image/png"}))
        });
        limit::IMAGE_BYTES.check(self.images.keys().map(Vec::len).sum())?;
        let [across, down] = wrap.map(|it| if it == Wrap::Repeat { 10497 } else { 33071 });
        let sampler = self.once(
            file,
            "samplers",
            json!({"wrapS": across, "wrapT": down, "magFilter": 9729, "minFilter": 9987}),
        );
        Ok(self.once(file, "textures", json!({"source": source, "sampler": sampler})))
    }

    fn once(&mut self, file: &mut Container, list: &str, item: Value) -> usize {
        *self.entries.entry(item.to_string()).or_insert_with(|| file.add(list, item))
    }
}

/// The draws of a geoset, with team colour, tint and stand-ins as a picture would have them.
fn drawn(asset: &Arc<Asset>, team: Team, geoset: usize, (sequence, time): Moment) -> io::Result<Vec<Draw>> {
    let (mut actor, mut stage, mut frame) =
        (Actor::new(asset.clone(), Seed(0)), Stage::default(), Frame::default());
    actor.team = team;
    sequence.map(|sequence| actor.instance.play(sequence));
    actor.instance.seek(time, time);
    (stage.actors, stage.culling) = (vec![actor], false);
    stage.record(&mut frame);
    if stage.is_over_budget() {
        return Err(limit::TRIANGLES.passed());
    }
    frame.draws.retain(
        |draw| matches!(&draw.geometry, Geometry::Mesh { mesh, .. } if Arc::ptr_eq(mesh, asset.mesh(geoset))),
    );
    Ok(frame.draws)
}

/// Draws the layers over each other, one texel of the main texture to a pixel.
fn merge(layers: &[Draw], main: &Draw) -> Image {
    let (size, camera) = (main.texture.size(), Camera::default());
    let reach = camera.spread(size) * camera.eye.x;
    let corner = |uv: Vec2| Corner {
        position: Vec3::new(0.0, (2.0 * uv.x - 1.0) * reach.x, (1.0 - 2.0 * uv.y) * reach.y),
        uv,
        color: Vec4::ONE,
    };
    let flat = |layer: &Draw| Draw {
        geometry: Geometry::Quads { quads: 0..1, normal: Vec3::X },
        uv_transform: Affine2::IDENTITY,
        lights: None,
        state: State { depth_test: false, ..layer.state },
        ..layer.clone()
    };
    let quads = vec![[Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(corner)];
    let mut merged = Image::default();
    Rasterizer::new(Samples::ONE, 1).draw(
        &Frame { size, camera, quads, draws: layers.iter().map(flat).collect(), ..Frame::default() },
        &mut merged,
    );
    merged
}
