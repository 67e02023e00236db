//! Makes the choices that a [`Shot`] leaves open, and sets the stage.

use std::{sync::Arc, time::Duration};

use riser_export::{GIF_TOP_RATE, Timing};
use riser_frame::{Camera, Frame};
use riser_play::{Model, SequenceId, Tags};
use riser_scene::{Actor, Loader, Report, Stage};

use super::{
    ModelFilm, Shot, Viewpoint,
    film::{Lens, Plan},
    moment::choose,
    survey::{self, Survey, survey},
    timing::{LONGEST_BY_DEFAULT, loop_length},
    warm_up::{arrive, run_in},
};
use crate::{Error, Format, ModelFile};

/// If nothing shows in this many sequences, nothing will.
const MOST_SEQUENCES_TRIED: usize = 8;

impl Shot {
    /// Loads a model's files and stages it, for a still or an animation as `format` says.
    pub fn film(&self, file: &ModelFile, format: Format) -> Result<ModelFilm, Error> {
        let portrait = if self.viewpoint == Viewpoint::Portrait { file.portrait()? } else { None };
        let file = portrait.as_ref().unwrap_or(file);
        let mut notes = Report::default();
        file.warnings.iter().for_each(|warning| notes.warn(warning));
        let (loader, unplayed) = self.stage(file, &mut notes);
        let model = unplayed.actors[0].asset().model().clone();

        let model_camera = self.model_camera(file, &model)?;
        let usual = if self.viewpoint == Viewpoint::Portrait { "portrait" } else { "stand" };
        let sequences = self.moment.sequences(file, &model, usual)?;
        let (sequence, Survey { camera, best_time }) =
            self.look(&unplayed, &sequences, model_camera.is_some(), &mut notes);
        let time = self.moment.time.unwrap_or(if format == Format::Png { best_time } else { Duration::ZERO });
        let global_time = self.moment.global_time.unwrap_or(time);

        let natural = loop_length(&unplayed.actors[0], sequence);
        let timing = if format == Format::Png {
            Timing::STILL
        } else {
            self.timing(&file.origin, natural, format, &mut notes)?
        };
        let loops = sequence.is_none_or(|id| model.sequences()[id.index()].loops);
        let mut stage = unplayed.clone();
        stage.face(&camera);
        if format != Format::Png && loops && self.duration.is_none() {
            run_in(&mut stage, sequence, [time, global_time], timing, self.moment.seed);
        } else {
            arrive(&mut stage, sequence, time, global_time);
        }
        if format == Format::Png {
            // Stepping cannot arrive at the very end of a loop.
            stage.actors[0].instance.seek(time, global_time);
        }
        Ok(ModelFilm {
            stage,
            blank: Frame { size: self.size, background: self.background, camera, ..Frame::default() },
            lens: Lens {
                model_camera,
                fov_y: self.fov_y.filter(|_| model_camera.is_some()),
                clip: self.clip,
            },
            timing,
            next_frame: 0,
            plan: Arc::new(Plan {
                loader,
                notes,
                unplayed,
                sequence,
                time,
                global_time,
                over_budget: false.into(),
            }),
        })
    }

    fn stage(&self, file: &ModelFile, notes: &mut Report) -> (Loader, Stage) {
        let mut loader = Loader::new(file.search.clone(), self.moment.rules);
        (loader.effects, loader.sounds) = (self.effects, self.sounds);
        let mut actor = Actor::new(loader.load(&file.document), self.moment.seed);
        actor.team = self.team;
        for (point, child) in &self.attachments {
            child.warnings.iter().for_each(|warning| notes.warn(format_args!("{}: {warning}", child.origin)));
            loader.set_search(child.search.clone());
            if !actor.attach(point, loader.load(&child.document)) {
                let model = actor.asset().model();
                let names =
                    model.attachments().iter().map(|it| format!("{:?}", model.node(it.node).name.trim()));
                let points = names.reduce(|all, name| format!("{all}, {name}")).unwrap_or("none".into());
                notes.warn(format_args!(
                    "no attachment point is called {point:?} (it has {points}), so the origin is used"
                ));
            }
        }
        let mut stage = Stage::default();
        // Stored extents are wrong too often to let them hide the only model.
        (stage.sun, stage.culling, stage.actors) = (self.sun, false, vec![actor]);
        (loader, stage)
    }

    fn model_camera(&self, file: &ModelFile, model: &Model) -> Result<Option<usize>, Error> {
        let names = model.cameras().iter().map(|camera| camera.name.as_str());
        let has = |tags| model.usual_sequence(Tags::of(tags)).is_some();
        match &self.viewpoint {
            Viewpoint::Camera(asked) => choose(file, "camera", asked, names).map(Some),
            Viewpoint::Portrait => choose(file, "camera", "0", names).map(Some),
            Viewpoint::Framed if has("portrait") && !has("stand") => {
                Ok(file.document.cameras.first().filter(|camera| camera.position != camera.target).map(|_| 0))
            }
            Viewpoint::Framed | Viewpoint::Placed { .. } => Ok(None),
        }
    }

    /// The first of the sequences in which something shows, and how to see it.
    fn look(
        &self,
        stage: &Stage,
        sequences: &[Option<SequenceId>],
        own_camera: bool,
        notes: &mut Report,
    ) -> (Option<SequenceId>, Survey) {
        let unseen = (
            sequences[0],
            Survey { camera: survey::from(-32.0, 20.0, survey::FOV_Y), best_time: Duration::ZERO },
        );
        let placed = match self.viewpoint {
            Viewpoint::Placed { eye, target } => Some((eye, target)),
            _ => None,
        };
        let (sequence, mut found) = if own_camera || matches!(placed, Some((_, Some(_)))) {
            unseen
        } else {
            let fov_y = self.fov_y.unwrap_or(survey::FOV_Y);
            let mut tried = sequences.iter().take(MOST_SEQUENCES_TRIED);
            tried
                .find_map(|&sequence| Some((sequence, survey(stage, sequence, self.size, fov_y)?)))
                .unwrap_or_else(|| {
                    notes.warn(if sequences.len() > 1 {
                        "nothing of the model shows"
                    } else {
                        "nothing of the model shows in this sequence"
                    });
                    unseen
                })
        };
        if let Some((eye, target)) = placed {
            let (usual, target) = (Camera::default(), target.unwrap_or(found.camera.target));
            let distance = eye.distance(target).max(1.0);
            found.camera = Camera {
                eye,
                target,
                fov_y: self.fov_y.unwrap_or(usual.fov_y),
                near: distance / 100.0,
                far: f32::MAX,
                ..usual
            };
        }
        (sequence, found)
    }

    pub(crate) fn timing(
        &self,
        origin: &impl ToString,
        natural: Duration,
        format: Format,
        notes: &mut Report,
    ) -> Result<Timing, Error> {
        let length = self.duration.unwrap_or(natural.min(LONGEST_BY_DEFAULT));
        if self.duration.is_none() && natural > length {
            notes.warn(format_args!(
                "only the first {length:?} of {natural:?} are drawn; give a duration for more"
            ));
        }
        let top_rate = if format == Format::Gif { GIF_TOP_RATE } else { f32::MAX };
        if self.frame_rate > top_rate {
            notes.warn(format_args!("GIF plays at most {top_rate} frames a second; APNG has no such limit"));
        }
        let timing = Timing::new(length, self.frame_rate.min(top_rate));
        if timing.frames() > Self::MOST_FRAMES {
            let what =
                format!("{} frames are asked for, and the limit is {}", timing.frames(), Self::MOST_FRAMES);
            return Err(Error::Limit { file: origin.to_string(), what });
        }
        Ok(timing)
    }
}
