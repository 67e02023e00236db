//! `riser check`

mod fix;
mod listing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use fix::Fix;
use listing::Listing;
use riser::{
    check::{Checker, Code, Input, Options, Role},
    doom::{Compat, Engine, Game, Wishes},
    play::Rules,
};

use super::Outcome;
use crate::{batch, options::Data, values};

const EXAMPLES: &str = "Examples:
  riser check knight.mdx --play        checks a model, and plays every sequence
  riser check knight.mdx --fix         writes knight.fixed.mdx
  riser check castle.w3x               checks a map's script, elevators, imports, models and textures
  riser check hall.wad                 builds every staircase
  riser check art --json --allow no-death,dead-keys";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Models, textures, maps and WADs, or folders and archives of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also play every sequence of each model, with effects
    #[arg(long)]
    play: bool,
    /// unit, building, effect, attachment, doodad or portrait [default: inferred for each model]
    #[arg(long, value_name = "NAME", value_parser = role)]
    role: Option<Role>,
    /// Neither report nor repair these codes; repeatable
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    allow: Vec<Code>,
    /// List everything, even the notes and repeats of many files
    #[arg(long)]
    all: bool,
    /// Whose reading of the format to follow
    #[arg(long, value_name = "game|openwciii", default_value = "game", value_parser = values::rules)]
    rules: Rules,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// gzdoom, vanilla, boom201, boom, mbf or mbf21 [default: by the map's format and line types]
    #[arg(long, value_name = "NAME", help_heading = "Stairs")]
    engine: Option<Engine>,
    /// doom, heretic, hexen or strife [default: by the map and the IWAD]
    #[arg(long, value_name = "NAME", help_heading = "Stairs")]
    game: Option<Game>,
    /// Turn on compat_stairs, compat_floormove or comp_stairs; repeatable
    #[arg(long, value_name = "NAME", help_heading = "Stairs")]
    compat: Vec<Compat>,
    #[command(flatten)]
    fix: Fix,
    #[command(flatten)]
    data: Data,
}

fn role(text: &str) -> Result<Role, &'static str> {
    text.trim().parse().or(Err("the roles are unit, building, effect, attachment, doodad and portrait"))
}

fn code(text: &str) -> Result<Code, String> {
    let text = text.trim().to_lowercase().replace('_', "-");
    text.parse().map_err(|_| {
        let shares_a_word = |name: &String| text.split('-').any(|word| word.len() > 2 && name.contains(word));
        let alike: Vec<_> = Code::ALL.iter().map(Code::to_string).filter(shares_a_word).collect();
        let hint = if alike.is_empty() {
            "docs/checks.md lists them".into()
        } else {
            format!("like it are {}", alike.join(", "))
        };
        format!("there is no such code; {hint}")
    })
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let (search, mut inputs) = (self.data.search_path()?, Vec::new());
        for path in &self.paths {
            inputs.extend(Input::list(path, &search)?);
        }
        ensure!(
            !inputs.is_empty(),
            "{}: there is no model, texture, map or WAD in it",
            self.paths[0].display()
        );
        self.fix.refuse_clashes(&inputs)?;
        let checker = Checker::new(Options {
            play: self.play,

            rules: self.rules,
            role: self.role,
            wishes: Wishes { engine: self.engine, game: self.game, compat: self.compat },
            wads: self.data.wads(),
            allowed: self.allow,
        });
        let mut listing = Listing::new(self.json, self.all || inputs.len() == 1);
        batch::run(
            &inputs,
            "files",
            || (),
            |(), input| self.fix.check(&checker, input),
            |input, (report, fixed)| listing.add(input, report, fixed),
        )?;
        listing.finish()
    }
}
