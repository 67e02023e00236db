//! Clipping and projection.

use glam::{Vec2, Vec3, Vec4};
use riser_frame::Frame;

use crate::{triangle::SUBPIXELS, vertex::Lit};

/// Triangles are cut only where they reach this many pixels from the picture's centre. That is rare, and it
/// bounds the edge arithmetic.
const GUARD_BAND: f32 = 8000.0;

/// A triangle gains at most one corner from each plane.
const MOST_CORNERS: usize = 3 + 6;

/// A vertex with its place in the picture.
#[derive(Clone, Copy, Debug)]
pub struct Projected {
    pub lit: Lit,
    /// In subpixels. Meaningless unless `outside` is 0.
    pub at: [i32; 2],
    /// A bit for each plane that it lies beyond. Not being a number counts as beyond.
    pub outside: u8,
}

/// The volume that can be drawn, and its mapping to the picture.
pub struct Frustum {
    planes: [Vec4; 6],
    center: Vec2,
    scale: Vec2,
}

impl Frustum {
    pub fn new(frame: &Frame) -> Self {
        let center = frame.size.as_vec2() / 2.0;
        let scale = center / frame.camera.spread(frame.size) * Vec2::new(1.0, -1.0);
        let planes = [
            Vec4::new(0.0, 0.0, 1.0, -frame.camera.near.max(1e-3)),
            Vec4::new(0.0, 0.0, -1.0, frame.camera.far),
            Vec4::new(scale.x, 0.0, GUARD_BAND, 0.0),
            Vec4::new(-scale.x, 0.0, GUARD_BAND, 0.0),
            Vec4::new(0.0, scale.y, GUARD_BAND, 0.0),
            Vec4::new(0.0, -scale.y, GUARD_BAND, 0.0),
        ];
        Self { planes, center, scale }
    }

    #[inline]
    pub fn project(&self, lit: Lit) -> Projected {
        let inside = self.planes.map(|plane| height(plane, lit.position) >= 0.0);
        let outside = inside.iter().fold(0, |bits, &inside| bits << 1 | u8::from(!inside));
        Projected { outside, ..self.place(lit) }
    }

    #[inline]
    fn place(&self, lit: Lit) -> Projected {
        let offset = lit.position.truncate() * self.scale / lit.position.z;
        let pixel = offset.clamp(Vec2::splat(-GUARD_BAND), Vec2::splat(GUARD_BAND)) + self.center;
        // The shift makes the cast, which cuts towards zero, round to the nearest on both sides of zero.
        const SHIFT: i32 = 1 << 21;
        let at = pixel.to_array().map(|x| (x * SUBPIXELS as f32 + (SHIFT as f32 + 0.5)) as i32 - SHIFT);
        Projected { lit, at, outside: 0 }
    }

    /// Calls `emit` with triangles that cover the part of this one that can be drawn.
    #[inline]
    pub fn clip(&self, corners: [&Projected; 3], mut emit: impl FnMut([&Projected; 3])) {
        let [a, b, c] = corners.map(|corner| corner.outside);
        if a | b | c == 0 {
            emit(corners);
        } else if a & b & c == 0 {
            self.cut(corners.map(|corner| corner.lit), &mut emit);
        }
    }

    #[cold]
    fn cut(&self, corners: [Lit; 3], emit: &mut dyn FnMut([&Projected; 3])) {
        if !corners.iter().all(|corner| corner.position.is_finite()) {
            return;
        }
        let mut polygon = [Lit::default(); MOST_CORNERS];
        polygon[..3].copy_from_slice(&corners);
        let mut count = 3;
        for plane in self.planes {
            let before = polygon;
            let kept =
                (0..count).flat_map(|i| part_inside(plane, before[i], before[(i + 1) % count])).flatten();
            count = polygon.iter_mut().zip(kept).map(|(slot, corner)| *slot = corner).count();
        }
        let placed = polygon.map(|corner| self.place(corner));
        for last in 2..count {
            emit([&placed[0], &placed[last - 1], &placed[last]]);
        }
    }

    /// The corners of a ribbon one pixel wide from `a` to `b`, or of a square pixel where they meet.
    pub fn widen(&self, a: Lit, b: Lit) -> [Projected; 4] {
        let on_screen = |end: Lit| end.position.truncate() / end.position.z;
        let along = (on_screen(b) - on_screen(a)).normalize_or(Vec2::X) * (0.5 / self.scale.x);
        let across = along.perp();
        [(a, across - along), (a, -across - along), (b, along - across), (b, along + across)].map(
            |(end, offset)| {
                self.project(Lit { position: end.position + offset.extend(0.0) * end.position.z, ..end })
            },
        )
    }
}

fn height(plane: Vec4, point: Vec3) -> f32 {
    plane.truncate().dot(point) + plane.w
}

/// The start of an edge if it is inside, and where the edge crosses the plane if it does.
fn part_inside(plane: Vec4, from: Lit, to: Lit) -> [Option<Lit>; 2] {
    let (start, end) = (height(plane, from.position), height(plane, to.position));
    // Always measured from the inside, so that two triangles cut their shared edge at the same point.
    match (start >= 0.0, end >= 0.0) {
        (true, true) => [Some(from), None],
        (true, false) => [Some(from), Some(from.lerp(to, start / (start - end)))],
        (false, true) => [None, Some(to.lerp(from, end / (end - start)))],
        (false, false) => [None, None],
    }
}
