//! What a ray hits.

use glam::Vec3;
use riser_mdx::{GeosetId, Shape};

use crate::{NodeIndex, Pose};

/// A half-line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes. Distances are in multiples of its length.
    pub direction: Vec3,
}

/// Where a [`Ray`] meets an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far along the ray.
    pub distance: f32,
    /// What is there.
    pub target: Target,
}

/// What a [`Ray`] met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The collision shape of this node.
    Shape(NodeIndex),
    /// A geoset, and a place in its [`triangles`](crate::Geoset::triangles).
    Triangle(GeosetId, usize),
}

impl Pose<'_> {
    /// Picks as the game does: by collision shapes, or by the mesh if the model has none.
    pub fn pick(self, ray: Ray) -> Option<Hit> {
        if self.model().collision_shapes.is_empty() { self.pick_mesh(ray) } else { self.pick_shapes(ray) }
    }

    /// The nearest collision shape on a ray.
    pub fn pick_shapes(self, ray: Ray) -> Option<Hit> {
        nearest(self.model().collision_shapes.iter().filter_map(|it| {
            let to_rest = self.skin(it.node).inverse();
            let ray = Ray {
                origin: to_rest.transform_point3(ray.origin),
                direction: to_rest.transform_vector3(ray.direction),
            };
            let distance = to_rest.is_finite().then(|| ray.through(&it.shape).entry())??;
            Some(Hit { distance, target: Target::Shape(it.node) })
        }))
    }

    /// The nearest skinned triangle on a ray, among geosets that show and can be selected.
    pub fn pick_mesh(self, ray: Ray) -> Option<Hit> {
        let geosets =
            self.model().geosets.iter().filter(|geoset| geoset.selectable && self.tint(geoset).w > 0.0);
        nearest(geosets.filter_map(|geoset| {
            let vertices: Vec<_> = self.vertices(geoset).collect();
            nearest(geoset.triangles.iter().enumerate().filter_map(|(index, corners)| {
                let distance = ray.to_triangle(corners.map(|corner| vertices[corner as usize]))?;
                Some(Hit { distance, target: Target::Triangle(geoset.id, index) })
            }))
        }))
    }
}

fn nearest(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// The distances between which a line is inside something.
#[derive(Clone, Copy)]
struct Inside(f32, f32);

impl Inside {
    const NEVER: Self = Self(f32::INFINITY, f32::NEG_INFINITY);

    fn always_if(inside: bool) -> Self {
        if inside { Self(f32::NEG_INFINITY, f32::INFINITY) } else { Self::NEVER }
    }

    /// While `start + pace × distance` is between `a` and `b`.
    fn slab(start: f32, pace: f32, a: f32, b: f32) -> Self {
        if pace == 0.0 {
            return Self::always_if((a.min(b)..=a.max(b)).contains(&start));
        }
        let (a, b) = ((a - start) / pace, (b - start) / pace);
        Self(a.min(b), a.max(b))
    }

    /// While `start + pace × distance` is within `radius` of zero.
    fn ball(start: Vec3, pace: Vec3, radius: f32) -> Self {
        if pace == Vec3::ZERO {
            return Self::always_if(start.length() <= radius);
        }
        let closest = -start.dot(pace) / pace.length_squared();
        let reach =
            ((radius * radius - (start + pace * closest).length_squared()) / pace.length_squared()).sqrt();
        if reach >= 0.0 { Self(closest - reach, closest + reach) } else { Self::NEVER }
    }

    fn and(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.min(other.1))
    }

    fn entry(self) -> Option<f32> {
        Some(self.0.max(0.0)).filter(|&entry| entry <= self.1)
    }
}

impl Ray {
    fn through(self, shape: &Shape) -> Inside {
        let Self { origin, direction } = self;
        match *shape {
            Shape::Box { corners: [a, b] } | Shape::Plane { corners: [a, b] } => {
                let [x, y, z] =
                    [0, 1, 2].map(|axis| Inside::slab(origin[axis], direction[axis], a[axis], b[axis]));
                x.and(y).and(z)
            }
            Shape::Sphere { center, radius } => Inside::ball(origin - Vec3::from(center), direction, radius),
            Shape::Cylinder { ends: [base, top], radius } => {
                let (axis, height) = (Vec3::from(top) - Vec3::from(base)).normalize_and_length();
                let start = origin - Vec3::from(base);
                let round = Inside::ball(
                    start.reject_from_normalized(axis),
                    direction.reject_from_normalized(axis),
                    radius,
                );
                round.and(Inside::slab(start.dot(axis), direction.dot(axis), 0.0, height))
            }
        }
    }

    /// Both faces count.
    fn to_triangle(self, corners: [Vec3; 3]) -> Option<f32> {
        let [a, b, c] = corners.map(|corner| corner - self.origin);
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| self.direction.dot(from.cross(to - from)));
        let within = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        let normal = (b - a).cross(c - a);
        Some(normal.dot(a) / normal.dot(self.direction))
            .filter(|distance| within && (0.0..f32::INFINITY).contains(distance))
    }
}
