//! The checks of a model.

pub(crate) mod extents;
mod fixtures;
pub(crate) mod keys;
mod meshes;
mod named_files;
pub(crate) mod nodes;
pub(crate) mod part;
pub(crate) mod played;
pub(crate) mod references;
mod role;
mod sequences;
pub(crate) mod tracks;
pub(crate) mod usage;
mod visible;

use std::{collections::HashMap, fmt::Display};

use part::Spot;
use riser_assets::Opened;
use riser_mdx::{Document, Error, Format, Outline, Parsed, Place, Warning};
use riser_play::Model;
pub use role::Role;

use crate::{Checker, Code, Finding, Kind, Report};

/// One model under inspection. Each module adds the checks of one subject.
struct Inspection<'a> {
    file: &'a Opened,
    document: &'a Document,
    role: Role,
    label: String,
    /// Of MDL only.
    outline: Option<Outline>,
    findings: Vec<Finding>,
    /// The place in `findings` of each code that is reported once for the whole model.
    folded: HashMap<Code, usize>,
}

pub(crate) fn check(checker: &Checker, file: &Opened) -> Report {
    let label = file.origin.to_string();
    let Parsed { document, format, warnings } = match Document::read(&file.bytes) {
        Ok(parsed) => parsed,
        Err(error) => {
            let kind = Format::of(&file.bytes).map_or(Kind::Other, |_| Kind::Model);
            return Report::new(kind, [refusal(label, error)]);
        }
    };
    let model = std::sync::Arc::new(Model::compile(&document, checker.options.rules));
    let role = checker.options.role.unwrap_or_else(|| Role::infer(&model, &file.stem().to_string_lossy()));
    let mut inspection = Inspection {
        file,
        document: &document,
        role,
        outline: (format == Format::Mdl).then(|| Outline::of(&file.bytes)),
        findings: warnings.into_iter().map(|warning| doubt(&label, warning)).collect(),
        folded: HashMap::new(),
        label,
    };
    inspection.named_files();
    inspection.references();
    inspection.nodes();
    inspection.meshes();
    inspection.extents();
    inspection.sequences(&model);
    inspection.keys();
    inspection.fixtures(&model);
    inspection.usage();
    inspection.role(&model);
    let (sequences_played, most_quads) =
        if checker.options.play { (document.sequences.len(), inspection.play(&model)) } else { (0, 0) };
    Report { role: Some(role), sequences_played, most_quads, ..Report::new(Kind::Model, inspection.findings) }
}

fn refusal(file: String, error: Error) -> Finding {
    match error {
        Error::Version(_) => Finding::new(Code::NewerVersion, file, error),
        Error::Text { at, message } => {
            Finding::new(Code::Unreadable, file, format_args!("{message}\n{at}")).on_line(at.line)
        }
        _ => Finding::new(Code::Unreadable, file, error),
    }
}

fn doubt(file: &str, warning: Warning) -> Finding {
    match &warning.place {
        Place::Text(at) => Finding::new(Code::DoubtfulData, file, &warning.message).on_line(at.line),
        _ => Finding::new(Code::DoubtfulData, file, warning),
    }
}

impl Inspection<'_> {
    fn add(&mut self, code: Code, spot: impl Into<Spot>, message: impl Display) {
        let spot = spot.into();
        let line = self.outline.as_ref().and_then(|outline| spot.line(outline));
        self.findings.push(Finding {
            line,
            ..Finding::new(code, &self.label, message).about(spot.name(self.document))
        });
    }

    /// Like [`add`](Self::add), for a fault that one habit or tool spreads over many objects.
    fn fold(&mut self, code: Code, spot: impl Into<Spot>, message: impl Display) {
        if let Some(&first) = self.folded.get(&code) {
            return self.findings[first].others.push(spot.into().name(self.document));
        }
        self.folded.insert(code, self.findings.len());
        self.add(code, spot, message);
    }

    fn has_found(&self, code: Code) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }
}
