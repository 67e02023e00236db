//! Why a map cannot be run.

use riser_assets::FileError;
use riser_jass::CompileError;

/// Why a map cannot be opened or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The folder or archive has none of a map's files.
    #[error("{0}: not a Warcraft III map: it has no war3map.w3e, war3map.w3i or script")]
    NotAMap(String),
    /// One of the map's files or the game's tables makes no sense.
    #[error("{file}: {problem}")]
    Damaged {
        /// The file.
        file: String,
        /// What is wrong, and where.
        problem: String,
    },
    /// The map has no script.
    #[error(r"{0}: the map has no script: neither war3map.j nor Scripts\war3map.j")]
    NoScript(String),
    /// The script is not valid JASS.
    #[error(transparent)]
    Script(#[from] CompileError),
    /// The script has nowhere to begin.
    #[error("{0}: the script has no `function main takes nothing returns nothing`")]
    NoMain(String),
    /// No trigger has the name that was asked for.
    #[error("the map has no trigger named {name}{}", suggest(.known))]
    NoSuchTrigger {
        /// What was asked for.
        name: String,
        /// The triggers that move elevators.
        known: Vec<String>,
    },
}

fn suggest(known: &[String]) -> String {
    if known.is_empty() {
        String::new()
    } else {
        format!("; those that move elevators are {}", known.join(", "))
    }
}
