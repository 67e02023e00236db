//! Writes pictures as PNG, APNG and GIF, plans as SVG, models as glTF, and sounds as WAV.

mod change;
#[cfg(feature = "warcraft")]
mod elevators;
mod gif;
mod gltf;
mod palette;
mod png;
#[cfg(feature = "doom")]
mod stairs;
pub mod svg;
mod timing;
mod wav;

#[cfg(feature = "warcraft")]
pub use crate::elevators::ElevatorSheet;
#[cfg(feature = "doom")]
pub use crate::stairs::StairSheet;
pub use crate::{
    gif::{GIF_TOP_RATE, Gif},
    gltf::{Glb, to_glb},
    png::{Apng, write_png},
    timing::Timing,
    wav::{Mixer, Sound},
};

/// Written into the head of each picture, as the software that made it.
const MAKER: &str = "Riser";

/// How much of a file [`is_own_picture`] needs.
pub const MARK_REACH: usize = 1024;

/// Whether a file that starts with these bytes is a picture written by this crate.
pub fn is_own_picture(head: &[u8]) -> bool {
    head[..head.len().min(MARK_REACH)].windows(MAKER.len()).any(|word| word == MAKER.as_bytes())
}
