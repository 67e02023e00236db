//! A compiled script.

use std::{collections::BTreeMap, io::Read};

use crate::{
    CompileError, Fault, Function, HashMap, Host, Kind, Memory, Reply, Stop, Value, compile,
    op::{Address, Op},
};

/// The text of a script, and the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
}

impl Source {
    /// The bytes are kept as they are, unless a byte order mark says that they are UTF-16.
    pub fn new(name: impl Into<String>, bytes: &[u8]) -> Self {
        let mut text = Vec::with_capacity(bytes.len());
        let mut decoder =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        decoder.read_to_end(&mut text).expect("reading from memory cannot fail");
        Self { name: name.into(), text }
    }

    /// Its bytes, without a byte order mark.
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

/// What to do about a name that neither the sources nor the host declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undeclared {
    /// It is an error.
    Refuse,
    /// Take it to be the game's, and type it from its use: any function or type, a `CONSTANT` in capitals, or a
    /// variable that begins with `bj_` or `filter`.
    Accept,
}

/// Where a global lies in [`Memory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    /// A single value.
    Scalar(u32),
    /// An array.
    Array(u32),
}

/// A place where a function calls another, or passes it as `code`.
#[derive(Clone, Copy, Debug)]
pub struct Mention<'a> {
    /// The name that is mentioned.
    pub name: &'a str,
    /// The function of that name, unless it is a native.
    pub function: Option<Function>,
    /// The first argument, if it is a global.
    pub subject: Option<Global>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Callee {
    Script(Function),
    Native(u32),
}

pub(crate) struct FunctionInfo {
    pub name: String,
    pub file: usize,
    pub entry: Address,
    pub takes_nothing: bool,
    pub mentions: Vec<(Callee, Option<Global>)>,
}

pub(crate) struct Import {
    pub name: String,
    /// Its place among the host's natives.
    pub supplied: Option<usize>,
}

/// What the compiler writes, which is the same for every host.
#[derive(Default)]
pub(crate) struct Listing {
    pub ops: Vec<Op>,
    pub lines: Vec<u32>,
    pub files: Vec<String>,
    pub functions: Vec<FunctionInfo>,
    pub function_names: HashMap<String, Function>,
    pub initializers: Vec<Function>,
    pub imports: Vec<Import>,
    pub globals: Vec<(String, Kind, Global)>,
    pub global_names: HashMap<String, Global>,
    pub memory: Memory,
}

pub(crate) type NativeBody<H> = fn(&mut H, &[Value]) -> Reply;

/// A checked and compiled script, bound to the natives of a host. It never changes, so runs can share it.
pub struct Program<H> {
    pub(crate) listing: Listing,
    pub(crate) natives: Vec<Option<NativeBody<H>>>,
}

impl<H: Host> Program<H> {
    /// Compiles sources as one script, in order: `common.j`, `Blizzard.j`, then the map's.
    pub fn compile(sources: &[Source], undeclared: Undeclared) -> Result<Self, CompileError> {
        let natives = H::natives();
        let offers = natives.iter().map(|native| (native.name, &native.parameters[..], native.returns));
        let listing = compile::compile(sources, &offers.collect::<Vec<_>>(), &H::variables(), undeclared)?;
        let bound = listing.imports.iter().map(|import| import.supplied.map(|index| natives[index].run));
        Ok(Self { natives: bound.collect(), listing })
    }
}

impl<H> Program<H> {
    /// The memory that a run begins with. Run the [`initializers`](Self::initializers) before anything else.
    pub fn memory(&self) -> Memory {
        Memory { missed_calls: vec![0; self.natives.len()], ..self.listing.memory.clone() }
    }

    /// The functions that set those globals whose first value must be worked out, in order.
    pub fn initializers(&self) -> &[Function] {
        &self.listing.initializers
    }

    /// The function of this name, if it takes nothing.
    pub fn function(&self, name: &str) -> Option<Function> {
        self.listing.function_names.get(name).copied().filter(|&function| self.entry(function).is_some())
    }

    /// Every function, in order.
    pub fn functions(&self) -> impl Iterator<Item = Function> + use<H> {
        (0..self.listing.functions.len() as u32).map(Function)
    }

    /// A function's name.
    pub fn name(&self, function: Function) -> &str {
        self.listing.functions.get(function.index()).map_or("", |info| &info.name)
    }

    /// What a function calls, or passes as `code`.
    pub fn mentions(&self, function: Function) -> impl Iterator<Item = Mention<'_>> {
        let mentions =
            self.listing.functions.get(function.index()).into_iter().flat_map(|info| &info.mentions);
        mentions.map(|&(callee, subject)| match callee {
            Callee::Script(callee) => Mention { name: self.name(callee), function: Some(callee), subject },
            Callee::Native(index) => {
                Mention { name: &self.listing.imports[index as usize].name, function: None, subject }
            }
        })
    }

    /// The global of this name.
    pub fn global(&self, name: &str) -> Option<Global> {
        self.listing.global_names.get(name).copied()
    }

    /// Every global, in order.
    pub fn globals(&self) -> impl Iterator<Item = (&str, Kind, Global)> {
        self.listing.globals.iter().map(|(name, kind, global)| (name.as_str(), *kind, *global))
    }

    /// How often a run has called each function that nobody supplies. Such a call returns its type's default.
    pub fn not_simulated(&self, memory: &Memory) -> BTreeMap<String, u64> {
        let counts = self.listing.imports.iter().zip(&memory.missed_calls).filter(|(_, count)| **count > 0);
        counts.map(|(import, &count)| (import.name.clone(), count)).collect()
    }

    /// A `code` value may be any number, by way of the return cast.
    pub(crate) fn entry(&self, function: Function) -> Option<Address> {
        self.listing.functions.get(function.index()).filter(|info| info.takes_nothing).map(|info| info.entry)
    }
}

impl Listing {
    pub fn stop(&self, address: usize, fault: Fault) -> Stop {
        let info = &self.functions[self.functions.partition_point(|info| info.entry as usize <= address) - 1];
        Stop {
            file: self.files[info.file].clone(),
            line: self.lines[address],
            function: info.name.clone(),
            fault,
        }
    }

    pub fn global_name(&self, wanted: Global) -> &str {
        self.globals.iter().find(|(.., global)| *global == wanted).map_or("", |(name, ..)| name)
    }
}
