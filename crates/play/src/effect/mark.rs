//! What events leave behind: decals and sounds, as the game's tables describe them.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use riser_mdx::CellRange;

use crate::{Atlas, Sprite};

/// How a kind of decal looks over its life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecalStyle {
    /// Half the side of its square.
    pub reach: f32,
    /// Seconds from the start colour to the middle one.
    pub birth: f32,
    /// Seconds at the middle colour.
    pub pause: f32,
    /// Seconds from the middle colour to the end one.
    pub decay: f32,
    /// The start, middle and end colours.
    pub colors: [Vec4; 3],
    /// How its texture divides into cells.
    pub atlas: Atlas,
    /// The cells of its birth and of its decay.
    pub cells: [CellRange; 2],
}

/// A mark lying on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    style: DecalStyle,
    corners: [Vec3; 4],
    /// In seconds.
    pub age: f32,
}

impl Decal {
    /// A new decal under an event's `frame`, turned as that is, at the height that `ground` gives.
    pub fn new(style: DecalStyle, frame: &Affine3A, ground: impl Fn(Vec2) -> f32) -> Self {
        let (place, ahead) =
            (frame.translation.truncate(), frame.x_axis.truncate().normalize_or(Vec2::X) * style.reach);
        let corners =
            Sprite::corners_around(place.extend(ground(place)), -ahead.perp().extend(0.0), ahead.extend(0.0));
        Self { style, corners, age: 0.0 }
    }

    /// How it looks now; `None` once it is gone.
    pub fn sprite(&self) -> Option<Sprite> {
        let style = &self.style;
        let decayed = (self.age - style.birth - style.pause).max(0.0);
        let (segment, along) = match self.age {
            age if age < style.birth => (0, age / style.birth),
            age if age < style.birth + style.pause + style.decay => {
                (1, decayed / style.decay.max(f32::EPSILON))
            }
            _ => return None,
        };
        Some(Sprite {
            corners: self.corners,
            cell: style.atlas.running_cell(style.cells[segment], along),
            color: style.colors[segment].lerp(style.colors[segment + 1], along),
        })
    }
}

/// How loud a kind of sound is, and how far it carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundStyle {
    /// From 0 to 1.
    pub gain: f32,
    /// The playback rate; 1 is as recorded.
    pub pitch: f32,
    /// How far each playing's pitch may stray, either way.
    pub pitch_variance: f32,
    /// Within this it is at full volume.
    pub min_distance: f32,
    /// Beyond this it gets no quieter.
    pub max_distance: f32,
    /// Beyond this it is silent.
    pub cutoff: f32,
}

impl SoundStyle {
    /// The gain heard from `distance`. Between the two distances it falls as their inverse, which is our choice.
    pub fn gain_at(&self, distance: f32) -> f32 {
        match distance {
            _ if distance <= self.min_distance => self.gain,
            _ if distance > self.cutoff => 0.0,
            _ => self.gain * (self.min_distance / distance.min(self.max_distance)).min(1.0),
        }
    }
}
