//! Plays a sequence through, to find where to see it from and when it shows best.

use std::time::Duration;

use glam::Vec3;
use riser_frame::{Basis, Blend, Camera, Frame, Size};
use riser_play::SequenceId;
use riser_scene::{Cloud, Stage};

use super::{picture_fit, timing::loop_length, warm_up::arrive};

/// A long lens, which keeps a model's proportions.
pub(super) const FOV_Y: f32 = 28.0 * std::f32::consts::PI / 180.0;

/// How many moments of a sequence are recorded.
const LOOKS: u32 = 24;

/// Of those, one in this many is drawn: for a loop, and for a sequence that plays once.
const DRAWN_OF_LOOP: usize = 5;
const DRAWN_OF_ONCE: usize = 2;

/// A loop is pictured at the first moment that shows this share of what its fullest moment does.
const FULL_ENOUGH: f32 = 0.6;

/// A picture that is covered less than this shows a flat thing from the wrong side.
const EDGE_ON: f32 = 0.004;

pub(super) struct Survey {
    pub camera: Camera,
    pub best_time: Duration,
}

/// Surveys the sequence of a stage's first actor. `None` if nothing shows.
pub(super) fn survey(stage: &Stage, sequence: Option<SequenceId>, size: Size, fov_y: f32) -> Option<Survey> {
    let actor = stage.actors.first()?;
    let loops = sequence.is_none_or(|id| actor.asset().model().sequences()[id.index()].loops);
    let length = loop_length(actor, sequence);
    let (looks, every) =
        (if length.is_zero() { 1 } else { LOOKS }, if loops { DRAWN_OF_LOOP } else { DRAWN_OF_ONCE });
    let stride = Duration::from_millis(length.as_millis() as u64 / u64::from(looks));
    let record = |camera: Camera| {
        let mut stage = stage.clone();
        stage.face(&camera);
        arrive(&mut stage, sequence, Duration::ZERO, Duration::ZERO);
        let frames = (0..looks).map(|look| {
            let mut frame = Frame { camera, size, ..Frame::default() };
            stage.step(if look == 0 { Duration::ZERO } else { stride });
            stage.record(&mut frame);
            frame
        });
        telling(frames, every)
    };

    let usual = from(-32.0, 20.0, fov_y);
    let mut frames = record(usual);
    let extent = Cloud::of(&frames.1, |_| true).extent()?;
    let flattering = match extent {
        // Loading screens and other parts of the interface are laid out on a screen 0.8 units wide.
        Vec3 { x, y, z } if x.max(y) < 1.5 && z < x.max(y) => from(-90.0, 89.9, fov_y),
        Vec3 { x, y, z } if z < 0.2 * x.min(y) => from(-32.0, 50.0, fov_y),
        Vec3 { x, y, z } if x > 2.0 * y.max(z) => from(-62.0, 28.0, fov_y),
        _ => usual,
    };
    // What has only one face may have to be seen from above, behind or below.
    let sides = [flattering, from(-90.0, 80.0, fov_y), from(148.0, 20.0, fov_y), from(-90.0, -60.0, fov_y)];
    let mut fits = sides.into_iter().filter_map(|camera| {
        if camera != usual {
            frames = record(camera);
        }
        let fit = picture_fit::fit(&mut frames.1, camera, size)?;
        Some((fit.presence.iter().copied().fold(0.0, f32::max), fit, frames.0.clone()))
    });
    let first = fits.next()?;
    let (fullest, fit, places) =
        if first.0 < EDGE_ON { fits.find(|other| other.0 > 4.0 * first.0).unwrap_or(first) } else { first };
    let enough = fullest * if loops { FULL_ENOUGH } else { 0.9 };
    let best = fit.presence.iter().position(|&presence| presence >= enough)?;
    Some(Survey { camera: fit.camera, best_time: stride * places[best] as u32 })
}

/// One frame in `every`, and those in which the solid body reaches farthest each way; with their places.
fn telling(frames: impl Iterator<Item = Frame>, every: usize) -> (Vec<usize>, Vec<Frame>) {
    let frames: Vec<_> = frames.collect();
    let reach = |frame: &Frame| {
        let body = Cloud::of(std::slice::from_ref(frame), |draw| draw.state.blend == Blend::Replace);
        let Basis { right, up, .. } = frame.camera.basis();
        [right, -right, up, -up].map(|way| body.reach(way).unwrap_or(f32::MIN))
    };
    let reaches: Vec<_> = frames.iter().map(reach).collect();
    let farthest = [0, 1, 2, 3]
        .map(|way| (0..frames.len()).min_by(|&a, &b| reaches[b][way].total_cmp(&reaches[a][way])));
    frames
        .into_iter()
        .enumerate()
        .filter(|&(place, _)| place % every == 0 || farthest.contains(&Some(place)))
        .unzip()
}

/// A distant camera, by its degrees round from a model's front and up from the ground.
pub(super) fn from(yaw: f32, pitch: f32, fov_y: f32) -> Camera {
    let ((left, ahead), (up, level)) = (libm::sincosf(yaw.to_radians()), libm::sincosf(pitch.to_radians()));
    Camera { eye: Vec3::new(ahead * level, left * level, up) * 2000.0, fov_y, ..Camera::default() }
}
