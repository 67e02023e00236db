//! Types, globals, natives and functions, and looking them up.

use super::{
    Binding, Compiler, Name, Place, Result, Scope, Signature,
    expression::Node,
    owned,
    types::{ANY_HANDLE, BOOLEAN, INTEGER, NOTHING, Type},
};
use crate::{
    ARRAY_SIZE, Function, Kind, Undeclared, Value,
    lexer::Token,
    op::{Address, Op},
    program::{Callee, FunctionInfo, Import},
};

/// Undeclared constants are handles that equal nothing else.
const FIRST_UNDECLARED_CONSTANT: u32 = 0x4000_0000;
const MAX_PARAMETERS: usize = 64;

struct Header<'a> {
    name: Name<'a>,
    parameters: Vec<(Type, Name<'a>)>,
    returns: Type,
}

impl<'a> Compiler<'a> {
    pub(super) fn file(&mut self) -> Result<()> {
        self.skip_blank_lines();
        while self.token != Token::End {
            self.accept("constant");
            if self.accept("function") {
                self.function()?;
            } else if self.accept("native") {
                self.native()?;
            } else if self.accept("type") {
                self.handle_type()?;
            } else if self.accept("globals") {
                self.end_line()?;
                while !self.accept("endglobals") {
                    self.global()?;
                    self.end_line()?;
                }
            } else {
                return self.unexpected("`function`, `globals`, `native` or `type`");
            }
            self.end_line()?;
        }
        Ok(())
    }

    fn handle_type(&mut self) -> Result<()> {
        let name = self.name()?;
        self.expect("extends")?;
        let parent = self.type_name()?;
        if parent.kind() != Kind::Handle {
            return self.fail_about(name, "must extend a handle type");
        }
        if self.types.find(name).is_some() {
            return self.fail_about(name, "is already a type");
        }
        self.types.declare(name, parent);
        Ok(())
    }

    pub(super) fn type_name(&mut self) -> Result<Type> {
        let name = self.name()?;
        match self.types.find(name) {
            Some(ty) => Ok(ty),
            None if self.undeclared == Undeclared::Accept => Ok(ANY_HANDLE),
            None => self.fail_about(name, "is not a type"),
        }
    }

    fn global(&mut self) -> Result<()> {
        let is_constant = self.accept("constant");
        let (ty, is_array, name) = (self.type_name()?, self.accept("array"), self.name()?);
        if self.globals.contains_key(name) {
            return self.fail_about(name, "is already a global");
        }
        self.begin_function(name, true);
        let value = if !is_array && self.accept("=") { Some(self.typed_expression(ty)?) } else { None };
        let known = value
            .as_ref()
            .map(|value| if let Node::Constant(known) = value.node { Some(known) } else { None });
        let mut binding = self.allocate_global(name, ty, is_array, known.map(Option::unwrap_or_default));
        if let (Some(value), Some(None)) = (value, known) {
            self.store(binding.place, None, &value)?;
            self.emit(Op::Return(0));
            self.out.initializers.push(self.current_function());
        } else {
            self.out.functions.pop();
        }
        if let (true, Some(Some(known))) = (is_constant, known) {
            binding.place = Place::Known(known);
        }
        self.globals.insert(name, Binding { is_constant, ..binding });
        Ok(())
    }

    fn header(&mut self) -> Result<Header<'a>> {
        let name = self.name()?;
        match self.functions.get(name) {
            Some(Signature { parameters: None, .. }) => {
                return self.fail_about(name, "is declared here, after its first use");
            }
            Some(_) => return self.fail_about(name, "is already a function"),
            None => self.expect("takes")?,
        }
        let mut parameters = Vec::new();
        let mut more = !self.accept("nothing");
        while more {
            parameters.push((self.type_name()?, self.name()?));
            more = self.accept(",");
        }
        if parameters.len() > MAX_PARAMETERS {
            return self.fail_about(name, &format!("takes more than {MAX_PARAMETERS} arguments"));
        }
        self.expect("returns")?;
        Ok(Header { name, parameters, returns: self.type_name()? })
    }

    fn declare(&mut self, header: &Header<'a>, callee: Callee) {
        let parameters = Some(header.parameters.iter().map(|&(ty, _)| ty).collect());
        self.functions.insert(header.name, Signature { callee, parameters, returns: header.returns });
    }

    fn native(&mut self) -> Result<()> {
        let header = self.header()?;
        let kinds = || header.parameters.iter().map(|(ty, _)| ty.kind());
        let offer = self.offers.get(header.name).filter(|(_, takes, _)| kinds().eq(takes.iter().copied()));
        let callee = self.import(header.name, offer.map(|&(index, ..)| index));
        self.declare(&header, callee);
        Ok(())
    }

    fn import(&mut self, name: Name, supplied: Option<usize>) -> Callee {
        self.out.imports.push(Import { name: owned(name), supplied });
        Callee::Native(self.out.imports.len() as u32 - 1)
    }

    fn function(&mut self) -> Result<()> {
        let header = self.header()?;
        self.end_line()?;
        self.begin_function(header.name, header.parameters.is_empty());
        self.out.function_names.insert(owned(header.name), self.current_function());
        self.declare(&header, Callee::Script(self.current_function()));
        self.scope.returns = Some(header.returns).filter(|&ty| ty != NOTHING);
        for &(ty, name) in &header.parameters {
            let place = Place::Register(self.claim_register()?);
            self.scope.locals.insert(name, Binding { ty, place, is_constant: false });
        }
        self.body()
    }

    fn begin_function(&mut self, name: Name, takes_nothing: bool) {
        self.scope = Scope::default();
        let (file, entry) = (self.out.files.len() - 1, self.out.ops.len() as Address);
        self.out.functions.push(FunctionInfo {
            name: owned(name),
            file,
            entry,
            takes_nothing,
            mentions: Vec::new(),
        });
    }

    pub(super) fn current_function(&self) -> Function {
        Function(self.out.functions.len() as u32 - 1)
    }

    pub(super) fn find_function(&mut self, name: Name<'a>) -> Result<Signature> {
        if let Some(signature) = self.functions.get(name) {
            return Ok(signature.clone());
        }
        let offer = self.offers.get(name).copied();
        if offer.is_none() && self.undeclared == Undeclared::Refuse {
            return self.fail_about(name, "is not a declared function");
        }
        let signature = Signature {
            callee: self.import(name, offer.map(|(index, ..)| index)),
            parameters: offer.map(|(_, takes, _)| takes.iter().copied().map(Type::Plain).collect()),
            returns: offer.map_or(Type::Unknown, |(.., returns)| Type::Plain(returns)),
        };
        self.functions.insert(name, signature.clone());
        Ok(signature)
    }

    pub(super) fn find_variable(&mut self, name: Name<'a>) -> Result<Binding> {
        let scopes = [&self.scope.locals, &self.globals, &self.host_globals];
        if let Some(binding) = scopes.into_iter().find_map(|scope| scope.get(name)) {
            return Ok(*binding);
        }
        let known = |ty, value| Ok(Binding { ty, place: Place::Known(Value(value)), is_constant: true });
        let binding = match name {
            _ if self.undeclared == Undeclared::Refuse => return self.fail_about(name, "is not declared"),
            b"TRUE" | b"FALSE" => return known(BOOLEAN, (name == b"TRUE").into()),
            b"JASS_MAX_ARRAY_SIZE" => return known(INTEGER, ARRAY_SIZE as u32),
            _ if name.starts_with(b"bj_") || name.starts_with(b"filter") => {
                self.allocate_global(name, Type::Unknown, self.is_at("["), Some(Value::NULL))
            }
            _ if name.len() > 2 && !name.iter().any(u8::is_ascii_lowercase) => {
                let unique = Value(FIRST_UNDECLARED_CONSTANT + self.out.globals.len() as u32);
                Binding { is_constant: true, ..self.allocate_global(name, ANY_HANDLE, false, Some(unique)) }
            }
            _ => return self.fail_about(name, "is not declared"),
        };
        self.host_globals.insert(name, binding);
        Ok(binding)
    }
}
