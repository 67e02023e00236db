//! The node tree, and the nodes that emit nothing.

use super::{
    Animated, FilePath, GeosetAnimationId, GeosetId, GlobalSequenceId, Millis, Name, ObjectId, Quat, Rgb,
    Track, Vec3, WHITE,
};

/// Which list of the [`Document`](crate::Document) a node is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NodeKind {
    /// A [`Bone`].
    Bone,
    /// A [`Light`].
    Light,
    /// A bare [`Node`].
    Helper,
    /// An [`Attachment`].
    Attachment,
    /// A [`ModelEmitter`](crate::ModelEmitter).
    ModelEmitter,
    /// A [`ParticleEmitter`](crate::ParticleEmitter).
    ParticleEmitter,
    /// A [`Ribbon`](crate::Ribbon).
    Ribbon,
    /// An [`Event`].
    Event,
    /// A [`CollisionShape`].
    CollisionShape,
}

bitflags::bitflags! {
    /// Options of a [`Node`].
    ///
    /// In a file, bits 0x100 to 0x4000 repeat the node's kind. Writers supply them, so here they are clear,
    /// except where a file had one wrong.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct NodeFlags: u32 {
        /// Ignores the translation of its ancestors.
        const DONT_INHERIT_TRANSLATION = 0x1;
        /// Ignores the scaling of its ancestors.
        const DONT_INHERIT_SCALING = 0x2;
        /// Ignores the rotation of its ancestors.
        const DONT_INHERIT_ROTATION = 0x4;
        /// Faces the viewer.
        const BILLBOARDED = 0x8;
        /// Turns to the viewer about its X axis.
        const BILLBOARDED_LOCK_X = 0x10;
        /// Turns to the viewer about its Y axis.
        const BILLBOARDED_LOCK_Y = 0x20;
        /// Turns to the viewer about its Z axis.
        const BILLBOARDED_LOCK_Z = 0x40;
        /// Stays between its parent and the viewer.
        const CAMERA_ANCHORED = 0x80;
        /// Model emitters: the path names a model.
        const EMITS_MODEL = 0x8000;
        /// Model emitters: the path names an image.
        const EMITS_IMAGE = 0x10000;
        /// Particle emitters: lights are ignored.
        const UNSHADED = 0x8000;
        /// Particle emitters: far particles are drawn first.
        const SORT_FAR_Z = 0x10000;
        /// Particle emitters: particles fan out in one plane.
        const LINE_EMITTER = 0x20000;
        /// Particle emitters: fog is ignored.
        const UNFOGGED = 0x40000;
        /// Particle emitters: particles follow the node after birth.
        const MODEL_SPACE = 0x80000;
        /// Particle emitters: quads lie flat.
        const XY_QUAD = 0x100000;
    }
}

/// A place in the model's tree of transforms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Not unique.
    pub name: Name,
    /// Its number. Real files have gaps and repeats.
    pub id: ObjectId,
    /// May come later in the file, or not exist.
    pub parent: Option<ObjectId>,
    /// Options.
    pub flags: NodeFlags,
    /// Offset from the pivot.
    pub translation: Option<Track<Vec3>>,
    /// Turn about the pivot.
    pub rotation: Option<Track<Quat>>,
    /// Scale about the pivot.
    pub scaling: Option<Track<Vec3>>,
}

/// A node that moves vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bone {
    /// Its transform.
    pub node: Node,
    /// The one geoset that it moves; `None` for several.
    pub geoset: Option<GeosetId>,
    /// The animation whose alpha switches the bone and its subtree off.
    pub geoset_animation: Option<GeosetAnimationId>,
}

code_enum! {
    /// How a [`Light`] shines.
    LightKind {
        /// From a point.
        #[default]
        Omnidirectional = 0,
        /// Along the node's −Z.
        Directional = 1,
        /// From everywhere.
        Ambient = 2,
    }
}

/// A node that shines.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Its transform.
    pub node: Node,
    /// How it shines.
    pub kind: LightKind,
    /// The distance at which it is meant to start fading.
    pub attenuation_start: Animated<f32>,
    /// The distance at which it is meant to be gone.
    pub attenuation_end: Animated<f32>,
    /// Of the direct part.
    pub color: Animated<Rgb>,
    /// Of the direct part.
    pub intensity: Animated<f32>,
    /// Of the ambient part.
    pub ambient_color: Animated<Rgb>,
    /// Of the ambient part.
    pub ambient_intensity: Animated<f32>,
    /// On when above 0.
    pub visibility: Option<Track<f32>>,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            node: Node::default(),
            kind: LightKind::default(),
            attenuation_start: Animated::default(),
            attenuation_end: Animated::default(),
            color: WHITE.into(),
            intensity: Animated::default(),
            ambient_color: WHITE.into(),
            ambient_intensity: Animated::default(),
            visibility: None,
        }
    }
}

/// A node that carries another model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attachment {
    /// Its transform. The game finds attachments by the words of the name.
    pub node: Node,
    /// A built-in child, unless empty.
    pub path: FilePath,
    /// A slot number (`AttachmentID`), not an object id.
    pub slot: u32,
    /// Shown when above 0.
    pub visibility: Option<Track<f32>>,
}

/// A node that fires a sound, a splat or a model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    /// Its transform. The name says what is fired, as in `SNDxDPAL`.
    pub node: Node,
    /// The clock that it follows in place of the playing sequence.
    pub global_sequence: Option<GlobalSequenceId>,
    /// When it fires.
    pub times: Vec<Millis>,
}

/// A node that the pointer can hit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CollisionShape {
    /// Its transform.
    pub node: Node,
    /// Its form, in model space.
    pub shape: Shape,
}

/// The form of a [`CollisionShape`]. The kind decides a record's length, so an unknown kind is damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Aligned with the axes.
    Box {
        /// Opposite corners.
        corners: [Vec3; 2],
    },
    /// A rectangle.
    Plane {
        /// Opposite corners.
        corners: [Vec3; 2],
    },
    /// A ball.
    Sphere {
        /// Its middle.
        center: Vec3,
        /// Its radius.
        radius: f32,
    },
    /// Capped at both ends.
    Cylinder {
        /// The middle of each cap.
        ends: [Vec3; 2],
        /// Its radius.
        radius: f32,
    },
}

impl Default for Shape {
    fn default() -> Self {
        Self::Box { corners: Default::default() }
    }
}

impl Shape {
    /// The kind's code, the points and the radius, as both formats store them.
    pub(crate) fn parts(&self) -> (u32, &[Vec3], Option<f32>) {
        match self {
            Self::Box { corners } => (0, corners, None),
            Self::Plane { corners } => (1, corners, None),
            Self::Sphere { center, radius } => (2, std::slice::from_ref(center), Some(*radius)),
            Self::Cylinder { ends, radius } => (3, ends, Some(*radius)),
        }
    }
}
