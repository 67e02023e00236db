//! The BLP1 and BLP2 containers.

use std::ops::Range;

use super::blocks::Blocks;
use super::jpeg::{END_OF_IMAGE, Jpeg};
use super::packed::Packed;
use super::palette::Palette;
use super::{Codec, Size, Texture, TextureError, TextureFormat, cut_off, header_word};

/// The level table holds sixteen offsets and then sixteen lengths.
const COLUMN_BYTES: usize = 16 * 4;

pub(super) fn parse(bytes: &[u8], format: TextureFormat) -> Result<Texture<'_>, TextureError> {
    let word = |offset| header_word(bytes, offset);
    let size = Size::new(word(12)?, word(16)?)?;
    let (table, [encoding, alpha_depth, block_kind]) = match (format, word(8)?.to_le_bytes()) {
        (TextureFormat::Blp1, [depth, ..]) => (28, [1, depth, 0]),
        (_, [encoding, depth, block_kind, _]) => (20, [encoding, depth, block_kind]),
    };
    let declared = (0..size.chain_length())
        .map(|level| {
            let start = word(table + 4 * level)? as usize;
            Ok(start..start.saturating_add(word(table + COLUMN_BYTES + 4 * level)? as usize))
        })
        .collect::<Result<Vec<_>, _>>()?;

    // What all levels share follows the table: a palette, or the start of their JPEG streams.
    let shared = table + 2 * COLUMN_BYTES;
    let unsupported = |field, value, offset| Err(TextureError::Unsupported { field, value, offset });
    let mut alpha = alpha_depth != 0;
    let codec = match (word(4)?, encoding) {
        (0, _) => {
            let length = word(shared)? as usize;
            let header = bytes[shared + 4..].get(..length).ok_or_else(|| cut_off(bytes, "JPEG header"))?;
            Codec::Jpeg(Jpeg { header })
        }
        (1, 1) => {
            let colours = bytes.get(shared..).ok_or_else(|| cut_off(bytes, "header"))?;
            let palette = Palette::new(colours, alpha_depth, size, declared[0].len());
            alpha = palette.has_alpha();
            Codec::Paletted(palette)
        }
        (1, 2) => Codec::Blocks(match block_kind {
            0 => Blocks::Dxt1,
            1 => Blocks::Dxt3,
            7 => Blocks::Dxt5,
            other => return unsupported("BLP block compression", other.into(), 10),
        }),
        (1, 3 | 4) => Codec::Packed(Packed::bgra(alpha)),
        (1, other) => return unsupported("BLP encoding", other.into(), 8),
        (other, _) => return unsupported("BLP content type", other, 4),
    };

    if declared[0].start < shared {
        return unsupported("offset of the first level", declared[0].start as u32, table);
    }
    let locate = |level: usize| locate(bytes, &declared[level], codec.level_bytes(size.at_level(level)));
    let first = locate(0).ok_or_else(|| cut_off(bytes, "first level"))?;
    let levels = (0..declared.len())
        .map(|level| locate(level).filter(|found| level == 0 || found.len() <= declared[level].len()))
        .collect::<Option<Vec<_>>>()
        .filter(|levels| are_apart(levels, shared))
        .unwrap_or_else(|| vec![first]);
    Ok(Texture { bytes, format, size, alpha, codec, levels })
}

/// Where a level lies, if it is all there. Writers get lengths wrong, so a level's size decides its
/// length where it can, and a JPEG stream that ends with the file may be declared longer than it is.
fn locate(bytes: &[u8], declared: &Range<usize>, needed: Option<usize>) -> Option<Range<usize>> {
    let end = match needed {
        Some(needed) => declared.start.checked_add(needed)?,
        None if bytes.ends_with(END_OF_IMAGE) => declared.end.min(bytes.len()),
        None => declared.end,
    };
    (declared.start < end && end <= bytes.len()).then_some(declared.start..end)
}

/// Whether each level has bytes of its own. Some writers fill the table by repeating one entry.
fn are_apart(levels: &[Range<usize>], header_end: usize) -> bool {
    levels.iter().enumerate().all(|(index, level)| {
        level.start >= header_end && levels[..index].iter().all(|larger| larger.start != level.start)
    })
}
