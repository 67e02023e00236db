//! The model as plain data. Nothing here is validated: ids may dangle and keys may be out of order.

/// Declares an enum for a 32-bit code, with an `Unknown` case so that every value survives.
macro_rules! code_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$case_meta:meta])* $case:ident = $code:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$case_meta])* $case,)*
            /// A code that version 800 does not define.
            Unknown(u32),
        }

        impl From<u32> for $name {
            fn from(code: u32) -> Self {
                match code {
                    $($code => Self::$case,)*
                    _ => Self::Unknown(code),
                }
            }
        }

        impl From<$name> for u32 {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$case => $code,)*
                    $name::Unknown(code) => code,
                }
            }
        }
    };
}

mod counts;
mod emitter;
mod geoset;
mod material;
mod name;
mod node;
mod scene;
mod track;
mod units;

pub use counts::*;
pub use emitter::*;
pub use geoset::*;
pub use material::*;
pub use name::*;
pub use node::*;
pub use scene::*;
pub use track::*;
pub use units::*;

use std::collections::BTreeSet;

use crate::Layout;

/// Everything that a model file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The model's name, bounds and blend time.
    pub model: ModelInfo,
    /// Named stretches of the timeline.
    pub sequences: Vec<Sequence>,
    /// The duration of each global sequence, by [`GlobalSequenceId`].
    pub global_sequences: Vec<Millis>,
    /// By [`TextureId`].
    pub textures: Vec<Texture>,
    /// By [`MaterialId`].
    pub materials: Vec<Material>,
    /// By [`TextureAnimationId`].
    pub texture_animations: Vec<TextureAnimation>,
    /// By [`GeosetId`].
    pub geosets: Vec<Geoset>,
    /// By [`GeosetAnimationId`].
    pub geoset_animations: Vec<GeosetAnimation>,
    /// Nodes that move vertices.
    pub bones: Vec<Bone>,
    /// Nodes that shine.
    pub lights: Vec<Light>,
    /// Nodes that only carry a transform.
    pub helpers: Vec<Node>,
    /// Nodes that carry other models.
    pub attachments: Vec<Attachment>,
    /// Nodes that emit models (PREM).
    pub model_emitters: Vec<ModelEmitter>,
    /// Nodes that emit textured quads (PRE2).
    pub particle_emitters: Vec<ParticleEmitter>,
    /// Nodes that leave a trail.
    pub ribbons: Vec<Ribbon>,
    /// Nodes that fire sounds, splats and spawned models.
    pub events: Vec<Event>,
    /// Nodes that the pointer can hit.
    pub collision_shapes: Vec<CollisionShape>,
    /// Viewpoints, such as the portrait's.
    pub cameras: Vec<Camera>,
    /// Each node's rest position in model space, by [`ObjectId`]. There may be too few or too many.
    pub pivots: Vec<Vec3>,
    /// What it takes to write the source file again byte for byte. Reset it for a tidy file.
    pub layout: Layout,
}

macro_rules! all_nodes {
    ($document:ident, $iter:ident, $($borrow:tt)+) => {
        ($document.bones.$iter().map(|it| (NodeKind::Bone, $($borrow)+ it.node)))
            .chain($document.lights.$iter().map(|it| (NodeKind::Light, $($borrow)+ it.node)))
            .chain($document.helpers.$iter().map(|node| (NodeKind::Helper, node)))
            .chain($document.attachments.$iter().map(|it| (NodeKind::Attachment, $($borrow)+ it.node)))
            .chain($document.model_emitters.$iter().map(|it| (NodeKind::ModelEmitter, $($borrow)+ it.node)))
            .chain($document.particle_emitters.$iter().map(|it| (NodeKind::ParticleEmitter, $($borrow)+ it.node)))
            .chain($document.ribbons.$iter().map(|it| (NodeKind::Ribbon, $($borrow)+ it.node)))
            .chain($document.events.$iter().map(|it| (NodeKind::Event, $($borrow)+ it.node)))
            .chain($document.collision_shapes.$iter().map(|it| (NodeKind::CollisionShape, $($borrow)+ it.node)))
    };
}

impl Document {
    /// Every node, kind by kind in the order of [`NodeKind`], which is also the customary order of object ids.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeKind, &Node)> {
        all_nodes!(self, iter, &)
    }

    /// Like [`nodes`](Self::nodes), for editing.
    pub fn nodes_mut(&mut self) -> impl Iterator<Item = (NodeKind, &mut Node)> {
        all_nodes!(self, iter_mut, &mut)
    }

    /// Makes a root node with an unused id, and adds its pivot. The caller puts it in one of the lists.
    pub fn new_node(&mut self, name: Name, pivot: Vec3) -> Node {
        let mut id = ObjectId(self.pivots.len() as u32);
        // Real files have nodes whose ids lie past the last pivot.
        let taken: BTreeSet<_> = self.nodes().map(|(_, node)| node.id).filter(|&other| other >= id).collect();
        while taken.contains(&id) {
            id.0 += 1;
        }
        self.pivots.resize(id.index(), Vec3::default());
        self.pivots.push(pivot);
        Node { name, id, ..Node::default() }
    }

    /// A node's rest position: the origin if the file gives none.
    pub fn pivot(&self, id: ObjectId) -> Vec3 {
        self.pivots.get(id.index()).copied().unwrap_or_default()
    }
}
