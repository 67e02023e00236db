//! `war3map.w3b` and its kin: the changes that a map makes to the game's tables.

use std::collections::HashMap;

use super::{
    info::Strings,
    reader::{Parsed, Reader},
};
use crate::TypeId;

/// A type that the map changes or adds.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub base: TypeId,
    /// Numbers are kept as text, as in a table.
    pub fields: HashMap<[u8; 4], String>,
}

/// Adds a file's changes. From version 2, doodads' files give each field a variation and a column too.
pub fn parse(
    file: &mut Reader,
    has_levels: bool,
    strings: &Strings,
    into: &mut HashMap<TypeId, Changes>,
) -> Parsed<()> {
    let version = file.word()?;
    let has_levels = has_levels && version >= 2;
    for _stock_then_custom in 0..2 {
        file.list(|file| {
            let (base, id) = (file.id()?, file.id()?);
            let changes = into.entry(if id == TypeId::default() { base } else { id }).or_default();
            changes.base = base;
            for _set in 0..if version >= 3 { file.word()? } else { 1 } {
                file.take(if version >= 3 { 4 } else { 0 })?;
                changes.fields.extend(file.list(|file| field(file, has_levels, strings))?);
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn field(file: &mut Reader, has_levels: bool, strings: &Strings) -> Parsed<([u8; 4], String)> {
    let (id, kind) = (file.bytes()?, file.word()?);
    file.take(if has_levels { 8 } else { 0 })?;
    let value = match kind {
        0 => (file.word()? as i32).to_string(),
        1 | 2 => file.real()?.to_string(),
        3 => strings.display(file.text()?),
        _ => return file.fail("a field of no known kind"),
    };
    let _end_marker = file.word()?;
    Ok((id, value))
}
