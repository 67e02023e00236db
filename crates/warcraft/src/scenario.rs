//! What to do to a map, in the words of the command line.

use std::{str::FromStr, time::Duration};

use serde::Serialize;

use crate::{Error, Map, Point, Report, Time, World, world::Task};

const USUAL_LENGTH: Duration = Duration::from_secs(30);
const AFTERMATH: Duration = Duration::from_secs(10);

/// Something and its moment. It is written `WHAT@SECONDS`, or `WHAT` alone for the start.
#[derive(Clone, Debug, PartialEq)]
pub struct At<T> {
    /// What.
    pub what: T,
    /// When.
    pub time: Time,
}

impl<T: FromStr<Err: ToString>> FromStr for At<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (what, time) = text.rsplit_once('@').unwrap_or((text, "0"));
        Ok(Self { what: what.parse().map_err(|error: T::Err| error.to_string())?, time: time.parse()? })
    }
}

/// Two points that a unit may want to walk between. It is written `X,Y:X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Route {
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

impl FromStr for Route {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (from, to) =
            text.split_once(':').ok_or_else(|| format!("`{text}` is not a route; write X,Y:X,Y"))?;
        Ok(Self { from: from.parse()?, to: to.parse()? })
    }
}

/// What to do to a map, and for how long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    /// Where new units of player 0 step.
    pub enter: Vec<At<Point>>,
    /// Triggers whose actions are run, whatever their conditions say.
    pub triggers: Vec<At<String>>,
    /// Routes whose opening and closing the timeline shows.
    pub paths: Vec<Route>,
    /// When to stop.
    pub until: Option<Time>,
}

impl Scenario {
    /// When the run stops: as asked, or else after 30 seconds, and at least 10 after the last step.
    pub fn end(&self) -> Time {
        let steps = self.enter.iter().map(|step| step.time).chain(self.triggers.iter().map(|step| step.time));
        self.until
            .unwrap_or_else(|| steps.map(|time| time + AFTERMATH).fold(Time::START + USUAL_LENGTH, Time::max))
    }

    /// Starts the map with every step scheduled, for the caller to move through time.
    pub fn start(&self, map: &Map) -> Result<World, Error> {
        let mut world = World::start(map)?;
        self.paths.iter().for_each(|&route| world.watch(route));
        for step in &self.enter {
            if !world.terrain().bounds().contains(step.what) {
                let bounds = world.terrain().bounds();
                world.map.warnings.push(format!(
                    "{} is off the map, which spans {} to {}",
                    step.what, bounds.min, bounds.max
                ));
            }
            world.schedule(step.time, Task::Enter(step.what));
        }
        for step in &self.triggers {
            let (name, trigger) = world.find_trigger(&step.what)?;
            world.schedule(step.time, Task::Fire(name, trigger));
        }
        Ok(world)
    }

    /// Runs the map to the end.
    pub fn run(&self, map: &Map) -> Result<Report, Error> {
        let mut world = self.start(map)?;
        world.run_until(self.end());
        Ok(world.report())
    }
}
