//! Guesses at the names of members. A wrong guess costs one hash, so they are made freely.

use crate::{TextureFormat, name};

/// The longest path that the game handles.
const MAX_NAME_BYTES: usize = 260;

/// How many of the bytes before a model's path field are allowed to look like part of it.
const MAX_STRAY_BYTES: usize = 24;

/// What a member is, judged by its first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Model,
    /// Scripts, tables, profiles and MDL, with the extension that suits.
    Text(&'static str),
    /// Textures, sounds, terrain and the like, with the extension that suits.
    Media(&'static str),
    /// Anything else, such as object data and the import list.
    Other,
}

impl Content {
    pub fn of(start: &[u8]) -> Self {
        match (start, TextureFormat::of(start)) {
            ([b'M', b'D', b'L', b'X', ..], _) => Self::Model,
            ([b'I', b'D', b';', ..], _) => Self::Text("slk"),
            ([b'R', b'I', b'F', b'F', ..], _) => Self::Media("wav"),
            ([b'I', b'D', b'3', ..] | [0xff, 0xfb | 0xf3, ..], _) => Self::Media("mp3"),
            ([b'W', b'3', b'E', b'!', ..], _) => Self::Media("w3e"),
            ([b'M', b'P', b'3', b'W', ..], _) => Self::Media("wpm"),
            ([b'W', b'3', b'd', b'o', ..], _) => Self::Media("doo"),
            ([b'H', b'M', b'3', b'W', ..], _) => Self::Media("w3x"),
            ([b'M', b'P', b'Q', 0x1a, ..], _) => Self::Media("mpq"),
            (_, Some(TextureFormat::Blp1 | TextureFormat::Blp2)) => Self::Media("blp"),
            (_, Some(TextureFormat::Tga)) => Self::Media("tga"),
            (_, Some(TextureFormat::Dds)) => Self::Media("dds"),
            (_, Some(TextureFormat::Png)) => Self::Media("png"),
            _ if start.is_empty() || start.contains(&0) => Self::Other,
            _ => Self::Text("txt"),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Model => "mdx",
            Self::Text(extension) | Self::Media(extension) => extension,
            Self::Other => "bin",
        }
    }

    pub fn may_mention_files(self) -> bool {
        !matches!(self, Self::Media(_))
    }
}

/// The files that the game or the editor opens by a fixed name.
pub(super) fn standard_names<'a>() -> impl Iterator<Item = &'a [u8]> {
    include_str!("standard-names.txt").split_ascii_whitespace().map(str::as_bytes)
}

pub(super) fn in_list_file(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let list = list.strip_prefix("\u{feff}".as_bytes()).unwrap_or(list);
    list.split(|byte| matches!(byte, b'\r' | b'\n'))
        .flat_map(|line| [line].into_iter().chain(line.split(|&byte| byte == b';')))
}

/// Proposes every name that the strings in a member suggest, without parsing its format.
pub(super) fn search(bytes: &[u8], content: Content, propose: &mut impl FnMut(&[u8])) {
    for run in bytes.split(|&byte| byte < b' ' || byte == b'"').filter(|run| run.len() > 1) {
        if content == Content::Model {
            if looks_like_a_file(run) {
                let earliest = run.len().saturating_sub(MAX_NAME_BYTES);
                (earliest..run.len())
                    .take(MAX_STRAY_BYTES)
                    .for_each(|start| propose_with_kin(&run[start..], propose));
            }
            continue;
        }
        let fields = run.split(|byte| b",=;'".contains(byte)).filter(|field| field.len() < run.len());
        for text in [run].into_iter().chain(fields).map(<[u8]>::trim_ascii) {
            // Object data names models with neither folder nor extension.
            let plausible = content == Content::Other || looks_like_a_file(text) || text.contains(&b'\\');
            if plausible && (1..=MAX_NAME_BYTES).contains(&text.len()) {
                propose(text);
                propose_with_kin(text, propose);
            }
        }
    }
}

fn looks_like_a_file(text: &[u8]) -> bool {
    let extension = text.rsplit(|&byte| byte == b'.').next().unwrap_or(text);
    extension.len() < text.len()
        && (2..=4).contains(&extension.len())
        && extension.iter().all(u8::is_ascii_alphanumeric)
}

/// Proposes a name and those that the game derives from it.
fn propose_with_kin(text: &[u8], propose: &mut impl FnMut(&[u8])) {
    // Tidying also undoes the doubled backslashes of a script.
    let name = name::tidy(text);
    propose(&name);
    propose(&[br"war3mapImported\", &name[..]].concat());
    propose(&[br"war3campImported\", &name[..]].concat());
    name::substitutes(&name).for_each(|substitute| propose(&substitute));

    let (stem, extension) = name::split_extension(&name);
    if extension.is_none() || name::has_extension(&name, &name::MODEL_EXTENSIONS) {
        propose(&[stem, b"_Portrait.mdx"].concat());
        (b'0'..=b'9').for_each(|variation| propose(&[stem, &[variation], b".mdx"].concat()));
    } else if let Some(icon) = name::parts(stem).next_back() {
        propose(&[br"ReplaceableTextures\CommandButtonsDisabled\DIS", icon, b".blp"].concat());
    }
}
