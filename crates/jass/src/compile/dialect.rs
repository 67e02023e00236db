//! Names the language of a script that turned out not to be JASS.

use crate::{
    Problem,
    lexer::{Lexer, Token},
};

const VJASS: [&str; 11] = [
    "library",
    "library_once",
    "scope",
    "struct",
    "interface",
    "module",
    "private",
    "public",
    "method",
    "static",
    "hook",
];
const VJASS_DIRECTIVES: [&str; 5] =
    ["//! zinc", "//! textmacro", "//! runtextmacro", "//! import", "//! inject"];

/// The first sign of another language, with its line.
pub fn recognize(text: &[u8]) -> Option<(Problem, u32)> {
    let mut lexer = Lexer::new(text);
    let mut start = Vec::new();
    loop {
        match lexer.next() {
            (Token::End, _) => return directive(text),
            (Token::LineEnd, _) => start.clear(),
            (token, line) if start.len() < 3 => {
                start.push(token);
                if let Some(problem) = line_start(&start) {
                    return Some((problem, line));
                }
            }
            _ => {}
        }
    }
}

fn line_start(tokens: &[Token]) -> Option<Problem> {
    match *tokens {
        [Token::Word(b"function"), Token::Word(_), Token::Sign(b"(")]
        | [Token::Word(b"local"), Token::Word(b"function")]
        | [Token::Sign(b"-"), Token::Sign(b"-")] => Some(Problem::Lua),
        [Token::Word(word), Token::Word(_)] => {
            VJASS.into_iter().find(|keyword| keyword.as_bytes() == word).map(Problem::VJass)
        }
        _ => None,
    }
}

fn directive(text: &[u8]) -> Option<(Problem, u32)> {
    text.split(|&byte| byte == b'\n').zip(1..).find_map(|(line, number)| {
        let found =
            VJASS_DIRECTIVES.into_iter().find(|word| line.trim_ascii_start().starts_with(word.as_bytes()))?;
        Some((Problem::VJass(found), number))
    })
}
