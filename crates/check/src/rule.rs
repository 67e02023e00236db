//! What is known about each kind of finding.

use serde::Serialize;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// Wasted bytes, or something that could not be judged.
    Note,
    /// Fragile, cosmetic, or bad for other tools.
    Warning,
    /// It loads, but looks or works wrongly.
    Severe,
    /// It does not load or work, or may crash the game.
    Error,
}

/// How sure it is that a finding has the stated effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Certainty {
    /// It follows from the format, or from an engine's published source or scripts.
    Sure,
    /// Other checkers or reimplementations hold it, or it rests on a guess at what the author meant.
    Likely,
    /// Modders report it.
    Lore,
}

/// The meaning of a [`Code`](crate::Code).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rule {
    /// The heading under which it is listed.
    #[serde(skip)]
    pub topic: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// How sure it is.
    pub certainty: Certainty,
    /// When it is reported.
    #[serde(skip)]
    pub condition: &'static str,
    /// What happens in the game.
    pub effect: &'static str,
    /// What to do about it.
    pub repair: &'static str,
}
