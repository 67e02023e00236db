//! Tracks in binary.

use super::{
    Decoded, Decoder,
    stored::{Stored, append_count},
};
use crate::{Interpolation, Key, Millis, Tag, Tangents, Track, document::Keyed, schema::descriptors::Mark};

/// Reads the track that is next into `slot`, if it has this mark. `convert` maps each stored value.
#[inline]
pub fn decode<T: Stored>(
    mark: Mark,
    slot: &mut Option<Track<T>>,
    from: &mut Decoder,
    convert: impl Fn(T) -> T,
) -> Decoded {
    if from.accept(mark) {
        let offset = from.offset() - mark.len();
        if slot.replace(decode_body(from, convert)?).is_some() {
            from.warn(offset, format_args!("a second {} track replaces the first", Tag(*mark)));
        }
    }
    Ok(())
}

fn decode_body<T: Stored>(from: &mut Decoder, convert: impl Fn(T) -> T) -> Decoded<Track<T>> {
    let count = from.value()?;
    let interpolation: Interpolation = from.value()?;
    let global_sequence = from.value()?;
    let value = |bytes: &[u8], index| convert(T::load(&bytes[Millis::SIZE + index * T::SIZE..][..T::SIZE]));
    let key = |bytes: &[u8]| Key { time: Millis::load(&bytes[..Millis::SIZE]), value: value(bytes, 0) };

    // Each arm has a constant stride, which lets the compiler turn it into block copies.
    let (keys, tangents) = if interpolation.has_tangents() {
        let entries = from.items(count, stride::<T>(3))?.chunks_exact(stride::<T>(3));
        let tangents = |bytes| Tangents { incoming: value(bytes, 1), outgoing: value(bytes, 2) };
        (entries.clone().map(key).collect(), entries.map(tangents).collect())
    } else {
        (from.items(count, stride::<T>(1))?.chunks_exact(stride::<T>(1)).map(key).collect(), Vec::new())
    };
    Ok(Track { interpolation, global_sequence, keys, tangents })
}

#[inline]
pub fn encode<T: Stored + Keyed>(
    mark: Mark,
    slot: &Option<Track<T>>,
    out: &mut Vec<u8>,
    convert: impl Fn(T) -> T,
) {
    let Some(track) = slot else { return };
    out.extend_from_slice(mark);
    append_count(track.keys.len(), out);
    track.interpolation.append_to(out);
    track.global_sequence.append_to(out);

    let put = |value, bytes: &mut [u8], index: usize| {
        convert(value).store(&mut bytes[Millis::SIZE + index * T::SIZE..][..T::SIZE]);
    };
    let put_key = |key: &Key<T>, bytes: &mut [u8]| {
        key.time.store(&mut bytes[..Millis::SIZE]);
        put(key.value, bytes, 0);
    };
    if track.interpolation.has_tangents() {
        for (index, (key, bytes)) in
            track.keys.iter().zip(grow(out, track.keys.len(), stride::<T>(3))).enumerate()
        {
            let tangents = track.tangents_or_flat(index);
            put_key(key, bytes);
            put(tangents.incoming, bytes, 1);
            put(tangents.outgoing, bytes, 2);
        }
    } else {
        for (key, bytes) in track.keys.iter().zip(grow(out, track.keys.len(), stride::<T>(1))) {
            put_key(key, bytes);
        }
    }
}

/// The size of a key with this many values.
const fn stride<T: Stored>(values: usize) -> usize {
    Millis::SIZE + values * T::SIZE
}

#[inline]
fn grow(out: &mut Vec<u8>, count: usize, stride: usize) -> impl Iterator<Item = &mut [u8]> {
    let start = out.len();
    out.resize(start + count * stride, 0);
    out[start..].chunks_exact_mut(stride)
}
