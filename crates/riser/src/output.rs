//! Writes a file whole, or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use crate::Error;

/// Lets `fill` write a file, which takes the place of `path` only once it is complete. Missing folders are made.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    replace(path, fill).map_err(|fault| Error::Write { file: path.display().to_string(), fault })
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
    // Made by hand to get the usual permissions, where a temporary file's would be private.
    let draft =
        tempfile::Builder::new().prefix(".riser-").make_in(folder, |draft| File::create_new(draft))?;
    fill(draft.as_file())?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
