//! The vertex stage: skinning, lighting and texture coordinates.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use riser_frame::{Draw, Frame, Geometry, UvSource};

/// A lit vertex in view space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lit {
    pub position: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
}

impl Lit {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            uv: self.uv.lerp(other.uv, share),
            color: self.color.lerp(other.color, share),
        }
    }
}

/// Calls `emit` with each vertex of `draw`, in order.
pub fn light(frame: &Frame, draw: &Draw, view: &Affine3A, mut emit: impl FnMut(Lit)) {
    let lights = draw.lights.clone().map(|range| &frame.lights[range]);
    let mut finish = |position: Vec3, normal: Vec3, uv: Vec2, mut color: Vec4| {
        if let Some(lights) = lights {
            color *= lights.iter().map(|light| light.on(position, normal)).sum::<Vec3>().extend(1.0);
        }
        emit(Lit {
            position: view.transform_point3(position),
            uv: draw.uv_transform.transform_point2(uv),
            color: color.max(Vec4::ZERO).min(Vec4::ONE),
        });
    };
    match &draw.geometry {
        Geometry::Mesh { mesh, palette, uv } => {
            let palette = &frame.palette[palette.clone()];
            let needs_normal = lights.is_some() || *uv == UvSource::SphereMap;
            for (index, vertex) in mesh.vertices.iter().enumerate() {
                let matrix = &palette[vertex.matrix as usize];
                let position = matrix.transform_point3(vertex.position);
                let normal = if needs_normal {
                    matrix.transform_vector3(vertex.normal).normalize_or_zero()
                } else {
                    Vec3::ZERO
                };
                let uv = match *uv {
                    UvSource::Set(set) => mesh.uv_sets[set][index],
                    UvSource::SphereMap => {
                        sphere_map(view.transform_point3(position), view.transform_vector3(normal))
                    }
                };
                finish(position, normal, uv, draw.color);
            }
        }
        Geometry::Quads { quads, normal } => {
            for corner in frame.quads[quads.clone()].as_flattened() {
                finish(corner.position, *normal, corner.uv, corner.color * draw.color);
            }
        }
    }
}

fn sphere_map(position: Vec3, normal: Vec3) -> Vec2 {
    let ray = position.normalize_or_zero();
    (ray - normal * (2.0 * ray.dot(normal))).truncate() * 0.5 + 0.5
}
