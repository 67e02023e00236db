//! Small levels and files for tests.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use riser_doom::{Engine, Game, Level, LineId, Profile, Simulation, Staircase, Wad};

pub const HALL: &str = include_str!("../../../../examples/stairs/hall.udmf");

pub fn cases() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

pub fn case_bytes(name: &str) -> Vec<u8> {
    std::fs::read(cases().join(name).with_extension("wad")).unwrap()
}

pub fn level(bytes: impl Into<Vec<u8>>) -> Level {
    Wad::read(bytes).unwrap().levels().next().unwrap().unwrap()
}

pub fn doom(engine: Engine) -> Profile {
    Profile::new(engine, Game::Doom)
}

/// The first staircase of a recorded case.
pub fn staircase(case: &str, profile: &Profile) -> Staircase {
    let level = level(case_bytes(case));
    level.staircase(level.triggers(profile).next().unwrap().line, profile).unwrap()
}

/// UDMF without geometry. Line 0 is `trigger`; each of `borders` is a front and a back sector.
pub fn sketch(namespace: &str, trigger: &str, sectors: &[&str], borders: &[(u32, u32)]) -> String {
    let mut text = format!("namespace = \"{namespace}\"; vertex {{ x = 0; y = 0; }}\n");
    text += &format!("linedef {{ v1 = 0; v2 = 0; sidefront = 0; {trigger} }}\n");
    for (n, fields) in sectors.iter().enumerate() {
        text += &format!("sector {{ heightceiling = 512; {fields} }} sidedef {{ sector = {n}; }}\n");
    }
    for (front, back) in borders {
        text += &format!(
            "linedef {{ v1 = 0; v2 = 0; sidefront = {front}; sideback = {back}; twosided = true; }}\n"
        );
    }
    text
}

pub fn settle(game: &mut Simulation) -> Vec<f64> {
    while game.is_moving() {
        game.tick();
    }
    game.all_heights().iter().map(|heights| heights.floor).collect()
}

/// Every floor once line 0 has done its work.
pub fn built(text: &str, profile: &Profile) -> Vec<f64> {
    let level = level(text);
    let mut game = Simulation::new(&level, profile).unwrap();
    game.activate(LineId(0)).unwrap();
    settle(&mut game)
}

pub type Lump = (String, Vec<u8>);

pub fn lump(name: &str, bytes: impl Into<Vec<u8>>) -> Lump {
    (name.into(), bytes.into())
}

pub fn padded(name: &str) -> Vec<u8> {
    format!("{name:\0<8}").into_bytes()
}

pub fn wad(lumps: &[Lump]) -> Vec<u8> {
    let number = |n: usize| (n as u32).to_le_bytes();
    let (mut body, mut directory) = (Vec::<u8>::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend([number(12 + body.len()).as_slice(), &number(bytes.len()), &padded(name)].concat());
        body.extend(bytes);
    }
    [b"PWAD".as_slice(), &number(lumps.len()), &number(12 + body.len()), &body, &directory].concat()
}

/// The lumps of a recorded case, with its map renamed.
pub fn lumps_of(case: &str, map: &str) -> Vec<Lump> {
    let bytes = case_bytes(case);
    let number = |at: &[u8]| u32::from_le_bytes(*at.first_chunk().unwrap()) as usize;
    let entries = bytes[number(&bytes[8..])..].chunks(16).skip(1).map(|entry| {
        let name = str::from_utf8(&entry[8..]).unwrap().trim_end_matches('\0');
        lump(name, &bytes[number(entry)..][..number(&entry[4..])])
    });
    [lump(map, "")].into_iter().chain(entries).collect()
}

pub fn pk3(members: &[Lump]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in members {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
