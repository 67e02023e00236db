//! MDL, the text form: nested blocks of keywords and values.

mod fields;
mod geoset;
mod literal;
mod loss;
mod node;
mod numbers;
mod outline;
mod parser;
mod printer;
mod top_level;
mod track;

use std::borrow::Cow;

pub(crate) use fields::{TextField, text_fields};
pub use loss::{Loss, LossKind};
pub use outline::Outline;
pub(crate) use parser::{Outcome, Parser, Word};
pub(crate) use printer::Printer;

use crate::{Document, Error, diagnostic::Warnings};

/// The result of [`Document::to_mdl`].
#[derive(Clone, Debug)]
pub struct Mdl {
    /// The file. It is ASCII but for names and paths, which keep their bytes.
    pub text: Vec<u8>,
    /// What the text does not carry, one entry for each kind.
    pub losses: Vec<Loss>,
}

impl Document {
    /// Writes MDL in the classic dialect.
    pub fn to_mdl(&self) -> Mdl {
        let mut printer = Printer::default();
        top_level::print(self, &mut printer);
        printer.finish()
    }
}

pub(crate) fn is_mdl(bytes: &[u8]) -> bool {
    /// Room for any header comment.
    const START: usize = 64 << 10;
    let text = without_bom(&bytes[..bytes.len().min(START)]);
    top_level::check_start(&mut Parser::new(&text, &mut Warnings::default())).is_ok()
}

pub(crate) fn read(bytes: &[u8], warnings: &mut Warnings) -> Result<Document, Error> {
    top_level::parse(&mut Parser::new(&without_bom(bytes), warnings)).map_err(|error| *error)
}

/// UTF-16 becomes UTF-8. Other text is left as it is, so that legacy names keep their bytes.
fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        None => bytes.into(),
        Some((encoding, bom)) if encoding == encoding_rs::UTF_8 => bytes[bom..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
    }
}
