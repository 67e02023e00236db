//! Which engine plays a level.

mod choice;
mod quirks;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray, VariantNames};

pub(crate) use choice::Hints;
pub use choice::{Choice, Reason, Wishes};
pub(crate) use quirks::{Hurting, Locking, Markers, Quirks, TagScan, TagZero};

use crate::{Error, Level, Numbering};

/// A family of stair rules. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// GZDoom 4.14.
    GzDoom,
    /// The original executable of each game, as Chocolate Doom keeps it.
    Vanilla,
    /// Boom 2.01, complevel 8.
    Boom201,
    /// Boom 2.02, complevel 9.
    Boom,
    /// MBF, complevel 11.
    Mbf,
    /// MBF21, complevel 21.
    Mbf21,
}

/// The game, which decides what a line type means. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Game {
    Doom,
    Heretic,
    Hexen,
    Strife,
}

/// A compatibility option. It parses from the engine's own name for it, and other engines ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Compat {
    /// GZDoom: bring back the original's extra heights and skipped tags.
    CompatStairs,
    /// GZDoom: let floors rise through their ceilings.
    CompatFloormove,
    /// MBF and MBF21: bring back the original's extra heights and skipped tags.
    CompStairs,
}

macro_rules! named {
    ($($type:ty: $kind:literal),*) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                let valid = <Self as VariantNames>::VARIANTS;
                match valid.iter().position(|valid| valid.eq_ignore_ascii_case(name.trim())) {
                    Some(found) => Ok(<Self as VariantArray>::VARIANTS[found]),
                    None => Err(Error::UnknownName { kind: $kind, name: name.into(), valid }),
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.into())
            }
        }
    )*};
}

named!(Engine: "engine", Game: "game", Compat: "compatibility option");

/// Everything that decides how stairs behave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Profile {
    /// The engine.
    pub engine: Engine,
    /// The game.
    pub game: Game,
    /// The compatibility options that are on.
    pub compat: Vec<Compat>,
}

impl Profile {
    /// An engine with its options off.
    pub fn new(engine: Engine, game: Game) -> Self {
        Self { engine, game, compat: Vec::new() }
    }

    /// The same with one more option on.
    pub fn with(mut self, option: Compat) -> Self {
        if !self.compat.contains(&option) {
            self.compat.push(option);
        }
        self
    }

    /// Every engine that can play `level` as a map for `game`, with and without its options.
    pub fn all_for(level: &Level, game: Game) -> Vec<Self> {
        let plain = <Engine as VariantArray>::VARIANTS.iter().map(|&engine| Self::new(engine, game));
        let with_options = [
            Self::new(Engine::GzDoom, game).with(Compat::CompatStairs).with(Compat::CompatFloormove),
            Self::new(Engine::Mbf, game).with(Compat::CompStairs),
            Self::new(Engine::Mbf21, game).with(Compat::CompStairs),
        ];
        plain.chain(with_options).filter(|profile| profile.plays(level)).collect()
    }

    fn plays(&self, level: &Level) -> bool {
        let specials = level.numbering() == Numbering::Specials;
        match self.engine {
            Engine::GzDoom => true,
            Engine::Vanilla => specials == (self.game == Game::Hexen),
            _ => !specials && self.game == Game::Doom,
        }
    }

    pub(crate) fn check(&self, level: &Level) -> Result<(), Error> {
        if self.plays(level) {
            return Ok(());
        }
        let games = <Game as VariantArray>::VARIANTS.iter();
        let valid =
            games.flat_map(|&game| Self::all_for(level, game)).filter(|p| p.compat.is_empty()).collect();
        Err(Error::WrongEngine { map: level.name().clone(), profile: self.clone(), valid })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.engine, self.game) {
            (Engine::Vanilla, game) => write!(f, "vanilla {game:?}"),
            (Engine::GzDoom, _) => f.write_str("GZDoom"),
            (Engine::Boom201, _) => f.write_str("Boom 2.01"),
            (Engine::Boom, _) => f.write_str("Boom 2.02"),
            (Engine::Mbf, _) => f.write_str("MBF"),
            (Engine::Mbf21, _) => f.write_str("MBF21"),
        }?;
        if self.engine != Engine::Vanilla && self.game != Game::Doom {
            write!(f, " playing {:?}", self.game)?;
        }
        for (n, option) in self.compat.iter().enumerate() {
            write!(f, " {} {option}", if n == 0 { "with" } else { "and" })?;
        }
        Ok(())
    }
}
