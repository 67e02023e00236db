//! MPQ archives and maps. The `wc3` crate unpacks them; this module finds their members as the game
//! does, shares them between threads, and says what is wrong with them.

mod header;
mod members;
mod mentions;
mod name_hash;

use std::fmt;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wc3::mpq::{self, BlockEntry, FileFlags, HashEntry, Index, ReadMode, ReadOptions};

pub use self::members::Member;
use self::name_hash::NameHash;
use crate::{FileError, FileFault, name};

/// The largest member that is unpacked.
pub const MAX_MEMBER_BYTES: u32 = 512 << 20;

/// An open MPQ archive or map. Clones share it, and threads read from it side by side.
///
/// Two values are equal when one is a clone of the other.
#[derive(Clone)]
pub struct Archive(Arc<Shared>);

struct Shared {
    label: String,
    source: Source,
    length: u64,
    /// Where the header lies in the file.
    base: u64,
    index: Index,
    /// The live hash entries by [`NameHash`], the neutral locale first. This finds every locale of a
    /// name, and rejects an absent name without probing a table that a protector has filled.
    entries: Vec<HashEntry>,
    /// A reader has a position, so each thread borrows one of its own.
    idle: Mutex<Vec<Reader>>,
}

/// A row of the block table: one stored file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct BlockId(u32);

enum Source {
    File(PathBuf),
    Memory(Arc<[u8]>),
}

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

type Reader = mpq::Archive<Box<dyn Stream>>;

impl Source {
    fn stream(&self) -> io::Result<Box<dyn Stream>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
        })
    }

    fn reader(&self) -> Result<Reader, mpq::Error> {
        let options = ReadOptions {
            mode: ReadMode::Permissive,
            max_sector_size: 32 << 20,
            max_single_unit_bytes: MAX_MEMBER_BYTES,
            ..ReadOptions::default()
        };
        mpq::Archive::with_options(self.stream()?, options)
    }
}

impl Archive {
    /// Whether these bytes, a whole file or its start, look like an archive or a map.
    pub fn recognises(bytes: &[u8]) -> bool {
        header::is_present(bytes)
    }

    /// Opens an archive on disk, reading only its tables.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::new(path.display().to_string(), Source::File(path.to_owned()))
    }

    /// Opens an archive held in memory, such as one from inside another. Messages call it `label`.
    pub fn from_bytes(label: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Result<Self, FileError> {
        Self::new(label.into(), Source::Memory(bytes.into()))
    }

    fn new(label: String, source: Source) -> Result<Self, FileError> {
        let (reader, length) = header::open_checked(&source).map_err(|fault| fault.at(&label))?;
        let (base, index) = (reader.archive_offset(), reader.index().clone());
        let mut entries: Vec<_> = index.hashes.iter().copied().filter(HashEntry::is_file).collect();
        entries.sort_unstable_by_key(|entry| (NameHash::from(entry), entry.locale, entry.platform));
        Ok(Self(Arc::new(Shared {
            label,
            source,
            length,
            base,
            index,
            entries,
            idle: Mutex::new(vec![reader]),
        })))
    }

    /// Whether there is a member of this name, in any letter case and with either slash.
    pub fn contains(&self, name: impl AsRef<[u8]>) -> bool {
        self.spelling(name.as_ref()).is_some()
    }

    /// Unpacks a member by its name, or by the stand-in that [`members`](Self::members) gave it.
    pub fn read(&self, name: impl AsRef<[u8]>) -> Result<Vec<u8>, FileError> {
        let name = name.as_ref();
        let spelling = self.spelling(name).ok_or(FileFault::Missing);
        spelling.and_then(|name| self.unpack(&name, u64::MAX)).map_err(|fault| fault.at(self.describe(name)))
    }

    /// A map's script. The game prefers the one at the root, so protectors leave decoys at the other path.
    pub fn script(&self) -> Result<Option<Vec<u8>>, FileError> {
        let name = ["war3map.j", r"scripts\war3map.j"].into_iter().find(|name| self.contains(name));
        name.map(|name| self.read(name)).transpose()
    }

    /// `ARCHIVE:member`.
    pub(crate) fn describe(&self, name: &[u8]) -> String {
        format!("{self}:{}", name::display(name))
    }

    /// The name as given if the archive has that, or else tidied, or else with the `%XX` of a listing
    /// turned back into bytes, which is the only way to type a name in a legacy encoding.
    pub(crate) fn spelling(&self, name: &[u8]) -> Option<Vec<u8>> {
        let tidy = name::tidy(name);
        let unescaped = percent_encoding::percent_decode(&tidy).collect();
        let is_member = |name: &Vec<u8>| self.find(name).is_some() || self.stood_in_for(name).is_some();
        [name.to_vec(), tidy, unescaped].into_iter().find(is_member)
    }

    fn find(&self, name: &[u8]) -> Option<(BlockId, &HashEntry)> {
        let Shared { entries, index, .. } = &*self.0;
        let hash = NameHash::of(name);
        let first = entries.partition_point(|entry| NameHash::from(entry) < hash);
        let mut locales = entries[first..].iter().take_while(|&entry| NameHash::from(entry) == hash);
        locales.find_map(|entry| Some((BlockId(index.find(name, entry.locale, entry.platform)?), entry)))
    }

    /// Unpacks at most `limit` bytes of a member. Memory grows with the bytes that really come out.
    fn unpack(&self, name: &[u8], limit: u64) -> Result<Vec<u8>, FileFault> {
        let (id, entry) = match self.find(name) {
            Some((id, entry)) => (id, Some(entry)),
            None => (self.stood_in_for(name).ok_or(FileFault::Missing)?, None),
        };
        let block = self.block(id).ok_or(FileFault::Missing)?;
        if block.file_size > MAX_MEMBER_BYTES {
            return Err(FileFault::TooLarge(block.file_size));
        }
        let unpack = || {
            let idle = self.idle_readers().pop();
            let mut reader = idle.map_or_else(|| self.0.source.reader(), Ok)?;
            let member = match entry {
                Some(entry) => reader.open_file_with_locale(name, entry.locale, entry.platform),
                None => reader.open_file_by_index(id.0),
            };
            let mut bytes = Vec::new();
            let outcome = member.and_then(|member| Ok(member.take(limit).read_to_end(&mut bytes)?));
            self.idle_readers().push(reader);
            outcome.map(|_| bytes)
        };
        unpack().map_err(|error| self.explain(block, entry.is_some(), &error))
    }

    fn explain(&self, block: &BlockEntry, named: bool, error: &mpq::Error) -> FileFault {
        let (offset, length) = (self.start_of(block), self.0.length);
        let needed = offset + u64::from(block.stored_size);
        if needed > length {
            FileFault::CutOff { length, needed }
        } else if !named && block.flags.contains(FileFlags::ENCRYPTED) {
            FileFault::NameNeeded
        } else {
            FileFault::Damaged { offset, reason: error.to_string() }
        }
    }

    fn block(&self, id: BlockId) -> Option<&BlockEntry> {
        self.0.index.blocks.get(id.0 as usize)
    }

    /// The game adds offsets in 32 bits, and protectors rely on the sum wrapping.
    fn start_of(&self, block: &BlockEntry) -> u64 {
        (self.0.base as u32).wrapping_add(block.offset as u32).into()
    }

    fn idle_readers(&self) -> MutexGuard<'_, Vec<Reader>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.label)
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Archive").field(&self.0.label).finish()
    }
}

impl PartialEq for Archive {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Archive {}

impl Hash for Archive {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.label.hash(state);
    }
}
