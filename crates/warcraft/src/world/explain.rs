//! Finds the triggers that move elevators, and what sets each off.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use riser_jass::{Global, Handle, Kind, Mention, Program};
use serde::Serialize;

use super::{
    resource::{Region, Timer},
    trigger::{Signal, Trigger, event},
};
use crate::{ElevatorTrigger, Error, ObjectId, Point, Rect, Time, TypeId, World};

const MOVES: [&str; 4] = [
    "ChangeElevatorHeight",
    "ChangeElevatorWalls",
    "ChangeElevatorWallBlocker",
    "SetDestructableOccluderHeight",
];
const RUNS: [&str; 5] = [
    "TriggerExecute",
    "ConditionalTriggerExecute",
    "TriggerExecuteBJ",
    "QueuedTriggerAddBJ",
    "PostTriggerExecuteBJ",
];
const EDITOR_PREFIX: &str = "gg_trg_";

/// What sets a trigger off.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    /// The map starts.
    Start,
    /// A unit enters an area.
    Enter(Rect),
    /// A unit leaves an area.
    Leave(Rect),
    /// A unit comes near another.
    Approach {
        /// Where the other is.
        at: Point,
        /// How near.
        range: i32,
    },
    /// A timer runs out.
    Timer {
        /// What it is set to, or 0 if it has not been started.
        seconds: f64,
        /// Whether it repeats.
        periodic: bool,
    },
    /// A unit or destructable dies.
    Death {
        /// Its type.
        #[serde(rename = "type")]
        type_id: TypeId,
        /// Where it is.
        at: Point,
    },
    /// Another trigger runs it.
    Trigger {
        /// The other's name.
        name: String,
    },
    /// Something that only a real game brings about.
    Other {
        /// What, in words.
        what: String,
    },
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => write!(f, "the map starts"),
            Self::Enter(area) => write!(f, "a unit enters {} to {}", area.min, area.max),
            Self::Leave(area) => write!(f, "a unit leaves {} to {}", area.min, area.max),
            Self::Approach { at, range } => write!(f, "a unit comes within {range} of the one at {at}"),
            Self::Timer { seconds: 0.0, .. } => write!(f, "a timer runs out"),
            Self::Timer { seconds, periodic: true } => write!(f, "a timer runs out, every {seconds} s"),
            Self::Timer { seconds, .. } => write!(f, "a timer runs out, after {seconds} s"),
            Self::Death { type_id, at } => write!(f, "the {type_id} at {at} dies"),
            Self::Trigger { name } => write!(f, "{name} runs it"),
            Self::Other { what } => f.write_str(what),
        }
    }
}

/// Whether each function moves decks or walls, itself or through those that it calls.
pub(super) fn movers(program: &Program<World>) -> Vec<bool> {
    let mut movers = Vec::new();
    for function in program.functions() {
        let moves = program.mentions(function).any(|mention| {
            MOVES.contains(&mention.name)
                || mention.function.is_some_and(|callee| movers.get(callee.index()) == Some(&true))
        });
        movers.push(moves);
    }
    movers
}

impl World {
    /// The triggers whose actions move decks or walls, with what sets each off.
    pub fn elevator_triggers(&self) -> Vec<ElevatorTrigger> {
        let moves = |trigger: &Trigger| {
            trigger.actions.iter().any(|(_, action)| self.threads.movers.get(action.index()) == Some(&true))
        };
        let movers: Vec<_> = self.resources.all().filter(|(_, trigger)| moves(trigger)).collect();
        if movers.is_empty() {
            return Vec::new();
        }
        let names = self.trigger_names();
        let uses: BTreeMap<_, _> = self
            .resources
            .all()
            .map(|(handle, trigger): (_, &Trigger)| {
                (handle, self.uses(trigger.actions.iter().map(|&(_, action)| action).collect()))
            })
            .collect();
        let at_start = self.uses(self.program.function("main").into_iter().collect());

        let describe = |(handle, trigger): (Handle, &Trigger)| {
            let uses_it = |uses: &[(&str, Handle)], verbs: &[&str]| {
                uses.iter().any(|(verb, subject)| *subject == handle && verbs.contains(verb))
            };
            let users = |verbs: &[&str]| -> Vec<String> {
                let others = uses.iter().filter(|(other, uses)| **other != handle && uses_it(uses, verbs));
                others.filter_map(|(other, _)| names.get(other).cloned()).collect()
            };
            let mut causes: Vec<_> = uses_it(&at_start, &RUNS).then_some(Cause::Start).into_iter().collect();
            causes.extend(trigger.signals.iter().flat_map(|signal| self.causes(signal)));
            causes.extend(users(&RUNS).into_iter().map(|name| Cause::Trigger { name }));
            causes.dedup();
            let decks = uses[&handle].iter().filter(|(verb, _)| MOVES.contains(verb));
            let decks: BTreeSet<&ObjectId> =
                decks.filter_map(|&(_, deck)| self.resources.get(deck)).collect();
            let name = names[&handle].clone();
            // A step does nothing to a trigger that is off, unless this run is what spent it.
            let option = match causes
                .iter()
                .find_map(|cause| if let Cause::Enter(area) = cause { Some(area) } else { None })
            {
                Some(area) if !trigger.disabled || trigger.runs > 0 => format!("--enter={}@1", area.center()),
                _ => format!("--trigger {name}@1"),
            };
            ElevatorTrigger {
                enabled: !trigger.disabled,
                runs: trigger.runs,
                decks: decks.into_iter().map(|&deck| self.object(deck).at).collect(),
                enabled_by: users(&["EnableTrigger"]),
                name,
                causes,
                option,
            }
        };
        movers.into_iter().map(describe).collect()
    }

    /// Finds a trigger by its name in the editor or the script, in any letter case.
    pub(crate) fn find_trigger(&self, asked: &str) -> Result<(String, Handle), Error> {
        let wanted = asked
            .trim()
            .trim_start_matches(EDITOR_PREFIX)
            .replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let matches = self.trigger_names().into_iter().filter(|(_, name)| name.eq_ignore_ascii_case(&wanted));
        matches.min_by_key(|(_, name)| *name != wanted).map(|(handle, name)| (name, handle)).ok_or_else(
            || {
                let known = self.elevator_triggers().into_iter().map(|trigger| trigger.name).collect();
                Error::NoSuchTrigger { name: asked.into(), known }
            },
        )
    }

    /// A trigger is named after the first global that holds it, or else after its first action.
    fn trigger_names(&self) -> BTreeMap<Handle, String> {
        let mut names = BTreeMap::new();
        let mut held: Vec<_> = self
            .handle_globals()
            .filter(|&(_, handle)| self.resources.get::<Trigger>(handle).is_some())
            .collect();
        held.sort_by_key(|(name, _)| !name.starts_with(EDITOR_PREFIX));
        let by_action = self.resources.all().filter_map(|(handle, trigger): (_, &Trigger)| {
            Some((self.program.name(trigger.actions.first()?.1), handle))
        });
        for (name, handle) in held.into_iter().chain(by_action) {
            names.entry(handle).or_insert_with(|| name.trim_start_matches(EDITOR_PREFIX).to_owned());
        }
        names
    }

    fn handle_globals(&self) -> impl Iterator<Item = (&str, Handle)> {
        let handles = self
            .program
            .globals()
            .filter(|&(_, kind, global)| kind == Kind::Handle && matches!(global, Global::Scalar(_)));
        handles.map(|(name, _, global)| (name, Handle(self.memory.get(global, 0).0)))
    }

    /// The calls that functions can reach whose first argument is a global, with that global's present value.
    fn uses(&self, mut pending: Vec<riser_jass::Function>) -> Vec<(&str, Handle)> {
        let (mut seen, mut uses) = (BTreeSet::new(), Vec::new());
        while let Some(next) = pending.pop() {
            for Mention { name, function, subject } in self.program.mentions(next) {
                uses.extend(subject.map(|global| (name, Handle(self.memory.get(global, 0).0))));
                // A function that is only registered as an action is not run by the one that registers it.
                let is_action = name.starts_with("Trig_") && name.ends_with("_Actions");
                pending.extend(function.filter(|&function| !is_action && seen.insert(function)));
            }
        }
        uses
    }

    fn causes(&self, signal: &Signal) -> Vec<Cause> {
        let areas = |region| {
            self.resources.get(region).into_iter().flat_map(|region: &Region| region.0.iter().copied())
        };
        vec![match *signal {
            Signal::Enter(region) => return areas(region).map(Cause::Enter).collect(),
            Signal::Leave(region) => return areas(region).map(Cause::Leave).collect(),
            Signal::Approach { unit, range } => Cause::Approach { at: self.object(unit).at, range },
            Signal::Expiry(timer) => {
                let Timer { timeout, periodic, .. } = self.resources.get(timer).cloned().unwrap_or_default();
                Cause::Timer { seconds: (Time::START + timeout).seconds(), periodic }
            }
            Signal::Object(id, event::WIDGET_DEATH | event::UNIT_DEATH) => {
                Cause::Death { type_id: self.object(id).kind.id, at: self.object(id).at }
            }
            Signal::Object(_, event) | Signal::Player(_, event) => {
                let named = self
                    .handle_globals()
                    .filter(|&(name, value)| value == event && name.starts_with("EVENT_"))
                    .last();
                Cause::Other { what: format!("{} happens", named.map_or("an event", |(name, _)| name)) }
            }
            Signal::Chat(ref text) => Cause::Other { what: format!("a player types {text:?}") },
            Signal::Other(what) => Cause::Other { what: what.into() },
        }]
    }
}
