//! `war3map.w3e`: the ground.

use super::reader::{Parsed, Reader};
use crate::{Point, Rect, TypeId};

/// Water lies this far below its stored height in most tilesets.
const WATER_OFFSET: f32 = 89.6;
const MAX_CORNERS: usize = 1025;

/// The ground: a grid of corners, one tile apart.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// The tileset's letter: `L` is Lordaeron Summer.
    pub tileset: char,
    /// The kinds of ground, such as `Lgrs`.
    pub ground_tiles: Vec<TypeId>,
    /// The kinds of cliff.
    pub cliff_tiles: Vec<TypeId>,
    /// The south-west corner's place.
    pub origin: Point,
    size: [usize; 2],
    corners: Vec<Corner>,
}

/// One corner of the ground's grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Corner {
    /// The world Z of the ground, cliffs included.
    pub height: f32,
    /// The cliff level. Level 2 lies at 0, and each is 128 higher than the last.
    pub cliff_level: u8,
    /// The world Z of the water, if there is any.
    pub water: Option<f32>,
    /// A place in [`Terrain::ground_tiles`]. A damaged map may point past them.
    pub ground_tile: u8,
    /// A place in [`Terrain::cliff_tiles`]; 15 is none.
    pub cliff_tile: u8,
    /// Which picture of the ground tile is shown.
    pub variation: u8,
    /// Whether a ramp, not a cliff, joins it to the next level.
    pub ramp: bool,
    /// Whether it is blighted.
    pub blight: bool,
}

impl Terrain {
    /// The side of a tile, and the height of a cliff.
    pub const TILE: f32 = 128.0;

    /// Level ground at height 0 with this many tiles each way, centred on the origin.
    pub fn flat(tiles: u8) -> Self {
        let (side, reach) = (usize::from(tiles) + 1, f32::from(tiles) * Self::TILE / 2.0);
        Self {
            tileset: 'L',
            ground_tiles: vec![TypeId(*b"Ldrt")],
            cliff_tiles: Vec::new(),
            origin: Point::new(-reach, -reach),
            size: [side; 2],
            corners: vec![Corner { cliff_level: 2, ..Corner::default() }; side * side],
        }
    }

    pub(super) fn parse(file: &mut Reader) -> Parsed<Self> {
        file.magic("W3E!")?;
        let (version, tileset, _custom) = (file.word()?, file.byte()?.into(), file.word()?);
        let (ground_tiles, cliff_tiles) = (file.list(Reader::id)?, file.list(Reader::id)?);
        let size = [file.word()? as usize, file.word()? as usize];
        if !size.iter().all(|side| (1..=MAX_CORNERS).contains(side)) {
            return file.fail(&format!("a side is not from 1 to {MAX_CORNERS} corners long"));
        }
        let origin = file.point()?;
        let corners = (0..size[0] * size[1]).map(|_| Corner::parse(file, version)).collect::<Parsed<_>>()?;
        Ok(Self { tileset, ground_tiles, cliff_tiles, origin, size, corners })
    }

    /// The number of corners from west to east, and from south to north.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// All the corners, row by row from the south-west.
    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    /// A corner, or the nearest one if it is off the grid.
    pub fn corner(&self, column: usize, row: usize) -> &Corner {
        &self.corners[row.min(self.size[1] - 1) * self.size[0] + column.min(self.size[0] - 1)]
    }

    /// Where a corner lies.
    pub fn position(&self, column: usize, row: usize) -> Point {
        self.origin.offset(column as f32 * Self::TILE, row as f32 * Self::TILE)
    }

    /// The whole of the ground.
    pub fn bounds(&self) -> Rect {
        Rect::between(self.origin, self.position(self.size[0] - 1, self.size[1] - 1))
    }

    /// The corner nearest to a point.
    pub fn nearest(&self, point: Point) -> &Corner {
        let [column, row] = self.in_tiles(point).map(|tiles| tiles.round() as usize);
        self.corner(column, row)
    }

    /// The world Z of the ground. A cliff counts as a slope across its tile.
    pub fn height(&self, point: Point) -> f32 {
        let [x, y] = self.in_tiles(point);
        let mix = |from: f32, to: f32, part: f32| from + (to - from) * part.fract();
        let along =
            |row| mix(self.corner(x as usize, row).height, self.corner(x as usize + 1, row).height, x);
        mix(along(y as usize), along(y as usize + 1), y)
    }

    /// Blights or cleans those corners of an area that are `within` some shape.
    pub(crate) fn set_blight(&mut self, area: Rect, within: impl Fn(Point) -> bool, blight: bool) {
        let [[west, south], [east, north]] =
            [area.min, area.max].map(|end| self.in_tiles(end).map(|tiles| tiles as usize));
        for (column, row) in (south..=north).flat_map(|row| (west..=east).map(move |column| (column, row))) {
            if within(self.position(column, row)) {
                self.corners[row * self.size[0] + column].blight = blight;
            }
        }
    }

    fn in_tiles(&self, point: Point) -> [f32; 2] {
        let tiles = |distance: f32, corners: usize| (distance / Self::TILE).clamp(0.0, (corners - 1) as f32);
        [tiles(point.x - self.origin.x, self.size[0]), tiles(point.y - self.origin.y, self.size[1])]
    }
}

impl Corner {
    fn parse(file: &mut Reader, version: u32) -> Parsed<Self> {
        let height = |stored: u16| (f32::from(stored as i16) - 8192.0) / 4.0;
        let (ground, water) = (height(file.half()?), height(file.half()? & 0x3fff));
        // Version 12 widened the tile's number from four bits to six.
        let (packed, tile_bits) = if version >= 12 { (file.half()?, 6) } else { (file.byte()?.into(), 4) };
        let flag = |bit: u16| packed >> (tile_bits + bit) & 1 != 0;
        let [variation, cliff] = file.bytes()?;
        Ok(Self {
            height: ground + (f32::from(cliff & 15) - 2.0) * Terrain::TILE,
            cliff_level: cliff & 15,
            water: flag(2).then_some(water - WATER_OFFSET),
            ground_tile: (packed % (1 << tile_bits)) as u8,
            cliff_tile: cliff >> 4,
            variation: variation & 31,
            ramp: flag(0),
            blight: flag(1),
        })
    }
}
