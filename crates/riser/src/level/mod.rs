//! Files of Doom-family levels, and films of their stairs.

mod film;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

pub use film::{LevelFilm, LevelShot};
use rayon::prelude::*;
use riser_assets::{Opened, Origin, SearchPath};
use riser_doom::{Choice, Explanation, Level, Name, Use, Wad, Wishes};

use crate::Error;

/// A WAD, a PK3 or the text of a UDMF map.
#[derive(Debug)]
pub struct LevelFile {
    /// All that it holds, and whatever it has been laid over.
    pub wad: Wad,
    /// Where it lies.
    pub origin: Origin,
}

/// Whether a path is a file that starts as a WAD or a PK3 does.
pub fn starts_like_wad(path: &Path) -> bool {
    let mut head = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && Wad::recognizes(&head)
}

impl LevelFile {
    /// Opens a path that must hold levels or their pictures. Of a WAD, only the directory is read so far.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match File::open(path) {
            Ok(stream) if starts_like_wad(path) => Self::new(Wad::open(stream), Origin::File(path.into())),
            _ => Self::of(SearchPath::default().open(path)?),
        }
    }

    pub(crate) fn of(file: Opened) -> Result<Self, Error> {
        Self::new(Wad::read(file.bytes), file.origin)
    }

    fn new(wad: Result<Wad, riser_doom::Error>, origin: Origin) -> Result<Self, Error> {
        Ok(Self { wad: wad.map_err(|fault| Error::Level { file: origin.to_string(), fault })?, origin })
    }

    /// Lays it over an IWAD and other files, of which the last wins. Its maps stay the only ones.
    pub fn over(mut self, paths: &[PathBuf]) -> Result<Self, Error> {
        for path in paths.iter().rev() {
            self.wad = self.wad.over(Self::open(path)?.wad);
        }
        Ok(self)
    }

    /// Names this file in an error about it.
    pub fn blame(&self, fault: riser_doom::Error) -> Error {
        Error::Level { file: self.origin.to_string(), fault }
    }

    /// The names of the maps that `map` stands for: itself, or all. It is an error if the file has none.
    pub fn maps<'a>(&'a self, map: Option<&'a str>) -> Result<Vec<&'a str>, Error> {
        match map {
            Some(name) => Ok(vec![name]),
            None if self.wad.maps().len() == 0 => Err(self.blame(riser_doom::Error::NoMaps)),
            None => Ok(self.wad.maps().map(Name::as_str).collect()),
        }
    }

    /// Reads a map, and chooses the rules for it.
    pub fn map(&self, name: &str, wishes: &Wishes) -> Result<(Level, Choice), Error> {
        let level = self.wad.level(name).map_err(|fault| self.blame(fault))?;
        let choice = level.choose(wishes).map_err(|fault| self.blame(fault))?;
        Ok((level, choice))
    }

    /// Does `work` on some maps, side by side.
    pub fn each_map<T: Send>(
        &self,
        names: &[&str],
        wishes: &Wishes,
        work: impl Fn(Level, Choice) -> Result<T, riser_doom::Error> + Sync,
    ) -> Vec<Result<T, Error>> {
        /// Fewer maps are done sooner than threads start.
        const WORTH_THREADS: usize = 8;
        let one = |name: &&str| {
            let (level, choice) = self.map(name, wishes)?;
            work(level, choice).map_err(|fault| self.blame(fault))
        };
        if names.len() < WORTH_THREADS {
            names.iter().map(one).collect()
        } else {
            names.par_iter().map(one).collect()
        }
    }

    /// The map that `uses` are meant for: the one named, the only one, or the only one in which they build stairs.
    /// Without uses, it is the one with the most steps on one trigger.
    pub fn map_for(
        &self,
        map: Option<&str>,
        wishes: &Wishes,
        uses: &[Use],
    ) -> Result<(Level, Choice), Error> {
        if let [only] = self.maps(map)?[..] {
            return self.map(only, wishes);
        }
        let candidates: Vec<_> = self.wad.candidates().map(Name::as_str).collect();
        let explained = self.each_map(&candidates, wishes, |level, choice| level.explain(&choice));
        let (mut maps, mut faults) = (Vec::new(), Vec::new());
        for result in explained {
            result.map(|map| maps.push(map)).unwrap_or_else(|fault| faults.push(fault));
        }
        maps.retain(|map| !map.staircases.is_empty());
        let has = |map: &Explanation, it: &Use| map.staircases.iter().any(|s| s.trigger.line == it.line);
        let fitting: Vec<_> = maps.iter().filter(|map| uses.iter().any(|it| has(map, it))).collect();
        let chosen = match (uses, fitting.as_slice()) {
            ([], _) => maps.iter().rev().max_by_key(|map| map.longest().map(|it| it.steps().count())),
            (_, &[only]) => Some(only),
            _ => None,
        };
        if let Some(chosen) = chosen {
            return self.map(chosen.map.as_str(), wishes);
        }
        let triggers = maps
            .iter()
            .map(|map| (map.map.clone(), map.staircases.iter().map(|it| it.trigger.line).collect()));
        let unclear = self.blame(riser_doom::Error::WhichMap { triggers: triggers.collect() });
        Err(faults.into_iter().next().filter(|_| maps.is_empty()).unwrap_or(unclear))
    }
}
