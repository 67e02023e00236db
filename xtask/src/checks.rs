//! The page of `riser check`: its manual, and a table of codes for each topic.

use std::fmt::Write;

use anyhow::Result;
use riser::check::{Code, Rule};

use crate::Generated;

pub fn page() -> Result<Generated> {
    let mut page = String::from(include_str!("../checks.md"));
    for topic in Code::ALL.chunk_by(|a, b| a.rule().topic == b.rule().topic) {
        writeln!(page, "\n### {}\n", topic[0].rule().topic)?;
        writeln!(
            page,
            "| Code | Severity | Basis | When | In the game | Repair |\n|---|---|---|---|---|---|"
        )?;
        for code in topic {
            let Rule { severity, certainty, condition, effect, repair, .. } = code.rule();
            let fix = if code.is_repaired() { " `--fix` does that." } else { "" };
            writeln!(
                page,
                "| `{code}` | {severity} | {certainty} | {condition} | {effect} | {repair}{fix} |"
            )?;
        }
    }
    Ok(("docs/checks.md".into(), page.into()))
}
