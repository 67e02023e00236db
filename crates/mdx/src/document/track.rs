//! Values that change over time.

use super::{GlobalSequenceId, Millis, Quat, TextureId, Vec3};

code_enum! {
    /// How a track passes from one key to the next.
    Interpolation {
        /// Holds each key until the next.
        #[default]
        Step = 0,
        /// A straight line; for rotations, the short arc.
        Linear = 1,
        /// A cubic whose tangents are slopes.
        Hermite = 2,
        /// A cubic whose tangents are control points.
        Bezier = 3,
    }
}

impl Interpolation {
    /// Whether each key comes with [`Tangents`].
    pub fn has_tangents(self) -> bool {
        u32::from(self) > 1
    }
}

/// A value at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key<T> {
    /// On the model's timeline, or on the track's global sequence.
    pub time: Millis,
    /// The value then.
    pub value: T,
}

/// The shape of a curve on either side of a key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tangents<T> {
    /// Arriving at the key.
    pub incoming: T,
    /// Leaving the key.
    pub outgoing: T,
}

/// The keys of one property, for all sequences.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track<T> {
    /// How to pass between keys.
    pub interpolation: Interpolation,
    /// The clock that the track follows in place of the playing sequence.
    pub global_sequence: Option<GlobalSequenceId>,
    /// In file order, which is not always the order of time.
    pub keys: Vec<Key<T>>,
    /// One for each key if the interpolation [has tangents](Interpolation::has_tangents), else empty.
    /// Where an edit leaves some missing, flat ones are written.
    pub tangents: Vec<Tangents<T>>,
}

impl<T> Track<T> {
    /// A track without tangents or a global sequence.
    pub fn new(interpolation: Interpolation, keys: impl IntoIterator<Item = (Millis, T)>) -> Self {
        let keys = keys.into_iter().map(|(time, value)| Key { time, value }).collect();
        Self { interpolation, global_sequence: None, keys, tangents: Vec::new() }
    }
}

/// A property with a static value, which a track may override.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animated<T> {
    /// The value if there is no track.
    pub value: T,
    /// The keys, if any.
    pub track: Option<Track<T>>,
}

impl<T> From<T> for Animated<T> {
    fn from(value: T) -> Self {
        Self { value, track: None }
    }
}

/// A type that tracks hold.
pub(crate) trait Keyed: Copy + Default + PartialEq {
    /// Whether Hermite tangents are slopes. Those of rotations are control points, like all Bezier tangents.
    const HAS_SLOPES: bool = true;
}

impl Keyed for f32 {}
impl Keyed for u32 {}
impl Keyed for Option<TextureId> {}
impl Keyed for Vec3 {}
impl Keyed for Quat {
    const HAS_SLOPES: bool = false;
}

impl<T> Track<T> {
    /// The tangents of a key, or ones that bring the curve to rest there.
    pub(crate) fn tangents_or_flat(&self, key: usize) -> Tangents<T>
    where
        T: Keyed,
    {
        self.tangents.get(key).copied().unwrap_or_else(|| {
            let is_slope = T::HAS_SLOPES && self.interpolation == Interpolation::Hermite;
            let flat = if is_slope { T::default() } else { self.keys[key].value };
            Tangents { incoming: flat, outgoing: flat }
        })
    }
}
