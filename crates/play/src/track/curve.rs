//! A track's keys in one sequence, cut into pieces that cover all of its time.

use riser_mdx::{Interpolation, Track};

use super::{Owned, Value};
use crate::time::Micros;

/// A stretch over which one formula holds. Times are milliseconds from the start of the sequence.
#[derive(Clone, Debug)]
pub(super) struct Piece<T> {
    pub from: f32,
    pub until: f32,
    /// When the formula's parameter is 0.
    origin: f32,
    /// How fast that grows.
    rate: f32,
    shape: Shape<T>,
}

#[derive(Clone, Debug)]
enum Shape<T> {
    Hold(T),
    Line(T, T),
    Spline([T; 4]),
}

impl<T: Value> Piece<T> {
    #[inline]
    pub fn at(&self, time: f32) -> T {
        let along = (time - self.origin) * self.rate;
        match &self.shape {
            Shape::Hold(value) => *value,
            Shape::Line(from, to) => from.line(*to, along),
            Shape::Spline(controls) => T::spline(controls, along),
        }
    }
}

/// Adds the pieces of a track that owns two keys or more. They follow each other without a gap, for all time.
pub(super) fn cut<T: Value>(track: &Track<T>, owned: &Owned, pieces: &mut Vec<Piece<T>>) {
    let &[(first, first_key), .., (last, last_key)] = owned.keys.as_slice() else { return };
    let mut reached = f32::NEG_INFINITY;
    let mut add = |until: f32, origin: Micros, span: Micros, keys: [usize; 2]| {
        if until > reached {
            let rate = if span == Micros::ZERO { 0.0 } else { 1.0 / span.millis() };
            pieces.push(Piece {
                from: reached,
                until,
                origin: origin.millis(),
                rate,
                shape: shape(track, keys),
            });
            reached = until;
        }
    };
    // Outside its keys a track runs from the last to the first, round the end of the sequence. Before the
    // first key the parameter is negative, so the value runs away from the first instead of towards it.
    let (wrap_span, early_origin) =
        if first < last { (first - last + owned.length, first) } else { (first - last, last) };
    add(first.millis(), early_origin, wrap_span, [last_key, first_key]);
    for pair in owned.keys.windows(2) {
        let [(start, from), (end, to)] = [pair[0], pair[1]];
        add(end.min(last).millis(), start, end - start, [from, to]);
    }
    add(f32::INFINITY, last, wrap_span, [last_key, first_key]);
}

fn shape<T: Value>(track: &Track<T>, [from, to]: [usize; 2]) -> Shape<T> {
    let (start, end) = (track.keys[from].value, track.keys[to].value);
    match track.interpolation {
        Interpolation::Step | Interpolation::Unknown(_) => Shape::Hold(start),
        Interpolation::Linear => Shape::Line(start, end),
        spline => Shape::Spline(T::controls(
            spline,
            [start, track.tangents[from].outgoing, track.tangents[to].incoming, end],
        )),
    }
}
