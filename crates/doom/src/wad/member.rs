//! What a file in a PK3 is, by its path.

use crustywad::archive::Member;

use crate::Name;

/// The kinds of folder that matter here, which a WAD has markers for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Maps,
    Flats,
    Textures,
    Other,
}

pub(super) struct Place {
    pub section: Section,
    pub stem: Name,
    pub extension: Name,
}

impl Place {
    /// People often zip a mod's folder instead of its contents, so a section may lie one folder down.
    pub fn of(member: &Member) -> Self {
        let (folders, file) = member.path().rsplit_once('/').unwrap_or(("", member.path()));
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let section = folders.split('/').take(2).find_map(|folder| match Name::new(folder).as_str() {
            "MAPS" => Some(Section::Maps),
            "FLATS" => Some(Section::Flats),
            "TEXTURES" => Some(Section::Textures),
            _ => None,
        });
        Self {
            section: section.unwrap_or(Section::Other),
            stem: Name::new(stem),
            extension: Name::new(extension),
        }
    }
}
