//! Plays classic game content the way the game does, without the game.
//!
//! ```
//! use riser::{Format, ModelFile, Renderer, Shot, assets::SearchPath};
//!
//! let beacon = ModelFile::open(&SearchPath::default(), "../../examples/beacon/beacon.mdx")?;
//! let film = Shot::default().film(&beacon, Format::Png)?;
//!
//! let mut png = Vec::new();
//! Renderer::default().write(&film, Format::Png, &mut png, |_| {})?;
//! assert!(png.starts_with(b"\x89PNG"));
//! assert_eq!(film.report().missing().count(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each layer beneath is a crate of its own, and is exported here by its short name.

mod backend;
mod error;
mod level;
mod map;
mod open;
mod output;
mod player;
mod render;
mod shot;

pub use backend::Backend;
pub use error::Error;
pub use glam;
pub use level::{LevelFile, LevelFilm, LevelShot, starts_like_wad};
pub use map::MapPlayer;
pub use open::{Content, ModelFile, decode_texture, open, starts_like_archive};
pub use output::{abandon_writing, write_file};
pub use player::{LevelPlayer, Player, Recording};
pub use render::{Film, Format, Renderer};
pub use riser_assets as assets;
pub use riser_check as check;
pub use riser_doom as doom;
pub use riser_export as export;
pub use riser_frame as frame;
pub use riser_jass as jass;
pub use riser_mdx as mdx;
pub use riser_play as play;
pub use riser_raster as raster;
pub use riser_scene as scene;
pub use riser_warcraft as warcraft;
pub use shot::{Dials, ModelFilm, ModelPlayer, Moment, Shot, Viewpoint};
