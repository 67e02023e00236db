//! Fills one triangle in one band: coverage, depth and writing, a block at a time.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};
use glam::Vec2;
use riser_frame::{Blend, State};

use crate::{
    band::{Band, Block, Job, ROWS, SIDE},
    samples::{self, GRID},
    shade::{Fragments, Points, Shader},
    triangle::Triangle,
};

const LANE_COLUMNS: [i32; 16] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
const LANE_ROWS: [i32; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

/// An edge changes by less than this across a block, so a larger value can be cut down to fit 32 bits.
const FAR_FROM_EDGE: i64 = 1 << 30;

#[inline(always)]
pub fn triangle<S: Simd>(simd: S, job: &Job, triangle: &Triangle, band: &mut Band) {
    // Apart from being faster, the constant pattern changes nothing.
    match job.samples.positions() {
        &[center] => blocks(simd, job, triangle, band, &[center]),
        positions => blocks(simd, job, triangle, band, positions),
    }
}

#[inline(always)]
fn blocks<S: Simd>(simd: S, job: &Job, triangle: &Triangle, band: &mut Band, positions: &[[i32; 2]]) {
    let (lane_x, lane_y) = (i32x16::load_array(simd, LANE_COLUMNS), i32x16::load_array(simd, LANE_ROWS));
    let corners = Points { x: lane_x.to_float(), y: lane_y.to_float() };
    let mut edge_steps = [lane_x; 3];
    for (steps, edge) in edge_steps.iter_mut().zip(&triangle.edges) {
        *steps = lane_x * (edge.per_x * GRID) + lane_y * (edge.per_y * GRID);
    }
    let best_gains = triangle
        .edges
        .map(|edge| i64::from(edge.per_x.max(0) + edge.per_y.max(0)) * SIDE as i64 * GRID as i64);

    let state = job.frame.draws[triangle.draw as usize].state;
    let mut shader = Shader::new(job.frame, triangle);
    let top = job.index * ROWS;
    let rows = usize::from(triangle.rows.start).saturating_sub(top) / SIDE
        ..(usize::from(triangle.rows.end) - top).min(ROWS).div_ceil(SIDE);
    for row in rows {
        for column in
            usize::from(triangle.columns.start) / SIDE..usize::from(triangle.columns.end).div_ceil(SIDE)
        {
            let (x, y) = ((column * SIDE) as i32, (top + row * SIDE) as i32);
            let [a, b, c] = &triangle.edges;
            let edges = [a.at_pixel(x, y), b.at_pixel(x, y), c.at_pixel(x, y)];
            if (edges[0] + best_gains[0]) | (edges[1] + best_gains[1]) | (edges[2] + best_gains[2]) < 0 {
                continue;
            }
            let mut at_corners = edge_steps;
            for (values, edge) in at_corners.iter_mut().zip(edges) {
                *values += edge.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE) as i32;
            }
            let corners = corners.moved(Vec2::new(x as f32, y as f32) - triangle.origin);
            let patch =
                Patch { triangle, corners, edges: at_corners, nearness: corners.on(&triangle.nearness) };
            patch.draw(&mut shader, &state, positions, &mut band.block(column, row)[..positions.len()]);
        }
    }
}

/// A triangle's values at the top left corners of a block's pixels.
struct Patch<'a, S: Simd> {
    triangle: &'a Triangle,
    corners: Points<S>,
    edges: [i32x16<S>; 3],
    nearness: f32x16<S>,
}

impl<S: Simd> Patch<'_, S> {
    #[inline(always)]
    fn draw(&self, shader: &mut Shader, state: &State, positions: &[[i32; 2]], block: &mut [Block]) {
        // A cut-out's outline comes from its texture, so only shading every sample smooths it.
        let together = if state.blend == Blend::Replace && state.cutoff > 0.0 { 1 } else { positions.len() };
        for (positions, block) in positions.chunks(together).zip(block.chunks_mut(together)) {
            self.draw_together(shader, state, positions, block);
        }
    }

    /// Shades each pixel once, at the mean of its samples that show: that point is never off the triangle.
    #[inline(always)]
    fn draw_together(&self, shader: &mut Shader, state: &State, positions: &[[i32; 2]], block: &mut [Block]) {
        let simd = self.nearness.simd;
        let mut shown = [0u16; samples::MOST];
        // The count, and the sums of x and y, a byte each.
        let mut sums = i32x16::splat(simd, 0);
        for ((shown, &[x, y]), sample) in shown.iter_mut().zip(positions).zip(&*block) {
            let mut shows = self.covers([x, y]);
            if state.depth_test {
                shows &= self.nearness([x, y]).simd_ge(f32x16::load_array_ref(simd, &sample.nearness));
            }
            sums = shows.select(sums + (1 << 16 | y << 8 | x), sums);
            *shown = shows.to_bitmask() as u16;
        }
        let wanted = sums.simd_gt(0);
        if !wanted.any_true() {
            return;
        }
        let points = if let [only] = positions {
            self.corners.moved(in_pixels(*only))
        } else {
            let scale = f32x16::splat(simd, 1.0 / GRID as f32) / (sums >> 16).max(1).to_float::<f32x16<S>>();
            let (x, y): (f32x16<S>, f32x16<S>) = ((sums & 255).to_float(), (sums >> 8 & 255).to_float());
            Points { x: self.corners.x + x * scale, y: self.corners.y + y * scale }
        };
        let fragments = shader.shade(points, wanted);
        for ((shown, &position), sample) in shown.into_iter().zip(positions).zip(block) {
            self.write(&fragments, mask32x16::from_bitmask(simd, shown.into()), state, position, sample);
        }
    }

    #[inline(always)]
    fn write(
        &self,
        fragments: &Fragments<S>,
        shows: mask32x16<S>,
        state: &State,
        position: [i32; 2],
        sample: &mut Block,
    ) {
        let (simd, written) = (self.nearness.simd, shows & fragments.alive);
        let before = u32x16::load_array_ref(simd, &sample.color);
        written.select(fragments.over(before, state.blend), before).store_array(&mut sample.color);
        if state.depth_write {
            let before = f32x16::load_array_ref(simd, &sample.nearness);
            written.select(self.nearness(position), before).store_array(&mut sample.nearness);
        }
    }

    #[inline(always)]
    fn covers(&self, [x, y]: [i32; 2]) -> mask32x16<S> {
        let mut signs = i32x16::splat(self.nearness.simd, 0);
        for (values, edge) in self.edges.iter().zip(&self.triangle.edges) {
            signs |= *values + (edge.per_x * x + edge.per_y * y);
        }
        signs.simd_ge(0)
    }

    #[inline(always)]
    fn nearness(&self, position: [i32; 2]) -> f32x16<S> {
        self.nearness + self.triangle.nearness.slope.dot(in_pixels(position))
    }
}

#[inline(always)]
fn in_pixels([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32) / GRID as f32
}
