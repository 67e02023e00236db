//! How a file was arranged.

/// How the MDX file that a document came from was arranged. It has no bearing on the model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {}
