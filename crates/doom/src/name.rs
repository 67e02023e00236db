//! The names of maps, flats and textures.

use std::fmt;

use serde::{Serialize, Serializer};

/// The name of a map, flat or texture. It is held in capitals, because the engines ignore case.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Spelling);

/// A map has three names to a side, and nearly all are short.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Spelling {
    /// Up to eight ASCII characters, padded with zeros.
    Short([u8; 8]),
    Long(Box<str>),
}

impl Name {
    /// Reads a name up to its first zero byte. Bytes beyond ASCII count as Latin-1, which keeps them distinct.
    pub fn new(name: impl AsRef<[u8]>) -> Self {
        let bytes = name.as_ref().split(|&byte| byte == 0).next().unwrap_or_default();
        if bytes.len() > 8 || !bytes.is_ascii() {
            return Self(Spelling::Long(
                bytes.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect(),
            ));
        }
        Self(Spelling::Short(std::array::from_fn(|n| bytes.get(n).map_or(0, u8::to_ascii_uppercase))))
    }

    /// [`new`](Self::new) for a record's field, which is usually in capitals and clean after its end.
    #[inline]
    pub(crate) fn from_field(field: [u8; 8]) -> Self {
        const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
        let word = u64::from_le_bytes(field);
        // Adding to each ASCII byte sets its high bit if it is at least `least`.
        let at_least = |least: u8| word.wrapping_add(u64::from_le_bytes([0x80 - least; 8])) & HIGH_BITS;
        let gaps = at_least(1) >> 8 & !at_least(1);
        if word & HIGH_BITS | at_least(b'a') | gaps == 0 {
            Self(Spelling::Short(field))
        } else {
            Self::new(field)
        }
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Spelling::Short(bytes) => str::from_utf8(bytes).unwrap_or_default().trim_end_matches('\0'),
            Spelling::Long(text) => text,
        }
    }

    /// Whether this stands for "no texture".
    pub fn is_blank(&self) -> bool {
        matches!(self.as_str(), "" | "-")
    }

    /// Whether a floor or ceiling with this flat shows the sky.
    pub fn is_sky(&self) -> bool {
        matches!(self.as_str(), "F_SKY1" | "F_SKY" | "F_SKY001")
    }
}

impl Default for Name {
    fn default() -> Self {
        Self(Spelling::Short([0; 8]))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use proptest::array::uniform8;
    use proptest::sample::select;

    use super::Name;

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn the_fast_path_agrees_with_the_plain_one(field in uniform8(select(b"\0\0\x01AAAAZ`az\x7f\xe9".as_slice()))) {
            assert_eq!(Name::from_field(field), Name::new(field));
        }
    }
}
