//! A map's files, read and not yet run.

mod info;
pub(crate) mod object_data;
mod pathing;
mod placement;
mod reader;
mod summary;
mod terrain;

use std::{collections::HashMap, path::Path, sync::Arc};

use riser_assets::{Archive, Found, Origin, SearchPath};
use riser_jass::Source;

pub use self::{
    info::Info,
    pathing::Pathing,
    placement::Placement,
    summary::{Counts, Summary, TerrainSummary},
    terrain::{Corner, Terrain},
};
use self::{
    info::Strings,
    reader::{Parsed, Reader},
};
use crate::{
    Class, Error,
    catalog::{Catalog, read_table},
};

/// The game prefers the script at the root.
const SCRIPTS: [&str; 4] = ["war3map.j", r"Scripts\war3map.j", "war3map.lua", r"Scripts\war3map.lua"];
const TILES_WITHOUT_TERRAIN: u8 = 255;

/// A map, and the game data behind it.
#[derive(Clone, Debug)]
pub struct Map {
    /// What it says of itself.
    pub info: Info,
    /// Its ground.
    pub terrain: Terrain,
    /// Where units can walk before any destructable is placed.
    pub pathing: Pathing,
    /// Its doodads and destructables.
    pub placements: Arc<[Placement]>,
    /// The map's own files above the game's: where to look for its models and textures.
    pub search: SearchPath,
    /// What could not be read, and was done without.
    pub warnings: Vec<String>,
    pub(crate) label: String,
    pub(crate) script: Option<Script>,
    pub(crate) catalog: Catalog,
}

#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// The libraries that were found, then the map's own script.
    pub files: Vec<Origin>,
    pub is_lua: bool,
}

impl Map {
    /// Opens a `.w3x`, a `.w3m` or an unpacked folder. `game` may be empty.
    pub fn open(path: impl AsRef<Path>, game: &SearchPath) -> Result<Self, Error> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Self::from_archive(path.display().to_string(), Archive::open(path)?, game);
        }
        let (mut own, mut search) = (SearchPath::default(), game.clone());
        own.mount(path)?;
        search.mount(path)?;
        Self::load(path.display().to_string(), own, search, game)
    }

    /// Opens a map whose archive is already open. Messages call it `label`.
    pub fn from_archive(label: String, archive: Archive, game: &SearchPath) -> Result<Self, Error> {
        let (mut own, mut search) = (SearchPath::default(), game.clone());
        own.mount_archive(archive.clone());
        search.mount_archive(archive);
        Self::load(label, own, search, game)
    }

    /// Whether a folder holds an unpacked map.
    pub fn is_folder(path: impl AsRef<Path>) -> bool {
        path.as_ref().is_dir() && Self::is_at(path)
    }

    /// Whether a path is a map, packed or not.
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        let mut own = SearchPath::default();
        own.mount(path.as_ref()).is_ok() && has_map_files(&own)
    }

    /// Bare ground with no files behind it, for an engine that places its own objects.
    pub fn from_terrain(terrain: Terrain) -> Self {
        Self {
            info: Info::default(),
            pathing: Pathing::open(&terrain),
            terrain,
            placements: Arc::default(),
            search: SearchPath::default(),
            warnings: Vec::new(),
            label: "map".into(),
            script: None,
            catalog: Catalog::default(),
        }
    }

    /// What messages call it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The texture of each of [`Terrain::ground_tiles`], where the game's table gives one.
    pub fn ground_textures(&self) -> Result<Vec<Option<String>>, Error> {
        let table = read_table(&self.search, r"TerrainArt\Terrain.slk")?;
        let texture =
            |row: riser_assets::Row| Some(format!(r"{}\{}.blp", row.text("dir")?, row.text("file")?));
        Ok(self.terrain.ground_tiles.iter().map(|tile| table.row(tile.0).and_then(texture)).collect())
    }

    pub(crate) fn sources(&self) -> Result<Vec<Source>, Error> {
        let script = self.script.as_ref().ok_or_else(|| Error::NoScript(self.label.clone()))?;
        if let (true, Some(file)) = (script.is_lua, script.files.last()) {
            return Err(riser_jass::CompileError {
                file: file.to_string(),
                line: 1,
                problem: riser_jass::Problem::Lua,
            }
            .into());
        }
        script.files.iter().map(|file| Ok(Source::new(file.to_string(), &file.read()?))).collect()
    }

    fn load(
        label: String,
        own: SearchPath,
        mut search: SearchPath,
        game: &SearchPath,
    ) -> Result<Self, Error> {
        if !has_map_files(&own) {
            return Err(Error::NotAMap(label));
        }
        let mut files = Files { own, warnings: Vec::new() };
        let strings = files
            .optional("war3map.wts", |file| file.take(file.remaining()).map(Strings::parse))
            .unwrap_or_default();
        let info = files.optional("war3map.w3i", |file| Info::parse(file, &strings)).unwrap_or_default();
        let terrain = files.read("war3map.w3e", Terrain::parse)?.unwrap_or_else(|| {
            files
                .warnings
                .push(format!("{label}: there is no war3map.w3e, so the ground is taken to be flat"));
            Terrain::flat(TILES_WITHOUT_TERRAIN)
        });
        let pathing = files.optional("war3map.wpm", |file| Pathing::parse(file, terrain.origin));
        let placements =
            files.read("war3map.doo", |file| Placement::parse_all(file, info.has_skins(), &terrain))?;
        search.mount_tileset(terrain.tileset)?;
        let changes = Class::ALL.map(|class| {
            let mut changes = HashMap::new();
            for stem in ["war3map", "war3mapSkin"] {
                let name = format!("{stem}.{}", class.object_data_extension());
                files.optional(&name, |file| {
                    object_data::parse(file, class == Class::Doodad, &strings, &mut changes)
                });
            }
            changes
        });
        let script = SCRIPTS.into_iter().find_map(|name| {
            let library = |name| search.locate(format!(r"Scripts\{name}")).or_else(|| game.locate(name));
            let files = [library("common.j"), library("Blizzard.j"), Some(files.own.locate(name)?)];
            Some(Script { files: files.into_iter().flatten().collect(), is_lua: name.ends_with(".lua") })
        });
        Ok(Self {
            catalog: Catalog::load(&search, changes, &mut files.warnings),
            pathing: pathing.unwrap_or_else(|| Pathing::open(&terrain)),
            placements: placements.unwrap_or_default().into(),
            warnings: files.warnings,
            info,
            terrain,
            search,
            label,
            script,
        })
    }
}

fn has_map_files(own: &SearchPath) -> bool {
    SCRIPTS.into_iter().chain(["war3map.w3e", "war3map.w3i"]).any(|name| own.locate(name).is_some())
}

struct Files {
    own: SearchPath,
    warnings: Vec<String>,
}

impl Files {
    fn read<T>(&self, name: &str, parse: impl FnOnce(&mut Reader) -> Parsed<T>) -> Result<Option<T>, Error> {
        let Some(Found { bytes, origin }) = self.own.read(name)? else { return Ok(None) };
        parse(&mut Reader::new(&bytes))
            .map(Some)
            .map_err(|problem| Error::Damaged { file: origin.to_string(), problem })
    }

    /// Protectors damage what the game can do without, so that is only a warning.
    fn optional<T>(&mut self, name: &str, parse: impl FnOnce(&mut Reader) -> Parsed<T>) -> Option<T> {
        self.read(name, parse).unwrap_or_else(|error| {
            self.warnings.push(error.to_string());
            None
        })
    }
}
