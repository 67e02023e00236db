use riser_mdx::{FilterMode, LayerFlags, MaterialFlags, MaterialId, TextureId};

use super::{Compiler, Motion, Warning};
use crate::track::Slot;

/// The value of a texture slot that names none.
pub(crate) const NO_TEXTURE: u32 = u32::MAX;

/// A stack of layers.
#[derive(Clone, Debug)]
pub struct Material {
    /// Lower planes are drawn first.
    pub priority_plane: i32,
    /// Options.
    pub flags: MaterialFlags,
    /// In drawing order.
    pub layers: Vec<Layer>,
}

/// One pass over a geoset or a ribbon. [`Pose::layer`](crate::Pose::layer) has the part that changes.
#[derive(Clone, Debug)]
pub struct Layer {
    /// How it mixes with what is behind it.
    pub filter_mode: FilterMode,
    /// Options.
    pub flags: LayerFlags,
    /// The set of texture coordinates that it asks for, which a geoset may lack.
    pub uv_set: usize,
    /// Every texture that its static value or its keys name.
    pub textures: Vec<TextureId>,
    pub(crate) texture: Slot<u32>,
    pub(crate) alpha: Slot<f32>,
    pub(crate) uv_motion: Option<Motion>,
}

impl Compiler<'_> {
    /// The document's materials, and then a plain one for whatever names none of those.
    pub(super) fn materials(&mut self) -> Vec<Material> {
        let document = self.document;
        let animations = document.texture_animations.iter();
        let uv_motions: Vec<_> = animations
            .map(|it| Motion::new(&mut self.tracks, &it.translation, &it.rotation, &it.scaling))
            .collect();
        let layers = vec![riser_mdx::Layer { texture: None.into(), ..Default::default() }];
        let plain = riser_mdx::Material { layers, ..Default::default() };
        let all = document.materials.iter().chain([&plain]).enumerate();
        all.map(|(index, material)| Material {
            priority_plane: material.priority_plane,
            flags: material.flags,
            layers: material.layers.iter().map(|layer| self.layer(index, layer, &uv_motions)).collect(),
        })
        .collect()
    }

    fn layer(&mut self, material: usize, layer: &riser_mdx::Layer, uv_motions: &[Motion]) -> Layer {
        let track = layer.texture.track.as_ref();
        let unkeyed = if track.is_some() { Some(TextureId(0)) } else { layer.texture.value };
        let keyed = track.into_iter().flat_map(|track| &track.keys).map(|key| key.value);
        let mut textures: Vec<_> = keyed.chain([unkeyed]).flatten().collect();
        textures.sort();
        textures.dedup();
        if textures.extract_if(.., |id| id.index() >= self.document.textures.len()).count() > 0 {
            self.warnings.push(Warning::MissingTexture { user: format!("material {material}") });
        }
        let number = |texture: Option<TextureId>| texture.map_or(NO_TEXTURE, |id| id.0);
        Layer {
            filter_mode: layer.filter_mode,
            flags: layer.flags,
            uv_set: layer.uv_set as usize,
            textures,
            texture: self.tracks.add(track, number(unkeyed), number),
            alpha: self.tracks.animated(&layer.alpha, 1.0),
            uv_motion: layer.texture_animation.and_then(|id| uv_motions.get(id.index())).copied(),
        }
    }

    /// `material` if it exists, else the plain one.
    pub(super) fn sound_material(
        &mut self,
        material: MaterialId,
        user: impl FnOnce() -> String,
    ) -> MaterialId {
        let plain = MaterialId(self.document.materials.len() as u32);
        if material >= plain {
            self.warnings.push(Warning::MissingMaterial { user: user(), material });
        }
        material.min(plain)
    }
}
