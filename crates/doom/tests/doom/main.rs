//! The crate through its public interface.

mod art;
mod effects;
mod explain;
mod files;
mod outlines;
mod reports;
mod sketch;
mod traces;
