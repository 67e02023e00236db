//! From a model and a few wishes to a film of it. Whatever is not wished for is chosen to look good.

mod film;
mod moment;
mod picture_fit;
mod player;
mod staging;
mod survey;
mod timing;
mod warm_up;

use std::time::Duration;

pub use film::ModelFilm;
use glam::Vec3;
pub use moment::Moment;
pub use player::{Dials, ModelPlayer};
use riser_frame::{Camera, Light, Size};
use riser_scene::{Stage, Team};

use crate::ModelFile;

/// How a model is to be pictured. The default gives a good picture of any model.
#[derive(Clone, Debug)]
pub struct Shot {
    /// The sequence and the time, and the rules that play them.
    pub moment: Moment,
    /// The size of the picture.
    pub size: Size,
    /// The colour behind the model; `None` for transparency.
    pub background: Option<[u8; 3]>,
    /// Whose colour the model wears.
    pub team: Team,
    /// Where it is seen from.
    pub viewpoint: Viewpoint,
    /// The vertical field of view in radians, in place of the viewpoint's.
    pub fov_y: Option<f32>,
    /// The near and far distances, in place of the viewpoint's.
    pub clip: Option<[f32; 2]>,
    /// The light.
    pub sun: Light,
    /// Whether emitters, ribbons, built-in attached models, events and model lights play.
    pub effects: bool,
    /// Whether the files of sound events are looked for, for [`ModelFilm::soundtrack`].
    pub sounds: bool,
    /// Models to hang from attachment points, each with the words that name its point.
    pub attachments: Vec<(String, ModelFile)>,
    /// Frames a second, in an animation.
    pub frame_rate: f32,
    /// How long an animation lasts. By default, as long as it takes to loop cleanly.
    pub duration: Option<Duration>,
}

/// Where a model is seen from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Viewpoint {
    /// From wherever all that shows during the sequence fills the picture; for a portrait model, its own camera.
    #[default]
    Framed,
    /// The model's first camera, playing Portrait, as in the game's interface.
    Portrait,
    /// One of the model's cameras, by name or number.
    Camera(String),
    /// From one point towards another, with Z up.
    Placed {
        /// Where the camera stands.
        eye: Vec3,
        /// What it looks at; by default, the middle of the model.
        target: Option<Vec3>,
    },
}

impl Shot {
    /// A dark slate, against which both glows and dark armour show.
    pub const BACKGROUND: [u8; 3] = [0x2e, 0x34, 0x40];
    /// GIF counts time in hundredths of a second, into which this divides evenly.
    pub const FRAME_RATE: f32 = 25.0;
    /// The most frames in an animation.
    pub const MOST_FRAMES: u32 = 18_000;

    /// The camera that was placed, or else the one that is `found` for a level or a map.
    pub(crate) fn camera_or(&self, found: impl Fn() -> Camera) -> Camera {
        let camera = match self.viewpoint {
            Viewpoint::Placed { eye, target } => {
                let (target, fov_y) =
                    (target.unwrap_or_else(|| found().target), self.fov_y.unwrap_or(60f32.to_radians()));
                Camera { eye, target, fov_y, near: 2.0, far: f32::MAX, roll: 0.0 }
            }
            _ => found(),
        };
        let [near, far] = self.clip.unwrap_or([camera.near, camera.far]);
        Camera { near, far, ..camera }
    }
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            moment: Moment::default(),
            size: Size::default(),
            background: Some(Self::BACKGROUND),
            team: Team::default(),
            viewpoint: Viewpoint::default(),
            fov_y: None,
            clip: None,
            sun: Stage::default().sun,
            effects: true,
            sounds: false,
            attachments: Vec::new(),
            frame_rate: Self::FRAME_RATE,
            duration: None,
        }
    }
}
