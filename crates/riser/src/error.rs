use std::io;

use riser_assets::{FileError, TextureError};

/// Why a job could not be done. Each message starts with the file that it is about.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained by the messages")]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// A model is damaged, or of another version.
    #[error("{file}: {fault}")]
    Model { file: String, fault: riser_mdx::Error },
    /// A file is of no known kind.
    #[error("{file}: {fault}; nor is it a texture, an MPQ archive, a WAD, a PK3 or the text of a UDMF map")]
    Unrecognized { file: String, fault: riser_mdx::Error },
    /// A texture is damaged.
    #[error("{file}: {fault}")]
    Texture { file: String, fault: TextureError },
    /// A level is damaged, or cannot do what was asked of it.
    #[error("{file}: {fault}")]
    Level { file: String, fault: riser_doom::Error },
    /// A Warcraft III map is damaged, or cannot do what was asked of it.
    #[error(transparent)]
    Map(#[from] riser_warcraft::Error),
    /// A file is not of the kind that the job needs.
    #[error("{file}: this is {found}, not {wanted}")]
    WrongKind { file: String, found: &'static str, wanted: &'static str },
    /// Something was asked for by a name that the file does not have.
    #[error("{file}: there is no {kind} {asked:?}; {}", listed(kind, choices))]
    NoSuch { file: String, kind: &'static str, asked: String, choices: Vec<String> },
    /// A request is past a limit.
    #[error("{file}: {what}")]
    Limit { file: String, what: String },
    /// A file cannot be written.
    #[error("cannot write {file}: {fault}")]
    Write { file: String, fault: io::Error },
}

fn listed(kind: &str, choices: &[String]) -> String {
    match choices {
        [] => format!("the file has no {kind}s"),
        _ => format!("the choices are {}", choices.join(", ")),
    }
}
