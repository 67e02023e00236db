//! The repairs that cannot spoil a model.

mod extents;
mod keys;
mod references;
mod unused;

use std::fmt;

use riser_assets::Opened;
use riser_mdx::{Document, Format, Outline, Parsed};
use serde::Serialize;

use crate::{Checker, Code, Options, model::part::Spot};

/// A repair, by the code of the finding that it removes. Each may rely on those before it.
type Repair = (Code, fn(&mut Workshop));

const REPAIRS: [Repair; 13] = [
    (Code::StaleReference, references::clear_stale),
    (Code::MissingParent, references::make_roots),
    (Code::ParentLoop, references::make_roots),
    (Code::MissingPivot, references::add_pivots),
    (Code::BadFace, references::drop_bad_faces),
    (Code::KeyOrder, keys::sort),
    (Code::DeadKeys, keys::drop_dead),
    (Code::RedundantKeys, keys::drop_redundant),
    (Code::UnusedObject, unused::remove),
    (Code::BadExtent, extents::turn_right_way),
    (Code::ExtentCount, extents::match_sequences),
    (Code::NoExtent, extents::fill),
    (Code::OutsideExtent, extents::widen),
];

/// One thing that a repair did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The finding that it answers.
    pub code: Code,
    /// What was changed. Empty for the model as a whole.
    pub object: String,
    /// How.
    pub action: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, object, action } = self;
        write!(f, "fixed[{code}]: {object}{}{action}", if object.is_empty() { "" } else { ": " })
    }
}

/// A model file after its repairs.
#[derive(Clone, Debug)]
pub struct Repaired {
    /// The new file, in the format of the old.
    pub bytes: Vec<u8>,
    /// What was done. It is never empty.
    pub changes: Vec<Change>,
    /// What else the old file holds that the new one does not, if anything.
    pub loss: Option<&'static str>,
}

struct Workshop<'a> {
    document: &'a mut Document,
    options: &'a Options,
    /// Of the repair under way.
    code: Code,
    changes: Vec<Change>,
}

impl Workshop<'_> {
    fn did(&mut self, spot: impl Into<Spot>, action: impl ToString) {
        let object = spot.into().name(self.document);
        self.changes.push(Change { code: self.code, object, action: action.to_string() });
    }
}

/// Makes every safe repair whose code is not [allowed](Options::allowed). A second call changes nothing.
pub fn repair(document: &mut Document, options: &Options) -> Vec<Change> {
    let mut shop = Workshop { document, options, code: REPAIRS[0].0, changes: Vec::new() };
    for (code, repair) in REPAIRS.into_iter().filter(|(code, _)| !options.allowed.contains(code)) {
        shop.code = code;
        repair(&mut shop);
    }
    shop.changes
}

impl Code {
    /// Whether [`repair`] deals with it.
    pub fn is_repaired(self) -> bool {
        REPAIRS.iter().any(|&(code, _)| code == self)
    }
}

impl Checker {
    /// Repairs a file, if it is a model that can be read and needs it.
    pub fn repair(&self, file: &Opened) -> Option<Repaired> {
        let Parsed { mut document, format, warnings } = Document::read(&file.bytes).ok()?;
        let changes = Some(repair(&mut document, &self.options)).filter(|changes| !changes.is_empty())?;
        let skipped = (!warnings.is_empty()).then_some("what the reader skipped or doubted");
        let (bytes, loss) = match format {
            Format::Mdx => (document.to_mdx(), skipped),
            Format::Mdl => {
                let Outline { preamble, has_inner_comments, .. } = Outline::of(&file.bytes);
                (
                    [preamble, document.to_mdl().text].concat(),
                    skipped.or(has_inner_comments.then_some("its comments")),
                )
            }
        };
        Some(Repaired { bytes, changes, loss })
    }
}
