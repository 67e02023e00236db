//! A frame's draws as instances, and the runs of them that share one call.

use std::{ptr, sync::Arc};

use bytemuck::{Pod, Zeroable};
use riser_frame::{Draw, Fogging, Frame, Geometry, UvSource};
use wgpu::{VertexAttribute, vertex_attr_array};

use crate::pipeline::{Key, Shape};

const LIT: u32 = 1;
const SPHERE_MAP: u32 = 2;

/// What may differ between the draws of one call. The shader explains the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    color: [f32; 4],
    uv_matrix: [f32; 4],
    more: [f32; 4],
    places: [u32; 4],
    normal: [f32; 3],
    texel: [u8; 4],
}

impl Instance {
    pub const ATTRIBUTES: [VertexAttribute; 6] = vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32x4, 4 => Float32x3, 5 => Unorm8x4];

    pub fn new(frame: &Frame, draw: &Draw) -> Self {
        let (first, normal, mapping) = match &draw.geometry {
            Geometry::Mesh { palette, uv, .. } => {
                (palette.start, [0.0; 3], if *uv == UvSource::SphereMap { SPHERE_MAP } else { 0 })
            }
            Geometry::Quads { quads, normal } => (quads.start, normal.to_array(), 0),
        };
        let fog = match (frame.fog, draw.state.fog) {
            (None, _) | (_, Fogging::Off) => -1.0,
            (_, Fogging::ToBlack) => 0.0,
            (_, Fogging::ToColor) => 1.0,
        };
        let (lights, shift) = (draw.lights.clone().unwrap_or_default(), draw.uv_transform.translation);
        Self {
            color: draw.color.into(),
            uv_matrix: draw.uv_transform.matrix2.to_cols_array(),
            more: [shift.x, shift.y, draw.state.cutoff, fog],
            places: [
                first as u32,
                lights.start as u32,
                lights.len() as u32,
                mapping | if draw.lights.is_some() { LIT } else { 0 },
            ],
            normal,
            texel: if is_flat(draw) { draw.texture.level(0).pixel(0, 0) } else { [255; 4] },
        }
    }
}

/// Whether a draw's texture is one pixel, which then travels with the instance.
pub fn is_flat(draw: &Draw) -> bool {
    draw.texture.level_count() == 1
}

/// Whether two draws can be instances of one call.
pub fn share_a_call(a: &Draw, b: &Draw) -> bool {
    let (Geometry::Mesh { mesh, uv, .. }, Geometry::Mesh { mesh: other, uv: other_uv, .. }) =
        (&a.geometry, &b.geometry)
    else {
        return false;
    };
    let same_texture = is_flat(a) && is_flat(b) || ptr::eq(&*a.texture, &*b.texture) && a.wrap == b.wrap;
    // Triangles, lines and points are a call each, so instances with several kinds would be reordered.
    let one_kind = mesh.lines.is_empty();
    Arc::ptr_eq(mesh, other)
        && uv == other_uv
        && same_texture
        && one_kind
        && Key::new(Shape::Quads, &a.state) == Key::new(Shape::Quads, &b.state)
}
