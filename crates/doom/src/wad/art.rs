//! Flats and wall textures by name.

use std::collections::HashMap;

use crustywad::archive::{Archive, Member};

use super::lumps::{Entry, Lumps};
use super::member::{Place, Section};
use super::patch::{Palette, Picture};
use super::{File, Wad, name_at, offset_at, signed_at, unsigned_at};
use crate::Name;

/// The pictures of a [`Wad`]. Each is decoded when asked for; a missing or damaged one is `None`.
pub struct Art<'a> {
    palette: Option<Palette>,
    flats: HashMap<Name, Lump<'a>>,
    walls: HashMap<Name, Wall<'a>>,
    patches: HashMap<Name, Lump<'a>>,
}

#[derive(Clone, Copy)]
enum Lump<'a> {
    Plain(&'a Lumps, &'a Entry),
    Zipped(&'a Archive, &'a Member),
}

enum Wall<'a> {
    Whole(Lump<'a>),
    Composed { width: i16, height: i16, patches: Vec<(Name, i16, i16)> },
}

impl Wad {
    /// Indexes the flats and wall textures.
    pub fn art(&self) -> Art<'_> {
        let last = |name| self.files.iter().rev().find_map(|file| file.lump(name));
        let palette = last("PLAYPAL").and_then(|lump| lump.as_chunks().0.first_chunk().copied());
        let mut art = Art { palette, flats: HashMap::new(), walls: HashMap::new(), patches: HashMap::new() };
        let mut patch_names = Vec::new();
        for file in &self.files {
            if let Some(lump) = file.lump("PNAMES") {
                patch_names = lump.get(4..).unwrap_or_default().chunks_exact(8).map(Name::new).collect();
            }
            // Within one file the first definition of a name wins.
            for lump in ["TEXTURE2", "TEXTURE1"].into_iter().filter_map(|name| file.lump(name)) {
                art.walls.extend(definitions(&lump, &patch_names).into_iter().rev());
            }
            match file {
                File::Lumps(wad) => art.index_lumps(wad),
                File::Zip(zip) => art.index_members(zip),
                File::Text(_) => {}
            }
        }
        art
    }
}

impl<'a> Art<'a> {
    /// The picture for a floor or ceiling. As in GZDoom, a wall texture will do.
    pub fn flat(&self, name: &Name) -> Option<Picture> {
        self.only_flat(name).or_else(|| self.only_wall(name))
    }

    /// The picture for a wall, composed from its patches. As in GZDoom, a flat will do.
    pub fn wall(&self, name: &Name) -> Option<Picture> {
        self.only_wall(name).or_else(|| self.only_flat(name))
    }

    fn only_flat(&self, name: &Name) -> Option<Picture> {
        self.decode(*self.flats.get(name)?, Picture::flat)
    }

    fn only_wall(&self, name: &Name) -> Option<Picture> {
        match self.walls.get(name)? {
            Wall::Whole(lump) => self.decode(*lump, Picture::patch),
            Wall::Composed { width, height, patches } => {
                let mut picture = Picture::clear(*width, *height)?;
                for (patch, left, top) in patches {
                    picture.draw(&self.decode(*self.patches.get(patch)?, Picture::patch)?, *left, *top);
                }
                Some(picture)
            }
        }
    }

    fn decode(&self, lump: Lump, indexed: fn(&[u8], &Palette) -> Option<Picture>) -> Option<Picture> {
        let bytes = match lump {
            Lump::Plain(wad, entry) => wad.read(entry).ok()?,
            Lump::Zipped(zip, member) => zip.read(member).ok()?,
        };
        if bytes.starts_with(b"\x89PNG") {
            Picture::png(&bytes)
        } else {
            indexed(&bytes, self.palette.as_ref()?)
        }
    }

    fn index_lumps(&mut self, wad: &'a Lumps) {
        let mut section = Section::Other;
        for entry in &wad.entries {
            let name = entry.name.clone();
            match name.as_str() {
                "F_START" | "FF_START" => section = Section::Flats,
                "TX_START" => section = Section::Textures,
                "F_END" | "FF_END" | "TX_END" => section = Section::Other,
                _ => self.insert(section, name, Lump::Plain(wad, entry)),
            }
        }
    }

    fn index_members(&mut self, zip: &'a Archive) {
        for member in zip.members() {
            let lump = Lump::Zipped(zip, member);
            let Place { section, stem, .. } = Place::of(member);
            self.insert(section, stem, lump);
            // UDMF may name any picture by its whole path.
            self.walls.insert(Name::new(member.path()), Wall::Whole(lump));
        }
    }

    fn insert(&mut self, section: Section, name: Name, lump: Lump<'a>) {
        if section == Section::Textures {
            self.walls.insert(name.clone(), Wall::Whole(lump));
        }
        let list = if section == Section::Flats { &mut self.flats } else { &mut self.patches };
        list.insert(name, lump);
    }
}

/// The sizes of a texture's header and of each of its patch records.
const DOOM_LAYOUT: (usize, usize) = (22, 10);
const STRIFE_LAYOUT: (usize, usize) = (18, 6);

/// The textures of a TEXTURE1 or TEXTURE2 lump.
fn definitions<'a>(lump: &[u8], patch_names: &[Name]) -> Vec<(Name, Wall<'a>)> {
    let count = offset_at(lump, 0).unwrap_or(0);
    let records =
        (1..=count).map_while(|n| lump.get(offset_at(lump, 4 * n)?..).filter(|rest| rest.len() >= 18));
    // Strife keeps its patch count where Doom has an unused field.
    let strife = records.clone().all(|record| unsigned_at(record, 16) != 0);
    let (header, stride) = if strife { STRIFE_LAYOUT } else { DOOM_LAYOUT };
    let define = |record: &[u8]| {
        let patches = record.get(header..)?.chunks_exact(stride).take(unsigned_at(record, header - 2).into());
        let patches = patches.map(|patch| {
            let name = patch_names.get(usize::from(unsigned_at(patch, 4)))?;
            Some((name.clone(), signed_at(patch, 0), signed_at(patch, 2)))
        });
        let (width, height) = (signed_at(record, 12), signed_at(record, 14));
        Some((name_at(record, 0), Wall::Composed { width, height, patches: patches.collect::<Option<_>>()? }))
    };
    records.filter_map(define).collect()
}
