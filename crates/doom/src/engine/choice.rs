//! Choosing an engine and a game for a map that names neither.

use std::fmt;

use serde::Serialize;

use super::{Compat, Engine, Game, Profile};
use crate::{Error, Format, Level, LineId, Name, Numbering};

/// What the user asked for. The map decides the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    /// The engine.
    pub engine: Option<Engine>,
    /// The game.
    pub game: Option<Game>,
    /// Compatibility options to turn on.
    pub compat: Vec<Compat>,
}

/// A profile, and how it was arrived at.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// What was chosen.
    #[serde(flatten)]
    pub profile: Profile,
    /// Why this engine.
    pub engine_reason: Reason,
    /// Why this game.
    pub game_reason: Reason,
}

/// Why an engine or a game was chosen.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Reason {
    #[error("you asked for it")]
    Asked,
    #[error("the engine plays this kind of map in no other game")]
    OnlyGame,
    #[error("the UDMF namespace says so")]
    Namespace,
    #[error("the files have a {lump} lump")]
    Lump { lump: &'static str },
    #[error("most floors have that game's flats, such as {flat}")]
    Flats { flat: Name },
    #[error("nothing points to another game")]
    NoOtherGame,
    #[error("the map is in UDMF")]
    Udmf,
    #[error("the map is in Hexen format but not for Hexen")]
    HexenFormat,
    #[error("{line} has type {special}, which the original game lacks")]
    LineType { line: LineId, special: i32 },
    #[error("the map needs no newer engine")]
    Original,
}

/// What the files around a map say about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    game: Option<(Game, &'static str)>,
    engine: Option<Engine>,
    comp_stairs: bool,
}

impl Hints {
    pub fn gather(lump: impl Fn(&str) -> Option<Vec<u8>>) -> Self {
        let text = |name| String::from_utf8_lossy(&lump(name).unwrap_or_default()).to_lowercase();
        let signs = [(Game::Strife, "ENDSTRF"), (Game::Hexen, "WINNOWR"), (Game::Heretic, "MUS_E1M1")];
        Self {
            game: signs.into_iter().find(|(_, sign)| lump(sign).is_some()),
            engine: text("COMPLVL").parse().ok(),
            comp_stairs: text("OPTIONS")
                .lines()
                .any(|line| line.split_whitespace().take(2).eq(["comp_stairs", "1"])),
        }
    }
}

impl Level {
    /// Fills in what `wishes` leaves open from the map's format, line types and flats, and the lumps around it.
    pub fn choose(&self, wishes: &Wishes) -> Result<Choice, Error> {
        let (game, game_reason) =
            wishes.game.map_or_else(|| self.game(wishes.engine), |game| (game, Reason::Asked));
        let (engine, engine_reason) =
            wishes.engine.map_or_else(|| self.engine(game), |it| (it, Reason::Asked));
        let from_options = self.hints.comp_stairs && matches!(engine, Engine::Mbf | Engine::Mbf21);
        let options = wishes.compat.iter().copied().chain(from_options.then_some(Compat::CompStairs));
        let profile = options.fold(Profile::new(engine, game), Profile::with);
        profile.check(self)?;
        Ok(Choice { profile, engine_reason, game_reason })
    }

    fn game(&self, engine: Option<Engine>) -> (Game, Reason) {
        let specials = self.numbering() == Numbering::Specials;
        match engine {
            Some(Engine::Vanilla) if specials => return (Game::Hexen, Reason::OnlyGame),
            None | Some(Engine::Vanilla | Engine::GzDoom) => {}
            Some(_) => return (Game::Doom, Reason::OnlyGame),
        }
        let evidence = (self.namespace_game().map(|game| (game, Reason::Namespace)))
            .or_else(|| self.hints.game.map(|(game, lump)| (game, Reason::Lump { lump })))
            .or_else(|| self.game_by_flats());
        evidence
            .filter(|(game, _)| specials || *game != Game::Hexen)
            .unwrap_or((Game::Doom, Reason::NoOtherGame))
    }

    fn game_by_flats(&self) -> Option<(Game, Reason)> {
        [Game::Heretic, Game::Hexen, Game::Strife].into_iter().find_map(|game| {
            let flats = self.sectors().iter().map(|sector| &sector.floor_flat);
            let mut typical = flats.filter(|flat| game_of_flat(flat) == game);
            let flat = typical.next()?.clone();
            (2 * (1 + typical.count()) > self.sectors().len()).then_some((game, Reason::Flats { flat }))
        })
    }

    fn engine(&self, game: Game) -> (Engine, Reason) {
        let needing = |engine, needs: fn(i32) -> bool| {
            let line = self.line_ids().find(|&line| needs(self[line].special))?;
            Some((engine, Reason::LineType { line, special: self[line].special }))
        };
        let newer = match (self.format(), game) {
            (Format::Udmf, _) => Some((Engine::GzDoom, Reason::Udmf)),
            (Format::Hexen, Game::Hexen) => needing(Engine::GzDoom, |special| (141..255).contains(&special)),
            (Format::Hexen, _) => Some((Engine::GzDoom, Reason::HexenFormat)),
            (Format::Doom, Game::Doom) => (self
                .hints
                .engine
                .map(|it| (it, Reason::Lump { lump: "COMPLVL" })))
            .or_else(|| needing(Engine::GzDoom, |special| (273..=439).contains(&special)))
            .or_else(|| needing(Engine::Mbf21, |special| (1024..=1026).contains(&special)))
            .or_else(|| needing(Engine::Boom, |special| matches!(special, 142..=272 | 0x2F80..=0x7FFF))),
            (Format::Doom, Game::Heretic) => {
                needing(Engine::GzDoom, |it| matches!(it, 108..=439 | 0x2F80..=0x7FFF))
            }
            (Format::Doom, _) => None,
        };
        newer.unwrap_or((Engine::Vanilla, Reason::Original))
    }
}

/// Each game names its flats in its own way.
fn game_of_flat(flat: &Name) -> Game {
    match flat.as_str().as_bytes() {
        [b'F', b'L', b'O', b'O', b'R', b'0'..=b'3', b'0'..=b'9']
        | [b'F', b'L', b'A', b'T', b'5', b'0'..=b'2', b'0'..=b'9']
        | [b'F', b'L', b'T', ..] => Game::Heretic,
        [b'F' | b'X', b'_', b'0', _, _] => Game::Hexen,
        [b'F' | b'P', b'_', ..] if !flat.is_sky() => Game::Strife,
        _ => Game::Doom,
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { profile, engine_reason, game_reason } = self;
        write!(f, "Engine: {profile}, as {engine_reason}. Game: {:?}, as {game_reason}.", profile.game)
    }
}
