//! What happened, and when.

use std::fmt;

use serde::Serialize;

use crate::{Level, Point, Route, Time, TypeId};

/// Something that happened in a run. It displays as one line of the timeline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// When.
    pub time: Time,
    /// What.
    #[serde(flatten)]
    pub what: Happening,
    /// Where, if anywhere.
    #[serde(flatten)]
    pub at: Option<Point>,
}

/// What an [`Event`] is.
///
/// Sounds, doodads' clips and deaths other than a switch's are noted only when a trigger that moves elevators
/// causes them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Happening {
    /// A unit was put here to set something off.
    Enter,
    /// A trigger was run by name.
    Trigger {
        /// Its name.
        name: String,
    },
    /// A deck's level was written.
    Level {
        /// The level that it had.
        from: Level,
        /// The level that it has now.
        to: Level,
        /// The clip that carries it there.
        clip: Option<String>,
        /// The clip that follows.
        queued: Option<String>,
    },
    /// A wall opened or closed.
    Wall {
        /// Whether it now blocks the way.
        closed: bool,
    },
    /// A closing wall pushed a unit or item aside.
    Nudge {
        /// Where to.
        to: Point,
    },
    /// A destructable died.
    Death {
        /// Its type.
        #[serde(rename = "type")]
        type_id: TypeId,
    },
    /// A doodad or destructable was told to play a clip.
    Animation {
        /// Its type.
        #[serde(rename = "type")]
        type_id: TypeId,
        /// The clip.
        clip: String,
    },
    /// A sound began.
    Sound {
        /// Its file.
        file: String,
    },
    /// A watched route was first tried, or opened or closed.
    Path {
        /// Its ends.
        #[serde(flatten)]
        route: Route,
        /// Whether a unit can walk it.
        open: bool,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>9}  {}", self.time, self.describe())
    }
}

impl Event {
    /// What happened and where, without the time.
    pub fn describe(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write(f))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.at.map(|point| format!(" at {point}")).unwrap_or_default();
        match &self.what {
            Happening::Enter => write!(f, "a unit steps in{at}"),
            Happening::Trigger { name } => write!(f, "trigger {name} is run"),
            Happening::Level { from, to, clip, queued } => {
                match to.cmp(from) {
                    std::cmp::Ordering::Greater => write!(f, "deck{at} rises from level {from} to {to}"),
                    std::cmp::Ordering::Less => write!(f, "deck{at} sinks from level {from} to {to}"),
                    std::cmp::Ordering::Equal => write!(f, "deck{at} stays at level {to}"),
                }?;
                match (clip, queued) {
                    (Some(clip), Some(queued)) => write!(f, " ({clip}, then {queued})"),
                    (Some(clip), None) => write!(f, " ({clip})"),
                    (None, _) => write!(f, " (no clip, so it is not seen to move)"),
                }
            }
            Happening::Wall { closed } => write!(f, "wall{at} {}", if *closed { "closes" } else { "opens" }),
            Happening::Nudge { to } => write!(f, "something{at} is pushed aside to {to}"),
            Happening::Death { type_id } if TypeId::SWITCHES.contains(type_id) => {
                write!(f, "switch{at} is pressed")
            }
            Happening::Death { type_id } => write!(f, "{type_id}{at} dies"),
            Happening::Animation { type_id, clip } => write!(f, "{type_id}{at} plays {clip}"),
            Happening::Sound { file } => write!(f, "sound {file}{at}"),
            Happening::Path { route, open } => {
                write!(
                    f,
                    "the way from {} to {} is {}",
                    route.from,
                    route.to,
                    if *open { "open" } else { "blocked" }
                )
            }
        }
    }
}
