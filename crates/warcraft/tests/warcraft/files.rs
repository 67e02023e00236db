//! Writes a map's files.

use std::{fs, io::Cursor};

use riser_assets::{Archive, SearchPath};
use riser_warcraft::{Corner, Error, Map, Placement, Point, World};
use wc3::mpq::{ArchiveWriter, FileOptions, WriteOptions};

#[derive(Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn raw(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.extend(bytes.as_ref());
        self
    }

    pub fn words(self, words: &[u32]) -> Self {
        words.iter().fold(self, |file, word| file.raw(word.to_le_bytes()))
    }

    pub fn reals(self, reals: &[f32]) -> Self {
        reals.iter().fold(self, |file, real| file.raw(real.to_le_bytes()))
    }
}

pub fn info(format: u32, name: &str) -> Vec<u8> {
    let game: &[u32] = if format >= 27 { &[1, format + 1, 0, 0] } else { &[] };
    Bytes::default().words(&[format, 1, 6052]).words(game).raw(name).raw("\0Riser\0\0").0
}

pub fn terrain(origin: Point, columns: usize, corners: &[Corner]) -> Vec<u8> {
    let header = Bytes::default().raw("W3E!").words(&[11]).raw("L").words(&[0, 3]).raw("LdrtLgrsLrok");
    let header = header.words(&[1]).raw("CLgr").words(&[columns as u32, (corners.len() / columns) as u32]);
    let stored = |height: f32| ((height * 4.0 + 8192.0) as u16).to_le_bytes();
    let write = |file: Bytes, corner: &Corner| {
        let flags = u8::from(corner.blight) << 5 | u8::from(corner.water.is_some()) << 6;
        file.raw(stored(corner.height - 128.0 * (f32::from(corner.cliff_level) - 2.0)))
            .raw(stored(corner.water.unwrap_or(0.0) + 89.6))
            .raw([flags | corner.ground_tile, 0, corner.cliff_level])
    };
    corners.iter().fold(header.reals(&[origin.x, origin.y]), write).0
}

pub fn placements(all: &[Placement], with_skins: bool) -> Vec<u8> {
    let write = |file: Bytes, placed: &Placement| {
        file.raw(placed.type_id.0)
            .words(&[placed.variation])
            .reals(&[placed.at.x, placed.at.y, placed.z, placed.facing.to_radians()])
            .reals(&placed.scale)
            .raw(if with_skins { &placed.type_id.0[..] } else { &[] })
            .raw([if placed.scripted { 0 } else { 2 }, placed.life])
            .words(&[u32::MAX, 0, 0])
    };
    all.iter().fold(Bytes::default().raw("W3do").words(&[8, 11, all.len() as u32]), write).words(&[0, 0]).0
}

pub fn pack(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new()), WriteOptions::default()).unwrap();
    for &(name, mut content) in members {
        writer.add_file(name.as_bytes(), content.len() as u32, &mut content, FileOptions::default()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn open_with(members: &[(&str, &[u8])], game: &SearchPath) -> Result<Map, Error> {
    Map::from_archive("test.w3x".into(), Archive::from_bytes("test.w3x", pack(members))?, game)
}

pub fn open(members: &[(&str, &[u8])]) -> Result<Map, Error> {
    open_with(members, &SearchPath::default())
}

pub fn script(functions: &str, main: &str) -> Vec<u8> {
    format!("{functions}\nfunction main takes nothing returns nothing\n{main}\nendfunction").into_bytes()
}

pub fn start(functions: &str, main: &str) -> World {
    World::start(&open(&[("war3map.j", &script(functions, main))]).unwrap()).unwrap()
}

pub fn install(archives: &[(&str, Vec<u8>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    archives.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}
