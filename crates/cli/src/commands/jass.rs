//! `riser jass`

use std::{io, path::PathBuf};

use anyhow::Result;
use clap::Args;
use riser::{
    assets::SearchPath,
    jass::{Console, Source},
};

use super::Outcome;
use crate::console;

const EXAMPLES: &str = "Examples:
  riser jass sum.j                        runs main, and prints what BJDebugMsg is given
  riser jass common.j Blizzard.j sum.j    also checks it against the game's own declarations
  riser jass map.w3x:war3map.j            runs a map's script without the map";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Scripts, which are compiled as one, in this order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON, with the script's lines under "output"
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let read = |path| {
            let file = SearchPath::default().open(path)?;
            Ok(Source::new(file.origin.to_string(), &file.bytes))
        };
        let sources = self.files.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (mut output, mut written) = (Vec::new(), io::Result::Ok(()));
        let finished = Console::run(&sources, |line| {
            let line = String::from_utf8_lossy(line);
            if self.json {
                output.push(line.into_owned());
            } else if written.is_ok() {
                written = console::line(line);
            }
        })?;
        written?;
        finished.stopped_threads.iter().for_each(console::error);
        if self.json {
            let mut all = serde_json::to_value(&finished)?;
            all["output"] = output.into();
            console::json(&all)?;
        } else if !finished.not_simulated.is_empty() {
            let calls: Vec<_> =
                finished.not_simulated.iter().map(|(name, count)| format!("{name} x{count}")).collect();
            console::warning(format_args!("not simulated without a map: {}", calls.join(", ")));
        }
        Ok(Outcome::of(finished.stopped_threads.len()))
    }
}
