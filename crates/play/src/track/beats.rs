//! Tracks whose keys are moments: events and squirts.

use riser_mdx::{GlobalSequenceId, Interpolation, Track};

use super::{Tracks, Window};
use crate::{Firing, Rules, time::Micros};

/// A place in [`Clip::beats`](super::Clip::beats).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BeatId(pub usize);

#[derive(Debug)]
pub(super) enum Source {
    Event(Track<f32>),
    /// The values are emission rates.
    Squirt(Track<f32>),
}

/// The moments at which something fires in one sequence.
#[derive(Debug)]
pub(crate) struct Beats {
    pub global: Option<GlobalSequenceId>,
    /// In order of time, each with the size of its burst.
    pub keys: Vec<(Micros, f32)>,
}

impl Tracks {
    pub fn event(&mut self, event: &riser_mdx::Event) -> BeatId {
        let keys = event.times.iter().map(|&time| (time, 1.0));
        let track = Track { global_sequence: event.global_sequence, ..Track::new(Interpolation::Step, keys) };
        let source = Source::Event(self.finite(&track, f32::from));
        self.add_beats(source)
    }

    pub fn squirt(&mut self, rate: &Track<f32>) -> BeatId {
        let source = Source::Squirt(self.finite(rate, f32::from));
        self.add_beats(source)
    }

    fn add_beats(&mut self, source: Source) -> BeatId {
        self.beats.push(source);
        BeatId(self.beats.len() - 1)
    }
}

impl Beats {
    pub(super) fn new(tracks: &Tracks, source: &Source, sequence: Option<Window>, rules: &Rules) -> Self {
        let (Source::Event(track) | Source::Squirt(track)) = source;
        let owned = tracks.owned(track, sequence, rules);
        let reachable = owned.keys.iter().filter(|&&(time, _)| (Micros::ZERO..=owned.length).contains(&time));
        let mut keys: Vec<_> = reachable.map(|&(time, key)| (time, track.keys[key].value)).collect();
        keys.sort_by_key(|&(time, _)| time);
        if matches!(source, Source::Squirt(_)) && rules.firing == Firing::EveryKey {
            keep_rises(&mut keys);
        }
        Self { global: owned.global, keys }
    }

    /// The bursts after `after`, up to and with `until`.
    pub fn between(&self, after: Micros, until: Micros) -> &[(Micros, f32)] {
        let reached = self.reached(until);
        &self.keys[self.reached(after).min(reached)..reached]
    }

    /// How many keys lie at or before `time`.
    pub fn reached(&self, time: Micros) -> usize {
        self.keys.partition_point(|&(key, _)| key <= time)
    }
}

/// Keeps the moments at which a stepped rate rises from zero. Until its first key, it has its last key's value.
fn keep_rises(keys: &mut Vec<(Micros, f32)>) {
    if let (Some(&(first, _)), Some(&(_, rate))) = (keys.first(), keys.last())
        && first > Micros::ZERO
    {
        keys.insert(0, (Micros::ZERO, rate));
    }
    let mut before = 0.0;
    keys.retain(|&(_, rate)| std::mem::replace(&mut before, rate) <= 0.0 && rate > 0.0);
}
