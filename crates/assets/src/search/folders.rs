//! Finds files on disk whatever their letter case, listing only the folders that a name passes through.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::name;

/// A folder's entries by [`name::key`]. Several share a key where the file system tells cases apart.
type Listing = HashMap<String, Vec<OsString>>;

/// The listings made so far, shared by a search path and all that are cloned from it.
#[derive(Debug, Default)]
pub(super) struct Folders(Mutex<HashMap<PathBuf, Arc<OnceLock<Listing>>>>);

impl Folders {
    /// Only listed entries are followed, so no name leads out of `folder`.
    pub fn find(&self, folder: &Path, parts: &[&[u8]]) -> Option<PathBuf> {
        let (part, rest) = parts.split_first()?;
        let listing = self.slot(folder);
        let entries = listing.get_or_init(|| list(folder)).get(&name::key(part))?;
        let is_exact = |entry: &&OsString| entry.as_encoded_bytes() == *part;
        let best_first =
            entries.iter().filter(is_exact).chain(entries.iter().filter(|entry| !is_exact(entry)));
        best_first.map(|entry| folder.join(entry)).find_map(|path| {
            if rest.is_empty() { path.is_file().then_some(path) } else { self.find(&path, rest) }
        })
    }

    fn slot(&self, folder: &Path) -> Arc<OnceLock<Listing>> {
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(listings.entry(folder.to_owned()).or_default())
    }
}

fn list(folder: &Path) -> Listing {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let entry = entry.file_name();
        listing.entry(name::key(entry.as_encoded_bytes())).or_default().push(entry);
    }
    listing.values_mut().for_each(|entries| entries.sort());
    listing
}
