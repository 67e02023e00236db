//! Looks for a file that a model or a map names, and says why it is not there.

use riser_assets::{Origin, SearchPath};

pub const TEXTURES: [&str; 3] = ["blp", "tga", "dds"];
pub const SOUNDS: [&str; 3] = ["wav", "mp3", "flac"];
pub const IMPORT_FOLDER: &str = r"war3mapImported\";

/// The folders at the top of the game's archives.
const STOCK_FOLDERS: [&str; 14] = [
    "abilities",
    "buildings",
    "doodads",
    "environment",
    "objects",
    "pathtextures",
    "replaceabletextures",
    "sharedmodels",
    "sound",
    "splats",
    "terrainart",
    "textures",
    "ui",
    "units",
];
/// Every install has all of these, and a map or a mod is unlikely to.
const SIGNS_OF_THE_GAME: [&str; 3] =
    [r"ReplaceableTextures\TeamColor\TeamColor00.blp", r"Textures\Black32.blp", r"UI\MiscData.txt"];

pub enum Lookup {
    Found(Origin),
    /// It is there under this name, which the editor gave it.
    Prefixed(String),
    /// It may be the game's, which is not at hand.
    Stock,
    Missing,
}

pub fn look_up(search: &SearchPath, name: &[u8]) -> Lookup {
    if let Some(origin) = search.locate(name) {
        return Lookup::Found(origin);
    }
    let is_stock = is_in_stock_folder(name);
    // An import may well share its last name with one of the game's files.
    let tails = [Some(name), (!is_stock).then(|| file_name(name))];
    let mut prefixed = tails.into_iter().flatten().map(|tail| [IMPORT_FOLDER.as_bytes(), tail].concat());
    match prefixed.find(|name| search.locate(name).is_some()) {
        Some(name) => Lookup::Prefixed(String::from_utf8_lossy(&name).into_owned()),
        None if is_stock && !SIGNS_OF_THE_GAME.iter().all(|sign| search.locate(sign).is_some()) => {
            Lookup::Stock
        }
        None => Lookup::Missing,
    }
}

fn parts(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.trim_ascii().split(|byte| b"\\/".contains(byte)).filter(|part| !part.is_empty())
}

pub fn is_in_stock_folder(name: &[u8]) -> bool {
    parts(name)
        .next()
        .is_some_and(|top| STOCK_FOLDERS.iter().any(|it| top.eq_ignore_ascii_case(it.as_bytes())))
}

pub fn file_name(name: &[u8]) -> &[u8] {
    parts(name).next_back().unwrap_or_default()
}

/// The last part of a name without its extension, in lower case.
pub fn stem(name: &[u8]) -> Vec<u8> {
    let file = file_name(name);
    file[..file.iter().rposition(|&byte| byte == b'.').unwrap_or(file.len())].to_ascii_lowercase()
}

pub fn has_extension(name: &[u8], extensions: &[&str]) -> bool {
    let name = name.trim_ascii();
    let extension = name.iter().rposition(|&byte| byte == b'.').map(|dot| &name[dot + 1..]);
    extension.is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it.as_bytes())))
}
