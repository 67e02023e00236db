//! From what was asked for to something that can be shown. It runs on another thread.

use std::path::{Path, PathBuf};

use riser::{
    Content, LevelShot, MapPlayer, ModelFile, Moment, Player, Shot,
    assets::{Listed, MODEL_EXTENSIONS, Origin, SearchPath},
    frame::Frame,
    play::Rules,
    warcraft::Map,
};

use crate::{
    data::GameData,
    job::Outcome,
    panel::{Browser, LevelPanel, MapPanel, ModelPanel, TexturePanel},
    theater::Theater,
};

#[derive(Clone)]
pub enum Source {
    Path(PathBuf),
    Listed(Listed),
}

/// The choices whose change means loading again.
#[derive(Clone, Default, PartialEq)]
pub struct Options {
    pub rules: Rules,
    pub attachments: Vec<(String, PathBuf)>,
    pub stairs: LevelShot,
}

#[derive(Clone)]
pub struct Request {
    pub source: Source,
    pub options: Options,
}

pub enum Subject {
    Model(Box<Theater<ModelPanel>>),
    Level(Box<Theater<LevelPanel>>),
    Map(Box<Theater<MapPanel>>),
    Texture(TexturePanel),
}

pub struct Loaded {
    pub request: Request,
    pub subject: Option<Subject>,
    pub browser: Option<Browser>,
    /// The files whose change means loading again.
    pub files: Vec<PathBuf>,
    /// Why a map can only be listed, and not played.
    pub error: Option<String>,
}

impl Source {
    pub fn label(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Listed(file) => file.origin.to_string(),
        }
    }
}

impl Request {
    pub fn load(self, data: &GameData) -> Outcome<Loaded> {
        let search = data.search_path()?;
        self.load_from(&search, data).map_err(|error| error.to_string())
    }

    fn load_from(self, search: &SearchPath, data: &GameData) -> Result<Loaded, riser::Error> {
        let content = match &self.source {
            Source::Path(map) if Map::is_at(map) => return self.clone().map(search, map),
            Source::Path(folder) if folder.is_dir() => return self.list(),
            Source::Path(path) => riser::open(search, path)?,
            Source::Listed(file) => Content::of(file.open(search)?)?,
        };
        let (subject, origins) = match content {
            Content::Archive(_) => return self.list(),
            Content::Model(file) => {
                let attached = self
                    .options
                    .attachments
                    .iter()
                    .map(|(point, path)| Ok((point.clone(), ModelFile::open(search, path)?)));
                let attachments = attached.collect::<Result<Vec<_>, riser::Error>>()?;
                let shot = Shot {
                    moment: Moment { rules: self.options.rules, ..Moment::default() },
                    attachments,
                    sounds: cfg!(feature = "sound"),
                    ..Shot::default()
                };
                let panel = ModelPanel::new(decoded(shot.player(&file)?), &file);
                let models =
                    shot.attachments.iter().map(|(_, it)| it).chain([&*file]).map(|it| it.origin.clone());
                let origins = models.chain(panel.origins(&file.origin)).collect();
                (Subject::Model(Theater::new(panel)), origins)
            }
            Content::Levels(file) => {
                let file = file.over(&data.wads())?;
                (
                    Subject::Level(Theater::new(LevelPanel::new(&file, &self.options.stairs)?)),
                    vec![file.origin],
                )
            }
            Content::Texture(file) => (Subject::Texture(TexturePanel::new(&file)?), vec![file.origin]),
        };
        let files = origins
            .into_iter()
            .filter_map(|origin| if let Origin::File(path) = origin { Some(path) } else { None });
        Ok(Loaded {
            request: self,
            subject: Some(subject),
            browser: None,
            files: files.collect(),
            error: None,
        })
    }

    /// A map's elevators, beside a list of its own models and textures.
    fn map(self, search: &SearchPath, path: &Path) -> Result<Loaded, riser::Error> {
        let listed = self.list()?;
        let files = vec![if path.is_dir() { path.join("war3map.j") } else { path.into() }];
        Ok(match MapPlayer::open(search, path) {
            Ok(player) => {
                let subject = Some(Subject::Map(Theater::new(MapPanel::new(decoded(player)))));
                Loaded { subject, files, browser: listed.browser.filter(|it| !it.is_empty()), ..listed }
            }
            Err(error) => Loaded { error: Some(error.to_string()), ..listed },
        })
    }

    fn list(self) -> Result<Loaded, riser::Error> {
        let extensions = [&MODEL_EXTENSIONS[..], &["blp", "tga", "dds", "wad", "pk3", "udmf"]].concat();
        let path = match &self.source {
            Source::Path(path) => path.clone(),
            listed => listed.label().into(),
        };
        let browser = Browser::new(&path, Listed::list(&path, &extensions)?);
        Ok(Loaded { request: self, subject: None, browser: Some(browser), files: Vec::new(), error: None })
    }
}

/// Decodes the textures that a player starts with, which would otherwise hold up its first frame.
pub fn decoded<P: Player>(mut player: P) -> P {
    let mut frame = Frame::default();
    player.record(&mut frame);
    for texture in frame.draws.iter().map(|draw| &draw.texture) {
        (0..texture.level_count()).for_each(|level| _ = texture.level(level));
    }
    player
}
