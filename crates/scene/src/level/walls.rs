//! Walls: quads made for each frame, since their textures slide and their ends cross as floors move.

use glam::{Vec2, Vec3};
use riser_doom::{Heights, Level, LineId, Name, SectorId, Side, Slab};
use riser_frame::Corner;

use super::{
    Plane, point,
    surface::{Surfaces, Usage},
};

/// One part of one side of a line.
#[derive(Debug)]
pub(super) struct Wall {
    pub surface: usize,
    pub light: u8,
    /// Left and right, as it is seen.
    ends: [Vec2; 2],
    offset: Vec2,
    /// The sector that it faces, whose floor and ceiling bound it.
    sector: SectorId,
    part: Part,
    unpegged: bool,
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Solid,
    Lower { beyond: SectorId },
    Upper { beyond: SectorId },
    Grating { beyond: SectorId },
    SlabEdge { bottom: Plane, top: Plane },
}

pub(super) fn all(level: &Level, slabs: &[Slab], surfaces: &mut Surfaces) -> Vec<Wall> {
    let mut walls = Vec::new();
    let mut add = |face: &Face, part, name: &Name, alpha| {
        let line = &level[face.line];
        let (usage, unpegged, mover) = match part {
            Part::Solid => (Usage::Wall, line.lower_unpegged, None),
            Part::Lower { beyond } => (Usage::Wall, line.lower_unpegged, Some(beyond)),
            Part::Upper { .. } => (Usage::Wall, line.upper_unpegged, None),
            Part::Grating { .. } => (Usage::Grating, line.lower_unpegged, None),
            Part::SlabEdge { top: Plane::Floor(control) | Plane::Ceiling(control), .. } => {
                (Usage::Wall, false, Some(control))
            }
        };
        let (surface, sector) = (surfaces.number(name, usage, alpha, mover), face.side.sector);
        let (light, offset) = (level[sector].light, face.side.offset.into());
        walls.push(Wall { surface, light, ends: face.ends, offset, sector, part, unpegged });
    };
    for face in level.line_ids().flat_map(|line| faces(level, line)) {
        let Side { sector, upper, middle, lower, .. } = face.side;
        let Some(beyond) = face.beyond else {
            add(&face, Part::Solid, middle, u8::MAX);
            continue;
        };
        add(&face, Part::Lower { beyond }, lower, u8::MAX);
        if !(level[*sector].ceiling_flat.is_sky() && level[beyond].ceiling_flat.is_sky()) {
            add(&face, Part::Upper { beyond }, upper, u8::MAX);
        }
        if !middle.is_blank() {
            add(&face, Part::Grating { beyond }, middle, u8::MAX);
        }
    }
    for slab in slabs {
        let ([bottom, top], Some(side)) = (Plane::of_slab(slab), level[slab.line].front) else { continue };
        let around = level.borders(slab.host).iter().flat_map(|&line| faces(level, line));
        for face in around.filter(|face| face.beyond == Some(slab.host) && face.side.sector != slab.host) {
            add(&face, Part::SlabEdge { bottom, top }, &level[side].middle, slab.alpha);
        }
    }
    walls.sort_by_key(|wall| wall.surface);
    walls
}

/// A side of a line, in its place.
pub(super) struct Face<'a> {
    line: LineId,
    pub side: &'a Side,
    /// Left and right, as it is seen.
    pub ends: [Vec2; 2],
    pub beyond: Option<SectorId>,
}

pub(super) fn faces(level: &Level, line: LineId) -> impl Iterator<Item = Face<'_>> {
    let [from, to] = level.ends(line).map(point);
    let both = [
        (level[line].front, [from, to], level.back(line)),
        (level[line].back, [to, from], level.front(line)),
    ];
    both.into_iter()
        .filter_map(move |(side, ends, beyond)| Some(Face { line, side: &level[side?], ends, beyond }))
}

/// The direction in which a wall with these ends is seen from the front.
pub(super) fn outward([left, right]: [Vec2; 2]) -> Vec2 {
    (left - right).perp().normalize_or_zero()
}

impl Wall {
    pub fn normal(&self) -> Vec3 {
        outward(self.ends).extend(0.0)
    }

    pub fn faces(&self, eye: Vec2) -> bool {
        (self.ends[0] - self.ends[1]).perp_dot(eye - self.ends[0]) > 0.0
    }

    /// What shows of it, if anything does, under a texture of `size`.
    pub fn quad(&self, heights: &[Heights], size: Vec2, brightness: f32) -> Option<[Corner; 4]> {
        let span = |sector| [Plane::Floor(sector), Plane::Ceiling(sector)].map(|it| it.height(heights));
        let [floor, ceiling] = span(self.sector);
        // `row_0` is the height of the texture's top row.
        let pegged = |usual: f32, unpegged: f32| self.offset.y + if self.unpegged { unpegged } else { usual };
        let (bottom, top, row_0) = match self.part {
            Part::Solid => (floor, ceiling, pegged(ceiling, floor + size.y)),
            Part::Lower { beyond } => (floor, span(beyond)[0], pegged(span(beyond)[0], ceiling)),
            Part::Upper { beyond } => (span(beyond)[1], ceiling, pegged(span(beyond)[1] + size.y, ceiling)),
            Part::Grating { beyond } => {
                let (sill, lintel) = (floor.max(span(beyond)[0]), ceiling.min(span(beyond)[1]));
                let row_0 = pegged(lintel, sill + size.y);
                (sill.max(row_0 - size.y), lintel.min(row_0), row_0)
            }
            Part::SlabEdge { bottom, top } => {
                (bottom.height(heights), top.height(heights), top.height(heights) + self.offset.y)
            }
        };
        let (bottom, top, [left, right]) = (bottom.max(floor), top.min(ceiling), self.ends);
        let corner = |at: Vec2, z: f32| Corner {
            position: at.extend(z),
            uv: Vec2::new(self.offset.x + at.distance(left), row_0 - z) / size,
            color: Vec3::splat(brightness).extend(1.0),
        };
        (top > bottom)
            .then(|| [corner(left, top), corner(left, bottom), corner(right, bottom), corner(right, top)])
    }
}
