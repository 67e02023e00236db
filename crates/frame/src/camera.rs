use glam::{Affine3A, Mat3, Vec2, Vec3};

use crate::Size;

/// A perspective camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it stands.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// How far its top tips to the right, in radians. At 0, world +Z is up in the picture.
    pub roll: f32,
    /// The vertical field of view in radians.
    pub fov_y: f32,
    /// Nothing nearer than this is drawn.
    pub near: f32,
    /// Nothing farther than this is drawn.
    pub far: f32,
}

/// A camera's axes in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Basis {
    /// Towards the right of the picture.
    pub right: Vec3,
    /// Towards the top of the picture.
    pub up: Vec3,
    /// Into the picture.
    pub forward: Vec3,
}

impl Default for Camera {
    fn default() -> Self {
        let fov_y = 45f32.to_radians();
        Self { eye: Vec3::X * 500.0, target: Vec3::ZERO, roll: 0.0, fov_y, near: 8.0, far: 10_000.0 }
    }
}

impl Camera {
    /// The camera's axes. Looking straight up or down, +Y is to the right.
    pub fn basis(&self) -> Basis {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_X);
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::Y);
        let up = right.cross(forward);
        let (sin, cos) = libm::sincosf(self.roll);
        Basis { right: right * cos - up * sin, up: up * cos + right * sin, forward }
    }

    /// From the world to view space: X right, Y up, and Z the distance in front of the eye.
    pub fn view(&self) -> Affine3A {
        let Basis { right, up, forward } = self.basis();
        let turn = Mat3::from_cols(right, up, forward).transpose();
        Affine3A::from_mat3_translation(turn, -(turn * self.eye))
    }

    /// Half the width and height that a picture of `size` shows at a distance of 1.
    pub fn spread(&self, size: Size) -> Vec2 {
        Vec2::new(size.aspect(), 1.0) * libm::tanf(self.fov_y / 2.0)
    }

    /// The direction from the eye through a point of the picture, in pixels from its top left corner.
    pub fn direction_through(&self, pixel: Vec2, size: Size) -> Vec3 {
        let Basis { right, up, forward } = self.basis();
        let across = (pixel / size.as_vec2() * 2.0 - 1.0) * self.spread(size);
        (forward + right * across.x - up * across.y).normalize()
    }

    /// Whether any of a sphere may show in a picture of `size`.
    pub fn may_see(&self, center: Vec3, radius: f32, size: Size) -> bool {
        let center = self.view().transform_point3(center);
        let spread = self.spread(size);
        let beside = |offset: f32, slope: f32| {
            offset.abs() - slope * center.z > radius * Vec2::new(1.0, slope).length()
        };
        !(center.z + radius < self.near
            || center.z - radius > self.far
            || beside(center.x, spread.x)
            || beside(center.y, spread.y))
    }
}
