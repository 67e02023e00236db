//! Checked expressions to instructions.

use super::{
    Compiler, Place, Result,
    expression::{Expression, Node, Operator, constant},
    types::{INTEGER, REAL, STRING},
};
use crate::{
    Value,
    op::{Address, Divisor, Op, Register, Relation},
    program::Callee,
};

/// The target of a jump until [`Compiler::land`] sets it.
const PENDING: Address = 0;

impl Compiler<'_> {
    pub(super) fn emit(&mut self, op: Op) -> usize {
        self.out.ops.push(op);
        self.out.lines.push(self.line);
        self.out.ops.len() - 1
    }

    pub(super) fn jump(&mut self) -> usize {
        self.emit(Op::Jump(PENDING))
    }

    /// Points jumps at the next instruction.
    pub(super) fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        self.scope.label = self.out.ops.len();
        for jump in jumps {
            *self.out.ops[jump].target().expect("only jumps are left pending") = self.scope.label as Address;
        }
    }

    pub(super) fn claim_register(&mut self) -> Result<Register> {
        if self.scope.free_register == Register::MAX {
            return self.fail("this expression holds too many values at once".into());
        }
        self.scope.free_register += 1;
        Ok(self.scope.free_register - 1)
    }

    /// The register that holds a value: a local's own, or a fresh one.
    pub(super) fn register_of(&mut self, expression: &Expression) -> Result<Register> {
        match expression.node {
            Node::Read(Place::Register(register), _) => Ok(register),
            Node::Read(Place::Watched { register, name }, _) => {
                if self.scope.surely_set & 1 << register == 0 {
                    self.emit(Op::CheckLocal(register + 1, name));
                }
                Ok(register)
            }
            _ => {
                let register = self.claim_register()?;
                self.evaluate(expression, register).map(|()| register)
            }
        }
    }

    /// Only the last instruction writes `to`, so the expression may read it.
    pub(super) fn evaluate(&mut self, expression: &Expression, to: Register) -> Result<()> {
        let free = self.scope.free_register;
        let op = match &expression.node {
            Node::Constant(value) | Node::Read(Place::Known(value), _) => Op::Load(to, *value),
            Node::Read(Place::Register(_) | Place::Watched { .. }, _) => {
                Op::Move(to, self.register_of(expression)?)
            }
            &Node::Read(Place::Global { slot, watched }, _) => {
                if watched {
                    self.emit(Op::CheckGlobal(slot));
                }
                Op::GetGlobal(to, slot)
            }
            Node::Read(Place::GlobalArray(array), index) => {
                Op::GetElement(to, *array, self.index(index.as_deref())?)
            }
            Node::Read(Place::LocalArray(nth) | Place::Spilled(nth), index) => {
                Op::GetLocalElement(to, self.scope.arrays - nth, self.index(index.as_deref())?)
            }
            Node::Call(callee, arguments) => self.invoke(*callee, arguments, to)?,
            Node::ToReal(integer) => Op::ToReal(to, self.register_of(integer)?),
            Node::Not(_) | Node::Binary(Operator::And | Operator::Or | Operator::Compare(_), _) => {
                return self.truth(expression, to);
            }
            Node::Binary(operator, sides) => self.arithmetic(*operator, sides, to)?,
        };
        self.emit(op);
        self.scope.free_register = free;
        Ok(())
    }

    pub(super) fn store(
        &mut self,
        place: Place,
        index: Option<&Expression>,
        value: &Expression,
    ) -> Result<()> {
        let op = match place {
            Place::Known(_) => unreachable!("constants are never assigned"),
            Place::Register(register) => return self.evaluate(value, register),
            Place::Watched { register, .. } => {
                self.evaluate(value, register)?;
                if self.scope.surely_set & 1 << register != 0 {
                    return Ok(());
                }
                self.scope.surely_set |= 1 << register;
                Op::Load(register + 1, Value(1))
            }
            Place::Global { slot, watched } => {
                let from = self.register_of(value)?;
                if watched {
                    self.emit(Op::MarkGlobal(slot));
                }
                Op::SetGlobal(slot, from)
            }
            Place::GlobalArray(array) => match value.node {
                Node::Constant(value) => Op::SetElementConstant(array, self.index(index)?, value),
                _ => Op::SetElement(array, self.index(index)?, self.register_of(value)?),
            },
            Place::LocalArray(nth) | Place::Spilled(nth) => {
                Op::SetLocalElement(self.scope.arrays - nth, self.index(index)?, self.register_of(value)?)
            }
        };
        self.emit(op);
        Ok(())
    }

    fn index(&mut self, index: Option<&Expression>) -> Result<Register> {
        self.register_of(index.unwrap_or(&constant(INTEGER, Value::NULL)))
    }

    fn invoke(&mut self, callee: Callee, arguments: &[Expression], to: Register) -> Result<Op> {
        let first = self.scope.free_register;
        for argument in arguments {
            let register = self.claim_register()?;
            self.evaluate(argument, register)?;
        }
        Ok(match callee {
            Callee::Script(function) => Op::Call(to, first, self.out.functions[function.index()].entry),
            Callee::Native(index) => Op::CallNative(to, first, index),
        })
    }

    fn arithmetic(&mut self, operator: Operator, sides: &[Expression; 2], to: Register) -> Result<Op> {
        let [left, right] = sides;
        let ty = left.ty;
        let commutes = matches!(operator, Operator::Add | Operator::Multiply) && ty != STRING;
        let (left, right) =
            if commutes && matches!(left.node, Node::Constant(_)) { (right, left) } else { (left, right) };
        // A long chain leans left, and reuses one register for its running result.
        let a = match left.node {
            Node::Binary(..) if to >= self.scope.locals_end && to + 1 == self.scope.free_register => {
                self.evaluate(left, to).map(|()| to)?
            }
            _ => self.register_of(left)?,
        };
        if let Node::Constant(value) = right.node {
            match (ty, operator, Divisor::new(value.integer())) {
                (INTEGER, Operator::Add, _) => return Ok(Op::AddConstant(to, a, value.integer())),
                (INTEGER, Operator::Subtract, _) => {
                    return Ok(Op::AddConstant(to, a, value.integer().wrapping_neg()));
                }
                (INTEGER, Operator::Multiply, _) => return Ok(Op::MultiplyConstant(to, a, value.integer())),
                (INTEGER, Operator::Divide, Some(divisor)) => return Ok(Op::DivideConstant(to, a, divisor)),
                (INTEGER, Operator::Remainder, Some(divisor)) => {
                    return Ok(Op::RemainderConstant(to, a, divisor));
                }
                (REAL, Operator::Add, _) => return Ok(Op::AddRealConstant(to, a, value.real())),
                (REAL, Operator::Subtract, _) => return Ok(Op::AddRealConstant(to, a, -value.real())),
                (REAL, Operator::Multiply, _) => return Ok(Op::MultiplyRealConstant(to, a, value.real())),
                _ => {}
            }
        }
        let op = match (ty, operator) {
            (STRING, _) => Op::Concatenate,
            (REAL, Operator::Add) => Op::AddReal,
            (REAL, Operator::Subtract) => Op::SubtractReal,
            (REAL, Operator::Multiply) => Op::MultiplyReal,
            (REAL, _) => Op::DivideReal,
            (_, Operator::Add) => Op::Add,
            (_, Operator::Subtract) => Op::Subtract,
            (_, Operator::Multiply) => Op::Multiply,
            (_, Operator::Divide) => Op::Divide,
            _ => Op::Remainder,
        };
        Ok(op(to, a, self.register_of(right)?))
    }

    fn truth(&mut self, condition: &Expression, to: Register) -> Result<()> {
        let otherwise = self.jumps_if(condition, false)?;
        self.emit(Op::Load(to, Value(1)));
        let done = self.jump();
        self.land(otherwise);
        self.emit(Op::Load(to, Value::NULL));
        self.land([done]);
        Ok(())
    }

    /// Emits jumps that are taken when the condition is `wanted`, and leaves them to be landed.
    pub(super) fn jumps_if(&mut self, condition: &Expression, wanted: bool) -> Result<Vec<usize>> {
        let free = self.scope.free_register;
        let op = match &condition.node {
            Node::Not(inner) => return self.jumps_if(inner, !wanted),
            Node::Binary(operator @ (Operator::And | Operator::Or), sides) => {
                let deciding = *operator == Operator::Or;
                let mut early = self.jumps_if(&sides[0], deciding)?;
                let late = self.jumps_if(&sides[1], wanted)?;
                if deciding != wanted {
                    self.land(early.drain(..));
                }
                early.extend(late);
                return Ok(early);
            }
            Node::Binary(Operator::Compare(relation), sides) => self.comparison(*relation, sides, wanted)?,
            _ if wanted => Op::IfWithin(self.register_of(condition)?, 1, u32::MAX - 1, PENDING),
            _ => Op::IfWithin(self.register_of(condition)?, 0, 0, PENDING),
        };
        self.scope.free_register = free;
        Ok(vec![self.emit(op)])
    }

    fn comparison(
        &mut self,
        relation: Relation,
        [left, right]: &[Expression; 2],
        wanted: bool,
    ) -> Result<Op> {
        let a = self.register_of(left)?;
        if left.ty == REAL {
            return Ok(Op::IfReals(a, relation, self.register_of(right)?, wanted, PENDING));
        }
        let relation = if wanted { relation } else { relation.negated() };
        if left.ty == STRING {
            return Ok(Op::IfSameText(a, self.register_of(right)?, relation == Relation::Equal, PENDING));
        }
        if let Node::Constant(value) = right.node
            && let Some((first, last)) = range_where(relation, value.integer())
        {
            return Ok(Op::IfWithin(a, first as u32, last.wrapping_sub(first) as u32, PENDING));
        }
        let b = self.register_of(right)?;
        Ok(match relation {
            Relation::Equal => Op::IfEqual(a, b, PENDING),
            Relation::Unequal => Op::IfUnequal(a, b, PENDING),
            Relation::Less => Op::IfLess(a, b, PENDING),
            Relation::AtMost => Op::IfAtMost(a, b, PENDING),
            Relation::Greater => Op::IfLess(b, a, PENDING),
            Relation::AtLeast => Op::IfAtMost(b, a, PENDING),
        })
    }
}

/// The first and last of the integers that bear a relation to a constant, if any does. The range may wrap.
fn range_where(relation: Relation, constant: i32) -> Option<(i32, i32)> {
    Some(match relation {
        Relation::Equal => (constant, constant),
        Relation::Unequal => (constant.wrapping_add(1), constant.wrapping_sub(1)),
        Relation::Less => (i32::MIN, constant.checked_sub(1)?),
        Relation::AtMost => (i32::MIN, constant),
        Relation::Greater => (constant.checked_add(1)?, i32::MAX),
        Relation::AtLeast => (constant, i32::MAX),
    })
}
