//! Four-byte ids.

use std::fmt;

use serde::{Serialize, Serializer};

/// The id of a type of object or tile, such as `DTrx`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub [u8; 4]);

impl TypeId {
    /// The two stock elevators, which differ in texture.
    pub const ELEVATORS: [Self; 2] = [Self(*b"DTrf"), Self(*b"DTrx")];
    /// The two stock foot switches.
    pub const SWITCHES: [Self; 2] = [Self(*b"DTfp"), Self(*b"DTfx")];
    /// The invisible blocker that serves as an elevator's wall.
    pub const WALL: Self = Self(*b"DTep");
}

impl fmt::Display for TypeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

impl fmt::Debug for TypeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{self}'")
    }
}

impl Serialize for TypeId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
