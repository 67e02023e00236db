//! Textures, recognised by their content.
//!
//! A container (`blp`, `dds`) only says where each level lies and which [`Codec`] it is in.

mod blocks;
mod blp;
mod common;
mod dds;
mod jpeg;
mod packed;
mod palette;

use std::fmt;
use std::ops::Range;

/// The longest side, in pixels, of a texture that is read.
pub const MAX_TEXTURE_SIDE: u32 = 8192;

/// Decoded pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Number of rows.
    pub height: u32,
    /// Red, green, blue and straight alpha of each pixel, top row first.
    pub rgba: Vec<u8>,
}

/// A kind of texture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureFormat {
    /// The game's own format.
    Blp1,
    /// World of Warcraft's revision of it.
    Blp2,
    /// Truevision TGA.
    Tga,
    /// DirectDraw Surface.
    Dds,
    /// Portable Network Graphics.
    Png,
}

impl TextureFormat {
    /// The format that these bytes begin like, if any.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes.first_chunk()? {
            b"BLP1" => Some(Self::Blp1),
            b"BLP2" => Some(Self::Blp2),
            b"DDS " => Some(Self::Dds),
            b"\x89PNG" => Some(Self::Png),
            _ => common::looks_like_tga(bytes).then_some(Self::Tga),
        }
    }
}

impl fmt::Display for TextureFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blp1 => "BLP1",
            Self::Blp2 => "BLP2",
            Self::Tga => "TGA",
            Self::Dds => "DDS",
            Self::Png => "PNG",
        })
    }
}

/// What a texture's header says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureInfo {
    /// The kind of file.
    pub format: TextureFormat,
    /// How its pixels are stored, in a word: `JPEG`, `paletted`, `DXT5`.
    pub encoding: &'static str,
    /// Width of the largest level.
    pub width: u32,
    /// Height of the largest level.
    pub height: u32,
    /// Levels in the file's mip chain if that is whole, otherwise 1.
    pub levels: usize,
    /// Whether the file declares an alpha channel.
    pub alpha: bool,
}

impl fmt::Display for TextureInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, encoding, width, height, levels, alpha } = *self;
        let (plural, alpha) = (if levels == 1 { "" } else { "s" }, if alpha { "with" } else { "no" });
        write!(f, "{format} ({encoding}), {width}x{height}, {levels} level{plural}, {alpha} alpha")
    }
}

/// Why a texture cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextureError {
    /// The bytes are in no known format.
    #[error("not a BLP1, BLP2, TGA, DDS or PNG texture")]
    Unrecognised,
    /// The file ends too early.
    #[error("the texture is cut off: it ends at byte {length}, inside its {part}")]
    CutOff {
        /// What the end falls in.
        part: &'static str,
        /// The file's length.
        length: usize,
    },
    /// A side is zero or above [`MAX_TEXTURE_SIDE`].
    #[error("the texture is {width}x{height}, but each side must be from 1 to {MAX_TEXTURE_SIDE} pixels")]
    Size {
        /// The declared width.
        width: u32,
        /// The declared height.
        height: u32,
    },
    /// A header field names a variant that is not read.
    #[error("unsupported {field} {value:#x} at byte {offset}")]
    Unsupported {
        /// The field's name.
        field: &'static str,
        /// What it holds.
        value: u32,
        /// Where it lies.
        offset: usize,
    },
    /// The pixels do not decode.
    #[error("the image data from byte {offset} is damaged: {reason}")]
    Damaged {
        /// Where the data begins.
        offset: usize,
        /// The decoder's complaint.
        reason: String,
    },
}

/// A texture file whose header has been read. Its pixels are decoded on request.
#[derive(Clone, Debug)]
pub struct Texture<'a> {
    bytes: &'a [u8],
    format: TextureFormat,
    size: Size,
    alpha: bool,
    codec: Codec<'a>,
    /// Where level 0 lies, and then the rest of the chain if that is whole.
    levels: Vec<Range<usize>>,
}

impl<'a> Texture<'a> {
    /// Reads the header of a texture in any [`TextureFormat`].
    pub fn parse(bytes: &'a [u8]) -> Result<Self, TextureError> {
        match TextureFormat::of(bytes).ok_or(TextureError::Unrecognised)? {
            format @ (TextureFormat::Blp1 | TextureFormat::Blp2) => blp::parse(bytes, format),
            TextureFormat::Dds => dds::parse(bytes),
            format @ (TextureFormat::Tga | TextureFormat::Png) => common::parse(bytes, format),
        }
    }

    /// Describes the texture without decoding it.
    pub fn info(&self) -> TextureInfo {
        TextureInfo {
            format: self.format,
            encoding: self.codec.name(),
            width: self.size.width,
            height: self.size.height,
            levels: self.levels.len(),
            alpha: self.alpha,
        }
    }

    /// Decodes the largest level as a picture: it is opaque unless the file declares alpha.
    pub fn decode(&self) -> Result<Image, TextureError> {
        let mut image = self.decode_level(0)?;
        if self.has_undeclared_alpha() {
            image.make_opaque();
        }
        Ok(image)
    }

    /// Decodes one mip level as a model wears it; `None` past the last of [`TextureInfo::levels`].
    ///
    /// Unlike [`decode`](Self::decode), this keeps the fourth channel of a JPEG that declares no
    /// alpha, as the game is reported to do on models, unless that channel is blank.
    pub fn decode_for_model(&self, level: usize) -> Result<Option<Image>, TextureError> {
        if level >= self.levels.len() {
            return Ok(None);
        }
        let mut image = self.decode_level(level)?;
        if self.has_undeclared_alpha() && (!matches!(self.codec, Codec::Jpeg(_)) || image.is_invisible()) {
            image.make_opaque();
        }
        Ok(Some(image))
    }

    fn has_undeclared_alpha(&self) -> bool {
        !self.alpha && matches!(self.codec, Codec::Jpeg(_) | Codec::Blocks(_))
    }

    fn decode_level(&self, level: usize) -> Result<Image, TextureError> {
        let (range, size) = (&self.levels[level], self.size.at_level(level));
        let data = &self.bytes[range.clone()];
        let damaged = |reason| TextureError::Damaged { offset: range.start, reason };
        match &self.codec {
            Codec::Jpeg(jpeg) => jpeg.decode(data, size).map_err(damaged),
            Codec::Paletted(palette) => Ok(palette.decode(data, size)),
            Codec::Blocks(blocks) => Ok(blocks.decode(data, size)),
            Codec::Packed(packed) => Ok(packed.decode(data, size)),
            Codec::Common(_) => common::decode(data, self.format),
        }
    }
}

#[derive(Clone, Debug)]
enum Codec<'a> {
    Jpeg(jpeg::Jpeg<'a>),
    Paletted(palette::Palette<'a>),
    Blocks(blocks::Blocks),
    Packed(packed::Packed),
    /// A whole TGA or PNG file, with the name of its compression.
    Common(&'static str),
}

impl Codec<'_> {
    fn name(&self) -> &'static str {
        match self {
            Self::Jpeg(_) => "JPEG",
            Self::Paletted(_) => "paletted",
            Self::Blocks(blocks) => blocks.name(),
            Self::Packed(_) => "uncompressed",
            Self::Common(name) => name,
        }
    }

    /// The bytes that a level takes, where its size decides that.
    fn level_bytes(&self, size: Size) -> Option<usize> {
        match self {
            Self::Paletted(palette) => Some(palette.level_bytes(size)),
            Self::Blocks(blocks) => Some(blocks.level_bytes(size)),
            Self::Packed(packed) => Some(size.pixels() * packed.pixel_bytes),
            Self::Jpeg(_) | Self::Common(_) => None,
        }
    }
}

/// Sides within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size {
    width: u32,
    height: u32,
}

impl Size {
    fn new(width: u32, height: u32) -> Result<Self, TextureError> {
        let allowed = [width, height].iter().all(|side| (1..=MAX_TEXTURE_SIDE).contains(side));
        if allowed { Ok(Self { width, height }) } else { Err(TextureError::Size { width, height }) }
    }

    fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }

    fn at_level(self, level: usize) -> Self {
        Self { width: (self.width >> level).max(1), height: (self.height >> level).max(1) }
    }

    /// The number of levels from this size down to 1x1.
    fn chain_length(self) -> usize {
        self.width.max(self.height).ilog2() as usize + 1
    }

    fn filled_with(self, pixels: Vec<[u8; 4]>) -> Image {
        Image { width: self.width, height: self.height, rgba: pixels.into_flattened() }
    }
}

impl Image {
    fn make_opaque(&mut self) {
        for pixel in self.rgba.as_chunks_mut::<4>().0 {
            // A whole word at a time vectorises; a store to every fourth byte does not.
            *pixel = (u32::from_le_bytes(*pixel) | 0xff00_0000).to_le_bytes();
        }
    }

    fn is_invisible(&self) -> bool {
        self.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 0)
    }
}

fn cut_off(bytes: &[u8], part: &'static str) -> TextureError {
    TextureError::CutOff { part, length: bytes.len() }
}

fn header_word(bytes: &[u8], offset: usize) -> Result<u32, TextureError> {
    crate::word_at(bytes, offset).ok_or_else(|| cut_off(bytes, "header"))
}
