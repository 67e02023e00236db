use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use riser::{
    ModelFile,
    assets::SearchPath,
    frame::{Camera, Frame, Size},
    glam::{Affine3A, Vec3},
    play::{Rules, Seed, SequenceId},
    scene::{Actor, Loader, Stage, Team},
};
use riser_gpu::{Offscreen, wgpu::PollType};

const SPACING: f32 = 150.0;
const FRAMES: usize = 5;

pub fn run(folder: &Path, list: &Path) -> Result<()> {
    let mut cast = Vec::new();
    for line in fs::read_to_string(list)?.lines() {
        let (path, sequence) = line.split_once('\t').context("a line has no tab")?;
        let file = ModelFile::open(&SearchPath::default(), folder.join(path))?;
        let mut loader = Loader::new(file.search, Rules::GAME);
        loader.effects = false;
        cast.push((loader.load(&file.document), SequenceId(sequence.parse()?)));
    }
    let mut gpu = Offscreen::new(1)?;
    println!("adapter\t{}", gpu.adapter());
    for count in [1000u32, 10_000] {
        let (mut stage, side) = (Stage::default(), count.isqrt() + 1);
        for (index, (asset, sequence)) in (0..count).zip(cast.iter().cycle()) {
            let mut actor = Actor::new(asset.clone(), Seed(index.into()));
            actor.team = Team::of_player(index % 24);
            actor.instance.set_transform(Affine3A::from_translation(
                Vec3::new((index % side) as f32, (index / side) as f32, 0.0) * SPACING,
            ));
            actor.instance.play(*sequence);
            actor.instance.step(Duration::from_millis(7) * index);
            stage.actors.push(actor);
        }
        // All of the crowd is in view.
        let target = Vec3::new(0.5, 0.5, 0.0) * SPACING * side as f32;
        let camera = Camera {
            eye: target + Vec3::new(2.0, 0.0, 3.5) * target.x,
            target,
            far: 1e6,
            ..Camera::default()
        };
        let mut frame = Frame { camera, size: Size::default().shrunk_to(128), ..Frame::default() };

        let (mut best, mut calls) = ([Duration::MAX; 3], 0);
        for _ in 0..FRAMES {
            let start = Instant::now();
            stage.step(Duration::from_secs(1) / 60);
            let stepped = Instant::now();
            stage.record(&mut frame);
            let recorded = Instant::now();
            (_, calls) = gpu.submit(&frame);
            let times = [stepped - start, recorded - stepped, recorded.elapsed()];
            best = [0, 1, 2].map(|part| best[part].min(times[part]));
            gpu.device().poll(PollType::wait_indefinitely())?;
        }
        let [step, record, submit] = best;
        println!(
            "{count} instances\tstep {step:.1?}, pose and record {record:.1?}, submit {submit:.1?}\t{} draws in {calls} calls",
            frame.draws.len()
        );
    }
    Ok(())
}
