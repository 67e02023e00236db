//! Where things stand in MDL text, for pointing at them.

use std::collections::HashMap;

use super::{Parser, without_bom};
use crate::diagnostic::{Warnings, line_breaks};

/// The line of each keyword of an MDL file, by the blocks that it stands in.
#[derive(Debug, Default)]
pub struct Outline {
    lines: Vec<usize>,
    /// Places in `lines`, by the enclosing keyword's place and their own spelling in lower case.
    places: HashMap<(Option<usize>, Vec<u8>), Vec<usize>>,
    /// The comments that stand before the first block.
    pub preamble: Vec<u8>,
    /// Whether there are comments after those. A [`Document`](crate::Document) keeps none.
    pub has_inner_comments: bool,
}

impl Outline {
    /// Outlines as much of the text as makes sense.
    pub fn of(bytes: &[u8]) -> Self {
        let (text, mut warnings) = (without_bom(bytes), Warnings::default());
        let mut from = Parser::new(&text, &mut warnings);
        let mut outline = Self { preamble: text[..from.next_offset()].to_vec(), ..Self::default() };
        let (mut open, mut latest) = (Vec::new(), None);
        let (mut line, mut counted) = (1, 0);
        loop {
            let gap = from.offset;
            let Some(byte) = from.peek() else { return outline.past(&text[gap..]) };
            outline = outline.past(&text[gap..from.offset]);
            if let Some(word) = from.word() {
                line += line_breaks(&text, counted..word.offset);
                counted = word.offset;
                let key = (open.last().copied().flatten(), word.text.to_ascii_lowercase());
                latest = Some(outline.lines.len());
                outline.places.entry(key).or_default().extend(latest);
                outline.lines.push(line);
                continue;
            }
            match byte {
                b'{' => open.push(latest),
                b'}' => latest = open.pop().flatten(),
                _ => {}
            }
            if from.skip_token().is_err() {
                return outline;
            }
        }
    }

    fn past(mut self, gap: &[u8]) -> Self {
        self.has_inner_comments |= gap.contains(&b'/');
        self
    }

    /// The line, from 1, that a path leads to. Each step is a keyword and how many of its like come before it.
    /// Where the text lacks a step, this is the line of the last that it has.
    pub fn line<'a>(&self, path: impl IntoIterator<Item = (&'a str, usize)>) -> Option<usize> {
        let mut place = None;
        for (keyword, before) in path {
            let key = (place, keyword.to_ascii_lowercase().into_bytes());
            let Some(&next) = self.places.get(&key).and_then(|places| places.get(before)) else { break };
            place = Some(next);
        }
        place.map(|place| self.lines[place])
    }
}
