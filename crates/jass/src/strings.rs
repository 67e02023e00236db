//! The strings of a running script.

use std::hash::BuildHasher;

use crate::Text;

const LIMIT: usize = 1 << 30;
const RECENT: usize = 1 << 12;
/// Longer strings are not worth hashing.
const SHORT: usize = 32;
const EMPTY: Text = Text(1);
const FIRST_SINGLE_BYTE: u32 = 2;

/// Every string that a script has made. As in the game, none is ever freed.
///
/// A string is a span of one buffer. A substring copies nothing, appending to the newest string extends it in
/// place, and a short string that was made lately is found again instead of being stored twice.
#[derive(Clone, Debug)]
pub struct Strings {
    bytes: Vec<u8>,
    spans: Vec<(u32, u32)>,
    recent: Vec<Text>,
}

impl Default for Strings {
    fn default() -> Self {
        let spans = [(0, 0); 2].into_iter().chain((0..256).map(|byte| (byte, byte + 1))).collect();
        Self { bytes: (0..=255).collect(), spans, recent: vec![EMPTY; RECENT] }
    }
}

impl Strings {
    /// The bytes of a string. `null` has none.
    #[inline]
    pub fn get(&self, text: Text) -> &[u8] {
        &self.bytes[self.span(text)]
    }

    /// Stores a string. Past the limit, the result is `null`.
    pub fn add(&mut self, bytes: &[u8]) -> Text {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.finish(start, start).unwrap_or_default()
    }

    pub(crate) fn same(&self, left: Text, right: Text) -> bool {
        left.0 == right.0 || (left.0 != 0 && right.0 != 0 && self.get(left) == self.get(right))
    }

    pub(crate) fn concatenate(&mut self, left: Text, right: Text) -> Option<Text> {
        let (head, tail, used) = (self.span(left), self.span(right), self.bytes.len());
        if head.is_empty() || tail.is_empty() {
            return Some(if tail.is_empty() && left.0 != 0 { left } else { right });
        }
        let start = if head.end == used { head.start } else { used };
        if start == used {
            self.bytes.extend_from_within(head);
        }
        self.bytes.extend_from_within(tail);
        self.finish(start, used)
    }

    #[inline]
    pub(crate) fn slice(&mut self, text: Text, start: i32, end: i32) -> Option<Text> {
        let span = self.span(text);
        let start = span.start + start.max(0) as usize;
        let end = usize::try_from(end).map_or(span.end, |end| span.end.min(span.start + end));
        match end.checked_sub(start) {
            _ if start > span.end => None,
            None | Some(0) => Some(EMPTY),
            Some(1) => Some(Text(FIRST_SINGLE_BYTE + u32::from(self.bytes[start]))),
            Some(_) => self.push(start, end),
        }
    }

    #[inline]
    fn span(&self, text: Text) -> std::ops::Range<usize> {
        self.spans.get(text.0 as usize).map_or(0..0, |&(start, end)| start as usize..end as usize)
    }

    /// Names the bytes from `start` on. Those after `used` are given back if they prove needless.
    fn finish(&mut self, start: usize, used: usize) -> Option<Text> {
        let new = &self.bytes[start..];
        let slot = (new.len() <= SHORT)
            .then(|| foldhash::fast::FixedState::default().hash_one(new) as usize % RECENT);
        let known = slot.map(|slot| self.recent[slot]).filter(|&text| self.get(text) == new);
        let stored = if known.is_none() { self.push(start, self.bytes.len()) } else { None };
        match (stored, slot) {
            (None, _) => self.bytes.truncate(used),
            (Some(text), Some(slot)) => self.recent[slot] = text,
            _ => {}
        }
        known.or(stored)
    }

    fn push(&mut self, start: usize, end: usize) -> Option<Text> {
        (self.bytes.len() + size_of_val(&self.spans[..]) <= LIMIT).then(|| {
            self.spans.push((start as u32, end as u32));
            Text(self.spans.len() as u32 - 1)
        })
    }
}

/// The game's hash of a string: Bob Jenkins's `lookup2`, blind to letter case and to the kind of slash.
pub(crate) fn hash(bytes: &[u8]) -> i32 {
    let word = |block: &[u8], index: usize| {
        let bytes = block.iter().skip(4 * index).take(4);
        let folded = bytes.map(|&byte| if byte == b'/' { b'\\' } else { byte.to_ascii_uppercase() });
        folded.rev().fold(0, |word, byte| word << 8 | u32::from(byte))
    };
    let mut state = [0x9e37_79b9_u32, 0x9e37_79b9, 0];
    let mut absorb = |words: [u32; 3]| {
        state = std::array::from_fn(|index| state[index].wrapping_add(words[index]));
        for (step, shift) in [13, 8, 13, 12, 16, 5, 3, 10, 15].into_iter().enumerate() {
            let [this, next, last] = [0, 1, 2].map(|offset| state[(step + offset) % 3]);
            let stirred = if step % 3 == 1 { last << shift } else { last >> shift };
            state[step % 3] = this.wrapping_sub(next).wrapping_sub(last) ^ stirred;
        }
    };
    let (blocks, tail) = bytes.as_chunks::<12>();
    blocks.iter().for_each(|block| absorb([0, 1, 2].map(|index| word(block, index))));
    absorb([word(tail, 0), word(tail, 1), (word(tail, 2) << 8).wrapping_add(bytes.len() as u32)]);
    if bytes.is_empty() { 0 } else { state[2] as i32 }
}
