//! What registers and variables hold.

/// Any JASS value. Types are checked by the compiler, so a value is 32 bare bits, as in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(pub u32);

impl Value {
    /// Every type's default: `0`, `0.0`, `false` and `null`.
    pub const NULL: Self = Self(0);

    /// An integer.
    pub const fn from_integer(integer: i32) -> Self {
        Self(integer as u32)
    }

    /// A real.
    pub const fn from_real(real: f32) -> Self {
        Self(real.to_bits())
    }

    /// The bits as an integer.
    pub const fn integer(self) -> i32 {
        self.0 as i32
    }

    /// The bits as a real.
    pub const fn real(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// A type as a host sees it: all handle types are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// No value.
    Nothing,
    /// 32 bits that wrap.
    Integer,
    /// A 32-bit float.
    Real,
    /// `true` or `false`.
    Boolean,
    /// A [`Text`].
    String,
    /// A [`Function`].
    Code,
    /// A [`Handle`].
    Handle,
}

/// A string, kept in [`Strings`](crate::Strings). The default is `null`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text(pub u32);

/// One of the host's objects. The default is `null`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(pub u32);

/// A function of a [`Program`](crate::Program).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(pub(crate) u32);

impl Function {
    /// Its place among the program's functions. A function mentions only itself and earlier ones.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn value(self) -> Value {
        Value(self.0 + 1)
    }
}
