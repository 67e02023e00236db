//! Doom, Boom, Hexen and ZDoom stair builders, exact to the tic, and why they stop.
//!
//! A [`Wad`] holds [`Level`]s. A [`Profile`] names the engine whose rules apply. Then there are four ways in:
//!
//! | To | Use |
//! |---|---|
//! | list and explain every staircase | [`Level::explain`] |
//! | see where engines disagree | [`Level::compare`] |
//! | play some uses of lines and record the heights | [`Level::run`] |
//! | drive the tics yourself | [`Simulation`] |
//!
//! The results print as text for mappers and serialize with serde. Nothing here touches a file, clock or thread.
//!
//! ```
//! use riser_doom::{Simulation, Wad, Wishes};
//!
//! # let bytes = include_bytes!("../../../examples/stairs/hall.udmf").as_slice();
//! let level = Wad::read(bytes)?.level("MAP01")?;
//! let choice = level.choose(&Wishes::default())?;
//! println!("{}", level.explain(&choice)?);
//!
//! let switch = level.triggers(&choice.profile).next().expect("the level has stairs");
//! let mut game = Simulation::new(&level, &choice.profile)?;
//! let activation = game.activate(switch.line)?;
//! while game.is_moving() {
//!     for event in game.tick() {
//!         println!("{event:?}");
//!     }
//! }
//!
//! let top = activation.steps().last().expect("the stairs have steps");
//! assert_eq!(game.heights(top.sector).floor, 128.0);
//! println!("{}", activation.flights[0].stop);
//! # Ok::<(), riser_doom::Error>(())
//! ```

mod engine;
mod error;
mod explain;
mod level;
mod name;
mod replay;
mod run;
mod sim;
mod special;
mod units;
mod wad;

pub use engine::{Choice, Compat, Engine, Game, Profile, Reason, Wishes};
pub use error::Error;
pub use explain::{Comparison, Difference, Explanation, Follower, Remark, Staircase, Verdict, Version};
pub use level::{
    Format, Gesture, Level, Line, Numbering, Sector, Side, Slab, SlabKind, Start, Vertex, Warning,
};
pub use name::Name;
pub use replay::Replay;
pub use run::{Plan, Row, Run, Use};
pub use sim::{Activation, Event, Flight, Heights, Refusal, Simulation, Step, Stop};
pub use special::{Builder, Direction, Method, Trigger};
pub use units::{LineId, SectorId, SideId, Tag, Tics, VertexId};
pub use wad::{Art, Picture, Wad};
