//! What a run had to skip, guess or stand in for.

use std::fmt;

use riser_assets::Origin;

/// What loading and playing found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Every file that was looked for, once each.
    pub files: Vec<Dependency>,
    /// Everything else that was skipped or guessed.
    pub warnings: Vec<String>,
}

/// A file that a model asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Dependency {
    /// The name by which it is asked for.
    pub name: String,
    /// What it is for.
    pub role: Role,
    /// Where it was found, if it was.
    pub origin: Option<Origin>,
}

/// What a [`Dependency`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An image. A missing one gets a stand-in.
    Texture,
    /// A model that is attached, emitted or spawned.
    Model,
    /// One of the game's tables of events.
    Table,
    /// A sound.
    Sound,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Texture => "texture",
            Self::Model => "model",
            Self::Table => "table",
            Self::Sound => "sound",
        })
    }
}

impl Report {
    /// The files that were not found.
    pub fn missing(&self) -> impl Iterator<Item = &Dependency> {
        self.files.iter().filter(|file| file.origin.is_none())
    }

    /// Adds a warning, unless it is there already.
    pub fn warn(&mut self, warning: impl fmt::Display) {
        /// Keeps the search for repeats short, and the terminal readable.
        const MOST: usize = 100;
        let warning = if self.warnings.len() < MOST {
            warning.to_string()
        } else {
            "further warnings are not listed".into()
        };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
