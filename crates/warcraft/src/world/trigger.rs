//! Triggers: what they listen for, their conditions and their actions.

use std::collections::BTreeMap;

use riser_jass::{Function, Handle, Value};

use super::{Task, resource::Region, thread::Context};
use crate::{ObjectId, Player, Point, World};

/// The game's numbers for the events that can happen here.
pub mod event {
    use riser_jass::Handle;

    pub const TIMER_EXPIRED: Handle = Handle(4);
    pub const ENTER_REGION: Handle = Handle(5);
    pub const LEAVE_REGION: Handle = Handle(6);
    pub const PLAYER_UNIT_DEATH: Handle = Handle(20);
    pub const UNIT_DEATH: Handle = Handle(53);
    pub const WIDGET_DEATH: Handle = Handle(89);
}

/// Bounds the work of one condition that is built of `And`, `Or` and `Not`.
const MAX_TEST_PARTS: u32 = 1000;

#[derive(Clone, Default)]
pub struct Trigger {
    pub disabled: bool,
    /// Each entry begins with the handle by which the script can remove it.
    pub conditions: Vec<(Handle, Handle)>,
    pub actions: Vec<(Handle, Function)>,
    pub signals: Vec<Signal>,
    pub evaluations: u32,
    pub runs: u32,
}

/// A `boolexpr`.
#[derive(Clone, Copy)]
pub enum Test {
    Call(Function),
    And(Handle, Handle),
    Or(Handle, Handle),
    Not(Handle),
}

/// What a trigger can listen for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signal {
    Enter(Handle),
    Leave(Handle),
    Approach {
        unit: ObjectId,
        range: i32,
    },
    Expiry(Handle),
    Object(ObjectId, Handle),
    Player(Player, Handle),
    Chat(String),
    /// Something that never happens here, in words.
    Other(&'static str),
}

impl Signal {
    fn event(&self) -> Handle {
        match *self {
            Self::Enter(_) => event::ENTER_REGION,
            Self::Leave(_) => event::LEAVE_REGION,
            Self::Expiry(_) => event::TIMER_EXPIRED,
            Self::Object(_, event) | Self::Player(_, event) => event,
            _ => Handle::default(),
        }
    }
}

#[derive(Clone)]
pub struct Listener {
    trigger: Handle,
    signal: Signal,
    filter: Handle,
}

#[derive(Clone, Default)]
pub struct Listeners {
    /// Those that every move of a unit must be checked against.
    spatial: Vec<Listener>,
    keyed: BTreeMap<Signal, Vec<Listener>>,
}

impl World {
    pub(crate) fn listen(&mut self, trigger: Handle, signal: Signal, filter: Handle) -> Option<Handle> {
        self.resources.get_mut::<Trigger>(trigger)?.signals.push(signal.clone());
        let list = match signal {
            Signal::Enter(_) | Signal::Leave(_) | Signal::Approach { .. } => &mut self.listeners.spatial,
            _ => self.listeners.keyed.entry(signal.clone()).or_default(),
        };
        list.push(Listener { trigger, signal, filter });
        Some(self.resources.token())
    }

    pub(super) fn signal(&mut self, signal: Signal, context: Context) {
        for listener in self.listeners.keyed.get(&signal).cloned().unwrap_or_default() {
            self.notify(&listener, context);
        }
    }

    /// Triggers hear of a move only once the thread that made it has stopped running.
    pub(super) fn signal_move(&mut self, mover: ObjectId, from: Option<Point>) {
        let to = self.object(mover).at;
        let crossed = |listener: &&Listener| {
            let is_where_wanted = |point| match listener.signal {
                Signal::Enter(region) => {
                    self.resources.get(region).is_some_and(|area: &Region| area.contains(point))
                }
                Signal::Leave(region) => {
                    self.resources.get(region).is_some_and(|area: &Region| !area.contains(point))
                }
                Signal::Approach { unit, range } => {
                    unit != mover && self.object(unit).at.distance(point) <= range as f32
                }
                _ => false,
            };
            is_where_wanted(to) && !from.map_or(matches!(listener.signal, Signal::Leave(_)), is_where_wanted)
        };
        for listener in self.listeners.spatial.iter().filter(crossed).cloned().collect::<Vec<_>>() {
            self.schedule(self.now, Task::Crossed(listener, mover));
        }
    }

    pub(super) fn notify(&mut self, listener: &Listener, mut context: Context) {
        if self.resources.get(listener.trigger).is_none_or(|trigger: &Trigger| trigger.disabled) {
            return;
        }
        context.event = listener.signal.event();
        if let Signal::Enter(region) | Signal::Leave(region) = listener.signal {
            context.region = region;
        }
        if self.passes(listener.filter, Context { filtered: context.subject, ..context }) {
            self.attempt(listener.trigger, context);
        }
    }

    /// Runs a trigger's actions if its conditions hold.
    pub(crate) fn attempt(&mut self, trigger: Handle, context: Context) -> bool {
        self.evaluate(trigger, context) == Some(true) && self.execute(trigger, context).is_some()
    }

    /// Every condition runs, even after one has failed.
    pub(crate) fn evaluate(&mut self, handle: Handle, context: Context) -> Option<bool> {
        let trigger = self.resources.get_mut::<Trigger>(handle)?;
        trigger.evaluations += 1;
        let context = Context { trigger: handle, ..context };
        let failed = trigger.conditions.clone().into_iter().filter(|&(_, test)| !self.passes(test, context));
        Some(failed.count() == 0)
    }

    pub(crate) fn execute(&mut self, handle: Handle, context: Context) -> Option<()> {
        let trigger = self.resources.get_mut::<Trigger>(handle)?;
        trigger.runs += 1;
        let last_first = trigger.actions.iter().rev().map(|&(_, action)| action).collect();
        self.spawn(last_first, Context { trigger: handle, ..context });
        Some(())
    }

    /// A `null` test passes everything.
    pub(crate) fn passes(&mut self, test: Handle, context: Context) -> bool {
        self.passes_within(test, context, &mut { MAX_TEST_PARTS })
    }

    fn passes_within(&mut self, test: Handle, context: Context, parts: &mut u32) -> bool {
        *parts = parts.saturating_sub(1);
        match self.resources.get::<Test>(test).copied() {
            _ if *parts == 0 => false,
            None => true,
            Some(Test::Call(function)) => {
                self.call(function, context).is_some_and(|value| value != Value::NULL)
            }
            Some(Test::And(a, b)) => {
                self.passes_within(a, context, parts) && self.passes_within(b, context, parts)
            }
            Some(Test::Or(a, b)) => {
                self.passes_within(a, context, parts) || self.passes_within(b, context, parts)
            }
            Some(Test::Not(inner)) => !self.passes_within(inner, context, parts),
        }
    }
}
