//! Where Warcraft III files come from, and the plain formats among them.
//!
//! - [`SearchPath`] finds a file by the name a model gives it, in folders and archives.
//! - [`Archive`] reads MPQ archives and maps.
//! - [`Texture`] decodes BLP, TGA, DDS and PNG.
//! - [`Table`] reads SLK tables.
//!
//! ```no_run
//! use riser_assets::{Edition, SearchPath, Texture};
//!
//! let mut game = SearchPath::new(Edition::FrozenThrone);
//! game.mount("C:/Games/Warcraft III")?;
//!
//! let model = game.open(r"castle.w3x:war3mapImported\knight.mdx")?;
//! if let Some(file) = model.search.read(r"Textures\Knight.tga")? {
//!     let image = Texture::parse(&file.bytes)?.decode()?;
//!     println!("{} is {} pixels wide", file.origin, image.width);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod error;
mod name;
mod search;
mod slk;
mod texture;

pub use archive::{Archive, MAX_MEMBER_BYTES, Member};
pub use error::{FileError, FileFault};
pub use name::{MODEL_EXTENSIONS, safe_path};
pub use search::{Edition, Found, Listed, Opened, Origin, SearchPath};
pub use slk::{Row, Table, TableError};
pub use texture::{Image, MAX_TEXTURE_SIDE, Texture, TextureError, TextureFormat, TextureInfo};

/// The little-endian word at `offset`, if the bytes reach that far.
fn word_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}
