//! The files that a user names, and the homes in which their own files are sought.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Mount, Origin, SearchPath};
use crate::name;
use crate::{Archive, FileError, FileFault};

/// A file that the user asked for.
#[derive(Clone, Debug)]
pub struct Opened {
    /// Its content.
    pub bytes: Vec<u8>,
    /// Where it lies; this displays as its name.
    pub origin: Origin,
    /// The search path with the file's home added.
    pub search: SearchPath,
}

impl Opened {
    /// The file's name without folders or extension, fit to name an output after it.
    pub fn stem(&self) -> PathBuf {
        let path = match &self.origin {
            Origin::File(path) => path.clone(),
            Origin::Member { name, .. } => name::safe_path(name),
        };
        path.file_stem().unwrap_or_default().into()
    }
}

/// A file in a folder or archive, not yet read.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Its path below the folder or in the archive, safe to join to an output folder.
    pub relative: PathBuf,
    /// Where it lies.
    pub origin: Origin,
    root: Option<Arc<Path>>,
}

impl Listed {
    /// Lists the files with these extensions in an archive, or in a folder and those below it, by name.
    /// Links to folders are not followed.
    pub fn list(path: impl AsRef<Path>, extensions: &[&str]) -> Result<Vec<Self>, FileError> {
        let path = path.as_ref();
        let mut files = if path.is_dir() {
            in_folder(path, extensions)?
        } else {
            in_archive(&Archive::open(path)?, extensions)
        };
        files.sort_by(|a, b| a.relative.cmp(&b.relative));
        Ok(files)
    }

    /// Reads the file. The listed folder is searched too, after its own.
    pub fn open(&self, base: &SearchPath) -> Result<Opened, FileError> {
        let mut search = base.clone();
        search.mounts.extend(self.root.clone().map(Mount::Folder));
        search.into_opened(self.origin.clone())
    }
}

fn in_folder(root: &Path, extensions: &[&str]) -> Result<Vec<Listed>, FileError> {
    let shared_root: Arc<Path> = root.into();
    let mut files = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(below) = pending.pop() {
        let folder = root.join(&below);
        let failed = |error| FileFault::from(error).at(folder.display());
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let file = entry.file_name();
            let relative = below.join(&file);
            if entry.file_type().map_err(failed)?.is_dir() {
                pending.push(relative);
            } else if is_wanted(file.as_encoded_bytes(), extensions) {
                files.push(Listed {
                    relative,
                    origin: Origin::File(entry.path()),
                    root: Some(shared_root.clone()),
                });
            }
        }
    }
    Ok(files)
}

fn in_archive(archive: &Archive, extensions: &[&str]) -> Vec<Listed> {
    let files = archive
        .members()
        .into_iter()
        .filter(|member| is_wanted(member.path.as_os_str().as_encoded_bytes(), extensions));
    files
        .map(|member| {
            let origin = Origin::Member { archive: archive.clone(), name: member.name };
            Listed { relative: member.path, origin, root: None }
        })
        .collect()
}

/// macOS leaves a `._` file of metadata beside each file that it copies to another system.
fn is_wanted(file: &[u8], extensions: &[&str]) -> bool {
    name::has_extension(file, extensions) && !file.starts_with(b"._")
}

impl SearchPath {
    /// Reads what a user typed: a path, or `ARCHIVE:inner\path` unless a file has that whole name.
    pub fn open(&self, typed: impl AsRef<Path>) -> Result<Opened, FileError> {
        let typed = typed.as_ref();
        let origin = match split_member(typed) {
            Some((archive, inner)) => {
                let archive = Archive::open(archive)?;
                let mut alone = Self::default();
                alone.mount_archive(archive);
                alone.locate(inner).ok_or_else(|| FileFault::Missing.at(typed.display()))?
            }
            None => Origin::File(typed.to_owned()),
        };
        self.clone().into_opened(origin)
    }

    fn into_opened(mut self, origin: Origin) -> Result<Opened, FileError> {
        let bytes = origin.read()?;
        match &origin {
            Origin::Member { archive, .. } => self.mount_archive(archive.clone()),
            Origin::File(path) => {
                let home: Arc<Path> = path.parent().unwrap_or(Path::new("")).into();
                // A match by the tail of a name is a guess: it loses to the user's exact matches, but
                // beats the stock file that it was presumably made to replace.
                self.mounts.insert(self.above_stock().unwrap_or(0), Mount::Beside(home.clone()));
                self.mounts.push(Mount::Folder(home));
                // Within a map, names start at its root, as they do in the game.
                self.mounts.extend(map_root(path).map(|root| Mount::Folder(root.into())));
            }
        }
        Ok(Opened { bytes, origin, search: self })
    }
}

/// Splits at the first colon that follows a file's name. A drive letter is no file, so its colon is passed.
fn split_member(typed: &Path) -> Option<(&Path, &str)> {
    let text = typed.to_str().filter(|_| !typed.exists())?;
    let mut splits =
        text.match_indices(':').map(|(colon, _)| (Path::new(&text[..colon]), &text[colon + 1..]));
    splits.find(|(archive, _)| archive.is_file())
}

/// The root of the unpacked map in which a file lies, if it lies in one.
fn map_root(file: &Path) -> Option<PathBuf> {
    let file = dunce::canonicalize(file).ok()?;
    let root = file.ancestors().skip(1).find_map(|folder| {
        let name = folder.file_name()?;
        if name.eq_ignore_ascii_case("war3mapImported") {
            return folder.parent();
        }
        let is_map = name::has_extension(name.as_encoded_bytes(), &["w3x", "w3m", "w3n"])
            || ["war3map.w3i", "war3map.w3e", "war3map.j"].iter().any(|part| folder.join(part).is_file());
        is_map.then_some(folder)
    });
    root.map(Path::to_owned)
}
