//! Parses expressions and checks their types.

use super::{
    Binding, Compiler, Name, Place, Result,
    types::{BOOLEAN, CODE, INTEGER, NOTHING, REAL, STRING, Type},
};
use crate::{
    Global, Kind, Value,
    lexer::{Token, unescape},
    op::Relation,
    program::Callee,
};

pub struct Expression {
    pub ty: Type,
    pub node: Node,
}

pub enum Node {
    Constant(Value),
    /// A variable, with the index if it is an array.
    Read(Place, Option<Box<Expression>>),
    Call(Callee, Vec<Expression>),
    ToReal(Box<Expression>),
    Not(Box<Expression>),
    /// Both sides have the same type.
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    And,
    Or,
    Compare(Relation),
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

const NOT_STRENGTH: u8 = 5;
const SIGN_STRENGTH: u8 = 7;

/// An operator and how tightly it binds. Unlike most languages, JASS binds `or` more tightly than `and`.
fn operator(token: Token) -> Option<(Operator, u8)> {
    let (Token::Word(text) | Token::Sign(text)) = token else { return None };
    Some(match text {
        b"and" => (Operator::And, 1),
        b"or" => (Operator::Or, 2),
        b"==" => (Operator::Compare(Relation::Equal), 3),
        b"!=" => (Operator::Compare(Relation::Unequal), 3),
        b"<" => (Operator::Compare(Relation::Less), 4),
        b"<=" => (Operator::Compare(Relation::AtMost), 4),
        b">" => (Operator::Compare(Relation::Greater), 4),
        b">=" => (Operator::Compare(Relation::AtLeast), 4),
        b"+" => (Operator::Add, 6),
        b"-" => (Operator::Subtract, 6),
        b"*" => (Operator::Multiply, 7),
        b"/" => (Operator::Divide, 7),
        b"%" => (Operator::Remainder, 7),
        _ => return None,
    })
}

pub fn constant(ty: Type, value: Value) -> Expression {
    Expression { ty, node: Node::Constant(value) }
}

impl<'a> Compiler<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        self.tighter_than(0)
    }

    pub(super) fn typed_expression(&mut self, wanted: Type) -> Result<Expression> {
        let found = self.expression()?;
        self.convert(found, wanted)
    }

    pub(super) fn convert(&self, found: Expression, wanted: Type) -> Result<Expression> {
        let node = match (found.ty, wanted, &found.node) {
            (INTEGER, REAL, Node::Constant(value)) => {
                Node::Constant(Value::from_real(value.integer() as f32))
            }
            (INTEGER, REAL, _) => Node::ToReal(Box::new(found)),
            _ if self.types.fits(found.ty, wanted) => found.node,
            _ => return self.mismatch(found.ty, wanted),
        };
        Ok(Expression { ty: wanted, node })
    }

    pub(super) fn mismatch<T>(&self, found: Type, wanted: Type) -> Result<T> {
        self.fail(format!("expected {}, found {}", self.types.name(wanted), self.types.name(found)))
    }

    fn tighter_than(&mut self, limit: u8) -> Result<Expression> {
        let outer = self.nesting;
        self.nest()?;
        let mut left = self.operand()?;
        while let Some((operator, strength)) = operator(self.token).filter(|&(_, strength)| strength > limit)
        {
            self.nest()?;
            self.advance();
            let right = self.tighter_than(strength)?;
            left = self.binary(operator, left, right)?;
        }
        self.nesting = outer;
        Ok(left)
    }

    fn binary(&self, operator: Operator, left: Expression, right: Expression) -> Result<Expression> {
        let either = |ty| left.ty == ty || right.ty == ty;
        let is_equality = matches!(operator, Operator::Compare(Relation::Equal | Relation::Unequal));
        let operands = match operator {
            Operator::And | Operator::Or => BOOLEAN,
            Operator::Remainder => INTEGER,
            _ if either(REAL) => REAL,
            _ if either(STRING) && (is_equality || operator == Operator::Add) => STRING,
            _ if is_equality && left.ty.kind() == Kind::Handle && right.ty.kind() == Kind::Handle => {
                Type::Unknown
            }
            _ if is_equality && either(Type::Null) => Type::Unknown,
            _ if is_equality => left.ty,
            _ if left.ty == Type::Unknown && right.ty == Type::Unknown => Type::Unknown,
            _ => INTEGER,
        };
        let sides = Box::new([self.convert(left, operands)?, self.convert(right, operands)?]);
        let ty = if let Operator::Compare(_) = operator { BOOLEAN } else { operands };
        Ok(Expression { ty, node: Node::Binary(operator, sides) })
    }

    fn operand(&mut self) -> Result<Expression> {
        let token = self.token;
        if !matches!(token, Token::Word(_) | Token::Sign(b"(" | b"+" | b"-")) {
            let literal = self.literal()?;
            self.advance();
            return Ok(literal);
        }
        self.advance();
        match token {
            Token::Sign(b"(") => {
                let inner = self.expression()?;
                self.expect(")").map(|()| inner)
            }
            Token::Sign(sign) => self.signed(if sign == b"-" { -1 } else { 1 }),
            Token::Word(b"not") => {
                let inner = self.tighter_than(NOT_STRENGTH)?;
                Ok(Expression { ty: BOOLEAN, node: Node::Not(Box::new(self.convert(inner, BOOLEAN)?)) })
            }
            Token::Word(b"true") => Ok(constant(BOOLEAN, Value(1))),
            Token::Word(b"false") => Ok(constant(BOOLEAN, Value::NULL)),
            Token::Word(b"null") => Ok(constant(Type::Null, Value::NULL)),
            Token::Word(b"function") => self.code(),
            Token::Word(name) if self.is_at("(") => self.call(name),
            Token::Word(name) => self.read(name),
            _ => self.unexpected("a value"),
        }
    }

    fn literal(&mut self) -> Result<Expression> {
        Ok(match self.token {
            Token::Integer(integer) => constant(INTEGER, Value::from_integer(integer)),
            Token::Real(real) => constant(REAL, Value::from_real(real)),
            Token::String(quoted) => {
                constant(STRING, Value(self.out.memory.strings.add(&unescape(quoted)).0))
            }
            _ => return self.unexpected("a value"),
        })
    }

    fn signed(&mut self, sign: i32) -> Result<Expression> {
        let inner = self.tighter_than(SIGN_STRENGTH)?;
        Ok(match (inner.ty, &inner.node) {
            (INTEGER, Node::Constant(value)) => {
                constant(INTEGER, Value::from_integer(value.integer().wrapping_mul(sign)))
            }
            (REAL, Node::Constant(value)) => {
                constant(REAL, Value::from_real(value.real() * sign as f32 + 0.0))
            }
            (Type::Unknown, _) => inner,
            _ => {
                let operator = if sign < 0 { Operator::Subtract } else { Operator::Add };
                self.binary(operator, constant(INTEGER, Value::NULL), inner)?
            }
        })
    }

    fn code(&mut self) -> Result<Expression> {
        let name = self.name()?;
        let callee = self.find_function(name)?.callee;
        self.mention(callee, None);
        // A helper that the host supplies, such as DoNothing, has no code to point at.
        Ok(constant(CODE, if let Callee::Script(function) = callee { function.value() } else { Value::NULL }))
    }

    fn read(&mut self, name: Name<'a>) -> Result<Expression> {
        let (Binding { ty, place, .. }, index) = self.variable(name)?;
        let node = if let Place::Known(value) = place {
            Node::Constant(value)
        } else {
            Node::Read(place, index.map(Box::new))
        };
        Ok(Expression { ty, node })
    }

    /// A variable, and the index that follows it if it is an array.
    pub(super) fn variable(&mut self, name: Name<'a>) -> Result<(Binding, Option<Expression>)> {
        let binding = self.find_variable(name)?;
        match (matches!(binding.place, Place::LocalArray(_) | Place::GlobalArray(_)), self.accept("[")) {
            (false, false) => Ok((binding, None)),
            (true, true) => {
                let index = self.typed_expression(INTEGER)?;
                self.expect("]").map(|()| (binding, Some(index)))
            }
            (true, false) => self.fail_about(name, "is an array, and needs an index"),
            (false, true) => self.fail_about(name, "is not an array"),
        }
    }

    pub(super) fn call(&mut self, name: Name<'a>) -> Result<Expression> {
        let signature = self.find_function(name)?;
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.is_at(")") {
            if !arguments.is_empty() && !self.accept(",") {
                return self.unexpected("`,` or `)`");
            }
            let wanted = signature.parameters.as_ref().and_then(|all| all.get(arguments.len()).copied());
            arguments
                .push(self.typed_expression(wanted.filter(|&ty| ty != NOTHING).unwrap_or(Type::Unknown))?);
        }
        if let Some(wanted) = signature.parameters.filter(|all| all.len() != arguments.len()) {
            return self
                .fail_about(name, &format!("takes {} arguments, not {}", wanted.len(), arguments.len()));
        }
        self.advance();
        let subject = arguments.first().and_then(|first| match first.node {
            Node::Read(Place::Global { slot, .. }, _) => Some(Global::Scalar(slot)),
            _ => None,
        });
        self.mention(signature.callee, subject);
        Ok(Expression { ty: signature.returns, node: Node::Call(signature.callee, arguments) })
    }

    fn mention(&mut self, callee: Callee, subject: Option<Global>) {
        let function = self.current_function();
        self.out.functions[function.index()].mentions.push((callee, subject));
    }
}
