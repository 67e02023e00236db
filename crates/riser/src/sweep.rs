//! Plays every sequence of a model, to find what only playing shows.

use std::time::Duration;

use riser_frame::Frame;
use riser_play::{Rules, Seed, SequenceId};
use riser_scene::{Actor, Loader, MOST_CHILDREN, MOST_PARTICLES, Report, Stage};

use crate::ModelFile;

/// Each sequence is looked at this often, but no more than [`MOST_LOOKS`] times.
const STRIDE: Duration = Duration::from_millis(100);
const MOST_LOOKS: u32 = 40;

/// What playing a model through found.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    /// How many sequences were played.
    pub sequences: usize,
    /// The most quads of particles, ribbons and decals in one frame.
    pub most_quads: usize,
    /// What went wrong.
    pub errors: Vec<String>,
    /// What was missing or skipped.
    pub report: Report,
}

/// Plays each sequence through once with all effects, recording frames without drawing them.
pub fn sweep(file: &ModelFile, rules: Rules) -> Sweep {
    let mut loader = Loader::new(file.search.clone(), rules);
    let asset = loader.load(&file.document);
    let mut sweep =
        Sweep { sequences: asset.model().sequences().len(), report: loader.report(), ..Sweep::default() };
    let (mut frame, at_rest) =
        (Frame::default(), (sweep.sequences == 0).then_some(("(none)", Duration::from_secs(1))));
    let sequences = asset.model().sequences().iter().map(|it| (it.name.trim(), it.length())).chain(at_rest);
    for (id, (name, length)) in (0..).zip(sequences) {
        let mut stage = Stage::default();
        stage.culling = false;
        stage.actors.push(Actor::new(asset.clone(), Seed(id.into())));
        stage.actors[0].instance.play(SequenceId(id));
        let looks = (length.div_duration_f32(STRIDE).ceil() as u32).clamp(1, MOST_LOOKS);
        for look in 0..=looks {
            stage.step(if look == 0 { Duration::ZERO } else { length / looks });
            stage.record(&mut frame);
            sweep.most_quads = sweep.most_quads.max(frame.quads.len());
            if let Some(what) = not_finite(&stage.actors[0], &frame) {
                sweep.errors.push(format!(
                    "in sequence {name:?} at {} ms, {what} is not a finite number",
                    stage.time().as_millis()
                ));
                break;
            }
        }
        if stage.is_over_budget() {
            sweep.report.warn(format_args!("sequence {name:?} asks for more than {MOST_PARTICLES} particles or {MOST_CHILDREN} child models"));
        }
    }
    sweep
}

fn not_finite(actor: &Actor, frame: &Frame) -> Option<String> {
    if let Some((node, _)) = actor.instance.posed().nodes().find(|(_, place)| !place.is_finite()) {
        return Some(format!("the place of node {:?}", node.name));
    }
    let mut corners = frame.quads.as_flattened().iter();
    let what = if !frame.palette.iter().all(|matrix| matrix.is_finite()) {
        "the place of a mesh"
    } else if !corners.all(|it| it.position.is_finite() && it.uv.is_finite() && it.color.is_finite()) {
        "the place or colour of a particle"
    } else if !frame.draws.iter().all(|draw| draw.color.is_finite() && draw.uv_transform.is_finite()) {
        "the colour or texture animation of a layer"
    } else {
        return None;
    };
    Some(what.into())
}
