//! `war3map.wpm`: where units can walk.

use std::collections::VecDeque;

use super::reader::{Parsed, Reader};
use crate::{Point, Rect, Terrain};

const UNWALKABLE: u8 = 0x02;
const BAD_GROUND: u16 = 0x8000;
/// How many cells away a displaced unit may end up.
const SEARCH_REACH: i32 = 32;

/// Where units can walk: a grid of cells over the ground.
#[derive(Clone, Debug)]
pub struct Pathing {
    origin: Point,
    size: [usize; 2],
    /// How many things block each cell, plus [`BAD_GROUND`] if the ground itself does.
    blockers: Vec<u16>,
    pub(crate) changed: bool,
}

impl Pathing {
    /// The side of a cell.
    pub const CELL: f32 = 32.0;

    pub(super) fn open(terrain: &Terrain) -> Self {
        let size = terrain.size().map(|corners| 4 * (corners - 1));
        Self { origin: terrain.origin, size, blockers: vec![0; size[0] * size[1]], changed: false }
    }

    pub(super) fn parse(file: &mut Reader, origin: Point) -> Parsed<Self> {
        file.magic("MP3W")?;
        let (_version, size) = (file.word()?, [file.word()? as usize, file.word()? as usize]);
        let cells = file.take(size[0].saturating_mul(size[1]))?;
        let blockers = cells.iter().map(|cell| u16::from(cell & UNWALKABLE != 0) * BAD_GROUND).collect();
        Ok(Self { origin, size, blockers, changed: false })
    }

    /// The number of cells from west to east, and from south to north. They begin at the terrain's origin.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Whether a unit can stand at a point.
    pub fn is_walkable(&self, point: Point) -> bool {
        self.free_cell(point).is_some()
    }

    /// The cells that meet an area and on which no unit can stand, joined into runs from west to east.
    pub fn blocked(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let cells = |from: f32, to: f32, origin: f32, count: usize| {
            let [from, to] = [from, to].map(|end| (end - origin) / Self::CELL);
            (from as usize).min(count)..(to.ceil() as usize).min(count)
        };
        let columns = cells(area.min.x, area.max.x, self.origin.x, self.size[0]);
        let corner = |x: usize, y: usize| self.origin.offset(x as f32 * Self::CELL, y as f32 * Self::CELL);
        cells(area.min.y, area.max.y, self.origin.y, self.size[1]).flat_map(move |row| {
            let mut next = columns.start;
            let runs =
                self.blockers[row * self.size[0]..][columns.clone()].chunk_by(|a, b| (*a > 0) == (*b > 0));
            runs.filter_map(move |run| {
                next += run.len();
                (run[0] > 0).then(|| Rect::between(corner(next - run.len(), row), corner(next, row + 1)))
            })
        })
    }

    /// Whether free cells, side by side, join two points.
    pub fn connects(&self, from: Point, to: Point) -> bool {
        let (Some(from), Some(to)) = (self.free_cell(from), self.free_cell(to)) else { return false };
        let mut open: Vec<bool> = self.blockers.iter().map(|&count| count == 0).collect();
        let (mut frontier, width) = (VecDeque::from([from]), self.size[0]);
        while let Some(cell) = frontier.pop_front() {
            if cell == to {
                return true;
            }
            let (west, east) =
                ((cell % width > 0).then(|| cell - 1), (cell % width + 1 < width).then_some(cell + 1));
            let neighbors = [west, east, cell.checked_sub(width), Some(cell + width)].into_iter().flatten();
            frontier.extend(neighbors.filter(|&next| open.get_mut(next).is_some_and(std::mem::take)));
        }
        false
    }

    /// The point itself if it is free, or else the nearest free one that is whole cells away.
    pub(crate) fn nearest_walkable(&self, point: Point) -> Point {
        let square = |reach: i32| (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)));
        let place = |(x, y): (i32, i32)| point.offset(x as f32 * Self::CELL, y as f32 * Self::CELL);
        let nearest = |reach| {
            square(reach).filter(|&step| self.is_walkable(place(step))).min_by_key(|(x, y)| x * x + y * y)
        };
        [0, 4, SEARCH_REACH].into_iter().find_map(nearest).map_or(point, place)
    }

    pub(crate) fn add_blockers(&mut self, point: Point, count: i16) {
        if let Some(cell) = self.cell(point) {
            self.blockers[cell] = self.blockers[cell].saturating_add_signed(count);
            self.changed = true;
        }
    }

    pub(crate) fn set_ground(&mut self, point: Point, walkable: bool) {
        if let Some(cell) = self.cell(point) {
            self.blockers[cell] = self.blockers[cell] % BAD_GROUND + u16::from(!walkable) * BAD_GROUND;
            self.changed = true;
        }
    }

    fn free_cell(&self, point: Point) -> Option<usize> {
        self.cell(point).filter(|&cell| self.blockers[cell] == 0)
    }

    fn cell(&self, point: Point) -> Option<usize> {
        let along = |distance: f32, cells| {
            Some((distance / Self::CELL) as usize).filter(|&cell| distance >= 0.0 && cell < cells)
        };
        Some(
            along(point.y - self.origin.y, self.size[1])? * self.size[0]
                + along(point.x - self.origin.x, self.size[0])?,
        )
    }
}
