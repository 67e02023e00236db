//! Loads what a model needs, plays it with its effects, and records it into a [`Frame`](riser_frame::Frame).
//!
//! A [`Loader`] turns a document into an [`Asset`], with its textures, child models and event effects. An
//! [`Actor`] is one playing copy of that, and a [`Stage`] steps and records any number of them.
//! With the feature `doom`, `Scenery` does the same for a level, and `vantage` finds a view of its stairs.
//! With `warcraft`, `MapScene` records a map's world, and `overlook` finds a view of its elevators.
//!
//! ```
//! use std::time::Duration;
//! use riser_frame::Frame;
//! use riser_play::{Rules, Seed, Tags};
//! use riser_scene::{Actor, Loader, Stage};
//!
//! let file = riser_assets::SearchPath::default().open("../../examples/beacon/beacon.mdx")?;
//! let document = riser_mdx::Document::read(&file.bytes)?.document;
//! let mut beacon = Actor::new(Loader::new(file.search, Rules::GAME).load(&document), Seed(1));
//! beacon.instance.play(Tags::of("stand"));
//!
//! let mut stage = Stage::default();
//! stage.actors.push(beacon);
//! stage.step(Duration::from_secs(1));
//! let mut frame = Frame::default();
//! stage.record(&mut frame);
//! assert!(!frame.draws.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor;
mod asset;
mod family;
mod framing;
#[cfg(feature = "doom")]
mod level;
mod load;
#[cfg(feature = "warcraft")]
mod map;
mod overlay;
mod record;
mod report;
mod stage;
mod stand_in;
mod team;

pub use actor::Actor;
pub use asset::{Asset, SoundFile};
pub use family::{MOST_CHILDREN, MOST_PARTICLES};
pub use framing::Cloud;
#[cfg(feature = "doom")]
pub use level::{Scenery, vantage};
pub use load::{Loader, MOST_NESTING, picture_of};
#[cfg(feature = "warcraft")]
pub use map::{MapScene, StandIn, overlook};
pub use overlay::Overlays;
pub use record::MOST_TRIANGLES;
pub use report::{Dependency, Report, Role};
pub use stage::{Happening, SoundCue, Stage};
pub use team::{Team, UnknownTeam};
