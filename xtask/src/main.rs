//! Riser's own tooling: `cargo xtask --help`.

mod beacon;
mod bench;
mod checks;
mod coverage;
mod dist;
mod repairs;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Write the files that are generated: the example model and the pages of coverage and checks
    Generate {
        /// Only fail if one of them is stale
        #[arg(long)]
        check: bool,
    },
    /// Repair every model of a folder in memory, and fail if a pose or a picture of a sound one changes
    Repairs {
        /// The folder
        folder: PathBuf,
    },
    /// Build the archive of a release, in target/
    Dist {
        /// Leave the viewer out, as for a server
        #[arg(long)]
        no_viewer: bool,
    },
    /// Time the library
    #[command(subcommand)]
    Bench(bench::Benchmark),
}

/// A file's path from the repository's root, and its content.
type Generated = (PathBuf, Vec<u8>);

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Generate { check } => beacon::files()?
            .into_iter()
            .chain([coverage::page()?, checks::page()?])
            .try_for_each(|file| keep(file, check)),
        Task::Repairs { folder } => repairs::prove(&folder),
        Task::Dist { no_viewer } => dist::build(!no_viewer),
        Task::Bench(benchmark) => benchmark.run(),
    }
}

fn keep((path, content): Generated, check: bool) -> Result<()> {
    if fs::read(root().join(&path)).is_ok_and(|present| present == content) {
        return Ok(());
    }
    ensure!(!check, "{} is stale; run `cargo xtask generate`", path.display());
    Ok(riser::write_file(&root().join(path), |out| out.write_all(&content))?)
}
