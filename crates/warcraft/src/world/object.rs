//! The things that stand on the map: their making, moving, life and death.

use std::sync::Arc;

use riser_jass::Handle;

use super::{
    thread::Context,
    trigger::{Signal, event},
};
use crate::{Class, Clip, Happening, ObjectType, Placement, Point, Rect, TypeId, World};

/// At or below this much life, the game counts a thing as dead.
const DEATH_THRESHOLD: f32 = 0.405;

/// An [`Object`] of one [`World`] and its clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(u32);

/// A player's number, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub u8);

impl Player {
    pub(crate) const SLOTS: u8 = 28;
}

/// A doodad, destructable, unit or item.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its id.
    pub id: ObjectId,
    /// Its type.
    pub kind: Arc<ObjectType>,
    /// Which of the type's models it has.
    pub variation: u32,
    /// Where it stands.
    pub at: Point,
    /// The world Z of its foot. For a unit or item, that is its [support](World::support_height).
    pub z: f32,
    /// Degrees anticlockwise from east.
    pub facing: f32,
    /// Its size along each axis.
    pub scale: [f32; 3],
    /// Its life.
    pub life: f32,
    /// Its life when it is whole.
    pub max_life: f32,
    /// A destructable's occluder height, in which an elevator keeps its level.
    pub occluder_height: f32,
    /// A unit's owner.
    pub owner: Player,
    /// Whether the script has hidden it, or a unit carries it.
    pub hidden: bool,
    /// The clip that it plays.
    pub clip: Clip,
    pub(crate) handle: Handle,
    pub(crate) removed: bool,
    pub(crate) paused: bool,
    pub(crate) ignores_pathing: bool,
    pub(crate) user_data: i32,
    pub(crate) carrier: Option<ObjectId>,
}

impl Object {
    /// Whether it has life. A wall is closed while it is alive.
    pub fn is_alive(&self) -> bool {
        self.life > 0.0
    }

    /// The ground that a destructable covers while it is alive. It is only a point if its size is unknown.
    pub fn footprint(&self) -> Rect {
        let reach = self.turned(self.kind.footprint.reach);
        Rect::around(self.at, reach.x, reach.y)
    }

    /// Footprints are drawn facing south, and turn by right angles only.
    fn turned(&self, Point { x, y }: Point) -> Point {
        match ((self.facing / 90.0).round() as i32).rem_euclid(4) {
            0 => Point::new(-y, x),
            1 => Point::new(-x, -y),
            2 => Point::new(y, -x),
            _ => Point::new(x, y),
        }
    }
}

impl World {
    /// Everything on the map, in the order of its making.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| !object.removed)
    }

    /// Everything of one class.
    pub fn objects_of(&self, class: Class) -> impl Iterator<Item = &Object> {
        self.by_class[class as usize].iter().map(|&id| self.object(id))
    }

    /// One object.
    ///
    /// # Panics
    /// If the id is from another world.
    pub fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.0 as usize]
    }

    pub(crate) fn object_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.objects[id.0 as usize]
    }

    pub(crate) fn objects_in(&self, class: Class, area: Rect) -> impl Iterator<Item = &Object> {
        self.objects_of(class).filter(move |object| area.contains(object.at))
    }

    /// Adds a destructable, such as an elevator.
    pub fn create_destructable(&mut self, placement: Placement) -> ObjectId {
        let kind = self.map.catalog.get(Class::Destructable, placement.type_id);
        if kind.is_wall() && placement.life > 0 {
            self.note(Some(placement.at), Happening::Wall { closed: true });
        }
        self.add(kind, &placement)
    }

    /// Adds a unit.
    pub fn create_unit(&mut self, owner: Player, type_id: TypeId, at: Point, facing: f32) -> ObjectId {
        let unit = self.create_movable(Class::Unit, type_id, at, facing);
        self.object_mut(unit).owner = owner;
        self.signal_move(unit, None);
        unit
    }

    pub(crate) fn create_movable(
        &mut self,
        class: Class,
        type_id: TypeId,
        at: Point,
        facing: f32,
    ) -> ObjectId {
        let kind = self.map.catalog.get(class, type_id);
        let placement = Placement {
            facing,
            scale: [kind.scale; 3],
            ..Placement::new(type_id, at, self.support_height(at))
        };
        self.add(kind, &placement)
    }

    pub(super) fn add(&mut self, kind: Arc<ObjectType>, placement: &Placement) -> ObjectId {
        let id = ObjectId(self.objects.len() as u32);
        let Placement { variation, at, z, facing, scale, life, .. } = *placement;
        let life = if kind.class == Class::Doodad { 100 } else { life };
        self.by_class[kind.class as usize].push(id);
        if (kind.walkable || kind.is_elevator()) && !kind.is_wall() {
            self.platforms.push(id);
        }
        self.objects.push(Object {
            id,
            variation,
            at,
            z,
            facing,
            scale,
            life: kind.life * f32::from(life) / 100.0,
            max_life: kind.life,
            occluder_height: kind.occluder_height,
            owner: Player::default(),
            hidden: false,
            clip: Clip::settled(if life > 0 { "stand" } else { "death" }),
            handle: if kind.class == Class::Doodad { Handle::default() } else { self.resources.add(id) },
            removed: false,
            paused: false,
            ignores_pathing: false,
            user_data: 0,
            carrier: None,
            kind,
        });
        self.stamp(id, 1);
        id
    }

    /// Puts a unit or item at a point, whether or not it could walk there.
    pub fn move_to(&mut self, id: ObjectId, to: Point) {
        let z = self.support_height(to);
        let object = self.object_mut(id);
        if matches!(object.kind.class, Class::Doodad | Class::Destructable) {
            return;
        }
        let from = std::mem::replace(&mut object.at, to);
        object.z = z;
        if object.kind.class == Class::Unit {
            self.signal_move(id, Some(from));
        }
    }

    /// Puts a unit or item as near to a point as it can stand.
    pub(crate) fn move_near(&mut self, id: ObjectId, wanted: Point) {
        let object = self.object(id);
        let to = if object.ignores_pathing { wanted } else { self.map.pathing.nearest_walkable(wanted) };
        if wanted == object.at && to != wanted && self.threads.is_narrated() {
            self.note(Some(wanted), Happening::Nudge { to });
        }
        self.move_to(id, to);
    }

    /// Kills a living thing whose life runs out. It does nothing to the dead.
    pub(crate) fn set_life(&mut self, id: ObjectId, life: f32) {
        if life > DEATH_THRESHOLD {
            let object = self.object_mut(id);
            object.life = if object.is_alive() { life.min(object.max_life) } else { 0.0 };
        } else {
            self.kill(id);
        }
    }

    pub(crate) fn kill(&mut self, id: ObjectId) {
        if !self.object(id).is_alive() {
            return;
        }
        self.change_life(id, 0.0, "death");
        let Object { ref kind, at, handle, owner, .. } = *self.object(id);
        let class = kind.class;
        if kind.is_switch()
            || kind.is_elevator()
            || (class == Class::Destructable && !kind.is_wall() && self.threads.is_narrated())
        {
            self.note(Some(at), Happening::Death { type_id: kind.id });
        }
        if class == Class::Unit {
            self.signal(Signal::Player(owner, event::PLAYER_UNIT_DEATH), Context::about(handle));
            self.signal(Signal::Object(id, event::UNIT_DEATH), Context::about(handle));
        }
        self.signal(Signal::Object(id, event::WIDGET_DEATH), Context::about(handle));
    }

    /// Brings a dead thing back. No life, or more than it can have, means full life.
    pub(crate) fn revive(&mut self, id: ObjectId, life: f32, with_birth: bool) {
        let object = self.object(id);
        if !object.is_alive() {
            let life = if life > 0.0 { life.min(object.max_life) } else { object.max_life };
            self.change_life(id, life, if with_birth { "birth" } else { "stand" });
            if with_birth {
                self.queue_clip(id, "stand");
            }
        }
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        self.stamp(id, -1);
        let object = self.object_mut(id);
        object.removed = true;
        let (class, handle, at) = (object.kind.class, object.handle, object.at);
        if object.kind.is_wall() && object.is_alive() {
            self.note(Some(at), Happening::Wall { closed: false });
        }
        self.resources.destroy::<ObjectId>(handle);
        for list in [&mut self.by_class[class as usize], &mut self.platforms] {
            if let Ok(index) = list.binary_search(&id) {
                list.remove(index);
            }
        }
        self.settle_riders(id);
    }

    fn change_life(&mut self, id: ObjectId, life: f32, clip: &str) {
        self.stamp(id, -1);
        self.object_mut(id).life = life;
        self.stamp(id, 1);
        self.start_clip(id, clip);
        let object = self.object(id);
        if object.kind.is_wall() {
            self.note(Some(object.at), Happening::Wall { closed: life > 0.0 });
        }
    }

    /// Adds an object's footprint to the pathing, or with -1 takes it away.
    fn stamp(&mut self, id: ObjectId, count: i16) {
        let object = &self.objects[id.0 as usize];
        let footprint = if object.is_alive() { &object.kind.footprint } else { &object.kind.dead_footprint };
        for cell in footprint.blocked.iter().map(|&cell| object.turned(cell)) {
            self.map.pathing.add_blockers(object.at.offset(cell.x, cell.y), count);
        }
        if count > 0 {
            self.settle_riders(id);
        }
    }
}
