//! Adds nodes, tracks and materials to the beacon's document.

use std::f32::consts::TAU;

use anyhow::Result;
use riser::{
    glam::{Quat, Vec3},
    mdx::*,
};

use super::{paint::Painting, shape::Shape};
use crate::Generated;

/// The length of Stand, and of the global sequence that everything idles by.
pub const CYCLE: i32 = 4000;

#[derive(Default)]
pub struct Rig {
    pub document: Document,
    pub files: Vec<Generated>,
}

/// A track that goes through `value(0)` to `value(1)` once in each cycle.
pub fn idle<T>(keys: i32, value: impl Fn(f32) -> T) -> Option<Track<T>> {
    let keys = (0..=keys).map(|key| (Millis(key * CYCLE / keys), value(key as f32 / keys as f32)));
    Some(Track { global_sequence: Some(GlobalSequenceId(0)), ..Track::new(Interpolation::Linear, keys) })
}

/// `turns` about `axis` in each cycle.
pub fn spin(axis: Vec3, turns: f32) -> Option<Track<[f32; 4]>> {
    idle(8, |along| Quat::from_axis_angle(axis.normalize(), along * turns * TAU).to_array())
}

pub fn wave(along: f32) -> f32 {
    libm::sinf(along * TAU)
}

pub fn keys<T>(keys: impl IntoIterator<Item = (i32, T)>) -> Option<Track<T>> {
    Some(Track::new(Interpolation::Linear, keys.into_iter().map(|(time, value)| (Millis(time), value))))
}

impl Rig {
    pub fn node(&mut self, name: &str, parent: Option<ObjectId>, pivot: Vec3) -> Result<Node> {
        Ok(Node { parent, ..self.document.new_node(name.parse()?, pivot.into()) })
    }

    pub fn bone(
        &mut self,
        name: &str,
        parent: Option<ObjectId>,
        pivot: Vec3,
        animate: impl FnOnce(&mut Node),
    ) -> Result<ObjectId> {
        let mut node = self.node(name, parent, pivot)?;
        animate(&mut node);
        let id = node.id;
        self.document.bones.push(Bone { node, ..Bone::default() });
        Ok(id)
    }

    pub fn texture(&mut self, painting: &Painting, flags: TextureFlags) -> Result<TextureId> {
        self.files.push((painting.name.into(), painting.tga()?));
        self.document.textures.push(Texture { path: painting.name.parse()?, flags, replaceable_id: 0 });
        Ok(TextureId(self.document.textures.len() as u32 - 1))
    }

    pub fn material(&mut self, layers: &[(TextureId, FilterMode, LayerFlags)]) -> MaterialId {
        let layer = |&(texture, filter_mode, flags)| Layer {
            texture: Some(texture).into(),
            filter_mode,
            flags,
            ..Layer::default()
        };
        self.document
            .materials
            .push(Material { layers: layers.iter().map(layer).collect(), ..Material::default() });
        MaterialId(self.document.materials.len() as u32 - 1)
    }

    pub fn geoset(&mut self, shape: Shape, material: MaterialId) -> GeosetId {
        self.document.geosets.push(shape.in_material(material));
        GeosetId(self.document.geosets.len() as u32 - 1)
    }

    pub fn tint(&mut self, geoset: GeosetId, color: Rgb, alpha: Option<Track<f32>>) {
        self.document.geoset_animations.push(GeosetAnimation {
            geoset: Some(geoset),
            flags: GeosetAnimationFlags::USE_COLOR,
            color: color.into(),
            alpha: Animated { value: 1.0, track: alpha },
        });
    }
}
