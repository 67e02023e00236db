//! The options that several commands share.

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Result, anyhow};
use clap::Args;
use riser::{
    Moment,
    assets::{Edition, SearchPath},
    play::{Rules, Seed},
};

use crate::values;

#[derive(Args)]
#[command(next_help_heading = "Game data")]
pub struct Data {
    /// A folder, archive or game install to find files in; the last wins. RISER_DATA lists more, as PATH does
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Which of a game install's archives are used
    #[arg(long, value_name = "roc|tft", default_value = "tft")]
    edition: Edition,
}

impl Data {
    pub fn search_path(&self) -> Result<SearchPath> {
        let mut search = SearchPath::new(self.edition);
        let standing = env::var_os("RISER_DATA").unwrap_or_default();
        for path in env::split_paths(&standing).filter(|path| !path.as_os_str().is_empty()) {
            search.mount(path).map_err(|error| anyhow!("RISER_DATA: {error}"))?;
        }
        for path in &self.data {
            search.mount(path).map_err(|error| anyhow!("--data {error}"))?;
        }
        Ok(search)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Playing")]
pub struct Playing {
    /// The sequence, by name or by number from 0 [default: Stand]
    #[arg(short, long, value_name = "NAME|INDEX")]
    sequence: Option<String>,
    /// Milliseconds from the sequence's start
    #[arg(short, long, value_name = "MS", value_parser = values::milliseconds)]
    time: Option<Duration>,
    /// The clock of the global sequences [default: the same as --time]
    #[arg(long, value_name = "MS", value_parser = values::milliseconds)]
    global_time: Option<Duration>,
    /// Whose reading of the format to follow
    #[arg(long, value_name = "game|openwciii", default_value = "game", value_parser = values::rules)]
    rules: Rules,
    /// Another number gives other particles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Playing {
    pub fn moment(&self) -> Moment {
        let Self { time, global_time, rules, .. } = *self;
        Moment { sequence: self.sequence.clone(), time, global_time, rules, seed: Seed(self.seed) }
    }
}
