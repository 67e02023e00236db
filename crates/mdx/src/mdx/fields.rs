//! What the general descriptors mean in binary.

use std::convert::identity;

use bytemuck::Pod;

use super::{
    Decoded, Decoder,
    decoder::Damage,
    stored::{Stored, append_count, append_measured},
    track,
};
use crate::{document::*, schema::descriptors::*};

/// How a `T` is stored in MDX. A record holds the fixed parts of all its fields, and then their tracks.
pub trait BinaryField<T> {
    fn decode(&self, _value: &mut T, _from: &mut Decoder) -> Decoded {
        Ok(())
    }

    /// Reads the field's track if that is what comes next.
    fn decode_tracks(&self, _value: &mut T, _from: &mut Decoder) -> Decoded {
        Ok(())
    }

    fn encode(&self, _value: &T, _out: &mut Vec<u8>) {}

    fn encode_tracks(&self, _value: &T, _out: &mut Vec<u8>) {}
}

/// Implements [`BinaryField`] as a list of descriptors, taken in turn.
macro_rules! binary_fields {
    ($name:ident for $record:ty { $($(self)? $(.$field:ident)? => $descriptor:expr,)* }) => {
        impl $crate::mdx::BinaryField<$record> for $name {
            #[inline]
            fn decode(&self, record: &mut $record, from: &mut $crate::mdx::Decoder) -> $crate::mdx::Decoded {
                $($descriptor.decode(&mut (*record)$(.$field)?, from)?;)*
                Ok(())
            }

            fn decode_tracks(&self, record: &mut $record, from: &mut $crate::mdx::Decoder) -> $crate::mdx::Decoded {
                $($descriptor.decode_tracks(&mut (*record)$(.$field)?, from)?;)*
                Ok(())
            }

            #[inline]
            fn encode(&self, record: &$record, out: &mut Vec<u8>) {
                $($descriptor.encode(&(*record)$(.$field)?, out);)*
            }

            fn encode_tracks(&self, record: &$record, out: &mut Vec<u8>) {
                $($descriptor.encode_tracks(&(*record)$(.$field)?, out);)*
            }
        }
    };
}
pub(crate) use binary_fields;

/// Descriptors that differ only in text.
macro_rules! plain {
    ($($descriptor:ty),*) => {$(
        impl<T: Stored> BinaryField<T> for $descriptor {
            #[inline]
            fn decode(&self, value: &mut T, from: &mut Decoder) -> Decoded {
                from.value().map(|read| *value = read)
            }

            #[inline]
            fn encode(&self, value: &T, out: &mut Vec<u8>) {
                value.append_to(out);
            }
        }
    )*};
}
plain!(Value, Optional, IdOr, Unwritten, Title, Choice, Flags<T>, SegmentColors, Plain);

/// Descriptors that are, in binary, the one that they wrap.
macro_rules! transparent {
    ($($descriptor:ident<$($parameter:ident),*>.$inner:tt),*) => {$(
        impl<T, $($parameter),*> BinaryField<T> for $descriptor<$($parameter),*> where D: BinaryField<T> {
            fn decode(&self, value: &mut T, from: &mut Decoder) -> Decoded {
                self.$inner.decode(value, from)
            }

            fn decode_tracks(&self, value: &mut T, from: &mut Decoder) -> Decoded {
                self.$inner.decode_tracks(value, from)
            }

            fn encode(&self, value: &T, out: &mut Vec<u8>) {
                self.$inner.encode(value, out);
            }

            fn encode_tracks(&self, value: &T, out: &mut Vec<u8>) {
                self.$inner.encode_tracks(value, out);
            }
        }
    )*};
}
transparent!(Block<D>.1, Group<D>.1, Split<D, Text>.0);

impl BinaryField<bool> for Switch {
    fn decode(&self, value: &mut bool, from: &mut Decoder) -> Decoded {
        let raw: u32 = from.value()?;
        from.irregular |= raw > 1;
        *value = raw != 0;
        Ok(())
    }

    fn encode(&self, value: &bool, out: &mut Vec<u8>) {
        u32::from(*value).append_to(out);
    }
}

impl<T: Stored + Keyed> BinaryField<Option<Track<T>>> for Keys {
    #[inline]
    fn decode_tracks(&self, slot: &mut Option<Track<T>>, from: &mut Decoder) -> Decoded {
        track::decode(self.1, slot, from, identity)
    }

    #[inline]
    fn encode_tracks(&self, slot: &Option<Track<T>>, out: &mut Vec<u8>) {
        track::encode(self.1, slot, out, identity);
    }
}

macro_rules! animated {
    ($(impl$(<$parameter:ident>)? $descriptor:ident for $value:ty, keys through $convert:expr;)*) => {$(
        impl$(<$parameter: Stored + Keyed>)? BinaryField<Animated<$value>> for $descriptor {
            #[inline]
            fn decode(&self, animated: &mut Animated<$value>, from: &mut Decoder) -> Decoded {
                Plain.decode(&mut animated.value, from)
            }

            #[inline]
            fn decode_tracks(&self, animated: &mut Animated<$value>, from: &mut Decoder) -> Decoded {
                track::decode(self.1, &mut animated.track, from, $convert)
            }

            #[inline]
            fn encode(&self, animated: &Animated<$value>, out: &mut Vec<u8>) {
                animated.value.append_to(out);
            }

            #[inline]
            fn encode_tracks(&self, animated: &Animated<$value>, out: &mut Vec<u8>) {
                track::encode(self.1, &animated.track, out, $convert);
            }
        }
    )*};
}
animated! {
    impl<T> Animatable for T, keys through identity;
    impl Color for Rgb, keys through swap_red_and_blue;
}

impl<T, D: BinaryField<T>> BinaryField<T> for Measured<D> {
    #[inline]
    fn decode(&self, record: &mut T, from: &mut Decoder) -> Decoded {
        from.measured(|from| {
            self.0.decode(record, from)?;
            decode_all_tracks(&self.0, record, from)
        })
    }

    /// Takes in tracks that lie past the record's end, where an exporter left them out of its size.
    fn decode_tracks(&self, record: &mut T, from: &mut Decoder) -> Decoded {
        self.0.decode_tracks(record, from)
    }

    #[inline]
    fn encode(&self, record: &T, out: &mut Vec<u8>) {
        append_measured(out, 4, |out| {
            self.0.encode(record, out);
            self.0.encode_tracks(record, out);
        });
    }
}

/// Reads tracks to the end of a record. Damage among them costs the tracks from there on, not the record.
#[inline]
pub fn decode_all_tracks<T>(fields: &impl BinaryField<T>, record: &mut T, from: &mut Decoder) -> Decoded {
    // One pass takes all the tracks of a record that has them in the standard order.
    let mut passes = 0;
    while !from.rest.is_empty() {
        let (start, rest) = (from.offset(), from.rest);
        from.irregular |= passes > 0;
        passes += 1;
        let outcome = fields.decode_tracks(record, from);
        if outcome.is_ok() && from.offset() > start {
            continue;
        }
        if from.is_trial() {
            return Err(Damage::Short);
        } else if outcome.is_err() {
            from.warn(
                from.offset(),
                "a track has more keys than fit in its record; it and any after it are skipped",
            );
        } else if rest.iter().any(|&byte| byte != 0) {
            from.warn(
                start,
                format_args!("the record's last {} bytes are not a known track and are skipped", rest.len()),
            );
        }
        from.irregular = true;
        break;
    }
    Ok(())
}

impl<T: Pod> BinaryField<Vec<T>> for Array {
    #[inline]
    fn decode(&self, items: &mut Vec<T>, from: &mut Decoder) -> Decoded {
        from.expect(self.0)?;
        let count = from.value()?;
        from.values(count).map(|read| *items = read)
    }

    #[inline]
    fn encode(&self, items: &Vec<T>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.0);
        append_count(items.len(), out);
        out.extend_from_slice(bytemuck::cast_slice(items));
    }
}

impl<T: Default, D: BinaryField<T>> BinaryField<Vec<T>> for Records<D> {
    fn decode(&self, records: &mut Vec<T>, from: &mut Decoder) -> Decoded {
        if let Some(mark) = self.0 {
            from.expect(mark)?;
        }
        let count: u32 = from.value()?;
        // No record is shorter than a mark and a count.
        records.reserve_exact((count as usize).min(from.rest.len() / 8));
        (0..count).try_for_each(|_| self.1.decode(records.push_mut(T::default()), from))
    }

    fn encode(&self, records: &Vec<T>, out: &mut Vec<u8>) {
        if let Some(mark) = self.0 {
            out.extend_from_slice(mark);
        }
        append_count(records.len(), out);
        records.iter().for_each(|record| self.1.encode(record, out));
    }
}
