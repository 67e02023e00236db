//! A picture as plain data: meshes, textures, matrix palettes, draws, lights, fog and a camera.
//!
//! A [`Frame`] knows no game. Whoever records it has already turned game rules into blend modes, cutoffs,
//! depth flags and a draw order, so that a back end only has to follow it. Z is up, colours are in gamma
//! space, and front faces run counter-clockwise.

mod camera;
mod draw;
mod image;
mod light;
mod mesh;
mod texture;

pub use camera::{Basis, Camera};
pub use draw::{Blend, Draw, Fogging, Geometry, State, UvSource, Wrap};
pub use image::{Image, Size};
pub use light::{Falloff, Fog, Light, Source};
pub use mesh::{Corner, Mesh, Vertex};
pub use texture::Texture;

use glam::Affine3A;

/// Everything that a back end needs to draw one picture.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The size of the picture.
    pub size: Size,
    /// The point of view.
    pub camera: Camera,
    /// The colour behind everything, or `None` for a transparent picture.
    pub background: Option<[u8; 3]>,
    /// Distance fog.
    pub fog: Option<Fog>,
    /// The lights that draws name by range.
    pub lights: Vec<Light>,
    /// The mesh-to-world matrices that draws name by range.
    pub palette: Vec<Affine3A>,
    /// The world-space quads that draws name by range. Corners run around the quad.
    pub quads: Vec<[Corner; 4]>,
    /// What to draw, in order.
    pub draws: Vec<Draw>,
}

impl Frame {
    /// Forgets what was recorded, keeping the view and the memory.
    pub fn clear(&mut self) {
        self.lights.clear();
        self.palette.clear();
        self.quads.clear();
        self.draws.clear();
    }
}
