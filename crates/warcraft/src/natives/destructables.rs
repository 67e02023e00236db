//! Destructables, elevators and doodads' clips.

use riser_jass::{Handle, Native, natives};

use crate::{Class, Level, ObjectId, Placement, Point, Rect, Side, TypeId, WallState, World};

const WHOLE: u8 = 100;
const DEAD: u8 = 0;
const GATE_CLOSE: i32 = 0;
const GATE_OPEN: i32 = 1;
const GATE_DESTROY: i32 = 2;

/// The facing, scale and variation of a new destructable.
type Shape = (f32, f32, i32);

impl World {
    fn spawn_destructable(
        &mut self,
        id: TypeId,
        at: Point,
        z: Option<f32>,
        (facing, scale, variation): Shape,
        life: u8,
    ) -> ObjectId {
        let placement = Placement::new(id, at, z.unwrap_or_else(|| self.terrain().height(at)));
        self.create_destructable(Placement {
            facing,
            scale: [scale; 3],
            variation: variation.max(0) as u32,
            life,
            ..placement
        })
    }

    fn spawn_and_remember(&mut self, id: TypeId, at: Point, shape: Shape, life: u8) -> Handle {
        let made = self.spawn_destructable(id, at, None, shape, life);
        self.remember_object("bj_lastCreatedDestructable", made)
    }

    fn operate_gate(&mut self, gate: ObjectId, operation: i32) {
        match operation {
            GATE_CLOSE => self.revive(gate, 0.0, true),
            GATE_OPEN | GATE_DESTROY => self.kill(gate),
            _ => return,
        }
        self.play_clip(gate, ["stand", "death alternate", "death"][operation as usize]);
    }

    /// `hide` and `show` are commands, not clips.
    fn animate_doodads(&mut self, doodads: Vec<ObjectId>, clip: &str) {
        for doodad in doodads {
            match &*clip.to_ascii_lowercase() {
                command @ ("hide" | "show") => self.object_mut(doodad).hidden = command == "hide",
                _ => self.play_clip(doodad, clip),
            }
        }
    }

    fn doodads_in(&self, area: Rect, id: TypeId) -> Vec<ObjectId> {
        self.objects_in(Class::Doodad, area)
            .filter(|doodad| doodad.kind.id == id)
            .map(|doodad| doodad.id)
            .collect()
    }

    fn doodads_near(&self, center: Point, radius: f32, id: TypeId, nearest_only: bool) -> Vec<ObjectId> {
        let distance = |&doodad: &ObjectId| self.object(doodad).at.distance(center);
        let near = self
            .doodads_in(Rect::around(center, radius, radius), id)
            .into_iter()
            .filter(|doodad| distance(doodad) <= radius);
        if nearest_only {
            near.min_by(|a, b| distance(a).total_cmp(&distance(b))).into_iter().collect()
        } else {
            near.collect()
        }
    }
}

fn wall_state(open: bool) -> WallState {
    if open { WallState::Open } else { WallState::Closed }
}

/// 0 is every side. The number is not a bit mask.
fn sides(number: i32) -> &'static [Side] {
    match number {
        0 => &Side::ALL,
        1..=4 => &Side::ALL[number as usize - 1..number as usize],
        _ => &[],
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        CreateDestructable(id: TypeId, x: f32, y: f32, facing: f32, scale: f32, variation: i32) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), None, (facing, scale, variation), WHOLE);
        CreateDeadDestructable(id: TypeId, x: f32, y: f32, facing: f32, scale: f32, variation: i32) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), None, (facing, scale, variation), DEAD);
        CreateDestructableZ(id: TypeId, x: f32, y: f32, z: f32, facing: f32, scale: f32, variation: i32) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), Some(z), (facing, scale, variation), WHOLE);
        CreateDeadDestructableZ(id: TypeId, x: f32, y: f32, z: f32, facing: f32, scale: f32, variation: i32) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), Some(z), (facing, scale, variation), DEAD);
        BlzCreateDestructableWithSkin(id: TypeId, x: f32, y: f32, facing: f32, scale: f32, variation: i32, _: TypeId) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), None, (facing, scale, variation), WHOLE);
        BlzCreateDeadDestructableWithSkin(id: TypeId, x: f32, y: f32, facing: f32, scale: f32, variation: i32, _: TypeId) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), None, (facing, scale, variation), DEAD);
        BlzCreateDestructableZWithSkin
            (id: TypeId, x: f32, y: f32, z: f32, facing: f32, scale: f32, variation: i32, _: TypeId) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), Some(z), (facing, scale, variation), WHOLE);
        BlzCreateDeadDestructableZWithSkin
            (id: TypeId, x: f32, y: f32, z: f32, facing: f32, scale: f32, variation: i32, _: TypeId) -> ObjectId =
            world.spawn_destructable(id, Point::new(x, y), Some(z), (facing, scale, variation), DEAD);
        CreateDestructableLoc(id: TypeId, at: Point, facing: f32, scale: f32, variation: i32) -> Handle =
            world.spawn_and_remember(id, at, (facing, scale, variation), WHOLE);
        CreateDeadDestructableLocBJ(id: TypeId, at: Point, facing: f32, scale: f32, variation: i32) -> Handle =
            world.spawn_and_remember(id, at, (facing, scale, variation), DEAD);

        GetDestructableMaxLife(id: ObjectId) -> f32 = world.object(id).max_life;
        SetDestructableMaxLife | SetDestructableMaxLifeBJ(id: ObjectId, life: f32) = world.object_mut(id).max_life = life.max(1.0);
        DestructableRestoreLife(id: ObjectId, life: f32, with_birth: bool) = world.revive(id, life, with_birth);
        SetDestructableAnimation | SetDestructableAnimationBJ(id: ObjectId, clip: String) = world.play_clip(id, &clip);
        QueueDestructableAnimation | QueueDestructableAnimationBJ | QueueUnitAnimation | QueueUnitAnimationBJ
            (id: ObjectId, clip: String) = world.queue_clip(id, &clip);
        GetDestructableOccluderHeight(id: ObjectId) -> f32 = world.object(id).occluder_height;
        SetDestructableOccluderHeight(id: ObjectId, height: f32) = world.set_occluder_height(id, height);
        ModifyGateBJ(operation: i32, gate: ObjectId) = world.operate_gate(gate, operation);

        GetElevatorHeight(deck: Handle) -> i32 =
            world.resources.get(deck).map_or(1, |&deck| world.object(deck).level().number().into());
        ChangeElevatorHeight(deck: ObjectId, level: i32) = world.change_height(deck, Level::new(level));
        // A null deck stands at the origin, and the library builds walls there.
        ChangeElevatorWalls(open: bool, which: i32, deck: Handle) = {
            let center = world.resources.get(deck).map(|&deck| world.object(deck).at);
            world.change_walls_around(center.unwrap_or_default(), sides(which), wall_state(open))
        };
        ChangeElevatorWallBlocker(x: f32, y: f32, facing: f32, open: bool) =
            world.change_wall(Point::new(x, y), facing, wall_state(open));
        NearbyElevatorExists(x: f32, y: f32) -> bool = world.stock_elevator_near(Point::new(x, y)).is_some();
        NudgeObjectsInRect(area: Rect) = world.nudge(area);

        SetDoodadAnimationRect(area: Rect, id: TypeId, clip: String, _: bool) = world.animate_doodads(world.doodads_in(area, id), &clip);
        SetDoodadAnimationRectBJ(clip: String, id: TypeId, area: Rect) = world.animate_doodads(world.doodads_in(area, id), &clip);
        SetDoodadAnimation(x: f32, y: f32, radius: f32, id: TypeId, nearest_only: bool, clip: String, _: bool) =
            world.animate_doodads(world.doodads_near(Point::new(x, y), radius, id, nearest_only), &clip);
        SetDoodadAnimationBJ(clip: String, id: TypeId, radius: f32, at: Point) =
            world.animate_doodads(world.doodads_near(at, radius, id, false), &clip);
    }
}
