//! `riser convert`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use riser::{Content, export::write_png};
use serde_json::json;

use super::{Outcome, spare_inputs, write};
use crate::{console, options::Data};

#[derive(Args)]
pub struct Arguments {
    /// A model or a texture, or ARCHIVE:inner\path
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// For a model, a .mdx or .mdl file; for a texture, a .png file
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Print the warnings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (input, output) = (self.input.display(), self.output.display());
        let mut warnings = Vec::new();
        match (riser::open(&self.data.search_path()?, &self.input)?, extension.as_str()) {
            (Content::Model(model), "mdx" | "mdl") => {
                spare_inputs(&self.output, [&model.origin])?;
                warnings.extend(model.warnings.iter().map(|warning| format!("{input}: {warning}")));
                let bytes = if extension == "mdx" {
                    model.document.to_mdx()
                } else {
                    let mdl = model.document.to_mdl();
                    warnings.extend(mdl.losses.iter().map(|loss| format!("{output}: {loss}")));
                    mdl.text
                };
                write(&self.output, |out| out.write_all(&bytes))?;
            }
            (Content::Texture(file), "png") => {
                spare_inputs(&self.output, [&file.origin])?;
                let picture = riser::decode_texture(&file)?;
                write(&self.output, |out| write_png(out, &picture))?;
            }
            (Content::Model(_), _) => {
                bail!("{output}: a model converts to .mdx or .mdl; for a picture, use `riser render`")
            }
            (Content::Texture(_), _) => bail!("{output}: a texture converts to .png"),
            (Content::Levels(_), _) => bail!("{input} is a Doom level; use `riser stairs` or `riser render`"),
            (Content::Archive(_), _) => {
                bail!("{input} is an archive; name a file in it, as {input}:NAME, or use `riser extract`")
            }
        }
        warnings.iter().for_each(console::warning);
        if self.json {
            console::json(&json!({"output": output.to_string(), "warnings": warnings}))?;
        }
        Ok(Outcome::Done)
    }
}
