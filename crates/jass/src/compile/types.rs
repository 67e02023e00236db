//! Types, and which may stand for which.

use crate::{HashMap, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `Plain(Kind::Handle)` is a handle whose type nobody declared. It fits every handle type.
    Plain(Kind),
    /// A declared handle type, by its place in [`Types`].
    Handle(usize),
    Null,
    /// The type of something undeclared. Its value is zero, which is the default of whichever type its use asks for.
    Unknown,
}

pub const NOTHING: Type = Type::Plain(Kind::Nothing);
pub const INTEGER: Type = Type::Plain(Kind::Integer);
pub const REAL: Type = Type::Plain(Kind::Real);
pub const BOOLEAN: Type = Type::Plain(Kind::Boolean);
pub const STRING: Type = Type::Plain(Kind::String);
pub const CODE: Type = Type::Plain(Kind::Code);
pub const ANY_HANDLE: Type = Type::Plain(Kind::Handle);

impl Type {
    pub fn kind(self) -> Kind {
        match self {
            Self::Plain(kind) => kind,
            Self::Handle(_) | Self::Null => Kind::Handle,
            Self::Unknown => Kind::Nothing,
        }
    }
}

pub struct Types<'a> {
    names: HashMap<&'a [u8], Type>,
    /// The name and parent of each handle type.
    handles: Vec<(&'a [u8], Type)>,
}

const BUILT_IN: [(&[u8], Type); 7] = [
    (b"nothing", NOTHING),
    (b"integer", INTEGER),
    (b"real", REAL),
    (b"boolean", BOOLEAN),
    (b"string", STRING),
    (b"code", CODE),
    (b"handle", Type::Handle(0)),
];

impl<'a> Types<'a> {
    pub fn new() -> Self {
        Self { names: BUILT_IN.into_iter().collect(), handles: vec![(b"handle", NOTHING)] }
    }

    pub fn find(&self, name: &[u8]) -> Option<Type> {
        self.names.get(name).copied()
    }

    pub fn declare(&mut self, name: &'a [u8], parent: Type) {
        self.names.insert(name, Type::Handle(self.handles.len()));
        self.handles.push((name, parent));
    }

    /// Whether a value can be used as another type just as it is.
    pub fn fits(&self, found: Type, wanted: Type) -> bool {
        match (found, wanted) {
            _ if found == wanted => true,
            (NOTHING, _) => false,
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::Null, INTEGER | REAL) => true,
            (Type::Null, _) => matches!(wanted.kind(), Kind::Handle | Kind::String | Kind::Code),
            (ANY_HANDLE, Type::Handle(_)) | (Type::Handle(_), ANY_HANDLE) => true,
            (Type::Handle(_), Type::Handle(_)) => {
                let parent = |ty: &Type| {
                    if let Type::Handle(index) = ty { Some(self.handles[*index].1) } else { None }
                };
                std::iter::successors(Some(found), parent)
                    .any(|ancestor| ancestor == wanted || ancestor == ANY_HANDLE)
            }
            _ => false,
        }
    }

    pub fn name(&self, ty: Type) -> impl std::fmt::Display {
        let name = match ty {
            Type::Handle(index) => self.handles[index].0,
            Type::Null => b"null",
            Type::Unknown => b"a value",
            Type::Plain(_) => {
                BUILT_IN.iter().find(|entry| entry.1 == ty).map_or(&b"handle"[..], |entry| entry.0)
            }
        };
        name.escape_ascii()
    }
}
