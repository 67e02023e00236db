//! What is said about a batch that writes a file for each input.

use std::{cmp::Reverse, collections::BTreeMap, path::Path};

use anyhow::Result;
use riser::scene::{Dependency, Report};
use serde_json::{Value, json};

use super::Input;
use crate::{
    commands::Outcome,
    console::{self, counted},
};

/// One output, as JSON.
pub fn written(input: &Input, output: &Path, report: &Report) -> Value {
    json!({
        "input": input.label(),
        "output": output.to_string_lossy(),
        "missing": report.missing().map(|file| &file.name).collect::<Vec<_>>(),
        "warnings": report.warnings,
    })
}

#[derive(Default)]
pub struct Tally {
    written: Vec<Value>,
    failed: Vec<Value>,
    /// How many inputs lack a file.
    lacking: usize,
    /// Each such file by its name in lower case, with how many lack it.
    missing: BTreeMap<String, (usize, Dependency)>,
}

impl Tally {
    /// Counts a result, and prints its warnings or its error. Missing files wait for the end.
    pub fn add(&mut self, input: &Input, result: Result<(Value, Report)>) {
        match result {
            Ok((written, report)) => {
                console::warnings(input.label(), &report.warnings);
                self.lacking += usize::from(report.missing().next().is_some());
                for file in report.missing() {
                    self.missing.entry(file.name.to_lowercase()).or_insert_with(|| (0, file.clone())).0 += 1;
                }
                self.written.push(written);
            }
            Err(error) => {
                console::error(&error);
                self.failed.push(json!({"input": input.label(), "error": error.to_string()}));
            }
        }
    }

    pub fn finish(self, folder: &Path, noun: &str, as_json: bool) -> Result<Outcome> {
        let mut missing: Vec<_> = self.missing.into_values().collect();
        missing.sort_by_key(|&(users, _)| Reverse(users));
        console::missing_files(
            counted(self.lacking, "model"),
            missing.iter().map(|(_, file)| (file.name.as_str(), file.role)),
        );
        if as_json {
            console::json(&json!({format!("{noun}s"): self.written, "failed": self.failed}))?;
        } else {
            console::print(console::tally(
                folder.display(),
                counted(self.written.len(), noun),
                self.failed.len(),
            ))?;
        }
        Ok(Outcome::of(self.failed.len()))
    }
}
