//! One module for each command.

pub mod check;
pub mod convert;
pub mod elevators;
pub mod extract;
pub mod info;
pub mod jass;
pub mod manual;
pub mod pose;
pub mod render;
pub mod stairs;

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::Path,
};

use anyhow::{Result, ensure};
use riser::assets::Origin;

use crate::options::Data;

/// How a command that ran to its end went.
pub enum Outcome {
    Done,
    PartlyFailed,
}

impl Outcome {
    pub fn of(failures: usize) -> Self {
        if failures == 0 { Self::Done } else { Self::PartlyFailed }
    }
}

fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes a file whole or not at all; for `-`, standard output.
fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !is_standard_output(path) {
        return Ok(riser::write_file(path, fill)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    Ok(fill(&mut out).and_then(|()| out.flush())?)
}

/// Refuses a name for `--svg` that would spoil the report or an input.
fn check_svg(svg: &Path, input: &Origin, data: &Data) -> Result<()> {
    ensure!(!is_standard_output(svg), "--svg takes a file's name, since the report goes to standard output");
    spare_inputs(svg, [input].into_iter().chain(&data.origins()))
}

/// Refuses an output that would replace one of the files that it is made from.
fn spare_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Origin>) -> Result<()> {
    let Ok(target) = fs::canonicalize(output) else { return Ok(()) };
    let is_target = |input: &Origin| matches!(input, Origin::File(path) if fs::canonicalize(path).is_ok_and(|path| path == target));
    ensure!(
        !inputs.into_iter().any(is_target),
        "{} is also an input; choose another name for the output",
        output.display()
    );
    Ok(())
}
