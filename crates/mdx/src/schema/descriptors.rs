//! The ways in which a field can be stored.

use crate::{NodeFlags, NodeKind};

/// What introduces a field in MDL.
pub type Keyword = &'static str;
/// What introduces an array or a track in MDX.
pub type Mark = &'static [u8; 4];

/// In MDX, a plain value that has no keyword of its own.
pub struct Plain;
/// A plain value, always written.
pub struct Value(pub Keyword);
/// A plain value that text leaves out when it is zero, empty or `None`, as the record's default must be.
pub struct Optional(pub Keyword);
/// An optional id, for whose absence text has a word.
pub struct IdOr(pub Keyword, pub Keyword);
/// A plain value that other tools' text has a keyword for, but the classic dialect does not.
pub struct Unwritten(pub Keyword);
/// The name that stands before a block's brace.
pub struct Title;
/// A boolean: a word that is there or not.
pub struct Switch(pub Keyword);
/// An enum, as one word for each code from 0.
pub struct Choice {
    /// What precedes the word, if anything.
    pub keyword: Option<Keyword>,
    pub words: &'static [Keyword],
    /// The code that text gives in place of an unknown one.
    pub fallback: usize,
}
/// Bit flags, as one word for each.
pub struct Flags<F: 'static> {
    pub words: &'static [(Keyword, F)],
    /// Other dialects' words, which are read and never written.
    pub aliases: &'static [(Keyword, F)],
    /// Bits that text carries in some other way.
    pub elsewhere: F,
}

/// A track with no static value.
pub struct Keys(pub Keyword, pub Mark);
/// A static value or a track.
pub struct Animatable(pub Keyword, pub Mark);
/// Like [`Animatable`], for a colour. Keys are blue first everywhere; the static value is so in text only.
pub struct Color(pub Keyword, pub Mark);

/// In MDX, a record that starts with its length and ends with its tracks.
pub struct Measured<D>(pub D);
/// In MDL, fields between braces.
pub struct Block<D>(pub Keyword, pub D);
/// A [`Block`] whose fields may also stand outside it.
pub struct Group<D>(pub Keyword, pub D);
/// The node that a record starts with, and the flags that only its kind has.
pub struct Base(pub NodeKind, pub &'static [(Keyword, NodeFlags)]);

/// In MDX, a mark, a count and that many plain values.
pub struct Array(pub Mark);
/// In MDX, a count, after a mark if there is one, and that many records.
pub struct Records<D>(pub Option<Mark>, pub D);
/// In MDL, one entry for each item of a list.
pub struct Each<D>(pub D);
/// In MDL, a block that declares the number of its entries.
pub struct Counted<D>(pub Keyword, pub Each<D>);
/// In MDL, a block of bare vectors that declares their number.
pub struct Vectors(pub Keyword);
/// One descriptor for MDX and another for MDL.
pub struct Split<B, T>(pub B, pub T);

// Fields with a form of their own.

/// A sequence's start and end.
pub struct Interval;
/// A geoset's runs and, in text, its indices.
pub struct Faces;
/// A geoset's bone groups, in text.
pub struct BoneGroups;
/// The bone group of each vertex, in text.
pub struct VertexGroups;
/// A geoset animation's colour, whose presence in text is also a flag.
pub struct Tint(pub Color);
/// A particle's three colours, in text.
pub struct SegmentColors;
/// An event's times and global sequence.
pub struct EventTrack;
/// A collision shape's kind and dimensions.
pub struct ShapeForm;
