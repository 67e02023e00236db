//! The part of a frame that has to be stored.

use std::ops::Range;

/// A rectangle of pixels.
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn whole(width: usize, height: usize) -> Self {
        Self { columns: 0..width, rows: 0..height }
    }

    /// The smallest area outside which two frames are the same. It holds at least one pixel.
    pub fn of_change<P: PartialEq>(before: &[P], after: &[P], width: usize) -> Self {
        let rows = before
            .chunks(width)
            .zip(after.chunks(width))
            .enumerate()
            .filter(|(_, (before, after))| before != after);
        let changes = rows.filter_map(|(row, (before, after))| {
            let pairs = || before.iter().zip(after);
            let columns = pairs().position(|(a, b)| a != b)?..pairs().rposition(|(a, b)| a != b)? + 1;
            Some(Self { columns, rows: row..row + 1 })
        });
        let union = |a: Self, b: Self| Self {
            columns: a.columns.start.min(b.columns.start)..a.columns.end.max(b.columns.end),
            rows: a.rows.start..b.rows.end,
        };
        changes.reduce(union).unwrap_or(Self::whole(1, 1))
    }

    /// Its part of each of its rows of a frame.
    pub fn lines<'a, P>(&self, frame: &'a [P], width: usize) -> impl Iterator<Item = &'a [P]> {
        self.rows.clone().map(move |row| &frame[row * width..][self.columns.clone()])
    }
}
