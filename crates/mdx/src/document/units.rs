//! Ids, times and the small values that records share.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// A point or direction: X forward, Y left, Z up.
pub type Vec3 = [f32; 3];
/// A rotation as x, y, z, w. Real files hold some that are not of unit length.
pub type Quat = [f32; 4];
/// Red, green and blue from 0 to 1, whatever order the file stores them in.
pub type Rgb = [f32; 3];

pub(crate) const WHITE: Rgb = [1.0; 3];

/// Files store most colours blue first. Swapping goes either way.
pub(crate) fn swap_red_and_blue([first, green, last]: Rgb) -> Rgb {
    [last, green, first]
}

/// A time on the model's timeline, or a duration, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Millis(pub i32);

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms", self.0)
    }
}

/// What the id types have in common.
pub(crate) trait Id: Copy {
    fn new(number: u32) -> Self;
    fn number(self) -> u32;
}

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name(pub u32);

        impl $name {
            /// The id as an index, which may be out of range.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Id for $name {
            fn new(number: u32) -> Self {
                Self(number)
            }

            fn number(self) -> u32 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// A node's number, and the place of its pivot.
    ObjectId,
    /// A place in [`Document::global_sequences`](crate::Document::global_sequences).
    GlobalSequenceId,
    /// A place in [`Document::textures`](crate::Document::textures).
    TextureId,
    /// A place in [`Document::materials`](crate::Document::materials).
    MaterialId,
    /// A place in [`Document::texture_animations`](crate::Document::texture_animations).
    TextureAnimationId,
    /// A place in [`Document::geosets`](crate::Document::geosets).
    GeosetId,
    /// A place in [`Document::geoset_animations`](crate::Document::geoset_animations).
    GeosetAnimationId,
}

/// Stored bounds. They are often zero or wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Extent {
    /// May be 0 beside a valid box.
    pub radius: f32,
    /// The box's lowest corner.
    pub min: Vec3,
    /// The box's highest corner.
    pub max: Vec3,
}
