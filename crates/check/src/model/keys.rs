//! The keys of tracks.

use riser_mdx::{Document, Interpolation, Millis, NodeKind};

use super::{
    Inspection,
    part::{Part, Spot},
    tracks::{self, AnyTrack},
};
use crate::{Code, counted};

/// The first and last keys of a sequence count as equal within this.
const SEAM: f32 = 0.01;

/// Where a model's sequences lie.
pub struct Timeline {
    starts: Vec<Millis>,
    ends: Vec<Millis>,
}

impl Timeline {
    pub fn of(document: &Document) -> Self {
        let (mut starts, mut ends): (Vec<_>, Vec<_>) =
            document.sequences.iter().map(|it| (it.start, it.end.max(it.start))).unzip();
        starts.sort();
        ends.sort();
        Self { starts, ends }
    }

    /// How many sequences have started by a time, and how many have ended before it.
    /// Two times for which both agree are in the same sequences.
    fn stretch(&self, time: Millis) -> [usize; 2] {
        [self.starts.partition_point(|&start| start <= time), self.ends.partition_point(|&end| end < time)]
    }

    fn plays(&self, time: Millis) -> bool {
        let [started, ended] = self.stretch(time);
        started > ended
    }

    /// The keys that never play. Editors show the key at 0 as the rest pose, and the last key of a track is
    /// needed to override the static value.
    pub fn dead_keys(&self, track: &dyn AnyTrack, times: &[Millis]) -> Vec<usize> {
        if track.clock().is_some() || self.starts.is_empty() {
            return Vec::new();
        }
        let dead: Vec<_> =
            (0..times.len()).filter(|&key| times[key] != Millis(0) && !self.plays(times[key])).collect();
        if dead.len() == times.len() { dead.into_iter().skip(1).collect() } else { dead }
    }

    /// The keys without which every sample is exactly the same.
    pub fn redundant_keys(&self, spot: Spot, track: &dyn AnyTrack, times: &[Millis]) -> Vec<usize> {
        let is_straight = match track.interpolation() {
            Interpolation::Step => true,
            // The arc between two equal rotations is not quite still, unless they are exactly of unit length.
            Interpolation::Linear => spot.field != Some("Rotation"),
            _ => false,
        };
        // Each key of a rate may be a squirt.
        if !is_straight
            || spot.field == Some("EmissionRate")
            || track.clock().is_some()
            || !times.is_sorted_by(|a, b| a < b)
        {
            return Vec::new();
        }
        let is_redundant = |&key: &usize| {
            track.are_equal(key - 1, key)
                && track.are_equal(key, key + 1)
                && self.plays(times[key])
                && self.stretch(times[key - 1]) == self.stretch(times[key + 1])
        };
        (1..times.len().saturating_sub(1)).filter(is_redundant).collect()
    }
}

impl Inspection<'_> {
    pub(super) fn keys(&mut self) {
        let timeline = Timeline::of(self.document);
        tracks::each(self.document, |spot, track| self.track(&timeline, spot, track));
        for (index, event) in self.document.events.iter().enumerate() {
            self.order(Part::Node(NodeKind::Event, index).at("EventTrack"), &event.times);
        }
    }

    fn order(&mut self, spot: Spot, times: &[Millis]) {
        if times.is_empty() {
            self.fold(Code::EmptyTrack, spot, "it has no keys");
        }
        if let Some([earlier, later]) = times.array_windows().find(|[earlier, later]| earlier > later) {
            self.fold(
                Code::KeyOrder,
                spot,
                format_args!("the key at {} comes after the one at {}", later.0, earlier.0),
            );
        }
    }

    fn track(&mut self, timeline: &Timeline, spot: Spot, track: &dyn AnyTrack) {
        let times = track.times();
        self.order(spot, &times);
        let plays = |&key: &usize| track.clock().is_some() || timeline.plays(times[key]);
        if let Some(key) = track.not_finite().into_iter().find(plays) {
            self.fold(
                Code::NotFinite,
                spot,
                format_args!("the key at {} is not a finite number", times[key].0),
            );
        }
        if spot.field == Some("Rotation")
            && let Some(key) = (0..times.len()).filter(|&key| track.numbers(key) == [0.0; 4]).find(plays)
        {
            self.fold(Code::ZeroRotation, spot, format_args!("the key at {} is 0, 0, 0, 0", times[key].0));
        }
        let (dead, redundant) =
            (timeline.dead_keys(track, &times), timeline.redundant_keys(spot, track, &times));
        for (code, keys, what) in [
            (Code::DeadKeys, dead, "in no sequence"),
            (Code::RedundantKeys, redundant, "equal to both neighbours"),
        ] {
            if let Some(&first) = keys.first() {
                self.fold(
                    code,
                    spot,
                    format_args!("{} {what}, from {}", counted(keys.len(), "key"), times[first].0),
                );
            }
        }
        if track.interpolation() == Interpolation::Step {
            return;
        }
        if spot.field == Some("Visibility") {
            if (1..times.len()).any(|key| !track.are_equal(0, key)) {
                self.fold(Code::SmoothVisibility, spot, "it interpolates");
            }
        } else if track.clock().is_none() && times.is_sorted() {
            self.opening_keys(spot, track, &times);
        }
    }

    fn opening_keys(&mut self, spot: Spot, track: &dyn AnyTrack, times: &[Millis]) {
        let late = self.document.sequences.iter().find_map(|sequence| {
            let first = times.partition_point(|&time| time < sequence.start);
            let last = times.partition_point(|&time| time <= sequence.end).checked_sub(1)?;
            let is_open = first < last
                && times[first] != sequence.start
                && track.numbers(first).iter().zip(track.numbers(last)).any(|(a, b)| (a - b).abs() > SEAM);
            is_open.then(|| (sequence, times[first]))
        });
        if let Some((sequence, first)) = late {
            let (name, start) = (&sequence.name, sequence.start.0);
            self.fold(
                Code::NoOpeningKey,
                spot,
                format_args!("\"{name}\" starts at {start}, but the first key is at {}", first.0),
            );
        }
    }
}
