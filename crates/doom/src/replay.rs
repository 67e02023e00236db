//! Looking back at any tic of a run.

use crate::{Heights, Level, Row, Tics};

/// The heights of a level at every tic of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    initial: Vec<Heights>,
    rows: Vec<Row>,
}

impl Replay {
    /// Takes the [`heights`](crate::Run::heights) of a traced run of `level`.
    pub fn new(level: &Level, rows: Vec<Row>) -> Self {
        let initial = level.sectors().iter().map(|it| Heights { floor: it.floor, ceiling: it.ceiling });
        Self { initial: initial.collect(), rows }
    }

    /// The heights of all sectors once `tics` have run.
    pub fn heights_at(&self, tics: Tics) -> Vec<Heights> {
        let mut heights = self.initial.clone();
        for &Row(_, sector, floor, ceiling) in self.rows.iter().take_while(|row| row.0 < tics) {
            heights[sector.index()] = Heights { floor, ceiling };
        }
        heights
    }

    /// How many tics have run when the floors are farthest from where they began: built, and not yet reset.
    pub fn fullest(&self) -> Tics {
        let (mut offsets, mut total, mut best) = (vec![0.0; self.initial.len()], 0.0, (0.0, Tics(0)));
        for rows in self.rows.chunk_by(|a, b| a.0 == b.0) {
            for &Row(_, sector, floor, _) in rows {
                let offset = (floor - self.initial[sector.index()].floor).abs();
                total += offset - std::mem::replace(&mut offsets[sector.index()], offset);
            }
            if total > best.0 {
                best = (total, Tics(rows[0].0.0.saturating_add(1)));
            }
        }
        best.1
    }
}
