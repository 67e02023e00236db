//! A Doom-family level as something to look at.

mod flats;
mod sky;
mod surface;
mod vantage;
mod walls;

use std::{collections::BTreeSet, sync::Arc};

use glam::{Affine3A, FloatExt, Vec2, Vec3};
use riser_doom::{Art, Heights, Level, SectorId, Slab, SlabKind, Vertex};
use riser_frame::{Corner, Draw, Frame, Geometry, Light, Texture, UvSource};

use crate::{Dependency, Stage};
use flats::Flats;
use surface::{Surface, Surfaces};
pub use vantage::vantage;
use walls::Wall;

/// A level with its pictures loaded, ready to be recorded at any heights and from any camera.
#[derive(Debug)]
pub struct Scenery {
    /// Shades each surface by the way that it faces, on top of its sector's light.
    pub sun: Light,
    /// Whether the sky is drawn. Without it, the frame's background shows.
    pub sky: bool,
    level: Level,
    flats: Vec<Flats>,
    /// Those of one surface lie together.
    walls: Vec<Wall>,
    surfaces: Vec<Surface>,
    missing: Vec<Dependency>,
    sky_texture: Arc<Texture>,
}

/// A floor or a ceiling. Each has one matrix of the frame's palette, which lifts it to its height.
#[derive(Clone, Copy, Debug)]
enum Plane {
    Floor(SectorId),
    Ceiling(SectorId),
}

impl Plane {
    /// The bottom and the top of a 3D floor.
    fn of_slab(slab: &Slab) -> [Self; 2] {
        let (floor, ceiling) = (Self::Floor(slab.control), Self::Ceiling(slab.control));
        if slab.kind == SlabKind::Vavoom { [ceiling, floor] } else { [floor, ceiling] }
    }

    fn matrix(self) -> u32 {
        match self {
            Self::Floor(sector) => 2 * sector.0,
            Self::Ceiling(sector) => 2 * sector.0 + 1,
        }
    }

    fn height(self, heights: &[Heights]) -> f32 {
        match self {
            Self::Floor(sector) => heights[sector.index()].floor as f32,
            Self::Ceiling(sector) => heights[sector.index()].ceiling as f32,
        }
    }
}

impl Scenery {
    /// Loads the pictures that `level` names. Plain colours stand in for missing ones, and a brighter one on the
    /// `featured` sectors. `slabs` are the 3D floors that the engine knows.
    pub fn new(level: Level, art: &Art, slabs: &[Slab], featured: &BTreeSet<SectorId>) -> Self {
        let slabs: Vec<_> = slabs.iter().copied().filter(|slab| slab.alpha > 0).collect();
        let mut surfaces = Surfaces::new(art, featured);
        let flats = flats::all(&level, &slabs, &mut surfaces);
        let walls = walls::all(&level, &slabs, &mut surfaces);
        let (sky_texture, (surfaces, missing)) = (sky::texture(level.name(), art), surfaces.finish());
        Self { sun: Stage::default().sun, sky: true, level, flats, walls, surfaces, missing, sky_texture }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The flats and textures that plain colours stand in for.
    pub fn missing(&self) -> &[Dependency] {
        &self.missing
    }

    /// Records the level for `frame`'s camera, with its sectors at `heights`, as a simulation gives them.
    pub fn record(&self, heights: &[Heights], frame: &mut Frame) {
        frame.clear();
        let planes = heights.iter().flat_map(|it| [it.floor, it.ceiling]);
        frame.palette.extend(planes.map(|height| Affine3A::from_translation(Vec3::Z * height as f32)));
        if self.sky {
            sky::record(&self.sky_texture, frame);
        }
        sky::record_screens(&self.sky_texture, &self.level, heights, frame);
        for translucent in [false, true] {
            let is_due = |surface: &Surface| surface.is_translucent() == translucent;
            for flats in self.flats.iter().filter(|it| is_due(&self.surfaces[it.surface])) {
                let palette = 0..frame.palette.len();
                let geometry = Geometry::Mesh { mesh: flats.mesh.clone(), palette, uv: UvSource::Set(0) };
                let mut draw = self.surfaces[flats.surface].draw(geometry);
                draw.color *= Vec3::splat(self.brightness(flats.light, flats.normal)).extend(1.0);
                frame.draws.push(draw);
            }
            for walls in self.walls.chunk_by(|a, b| a.surface == b.surface) {
                let surface = &self.surfaces[walls[0].surface];
                if is_due(surface) {
                    let eye = frame.camera.eye.truncate();
                    let quads = walls.iter().filter(|wall| wall.faces(eye)).filter_map(|wall| {
                        wall.quad(heights, surface.size, self.brightness(wall.light, wall.normal()))
                    });
                    record_quads(frame, quads, |geometry| surface.draw(geometry));
                }
            }
        }
    }

    /// Doom's own light fades with distance. This keeps its order, and leaves dark rooms readable.
    fn brightness(&self, light: u8, normal: Vec3) -> f32 {
        const IN_THE_DARK: f32 = 0.4;
        const FULL_LIGHT: u8 = 208;
        let sector = IN_THE_DARK.lerp(1.0, f32::from(light.min(FULL_LIGHT)) / f32::from(FULL_LIGHT));
        sector * (0.55 + 0.45 * self.sun.on(Vec3::ZERO, normal).max_element())
    }
}

/// Adds one draw of `quads`, if there are any. They show from both sides.
fn record_quads(
    frame: &mut Frame,
    quads: impl Iterator<Item = [Corner; 4]>,
    draw: impl FnOnce(Geometry) -> Draw,
) {
    let first = frame.quads.len();
    frame.quads.extend(quads);
    if frame.quads.len() > first {
        let mut draw = draw(Geometry::Quads { quads: first..frame.quads.len(), normal: Vec3::Z });
        draw.state.two_sided = true;
        frame.draws.push(draw);
    }
}

fn point(vertex: Vertex) -> Vec2 {
    Vec2::new(vertex.x as f32, vertex.y as f32)
}

fn sector_at(level: &Level, at: Vec2) -> Option<SectorId> {
    level.sector_at(Vertex { x: at.x.into(), y: at.y.into() })
}
