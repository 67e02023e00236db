//! The quads that particles are drawn as.

use glam::{Vec2, Vec3, Vec4};
use riser_mdx::NodeFlags;

use crate::{Particle, ParticleEmitter, Pose, View};

/// A textured quad in the world: a particle's head or tail, a stretch of ribbon, or a decal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// The corners that get the cell's top left, bottom left, bottom right and top right.
    pub corners: [Vec3; 4],
    /// The cell's top left and bottom right texture coordinates.
    pub cell: [Vec2; 2],
    /// Its colour and alpha.
    pub color: Vec4,
}

impl Sprite {
    pub(super) fn corners_around(middle: Vec3, right: Vec3, up: Vec3) -> [Vec3; 4] {
        [middle - right + up, middle - right - up, middle + right - up, middle + right + up]
    }
}

impl Pose<'_> {
    /// Adds the quads of the emitter at this place in [`particle_emitters`](crate::Model::particle_emitters)
    /// to `sprites`, in drawing order.
    pub fn particle_sprites(self, index: usize, view: &View, sprites: &mut Vec<Sprite>) {
        let emitter = &self.model().particle_emitters[index];
        let (flags, first) = (self.model().node(emitter.node).flags, sprites.len());
        let facing = (view.forward.cross(view.up), view.up);
        for particle in self.particles(index) {
            let (segment, along) = segment(emitter, particle.age);
            let color = emitter.colors[segment].lerp(emitter.colors[segment + 1], along);
            let size =
                emitter.scales[segment] + (emitter.scales[segment + 1] - emitter.scales[segment]) * along;
            let square = |(right, up): (Vec3, Vec3)| {
                Sprite::corners_around(particle.position, right * size, up * size)
            };
            if let Some(cells) = emitter.head {
                let flat =
                    flags.contains(NodeFlags::XY_QUAD).then(|| lying_flat(particle.velocity)).flatten();
                let cell = emitter.atlas.running_cell(cells[segment], along);
                sprites.push(Sprite { corners: square(flat.unwrap_or(facing)), cell, color });
            }
            if let Some(cells) = emitter.tail {
                let corners =
                    streak(&particle, emitter.tail_length, size, view).unwrap_or_else(|| square(facing));
                sprites.push(Sprite {
                    corners,
                    cell: emitter.atlas.running_cell(cells[segment], along),
                    color,
                });
            }
        }
        if flags.contains(NodeFlags::SORT_FAR_Z) {
            let depth = |sprite: &Sprite| (sprite.corners[0] + sprite.corners[2]).dot(view.forward);
            // An unstable sort needs no memory. Age shows in the size and the alpha, which settle ties.
            let key = |sprite: &Sprite| (-depth(sprite), sprite.color.w, sprite.corners[0].z);
            sprites[first..].sort_unstable_by(|a, b| {
                let (a, b) = (key(a), key(b));
                a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2))
            });
        }
    }
}

/// Which of the two segments of its life a particle is in, and how far along that.
fn segment(emitter: &ParticleEmitter, age: f32) -> (usize, f32) {
    let (lived, middle) = (age / emitter.life, emitter.middle);
    if lived < middle {
        (0, lived / middle)
    } else {
        (1, (lived - middle) / (1.0 - middle).max(f32::EPSILON))
    }
}

/// The right and up of a head that lies on the ground, pointing the way it moves.
fn lying_flat(velocity: Vec3) -> Option<(Vec3, Vec3)> {
    let up = velocity.with_z(0.0).try_normalize()?;
    Some((Vec3::new(up.y, -up.x, 0.0), up))
}

/// The corners of a tail, unless it points along the line of sight.
fn streak(particle: &Particle, seconds: f32, half_width: f32, view: &View) -> Option<[Vec3; 4]> {
    let (head, back) = (particle.position, -particle.velocity * seconds);
    let across =
        Some(back.cross(view.forward)).filter(|it| it.length_squared() > 1e-6)?.normalize() * half_width;
    Some([head + across, head - across, head + back - across, head + back + across])
}
