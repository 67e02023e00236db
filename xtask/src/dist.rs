//! The archive that a release ships.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::{self, File},
    io,
    path::Path,
    process::Command,
};

use anyhow::{Result, ensure};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::root;

const SHIPPED: [&str; 5] = ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs", "examples"];

/// Builds the command, and the viewer unless it is left out, and packs them with the manual and the examples.
pub fn build(with_viewer: bool) -> Result<()> {
    let programs = [("riser-cli", "riser"), ("riser-viewer", "riser-viewer")];
    let programs = &programs[..=usize::from(with_viewer)];
    let target = root().join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--release", "--target-dir"]).arg(&target);
    cargo.args(programs.iter().flat_map(|(package, _)| ["--package", package]));
    ensure!(cargo.status()?.success(), "the build failed");

    let name = format!("riser-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let path = target.join(format!("{name}.zip"));
    let mut archive = ZipWriter::new(File::create(&path)?);
    for program in programs.iter().map(|(_, program)| format!("{program}{EXE_SUFFIX}")) {
        add(&mut archive, &target.join("release").join(&program), &format!("{name}/{program}"), 0o755)?;
    }
    for file in SHIPPED {
        add(&mut archive, &root().join(file), &format!("{name}/{file}"), 0o644)?;
    }
    archive.finish()?;
    println!("{}", fs::canonicalize(path)?.display());
    Ok(())
}

/// Adds a file, or all that is in a folder.
fn add(archive: &mut ZipWriter<File>, path: &Path, name: &str, mode: u32) -> Result<()> {
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            add(archive, &entry.path(), &format!("{name}/{}", entry.file_name().display()), mode)?;
        }
    } else {
        archive.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        io::copy(&mut File::open(path)?, archive)?;
    }
    Ok(())
}
