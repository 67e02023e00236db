//! `riser render`

mod names;
mod picture;

use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use clap::Args;
use riser::{
    Film, Format, Renderer, Shot,
    assets::SearchPath,
    scene::{Report, Role},
};
use serde_json::{Value, json};

use super::{Outcome, is_standard_output, spare_inputs, write};
use crate::{
    batch::{self, Input},
    console::{self, Progress, counted},
    options::{Data, Playing},
    values,
};

const EXAMPLES: &str = "Examples:
  riser render knight.mdx
  riser render knight.mdx -o walk.gif --sequence walk --team blue
  riser render knight.mdx --attach 'hand right=sword.mdx' --background transparent
  riser render models/ -o pictures/ --data 'C:/Games/Warcraft III'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Models, or folders and archives of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A .png, .gif or .apng file; for several models, a folder [default: MODEL.png; for several, pictures/]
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
    data: Data,
}

/// What all the pictures of one run share.
struct Studio<'a> {
    search: SearchPath,
    shot: Shot,
    format: Format,
    audio: Option<&'a Path>,
    /// Whether the user named the output file, and so means to replace it.
    named: bool,
}

/// A finished picture.
struct Drawn {
    sequence: Option<String>,
    time_ms: u128,
    frames: u32,
    report: Report,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let many = self.inputs.len() > 1 || batch::is_collection(&self.inputs[0]);
        let file = self.output_file(many)?;
        let format = file.and_then(Format::of).or(self.format).unwrap_or_default();
        ensure!(!many || self.audio.is_none(), "--audio takes one model at a time");
        let search = self.data.search_path()?;
        let shot =
            Shot { sounds: self.audio.is_some(), ..self.picture.shot(self.playing.moment(), &search)? };
        let studio = Studio { search, shot, format, audio: self.audio.as_deref(), named: file.is_some() };

        let inputs = batch::inputs(&self.inputs)?;
        let folder = self.output.as_deref().unwrap_or(Path::new(if many { "pictures" } else { "" }));
        let outputs =
            file.map_or_else(|| names::in_folder(folder, &inputs, format), |file| vec![file.into()]);
        if many {
            self.draw_many(&studio, inputs.iter().zip(&outputs).collect(), folder)
        } else {
            self.draw_one(&studio, &inputs[0], &outputs[0])
        }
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
        let mut renderer = Renderer::new(self.picture.samples, rayon::current_num_threads());
        let drawn = studio.draw(&mut renderer, input, output, true)?;
        drawn.warn(input);
        console::missing_files(
            input.label(),
            drawn.report.missing().map(|file| (file.name.as_str(), file.role)),
        );
        if self.json {
            console::json(&json!({"pictures": [drawn.json(input, output)], "failed": []}))?;
        } else if !is_standard_output(output) {
            let sequence = drawn.sequence.as_deref().unwrap_or("no sequence");
            let when = if drawn.frames > 1 {
                format!(", {} frames", drawn.frames)
            } else {
                format!(" at {} ms", drawn.time_ms)
            };
            console::print(format_args!("{}: {sequence}{when}", output.display()))?;
        }
        Ok(Outcome::Done)
    }

    fn draw_many(&self, studio: &Studio, jobs: Vec<(&Input, &PathBuf)>, folder: &Path) -> Result<Outcome> {
        let (mut pictures, mut failed, mut lacking) = (Vec::new(), Vec::new(), 0);
        let mut missing = BTreeMap::<String, (usize, String, Role)>::new();
        let threads_each = (rayon::current_num_threads() / jobs.len()).max(1);
        let renderer = || Renderer::new(self.picture.samples, threads_each);
        let draw = |renderer: &mut Renderer, &(input, output): &(&Input, &PathBuf)| {
            studio.draw(renderer, input, output, false)
        };
        batch::run(&jobs, "models", renderer, draw, |&(input, output), drawn| {
            match drawn {
                Ok(drawn) => {
                    drawn.warn(input);
                    lacking += usize::from(drawn.report.missing().next().is_some());
                    for file in drawn.report.missing() {
                        missing
                            .entry(file.name.to_lowercase())
                            .or_insert_with(|| (0, file.name.clone(), file.role))
                            .0 += 1;
                    }
                    pictures.extend(self.json.then(|| drawn.json(input, output)));
                }
                Err(error) => {
                    console::error(&error);
                    failed.push(json!({"input": input.label(), "error": error.to_string()}));
                }
            }
            Ok(())
        })?;

        let mut missing: Vec<_> = missing.into_values().collect();
        missing.sort_by_key(|&(users, ..)| std::cmp::Reverse(users));
        console::missing_files(
            counted(lacking, "model"),
            missing.iter().map(|(_, name, role)| (name.as_str(), *role)),
        );
        let failures = failed.len();
        if self.json {
            console::json(&json!({"pictures": pictures, "failed": failed}))?;
        } else {
            console::print(console::tally(
                folder.display(),
                counted(jobs.len() - failures, "picture"),
                failures,
            ))?;
        }
        Ok(Outcome::of(failures))
    }
}

impl Studio<'_> {
    fn draw(
        &self,
        renderer: &mut Renderer,
        input: &Input,
        output: &Path,
        show_progress: bool,
    ) -> Result<Drawn> {
        let model = input.open(&self.search)?;
        if !self.named {
            names::spare_strangers(output)?;
        }
        let film = self.shot.film(&model, self.format)?;
        let files = film.report().files;
        let sources = || files.iter().flat_map(|file| &file.origin).chain([&model.origin]);
        [Some(output), self.audio]
            .into_iter()
            .flatten()
            .try_for_each(|output| spare_inputs(output, sources()))?;

        let frames = film.timing().frames();
        let progress = (show_progress && frames > 1).then(|| Progress::new(frames as usize, "frames"));
        write(output, |out| {
            renderer.write(&film, self.format, out, |done| {
                progress.iter().for_each(|bar| bar.reach(done as usize));
            })
        })?;
        let mut report = film.report();
        if let Some(audio) = self.audio {
            let (mixer, warnings) = film.soundtrack();
            warnings.iter().for_each(|warning| report.warn(warning));
            write(audio, |out| mixer.write(out))?;
        }
        Ok(Drawn {
            sequence: film.sequence().map(|it| it.name.trim().into()),
            time_ms: film.time().as_millis(),
            frames,
            report,
        })
    }
}

impl Drawn {
    fn warn(&self, input: &Input) {
        self.report
            .warnings
            .iter()
            .for_each(|warning| console::warning(format_args!("{}: {warning}", input.label())));
    }

    fn json(&self, input: &Input, output: &Path) -> Value {
        json!({
            "input": input.label(),
            "output": output.to_string_lossy(),
            "sequence": self.sequence,
            "time": self.time_ms,
            "frames": self.frames,
            "missing": self.report.missing().map(|file| &file.name).collect::<Vec<_>>(),
            "warnings": self.report.warnings,
        })
    }
}
