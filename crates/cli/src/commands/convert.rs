//! `riser convert`

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use riser::{
    Content, ModelFile,
    assets::{MODEL_EXTENSIONS, SearchPath},
    export::{to_glb, write_png},
    play::Rules,
    scene::{Loader, Report, Team},
};
use serde_json::json;

use super::{Outcome, spare_inputs, write};
use crate::{
    batch::{self, Input},
    console, names,
    options::Data,
};

const EXAMPLES: &str = "Examples:
  riser convert knight.mdx knight.mdl
  riser convert knight.mdx knight.glb --team blue --data 'C:/Games/Warcraft III'
  riser convert map.w3x textures --format png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A model or a texture, ARCHIVE:inner\path, or a folder or archive of them
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// For a model, a .mdx, .mdl or .glb file; for a texture, a .png file; for many, a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// What to write, when OUT is a folder
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Kind>,
    /// The colour baked into a .glb: a player's number from 0, or a colour's name
    #[arg(long, value_name = "N|NAME", default_value_t)]
    team: Team,
    /// Print what was written as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Mdx,
    Mdl,
    Glb,
    Png,
}

impl Kind {
    fn extension(self) -> &'static str {
        ["mdx", "mdl", "glb", "png"][self as usize]
    }

    fn sources(self) -> &'static [&'static str] {
        if self == Self::Png { &["blp", "tga", "dds"] } else { &MODEL_EXTENSIONS }
    }
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let search = self.data.search_path()?;
        if batch::is_collection(&self.input) {
            return self.convert_many(&search);
        }
        let kind =
            self.output.extension().and_then(|extension| Kind::from_str(extension.to_str()?, true).ok());
        let input = Input::Named(self.input.clone());
        let report = self.convert(input.content(&search)?, kind.or(self.format), &input, &self.output)?;
        console::report(input.label(), &report);
        if self.json {
            console::json(&json!({"files": [batch::written(&input, &self.output, &report)], "failed": []}))?;
        }
        Ok(Outcome::Done)
    }

    fn convert_many(&self, search: &SearchPath) -> Result<Outcome> {
        let shown = self.input.display();
        let kind = self.format.with_context(|| {
            format!("{shown} holds many files; convert them all with --format, or name one")
        })?;
        let inputs = batch::inputs(std::slice::from_ref(&self.input), kind.sources())?;
        let outputs = names::in_folder(&self.output, &inputs, kind.extension());
        let sources: HashSet<_> =
            inputs.iter().filter_map(|input| fs::canonicalize(input.label()).ok()).collect();
        let convert = |(): &mut (), &(input, output): &(&Input, &PathBuf)| {
            ensure!(
                !fs::canonicalize(output).is_ok_and(|it| sources.contains(&it)),
                "{} is also an input",
                output.display()
            );
            if kind == Kind::Png {
                names::spare_strangers(output)?;
            }
            self.convert(input.content(search)?, Some(kind), input, output)
        };
        let (jobs, mut tally): (Vec<_>, _) = (inputs.iter().zip(&outputs).collect(), batch::Tally::default());
        batch::run(
            &jobs,
            "files",
            || (),
            convert,
            |&(input, output), result| {
                tally.add(input, result.map(|report| (batch::written(input, output, &report), report)));
                Ok(())
            },
        )?;
        tally.finish(&self.output, "file", self.json)
    }

    fn convert(&self, content: Content, kind: Option<Kind>, input: &Input, output: &Path) -> Result<Report> {
        let (shown, mut report) = (output.display(), Report::default());
        match (content, kind) {
            (Content::Model(model), Some(kind @ (Kind::Mdx | Kind::Mdl | Kind::Glb))) => {
                spare_inputs(output, [&model.origin])?;
                model.warnings.iter().for_each(|warning| report.warn(warning));
                let bytes = self.encode(&model, kind, input, &mut report)?;
                write(output, |out| out.write_all(&bytes))?;
            }
            (Content::Texture(file), Some(Kind::Png)) => {
                spare_inputs(output, [&file.origin])?;
                let picture = riser::decode_texture(&file)?;
                write(output, |out| write_png(out, &picture))?;
            }
            (Content::Model(_), _) => {
                bail!("{shown}: a model converts to .mdx, .mdl or .glb; for a picture, use `riser render`")
            }
            (Content::Texture(_), _) => bail!("{shown}: a texture converts to .png"),
            (other, _) => {
                bail!("{}: this is {}; only models and textures convert", input.label(), other.kind())
            }
        }
        Ok(report)
    }

    fn encode(&self, model: &ModelFile, kind: Kind, input: &Input, report: &mut Report) -> Result<Vec<u8>> {
        Ok(match kind {
            Kind::Mdl => {
                let mdl = model.document.to_mdl();
                mdl.losses.iter().for_each(|loss| report.warn(loss));
                mdl.text
            }
            Kind::Glb => {
                let mut loader = Loader::new(model.search.clone(), Rules::GAME);
                loader.effects = false;
                let name = input.relative();
                let glb = to_glb(
                    &name.file_stem().unwrap_or_default().to_string_lossy(),
                    &loader.load(&model.document),
                    self.team,
                )
                .map_err(|error| anyhow::anyhow!("{}: {error}", model.origin))?;
                let loaded = loader.report();
                loaded.warnings.iter().chain(&glb.losses).for_each(|warning| report.warn(warning));
                report.files = loaded.files;
                glb.bytes
            }
            _ => model.document.to_mdx(),
        })
    }
}
