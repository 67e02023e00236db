//! The birth and flight of quad particles.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use riser_mdx::NodeFlags;

use super::source::{Room, Source, fall};
use crate::{Emission, ParticleEmitter, Pose};

/// A live particle of a [`ParticleEmitter`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Where it is.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// In seconds.
    pub age: f32,
}

impl Particle {
    fn fly(&mut self, gravity: f32, seconds: f32) {
        fall(&mut self.position, &mut self.velocity, gravity, seconds);
        self.age += seconds;
    }

    fn through(self, frame: &Affine3A) -> Self {
        Self {
            position: frame.transform_point3(self.position),
            velocity: frame.transform_vector3(self.velocity),
            ..self
        }
    }
}

impl Source<Particle> {
    pub fn step(
        &mut self,
        emitter: &ParticleEmitter,
        pose: Pose,
        bursts: &[f32],
        seconds: f32,
        room: &mut Room,
    ) {
        let (rules, flags) = (&pose.model().rules, pose.model().node(emitter.node).flags);
        let (frame, in_model_space) = (pose.frame(emitter.node), flags.contains(NodeFlags::MODEL_SPACE));
        let gravity_scale = if rules.scaled_gravity && !in_model_space { frame.z_axis.length() } else { 1.0 };
        let gravity = pose.value(emitter.gravity) * gravity_scale;
        self.alive.retain_mut(|particle| {
            particle.fly(gravity, seconds);
            particle.age < emitter.life
        });
        if !pose.is_on(emitter.node, emitter.visibility) {
            return;
        }

        let due = match emitter.emission {
            Emission::Steady(rate) => self.due(pose.value(rate) * seconds, rules),
            Emission::Squirts(beats) => bursts[beats.0],
            Emission::Once(count) if self.born == 0 => count,
            Emission::Once(_) => 0.0,
        };
        let latitude = pose.value(emitter.latitude).to_radians();
        let (length, width) = (pose.value(emitter.length), pose.value(emitter.width));
        for _ in 0..room.take(due) {
            let random = &mut self.random;
            let position = Vec3::new(random.around(length / 2.0), random.around(width / 2.0), 0.0);
            let (lean, rise) = libm::sincosf(random.around(latitude));
            let azimuth = if flags.contains(NodeFlags::LINE_EMITTER) { 0.0 } else { random.unit() * TAU };
            let (sin, cos) = libm::sincosf(azimuth);
            let speed = pose.value(emitter.speed) * (1.0 + random.around(pose.value(emitter.variation)));
            let own =
                Particle { position, velocity: Vec3::new(-lean * sin, lean * cos, rise) * speed, age: 0.0 };
            let mut particle = if in_model_space { own } else { own.through(&frame) };
            particle.fly(gravity, random.unit() * seconds);
            self.born += 1;
            if particle.age < emitter.life {
                self.alive.push(particle);
            }
        }
    }
}

impl<'a> Pose<'a> {
    /// The live particles of the emitter at this place in [`particle_emitters`](crate::Model::particle_emitters),
    /// oldest first, in the world.
    pub fn particles(self, emitter: usize) -> impl Iterator<Item = Particle> + 'a {
        let node = self.model().particle_emitters[emitter].node;
        let frame = self.model().node(node).flags.contains(NodeFlags::MODEL_SPACE).then(|| self.frame(node));
        self.0.effects.particles[emitter]
            .alive
            .iter()
            .map(move |it| frame.as_ref().map_or(*it, |frame| it.through(frame)))
    }
}
