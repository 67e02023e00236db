//! A cursor over the bytes of one chunk.

use std::fmt;

use bytemuck::Pod;

use super::{
    chunks::{Chunk, HEADER},
    stored::Stored,
};
use crate::{Place, Tag, diagnostic::Warnings, schema::descriptors::Mark};

/// Why a record cannot be read.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Damage {
    #[error("the record is shorter than its contents need")]
    Short,
    #[error("the record's size is given as {0}, which cannot be right")]
    Size(u32),
    #[error("{} was expected", Tag(**.0))]
    Missing(Mark),
    #[error("{0} is not a kind of collision shape")]
    ShapeKind(u32),
}

pub type Decoded<T = ()> = Result<T, Damage>;

pub struct Decoder<'a, 'w> {
    /// What remains of the innermost record.
    pub rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    pub end: usize,
    /// Whether writing what was read would give other bytes.
    pub irregular: bool,
    pub chunk: Tag,
    pub record: Option<usize>,
    /// `None` on a trial run, where anything worth a warning is a failure.
    warnings: Option<&'w mut Warnings>,
    /// Whether there has been cause for a warning.
    pub doubted: bool,
}

impl<'a, 'w> Decoder<'a, 'w> {
    pub fn new(chunk: &Chunk<'a>, warnings: &'w mut Warnings) -> Self {
        let rest = chunk.body();
        let end = chunk.offset + HEADER + rest.len();
        Self {
            rest,
            end,
            irregular: false,
            chunk: chunk.tag,
            record: None,
            warnings: Some(warnings),
            doubted: false,
        }
    }

    /// A silent decoder that starts `skip` bytes further on.
    pub fn trial(&self, skip: usize) -> Decoder<'a, 'static> {
        let Self { end, chunk, record, .. } = *self;
        Decoder {
            rest: &self.rest[skip..],
            end,
            irregular: false,
            chunk,
            record,
            warnings: None,
            doubted: false,
        }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[cold]
    pub fn warn(&mut self, offset: usize, message: impl fmt::Display) {
        (self.irregular, self.doubted) = (true, true);
        if let Some(warnings) = &mut self.warnings {
            warnings.push(|| Place::Bytes { chunk: self.chunk, record: self.record, offset }, message);
        }
    }

    pub fn is_trial(&self) -> bool {
        self.warnings.is_none()
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Decoded<&'a [u8]> {
        self.rest.split_off(..length).ok_or(Damage::Short)
    }

    /// The bytes of `count` items, checked before anything is allocated for them.
    #[inline]
    pub fn items(&mut self, count: u32, size: usize) -> Decoded<&'a [u8]> {
        self.bytes((count as usize).saturating_mul(size))
    }

    #[inline]
    pub fn value<T: Stored>(&mut self) -> Decoded<T> {
        self.bytes(T::SIZE).map(T::load)
    }

    #[inline]
    pub fn values<T: Pod>(&mut self, count: u32) -> Decoded<Vec<T>> {
        let bytes = self.items(count, size_of::<T>())?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    /// Steps over `mark` if it is next.
    #[inline]
    pub fn accept(&mut self, mark: Mark) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    #[inline]
    pub fn expect(&mut self, mark: Mark) -> Decoded {
        if self.accept(mark) { Ok(()) } else { Err(Damage::Missing(mark)) }
    }

    /// Runs `read` on a record that starts with its own length.
    #[inline]
    pub fn measured(&mut self, read: impl FnOnce(&mut Self) -> Decoded) -> Decoded {
        let size: u32 = self.value()?;
        let body = size
            .checked_sub(4)
            .and_then(|length| self.bytes(length as usize).ok())
            .ok_or(Damage::Size(size))?;
        let (after, end) = (self.rest, self.end);
        (self.rest, self.end) = (body, end - after.len());
        read(self)?;
        (self.rest, self.end) = (after, end);
        Ok(())
    }
}
