//! Recognising a file by its content, and handing it to the right reader.

use std::fmt;

use crate::{Document, Error, Warning, diagnostic::Warnings, mdl, mdx};

/// The largest file that is read, in bytes.
pub const SIZE_LIMIT: usize = 256 << 20;

/// The first bytes of other formats that go by `.mdl` or `.mdx`.
const OTHER_ENGINES: [(&[u8], &str); 9] = [
    (b"IDPO", "Quake"),
    (b"RAPO", "Hexen II"),
    (b"IDST", "Half-Life or Source engine"),
    (b"IDSQ", "Half-Life"),
    (b"IDPX", "Kingpin"),
    (b"MDXW", "Wolfenstein: Enemy Territory"),
    (b"MDL3", "3D GameStudio"),
    (b"MDL5", "3D GameStudio"),
    (b"MDL7", "3D GameStudio"),
];

/// The two forms of a model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Binary, as the game loads it.
    Mdx,
    /// Text, as people edit it.
    Mdl,
}

impl Format {
    /// The form of model that `bytes` look like, judged by their start alone.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(mdx::MAGIC) { Some(Self::Mdx) } else { mdl::is_mdl(bytes).then_some(Self::Mdl) }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mdx => "MDX",
            Self::Mdl => "MDL",
        })
    }
}

/// The result of [`Document::read`].
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The model.
    pub document: Document,
    /// The form that it was in.
    pub format: Format,
    /// Whatever was skipped, guessed or doubted.
    pub warnings: Vec<Warning>,
}

impl Document {
    /// Reads MDX or MDL, whichever `bytes` hold.
    pub fn read(bytes: &[u8]) -> Result<Parsed, Error> {
        if bytes.len() > SIZE_LIMIT {
            return Err(Error::TooLarge);
        }
        if let Some((_, engine)) = OTHER_ENGINES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            return Err(Error::OtherEngine(engine));
        }
        let mut warnings = Warnings::default();
        let (format, document) = if bytes.starts_with(mdx::MAGIC) {
            (Format::Mdx, mdx::read(bytes, &mut warnings)?)
        } else {
            (Format::Mdl, mdl::read(bytes, &mut warnings)?)
        };
        Ok(Parsed { document, format, warnings: warnings.finish() })
    }
}
