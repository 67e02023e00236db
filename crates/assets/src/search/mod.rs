//! The one place where a file's name becomes its bytes.

mod folders;
mod game;
mod input;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::folders::Folders;
pub use self::game::Edition;
pub use self::input::{Listed, Opened};
use crate::name::{self, MODEL_EXTENSIONS};
use crate::{Archive, FileError, FileFault, MAX_MEMBER_BYTES};

/// Folders and archives in which files are looked up as the game does it.
///
/// A clone is cheap and shares the open archives and folder listings, so each model of a batch can
/// extend one base with its own home. A folder is listed once, when a name first passes through it.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    edition: Edition,
    /// The last one wins.
    mounts: Vec<Mount>,
    folders: Arc<Folders>,
}

#[derive(Clone, Debug)]
enum Mount {
    Folder(Arc<Path>),
    /// A model's own folder, where a name may have lost its leading folders.
    Beside(Arc<Path>),
    Archive(Archive),
    /// One of the game's own archives, or a tileset's.
    Stock(Archive),
}

/// A file that was looked up and read.
#[derive(Clone, Debug)]
pub struct Found {
    /// Its content.
    pub bytes: Vec<u8>,
    /// Where it lies.
    pub origin: Origin,
}

/// Where a file lies. It displays as a path or as `ARCHIVE:member`, and serves as the key of a cache.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A file on disk.
    File(PathBuf),
    /// A member of an archive.
    Member {
        /// The archive.
        archive: Archive,
        /// The name under which it holds the file.
        name: Vec<u8>,
    },
}

impl Origin {
    /// Reads the file.
    pub fn read(&self) -> Result<Vec<u8>, FileError> {
        match self {
            Self::File(path) => read_file(path).map_err(|fault| fault.at(self)),
            Self::Member { archive, name } => archive.read(name),
        }
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, FileFault> {
    let (file, limit) = (File::open(path)?, u64::from(MAX_MEMBER_BYTES));
    let length = file.metadata()?.len();
    if length > limit {
        return Err(FileFault::TooLong);
    }
    // A pipe or a device states no length, and may have no end.
    let mut bytes = Vec::with_capacity(length as usize);
    match file.take(limit + 1).read_to_end(&mut bytes)? as u64 {
        count if count > limit => Err(FileFault::TooLong),
        _ if bytes.starts_with(b"version https://git-lfs.") => Err(FileFault::LfsPointer),
        _ => Ok(bytes),
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Member { archive, name } => f.pad(&archive.describe(name)),
        }
    }
}

impl SearchPath {
    /// An empty search path that will mount only the stock archives of this edition.
    pub fn new(edition: Edition) -> Self {
        Self { edition, ..Self::default() }
    }

    /// Adds a folder, an archive, a map or a game install. It wins over everything mounted before.
    pub fn mount(&mut self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        if path.is_dir() {
            self.mount_install(path)?;
            self.mounts.push(Mount::Folder(path.into()));
            Ok(())
        } else {
            self.mount_archive_file(path)
        }
    }

    /// Adds an archive that is already open. It wins over everything mounted before.
    pub fn mount_archive(&mut self, archive: Archive) {
        self.mounts.push(Mount::Archive(archive));
    }

    /// Finds and reads a file. It is an error only if the file is there and cannot be read.
    pub fn read(&self, name: impl AsRef<[u8]>) -> Result<Option<Found>, FileError> {
        self.locate(name).map(|origin| Ok(Found { bytes: origin.read()?, origin })).transpose()
    }

    /// Finds a file without reading it.
    ///
    /// Letter case, the kind of slash, doubled slashes and stray spaces do not matter. If no mount has
    /// the given extension, a texture is sought as `.blp`, `.tga`, `.dds` and `.png`, and a model as
    /// `.mdx` and `.mdl`.
    pub fn locate(&self, name: impl AsRef<[u8]>) -> Option<Origin> {
        let name = name.as_ref();
        let best_first = || self.mounts.iter().rev();
        best_first().find_map(|mount| self.find_in(mount, name)).or_else(|| {
            name::substitutes(&name::tidy(name)).find_map(|substitute| {
                let mut found = best_first().filter_map(|mount| self.find_in(mount, &substitute));
                found.find(|origin| !self.is_rendered_picture(origin))
            })
        })
    }

    fn find_in(&self, mount: &Mount, name: &[u8]) -> Option<Origin> {
        let parts: Vec<_> = name::parts(name).collect();
        match mount {
            Mount::Folder(root) => self.folders.find(root, &parts).map(Origin::File),
            Mount::Beside(root) => {
                (1..parts.len()).find_map(|lost| self.folders.find(root, &parts[lost..])).map(Origin::File)
            }
            Mount::Archive(archive) | Mount::Stock(archive) => {
                archive.spelling(name).map(|name| Origin::Member { archive: archive.clone(), name })
            }
        }
    }

    /// `knight.png` beside `knight.mdx` is a picture of the model, and must not stand in for `knight.blp`.
    fn is_rendered_picture(&self, origin: &Origin) -> bool {
        let Origin::File(path) = origin else { return false };
        let (Some(folder), Some(file)) = (path.parent(), path.file_name()) else { return false };
        let file = file.as_encoded_bytes();
        let has_model =
            |extension| self.folders.find(folder, &[&name::with_extension(file, extension)]).is_some();
        name::has_extension(file, &["png"]) && MODEL_EXTENSIONS.into_iter().any(has_model)
    }

    /// The place in `mounts` just above the game's own files, if there are any.
    fn above_stock(&self) -> Option<usize> {
        self.mounts.iter().rposition(|mount| matches!(mount, Mount::Stock(_))).map(|top| top + 1)
    }
}
