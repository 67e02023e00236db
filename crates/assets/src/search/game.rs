//! The game's own archives, and the order in which it stacks them.

use std::path::Path;
use std::str::FromStr;

use super::{Mount, Origin, SearchPath};
use crate::{Archive, FileError, FileFault};

/// Which of the game's archives are visible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    /// The original game, `roc`: the expansion's archives are hidden.
    ReignOfChaos,
    /// The expansion, `tft`.
    #[default]
    FrozenThrone,
}

impl FromStr for Edition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "roc" => Ok(Self::ReignOfChaos),
            "tft" => Ok(Self::FrozenThrone),
            _ => Err("the editions are roc and tft"),
        }
    }
}

/// Lowest priority first, each with the edition that it needs.
const STOCK_ARCHIVES: [(&str, Edition); 6] = [
    ("Deprecated.mpq", Edition::ReignOfChaos),
    ("War3.mpq", Edition::ReignOfChaos),
    ("War3Local.mpq", Edition::ReignOfChaos),
    ("War3x.mpq", Edition::FrozenThrone),
    ("War3xLocal.mpq", Edition::FrozenThrone),
    ("War3Patch.mpq", Edition::ReignOfChaos),
];

impl SearchPath {
    /// Adds the archive of a tileset (`L` is Lordaeron Summer), which lies inside the game's archives.
    /// It wins over them and loses to a map. Returns whether there is such an archive.
    pub fn mount_tileset(&mut self, letter: char) -> Result<bool, FileError> {
        let name = format!("{letter}.mpq");
        let mut best_first = self.mounts.iter().enumerate().rev();
        let found = best_first.find_map(|(at, mount)| Some((at, self.find_in(mount, name.as_bytes())?)));
        let Some((holder, origin)) = found else { return Ok(false) };
        // Without stock archives, a folder that holds a tileset is extracted game data; an archive is a map.
        let place = self.above_stock().unwrap_or(holder + usize::from(matches!(origin, Origin::File(_))));
        let archive = Archive::from_bytes(origin.to_string(), origin.read()?)?;
        self.mounts.insert(place, Mount::Stock(archive));
        Ok(true)
    }

    /// Mounts whichever of the game's archives lie in `folder`.
    pub(super) fn mount_install(&mut self, folder: &Path) -> Result<(), FileError> {
        let find = |name: &str| self.folders.find(folder, &[name.as_bytes()]);
        let archives: Vec<_> = STOCK_ARCHIVES.iter().filter_map(|(name, _)| find(name)).collect();
        if archives.is_empty() && find(".build.info").is_some() {
            return Err(FileFault::CascInstall.at(folder.display()));
        }
        archives.iter().try_for_each(|archive| self.mount_archive_file(archive))
    }

    pub(super) fn mount_archive_file(&mut self, path: &Path) -> Result<(), FileError> {
        let file = path.file_name().unwrap_or_default();
        match STOCK_ARCHIVES.iter().find(|(name, _)| file.eq_ignore_ascii_case(name)) {
            Some(&(_, needed)) if needed > self.edition => {}
            Some(_) => self.mounts.push(Mount::Stock(Archive::open(path)?)),
            None => self.mount_archive(Archive::open(path)?),
        }
        Ok(())
    }
}
