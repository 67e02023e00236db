//! A level in play.

mod activation;
mod link;
mod lock;
mod mover;
mod player;
mod search;
mod stop;
mod world;

use std::collections::BTreeSet;

use serde::Serialize;

pub use activation::{Activation, Flight, Refusal, Step};
pub(crate) use stop::CLIMB;
pub use stop::Stop;
pub use world::Heights;

use crate::engine::Quirks;
use crate::special::SET_LINK;
use crate::{Builder, Error, Gesture, Level, LineId, Numbering, Profile, SectorId, Slab, Tag, Tics, Trigger};
use link::Links;
use lock::Locks;
use mover::Mover;
use player::Player;
use search::{Marks, Search};
use world::World;

/// Something that happened in a tic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum Event {
    /// A step has been built, at its target or short of it.
    Arrived { sector: SectorId },
    /// A step's reset has come; `from` is where its floor turns round.
    TurnedBack { sector: SectorId, from: f64 },
    /// A step has stopped for good and is no longer busy.
    Finished { sector: SectorId },
    /// A step could not move, because of the player or a linked sector.
    Blocked { sector: SectorId },
    /// The player was crushed, and has `health` left.
    Hurt { health: i32 },
}

/// A level being played: activate lines, run tics, read heights. Clone it to keep a moment.
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    level: &'a Level,
    profile: Profile,
    world: World,
    /// In order of creation, which is the order in which they move.
    movers: Vec<Mover>,
    marks: Vec<Marks>,
    locks: Locks,
    spent: BTreeSet<LineId>,
    reversed: BTreeSet<LineId>,
}

impl<'a> Simulation<'a> {
    /// The level at tic 0, with nothing in the way. Fails if the engine cannot play such a map.
    pub fn new(level: &'a Level, profile: &Profile) -> Result<Self, Error> {
        profile.check(level)?;
        let quirks = Quirks::of(profile);
        let links = if has_link_specials(level, quirks) { Links::at_load(level) } else { Links::default() };
        Ok(Self {
            level,
            profile: profile.clone(),
            world: World::new(level, quirks, links),
            movers: Vec::new(),
            marks: level.sectors().iter().map(|sector| Marks::new(sector, quirks)).collect(),
            locks: Locks::new(level.sectors().len()),
            spent: BTreeSet::new(),
            reversed: BTreeSet::new(),
        })
    }

    /// Stands player 1 at the start, in the way of any step there.
    pub fn with_player(mut self) -> Result<Self, Error> {
        let player = Player::at_start(self.level, self.profile.game, self.slabs());
        self.world.player =
            Some(player.ok_or_else(|| Error::NoPlayerStart { map: self.level.name().clone() })?);
        Ok(self)
    }

    /// Sets a line off from its front, in the way that it asks for. It must build stairs or link sectors.
    pub fn activate(&mut self, line: LineId) -> Result<Activation, Error> {
        self.check_line(line)?;
        let mut activation = Activation::new(self.now(), Some(line));
        if self.spent.contains(&line) {
            activation.refusal = Some(Refusal::Spent);
        } else if let Some(trigger) = self.level.trigger(line, &self.profile) {
            self.pull(trigger, &mut activation);
        } else if self.call_link(self.level[line].args) && !self.level[line].repeatable {
            self.spent.insert(line);
        }
        Ok(activation)
    }

    /// Builds stairs without a line, as a script does. See [`Builder::from_special`].
    pub fn build(&mut self, builder: &Builder) -> Activation {
        let mut activation = Activation::new(self.now(), None);
        Search::run(self, builder, &mut activation);
        activation
    }

    /// Calls `Sector_SetLink` as a script does, and says whether it succeeded. Only GZDoom has it.
    pub fn link(&mut self, control: Tag, target: Tag, kind: i32) -> bool {
        self.call_link([control.0, target.0, 0, kind, 0])
    }

    /// Runs one tic, and returns what happened in it.
    pub fn tick(&mut self) -> &[Event] {
        let Self { world, movers, marks, locks, .. } = self;
        world.events.clear();
        movers.retain_mut(|mover| {
            let goes_on = mover.tick(world);
            if !goes_on {
                marks[mover.sector.index()].busy = false;
                locks.finish(mover.sector);
                world.events.push(Event::Finished { sector: mover.sector });
            }
            goes_on
        });
        world.now.0 = world.now.0.saturating_add(1);
        &world.events
    }

    /// The tic that [`tick`](Self::tick) will run next.
    pub fn now(&self) -> Tics {
        self.world.now
    }

    /// The level being played.
    pub fn level(&self) -> &'a Level {
        self.level
    }

    /// Where a sector's floor and ceiling are now.
    pub fn heights(&self, sector: SectorId) -> Heights {
        self.world.heights[sector.index()]
    }

    /// The heights of all sectors, by number.
    pub fn all_heights(&self) -> &[Heights] {
        &self.world.heights
    }

    /// Whether any step is still moving, pausing or waiting for its reset.
    pub fn is_moving(&self) -> bool {
        !self.movers.is_empty()
    }

    /// The steps that are still moving, pausing or waiting, in the order they started.
    pub fn moving(&self) -> impl Iterator<Item = SectorId> {
        self.movers.iter().map(|mover| mover.sector)
    }

    /// The sectors that are linked to the floor of `control`.
    pub fn followers(&self, control: SectorId) -> impl Iterator<Item = SectorId> {
        self.world.links.of(control).iter().map(|link| link.target)
    }

    /// Every sector whose heights the next tic may change, some perhaps twice.
    pub fn affected(&self) -> impl Iterator<Item = SectorId> {
        self.moving().flat_map(|step| std::iter::once(step).chain(self.followers(step)))
    }

    /// The level's 3D floors, if the engine has such things.
    pub fn slabs(&self) -> impl Iterator<Item = Slab> {
        self.world.quirks.has_links_and_slabs.then(|| self.level.slabs()).into_iter().flatten()
    }

    /// The player's health, if there is a player.
    pub fn player_health(&self) -> Option<i32> {
        self.world.player.as_ref().map(|player| player.health)
    }

    /// Lets time pass while nothing moves.
    pub(crate) fn skip_to(&mut self, tic: Tics) {
        self.world.now = tic;
    }

    pub(crate) fn check_line(&self, line: LineId) -> Result<(), Error> {
        let Self { level, profile, .. } = self;
        let links = has_link_specials(level, self.world.quirks)
            && level
                .lines()
                .get(line.index())
                .is_some_and(|line| line.special == SET_LINK && line.args[0] != 0);
        if links || level.trigger(line, profile).is_some() {
            return Ok(());
        }
        Err(level.no_trigger(line, profile))
    }

    fn pull(&mut self, trigger: Trigger, activation: &mut Activation) {
        let Trigger { line, mut builder, .. } = trigger;
        if trigger.gesture.is_none() {
            activation.refusal = Some(Refusal::NoGesture);
            return;
        }
        if self.reversed.contains(&line) {
            builder.direction = builder.direction.reversed();
        }
        Search::run(self, &builder, activation);
        let (quirks, succeeded) = (self.world.quirks, !activation.started.is_empty());
        if !trigger.repeatable {
            let walked = trigger.gesture == Some(Gesture::Walk);
            if succeeded || quirks.failure_spends_line || (walked && quirks.failed_walk_spends_line) {
                self.spent.insert(line);
            }
        } else if succeeded && builder.generalized && !self.reversed.remove(&line) {
            self.reversed.insert(line);
        }
    }

    fn call_link(&mut self, args: [i32; 5]) -> bool {
        let control = self.level.tagged(Tag(args[0])).next().filter(|_| args[0] != 0);
        let free = control.filter(|control| args[2] != 0 || !self.marks[control.index()].busy);
        self.world.quirks.has_links_and_slabs
            && free.is_some_and(|control| self.world.links.set(self.level, control, args))
    }
}

fn has_link_specials(level: &Level, quirks: Quirks) -> bool {
    quirks.has_links_and_slabs && level.numbering() == Numbering::Specials
}

impl Level {
    pub(crate) fn no_trigger(&self, line: LineId, profile: &Profile) -> Error {
        let triggers = self.triggers(profile).map(|trigger| trigger.line).collect();
        Error::NoTrigger { map: self.name().clone(), line, profile: profile.clone(), triggers }
    }
}
