//! Holds `--fix` to its promises over a folder of models.

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use riser::{
    Format, ModelFile, Moment, Renderer, Shot, Viewpoint,
    assets::{Listed, MODEL_EXTENSIONS, SearchPath},
    check::{Code, Options, repair},
    glam::Vec3,
    mdx::Document,
    play::{Instance, Model, Rules, Seed, SequenceId},
    raster::Samples,
};

/// A model with one of these is not sound, and its repair is meant to show.
const VISIBLE: [Code; 2] = [Code::KeyOrder, Code::BadFace];
const POSES_A_SEQUENCE: u32 = 16;

pub fn prove(folder: &Path) -> Result<()> {
    let files = Listed::list(folder, &MODEL_EXTENSIONS)?;
    let open =
        |file: &Listed| riser::Content::of(file.open(&SearchPath::default()).ok()?).ok()?.into_model("").ok();
    let results: Vec<_> =
        files.par_iter().filter_map(open).map(|file| (compare(&file), file.origin)).collect();
    let count =
        |wanted| results.iter().filter(|(result, _)| result.as_ref().is_ok_and(|it| *it == wanted)).count();
    let failures = results.iter().filter_map(|(result, file)| Some((file, result.as_ref().err()?)));
    let failures = failures.inspect(|(file, error)| println!("{file}: {error}")).count();
    println!(
        "{} of {} models read: {} need no repair, {} are repaired and play the same, {} are repaired and were not sound",
        results.len(),
        files.len(),
        count(Verdict::Untouched),
        count(Verdict::Same),
        count(Verdict::Unsound),
    );
    ensure!(failures == 0, "{failures} models fail");
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Untouched,
    Same,
    Unsound,
}

fn compare(old: &ModelFile) -> Result<Verdict> {
    let mut new = old.clone();
    let changes = repair(&mut new.document, &Options::default());
    if changes.is_empty() {
        return Ok(Verdict::Untouched);
    }
    new.document = Document::read(&new.document.to_mdx())?.document;
    let again = repair(&mut new.document.clone(), &Options::default());
    ensure!(again.is_empty(), "a second run changes it: {}", again[0]);
    if changes.iter().any(|change| VISIBLE.contains(&change.code)) {
        return Ok(Verdict::Unsound);
    }
    for sequence in 0..old.document.sequences.len() as u32 {
        for rules in [Rules::GAME, Rules::OPENWCIII] {
            let [before, after] = [old, &new].map(|file| poses(&file.document, SequenceId(sequence), rules));
            ensure!(before == after, "the poses of sequence {sequence} differ");
        }
    }
    ensure!(picture(old)? == picture(&new)?, "the pictures differ");
    Ok(Verdict::Same)
}

/// The bits of every node's matrix, geoset's tint and layer's alpha, through one sequence.
fn poses(document: &Document, sequence: SequenceId, rules: Rules) -> Vec<u32> {
    let model = Arc::new(Model::compile(document, rules));
    let (mut instance, mut numbers) = (Instance::new(model.clone(), Seed(0)), Vec::new());
    instance.play(sequence);
    for step in 0..POSES_A_SEQUENCE {
        let time = model.sequences()[sequence.index()].length() * step / POSES_A_SEQUENCE;
        instance.seek(time, time);
        let pose = instance.pose(None);
        numbers.extend(pose.nodes().flat_map(|(_, frame)| frame.to_cols_array()));
        for geoset in model.geosets() {
            numbers.extend(pose.tint(geoset).to_array());
            numbers.extend(
                model.materials()[geoset.material.index()].layers.iter().map(|it| pose.layer(it).alpha),
            );
        }
    }
    numbers.into_iter().map(f32::to_bits).collect()
}

/// The camera is placed by hand, as automatic framing heeds even the clocks of unused materials.
fn picture(file: &ModelFile) -> Result<Vec<u8>> {
    let vertices = file.document.geosets.iter().flat_map(|geoset| &geoset.vertices);
    let reach = vertices.map(|&vertex| Vec3::from(vertex).length()).fold(50.0, f32::max);
    let viewpoint = Viewpoint::Placed { eye: Vec3::new(2.0, -1.0, 1.5) * reach, target: Some(Vec3::ZERO) };
    let moment = Moment { time: Some(Duration::from_millis(400)), ..Moment::default() };
    let (film, mut png) =
        (Shot { moment, viewpoint, ..Shot::default() }.film(file, Format::Png)?, Vec::new());
    Renderer::new(Samples::ONE, 1).write(&film, Format::Png, &mut png, |_| {})?;
    Ok(png)
}
