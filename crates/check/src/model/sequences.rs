//! Sequences, and what shows in them.

use riser_mdx::Sequence;
use riser_play::{Model, Tags};

use super::{Inspection, part::Part, usage};
use crate::Code;

impl Inspection<'_> {
    pub(super) fn sequences(&mut self, model: &Model) {
        let document = self.document;
        for (index, (stored, compiled)) in document.sequences.iter().zip(model.sequences()).enumerate() {
            let (part, Sequence { start, end, .. }) = (Part::Sequence(index), stored);
            if end <= start {
                self.fold(
                    Code::SequenceLength,
                    part.at("Interval"),
                    format_args!("it runs from {} to {}", start.0, end.0),
                );
            }
            if compiled.tags == Tags::default() {
                self.fold(Code::SequenceName, part, "the game never asks for that name");
            }
        }
        let clocks = document.global_sequences.iter().zip(usage::global_sequences(document)).enumerate();
        for (index, (length, _)) in clocks.filter(|(_, (length, is_used))| *is_used && length.0 < 0) {
            self.fold(Code::SequenceLength, Part::GlobalSequence(index), format_args!("it lasts {length}"));
        }
        self.overlaps();
        self.shown_by_default();
    }

    /// Sequences with the very same interval are one animation under two names, which works.
    fn overlaps(&mut self) {
        let mut sequences: Vec<_> = self.document.sequences.iter().enumerate().collect();
        sequences.sort_by_key(|(_, it)| (it.start, it.end));
        sequences.dedup_by_key(|(_, it)| (it.start, it.end));
        let mut latest: Option<&Sequence> = None;
        for (index, sequence) in sequences {
            if let Some(Sequence { name, end, .. }) = latest.filter(|it| sequence.start < it.end) {
                let message =
                    format_args!("it starts at {}, before \"{name}\" ends at {}", sequence.start.0, end.0);
                self.fold(Code::SequenceOverlap, Part::Sequence(index), message);
            }
            latest = latest.filter(|it| it.end >= sequence.end).or(Some(sequence));
        }
    }

    /// Exporters leave out the keys of the sequences in which a geoset is meant to show, so only a geoset that
    /// is also keyed to show somewhere is suspect, and only in the sequences that are seen most.
    fn shown_by_default(&mut self) {
        let sequences = &self.document.sequences;
        for (index, animation) in self.document.geoset_animations.iter().enumerate() {
            let track = animation.alpha.track.as_ref();
            let Some(track) =
                track.filter(|it| it.global_sequence.is_none() && it.keys.is_sorted_by_key(|key| key.time))
            else {
                continue;
            };
            let keys = |it: &Sequence| {
                let from = &track.keys[track.keys.partition_point(|key| key.time < it.start)..];
                &from[..from.partition_point(|key| key.time <= it.end)]
            };
            let is_hidden =
                |it: &&Sequence| !keys(it).is_empty() && keys(it).iter().all(|key| key.value <= 0.0);
            let is_keyed_to_show = |it: &Sequence| keys(it).first().is_some_and(|key| key.value > 0.0);
            let is_common = |it: &Sequence| {
                ["stand", "walk", "attack"]
                    .iter()
                    .any(|word| Tags::of(&it.name.to_string()).contains(Tags::of(word)))
            };
            if 2 * sequences.iter().filter(is_hidden).count() > sequences.len()
                && sequences.iter().any(is_keyed_to_show)
                && let Some(unkeyed) = sequences.iter().find(|it| keys(it).is_empty() && is_common(it))
            {
                let spot = Part::GeosetAnimation(index).at("Alpha");
                self.fold(Code::ShownByDefault, spot, format_args!("it has no key in \"{}\"", unkeyed.name));
            }
        }
    }
}
