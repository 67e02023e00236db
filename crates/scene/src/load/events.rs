//! What each event does, by the game's tables.

use std::{collections::HashMap, sync::Arc};

use glam::Vec4;
use riser_assets::{Row, Table};
use riser_mdx::CellRange;
use riser_play::{Atlas, DecalStyle, Event, EventKind, SoundStyle};

use super::Loader;
use crate::{
    Role, SoundFile,
    asset::{DecalKind, Look, Outcome},
};

const SPAWNS: &str = r"Splats\SpawnData.slk";
const SPLATS: &str = r"Splats\SplatData.slk";
const UBER_SPLATS: &str = r"Splats\UberSplatData.slk";
const SOUND_LABELS: &str = r"UI\SoundInfo\AnimLookups.slk";
const SOUNDS: &str = r"UI\SoundInfo\AnimSounds.slk";

pub(super) type Tables = HashMap<&'static str, Option<Arc<Table>>>;

impl Loader {
    pub(super) fn outcome(&mut self, event: &Event, depth: usize) -> Option<Outcome> {
        let kind = event.kind.filter(|&kind| kind != EventKind::Sound || self.sounds)?;
        let table_name = match kind {
            EventKind::Sound => SOUNDS,
            EventKind::Spawn => SPAWNS,
            EventKind::Splat | EventKind::Footprint => SPLATS,
            EventKind::UberSplat => UBER_SPLATS,
        };
        let table = self.table(table_name)?;
        let row =
            if kind == EventKind::Sound { self.sound_row(&table, &event.id) } else { table.row(&event.id) };
        let Some(row) = row else {
            self.warn(format_args!("event {:?} is not in {table_name}", event.id));
            return None;
        };
        match kind {
            EventKind::Sound => Some(self.sound(row)),
            EventKind::Spawn => self.child(row.get("Model")?, depth).map(Outcome::Spawn),
            EventKind::Splat | EventKind::Footprint => Some(self.decal(row, number(row, "Lifespan"))),
            EventKind::UberSplat => Some(self.decal(row, number(row, "BirthTime"))),
        }
    }

    fn table(&mut self, name: &'static str) -> Option<Arc<Table>> {
        if !self.tables.contains_key(name) {
            let origin = self.locate(name.as_bytes(), Role::Table);
            let table = origin.and_then(|origin| self.read(&origin, |bytes| Table::parse(&bytes)));
            self.tables.insert(name, table.map(Arc::new));
        }
        self.tables[name].clone()
    }

    /// Later editions of the game have the event's id in the table of sounds itself.
    fn sound_row<'a>(&mut self, sounds: &'a Table, id: &str) -> Option<Row<'a>> {
        let coded = |row: &Row| {
            row.get("AnimationEventCode").is_some_and(|code| code.eq_ignore_ascii_case(id.as_bytes()))
        };
        sounds
            .rows()
            .find(coded)
            .or_else(|| sounds.row(self.table(SOUND_LABELS)?.row(id)?.get("SoundLabel")?))
    }

    fn sound(&mut self, row: Row) -> Outcome {
        let or = |column, usual| row.number(column).map_or(usual, |value| value as f32);
        let style = SoundStyle {
            gain: or("Volume", 127.0) / 127.0,
            pitch: or("Pitch", 1.0),
            pitch_variance: or("PitchVariance", 0.0),
            min_distance: or("MinDistance", f32::INFINITY),
            max_distance: or("MaxDistance", f32::INFINITY),
            cutoff: or("DistanceCutoff", f32::INFINITY),
        };
        let names = row
            .get("FileNames")
            .unwrap_or_default()
            .split(|&byte| byte == b',')
            .filter(|name| !name.is_empty());
        let files = names.map(|name| {
            let path = joined(row.get("DirectoryBase"), name.trim_ascii());
            Arc::new(SoundFile {
                name: String::from_utf8_lossy(&path).into_owned(),
                origin: self.locate(&path, Role::Sound),
            })
        });
        Outcome::Sound(style, files.collect())
    }

    /// The two tables of decals share their columns, but for those that one of them lacks.
    fn decal(&mut self, row: Row, birth: f32) -> Outcome {
        let whole = |column: &str| number(row, column) as u32;
        let cells = |stage| CellRange {
            start: whole(&format!("UV{stage}Start")),
            end: whole(&format!("UV{stage}End")),
            repeat: whole(&format!("{stage}Repeat")),
        };
        let color = |stage| {
            Vec4::from(["R", "G", "B", "A"].map(|channel| number(row, &format!("{stage}{channel}")) / 255.0))
        };
        let style = DecalStyle {
            reach: number(row, "Scale"),
            birth,
            pause: number(row, "PauseTime"),
            decay: number(row, "Decay"),
            colors: ["Start", "Middle", "End"].map(color),
            atlas: Atlas::new(whole("Rows"), whole("Columns")),
            cells: ["Lifespan", "Decay"].map(cells),
        };
        let path = joined(row.get("Dir"), &[row.get("file").unwrap_or_default(), b".blp"].concat());
        let look = Look { image: self.image(&path), ..Look::missing() };
        Outcome::Decal(Arc::new(DecalKind { style, filter_mode: whole("BlendMode").into(), look }))
    }
}

fn number(row: Row, column: &str) -> f32 {
    row.number(column).unwrap_or_default() as f32
}

fn joined(folder: Option<&[u8]>, file: &[u8]) -> Vec<u8> {
    match folder {
        Some(folder) => [folder.strip_suffix(b"\\").unwrap_or(folder), b"\\", file].concat(),
        None => file.to_vec(),
    }
}
