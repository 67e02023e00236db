//! Moves time: sleeping threads, timers, queued clips and the caller's steps.

use std::{collections::BTreeMap, time::Duration};

use riser_jass::Handle;

use super::{
    resource::Timer,
    thread::{Context, Job},
    trigger::{Listener, Signal},
};
use crate::{Happening, ObjectId, Point, Time, World};

/// The game's timers tick no faster than this.
const SHORTEST_PERIOD: Duration = Duration::from_micros(100);

#[derive(Clone)]
pub enum Task {
    Resume(Box<Job>),
    Expire {
        timer: Handle,
        generation: u32,
    },
    /// A unit crossed an edge that a trigger watches.
    Crossed(Listener, ObjectId),
    NextClip(ObjectId),
    /// The triggers' queue gives up on its first entry.
    QueueTimeout {
        generation: u32,
    },
    Enter(Point),
    Fire(String, Handle),
}

/// Tasks of the same moment run in the order in which they were scheduled.
#[derive(Clone, Default)]
pub struct Agenda {
    tasks: BTreeMap<(Time, u64), Task>,
    scheduled: u64,
}

impl Agenda {
    pub fn count(&self) -> usize {
        self.tasks.len()
    }
}

impl World {
    /// Lets everything happen that is due up to and including a moment. Time never runs backwards.
    pub fn run_until(&mut self, end: Time) {
        loop {
            let due = self.agenda.tasks.first_key_value().map(|(&(time, _), _)| time);
            if due != Some(self.now) {
                self.check_routes();
            }
            let Some(due) = due.filter(|&due| due <= end) else { break };
            self.now = due;
            if let Some((_, task)) = self.agenda.tasks.pop_first() {
                self.perform(task);
            }
        }
        self.now = self.now.max(end);
    }

    pub(crate) fn schedule(&mut self, time: Time, task: Task) {
        self.agenda.scheduled += 1;
        self.agenda.tasks.insert((time.max(self.now), self.agenda.scheduled), task);
    }

    pub(super) fn perform(&mut self, task: Task) {
        match task {
            Task::Resume(job) => self.resume(*job),
            Task::Expire { timer, generation } => _ = self.expire(timer, generation),
            Task::Crossed(listener, unit) => self.notify(&listener, Context::about(self.object(unit).handle)),
            Task::NextClip(object) => self.advance_clip(object),
            Task::QueueTimeout { generation } => self.time_out_queue(generation),
            Task::Enter(at) => _ = self.enter(at),
            Task::Fire(name, trigger) => {
                self.note(None, Happening::Trigger { name });
                self.execute(trigger, Context::default());
            }
        }
    }

    /// Sets a timer running with this long to go.
    pub(crate) fn wind(&mut self, handle: Handle, left: Duration) -> Option<()> {
        let timer = self.resources.get_mut::<Timer>(handle)?;
        let due = self.now + if timer.periodic { left.max(SHORTEST_PERIOD) } else { left };
        (timer.due, timer.generation) = (Some(due), timer.generation.wrapping_add(1));
        let task = Task::Expire { timer: handle, generation: timer.generation };
        self.schedule(due, task);
        Some(())
    }

    fn expire(&mut self, handle: Handle, generation: u32) -> Option<()> {
        let timer = self.resources.get_mut::<Timer>(handle)?;
        timer.due.take_if(|_| timer.generation == generation)?;
        timer.left = Duration::ZERO;
        let Timer { callback, periodic, timeout, .. } = *timer;
        if periodic {
            // A crowd of fast timers is work even if they call nothing.
            let delay = self.threads.pay_to_start(self.now).unwrap_or_default();
            self.wind(handle, timeout.max(delay));
        }
        let context = Context { timer: handle, ..Context::default() };
        if let Some(callback) = callback {
            self.call(callback, context);
        }
        self.signal(Signal::Expiry(handle), context);
        Some(())
    }
}
