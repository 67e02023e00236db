//! Warcraft III models (version 800) as one [`Document`]: MDX bytes and MDL text, in and out.

mod document;
mod layout;

pub use document::*;
pub use layout::Layout;
