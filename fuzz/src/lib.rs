//! What the fuzz targets and their seeds share.

use std::io::Cursor;

use riser_assets::{Archive, SearchPath};
use riser_warcraft::{Map, Point, Time, World};
use wc3::mpq::{ArchiveWriter, FileOptions, WriteOptions};

/// The files of a map that Riser parses, other than its script.
pub const MAP_FILES: [&str; 7] =
    ["war3map.w3e", "war3map.w3i", "war3map.wpm", "war3map.doo", "war3map.w3b", "war3map.w3d", "war3map.wts"];

/// The files of the example map.
pub const BRIDGE: [(&str, &[u8]); 5] = [
    ("war3map.w3e", include_bytes!("../../examples/bridge/war3map.w3e")),
    ("war3map.w3i", include_bytes!("../../examples/bridge/war3map.w3i")),
    ("war3map.wpm", include_bytes!("../../examples/bridge/war3map.wpm")),
    ("war3map.doo", include_bytes!("../../examples/bridge/war3map.doo")),
    ("war3map.j", include_bytes!("../../examples/bridge/war3map.j")),
];

/// An MPQ archive of these files.
pub fn pack<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>, options: FileOptions) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new()), WriteOptions::default()).unwrap();
    for (name, mut content) in files {
        writer.add_file(name.as_bytes(), content.len() as u32, &mut content, options).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Rides the example bridge with one of its files replaced.
pub fn play_bridge_with(name: &str, content: &[u8]) {
    let files = BRIDGE.into_iter().filter(|&(other, _)| other != name).chain([(name, content)]);
    let archive = Archive::from_bytes("fuzz", pack(files, FileOptions::default())).unwrap();
    let Ok(map) = Map::from_archive("fuzz".into(), archive, &SearchPath::default()) else { return };
    let Ok(mut world) = World::start(&map) else { return };
    world.enter(Point::new(1216.0, 4864.0));
    world.run_until(Time::from_seconds(2.0));
}
