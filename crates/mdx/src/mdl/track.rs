//! Tracks in text.

use super::{LossKind, Outcome, Parser, Printer, Word, literal::Literal};
use crate::{document::*, schema::descriptors::Keyword};

const INTERPOLATIONS: [Keyword; 4] = ["DontInterp", "Linear", "Hermite", "Bezier"];

/// Whether a track is next, as opposed to a static value. A track's count is optional.
pub fn is_next(from: &mut Parser) -> bool {
    let start = from.next_offset();
    from.offset += from.token().text.len();
    let is_counted = from.offset > start;
    let is_track = from.accept(b'{') && (is_counted || !is_vector_next(from));
    from.offset = start;
    is_track
}

/// Whether a number is next, with no colon to make it a key's time.
fn is_vector_next(from: &mut Parser) -> bool {
    from.peek();
    let token = from.token().text;
    from.offset += token.len();
    fast_float2::parse_partial::<f32, _>(token).is_ok() && from.peek() != Some(b':')
}

/// Reads a track into `slot`. `convert` maps each value.
pub fn parse<T: Literal + Keyed>(
    name: Word,
    slot: &mut Option<Track<T>>,
    from: &mut Parser,
    convert: impl Fn(T) -> T,
) -> Outcome {
    let declared = from.declared()?;
    let mut track = Track::new(Interpolation::Step, []);
    track.keys.reserve_exact(from.room_for(declared, "0:0,".len()));
    let mut given_tangents = 0;
    from.entries(|from| {
        let Some(word) = from.word() else {
            let (start, time) = (from.offset, Millis::parse(from)?);
            if !from.accept(b':') {
                from.offset = start;
                return Err(from.expected(&"a key such as `100: 1`"));
            }
            track.keys.push(Key { time, value: convert(T::parse(from)?) });
            if track.interpolation.has_tangents() {
                track.tangents.push(track.tangents_or_flat(track.keys.len() - 1));
            }
            return Ok(());
        };
        if word.is("InTan") || word.is("OutTan") {
            let value = convert(T::parse(from)?);
            given_tangents += 1;
            if let Some(last) = track.tangents.last_mut() {
                *(if word.is("InTan") { &mut last.incoming } else { &mut last.outgoing }) = value;
            }
        } else if word.is("GlobalSeqId") {
            track.global_sequence = Literal::parse(from)?;
        } else if track.keys.is_empty() {
            from.offset = word.offset;
            track.interpolation = (from.one_of(&INTERPOLATIONS)? as u32).into();
        } else {
            from.offset = word.offset;
            return Err(from.expected(&"a key or `}`"));
        }
        Ok(())
    })?;

    if !from.check_count(declared, track.keys.len()) {
        track.keys.shrink_to_fit();
    }
    if given_tangents > 2 * track.tangents.len() {
        from.warn(
            name.offset,
            "this track has tangents that its interpolation does not use; they are skipped",
        );
    } else if given_tangents < 2 * track.tangents.len() {
        from.warn(
            name.offset,
            "some of this track's keys lack `InTan` or `OutTan`; the curve is made flat there",
        );
    }
    if slot.replace(track).is_some() {
        from.warn(name.offset, format_args!("a second {name} track replaces the first"));
    }
    Ok(())
}

pub fn print<T: Literal + Keyed>(
    keyword: Keyword,
    track: &Track<T>,
    out: &mut Printer,
    convert: impl Fn(T) -> T,
) {
    out.block(keyword, &[track.keys.len()], |out| {
        let interpolation =
            INTERPOLATIONS.get(u32::from(track.interpolation) as usize).unwrap_or_else(|| {
                out.lose(LossKind::UnknownCode, "interpolation");
                &"Hermite"
            });
        out.flag(interpolation);
        if track.global_sequence.is_some() {
            out.field("GlobalSeqId", &track.global_sequence);
        }
        for (index, key) in track.keys.iter().enumerate() {
            out.indent().value(&key.time).text(": ").value(&convert(key.value)).end();
            if track.interpolation.has_tangents() {
                let tangents = track.tangents_or_flat(index);
                out.field("\tInTan", &convert(tangents.incoming));
                out.field("\tOutTan", &convert(tangents.outgoing));
            }
        }
    });
}
