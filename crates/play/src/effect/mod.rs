//! What an instance leaves behind it: particles, ribbons, emitted models and events.

mod atlas;
mod mark;
mod model_particle;
mod particle;
mod ribbon;
mod source;
mod sprite;
mod trigger;

pub use atlas::Atlas;
pub use mark::{Decal, DecalStyle, SoundStyle};
pub use model_particle::ModelParticle;
pub use particle::Particle;
pub use sprite::Sprite;
pub use trigger::Fired;
pub(crate) use trigger::Triggers;

use crate::{Model, Pose, Seed};
use source::{Room, Source};

/// The particles and ribbon edges that an instance may have alive, unless told otherwise.
const DEFAULT_LIMIT: usize = 32_768;

/// The state of all of an instance's emitters, each list in the order of the model's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    particles: Vec<Source<Particle>>,
    models: Vec<Source<ModelParticle>>,
    ribbons: Vec<ribbon::Trail>,
    pub limit: usize,
    pub met_limit: bool,
}

impl Effects {
    pub fn new(model: &Model, seed: Seed) -> Self {
        Self {
            particles: model
                .particle_emitters
                .iter()
                .map(|emitter| Source::new(emitter.node, seed))
                .collect(),
            models: model.model_emitters.iter().map(|emitter| Source::new(emitter.node, seed)).collect(),
            ribbons: vec![ribbon::Trail::default(); model.ribbons.len()],
            limit: DEFAULT_LIMIT,
            met_limit: false,
        }
    }

    pub fn are_running(&self) -> bool {
        self.limit > 0 && !(self.particles.is_empty() && self.models.is_empty() && self.ribbons.is_empty())
    }

    pub fn reseed(&mut self, seed: Seed) {
        self.particles.iter_mut().for_each(|source| source.reseed(seed));
        self.models.iter_mut().for_each(|source| source.reseed(seed));
        self.ribbons.iter_mut().for_each(ribbon::Trail::restart_count);
    }

    pub fn clear(&mut self) {
        self.particles.iter_mut().for_each(|source| source.alive.clear());
        self.models.iter_mut().for_each(|source| source.alive.clear());
        self.ribbons.iter_mut().for_each(ribbon::Trail::clear);
    }

    pub fn count(&self) -> usize {
        let particles = self.particles.iter().map(|source| source.alive.len());
        let models = self.models.iter().map(|source| source.alive.len());
        particles.chain(models).chain(self.ribbons.iter().map(ribbon::Trail::len)).sum()
    }

    /// Moves on by `seconds`, to `pose`. `bursts` holds what each beat track fired meanwhile.
    pub fn step(&mut self, pose: Pose, bursts: &[f32], seconds: f32) {
        let model = pose.model();
        let mut room = Room::new(self.limit.saturating_sub(self.count()));
        for (trail, ribbon) in self.ribbons.iter_mut().zip(&model.ribbons) {
            trail.step(ribbon, pose, seconds, &mut room);
        }
        for (source, emitter) in self.models.iter_mut().zip(&model.model_emitters) {
            source.step(emitter, pose, seconds, &mut room);
        }
        for (source, emitter) in self.particles.iter_mut().zip(&model.particle_emitters) {
            source.step(emitter, pose, bursts, seconds, &mut room);
        }
        self.met_limit |= room.ran_out;
    }
}
