//! Warcraft III models (version 800) as one [`Document`]: MDX bytes and MDL text, in and out.

mod diagnostic;
mod document;
mod mdl;
mod mdx;
mod read;
mod schema;

pub use diagnostic::{Error, Place, SourceLine, Tag, Warning};
pub use document::*;
pub use mdl::{Loss, LossKind, Mdl};
pub use mdx::Layout;
pub use read::{Format, Parsed, SIZE_LIMIT};

/// The one format version that is read and written: that of Reign of Chaos and The Frozen Throne.
pub const VERSION: u32 = 800;
