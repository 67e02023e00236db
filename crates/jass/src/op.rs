//! The machine's instructions.

use crate::Value;

/// A place in the running function's window of 256 registers. A byte needs no bounds check.
pub type Register = u8;
/// A place in the program's instructions.
pub type Address = u32;
/// A local array, counted from the last that was declared.
pub type LocalArray = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// The game's `==` forgives a small difference between reals. Its `!=` does not.
    pub fn holds_for_reals(self, left: f32, right: f32) -> bool {
        match self {
            Self::Equal => left == right || (left - right).abs() < 0.001,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

/// The register that is written comes first, and a jump's target last.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Load(Register, Value),
    Move(Register, Register),
    GetGlobal(Register, u32),
    SetGlobal(u32, Register),
    /// Stops the thread unless the global has been set.
    CheckGlobal(u32),
    MarkGlobal(u32),
    /// Stops the thread if the flag is clear. The value is the local's name.
    CheckLocal(Register, Value),
    GetElement(Register, u32, Register),
    SetElement(u32, Register, Register),
    SetElementConstant(u32, Register, Value),
    GetLocalElement(Register, LocalArray, Register),
    SetLocalElement(LocalArray, Register, Register),
    PushArray,
    PopArrays(u32),

    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    Divide(Register, Register, Register),
    Remainder(Register, Register, Register),
    AddConstant(Register, Register, i32),
    MultiplyConstant(Register, Register, i32),
    DivideConstant(Register, Register, Divisor),
    RemainderConstant(Register, Register, Divisor),
    AddReal(Register, Register, Register),
    SubtractReal(Register, Register, Register),
    MultiplyReal(Register, Register, Register),
    DivideReal(Register, Register, Register),
    AddRealConstant(Register, Register, f32),
    MultiplyRealConstant(Register, Register, f32),
    ToReal(Register, Register),
    Concatenate(Register, Register, Register),

    Jump(Address),
    IfEqual(Register, Register, Address),
    IfUnequal(Register, Register, Address),
    IfLess(Register, Register, Address),
    IfAtMost(Register, Register, Address),
    /// Jumps if the register lies in a range that may wrap: its start, then its length less one.
    /// Every comparison with a constant is such a range.
    IfWithin(Register, u32, u32, Address),
    /// Jumps if the relation's truth is the boolean.
    IfReals(Register, Relation, Register, bool, Address),
    IfSameText(Register, Register, bool, Address),
    /// Adds one to the register, then does as `IfWithin`: the end of a counting loop.
    CountWithin(Register, u32, u32, Address),
    CountIfLess(Register, Register, Address),
    CountIfAtMost(Register, Register, Address),

    /// The second register holds the first argument, and begins the callee's window.
    Call(Register, Register, Address),
    CallNative(Register, Register, u32),
    Return(Register),
}

impl Op {
    pub fn target(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump(target)
            | Self::IfEqual(.., target)
            | Self::IfUnequal(.., target)
            | Self::IfLess(.., target)
            | Self::IfAtMost(.., target)
            | Self::IfWithin(.., target)
            | Self::IfReals(.., target)
            | Self::IfSameText(.., target) => Some(target),
            _ => None,
        }
    }

    /// The jump to `target` that is taken when this conditional one is not.
    pub fn inverted(self, target: Address) -> Option<Self> {
        Some(match self {
            Self::IfEqual(left, right, _) => Self::IfUnequal(left, right, target),
            Self::IfUnequal(left, right, _) => Self::IfEqual(left, right, target),
            Self::IfLess(left, right, _) => Self::IfAtMost(right, left, target),
            Self::IfAtMost(left, right, _) => Self::IfLess(right, left, target),
            Self::IfWithin(tested, start, span, _) if span != u32::MAX => {
                Self::IfWithin(tested, start.wrapping_add(span + 1), !span - 1, target)
            }
            _ => return None,
        })
    }
}

/// A constant divisor of 2 or more, with the reciprocal that turns division into multiplication.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub struct Divisor {
    reciprocal: u64,
    pub value: i32,
}

impl Divisor {
    pub fn new(value: i32) -> Option<Self> {
        (value >= 2).then(|| Self { reciprocal: u64::MAX / value as u64 + 1, value })
    }

    /// Exact for all 32-bit numbers (Lemire, Kaser and Kurz, "Faster remainder by direct computation").
    pub fn quotient(self, dividend: i32) -> i32 {
        let magnitude = ((u128::from(self.reciprocal) * u128::from(dividend.unsigned_abs())) >> 64) as i32;
        if dividend < 0 { -magnitude } else { magnitude }
    }
}
