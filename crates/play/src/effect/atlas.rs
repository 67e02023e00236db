use glam::Vec2;
use riser_mdx::CellRange;

/// A texture divided into cells, numbered in rows from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atlas {
    rows: u32,
    columns: u32,
}

impl Atlas {
    /// An atlas of at least one row and one column.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { rows: rows.max(1), columns: columns.max(1) }
    }

    /// Its columns and rows.
    pub fn cells(self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32)
    }

    /// The top left and bottom right texture coordinates of a cell. After the last cell comes the first.
    pub(crate) fn cell(self, index: u32) -> [Vec2; 2] {
        let corner = Vec2::new((index % self.columns) as f32, (index / self.columns % self.rows) as f32);
        [corner / self.cells(), (corner + 1.0) / self.cells()]
    }

    /// The cell that shows when a share `along` of a range's time has passed.
    pub(crate) fn running_cell(self, range: CellRange, along: f32) -> [Vec2; 2] {
        let laps = along * range.repeat.max(1) as f32;
        let count = range.start.abs_diff(range.end);
        let steps = (((laps - laps as u32 as f32) * (count as f32 + 1.0)) as u32).min(count);
        self.cell(if range.start <= range.end { range.start + steps } else { range.start - steps })
    }
}
