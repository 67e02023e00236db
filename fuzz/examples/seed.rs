//! Fills `fuzz/corpus` with first inputs, made from the project's own examples.

use std::{error::Error, fs, io, path::Path};

use riser_fuzz::{BRIDGE, MAP_FILES, pack};
use riser_mdx::Document;
use wc3::mpq::{Compression, FileOptions};

const FUZZ: &str = env!("CARGO_MANIFEST_DIR");
const TABLE: &str = "ID;P\nB;X2;Y2\nC;X1;Y1;K\"id\"\nC;X2;K\"size\"\nC;X1;Y2;K\"DTrx\"\nC;X2;K1.5\nE\n";

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path| fs::read(Path::new(FUZZ).join("..").join(path));

    // Without its two largest meshes, most of the beacon's bytes are structure.
    let mut beacon = Document::read(&read("examples/beacon/beacon.mdx")?)?.document;
    beacon.geosets.drain(..2);
    let lantern = Document::read(&read("crates/mdx/tests/suite/lantern.mdl")?)?.document;
    for (name, model) in [("beacon", beacon), ("lantern", lantern)] {
        sow("mdx", name, model.to_mdx())?;
        sow("play", name, model.to_mdx())?;
        sow("mdl", name, model.to_mdl().text)?;
    }

    sow("texture", "tga", read("examples/beacon/trail.tga")?)?;
    let blp = [&[1, 8, 4, 4, 4, 0, 1180][..], &[0; 15], &[32], &[0; 15], &[0x0102_0304; 264]];
    sow("texture", "blp", tagged(b"BLP1", &blp))?;
    let dds = [&[124, 0, 4, 4, 0, 0, 1][..], &[0; 11], &[32, 4, u32::from_le_bytes(*b"DXT5")], &[0; 14]];
    sow("texture", "dds", tagged(b"DDS ", &dds))?;

    let zipped = FileOptions { compression: Compression::Zlib, ..FileOptions::default() };
    sow("mpq", "zipped", pack(BRIDGE, zipped))?;
    sow("mpq", "encrypted", pack(BRIDGE, FileOptions { encrypted: true, ..zipped }))?;
    for (name, content) in BRIDGE {
        match MAP_FILES.iter().position(|&it| it == name) {
            Some(which) => sow("map", name, [&[which as u8], content].concat())?,
            None => sow("jass", name, content)?,
        }
    }
    sow("slk", "table", TABLE)?;

    sow("level", "hall", read("examples/stairs/hall.udmf")?)?;
    for entry in fs::read_dir(Path::new(FUZZ).join("../crates/doom/tests/cases"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "wad") {
            sow("level", path.file_name().unwrap_or_default(), fs::read(&path)?)?;
        }
    }
    Ok(())
}

fn tagged(magic: &[u8; 4], words: &[&[u32]]) -> Vec<u8> {
    magic.iter().copied().chain(words.concat().into_iter().flat_map(u32::to_le_bytes)).collect()
}

fn sow(target: &str, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let folder = Path::new(FUZZ).join("corpus").join(target);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(name), bytes)
}
