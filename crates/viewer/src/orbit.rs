//! The camera under the mouse.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{PointerButton, Response};
use riser::{
    frame::Camera,
    glam::{Quat, Vec3},
};

const RADIANS_PER_POINT: f32 = 0.008;

/// A picture is framed through a very long lens, which is awkward to steer; the window uses at least this.
const LEAST_FOV_Y: f32 = 0.55;

/// A camera that shows what `framing` does, with room around it.
pub fn steerable(framing: Camera) -> Camera {
    let fov_y = framing.fov_y.max(LEAST_FOV_Y);
    let closer =
        (framing.fov_y / 2.0).tan() / (fov_y / 2.0).tan() * if fov_y > framing.fov_y { 1.12 } else { 1.0 };
    with_depth(Camera {
        eye: framing.target + (framing.eye - framing.target) * closer,
        fov_y,
        roll: 0.0,
        ..framing
    })
}

fn with_depth(camera: Camera) -> Camera {
    Camera { near: camera.eye.distance(camera.target) / 200.0, far: f32::MAX, ..camera }
}

/// Left drag orbits, any other or Shift pans, and the wheel zooms. `None` if the mouse did none of those.
pub fn steer(camera: Camera, view: &Response) -> Option<Camera> {
    let (wheel, pinch, shift) =
        view.ctx.input(|it| (it.smooth_scroll_delta().y, it.zoom_delta(), it.modifiers.shift));
    let (drag, zoom) = (view.drag_delta(), if view.hovered() { (-wheel / 300.0).exp() / pinch } else { 1.0 });
    if drag.length() == 0.0 && zoom == 1.0 {
        return None;
    }
    let (basis, mut away, mut target) = (camera.basis(), (camera.eye - camera.target) * zoom, camera.target);
    if view.dragged_by(PointerButton::Primary) && !shift {
        let pitch = (-basis.forward.z).clamp(-1.0, 1.0).asin();
        let tilt = (pitch + drag.y * RADIANS_PER_POINT).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01) - pitch;
        away = Quat::from_rotation_z(-drag.x * RADIANS_PER_POINT)
            * (Quat::from_axis_angle(basis.forward.cross(Vec3::Z).normalize_or(Vec3::Y), -tilt) * away);
    } else {
        let units_per_point = 2.0 * away.length() * (camera.fov_y / 2.0).tan() / view.rect.height();
        target += (basis.up * drag.y - basis.right * drag.x) * units_per_point;
    }
    Some(with_depth(Camera { eye: target + away.clamp_length(0.01, 1e7), target, roll: 0.0, ..camera }))
}
