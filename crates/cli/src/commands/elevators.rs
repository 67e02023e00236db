//! `riser elevators`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use riser::{
    assets::Origin,
    export::ElevatorSheet,
    warcraft::{Map, Route, Scenario},
};

use super::{Outcome, check_svg, write};
use crate::{
    console,
    options::{Data, Elevators},
};

const EXAMPLES: &str = "Examples:
  riser elevators map.w3x                          lists decks, walls and the triggers that move them
  riser elevators map.w3x --enter=1216,4864@1      steps on a plate after a second
  riser elevators map.w3x --trigger Raise_Bridge --path 1216,4864:2752,4864 --svg plan.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A .w3x, a .w3m or an unpacked folder
    map: PathBuf,
    /// Show when a unit can walk from one point to the other; repeatable
    #[arg(long = "path", value_name = "X,Y:X,Y", allow_hyphen_values = true)]
    paths: Vec<Route>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw a plan, and each deck's level against time
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    elevators: Elevators,
    #[command(flatten)]
    data: Data,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let map = Map::open(&self.map, &self.data.search_path()?)?;
        let scenario = Scenario { paths: self.paths, ..self.elevators.scenario() };
        let mut world = scenario.start(&map)?;
        world.run_until(scenario.end());
        if let Some(svg) = &self.svg {
            check_svg(svg, &Origin::File(self.map.clone()), &self.data)?;
            write(svg, |out| write!(out, "{}", ElevatorSheet::new(&world)))?;
        }
        let report = world.report();
        report.warnings.iter().for_each(console::warning);
        for missing in &report.missing_models {
            console::warning(format_args!("{}: {missing}; a stand-in is used", self.map.display()));
        }
        if self.json {
            // Through a `Value`, 32-bit reals would gain digits.
            write(Path::new("-"), |out| writeln!(out, "{}", serde_json::to_string_pretty(&report)?))?;
        } else {
            console::print(report)?;
        }
        Ok(Outcome::Done)
    }
}
