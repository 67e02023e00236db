//! One sequence's share of a model's tracks, and the values that an instance samples from it.

use std::ops::Range;

use glam::{Quat, Vec3};
use riser_mdx::GlobalSequenceId;

use super::{
    Beats, Channels, Tracks, Value, Window,
    curve::{self, Piece},
};
use crate::Rules;

/// The current value of every slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    pub(super) scalars: Vec<f32>,
    pub(super) integers: Vec<u32>,
    pub vectors: Vec<Vec3>,
    pub rotations: Vec<Quat>,
    /// For each curve, the piece that it was last sampled in.
    cursors: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Clip {
    scalars: Curves<f32>,
    integers: Curves<u32>,
    vectors: Curves<Vec3>,
    rotations: Curves<Quat>,
    pub beats: Vec<Beats>,
}

#[derive(Debug)]
struct Curves<T> {
    constants: Vec<T>,
    curves: Vec<Curve>,
    pieces: Vec<Piece<T>>,
}

#[derive(Debug)]
struct Curve {
    slot: u32,
    /// 0 for the sequence's clock; one more than its id for a global sequence's.
    clock: u32,
    pieces: Range<u32>,
}

impl Clip {
    /// The clip of a sequence, or of a model at rest.
    pub fn new(tracks: &Tracks, sequence: Option<Window>, rules: &Rules) -> Self {
        Self {
            scalars: Curves::new(tracks, &tracks.scalars, sequence, rules),
            integers: Curves::new(tracks, &tracks.integers, sequence, rules),
            vectors: Curves::new(tracks, &tracks.vectors, sequence, rules),
            rotations: Curves::new(tracks, &tracks.rotations, sequence, rules),
            beats: tracks.beats.iter().map(|source| Beats::new(tracks, source, sequence, rules)).collect(),
        }
    }

    fn curves(&self) -> impl Iterator<Item = &Curve> {
        [&self.scalars.curves, &self.integers.curves, &self.vectors.curves, &self.rotations.curves]
            .into_iter()
            .flatten()
    }

    /// The global sequence of each curve, or `None` for those that follow the sequence.
    pub fn clocks(&self) -> impl Iterator<Item = Option<GlobalSequenceId>> {
        self.curves().map(|curve| curve.clock.checked_sub(1).map(GlobalSequenceId))
    }

    /// Makes `values` ready for [`sample`](Self::sample).
    pub fn enter(&self, values: &mut Values) {
        values.scalars.clone_from(&self.scalars.constants);
        values.integers.clone_from(&self.integers.constants);
        values.vectors.clone_from(&self.vectors.constants);
        values.rotations.clone_from(&self.rotations.constants);
        values.cursors.clear();
        values.cursors.extend(self.curves().map(|curve| curve.pieces.start));
    }

    /// Writes the moving slots. `clocks` has the sequence's time and then each global sequence's.
    pub fn sample(&self, clocks: &[f32], values: &mut Values) {
        let cursors = self.scalars.sample(clocks, &mut values.cursors, &mut values.scalars);
        let cursors = self.integers.sample(clocks, cursors, &mut values.integers);
        let cursors = self.vectors.sample(clocks, cursors, &mut values.vectors);
        self.rotations.sample(clocks, cursors, &mut values.rotations);
    }

    /// The milliseconds from `clocks` until a curve meets its next key.
    pub fn until_next_key(&self, clocks: &[f32]) -> f32 {
        let numbers = self.scalars.until_next_key(clocks).min(self.integers.until_next_key(clocks));
        numbers.min(self.vectors.until_next_key(clocks)).min(self.rotations.until_next_key(clocks))
    }
}

impl<T: Value> Curves<T> {
    fn until_next_key(&self, clocks: &[f32]) -> f32 {
        let wait = |curve: &Curve| {
            let time = clocks[curve.clock as usize];
            self.pieces[self.search(curve, time) as usize].until - time
        };
        self.curves.iter().map(wait).fold(f32::INFINITY, f32::min)
    }

    fn new(tracks: &Tracks, channels: &Channels<T>, sequence: Option<Window>, rules: &Rules) -> Self {
        let mut all = Self { constants: channels.rest.clone(), curves: Vec::new(), pieces: Vec::new() };
        for (slot, track) in &channels.tracks {
            let owned = tracks.owned(track, sequence, rules);
            let mut values = owned.keys.iter().map(|&(_, key)| track.keys[key].value);
            let Some(first) = values.next() else { continue };
            let may_be_constant = rules.equal_keys_are_constant || !track.interpolation.has_tangents();
            if values.all(|value| may_be_constant && value == first) {
                all.constants[slot.0 as usize] = first;
                continue;
            }
            let start = all.pieces.len() as u32;
            curve::cut(track, &owned, &mut all.pieces);
            let clock = owned.global.map_or(0, |id| id.0 + 1);
            all.curves.push(Curve { slot: slot.0, clock, pieces: start..all.pieces.len() as u32 });
        }
        all
    }

    /// Returns the cursors that it did not need.
    #[inline]
    fn sample<'a>(&self, clocks: &[f32], cursors: &'a mut [u32], values: &mut [T]) -> &'a mut [u32] {
        let (own, others) = cursors.split_at_mut(self.curves.len());
        for (curve, cursor) in self.curves.iter().zip(own) {
            let time = clocks[curve.clock as usize];
            *cursor += u32::from(time >= self.pieces[*cursor as usize].until);
            let mut piece = &self.pieces[*cursor as usize];
            if time < piece.from || time >= piece.until {
                *cursor = self.search(curve, time);
                piece = &self.pieces[*cursor as usize];
            }
            values[curve.slot as usize] = piece.at(time);
        }
        others
    }

    #[cold]
    fn search(&self, curve: &Curve, time: f32) -> u32 {
        let pieces = &self.pieces[curve.pieces.start as usize..curve.pieces.end as usize];
        curve.pieces.start + pieces.partition_point(|piece| piece.until <= time) as u32
    }
}
