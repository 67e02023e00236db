use glam::{Vec3, Vec4};
use riser_mdx::{
    CellRange, FilePath, MaterialId, NodeFlags, NodeKind, ParticleFilterMode, ParticleParts, TextureId,
};

use super::{Compiler, NodeIndex, Tree, Warning};
use crate::{
    effect::Atlas,
    track::{BeatId, Slot},
};

/// A node whose particles are textured quads.
#[derive(Clone, Debug)]
pub struct ParticleEmitter {
    /// Where it is, and its flags.
    pub node: NodeIndex,
    /// How its particles mix with what is behind them.
    pub filter_mode: ParticleFilterMode,
    /// Its texture, unless a replaceable id takes its place.
    pub texture: Option<TextureId>,
    /// See [`Texture::replaceable_id`](riser_mdx::Texture::replaceable_id).
    pub replaceable_id: u32,
    /// Lower planes are drawn first.
    pub priority_plane: i32,
    /// How its texture divides into cells.
    pub atlas: Atlas,
    pub(crate) emission: Emission,
    pub(crate) visibility: Slot<f32>,
    pub(crate) speed: Slot<f32>,
    pub(crate) variation: Slot<f32>,
    pub(crate) latitude: Slot<f32>,
    pub(crate) gravity: Slot<f32>,
    pub(crate) length: Slot<f32>,
    pub(crate) width: Slot<f32>,
    /// In seconds.
    pub(crate) life: f32,
    pub(crate) middle: f32,
    pub(crate) colors: [Vec4; 3],
    pub(crate) scales: [f32; 3],
    /// The cells of each segment of life, if it has that part.
    pub(crate) head: Option<[CellRange; 2]>,
    pub(crate) tail: Option<[CellRange; 2]>,
    pub(crate) tail_length: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Emission {
    /// At this rate.
    Steady(Slot<f32>),
    /// In bursts, at these moments.
    Squirts(BeatId),
    /// This many, when the instance is new.
    Once(f32),
}

/// A node whose particles are models.
#[derive(Clone, Debug)]
pub struct ModelEmitter {
    /// Where it is.
    pub node: NodeIndex,
    /// What it emits.
    pub path: FilePath,
    pub(crate) visibility: Slot<f32>,
    pub(crate) rate: Slot<f32>,
    pub(crate) gravity: Slot<f32>,
    pub(crate) longitude: Slot<f32>,
    pub(crate) latitude: Slot<f32>,
    pub(crate) life: Slot<f32>,
    pub(crate) speed: Slot<f32>,
    pub(crate) longest_life: f32,
}

/// A node that leaves a trail.
#[derive(Clone, Debug)]
pub struct Ribbon {
    /// Where it is.
    pub node: NodeIndex,
    /// What it is drawn with.
    pub material: MaterialId,
    /// How its texture divides into cells.
    pub atlas: Atlas,
    pub(crate) visibility: Slot<f32>,
    pub(crate) above: Slot<f32>,
    pub(crate) below: Slot<f32>,
    pub(crate) color: Slot<Vec3>,
    pub(crate) alpha: Slot<f32>,
    pub(crate) cell: Slot<u32>,
    pub(crate) rate: f32,
    pub(crate) gravity: f32,
    /// In seconds.
    pub(crate) life: f32,
}

/// The engine keeps no ribbon edge for less than this many seconds.
const SHORTEST_RIBBON_LIFE: f32 = 0.25;

fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

impl Compiler<'_> {
    pub(super) fn particle_emitters(&mut self, tree: &Tree) -> Vec<ParticleEmitter> {
        let emitters = tree.pair(NodeKind::ParticleEmitter, &self.document.particle_emitters);
        emitters.map(|(node, stored)| self.particle_emitter(node, stored)).collect()
    }

    fn particle_emitter(&mut self, node: NodeIndex, stored: &riser_mdx::ParticleEmitter) -> ParticleEmitter {
        let texture = stored.texture.filter(|id| id.index() < self.document.textures.len());
        if texture != stored.texture && stored.replaceable_id == 0 {
            self.warnings.push(Warning::MissingTexture {
                user: format!("emitter {:?}", stored.node.name.to_string()),
            });
        }
        let tracks = &mut self.tracks;
        let color = |at: usize| {
            Vec3::from(stored.colors[at].map(finite)).extend(f32::from(stored.alphas[at]) / 255.0)
        };
        let has_tail = matches!(stored.parts, ParticleParts::Tail | ParticleParts::Both);
        ParticleEmitter {
            node,
            filter_mode: stored.filter_mode,
            texture,
            replaceable_id: stored.replaceable_id,
            priority_plane: stored.priority_plane,
            atlas: Atlas::new(stored.rows, stored.columns),
            emission: match (stored.squirt, &stored.emission_rate.track) {
                (false, _) => Emission::Steady(tracks.animated(&stored.emission_rate, 0.0)),
                (true, Some(track)) => Emission::Squirts(tracks.squirt(track)),
                (true, None) => Emission::Once(finite(stored.emission_rate.value)),
            },
            visibility: tracks.visibility(stored.visibility.as_ref()),
            speed: tracks.animated(&stored.speed, 0.0),
            variation: tracks.animated(&stored.variation, 0.0),
            latitude: tracks.animated(&stored.latitude, 0.0),
            gravity: tracks.animated(&stored.gravity, 0.0),
            length: tracks.animated(&stored.length, 0.0),
            width: tracks.animated(&stored.width, 0.0),
            life: finite(stored.life_span),
            middle: finite(stored.middle_time),
            colors: [0, 1, 2].map(color),
            scales: stored.scales.map(finite),
            head: (stored.parts != ParticleParts::Tail).then_some([stored.head_life, stored.head_decay]),
            tail: has_tail.then_some([stored.tail_life, stored.tail_decay]),
            tail_length: finite(stored.tail_length),
        }
    }

    pub(super) fn model_emitters(&mut self, tree: &Tree) -> Vec<ModelEmitter> {
        let mut emitters = Vec::new();
        for (node, it) in tree.pair(NodeKind::ModelEmitter, &self.document.model_emitters) {
            if it.node.flags.contains(NodeFlags::EMITS_IMAGE)
                && !it.node.flags.contains(NodeFlags::EMITS_MODEL)
            {
                self.warnings.push(Warning::EmitsImages { node: it.node.name.to_string() });
                continue;
            }
            let keyed_lives = it.life_span.track.iter().flat_map(|track| &track.keys).map(|key| key.value);
            emitters.push(ModelEmitter {
                node,
                path: it.path,
                visibility: self.tracks.visibility(it.visibility.as_ref()),
                rate: self.tracks.animated(&it.emission_rate, 0.0),
                gravity: self.tracks.animated(&it.gravity, 0.0),
                longitude: self.tracks.animated(&it.longitude, 0.0),
                latitude: self.tracks.animated(&it.latitude, 0.0),
                life: self.tracks.animated(&it.life_span, 0.0),
                speed: self.tracks.animated(&it.speed, 0.0),
                longest_life: keyed_lives.chain([it.life_span.value]).map(finite).fold(0.0, f32::max),
            });
        }
        emitters
    }

    pub(super) fn ribbons(&mut self, tree: &Tree) -> Vec<Ribbon> {
        tree.pair(NodeKind::Ribbon, &self.document.ribbons)
            .map(|(node, it)| Ribbon {
                node,
                material: self
                    .sound_material(it.material, || format!("ribbon {:?}", it.node.name.to_string())),
                atlas: Atlas::new(it.rows, it.columns),
                visibility: self.tracks.visibility(it.visibility.as_ref()),
                above: self.tracks.animated(&it.height_above, 0.0),
                below: self.tracks.animated(&it.height_below, 0.0),
                color: self.tracks.animated(&it.color, Vec3::ZERO),
                alpha: self.tracks.animated(&it.alpha, 0.0),
                cell: self.tracks.animated(&it.texture_slot, 0),
                rate: it.emission_rate as f32,
                gravity: finite(it.gravity),
                life: finite(it.life_span).max(SHORTEST_RIBBON_LIFE),
            })
            .collect()
    }
}
