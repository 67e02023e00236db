//! Warcraft III models (version 800) as one [`Document`]: MDX bytes and MDL text, in and out.
//!
//! ```
//! use riser_mdx::{Bone, Document, Format, Interpolation, Millis, Track};
//!
//! let parsed = Document::read(br#"Model "Mill" {}  Sequences { Anim "Stand" { Interval { 0, 900 } } }"#)?;
//! assert_eq!(parsed.format, Format::Mdl);
//! let mut model = parsed.document;
//!
//! let mut node = model.new_node("Sails".parse()?, [0.0, 0.0, 120.0]);
//! let turn = [(Millis(0), [0.0, 0.0, 0.0, 1.0]), (Millis(900), [1.0, 0.0, 0.0, 0.0])];
//! node.rotation = Some(Track::new(Interpolation::Linear, turn));
//! model.bones.push(Bone { node, ..Bone::default() });
//!
//! assert_eq!(Document::read(&model.to_mdx())?.document, model);
//! assert!(model.to_mdl().losses.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnostic;
mod document;
mod mdl;
mod mdx;
mod read;
mod schema;

pub use diagnostic::{Error, Place, SourceLine, Tag, Warning};
pub use document::*;
pub use mdl::{Loss, LossKind, Mdl, Outline};
pub use mdx::Layout;
pub use read::{Format, Parsed, SIZE_LIMIT};

/// The one format version that is read and written: that of Reign of Chaos and The Frozen Throne.
pub const VERSION: u32 = 800;
