//! The kinds of thing that can be drawn, and what is said of each.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use riser::{
    Content, Film, Format, LevelFile, LevelShot, ModelFile, Renderer, Shot, Viewpoint,
    assets::{Origin, SearchPath},
    scene::Report,
};
use serde_json::{Value, json};

use crate::{
    batch::Input,
    commands::{spare_inputs, write},
    console::{Progress, number},
    names,
};

/// What all the pictures of one run share.
pub struct Studio<'a> {
    pub search: SearchPath,
    pub wads: Vec<PathBuf>,
    pub shot: Shot,
    pub stairs: LevelShot,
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

impl Studio<'_> {
    pub fn draw(&self, renderer: &mut Renderer, input: &Input, output: &Path) -> Result<Drawn> {
        let content = input.content(&self.search)?;
        if !self.named {
            names::spare_strangers(output)?;
        }
        match content {
            Content::Levels(file) => self.level(renderer, file.over(&self.wads)?, output),
            other => self.model(renderer, other.into_model(input.label())?, output),
        }
    }

    fn model(&self, renderer: &mut Renderer, model: ModelFile, output: &Path) -> Result<Drawn> {
        ensure!(
            self.stairs == LevelShot::default(),
            "{}: this is a model, and the options for stairs need a level",
            model.origin
        );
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
        let Shot { moment, viewpoint, attachments, .. } = &self.shot;
        let for_models = moment.sequence.is_some()
            || matches!(viewpoint, Viewpoint::Camera(_) | Viewpoint::Portrait)
            || !attachments.is_empty()
            || self.audio.is_some();
        ensure!(
            !for_models,
            "{}: this is a level, and --sequence, --camera, --portrait, --attach and --audio need a model",
            file.origin
        );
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
