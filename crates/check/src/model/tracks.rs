//! Every track of a model, whatever its type of value.

use riser_mdx::{Document, GlobalSequenceId, Interpolation, Millis, NodeKind, TextureId, Track};

use super::part::{Part, Spot, numbered};

/// A type that keys hold.
pub trait Value: Copy + PartialEq {
    /// Its numbers, or none if it cannot be interpolated.
    fn numbers(&self) -> &[f32] {
        &[]
    }
}

impl Value for u32 {}
impl Value for Option<TextureId> {}

impl Value for f32 {
    fn numbers(&self) -> &[f32] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> Value for [f32; N] {
    fn numbers(&self) -> &[f32] {
        self
    }
}

pub fn is_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

pub trait AnyTrack {
    fn times(&self) -> Vec<Millis>;
    fn interpolation(&self) -> Interpolation;
    fn clock(&self) -> Option<GlobalSequenceId>;
    fn clock_mut(&mut self) -> &mut Option<GlobalSequenceId>;
    fn numbers(&self, key: usize) -> &[f32];
    fn are_equal(&self, key: usize, other: usize) -> bool;
    /// The keys whose value or tangents are not finite.
    fn not_finite(&self) -> Vec<usize>;
    /// Keeps these keys, in this order.
    fn keep(&mut self, keys: &[usize]);
}

impl<T: Value> AnyTrack for Track<T> {
    fn times(&self) -> Vec<Millis> {
        self.keys.iter().map(|key| key.time).collect()
    }

    fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    fn clock(&self) -> Option<GlobalSequenceId> {
        self.global_sequence
    }

    fn clock_mut(&mut self) -> &mut Option<GlobalSequenceId> {
        &mut self.global_sequence
    }

    fn numbers(&self, key: usize) -> &[f32] {
        self.keys[key].value.numbers()
    }

    fn are_equal(&self, key: usize, other: usize) -> bool {
        self.keys[key].value == self.keys[other].value
    }

    fn not_finite(&self) -> Vec<usize> {
        let is_sound = |key: usize| {
            is_finite(self.numbers(key))
                && self
                    .tangents
                    .get(key)
                    .is_none_or(|it| is_finite(it.incoming.numbers()) && is_finite(it.outgoing.numbers()))
        };
        (0..self.keys.len()).filter(|&key| !is_sound(key)).collect()
    }

    fn keep(&mut self, keys: &[usize]) {
        self.tangents = keys.iter().filter_map(|&key| self.tangents.get(key).copied()).collect();
        self.keys = keys.iter().map(|&key| self.keys[key]).collect();
    }
}

/// Calls `$visit` with the spot and the track of every track, borrowed in the given way.
macro_rules! each_track {
    ($document:ident, $visit:ident, $nodes:ident, $iter:ident, $borrow:ident) => {
        macro_rules! fields {
            ($part:expr, $it:ident, $fields:tt) => { each_track!(@fields $visit, $borrow, $part, $it, $fields) };
        }
        for (part, it) in numbered($document.$nodes()) {
            fields!(part, it, ["Translation" .translation, "Rotation" .rotation, "Scaling" .scaling]);
        }
        for (index, material) in $document.materials.$iter().enumerate() {
            for (layer, it) in material.layers.$iter().enumerate() {
                fields!(Part::Layer(index, layer), it, ["TextureID" .texture.track, "Alpha" .alpha.track]);
            }
        }
        for (index, it) in $document.texture_animations.$iter().enumerate() {
            fields!(Part::TextureAnimation(index), it, ["Translation" .translation, "Rotation" .rotation, "Scaling" .scaling]);
        }
        for (index, it) in $document.geoset_animations.$iter().enumerate() {
            fields!(Part::GeosetAnimation(index), it, ["Alpha" .alpha.track, "Color" .color.track]);
        }
        for (index, it) in $document.lights.$iter().enumerate() {
            fields!(Part::Node(NodeKind::Light, index), it, [
                "AttenuationStart" .attenuation_start.track, "AttenuationEnd" .attenuation_end.track,
                "Color" .color.track, "Intensity" .intensity.track, "AmbColor" .ambient_color.track,
                "AmbIntensity" .ambient_intensity.track, "Visibility" .visibility
            ]);
        }
        for (index, it) in $document.attachments.$iter().enumerate() {
            fields!(Part::Node(NodeKind::Attachment, index), it, ["Visibility" .visibility]);
        }
        for (index, it) in $document.model_emitters.$iter().enumerate() {
            fields!(Part::Node(NodeKind::ModelEmitter, index), it, [
                "EmissionRate" .emission_rate.track, "Gravity" .gravity.track, "Longitude" .longitude.track,
                "Latitude" .latitude.track, "LifeSpan" .life_span.track, "InitVelocity" .speed.track,
                "Visibility" .visibility
            ]);
        }
        for (index, it) in $document.particle_emitters.$iter().enumerate() {
            fields!(Part::Node(NodeKind::ParticleEmitter, index), it, [
                "Speed" .speed.track, "Variation" .variation.track, "Latitude" .latitude.track,
                "Gravity" .gravity.track, "EmissionRate" .emission_rate.track, "Length" .length.track,
                "Width" .width.track, "Visibility" .visibility
            ]);
        }
        for (index, it) in $document.ribbons.$iter().enumerate() {
            fields!(Part::Node(NodeKind::Ribbon, index), it, [
                "HeightAbove" .height_above.track, "HeightBelow" .height_below.track, "Alpha" .alpha.track,
                "Color" .color.track, "TextureSlot" .texture_slot.track, "Visibility" .visibility
            ]);
        }
        for (index, it) in $document.cameras.$iter().enumerate() {
            fields!(Part::Camera(index), it, ["Translation" .translation, "Rotation" .roll, "Target" .target_translation]);
        }
    };
    (@fields $visit:ident, $borrow:ident, $part:expr, $it:ident, [$($keyword:literal $(.$field:ident)+),+]) => {$(
        if let Some(track) = $it$(.$field)+.$borrow() {
            $visit($part.at($keyword), track);
        }
    )+};
}

pub fn each(document: &Document, mut visit: impl FnMut(Spot, &dyn AnyTrack)) {
    each_track!(document, visit, nodes, iter, as_ref);
}

pub fn each_mut(document: &mut Document, mut visit: impl FnMut(Spot, &mut dyn AnyTrack)) {
    each_track!(document, visit, nodes_mut, iter_mut, as_mut);
}
