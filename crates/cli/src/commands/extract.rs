//! `riser extract`

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Result, bail, ensure};
use clap::Args;
use riser::{
    Content,
    assets::{Archive, Origin, SearchPath, safe_path},
};
use serde_json::json;

use super::{Outcome, is_standard_output, spare_inputs, write};
use crate::{
    batch,
    console::{self, counted},
};

/// Any number of names can share one member's bytes, so a small archive could fill a disk.
const MOST_GIB: u64 = 4;

#[derive(Args)]
pub struct Arguments {
    /// An MPQ archive or a map
    archive: PathBuf,
    /// The files to unpack, as `riser info` lists them [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<OsString>,
    /// The folder to unpack into, or - for standard output [default: the archive's name]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print what was unpacked as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let shown = self.archive.display();
        let archive = match riser::open(&SearchPath::default(), &self.archive) {
            Ok(Content::Archive(archive)) => archive,
            // Says why it is no archive, where `open` would say why it is no model.
            _ => Archive::open(&self.archive)?,
        };
        if let Some(name) = self.names.iter().find(|name| !archive.contains(name.as_encoded_bytes())) {
            bail!("{shown} has no file called {}; `riser info` lists those that it has", name.display());
        }
        let folder = self
            .output
            .clone()
            .unwrap_or_else(|| safe_path(self.archive.file_stem().unwrap_or_default().as_encoded_bytes()));
        if is_standard_output(&folder) {
            ensure!(!self.names.is_empty() && !self.json, "-o - needs the name of a file, and no --json");
            for name in &self.names {
                let bytes = archive.read(name.as_encoded_bytes())?;
                write(&folder, |out| out.write_all(&bytes))?;
            }
            return Ok(Outcome::Done);
        }
        // An earlier extraction may have been edited since.
        ensure!(
            self.output.is_some() || !folder.exists(),
            "{} exists; name a folder with -o to unpack into it",
            folder.display()
        );
        self.unpack(&archive, &folder)
    }

    fn unpack(&self, archive: &Archive, folder: &Path) -> Result<Outcome> {
        let named = self
            .names
            .iter()
            .map(|name| name.as_encoded_bytes())
            .map(|name| (name.to_vec(), folder.join(safe_path(name))));
        let all =
            || archive.members().into_iter().map(|member| (member.name, folder.join(member.path))).collect();
        let jobs: Vec<_> = if self.names.is_empty() { all() } else { named.collect() };
        let (source, mut written, mut failed) = (Origin::File(self.archive.clone()), Vec::new(), Vec::new());
        let total = AtomicU64::new(0);
        let unpack = |(): &mut (), (name, path): &(Vec<u8>, PathBuf)| {
            ensure!(
                total.load(Relaxed) < MOST_GIB << 30,
                "{}: left out, since the limit of {MOST_GIB} GiB has been unpacked",
                path.display()
            );
            let bytes = archive.read(name)?;
            total.fetch_add(bytes.len() as u64, Relaxed);
            spare_inputs(path, [&source])?;
            write(path, |out| out.write_all(&bytes))
        };
        batch::run(
            &jobs,
            "files",
            || (),
            unpack,
            |(_, path), result| {
                match result.inspect_err(|error| console::error(error)) {
                    Ok(()) => written.push(path.to_string_lossy().into_owned()),
                    Err(error) => failed.push(error.to_string()),
                }
                Ok(())
            },
        )?;
        if self.json {
            console::json(&json!({"files": written, "failed": failed}))?;
        } else {
            console::print(console::tally(folder.display(), counted(written.len(), "file"), failed.len()))?;
        }
        Ok(Outcome::of(failed.len()))
    }
}
