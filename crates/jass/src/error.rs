//! Why a script is refused, and why a thread stops.

use serde::{Serialize, Serializer};

/// A script that cannot be compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {problem}")]
pub struct CompileError {
    /// The name of the source.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a script.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// It is in the game's other language.
    #[error("this script is Lua, and only JASS can be run")]
    Lua,
    /// It has this keyword, which a preprocessor should have removed.
    #[error("`{0}` is uncompiled vJASS; save the map with JassHelper enabled to turn it into JASS")]
    VJass(&'static str),
    /// A mistake of syntax, name or type.
    #[error("{0}")]
    Invalid(String),
}

/// A thread that ended before its function did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{file}:{line}: {function} stopped: {fault}")]
pub struct Stop {
    /// The name of the source.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The function that was running.
    pub function: String,
    /// Why it stopped.
    #[serde(rename = "reason")]
    pub fault: Fault,
}

/// Why a thread stops.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// This variable was read before it was set.
    #[error("the variable {0} is uninitialised")]
    Uninitialized(String),
    /// An integer or a real was divided by zero.
    #[error("division by zero")]
    DivisionByZero,
    /// The thread used up its fuel.
    #[error("it reached the operation limit")]
    OperationLimit,
    /// Calls, or threads started by threads, are nested too deeply.
    #[error("calls are nested too deeply")]
    TooDeep,
    /// The script's strings fill their space.
    #[error("the script's strings have reached the limit of 1 GiB")]
    OutOfStrings,
    /// The host [is full](crate::Host::is_full).
    #[error("the script has reached the limit of objects, handles, timers and table entries")]
    OutOfRoom,
    /// It slept where the host allows no sleep.
    #[error("it waited in a condition or callback, which ends a thread")]
    CannotSleep,
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
