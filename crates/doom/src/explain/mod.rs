//! Every staircase of a level, played once from the start and described.

mod compare;
mod remark;
mod text;

use std::collections::HashMap;

use serde::Serialize;

pub use compare::{Comparison, Difference, Verdict, Version};
pub use remark::Remark;

use crate::{
    Choice, Error, Event, Flight, Format, Heights, Level, LineId, Name, Profile, Refusal, SectorId,
    Simulation, Step, Tics, Trigger, Warning,
};

/// How many steps times tics one explanation may play.
const MOST_MOVES: usize = 200_000_000;

/// All the stairs of one map. It displays as a report for a mapper.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The map.
    pub map: Name,
    /// How it was stored.
    pub format: Format,
    /// The rules that were applied.
    #[serde(flatten)]
    pub choice: Choice,
    /// One for each trigger.
    pub staircases: Vec<Staircase>,
    /// What was repaired, guessed or left out.
    pub warnings: Vec<Warning>,
}

/// What a trigger does when it is the first to be used and nothing is in the way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Staircase {
    /// The line and its arguments.
    #[serde(flatten)]
    pub trigger: Trigger,
    /// The chains of steps.
    pub flights: Vec<Flight>,
    /// Why nothing moves.
    pub refusal: Option<Refusal>,
    /// The sectors that move because they are linked to a step.
    pub followers: Vec<Follower>,
    /// The time until all is still, any reset included, or `None` if that takes over [`Tics::HOUR`].
    pub tics: Option<Tics>,
    /// What a mapper may not expect.
    pub remarks: Vec<Remark>,
}

/// A sector that moves with a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Follower {
    /// The sector.
    pub sector: SectorId,
    /// The step that it is linked to.
    pub control: SectorId,
    /// Its heights at first.
    pub start: Heights,
    /// Its heights once the step is built.
    pub end: Heights,
}

impl Explanation {
    /// The first of the staircases with the most steps.
    pub fn longest(&self) -> Option<&Staircase> {
        self.staircases.iter().rev().max_by_key(|staircase| staircase.steps().count())
    }
}

impl Staircase {
    /// The steps of all flights.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.flights.iter().flat_map(|flight| &flight.steps)
    }

    fn play(mut game: Simulation, trigger: Trigger, moves: &mut usize) -> Result<Self, Error> {
        let mut activation = game.activate(trigger.line)?;
        let steps = activation.flights.iter_mut().flat_map(|flight| &mut flight.steps);
        let mut building: HashMap<_, _> = steps.map(|step| (step.sector, step)).collect();
        let initial = game.all_heights().to_vec();
        let (mut followers, mut events) = (Vec::new(), Vec::new());
        while game.is_moving() && game.now() < Tics::HOUR {
            *moves += game.moving().count();
            if *moves > MOST_MOVES {
                return Err(Error::TooManyMoves { map: game.level().name().clone(), most: MOST_MOVES });
            }
            events.extend_from_slice(game.tick());
            for event in events.drain(..) {
                let (control, end, arrived) = match event {
                    Event::Arrived { sector } => (sector, game.heights(sector).floor, true),
                    Event::TurnedBack { sector, from } => (sector, from, false),
                    _ => continue,
                };
                let Some(step) = building.remove(&control) else { continue };
                (step.end, step.tics) = (Some(end), arrived.then_some(game.now()));
                followers.extend(game.followers(control).map(|sector| Follower {
                    sector,
                    control,
                    start: initial[sector.index()],
                    end: game.heights(sector),
                }));
            }
        }
        Ok(Self {
            trigger,
            followers,
            tics: (!game.is_moving()).then_some(game.now()),
            remarks: Remark::all(&game, &trigger, &activation),
            refusal: activation.refusal,
            flights: activation.flights,
        })
    }
}

impl Level {
    /// Explains every stair trigger.
    pub fn explain(&self, choice: &Choice) -> Result<Explanation, Error> {
        let game = Simulation::new(self, &choice.profile)?;
        let mut moves = 0;
        let staircases =
            self.triggers(&choice.profile).map(|trigger| Staircase::play(game.clone(), trigger, &mut moves));
        Ok(Explanation {
            map: self.name().clone(),
            format: self.format(),
            choice: choice.clone(),
            staircases: staircases.collect::<Result<_, _>>()?,
            warnings: self.warnings().to_vec(),
        })
    }

    /// Explains one trigger.
    pub fn staircase(&self, line: LineId, profile: &Profile) -> Result<Staircase, Error> {
        let game = Simulation::new(self, profile)?;
        Staircase::play(
            game,
            self.trigger(line, profile).ok_or_else(|| self.no_trigger(line, profile))?,
            &mut 0,
        )
    }
}
