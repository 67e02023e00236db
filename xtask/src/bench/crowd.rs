use std::{fs, hint::black_box, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use riser::{
    ModelFile,
    assets::SearchPath,
    play::{Instance, Looping, Model, Rules, Seed, SequenceId},
};

const COPIES: u32 = 50;
const FRAMES: u32 = 60;

pub fn run(folder: &Path, list: &Path) -> Result<()> {
    let mut crowd = Vec::new();
    for line in fs::read_to_string(list)?.lines() {
        let (path, sequence) = line.split_once('\t').context("a line has no tab")?;
        let model = Arc::new(Model::compile(
            &ModelFile::open(&SearchPath::default(), folder.join(path))?.document,
            Rules::GAME,
        ));
        for copy in 0..COPIES {
            let mut instance = Instance::new(model.clone(), Seed(copy.into()));
            instance.set_particle_limit(0);
            instance.set_looping(Looping::Always);
            instance.play(SequenceId(sequence.parse()?));
            instance.step(Duration::from_millis(7) * copy);
            crowd.push(instance);
        }
    }
    let second = super::median(|| {
        for _ in 0..FRAMES {
            for instance in &mut crowd {
                instance.step(Duration::from_secs(1) / FRAMES);
                black_box(instance.pose(None));
            }
        }
        Ok(())
    })?;
    println!(
        "crowd\t{:.3}\tµs an instance and frame",
        second.as_secs_f64() * 1e6 / f64::from(FRAMES) / crowd.len() as f64
    );
    Ok(())
}
