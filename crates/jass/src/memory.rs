//! The state that a script's threads share.

use crate::{Global, Handle, Strings, Value, hashtable::Hashtables};

/// The elements of an array. Reading outside them gives the default, and writing does nothing.
pub const ARRAY_SIZE: usize = 32768;

/// A script's globals, strings and hashtables. [`Program::memory`](crate::Program::memory) makes one.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Its strings.
    pub strings: Strings,
    pub(crate) globals: Vec<Value>,
    pub(crate) assigned: Vec<bool>,
    pub(crate) arrays: Vec<Array>,
    pub(crate) hashtables: Hashtables,
    /// How often each native that the host lacks has been called.
    pub(crate) missed_calls: Vec<u64>,
}

impl Memory {
    /// Makes an empty hashtable.
    pub fn create_hashtable(&mut self) -> Handle {
        self.hashtables.create()
    }

    /// How many hashtables there are, plus the entries in them.
    pub fn table_entries(&self) -> usize {
        self.hashtables.size()
    }

    /// The value of a global. `index` is ignored unless it is an array.
    pub fn get(&self, global: Global, index: i32) -> Value {
        match global {
            Global::Scalar(slot) => self.globals[slot as usize],
            Global::Array(slot) => self.arrays[slot as usize].get(Value::from_integer(index)),
        }
    }

    /// Sets a global. `index` is ignored unless it is an array.
    pub fn set(&mut self, global: Global, index: i32, value: Value) {
        match global {
            Global::Scalar(slot) => {
                (self.globals[slot as usize], self.assigned[slot as usize]) = (value, true);
            }
            Global::Array(slot) => self.arrays[slot as usize].set(Value::from_integer(index), value),
        }
    }
}

/// Grows as it is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Array(Vec<Value>);

impl Array {
    #[inline]
    pub fn get(&self, index: Value) -> Value {
        self.0.get(index.0 as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, index: Value, value: Value) {
        match self.0.get_mut(index.0 as usize) {
            Some(element) => *element = value,
            None => self.grow(index.0 as usize, value),
        }
    }

    #[cold]
    fn grow(&mut self, index: usize, value: Value) {
        if index < ARRAY_SIZE {
            self.0.resize((index + 1).next_power_of_two(), Value::NULL);
            self.0[index] = value;
        }
    }
}
