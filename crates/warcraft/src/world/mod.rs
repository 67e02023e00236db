//! One run of a map.

mod clip;
mod elevator;
mod explain;
mod look;
mod object;
pub(crate) mod resource;
mod scheduler;
pub(crate) mod thread;
pub(crate) mod trigger;

use std::{collections::BTreeMap, sync::Arc};

use riser_jass::{Memory, Program, Undeclared};

pub(crate) use self::scheduler::Task;
use self::{clip::Models, resource::Resources, scheduler::Agenda, thread::Threads, trigger::Listeners};
pub use self::{
    clip::{Clip, STAND_IN_CLIP_LENGTH},
    elevator::{DECK_HEIGHTS, Level, Side, WallChange, WallState},
    explain::Cause,
    look::{BLIGHT_TINT, Look, MissingModel},
    object::{Object, ObjectId, Player},
};
use crate::{
    Class, Error, Event, Happening, Map, Pathing, Point, Route, StoppedThread, Terrain, Time, TypeId,
    natives::Game,
};

/// A paladin, since many triggers answer only to a hero.
const VISITOR: TypeId = TypeId(*b"Hpal");

/// One run of a map. It moves only in [`run_until`](Self::run_until), and a clone goes on independently.
#[derive(Clone)]
pub struct World {
    /// This run's own copy, whose blight and pathing change.
    pub(crate) map: Map,
    pub(crate) program: Arc<Program<Self>>,
    pub(crate) memory: Memory,
    pub(crate) resources: Resources,
    pub(crate) threads: Threads,
    pub(crate) listeners: Listeners,
    pub(crate) game: Game,
    now: Time,
    agenda: Agenda,
    objects: Vec<Object>,
    by_class: [Vec<ObjectId>; 4],
    /// The destructables that can lift a unit.
    platforms: Vec<ObjectId>,
    models: Models,
    routes: Vec<(Route, bool)>,
    events: Vec<Event>,
}

impl World {
    /// Places the map's objects, compiles its script and runs `config` and `main`.
    pub fn start(map: &Map) -> Result<Self, Error> {
        let program = Arc::new(Program::compile(&map.sources()?, Undeclared::Accept)?);
        let main = program.function("main").ok_or_else(|| Error::NoMain(map.label.clone()))?;
        let mut world = Self::new(map, Arc::clone(&program), false);
        world.prepare_variables();
        for function in program.initializers().iter().copied().chain(program.function("config")) {
            world.call(function, Default::default());
        }
        world.start_main(main);
        world.run_until(Time::START);
        Ok(world)
    }

    /// Places all the map's objects, those that its script would create too, and runs nothing.
    pub fn without_script(map: &Map) -> Self {
        let program = Program::compile(&[], Undeclared::Refuse).expect("an empty script has no mistakes");
        Self::new(map, Arc::new(program), true)
    }

    fn new(map: &Map, program: Arc<Program<Self>>, place_scripted: bool) -> Self {
        let mut world = Self {
            map: map.clone(),
            memory: program.memory(),
            resources: Resources::default(),
            threads: Threads::new(&program),
            listeners: Listeners::default(),
            game: Game::new(map),
            program,
            now: Time::START,
            agenda: Agenda::default(),
            objects: Vec::with_capacity(map.placements.len()),
            by_class: Default::default(),
            platforms: Vec::new(),
            models: Models::default(),
            routes: Vec::new(),
            events: Vec::new(),
        };
        for placement in map.placements.iter() {
            let kind = world.map.catalog.scenery(placement.type_id);
            if place_scripted || !placement.scripted || kind.class == Class::Doodad {
                world.add(kind, placement);
            }
        }
        world
    }

    /// The present moment.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The ground, with its present blight.
    pub fn terrain(&self) -> &Terrain {
        &self.map.terrain
    }

    /// Where units can walk now.
    pub fn pathing(&self) -> &Pathing {
        &self.map.pathing
    }

    /// The timeline so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the script's `main` has run to its end.
    pub fn main_finished(&self) -> bool {
        self.threads.main_finished
    }

    /// The threads that have ended early.
    pub fn stopped_threads(&self) -> &[StoppedThread] {
        &self.threads.stopped
    }

    /// How often each function outside the simulation has been called.
    pub fn not_simulated(&self) -> BTreeMap<String, u64> {
        self.program.not_simulated(&self.memory)
    }

    /// Puts a new hero of player 0 at a point. The triggers that this sets off run as soon as time moves.
    pub fn enter(&mut self, at: Point) -> ObjectId {
        self.note(Some(at), Happening::Enter);
        self.create_unit(Player(0), VISITOR, at, 0.0)
    }

    /// Runs a trigger's actions now, whatever its conditions say.
    pub fn fire(&mut self, trigger: &str) -> Result<(), Error> {
        let (name, trigger) = self.find_trigger(trigger)?;
        self.perform(Task::Fire(name, trigger));
        Ok(())
    }

    /// Whether a unit could walk from one point to another now. As in the game, heights play no part.
    pub fn can_walk(&self, from: Point, to: Point) -> bool {
        self.map.pathing.connects(from, to)
    }

    /// Notes in the timeline whether a route is open, now and whenever that changes.
    pub fn watch(&mut self, route: Route) {
        let open = self.can_walk(route.from, route.to);
        self.routes.push((route, open));
        self.note(None, Happening::Path { route, open });
    }

    /// Roughly how much memory the run has taken, in handles.
    pub(crate) fn weight(&self) -> usize {
        let small = self.resources.count() + self.memory.table_entries() + self.events.len();
        small + 16 * (self.objects.len() + self.agenda.count())
    }

    fn check_routes(&mut self) {
        if !std::mem::take(&mut self.map.pathing.changed) {
            return;
        }
        for (route, open) in &mut self.routes {
            if self.map.pathing.connects(route.from, route.to) != *open {
                *open = !*open;
                self.events.push(Event {
                    time: self.now,
                    at: None,
                    what: Happening::Path { route: *route, open: *open },
                });
            }
        }
    }

    pub(crate) fn note(&mut self, at: Option<Point>, what: Happening) {
        self.events.push(Event { time: self.now, what, at });
    }
}
