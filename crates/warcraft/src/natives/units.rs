//! Units and items, as things with a place, an owner and life.

use riser_jass::{Handle, Native, natives};

use super::NULL;
use crate::{Class, Object, ObjectId, Player, Point, TypeId, World, world::resource::Set};

const LIFE: Handle = Handle(0);
const MAX_LIFE: Handle = Handle(1);
const HERO: Handle = Handle(0);
const DEAD: Handle = Handle(1);
const GROUND: Handle = Handle(4);
/// Bounds the work of one call.
const MAX_UNITS_AT_ONCE: i32 = 1000;

impl Object {
    fn state(&self, state: Handle) -> Option<f32> {
        [(LIFE, self.life), (MAX_LIFE, self.max_life)]
            .into_iter()
            .find(|&(known, _)| known == state)
            .map(|(_, value)| value)
    }
}

impl World {
    fn create_units(&mut self, count: i32, id: TypeId, owner: Player, at: Point, facing: f32) -> Handle {
        let create = |_| {
            let unit = self.create_unit(owner, id, at, facing);
            self.remember_object("bj_lastCreatedUnit", unit)
        };
        let (made, group) = (
            Set((0..count.min(MAX_UNITS_AT_ONCE)).map(create).collect()),
            self.recall("bj_lastCreatedGroup"),
        );
        self.resources.get_mut(group).map_or(NULL, |members| {
            *members = made;
            group
        })
    }

    fn create_item(&mut self, id: TypeId, at: Point) -> ObjectId {
        self.create_movable(Class::Item, id, at, 270.0)
    }

    fn inventory(&self, unit: ObjectId) -> impl Iterator<Item = &Object> {
        self.objects_of(Class::Item).filter(move |item| item.carrier == Some(unit))
    }

    fn hand_over(&mut self, item: ObjectId, carrier: Option<ObjectId>) -> bool {
        let object = self.object_mut(item);
        object.hidden = carrier.is_some();
        if let Some(last) = std::mem::replace(&mut object.carrier, carrier) {
            self.move_to(item, self.object(last).at);
        }
        true
    }

    fn give_new_item(&mut self, unit: ObjectId, id: TypeId) -> ObjectId {
        let item = self.create_item(id, self.object(unit).at);
        self.hand_over(item, Some(unit));
        item
    }

    fn place_facing(&mut self, unit: ObjectId, at: Point, facing: f32) {
        self.move_near(unit, at);
        self.object_mut(unit).facing = facing;
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        GetWidgetX | GetUnitX | GetItemX | GetDestructableX(id: ObjectId) -> f32 = world.object(id).at.x;
        GetWidgetY | GetUnitY | GetItemY | GetDestructableY(id: ObjectId) -> f32 = world.object(id).at.y;
        GetUnitLoc | GetItemLoc | GetDestructableLoc(id: ObjectId) -> Point = world.object(id).at;
        GetUnitTypeId | GetItemTypeId | GetDestructableTypeId(id: ObjectId) -> TypeId = world.object(id).kind.id;
        GetWidgetLife | GetDestructableLife(id: ObjectId) -> f32 = world.object(id).life;
        SetWidgetLife | SetDestructableLife | SetUnitLifeBJ(id: ObjectId, life: f32) = world.set_life(id, life);
        SetUnitLifePercentBJ | SetDestructableLifePercentBJ(id: ObjectId, percent: f32) =
            world.set_life(id, world.object(id).max_life * percent * 0.01);
        KillUnit | ExplodeUnitBJ | KillDestructable(id: ObjectId) = world.kill(id);
        RemoveUnit | RemoveItem | RemoveDestructable(id: ObjectId) = world.remove(id);
        UnitAlive | IsUnitAliveBJ | IsDestructableAliveBJ(id: ObjectId) -> bool = world.object(id).is_alive();
        IsUnitDeadBJ | IsDestructableDeadBJ(widget: Handle) -> bool =
            world.resources.get(widget).is_none_or(|&id| !world.object(id).is_alive());
        ShowUnit | SetItemVisible | ShowDestructable(id: ObjectId, show: bool) = world.object_mut(id).hidden = !show;
        SetItemVisibleBJ | ShowDestructableBJ(show: bool, id: ObjectId) = world.object_mut(id).hidden = !show;
        GetUnitUserData | GetItemUserData(id: ObjectId) -> i32 = world.object(id).user_data;
        SetUnitUserData | SetItemUserData(id: ObjectId, data: i32) = world.object_mut(id).user_data = data;
        SetUnitPosition | SetItemPosition(id: ObjectId, x: f32, y: f32) = world.move_near(id, Point::new(x, y));
        SetUnitPositionLoc | SetItemPositionLoc(id: ObjectId, at: Point) = world.move_near(id, at);

        CreateUnit(owner: Player, id: TypeId, x: f32, y: f32, facing: f32) -> ObjectId =
            world.create_unit(owner, id, Point::new(x, y), facing);
        BlzCreateUnitWithSkin(owner: Player, id: TypeId, x: f32, y: f32, facing: f32, _: TypeId) -> ObjectId =
            world.create_unit(owner, id, Point::new(x, y), facing);
        CreateUnitAtLoc(owner: Player, id: TypeId, at: Point, facing: f32) -> ObjectId = world.create_unit(owner, id, at, facing);
        CreateNUnitsAtLoc(count: i32, id: TypeId, owner: Player, at: Point, facing: f32) -> Handle =
            world.create_units(count, id, owner, at, facing);
        CreateNUnitsAtLocFacingLocBJ(count: i32, id: TypeId, owner: Player, at: Point, towards: Point) -> Handle =
            world.create_units(count, id, owner, at, at.bearing(towards));
        ReviveHero(hero: ObjectId, x: f32, y: f32, _: bool) -> bool = {
            world.revive(hero, 0.0, false);
            world.move_near(hero, Point::new(x, y));
            true
        };
        ReviveHeroLoc(hero: ObjectId, at: Point, _: bool) -> bool = {
            world.revive(hero, 0.0, false);
            world.move_near(hero, at);
            true
        };
        SetUnitX(unit: ObjectId, x: f32) = world.move_to(unit, Point { x, ..world.object(unit).at });
        SetUnitY(unit: ObjectId, y: f32) = world.move_to(unit, Point { y, ..world.object(unit).at });
        SetUnitPositionLocFacingBJ(unit: ObjectId, at: Point, facing: f32) = world.place_facing(unit, at, facing);
        SetUnitPositionLocFacingLocBJ(unit: ObjectId, at: Point, towards: Point) = world.place_facing(unit, at, at.bearing(towards));
        GetUnitFacing(unit: ObjectId) -> f32 = world.object(unit).facing;
        SetUnitFacing(unit: ObjectId, facing: f32) = world.object_mut(unit).facing = facing;
        SetUnitFacingTimed(unit: ObjectId, facing: f32, _: f32) = world.object_mut(unit).facing = facing;
        SetUnitScale(unit: ObjectId, scale: f32, _: f32, _: f32) = world.object_mut(unit).scale = [scale; 3];
        SetUnitAnimation(unit: ObjectId, clip: String) = world.start_clip(unit, &clip);
        ResetUnitAnimation(unit: ObjectId) = world.start_clip(unit, "stand");
        SetUnitPathing(unit: ObjectId, on: bool) = world.object_mut(unit).ignores_pathing = !on;
        GetOwningPlayer(unit: ObjectId) -> Player = world.object(unit).owner;
        SetUnitOwner | RescueUnitBJ(unit: ObjectId, owner: Player, _: bool) = world.object_mut(unit).owner = owner;
        IsUnitOwnedByPlayer(unit: ObjectId, player: Player) -> bool = world.object(unit).owner == player;
        IsUnit(a: Handle, b: Handle) -> bool = a == b;
        IsUnitInRange(a: ObjectId, b: ObjectId, range: f32) -> bool = world.object(a).at.distance(world.object(b).at) <= range;
        IsUnitInRangeXY(unit: ObjectId, x: f32, y: f32, range: f32) -> bool =
            world.object(unit).at.distance(Point::new(x, y)) <= range;
        IsUnitInRangeLoc(unit: ObjectId, at: Point, range: f32) -> bool = world.object(unit).at.distance(at) <= range;
        IsUnitType(unit: ObjectId, sort: Handle) -> bool = match sort {
            HERO => world.object(unit).kind.id.0[0].is_ascii_uppercase(),
            DEAD => !world.object(unit).is_alive(),
            _ => sort == GROUND,
        };
        GetUnitState(unit: ObjectId, state: Handle) -> f32 = world.object(unit).state(state)?;
        GetUnitStateSwap(state: Handle, unit: ObjectId) -> f32 = world.object(unit).state(state)?;
        GetUnitLifePercent(unit: ObjectId) -> f32 = world.object(unit).life / world.object(unit).max_life * 100.0;
        SetUnitState(unit: ObjectId, state: Handle, value: f32) = (state == LIFE).then(|| world.set_life(unit, value));
        ShowUnitHide(unit: ObjectId) = world.object_mut(unit).hidden = true;
        ShowUnitShow(unit: ObjectId) = world.object_mut(unit).hidden = false;
        IsUnitHidden | IsUnitHiddenBJ(unit: ObjectId) -> bool = world.object(unit).hidden;
        PauseUnit(unit: ObjectId, pause: bool) = world.object_mut(unit).paused = pause;
        PauseUnitBJ(pause: bool, unit: ObjectId) = world.object_mut(unit).paused = pause;
        IsUnitPaused | IsUnitPausedBJ(unit: ObjectId) -> bool = world.object(unit).paused;

        CreateItem(id: TypeId, x: f32, y: f32) -> ObjectId = world.create_item(id, Point::new(x, y));
        BlzCreateItemWithSkin(id: TypeId, x: f32, y: f32, _: TypeId) -> ObjectId = world.create_item(id, Point::new(x, y));
        CreateItemLoc(id: TypeId, at: Point) -> Handle = {
            let item = world.create_item(id, at);
            world.remember_object("bj_lastCreatedItem", item)
        };
        UnitAddItem(unit: ObjectId, item: ObjectId) -> bool = world.hand_over(item, Some(unit));
        UnitAddItemSwapped(item: ObjectId, unit: ObjectId) -> bool = world.hand_over(item, Some(unit));
        UnitAddItemById(unit: ObjectId, id: TypeId) -> ObjectId = world.give_new_item(unit, id);
        UnitAddItemByIdSwapped(id: TypeId, unit: ObjectId) -> Handle = {
            let item = world.give_new_item(unit, id);
            world.remember_object("bj_lastCreatedItem", item)
        };
        UnitRemoveItem(_: ObjectId, item: ObjectId) = world.hand_over(item, None);
        UnitRemoveItemSwapped(item: ObjectId, _: ObjectId) = world.hand_over(item, None);
        IsItemOwned(item: ObjectId) -> bool = world.object(item).carrier.is_some();
        UnitHasItem(unit: ObjectId, item: ObjectId) -> bool = world.object(item).carrier == Some(unit);
        UnitItemInSlot(unit: ObjectId, slot: i32) -> ObjectId = world.inventory(unit).nth(slot.try_into().ok()?)?.id;
        UnitItemInSlotBJ(unit: ObjectId, slot: i32) -> ObjectId = world.inventory(unit).nth(usize::try_from(slot).ok()?.checked_sub(1)?)?.id;
        UnitHasItemOfTypeBJ(unit: ObjectId, id: TypeId) -> bool = world.inventory(unit).any(|item| item.kind.id == id);
        GetItemOfTypeFromUnitBJ(unit: ObjectId, id: TypeId) -> ObjectId = world.inventory(unit).find(|item| item.kind.id == id)?.id;
    }
}
