//! A Warcraft III map's world, run from its own script without the game.
//!
//! A [`Map`] is what the files say. A [`World`] is one run of it, which the caller steps through time and can read
//! or clone at any moment. This rides the example bridge:
//!
//! ```
//! use riser_assets::SearchPath;
//! use riser_warcraft::{Map, Point, Time, World};
//!
//! # std::env::set_current_dir("../..")?;
//! let map = Map::open("examples/bridge", &SearchPath::default())?;
//! let mut world = World::start(&map)?;
//!
//! let (bank, deck) = (Point::new(1400.0, 4864.0), Point::new(1792.0, 4864.0));
//! let rider = world.enter(deck);
//! assert_eq!(world.object(rider).z, 384.0);
//! assert!(!world.can_walk(deck, bank));
//!
//! world.enter(Point::new(1216.0, 4864.0)); // The pressure plate.
//! world.run_until(Time::from_seconds(2.0));
//! assert_eq!(world.object(rider).z, 512.0);
//! assert!(world.can_walk(deck, bank));
//!
//! for event in world.events() {
//!     println!("{event}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Scenario`] does all of that from the command line's options and returns a [`Report`]. An engine that has no
//! script starts from [`World::without_script`] and calls [`change_height`](World::change_height),
//! [`change_walls`](World::change_walls) and [`support_height`](World::support_height).

mod catalog;
mod error;
mod geometry;
mod map;
mod natives;
mod report;
mod scenario;
mod time;
mod timeline;
mod type_id;
mod world;

pub use catalog::{Class, ObjectType, ReplaceableTexture};
pub use error::Error;
pub use geometry::{Point, Rect};
pub use map::{Corner, Counts, Info, Map, Pathing, Placement, Summary, Terrain, TerrainSummary};
pub use report::{Elevator, ElevatorTrigger, Report, StoppedThread, Wall};
pub use scenario::{At, Route, Scenario};
pub use time::Time;
pub use timeline::{Event, Happening};
pub use type_id::TypeId;
pub use world::{
    BLIGHT_TINT, Cause, Clip, DECK_HEIGHTS, Level, Look, MissingModel, Object, ObjectId, Player,
    STAND_IN_CLIP_LENGTH, Side, WallChange, WallState, World,
};
