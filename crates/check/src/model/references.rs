//! Numbers that name something which is not there.

use riser_mdx::{Document, Layer, NodeKind, TextureId};

use super::{
    Inspection,
    part::{Part, Spot},
    tracks,
};
use crate::{Code, counted};

/// The textures that a layer names. With a track, its static value plays no part.
pub fn textures_of(layer: &Layer) -> Vec<TextureId> {
    match &layer.texture.track {
        Some(track) => track.keys.iter().filter_map(|key| key.value).collect(),
        None => layer.texture.value.into_iter().collect(),
    }
}

pub fn layers(document: &Document) -> impl Iterator<Item = (Part, &Layer)> {
    document.materials.iter().enumerate().flat_map(|(material, it)| {
        it.layers.iter().enumerate().map(move |(index, layer)| (Part::Layer(material, index), layer))
    })
}

impl Inspection<'_> {
    pub(super) fn references(&mut self) {
        let document = self.document;
        let textures = (Code::BadReference, "texture", document.textures.len());
        let materials = (Code::BadReference, "material", document.materials.len());
        let geosets = (Code::StaleReference, "geoset", document.geosets.len());
        let tints = (Code::StaleReference, "geoset animation", document.geoset_animations.len());
        let motions = (Code::StaleReference, "texture animation", document.texture_animations.len());
        let clocks = (Code::StaleReference, "global sequence", document.global_sequences.len());
        let mut refers = |spot: Spot, id: Option<u32>, (code, noun, count): (Code, &str, usize)| {
            let Some(id) = id.filter(|&id| id as usize >= count) else { return };
            let message = format_args!("it names {noun} {id}, but the model has {}", counted(count, noun));
            if code == Code::BadReference {
                self.add(code, spot, message);
            } else {
                self.fold(code, spot, message);
            }
        };

        for (part, layer) in layers(document) {
            refers(part.at("TextureID"), textures_of(layer).into_iter().map(|id| id.0).max(), textures);
            refers(part.at("TVertexAnimId"), layer.texture_animation.map(|id| id.0), motions);
        }
        for (index, geoset) in document.geosets.iter().enumerate() {
            refers(Part::Geoset(index).at("MaterialID"), Some(geoset.material.0), materials);
        }
        for (index, animation) in document.geoset_animations.iter().enumerate() {
            refers(Part::GeosetAnimation(index).at("GeosetId"), animation.geoset.map(|id| id.0), geosets);
        }
        for (index, bone) in document.bones.iter().enumerate() {
            let part = Part::Node(NodeKind::Bone, index);
            refers(part.at("GeosetId"), bone.geoset.map(|id| id.0), geosets);
            refers(part.at("GeosetAnimId"), bone.geoset_animation.map(|id| id.0), tints);
        }
        for (index, emitter) in document.particle_emitters.iter().enumerate() {
            let texture = emitter.texture.filter(|_| emitter.replaceable_id == 0);
            refers(
                Part::Node(NodeKind::ParticleEmitter, index).at("TextureID"),
                texture.map(|id| id.0),
                textures,
            );
        }
        for (index, ribbon) in document.ribbons.iter().enumerate() {
            refers(Part::Node(NodeKind::Ribbon, index).at("MaterialID"), Some(ribbon.material.0), materials);
        }
        for (index, event) in document.events.iter().enumerate() {
            refers(Part::Node(NodeKind::Event, index).into(), event.global_sequence.map(|id| id.0), clocks);
        }
        tracks::each(document, |spot, track| refers(spot, track.clock().map(|id| id.0), clocks));
    }
}
