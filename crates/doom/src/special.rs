//! What a line's number and arguments ask for.

use std::fmt;

use serde::Serialize;

use crate::{Engine, Game, Gesture, Level, Line, LineId, Numbering, Profile, Tag};

pub(crate) const SET_LINK: i32 = 51;
pub(crate) const STATIC_INIT: i32 = 190;
const GENERIC_STAIRS: i32 = 204;

/// Which way floors move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Direction {
    #[default]
    Up,
    Down,
}

impl Direction {
    /// The other way.
    pub fn reversed(self) -> Self {
        Self::up_if(self == Self::Down)
    }

    pub(crate) fn sign(self) -> f64 {
        if self == Self::Up { 1.0 } else { -1.0 }
    }

    fn up_if(up: bool) -> Self {
        if up { Self::Up } else { Self::Down }
    }
}

/// How a builder finds its next step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Doom's way: behind a line whose front faces the current step.
    #[default]
    LineSides,
    /// Hexen's way: a neighbour with the other of the sector specials 26 and 27.
    Markers,
}

/// A request to build stairs: the arguments of every special and line type, by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Builder {
    /// The tag of the first step.
    pub tag: Tag,
    /// Eighths of a unit per tic.
    pub speed: i32,
    /// Units from one step to the next.
    pub height: i32,
    /// Tics that all steps rest after each `height`.
    pub delay: i32,
    /// Tics from the activation until the steps start back, or 0 for never.
    pub reset: i32,
    /// Which way they go.
    pub direction: Direction,
    /// How they are found.
    pub method: Method,
    /// Later steps go faster, so as to arrive together.
    pub synchronized: bool,
    /// A change of flat does not end the stairs.
    pub any_flat: bool,
    /// The special or line type is one meant to crush. Which steps really do depends on the engine.
    pub crush: bool,
    /// Boom's generalized stairs or `Generic_Stairs`, whose line reverses after each success.
    pub generalized: bool,
    /// The first step is the sector behind the line.
    pub manual: bool,
}

/// Number, name, direction, method, and whether it is synchronized.
const SPECIALS: [(i32, &str, Direction, Method, bool); 10] = {
    use {Direction::*, Method::*};
    [
        (26, "Stairs_BuildDown", Down, Markers, false),
        (27, "Stairs_BuildUp", Up, Markers, false),
        (31, "Stairs_BuildDownSync", Down, Markers, true),
        (32, "Stairs_BuildUpSync", Up, Markers, true),
        (204, "Generic_Stairs", Up, LineSides, false),
        (217, "Stairs_BuildUpDoom", Up, LineSides, false),
        (270, "Stairs_BuildDownDoom", Down, LineSides, false),
        (271, "Stairs_BuildUpDoomSync", Up, LineSides, true),
        (272, "Stairs_BuildDownDoomSync", Down, LineSides, true),
        (273, "Stairs_BuildUpDoomCrush", Up, LineSides, false),
    ]
};

impl Builder {
    /// The builder that a script gets by calling a ZDoom special, if that is one of the ten for stairs.
    pub fn from_special(special: i32, args: [i32; 5]) -> Option<Self> {
        let &(_, _, direction, method, synchronized) = SPECIALS.iter().find(|entry| entry.0 == special)?;
        let [tag, speed, height, fourth, fifth] = args;
        let base = Self { tag: Tag(tag), speed, height, direction, method, synchronized, ..Self::default() };
        Some(match special {
            GENERIC_STAIRS => Self {
                direction: Direction::up_if(fourth & 1 != 0),
                any_flat: fourth & 2 != 0,
                generalized: true,
                reset: fifth,
                ..base
            },
            _ if synchronized => Self { reset: fourth, ..base },
            _ => Self { delay: fourth, reset: fifth, crush: special == 273, ..base },
        })
    }

    /// The speed in map units per tic.
    pub fn units_per_tic(&self) -> f64 {
        f64::from(self.speed) / 8.0
    }

    /// The height of a step, negative when building down.
    pub fn rise(&self) -> f64 {
        f64::from(self.height) * self.direction.sign()
    }
}

/// A line that builds stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Trigger {
    /// The line.
    pub line: LineId,
    /// Its line type or special.
    pub special: i32,
    /// What that is called.
    pub name: &'static str,
    /// What sets it off, if anything does.
    pub gesture: Option<Gesture>,
    /// Whether it works more than once.
    pub repeatable: bool,
    /// What it asks for.
    #[serde(flatten)]
    pub builder: Builder,
}

impl Level {
    /// Every line that builds stairs under `profile`.
    pub fn triggers(&self, profile: &Profile) -> impl Iterator<Item = Trigger> {
        self.line_ids().filter(|&line| self[line].special != 0).filter_map(|line| self.trigger(line, profile))
    }

    /// What `line` builds under `profile`, if it exists and builds stairs.
    pub fn trigger(&self, line: LineId, profile: &Profile) -> Option<Trigger> {
        let record = self.lines().get(line.index())?;
        let (name, gesture, repeatable, builder) = match self.numbering() {
            Numbering::Specials => special(record, profile.engine),
            Numbering::LineTypes => line_type(record, profile),
        }?;
        Some(Trigger { line, special: record.special, name, gesture, repeatable, builder })
    }
}

/// Whether any engine builds stairs from such a line, in any game. GZDoom knows all that the others do.
pub(crate) fn is_stair_type(line: &Line) -> bool {
    let games = [Game::Doom, Game::Heretic, Game::Strife];
    line.special != 0
        && games.into_iter().any(|game| line_type(line, &Profile::new(Engine::GzDoom, game)).is_some())
}

type Meaning = (&'static str, Option<Gesture>, bool, Builder);

fn special(line: &Line, engine: Engine) -> Option<Meaning> {
    let name = SPECIALS.iter().find(|entry| entry.0 == line.special)?.1;
    let builder = Builder::from_special(line.special, line.args)?;
    let known = engine == Engine::GzDoom || builder.method == Method::Markers;
    known.then_some((name, line.gesture, line.repeatable, builder))
}

fn line_type(line: &Line, profile: &Profile) -> Option<Meaning> {
    use Gesture::{Switch, Walk};
    let gzdoom = profile.engine == Engine::GzDoom;
    let (heretic, strife) = (profile.game == Game::Heretic, profile.game == Game::Strife);
    let boom = profile.engine != Engine::Vanilla && !strife;
    let up = |speed, height| Builder { tag: line.tag, speed, height, ..Builder::default() };
    let slow = ("Build stairs", up(if heretic && line.special < 256 { 8 } else { 2 }, 8));
    let turbo = ("Build turbo stairs", Builder { crush: true, ..up(32, 16) });
    let tall = ("Build tall stairs", up(8, 16));
    let down = |name, speed| (name, Builder { direction: Direction::Down, ..up(speed, 16) });
    let sinking = down("Build stairs down", if gzdoom { 16 } else { 8 });
    let (gesture, repeatable, (name, builder)) = match line.special {
        7 => (Switch, false, slow),
        8 => (Walk, false, slow),
        100 if !heretic => (Walk, false, turbo),
        127 if !heretic || gzdoom => (Switch, false, turbo),
        106 if heretic => (Walk, false, tall),
        107 if heretic => (Switch, false, tall),
        146 if strife => (Switch, false, sinking),
        178 if strife => (Walk, false, sinking),
        209 if strife => (Switch, false, down("Build stairs down, with the chalice", 8)),
        256 if boom => (Walk, true, slow),
        257 if boom => (Walk, true, turbo),
        258 if boom => (Switch, true, slow),
        259 if boom => (Switch, true, turbo),
        0x3000..=0x33FF if boom => return Some(generalized(line)),
        _ => return None,
    };
    Some((name, Some(gesture), repeatable, builder))
}

fn generalized(line: &Line) -> Meaning {
    let field = |shift: u32| (line.special >> shift & 3) as usize;
    let manual = field(1) == 3;
    let builder = Builder {
        tag: if manual { Tag::NONE } else { line.tag },
        speed: [2, 4, 16, 32][field(3)],
        height: [4, 8, 16, 24][field(6)],
        direction: Direction::up_if(line.special & 0x100 != 0),
        any_flat: line.special & 0x200 != 0,
        generalized: true,
        manual,
        ..Builder::default()
    };
    let gesture = [Gesture::Walk, Gesture::Switch, Gesture::Shoot, Gesture::Switch][field(1)];
    ("Generalized stairs", Some(gesture), line.special & 1 != 0, builder)
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Line {}: {} ({}), ", self.line.0, self.name, self.special)?;
        match self.gesture {
            Some(gesture) => write!(f, "{gesture}, {}", if self.repeatable { "repeatable" } else { "once" }),
            None => f.write_str("with no activation flag"),
        }
    }
}

impl fmt::Display for Builder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tag, speed, height, direction, .. } = self;
        if self.manual { f.write_str("the sector behind the line") } else { tag.fmt(f) }?;
        write!(f, ", speed {speed} (units per tic: {}), height {height}, {direction}", self.units_per_tic())?;
        for (name, tics) in [("delay", self.delay), ("reset", self.reset)] {
            if tics != 0 {
                write!(f, ", {name} {tics} tics")?;
            }
        }
        let traits =
            [(self.synchronized, ", synchronized"), (self.any_flat, ", any flat"), (self.crush, ", crush")];
        traits.iter().filter(|(on, _)| *on).try_for_each(|(_, word)| f.write_str(word))
    }
}
