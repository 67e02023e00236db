//! Finding maps among lumps.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry::Vacant;
use std::ops::Range;

use super::lumps::Lumps;
use super::{File, damaged, offset_at, unzip_wad};
use crate::level::{VITAL_LUMPS, has_stair_types, read_binary, read_udmf};
use crate::{Error, Level, Name};

const BINARY_LUMPS: [&str; 15] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP", "BEHAVIOR", "SCRIPTS", "LEAFS", "LIGHTS", "MACROS",
];

const NEEDED_LUMPS: [&str; 8] =
    ["TEXTMAP", "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "BEHAVIOR", "LEAFS"];

#[derive(Debug)]
pub(super) struct Map {
    pub name: Name,
    pub file: usize,
    pub source: Source,
}

/// Where in its file a map is.
#[derive(Debug)]
pub(super) enum Source {
    Lumps(Range<usize>),
    ZippedWad(usize),
    ZippedText(usize),
    Whole,
}

impl Map {
    /// Whether it is a whole Doom-format map without a stair line. Only its lines are read.
    pub fn is_plain(&self, file: &File) -> bool {
        let (File::Lumps(wad), Source::Lumps(range)) = (file, &self.source) else { return false };
        let lump = |name: &str| wad.entries[range.clone()].iter().find(|entry| entry.name.as_str() == name);
        let is_doom_format = ["TEXTMAP", "BEHAVIOR", "LEAFS"].into_iter().all(|name| lump(name).is_none());
        is_doom_format
            && VITAL_LUMPS.into_iter().all(|name| lump(name).is_some_and(|entry| entry.size > 0))
            && lump("LINEDEFS")
                .and_then(|entry| wad.read(entry).ok())
                .is_some_and(|lines| !has_stair_types(&lines))
    }

    pub fn read(&self, file: &File) -> Result<Level, Error> {
        let name = self.name.clone();
        match (file, &self.source) {
            (File::Lumps(wad), Source::Lumps(range)) => read_lumps(name, wad, range.clone()),
            (File::Zip(zip), &Source::ZippedWad(member)) => {
                let wad = unzip_wad(zip, &zip.members()[member])?;
                let (_, range) =
                    find(&wad).next().ok_or(Error::MissingLump { map: name.clone(), lump: "LINEDEFS" })?;
                read_lumps(name, &wad, range)
            }
            (File::Zip(zip), &Source::ZippedText(member)) => {
                read_udmf(name, &zip.read(&zip.members()[member]).map_err(damaged)?)
            }
            (File::Text(text), _) => read_udmf(name, text),
            _ => unreachable!("a source is made by its own file"),
        }
    }
}

/// Each map's name and lumps. Any lump that map data follows is a marker.
pub(super) fn find(wad: &Lumps) -> impl Iterator<Item = (Name, Range<usize>)> {
    let names: Vec<_> = wad.entries.iter().map(|entry| &entry.name).collect();
    let mut marker = 0;
    std::iter::from_fn(move || {
        loop {
            let first = marker + 1;
            let rest = names.get(first..)?.iter().map(|name| name.as_str());
            let length = match names.get(first)?.as_str() {
                "TEXTMAP" => {
                    let body = rest.skip(1).take_while(|&name| name != "ENDMAP");
                    // Without ENDMAP, stop short of the next map's marker.
                    let next_map = body.clone().position(|name| matches!(name, "TEXTMAP" | "THINGS"));
                    next_map.unwrap_or_else(|| 1 + body.count()).max(1)
                }
                "THINGS" | "LINEDEFS" => rest.take_while(|name| BINARY_LUMPS.contains(name)).count(),
                _ => 0,
            };
            let name = names[marker];
            marker = first + length;
            if length > 0 {
                return Some((name.clone(), first..marker));
            }
        }
    })
}

fn read_lumps(name: Name, wad: &Lumps, range: Range<usize>) -> Result<Level, Error> {
    let needed = wad.entries[range].iter().filter(|entry| NEEDED_LUMPS.contains(&entry.name.as_str()));
    let mut lumps = BTreeMap::new();
    for entry in needed {
        if let Vacant(place) = lumps.entry(entry.name.as_str()) {
            place.insert(wad.read(entry)?);
        }
    }
    let lump = |name: &str| lumps.get(name).map(Vec::as_slice);
    let mut level = match lump("TEXTMAP") {
        Some(text) => read_udmf(name, text)?,
        None => read_binary(name, lump)?,
    };
    if lump("BEHAVIOR").is_some_and(has_scripts) {
        level.warn(crate::Warning::Scripts);
    }
    Ok(level)
}

/// Code lies between the 8-byte header and the directory, so a lump without scripts has nothing there.
fn has_scripts(behavior: &[u8]) -> bool {
    offset_at(behavior, 4).is_some_and(|directory| directory > 8)
}
