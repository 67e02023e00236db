//! Plays a model, and reads its skinned mesh and its particles.

use std::{env, error::Error, fs, sync::Arc, time::Duration};

use glam::Vec3;
use riser_mdx::Document;
use riser_play::{Instance, Model, Rules, Seed, Tags, View};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).unwrap_or("examples/beacon/beacon.mdx".into());
    let model = Arc::new(Model::compile(&Document::read(&fs::read(path)?)?.document, Rules::GAME));

    let mut instance = Instance::new(model.clone(), Seed(1));
    instance.play(Tags::of("stand"));
    instance.step(Duration::from_secs(1));

    let view = View { eye: Vec3::new(500.0, 0.0, 100.0), forward: -Vec3::X, up: Vec3::Z };
    let pose = instance.pose(Some(view));
    for geoset in model.geosets() {
        let top = pose.vertices(geoset).map(|vertex| vertex.z).fold(f32::MIN, f32::max);
        println!("geoset {} reaches {top:.1}, with alpha {}", geoset.id, pose.tint(geoset).w);
    }

    let mut sprites = Vec::new();
    for emitter in 0..model.particle_emitters().len() {
        pose.particle_sprites(emitter, &view, &mut sprites);
    }
    println!("{} particles, the first being {:?}", sprites.len(), sprites.first());
    Ok(())
}
