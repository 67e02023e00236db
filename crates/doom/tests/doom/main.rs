//! The crate through its public interface.

mod art;
mod effects;
mod explain;
mod files;
mod reports;
mod sketch;
mod traces;
