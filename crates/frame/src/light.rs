use glam::Vec3;

/// A light. It adds `falloff × (diffuse × max(0, normal · towards) + ambient)` at each vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it shines from.
    pub source: Source,
    /// Its colour times its intensity, on a surface that faces it.
    pub diffuse: Vec3,
    /// What it adds whichever way a surface faces.
    pub ambient: Vec3,
}

/// Where a light shines from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// From far away: the unit vector towards it.
    Towards(Vec3),
    /// From a point.
    At(Vec3, Falloff),
}

/// How a point light weakens with the distance `d`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Falloff {
    /// `1 / (1 + linear × d + quadratic × d²)`.
    Polynomial {
        /// The factor of `d`.
        linear: f32,
        /// The factor of `d²`.
        quadratic: f32,
    },
    /// `1 / (d − start)`, at most 1000, and nothing beyond `end`.
    Window {
        /// Where it begins to weaken.
        start: f32,
        /// Where it stops.
        end: f32,
    },
}

impl Light {
    /// What this light adds to a surface at `position` with the unit `normal`.
    #[inline]
    pub fn on(&self, position: Vec3, normal: Vec3) -> Vec3 {
        let (towards, strength) = match self.source {
            Source::Towards(direction) => (direction, 1.0),
            Source::At(origin, falloff) => {
                let (towards, distance) = (origin - position).normalize_and_length();
                (towards, falloff.at(distance))
            }
        };
        (self.diffuse * normal.dot(towards).max(0.0) + self.ambient) * strength
    }
}

impl Falloff {
    fn at(self, distance: f32) -> f32 {
        match self {
            Self::Polynomial { linear, quadratic } => {
                1.0 / (1.0 + distance * (linear + distance * quadratic))
            }
            Self::Window { end, .. } if distance > end => 0.0,
            Self::Window { start, .. } => 1.0 / (distance - start).max(0.001),
        }
    }
}

/// Fog that thickens evenly with the distance in front of the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Its colour, from 0 to 1.
    pub color: Vec3,
    /// Where it begins.
    pub start: f32,
    /// Where nothing else shows.
    pub end: f32,
}
