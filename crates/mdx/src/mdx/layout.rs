//! The arrangement of a file's chunks, and writing by it.

use std::{fmt, ops::Range};

use super::{
    MAGIC,
    sections::{SECTIONS, Section},
    stored::append_measured,
};
use crate::{Document, Tag};

/// How the MDX file that a document came from was arranged: the order of its chunks, the empty, repeated and
/// unknown ones, and any damage.
///
/// It has no bearing on the model, so all layouts compare equal. The default is the game's own order.
#[derive(Clone, Default)]
pub struct Layout {
    pub(super) pieces: Vec<Piece>,
    /// What follows the last chunk.
    pub(super) tail: Box<[u8]>,
    /// The source file's length, as a guess at the next one's.
    pub(super) length: usize,
}

#[derive(Clone)]
pub(super) enum Piece {
    /// The next `count` records of one of [`SECTIONS`].
    Section { index: usize, count: usize, verbatim: Option<Box<Verbatim>> },
    /// A whole chunk that was not read.
    Opaque { tag: Tag, bytes: Box<[u8]> },
}

/// A chunk that its records alone would not reproduce: its tracks are in another order, or it is padded or
/// damaged. For as long as the records are written as `standard`, they are unedited and `original` is used.
#[derive(Clone)]
pub(super) struct Verbatim {
    pub standard: Vec<u8>,
    pub original: Box<[u8]>,
}

impl Layout {
    /// The tags of the chunks that are kept without being understood.
    pub fn unknown_chunks(&self) -> impl Iterator<Item = Tag> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Opaque { tag, .. } => Some(*tag),
            Piece::Section { .. } => None,
        })
    }

    /// Whether something other than zeros follows the last chunk.
    pub(crate) fn has_stray_tail(&self) -> bool {
        self.tail.iter().any(|&byte| byte != 0)
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = &'static dyn Section> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Section { index, .. } => Some(SECTIONS[*index]),
            Piece::Opaque { .. } => None,
        })
    }
}

impl PartialEq for Layout {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout").finish_non_exhaustive()
    }
}

impl Document {
    /// Writes MDX. A document that was read from MDX gives the same bytes, except in the chunks that were
    /// edited; those are written in the standard form.
    ///
    /// # Panics
    ///
    /// If one chunk would reach 4 GiB, which the format cannot express.
    pub fn to_mdx(&self) -> Vec<u8> {
        let layout = &self.layout;
        let mut out = Vec::with_capacity(layout.length);
        out.extend_from_slice(MAGIC);

        let mut chunks_left = [0usize; SECTIONS.len()];
        for piece in &layout.pieces {
            if let Piece::Section { index, .. } = *piece {
                chunks_left[index] += 1;
            }
        }
        // A section that the source file lacked goes before the first chunk that usually follows it.
        let chunk_counts = chunks_left;
        let mut added = (0..SECTIONS.len()).filter(|&index| chunk_counts[index] == 0).peekable();
        let mut write_added = |before: usize, out: &mut Vec<u8>| {
            while let Some(index) = added.next_if(|&index| index < before) {
                let (section, count) = (SECTIONS[index], SECTIONS[index].len(self));
                if count > 0 || (section.is_single() && layout.pieces.is_empty()) {
                    write_chunk(section, self, 0..count, out);
                }
            }
        };

        let mut written = [0; SECTIONS.len()];
        for piece in &layout.pieces {
            match *piece {
                Piece::Opaque { ref bytes, .. } => out.extend_from_slice(bytes),
                Piece::Section { index, count, ref verbatim } => {
                    write_added(index, &mut out);
                    chunks_left[index] -= 1;
                    let (first, total) = (written[index], SECTIONS[index].len(self));
                    written[index] = if chunks_left[index] == 0 { total } else { total.min(first + count) };
                    let start = out.len();
                    write_chunk(SECTIONS[index], self, first..written[index], &mut out);
                    if let Some(verbatim) = verbatim.as_ref().filter(|it| it.standard == out[start..]) {
                        out.truncate(start);
                        out.extend_from_slice(&verbatim.original);
                    }
                }
            }
        }
        write_added(SECTIONS.len(), &mut out);
        out.extend_from_slice(&layout.tail);
        out
    }
}

pub(super) fn write_chunk(
    section: &dyn Section,
    document: &Document,
    records: Range<usize>,
    out: &mut Vec<u8>,
) {
    out.extend_from_slice(&section.tag().0);
    append_measured(out, 0, |out| section.encode(document, records, out));
}
