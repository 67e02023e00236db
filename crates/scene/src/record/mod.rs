//! Culls, orders and writes a frame.

mod actor;
mod lights;
mod state;

use std::cmp::Ordering;

use glam::{Vec2, Vec3};
use riser_frame::{Corner, Draw, Frame, Geometry, Light, State};
use riser_play::{Rules, Sprite, View};

use crate::{
    Actor,
    asset::{Image, Look},
    stage::World,
    stand_in::{self, Surface},
};

/// Decals float this far above the ground, so that it does not hide them.
const DECAL_LIFT: f32 = 0.5;

/// Working memory that is kept from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    /// Each with its number in the order of recording, which settles ties.
    queue: Vec<(Turn, usize, Draw)>,
    sprites: Vec<Sprite>,
}

/// When something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    Opaque,
    Decal,
    /// By priority plane, and then by this rank.
    Sorted(i32, f32),
}

impl Turn {
    fn compare(self, other: Self) -> Ordering {
        let key = |turn| match turn {
            Self::Opaque => (0, 0, 0.0),
            Self::Decal => (1, 0, 0.0),
            Self::Sorted(plane, rank) => (2, plane, rank),
        };
        let (a, b) = (key(self), key(other));
        (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2))
    }
}

impl Recorder {
    pub fn record(
        &mut self,
        actors: &[Actor],
        world: &World,
        sun: Light,
        culling: bool,
        view: View,
        frame: &mut Frame,
    ) {
        frame.lights.push(sun);
        each_shown(actors, |actor| {
            let (pose, rules) = (actor.instance.posed(), actor.asset.model.rules());
            frame.lights.extend(
                pose.lights().filter(|_| actor.asset.effects).map(|light| lights::of_model(light, rules)),
            );
        });
        let scene_lights = frame.lights.len();

        each_shown(actors, |actor| {
            let pose = actor.instance.posed();
            if culling
                && pose.bounds().is_some_and(|it| !frame.camera.may_see(it.center, it.radius, frame.size))
            {
                return;
            }
            let lights = lights::around(pose.transform().translation.into(), scene_lights, frame);
            actor::Subject { actor, pose, rules: pose.model().rules(), view, lights }.record(self, frame);
        });
        for (_, decal, kind) in &world.decals {
            let lifted = |sprite: Sprite| Sprite {
                corners: sprite.corners.map(|corner| corner + Vec3::Z * DECAL_LIFT),
                ..sprite
            };
            self.sprites.extend(decal.sprite().map(lifted));
            let Some(quads) = self.take_quads(frame) else { continue };
            let mut draw = Draw::new(quads, stand_in::WHITE.clone());
            draw.state = State { depth_write: false, ..state::of_particles(kind.filter_mode, &Rules::GAME) };
            draw.lights = Some(0..1);
            wear(&mut draw, &kind.look, Surface::Cells(kind.style.atlas), false);
            self.add(Turn::Decal, draw);
        }

        self.queue.sort_unstable_by(|a, b| a.0.compare(b.0).then(a.1.cmp(&b.1)));
        frame.draws.extend(self.queue.drain(..).map(|(_, _, draw)| draw));
    }

    fn add(&mut self, turn: Turn, draw: Draw) {
        self.queue.push((turn, self.queue.len(), draw));
    }

    /// Moves the waiting sprites, if there are any, into the frame.
    fn take_quads(&mut self, frame: &mut Frame) -> Option<Geometry> {
        let first = frame.quads.len();
        frame.quads.extend(self.sprites.drain(..).map(|Sprite { corners, cell: [start, end], color }| {
            let uvs = [start, Vec2::new(start.x, end.y), end, Vec2::new(end.x, start.y)];
            std::array::from_fn(|corner| Corner { position: corners[corner], uv: uvs[corner], color })
        }));
        (frame.quads.len() > first)
            .then_some(Geometry::Quads { quads: first..frame.quads.len(), normal: Vec3::Z })
    }
}

fn each_shown(actors: &[Actor], mut visit: impl FnMut(&Actor)) {
    for actor in actors.iter().filter(|actor| !actor.instance.is_hidden()) {
        actor.each(&mut visit);
    }
}

/// Gives a draw its texture or a stand-in, unless that depends on a team.
fn wear(draw: &mut Draw, look: &Look, surface: Surface, covers: bool) {
    draw.wrap = look.wrap;
    match &look.image {
        Image::Loaded(texture) => draw.texture = texture.clone(),
        Image::Missing(hue) => stand_in::dress(draw, *hue, surface, covers),
        Image::TeamColor | Image::TeamGlow => {}
    }
}
