//! The compiled model: validated, immutable and shared by its instances.

mod emitter;
mod fixture;
mod geoset;
mod material;
mod node;
mod sequence;
mod warning;

use std::{sync::OnceLock, time::Duration};

pub use emitter::*;
pub use fixture::*;
pub use geoset::*;
pub use material::*;
pub use node::*;
use riser_mdx::{Document, Texture};
pub use sequence::*;
pub use warning::Warning;

use crate::{
    Rules,
    time::Micros,
    track::{Clip, Tracks},
};

/// A model that is ready to play. Every reference in it is sound.
#[derive(Debug)]
pub struct Model {
    pub(crate) rules: Rules,
    pub(crate) blend_time: Micros,
    pub(crate) effect_life: Micros,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) sequences: Vec<Sequence>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) textures: Vec<Texture>,
    pub(crate) materials: Vec<Material>,
    pub(crate) geosets: Vec<Geoset>,
    pub(crate) lights: Vec<Light>,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) cameras: Vec<Camera>,
    pub(crate) events: Vec<Event>,
    pub(crate) collision_shapes: Vec<CollisionShape>,
    pub(crate) particle_emitters: Vec<ParticleEmitter>,
    pub(crate) model_emitters: Vec<ModelEmitter>,
    pub(crate) ribbons: Vec<Ribbon>,
    pub(crate) tracks: Tracks,
    /// For each sequence, and last for none.
    clips: Vec<OnceLock<Clip>>,
    warnings: Vec<Warning>,
}

/// What the parts of a model share while they are compiled.
struct Compiler<'a> {
    document: &'a Document,
    tracks: Tracks,
    warnings: Vec<Warning>,
}

macro_rules! lists {
    ($($(#[$meta:meta])* $name:ident: $item:ty,)*) => {$(
        $(#[$meta])*
        pub fn $name(&self) -> &[$item] {
            &self.$name
        }
    )*};
}

impl Model {
    /// Compiles any document. What cannot be played is repaired or left out, and listed in
    /// [`warnings`](Self::warnings).
    pub fn compile(document: &Document, rules: Rules) -> Self {
        let mut compiler =
            Compiler { document, tracks: Tracks::new(&document.global_sequences), warnings: Vec::new() };
        let tints = compiler.tints();
        let tree = compiler.tree(&tints);
        let mut model = Self {
            rules,
            blend_time: document.model.blend_time.into(),
            effect_life: Micros::ZERO,
            bounds: Bounds::stored(&document.model.extent),
            sequences: document.sequences.iter().map(Sequence::new).collect(),
            textures: document.textures.clone(),
            materials: compiler.materials(),
            geosets: compiler.geosets(&tree, &tints),
            lights: compiler.lights(&tree),
            attachments: compiler.attachments(&tree),
            cameras: compiler.cameras(),
            events: compiler.events(&tree),
            collision_shapes: compiler.collision_shapes(&tree),
            particle_emitters: compiler.particle_emitters(&tree),
            model_emitters: compiler.model_emitters(&tree),
            ribbons: compiler.ribbons(&tree),
            nodes: tree.nodes,
            clips: (0..=document.sequences.len()).map(|_| OnceLock::new()).collect(),
            tracks: compiler.tracks,
            warnings: compiler.warnings,
        };
        model.effect_life = model.longest_life();
        if model.tracks.dropped > 0 {
            model.warnings.push(Warning::NotFinite { count: model.tracks.dropped });
        }
        model
    }

    lists! {
        /// What was repaired or left out.
        warnings: Warning,
        /// By [`SequenceId`].
        sequences: Sequence,
        /// By [`NodeIndex`], parents first.
        nodes: Node,
        /// By [`TextureId`](riser_mdx::TextureId).
        textures: Texture,
        /// By [`MaterialId`](riser_mdx::MaterialId).
        materials: Material,
        /// In file order.
        geosets: Geoset,
        /// In file order.
        attachments: Attachment,
        /// In file order.
        cameras: Camera,
        /// In file order.
        events: Event,
        /// In file order.
        collision_shapes: CollisionShape,
        /// In file order.
        particle_emitters: ParticleEmitter,
        /// In file order.
        model_emitters: ModelEmitter,
        /// In file order.
        ribbons: Ribbon,
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The place of each node, parents first.
    pub fn node_indices(&self) -> impl Iterator<Item = NodeIndex> + use<> {
        (0..self.nodes.len() as u32).map(NodeIndex)
    }

    /// One node.
    pub fn node(&self, index: NodeIndex) -> &Node {
        &self.nodes[index.index()]
    }

    /// How long the longest-lived of its particles and ribbon edges lasts; zero if it emits nothing.
    pub fn effect_life(&self) -> Duration {
        self.effect_life.duration()
    }

    fn longest_life(&self) -> Micros {
        let particles = self.particle_emitters.iter().map(|emitter| emitter.life);
        let models = self.model_emitters.iter().map(|emitter| emitter.longest_life);
        let ribbons = self.ribbons.iter().map(|ribbon| ribbon.life);
        Duration::from_secs_f32(particles.chain(models).chain(ribbons).fold(0.0, f32::max).min(1e6)).into()
    }

    pub(crate) fn clip(&self, sequence: Option<SequenceId>) -> &Clip {
        let index = sequence.map_or(self.sequences.len(), SequenceId::index);
        self.clips[index].get_or_init(|| {
            Clip::new(&self.tracks, self.sequences.get(index).map(|it| it.window), &self.rules)
        })
    }
}
