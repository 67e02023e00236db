//! Triangle set-up: edges, bounds and gradients.

use std::ops::Range;

use glam::Vec2;
use riser_frame::Size;

use crate::{clip::Projected, samples::GRID};

/// Vertices snap to a pixel divided by this.
pub const SUBPIXELS: i32 = 256;

/// A triangle ready to be filled.
#[derive(Clone, Debug)]
pub struct Triangle {
    /// The index of its draw.
    pub draw: u32,
    pub columns: Range<u16>,
    pub rows: Range<u16>,
    pub edges: [Edge; 3],
    /// The point of the picture at which gradients have their `base`.
    pub origin: Vec2,
    /// One over the distance from the eye, which is linear across the picture and serves as depth.
    pub nearness: Gradient,
    /// The texture coordinate, times nearness.
    pub uv: [Gradient; 2],
    pub color: Coloring,
    /// Whether its corners differ enough in distance to need a mip level for each block.
    pub recedes: bool,
}

/// `x × per_x + y × per_y + base` is negative outside the edge, for a point on the sample grid.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub per_x: i32,
    pub per_y: i32,
    pub base: i64,
}

/// A value that is linear across the picture.
#[derive(Clone, Copy, Debug)]
pub struct Gradient {
    pub base: f32,
    pub slope: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub enum Coloring {
    Flat([u8; 4]),
    /// Each channel from 0 to 255, times nearness.
    Smooth([Gradient; 4]),
}

impl Gradient {
    #[inline(always)]
    pub fn at(&self, offset: Vec2) -> f32 {
        self.base + self.slope.dot(offset)
    }
}

impl Edge {
    fn new([x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> Self {
        let (per_x, per_y) = (y0 - y1, x1 - x0);
        // A sample on an edge belongs to the triangle whose top or left edge that is.
        let owns_border = per_x > 0 || (per_x == 0 && per_y > 0);
        let base =
            -(i64::from(per_x) * i64::from(x0) + i64::from(per_y) * i64::from(y0)) - i64::from(!owns_border);
        Self { per_x, per_y, base: base.div_euclid(i64::from(SUBPIXELS / GRID)) }
    }

    /// The value at the top left corner of a pixel.
    #[inline(always)]
    pub fn at_pixel(&self, x: i32, y: i32) -> i64 {
        i64::from(self.per_x) * i64::from(x * GRID) + i64::from(self.per_y) * i64::from(y * GRID) + self.base
    }
}

impl Triangle {
    /// Sets a triangle up, unless it faces away, has no area or misses the picture.
    #[inline]
    pub fn new(draw: u32, [a, mut b, mut c]: [&Projected; 3], two_sided: bool, size: Size) -> Option<Self> {
        let from_a = |corner: &Projected| [0, 1].map(|axis| i64::from(corner.at[axis] - a.at[axis]));
        let ([bx, by], [cx, cy]) = (from_a(b), from_a(c));
        // The picture's Y runs down, so a front face has negative area.
        let area = bx * cy - by * cx;
        if area < 0 {
            (b, c) = (c, b);
        } else if area == 0 || !two_sided {
            return None;
        }
        let corners = [a, b, c];

        let reach = |axis: usize, side: u32| {
            let [a, b, c] = corners.map(|corner| corner.at[axis].div_euclid(SUBPIXELS));
            let range = a.min(b).min(c).max(0)..(a.max(b).max(c) + 1).min(side as i32);
            (!range.is_empty()).then_some(range.start as u16..range.end as u16)
        };
        let (columns, rows) = (reach(0, size.width())?, reach(1, size.height())?);

        let in_pixels = |[x, y]: [i64; 2]| Vec2::new(x as f32, y as f32) / SUBPIXELS as f32;
        let per_area = (SUBPIXELS * SUBPIXELS) as f32 / area.abs() as f32;
        let (per_b, per_c) =
            (-in_pixels(from_a(c)).perp() * per_area, in_pixels(from_a(b)).perp() * per_area);
        let nearness = corners.map(|corner| 1.0 / corner.lit.position.z);
        let gradient = |values: [f32; 3]| {
            let [a, b, c] = [0, 1, 2].map(|corner| values[corner] * nearness[corner]);
            Gradient { base: a, slope: per_b * (b - a) + per_c * (c - a) }
        };

        let colors = corners.map(|corner| corner.lit.color * 255.0);
        let color = if colors[0] == colors[1] && colors[0] == colors[2] {
            Coloring::Flat(colors[0].to_array().map(|channel| (channel + 0.5) as u8))
        } else {
            Coloring::Smooth([0, 1, 2, 3].map(|channel| gradient(colors.map(|color| color[channel]))))
        };
        let [near_a, near_b, near_c] = nearness;
        Some(Self {
            draw,
            columns,
            rows,
            edges: [Edge::new(a.at, b.at), Edge::new(b.at, c.at), Edge::new(c.at, a.at)],
            origin: in_pixels(a.at.map(i64::from)),
            nearness: gradient([1.0; 3]),
            uv: [0, 1].map(|axis| gradient(corners.map(|corner| corner.lit.uv[axis]))),
            color,
            recedes: near_a.max(near_b).max(near_c) > 1.06 * near_a.min(near_b).min(near_c),
        })
    }

    /// The square of the most texels of a texture of `size` that one step of a pixel crosses at `offset`.
    #[inline(always)]
    pub fn footprint(&self, offset: Vec2, size: Vec2) -> f32 {
        let distance = 1.0 / self.nearness.at(offset);
        let texels = |uv: &Gradient, side: f32| {
            (uv.slope - self.nearness.slope * (uv.at(offset) * distance)) * (distance * side)
        };
        let (u, v) = (texels(&self.uv[0], size.x), texels(&self.uv[1], size.y));
        (u * u + v * v).max_element()
    }
}
