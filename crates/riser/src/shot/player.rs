//! A model that plays under someone's hand.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use glam::{Affine3A, Vec2, Vec3};
use riser_frame::{Camera, Fog, Frame, Light};
use riser_mdx::GeosetId;
use riser_play::{Hit, Looping, Model, NodeIndex, Ray, Seed, SequenceId};
use riser_scene::{Overlays, Report, SoundCue, Stage, Team};

use super::{
    ModelFilm, Moment, Shot,
    film::Lens,
    warm_up::{arrive, start},
};
use crate::{Error, Format, ModelFile, Player};

/// What can be changed about a playing model at no cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Dials {
    /// Whose colour it wears. In a crowd, each copy has the next team's.
    pub team: Team,
    /// How fast its sequence and effects run.
    pub speed: f32,
    /// Whether it starts again at the end of any sequence.
    pub looping: bool,
    /// The light.
    pub sun: Light,
    /// Distance fog.
    pub fog: Option<Fog>,
    /// One of the model's own cameras, in place of the frame's.
    pub camera: Option<usize>,
    /// Helping lines.
    pub overlays: Overlays,
    /// Geosets that are not drawn.
    pub hidden_geosets: BTreeSet<GeosetId>,
    /// The nodes of emitters and ribbons that are not drawn.
    pub hidden_emitters: BTreeSet<NodeIndex>,
}

/// A model that can be played, scrubbed and picked.
#[derive(Clone, Debug)]
pub struct ModelPlayer {
    /// What can be changed at any time.
    pub dials: Dials,
    film: ModelFilm,
    stage: Stage,
    sequence: Option<SequenceId>,
    copies: u32,
}

impl Shot {
    /// Loads a model's files, and stages it to be played by hand.
    pub fn player(&self, file: &ModelFile) -> Result<ModelPlayer, Error> {
        let film = self.film(file, Format::Png)?;
        let dials = Dials {
            team: self.team,
            speed: 1.0,
            looping: true,
            sun: self.sun,
            fog: None,
            camera: film.lens.model_camera,
            overlays: Overlays::default(),
            hidden_geosets: BTreeSet::new(),
            hidden_emitters: BTreeSet::new(),
        };
        Ok(ModelPlayer { dials, stage: film.stage.clone(), sequence: film.plan.sequence, copies: 1, film })
    }
}

impl ModelPlayer {
    /// What it plays.
    pub fn model(&self) -> &Arc<Model> {
        self.stage.actors[0].asset().model()
    }

    /// Where its files came from, and what was wrong with them.
    pub fn report(&self) -> Report {
        self.film.report()
    }

    /// The sequence that is playing.
    pub fn sequence(&self) -> Option<SequenceId> {
        self.sequence
    }

    /// Starts a sequence.
    pub fn play(&mut self, sequence: SequenceId) {
        self.sequence =
            Some(sequence).filter(|id| id.index() < self.model().sequences().len()).or(self.sequence);
        self.seek(Duration::ZERO);
    }

    /// How many copies stand in the crowd.
    pub fn copies(&self) -> u32 {
        self.copies
    }

    /// Sets that. They fill a square, away from the camera and to its right.
    pub fn set_copies(&mut self, copies: u32) {
        self.copies = copies.max(1);
        self.seek(self.time());
    }

    /// The time and the name of each event of the sequence.
    pub fn events(&self) -> Vec<(Duration, String)> {
        let (mut instance, model) = (self.stage.actors[0].instance.clone(), self.model());
        instance.set_particle_limit(0);
        instance.set_speed(1.0);
        let named = |(time, event, _): (Duration, usize, Vec3)| {
            (time, model.node(model.events()[event].node).name.clone())
        };
        Moment::events_of(&instance).into_iter().map(named).collect()
    }

    /// The sounds of the last step.
    pub fn sounds(&self) -> &[SoundCue] {
        self.stage.sounds()
    }

    /// A camera that holds all the copies.
    pub fn framing(&self) -> Camera {
        let (camera, spread) = (self.film.blank.camera, self.place_of(self.side().pow(2) - 1));
        let (target, away) =
            (camera.target + spread / 2.0, (camera.eye - camera.target) * self.side() as f32);
        Camera { target, eye: target + away, far: f32::MAX, ..camera }
    }

    /// The first copy's triangle under a pixel of a frame that has been recorded.
    pub fn pick(&self, frame: &Frame, pixel: Vec2) -> Option<Hit> {
        let ray =
            Ray { origin: frame.camera.eye, direction: frame.camera.direction_through(pixel, frame.size) };
        self.stage.actors[0].instance.posed().pick_mesh(ray)
    }

    fn side(&self) -> u32 {
        (self.copies - 1).isqrt() + 1
    }

    fn place_of(&self, copy: u32) -> Vec3 {
        let camera = self.film.blank.camera;
        let spacing = 1.6 * camera.eye.distance(camera.target) * camera.spread(self.film.blank.size).y;
        Vec3::new(-((copy / self.side()) as f32), (copy % self.side()) as f32, 0.0) * spacing
    }

    fn apply_dials(&mut self) {
        let dials = &self.dials;
        (self.stage.sun, self.stage.fog) = (dials.sun, dials.fog);
        for (copy, actor) in self.stage.actors.iter_mut().enumerate() {
            actor.team = if copy == 0 {
                dials.team
            } else {
                Team::of_player(((dials.team.index() + copy) % 24) as u32)
            };
            actor.instance.set_speed(dials.speed);
            actor.hidden_geosets.clone_from(&dials.hidden_geosets);
            actor.hidden_emitters.clone_from(&dials.hidden_emitters);
        }
    }
}

impl Player for ModelPlayer {
    fn length(&self) -> Duration {
        self.sequence.map_or(Duration::ZERO, |id| self.model().sequences()[id.index()].length())
    }

    fn time(&self) -> Duration {
        self.stage.actors[0].instance.time()
    }

    /// The first copy gets there with its effects running; the others start theirs afresh.
    fn seek(&mut self, time: Duration) {
        let mut stage = self.film.plan.unplayed.clone();
        let fresh = stage.actors[0].clone();
        arrive(&mut stage, self.sequence, time, time);
        stage.actors[0].instance.seek(time, time);
        stage.actors.extend((1..self.copies).map(|copy| {
            let (mut actor, time) = (fresh.clone(), time + Duration::from_millis(137) * (copy % 29));
            actor.instance.reseed(Seed(copy.into()));
            actor.instance.set_transform(Affine3A::from_translation(self.place_of(copy)));
            start(&mut actor, self.sequence, time, time, Duration::ZERO);
            actor
        }));
        self.stage = stage;
    }

    fn step(&mut self, time: Duration) -> bool {
        self.apply_dials();
        let looping = if self.dials.looping { Looping::Always } else { Looping::Never };
        self.stage.actors.iter_mut().for_each(|actor| actor.instance.set_looping(looping));
        self.stage.step(time);
        let first = &self.stage.actors[0];
        let moves = !self.model().cycles(self.sequence).is_empty() || !first.warm_up_time().is_zero();
        moves && (self.dials.looping || !first.instance.is_finished())
    }

    fn record(&mut self, frame: &mut Frame) {
        self.apply_dials();
        let model_camera = self.dials.camera.filter(|&index| index < self.model().cameras().len());
        frame.camera = Lens { model_camera, fov_y: None, clip: None }.camera(frame, &mut self.stage);
        self.stage.record(frame);
        self.dials.overlays.record(&self.stage.actors[0], frame);
    }
}
