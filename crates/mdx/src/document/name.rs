//! Names and paths, kept as the bytes that the file holds.

use std::{borrow::Cow, fmt, str::FromStr};

/// The name of a model, sequence, node or camera.
pub type Name = FixedText<80>;
/// A path in the game's file system, usually with backslashes.
pub type FilePath = FixedText<260>;

/// Text in a field of `N` bytes, in whatever encoding its author used (often GBK or CP1251).
///
/// Bytes after the first NUL are kept for writing, and play no part in comparison or display.
#[derive(Clone, Copy)]
pub struct FixedText<const N: usize>(pub(crate) [u8; N]);

/// Why some text cannot be a [`FixedText`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// It does not fit.
    #[error("this text is {length} bytes long, but its field holds {limit}")]
    TooLong {
        /// Bytes given.
        length: usize,
        /// Bytes that fit.
        limit: usize,
    },
    /// It holds a NUL, which would end it early.
    #[error("this text holds a NUL byte, which would end it early")]
    HoldsNul,
}

impl<const N: usize> FixedText<N> {
    /// Takes text or raw bytes.
    pub fn new(text: impl AsRef<[u8]>) -> Result<Self, TextError> {
        let text = text.as_ref();
        if text.contains(&0) {
            return Err(TextError::HoldsNul);
        }
        let mut field = [0; N];
        let too_long = TextError::TooLong { length: text.len(), limit: N };
        field.get_mut(..text.len()).ok_or(too_long)?.copy_from_slice(text);
        Ok(Self(field))
    }

    /// The bytes before the first NUL.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..memchr::memchr(0, &self.0).unwrap_or(N)]
    }

    /// The text read as UTF-8, with U+FFFD for whatever is not.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.as_bytes())
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.0.first().is_none_or(|&byte| byte == 0)
    }
}

impl<const N: usize> Default for FixedText<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> FromStr for FixedText<N> {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::new(text)
    }
}

impl<const N: usize> PartialEq for FixedText<N> {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<const N: usize> Eq for FixedText<N> {}

impl<const N: usize> PartialEq<&str> for FixedText<N> {
    fn eq(&self, other: &&str) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<const N: usize> fmt::Display for FixedText<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_string_lossy())
    }
}

impl<const N: usize> fmt::Debug for FixedText<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.as_bytes().escape_ascii())
    }
}
