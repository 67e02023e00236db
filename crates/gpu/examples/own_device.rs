//! Draws a row of models with a device and a target that belong to the caller, as an engine's would.

use std::time::Duration;

use riser::{
    ModelFile,
    assets::SearchPath,
    frame::{Camera, Frame},
    glam::{Affine3A, Vec3},
    play::{Rules, Seed, Tags},
    scene::{Actor, Loader, Stage, Team},
};
use riser_gpu::{Painter, wgpu};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let mut frame = Frame {
        camera: Camera { eye: Vec3::new(1400.0, 0.0, 500.0), ..Camera::default() },
        ..Frame::default()
    };
    // With a window, this would be the surface's texture.
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: frame.size.width(),
            height: frame.size.height(),
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Bgra8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    let mut painter = Painter::new(&device, &queue, target.format(), 4);

    let file = ModelFile::open(
        &SearchPath::default(),
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/beacon/beacon.mdx"),
    )?;
    let beacon = Loader::new(file.search, Rules::GAME).load(&file.document);
    let mut stage = Stage::default();
    for player in 0..4 {
        let mut actor = Actor::new(beacon.clone(), Seed(player.into()));
        actor.team = Team::of_player(player);
        actor.instance.set_transform(Affine3A::from_translation(Vec3::Y * (player as f32 - 1.5) * 260.0));
        actor.instance.play(Tags::of("stand"));
        stage.actors.push(actor);
    }

    for _ in 0..3 {
        stage.step(Duration::from_millis(500));
        stage.record(&mut frame);
        let calls = painter.draw(&frame, &target.create_view(&Default::default()));
        println!("{} draws in {calls} calls", frame.draws.len());
    }
    Ok(())
}
