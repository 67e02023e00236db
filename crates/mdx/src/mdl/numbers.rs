//! Reading numbers, as C programs and people write them.

use std::ops::RangeInclusive;

use super::parser::{Outcome, Parser, is_delimiter};

impl Parser<'_, '_> {
    #[inline]
    pub fn float(&mut self) -> Outcome<f32> {
        self.peek();
        let rest = self.rest();
        match fast_float2::parse_partial(rest) {
            Ok((value, length)) if rest.get(length).is_none_or(|&byte| is_delimiter(byte)) => {
                self.offset += length;
                Ok(value)
            }
            _ => self.unusual_float(),
        }
    }

    /// Microsoft's `1.#QNAN`, `-1.#IND00`, `1.#INF` and `-nan(ind)`, and C's `0.5f`.
    #[cold]
    fn unusual_float(&mut self) -> Outcome<f32> {
        let token = self.token().text;
        let value =
            fast_float2::parse_partial::<f32, _>(token).ok().and_then(|(value, length)| {
                match token[length..].to_ascii_lowercase().as_slice() {
                    b"f" => Some(value),
                    [b'#', b'i', b'n', b'f', ..] => Some(f32::INFINITY.copysign(value)),
                    [b'#', b'i', b'n', b'd', ..] | [b'#', b'q' | b's', b'n', b'a', b'n', ..] => {
                        Some(f32::NAN.copysign(value))
                    }
                    [b'(', .., b')'] if value.is_nan() => Some(value),
                    _ => None,
                }
            });
        let value = value.ok_or_else(|| self.expected(&"a number"))?;
        self.offset += token.len();
        Ok(value)
    }

    /// A 32-bit integer. Tools disagree about which are signed, so −1 and 4294967295 are the same.
    #[inline]
    pub fn bits(&mut self) -> Outcome<u32> {
        self.integer(i32::MIN.into()..=u32::MAX.into()).map(|value| value as u32)
    }

    #[inline]
    pub fn integer(&mut self, range: RangeInclusive<i64>) -> Outcome<i64> {
        self.peek();
        let mut value = 0;
        for (length, &byte) in self.rest().iter().take(11).enumerate() {
            if byte.is_ascii_digit() {
                value = value * 10 + i64::from(byte - b'0');
            } else if length > 0 && is_delimiter(byte) && range.contains(&value) {
                self.offset += length;
                return Ok(value);
            } else {
                break;
            }
        }
        self.unusual_integer(range)
    }

    /// One with a sign, a point or an exponent. Exporters that count in frames write times such as `33.333`.
    #[inline(never)]
    fn unusual_integer(&mut self, range: RangeInclusive<i64>) -> Outcome<i64> {
        let token = self.token();
        let exact = fast_float2::parse::<f64, _>(token.text).ok().filter(|value| value.is_finite());
        let exact = exact.ok_or_else(|| self.expected(&"a whole number"))?;
        let value = exact.round() as i64;
        if !range.contains(&value) {
            return Err(self.expected(&format_args!("a number from {} to {}", range.start(), range.end())));
        }
        if exact.fract() != 0.0 {
            self.warn(
                token.offset,
                format_args!("{token} should be a whole number, and is rounded to {value}"),
            );
        }
        self.offset += token.text.len();
        Ok(value)
    }
}
