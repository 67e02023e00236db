use std::time::Duration;

use glam::Vec3;
use riser_mdx::{Extent, SequenceFlags};

use super::Model;
use crate::{Tags, time::Micros, track::Window};

/// A place in [`Model::sequences`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SequenceId(pub u32);

impl SequenceId {
    /// The id as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of a model's animations.
#[derive(Clone, Debug)]
pub struct Sequence {
    /// Its name, for display.
    pub name: String,
    /// The words by which the game asks for it.
    pub tags: Tags,
    /// Whether it was authored to loop.
    pub loops: bool,
    /// Higher is picked less often; 0 is common.
    pub rarity: f32,
    /// The ground speed that it was authored for, or 0.
    pub move_speed: f32,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) window: Window,
}

impl Sequence {
    pub(super) fn new(stored: &riser_mdx::Sequence) -> Self {
        let (name, start) = (stored.name.to_string(), Micros::from(stored.start));
        Self {
            tags: Tags::of(&name),
            name,
            loops: !stored.flags.contains(SequenceFlags::NON_LOOPING),
            rarity: stored.rarity.max(0.0),
            move_speed: stored.move_speed,
            bounds: Bounds::stored(&stored.extent),
            window: Window { start, length: (Micros::from(stored.end) - start).max(Micros::ZERO) },
        }
    }

    /// How long one pass takes.
    pub fn length(&self) -> Duration {
        self.window.length.duration()
    }
}

impl Model {
    /// The commonest sequence that answers a request, without rolling for rare ones.
    pub fn usual_sequence(&self, request: Tags) -> Option<SequenceId> {
        request
            .variants(&self.sequences)
            .min_by(|(_, a), (_, b)| a.rarity.total_cmp(&b.rarity))
            .map(|(id, _)| id)
    }

    /// The lengths of the cycles that move something during a sequence: its own, and those of global sequences.
    pub fn cycles(&self, sequence: Option<SequenceId>) -> Vec<Duration> {
        let own = sequence.map_or(Duration::ZERO, |id| self.sequences[id.index()].length());
        let global = |id: riser_mdx::GlobalSequenceId| {
            Micros::from(self.tracks.global_sequences[id.index()]).duration()
        };
        let clip = self.clip(sequence);
        let beats = clip.beats.iter().filter(|beats| !beats.keys.is_empty()).map(|beats| beats.global);
        let mut lengths: Vec<_> = clip.clocks().chain(beats).map(|clock| clock.map_or(own, global)).collect();
        lengths.retain(|length| !length.is_zero());
        lengths.sort();
        lengths.dedup();
        lengths
    }
}

/// A sphere around something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its middle.
    pub center: Vec3,
    /// Its radius.
    pub radius: f32,
}

impl Bounds {
    /// A stored extent, unless it is empty. Either its box or its radius may be missing.
    pub(super) fn stored(extent: &Extent) -> Option<Self> {
        let boxed = Self::around(extent.min.into(), extent.max.into());
        let bounds = Self { radius: boxed.radius.max(extent.radius), ..boxed };
        (bounds.radius > 0.0 && bounds.radius.is_finite() && bounds.center.is_finite()).then_some(bounds)
    }

    pub(super) fn around(min: Vec3, max: Vec3) -> Self {
        Self { center: min.midpoint(max), radius: min.distance(max) / 2.0 }
    }
}
