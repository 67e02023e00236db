//! The state of a run, for people and for JSON.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use riser_jass::Stop;
use serde::Serialize;

use crate::{Cause, Event, Level, MissingModel, Object, ObjectId, Point, Time, TypeId, World};

/// How many of the most called unsimulated functions the text names.
const NAMED_CALLS: usize = 6;

/// The state of a run. It displays as the text of `riser elevators`, and serialises as its JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The moment that it describes.
    pub time: Time,
    /// Whether the script's `main` has run to its end.
    pub main_finished: bool,
    /// Every deck.
    pub elevators: Vec<Elevator>,
    /// Every wall, open or closed.
    pub walls: Vec<Wall>,
    /// The triggers that move decks or walls.
    pub triggers: Vec<ElevatorTrigger>,
    /// The timeline.
    pub events: Vec<Event>,
    /// How often each function outside the simulation was called.
    pub not_simulated: BTreeMap<String, u64>,
    /// The threads that ended early.
    pub stopped_threads: Vec<StoppedThread>,
    /// The models of decks and switches that were not found. The text leaves these to the caller.
    pub missing_models: Vec<MissingModel>,
    /// What could not be read. The text leaves these to the caller.
    pub warnings: Vec<String>,
}

/// An elevator's deck.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Elevator {
    /// The destructable.
    #[serde(skip)]
    pub id: ObjectId,
    /// Its type.
    #[serde(rename = "type")]
    pub type_id: TypeId,
    /// Its centre.
    #[serde(flatten)]
    pub at: Point,
    /// Its level.
    pub level: Level,
    /// The world Z that supports a unit.
    pub height: f32,
    /// The world Z at which its clip shows it, taking a ride to be even.
    pub drawn_height: f32,
    /// The clip that it plays.
    pub clip: String,
}

/// An elevator's wall.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wall {
    /// The destructable.
    #[serde(skip)]
    pub id: ObjectId,
    /// Its centre.
    #[serde(flatten)]
    pub at: Point,
    /// Whether it blocks the way.
    pub closed: bool,
}

/// A trigger whose actions move decks or walls.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ElevatorTrigger {
    /// Its name in the editor, with underscores for spaces.
    pub name: String,
    /// Whether it is turned on.
    pub enabled: bool,
    /// How often its actions have run.
    pub runs: u32,
    /// The decks that it names outright.
    pub decks: Vec<Point>,
    /// What sets it off.
    pub causes: Vec<Cause>,
    /// The triggers that turn it on.
    pub enabled_by: Vec<String>,
    /// The command-line option that tries it.
    pub option: String,
}

/// Threads that ended early at one place, for one reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StoppedThread {
    /// When the first of them stopped.
    pub time: Time,
    /// Where and why.
    #[serde(flatten)]
    pub stop: Stop,
    /// How many did.
    pub count: u64,
}

impl World {
    /// Every deck, in the order of their making.
    pub fn elevators(&self) -> Vec<Elevator> {
        let describe = |deck: &Object| Elevator {
            id: deck.id,
            type_id: deck.kind.id,
            at: deck.at,
            level: deck.level(),
            height: deck.surface_height(),
            drawn_height: self.drawn_height(deck),
            clip: deck.clip.name.to_string(),
        };
        self.objects().filter(|object| object.kind.is_elevator()).map(describe).collect()
    }

    /// Every wall, open or closed, in the order of their making.
    pub fn walls(&self) -> Vec<Wall> {
        let walls = self.objects().filter(|object| object.kind.is_wall());
        walls.map(|wall| Wall { id: wall.id, at: wall.at, closed: wall.is_alive() }).collect()
    }

    /// The state of the run at this moment.
    pub fn report(&self) -> Report {
        Report {
            time: self.now(),
            main_finished: self.main_finished(),
            elevators: self.elevators(),
            walls: self.walls(),
            triggers: self.elevator_triggers(),
            events: self.events().to_vec(),
            not_simulated: self.not_simulated(),
            stopped_threads: self.stopped_threads().to_vec(),
            missing_models: self.missing_models(),
            warnings: self.map.warnings.clone(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.elevators.is_empty() {
            writeln!(f, "There are no elevators at {}.", self.time)?;
        } else {
            writeln!(f, "Decks at {}", self.time)?;
        }
        for Elevator { type_id, at, level, height, .. } in &self.elevators {
            writeln!(f, "  {type_id}  {at:<14}level {level}, height {height}")?;
        }
        section(
            f,
            "Walls",
            self.walls
                .iter()
                .map(|wall| format!("  {:<14}{}", wall.at, if wall.closed { "closed" } else { "open" })),
        )?;
        section(f, "Triggers that move them", &self.triggers)?;
        section(f, "Timeline", &self.events)?;
        section(f, "Stopped threads", &self.stopped_threads)?;

        let mut calls: Vec<_> = self.not_simulated.iter().collect();
        calls.sort_by_key(|&(_, count)| Reverse(count));
        let mut named: Vec<_> =
            calls.iter().take(NAMED_CALLS).map(|(name, count)| format!("{name} x{count}")).collect();
        named.extend((calls.len() > NAMED_CALLS).then(|| format!("and {} more", calls.len() - NAMED_CALLS)));
        section(f, "Not simulated", (!named.is_empty()).then(|| format!("  {}", named.join(", "))))
    }
}

fn section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    lines: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_some() {
        writeln!(f, "\n{title}")?;
    }
    lines.try_for_each(|line| writeln!(f, "{line}"))
}

impl fmt::Display for ElevatorTrigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}{}", self.name, if self.enabled { "" } else { " (turned off)" })?;
        for cause in &self.causes {
            writeln!(f, "    when  {cause}")?;
        }
        if !self.enabled_by.is_empty() {
            writeln!(f, "    on    by {}", self.enabled_by.join(", "))?;
        }
        write!(f, "    try   {}", self.option)
    }
}

impl fmt::Display for StoppedThread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>9}  {}", self.time, self.stop)?;
        if self.count > 1 { write!(f, " ({} times)", self.count) } else { Ok(()) }
    }
}
