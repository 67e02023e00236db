//! What can go wrong, and what the valid choices were.

use crate::units::listed;
use crate::{LineId, Name, Profile};

/// Why a file, a map or a request was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    #[error("this is not a Doom level; expected a WAD, a PK3 (zip) or the text of a UDMF map")]
    Unrecognized,
    #[error("the file is damaged or cut off: {0}")]
    Damaged(String),
    #[error("the file cannot be read: {0}")]
    Unreadable(String),
    #[error("the file holds no maps")]
    NoMaps,
    #[error("there is no map {name}; the maps are {}", listed(maps))]
    NoSuchMap { name: Name, maps: Vec<Name> },
    #[error("{}", triggers_by_map(triggers))]
    WhichMap { triggers: Vec<(Name, Vec<LineId>)> },
    #[error("{map} has no {lump} lump, or an empty one")]
    MissingLump { map: Name, lump: &'static str },
    #[error("{map} is a Doom 64 map; the formats that can be read are Doom, Hexen and UDMF")]
    Doom64 { map: Name },
    #[error("{map}: TEXTMAP line {line}, column {column}: {problem}")]
    Udmf { map: Name, line: usize, column: usize, problem: String },
    #[error("{line} of {map} is no stair trigger in {profile}; {}", triggers_or_none(triggers))]
    NoTrigger { map: Name, line: LineId, profile: Profile, triggers: Vec<LineId> },
    #[error("{map} cannot be played by {profile}; it can be by {}", listed(valid))]
    WrongEngine { map: Name, profile: Profile, valid: Vec<Profile> },
    #[error("{map} has no player 1 start inside a sector")]
    NoPlayerStart { map: Name },
    #[error("the heights of {map} change more often than the limit of {most} times; play fewer tics")]
    TraceTooLong { map: Name, most: usize },
    #[error("the steps of {map} move more often than the limit of {most} times; play one line at a time")]
    TooManyMoves { map: Name, most: usize },
    #[error("there is no {kind} \"{name}\"; choose from {}", listed(*valid))]
    UnknownName { kind: &'static str, name: String, valid: &'static [&'static str] },
    #[error("\"{0}\" is no use of a line; write LINE or LINE@TIC, such as 21 or 21@35")]
    BadUse(String),
}

fn triggers_or_none(triggers: &[LineId]) -> String {
    match triggers {
        [] => "the map has none".into(),
        [only] => format!("the only one is {only}"),
        _ => format!("the stair triggers are lines {}", listed(triggers.iter().map(|line| line.0))),
    }
}

fn triggers_by_map(triggers: &[(Name, Vec<LineId>)]) -> String {
    let maps = triggers.iter().map(|(map, lines)| format!("{map} ({})", listed(lines)));
    match triggers {
        [] => "no map has a stair trigger".into(),
        _ => format!("name a map and one of its stair triggers: {}", listed(maps)),
    }
}
