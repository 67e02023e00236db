//! GZDoom's linked sectors. Stairs move only floors, so links to a ceiling are not kept.

use std::collections::BTreeMap;

use bitflags::bitflags;

use super::world::Plane;
use crate::special::{SET_LINK, STATIC_INIT};
use crate::{Level, LineId, SectorId, Tag};

/// The second argument of a `Static_Init` that links sectors.
const INIT_LINK: i32 = 3;

bitflags! {
    /// Which planes of a target follow, and which of them the opposite way.
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Follows: i32 {
        const FLOOR = 1;
        const CEILING = 2;
        const FLOOR_OPPOSITE = 4;
        const CEILING_OPPOSITE = 8;
    }
}

impl Follows {
    /// Every bit that belongs to a plane which follows.
    fn planes(self) -> Self {
        let planes = (self & (Self::FLOOR | Self::CEILING)).bits();
        Self::from_bits_retain(planes | planes << 2)
    }

    fn from_argument(argument: i32) -> Self {
        let asked = Self::from_bits_truncate(argument);
        asked & asked.planes()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub target: SectorId,
    follows: Follows,
}

impl Link {
    /// The target's moves when the control moves `by`. Planes that go the same way let the leading one go first.
    pub fn moves(self, by: f64) -> impl Iterator<Item = (Plane, f64)> {
        let follow = |plane, follows, opposite| {
            self.follows
                .contains(follows)
                .then_some((plane, if self.follows.contains(opposite) { -by } else { by }))
        };
        let floor = follow(Plane::Floor, Follows::FLOOR, Follows::FLOOR_OPPOSITE);
        let ceiling = follow(Plane::Ceiling, Follows::CEILING, Follows::CEILING_OPPOSITE);
        let both_rise = [floor, ceiling].iter().all(|it| it.is_some_and(|(_, by)| by > 0.0));
        if both_rise { [ceiling, floor] } else { [floor, ceiling] }.into_iter().flatten()
    }
}

/// The targets of each control floor, in the order they were linked.
#[derive(Clone, Debug, Default)]
pub(super) struct Links(BTreeMap<SectorId, Vec<Link>>);

impl Links {
    pub fn at_load(level: &Level) -> Self {
        let is_init =
            |line: &LineId| level[*line].special == STATIC_INIT && level[*line].args[1] == INIT_LINK;
        let mut targets = BTreeMap::<Tag, Vec<_>>::new();
        for line in level.line_ids().filter(is_init) {
            let follows = Follows::from_argument(level[line].args[3]);
            targets
                .entry(level[line].tag)
                .or_default()
                .extend(level.front(line).map(|target| Link { target, follows }));
        }
        let mut links = Self::default();
        for (line, control) in level.line_ids().filter_map(|line| Some((line, level.front(line)?))) {
            let args = level[line].args;
            if level[line].special == SET_LINK && args[0] == 0 {
                links.set(level, control, args);
            } else if is_init(&line) && args[2] == 0 && args[3] == 0 {
                for mut link in targets.get(&Tag(args[0])).into_iter().flatten().copied() {
                    if link.target == control {
                        link.follows -= Follows::FLOOR.planes();
                    }
                    links.add(control, link);
                }
            }
        }
        links
    }

    /// `Sector_SetLink`, once its control is known. Says whether it succeeded.
    pub fn set(&mut self, level: &Level, control: SectorId, [_, tag, plane, kind, _]: [i32; 5]) -> bool {
        let follows = Follows::from_argument(kind);
        if kind != 0 && follows.is_empty() {
            return false;
        }
        for target in level.tagged(Tag(tag)).filter(|_| plane == 0) {
            if kind == 0 {
                self.0.entry(control).and_modify(|links| links.retain(|link| link.target != target));
            } else if target != control || !follows.contains(Follows::FLOOR) {
                self.add(control, Link { target, follows });
            }
        }
        true
    }

    fn add(&mut self, control: SectorId, new: Link) {
        let links = self.0.entry(control).or_default();
        match links.iter_mut().find(|link| link.target == new.target) {
            Some(old) => old.follows = (old.follows - new.follows.planes()) | new.follows,
            None => links.extend((!new.follows.is_empty()).then_some(new)),
        }
    }

    pub fn of(&self, control: SectorId) -> &[Link] {
        self.0.get(&control).map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
