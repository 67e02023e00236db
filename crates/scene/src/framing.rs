//! Placing a camera so that it holds what some frames draw.

use glam::{Vec2, Vec3};
use riser_frame::{Basis, Camera, Draw, Frame, Geometry, Size};

/// Points in the world.
#[derive(Clone, Debug, Default)]
pub struct Cloud(pub Vec<Vec3>);

impl Cloud {
    /// The vertices of the `wanted` draws of some frames, but for those that no picture could hold.
    pub fn of(frames: &[Frame], wanted: impl Fn(&Draw) -> bool) -> Self {
        let mut points = Vec::new();
        for frame in frames {
            let mut last_palette = None;
            for draw in frame.draws.iter().filter(|draw| wanted(draw)) {
                match &draw.geometry {
                    // A further layer of the same mesh.
                    Geometry::Mesh { palette, .. } if last_palette.replace(palette) == Some(palette) => {}
                    Geometry::Mesh { mesh, palette, .. } => {
                        let palette = &frame.palette[palette.clone()];
                        points.extend(
                            mesh.vertices
                                .iter()
                                .map(|it| palette[it.matrix as usize].transform_point3(it.position)),
                        );
                    }
                    Geometry::Quads { quads, .. } => {
                        points.extend(
                            frame.quads[quads.clone()].as_flattened().iter().map(|corner| corner.position),
                        );
                    }
                }
            }
        }
        points.retain(|point| point.length_squared() < 1e14);
        Self(points)
    }

    /// The size of the box around the points.
    pub fn extent(&self) -> Option<Vec3> {
        Some(self.0.iter().copied().reduce(Vec3::max)? - self.0.iter().copied().reduce(Vec3::min)?)
    }

    /// How far the points reach in a direction, in multiples of its length.
    pub fn reach(&self, way: Vec3) -> Option<f32> {
        // Comparing is several times faster than `max`, which has to mind NaN.
        self.0.iter().map(|point| point.dot(way)).reduce(|most, next| if next > most { next } else { most })
    }

    /// `camera`, moved without turning to the nearest place from which a picture of `size` holds every point.
    pub fn fit(&self, camera: Camera, size: Size) -> Option<Camera> {
        let (Basis { right, up, forward }, spread) = (camera.basis(), camera.spread(size));
        let reach = |way| self.reach(way);
        // Two opposite sides of the view, each pushed up against the points, meet where the eye can be.
        let meeting = |side: Vec3, slope: f32| {
            let (one, other) = (reach(side - forward * slope)?, reach(-side - forward * slope)?);
            Some(((one - other) / 2.0, -(one + other) / (2.0 * slope)))
        };
        let ((x, for_width), (y, for_height)) = (meeting(right, spread.x)?, meeting(up, spread.y)?);
        let (nearest, farthest) = (-reach(-forward)?, reach(forward)?);
        let z = for_width.min(for_height).min(nearest - 0.1 * (farthest - nearest)).min(nearest - 0.01);
        let eye = right * x + up * y + forward * z;
        let target = eye + forward * (nearest.midpoint(farthest) - z);
        Some(Camera { eye, target, near: (nearest - z) / 8.0, far: (farthest - z) * 8.0, ..camera })
    }

    /// The top left and bottom right of the points in a picture, in pixels.
    pub fn outline(&self, camera: &Camera, size: Size) -> Option<[Vec2; 2]> {
        let (view, half) = (camera.view(), size.as_vec2() / 2.0);
        let scale = half / camera.spread(size) * Vec2::new(1.0, -1.0);
        let pixels = self
            .0
            .iter()
            .map(|&point| view.transform_point3(point))
            .map(|it| it.truncate() / it.z * scale + half);
        pixels.map(|pixel| [pixel; 2]).reduce(|[min, max], [pixel, _]| [min.min(pixel), max.max(pixel)])
    }
}
