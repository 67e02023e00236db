//! JASS, the scripting language of Warcraft III: a type-checking compiler and a register machine.
//!
//! [`Console`] runs a script by itself:
//!
//! ```
//! use riser_jass::{Console, Source};
//!
//! let script = b"function main takes nothing returns nothing
//!     call BJDebugMsg(I2S('A' + $F))
//! endfunction";
//! let mut printed = Vec::new();
//! Console::run(&[Source::new("sum.j", script)], |line| printed.push(line.to_vec()))?;
//! assert_eq!(printed, [b"80"]);
//! # Ok::<(), riser_jass::CompileError>(())
//! ```
//!
//! An engine implements [`Host`], lists its functions with [`natives!`], compiles a [`Program`], and decides when
//! each [`Thread`] runs. This crate knows no game object and touches no file, clock, global or system thread.

mod compile;
mod console;
mod error;
mod hashtable;
mod lexer;
mod memory;
mod native;
mod op;
mod program;
mod standard;
mod strings;
mod thread;
mod value;

pub use console::{Console, Finished};
pub use error::{CompileError, Fault, Problem, Stop};
pub use memory::{ARRAY_SIZE, Memory};
pub use native::{Argument, Host, Native, Reply, Returned, Sleep, Variable};
pub use program::{Global, Mention, Program, Source, Undeclared};
pub use standard::standard_natives;
pub use strings::Strings;
pub use thread::{Outcome, Thread};
pub use value::{Function, Handle, Kind, Text, Value};

/// Seeded alike on every run, so that nothing depends on the system's randomness.
type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
