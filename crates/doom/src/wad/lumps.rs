//! A WAD's directory. Lumps are read when asked for, since maps are a small part of an IWAD.

use std::fmt;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use super::{damaged, name_at, offset_at};
use crate::{Error, Name};

const HEADER_SIZE: usize = 12;
const ENTRY_SIZE: usize = 16;

pub(super) trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

#[derive(Debug)]
pub(super) struct Entry {
    pub name: Name,
    offset: usize,
    pub size: usize,
}

pub(super) struct Lumps {
    pub entries: Vec<Entry>,
    length: u64,
    stream: Mutex<Box<dyn Stream>>,
}

impl Lumps {
    pub fn open(mut stream: impl Stream + 'static) -> Result<Self, Error> {
        let length = stream.seek(SeekFrom::End(0)).map_err(unreadable)?;
        let mut wad = Self { entries: Vec::new(), length, stream: Mutex::new(Box::new(stream)) };
        let field = |record: &[u8], at| offset_at(record, at).unwrap_or_default();
        let header = wad.bytes("the header", 0, HEADER_SIZE)?;
        if !is_wad(&header) {
            return Err(Error::Unrecognized);
        }
        let directory =
            wad.bytes("the directory", field(&header, 8), field(&header, 4).saturating_mul(ENTRY_SIZE))?;
        for record in directory.chunks_exact(ENTRY_SIZE) {
            let (name, size) = (name_at(record, 8), field(record, 4));
            // A marker's offset is often nonsense.
            let offset = if size == 0 { 0 } else { field(record, 0) };
            wad.check(&name, offset, size)?;
            wad.entries.push(Entry { name, offset, size });
        }
        Ok(wad)
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        self.bytes(&entry.name, entry.offset, entry.size)
    }

    fn check(&self, what: impl fmt::Display, offset: usize, size: usize) -> Result<(), Error> {
        if (offset as u64).saturating_add(size as u64) <= self.length {
            return Ok(());
        }
        Err(damaged(format!(
            "{what} needs {size} bytes at byte {offset}, but the WAD ends at {}",
            self.length
        )))
    }

    fn bytes(&self, what: impl fmt::Display, offset: usize, size: usize) -> Result<Vec<u8>, Error> {
        self.check(what, offset, size)?;
        let mut stream = self.stream.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; size];
        stream
            .seek(SeekFrom::Start(offset as u64))
            .and_then(|_| stream.read_exact(&mut bytes))
            .map_err(unreadable)?;
        Ok(bytes)
    }
}

pub(super) fn is_wad(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I' | b'P', b'W', b'A', b'D', ..])
}

pub(super) fn unreadable(error: std::io::Error) -> Error {
    Error::Unreadable(error.to_string())
}

impl fmt::Debug for Lumps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(&self.entries).finish()
    }
}
