//! Elevators: a deck's level, the support that it gives, and the walls around it.

use std::fmt;

use riser_play::Tags;
use serde::Serialize;

use crate::{
    Class, Happening, Object, ObjectId, Placement, Point, Rect, STAND_IN_CLIP_LENGTH, Terrain, TypeId, World,
};

/// How far above its foot the model shows a deck at each level.
pub const DECK_HEIGHTS: [f32; 3] = [0.0, 128.03, 255.892];

const WALL_DISTANCE: f32 = 192.0;
const NEIGHBOR_DISTANCE: f32 = 256.0;
/// How far from its expected place a wall or a neighbour may stand.
const TOLERANCE: f32 = 32.0;
/// How far a closing wall pushes things, across itself and along itself.
const NUDGE_REACH: [f32; 2] = [80.0, 272.0];

/// The clip from each level, in rows, to each level.
const CLIPS: [[&str; 3]; 3] = [
    ["stand", "death", "death third"],
    ["birth", "stand second", "death second"],
    ["birth third", "birth second", "stand third"],
];

/// One of a deck's three levels, 128 apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Level(u8);

impl Level {
    /// The levels, from the ground up.
    pub const ALL: [Self; 3] = [Self(1), Self(2), Self(3)];

    /// Level 1, 2 or 3. Any other number gives the nearest.
    pub fn new(number: i32) -> Self {
        Self(number.clamp(1, 3) as u8)
    }

    /// The level that an occluder height stands for. Any height out of range gives level 1, not the nearest.
    pub fn from_occluder_height(height: f32) -> Self {
        Self::ALL.get((height / Terrain::TILE) as usize).copied().unwrap_or(Self(1))
    }

    /// 1, 2 or 3.
    pub fn number(self) -> u8 {
        self.0
    }

    /// 0, 128 or 256.
    pub fn height(self) -> f32 {
        f32::from(self.0 - 1) * Terrain::TILE
    }

    /// The clip that carries a deck to another level, or that it rests in if that is this one.
    pub fn clip_to(self, target: Self) -> &'static str {
        CLIPS[self.index()][target.index()]
    }

    fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A side of a deck, by the map's compass and not the deck's facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards greater x.
    East,
    /// Towards greater y.
    North,
    /// Towards lesser y.
    South,
    /// Towards lesser x.
    West,
}

impl Side {
    /// The four sides, in the order of the game's numbers for them, 1 to 4.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::South, Self::West];

    fn beyond(self, center: Point, distance: f32) -> Point {
        match self {
            Self::East => center.offset(distance, 0.0),
            Self::North => center.offset(0.0, distance),
            Self::South => center.offset(0.0, -distance),
            Self::West => center.offset(-distance, 0.0),
        }
    }

    fn wall_facing(self) -> f32 {
        if matches!(self, Self::East | Self::West) { 0.0 } else { 90.0 }
    }
}

/// What a wall is asked to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallState {
    /// Units can pass.
    Open,
    /// Units cannot, and those in the way are pushed aside.
    Closed,
}

/// What came of asking for a wall. The game ignores some requests without a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallChange {
    /// This wall is now as asked.
    Done(ObjectId),
    /// Ignored: the side is shared with this deck.
    SharedEdge(ObjectId),
    /// Ignored: this other destructable stands in the wall's place.
    Obstructed(ObjectId),
}

impl Object {
    /// A deck's level.
    pub fn level(&self) -> Level {
        Level::from_occluder_height(self.occluder_height)
    }

    /// The world Z at which it supports a unit. Only an elevator's occluder height counts towards that.
    pub fn surface_height(&self) -> f32 {
        self.z + if self.kind.is_elevator() { self.occluder_height } else { 0.0 }
    }

    fn supports(&self, point: Point) -> bool {
        self.footprint().contains(point) && (self.is_alive() || self.kind.is_elevator())
    }
}

impl World {
    /// Sends a deck to a level. It supports units there at once, while its clip shows the ride.
    pub fn change_height(&mut self, deck: ObjectId, level: Level) {
        let from = self.object(deck).level();
        self.set_occluder_height(deck, level.height());
        self.play_clip(deck, from.clip_to(level));
        if from != level {
            self.queue_clip(deck, level.clip_to(level));
        }
    }

    /// Opens or closes some of a deck's walls, and says what came of each. Its level plays no part.
    pub fn change_walls(&mut self, deck: ObjectId, sides: &[Side], state: WallState) -> Vec<WallChange> {
        self.change_walls_around(self.object(deck).at, sides, state)
    }

    pub(crate) fn change_walls_around(
        &mut self,
        center: Point,
        sides: &[Side],
        state: WallState,
    ) -> Vec<WallChange> {
        let change = |&side: &Side| match self.stock_elevator_near(side.beyond(center, NEIGHBOR_DISTANCE)) {
            Some(neighbor) => WallChange::SharedEdge(neighbor),
            None => self.change_wall(side.beyond(center, WALL_DISTANCE), side.wall_facing(), state),
        };
        sides.iter().map(change).collect()
    }

    /// The world Z that supports a unit: the ground, or the highest deck or walkable destructable above it.
    pub fn support_height(&self, at: Point) -> f32 {
        self.platforms_under(at).map(Object::surface_height).fold(self.map.terrain.height(at), f32::max)
    }

    /// The world Z at which to draw a unit. `mesh` gives the height at the point of a walkable destructable's
    /// drawn model, if it reaches there. That may lift the unit above its support, and never lowers it.
    pub fn standing_height(&self, at: Point, mesh: impl FnMut(&Object) -> Option<f32>) -> f32 {
        let drawn = self.platforms.iter().map(|&id| self.object(id)).filter(|platform| !platform.hidden);
        let near = drawn
            .filter(|platform| platform.supports(at) || platform.kind.footprint.reach == Point::default());
        near.filter_map(mesh).fold(self.support_height(at), f32::max)
    }

    /// The world Z at which its clip shows a deck, taking a ride to be even. The model may ease in and out.
    pub fn drawn_height(&self, deck: &Object) -> f32 {
        let (clip, tags) = (&deck.clip, Tags::of(&deck.clip.name));
        let mut rides = Level::ALL.into_iter().flat_map(|from| Level::ALL.map(|to| (from, to)));
        let Some((from, to)) = rides.find(|&(from, to)| Tags::of(from.clip_to(to)) == tags) else {
            return deck.z;
        };
        let progress = clip.since.map_or(1.0, |since| {
            let length = clip.ends.map_or(STAND_IN_CLIP_LENGTH, |ends| ends.since(since));
            self.now.since(since).div_duration_f32(length).min(1.0)
        });
        let [from, to] = [from, to].map(|level| DECK_HEIGHTS[level.index()]);
        deck.z + (from + (to - from) * progress) * deck.scale[2]
    }

    pub(crate) fn set_occluder_height(&mut self, id: ObjectId, height: f32) {
        let object = self.object_mut(id);
        let from = object.level();
        object.occluder_height = height;
        if object.kind.is_elevator() {
            let (at, to) = (object.at, object.level());
            self.note(Some(at), Happening::Level { from, to, clip: None, queued: None });
            self.settle_riders(id);
        }
    }

    /// A custom copy of an elevator is not seen as a neighbour.
    pub(crate) fn stock_elevator_near(&self, point: Point) -> Option<ObjectId> {
        self.destructables_near(point)
            .find(|found| TypeId::ELEVATORS.contains(&found.kind.id))
            .map(|found| found.id)
    }

    /// A wall is never removed: it is dead while it is open.
    pub(crate) fn change_wall(&mut self, at: Point, facing: f32, state: WallState) -> WallChange {
        let wall = match self.destructables_near(at).last() {
            Some(found) if found.kind.is_wall() => found.id,
            Some(found) => return WallChange::Obstructed(found.id),
            None => {
                let placement = Placement::new(TypeId::WALL, at, self.map.terrain.height(at));
                self.create_destructable(Placement { facing, life: 0, ..placement })
            }
        };
        let [across, along] = NUDGE_REACH;
        match state {
            WallState::Open => self.kill(wall),
            WallState::Closed => {
                self.revive(wall, 0.0, false);
                match facing {
                    0.0 => self.nudge(Rect::around(at, across, along)),
                    90.0 => self.nudge(Rect::around(at, along, across)),
                    _ => {}
                }
            }
        }
        WallChange::Done(wall)
    }

    /// Has each unit, then each item, find the nearest place where it can stand.
    pub(crate) fn nudge(&mut self, area: Rect) {
        for (id, at) in self.movables_in(area) {
            if self.object(id).kind.class == Class::Item || !self.object(id).hidden {
                self.move_near(id, at);
            }
        }
    }

    /// Gives whatever stands on a platform its new support.
    pub(super) fn settle_riders(&mut self, platform: ObjectId) {
        let object = self.object(platform);
        if object.kind.walkable || object.kind.is_elevator() {
            for (rider, at) in self.movables_in(object.footprint()) {
                self.object_mut(rider).z = self.support_height(at);
            }
        }
    }

    fn movables_in(&self, area: Rect) -> Vec<(ObjectId, Point)> {
        let found = [Class::Unit, Class::Item].into_iter().flat_map(|class| self.objects_in(class, area));
        found.filter(|object| object.carrier.is_none()).map(|object| (object.id, object.at)).collect()
    }

    fn platforms_under(&self, point: Point) -> impl Iterator<Item = &Object> {
        self.platforms.iter().map(|&id| self.object(id)).filter(move |platform| platform.supports(point))
    }

    fn destructables_near(&self, point: Point) -> impl Iterator<Item = &Object> {
        self.objects_in(Class::Destructable, Rect::around(point, TOLERANCE, TOLERANCE))
    }
}
