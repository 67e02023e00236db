//! From the records of a file to a level whose references hold.

use serde::Serialize;

use super::{Format, Level, Line, Numbering, Sector, Side, Start, Vertex};
use crate::engine::Hints;
use crate::{Error, Game, LineId, Name, SectorId, SideId, Tag, VertexId};

const PLANE_ALIGN: i32 = 181;

/// Something in a map that was repaired, guessed or left out. No repair changes a number.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Warning {
    #[error("{line} names {vertex}, which does not exist; vertex 0 stands in")]
    MissingVertex { line: LineId, vertex: VertexId },
    #[error("{line} names {side}, which does not exist; it is left out")]
    MissingSide { line: LineId, side: SideId },
    #[error("{line} has no front side")]
    NoFront { line: LineId },
    #[error("{side} names {sector}, which does not exist; sector 0 stands in")]
    MissingSector { side: SideId, sector: SectorId },
    #[error("{lump} ends with {bytes} bytes that make no whole record")]
    PartialRecord { lump: &'static str, bytes: usize },
    #[error("the namespace \"{namespace}\" is unknown; the map is read as \"{read_as}\"")]
    UnknownNamespace { namespace: String, read_as: &'static str },
    #[error("the map has scripts, which are not run; stairs that only a script builds are not listed")]
    Scripts,
    #[error("the map has slopes, which are treated as level")]
    Slopes,
}

/// A level as its file has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub name: Name,
    pub format: Format,
    pub numbering: Numbering,
    pub game: Option<Game>,
    pub vertices: Vec<Vertex>,
    pub lines: Vec<Line>,
    pub sides: Vec<Side>,
    pub sectors: Vec<Sector>,
    pub start: Option<Start>,
    pub warnings: Vec<Warning>,
}

impl Draft {
    pub fn finish(mut self) -> Result<Level, Error> {
        for (lump, count) in [("VERTEXES", self.vertices.len()), ("SECTORS", self.sectors.len())] {
            if count == 0 && !(self.lines.is_empty() && self.sides.is_empty()) {
                return Err(Error::MissingLump { map: self.name, lump });
            }
        }
        self.repair();
        if self.numbering == Numbering::Specials && self.lines.iter().any(|line| line.special == PLANE_ALIGN)
        {
            self.warnings.push(Warning::Slopes);
        }
        let (borders, border_starts) = self.borders();
        Ok(Level { borders, border_starts, tagged: self.tagged(), parts: self, hints: Hints::default() })
    }

    fn repair(&mut self) {
        for (side, Side { sector, .. }) in (0..).map(SideId).zip(&mut self.sides) {
            if sector.index() >= self.sectors.len() {
                self.warnings.push(Warning::MissingSector { side, sector: std::mem::take(sector) });
            }
        }
        for (line, Line { from, to, front, back, .. }) in (0..).map(LineId).zip(&mut self.lines) {
            for vertex in [from, to] {
                if vertex.index() >= self.vertices.len() {
                    self.warnings.push(Warning::MissingVertex { line, vertex: std::mem::take(vertex) });
                }
            }
            if front.is_none() {
                self.warnings.push(Warning::NoFront { line });
            }
            for side in [front, back] {
                if let Some(side) = side.take_if(|side| side.index() >= self.sides.len()) {
                    self.warnings.push(Warning::MissingSide { line, side });
                }
            }
        }
    }

    /// Groups the lines by sector with a counting sort.
    fn borders(&self) -> (Vec<LineId>, Vec<usize>) {
        let touched = |line: &Line| {
            let [front, back] = [line.front, line.back].map(|side| Some(self.sides[side?.index()].sector));
            front.into_iter().chain(back.filter(|_| back != front))
        };
        let mut starts = vec![0; self.sectors.len() + 1];
        for sector in self.lines.iter().flat_map(touched) {
            starts[sector.index()] += 1;
        }
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        let mut borders = vec![LineId(0); total];
        for (number, line) in self.lines.iter().enumerate().rev() {
            for sector in touched(line) {
                starts[sector.index()] -= 1;
                borders[starts[sector.index()]] = LineId(number as u32);
            }
        }
        (borders, starts)
    }

    fn tagged(&self) -> Vec<(Tag, SectorId)> {
        let mut tagged = Vec::with_capacity(self.sectors.len());
        for (id, sector) in (0..).map(SectorId).zip(&self.sectors) {
            let tags = if sector.tags.is_empty() { &[Tag::NONE] } else { sector.tags.as_slice() };
            tagged.extend(tags.iter().map(|&tag| (tag, id)));
        }
        tagged.sort_unstable();
        tagged.dedup();
        tagged
    }
}
