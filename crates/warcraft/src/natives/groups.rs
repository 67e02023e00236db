//! Groups, forces, and every kind of enumeration.

use riser_jass::{Function, Handle, Native, natives};

use super::NULL;
use crate::{
    Class, Object, ObjectId, Player, Point, Rect, TypeId, World,
    world::{resource::Set, thread::Context},
};

/// Places in [`Context::picked`].
const DESTRUCTABLE: usize = Class::Destructable as usize;
const UNIT: usize = Class::Unit as usize;
const ITEM: usize = Class::Item as usize;
const PLAYER: usize = Class::ALL.len();

impl World {
    fn members(&mut self, set: Handle) -> Option<&mut Vec<Handle>> {
        self.resources.get_mut::<Set>(set).map(|set| &mut set.0)
    }

    fn add_member(&mut self, set: Handle, member: Handle) -> Option<bool> {
        let members = self.members(set)?;
        let is_new = member != NULL && !members.contains(&member);
        members.extend(is_new.then_some(member));
        Some(is_new)
    }

    fn remove_member(&mut self, set: Handle, member: Handle) -> Option<bool> {
        let members = self.members(set)?;
        members.iter().position(|&kept| kept == member).map(|place| members.remove(place) == member)
    }

    fn filtered(&mut self, Set(mut members): Set, filter: Handle) -> Set {
        members.retain(|&filtered| self.passes(filter, Context { filtered, ..self.threads.context }));
        Set(members)
    }

    fn select(&mut self, class: Class, wanted: impl Fn(&Object) -> bool, filter: Handle) -> Set {
        let found = self.objects_of(class).filter(|object| wanted(object)).map(|object| object.handle);
        self.filtered(Set(found.collect()), filter)
    }

    /// A search by place passes over hidden units and carried items.
    fn select_where(&mut self, class: Class, within: impl Fn(Point) -> bool, filter: Handle) -> Set {
        let is_there = |object: &Object| object.carrier.is_none() && !(object.hidden && class == Class::Unit);
        self.select(class, |object| is_there(object) && within(object.at), filter)
    }

    fn select_in(&mut self, class: Class, area: Rect, filter: Handle) -> Set {
        self.select_where(class, |at| area.contains(at), filter)
    }

    fn select_near(&mut self, class: Class, center: Point, radius: f32, filter: Handle) -> Set {
        self.select_where(class, |at| at.distance(center) <= radius, filter)
    }

    fn for_each(&mut self, slot: usize, Set(members): Set, action: Option<Function>) -> Option<()> {
        let mut context = self.threads.context;
        for member in members {
            context.picked[slot] = member;
            self.call(action?, context);
        }
        Some(())
    }

    fn for_each_in(&mut self, class: Class, area: Rect, filter: Handle, action: Option<Function>) {
        let found = self.select_in(class, area, filter);
        self.for_each(class as usize, found, action);
    }

    /// The units of a group that have not been removed from the game.
    fn units<'a>(&'a self, group: &'a Set) -> impl Iterator<Item = &'a Object> {
        group.0.iter().filter_map(|&unit| self.resources.get(unit)).map(|&id| self.object(id))
    }

    /// Rolls once for each member, as the library does, so that both leave the dice alike.
    fn pick_at_random(&mut self, Set(members): Set) -> Option<Handle> {
        members
            .into_iter()
            .zip(1..)
            .filter(|&(_, seen)| self.random_integer(1, seen) == 1)
            .last()
            .map(|(member, _)| member)
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        CreateGroup | CreateForce() -> Set = Set::default();
        DestroyGroup | DestroyForce(set: Handle) = world.resources.destroy::<Set>(set);
        GroupClear | ForceClear(set: Handle) = world.members(set)?.clear();
        GroupAddUnit | ForceAddPlayer(set: Handle, member: Handle) -> bool = world.add_member(set, member)?;
        GroupAddUnitSimple | ForceAddPlayerSimple(member: Handle, set: Handle) = world.add_member(set, member);
        GroupRemoveUnit | ForceRemovePlayer(set: Handle, member: Handle) -> bool = world.remove_member(set, member)?;
        GroupRemoveUnitSimple | ForceRemovePlayerSimple(member: Handle, set: Handle) = world.remove_member(set, member);
        GroupAddGroup(from: Set, to: Handle) = from.0.into_iter().for_each(|unit| _ = world.add_member(to, unit));
        GroupRemoveGroup(these: Set, from: Handle) = world.members(from)?.retain(|unit| !these.0.contains(unit));
        IsUnitInGroup | IsPlayerInForce(member: Handle, set: Handle) -> bool = world.members(set)?.contains(&member);
        FirstOfGroup(group: Handle) -> ObjectId = world.units(world.resources.get(group)?).next()?.id;
        CountUnitsInGroup | BlzGroupGetSize(group: Set) -> i32 = world.units(&group).count() as i32;
        CountPlayersInForceBJ(force: Set) -> i32 = force.0.len() as i32;
        IsUnitGroupEmptyBJ(group: Set) -> bool = world.units(&group).next().is_none();
        IsUnitGroupDeadBJ(group: Set) -> bool = !world.units(&group).any(Object::is_alive);
        GroupPickRandomUnit | ForcePickRandomPlayer(set: Set) -> Handle = world.pick_at_random(set)?;

        ForGroup | ForGroupBJ(group: Set, action: Option<Function>) =
            world.for_each(UNIT, Set(world.units(&group).map(|unit| unit.handle).collect()), action);
        ForForce(force: Set, action: Option<Function>) = world.for_each(PLAYER, force, action);
        GetEnumUnit() -> Handle = world.threads.context.picked[UNIT];
        GetEnumItem() -> Handle = world.threads.context.picked[ITEM];
        GetEnumDestructable() -> Handle = world.threads.context.picked[DESTRUCTABLE];
        GetEnumPlayer() -> Handle = world.threads.context.picked[PLAYER];
        GetFilterUnit | GetFilterItem | GetFilterDestructable | GetFilterPlayer() -> Handle = world.threads.context.filtered;

        ForceEnumPlayers(force: Handle, filter: Handle) = *world.members(force)? = world.filtered(world.game.players(), filter).0;
        GetPlayersMatching(filter: Handle) -> Set = world.filtered(world.game.players(), filter);
        GetForceOfPlayer(player: Player) -> Set = Set(vec![player.handle()]);

        GroupEnumUnitsInRect(group: Handle, area: Rect, filter: Handle) =
            *world.members(group)? = world.select_in(Class::Unit, area, filter).0;
        GroupEnumUnitsInRange(group: Handle, x: f32, y: f32, radius: f32, filter: Handle) =
            *world.members(group)? = world.select_near(Class::Unit, Point::new(x, y), radius, filter).0;
        GroupEnumUnitsInRangeOfLoc(group: Handle, at: Point, radius: f32, filter: Handle) =
            *world.members(group)? = world.select_near(Class::Unit, at, radius, filter).0;
        GroupEnumUnitsOfPlayer(group: Handle, player: Player, filter: Handle) =
            *world.members(group)? = world.select(Class::Unit, |unit| unit.owner == player, filter).0;
        GetUnitsInRectAll(area: Rect) -> Set = world.select_in(Class::Unit, area, NULL);
        GetUnitsInRectMatching(area: Rect, filter: Handle) -> Set = world.select_in(Class::Unit, area, filter);
        GetUnitsInRectOfPlayer(area: Rect, player: Player) -> Set =
            world.select(Class::Unit, |unit| unit.owner == player && !unit.hidden && area.contains(unit.at), NULL);
        GetUnitsInRangeOfLocAll(radius: f32, at: Point) -> Set = world.select_near(Class::Unit, at, radius, NULL);
        GetUnitsInRangeOfLocMatching(radius: f32, at: Point, filter: Handle) -> Set =
            world.select_near(Class::Unit, at, radius, filter);
        GetUnitsOfPlayerAll(player: Player) -> Set = world.select(Class::Unit, |unit| unit.owner == player, NULL);
        GetUnitsOfPlayerMatching(player: Player, filter: Handle) -> Set =
            world.select(Class::Unit, |unit| unit.owner == player, filter);
        GetUnitsOfTypeIdAll(id: TypeId) -> Set = world.select(Class::Unit, |unit| unit.kind.id == id, NULL);
        GetUnitsOfPlayerAndTypeId(player: Player, id: TypeId) -> Set =
            world.select(Class::Unit, |unit| unit.owner == player && unit.kind.id == id, NULL);
        CountLivingPlayerUnitsOfTypeId(id: TypeId, player: Player) -> i32 = world
            .select(Class::Unit, |unit| unit.owner == player && unit.kind.id == id && unit.is_alive(), NULL).0.len() as i32;

        EnumItemsInRect(area: Rect, filter: Handle, action: Option<Function>) = world.for_each_in(Class::Item, area, filter, action);
        EnumItemsInRectBJ(area: Rect, action: Option<Function>) = world.for_each_in(Class::Item, area, NULL, action);
        EnumDestructablesInRect(area: Rect, filter: Handle, action: Option<Function>) =
            world.for_each_in(Class::Destructable, area, filter, action);
        EnumDestructablesInRectAll(area: Rect, action: Option<Function>) =
            world.for_each_in(Class::Destructable, area, NULL, action);
        EnumDestructablesInCircleBJ(radius: f32, at: Point, action: Option<Function>) = {
            let found = world.select_near(Class::Destructable, at, radius, NULL);
            world.for_each(DESTRUCTABLE, found, action)
        };
        RandomDestructableInRectBJ(area: Rect, filter: Handle) -> Handle = {
            let found = world.select_in(Class::Destructable, area, filter);
            world.pick_at_random(found)?
        };
        RandomDestructableInRectSimpleBJ(area: Rect) -> Handle = {
            let found = world.select_in(Class::Destructable, area, NULL);
            world.pick_at_random(found)?
        };
    }
}
