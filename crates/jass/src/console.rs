//! A host with no map, for running a script by itself.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use crate::{
    CompileError, Fault, Function, Handle, Host, Memory, Native, Outcome, Problem, Program, Source, Stop,
    Text, Thread, Undeclared, natives, standard_natives,
};

const MAX_NESTED_THREADS: usize = 100;

type Printer<'a> = Box<dyn FnMut(&[u8]) + 'a>;

/// Runs a script's `main` with no map and no operation limit. Waits pass at once.
pub struct Console<'a> {
    program: Arc<Program<Self>>,
    memory: Memory,
    print: Printer<'a>,
    random: fastrand::Rng,
    depth: usize,
    stopped_threads: Vec<Stop>,
}

/// How a script's run ended.
#[derive(Clone, Debug, Serialize)]
pub struct Finished {
    /// Whether `main` ran to its end.
    pub main_finished: bool,
    /// How often each function that needs a map or the game was called.
    pub not_simulated: BTreeMap<String, u64>,
    /// The threads that ended early.
    pub stopped_threads: Vec<Stop>,
}

impl<'a> Console<'a> {
    /// Compiles and runs sources, passing on each line that they print.
    /// Undeclared names are accepted unless one of the sources is named `common.j`.
    pub fn run(sources: &[Source], print: impl FnMut(&[u8]) + 'a) -> Result<Finished, CompileError> {
        let is_common = |source: &Source| {
            source.name.rsplit(['/', '\\']).next().is_some_and(|name| name.eq_ignore_ascii_case("common.j"))
        };
        let undeclared = if sources.iter().any(is_common) { Undeclared::Refuse } else { Undeclared::Accept };
        let program = Arc::new(Program::compile(sources, undeclared)?);
        let main = program.function("main").ok_or_else(|| CompileError {
            file: sources.last().map(|source| source.name.clone()).unwrap_or_default(),
            line: 1,
            problem: Problem::Invalid("there is no `function main takes nothing returns nothing`".into()),
        })?;
        let mut console = Self {
            memory: program.memory(),
            program: Arc::clone(&program),
            print: Box::new(print),
            random: fastrand::Rng::with_seed(0),
            depth: 0,
            stopped_threads: Vec::new(),
        };
        for &initializer in program.initializers() {
            console.call(initializer);
        }
        Ok(Finished {
            main_finished: console.call(main),
            not_simulated: program.not_simulated(&console.memory),
            stopped_threads: console.stopped_threads,
        })
    }

    fn call(&mut self, function: Function) -> bool {
        let program = Arc::clone(&self.program);
        let Some(mut thread) = Thread::new(&program, function) else { return false };
        self.depth += 1;
        let outcome = match self.depth {
            ..=MAX_NESTED_THREADS => thread.run(&program, self, &mut { u64::MAX }),
            _ => Outcome::Stopped(thread.stop(&program, Fault::TooDeep)),
        };
        self.depth -= 1;
        let Outcome::Stopped(stop) = outcome else { return true };
        self.stopped_threads.push(stop);
        false
    }

    fn print(&mut self, line: Text) {
        (self.print)(self.memory.strings.get(line));
    }
}

impl Host for Console<'_> {
    fn natives() -> Vec<Native<Self>> {
        let mut all = standard_natives();
        all.extend(natives! { console: Self;
            BJDebugMsg(line: Text) = console.print(line);
            // Blizzard.j's own BJDebugMsg shows its line to every player in turn.
            Player(number: i32) -> Handle = Handle((number as u32).wrapping_add(1));
            GetLocalPlayer() -> Handle = Handle(1);
            GetBJMaxPlayers() -> i32 = 24;
            DisplayTextToPlayer(to: Handle, _: f32, _: f32, line: Text) = (to.0 == 1).then(|| console.print(line));
            DisplayTimedTextToPlayer(to: Handle, _: f32, _: f32, _: f32, line: Text) =
                (to.0 == 1).then(|| console.print(line));
            TriggerSleepAction | PolledWait(_: f32) = ();
            ExecuteFunc(name: String) = console.call(console.program.function(&name)?);
            SetRandomSeed(seed: i32) = console.random.seed(seed as u64);
            GetRandomInt(a: i32, b: i32) -> i32 = console.random.i32(a.min(b)..=a.max(b));
            GetRandomReal(low: f32, high: f32) -> f32 = low + (high - low) * console.random.f32();
        });
        all
    }

    #[inline]
    fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }
}
