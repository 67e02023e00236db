use std::fmt;

use riser_mdx::{GeosetId, MaterialId};

/// Something in a document that could not be played as it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are explained by the messages")]
pub enum Warning {
    /// A node that is its own ancestor.
    ParentLoop { node: String },
    /// A node whose parent does not exist.
    MissingParent { node: String },
    /// Keys or static values that are NaN or infinite.
    NotFinite { count: usize },
    /// A geoset animation for a geoset that does not exist.
    MissingGeoset { animation: usize },
    /// A geoset or ribbon whose material does not exist.
    MissingMaterial { user: String, material: MaterialId },
    /// A layer or emitter whose texture does not exist.
    MissingTexture { user: String },
    /// Faces that name a vertex that does not exist or is not finite.
    BadFaces { geoset: GeosetId, count: usize },
    /// Fewer normals or texture coordinates than vertices.
    ShortList { geoset: GeosetId, list: &'static str },
    /// Vertices whose group is missing or names no node.
    LooseVertices { geoset: GeosetId, count: usize },
    /// A run of faces of an unknown kind.
    UnknownPrimitive { geoset: GeosetId, code: u32 },
    /// An emitter of the first kind whose particles are images.
    EmitsImages { node: String },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ParentLoop { node } => write!(f, "node {node:?} is its own ancestor; it plays as a root"),
            Self::MissingParent { node } => {
                write!(f, "the parent of node {node:?} does not exist; it plays as a root")
            }
            Self::NotFinite { count } => {
                write!(f, "{count} keys or values are not finite numbers and are left out")
            }
            Self::MissingGeoset { animation } => {
                write!(f, "geoset animation {animation} names a geoset that does not exist")
            }
            Self::MissingMaterial { user, material } => {
                write!(f, "{user} names material {material}, which does not exist; it is drawn plain")
            }
            Self::MissingTexture { user } => write!(f, "{user} names a texture that does not exist"),
            Self::BadFaces { geoset, count } => {
                write!(
                    f,
                    "geoset {geoset}: {count} faces name a vertex that is missing or not finite, and are left out"
                )
            }
            Self::ShortList { geoset, list } => write!(f, "geoset {geoset} has fewer {list} than vertices"),
            Self::LooseVertices { geoset, count } => {
                write!(f, "geoset {geoset}: {count} vertices belong to no bone and stand still")
            }
            Self::UnknownPrimitive { geoset, code } => {
                write!(f, "geoset {geoset}: faces of the unknown kind {code} are left out")
            }
            Self::EmitsImages { node } => {
                write!(f, "emitter {node:?} emits images, which no known renderer draws; it is left out")
            }
        }
    }
}
