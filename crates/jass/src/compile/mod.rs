//! Source to instructions, in one pass. Only an expression is ever held as a tree.

mod declaration;
mod dialect;
mod emit;
mod expression;
mod statement;
mod types;

use std::rc::Rc;

use self::types::{Type, Types};
use crate::{
    CompileError, Global, HashMap, Kind, Problem, Source, Undeclared, Value, Variable,
    lexer::{Lexer, Token},
    op::Register,
    program::{Callee, Listing},
};

/// Bounds the compiler's own recursion, over blocks and expressions alike.
const MAX_NESTING: usize = 400;

type Result<T> = std::result::Result<T, Box<Mistake>>;
type Name<'a> = &'a [u8];
/// The name, parameters and result of one of the host's natives.
pub type Offer<'a> = (&'static str, &'a [Kind], Kind);

struct Mistake {
    line: u32,
    message: String,
}

#[derive(Clone)]
struct Signature {
    callee: Callee,
    /// `None` for an undeclared function, which takes anything.
    parameters: Option<Rc<[Type]>>,
    returns: Type,
}

#[derive(Clone, Copy)]
struct Binding {
    ty: Type,
    place: Place,
    is_constant: bool,
}

#[derive(Clone, Copy)]
enum Place {
    /// A constant whose value the compiler knows.
    Known(Value),
    Register(Register),
    /// A local declared without a value. The next register says whether it has been set.
    Watched {
        register: Register,
        name: Value,
    },
    /// The function's nth array.
    LocalArray(u32),
    /// A local for which no register was left. It is the first element of the function's nth array.
    Spilled(u32),
    Global {
        slot: u32,
        watched: bool,
    },
    GlobalArray(u32),
}

/// What is known of the function being compiled.
#[derive(Default)]
struct Scope<'a> {
    locals: HashMap<Name<'a>, Binding>,
    returns: Option<Type>,
    /// Registers below this are locals, and those from it up to `free_register` are temporaries.
    locals_end: Register,
    free_register: Register,
    arrays: u32,
    /// A bit for each watched register that is set on every path to here.
    surely_set: u128,
    /// For each open loop, the jumps that leave it.
    exits: Vec<Vec<usize>>,
    /// The latest address that a jump leads to. Instructions on its two sides must not be fused.
    label: usize,
    /// The game checks the type of a function's last `return` only.
    bad_return: Option<Box<Mistake>>,
}

struct Compiler<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    line: u32,
    nesting: usize,
    undeclared: Undeclared,
    offers: HashMap<Name<'a>, (usize, &'a [Kind], Kind)>,
    types: Types<'a>,
    functions: HashMap<Name<'a>, Signature>,
    globals: HashMap<Name<'a>, Binding>,
    /// The host's globals, which a script may declare anew.
    host_globals: HashMap<Name<'a>, Binding>,
    scope: Scope<'a>,
    out: Listing,
}

pub fn compile<'a>(
    sources: &'a [Source],
    offers: &[Offer<'a>],
    variables: &[Variable],
    undeclared: Undeclared,
) -> std::result::Result<Listing, CompileError> {
    let offers = offers.iter().enumerate();
    let mut compiler = Compiler {
        lexer: Lexer::default(),
        token: Token::End,
        line: 1,
        nesting: 0,
        undeclared,
        offers: offers
            .map(|(index, &(name, takes, returns))| (name.as_bytes(), (index, takes, returns)))
            .collect(),
        types: Types::new(),
        functions: HashMap::default(),
        globals: HashMap::default(),
        host_globals: HashMap::default(),
        scope: Scope::default(),
        out: Listing::default(),
    };
    for &Variable { name, kind, initial } in variables {
        let binding =
            compiler.allocate_global(name.as_bytes(), Type::Plain(kind), initial.is_none(), initial);
        compiler.host_globals.insert(name.as_bytes(), binding);
    }
    for source in sources {
        compiler.out.files.push(source.name.clone());
        compiler.lexer = Lexer::new(&source.text);
        compiler.advance();
        compiler.file().map_err(|mistake| {
            let invalid = (Problem::Invalid(mistake.message), mistake.line);
            let (problem, line) = dialect::recognize(&source.text).unwrap_or(invalid);
            CompileError { file: source.name.clone(), line, problem }
        })?;
    }
    Ok(compiler.out)
}

impl<'a> Compiler<'a> {
    fn advance(&mut self) {
        (self.token, self.line) = self.lexer.next();
    }

    fn is_at(&self, text: &str) -> bool {
        matches!(self.token, Token::Word(found) | Token::Sign(found) if found == text.as_bytes())
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.is_at(text);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { self.unexpected(&format!("`{text}`")) }
    }

    fn name(&mut self) -> Result<Name<'a>> {
        let Token::Word(name) = self.token else { return self.unexpected("a name") };
        self.advance();
        Ok(name)
    }

    fn skip_blank_lines(&mut self) {
        while self.token == Token::LineEnd {
            self.advance();
        }
    }

    fn end_line(&mut self) -> Result<()> {
        if !matches!(self.token, Token::LineEnd | Token::End) {
            return self.unexpected("the end of the line");
        }
        self.skip_blank_lines();
        Ok(())
    }

    fn nest(&mut self) -> Result<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return self.fail(format!("this is nested more than {MAX_NESTING} deep"));
        }
        Ok(())
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        self.fail(format!("expected {wanted}, found {}", self.token))
    }

    fn fail<T>(&self, message: String) -> Result<T> {
        Err(Box::new(Mistake { line: self.line, message }))
    }

    fn fail_about<T>(&self, name: Name, complaint: &str) -> Result<T> {
        self.fail(format!("`{}` {complaint}", name.escape_ascii()))
    }

    fn allocate_global(&mut self, name: Name, ty: Type, is_array: bool, initial: Option<Value>) -> Binding {
        let memory = &mut self.out.memory;
        let (global, place) = if is_array {
            let slot = memory.arrays.len() as u32;
            memory.arrays.push(Default::default());
            (Global::Array(slot), Place::GlobalArray(slot))
        } else {
            let slot = memory.globals.len() as u32;
            memory.globals.push(initial.unwrap_or_default());
            memory.assigned.push(initial.is_some());
            (Global::Scalar(slot), Place::Global { slot, watched: initial.is_none() })
        };
        self.out.globals.push((owned(name), ty.kind(), global));
        self.out.global_names.insert(owned(name), global);
        Binding { ty, place, is_constant: false }
    }
}

fn owned(name: Name) -> String {
    String::from_utf8_lossy(name).into_owned()
}
