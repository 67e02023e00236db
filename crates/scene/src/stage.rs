//! Actors in a world, with its light, its ground, and what their events leave in it.

use std::{collections::VecDeque, fmt, sync::Arc, time::Duration};

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use riser_frame::{Fog, Frame, Light, Source};
use riser_play::{Decal, Event, Fired, Random, SoundStyle, View};

use crate::{
    Actor, Asset, SoundFile,
    asset::{DecalKind, Outcome},
    record::Recorder,
};

/// When there are this many decals, each new one removes the oldest.
const MOST_DECALS: usize = 1024;

/// From this many actors on, a stage uses the threads of the current rayon pool.
pub(crate) const CROWD: usize = 256;

/// Any number of actors that are stepped and drawn together.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The actors.
    pub actors: Vec<Actor>,
    /// The light that reaches everything.
    pub sun: Light,
    /// Distance fog.
    pub fog: Option<Fog>,
    /// Whether an actor is skipped when its stored extent is out of view, as in the game. On at first.
    pub culling: bool,
    world: World,
    recorder: Recorder,
    over_budget: bool,
}

/// An event that fired.
#[derive(Clone, Debug)]
pub struct Happening {
    /// When, on the stage's clock.
    pub time: Duration,
    /// Where.
    pub position: Vec3,
    asset: Arc<Asset>,
    event: usize,
}

impl Happening {
    /// Which event it was.
    pub fn event(&self) -> &Event {
        &self.asset.model.events()[self.event]
    }
}

/// A sound to play.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundCue {
    /// When, on the stage's clock.
    pub time: Duration,
    /// Where.
    pub position: Vec3,
    /// The one of the sound's files that was picked.
    pub file: Arc<SoundFile>,
    /// The playback rate that was picked.
    pub pitch: f32,
    /// Its gain and distances.
    pub style: SoundStyle,
}

/// What actors' events act on.
#[derive(Clone)]
pub(crate) struct World {
    pub now: Duration,
    /// Each with its time of birth.
    pub decals: VecDeque<(Duration, Decal, Arc<DecalKind>)>,
    ground: Arc<dyn Fn(Vec2) -> f32 + Send + Sync>,
    happenings: Vec<Happening>,
    sounds: Vec<SoundCue>,
}

impl Default for Stage {
    fn default() -> Self {
        let world = World {
            now: Duration::ZERO,
            decals: VecDeque::new(),
            ground: Arc::new(|_| 0.0),
            happenings: Vec::new(),
            sounds: Vec::new(),
        };
        let sun = Self::sunlight(Self::SUN_DIRECTION, Self::SUN_INTENSITY, Self::AMBIENT);
        Self {
            actors: Vec::new(),
            sun,
            fog: None,
            culling: true,
            world,
            recorder: Recorder::default(),
            over_budget: false,
        }
    }
}

impl Stage {
    /// Towards the sun, at first: high in front of a model.
    pub const SUN_DIRECTION: Vec3 = Vec3::new(0.66, -0.12, 0.74);
    /// The sun's intensity, at first.
    pub const SUN_INTENSITY: f32 = 0.7;
    /// The ambient light, at first.
    pub const AMBIENT: f32 = 0.55;

    /// A white [`sun`](Self::sun) in the direction `towards`.
    pub fn sunlight(towards: Vec3, intensity: f32, ambient: f32) -> Light {
        Light {
            source: Source::Towards(towards.normalize_or(Vec3::Z)),
            diffuse: Vec3::splat(intensity),
            ambient: Vec3::splat(ambient),
        }
    }

    /// Sets the height of the ground, on which decals lie. At first it is 0 everywhere.
    pub fn set_ground(&mut self, height: impl Fn(Vec2) -> f32 + Send + Sync + 'static) {
        self.world.ground = Arc::new(height);
    }

    /// The sum of all its steps.
    pub fn time(&self) -> Duration {
        self.world.now
    }

    /// Moves every actor on in time.
    pub fn step(&mut self, time: Duration) {
        let world = &mut self.world;
        world.happenings.clear();
        world.sounds.clear();
        each(&mut self.actors, |actor| actor.step(time));
        for Actor { news, random, .. } in &mut self.actors {
            self.over_budget |= news.over_budget;
            news.fired
                .drain(..)
                .for_each(|(after, fired, asset)| world.witness(after, &fired, asset, random));
        }
        world.now += time;
        world.decals.retain_mut(|(born, decal, _)| {
            decal.age = world.now.saturating_sub(*born).as_secs_f32();
            decal.sprite().is_some()
        });
    }

    /// The events of the last step, whether or not the game's tables say what they do.
    pub fn happenings(&self) -> &[Happening] {
        &self.world.happenings
    }

    /// The sounds of the last step.
    pub fn sounds(&self) -> &[SoundCue] {
        &self.world.sounds
    }

    /// Whether an actor has ever wanted more than [`MOST_CHILDREN`](crate::MOST_CHILDREN),
    /// [`MOST_PARTICLES`](crate::MOST_PARTICLES) or [`MOST_TRIANGLES`](crate::MOST_TRIANGLES).
    pub fn is_over_budget(&self) -> bool {
        self.over_budget || self.has_too_many_triangles()
    }

    /// Whether an actor has ever wanted more than [`MOST_TRIANGLES`](crate::MOST_TRIANGLES).
    pub fn has_too_many_triangles(&self) -> bool {
        self.recorder.over_budget
    }

    /// Turns billboards to a camera. [`record`](Self::record) does so too; call this before the first step if
    /// emitters may hang from billboards.
    pub fn face(&mut self, camera: &riser_frame::Camera) -> View {
        let basis = camera.basis();
        let view = View { eye: camera.eye, forward: basis.forward, up: basis.up };
        each(&mut self.actors, |actor| actor.pose(view));
        view
    }

    /// Replaces what `frame` holds with this moment, as its camera sees it.
    pub fn record(&mut self, frame: &mut Frame) {
        let view = self.face(&frame.camera);
        frame.clear();
        frame.fog = self.fog;
        self.recorder.record(&self.actors, &self.world, self.sun, self.culling, view, frame);
    }
}

/// Actors do not touch each other, so a crowd can be shared among threads with the same result.
fn each(actors: &mut [Actor], work: impl Fn(&mut Actor) + Send + Sync) {
    if actors.len() < CROWD {
        actors.iter_mut().for_each(work);
    } else {
        actors.par_iter_mut().with_min_len(CROWD / 4).for_each(work);
    }
}

impl World {
    /// Notes an event, and leaves its decal or its sound.
    fn witness(&mut self, after: Duration, fired: &Fired, asset: Arc<Asset>, random: &mut Random) {
        let (time, position) = (self.now + after, fired.frame.translation.into());
        self.happenings.push(Happening { time, position, asset: asset.clone(), event: fired.event });
        match &asset.events[fired.event] {
            Some(Outcome::Decal(kind)) => {
                if self.decals.len() == MOST_DECALS {
                    self.decals.pop_front();
                }
                self.decals.push_back((
                    time,
                    Decal::new(kind.style, &fired.frame, &*self.ground),
                    kind.clone(),
                ));
            }
            Some(Outcome::Sound(style, files)) => {
                let (file, pitch) =
                    (files.get(random.index(files.len())), style.pitch + random.around(style.pitch_variance));
                self.sounds.extend(file.map(|file| SoundCue {
                    time,
                    position,
                    file: file.clone(),
                    pitch,
                    style: *style,
                }));
            }
            Some(Outcome::Spawn(_)) | None => {}
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("now", &self.now)
            .field("decals", &self.decals.len())
            .finish_non_exhaustive()
    }
}
