//! Reads the little-endian fields of a map's files.

use crate::{Point, TypeId};

/// The error says what is wrong and at which byte.
pub type Parsed<T> = Result<T, String>;

#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len() }
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub fn fail<T>(&self, problem: &str) -> Parsed<T> {
        Err(format!("{problem} at byte {}", self.length - self.rest.len()))
    }

    pub fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        self.rest.split_off(..count).map_or_else(|| self.fail("cut off"), Ok)
    }

    pub fn bytes<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn magic(&mut self, magic: &str) -> Parsed<()> {
        if !self.rest.starts_with(magic.as_bytes()) {
            return self.fail(&format!("expected `{magic}`"));
        }
        self.take(magic.len()).map(drop)
    }

    pub fn byte(&mut self) -> Parsed<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn half(&mut self) -> Parsed<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn word(&mut self) -> Parsed<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn real(&mut self) -> Parsed<f32> {
        self.bytes().map(f32::from_le_bytes)
    }

    pub fn point(&mut self) -> Parsed<Point> {
        Ok(Point::new(self.real()?, self.real()?))
    }

    pub fn id(&mut self) -> Parsed<TypeId> {
        self.bytes().map(TypeId)
    }

    pub fn text(&mut self) -> Parsed<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == 0).unwrap_or(self.rest.len());
        self.take(length + 1).map(|text| &text[..length])
    }

    /// A count, then that many items. Nothing is reserved before it is read.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        (0..self.word()?).map(|_| item(self)).collect()
    }
}
