//! The grammar of UDMF: assignments, and blocks of them.

/// What is wrong, and at which byte.
pub(super) struct Fault {
    pub at: usize,
    pub problem: String,
}

/// The right-hand side of an assignment, without quotes.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub text: &'a [u8],
    at: usize,
}

impl Value<'_> {
    fn expected(self, what: &str) -> Fault {
        let found: String = String::from_utf8_lossy(self.text).chars().take(40).collect();
        Fault { at: self.at, problem: format!("expected {what}, found \"{found}\"") }
    }

    pub fn number(self) -> Result<f64, Fault> {
        let text = str::from_utf8(self.text).unwrap_or_default();
        let number = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => text.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        number.ok_or_else(|| self.expected("a number"))
    }

    pub fn integer(self) -> Result<i32, Fault> {
        let number = self.number()?;
        Some(number as i32)
            .filter(|&whole| f64::from(whole) == number)
            .ok_or_else(|| self.expected("a whole number"))
    }

    /// A list such as `"7 1"`.
    pub fn integers(self) -> impl Iterator<Item = Result<i32, Fault>> {
        let words = self.text.split(|byte| byte.is_ascii_whitespace() || *byte == b',');
        words.filter(|word| !word.is_empty()).map(move |text| Value { text, ..self }.integer())
    }

    pub fn flag(self) -> Result<bool, Fault> {
        match self.text {
            text if text.eq_ignore_ascii_case(b"true") => Ok(true),
            text if text.eq_ignore_ascii_case(b"false") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }
}

/// Something at the top level of the text.
pub(super) enum Item<'a> {
    Assignment(&'a [u8], Value<'a>),
    /// The opening of a block, whose contents [`Parser::fields`] must read next.
    Block(&'a [u8]),
}

/// Reads text that is already in lower case.
pub(super) struct Parser<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    pub fn item(&mut self) -> Result<Option<Item<'a>>, Fault> {
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let name = self.word("a name")?;
        Ok(Some(if self.eat(b'{')? { Item::Block(name) } else { Item::Assignment(name, self.value()?) }))
    }

    /// Hands each assignment of the open block to `field`, and closes the block.
    pub fn fields(
        &mut self,
        mut field: impl FnMut(&[u8], Value<'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        while !self.eat(b'}')? {
            let key = self.word("a name or \"}\"")?;
            field(key, self.value()?)?;
        }
        Ok(())
    }

    pub fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault { at: self.at, problem: problem.into() }
    }

    fn value(&mut self) -> Result<Value<'a>, Fault> {
        self.expect(b'=')?;
        let quoted = self.peek()? == Some(b'"');
        let at = self.at;
        let text = if quoted { self.string()? } else { self.word("a value")? };
        self.expect(b';')?;
        Ok(Value { text, at })
    }

    fn string(&mut self) -> Result<&'a [u8], Fault> {
        let start = self.at + 1;
        let mut end = start;
        loop {
            match self.text.get(end) {
                None => return Err(self.fault("this string is never closed")),
                Some(b'"') => break,
                Some(b'\\') => end += 2,
                Some(_) => end += 1,
            }
        }
        self.at = end + 1;
        Ok(&self.text[start..end])
    }

    fn word(&mut self, what: &str) -> Result<&'a [u8], Fault> {
        self.peek()?;
        let rest = &self.text[self.at..];
        let length = rest
            .iter()
            .take_while(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'+' | b'-' | b'.'))
            .count();
        if length == 0 {
            return Err(self.unexpected(what));
        }
        self.at += length;
        Ok(&rest[..length])
    }

    fn expect(&mut self, mark: u8) -> Result<(), Fault> {
        if self.eat(mark)? { Ok(()) } else { Err(self.unexpected(&format!("\"{}\"", char::from(mark)))) }
    }

    fn unexpected(&self, what: &str) -> Fault {
        self.fault(match self.text.get(self.at) {
            Some(byte) => format!("expected {what}, found \"{}\"", byte.escape_ascii()),
            None => format!("expected {what}, but the text ends"),
        })
    }

    fn eat(&mut self, mark: u8) -> Result<bool, Fault> {
        let found = self.peek()? == Some(mark);
        self.at += usize::from(found);
        Ok(found)
    }

    /// The next byte that is neither blank nor in a comment.
    fn peek(&mut self) -> Result<Option<u8>, Fault> {
        loop {
            self.at += match &self.text[self.at..] {
                [..=b' ', ..] => 1,
                [b'/', b'/', rest @ ..] => {
                    2 + rest.iter().take_while(|b| !matches!(b, b'\n' | b'\r')).count()
                }
                [b'/', b'*', rest @ ..] => match rest.windows(2).position(|pair| pair == b"*/") {
                    Some(length) => length + 4,
                    None => return Err(self.fault("this comment is never closed")),
                },
                rest => return Ok(rest.first().copied()),
            };
        }
    }
}
