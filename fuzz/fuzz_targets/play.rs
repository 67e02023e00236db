//! Loads a model and plays its sequences by both sets of rules.

#![no_main]

use std::{sync::Arc, time::Duration};

use riser_mdx::Document;
use riser_play::{Instance, Model, Rules, Seed, SequenceId, View};

const VIEW: View = View { eye: glam::vec3(500.0, 0.0, 0.0), forward: glam::Vec3::NEG_X, up: glam::Vec3::Z };

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(parsed) = Document::read(bytes) else { return };
    for rules in [Rules::GAME, Rules::OPENWCIII] {
        let model = Arc::new(Model::compile(&parsed.document, rules));
        let mut instance = Instance::new(model.clone(), Seed(0));
        instance.set_particle_limit(200);
        for sequence in 0..model.sequences().len().clamp(1, 4) {
            instance.play(SequenceId(sequence as u32));
            for millis in [0, 40, 1500] {
                instance.step(Duration::from_millis(millis));
                look_at(&mut instance, &model);
            }
        }
    }
});

fn look_at(instance: &mut Instance, model: &Model) {
    let (pose, mut sprites) = (instance.pose(Some(VIEW)), Vec::new());
    for geoset in model.geosets() {
        std::hint::black_box(pose.vertices(geoset).last());
    }
    (0..model.particle_emitters().len()).for_each(|it| pose.particle_sprites(it, &VIEW, &mut sprites));
    (0..model.ribbons().len()).for_each(|it| pose.ribbon_sprites(it, &mut sprites));
}
