//! Floors and ceilings: meshes that lie at height 0 and are lifted by the palette.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, Vec3};
use lyon_tessellation::{
    FillOptions, FillTessellator, FillVertex, VertexBuffers,
    geometry_builder::BuffersBuilder,
    math,
    path::{Path, Polygon},
};
use riser_doom::{Level, SectorId, Slab};
use riser_frame::{Mesh, Vertex};

use super::{
    Plane, point,
    surface::{Surfaces, Usage},
};

/// All the planes that look alike.
#[derive(Debug)]
pub(super) struct Flats {
    pub mesh: Arc<Mesh>,
    pub surface: usize,
    pub light: u8,
    pub normal: Vec3,
}

type Shape = VertexBuffers<Vec2, u32>;

pub(super) fn all(level: &Level, slabs: &[Slab], surfaces: &mut Surfaces) -> Vec<Flats> {
    let mut tessellator = FillTessellator::new();
    let shapes: Vec<_> = level.sector_ids().map(|sector| shape(level, sector, &mut tessellator)).collect();
    let own = level.sector_ids().map(|it| (it, Plane::Floor(it), Plane::Ceiling(it), u8::MAX));
    let floating = slabs.iter().map(|slab| {
        let [bottom, top] = Plane::of_slab(slab);
        (slab.host, top, bottom, slab.alpha)
    });

    let mut meshes = BTreeMap::<_, Mesh>::new();
    for (host, upward, downward, alpha) in own.chain(floating) {
        for (plane, faces_up) in [(upward, true), (downward, false)] {
            let (name, owner) = match plane {
                Plane::Floor(sector) => (&level[sector].floor_flat, sector),
                Plane::Ceiling(sector) => (&level[sector].ceiling_flat, sector),
            };
            if !name.is_sky() {
                let surface = surfaces.number(name, Usage::Flat, alpha, faces_up.then_some(owner));
                let mesh = meshes.entry((surface, level[host].light, faces_up)).or_default();
                append(mesh, &shapes[host.index()], plane, faces_up, surfaces.size(surface));
            }
        }
    }
    let finish = |((surface, light, faces_up), mesh): (_, Mesh)| Flats {
        mesh: mesh.into(),
        surface,
        light,
        normal: if faces_up { Vec3::Z } else { Vec3::NEG_Z },
    };
    meshes.into_iter().map(finish).collect()
}

fn shape(level: &Level, sector: SectorId, tessellator: &mut FillTessellator) -> Shape {
    let mut path = Path::builder();
    for ring in level.outline(sector) {
        let corners = ring.into_iter().map(point).filter(|it| it.is_finite());
        let points: Vec<_> = corners.map(|it| math::point(it.x, it.y)).collect();
        path.add_polygon(Polygon { points: &points, closed: true });
    }
    let mut shape = Shape::new();
    let mut output = BuffersBuilder::new(&mut shape, |it: FillVertex| Vec2::from(it.position().to_array()));
    let filled = tessellator.tessellate_path(&path.build(), &FillOptions::even_odd(), &mut output);
    // A sector too tangled to fill is a hole in the picture, as it would be in the game.
    if filled.is_ok() { shape } else { Shape::new() }
}

fn append(mesh: &mut Mesh, shape: &Shape, plane: Plane, faces_up: bool, size: Vec2) {
    let first = mesh.vertices.len() as u32;
    let vertex = |at: &Vec2| Vertex { position: at.extend(0.0), normal: Vec3::Z, matrix: plane.matrix() };
    mesh.vertices.extend(shape.vertices.iter().map(vertex));
    mesh.uv_sets.resize(1, Vec::new());
    mesh.uv_sets[0].extend(shape.vertices.iter().map(|at| Vec2::new(at.x, -at.y) / size));
    mesh.triangles.extend(shape.indices.as_chunks().0.iter().map(|&[a, b, c]| {
        let [p, q, r] = [a, b, c].map(|index| shape.vertices[index as usize]);
        let is_anticlockwise = (q - p).perp_dot(r - p) > 0.0;
        if is_anticlockwise == faces_up { [a, b, c] } else { [a, c, b] }.map(|index| first + index)
    }));
}
