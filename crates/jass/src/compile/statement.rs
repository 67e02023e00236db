//! Function bodies.

use super::{
    Binding, Compiler, Place, Result,
    expression::{Expression, constant},
    types::{BOOLEAN, INTEGER, REAL, Type},
};
use crate::{
    Kind, Value,
    lexer::Token,
    op::{Address, Op, Register},
};

/// Later locals are spilled. The rest of the window is for temporaries.
const LOCAL_REGISTERS: Register = 127;

impl Compiler<'_> {
    pub(super) fn body(&mut self) -> Result<()> {
        self.scope.locals_end = self.scope.free_register;
        while self.accept("local") {
            self.local()?;
            self.end_line()?;
        }
        self.block()?;
        self.leave(self.scope.returns.map(|ty| constant(ty, Value::NULL)))?;
        self.expect("endfunction")?;
        self.scope.bad_return.take().map_or(Ok(()), Err)
    }

    fn local(&mut self) -> Result<()> {
        let (ty, is_array, name) = (self.type_name()?, self.accept("array"), self.name()?);
        let value = if !is_array && self.accept("=") { Some(self.typed_expression(ty)?) } else { None };
        let place = if is_array || self.scope.free_register >= LOCAL_REGISTERS {
            self.emit(Op::PushArray);
            self.scope.arrays += 1;
            (if is_array { Place::LocalArray } else { Place::Spilled })(self.scope.arrays - 1)
        } else if value.is_some() {
            Place::Register(self.claim_register()?)
        } else {
            let (register, flag) = (self.claim_register()?, self.claim_register()?);
            self.emit(Op::Load(flag, Value::NULL));
            Place::Watched { register, name: Value(self.out.memory.strings.add(name).0) }
        };
        self.scope.locals_end = self.scope.free_register;
        if let Some(value) = value {
            self.store(place, None, &value)?;
        }
        self.scope.free_register = self.scope.locals_end;
        self.scope.locals.insert(name, Binding { ty, place, is_constant: false });
        Ok(())
    }

    fn block(&mut self) -> Result<()> {
        self.nest()?;
        while !matches!(
            self.token,
            Token::End | Token::Word(b"endfunction" | b"endloop" | b"endif" | b"else" | b"elseif")
        ) {
            self.statement()?;
            self.end_line()?;
        }
        self.nesting -= 1;
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        // The retail game compiles a debug statement and never runs it.
        let skip = self.accept("debug").then(|| (self.jump(), self.scope.surely_set));
        let compile = match self.token {
            Token::Word(b"set") => Self::assignment,
            Token::Word(b"call") => Self::call_statement,
            Token::Word(b"if") => Self::conditional,
            Token::Word(b"loop") => Self::repetition,
            Token::Word(b"exitwhen") => Self::exit,
            Token::Word(b"return") => Self::return_statement,
            Token::Word(b"local") => return self.fail("locals must come first in a function".into()),
            _ => return self.unexpected("a statement"),
        };
        self.advance();
        compile(self)?;
        self.scope.free_register = self.scope.locals_end;
        if let Some((jump, surely_set)) = skip {
            self.land([jump]);
            self.scope.surely_set = surely_set;
        }
        Ok(())
    }

    fn assignment(&mut self) -> Result<()> {
        let name = self.name()?;
        let (binding, index) = self.variable(name)?;
        if binding.is_constant {
            return self.fail_about(name, "is constant");
        }
        self.expect("=")?;
        let value = self.expression()?;
        if binding.ty == Type::Unknown && value.ty != Type::Null {
            self.host_globals.insert(name, Binding { ty: value.ty, ..binding });
        }
        let value = self.convert(value, binding.ty)?;
        self.store(binding.place, index.as_ref(), &value)
    }

    fn call_statement(&mut self) -> Result<()> {
        let name = self.name()?;
        let call = self.call(name)?;
        self.register_of(&call).map(drop)
    }

    fn conditional(&mut self) -> Result<()> {
        let before = self.scope.surely_set;
        let (mut after, mut done) = (u128::MAX, Vec::new());
        loop {
            let condition = self.typed_expression(BOOLEAN)?;
            let otherwise = self.jumps_if(&condition, false)?;
            self.expect("then")?;
            self.end_line()?;
            self.block()?;
            after &= std::mem::replace(&mut self.scope.surely_set, before);
            if !self.is_at("endif") {
                done.push(self.jump());
            }
            self.land(otherwise);
            if !self.accept("elseif") {
                break;
            }
        }
        if self.accept("else") {
            self.end_line()?;
            self.block()?;
        }
        self.scope.surely_set &= after;
        self.land(done);
        self.expect("endif")
    }

    fn repetition(&mut self) -> Result<()> {
        self.end_line()?;
        let (start, before) = (self.out.ops.len(), self.scope.surely_set);
        self.land([]);
        self.scope.exits.push(Vec::new());
        self.block()?;
        let exits = self.scope.exits.pop().unwrap_or_default();
        // A loop that begins with its test repeats the test at its end, which saves a jump on each turn.
        let test = exits.first().filter(|&&exit| exit == start);
        let back = test.and_then(|&test| self.out.ops[test].inverted(start as Address + 1));
        let back = back.map_or(Op::Jump(start as Address), |test| self.fuse_with_count(test));
        self.emit(back);
        self.land(exits);
        self.scope.surely_set = before;
        self.expect("endloop")
    }

    /// Takes the last instruction into a loop's test, if it adds one to what is tested.
    fn fuse_with_count(&mut self, test: Op) -> Op {
        let (counter, fused) = match test {
            Op::IfWithin(counter, start, span, target) => {
                (counter, Op::CountWithin(counter, start, span, target))
            }
            Op::IfLess(counter, limit, target) => (counter, Op::CountIfLess(counter, limit, target)),
            Op::IfAtMost(counter, limit, target) => (counter, Op::CountIfAtMost(counter, limit, target)),
            _ => return test,
        };
        let counts =
            matches!(self.out.ops.last(), Some(&Op::AddConstant(to, from, 1)) if [to, from] == [counter; 2]);
        if !counts || self.scope.label == self.out.ops.len() {
            return test;
        }
        self.out.ops.pop();
        self.out.lines.pop();
        fused
    }

    fn exit(&mut self) -> Result<()> {
        let condition = self.typed_expression(BOOLEAN)?;
        let jumps = self.jumps_if(&condition, true)?;
        let Some(exits) = self.scope.exits.last_mut() else {
            return self.fail("`exitwhen` is outside a loop".into());
        };
        exits.extend(jumps);
        Ok(())
    }

    /// Scripts for patches before 1.24 cast a value by returning it ahead of a `return` of the right type.
    fn return_statement(&mut self) -> Result<()> {
        let Some(wanted) = self.scope.returns else { return self.leave(None) };
        let mut value = self.expression()?;
        if (value.ty, wanted) == (INTEGER, REAL) && !self.is_before_return() {
            value = self.convert(value, wanted)?;
        }
        // The library of those patches also returns one type of handle as another.
        let fits =
            self.types.fits(value.ty, wanted) || [value.ty, wanted].map(Type::kind) == [Kind::Handle; 2];
        self.scope.bad_return = if fits { None } else { self.mismatch::<()>(value.ty, wanted).err() };
        self.leave(Some(value))
    }

    fn is_before_return(&self) -> bool {
        let mut ahead = self.lexer.clone();
        std::iter::repeat_with(|| ahead.next().0).find(|&token| token != Token::LineEnd)
            == Some(Token::Word(b"return"))
    }

    fn leave(&mut self, value: Option<Expression>) -> Result<()> {
        let register = self.register_of(&value.unwrap_or(constant(INTEGER, Value::NULL)))?;
        if self.scope.arrays > 0 {
            self.emit(Op::PopArrays(self.scope.arrays));
        }
        self.emit(Op::Return(register));
        Ok(())
    }
}
