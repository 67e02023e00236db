//! Results go to standard output; warnings, errors and progress to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riser::scene::{Report, Role};
use serde_json::Value;

/// Names come from strangers' files, and must not reach a terminal as control codes.
fn harmless(text: impl Display) -> String {
    text.to_string()
        .replace(|letter: char| letter.is_control() && letter != '\n' && letter != '\t', "\u{fffd}")
}

pub fn print(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{}", harmless(text).trim_end())
}

/// One line of a script's output, spaces and all.
pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{}", harmless(text))
}

pub fn json(document: &Value) -> io::Result<()> {
    io::stdout().lock().write_all(format!("{document:#}\n").as_bytes())
}

/// A number for JSON, with the digits that it has in 32 bits and no more.
pub fn number(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

pub fn warning(text: impl Display) {
    remark("warning", text);
}

pub fn error(text: impl Display) {
    remark("error", text);
}

fn remark(kind: &str, text: impl Display) {
    // With standard error gone, there is nowhere left to complain.
    _ = io::stderr().write_all(format!("{kind}: {}\n", harmless(text)).as_bytes());
}

/// All that a job on one file has to say.
pub fn report(file: impl Display, report: &Report) {
    warnings(&file, &report.warnings);
    missing_files(file, report.missing().map(|file| (file.name.as_str(), file.role)));
}

pub fn warnings(file: impl Display, all: &[String]) {
    all.iter().for_each(|text| warning(format_args!("{file}: {text}")));
}

/// One warning for all the files that were not found.
pub fn missing_files<'a>(subject: impl Display, files: impl Iterator<Item = (&'a str, Role)>) {
    const LISTED: usize = 12;
    let mut lines: Vec<_> = files.map(|(name, role)| format!("  {role:8}{name}")).collect();
    let count = lines.len();
    if count > LISTED + 1 {
        lines.splice(LISTED.., [format!("  and {} more, which --json lists", count - LISTED)]);
    }
    if count > 0 {
        warning(format_args!(
            "{subject}: {} not found; stand-ins are drawn for textures, and the rest is left out\n{}\n  \
             Add your Warcraft III folder, the map or a folder of files with --data PATH, or set RISER_DATA.",
            counted(count, "file"),
            lines.join("\n"),
        ));
    }
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The last line of a batch.
pub fn tally(folder: impl Display, done: String, failures: usize) -> String {
    if failures == 0 { format!("{folder}: {done}") } else { format!("{folder}: {done}; {failures} failed") }
}

/// Rows under a heading, in columns as wide as their cells; nothing if there are no rows.
pub fn table<const N: usize>(heading: &str, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("  {}\n", cells.join("  ").trim_end())
    };
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{heading}\n{}", rows.iter().map(line).collect::<String>())
    }
}

/// A bar that shows on a terminal, once the work has proved long, and leaves nothing behind.
pub struct Progress(ProgressBar);

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(300);

    pub fn new(total: usize, unit: &str) -> Self {
        let template = format!("{{bar:40}} {{pos}}/{{len}} {unit}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
        bar.set_length(total as u64);
        Self(bar)
    }

    pub fn reach(&self, done: usize) {
        if self.0.is_hidden() && self.0.elapsed() > Self::PATIENCE {
            self.0.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        self.0.set_position(done as u64);
    }

    /// Prints something without tearing the bar.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
