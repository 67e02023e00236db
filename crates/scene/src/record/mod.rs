//! Culls, orders and writes a frame.

mod actor;
mod lights;
mod state;

use std::{collections::HashMap, sync::Arc};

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

/// How many triangles of one actor and its children are drawn, counting each once for each of its layers.
pub const MOST_TRIANGLES: usize = 1 << 20;

/// The work of a draw in itself, as a number of triangles.
const LEAST_TRIANGLES: usize = 16;

/// Working memory that is kept from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    /// In the order of recording.
    draws: Vec<Option<Draw>>,
    /// For each of those, its turn and its place, which settles ties.
    queue: Vec<(u64, u64)>,
    /// The address of each asset met so far, with how many were met before it.
    assets: HashMap<usize, u32>,
    sprites: Vec<Sprite>,
    /// How many more triangles the current actor may draw.
    triangles_left: usize,
    /// Whether any have ever been left out.
    pub over_budget: bool,
}

/// When something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    /// By asset, geoset and layer. That is the file's order for one actor, and brings the same layer of a
    /// crowd's actors together, for a back end to draw as instances.
    Opaque([u32; 3]),
    Decal,
    /// By priority plane, and then by this rank.
    Sorted(i32, f32),
}

impl Turn {
    /// Numbers that sort as the turns do, with the low half of the second left free.
    fn key(self) -> (u64, u64) {
        let (pass, major, minor) = match self {
            Self::Opaque([asset, geoset, layer]) => (u64::from(asset), geoset, layer),
            Self::Decal => (1 << 31, 0, 0),
            Self::Sorted(plane, rank) => {
                let ordered =
                    if rank.is_sign_negative() { !rank.to_bits() } else { rank.to_bits() | 1 << 31 };
                ((1 << 31) + 1, plane.cast_unsigned() ^ 1 << 31, ordered)
            }
        };
        (pass << 32 | u64::from(major), u64::from(minor) << 32)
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
        for family in shown(actors) {
            family.each(&mut |actor: &Actor| {
                let (pose, rules) = (actor.instance.posed(), actor.asset.model.rules());
                frame.lights.extend(
                    pose.lights().filter(|_| actor.asset.effects).map(|light| lights::of_model(light, rules)),
                );
            });
        }
        let scene_lights = frame.lights.len();

        let mut record = |recorder: &mut Self, actor: &Actor| {
            let pose = actor.instance.posed();
            if culling
                && pose.bounds().is_some_and(|it| !frame.camera.may_see(it.center, it.radius, frame.size))
            {
                return;
            }
            let lights = lights::around(pose.transform().translation.into(), scene_lights, frame);
            let met = recorder.assets.len() as u32;
            let asset = *recorder.assets.entry(Arc::as_ptr(&actor.asset).addr()).or_insert(met);
            actor::Subject { actor, asset, pose, rules: pose.model().rules(), view, lights }
                .record(recorder, frame);
        };
        for family in shown(actors) {
            self.triangles_left = MOST_TRIANGLES;
            family.each(&mut |actor: &Actor| record(self, actor));
        }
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

        self.queue.sort_unstable();
        frame
            .draws
            .extend(self.queue.drain(..).filter_map(|(_, place)| self.draws[place as u32 as usize].take()));
        self.draws.clear();
        self.assets.clear();
    }

    /// Takes a draw out of the current actor's budget, if there is room for it.
    fn affords(&mut self, geometry: &Geometry) -> bool {
        let triangles = match geometry {
            // Vertices are lit whether or not a face uses them.
            Geometry::Mesh { mesh, .. } => geometry.triangle_count().max(mesh.vertices.len() / 3),
            Geometry::Quads { .. } => geometry.triangle_count(),
        };
        let left = self.triangles_left.checked_sub(triangles.max(LEAST_TRIANGLES));
        self.triangles_left = left.unwrap_or(0);
        self.over_budget |= left.is_none();
        left.is_some()
    }

    fn add(&mut self, turn: Turn, draw: Draw) {
        let (major, minor) = turn.key();
        self.queue.push((major, minor | self.draws.len() as u64));
        self.draws.push(Some(draw));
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

fn shown(actors: &[Actor]) -> impl Iterator<Item = &Actor> {
    actors.iter().filter(|actor| !actor.instance.is_hidden())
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
