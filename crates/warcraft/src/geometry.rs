//! Places on the map, in world units: x runs east and y north.

use std::{fmt, str::FromStr};

use serde::Serialize;

/// A place on the map. It is written `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Point {
    /// Eastwards.
    pub x: f32,
    /// Northwards.
    pub y: f32,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The point this far east and north.
    pub fn offset(self, east: f32, north: f32) -> Self {
        Self::new(self.x + east, self.y + north)
    }

    /// How far it is to another.
    pub fn distance(self, other: Self) -> f32 {
        libm::hypotf(other.x - self.x, other.y - self.y)
    }

    /// The direction of another, in degrees anticlockwise from east.
    pub fn bearing(self, other: Self) -> f32 {
        libm::atan2f(other.y - self.y, other.x - self.x).to_degrees()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{}", self.x, self.y))
    }
}

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
        let pair = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',');
        let point = pair.and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)));
        point.ok_or_else(|| format!("`{text}` is not a point; write X,Y, as in 1216,4864"))
    }
}

/// An upright rectangle, edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rect {
    /// The south-west corner.
    pub min: Point,
    /// The north-east corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle with these opposite corners.
    pub fn between(a: Point, b: Point) -> Self {
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The rectangle that reaches this far each way from a point.
    pub fn around(center: Point, reach_x: f32, reach_y: f32) -> Self {
        Self::between(center.offset(-reach_x, -reach_y), center.offset(reach_x, reach_y))
    }

    /// Its middle.
    pub fn center(self) -> Point {
        Point::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    /// Its corners, anticlockwise from the south-west.
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// Whether a point is inside it or on its edge.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }
}
