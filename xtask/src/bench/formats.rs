use std::{hint::black_box, path::Path, time::Instant};

use anyhow::Result;
use riser::{
    assets::{Listed, Texture},
    mdx::Document,
};
use wc3::{
    blp::BlpRef,
    model::{
        DynamicModel,
        mdl::{Read, Write},
    },
};

const PASSES: usize = 9;

pub fn run(folder: &Path) -> Result<()> {
    let files = |extension| -> Result<Vec<Vec<u8>>> {
        Listed::list(folder, &[extension])?.iter().map(|file| Ok(file.origin.read()?)).collect()
    };
    let mdx = files("mdx")?;
    race("MDX read", &mdx, |it| Document::read(it).ok(), |it| DynamicModel::decode_mdx(it, 800).ok());

    let both =
        |it: &Vec<u8>| Some((Document::read(it).ok()?.document, DynamicModel::decode_mdx(it, 800).ok()?));
    let models: Vec<_> = mdx.iter().filter_map(both).collect();
    race("MDX write", &models, |(ours, _)| Some(ours.to_mdx()), |(_, theirs)| theirs.encode_mdx().ok());
    race("MDL write", &models, |(ours, _)| Some(ours.to_mdl()), |(_, theirs)| theirs.encode_mdl().ok());

    let mdl: Vec<_> = files("mdl")?.into_iter().filter_map(|it| String::from_utf8(it).ok()).collect();
    race("MDL read", &mdl, |it| Document::read(it.as_bytes()).ok(), |it| DynamicModel::decode_mdl(it).ok());

    let (jpeg, paletted): (Vec<_>, _) = files("blp")?.into_iter().partition(|it| it.get(4) == Some(&0));
    for (name, blp) in [("BLP, JPEG", jpeg), ("BLP, paletted", paletted)] {
        race(
            name,
            &blp,
            |it| Texture::parse(it).ok()?.decode().ok(),
            |it| BlpRef::read(it).ok()?.decode_mip(0).ok(),
        );
    }
    Ok(())
}

/// Takes turns over the inputs that both sides accept, and reports the best pass of each.
fn race<T, A, B>(name: &str, inputs: &[T], ours: impl Fn(&T) -> Option<A>, theirs: impl Fn(&T) -> Option<B>) {
    let inputs: Vec<_> = inputs.iter().filter(|it| ours(it).is_some() && theirs(it).is_some()).collect();
    let time = |work: &dyn Fn(&T)| {
        let start = Instant::now();
        inputs.iter().for_each(|input| work(input));
        start.elapsed().as_secs_f64() * 1e3
    };
    let passes =
        (0..PASSES).map(|_| [time(&|it| _ = black_box(ours(it))), time(&|it| _ = black_box(theirs(it)))]);
    let [ours, theirs] =
        passes.fold([f64::MAX; 2], |best, pass| [0, 1].map(|side| best[side].min(pass[side])));
    println!(
        "{name}\t{ours:.1}\tms for {} files; wc3 takes {theirs:.1}, or {:.2} times that",
        inputs.len(),
        theirs / ours
    );
}
