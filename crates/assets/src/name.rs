//! The game's file names: bytes in no stated encoding, parted by either slash.

use std::path::PathBuf;

use percent_encoding::{CONTROLS, percent_encode, percent_encode_byte};

/// The extensions of model files.
pub const MODEL_EXTENSIONS: [&str; 2] = ["mdx", "mdl"];
pub(crate) const TEXTURE_EXTENSIONS: [&str; 4] = ["blp", "tga", "dds", "png"];

/// Turns a member's name into a relative path that is valid on every system and cannot lead out of
/// the folder it is joined to.
///
/// Whatever a file system would refuse or reinterpret is written as `%XX`: `..`, a drive's colon,
/// device names such as `NUL`, and bytes that are not UTF-8. A [`SearchPath`](crate::SearchPath)
/// finds such a file by its original name.
///
/// ```
/// # use std::path::Path;
/// assert_eq!(riser_assets::safe_path(br"\Units\\Knight.mdx"), Path::new("Units/Knight.mdx"));
/// assert_eq!(riser_assets::safe_path(br"C:\..\x"), Path::new("C%3A/.%2E/x"));
/// ```
pub fn safe_path(name: &[u8]) -> PathBuf {
    let path: PathBuf = parts(name).map(safe_part).collect();
    if path.as_os_str().is_empty() { "_".into() } else { path }
}

fn safe_part(part: &[u8]) -> String {
    let mut safe = Vec::with_capacity(part.len());
    let (is_utf8, is_device) = (str::from_utf8(part).is_ok(), names_a_device(part));
    for (at, &byte) in part.iter().enumerate() {
        let escape = byte.is_ascii_control()
            || br#"<>:"|?*"#.contains(&byte)
            || (!byte.is_ascii() && !is_utf8)
            || (at == 0 && is_device)
            || (at + 1 == part.len() && byte == b'.');
        if escape {
            safe.extend(percent_encode_byte(byte).bytes());
        } else {
            safe.push(byte);
        }
    }
    String::from_utf8_lossy(&safe).into_owned()
}

/// Windows reserves these names in every folder, whatever extension follows.
fn names_a_device(part: &[u8]) -> bool {
    let stem = part.split(|&byte| byte == b'.').next().unwrap_or(part).trim_ascii_end();
    match &stem.to_ascii_uppercase()[..] {
        b"CON" | b"PRN" | b"AUX" | b"NUL" | b"CONIN$" | b"CONOUT$" => true,
        [b'C', b'O', b'M', number @ ..] | [b'L', b'P', b'T', number @ ..] => {
            // The superscripts one, two and three count as digits.
            matches!(number, [b'0'..=b'9'] | [0xc2, 0xb9 | 0xb2 | 0xb3])
        }
        _ => false,
    }
}

/// The folders and file of a name, without stray spaces, doubled slashes or `.`.
pub(crate) fn parts(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.split(|byte| matches!(byte, b'\\' | b'/'))
        .map(<[u8]>::trim_ascii)
        .filter(|part| !matches!(*part, b"" | b"."))
}

/// A name as archives spell it.
pub(crate) fn tidy(name: &[u8]) -> Vec<u8> {
    parts(name).collect::<Vec<_>>().join(&b'\\')
}

/// What two spellings of one file or folder have in common.
pub(crate) fn key(part: &[u8]) -> String {
    safe_part(part.trim_ascii()).to_lowercase()
}

/// A name's stem and, without the dot, its extension.
pub(crate) fn split_extension(name: &[u8]) -> (&[u8], Option<&[u8]>) {
    match name.iter().rposition(|byte| matches!(byte, b'.' | b'\\' | b'/')) {
        Some(dot) if name[dot] == b'.' => (&name[..dot], Some(&name[dot + 1..])),
        _ => (name, None),
    }
}

pub(crate) fn has_extension(name: &[u8], among: &[&str]) -> bool {
    let extension = split_extension(name).1.unwrap_or_default();
    among.iter().any(|known| extension.eq_ignore_ascii_case(known.as_bytes()))
}

pub(crate) fn with_extension(name: &[u8], extension: &str) -> Vec<u8> {
    [split_extension(name).0, b".", extension.as_bytes()].concat()
}

/// The names that stand in for this one, best first. Tables name models and textures with no extension.
pub(crate) fn substitutes(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let bare = split_extension(name).1.is_none();
    [&MODEL_EXTENSIONS[..], &TEXTURE_EXTENSIONS]
        .into_iter()
        .filter(move |kind| bare || has_extension(name, kind))
        .flatten()
        .filter(|extension| !has_extension(name, &[extension]))
        .map(|extension| with_extension(name, extension))
}

/// A name for people to read: bytes that are not printable UTF-8 appear as `%XX`.
pub(crate) fn display(name: &[u8]) -> String {
    match str::from_utf8(name) {
        Ok(text) if !text.contains(char::is_control) => text.to_owned(),
        _ => percent_encode(name, CONTROLS).to_string(),
    }
}
