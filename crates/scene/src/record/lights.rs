//! Which lights reach an actor.

use std::ops::Range;

use glam::Vec3;
use riser_frame::{Falloff, Frame, Light, Source};
use riser_mdx::LightKind;
use riser_play::{LightState, Rules};

/// The fixed-function pipeline's limit, the sun included.
const MOST_LIGHTS: usize = 8;

pub(super) fn of_model(light: LightState, rules: &Rules) -> Light {
    let ([linear, quadratic], [start, end]) = (rules.omni_falloff, light.attenuation);
    let source = match light.kind {
        LightKind::Omnidirectional => Source::At(light.position, Falloff::Polynomial { linear, quadratic }),
        LightKind::Ambient if rules.ambient_window => {
            Source::At(light.position, Falloff::Window { start, end })
        }
        LightKind::Directional | LightKind::Ambient | LightKind::Unknown(_) => Source::Towards(light.towards),
    };
    Light { source, diffuse: light.diffuse, ambient: light.ambient }
}

/// The range of the frame's lights for something at `position`. The frame starts with the `scene` lights of the
/// whole scene, the sun first; where those are too many, the sun and the nearest are added again.
pub(super) fn around(position: Vec3, scene: usize, frame: &mut Frame) -> Range<usize> {
    if scene <= MOST_LIGHTS {
        return 0..scene;
    }
    let distance = |light: &Light| match light.source {
        Source::Towards(_) => 0.0,
        Source::At(origin, _) => origin.distance_squared(position),
    };
    let start = frame.lights.len();
    frame.lights.extend_from_within(..scene);
    frame.lights[start + 1..]
        .select_nth_unstable_by(MOST_LIGHTS - 1, |a, b| distance(a).total_cmp(&distance(b)));
    frame.lights.truncate(start + MOST_LIGHTS);
    start..start + MOST_LIGHTS
}
