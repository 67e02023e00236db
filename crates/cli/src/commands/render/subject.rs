//! The kinds of thing that can be drawn, and what is said of each.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use riser::{
    Content, Film, Format, LevelFile, LevelShot, MapPlayer, ModelFile, Player, Renderer, Shot, Viewpoint,
    assets::{Origin, SearchPath},
    scene::Report,
    warcraft::{Map, Scenario},
};
use serde_json::{Value, json};

use crate::{
    batch::{self, Input},
    commands::{spare_inputs, write},
    console::{Progress, counted, number},
    names,
};

/// What all the pictures of one run share.
pub struct Studio<'a> {
    pub search: SearchPath,
    pub wads: Vec<PathBuf>,
    pub shot: Shot,
    pub stairs: LevelShot,
    pub elevators: Scenario,
    pub format: Format,
    pub audio: Option<&'a Path>,
    /// Whether the user named the output file, and so means to replace it.
    pub named: bool,
    pub show_progress: bool,
}

/// A finished picture.
pub struct Drawn {
    /// What it shows, in words.
    pub caption: String,
    /// The same, as a JSON object.
    pub facts: Value,
    pub frames: u32,
    pub report: Report,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Model,
    Level,
    Map,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Model => "a model",
            Self::Level => "a level",
            Self::Map => "a Warcraft III map",
        }
    }
}

impl Studio<'_> {
    pub fn draw(&self, renderer: &mut Renderer, input: &Input, output: &Path) -> Result<Drawn> {
        if !self.named {
            names::spare_strangers(output)?;
        }
        if let Input::Named(path) = input
            && batch::is_collection(path)
        {
            return self.map(renderer, path, output);
        }
        match input.content(&self.search)? {
            Content::Levels(file) => self.level(renderer, file.over(&self.wads)?, output),
            other => self.model(renderer, other.into_model(input.label())?, output),
        }
    }

    fn model(&self, renderer: &mut Renderer, model: ModelFile, output: &Path) -> Result<Drawn> {
        self.refuse_options(&model.origin, Kind::Model)?;
        let film = self.shot.film(&model, self.format)?;
        let files = film.report().files;
        let sources = || files.iter().flat_map(|file| &file.origin).chain([&model.origin]);
        [Some(output), self.audio]
            .into_iter()
            .flatten()
            .try_for_each(|output| spare_inputs(output, sources()))?;

        let frames = self.write(renderer, &film, output)?;
        let mut report = film.report();
        if let Some(audio) = self.audio {
            let (mixer, warnings) = film.soundtrack();
            warnings.iter().for_each(|warning| report.warn(warning));
            write(audio, |out| mixer.write(out))?;
        }
        let (sequence, time) = (film.sequence().map(|it| it.name.trim()), film.time().as_millis());
        let when = if frames > 1 { String::new() } else { format!(" at {time} ms") };
        let caption = format!("{}{when}", sequence.unwrap_or("no sequence"));
        Ok(Drawn { caption, facts: json!({"sequence": sequence, "time": time}), frames, report })
    }

    fn level(&self, renderer: &mut Renderer, file: LevelFile, output: &Path) -> Result<Drawn> {
        self.refuse_options(&file.origin, Kind::Level)?;
        let wads: Vec<_> = self.wads.iter().cloned().map(Origin::File).collect();
        spare_inputs(output, wads.iter().chain([&file.origin]))?;
        let film = self.stairs.film(&file, &self.shot, self.format)?;
        let frames = self.write(renderer, &film, output)?;

        let (map, profile, tic) = (film.scenery().level().name(), &film.choice().profile, film.first_tic());
        let lines = film.uses().iter().map(|it| it.line.to_string()).reduce(|all, it| format!("{all}, {it}"));
        let when = if frames > 1 || lines.is_none() { String::new() } else { format!(" after {tic}") };
        let caption =
            format!("{map}, {} in {profile}{when}", lines.as_deref().unwrap_or("no stair triggers"));
        let camera = film.camera();
        let [eye, target] = [camera.eye, camera.target].map(|it| it.to_array().map(number));
        let mut facts = json!({"map": map, "profile": profile, "uses": film.uses(), "tic": tic, "eye": eye, "target": target});

        // One line serves a level better than a list of all its textures.
        let mut report = film.report().clone();
        let missing: Vec<_> = std::mem::take(&mut report.files).into_iter().map(|it| it.name).collect();
        if let Some(first) = missing.first() {
            report.warn(format_args!(
                "plain colours stand in for {} of its flats and textures, such as {first}; \
                 add the IWAD with --data PATH, or set RISER_DATA",
                missing.len()
            ));
        }
        facts["missing"] = missing.into();
        Ok(Drawn { caption, facts, frames, report })
    }

    fn map(&self, renderer: &mut Renderer, path: &Path, output: &Path) -> Result<Drawn> {
        let origin = Origin::File(path.into());
        self.refuse_options(&origin, Kind::Map)?;
        spare_inputs(output, [&origin])?;
        let mut player = MapPlayer::new(Map::open(path, &self.search)?, self.elevators.clone())?;
        let film = player.film(&self.shot, self.format)?;
        let frames = self.write(renderer, &film, output)?;

        let (decks, time) = (player.decks(), player.world().now());
        let steps: Vec<_> = player
            .scenario()
            .enter
            .iter()
            .map(|it| format!("--enter={}@{}", it.what, it.time.seconds()))
            .collect();
        let when = match (frames, &steps[..]) {
            (1, _) => format!(" at {time}"),
            (_, []) => String::new(),
            _ => format!(" with {}", steps.join(" ")),
        };
        let caption = format!("{}{when}", counted(decks.len(), "deck"));
        let facts = json!({"time": player.time().as_millis(), "elevators": decks, "steps": steps});
        Ok(Drawn { caption, facts, frames, report: player.report() })
    }

    /// Refuses the options that are meant for another kind of subject.
    fn refuse_options(&self, origin: &Origin, kind: Kind) -> Result<()> {
        let Shot { moment, viewpoint, attachments, .. } = &self.shot;
        let for_models = moment.sequence.is_some()
            || matches!(viewpoint, Viewpoint::Camera(_) | Viewpoint::Portrait)
            || !attachments.is_empty()
            || self.audio.is_some();
        for (given, options, needed) in [
            (for_models, "--sequence, --camera, --portrait, --attach and --audio", Kind::Model),
            (self.stairs != LevelShot::default(), "the options for stairs", Kind::Level),
            (self.elevators != Scenario::default(), "the options for elevators", Kind::Map),
        ] {
            ensure!(
                !given || needed == kind,
                "{origin}: this is {}, and {options} need {}",
                kind.name(),
                needed.name()
            );
        }
        Ok(())
    }

    /// Writes a film, and returns how many frames it has.
    fn write(&self, renderer: &mut Renderer, film: &impl Film, output: &Path) -> Result<u32> {
        let frames = film.timing().frames();
        let progress = (self.show_progress && frames > 1).then(|| Progress::new(frames as usize, "frames"));
        write(output, |out| {
            renderer.write(film, self.format, out, |done| {
                progress.iter().for_each(|bar| bar.reach(done as usize));
            })
        })?;
        Ok(frames)
    }
}
