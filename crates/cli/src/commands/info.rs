//! `riser info`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use riser::{
    Content, LevelFile, ModelFile,
    assets::{Archive, Opened, SearchPath, Texture},
    doom::{Name, Wishes},
    mdx::VERSION,
    play::Rules,
    scene::Loader,
    warcraft,
};
use serde_json::{Map, Value, json};

use super::Outcome;
use crate::{
    console::{self, counted, number, table},
    options::Data,
};

#[derive(Args)]
pub struct Arguments {
    /// A file, or ARCHIVE:inner\path
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

/// The same facts, for people and for programs.
struct Summary {
    text: String,
    json: Value,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let summary = self.summary(&self.data.search_path()?)?;
        if self.json {
            console::json(&summary.json)?;
        } else {
            console::print(format_args!("{}: {}", self.file.display(), summary.text))?;
        }
        Ok(Outcome::Done)
    }

    fn summary(&self, search: &SearchPath) -> Result<Summary> {
        if warcraft::Map::is_folder(&self.file) {
            return map(&warcraft::Map::open(&self.file, search)?);
        }
        Ok(match riser::open(search, &self.file)? {
            Content::Model(file) => model(&file),
            Content::Texture(file) => texture(&file)?,
            Content::Archive(file) => self.map_or_archive(file, search)?,
            Content::Levels(file) => levels(&file.over(&self.data.wads())?),
        })
    }

    /// A packed map is an archive too, and its files can be listed even if it is damaged.
    fn map_or_archive(&self, file: Archive, search: &SearchPath) -> Result<Summary> {
        let files = archive(&file);
        let mut summary = match warcraft::Map::from_archive(self.file.display().to_string(), file, search) {
            Ok(found) => map(&found)?,
            Err(warcraft::Error::NotAMap(_)) => return Ok(files),
            Err(error) => {
                console::warning(error);
                return Ok(files);
            }
        };
        summary.text += &format!("Packed in  an {}", files.text);
        summary.json["files"] = files.json["files"].clone();
        for (name, count) in files.json["counts"].as_object().into_iter().flatten() {
            summary.json["counts"][name] = count.clone();
        }
        Ok(summary)
    }
}

fn model(file: &ModelFile) -> Summary {
    let mut loader = Loader::new(file.search.clone(), Rules::GAME);
    let asset = loader.load(&file.document);
    let (model, report, counts) = (asset.model(), loader.report(), file.document.counts());
    let warnings: Vec<_> = file.warnings.iter().map(ToString::to_string).chain(report.warnings).collect();
    warnings.iter().for_each(|warning| console::warning(format_args!("{}: {warning}", file.origin)));

    let points: Vec<_> = model.attachments().iter().map(|it| model.node(it.node).name.trim()).collect();
    let cameras: Vec<_> = model.cameras().iter().map(|it| it.name.trim()).collect();
    let present: Vec<_> = counts.entries().filter(|&(_, count)| count > 0).collect();
    let cell = |row: &[(&str, usize)], at: usize| {
        row.get(at).map_or(String::new(), |(name, count)| format!("{count:>6} {}", in_words(name)))
    };
    let text = [
        format!("model {:?}, {} {VERSION}\n", file.document.model.name.to_string(), file.format),
        table("Contents", present.chunks(3).map(|row| [0, 1, 2].map(|at| cell(row, at)))),
        table(
            "Sequences",
            model.sequences().iter().enumerate().map(|(index, it)| {
                let rarity = if it.rarity > 0.0 { format!("rarity {}", it.rarity) } else { String::new() };
                let length = format!("{:>6} ms", it.length().as_millis());
                [
                    index.to_string(),
                    it.name.trim().into(),
                    length,
                    if it.loops { "loops" } else { "once" }.into(),
                    rarity,
                ]
            }),
        ),
        table(
            "Attachment points",
            points.chunks(4).map(|row| [0, 1, 2, 3].map(|at| row.get(at).unwrap_or(&"").to_string())),
        ),
        table(
            "Cameras",
            cameras.iter().enumerate().map(|(index, name)| [index.to_string(), name.to_string()]),
        ),
        table(
            "Files",
            report.files.iter().map(|it| {
                [
                    it.role.to_string(),
                    it.name.clone(),
                    it.origin.as_ref().map_or("missing".into(), ToString::to_string),
                ]
            }),
        ),
    ];
    let sequences = file.document.sequences.iter().zip(model.sequences()).map(|(stored, it)| {
        json!({
            "name": it.name, "start": stored.start.0, "end": stored.end.0, "loops": it.loops,
            "rarity": number(it.rarity), "move_speed": number(it.move_speed),
        })
    });
    let files = report.files.iter().map(|it| {
        json!({"name": it.name, "role": it.role.to_string(), "found": it.origin.as_ref().map(ToString::to_string)})
    });
    let json = json!({
        "kind": "model",
        "format": file.format.to_string(),
        "version": VERSION,
        "name": file.document.model.name.to_string(),
        "counts": counts.entries().map(|(name, count)| (name.into(), count.into())).collect::<Map<_, _>>(),
        "sequences": sequences.collect::<Value>(),
        "attachments": points,
        "cameras": cameras,
        "files": files.collect::<Value>(),
        "warnings": warnings,
    });
    Summary { text: text.concat(), json }
}

pub fn in_words(count: &str) -> String {
    match count {
        "prem" => "model emitters".into(),
        "pre2" => "particle emitters".into(),
        _ => count.replace("_anims", " animations").replace('_', " "),
    }
}

fn texture(file: &Opened) -> Result<Summary> {
    let it = Texture::parse(&file.bytes)?.info();
    Ok(Summary {
        text: format!("texture, {it}"),
        json: json!({
            "kind": "texture", "format": it.format.to_string(), "encoding": it.encoding,
            "width": it.width, "height": it.height, "levels": it.levels, "alpha": it.alpha,
        }),
    })
}

fn map(map: &warcraft::Map) -> Result<Summary> {
    let summary = map.summary();
    summary.warnings.iter().for_each(console::warning);
    let mut json = serde_json::to_value(&summary)?;
    json["kind"] = "map".into();
    Ok(Summary { text: format!("Warcraft III map\n\n{summary}"), json })
}

fn archive(archive: &Archive) -> Summary {
    let members = archive.members();
    let nameless = members.iter().filter(|member| !member.named).count();
    let lost =
        if nameless > 0 { format!(", {nameless} of them without a known name") } else { String::new() };
    let rows = members.iter().map(|member| [format!("{:>10}", member.size), member.display_name()]);
    let listed =
        members.iter().map(|it| json!({"name": it.display_name(), "size": it.size, "named": it.named}));
    Summary {
        text: format!(
            "MPQ archive, {}{lost}\n{}",
            counted(members.len(), "file"),
            table("Files, with their bytes", rows)
        ),
        json: json!({"kind": "archive", "counts": {"files": members.len(), "nameless": nameless}, "files": listed.collect::<Value>()}),
    }
}

fn levels(file: &LevelFile) -> Summary {
    let names: Vec<_> = file.wad.maps().map(Name::as_str).collect();
    let maps = file.each_map(&names, &Wishes::default(), |level, choice| {
        let (sectors, lines) = (level.sectors().len(), level.lines().len());
        let (format, triggers) = (level.format(), level.triggers(&choice.profile).count());
        let cells = [
            level.name().to_string(),
            format.to_string(),
            choice.profile.to_string(),
            counted(sectors, "sector"),
            counted(lines, "line"),
            if triggers > 0 { counted(triggers, "stair trigger") } else { String::new() },
        ];
        let json = json!({
            "name": level.name(), "format": format, "profile": choice.profile, "warnings": level.warnings(),
            "counts": {"sectors": sectors, "lines": lines, "stair_triggers": triggers},
        });
        Ok((cells, json))
    });
    let described = names.iter().zip(maps).map(|(name, map)| {
        map.unwrap_or_else(|error| {
            console::warning(&error);
            let cells = [name, "unreadable", "", "", "", ""].map(String::from);
            (cells, json!({"name": name, "error": error.to_string()}))
        })
    });
    let (rows, maps): (Vec<_>, Vec<_>) = described.unzip();
    Summary {
        text: format!("Doom-family file, {}\n{}", counted(names.len(), "map"), table("Maps", rows)),
        json: json!({"kind": "levels", "counts": {"maps": names.len()}, "maps": maps}),
    }
}
