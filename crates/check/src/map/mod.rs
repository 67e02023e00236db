//! The checks of a Warcraft III map. Its models and textures are inputs of their own.

mod decks;
mod imports;
mod rides;

use std::{collections::HashSet, path::PathBuf};

use riser_assets::{Archive, MODEL_EXTENSIONS, Origin, SearchPath};
use riser_jass::Problem;
use riser_warcraft::{Error, Map, Time, World};

use crate::{
    Code, Finding,
    files::{SOUNDS, TEXTURES},
};

/// How long a map runs before it is judged, in seconds: long enough for its start-up timers.
const SETTLING: f64 = 5.0;

#[derive(Debug)]
pub enum Home {
    Archive(Archive),
    Folder(PathBuf),
}

impl Home {
    /// Any one of these files makes a map.
    pub const SIGNS: [&str; 4] = ["war3map.w3e", "war3map.w3i", "war3map.j", r"Scripts\war3map.j"];
}

/// A map, and those of its files whose names are known.
#[derive(Debug)]
pub struct Contents {
    pub home: Home,
    pub files: Vec<(Vec<u8>, Origin)>,
}

impl Contents {
    /// The extensions of the files that matter to the checks.
    pub fn extensions() -> Vec<&'static str> {
        [&MODEL_EXTENSIONS[..], &TEXTURES, &SOUNDS, &imports::SCRIPTS, &imports::DATA, &["imp", "w3e"]]
            .concat()
    }
}

pub fn check(contents: &Contents, game: &SearchPath) -> Vec<Finding> {
    let (label, map) = match &contents.home {
        Home::Archive(archive) => {
            (archive.to_string(), Map::from_archive(archive.to_string(), archive.clone(), game))
        }
        Home::Folder(path) => (path.display().to_string(), Map::open(path, game)),
    };
    let map = match map {
        Ok(map) => map,
        Err(error) => return vec![refusal(&label, error)],
    };
    let doubt = |warning: &String| {
        let (file, message) =
            warning.split_once(": ").filter(|it| it.0.starts_with(&label)).unwrap_or((&label, warning));
        Finding::new(Code::DoubtfulData, file, message)
    };
    let mut findings: Vec<_> = map.warnings.iter().map(doubt).collect();
    let (imports, run) = rayon::join(|| imports::check(contents, &map.search), || run(&label, &map));
    findings.extend(imports);
    findings.extend(rides::calls(&map.search));
    findings.extend(run.unwrap_or_else(|error| vec![refusal(&label, error)]));
    findings
}

fn run(label: &str, map: &Map) -> Result<Vec<Finding>, Error> {
    let mut world = World::start(map)?;
    world.run_until(Time::from_seconds(SETTLING));
    let mut findings = decks::as_placed(label, &world);
    findings.extend(rides::all(label, &world));
    // A fault that is there from the start is still there after each trigger.
    let mut said = HashSet::new();
    findings.retain(|it| said.insert((it.code, it.object.clone(), it.line)));
    Ok(findings)
}

fn refusal(label: &str, error: Error) -> Finding {
    match error {
        Error::File(error) => error.into(),
        Error::Damaged { file, problem } => Finding::new(Code::Unreadable, file, problem),
        Error::Script(error) if error.problem == Problem::Lua => {
            Finding::new(Code::NotChecked, error.file, error.problem)
        }
        Error::Script(error) => {
            Finding::new(Code::ScriptError, error.file, error.problem).on_line(error.line as usize)
        }
        _ => {
            let message = error.to_string();
            Finding::new(
                Code::ScriptError,
                label,
                message.strip_prefix(&format!("{label}: ")).unwrap_or(&message),
            )
        }
    }
}
