use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use riser::assets::Listed;

const PASSES: usize = 5;
/// Reads, parses and tests each file that follows on the command line.
const SANITY_TEST: &str = "
    const fs = require('fs'), viewer = name => require('mdx-m3-viewer/dist/cjs/' + name).default;
    const Model = viewer('parsers/mdlx/model'), test = viewer('utils/mdlx/sanitytest/sanitytest');
    let tested = 0;
    for (const file of process.argv.slice(1)) {
        try { const model = new Model(); model.load(new Uint8Array(fs.readFileSync(file))); test(model); tested++; } catch {}
    }
    process.exit(tested ? 0 : 2);";

pub fn run(folder: &Path, riser: &Path, peer: &Path) -> Result<()> {
    let folder = fs::canonicalize(folder)?;
    let is_classic =
        |path: &_| fs::read(path).is_ok_and(|bytes| bytes.get(12..16) == Some(&800u32.to_le_bytes()));
    let paths = Listed::list(&folder, &["mdx"])?.into_iter().map(|file| folder.join(file.relative));
    let models: Vec<_> = paths.filter(is_classic).collect();

    let mut commands = [Command::new("node"), Command::new(riser), Command::new(riser), Command::new(riser)];
    let names = [
        "mdx-m3-viewer's sanity test",
        "riser check",
        "riser check --play",
        "riser check --play, one thread",
    ];
    commands[0].current_dir(peer).args(["-e", SANITY_TEST]);
    commands[1].args(["check", "--json"]);
    commands[2].args(["check", "--json", "--play"]);
    commands[3].args(["check", "--json", "--play"]).env("RAYON_NUM_THREADS", "1");
    commands.iter_mut().for_each(|command| _ = command.args(&models).stdout(Stdio::null()));
    // Taking turns spreads the machine's other work evenly.
    let mut best = [f64::INFINITY; 4];
    for _ in 0..PASSES {
        for ((command, best), name) in commands.iter_mut().zip(&mut best).zip(names) {
            let start = Instant::now();
            ensure!(matches!(command.status()?.code(), Some(0 | 1)), "{name} failed");
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    for (name, seconds) in names.into_iter().zip(best) {
        println!(
            "{name}\t{seconds:.2}\tseconds for {} models, {:.1} times the peer's speed",
            models.len(),
            best[0] / seconds
        );
    }
    Ok(())
}
