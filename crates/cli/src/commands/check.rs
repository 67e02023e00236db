//! `riser check`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use riser::{
    Sweep,
    assets::{MODEL_EXTENSIONS, SearchPath},
    play::{Model, Rules},
};
use serde_json::json;

use super::Outcome;
use crate::{
    batch::{self, Input},
    console::{self, counted},
    options::Data,
    values,
};

#[derive(Args)]
pub struct Arguments {
    /// Models, or folders and archives of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also play every sequence, with effects
    #[arg(long)]
    play: bool,
    /// Whose reading of the format to follow
    #[arg(long, value_name = "game|openwciii", default_value = "game", value_parser = values::rules)]
    rules: Rules,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let (search, inputs) = (self.data.search_path()?, batch::inputs(&self.paths, &MODEL_EXTENSIONS)?);
        let (mut models, mut sequences, mut failed, mut warned) = (Vec::new(), 0, 0, 0);
        batch::run(
            &inputs,
            "models",
            || (),
            |(), input| self.check(input, &search),
            |input, found| {
                let Sweep { errors, report, .. } = &found;
                sequences += found.sequences;
                failed += usize::from(!errors.is_empty());
                warned += usize::from(!report.warnings.is_empty());
                if self.json {
                    models.push(json!({
                        "input": input.label(), "errors": errors, "warnings": report.warnings,
                        "sequences_played": found.sequences, "most_quads": found.most_quads,
                    }));
                    return Ok(());
                }
                let mut findings = errors
                    .iter()
                    .map(|it| ("error", it))
                    .chain(report.warnings.iter().map(|it| ("warning", it)));
                Ok(findings.try_for_each(|(severity, finding)| {
                    console::print(format_args!("{}: {severity}: {finding}", input.label()))
                })?)
            },
        )?;
        if self.json {
            console::json(&json!({"models": models}))?;
        } else {
            let played = if self.play {
                format!(", {} played", counted(sequences, "sequence"))
            } else {
                String::new()
            };
            console::print(format_args!(
                "{}{played}: {failed} with errors, {warned} with warnings",
                counted(inputs.len(), "model")
            ))?;
        }
        Ok(Outcome::of(failed))
    }

    fn check(&self, input: &Input, search: &SearchPath) -> Sweep {
        let file = match input.open(search) {
            Ok(file) => file,
            Err(error) => {
                let error = error.to_string();
                let fault = error.strip_prefix(&format!("{}: ", input.label())).unwrap_or(&error);
                return Sweep { errors: vec![fault.into()], ..Sweep::default() };
            }
        };
        let mut found = if self.play { riser::sweep(&file, self.rules) } else { Sweep::default() };
        if !self.play {
            Model::compile(&file.document, self.rules)
                .warnings()
                .iter()
                .for_each(|warning| found.report.warn(warning));
        }
        file.warnings.iter().for_each(|warning| found.report.warn(warning));
        found
    }
}
