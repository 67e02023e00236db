//! SLK (SYLK) spreadsheets, in which the game keeps its data tables.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A table whose first row names its columns and whose first column names its rows.
///
/// ```
/// let table = riser_assets::Table::parse(
///     b"ID;P\nC;X1;Y1;K\"Name\"\nC;X2;K\"Scale\"\nC;X1;Y2;K\"MUD1\"\nC;X2;K1.5\nE\n",
/// )?;
/// assert_eq!(table.row("mud1").and_then(|row| row.number("scale")), Some(1.5));
/// # Ok::<(), riser_assets::TableError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Every cell's text, end to end.
    text: Vec<u8>,
    /// The cells that have a value, in reading order.
    cells: Vec<Cell>,
    /// The cells of the first row.
    header: Range<usize>,
    /// The cells of each later row that has a key.
    rows: Vec<Range<usize>>,
    /// Indices of `rows`, by the key in lower case.
    by_key: HashMap<Vec<u8>, Vec<usize>>,
}

#[derive(Clone, Debug)]
struct Cell {
    at: Position,
    text: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    row: u32,
    column: u32,
}

/// One row of a [`Table`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    cells: &'a [Cell],
}

/// Why a table cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// The text does not begin with an `ID` record.
    #[error("not an SLK table: it does not begin with `ID;`")]
    Unrecognised,
    /// A coordinate is not a whole number.
    #[error("line {line}: `{field}` is not a row or column number")]
    Coordinate {
        /// The line, counted from 1.
        line: usize,
        /// The field as written.
        field: String,
    },
    /// The closing record and some declared rows are missing.
    #[error("the table is cut off: it ends in row {row} of {declared}")]
    CutOff {
        /// The last row that was reached.
        row: u32,
        /// The number of rows that the table declares.
        declared: u32,
    },
}

impl Table {
    /// Reads a table. Its text keeps its bytes, unless a byte order mark says that it is UTF-16.
    pub fn parse(bytes: &[u8]) -> Result<Self, TableError> {
        let mut source = Vec::with_capacity(bytes.len());
        let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        decoder.read_to_end(&mut source).map_err(|_| TableError::Unrecognised)?;
        let mut table = Self::default();
        table.read_records(&source)?;
        table.index();
        Ok(table)
    }

    /// The names of the columns, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = &[u8]> {
        self.cells[self.header.clone()].iter().map(|cell| self.text_of(cell))
    }

    /// The rows that have a key, from top to bottom.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| self.row_at(index))
    }

    /// The row with this key in any letter case. The game has ids that differ only in case, so an exact
    /// match is preferred; of equal rows, the last.
    pub fn row(&self, key: impl AsRef<[u8]>) -> Option<Row<'_>> {
        let key = key.as_ref();
        let mut rows =
            self.by_key.get(&key.to_ascii_lowercase())?.iter().rev().map(|&index| self.row_at(index));
        rows.clone().find(|row| row.key() == key).or_else(|| rows.next())
    }

    fn row_at(&self, index: usize) -> Row<'_> {
        Row { table: self, cells: &self.cells[self.rows[index].clone()] }
    }

    fn text_of(&self, cell: &Cell) -> &[u8] {
        &self.text[cell.text.clone()]
    }

    fn read_records(&mut self, source: &[u8]) -> Result<(), TableError> {
        if !source.trim_ascii_start().get(..3).is_some_and(|start| start.eq_ignore_ascii_case(b"ID;")) {
            return Err(TableError::Unrecognised);
        }
        // An omitted coordinate keeps its last value, which a format record can set too.
        let mut cursor = Position { row: 1, column: 1 };
        let mut bounds = Position { row: 0, column: 0 };
        for (index, line) in lines(source).enumerate() {
            let mut fields = Fields(line.trim_ascii());
            let (position, is_cell) = match fields.next() {
                Some(b"C" | b"c") => (&mut cursor, true),
                Some(b"F" | b"f") => (&mut cursor, false),
                Some(b"B" | b"b") => (&mut bounds, false),
                Some(b"E" | b"e") => return Ok(()),
                _ => continue,
            };
            let mut value = None;
            for field in fields {
                match field {
                    [b'X' | b'x', ..] => position.column = coordinate(field, index + 1)?,
                    [b'Y' | b'y', ..] => position.row = coordinate(field, index + 1)?,
                    [b'K' | b'k', text @ ..] if is_cell => value = Some(text),
                    _ => {}
                }
            }
            if let Some(value) = value {
                self.push(cursor, value.trim_ascii());
            }
        }
        let row = self.cells.iter().map(|cell| cell.at.row).max().unwrap_or(0);
        if row < bounds.row { Err(TableError::CutOff { row, declared: bounds.row }) } else { Ok(()) }
    }

    fn push(&mut self, at: Position, value: &[u8]) {
        let mut rest = match value {
            [b'"', text @ .., b'"'] | [b'"', text @ ..] => text,
            // An error value, such as #REF!, leaves the cell empty.
            [b'#', ..] => &[],
            _ => value,
        };
        let start = self.text.len();
        while let Some(doubled) = rest.windows(2).position(|pair| pair == b";;") {
            self.text.extend_from_slice(&rest[..=doubled]);
            rest = &rest[doubled + 2..];
        }
        self.text.extend_from_slice(rest);
        self.cells.push(Cell { at, text: start..self.text.len() });
    }

    fn index(&mut self) {
        // Reversed, so that of a cell written twice it is the later value that stays.
        self.cells.reverse();
        self.cells.sort_by_key(|cell| cell.at);
        self.cells.dedup_by_key(|cell| cell.at);
        self.cells.retain(|cell| !cell.text.is_empty());

        let mut rows = self.cells.chunk_by(|a, b| a.at.row == b.at.row);
        let Some(header) = rows.next() else { return };
        self.header = 0..header.len();
        let mut start = header.len();
        for row in rows {
            if row[0].at.column == header[0].at.column {
                let key = self.text[row[0].text.clone()].to_ascii_lowercase();
                self.by_key.entry(key).or_default().push(self.rows.len());
                self.rows.push(start..start + row.len());
            }
            start += row.len();
        }
    }
}

impl<'a> Row<'a> {
    /// The text of the first column.
    pub fn key(self) -> &'a [u8] {
        self.table.text_of(&self.cells[0])
    }

    /// The cell under a column, whose name may be in any letter case. Empty cells and error values are `None`.
    pub fn get(self, column: impl AsRef<[u8]>) -> Option<&'a [u8]> {
        let table = self.table;
        let mut headings = table.cells[table.header.clone()].iter();
        let heading = headings.find(|cell| table.text_of(cell).eq_ignore_ascii_case(column.as_ref()))?;
        let index = self.cells.binary_search_by_key(&heading.at.column, |cell| cell.at.column).ok()?;
        Some(table.text_of(&self.cells[index]))
    }

    /// A cell as text, for display.
    pub fn text(self, column: impl AsRef<[u8]>) -> Option<Cow<'a, str>> {
        self.get(column).map(String::from_utf8_lossy)
    }

    /// A cell as a finite number, quoted or not. `TRUE` is 1 and `FALSE` is 0; the game's `-` and `_` are `None`.
    pub fn number(self, column: impl AsRef<[u8]>) -> Option<f64> {
        match self.text(column)?.trim() {
            text if text.eq_ignore_ascii_case("true") => Some(1.0),
            text if text.eq_ignore_ascii_case("false") => Some(0.0),
            text => text.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }
}

/// Lines that end in LF, CRLF or CR.
fn lines(source: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = source.split(|&byte| byte == b'\n');
    lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'))
}

fn coordinate(field: &[u8], line: usize) -> Result<u32, TableError> {
    let number = str::from_utf8(field[1..].trim_ascii()).ok().and_then(|digits| digits.parse().ok());
    number.ok_or_else(|| TableError::Coordinate { line, field: String::from_utf8_lossy(field).into_owned() })
}

/// The fields of a record. A semicolon parts them, unless it is doubled or within a quoted value.
struct Fields<'a>(&'a [u8]);

impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = self.0.trim_ascii_start();
        if rest.is_empty() {
            return None;
        }
        let quoted = matches!(rest, [b'K' | b'k', b'"', ..]);
        let mut end = 0;
        while end < rest.len() {
            match rest[end..] {
                [b';', b';', ..] if quoted => end += 2,
                [b';', ..] if !quoted || (end > 2 && rest[end - 1] == b'"') => break,
                _ => end += 1,
            }
        }
        self.0 = rest.get(end + 1..).unwrap_or_default();
        Some(rest[..end].trim_ascii_end())
    }
}
