//! The functions and variables that the world gives a script.
//!
//! Beside the game's natives stand those helpers of its script library that triggers need. A script that defines a
//! helper itself, as the user's own Blizzard.j does, uses its own.

mod destructables;
mod game;
mod groups;
mod places;
mod queue;
mod triggers;
mod units;
mod variables;
mod waits;

use riser_jass::{Handle, Host, Memory, Native, Value, Variable, convertible, standard_natives};

pub(crate) use self::game::Game;
use crate::{ObjectId, Player, Point, Rect, TypeId, World, world::resource::Set};

/// The `null` handle.
const NULL: Handle = Handle(0);

/// The [`World::weight`] at which a script is stopped.
const MOST_WEIGHT: usize = 1 << 22;

impl Host for World {
    fn natives() -> Vec<Native<Self>> {
        let families = [
            standard_natives,
            destructables::natives,
            game::natives,
            groups::natives,
            places::natives,
            queue::natives,
            triggers::natives,
            units::natives,
            variables::natives,
            waits::natives,
        ];
        families.into_iter().flat_map(|family| family()).collect()
    }

    fn is_full(&self) -> bool {
        self.weight() > MOST_WEIGHT
    }

    fn variables() -> Vec<Variable> {
        variables::declared()
    }

    #[inline]
    fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }
}

convertible!(<> World, TypeId: Integer,
    |_, value| Some(TypeId(value.0.to_be_bytes())),
    |_, id| Value(u32::from_be_bytes(id.0)));
convertible!(<> World, Player: Handle,
    |world, value| world.resources.get(Handle(value.0)).copied(),
    |_, player| Value(player.handle().0));
convertible!(<> World, ObjectId: Handle,
    |world, value| world.resources.get(Handle(value.0)).copied(),
    |world, id| Value(world.object(id).handle.0));

/// These are passed as copies, and returned as new handles.
macro_rules! by_value {
    ($($type:ty),*) => {
        $(convertible!(<> World, $type: Handle,
            |world, value| world.resources.get(Handle(value.0)).cloned(),
            |world, made| Value(world.resources.add(made).0));)*
    };
}

by_value!(Point, Rect, Set);
