//! `riser stairs`

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;
use riser::{
    LevelFile, LevelShot,
    doom::{self, Choice, Level, Name, Plan, Row, Run, Tics, Use},
    export::StairSheet,
};
use serde::Serialize;
use serde_json::json;

use super::{Outcome, check_svg, write};
use crate::{
    console,
    options::{Data, Stairs},
};

const EXAMPLES: &str = "Examples:
  riser stairs map.wad                       explains every staircase
  riser stairs map.wad --compare             shows where the engines disagree
  riser stairs map.wad --svg plan.svg        also draws them
  riser stairs map.wad --use 21 --csv        plays line 21, and prints each change of height";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A WAD, a PK3 or the text of a UDMF map
    #[arg(value_name = "WAD")]
    file: PathBuf,
    /// Play each trigger in every engine, and show where they disagree
    #[arg(long, conflicts_with_all = ["uses", "tics", "player", "csv"])]
    compare: bool,
    /// Print every change of height as tic,sector,floor,ceiling
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw a plan with numbered steps, and height against time
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    stairs: Stairs,
    #[command(flatten)]
    data: Data,
}

/// A run as JSON. Its rows are too many to pass through a `Value`.
#[derive(Serialize)]
struct Played<'a> {
    map: &'a Name,
    #[serde(flatten)]
    choice: &'a Choice,
    #[serde(flatten)]
    run: &'a Run,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        // Warcraft's files are not needed, but a mistyped IWAD must not pass for one of them.
        self.data.search_path()?;
        let file = LevelFile::open(&self.file)?.over(&self.data.wads())?;
        let shot = self.stairs.shot();
        if let Some(svg) = &self.svg {
            check_svg(svg, &file.origin, &self.data)?;
        }
        if self.csv || shot.plan != Plan::default() {
            return self.play(&file, shot);
        }
        let outcome = if self.compare {
            self.report(&file, &shot, Level::compare, |it| !it.verdicts.is_empty())
        } else {
            self.report(&file, &shot, Level::explain, |it| !it.staircases.is_empty())
        }?;
        self.svg.iter().try_for_each(|svg| draw_all(&file, &shot, svg))?;
        Ok(outcome)
    }

    fn play(&self, file: &LevelFile, LevelShot { map, wishes, plan }: LevelShot) -> Result<Outcome> {
        let (level, choice) = file.map_for(map.as_deref(), &wishes, &plan.uses)?;
        let triggers: Vec<_> = level.triggers(&choice.profile).map(|it| it.line).collect();
        let mut plan = Plan { trace: self.csv || self.json, ..plan };
        if plan.uses.is_empty() {
            let lines = triggers.iter().map(|line| line.0.to_string()).collect::<Vec<_>>().join(", ");
            ensure!(!triggers.is_empty(), "{}: {} has no stair triggers", file.origin, level.name());
            ensure!(
                triggers.len() == 1 && (map.is_some() || file.wad.maps().len() == 1),
                "{}: say which line to play with --use LINE; the stair triggers of {} are {lines}",
                file.origin,
                level.name()
            );
            plan.uses.push(Use { line: triggers[0], tic: Tics(0) });
        }
        warn(file, level.name(), level.warnings());
        let run = level.run(&choice.profile, &plan).map_err(|fault| file.blame(fault))?;
        if let Some(svg) = &self.svg {
            let mut sheet = StairSheet::default();
            sheet.add(&level, &choice.profile, &plan)?;
            write(svg, |out| write!(out, "{sheet}"))?;
        }
        if self.json {
            let played = Played { map: level.name(), choice: &choice, run: &run };
            write(Path::new("-"), |out| {
                serde_json::to_writer(&mut *out, &played).map_err(Into::into).and_then(|()| writeln!(out))
            })?;
        } else if self.csv {
            write(Path::new("-"), |out| {
                writeln!(out, "{}", Row::CSV_HEADER)?;
                run.heights.iter().try_for_each(|row| writeln!(out, "{row}"))
            })?;
        } else {
            console::print(format_args!("{} ({}).\n{choice}\n\n{run}", level.name(), level.format()))?;
        }
        Ok(Outcome::Done)
    }

    /// Prints what `study` finds in each map. A damaged map does not keep the others from being reported.
    fn report<T: Display + Serialize + Send>(
        &self,
        file: &LevelFile,
        shot: &LevelShot,
        study: fn(&Level, &Choice) -> Result<T, doom::Error>,
        has_stairs: fn(&T) -> bool,
    ) -> Result<Outcome> {
        let asked = file.maps(shot.map.as_deref())?;
        // Of several maps, those without stairs share one line of text.
        let is_brief = asked.len() > 1 && !self.json;
        let studied =
            if is_brief { file.wad.candidates().map(Name::as_str).collect() } else { asked.clone() };
        let mut results = file.each_map(&studied, &shot.wishes, |level, choice| {
            Ok((level.name().clone(), level.warnings().to_vec(), study(&level, &choice)?))
        });
        if results.len() == asked.len() && results.iter().all(Result::is_err) {
            results.remove(0)?;
        }
        let (mut reports, mut without, mut failed) = (Vec::new(), asked, Vec::new());
        for (asked, result) in studied.into_iter().zip(results) {
            match result {
                Ok((name, mut warnings, report)) if is_brief && !has_stairs(&report) => {
                    warnings.retain(|warning| *warning == doom::Warning::Scripts);
                    warn(file, &name, &warnings);
                    continue;
                }
                Ok((name, warnings, report)) => {
                    warn(file, &name, &warnings);
                    reports.push(report);
                }
                Err(error) => {
                    console::error(&error);
                    failed.push(error.to_string());
                }
            }
            without.retain(|&name| name != asked);
        }
        if self.json {
            console::json(&json!({"maps": reports, "failed": failed}))?;
        } else {
            let mut parts: Vec<_> = reports.iter().map(T::to_string).collect();
            parts.extend(
                (!without.is_empty()).then(|| format!("No stair triggers in {}.", without.join(", "))),
            );
            console::print(parts.join("\n\n"))?;
        }
        Ok(Outcome::of(failed.len()))
    }
}

/// Draws each trigger as if it were the first to be used. The report has already named the maps that do not load.
fn draw_all(file: &LevelFile, shot: &LevelShot, output: &Path) -> Result<()> {
    let maps = file.each_map(&file.maps(shot.map.as_deref())?, &shot.wishes, |level, choice| {
        let has_stairs = level.triggers(&choice.profile).next().is_some();
        Ok(has_stairs.then_some((level, choice.profile)))
    });
    let mut sheet = StairSheet::default();
    for (level, profile) in maps.iter().flatten().flatten() {
        for trigger in level.triggers(profile) {
            let uses = vec![Use { line: trigger.line, tic: Tics(0) }];
            sheet.add(level, profile, &Plan { uses, ..Plan::default() })?;
        }
    }
    ensure!(!sheet.is_empty(), "{}: there are no stairs to draw", file.origin);
    write(output, |out| write!(out, "{sheet}"))
}

fn warn(file: &LevelFile, map: &Name, warnings: &[doom::Warning]) {
    warnings.iter().for_each(|warning| console::warning(format_args!("{}: {map}: {warning}", file.origin)));
}
