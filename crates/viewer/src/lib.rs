//! The window of `riser-viewer`. It only presents: playing, picking and framing are the library's.

mod app;
mod data;
mod job;
mod load;
mod menu;
mod orbit;
mod panel;
mod save;
mod screen;
#[cfg(feature = "sound")]
mod speaker;
mod theater;
mod watch;

pub use app::Viewer;
