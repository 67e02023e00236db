//! The options that several commands share.

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Result, anyhow};
use clap::Args;
use riser::{
    LevelShot, Moment,
    assets::{Edition, Origin, SearchPath},
    doom::{Compat, Engine, Game, Plan, Tics, Use, Wishes},
    play::{Rules, Seed},
    warcraft::{At, Point, Scenario, Time},
};

use crate::values;

#[derive(Args)]
#[command(next_help_heading = "Game data")]
pub struct Data {
    /// A folder, archive, game install, WAD or PK3 to find files in; the last wins. RISER_DATA lists more, as PATH does
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Which of a game install's archives are used
    #[arg(long, value_name = "roc|tft", default_value = "tft")]
    edition: Edition,
}

impl Data {
    /// Each path, with what an error about it starts with.
    fn paths(&self) -> Vec<(&'static str, PathBuf)> {
        let standing = env::var_os("RISER_DATA").unwrap_or_default();
        let standing = env::split_paths(&standing).filter(|path| !path.as_os_str().is_empty());
        let given = self.data.iter().map(|path| ("--data", path.clone()));
        standing.map(|path| ("RISER_DATA:", path)).chain(given).collect()
    }

    /// Where Warcraft's files are sought.
    pub fn search_path(&self) -> Result<SearchPath> {
        let mut search = SearchPath::new(self.edition);
        for (source, path) in self.paths().into_iter().filter(|(_, path)| !riser::starts_like_wad(path)) {
            search.mount(path).map_err(|error| anyhow!("{source} {error}"))?;
        }
        Ok(search)
    }

    /// The WADs and PK3s.
    pub fn wads(&self) -> Vec<PathBuf> {
        self.paths().into_iter().map(|(_, path)| path).filter(|path| riser::starts_like_wad(path)).collect()
    }

    pub fn origins(&self) -> Vec<Origin> {
        self.paths().into_iter().map(|(_, path)| Origin::File(path)).collect()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Stairs")]
pub struct Stairs {
    /// The map, such as E1M3 or MAP07
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// gzdoom, vanilla, boom201, boom, mbf or mbf21 [default: by the map's format and line types]
    #[arg(long, value_name = "NAME")]
    engine: Option<Engine>,
    /// doom, heretic, hexen or strife [default: by the map and the IWAD]
    #[arg(long, value_name = "NAME")]
    game: Option<Game>,
    /// Turn on compat_stairs, compat_floormove or comp_stairs; repeatable
    #[arg(long, value_name = "NAME")]
    compat: Vec<Compat>,
    /// Set a line off, at tic 0 unless given; repeatable
    #[arg(long = "use", value_name = "LINE[@TIC]")]
    uses: Vec<Use>,
    /// How many tics to run, at 35 a second [default: until all is still]
    #[arg(long, value_name = "N")]
    tics: Option<u32>,
    /// Stand player 1 at the start, in the way
    #[arg(long)]
    player: bool,
}

impl Stairs {
    pub fn shot(&self) -> LevelShot {
        LevelShot {
            map: self.map.clone(),
            wishes: Wishes { engine: self.engine, game: self.game, compat: self.compat.clone() },
            plan: Plan {
                uses: self.uses.clone(),
                tics: self.tics.map(Tics),
                player: self.player,
                trace: false,
            },
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Elevators")]
pub struct Elevators {
    /// A new hero of player 0 steps there, at the start unless given; repeatable
    #[arg(long, value_name = "X,Y[@SECONDS]", allow_hyphen_values = true)]
    enter: Vec<At<Point>>,
    /// Run a trigger's actions, whatever its conditions say; repeatable
    #[arg(long = "trigger", value_name = "NAME[@SECONDS]")]
    triggers: Vec<At<String>>,
    /// When to stop [default: 30, or 10 after the last step; for a picture, once the elevators rest]
    #[arg(long, value_name = "SECONDS")]
    until: Option<Time>,
}

impl Elevators {
    pub fn scenario(&self) -> Scenario {
        Scenario {
            enter: self.enter.clone(),
            triggers: self.triggers.clone(),
            paths: Vec::new(),
            until: self.until,
        }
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
