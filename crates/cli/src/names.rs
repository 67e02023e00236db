//! Where each output goes.

use std::{
    collections::HashSet,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use riser::export::{MARK_REACH, is_own_picture};

use crate::batch::Input;

/// A path in `folder` for each input. No two are the same, even on a disk that ignores letter case.
pub fn in_folder(folder: &Path, inputs: &[Input], extension: &str) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let name = |input: &Input| {
        let stem = input.relative().with_extension("");
        let numbered = |count: u32| {
            let mut name = stem.clone().into_os_string();
            name.push(if count > 1 { format!("-{count}.") } else { ".".into() } + extension);
            name
        };
        (1..)
            .map(numbered)
            .find(|name| taken.insert(name.to_string_lossy().to_lowercase()))
            .map(|name| folder.join(name))
    };
    inputs.iter().filter_map(name).collect()
}

/// An artist's `knight.png` often lies beside `knight.mdx`. A name of our own choosing replaces only our own work.
pub fn spare_strangers(output: &Path) -> Result<()> {
    let Ok(file) = File::open(output) else { return Ok(()) };
    let mut head = Vec::new();
    file.take(MARK_REACH as u64).read_to_end(&mut head)?;
    ensure!(
        head.is_empty() || is_own_picture(&head),
        "{} exists and was not drawn by Riser; name an output with -o",
        output.display()
    );
    Ok(())
}
