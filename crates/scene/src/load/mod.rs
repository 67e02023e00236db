//! Finds and reads everything that a model names.

mod events;
mod textures;

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
};

use riser_assets::{Origin, SearchPath};
use riser_mdx::{Document, FilePath};
use riser_play::{Model, Rules};
pub(crate) use textures::TeamTextures;
pub use textures::picture_of;

use crate::{
    Asset, Dependency, Report, Role,
    asset::{Image, Look, mesh_of},
    stand_in::Surface,
};

/// How deep models may attach, emit or spawn each other.
pub const MOST_NESTING: usize = 4;

/// How much the textures and models that one model names may take up, unpacked.
const MOST_MIB: usize = 512;

/// Loads models from one search path. What several of them name is read once.
#[derive(Debug)]
pub struct Loader {
    /// Whether emitters, attached models, events and lights are loaded and played. On at first.
    pub effects: bool,
    /// Whether the files of sound events are looked for. Off at first.
    pub sounds: bool,
    search: SearchPath,
    rules: Rules,
    teams: Arc<TeamTextures>,
    images: HashMap<Origin, Image>,
    models: HashMap<Origin, Option<Arc<Model>>>,
    children: HashMap<(Origin, usize), Arc<Asset>>,
    tables: events::Tables,
    asked: HashSet<String>,
    /// The bytes that the model being loaded has brought in so far.
    spent: usize,
    /// Shared with the textures, which find their damage only when they are drawn.
    report: Arc<Mutex<Report>>,
}

impl Loader {
    /// A loader whose models play by `rules`.
    pub fn new(search: SearchPath, rules: Rules) -> Self {
        let report = Arc::default();
        Self {
            effects: true,
            sounds: false,
            teams: Arc::new(TeamTextures::new(search.clone(), Arc::clone(&report))),
            search,
            rules,
            images: HashMap::new(),
            models: HashMap::new(),
            children: HashMap::new(),
            tables: events::Tables::default(),
            asked: HashSet::new(),
            spent: 0,
            report,
        }
    }

    /// Looks for files in another search path from now on, as for a model from another folder.
    pub fn set_search(&mut self, search: SearchPath) {
        self.search = search;
    }

    /// Compiles a model and loads what it names. Nothing that is missing or damaged stops it: see [`Self::report`].
    pub fn load(&mut self, document: &Document) -> Arc<Asset> {
        self.spent = 0;
        let model = Model::compile(document, self.rules);
        model.warnings().iter().for_each(|warning| self.warn(warning));
        self.dress(Arc::new(model), 0)
    }

    /// Loads a model from the search path. If it is missing or damaged, the report says so.
    pub fn model(&mut self, name: impl AsRef<[u8]>) -> Option<Arc<Asset>> {
        self.spent = 0;
        self.child(name.as_ref(), 0)
    }

    /// What has been looked for, skipped or found damaged so far, in loading and in drawing.
    pub fn report(&self) -> Report {
        note(&self.report, |report| report.clone())
    }

    fn dress(&mut self, model: Arc<Model>, depth: usize) -> Arc<Asset> {
        let emitters = if self.effects { model.particle_emitters() } else { &[] };
        let by_layers = model
            .materials()
            .iter()
            .flat_map(|material| &material.layers)
            .flat_map(|layer| layer.textures.clone());
        let by_emitters = emitters.iter().filter(|it| it.replaceable_id == 0).filter_map(|it| it.texture);
        let used: HashSet<_> = by_layers.chain(by_emitters).map(|id| id.index()).collect();
        let textures: Vec<_> = (model.textures().iter().enumerate())
            .map(|(index, texture)| if used.contains(&index) { self.look(texture) } else { Look::white() })
            .collect();
        let events: Vec<_> =
            model.events().iter().map(|it| self.effects.then(|| self.outcome(it, depth))?).collect();
        let particle_emitters = emitters.iter().map(|it| match (it.replaceable_id, it.texture) {
            (0, texture) => texture.map_or(Look::missing(), |id| textures[id.index()].clone()),
            (replaceable_id, _) => self.look(&riser_mdx::Texture { replaceable_id, ..Default::default() }),
        });
        Arc::new(Asset {
            geosets: model
                .geosets()
                .iter()
                .map(|geoset| (Arc::new(mesh_of(geoset)), Surface::of(geoset)))
                .collect(),
            particle_emitters: particle_emitters.collect(),
            model_emitters: model.model_emitters().iter().map(|it| self.built_in(&it.path, depth)).collect(),
            attachments: model.attachments().iter().map(|it| self.built_in(&it.path, depth)).collect(),
            has_outcomes: events.iter().any(Option::is_some),
            events,
            teams: self.teams.clone(),
            effects: self.effects,
            textures,
            model,
        })
    }

    fn built_in(&mut self, path: &FilePath, depth: usize) -> Option<Arc<Asset>> {
        (self.effects && !path.as_bytes().trim_ascii().is_empty())
            .then(|| self.child(path.as_bytes(), depth))?
    }

    /// A model that one at `depth` attaches, emits or spawns.
    fn child(&mut self, name: &[u8], depth: usize) -> Option<Arc<Asset>> {
        let origin = self.locate(name, Role::Model)?;
        if depth == MOST_NESTING {
            self.warn(format_args!(
                "{origin} is left out where models are nested more than {MOST_NESTING} deep"
            ));
            return None;
        }
        if let Some(asset) = self.children.get(&(origin.clone(), depth)) {
            return Some(asset.clone());
        }
        if !self.models.contains_key(&origin) {
            self.has_room_for(&origin).then_some(())?;
            let parse = |bytes: Vec<u8>| Document::read(&bytes).map(|parsed| (parsed, bytes.len()));
            let model = self.read(&origin, parse).map(|(parsed, length)| {
                self.spent += length;
                let model = Model::compile(&parsed.document, self.rules);
                let warnings = parsed
                    .warnings
                    .iter()
                    .map(ToString::to_string)
                    .chain(model.warnings().iter().map(ToString::to_string));
                warnings.for_each(|warning| self.warn(format_args!("{origin}: {warning}")));
                Arc::new(model)
            });
            self.models.insert(origin.clone(), model);
        }
        let asset = self.dress(self.models[&origin].clone()?, depth + 1);
        self.children.insert((origin, depth), asset.clone());
        Some(asset)
    }

    /// Whether another file may be read. If not, it warns.
    fn has_room_for(&self, origin: &Origin) -> bool {
        let has_room = self.spent < MOST_MIB << 20;
        if !has_room {
            self.warn(format_args!(
                "{origin} is left out: a model's files have reached the limit of {MOST_MIB} MiB"
            ));
        }
        has_room
    }

    /// Finds a file, and notes in the report that it was asked for.
    fn locate(&mut self, name: &[u8], role: Role) -> Option<Origin> {
        let origin = self.search.locate(name);
        let name = String::from_utf8_lossy(name.trim_ascii()).into_owned();
        if self.asked.insert(name.to_lowercase()) {
            note(&self.report, |report| report.files.push(Dependency { name, role, origin: origin.clone() }));
        }
        origin
    }

    fn read<T, E: std::fmt::Display>(
        &self,
        origin: &Origin,
        parse: impl FnOnce(Vec<u8>) -> Result<T, E>,
    ) -> Option<T> {
        read(&self.report, origin, parse)
    }

    fn warn(&self, warning: impl std::fmt::Display) {
        note(&self.report, |report| report.warn(warning));
    }
}

/// Reads and parses a file, or warns.
fn read<T, E: std::fmt::Display>(
    report: &Mutex<Report>,
    origin: &Origin,
    parse: impl FnOnce(Vec<u8>) -> Result<T, E>,
) -> Option<T> {
    let bytes = origin.read().map_err(|error| error.to_string());
    let parsed = bytes.and_then(|bytes| parse(bytes).map_err(|error| format!("{origin}: {error}")));
    parsed.map_err(|error| note(report, |report| report.warn(error))).ok()
}

fn note<T>(report: &Mutex<Report>, change: impl FnOnce(&mut Report) -> T) -> T {
    change(&mut report.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}
