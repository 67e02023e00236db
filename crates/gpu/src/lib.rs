//! Draws a [`Frame`](riser_frame::Frame) with wgpu. It knows no game rule, and draws what the CPU back end does.
//!
//! A [`Painter`] draws with your device into your target; see the `own_device` example. [`Offscreen`] finds a
//! device itself and reads the picture back.
//!
//! Meshes and textures are uploaded once, and freed after their last `Arc` is dropped. Skinning and lighting run in
//! the vertex shader. Neighbouring draws that differ only in palette, colour, lights or a one-pixel texture (as team
//! colours are) become one instanced call.

mod buffers;
mod offscreen;
mod painter;
mod pipeline;
mod plan;
mod retained;

pub use offscreen::{Error, Offscreen};
pub use painter::Painter;
pub use wgpu;
