//! The files and colour with which an object is drawn.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use crate::{Class, Object, ReplaceableTexture, World};

/// What a destructable's colours are multiplied by on blight.
pub const BLIGHT_TINT: [f32; 3] = [0.6, 0.85, 0.45];

/// How an object is drawn at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The path of its model, if any table gives it.
    pub model: Option<String>,
    /// The image for the model's replaceable texture.
    pub texture: Option<ReplaceableTexture>,
    /// What its red, green and blue are multiplied by.
    pub tint: [f32; 3],
}

/// A model of an elevator or a switch that is in neither the map nor the game data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MissingModel {
    /// Its path.
    pub model: String,
    /// The game's archive that holds it, unless it is the map's own.
    pub archive: Option<&'static str>,
}

impl fmt::Display for MissingModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} was not found", self.model)?;
        self.archive.map_or(Ok(()), |archive| write!(f, ": it needs {archive}, from The Frozen Throne"))
    }
}

impl World {
    /// How an object is drawn now. On blight a destructable keeps its authored image and is tinted green, unless
    /// the mounted files have a blighted version of that image.
    pub fn look(&self, object: &Object) -> Look {
        let mut look = Look {
            model: object.kind.model(object.variation),
            texture: object.kind.texture.clone(),
            tint: [1.0; 3],
        };
        if object.kind.class == Class::Destructable && self.map.terrain.nearest(object.at).blight {
            match look.texture.as_ref().and_then(|authored| self.blighted(authored)) {
                Some(blighted) => look.texture = Some(blighted),
                None => look.tint = BLIGHT_TINT,
            }
        }
        look
    }

    fn blighted(&self, authored: &ReplaceableTexture) -> Option<ReplaceableTexture> {
        let (stem, extension) = authored.path.rsplit_once('.')?;
        let path = format!("{stem}Blight.{extension}");
        self.map.search.locate(&path).map(|_| ReplaceableTexture { id: authored.id, path })
    }

    /// The models of the map's elevators and switches that cannot be found.
    pub fn missing_models(&self) -> Vec<MissingModel> {
        let parts = self.objects().filter(|object| object.kind.is_elevator() || object.kind.is_switch());
        let models: BTreeMap<_, _> = parts
            .filter_map(|part| part.kind.model(part.variation))
            .map(|path| (path.to_ascii_lowercase(), path))
            .collect();
        let missing = models.into_iter().filter(|(_, path)| self.map.search.locate(path).is_none());
        let archive = |folded: &str| folded.starts_with(r"doodads\cinematic\").then_some("War3x.mpq");
        missing.map(|(folded, model)| MissingModel { model, archive: archive(&folded) }).collect()
    }
}
