//! What a check says.

use std::{cmp::Reverse, fmt};

use serde::Serialize;

use crate::{Code, Role, Severity};

/// One cause of trouble. It displays as one line, in the manner of a compiler's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Finding {
    /// Its kind, which gives the severity, the effect and the repair.
    pub code: Code,
    /// The file that it is in: the one checked, or a part or a texture of that.
    pub file: String,
    /// The line of MDL or script, from 1.
    pub line: Option<usize>,
    /// What it is about, such as `bone "Chest"`. Empty for the file as a whole.
    pub object: String,
    /// What is wrong there.
    pub message: String,
    /// Further objects that have the same fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<String>,
}

impl Finding {
    pub(crate) fn new(code: Code, file: impl ToString, message: impl ToString) -> Self {
        let (file, message) = (file.to_string(), message.to_string());
        Self { code, file, line: None, object: String::new(), message, others: Vec::new() }
    }

    pub(crate) fn about(self, object: impl ToString) -> Self {
        Self { object: object.to_string(), ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.code.rule().severity
    }
}

impl From<riser_assets::FileError> for Finding {
    fn from(error: riser_assets::FileError) -> Self {
        Self::new(Code::Unreadable, error.file, error.fault)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        write!(f, ": {}[{}]: ", self.severity(), self.code)?;
        if !self.object.is_empty() {
            write!(f, "{}: ", self.object)?;
        }
        f.write_str(&self.message)?;
        match &self.others[..] {
            [] => Ok(()),
            [other] => write!(f, " (likewise {other})"),
            [other, rest @ ..] => write!(f, " (likewise {other} and {} more)", rest.len()),
        }
    }
}

/// What a file turned out to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// MDX or MDL.
    Model,
    /// BLP, TGA, DDS or PNG.
    Texture,
    /// A Warcraft III map. Its models and textures have reports of their own.
    Map,
    /// A WAD, a PK3 or the text of a UDMF map.
    #[strum(serialize = "level file")]
    Levels,
    /// None of those.
    #[default]
    #[strum(serialize = "other file")]
    Other,
}

/// All that was found in one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// What it is.
    pub kind: Kind,
    /// The role by which a model was judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// The worst first.
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// How many of a model's sequences were played.
    pub sequences_played: usize,
    /// The most quads of particles, ribbons and decals in one frame of those.
    pub most_quads: usize,
}

impl Report {
    pub(crate) fn new(kind: Kind, findings: impl IntoIterator<Item = Finding>) -> Self {
        let mut findings: Vec<_> = findings.into_iter().collect();
        findings.sort_by_key(|finding| (Reverse(finding.severity()), finding.code));
        Self { kind, findings, ..Self::default() }
    }

    /// The severity of the worst finding.
    pub fn worst(&self) -> Option<Severity> {
        self.findings.iter().map(Finding::severity).max()
    }
}
