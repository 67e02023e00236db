//! A Warcraft III map's world as something to look at.

mod framing;
mod ground;
mod stand_ins;
mod tiles;
mod wardrobe;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

pub use framing::overlook;
use glam::{Affine3A, Quat, Vec3};
use riser_frame::{Frame, Light};
use riser_play::{Instance, Ray, Seed, SequenceId, Tags};
use riser_warcraft::{Class, Clip, Object, ObjectId, Point, Time, World};
pub use stand_ins::StandIn;
use tiles::Tiles;
use wardrobe::Wardrobe;

use crate::{Actor, Report, Stage, Team};

/// How far from its place an object's model is taken to reach, before it is loaded.
const REACH: f32 = 768.0;
/// After a longer jump in time, effects start afresh.
const LONGEST_STEP: Duration = Duration::from_secs(1);

/// What it takes to draw a [`World`] at any moment and from any camera. Models are loaded as they come into view.
#[derive(Clone, Debug)]
pub struct MapScene {
    /// The light.
    pub sun: Light,
    /// Whether the cells on which no unit can stand are shown in red.
    pub pathing: bool,
    stage: Stage,
    /// The object that each of the stage's actors plays.
    cast: Vec<ObjectId>,
    shown: Time,
    tiles: Arc<Tiles>,
    wardrobe: Arc<Mutex<Wardrobe>>,
}

impl MapScene {
    /// A scene for the runs of one map. `effects` is as for a [`Loader`](crate::Loader).
    pub fn new(world: &World, effects: bool) -> Self {
        let mut wardrobe = Wardrobe::new(world, effects);
        let (mut stage, terrain) = (Stage::default(), world.terrain().clone());
        stage.set_ground(move |at| terrain.height(Point::new(at.x, at.y)));
        Self {
            sun: stage.sun,
            pathing: false,
            stage,
            cast: Vec::new(),
            shown: world.now(),
            tiles: Arc::new(wardrobe.tiles(world.map())),
            wardrobe: Arc::new(Mutex::new(wardrobe)),
        }
    }

    /// What this scene and its clones have looked for, stood in for or left out so far.
    pub fn report(&self) -> Report {
        lock(&self.wardrobe).report()
    }

    /// The actor that played an object in the last frame, if it was in view.
    pub fn actor(&self, object: ObjectId) -> Option<&Actor> {
        Some(&self.stage.actors[self.cast.iter().position(|&id| id == object)?])
    }

    /// Replaces what `frame` holds with the world as it is now, seen by the frame's camera.
    pub fn record(&mut self, world: &World, frame: &mut Frame) {
        self.catch_up(world.now());
        self.recast(world, frame);
        self.stage.sun = self.sun;
        self.stage.record(frame);
        ground::record(world, &self.tiles, self.sun, self.pathing, frame);
    }

    fn catch_up(&mut self, now: Time) {
        let step = now.since(self.shown);
        if now < self.shown || step > LONGEST_STEP {
            self.stage.actors.clear();
            self.cast.clear();
        }
        self.stage.step(step);
        self.shown = now;
    }

    /// Gives each object in view an actor, which is the one it had if it was in view before.
    fn recast(&mut self, world: &World, frame: &Frame) {
        let mut before: HashMap<_, _> = self.cast.drain(..).zip(self.stage.actors.drain(..)).collect();
        let mut wardrobe = lock(&self.wardrobe);
        // The places of the actors that units may stand on. Units come last, so that these are posed by then.
        let mut platforms = HashMap::new();
        let classes = [Class::Doodad, Class::Destructable, Class::Item, Class::Unit];
        for object in classes.into_iter().flat_map(|class| world.objects_of(class)) {
            let scale = Vec3::from(object.scale);
            let reach = REACH * scale.max_element();
            if object.hidden || !frame.camera.may_see(lifted(object.at, object.z), reach, frame.size) {
                continue;
            }
            let look = world.look(object);
            let Some((asset, stand_in)) = wardrobe.model(object, &look) else { continue };
            let kept = before.remove(&object.id).filter(|actor| Arc::ptr_eq(actor.asset(), &asset));
            let mut actor = kept.unwrap_or_else(|| Actor::new(asset, seed_at(object.at)));
            wardrobe.dress(&mut actor, &look, stand_in);
            actor.team = Team::of_player(object.owner.0.into());

            let z = match object.kind.class {
                Class::Unit | Class::Item => world.standing_height(object.at, |platform| {
                    top_of(&mut self.stage.actors[*platforms.get(&platform.id)?], object.at)
                }),
                _ if stand_in == Some(StandIn::Wall) => height_of_wall(world, object),
                _ => object.z,
            };
            let turn = Quat::from_rotation_z(object.facing.to_radians());
            let place = Affine3A::from_scale_rotation_translation(scale, turn, lifted(object.at, z));
            actor.instance.set_transform(place);
            show_clip(&mut actor.instance, &object.clip, world.now());
            platforms.extend(object.kind.walkable.then_some((object.id, self.cast.len())));
            self.cast.push(object.id);
            self.stage.actors.push(actor);
        }
    }
}

fn lock(wardrobe: &Mutex<Wardrobe>) -> MutexGuard<'_, Wardrobe> {
    wardrobe.lock().unwrap_or_else(PoisonError::into_inner)
}

fn lifted(Point { x, y }: Point, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Neighbouring torches must not flicker as one.
fn seed_at(Point { x, y }: Point) -> Seed {
    Seed(x.to_bits().into()).child(y.to_bits().into())
}

/// The world keeps the time and the queue, so that a pose does not depend on which frames were drawn before it.
fn show_clip(instance: &mut Instance, clip: &Clip, now: Time) {
    let model = instance.model();
    let asked = [&*clip.name, "stand"].into_iter().find_map(|name| model.usual_sequence(Tags::of(name)));
    let (id, clock) = (asked.unwrap_or(SequenceId(0)), now.since(Time::START));
    let length = model.sequences().get(id.index()).map(|it| it.length()).unwrap_or_default();
    if instance.sequence() != Some(id) {
        instance.play(id);
    }
    instance.seek(clip.since.map_or(clock + 2 * length, |since| now.since(since)), clock);
}

/// The world Z of an actor's mesh at a point, if it reaches there.
fn top_of(actor: &mut Actor, at: Point) -> Option<f32> {
    let origin = lifted(at, actor.instance.transform().translation.z + 2.0 * REACH);
    Some(origin.z - actor.instance.pose(None).pick_mesh(Ray { origin, direction: Vec3::NEG_Z })?.distance)
}

/// A wall lies on the ground, perhaps at the bottom of a pit. Its stand-in is level with the highest deck beside it.
fn height_of_wall(world: &World, wall: &Object) -> f32 {
    const BESIDE: f32 = 240.0;
    let decks = world.objects_of(Class::Destructable).filter(|it| it.kind.is_elevator());
    let beside = decks.filter(|deck| deck.at.distance(wall.at) < BESIDE);
    beside.map(|deck| world.drawn_height(deck)).fold(wall.z, f32::max)
}
