//! Failures to reach a file, on disk or in an archive.

use std::{fmt, io};

/// A file that cannot be read, and why.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct FileError {
    /// A path, or `ARCHIVE:member`.
    pub file: String,
    /// What is wrong with it.
    pub fault: FileFault,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    /// The system would not read it.
    #[error("{0}")]
    Io(io::Error),
    /// There is no such file or member.
    #[error("no such file")]
    Missing,
    /// It is the note that Git LFS leaves in place of a file.
    #[error("this is only a Git LFS pointer; fetch the file itself with `git lfs pull`")]
    LfsPointer,
    /// It was opened as an archive and is none.
    #[error("not an MPQ archive or a Warcraft III map")]
    NotAnArchive,
    /// The archive ends before its contents do.
    #[error(
        "the archive is cut off, as by an unfinished download: it has {length} bytes of at least {needed}"
    )]
    CutOff {
        /// The bytes it has.
        length: u64,
        /// The bytes that its header or tables call for.
        needed: u64,
    },
    /// The archive or member does not decode.
    #[error("damaged at byte {offset} of the archive: {reason}")]
    Damaged {
        /// Where the header or member begins.
        offset: u64,
        /// The decoder's complaint.
        reason: String,
    },
    /// The member is larger than [`MAX_MEMBER_BYTES`](crate::MAX_MEMBER_BYTES).
    #[error("it would unpack to {0} bytes, and the limit is {limit}", limit = crate::MAX_MEMBER_BYTES)]
    TooLarge(u32),
    /// The file on disk is larger than a member may be.
    #[error("it is larger than the limit of {} MiB", crate::MAX_MEMBER_BYTES >> 20)]
    TooLong,
    /// The member's key comes from its name, which is lost.
    #[error("it is encrypted, and cannot be read without its name")]
    NameNeeded,
    /// The folder holds a later version of the game.
    #[error(
        "this install keeps its files in CASC storage, which is not read; use a folder extracted from it"
    )]
    CascInstall,
}

impl FileFault {
    pub(crate) fn at(self, file: impl fmt::Display) -> FileError {
        FileError { file: file.to_string(), fault: self }
    }
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}
