//! Tests of the public interface, on files that they build themselves.

mod archives;
mod search;
mod tables;
mod textures;

use std::io::Cursor;

use wc3::mpq::{ArchiveWriter, FileOptions, WriteOptions};

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn pack_with(members: &[(&[u8], &[u8])], archive: WriteOptions, each: FileOptions) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new()), archive).unwrap();
    for &(name, mut content) in members {
        writer.add_file(name, content.len() as u32, &mut content, each).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// An archive with a list file.
fn pack(members: &[(&[u8], &[u8])]) -> Vec<u8> {
    pack_with(members, WriteOptions::default(), FileOptions::default())
}
