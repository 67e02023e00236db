//! 3D floors.

use serde::Serialize;

use super::{Format, Level, Line, Numbering};
use crate::{LineId, SectorId, Tag};

const SET_3D_FLOOR: i32 = 160;

/// What a 3D floor is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SlabKind {
    /// It blocks. The control's ceiling is its top.
    Solid,
    /// It blocks. The control's floor is its top.
    Vavoom,
    /// It can be swum in.
    Liquid,
    /// It is only seen.
    Intangible,
}

/// A 3D floor in one sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Slab {
    /// The sector that it floats in.
    pub host: SectorId,
    /// The sector whose floor and ceiling give its heights and flats.
    pub control: SectorId,
    /// The line that declares it, whose middle texture covers its edges.
    pub line: LineId,
    /// What it is made of.
    pub kind: SlabKind,
    /// Its opacity, from 0 to 255.
    pub alpha: u8,
}

impl Level {
    /// The 3D floors, which only GZDoom has.
    pub fn slabs(&self) -> impl Iterator<Item = Slab> {
        let declared =
            self.line_ids().filter_map(|line| Some((line, self.slab_of(&self[line])?, self.front(line)?)));
        declared.filter(|(_, (tag, ..), _)| *tag != Tag::NONE).flat_map(
            |(line, (tag, kind, alpha), control)| {
                self.tagged(tag).map(move |host| Slab { host, control, line, kind, alpha })
            },
        )
    }

    fn slab_of(&self, line: &Line) -> Option<(Tag, SlabKind, u8)> {
        use SlabKind::*;
        if self.numbering() == Numbering::LineTypes {
            let (kind, alpha) = match line.special {
                281 | 289 | 306 | 400..=402 | 413 => (Solid, 255),
                300 | 414..=416 => (Solid, 127),
                332 | 417 => (Solid, 0),
                304 | 403 => (Liquid, 255),
                301 | 404..=407 => (Liquid, 127),
                408 => (Liquid, 0),
                302 | 303 | 305 => (Intangible, 0),
                _ => return None,
            };
            return Some((line.tag, kind, alpha));
        }
        let [tag, kind, _, alpha, high] = line.args;
        let high = if self.format() == Format::Hexen && kind & 8 == 0 { high << 8 } else { 0 };
        let kind = [Vavoom, Solid, Liquid, Intangible][kind as usize & 3];
        (line.special == SET_3D_FLOOR).then_some((Tag(tag + high), kind, alpha.clamp(0, 255) as u8))
    }
}
