//! The shapes of sectors, found without nodes.

use std::collections::BTreeMap;

use super::{Level, Vertex};
use crate::{LineId, SectorId};

impl Level {
    /// Where a line starts and ends.
    pub fn ends(&self, line: LineId) -> [Vertex; 2] {
        [self[self[line].from], self[self[line].to]]
    }

    /// The closed rings that bound a sector and its holes, to be filled by the even-odd rule.
    /// Where a sector is not closed, a straight edge bridges the gap.
    pub fn outline(&self, sector: SectorId) -> Vec<Vec<Vertex>> {
        // By place and not by number, since maps often have two vertices at one point.
        let place = |point: Vertex| [point.x, point.y].map(|it| (it + 0.0).to_bits());
        let mut leaving = BTreeMap::<_, Vec<[Vertex; 2]>>::new();
        let mut arrivals = BTreeMap::<_, usize>::new();
        for &line in self.borders(sector).iter().filter(|&&line| self.front(line) != self.back(line)) {
            let [from, to] = self.ends(line);
            let edge = if self.front(line) == Some(sector) { [from, to] } else { [to, from] };
            leaving.entry(place(edge[0])).or_default().push(edge);
            *arrivals.entry(place(edge[1])).or_default() += 1;
        }
        // An open chain must be followed from its start, or it would fall into pieces.
        let mut starts: Vec<_> = leaving.keys().copied().collect();
        starts.sort_by_key(|at| arrivals.get(at).is_some_and(|&count| count >= leaving[at].len()));

        let mut rings = Vec::new();
        for start in starts {
            while let Some([first, mut next]) = leaving.get_mut(&start).and_then(Vec::pop) {
                let mut ring = vec![first];
                while place(next) != start {
                    ring.push(next);
                    let Some([_, to]) = leaving.get_mut(&place(next)).and_then(Vec::pop) else { break };
                    next = to;
                }
                rings.push(ring);
            }
        }
        rings
    }
}
