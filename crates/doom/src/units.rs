//! Numbers and names that must not be mixed up.

use std::fmt;

use serde::Serialize;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $name(pub u32);

        impl $name {
            /// The position in the level's list.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, concat!($noun, " {}"), self.0)
            }
        }
    };
}

id!(
    /// A vertex's number, as editors show it.
    VertexId, "vertex"
);
id!(
    /// A line's number, as editors show it.
    LineId, "line"
);
id!(
    /// A side's number, as editors show it.
    SideId, "side"
);
id!(
    /// A sector's number, as editors show it.
    SectorId, "sector"
);

/// The label by which a line names the sectors that it acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Tag(pub i32);

impl Tag {
    /// The tag of untagged sectors.
    pub const NONE: Self = Self(0);
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tag {}", self.0)
    }
}

/// A length of time, or the time since the level began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Tics(pub u32);

impl Tics {
    /// How many tics make a second.
    pub const PER_SECOND: u32 = 35;
    /// How long stairs are followed before they count as never finishing.
    pub const HOUR: Self = Self(3600 * Self::PER_SECOND);

    /// The same time in seconds.
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(Self::PER_SECOND)
    }
}

impl fmt::Display for Tics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} tic{} ({:.1} s)", self.0, if self.0 == 1 { "" } else { "s" }, self.seconds())
    }
}

/// The number of 16.16 fixed-point steps in one map unit.
pub(crate) const FIXED_ONE: f64 = 65536.0;

/// Joins `items` with commas.
pub(crate) fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
