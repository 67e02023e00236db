//! `riser render`

mod backend;
mod gallery;
mod picture;
mod subject;

use std::path::{self, Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use gallery::Gallery;
use riser::{
    Format, Renderer, Shot,
    assets::MODEL_EXTENSIONS,
    warcraft::{Map, Scenario},
};
use serde_json::{Value, json};
use subject::{Drawn, Studio};

use super::{Outcome, is_standard_output};
use crate::{
    batch::{self, Input},
    console, names,
    options::{Data, Elevators, Playing, Stairs},
    values,
};

const EXAMPLES: &str = "Examples:
  riser render knight.mdx
  riser render knight.mdx -o walk.gif --sequence walk --team blue
  riser render knight.mdx --attach 'hand right=sword.mdx' --background transparent
  riser render models/ -o pictures/ --data 'C:/Games/Warcraft III'
  riser render map.wad --use 21 -o stairs.gif --data doom2.wad
  riser render map.w3x --enter=1216,4864@1 -o bridge.gif";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Models, folders and archives of them, Warcraft III maps, or Doom levels
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A .png, .gif or .apng file; for several models, a folder, which also gets an index.html [default: MODEL.png; for several, pictures/]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The kind of picture, when OUT does not say: png, gif or apng
    #[arg(long, value_parser = values::format)]
    format: Option<Format>,
    /// Also mix the sounds of the model's events into a WAV file
    #[arg(long, value_name = "FILE")]
    audio: Option<PathBuf>,
    /// Print what was drawn as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    picture: picture::Picture,
    #[command(flatten)]
    stairs: Stairs,
    #[command(flatten)]
    elevators: Elevators,
    #[command(flatten)]
    data: Data,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let map = self.map();
        let many = map.is_none() && (self.inputs.len() > 1 || batch::is_collection(&self.inputs[0]));
        let file = self.output_file(many)?;
        let format = file.and_then(Format::of).or(self.format).unwrap_or_default();
        ensure!(!many || self.audio.is_none(), "--audio takes one model at a time");
        let search = self.data.search_path()?;
        let shot =
            Shot { sounds: self.audio.is_some(), ..self.picture.shot(self.playing.moment(), &search)? };
        let studio = Studio {
            search,
            shot,
            format,
            wads: self.data.wads(),
            stairs: self.stairs.shot(),
            elevators: self.elevators.scenario(),
            audio: self.audio.as_deref(),
            named: file.is_some(),
            show_progress: !many,
        };

        let inputs = match map {
            Some(map) => vec![Input::Named(map.into())],
            None => batch::inputs(&self.inputs, &MODEL_EXTENSIONS)?,
        };
        let folder = self.output.as_deref().unwrap_or(Path::new(if many { "pictures" } else { "" }));
        let outputs = file
            .map_or_else(|| names::in_folder(folder, &inputs, format.extension()), |file| vec![file.into()]);
        if many {
            self.draw_many(&studio, inputs.iter().zip(&outputs).collect(), folder)
        } else {
            self.draw_one(&studio, &inputs[0], &outputs[0])
        }
    }

    /// The input, if it is a map to draw. With a folder for output, a map stands for the models in it.
    fn map(&self) -> Option<&Path> {
        let [input] = &self.inputs[..] else { return None };
        let to_folder = self.output.is_some() && matches!(self.output_file(false), Ok(None));
        let is_played = self.elevators.scenario() != Scenario::default();
        ((is_played || !to_folder) && Map::is_at(input)).then_some(input)
    }

    /// The output, if it is a file and not a folder.
    fn output_file(&self, many: bool) -> Result<Option<&Path>> {
        let Some(output) = self.output.as_deref() else { return Ok(None) };
        let is_folder = output.is_dir() || output.to_string_lossy().ends_with(path::is_separator);
        let (shown, named) = (output.display(), Format::of(output));
        match (named, self.format) {
            _ if is_folder => Ok(None),
            _ if many && (named.is_some() || is_standard_output(output)) => {
                bail!("several models go to a folder, not to {shown}; choose their kind with --format")
            }
            _ if many => Ok(None),
            _ if is_standard_output(output) && self.json => {
                bail!("the picture and --json cannot both go to standard output")
            }
            (Some(named), Some(format)) if named != format => {
                bail!("{shown} does not end in .{}, as --format asks", format.extension())
            }
            (Some(_), _) => Ok(Some(output)),
            _ if is_standard_output(output) || output.exists() && !output.is_file() => Ok(Some(output)),
            _ if output.extension().is_none() => Ok(None),
            _ => bail!("{shown}: a picture's name ends in .png, .gif or .apng"),
        }
    }

    fn draw_one(&self, studio: &Studio, input: &Input, output: &Path) -> Result<Outcome> {
        let mut renderer = self.picture.renderer(rayon::current_num_threads())?;
        let drawn = studio.draw(&mut renderer, input, output)?;
        console::report(input.label(), &drawn.report);
        if self.json {
            console::json(&json!({"pictures": [drawn.json(input, output)], "failed": []}))?;
        } else if !is_standard_output(output) {
            let frames = if drawn.frames > 1 { format!(", {} frames", drawn.frames) } else { String::new() };
            console::print(format_args!("{}: {}{frames}", output.display(), drawn.caption))?;
        }
        Ok(Outcome::Done)
    }

    fn draw_many(&self, studio: &Studio, jobs: Vec<(&Input, &PathBuf)>, folder: &Path) -> Result<Outcome> {
        let mut tally = batch::Tally::default();
        let threads_each = (rayon::current_num_threads() / jobs.len()).max(1);
        let renderer = || self.picture.renderer(threads_each);
        // A back end that cannot start is one error, not one for each model.
        renderer()?;
        let (gallery, mut cards) = (Gallery::new(folder, &studio.shot)?, Vec::new());
        let draw = |renderer: &mut Result<Renderer>, &(input, output): &(&Input, &PathBuf)| {
            let renderer = renderer.as_mut().map_err(|error| anyhow!("{error}"));
            let drawn = renderer.and_then(|renderer| studio.draw(renderer, input, output));
            (gallery.card(input, &studio.search, output, &drawn), drawn)
        };
        batch::run(&jobs, "models", renderer, draw, |&(input, output), (card, drawn)| {
            cards.push(card);
            tally.add(input, drawn.map(|drawn| (drawn.json(input, output), drawn.report)));
            Ok(())
        })?;
        let title = path::absolute(&self.inputs[0]).ok().filter(|_| self.inputs.len() == 1);
        gallery.write(
            &title.as_deref().and_then(Path::file_name).unwrap_or("Models".as_ref()).to_string_lossy(),
            &cards,
        )?;
        tally.finish(folder, "picture", self.json)
    }
}

impl Drawn {
    fn json(&self, input: &Input, output: &Path) -> Value {
        let mut all = batch::written(input, output, &self.report);
        all["frames"] = self.frames.into();
        for (key, fact) in self.facts.as_object().into_iter().flatten() {
            all[key] = fact.clone();
        }
        all
    }
}
