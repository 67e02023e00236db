//! Dividing a file into chunks, even where their sizes are wrong.

use super::{MAGIC, sections};
use crate::{Error, Tag};

/// A tag and a size.
pub const HEADER: usize = 8;

pub struct Chunk<'a> {
    pub tag: Tag,
    pub offset: usize,
    pub declared_size: usize,
    /// Header and body.
    pub bytes: &'a [u8],
}

impl<'a> Chunk<'a> {
    pub fn body(&self) -> &'a [u8] {
        &self.bytes[HEADER..]
    }
}

pub struct Chunks<'a> {
    file: &'a [u8],
    offset: usize,
    /// No known chunk starts at or after this offset. Remembering it keeps the searches linear.
    barren_from: usize,
    /// Where the zeros that end the file begin.
    padding: usize,
}

impl<'a> Chunks<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        let padding = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        Self { file, offset: MAGIC.len(), barren_from: file.len(), padding }
    }

    /// What follows the last chunk.
    pub fn rest(&self) -> &'a [u8] {
        &self.file[self.offset..]
    }

    pub fn next(&mut self) -> Result<Option<Chunk<'a>>, Error> {
        let offset = self.offset;
        let Some((tag, declared_size)) = self.header(offset) else {
            return self.cut_header().map_or(Ok(None), Err);
        };
        let body = offset + HEADER;
        let declared_end = self.end_of(offset);
        let end = match declared_end {
            Some(end) if self.is_boundary(end) => end,
            _ => match (self.find_known(body), declared_end) {
                (Some(end), _) | (None, Some(end)) => end,
                // The size of a chunk that nobody knows is as likely to be part of some stray text.
                (None, None) if !is_known(tag) && !tag.0.iter().all(u8::is_ascii_uppercase) => {
                    return Ok(None);
                }
                (None, None) => return Err(self.cut_off(tag, declared_size)),
            },
        };
        self.offset = end;
        Ok(Some(Chunk { tag, offset, declared_size, bytes: &self.file[offset..end] }))
    }

    fn header(&self, offset: usize) -> Option<(Tag, usize)> {
        let (&tag, rest) = self.file.get(offset..)?.split_first_chunk()?;
        let size = u32::from_le_bytes(*rest.first_chunk()?);
        tag.iter().all(|byte| matches!(byte, b' '..=b'~')).then_some((Tag(tag), size as usize))
    }

    /// Where the chunk at `offset` says that it ends, if that is inside the file.
    fn end_of(&self, offset: usize) -> Option<usize> {
        let (_, size) = self.header(offset)?;
        (offset + HEADER).checked_add(size).filter(|&end| end <= self.file.len())
    }

    /// Whether a chunk can be believed to end at `offset`. Four letters and a size are too little to go by,
    /// since a track starts the same way, so an unknown chunk must itself end somewhere plausible.
    fn is_boundary(&self, offset: usize) -> bool {
        let plausible = |end| end >= self.padding || self.header(end).is_some();
        offset >= self.padding || self.starts_known(offset) || self.end_of(offset).is_some_and(plausible)
    }

    fn starts_known(&self, offset: usize) -> bool {
        self.header(offset).is_some_and(|(tag, _)| is_known(tag))
    }

    /// The first known chunk from `start` on that ends at a boundary, as a tag inside a name would not.
    fn find_known(&mut self, start: usize) -> Option<usize> {
        let is_sound =
            |&at: &usize| self.starts_known(at) && self.end_of(at).is_some_and(|end| self.is_boundary(end));
        let found = (start..self.barren_from).find(is_sound);
        if found.is_none() {
            self.barren_from = self.barren_from.min(start);
        }
        found
    }

    /// The error for a file that ends within the header of a known chunk.
    fn cut_header(&self) -> Option<Error> {
        let rest = self.rest();
        let start = &rest[..rest.len().min(4)];
        let begins_tag = sections::SECTIONS.iter().any(|section| section.tag().0.starts_with(start));
        (!rest.is_empty() && begins_tag).then(|| {
            let mut tag = [b' '; 4];
            tag[..start.len()].copy_from_slice(start);
            self.cut_off(Tag(tag), 0)
        })
    }

    fn cut_off(&self, chunk: Tag, size: usize) -> Error {
        Error::CutOff {
            chunk,
            offset: self.offset,
            needed: HEADER as u64 + size as u64,
            present: self.rest().len(),
        }
    }
}

fn is_known(tag: Tag) -> bool {
    sections::index_of(tag).is_some()
}
