//! A staged model, running.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use riser_export::{Mixer, Sound, Timing};
use riser_frame::{Camera, Frame};
use riser_play::{Sequence, SequenceId};
use riser_scene::{Loader, MOST_CHILDREN, MOST_PARTICLES, MOST_TRIANGLES, Report, Stage};

use super::{timing::LONGEST_BY_DEFAULT, warm_up::start};
use crate::Film;

/// A model, staged and ready to be drawn.
#[derive(Clone, Debug)]
pub struct ModelFilm {
    pub(super) stage: Stage,
    /// The size, the background and the camera.
    pub(super) blank: Frame,
    pub(super) lens: Lens,
    pub(super) timing: Timing,
    pub(super) next_frame: u32,
    pub(super) plan: Arc<Plan>,
}

/// What was decided, and what all copies of a film find.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) loader: Loader,
    pub(super) notes: Report,
    /// The stage before it played.
    pub(super) unplayed: Stage,
    pub(super) sequence: Option<SequenceId>,
    pub(super) time: Duration,
    pub(super) global_time: Duration,
    pub(super) over_budget: AtomicBool,
}

/// What moves or overrides the camera.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub(super) model_camera: Option<usize>,
    pub(super) fov_y: Option<f32>,
    pub(super) clip: Option<[f32; 2]>,
}

impl ModelFilm {
    /// The sequence that plays.
    pub fn sequence(&self) -> Option<&Sequence> {
        self.plan.sequence.map(|id| &self.stage.actors[0].asset().model().sequences()[id.index()])
    }

    /// The time in it of the first frame.
    pub fn time(&self) -> Duration {
        self.plan.time
    }

    /// What was missing, skipped or stood in for. Ask after drawing, which may find more.
    pub fn report(&self) -> Report {
        let (mut report, loaded) = (self.plan.notes.clone(), self.plan.loader.report());
        loaded.warnings.iter().for_each(|warning| report.warn(warning));
        if self.plan.over_budget.load(Relaxed) {
            report.warn(format_args!(
                "the model is held to {MOST_PARTICLES} particles, {MOST_CHILDREN} child models and \
                 {MOST_TRIANGLES} triangles at once"
            ));
        }
        Report { files: loaded.files, ..report }
    }

    /// The sounds of its events, as heard from where the camera looks, and a warning for each file that would not
    /// play. For a still, they are those of the rest of the sequence.
    pub fn soundtrack(&self) -> (Mixer, Vec<String>) {
        let Plan { unplayed, sequence, time, global_time, .. } = &*self.plan;
        let rest = self.sequence().map_or(Duration::ZERO, |it| it.length().saturating_sub(*time));
        let length =
            if self.timing == Timing::STILL { rest.min(LONGEST_BY_DEFAULT) } else { self.timing.length() };
        let mut stage = unplayed.clone();
        start(&mut stage.actors[0], *sequence, *time, *global_time, Duration::ZERO);
        let listener = self.lens.camera(&self.blank, &mut stage).target;
        stage.step(length);

        let (mut mixer, mut sounds, mut warnings) = (Mixer::new(length), HashMap::new(), Vec::new());
        for (cue, origin) in stage.sounds().iter().filter_map(|cue| Some((cue, cue.file.origin.as_ref()?))) {
            let sound = sounds.entry(origin).or_insert_with(|| {
                let bytes = origin.read().map_err(|error| error.to_string());
                let sound = bytes
                    .and_then(|bytes| Sound::decode(bytes).map_err(|error| format!("{origin}: {error}")));
                sound.map_err(|warning| warnings.push(warning)).ok()
            });
            let gain = cue.style.gain_at(cue.position.distance(listener));
            sound.iter().for_each(|sound| mixer.add(sound, cue.time, gain, cue.pitch));
        }
        (mixer, warnings)
    }
}

impl Lens {
    pub fn camera(self, blank: &Frame, stage: &mut Stage) -> Camera {
        let mut camera = blank.camera;
        if let Some(index) = self.model_camera {
            let instance = &mut stage.actors[0].instance;
            let pose = instance.pose(instance.view());
            let own = pose.camera(&pose.model().cameras()[index], blank.size.aspect());
            camera = Camera {
                eye: own.eye,
                target: own.target,
                roll: own.roll,
                fov_y: own.fov_y,
                near: own.clip[0],
                far: own.clip[1],
            };
        }
        let [near, far] = self.clip.unwrap_or([camera.near, camera.far]);
        Camera { fov_y: self.fov_y.unwrap_or(camera.fov_y), near, far, ..camera }
    }
}

impl Film for ModelFilm {
    fn timing(&self) -> Timing {
        self.timing
    }

    fn record_next(&mut self, frame: &mut Frame) {
        if let Some(last) = self.next_frame.checked_sub(1) {
            self.stage.step(self.timing.start_of(last + 1) - self.timing.start_of(last));
        }
        self.next_frame += 1;
        let camera = self.lens.camera(&self.blank, &mut self.stage);
        (frame.size, frame.background, frame.camera) = (self.blank.size, self.blank.background, camera);
        self.stage.record(frame);
        self.plan.over_budget.fetch_or(self.stage.is_over_budget(), Relaxed);
    }
}
