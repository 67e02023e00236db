//! Benchmarks of the library. Each prints its name, a figure and a unit.

mod check;
mod crowd;
mod formats;
#[cfg(feature = "gpu")]
mod submit;
mod thumbnails;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Benchmark {
    /// Models on disk to 512x512 PNG, without effects or anti-aliasing, from given cameras
    Thumbnails {
        /// The folder that the table's models lie in
        folder: PathBuf,
        /// A table with the columns model, sequence, time_ms, sequence_start_ms, global_clock_ms, eye and target
        table: PathBuf,
    },
    /// `riser check` and mdx-m3-viewer's sanity test, as whole processes, on a folder's MDX files of version 800
    Check {
        /// The folder
        folder: PathBuf,
        /// A folder in which `npm install mdx-m3-viewer` has been run
        peer: PathBuf,
        /// The command to time
        #[arg(long, default_value = "target/release/riser")]
        riser: PathBuf,
    },
    /// Reads and writes a folder's MDX, MDL and BLP files in memory, beside the `wc3` crate
    Formats {
        /// The folder
        folder: PathBuf,
    },
    /// Steps and poses 50 instances of each model on one thread, without emitters
    Crowd {
        /// The folder that the list's models lie in
        folder: PathBuf,
        /// Lines of a model's path, a tab and a sequence's number
        list: PathBuf,
    },
    /// The CPU's time to step, record and submit 1,000 and 10,000 instances to a GPU, without emitters
    #[cfg(feature = "gpu")]
    Submit {
        /// The folder that the list's models lie in
        folder: PathBuf,
        /// Lines of a model's path, a tab and a sequence's number
        list: PathBuf,
    },
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Thumbnails { folder, table } => thumbnails::run(&folder, &table),
            Self::Check { folder, peer, riser } => check::run(&folder, &riser, &peer),
            Self::Formats { folder } => formats::run(&folder),
            Self::Crowd { folder, list } => crowd::run(&folder, &list),
            #[cfg(feature = "gpu")]
            Self::Submit { folder, list } => submit::run(&folder, &list),
        }
    }
}

/// The median time of some passes, after one that warms the caches.
fn median(mut pass: impl FnMut() -> Result<()>) -> Result<Duration> {
    const PASSES: usize = 9;
    pass()?;
    let timed = |_| Ok(Instant::now()).and_then(|start| pass().map(|()| start.elapsed()));
    let mut times = (0..PASSES).map(timed).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[PASSES / 2])
}
