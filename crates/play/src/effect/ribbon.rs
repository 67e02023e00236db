//! Trails.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use super::source::Room;
use crate::{Pose, Ribbon, Ribbons, Sprite};

/// A line across a ribbon.
#[derive(Clone, Copy, Debug)]
struct Edge {
    above: Vec3,
    below: Vec3,
    /// In seconds.
    age: f32,
    /// How far it has sunk.
    drop: f32,
    /// Whether it is joined to the edge before it. The first after a hidden spell is not.
    joined: bool,
}

/// Where the emitter was at an update.
#[derive(Clone, Copy, Debug)]
struct Place {
    edge: Edge,
    origin: Vec3,
    heading: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The oldest first.
    edges: VecDeque<Edge>,
    /// `None` while the emitter is hidden.
    last: Option<Place>,
    carry: f32,
}

impl Place {
    fn of(ribbon: &Ribbon, pose: Pose) -> Self {
        let frame = pose.frame(ribbon.node);
        let (origin, across) = (Vec3::from(frame.translation), Vec3::from(frame.y_axis));
        let (above, below) =
            (origin + across * pose.value(ribbon.above), origin - across * pose.value(ribbon.below));
        let edge = Edge { above, below, age: 0.0, drop: 0.0, joined: true };
        Self { edge, origin, heading: frame.z_axis.normalize_or_zero().into() }
    }

    /// The edge a share `along` of the way to `next`, on a curve that leaves and arrives along the headings.
    fn towards(&self, next: &Self, along: f32) -> Edge {
        let moved = self.origin.distance(next.origin);
        let curve = |from: Vec3, to: Vec3| {
            (from + self.heading * (moved * along)).lerp(to - next.heading * (moved * (1.0 - along)), along)
        };
        Edge {
            above: curve(self.edge.above, next.edge.above),
            below: curve(self.edge.below, next.edge.below),
            ..next.edge
        }
    }
}

impl Edge {
    fn aged(self, ribbon: &Ribbon, rule: Ribbons, seconds: f32) -> Self {
        let age = self.age + seconds;
        let drop = match rule {
            Ribbons::ByAge => ribbon.gravity * age * age,
            Ribbons::ByUpdate => self.drop + ribbon.gravity * seconds * seconds,
        };
        Self { age, drop, ..self }
    }
}

impl Trail {
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn clear(&mut self) {
        self.edges.clear();
        self.last = None;
    }

    pub fn restart_count(&mut self) {
        self.carry = 0.5;
    }

    pub fn step(&mut self, ribbon: &Ribbon, pose: Pose, seconds: f32, room: &mut Room) {
        let rule = pose.model().rules.ribbons;
        self.edges.iter_mut().for_each(|edge| *edge = edge.aged(ribbon, rule, seconds));
        while self.edges.pop_front_if(|edge| edge.age > ribbon.life).is_some() {}

        let now = pose.is_on(ribbon.node, ribbon.visibility).then(|| Place::of(ribbon, pose));
        let (before, now) = match (std::mem::replace(&mut self.last, now), now) {
            (Some(before), Some(now)) => (before, now),
            (None, Some(now)) => {
                self.carry = 0.0;
                return self.edges.extend((0..room.take(1.0)).map(|_| Edge { joined: false, ..now.edge }));
            }
            (_, None) => return,
        };
        let (saved, added) = (self.carry, ribbon.rate * seconds);
        let due = libm::floorf(saved + added);
        self.carry = saved + added - due;
        match rule {
            Ribbons::ByAge => self.edges.extend((1..room.take(due) + 1).map(|whole| {
                let along = (whole as f32 - saved) / added;
                before.towards(&now, along).aged(ribbon, rule, (1.0 - along) * seconds)
            })),
            Ribbons::ByUpdate => self.edges.extend((0..room.take(due.min(1.0))).map(|_| now.edge)),
        }
    }
}

impl Pose<'_> {
    /// Adds the quads of the ribbon at this place in [`ribbons`](crate::Model::ribbons) to `sprites`, oldest first.
    pub fn ribbon_sprites(self, index: usize, sprites: &mut Vec<Sprite>) {
        let (ribbon, trail) = (&self.model().ribbons[index], &self.0.effects.ribbons[index]);
        let color = self.0.values[ribbon.color].extend(self.value(ribbon.alpha));
        let [start, end] = ribbon.atlas.cell(self.0.values[ribbon.cell]);
        // While it shows, the strip reaches all the way to the emitter.
        let newest = trail.last.map(|_| Place::of(ribbon, self).edge);
        let edges = trail.edges.iter().copied().chain(newest);
        let steps = (trail.len() + usize::from(newest.is_some())).saturating_sub(1) as f32;
        let u = |edge: &Edge, place: usize| {
            let share = match self.model().rules.ribbons {
                Ribbons::ByAge => edge.age / ribbon.life,
                Ribbons::ByUpdate => 1.0 - place as f32 / steps,
            };
            start.x + (end.x - start.x) * share
        };
        let pairs = edges.clone().zip(edges.skip(1)).enumerate().filter(|(_, (_, newer))| newer.joined);
        sprites.extend(pairs.map(|(place, (older, newer))| {
            let sunk = |point: Vec3, edge: &Edge| point - Vec3::Z * edge.drop;
            Sprite {
                corners: [
                    sunk(newer.above, &newer),
                    sunk(newer.below, &newer),
                    sunk(older.below, &older),
                    sunk(older.above, &older),
                ],
                cell: [Vec2::new(u(&newer, place + 1), start.y), Vec2::new(u(&older, place), end.y)],
                color,
            }
        }));
    }
}
