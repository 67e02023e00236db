//! Each record's fields, described once for reading and writing both formats.
//!
//! A *descriptor* is a small value that says how one field is stored, such as `Animatable("Alpha", b"KMTA")`.
//! `mdx` gives descriptors their binary meaning and `mdl` their textual one. `fields!` joins several into a
//! descriptor of a whole record, and everything inlines to the code that one would write by hand.

pub(crate) mod descriptors;
pub(crate) mod records;
