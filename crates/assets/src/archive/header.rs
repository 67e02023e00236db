//! Tells an archive that is cut off from one whose header a protector has falsified.

use std::io::{Read, Seek, SeekFrom};

use wc3::mpq::{self, HashEntry};

use super::{Reader, Source};
use crate::{FileFault, word_at};

const SIGNATURE: &[u8] = b"MPQ\x1a";
const MAP_SIGNATURE: &[u8] = b"HM3W";
/// A header begins at a multiple of this.
const ALIGNMENT: usize = 512;
const HEADER_BYTES: u64 = 32;
/// How far into a file that would not open its header is sought.
const SEARCH_BYTES: u64 = 1 << 20;

pub(super) fn is_present(bytes: &[u8]) -> bool {
    bytes.starts_with(MAP_SIGNATURE) || find(bytes).is_some()
}

fn find(bytes: &[u8]) -> Option<usize> {
    bytes.chunks(ALIGNMENT).position(|chunk| chunk.starts_with(SIGNATURE)).map(|at| at * ALIGNMENT)
}

/// Opens an archive and measures its file.
///
/// The permissive reader takes a cut-off archive for a protected one, and shows what is left of its
/// tables. A header that agrees with itself was not falsified, so the length that it gives is believed.
pub(super) fn open_checked(source: &Source) -> Result<(Reader, u64), FileFault> {
    let mut stream = source.stream()?;
    let length = stream.seek(SeekFrom::End(0))?;
    let mut read = |from, limit| {
        let mut bytes = Vec::new();
        stream.seek(SeekFrom::Start(from))?;
        stream.by_ref().take(limit).read_to_end(&mut bytes).map(|_| bytes)
    };
    let cut_off = |needed| Err(FileFault::CutOff { length, needed });

    let opened = source.reader();
    let base = match &opened {
        Ok(reader) => reader.archive_offset(),
        Err(_) => {
            let start = read(0, SEARCH_BYTES)?;
            let map_header_end = ALIGNMENT as u64 + HEADER_BYTES;
            match find(&start) {
                Some(base) => base as u64,
                None if start.starts_with(MAP_SIGNATURE) && length < map_header_end => {
                    return cut_off(map_header_end);
                }
                None => return Err(FileFault::NotAnArchive),
            }
        }
    };
    let Some(extent) = Extent::read(&read(base, HEADER_BYTES)?) else { return cut_off(base + HEADER_BYTES) };
    let has_members =
        opened.as_ref().is_ok_and(|reader| reader.index().hashes.iter().any(HashEntry::is_file));
    if base + extent.tables_end > length && (extent.tables_end == extent.declared || !has_members) {
        return cut_off(base + extent.tables_end);
    }
    match opened {
        Ok(reader) => Ok((reader, length)),
        Err(mpq::Error::Io(error)) => Err(error.into()),
        Err(error) => Err(FileFault::Damaged { offset: base, reason: error.to_string() }),
    }
}

/// The two accounts that a header gives of the archive's length.
struct Extent {
    declared: u64,
    tables_end: u64,
}

impl Extent {
    fn read(header: &[u8]) -> Option<Self> {
        let word = |offset| word_at(header, offset).map(u64::from);
        let (hashes_end, blocks_end) = (word(16)? + 16 * word(24)?, word(20)? + 16 * word(28)?);
        Some(Self { declared: word(8)?, tables_end: hashes_end.max(blocks_end) })
    }
}
