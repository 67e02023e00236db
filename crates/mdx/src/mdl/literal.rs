//! How plain values are spelled.

use super::{LossKind, Outcome, Parser, Printer};
use crate::document::*;

pub trait Literal: Sized {
    fn parse(from: &mut Parser) -> Outcome<Self>;
    fn print(&self, out: &mut Printer);
}

impl Literal for f32 {
    #[inline]
    fn parse(from: &mut Parser) -> Outcome<Self> {
        from.float()
    }

    /// The shortest text that reads back as the same bits.
    #[inline]
    fn print(&self, out: &mut Printer) {
        let whole = *self as i32;
        if (whole as f32).to_bits() == self.to_bits() && whole.unsigned_abs() < 1 << 24 {
            out.text(itoa::Buffer::new().format(whole));
        } else if self.is_finite() {
            let mut buffer = zmij::Buffer::new();
            let text = buffer.format_finite(*self);
            out.text(text.strip_suffix(".0").unwrap_or(text));
        } else {
            if self.is_nan() && self.abs().to_bits() != f32::NAN.to_bits() {
                out.lose(LossKind::NanPayload, "");
            }
            // Both C and JavaScript read these spellings.
            out.text(if self.is_sign_negative() { "-" } else { "" }).text(if self.is_nan() {
                "NaN"
            } else {
                "Infinity"
            });
        }
    }
}

macro_rules! integers {
    ($($type:ty: |$from:ident| $parse:expr, |$value:ident| $number:expr;)*) => {$(
        impl Literal for $type {
            #[inline]
            fn parse($from: &mut Parser) -> Outcome<Self> {
                Ok($parse)
            }

            #[inline]
            fn print(&self, out: &mut Printer) {
                let $value = *self;
                out.text(itoa::Buffer::new().format($number));
            }
        }
    )*};
}

integers! {
    u8: |from| from.integer(0..=u8::MAX.into())? as u8, |value| value;
    u16: |from| from.integer(0..=u16::MAX.into())? as u16, |value| value;
    u32: |from| from.bits()?, |value| value;
    i32: |from| from.bits()? as i32, |value| value;
    Millis: |from| Millis(from.bits()? as i32), |time| time.0;
    ObjectId: |from| ObjectId(from.bits()?), |id| id.0 as i32;
    MaterialId: |from| MaterialId(from.bits()?), |id| id.0 as i32;
}

impl<I: Id> Literal for Option<I> {
    fn parse(from: &mut Parser) -> Outcome<Self> {
        if from.accept_word("None") || from.accept_word("Multiple") {
            return Ok(None);
        }
        from.bits().map(|number| (number != u32::MAX).then(|| I::new(number)))
    }

    fn print(&self, out: &mut Printer) {
        self.map_or(-1, |id| id.number() as i32).print(out);
    }
}

impl<T: Literal + Copy + Default, const N: usize> Literal for [T; N] {
    #[inline]
    fn parse(from: &mut Parser) -> Outcome<Self> {
        from.expect(b'{')?;
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = T::parse(from)?;
        }
        if from.accept(b'}') {
            Ok(values)
        } else {
            Err(from.expected(&format_args!("`}}` after {N} numbers")))
        }
    }

    #[inline]
    fn print(&self, out: &mut Printer) {
        print_list(self, out);
    }
}

/// Prints `{ a, b, c }`.
#[inline]
pub fn print_list(values: &[impl Literal], out: &mut Printer) {
    out.text("{ ");
    if let Some((first, others)) = values.split_first() {
        first.print(out);
        for value in others {
            out.text(", ").value(value);
        }
    }
    out.text(" }");
}

impl Literal for CellRange {
    fn parse(from: &mut Parser) -> Outcome<Self> {
        Literal::parse(from).map(|[start, end, repeat]: [u32; 3]| Self { start, end, repeat })
    }

    fn print(&self, out: &mut Printer) {
        [self.start, self.end, self.repeat].print(out);
    }
}

impl<const N: usize> Literal for FixedText<N> {
    fn parse(from: &mut Parser) -> Outcome<Self> {
        let offset = from.next_offset();
        Self::new(from.string()?).map_err(|error| from.error(offset, error))
    }

    fn print(&self, out: &mut Printer) {
        let mut rest = self.as_bytes();
        out.text("\"");
        while let Some(at) = memchr::memchr3(b'"', b'\n', b'\r', rest) {
            out.bytes(&rest[..at])
                .text(if rest[at] == b'"' { "'" } else { " " })
                .lose(LossKind::Character, "");
            rest = &rest[at + 1..];
        }
        out.bytes(rest).text("\"");
    }
}
