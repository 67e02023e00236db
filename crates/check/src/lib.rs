//! Finds mistakes in Warcraft III models, textures and maps and in Doom stairs, and repairs models.
//!
//! ```
//! use riser_assets::SearchPath;
//! use riser_check::{Checker, Input, Severity};
//!
//! let checker = Checker::new(riser_check::Options { play: true, ..Default::default() });
//! for input in Input::list("../../examples/beacon", &SearchPath::default())? {
//!     let report = checker.check(&input);
//!     for finding in &report.findings {
//!         println!("{finding}\n  {}", finding.code.rule().repair);
//!     }
//!     assert!(report.worst() < Some(Severity::Severe));
//! }
//! # Ok::<(), riser_assets::FileError>(())
//! ```
//!
//! Each [`Finding`] has a stable [`Code`], whose [`Rule`] says what happens in the game and what to do about it.

mod checker;
mod code;
mod files;
mod finding;
mod input;
mod level;
mod map;
mod model;
mod repair;
mod rule;
mod texture;

pub use checker::{Checker, Options};
pub use code::Code;
pub use finding::{Finding, Kind, Report};
pub use input::Input;
pub use model::Role;
pub use repair::{Change, Repaired, repair};
pub use rule::{Certainty, Rule, Severity};

/// "1 key", "2 keys".
fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix("ex")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ices"),
        (_, None) => format!("{count} {noun}s"),
    }
}
