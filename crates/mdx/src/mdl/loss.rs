//! What text cannot carry.

use std::fmt;

/// Something in a document that its MDL does not say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// What.
    pub kind: LossKind,
    /// How often.
    pub count: usize,
    /// Where it first happens, such as `Materials > Material 2 > Layer 0 > Alpha`.
    pub first: String,
}

/// The kinds of [`Loss`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LossKind {
    /// A chunk that version 800 does not define, or bytes after the last chunk.
    UnknownData,
    /// A static value beside a track, or a geoset animation's colour that is switched off.
    UnusedValue,
    /// Flag bits with no keyword.
    UnknownFlags,
    /// A node's flags that contradict its kind, as when a helper is flagged as a bone.
    KindFlags,
    /// A filter mode, light kind, interpolation or the like with no keyword.
    UnknownCode,
    /// A field with no keyword in the classic dialect.
    UnwrittenField,
    /// A double quote or line break in a name or path.
    Character,
    /// The particular bits of a NaN.
    NanPayload,
    /// The division of a geoset's indices into runs, or of its bones into groups, where it is idle or wrong.
    Grouping,
    /// Not lost, but at risk: an event's global sequence is written in a form that some editors reject.
    EventGlobalSequence,
}

impl fmt::Display for LossKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownData => "MDL has no place for unknown chunks or stray bytes; they are left out",
            Self::UnusedValue => {
                "MDL has no place for a static value that is overridden or switched off; it is left out"
            }
            Self::UnknownFlags => "MDL has no keyword for some flag bits; they are left out",
            Self::KindFlags => {
                "MDL cannot hold node flags that contradict the node's kind; they are corrected"
            }
            Self::UnknownCode => {
                "MDL has no keyword for an unknown mode or kind; a known one is written instead"
            }
            Self::UnwrittenField => "classic MDL has no keyword for a field; it is left out",
            Self::Character => {
                "MDL cannot hold a double quote or line break in a name; `'` or a space is written instead"
            }
            Self::NanPayload => "MDL cannot tell one NaN from another; a plain NaN is written",
            Self::Grouping => "a geoset's triangle runs are joined, or its run and group sizes corrected",
            Self::EventGlobalSequence => {
                "an event's global sequence is written in a form that some old editors cannot open"
            }
        })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "{} ({})", self.kind, self.first),
            count => write!(f, "{} ({}, and {} more)", self.kind, self.first, count - 1),
        }
    }
}
