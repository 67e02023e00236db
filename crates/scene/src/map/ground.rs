//! The ground and its water. They are recorded afresh for each frame, since a script can spread blight.

use std::array;

use glam::{Vec2, Vec3, Vec4};
use riser_frame::{Blend, Corner, Draw, Frame, Geometry, Light};
use riser_warcraft::{Rect, Terrain, World};

use super::{
    lifted,
    tiles::{Sheet, Tiles},
};
use crate::stand_in::WHITE;

/// The ground is drawn this much too low, so that it does not fight with a deck that is flush with it.
const SINK: f32 = 1.0;
/// Tiles are culled in squares of this side.
const PATCH: usize = 4;
const ROCK: [u8; 3] = [0x86, 0x7c, 0x72];
const SHALLOWS: Vec4 = Vec4::new(0.35, 0.65, 0.8, 0.4);
const DEEPS: Vec4 = Vec4::new(0.13, 0.36, 0.62, 0.66);
const BLOCKED: Vec4 = Vec4::new(1.0, 0.1, 0.15, 0.35);

type Quads = Vec<[Corner; 4]>;

/// Adds the ground to a frame in which the objects have been recorded.
pub(super) fn record(world: &World, tiles: &Tiles, sun: Light, pathing: bool, frame: &mut Frame) {
    let (terrain, rock) = (world.terrain(), Sheet::plain(ROCK));
    let mut layers = [(); 2].map(|()| vec![Quads::new(); tiles.0.len()]);
    let [mut cliffs, mut water, mut blocked] = [(); 3].map(|()| Quads::new());
    for tile in tiles_in_view(terrain, frame) {
        let light = tile.normals().map(|normal| shade(sun, normal));
        for &facet in tile.facets() {
            if tile.is_cliff(facet) {
                cliffs.push(tile.quad(facet, rock.cell(0), [shade(sun, tile.normal_of(facet)); 4]));
                continue;
            }
            for (depth, (sheet, uvs)) in tiles.layers(tile.corners).enumerate() {
                layers[depth.min(1)][sheet].push(tile.quad(facet, uvs, light));
            }
        }
        water.extend(tile.water());
        if pathing {
            let place = |at| plain(lifted(at, terrain.height(at)), BLOCKED);
            blocked.extend(world.pathing().blocked(tile.area()).map(|run| run.corners().map(place)));
        }
    }

    let [bases, overlays] = layers;
    let solid = bases.into_iter().zip(&tiles.0).chain([(cliffs, &rock)]).map(|it| (it, Blend::Replace));
    let blended = overlays.into_iter().zip(&tiles.0).map(|it| (it, Blend::Alpha));
    let ground = solid.chain(blended).filter_map(|((quads, sheet), blend)| {
        Some(Draw {
            texture: sheet.texture.clone(),
            color: sheet.color.extend(1.0),
            ..draw(quads, blend, frame)?
        })
    });
    let (ground, water): (Vec<_>, _) = (ground.collect(), draw(water, Blend::Alpha, frame));
    let after_solids = frame.draws.iter().take_while(|it| it.state.depth_write).count();
    frame.draws.splice(after_solids..after_solids, water);
    frame.draws.splice(..0, ground);
    if let Some(mut overlay) = draw(blocked, Blend::Alpha, frame) {
        overlay.state.depth_test = false;
        frame.draws.push(overlay);
    }
}

/// Moves quads, if there are any, into the frame.
fn draw(quads: Quads, blend: Blend, frame: &mut Frame) -> Option<Draw> {
    let range = frame.quads.len()..frame.quads.len() + quads.len();
    frame.quads.extend(quads);
    let mut draw = (!range.is_empty())
        .then(|| Draw::new(Geometry::Quads { quads: range, normal: Vec3::Z }, WHITE.clone()))?;
    (draw.state.blend, draw.state.depth_write) = (blend, blend == Blend::Replace);
    Some(draw)
}

fn shade(sun: Light, normal: Vec3) -> Vec4 {
    sun.on(Vec3::ZERO, normal).min(Vec3::ONE).extend(1.0)
}

fn plain(position: Vec3, color: Vec4) -> Corner {
    Corner { position, uv: Vec2::ZERO, color }
}

fn tiles_in_view<'a>(terrain: &'a Terrain, frame: &Frame) -> impl Iterator<Item = Tile<'a>> {
    let [columns, rows] = terrain.size().map(|corners| corners - 1);
    let patches =
        (0..rows).step_by(PATCH).flat_map(move |y| (0..columns).step_by(PATCH).map(move |x| (x, y)));
    let seen = patches.filter(|&(x, y)| {
        let (x, y) = (x + PATCH / 2, y + PATCH / 2);
        let middle = lifted(terrain.position(x, y), terrain.corner(x, y).height);
        frame.camera.may_see(middle, 2.0 * PATCH as f32 * Terrain::TILE, frame.size)
    });
    seen.flat_map(move |(west, south)| {
        let row = move |y| (west..columns.min(west + PATCH)).map(move |x| Tile::new(terrain, x, y));
        (south..rows.min(south + PATCH)).flat_map(row)
    })
}

/// One square of the ground. Its corners run anticlockwise from the south-west.
struct Tile<'a> {
    terrain: &'a Terrain,
    grid: [(usize, usize); 4],
    corners: [&'a riser_warcraft::Corner; 4],
    places: [Vec3; 4],
}

/// Some of a tile's corners. A triangle repeats its last.
type Facet = [usize; 4];

impl<'a> Tile<'a> {
    const WHOLE: Facet = [0, 1, 2, 3];

    fn new(terrain: &'a Terrain, x: usize, y: usize) -> Self {
        let grid = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let places = grid.map(|(x, y)| lifted(terrain.position(x, y), terrain.corner(x, y).height - SINK));
        Self { terrain, grid, corners: grid.map(|(x, y)| terrain.corner(x, y)), places }
    }

    fn area(&self) -> Rect {
        let [min, _, max, _] = self.grid.map(|(x, y)| self.terrain.position(x, y));
        Rect { min, max }
    }

    fn is_cliff(&self, facet: Facet) -> bool {
        let corners = facet.map(|corner| self.corners[corner]);
        corners.iter().any(|it| it.cliff_level != corners[0].cliff_level) && !corners.iter().all(|it| it.ramp)
    }

    /// A tile with a cliff is cut along its more level diagonal, so that the cliff turns its corners cleanly.
    fn facets(&self) -> &'static [Facet] {
        let rise = |from: usize| (self.places[from].z - self.places[from + 2].z).abs();
        match self.is_cliff(Self::WHOLE) {
            false => &[Self::WHOLE],
            true if rise(0) <= rise(1) => &[[0, 1, 2, 2], [0, 2, 3, 3]],
            true => &[[1, 2, 3, 3], [1, 3, 0, 0]],
        }
    }

    fn normal_of(&self, facet: Facet) -> Vec3 {
        let [a, b, c, _] = facet.map(|corner| self.places[corner]);
        (b - a).cross(c - a).normalize_or(Vec3::Z)
    }

    /// The lie of the land at each corner, cliffs aside.
    fn normals(&self) -> [Vec3; 4] {
        let height = |x, y| {
            let corner = self.terrain.corner(x, y);
            corner.height - f32::from(corner.cliff_level) * Terrain::TILE
        };
        self.grid.map(|(x, y)| {
            let eastwards = height(x.saturating_sub(1), y) - height(x + 1, y);
            let northwards = height(x, y.saturating_sub(1)) - height(x, y + 1);
            Vec3::new(eastwards, northwards, 2.0 * Terrain::TILE).normalize()
        })
    }

    fn quad(&self, facet: Facet, uvs: [Vec2; 4], light: [Vec4; 4]) -> [Corner; 4] {
        facet.map(|corner| Corner { position: self.places[corner], uv: uvs[corner], color: light[corner] })
    }

    fn water(&self) -> Option<[Corner; 4]> {
        let any = self.corners.iter().find_map(|corner| corner.water)?;
        Some(array::from_fn(|corner| {
            let (place, surface) = (self.places[corner], self.corners[corner].water.unwrap_or(any));
            let depth = ((surface - place.z) / Terrain::TILE).clamp(0.0, 1.0);
            plain(place.with_z(surface), SHALLOWS.lerp(DEEPS, depth))
        }))
    }
}
