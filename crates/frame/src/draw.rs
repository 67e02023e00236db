use std::{ops::Range, sync::Arc};

use glam::{Affine2, Vec3, Vec4};

use crate::{Mesh, Texture};

/// One pass over some geometry. A fragment is its texel times the lit vertex colour.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What is drawn.
    pub geometry: Geometry,
    /// The texture, sampled trilinearly.
    pub texture: Arc<Texture>,
    /// What lies beyond the texture's edges, in U and in V.
    pub wrap: [Wrap; 2],
    /// Applied to every texture coordinate.
    pub uv_transform: Affine2,
    /// Multiplies the vertex colour. The product is clamped after lighting.
    pub color: Vec4,
    /// The range of [`Frame::lights`](crate::Frame::lights) that lights it, or `None` to draw it unlit.
    pub lights: Option<Range<usize>>,
    /// How fragments reach the picture.
    pub state: State,
}

impl Draw {
    /// A plain draw: white, unlit, solid, with a clamped texture.
    pub fn new(geometry: Geometry, texture: Arc<Texture>) -> Self {
        Self {
            geometry,
            texture,
            wrap: [Wrap::Clamp; 2],
            uv_transform: Affine2::IDENTITY,
            color: Vec4::ONE,
            lights: None,
            state: State::default(),
        }
    }
}

/// The shape of a draw.
#[derive(Clone, Debug)]
pub enum Geometry {
    /// A retained mesh.
    Mesh {
        /// The mesh.
        mesh: Arc<Mesh>,
        /// The range of [`Frame::palette`](crate::Frame::palette) that its vertices index.
        palette: Range<usize>,
        /// Where its texture coordinates come from.
        uv: UvSource,
    },
    /// Quads made for this frame alone.
    Quads {
        /// A range of [`Frame::quads`](crate::Frame::quads).
        quads: Range<usize>,
        /// The normal by which they are all lit.
        normal: Vec3,
    },
}

impl Geometry {
    /// How many triangles it is drawn as. A line is two.
    pub fn triangle_count(&self) -> usize {
        match self {
            Self::Mesh { mesh, .. } => mesh.triangles.len() + 2 * mesh.lines.len(),
            Self::Quads { quads, .. } => 2 * quads.len(),
        }
    }
}

/// Where a mesh's texture coordinates come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UvSource {
    /// One of [`Mesh::uv_sets`].
    Set(usize),
    /// The eye ray's reflection `r` in view space, as `r.xy / 2 + 1/2`.
    SphereMap,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The edge texel.
    Clamp,
    /// The texture again.
    Repeat,
}

/// How a draw's fragments reach the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// How they mix with what is there.
    pub blend: Blend,
    /// Fragments with less alpha than this are dropped.
    pub cutoff: f32,
    /// Whether nearer things hide them. Equal depth passes.
    pub depth_test: bool,
    /// Whether they hide what is drawn later.
    pub depth_write: bool,
    /// Whether back faces are drawn.
    pub two_sided: bool,
    /// What fog does to them.
    pub fog: Fogging,
}

impl Default for State {
    fn default() -> Self {
        Self {
            blend: Blend::Replace,
            cutoff: 0.0,
            depth_test: true,
            depth_write: true,
            two_sided: false,
            fog: Fogging::ToColor,
        }
    }
}

/// The factors of the fragment and of the picture in their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// One, zero.
    Replace,
    /// Source alpha, one minus source alpha.
    Alpha,
    /// Source alpha, one.
    Add,
    /// Destination colour, zero.
    Multiply,
    /// Destination colour, source colour.
    MultiplyTwice,
}

/// What fog does to a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fogging {
    /// Nothing.
    Off,
    /// It fades to the fog's colour.
    ToColor,
    /// It fades to black.
    ToBlack,
}
