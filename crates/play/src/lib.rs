//! Plays a Warcraft III model. No files, no pixels.
//!
//! A [`Model`] is compiled once from a document and shared. Each [`Instance`] owns only its clocks, its pose and
//! its particles: [`step`](Instance::step) moves it through time, and [`pose`](Instance::pose) says where
//! everything is.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//! use riser_mdx::Document;
//! use riser_play::{Instance, Model, Rules, Seed, Tags};
//!
//! let text = br#"Version { FormatVersion 800, }
//!     Sequences 1 { Anim "Walk" { Interval { 0, 1000 }, } }
//!     Bone "Root" { ObjectId 0, Translation 2 { Linear, 0: { 0, 0, 0 }, 1000: { 80, 0, 0 }, } }"#;
//! let model = Arc::new(Model::compile(&Document::read(text)?.document, Rules::GAME));
//!
//! let mut unit = Instance::new(model, Seed(1));
//! unit.play(Tags::of("walk"));
//! unit.step(Duration::from_millis(250));
//! let (_, root) = unit.pose(None).nodes().next().unwrap();
//! assert_eq!(root.translation.x, 20.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod effect;
mod instance;
mod model;
mod pick;
mod playback;
mod pose;
mod random;
mod rules;
mod skeleton;
mod tags;
mod time;
mod track;

pub use effect::{Atlas, Decal, DecalStyle, Fired, ModelParticle, Particle, SoundStyle, Sprite};
pub use instance::Instance;
pub use model::*;
pub use pick::{Hit, Ray, Target};
pub use playback::{Cue, Looping};
pub use pose::{CameraState, LayerState, LightState, Pose};
pub use random::{Random, Seed};
pub use rules::*;
pub use skeleton::View;
pub use tags::Tags;
