//! `war3map.w3i`, and the strings of `war3map.wts` that it refers to.

use std::collections::HashMap;

use serde::Serialize;

use super::reader::{Parsed, Reader};

/// The editor of patch 1.29, which doubled the number of players.
const EDITOR_WITH_24_PLAYERS: u32 = 6060;

/// What a map says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Info {
    /// The version of the file: 18 for Reign of Chaos, 25 for The Frozen Throne, and more since.
    pub format: u32,
    /// The build of the editor that saved it.
    pub editor: u32,
    /// The game's version, which files record from format 27 on.
    pub game: Option<[u32; 4]>,
    /// Its title.
    pub name: String,
    /// Its author.
    pub author: String,
    /// Its description.
    pub description: String,
}

impl Info {
    /// Reads only the opening fields: protectors cut off the rest, which the script repeats anyway.
    pub(super) fn parse(file: &mut Reader, strings: &Strings) -> Parsed<Self> {
        let format = file.word()?;
        let (_saves, editor) = if format >= 16 { (file.word()?, file.word()?) } else { (0, 0) };
        let game =
            if format >= 27 { Some([file.word()?, file.word()?, file.word()?, file.word()?]) } else { None };
        let mut text = || file.text().map(|text| strings.display(text));
        Ok(Self { format, editor, game, name: text()?, author: text()?, description: text()? })
    }

    pub(crate) fn max_players(&self) -> u8 {
        if self.editor >= EDITOR_WITH_24_PLAYERS { 24 } else { 12 }
    }

    pub(super) fn has_skins(&self) -> bool {
        self.game.is_some_and(|game| game >= [1, 32, 0, 0])
    }
}

/// The texts that `TRIGSTR_001` and its like stand for.
#[derive(Clone, Debug, Default)]
pub struct Strings(HashMap<u32, String>);

impl Strings {
    pub(super) fn parse(bytes: &[u8]) -> Self {
        let source = riser_jass::Source::new("", bytes);
        let text = String::from_utf8_lossy(source.text()).replace("\r\n", "\n");
        let mut lines = text.split(['\n', '\r']);
        let mut strings = HashMap::new();
        while let Some(line) = lines.next() {
            if let Some(number) =
                line.trim().strip_prefix("STRING").and_then(|number| number.trim().parse().ok())
            {
                let body = lines.by_ref().skip_while(|line| line.trim() != "{").skip(1);
                let body: Vec<_> = body.take_while(|line| line.trim() != "}").collect();
                strings.entry(number).or_insert_with(|| body.join("\n"));
            }
        }
        Self(strings)
    }

    pub fn display(&self, text: &[u8]) -> String {
        let text = String::from_utf8_lossy(text);
        let known = text.strip_prefix("TRIGSTR_").and_then(|number| self.0.get(&number.parse().ok()?));
        known.cloned().unwrap_or_else(|| text.into_owned())
    }
}
