//! A player who stands still and is in the way.

use super::world::{Heights, Plane};
use crate::{Game, Level, LineId, SectorId, Slab, SlabKind, Vertex};

const RADIUS: f64 = 16.0;

type Surface = (SectorId, Plane);

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub health: i32,
    height: f64,
    below: Vec<Surface>,
    above: Vec<Surface>,
}

impl Player {
    pub fn at_start(level: &Level, game: Game, slabs: impl Iterator<Item = Slab>) -> Option<Self> {
        let start = level.start()?;
        let home = level.sector_at(start.at)?;
        let straddled = level.line_ids().filter(|&line| touches(level, line, start.at));
        let mut touched: Vec<_> =
            straddled.flat_map(|line| [level.front(line), level.back(line)]).flatten().collect();
        touched.push(home);
        let mut player = Self {
            health: 100,
            height: if game == Game::Hexen { 64.0 } else { 56.0 },
            below: touched.iter().map(|&sector| (sector, Plane::Floor)).collect(),
            above: touched.iter().map(|&sector| (sector, Plane::Ceiling)).collect(),
        };
        let waist = level[home].floor + start.height + player.height / 2.0;
        for slab in slabs.filter(|slab| touched.contains(&slab.host)) {
            let (underside, top) = match slab.kind {
                SlabKind::Solid => (Plane::Floor, Plane::Ceiling),
                SlabKind::Vavoom => (Plane::Ceiling, Plane::Floor),
                SlabKind::Liquid | SlabKind::Intangible => continue,
            };
            if level[slab.control].floor.midpoint(level[slab.control].ceiling) < waist {
                player.below.push((slab.control, top));
            } else {
                player.above.push((slab.control, underside));
            }
        }
        Some(player)
    }

    /// Whether moving `surface` makes the engine check that the player fits.
    pub fn resists(&self, surface: Surface, by: f64, even_sinking: bool) -> bool {
        (self.below.contains(&surface) && (by >= 0.0 || even_sinking))
            || (self.above.contains(&surface) && by < 0.0)
    }

    pub fn fits(&self, heights: &[Heights]) -> bool {
        let height = |&(sector, plane): &Surface| heights[sector.index()][plane];
        let floor = self.below.iter().map(height).fold(f64::MIN, f64::max);
        let ceiling = self.above.iter().map(height).fold(f64::MAX, f64::min);
        ceiling - floor >= self.height
    }
}

/// Whether `line` passes through the player's square.
fn touches(level: &Level, line: LineId, center: Vertex) -> bool {
    let [(ax, ay), (bx, by)] =
        [level[line].from, level[line].to].map(|end| (level[end].x - center.x, level[end].y - center.y));
    let overlaps = |a: f64, b: f64| a.min(b) < RADIUS && a.max(b) > -RADIUS;
    overlaps(ax, bx)
        && overlaps(ay, by)
        && (ax * by - ay * bx).abs() < RADIUS * ((bx - ax).abs() + (by - ay).abs())
}
