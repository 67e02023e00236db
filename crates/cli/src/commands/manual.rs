//! `riser completions` and `riser manual`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Outcome, write};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  riser completions bash > ~/.local/share/bash-completion/completions/riser"
)]
pub struct Completions {
    /// Whose syntax to use
    shell: Shell,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  riser manual ~/.local/share/man/man1")]
pub struct Manual {
    /// Where riser.1 and a page for each command go
    folder: PathBuf,
}

impl Completions {
    pub fn run(self, mut riser: Command) -> Result<Outcome> {
        // Into memory first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut riser, "riser", &mut script);
        write("-".as_ref(), |out| out.write_all(&script))?;
        Ok(Outcome::Done)
    }
}

impl Manual {
    pub fn run(self, riser: Command) -> Result<Outcome> {
        let mut riser = riser.disable_help_subcommand(true);
        riser.build();
        for page in riser.get_subcommands().chain([&riser]).cloned().map(Man::new) {
            write(&self.folder.join(page.get_filename()), |out| page.render(out))?;
        }
        Ok(Outcome::Done)
    }
}
