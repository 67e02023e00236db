//! Starts the script's threads, and keeps them within bounds.

use std::{collections::HashMap, sync::Arc, time::Duration};

use riser_jass::{Fault, Function, Handle, Outcome, Program, Stop, Thread, Value};

use super::{Task, explain};
use crate::{StoppedThread, Time, World};

/// The jumps and calls that a thread may make between waits.
const THREAD_FUEL: u64 = 1_000_000;
/// What all threads together may burn in a second of game time. This ends threads that start each other forever.
const FUEL_PER_SECOND: u64 = 10 * THREAD_FUEL;
const START_COST: u64 = 25;
const MAX_NESTED_THREADS: usize = 64;

/// What a thread knows of why it runs. Threads that it starts inherit this.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub trigger: Handle,
    pub event: Handle,
    /// The unit or destructable that the event is about.
    pub subject: Handle,
    pub region: Handle,
    pub timer: Handle,
    /// What is being enumerated, for each [`Class`](crate::Class) and then for players.
    pub picked: [Handle; 5],
    pub filtered: Handle,
    /// The action or callback that this thread serves.
    pub owner: Option<Function>,
}

impl Context {
    pub fn about(subject: Handle) -> Self {
        Self { subject, ..Self::default() }
    }
}

/// A thread that may sleep.
#[derive(Clone)]
pub struct Job {
    thread: Thread,
    context: Context,
    /// The trigger's later actions, last first.
    later: Vec<Function>,
    is_main: bool,
}

#[derive(Clone, Default)]
pub struct Threads {
    pub context: Context,
    pub main_finished: bool,
    pub stopped: Vec<StoppedThread>,
    /// Whether each function moves decks or walls, itself or through others.
    pub(super) movers: Arc<[bool]>,
    depth: usize,
    fuel: u64,
    refuel_at: Time,
    seed: u64,
    dice: HashMap<Option<Function>, fastrand::Rng>,
}

impl Threads {
    pub(super) fn new(program: &Program<World>) -> Self {
        Self { movers: explain::movers(program).into(), ..Self::default() }
    }

    /// Burns the fuel for starting something. If there is none, says how long it is until there will be.
    pub(super) fn pay_to_start(&mut self, now: Time) -> Option<Duration> {
        if now >= self.refuel_at {
            (self.fuel, self.refuel_at) = (FUEL_PER_SECOND, now + Duration::from_secs(1));
        }
        let wait = (self.fuel == 0).then(|| self.refuel_at.since(now));
        self.fuel = self.fuel.saturating_sub(START_COST);
        wait
    }

    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.dice.clear();
    }

    /// Whether the running thread belongs to a trigger that moves elevators.
    pub fn is_narrated(&self) -> bool {
        self.context.owner.is_some_and(|owner| self.movers.get(owner.index()) == Some(&true))
    }
}

impl World {
    /// Each action rolls its own dice, so a library call that is skipped in one cannot change another's luck.
    pub(crate) fn dice(&mut self) -> &mut fastrand::Rng {
        let Threads { context, seed, dice, .. } = &mut self.threads;
        dice.entry(context.owner).or_insert_with(|| {
            let name = context.owner.map_or("", |owner| self.program.name(owner));
            fastrand::Rng::with_seed(
                name.bytes().fold(*seed, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
            )
        })
    }

    /// Runs a condition or callback, which may not sleep.
    pub(crate) fn call(&mut self, function: Function, context: Context) -> Option<Value> {
        let mut thread = Thread::new(&self.program, function)?;
        match self.step(&mut thread, Context { owner: context.owner.or(Some(function)), ..context }) {
            Outcome::Returned(value) => return Some(value),
            Outcome::Sleeping(_) => self.record_stop(thread.stop(&self.program, Fault::CannotSleep)),
            Outcome::Stopped(stop) => self.record_stop(stop),
        }
        None
    }

    /// Runs functions one after another in a thread that may sleep.
    pub(crate) fn spawn(&mut self, mut last_first: Vec<Function>, context: Context) {
        if let Some(job) = last_first.pop().and_then(|first| self.job(first, context)) {
            self.resume(Job { later: last_first, ..job });
        }
    }

    pub(super) fn start_main(&mut self, main: Function) {
        if let Some(job) = self.job(main, Context::default()) {
            self.resume(Job { is_main: true, ..job });
        }
    }

    fn job(&self, function: Function, context: Context) -> Option<Job> {
        let context = Context { owner: Some(function), ..context };
        Some(Job {
            thread: Thread::new(&self.program, function)?,
            context,
            later: Vec::new(),
            is_main: false,
        })
    }

    pub(super) fn resume(&mut self, mut job: Job) {
        loop {
            match self.step(&mut job.thread, job.context) {
                Outcome::Sleeping(wait) => {
                    return self.schedule(self.now + wait, Task::Resume(Box::new(job)));
                }
                Outcome::Stopped(stop) => self.record_stop(stop),
                Outcome::Returned(_) => self.threads.main_finished |= job.is_main,
            }
            let Some(next) = job.later.pop().and_then(|action| self.job(action, job.context)) else { return };
            job = Job { later: job.later, ..next };
        }
    }

    fn step(&mut self, thread: &mut Thread, context: Context) -> Outcome {
        let (program, threads) = (Arc::clone(&self.program), &mut self.threads);
        if threads.depth == MAX_NESTED_THREADS {
            return Outcome::Stopped(thread.stop(&program, Fault::TooDeep));
        }
        if threads.pay_to_start(self.now).is_some() {
            return Outcome::Stopped(thread.stop(&program, Fault::OperationLimit));
        }
        let outer = std::mem::replace(&mut threads.context, context);
        threads.depth += 1;
        let mut fuel = THREAD_FUEL;
        let outcome = thread.run(&program, self, &mut fuel);
        self.threads.depth -= 1;
        self.threads.fuel = self.threads.fuel.saturating_sub(THREAD_FUEL - fuel);
        self.threads.context = outer;
        outcome
    }

    fn record_stop(&mut self, stop: Stop) {
        match self.threads.stopped.iter_mut().find(|known| known.stop == stop) {
            Some(known) => known.count += 1,
            None => self.threads.stopped.push(StoppedThread { time: self.now, stop, count: 1 }),
        }
    }
}
