//! Particles that are models.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use super::source::{Room, Source, fall};
use crate::{ModelEmitter, Pose, skeleton::scale_of};

/// A live particle of a [`ModelEmitter`]. Its model plays sequence 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelParticle {
    /// Counts up with each birth, to tell it from the others of its emitter.
    pub serial: u64,
    /// Where it is.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// In seconds.
    pub age: f32,
    life: f32,
    yaw: f32,
    scale: Vec3,
}

impl ModelParticle {
    /// From its model's space to the world.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, Quat::from_rotation_z(self.yaw), self.position)
    }

    fn fly(&mut self, gravity: f32, seconds: f32) -> bool {
        fall(&mut self.position, &mut self.velocity, gravity, seconds);
        self.age += seconds;
        self.age < self.life
    }
}

impl Source<ModelParticle> {
    pub fn step(&mut self, emitter: &ModelEmitter, pose: Pose, seconds: f32, room: &mut Room) {
        let (rules, frame, gravity) =
            (&pose.model().rules, pose.frame(emitter.node), pose.value(emitter.gravity));
        self.alive.retain_mut(|particle| particle.fly(gravity, seconds));
        if !pose.is_on(emitter.node, emitter.visibility) {
            return;
        }
        let longitude = if rules.use_longitude { pose.value(emitter.longitude) } else { PI };
        for _ in 0..room.take(self.due(pose.value(emitter.rate) * seconds, rules)) {
            let (lean, rise) = libm::sincosf(self.random.around(pose.value(emitter.latitude)));
            let (sin, cos) = libm::sincosf(self.random.around(longitude));
            let mut particle = ModelParticle {
                serial: self.born,
                position: frame.translation.into(),
                velocity: frame
                    .transform_vector3(Vec3::new(lean * cos, lean * sin, rise) * pose.value(emitter.speed)),
                age: 0.0,
                life: pose.value(emitter.life),
                yaw: self.random.unit() * TAU,
                scale: scale_of(frame.matrix3),
            };
            self.born += 1;
            if particle.fly(gravity, self.random.unit() * seconds) {
                self.alive.push(particle);
            }
        }
    }
}

impl<'a> Pose<'a> {
    /// The live particles of the emitter at this place in [`model_emitters`](crate::Model::model_emitters),
    /// in order of birth.
    pub fn model_particles(self, emitter: usize) -> &'a [ModelParticle] {
        &self.0.effects.models[emitter].alive
    }
}
