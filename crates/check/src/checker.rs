//! Hands each input to the checks for its kind.

use std::{fs::File, path::PathBuf};

use riser_assets::{Opened, TextureFormat};
use riser_doom::{Wad, Wishes};
use riser_mdx::Format;
use riser_play::Rules;

use crate::{
    Code, Input, Kind, Report, Role,
    input::Source,
    level, map, model,
    texture::{self, Depth},
};

/// What to check, and by which rules.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether every sequence of each model is played, with effects.
    pub play: bool,
    /// The rules that models play by.
    pub rules: Rules,
    /// The role of every model. By default it is inferred for each.
    pub role: Option<Role>,
    /// The engine and game for levels.
    pub wishes: Wishes,
    /// The IWAD and other files that levels are laid over; the last wins.
    pub wads: Vec<PathBuf>,
    /// Codes that are neither reported nor repaired.
    pub allowed: Vec<Code>,
}

impl Default for Options {
    fn default() -> Self {
        let (wishes, wads, allowed) = Default::default();
        Self { play: false, rules: Rules::GAME, role: None, wishes, wads, allowed }
    }
}

/// Checks files. Threads can share one.
#[derive(Debug, Default)]
pub struct Checker {
    pub(crate) options: Options,
}

impl Checker {
    /// A checker that goes by these options.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// Checks one input. A file that cannot be read is a finding too.
    pub fn check(&self, input: &Input) -> Report {
        let report = match &input.source {
            Source::Map(contents) => Report::new(Kind::Map, map::check(contents, &input.search)),
            Source::Levels(path) => {
                let wad = File::open(path).map_err(|error| error.to_string());
                self.levels(&input.label, wad.and_then(|file| Wad::open(file).map_err(|it| it.to_string())))
            }
            _ => match input.open() {
                Ok(file) => return self.check_file(&file),
                Err(finding) => Report::new(Kind::Other, [*finding]),
            },
        };
        self.without_allowed(report)
    }

    /// Checks a model, a texture or a file of levels that has been read.
    pub fn check_file(&self, file: &Opened) -> Report {
        let is_model = Format::of(&file.bytes).is_some();
        self.without_allowed(if !is_model && Wad::recognizes(&file.bytes) {
            self.levels(&file.origin.to_string(), Wad::read(&*file.bytes).map_err(|it| it.to_string()))
        } else if !is_model && (TextureFormat::of(&file.bytes).is_some() || is_named_as_texture(file)) {
            Report::new(Kind::Texture, texture::check(&file.origin, &file.bytes, Depth::Pixels))
        } else {
            model::check(self, file)
        })
    }

    fn levels(&self, file: &str, wad: Result<Wad, String>) -> Report {
        let beneath =
            self.options.wads.iter().rev().filter_map(|path| Wad::open(File::open(path).ok()?).ok());
        let findings = match wad {
            Ok(wad) => level::check(file, &beneath.fold(wad, Wad::over), &self.options.wishes),
            Err(error) => vec![crate::Finding::new(Code::Unreadable, file, error)],
        };
        Report::new(Kind::Levels, findings)
    }

    fn without_allowed(&self, mut report: Report) -> Report {
        report.findings.retain(|finding| !self.options.allowed.contains(&finding.code));
        report
    }
}

fn is_named_as_texture(file: &Opened) -> bool {
    crate::files::has_extension(file.origin.to_string().as_bytes(), &crate::files::TEXTURES)
}
