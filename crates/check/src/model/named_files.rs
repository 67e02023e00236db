//! The textures and models that a model names.

use std::collections::HashSet;

use riser_assets::{MODEL_EXTENSIONS, Origin};
use riser_mdx::{Document, FilePath, NodeKind};

use super::{
    Inspection,
    part::{Part, Spot},
    usage,
};
use crate::{
    Code,
    files::{self, Lookup, TEXTURES},
    texture::{self, Depth},
};

const PATH_FIELD_BYTES: usize = 260;

impl Inspection<'_> {
    pub(super) fn named_files(&mut self) {
        let document = self.document;
        let mut seen = HashSet::new();
        let mut is_new = |path: &FilePath| seen.insert(path.as_bytes().to_ascii_lowercase());
        let textures = document.textures.iter().zip(usage::textures(document)).enumerate();
        for (index, (texture, _)) in textures.filter(|(_, (_, is_used))| *is_used) {
            let part = Part::Texture(index);
            if texture.replaceable_id != 0 {
                self.replaceable(part, texture.replaceable_id);
            } else if texture.path.as_bytes().trim_ascii().is_empty() {
                self.fold(Code::BlankTexture, part, "it names nothing");
            } else if is_new(&texture.path)
                && let Some(origin) = self.find(part.into(), &texture.path, &TEXTURES, Code::MissingTexture)
            {
                match origin.read() {
                    Ok(bytes) => self.findings.extend(texture::check(&origin, &bytes, Depth::Header)),
                    Err(error) => self.findings.push(error.into()),
                }
            }
        }
        for (index, emitter) in document.particle_emitters.iter().enumerate() {
            self.replaceable(Part::Node(NodeKind::ParticleEmitter, index), emitter.replaceable_id);
        }

        let attached = document
            .attachments
            .iter()
            .enumerate()
            .map(|(index, it)| (NodeKind::Attachment, index, &it.path));
        let emitted = document
            .model_emitters
            .iter()
            .enumerate()
            .map(|(index, it)| (NodeKind::ModelEmitter, index, &it.path));
        for (kind, index, path) in attached.chain(emitted) {
            let spot = Part::Node(kind, index).at("Path");
            if !path.as_bytes().trim_ascii().is_empty()
                && is_new(path)
                && let Some(origin) = self.find(spot, path, &MODEL_EXTENSIONS, Code::MissingModel)
                && let Ok(Err(error)) = origin.read().map(|bytes| Document::read(&bytes))
            {
                self.add(Code::MissingModel, spot, format_args!("{origin} does not load: {error}"));
            }
        }
    }

    fn replaceable(&mut self, part: Part, id: u32) {
        if !matches!(id, 0..=2 | 11 | 21 | 31..=37) {
            self.fold(
                Code::ReplaceableId,
                part.at("ReplaceableId"),
                format_args!("{id} means nothing to the game"),
            );
        }
    }

    fn find(&mut self, spot: Spot, path: &FilePath, extensions: &[&str], if_missing: Code) -> Option<Origin> {
        let name = path.as_bytes();
        // A texture goes by its path already.
        let subject = if spot.field.is_some() { format!("\"{path}\"") } else { "it".into() };
        let is_garbled = name.len() >= PATH_FIELD_BYTES - 1
            || name.contains(&b'?')
            || name.array_windows().any(|bytes| bytes == b"\xef\xbf\xbd");
        let is_of_its_type = files::has_extension(name, extensions);
        match files::look_up(&self.file.search, name) {
            Lookup::Missing if is_garbled => {
                self.add(Code::GarbledPath, spot, format_args!("{subject} is no whole path"));
            }
            Lookup::Missing if is_of_its_type || if_missing == Code::MissingTexture => {
                self.add(if_missing, spot, format_args!("{subject} is not found"));
            }
            Lookup::Prefixed(found) => {
                self.add(Code::ImportPrefix, spot, format_args!("{subject} is imported as \"{found}\""));
            }
            Lookup::Stock if is_of_its_type => {
                self.fold(
                    Code::StockFile,
                    spot,
                    format_args!("{subject} is not at hand, and is taken for the game's"),
                );
            }
            Lookup::Found(origin) if is_of_its_type => return Some(origin),
            // Authors sign their work in the paths of attachments.
            Lookup::Missing | Lookup::Stock | Lookup::Found(_) => {
                self.add(
                    Code::FileType,
                    spot,
                    format_args!("{subject} does not end in .{}", extensions.join(" or .")),
                );
            }
        }
        None
    }
}
