//! Where repaired models go.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use clap::Args;
use riser::{
    assets::{Opened, Origin},
    check::{Change, Checker, Input, Repaired, Report},
};

use crate::commands::spare_inputs;

#[derive(Args)]
#[command(next_help_heading = "Repair")]
pub struct Fix {
    /// Make the safe repairs to models, and report what remains. knight.mdx gives knight.fixed.mdx
    #[arg(long)]
    fix: bool,
    /// Replace the models instead
    #[arg(long, requires = "fix")]
    in_place: bool,
    /// Write them to this folder instead; for one model, it may be a file's name
    #[arg(short, long, value_name = "PATH", requires = "fix", conflicts_with = "in_place")]
    output: Option<PathBuf>,
}

/// The file that was written, and how it differs from the old.
pub type Fixed = Result<(PathBuf, Vec<Change>)>;

impl Fix {
    pub fn refuse_clashes(&self, inputs: &[Input]) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        ensure!(
            inputs.len() == 1 || !names_a_model(output),
            "-o must be a folder when there are several files"
        );
        let mut taken = HashSet::new();
        for Input { relative, .. } in inputs.iter().filter(|input| names_a_model(&input.relative)) {
            ensure!(
                taken.insert(relative),
                "two models would be written to {}",
                output.join(relative).display()
            );
        }
        Ok(())
    }

    /// Checks an input; or, once it has been repaired, the new file.
    pub fn check(&self, checker: &Checker, input: &Input) -> (Report, Option<Fixed>) {
        let file = (self.fix && input.is_plain_file()).then(|| input.open().ok()).flatten();
        let Some(file) = file else { return (checker.check(input), None) };
        let Some(repaired) = checker.repair(&file) else { return (checker.check_file(&file), None) };
        match self.write(input, &file.origin, &repaired) {
            Ok(path) => {
                let new = Opened { bytes: repaired.bytes, origin: Origin::File(path.clone()), ..file };
                (checker.check_file(&new), Some(Ok((path, repaired.changes))))
            }
            Err(error) => (checker.check_file(&file), Some(Err(error))),
        }
    }

    fn write(&self, input: &Input, origin: &Origin, repaired: &Repaired) -> Result<PathBuf> {
        let path = match (&self.output, origin, repaired.loss) {
            (Some(file), ..) if names_a_model(file) => {
                let is_alike = file
                    .extension()
                    .zip(input.relative.extension())
                    .is_none_or(|(a, b)| a.eq_ignore_ascii_case(b));
                ensure!(
                    is_alike,
                    "{origin}: --fix keeps the format; change it afterwards with riser convert"
                );
                file.clone()
            }
            (Some(folder), ..) => folder.join(&input.relative),
            (None, Origin::Member { .. }, _) => {
                bail!("{origin}: archives are not changed; name a folder with -o")
            }
            (None, _, Some(loss)) if self.in_place => {
                bail!(
                    "{origin}: not replaced, since that would lose {loss}; leave out --in-place to get a new file"
                )
            }
            (None, Origin::File(path), _) if self.in_place => path.clone(),
            (None, Origin::File(path), _) => {
                path.with_extension("fixed").with_added_extension(path.extension().unwrap_or_default())
            }
        };
        if !self.in_place {
            spare_inputs(&path, [origin])?;
        }
        riser::write_file(&path, |out| out.write_all(&repaired.bytes))?;
        Ok(path)
    }
}

fn names_a_model(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| riser::assets::MODEL_EXTENSIONS.iter().any(|it| found.eq_ignore_ascii_case(it)))
}
