//! A cursor over text. Commas count as blanks, so missing and extra ones do no harm.

use std::fmt;

use super::node::Numbering;
use crate::{
    Error, Place, SourceLine,
    diagnostic::{Warnings, printable},
};

pub type Outcome<T = ()> = Result<T, Box<Error>>;

/// A keyword as the file spells it.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a [u8],
    pub offset: usize,
}

impl Word<'_> {
    #[inline]
    pub fn is(&self, keyword: &str) -> bool {
        self.text.len() == keyword.len() && self.text.eq_ignore_ascii_case(keyword.as_bytes())
    }
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", printable(&self.text[..self.text.len().min(40)]))
    }
}

/// A number of entries that the file announces. It is only ever compared with the real one.
#[derive(Clone, Copy)]
pub struct Declared {
    pub count: u32,
    pub offset: usize,
}

pub struct Parser<'a, 'w> {
    pub(super) text: &'a [u8],
    pub(super) offset: usize,
    warnings: &'w mut Warnings,
    pub(super) numbering: Numbering,
    /// The Model block's claims, such as `NumBones`, by their place in the table of such.
    pub(super) claims: Vec<(usize, Declared)>,
    records: usize,
}

/// A few letters make a record of hundreds of bytes, so the size of a file does not bound its memory.
const MOST_RECORDS: usize = 500_000;

const BLANK: u8 = 1;
const PUNCTUATION: u8 = 2;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            // NUL pads files taken from archives, and 0x1a ends those of DOS editors.
            b' ' | b',' | b';' | b'\t'..=b'\r' | 0 | 0x1a => BLANK,
            b'{' | b'}' | b':' | b'"' | b'/' | b'<' => PUNCTUATION,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether a word or number that comes before this byte ends there.
#[inline]
pub fn is_delimiter(byte: u8) -> bool {
    CLASSES[usize::from(byte)] != 0
}

impl<'a, 'w> Parser<'a, 'w> {
    pub fn new(text: &'a [u8], warnings: &'w mut Warnings) -> Self {
        Self { text, offset: 0, warnings, numbering: Numbering::default(), claims: Vec::new(), records: 0 }
    }

    /// Notes that `word` begins one more node, layer or other record.
    pub fn count_record(&mut self, word: Word) -> Outcome {
        self.records += 1;
        if self.records > MOST_RECORDS {
            return Err(
                self.error(word.offset, format_args!("{word} passes the limit of {MOST_RECORDS} records"))
            );
        }
        Ok(())
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    /// Moves to the next token and gives its first byte.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        let mut offset = self.offset;
        while self.text.get(offset).is_some_and(|&byte| CLASSES[usize::from(byte)] == BLANK) {
            offset += 1;
        }
        self.offset = offset;
        match self.text.get(offset) {
            Some(b'/') => self.peek_past_comments(),
            other => other.copied(),
        }
    }

    #[inline(never)]
    fn peek_past_comments(&mut self) -> Option<u8> {
        loop {
            self.offset += match self.rest() {
                [b'/', b'/', line @ ..] => 2 + memchr::memchr2(b'\n', b'\r', line).unwrap_or(line.len()),
                [b'/', b'*', rest @ ..] => match memchr::memmem::find(rest, b"*/") {
                    Some(length) => length + 4,
                    None => return Some(b'/'),
                },
                [byte, ..] if CLASSES[usize::from(*byte)] == BLANK => 1,
                rest => return rest.first().copied(),
            };
        }
    }

    /// Where the next token starts.
    pub fn next_offset(&mut self) -> usize {
        self.peek();
        self.offset
    }

    #[inline]
    pub fn accept(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == Some(punctuation);
        self.offset += usize::from(found);
        found
    }

    #[inline]
    pub fn expect(&mut self, punctuation: u8) -> Outcome {
        if self.accept(punctuation) {
            Ok(())
        } else {
            Err(self.expected(&format_args!("`{}`", char::from(punctuation))))
        }
    }

    /// The run of bytes up to the next delimiter, without moving.
    #[inline]
    pub fn token(&self) -> Word<'a> {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| is_delimiter(byte)).unwrap_or(rest.len());
        Word { text: &rest[..length], offset: self.offset }
    }

    /// Takes a keyword, if one is next.
    #[inline]
    pub fn word(&mut self) -> Option<Word<'a>> {
        self.peek().filter(u8::is_ascii_alphabetic)?;
        let word = self.token();
        self.offset += word.text.len();
        Some(word)
    }

    pub fn accept_word(&mut self, keyword: &str) -> bool {
        let start = self.next_offset();
        let found = self.word().is_some_and(|word| word.is(keyword));
        if !found {
            self.offset = start;
        }
        found
    }

    /// Takes one of `words` and gives its place.
    pub fn one_of(&mut self, words: &[&str]) -> Outcome<usize> {
        let found = words.iter().position(|word| self.accept_word(word));
        found.ok_or_else(|| self.expected(&format_args!("one of {}", words.join(", "))))
    }

    /// Takes a string, which has no escapes.
    pub fn string(&mut self) -> Outcome<&'a [u8]> {
        if self.peek() != Some(b'"') {
            return Err(self.expected(&"text in double quotes"));
        }
        let (start, rest) = (self.offset, &self.rest()[1..]);
        let string = memchr::memchr(b'"', rest).map(|length| &rest[..length]).filter(|string| {
            // Some tools write names with line breaks. A lost quote differs in what follows the next one.
            let after = &rest[string.len() + 1..];
            memchr::memchr2(b'\n', b'\r', string).is_none() || matches!(after, [b',', ..] | [b' ', b'{', ..])
        });
        let string = string.ok_or_else(|| self.error(start, "this quote is never closed"))?;
        self.offset += string.len() + 2;
        Ok(string)
    }

    /// Reads `{ … }`, calling `entry` for as long as something other than the closing brace is next.
    #[inline]
    pub fn entries(&mut self, mut entry: impl FnMut(&mut Self) -> Outcome) -> Outcome {
        self.expect(b'{')?;
        let brace = self.offset - 1;
        loop {
            match self.peek() {
                Some(b'}') => break self.offset += 1,
                Some(_) => entry(self)?,
                None => return Err(self.unclosed(brace)),
            }
        }
        Ok(())
    }

    /// Reads a block of keywords. `field` reads what follows one, or says that it does not know it.
    #[inline]
    pub fn block(&mut self, mut field: impl FnMut(Word<'a>, &mut Self) -> Outcome<bool>) -> Outcome {
        let brace = self.next_offset();
        self.entries(|parser| {
            // Whether a value is static shows in its form, and some tools leave the word out.
            let word =
                parser.word().and_then(|word| if word.is("static") { parser.word() } else { Some(word) });
            let word = word.ok_or_else(|| parser.expected(&"a keyword or `}`"))?;
            if field(word, parser)? { Ok(()) } else { parser.skip_unknown(word, brace) }
        })
    }

    #[cold]
    fn skip_unknown(&mut self, word: Word, brace: usize) -> Outcome {
        if super::top_level::is_block(word) {
            let line = SourceLine::locate(self.text, brace).line;
            return Err(self.error(
                word.offset,
                format_args!(
                    "{word} cannot stand inside the block opened on line {line}; is a `}}` missing?"
                ),
            ));
        }
        self.warn(word.offset, format_args!("{word} is not a keyword of this block, and is skipped"));
        self.skip_value()
    }

    /// Skips to the end of the entry: a comma, the end of the line, or the end of a block that starts by then.
    pub fn skip_value(&mut self) -> Outcome {
        loop {
            let start = self.offset;
            let next = self.peek();
            let ended = self.text[start..self.offset].iter().any(|byte| matches!(byte, b',' | b'\n' | b'\r'));
            match next {
                Some(b'{') => return self.skip_block(),
                Some(b'}') | None => return Ok(()),
                Some(_) if ended => return Ok(()),
                Some(_) => self.skip_token()?,
            }
        }
    }

    fn skip_block(&mut self) -> Outcome {
        let (brace, mut depth) = (self.offset, 0usize);
        loop {
            match self.peek().ok_or_else(|| self.unclosed(brace))? {
                b'{' => depth += 1,
                b'}' => depth -= 1,
                _ => {}
            }
            self.skip_token()?;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    pub fn skip_token(&mut self) -> Outcome {
        match self.rest() {
            [b'"', ..] => return self.string().map(drop),
            [b'/', b'*', ..] => return Err(self.expected(&"a keyword")),
            _ => self.offset += self.token().text.len().max(1),
        }
        Ok(())
    }

    /// Takes the count that may stand before a block.
    pub fn declared(&mut self) -> Outcome<Option<Declared>> {
        if self.peek().is_none_or(|byte| !byte.is_ascii_digit()) {
            return Ok(None);
        }
        Ok(Some(Declared { offset: self.offset, count: self.bits()? }))
    }

    /// How many entries of at least `length` bytes to make room for.
    pub fn room_for(&self, declared: Option<Declared>, length: usize) -> usize {
        /// A false count is not worth more than this, however often a file gives one.
        const MOST: usize = 4096;
        declared.map_or(0, |declared| (declared.count as usize).min(self.rest().len() / length).min(MOST))
    }

    /// Warns of a wrong count, and says whether it was right.
    pub fn check_count(&mut self, declared: Option<Declared>, found: usize) -> bool {
        let wrong = declared.filter(|declared| declared.count as usize != found);
        if let Some(Declared { count, offset }) = wrong {
            self.warn(offset, format_args!("the count is given as {count}, but is really {found}"));
        }
        wrong.is_none()
    }

    #[cold]
    pub fn warn(&mut self, offset: usize, message: impl fmt::Display) {
        self.warnings.push(|| Place::Text(SourceLine::locate(self.text, offset)), message);
    }

    #[cold]
    pub fn error(&self, offset: usize, message: impl fmt::Display) -> Box<Error> {
        Box::new(Error::Text {
            at: Box::new(SourceLine::locate(self.text, offset)),
            message: message.to_string(),
        })
    }

    #[cold]
    fn unclosed(&self, brace: usize) -> Box<Error> {
        self.error(brace, "this `{` is never closed: a `}` is missing, or the file is cut off")
    }

    /// The error for the next token not being `what`.
    #[cold]
    pub fn expected(&mut self, what: &dyn fmt::Display) -> Box<Error> {
        let offset = self.next_offset();
        let found = match self.rest() {
            [] => {
                return self.error(
                    self.text.trim_ascii_end().len(),
                    format_args!("expected {what}, but the file is cut off"),
                );
            }
            [b'/', b'*', ..] => return self.error(offset, "this comment is never closed"),
            rest => Word { text: &rest[..self.token().text.len().max(1)], offset },
        };
        let hint = if self.follows_decimal_comma() {
            "; if that is a decimal comma, write a point instead"
        } else {
            ""
        };
        self.error(offset, format_args!("expected {what}, found {found}{hint}"))
    }

    /// Whether a comma stands between two digits earlier on this line.
    fn follows_decimal_comma(&self) -> bool {
        let before =
            self.text[..=self.offset].rsplit(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        before
            .array_windows()
            .any(|&[left, comma, right]| left.is_ascii_digit() && comma == b',' && right.is_ascii_digit())
    }
}
