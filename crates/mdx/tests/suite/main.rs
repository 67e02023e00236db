//! Tests of the public interface.

mod binary;
mod damage;
mod hand_edits;
mod properties;
mod strategies;
mod text;

use riser_mdx::{Document, Parsed};

/// A small model with one of nearly everything.
const LANTERN: &str = include_str!("lantern.mdl");

fn read(file: impl AsRef<[u8]>) -> Parsed {
    Document::read(file.as_ref()).unwrap_or_else(|error| panic!("{error}"))
}

/// Reads a file that should give no warning.
#[track_caller]
fn clean(file: impl AsRef<[u8]>) -> Document {
    let parsed = read(file);
    assert_eq!(parsed.warnings, []);
    parsed.document
}

/// Reads a file that should give exactly these warnings, each known by a part of its text.
#[track_caller]
fn warned(file: impl AsRef<[u8]>, parts: &[&str]) -> Document {
    let parsed = read(file);
    let said: Vec<_> = parsed.warnings.iter().map(ToString::to_string).collect();
    assert!(
        said.len() == parts.len() && said.iter().zip(parts).all(|(it, part)| it.contains(part)),
        "{said:#?}"
    );
    parsed.document
}

#[track_caller]
fn refused(file: impl AsRef<[u8]>, part: &str) {
    let said = Document::read(file.as_ref()).map(|parsed| parsed.warnings).expect_err(part).to_string();
    assert!(said.contains(part), "{said}");
}

fn find(bytes: &[u8], needle: &[u8]) -> usize {
    bytes.windows(needle.len()).position(|window| window == needle).expect("the bytes are there")
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag.as_slice(), &words(&[body.len() as u32]), body].concat()
}

/// A record that starts with its own size.
fn record(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [words(&[body.len() as u32 + 4]), body].concat()
}

/// A root node with a blank name.
fn node(id: u32, flags: u32, tracks: &[u8]) -> Vec<u8> {
    record(&[&[0; 80], &words(&[id, u32::MAX, flags]), tracks])
}

/// A linear track with one key, at 5 ms.
fn track(tag: &[u8; 4], value: &[f32]) -> Vec<u8> {
    [tag.as_slice(), &words(&[1, 1, u32::MAX, 5]), &floats(value)].concat()
}

/// A file of these chunks, between a header and one pivot.
fn mdx(chunks: &[Vec<u8>]) -> Vec<u8> {
    let header = [b"MDLX".to_vec(), chunk(b"VERS", &words(&[800])), chunk(b"MODL", &[0; 372])];
    [header.concat(), chunks.concat(), chunk(b"PIVT", &floats(&[1.0, 2.0, 3.0]))].concat()
}
