//! A run of draws, turned into triangles and sorted into bands.

use std::ops::Range;

use riser_frame::{Frame, Geometry};

use crate::{
    band,
    clip::{Frustum, Projected},
    triangle::Triangle,
    vertex,
};

/// Fewer triangles than this are not worth another thread.
const LEAST_SHARE: usize = 2048;

#[derive(Debug, Default)]
pub struct Batch {
    draws: Range<usize>,
    vertices: Vec<Projected>,
    triangles: Vec<Triangle>,
    /// For each band, the triangles that touch it, in drawing order.
    bins: Vec<Vec<u32>>,
}

/// Gives the frame's draws, in order, to the first few batches, and says how many those are.
pub fn share_out(frame: &Frame, batches: &mut [Batch]) -> usize {
    let total: usize = frame.draws.iter().map(|draw| draw.geometry.triangle_count()).sum();
    let shares = (total / LEAST_SHARE).clamp(1, batches.len());
    let (mut next, mut given) = (0, 0);
    for (share, batch) in (1..=shares).zip(batches) {
        let start = next;
        while next < frame.draws.len() && given < total * share / shares {
            given += frame.draws[next].geometry.triangle_count();
            next += 1;
        }
        batch.draws = start..next;
    }
    shares
}

impl Batch {
    pub fn prepare(&mut self, frame: &Frame) {
        let Self { draws, vertices, triangles, bins } = self;
        triangles.clear();
        bins.resize_with((frame.size.height() as usize).div_ceil(band::ROWS), Vec::new);
        bins.iter_mut().for_each(Vec::clear);

        let (view, frustum) = (frame.camera.view(), Frustum::new(frame));
        for (index, draw) in draws.clone().zip(&frame.draws[draws.clone()]) {
            vertices.clear();
            vertex::light(frame, draw, &view, |lit| vertices.push(frustum.project(lit)));
            let mut add = |corners: [&Projected; 3], two_sided: bool| {
                frustum.clip(corners, |corners| {
                    let Some(triangle) = Triangle::new(index as u32, corners, two_sided, frame.size) else {
                        return;
                    };
                    let Range { start, end } = triangle.rows;
                    for bin in
                        &mut bins[usize::from(start) / band::ROWS..usize::from(end).div_ceil(band::ROWS)]
                    {
                        bin.push(triangles.len() as u32);
                    }
                    triangles.push(triangle);
                });
            };
            match &draw.geometry {
                Geometry::Mesh { mesh, .. } => {
                    for corners in &mesh.triangles {
                        add(corners.map(|corner| &vertices[corner as usize]), draw.state.two_sided);
                    }
                    for ends in &mesh.lines {
                        let [from, to] = ends.map(|end| vertices[end as usize].lit);
                        halves(&frustum.widen(from, to)).into_iter().for_each(|half| add(half, true));
                    }
                }
                Geometry::Quads { .. } => {
                    vertices
                        .as_chunks()
                        .0
                        .iter()
                        .flat_map(halves)
                        .for_each(|half| add(half, draw.state.two_sided));
                }
            }
        }
    }

    /// The triangles that touch a band, in drawing order.
    #[inline]
    pub fn in_band(&self, band: usize) -> impl Iterator<Item = &Triangle> {
        self.bins[band].iter().map(|&index| &self.triangles[index as usize])
    }
}

fn halves([a, b, c, d]: &[Projected; 4]) -> [[&Projected; 3]; 2] {
    [[a, b, c], [a, c, d]]
}
