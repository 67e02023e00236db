//! A map at a glance.

use std::fmt;

use serde::Serialize;

use crate::{Class, Info, Map, ObjectType, Rect};

/// A map at a glance. Nothing is run to make it.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// What the map says of itself.
    #[serde(flatten)]
    pub info: Info,
    /// The language of its script, if it has one: `JASS` or `Lua`.
    pub script: Option<&'static str>,
    /// Its ground.
    pub terrain: TerrainSummary,
    /// What is placed on it.
    pub counts: Counts,
    /// What could not be read.
    pub warnings: Vec<String>,
}

/// The ground at a glance.
#[derive(Clone, Debug, Serialize)]
pub struct TerrainSummary {
    /// Corners from west to east, and from south to north.
    pub corners: [usize; 2],
    /// The tileset's letter.
    pub tileset: char,
    /// Its extent.
    pub bounds: Rect,
}

/// What the editor placed.
#[derive(Clone, Debug, Serialize)]
pub struct Counts {
    /// Doodads and destructables together.
    pub placements: usize,
    /// Destructables, the next three included.
    pub destructables: usize,
    /// Elevator decks.
    pub elevators: usize,
    /// Elevator walls.
    pub walls: usize,
    /// Foot switches.
    pub switches: usize,
}

impl Map {
    /// The map at a glance.
    pub fn summary(&self) -> Summary {
        let mut catalog = self.catalog.clone();
        let types: Vec<_> = self.placements.iter().map(|placed| catalog.scenery(placed.type_id)).collect();
        let count = |wanted: fn(&ObjectType) -> bool| types.iter().filter(|kind| wanted(kind)).count();
        let terrain = &self.terrain;
        Summary {
            info: self.info.clone(),
            script: self.script.as_ref().map(|script| if script.is_lua { "Lua" } else { "JASS" }),
            terrain: TerrainSummary {
                corners: terrain.size(),
                tileset: terrain.tileset,
                bounds: terrain.bounds(),
            },
            counts: Counts {
                placements: types.len(),
                destructables: count(|kind| kind.class == Class::Destructable),
                elevators: count(ObjectType::is_elevator),
                walls: count(ObjectType::is_wall),
                switches: count(ObjectType::is_switch),
            },
            warnings: self.warnings.clone(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { placements, destructables, elevators, walls, switches } = self.counts;
        let TerrainSummary { corners: [columns, rows], tileset, bounds } = self.terrain;
        writeln!(f, "Name       {}", self.info.name)?;
        writeln!(f, "Author     {}", self.info.author)?;
        writeln!(f, "Format     {}, from editor {}", self.info.format, self.info.editor)?;
        writeln!(f, "Script     {}", self.script.unwrap_or("none"))?;
        writeln!(
            f,
            "Terrain    {columns} x {rows} corners, tileset {tileset}, {} to {}",
            bounds.min, bounds.max
        )?;
        writeln!(f, "Placed     {} doodads, {destructables} destructables", placements - destructables)?;
        writeln!(f, "Elevators  {elevators} decks, {walls} walls, {switches} switches")
    }
}
