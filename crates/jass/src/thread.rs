//! The register machine.

use std::time::Duration;

use crate::{
    Fault, Function, Global, Host, Program, Reply, Stop, Text, Value,
    memory::Array,
    op::{Address, Op, Register},
};

const WINDOW: usize = 256;
const MAX_CALL_DEPTH: usize = 200_000;

/// A call in progress, which can sleep and be resumed.
#[derive(Clone, Debug)]
pub struct Thread {
    next: usize,
    base: usize,
    registers: Vec<Value>,
    callers: Vec<Caller>,
    arrays: Vec<Array>,
}

#[derive(Clone, Copy, Debug)]
struct Caller {
    next: Address,
    window_offset: Register,
    result: Register,
}

/// Why [`Thread::run`] came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The function returned this.
    Returned(Value),
    /// The thread wants to be run again after this long.
    Sleeping(Duration),
    /// The thread is over.
    Stopped(Stop),
}

impl Thread {
    /// A thread at the start of a function, or `None` if the function takes arguments.
    pub fn new<H>(program: &Program<H>, function: Function) -> Option<Self> {
        let next = program.entry(function)? as usize;
        Some(Self {
            next,
            base: 0,
            registers: vec![Value::NULL; WINDOW],
            callers: Vec::new(),
            arrays: Vec::new(),
        })
    }

    /// Ends the thread where it stands, for a reason of the host's.
    pub fn stop<H>(&self, program: &Program<H>, fault: Fault) -> Stop {
        program.listing.stop(self.next, fault)
    }

    /// Runs until the function returns, sleeps or fails. Each jump and call burns one unit of fuel.
    pub fn run<H: Host>(&mut self, program: &Program<H>, host: &mut H, fuel: &mut u64) -> Outcome {
        let ops = &program.listing.ops[..];
        let (mut next, mut base, mut left) = (self.next, self.base, *fuel);
        let mut window = window_at(&mut self.registers, base);

        let result = 'run: loop {
            macro_rules! at {
                ($register:expr) => {
                    window[usize::from($register)]
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        if left == 0 {
                            break 'run Err(Fault::OperationLimit);
                        }
                        left -= 1;
                        next = $target as usize;
                    }
                };
            }
            macro_rules! integer {
                ($to:expr, $value:expr) => {
                    at!($to) = Value::from_integer($value)
                };
            }
            macro_rules! real {
                ($to:expr, $value:expr) => {
                    at!($to) = Value::from_real($value)
                };
            }
            macro_rules! count {
                ($counter:expr) => {{
                    integer!($counter, at!($counter).integer().wrapping_add(1));
                    at!($counter)
                }};
            }

            let op = &ops[next];
            next += 1;
            match *op {
                Op::Load(to, value) => at!(to) = value,
                Op::Move(to, from) => at!(to) = at!(from),
                Op::GetGlobal(to, slot) => at!(to) = host.memory().globals[slot as usize],
                Op::SetGlobal(slot, from) => host.memory().globals[slot as usize] = at!(from),
                Op::MarkGlobal(slot) => host.memory().assigned[slot as usize] = true,
                Op::CheckGlobal(slot) => {
                    if !host.memory().assigned[slot as usize] {
                        break Err(Fault::Uninitialized(
                            program.listing.global_name(Global::Scalar(slot)).into(),
                        ));
                    }
                }
                Op::CheckLocal(flag, name) => {
                    if at!(flag) == Value::NULL {
                        let name = host.memory().strings.get(Text(name.0));
                        break Err(Fault::Uninitialized(String::from_utf8_lossy(name).into()));
                    }
                }
                Op::GetElement(to, array, index) => {
                    at!(to) = host.memory().arrays[array as usize].get(at!(index));
                }
                Op::SetElement(array, index, from) => {
                    host.memory().arrays[array as usize].set(at!(index), at!(from));
                }
                Op::SetElementConstant(array, index, value) => {
                    host.memory().arrays[array as usize].set(at!(index), value);
                }
                Op::GetLocalElement(to, back, index) => {
                    at!(to) = self.arrays[self.arrays.len() - back as usize].get(at!(index));
                }
                Op::SetLocalElement(back, index, from) => {
                    let array = self.arrays.len() - back as usize;
                    self.arrays[array].set(at!(index), at!(from));
                }
                Op::PushArray => self.arrays.push(Array::default()),
                Op::PopArrays(count) => self.arrays.truncate(self.arrays.len() - count as usize),

                Op::Add(to, a, b) => integer!(to, at!(a).integer().wrapping_add(at!(b).integer())),
                Op::Subtract(to, a, b) => integer!(to, at!(a).integer().wrapping_sub(at!(b).integer())),
                Op::Multiply(to, a, b) => integer!(to, at!(a).integer().wrapping_mul(at!(b).integer())),
                Op::Divide(_, _, b) | Op::Remainder(_, _, b) if at!(b) == Value::NULL => {
                    break Err(Fault::DivisionByZero);
                }
                Op::Divide(to, a, b) => integer!(to, at!(a).integer().wrapping_div(at!(b).integer())),
                Op::Remainder(to, a, b) => integer!(to, at!(a).integer().wrapping_rem(at!(b).integer())),
                Op::AddConstant(to, a, constant) => integer!(to, at!(a).integer().wrapping_add(constant)),
                Op::MultiplyConstant(to, a, constant) => {
                    integer!(to, at!(a).integer().wrapping_mul(constant));
                }
                Op::DivideConstant(to, a, divisor) => integer!(to, divisor.quotient(at!(a).integer())),
                Op::RemainderConstant(to, a, divisor) => {
                    let dividend = at!(a).integer();
                    integer!(to, dividend - divisor.quotient(dividend) * divisor.value);
                }
                Op::AddReal(to, a, b) => real!(to, at!(a).real() + at!(b).real()),
                Op::SubtractReal(to, a, b) => real!(to, at!(a).real() - at!(b).real()),
                Op::MultiplyReal(to, a, b) => real!(to, at!(a).real() * at!(b).real()),
                Op::DivideReal(_, _, b) if at!(b).real() == 0.0 => break Err(Fault::DivisionByZero),
                Op::DivideReal(to, a, b) => real!(to, at!(a).real() / at!(b).real()),
                Op::AddRealConstant(to, a, constant) => real!(to, at!(a).real() + constant),
                Op::MultiplyRealConstant(to, a, constant) => real!(to, at!(a).real() * constant),
                Op::ToReal(to, from) => real!(to, at!(from).integer() as f32),
                Op::Concatenate(to, a, b) => {
                    match host.memory().strings.concatenate(Text(at!(a).0), Text(at!(b).0)) {
                        Some(text) => at!(to) = Value(text.0),
                        None => break Err(Fault::OutOfStrings),
                    }
                }

                Op::Jump(target) => jump_if!(true, target),
                Op::IfEqual(a, b, target) => jump_if!(at!(a) == at!(b), target),
                Op::IfUnequal(a, b, target) => jump_if!(at!(a) != at!(b), target),
                Op::IfLess(a, b, target) => jump_if!(at!(a).integer() < at!(b).integer(), target),
                Op::IfAtMost(a, b, target) => jump_if!(at!(a).integer() <= at!(b).integer(), target),
                Op::IfWithin(a, start, span, target) => {
                    jump_if!(at!(a).0.wrapping_sub(start) <= span, target);
                }
                Op::IfReals(a, relation, b, wanted, target) => {
                    jump_if!(relation.holds_for_reals(at!(a).real(), at!(b).real()) == wanted, target);
                }
                Op::IfSameText(a, b, wanted, target) => {
                    jump_if!(host.memory().strings.same(Text(at!(a).0), Text(at!(b).0)) == wanted, target);
                }
                Op::CountWithin(a, start, span, target) => {
                    jump_if!(count!(a).0.wrapping_sub(start) <= span, target);
                }
                Op::CountIfLess(a, b, target) => jump_if!(count!(a).integer() < at!(b).integer(), target),
                Op::CountIfAtMost(a, b, target) => jump_if!(count!(a).integer() <= at!(b).integer(), target),

                Op::Call(result, window_offset, entry) => {
                    if self.callers.len() == MAX_CALL_DEPTH {
                        break Err(Fault::TooDeep);
                    }
                    self.callers.push(Caller { next: next as Address, window_offset, result });
                    base += usize::from(window_offset);
                    window = window_at(&mut self.registers, base);
                    jump_if!(true, entry);
                }
                Op::Return(from) => {
                    let value = at!(from);
                    let Some(caller) = self.callers.pop() else { break Ok(Outcome::Returned(value)) };
                    (next, base) = (caller.next as usize, base - usize::from(caller.window_offset));
                    window = window_at(&mut self.registers, base);
                    at!(caller.result) = value;
                }
                Op::CallNative(to, first, index) => match program.natives[index as usize] {
                    Some(native) => match native(host, &window[usize::from(first)..]) {
                        _ if host.is_full() => break Err(Fault::OutOfRoom),
                        Reply::Value(value) => at!(to) = value,
                        Reply::Sleep(micros) => break Ok(Outcome::Sleeping(Duration::from_micros(micros))),
                    },
                    None => {
                        host.memory().missed_calls[index as usize] += 1;
                        at!(to) = Value::NULL;
                    }
                },
            }
        };
        (self.next, self.base, *fuel) = (next, base, left);
        result.unwrap_or_else(|fault| Outcome::Stopped(program.listing.stop(next - 1, fault)))
    }
}

#[inline]
fn window_at(registers: &mut Vec<Value>, base: usize) -> &mut [Value; WINDOW] {
    #[cold]
    fn grow(registers: &mut Vec<Value>) {
        registers.resize(2 * registers.len(), Value::NULL);
    }
    if registers.len() < base + WINDOW {
        grow(registers);
    }
    registers[base..].first_chunk_mut().expect("a call moves the window by less than its length")
}
