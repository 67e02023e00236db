//! The model's header, its sequences and its cameras.

use super::{Extent, FilePath, Millis, Name, Track, Vec3};

/// What holds for the model as a whole (MODL).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelInfo {
    /// The author's name for it.
    pub name: Name,
    /// Preserved; nothing known uses it.
    pub animation_file: FilePath,
    /// Bounds for sequences that have none.
    pub extent: Extent,
    /// How long a change of sequence takes.
    pub blend_time: Millis,
}

bitflags::bitflags! {
    /// Options of a [`Sequence`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SequenceFlags: u32 {
        /// Holds at its end.
        const NON_LOOPING = 0x1;
    }
}

/// A named stretch of the timeline, such as Stand or Attack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence {
    /// The game picks sequences by the words of their names.
    pub name: Name,
    /// The first time that it owns.
    pub start: Millis,
    /// The last time that it owns.
    pub end: Millis,
    /// The ground speed that a walk was authored for.
    pub move_speed: f32,
    /// Options.
    pub flags: SequenceFlags,
    /// Higher is picked less often among variants.
    pub rarity: f32,
    /// Preserved; nothing known uses it.
    pub sync_point: u32,
    /// Bounds while it plays.
    pub extent: Extent,
}

/// A viewpoint. Cameras are not nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Camera {
    /// Its name.
    pub name: Name,
    /// The eye, in model space.
    pub position: Vec3,
    /// The diagonal angle, in radians.
    pub field_of_view: f32,
    /// Distance to the far plane.
    pub far_clip: f32,
    /// Distance to the near plane.
    pub near_clip: f32,
    /// The point looked at.
    pub target: Vec3,
    /// Added to the position.
    pub translation: Option<Track<Vec3>>,
    /// Radians about the view axis.
    pub roll: Option<Track<f32>>,
    /// Added to the target.
    pub target_translation: Option<Track<Vec3>>,
}
