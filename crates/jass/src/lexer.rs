//! Bytes to tokens. Nothing is decoded: ids and strings keep the bytes that they were saved with.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A name or a keyword.
    Word(&'a [u8]),
    Integer(i32),
    Real(f32),
    /// What stands between the quotes, escapes included.
    String(&'a [u8]),
    /// An operator or bracket.
    Sign(&'a [u8]),
    LineEnd,
    End,
    Invalid(&'static str),
}

impl std::fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Word(text) | Self::Sign(text) => write!(f, "`{}`", text.escape_ascii()),
            Self::Integer(_) | Self::Real(_) => f.write_str("a number"),
            Self::String(_) => f.write_str("a string"),
            Self::LineEnd => f.write_str("the end of the line"),
            Self::End => f.write_str("the end of the file"),
            Self::Invalid(what) => f.write_str(what),
        }
    }
}

#[derive(Clone, Default)]
pub struct Lexer<'a> {
    rest: &'a [u8],
    lines_ended: u32,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, lines_ended: 0 }
    }

    /// The next token and the line that it begins on.
    pub fn next(&mut self) -> (Token<'a>, u32) {
        // Old editors end a file with NUL or Ctrl-Z.
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | 0 | 0x0c | 0x1a));
        if self.rest.starts_with(b"//") {
            self.take_while(|byte| !matches!(byte, b'\r' | b'\n'));
        }
        let line = self.lines_ended + 1;
        let token = match self.rest {
            [] => Token::End,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                Token::Word(self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
            }
            [b'\r', b'\n', ..] => self.line_end(2),
            [b'\r' | b'\n', ..] => self.line_end(1),
            [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => self.hexadecimal(2),
            [b'$', digit, ..] if digit.is_ascii_hexdigit() => self.hexadecimal(1),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [b'"', ..] => self.quoted().map_or(Token::Invalid("a string that never ends"), Token::String),
            [b'\'', ..] => match self.quoted().map(unescape) {
                Some(id) if matches!(id.len(), 1 | 4) => Token::Integer(positional(id, 256)),
                _ => Token::Invalid("an id that has neither one byte nor four"),
            },
            [b'=' | b'!' | b'<' | b'>', b'=', ..] => Token::Sign(self.take(2)),
            [0x80..=0xff, ..] => Token::Invalid(stray(self.take_while(|byte| !byte.is_ascii()))),
            _ => Token::Sign(self.take(1)),
        };
        (token, line)
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().position(|&byte| !wanted(byte)).unwrap_or(self.rest.len()))
    }

    fn line_end(&mut self, length: usize) -> Token<'a> {
        self.take(length);
        self.lines_ended += 1;
        Token::LineEnd
    }

    fn hexadecimal(&mut self, prefix: usize) -> Token<'a> {
        self.take(prefix);
        integer(self.take_while(|byte| byte.is_ascii_hexdigit()), 16)
    }

    fn number(&mut self) -> Token<'a> {
        let start = self.rest;
        let whole = self.take_while(|byte| byte.is_ascii_digit());
        if !self.rest.starts_with(b".") {
            return integer(whole, if whole.starts_with(b"0") { 8 } else { 10 });
        }
        self.take(1);
        let length = whole.len() + 1 + self.take_while(|byte| byte.is_ascii_digit()).len();
        let real = str::from_utf8(&start[..length]).ok().and_then(|text| text.parse().ok());
        real.map_or(Token::Invalid("a malformed real"), Token::Real)
    }

    fn quoted(&mut self) -> Option<&'a [u8]> {
        let mut end = 1;
        while let Some(ahead) = self.rest.get(end..) {
            match ahead {
                [b'\\', ..] => end += 1,
                [byte, ..] if *byte == self.rest[0] => return Some(&self.take(end + 1)[1..end]),
                [b'\r', b'\n', ..] => {}
                [b'\r' | b'\n', ..] => self.lines_ended += 1,
                _ => {}
            }
            end += 1;
        }
        self.rest = &[];
        None
    }
}

/// Names what a web page or a word processor has left in a script, in UTF-8 or in Windows-1252.
fn stray(bytes: &[u8]) -> &'static str {
    match bytes {
        [0xc2, 0xa0, ..] | [0xa0, ..] => "a no-break space, where JASS needs a plain one",
        [0xe2, 0x80, 0x98..=0x9f, ..] | [0x91..=0x94, ..] => {
            "a curly quotation mark, where JASS needs a straight one"
        }
        _ => "a character that is not ASCII, outside a string or a comment",
    }
}

fn integer(digits: &[u8], radix: u32) -> Token<'static> {
    let value = digits.iter().try_fold(0u32, |sum, &digit| {
        Some(sum.wrapping_mul(radix).wrapping_add(char::from(digit).to_digit(radix)?))
    });
    value.map_or(Token::Invalid("an octal number with an 8 or 9"), |value| Token::Integer(value as i32))
}

fn positional(digits: Vec<u8>, radix: i32) -> i32 {
    digits.into_iter().fold(0, |sum, digit| sum.wrapping_mul(radix).wrapping_add(digit.into()))
}

/// Resolves escapes, and makes line ends within the quotes alike.
pub fn unescape(quoted: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(quoted.len());
    let mut bytes = quoted.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        plain.push(match byte {
            b'\\' => match bytes.next().unwrap_or(byte) {
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                b'b' => 0x08,
                b'f' => 0x0c,
                other => other,
            },
            b'\r' => bytes.next_if_eq(&b'\n').unwrap_or(b'\n'),
            _ => byte,
        });
    }
    plain
}
