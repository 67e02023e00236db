//! A level as plain data, whichever format it came in.

mod binary;
mod draft;
mod outline;
mod slab;
mod syntax;
mod udmf;

use std::ops::Index;

use serde::Serialize;

pub(crate) use binary::{VITAL_LUMPS, has_stair_types, read as read_binary};
pub use draft::Warning;
pub use slab::{Slab, SlabKind};
pub(crate) use udmf::{is_udmf, read as read_udmf};

use crate::engine::Hints;
use crate::{Game, LineId, Name, SectorId, SideId, Tag, VertexId};

/// How a map is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// The binary format of Doom, Heretic, Strife and Boom.
    #[default]
    Doom,
    /// Hexen's binary format.
    Hexen,
    /// Text.
    Udmf,
}

/// What the number on a line means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Numbering {
    /// A line type, which fixes everything but the tag and differs from game to game.
    #[default]
    LineTypes,
    /// A Hexen or ZDoom special, which takes arguments.
    Specials,
}

/// A point of the plan, in map units. North is +y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Vertex {
    /// Eastward.
    pub x: f64,
    /// Northward.
    pub y: f64,
}

/// What sets a line off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Gesture {
    /// The player walks over it.
    Walk,
    /// The player presses it.
    Switch,
    /// The player shoots it.
    Shoot,
    /// The player bumps into it.
    Bump,
    /// A monster does any of these.
    Monster,
    /// A projectile crosses it.
    Projectile,
}

/// A wall, or the border between two sectors. Its front is on the right, seen from `from`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Line {
    /// Where it starts.
    pub from: VertexId,
    /// Where it ends.
    pub to: VertexId,
    /// The front side, which only a broken line lacks.
    pub front: Option<SideId>,
    /// The back side.
    pub back: Option<SideId>,
    /// The two-sided flag, which need not agree with `back`.
    pub two_sided: bool,
    /// The upper texture hangs from the ceiling.
    pub upper_unpegged: bool,
    /// The lower texture is aligned to the ceiling, and the middle one to the floor.
    pub lower_unpegged: bool,
    /// The line type or special: see [`Level::numbering`].
    pub special: i32,
    /// The tag of a line type, or the id of a line with a special.
    pub tag: Tag,
    /// A special's arguments.
    pub args: [i32; 5],
    /// What sets a special off.
    pub gesture: Option<Gesture>,
    /// Whether a special works more than once.
    pub repeatable: bool,
}

/// One face of a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Side {
    /// The sector that it faces.
    pub sector: SectorId,
    /// How far its textures are shifted, in texels to the left and up.
    pub offset: [f32; 2],
    /// The texture between two ceilings.
    pub upper: Name,
    /// The texture of a solid wall or of a grating.
    pub middle: Name,
    /// The texture between two floors.
    pub lower: Name,
}

/// An area with one floor and one ceiling. It may consist of distant pieces.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sector {
    /// The floor's height when the level begins.
    pub floor: f64,
    /// The ceiling's height when the level begins.
    pub ceiling: f64,
    /// The floor's flat.
    pub floor_flat: Name,
    /// The ceiling's flat.
    pub ceiling_flat: Name,
    /// From 0, dark, to 255.
    pub light: u8,
    /// The sector's type.
    pub special: i32,
    /// Its tags. Only UDMF allows several.
    pub tags: Vec<Tag>,
}

/// Where player 1 begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Start {
    /// The place.
    pub at: Vertex,
    /// The height above the floor.
    pub height: f64,
    /// Degrees anticlockwise from east.
    pub angle: f64,
}

/// A map whose references all hold. Index it with any of its ids: `level[sector].floor`.
#[derive(Clone, Debug)]
pub struct Level {
    parts: draft::Draft,
    /// The lines of all sectors, one sector after the other.
    borders: Vec<LineId>,
    /// Where each sector's run in `borders` begins, and where the last ends.
    border_starts: Vec<usize>,
    /// Sorted. Untagged sectors are listed under tag 0.
    tagged: Vec<(Tag, SectorId)>,
    pub(crate) hints: Hints,
}

impl Level {
    /// The map's name, such as `E1M3`.
    pub fn name(&self) -> &Name {
        &self.parts.name
    }

    /// How the map was stored.
    pub fn format(&self) -> Format {
        self.parts.format
    }

    /// What the numbers on its lines mean.
    pub fn numbering(&self) -> Numbering {
        self.parts.numbering
    }

    /// The vertices, in file order.
    pub fn vertices(&self) -> &[Vertex] {
        &self.parts.vertices
    }

    /// The lines, in file order.
    pub fn lines(&self) -> &[Line] {
        &self.parts.lines
    }

    /// The sides, in file order.
    pub fn sides(&self) -> &[Side] {
        &self.parts.sides
    }

    /// The sectors, in file order.
    pub fn sectors(&self) -> &[Sector] {
        &self.parts.sectors
    }

    /// Where player 1 begins.
    pub fn start(&self) -> Option<Start> {
        self.parts.start
    }

    /// What was repaired while reading, and what is not simulated.
    pub fn warnings(&self) -> &[Warning] {
        &self.parts.warnings
    }

    /// Every line's number.
    pub fn line_ids(&self) -> impl Iterator<Item = LineId> + use<> {
        (0..self.lines().len() as u32).map(LineId)
    }

    /// Every sector's number.
    pub fn sector_ids(&self) -> impl Iterator<Item = SectorId> + use<> {
        (0..self.sectors().len() as u32).map(SectorId)
    }

    /// The sector in front of a line.
    pub fn front(&self, line: LineId) -> Option<SectorId> {
        self[line].front.map(|side| self[side].sector)
    }

    /// The sector behind a line.
    pub fn back(&self, line: LineId) -> Option<SectorId> {
        self[line].back.map(|side| self[side].sector)
    }

    /// The lines that have a side in `sector`, in rising order.
    pub fn borders(&self, sector: SectorId) -> &[LineId] {
        &self.borders[self.border_starts[sector.index()]..self.border_starts[sector.index() + 1]]
    }

    /// Each border that has two sides, with the sector across it.
    pub fn neighbors(&self, sector: SectorId) -> impl Iterator<Item = (LineId, SectorId)> {
        self.borders(sector).iter().filter_map(move |&line| {
            let (front, back) = (self.front(line)?, self.back(line)?);
            Some((line, if front == sector { back } else { front }))
        })
    }

    /// The sectors with `tag`, in rising order. Tag 0 gives the untagged ones.
    pub fn tagged(&self, tag: Tag) -> impl Iterator<Item = SectorId> {
        let skipped = self.tagged.partition_point(|entry| entry.0 < tag);
        self.tagged[skipped..].iter().take_while(move |entry| entry.0 == tag).map(|entry| entry.1)
    }

    /// The sector that holds `point`, found without nodes: the one that faces it across the next line to the east.
    pub fn sector_at(&self, point: Vertex) -> Option<SectorId> {
        let crossings = self.line_ids().filter_map(|line| {
            let [a, b] = self.ends(line);
            let x = a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
            let facing = || if a.y > b.y { self.front(line) } else { self.back(line) };
            ((a.y > point.y) != (b.y > point.y) && x >= point.x).then(|| (x, facing()))
        });
        crossings.min_by(|a, b| a.0.total_cmp(&b.0))?.1
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        self.parts.warnings.push(warning);
    }

    /// The game that the UDMF namespace names, if it names one.
    pub(crate) fn namespace_game(&self) -> Option<Game> {
        self.parts.game
    }
}

macro_rules! index {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl Index<$id> for Level {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.parts.$list[id.index()]
            }
        }
    )*};
}

index!(VertexId => vertices: Vertex, LineId => lines: Line, SideId => sides: Side, SectorId => sectors: Sector);
