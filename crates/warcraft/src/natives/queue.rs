//! The library's queue of triggers, by which campaign maps play one scene at a time.

use std::{collections::VecDeque, time::Duration};

use riser_jass::{Handle, Native, natives};

use crate::{World, world::Task};

const CAPACITY: usize = 100;
/// How long a trigger may keep the others waiting.
const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Clone, Default)]
pub struct Queue {
    /// Each trigger, and whether its conditions are checked. The first is the one that is running.
    waiting: VecDeque<(Handle, bool)>,
    generation: u32,
}

impl World {
    /// Starts the first trigger whose conditions hold, and drops those before it.
    fn serve_queue(&mut self) {
        self.game.queue.generation += 1;
        while let Some(&(trigger, check)) = self.game.queue.waiting.front() {
            let generation = self.game.queue.generation;
            if self.run_trigger(trigger, check) {
                return self.schedule(self.now() + PATIENCE, Task::QueueTimeout { generation });
            }
            self.game.queue.waiting.pop_front();
        }
    }

    fn leave_queue(&mut self, place: usize) {
        if self.game.queue.waiting.remove(place).is_some() && place == 0 {
            self.serve_queue();
        }
    }

    pub(crate) fn time_out_queue(&mut self, generation: u32) {
        if generation == self.game.queue.generation {
            self.leave_queue(0);
        }
    }

    fn place_in_queue(&self, trigger: Handle) -> Option<usize> {
        self.game.queue.waiting.iter().position(|&(waiting, _)| waiting == trigger)
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        QueuedTriggerAddBJ(trigger: Handle, check: bool) -> bool = {
            let ahead = Some(world.game.queue.waiting.len()).filter(|&ahead| ahead < CAPACITY)?;
            world.game.queue.waiting.push_back((trigger, check));
            if ahead == 0 {
                world.serve_queue();
            }
            true
        };
        QueuedTriggerRemoveBJ(trigger: Handle) = world.leave_queue(world.place_in_queue(trigger)?);
        QueuedTriggerDoneBJ() = world.leave_queue(0);
        QueuedTriggerClearBJ() = world.game.queue.waiting.clear();
        QueuedTriggerClearInactiveBJ() = world.game.queue.waiting.truncate(1);
        QueuedTriggerCountBJ() -> i32 = world.game.queue.waiting.len() as i32;
        IsTriggerQueueEmptyBJ() -> bool = world.game.queue.waiting.is_empty();
        IsTriggerQueuedBJ(trigger: Handle) -> bool = world.place_in_queue(trigger).is_some();
    }
}
