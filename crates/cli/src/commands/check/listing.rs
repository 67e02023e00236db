//! Findings as text or JSON.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use riser::check::{Code, Finding, Input, Kind, Report, Rule, Severity};
use serde::Serialize;
use serde_json::{Value, json};

use super::fix::Fixed;
use crate::{
    commands::Outcome,
    console::{self, counted},
};

/// Among many files, one file lists this many findings of one code.
const REPEATS: usize = 5;

#[derive(Serialize)]
struct Explained<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    #[serde(flatten)]
    rule: Rule,
    fixable: bool,
}

#[derive(Default)]
pub struct Listing {
    /// The entries so far, if JSON is wanted.
    json: Option<Vec<Value>>,
    is_full: bool,
    /// A texture's findings come with each model that names it.
    said: HashSet<Finding>,
    explained: HashSet<Code>,
    kinds: BTreeMap<Kind, usize>,
    severities: BTreeMap<Severity, usize>,
    sequences: usize,
    unlisted: usize,
    fixable: usize,
    repaired: usize,
    unwritten: usize,
}

impl Listing {
    pub fn new(as_json: bool, is_full: bool) -> Self {
        Self { json: as_json.then(Vec::new), is_full, ..Self::default() }
    }

    pub fn add(&mut self, input: &Input, mut report: Report, fixed: Option<Fixed>) -> Result<()> {
        report.findings.retain(|it| it.code.rule().topic != "Textures" || self.said.insert(it.clone()));
        *self.kinds.entry(report.kind).or_default() += 1;
        self.sequences += report.sequences_played;
        for finding in &report.findings {
            *self.severities.entry(finding.severity()).or_default() += 1;
            self.fixable += usize::from(finding.code.is_repaired() && fixed.is_none());
        }
        let fixed = fixed.and_then(|fixed| fixed.map_err(|error| self.fail(error)).ok());
        self.repaired += usize::from(fixed.is_some());

        if let Some(files) = &mut self.json {
            let findings = report.findings.iter().map(|finding| Explained {
                finding,
                rule: finding.code.rule(),
                fixable: finding.code.is_repaired(),
            });
            let mut entry = json!(report);
            (entry["input"], entry["findings"]) = (json!(input.label), json!(findings.collect::<Vec<_>>()));
            if let Some((output, changes)) = fixed {
                (entry["output"], entry["changes"]) = (json!(output.to_string_lossy()), json!(changes));
            }
            files.push(entry);
            return Ok(());
        }
        let mut lines = Vec::new();
        if let Some((output, changes)) = fixed {
            lines.extend(changes.iter().map(|change| format!("{}: {change}", input.label)));
            lines.push(format!(
                "{}: wrote {} with {}",
                input.label,
                output.display(),
                counted(changes.len(), "change")
            ));
        }
        report.findings.chunk_by(|a, b| a.code == b.code).for_each(|alike| lines.extend(self.lines(alike)));
        if !lines.is_empty() {
            console::print(lines.join("\n"))?;
        }
        Ok(())
    }

    fn fail(&mut self, error: anyhow::Error) {
        console::error(error);
        self.unwritten += 1;
    }

    /// Findings of one code, and what it means if this is its first time.
    fn lines(&mut self, alike: &[Finding]) -> Vec<String> {
        let code = alike[0].code;
        let Rule { severity, effect, repair, .. } = code.rule();
        let most = match severity {
            _ if self.is_full => usize::MAX,
            Severity::Note if code != Code::UnusedImport && code != Code::NotChecked => 0,
            _ => REPEATS,
        };
        let mut lines: Vec<_> = alike.iter().take(most).map(Finding::to_string).collect();
        self.unlisted += alike.len() - lines.len();
        if !lines.is_empty() && self.explained.insert(code) {
            let offer = if code.is_repaired() { " --fix does that." } else { "" };
            lines.push(format!("    In the game: {effect}\n    Repair: {repair}{offer}"));
        }
        lines
    }

    pub fn finish(self) -> Result<Outcome> {
        let count = |severity| self.severities.get(&severity).copied().unwrap_or(0);
        let [errors, severe, warnings, notes] =
            [Severity::Error, Severity::Severe, Severity::Warning, Severity::Note].map(count);
        if let Some(files) = &self.json {
            let summary = json!({"errors": errors, "severe": severe, "warnings": warnings, "notes": notes});
            console::json(&json!({"files": files, "summary": summary}))?;
        } else {
            let mut done: Vec<_> =
                self.kinds.iter().map(|(kind, &count)| counted(count, &kind.to_string())).collect();
            done.extend((self.sequences > 0).then(|| counted(self.sequences, "sequence") + " played"));
            done.extend((self.repaired > 0).then(|| format!("{} repaired", self.repaired)));
            let [errors, warnings, notes] =
                [counted(errors, "error"), counted(warnings, "warning"), counted(notes, "note")];
            let mut parts =
                vec![format!("{}: {errors}, {severe} severe, {warnings}, {notes}", done.join(", "))];
            parts.extend((self.unlisted > 0).then(|| format!("--all lists {} more", self.unlisted)));
            parts.extend((self.fixable > 0).then(|| format!("--fix repairs {}", self.fixable)));
            console::print(parts.join("; "))?;
        }
        Ok(Outcome::of(errors + self.unwritten))
    }
}
