//! The records of Doom-format and Hexen-format maps.

use super::draft::Draft;
use super::{Format, Gesture, Level, Line, Numbering, Sector, Side, Start, Vertex, Warning};
use crate::special::{STATIC_INIT, is_stair_type};
use crate::wad::{name_at, signed_at, unsigned_at};
use crate::{Error, Name, SectorId, SideId, Tag, VertexId};

const PLAYER_1: u16 = 1;
const DOOM_LINE_SIZE: usize = 14;

/// The lumps without which there is no map.
pub(crate) const VITAL_LUMPS: [&str; 4] = ["LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"];

/// Whether a Doom-format LINEDEFS lump has a line that builds stairs in any engine.
pub(crate) fn has_stair_types(lines: &[u8]) -> bool {
    lines.chunks_exact(DOOM_LINE_SIZE).any(|record| is_stair_type(&doom_line(record)))
}

/// Reads the map whose lumps `lump` hands out by name.
pub(crate) fn read<'a>(name: Name, lump: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Level, Error> {
    if lump("LEAFS").is_some() {
        return Err(Error::Doom64 { map: name });
    }
    if let Some(lump) = VITAL_LUMPS.into_iter().find(|l| lump(l).is_none()) {
        return Err(Error::MissingLump { map: name, lump });
    }
    let mut warnings = Vec::new();
    let mut records = |name: &'static str, size: usize| {
        let records = lump(name).unwrap_or_default().chunks_exact(size);
        if !records.remainder().is_empty() {
            warnings.push(Warning::PartialRecord { lump: name, bytes: records.remainder().len() });
        }
        records
    };
    let mut draft = Draft {
        name,
        vertices: records("VERTEXES", 4).map(|record| vertex(record, 0)).collect(),
        sides: records("SIDEDEFS", 30).map(side).collect(),
        sectors: records("SECTORS", 26).map(sector).collect(),
        ..Draft::default()
    };
    // Of several starts the last is the player; the others are voodoo dolls.
    if lump("BEHAVIOR").is_some() {
        (draft.format, draft.numbering) = (Format::Hexen, Numbering::Specials);
        draft.lines = records("LINEDEFS", 16).map(hexen_line).collect();
        draft.start = records("THINGS", 20).rev().find_map(hexen_start);
    } else {
        draft.lines = records("LINEDEFS", DOOM_LINE_SIZE).map(doom_line).collect();
        draft.start = records("THINGS", 10).rev().find_map(doom_start);
    }
    Draft { warnings, ..draft }.finish()
}

fn vertex(record: &[u8], at: usize) -> Vertex {
    Vertex { x: signed_at(record, at).into(), y: signed_at(record, at + 2).into() }
}

fn side(record: &[u8]) -> Side {
    Side {
        offset: [0, 2].map(|at| signed_at(record, at).into()),
        upper: name_at(record, 4),
        lower: name_at(record, 12),
        middle: name_at(record, 20),
        sector: SectorId(unsigned_at(record, 28).into()),
    }
}

fn sector(record: &[u8]) -> Sector {
    Sector {
        floor: signed_at(record, 0).into(),
        ceiling: signed_at(record, 2).into(),
        floor_flat: name_at(record, 4),
        ceiling_flat: name_at(record, 12),
        light: signed_at(record, 20).clamp(0, 255) as u8,
        special: unsigned_at(record, 22).into(),
        tags: Some(Tag(unsigned_at(record, 24).into())).filter(|&tag| tag != Tag::NONE).into_iter().collect(),
    }
}

/// What both formats share: ends and flags at the start, sides at the end.
fn bare_line(record: &[u8]) -> Line {
    let side = |at| Some(unsigned_at(record, at)).filter(|&n| n != u16::MAX).map(|n| SideId(n.into()));
    let flags = unsigned_at(record, 4);
    Line {
        from: VertexId(unsigned_at(record, 0).into()),
        to: VertexId(unsigned_at(record, 2).into()),
        front: side(record.len() - 4),
        back: side(record.len() - 2),
        two_sided: flags & 0x04 != 0,
        upper_unpegged: flags & 0x08 != 0,
        lower_unpegged: flags & 0x10 != 0,
        ..Line::default()
    }
}

fn doom_line(record: &[u8]) -> Line {
    Line {
        special: unsigned_at(record, 6).into(),
        tag: Tag(unsigned_at(record, 8).into()),
        ..bare_line(record)
    }
}

fn hexen_line(record: &[u8]) -> Line {
    use Gesture::*;
    let flags = usize::from(unsigned_at(record, 4));
    let special = record[6].into();
    let args = std::array::from_fn(|n| record[7 + n].into());
    Line {
        special,
        args,
        tag: if special == STATIC_INIT { Tag(args[0]) } else { Tag::NONE },
        gesture: Some([Walk, Switch, Monster, Shoot, Bump, Projectile, Switch, Shoot][flags >> 10 & 7]),
        repeatable: flags & 0x200 != 0,
        ..bare_line(record)
    }
}

fn doom_start(record: &[u8]) -> Option<Start> {
    let start = Start { at: vertex(record, 0), height: 0.0, angle: signed_at(record, 4).into() };
    (unsigned_at(record, 6) == PLAYER_1).then_some(start)
}

/// A start with a first argument is where the player arrives from another map of the hub.
fn hexen_start(record: &[u8]) -> Option<Start> {
    let [height, angle] = [6, 8].map(|at| signed_at(record, at).into());
    (unsigned_at(record, 10) == PLAYER_1 && record[15] == 0).then(|| Start {
        at: vertex(record, 2),
        height,
        angle,
    })
}
