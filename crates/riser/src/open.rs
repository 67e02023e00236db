//! Recognises a file by its content.

use std::{fs::File, io::Read, path::Path};

use riser_assets::{Archive, Opened, Origin, SearchPath, Texture, TextureFormat};
use riser_frame::Image;
use riser_mdx::{Document, Format, Warning};

use crate::{Error, LevelFile, starts_like_wad};

/// What a file turned out to be.
#[derive(Debug)]
pub enum Content {
    /// A Warcraft III model.
    Model(Box<ModelFile>),
    /// An image, for [`Texture::parse`].
    Texture(Opened),
    /// An MPQ archive or a Warcraft III map.
    Archive(Archive),
    /// A WAD, a PK3 or the text of a UDMF map.
    Levels(LevelFile),
}

/// A model, and where its own files are to be sought.
#[derive(Clone, Debug)]
pub struct ModelFile {
    /// All that it holds.
    pub document: Document,
    /// Whether it was binary or text.
    pub format: Format,
    /// What the reader skipped or doubted.
    pub warnings: Vec<Warning>,
    /// Where it lies.
    pub origin: Origin,
    /// The search path with its home added.
    pub search: SearchPath,
}

/// Opens a path, or `ARCHIVE:inner\path`.
pub fn open(search: &SearchPath, path: impl AsRef<Path>) -> Result<Content, Error> {
    // An archive on disk may be far too large to read whole.
    if starts_like_archive(path.as_ref()) {
        return Ok(Content::Archive(Archive::open(path)?));
    }
    if starts_like_wad(path.as_ref()) {
        return LevelFile::open(path).map(Content::Levels);
    }
    Content::of(search.open(path)?)
}

/// Whether a path is a file that starts as an archive or a map does.
pub fn starts_like_archive(path: &Path) -> bool {
    let mut head = Vec::new();
    let read =
        path.is_file() && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head)).is_ok();
    read && Format::of(&head).is_none() && Archive::recognises(&head)
}

/// The largest level of a texture file, as a picture.
pub fn decode_texture(file: &Opened) -> Result<Image, Error> {
    let decoded = Texture::parse(&file.bytes).and_then(|texture| texture.decode());
    decoded
        .and_then(riser_scene::picture_of)
        .map_err(|fault| Error::Texture { file: file.origin.to_string(), fault })
}

impl Content {
    /// Recognises and parses a file that has been read.
    pub fn of(file: Opened) -> Result<Self, Error> {
        if Format::of(&file.bytes).is_none() {
            if Archive::recognises(&file.bytes) {
                return Ok(Self::Archive(Archive::from_bytes(file.origin.to_string(), file.bytes)?));
            }
            if riser_doom::Wad::recognizes(&file.bytes) {
                return LevelFile::of(file).map(Self::Levels);
            }
            if TextureFormat::of(&file.bytes).is_some() {
                Texture::parse(&file.bytes)
                    .map_err(|fault| Error::Texture { file: file.origin.to_string(), fault })?;
                return Ok(Self::Texture(file));
            }
        }
        let Opened { bytes, origin, search } = file;
        let parsed = Document::read(&bytes).map_err(|fault| match Format::of(&bytes) {
            None if !bytes.is_empty() => Error::Unrecognized { file: origin.to_string(), fault },
            _ => Error::Model { file: origin.to_string(), fault },
        })?;
        Ok(Self::Model(Box::new(ModelFile {
            document: parsed.document,
            format: parsed.format,
            warnings: parsed.warnings,
            origin,
            search,
        })))
    }

    /// What it is, in words.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Model(_) => "a model",
            Self::Texture(_) => "a texture",
            Self::Archive(_) => "an archive",
            Self::Levels(_) => "a Doom level",
        }
    }

    /// The model that it is. `file` names it in the error.
    pub fn into_model(self, file: impl ToString) -> Result<ModelFile, Error> {
        match self {
            Self::Model(model) => Ok(*model),
            other => Err(Error::WrongKind { file: file.to_string(), found: other.kind(), wanted: "a model" }),
        }
    }
}

impl ModelFile {
    /// Opens a path, or `ARCHIVE:inner\path`, that must be a model.
    pub fn open(search: &SearchPath, path: impl AsRef<Path>) -> Result<Self, Error> {
        open(search, &path)?.into_model(path.as_ref().display())
    }

    /// The model that the game shows in this one's portrait frame, if that is a file of its own.
    pub fn portrait(&self) -> Result<Option<Self>, Error> {
        let name = match &self.origin {
            Origin::File(path) => path.file_name().unwrap_or_default().as_encoded_bytes(),
            Origin::Member { name, .. } => name,
        };
        let stem = name.iter().rposition(|&byte| byte == b'.').map_or(name, |dot| &name[..dot]);
        let Some(found) = self.search.read([stem, b"_portrait.mdx"].concat())? else { return Ok(None) };
        let file = found.origin.to_string();
        Content::of(Opened { bytes: found.bytes, origin: found.origin, search: self.search.clone() })?
            .into_model(file)
            .map(Some)
    }
}
