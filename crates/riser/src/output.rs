//! Writes a file whole, or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::NamedTempFile;

use crate::Error;

/// The drafts that are being written; `None` once they have been abandoned.
static DRAFTS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

/// Lets `fill` write a file, which takes the place of `path` only once it is complete. Missing folders are made.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    replace(path, fill).map_err(|fault| Error::Write { file: path.display().to_string(), fault })
}

/// Removes what [`write_file`] has under way, and makes it fail from now on. For a program that is interrupted.
pub fn abandon_writing() {
    let mut drafts = drafts();
    for draft in drafts.take().into_iter().flatten() {
        // It may just have taken its place.
        _ = fs::remove_file(draft);
    }
}

fn drafts() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let mut drafts = drafts();
    let drafts = drafts.as_mut().ok_or(io::ErrorKind::Interrupted)?;
    // Made by hand to get the usual permissions, where a temporary file's would be private.
    let draft =
        tempfile::Builder::new().prefix(".riser-").make_in(folder, |draft| File::create_new(draft))?;
    drafts.push(draft.path().into());
    Ok(draft)
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        fill(&mut out).and_then(|()| out.flush())
    };
    // A link is written through, and a device or a pipe is written to: neither is replaced.
    let target = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return fill(&File::create(path)?),
        Ok(_) if path.is_symlink() => &fs::canonicalize(path)?,
        _ => path,
    };
    let folder = target.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let draft = new_draft(folder)?;
    let name = draft.path().to_owned();
    let outcome = fill(draft.as_file()).and_then(|()| Ok(draft.persist(target)?));
    drafts().iter_mut().for_each(|drafts| drafts.retain(|it| *it != name));
    outcome.map(drop)
}
