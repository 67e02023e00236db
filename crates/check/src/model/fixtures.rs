//! Emitters, events, lights and cameras.

use riser_mdx::{Animated, Camera, LightKind, NodeFlags, NodeKind, ParticleEmitter, ParticleFilterMode};
use riser_play::{Model, Warning};

use super::{Inspection, part::Part, tracks::is_finite};
use crate::Code;

fn fixed(property: &Animated<f32>) -> Option<f32> {
    property.track.is_none().then_some(property.value)
}

impl Inspection<'_> {
    pub(super) fn fixtures(&mut self, model: &Model) {
        let document = self.document;
        for (index, emitter) in document.particle_emitters.iter().enumerate() {
            self.emitter(Part::Node(NodeKind::ParticleEmitter, index), emitter);
        }
        for (index, it) in document.model_emitters.iter().enumerate() {
            let animated =
                [&it.emission_rate, &it.gravity, &it.longitude, &it.latitude, &it.life_span, &it.speed];
            self.settings(Part::Node(NodeKind::ModelEmitter, index), &animated, &[]);
        }
        for (index, it) in document.ribbons.iter().enumerate() {
            let animated = [&it.height_above, &it.height_below, &it.alpha];
            self.settings(Part::Node(NodeKind::Ribbon, index), &animated, &[it.life_span, it.gravity]);
        }
        for (index, _) in
            model.events().iter().enumerate().filter(|(_, it)| it.kind.is_none() || it.id.is_empty())
        {
            self.fold(
                Code::EventName,
                Part::Node(NodeKind::Event, index),
                "the name stands for no sound, splat or model",
            );
        }
        for (index, light) in document.lights.iter().enumerate() {
            let part = Part::Node(NodeKind::Light, index);
            self.settings(part, &[&light.intensity, &light.ambient_intensity], &[]);
            if let LightKind::Unknown(kind) = light.kind {
                self.fold(Code::UnknownMode, part, format_args!("its kind is {kind}"));
            }
            let range = fixed(&light.attenuation_start).zip(fixed(&light.attenuation_end));
            if let Some((start, end)) = range.filter(|(start, end)| end < start) {
                self.fold(Code::LightRange, part, format_args!("it fades from {start} to {end}"));
            }
        }
        for (index, &Camera { near_clip: near, far_clip: far, .. }) in document.cameras.iter().enumerate() {
            if !(0.0 < near && near < far) {
                self.add(Code::CameraClip, Part::Camera(index), format_args!("it sees from {near} to {far}"));
            }
        }
        for warning in model.warnings().iter().filter(|it| matches!(it, Warning::EmitsImages { .. })) {
            self.add(Code::NotChecked, Part::Model, warning);
        }
    }

    /// The values that no track overrides must be finite.
    pub(super) fn settings(&mut self, part: Part, animated: &[&Animated<f32>], plain: &[f32]) {
        if !is_finite(plain) || animated.iter().filter_map(|it| fixed(it)).any(|value| !value.is_finite()) {
            self.fold(Code::NotFinite, part, "one of its settings is not a finite number");
        }
    }

    fn emitter(&mut self, part: Part, it: &ParticleEmitter) {
        let ParticleEmitter { life_span, middle_time, rows, columns, scales: [first, middle, last], .. } =
            *it;
        let animated =
            [&it.speed, &it.variation, &it.latitude, &it.gravity, &it.emission_rate, &it.length, &it.width];
        self.settings(part, &animated, &[life_span, first, middle, last]);
        if life_span < 0.0 {
            self.fold(Code::ParticleLife, part.at("LifeSpan"), format_args!("it is {life_span}"));
        } else if !(0.0..=1.0).contains(&middle_time) {
            self.fold(Code::ParticleLife, part.at("Time"), format_args!("it is {middle_time}"));
        }
        if !rows.is_power_of_two() || !columns.is_power_of_two() {
            self.fold(
                Code::ParticleCells,
                part.at("Rows"),
                format_args!("its texture is cut {rows} by {columns}"),
            );
        }
        let still = [("Speed", &it.speed), ("Latitude", &it.latitude)]
            .into_iter()
            .find(|(_, it)| fixed(it) == Some(0.0));
        if let Some((field, _)) = still.filter(|_| it.node.flags.contains(NodeFlags::XY_QUAD)) {
            self.fold(Code::FlatParticles, part.at(field), "it is 0, and the particles lie flat");
        }
        if it.squirt && it.emission_rate.track.is_none() {
            self.fold(Code::SquirtWithoutKeys, part, "it squirts, but its rate is static");
        }
        if let ParticleFilterMode::Unknown(mode) = it.filter_mode {
            self.fold(Code::UnknownMode, part, format_args!("its filter mode is {mode}"));
        }
    }
}
