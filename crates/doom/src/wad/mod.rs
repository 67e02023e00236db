//! Files of lumps, stacked as an engine stacks them.

mod art;
mod lumps;
mod maps;
mod member;
mod patch;

use std::io::{Cursor, Read, Seek};

use crustywad::ParseOptions;
use crustywad::archive::{Archive, Member};

pub use art::Art;
pub use patch::Picture;

use crate::engine::Hints;
use crate::level::is_udmf;
use crate::{Error, Level, Name};
use lumps::{Lumps, is_wad, unreadable};
use maps::{Map, Source};
use member::{Place, Section};

/// The WADs in the root of a PK3 are all held unpacked.
const MOST_EMBEDDED_MIB: u64 = 512;

/// One or more WADs, PK3s or UDMF texts. Where two hold the same name, the later wins.
///
/// The maps on offer are those of the last file that has any, so that a PWAD over an IWAD lists only its own.
#[derive(Debug, Default)]
pub struct Wad {
    files: Vec<File>,
    maps: Vec<Map>,
}

#[derive(Debug)]
enum File {
    Lumps(Lumps),
    Zip(Archive),
    Text(Vec<u8>),
}

impl Wad {
    /// Whether `bytes` start as a WAD or a PK3 does, or are the text of a UDMF map.
    pub fn recognizes(bytes: &[u8]) -> bool {
        is_wad(bytes) || is_zip(bytes) || is_udmf(bytes)
    }

    /// Reads a WAD, a PK3 or a bare UDMF text, whose map is called `MAP01`. The content decides which it is.
    pub fn read(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::open(Cursor::new(bytes.into()))
    }

    /// Like [`read`](Self::read), but takes from a WAD only the lumps that are needed, when they are needed.
    pub fn open(stream: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let mut wad = Self::default();
        wad.add(stream)?;
        Ok(wad)
    }

    /// Lays another file over those opened so far, as `-file` does. Wrap bytes in a [`Cursor`].
    pub fn add(&mut self, mut stream: impl Read + Seek + Send + 'static) -> Result<(), Error> {
        let mut bytes = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut bytes).map_err(unreadable)?;
        let files = if is_wad(&bytes) {
            vec![File::Lumps(Lumps::open(stream)?)]
        } else {
            stream.read_to_end(&mut bytes).map_err(unreadable)?;
            match bytes.as_slice() {
                zip if is_zip(zip) => zipped(bytes)?,
                text if is_udmf(text) => vec![File::Text(bytes)],
                _ => return Err(Error::Unrecognized),
            }
        };
        let mut maps = Vec::new();
        for file in files {
            let found = file.maps().into_iter();
            maps.extend(found.map(|(name, source)| Map { name, file: self.files.len(), source }));
            self.files.push(file);
        }
        if !maps.is_empty() {
            let mut seen = std::collections::BTreeSet::new();
            self.maps = maps.into_iter().rev().filter(|map| seen.insert(map.name.clone())).collect();
            self.maps.reverse();
        }
        Ok(())
    }

    /// Lays these files over `base`, which gives pictures and settings but no maps.
    pub fn over(mut self, mut base: Self) -> Self {
        self.maps.iter_mut().for_each(|map| map.file += base.files.len());
        base.files.append(&mut self.files);
        Self { files: base.files, maps: self.maps }
    }

    /// The names of the maps, in file order.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.maps.iter().map(|map| &map.name)
    }

    /// The maps worth reading in a search for stairs: all but those whose lines show at a glance that they have none.
    pub fn candidates(&self) -> impl Iterator<Item = &Name> {
        self.maps.iter().filter(|map| !map.is_plain(&self.files[map.file])).map(|map| &map.name)
    }

    /// Reads the map called `name`, in any letter case.
    pub fn level(&self, name: &str) -> Result<Level, Error> {
        let name = Name::new(name.trim());
        match self.maps.iter().find(|map| map.name == name) {
            Some(map) => self.load(map, self.hints()),
            None if self.maps.is_empty() => Err(Error::NoMaps),
            None => Err(Error::NoSuchMap { name, maps: self.maps().cloned().collect() }),
        }
    }

    /// Reads each map in turn. A damaged one does not keep the others from loading; having none is an error.
    pub fn levels(&self) -> impl Iterator<Item = Result<Level, Error>> {
        let hints = self.hints();
        let none = self.maps.is_empty().then_some(Err(Error::NoMaps));
        self.maps.iter().map(move |map| self.load(map, hints)).chain(none)
    }

    fn load(&self, map: &Map, hints: Hints) -> Result<Level, Error> {
        let mut level = map.read(&self.files[map.file])?;
        level.hints = hints;
        Ok(level)
    }

    fn hints(&self) -> Hints {
        Hints::gather(|name| self.files.iter().rev().find_map(|file| file.lump(name)))
    }
}

impl File {
    fn maps(&self) -> Vec<(Name, Source)> {
        match self {
            Self::Lumps(wad) => maps::find(wad).map(|(name, lumps)| (name, Source::Lumps(lumps))).collect(),
            Self::Zip(zip) => {
                let map = |(index, member)| {
                    let Place { section, stem, extension } = Place::of(member);
                    match (section, extension.as_str()) {
                        (Section::Maps, "WAD") => Some((stem, Source::ZippedWad(index))),
                        (Section::Maps, "MAP") => Some((stem, Source::ZippedText(index))),
                        _ => None,
                    }
                };
                zip.members().iter().enumerate().filter_map(map).collect()
            }
            Self::Text(_) => vec![(Name::new("MAP01"), Source::Whole)],
        }
    }

    fn lump(&self, name: &str) -> Option<Vec<u8>> {
        match self {
            Self::Lumps(wad) => {
                let name = Name::new(name);
                wad.read(wad.entries.iter().rfind(|entry| entry.name == name)?).ok()
            }
            Self::Zip(zip) => {
                let mut members = zip.members().iter();
                zip.read(
                    members
                        .rfind(|m| m.short_name().is_some_and(|short| short.eq_ignore_ascii_case(name)))?,
                )
                .ok()
            }
            Self::Text(_) => None,
        }
    }
}

fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3 | 5, ..])
}

fn damaged(error: impl ToString) -> Error {
    Error::Damaged(error.to_string())
}

fn unzip_wad(zip: &Archive, member: &Member) -> Result<Lumps, Error> {
    Lumps::open(Cursor::new(zip.read(member).map_err(damaged)?))
}

/// A PK3, and after it the WADs in its root, which engines load as files of their own.
fn zipped(bytes: Vec<u8>) -> Result<Vec<File>, Error> {
    let zip = Archive::from_bytes_with_options(bytes, ParseOptions::lenient()).map_err(damaged)?;
    let wads = zip.embedded_wads();
    if wads.iter().map(|member| member.size()).fold(0, u64::saturating_add) > MOST_EMBEDDED_MIB << 20 {
        return Err(Error::Unreadable(format!(
            "its WADs would unpack past the limit of {MOST_EMBEDDED_MIB} MiB"
        )));
    }
    let embedded = wads.into_iter().map(|member| unzip_wad(&zip, member));
    let embedded: Vec<_> = embedded.collect::<Result<_, _>>()?;
    Ok([File::Zip(zip)].into_iter().chain(embedded.into_iter().map(File::Lumps)).collect())
}

pub(crate) fn unsigned_at(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

pub(crate) fn signed_at(record: &[u8], at: usize) -> i16 {
    unsigned_at(record, at).cast_signed()
}

pub(crate) fn name_at(record: &[u8], at: usize) -> Name {
    Name::from_field(std::array::from_fn(|n| record[at..at + 8][n]))
}

fn offset_at(lump: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*lump.get(at..)?.first_chunk()?) as usize)
}
