//! Everything that changes over time, as flat arrays of values.
//!
//! Compiling gives each property of a model a [`Slot`]. The first time that a sequence plays, its keys are
//! cut into a [`Clip`]: constants for the slots that stand still, and curves for the others. An instance
//! then only has to write its moving slots.

mod beats;
mod clip;
mod curve;
mod value;

use std::{marker::PhantomData, ops::Index};

pub(crate) use beats::{BeatId, Beats};
pub(crate) use clip::{Clip, Values};
use glam::{Quat, Vec3};
use riser_mdx::{Animated, GlobalSequenceId, Interpolation, Key, Millis, Tangents, Track};
pub(crate) use value::{Value, slerp};

use crate::{GlobalKeys, Rules, time::Micros};

/// The place of one property among an instance's [`Values`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot<T>(u32, PhantomData<T>);

/// The slots of one type: their values at rest, and their tracks.
#[derive(Debug, Default)]
pub(crate) struct Channels<T> {
    /// The static value; for a slot with a track, its value in a sequence where it has no key.
    rest: Vec<T>,
    tracks: Vec<(Slot<T>, Track<T>)>,
}

/// Gives a struct with an array for each type of value a way to reach the one for `T`.
pub(crate) trait Of<T> {
    type Part;

    fn part(&self) -> &Self::Part;
    fn part_mut(&mut self) -> &mut Self::Part;
}

macro_rules! parts {
    ($owner:ty, $part:ident) => {
        parts!($owner, $part, scalars: f32, integers: u32, vectors: Vec3, rotations: Quat);
    };
    ($owner:ty, $part:ident, $($field:ident: $value:ty),*) => {$(
        impl Of<$value> for $owner {
            type Part = $part<$value>;

            #[inline]
            fn part(&self) -> &Self::Part {
                &self.$field
            }

            fn part_mut(&mut self) -> &mut Self::Part {
                &mut self.$field
            }
        }
    )*};
}

parts!(Tracks, Channels);
parts!(Values, Vec);

impl<T> Index<Slot<T>> for Values
where
    Self: Of<T, Part = Vec<T>>,
{
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot<T>) -> &T {
        &self.part()[slot.0 as usize]
    }
}

/// All of a model's slots.
#[derive(Debug, Default)]
pub(crate) struct Tracks {
    scalars: Channels<f32>,
    integers: Channels<u32>,
    vectors: Channels<Vec3>,
    rotations: Channels<Quat>,
    beats: Vec<beats::Source>,
    pub global_sequences: Vec<Millis>,
    /// How many keys and static values were left out for not being finite.
    pub dropped: usize,
}

impl Tracks {
    pub fn new(global_sequences: &[Millis]) -> Self {
        Self {
            global_sequences: global_sequences.iter().map(|&it| it.max(Millis(0))).collect(),
            ..Self::default()
        }
    }

    /// A slot that follows `track`, and holds `unkeyed` without one and wherever it has no key.
    pub fn add<T: Value, Stored: Copy>(
        &mut self,
        track: Option<&Track<Stored>>,
        unkeyed: T,
        read: impl Fn(Stored) -> T,
    ) -> Slot<T>
    where
        Self: Of<T, Part = Channels<T>>,
    {
        let track = track.map(|track| self.finite(track, read));
        let channels = self.part_mut();
        let slot = Slot(channels.rest.len() as u32, PhantomData);
        channels.rest.push(unkeyed);
        channels.tracks.extend(track.map(|track| (slot, track)));
        slot
    }

    /// A slot for a property with a static value. Once there is a track, the static value is never used.
    pub fn animated<T: Value + From<Stored>, Stored: Copy>(
        &mut self,
        property: &Animated<Stored>,
        unkeyed: T,
    ) -> Slot<T>
    where
        Self: Of<T, Part = Channels<T>>,
    {
        let fixed = Some(T::from(property.value)).filter(|_| property.track.is_none());
        self.dropped += usize::from(fixed.is_some_and(|value| !value.is_finite()));
        self.add(property.track.as_ref(), fixed.filter(T::is_finite).unwrap_or(unkeyed), T::from)
    }

    /// A slot that is above 0 while something shows. It steps, whatever the file says.
    pub fn visibility(&mut self, track: Option<&Track<f32>>) -> Slot<f32> {
        let stepped = track.map(|track| Track { interpolation: Interpolation::Step, ..track.clone() });
        self.add(stepped.as_ref(), 1.0, f32::from)
    }

    /// The track in our own types, without keys that would spread NaN, and with a real global sequence or none.
    fn finite<T: Value, Stored: Copy>(
        &mut self,
        track: &Track<Stored>,
        read: impl Fn(Stored) -> T,
    ) -> Track<T> {
        let mut kept = Track::new(if T::STEPS { Interpolation::Step } else { track.interpolation }, []);
        kept.global_sequence = track.global_sequence.filter(|id| id.index() < self.global_sequences.len());
        kept.keys.reserve(track.keys.len());
        for (index, key) in track.keys.iter().enumerate() {
            let value = read(key.value);
            if !value.is_finite() {
                self.dropped += 1;
                continue;
            }
            kept.keys.push(Key { time: key.time, value });
            if kept.interpolation.has_tangents() {
                let given = track.tangents.get(index).map(|it| [it.incoming, it.outgoing].map(&read));
                let flat = [value.flat_tangent(kept.interpolation); 2];
                let [incoming, outgoing] = given.filter(|both| both.iter().all(T::is_finite)).unwrap_or(flat);
                kept.tangents.push(Tangents { incoming, outgoing });
            }
        }
        kept
    }
}

/// The stretch of a timeline that is being played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub start: Micros,
    pub length: Micros,
}

/// The keys of a track that play in a sequence.
struct Owned {
    /// The global sequence that they follow instead, if any.
    global: Option<GlobalSequenceId>,
    length: Micros,
    /// Each one's time from the start, and its index in the track, in file order.
    keys: Vec<(Micros, usize)>,
}

impl Tracks {
    fn owned<T>(&self, track: &Track<T>, sequence: Option<Window>, rules: &Rules) -> Owned {
        let times = track.keys.iter().map(|key| Micros::from(key.time)).zip(0..);
        let within = |Window { start, length }| {
            times
                .clone()
                .map(|(time, index)| (time - start, index))
                .filter(|&(time, _)| (Micros::ZERO..=length).contains(&time))
                .collect()
        };
        let Some(global) = track.global_sequence else {
            let length = sequence.map_or(Micros::ZERO, |window| window.length);
            return Owned { global: None, length, keys: sequence.map(within).unwrap_or_default() };
        };
        let length = Micros::from(self.global_sequences[global.index()]);
        let first = times.clone().next().map_or(Micros::ZERO, |(time, _)| time);
        let keys = match rules.global_keys {
            GlobalKeys::Rebased => times.clone().map(|(time, index)| (time - first, index)).collect(),
            GlobalKeys::InRange if first > length => vec![(first, 0)],
            GlobalKeys::InRange => within(Window { start: Micros::ZERO, length }),
        };
        Owned { global: Some(global), length, keys }
    }
}
