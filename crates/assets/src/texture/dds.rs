//! The DDS container. Of a cube map or an array, the first surface is read.

use super::blocks::Blocks;
use super::packed::Packed;
use super::{Codec, Size, Texture, TextureError, TextureFormat, cut_off, header_word};

const HEADER_BYTES: usize = 128;
const DX10_HEADER_BYTES: usize = 20;

// Flags of the pixel format.
const ALPHA: u32 = 0x3;
const FOUR_CC: u32 = 0x4;
const LUMINANCE: u32 = 0x2_0000;

pub(super) fn parse(bytes: &[u8]) -> Result<Texture<'_>, TextureError> {
    let size = Size::new(header_word(bytes, 16)?, header_word(bytes, 12)?)?;
    let (codec, mut end) = pixel_format(bytes)?;
    let stored = header_word(bytes, 28)? as usize;
    let mut levels: Vec<_> = (0..stored.clamp(1, size.chain_length()))
        .map_while(|level| {
            let start = end;
            end += codec.level_bytes(size.at_level(level))?;
            (end <= bytes.len()).then_some(start..end)
        })
        .collect();
    if levels.is_empty() {
        return Err(cut_off(bytes, "first level"));
    }
    if levels.len() < size.chain_length() {
        levels.truncate(1);
    }
    // DXT1 marks clear pixels in its blocks, and few writers flag that in the header.
    let alpha = !matches!(codec, Codec::Packed(Packed { masks: [.., 0], .. }) | Codec::Blocks(Blocks::Bc5));
    Ok(Texture { bytes, format: TextureFormat::Dds, size, alpha, codec, levels })
}

/// The codec, and the offset of the first level.
fn pixel_format(bytes: &[u8]) -> Result<(Codec<'static>, usize), TextureError> {
    let word = |offset| header_word(bytes, offset);
    let unsupported = |field, offset| Err(TextureError::Unsupported { field, value: word(offset)?, offset });
    let flags = word(80)?;
    if flags & FOUR_CC == 0 {
        let bits @ (8 | 16 | 24 | 32) = word(88)? else { return unsupported("DDS pixel depth", 88) };
        let red = word(92)?;
        let [green, blue] = if flags & LUMINANCE == 0 { [word(96)?, word(100)?] } else { [red; 2] };
        let alpha = if flags & ALPHA == 0 { 0 } else { word(104)? };
        let packed = Packed { pixel_bytes: bits as usize / 8, masks: [red, green, blue, alpha] };
        return Ok((Codec::Packed(packed), HEADER_BYTES));
    }
    let blocks = match &word(84)?.to_le_bytes() {
        b"DXT1" => Blocks::Dxt1,
        b"DXT3" => Blocks::Dxt3,
        b"DXT5" => Blocks::Dxt5,
        b"ATI2" | b"BC5U" => Blocks::Bc5,
        b"DX10" => {
            let Some(codec) = dxgi_codec(word(HEADER_BYTES)?) else {
                return unsupported("DXGI format", HEADER_BYTES);
            };
            return Ok((codec, HEADER_BYTES + DX10_HEADER_BYTES));
        }
        _ => return unsupported("DDS compression", 84),
    };
    Ok((Codec::Blocks(blocks), HEADER_BYTES))
}

/// Typeless, linear and sRGB variants hold the same bytes.
fn dxgi_codec(format: u32) -> Option<Codec<'static>> {
    Some(match format {
        27..=29 => Codec::Packed(Packed::RGBA),
        70..=72 => Codec::Blocks(Blocks::Dxt1),
        73..=75 => Codec::Blocks(Blocks::Dxt3),
        76..=78 => Codec::Blocks(Blocks::Dxt5),
        82 | 83 => Codec::Blocks(Blocks::Bc5),
        87 | 90 | 91 => Codec::Packed(Packed::bgra(true)),
        88 | 92 | 93 => Codec::Packed(Packed::bgra(false)),
        97..=99 => Codec::Blocks(Blocks::Bc7),
        _ => return None,
    })
}
