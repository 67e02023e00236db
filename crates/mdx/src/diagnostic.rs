//! What readers say about a file, and where.

use std::{fmt, ops::Range};

use crate::{SIZE_LIMIT, VERSION};

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It holds nothing, or only comments.
    #[error("the file is empty")]
    Empty,
    /// It is past [`SIZE_LIMIT`].
    #[error("the file is larger than {} MiB, the limit for a model", SIZE_LIMIT >> 20)]
    TooLarge,
    /// It is neither MDX nor MDL.
    #[error("not a Warcraft III model: it starts with neither `MDLX` nor an MDL block such as `Version`")]
    NotAModel,
    /// It belongs to another engine that uses the same extensions.
    #[error("this is a {0} model, not a Warcraft III model")]
    OtherEngine(&'static str),
    /// It is of another version.
    #[error("the model is version {0}; only version {VERSION} (classic Warcraft III) is supported")]
    Version(u32),
    /// It is MDX, but does not say of which version.
    #[error("the file is cut off or damaged: no VERS chunk follows `MDLX` at offset 0x4")]
    NoVersion,
    /// It is MDX, and ends inside a chunk.
    #[error(
        "the file is cut off: chunk {chunk} at offset {offset:#x} needs {needed} bytes, but {present} remain"
    )]
    CutOff {
        /// As much of the chunk's tag as is there.
        chunk: Tag,
        /// Where the chunk starts.
        offset: usize,
        /// The chunk's length, header included.
        needed: u64,
        /// How much of it is there.
        present: usize,
    },
    /// It is MDL, with a mistake that has no one safe reading.
    #[error("line {}, column {}: {message}\n{at}", at.line, at.column)]
    Text {
        /// Where.
        at: Box<SourceLine>,
        /// What is wrong.
        message: String,
    },
}

/// Something that a reader skipped, guessed or doubted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Where.
    pub place: Place,
    /// What was found, and what was done about it.
    pub message: String,
}

/// Where in a file a [`Warning`] points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The file as a whole.
    File,
    /// A byte of MDX.
    Bytes {
        /// The chunk that it is in, or that it follows.
        chunk: Tag,
        /// The record that it is in, counted from 0.
        record: Option<usize>,
        /// From the start of the file.
        offset: usize,
    },
    /// A character of MDL.
    Text(SourceLine),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = &self.message;
        match &self.place {
            Place::File => f.write_str(message),
            Place::Bytes { chunk, record: None, offset } => {
                write!(f, "{chunk} at offset {offset:#x}: {message}")
            }
            Place::Bytes { chunk, record: Some(record), offset } => {
                write!(f, "{chunk}[{record}] at offset {offset:#x}: {message}")
            }
            Place::Text(at) => write!(f, "line {}, column {}: {message}\n{at}", at.line, at.column),
        }
    }
}

/// Collects warnings up to a limit, past which they are only counted.
#[derive(Default)]
pub(crate) struct Warnings {
    kept: Vec<Warning>,
    further: usize,
}

impl Warnings {
    const LIMIT: usize = 100;

    #[cold]
    pub fn push(&mut self, place: impl FnOnce() -> Place, message: impl fmt::Display) {
        if self.kept.len() < Self::LIMIT {
            self.kept.push(Warning { place: place(), message: message.to_string() });
        } else {
            self.further += 1;
        }
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if self.further > 0 {
            let message = format!("{} more warnings are not listed", self.further);
            self.kept.push(Warning { place: Place::File, message });
        }
        self.kept
    }
}

/// The four letters that name an MDX chunk or track.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tag(pub [u8; 4]);

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_ascii_end().escape_ascii().fmt(f)
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A position in text. It displays as the line, with a caret beneath.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line without its indent, cut down if it is long.
    pub excerpt: String,
    caret: usize,
}

impl SourceLine {
    /// How many bytes are shown on either side of the position.
    const REACH: usize = 80;

    pub(crate) fn locate(text: &[u8], offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        let line = 1 + line_breaks(text, 0..offset);
        let before = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..];
        let after = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let column = 1 + String::from_utf8_lossy(before).chars().count();

        let mut excerpt = printable(before[before.len().saturating_sub(Self::REACH)..].trim_ascii_start());
        let caret = excerpt.chars().count();
        excerpt += &printable(after[..after.len().min(Self::REACH)].trim_ascii_end());
        Self { line, column, excerpt, caret }
    }
}

/// How many lines end within a stretch of text, with LF, CRLF or CR.
pub(crate) fn line_breaks(text: &[u8], within: Range<usize>) -> usize {
    let start = within.start;
    let ends_line = |&at: &usize| text[start + at] == b'\n' || text.get(start + at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', &text[within]).filter(ends_line).count()
}

/// A file's bytes, made safe to show on a terminal.
pub(crate) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(char::is_control, " ")
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "    {}\n    {:caret$}^", self.excerpt, "", caret = self.caret)
    }
}
