//! What a host gives to a script.

use std::time::Duration;

use crate::{Function, Handle, Kind, Memory, Text, Value};

/// The world that a script runs in. It owns the script's [`Memory`], so a native may start threads of its own.
pub trait Host: Sized {
    /// The functions that it supplies. A script may call them without declaring them, or define its own instead.
    fn natives() -> Vec<Native<Self>>;

    /// The globals that a script may use without declaring them.
    fn variables() -> Vec<Variable> {
        Vec::new()
    }

    /// The script's memory.
    fn memory(&mut self) -> &mut Memory;

    /// Whether the script has made all that there is room for. A thread stops after any native that leaves it so.
    fn is_full(&self) -> bool {
        false
    }
}

/// A function written in Rust. [`natives!`](crate::natives) makes them.
pub struct Native<H> {
    /// The name that scripts call it by.
    pub name: &'static str,
    /// What it takes.
    pub parameters: Vec<Kind>,
    /// What it returns.
    pub returns: Kind,
    /// Its body. The slice begins with the arguments.
    pub run: fn(&mut H, &[Value]) -> Reply,
}

/// A global that the host declares.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// Its name.
    pub name: &'static str,
    /// Its type.
    pub kind: Kind,
    /// Its first value, or `None` for an array.
    pub initial: Option<Value>,
}

/// A native's answer.
#[derive(Clone, Copy, Debug)]
pub enum Reply {
    /// The thread goes on with this result.
    Value(Value),
    /// The thread sleeps for this many microseconds.
    Sleep(u64),
}

/// The result of a native that may put its thread to sleep.
#[derive(Clone, Copy, Debug)]
pub struct Sleep(pub Duration);

/// A type that a native can take.
pub trait Argument<H>: Sized {
    /// Its JASS type.
    const KIND: Kind;

    /// Converts an argument. On `None` the native is skipped and returns its default, as on a `null` handle.
    fn from_value(host: &mut H, value: Value) -> Option<Self>;
}

/// A type that a native can return.
pub trait Returned<H> {
    /// Its JASS type.
    const KIND: Kind;

    /// Converts a result.
    fn into_reply(self, host: &mut H) -> Reply;
}

/// Lets natives of `$host` take and return a type, given its two conversions.
#[macro_export]
macro_rules! convertible {
    (<$($generic:ident)?> $host:ty, $type:ty: $kind:ident, $from:expr, $into:expr) => {
        impl<$($generic: $crate::Host)?> $crate::Argument<$host> for $type {
            const KIND: $crate::Kind = $crate::Kind::$kind;

            #[inline]
            fn from_value(host: &mut $host, value: $crate::Value) -> Option<Self> {
                let convert: fn(&mut $host, $crate::Value) -> Option<Self> = $from;
                convert(host, value)
            }
        }

        impl<$($generic: $crate::Host)?> $crate::Returned<$host> for $type {
            const KIND: $crate::Kind = $crate::Kind::$kind;

            #[inline]
            fn into_reply(self, host: &mut $host) -> $crate::Reply {
                let convert: fn(&mut $host, Self) -> $crate::Value = $into;
                $crate::Reply::Value(convert(host, self))
            }
        }
    };
}

convertible!(<H> H, (): Nothing, |_, _| Some(()), |_, ()| Value::NULL);
convertible!(<H> H, i32: Integer, |_, value| Some(value.integer()), |_, integer| Value::from_integer(integer));
convertible!(<H> H, f32: Real, |_, value| Some(value.real()), |_, real| Value::from_real(real));
convertible!(<H> H, bool: Boolean, |_, value| Some(value.0 != 0), |_, truth| Value(truth.into()));
convertible!(<H> H, Text: String, |_, value| Some(Text(value.0)), |_, text| Value(text.0));
convertible!(<H> H, Handle: Handle, |_, value| Some(Handle(value.0)), |_, handle| Value(handle.0));
convertible!(<H> H, Option<Function>: Code,
    |_, value| Some(value.0.checked_sub(1).map(Function)),
    |_, function| function.map_or(Value::NULL, Function::value));
convertible!(<H> H, String: String,
    |host, value| Some(String::from_utf8_lossy(host.memory().strings.get(Text(value.0))).into_owned()),
    |host, text| Value(host.memory().strings.add(text.as_bytes()).0));

impl<H> Returned<H> for Sleep {
    const KIND: Kind = Kind::Nothing;

    fn into_reply(self, _: &mut H) -> Reply {
        Reply::Sleep(self.0.as_micros().try_into().unwrap_or(u64::MAX))
    }
}

/// Makes a `Vec` of [`Native`]s from their signatures and bodies.
///
/// Names joined by `|` share a body. A `?` in a body gives up and returns the type's default. A body without a
/// return type may have any value, which is dropped.
///
/// ```
/// use riser_jass::{Host, Memory, Native, natives};
///
/// struct Bank { memory: Memory, gold: i32 }
///
/// impl Host for Bank {
///     fn natives() -> Vec<Native<Self>> {
///         natives! { bank: Bank;
///             Deposit(amount: i32) = bank.gold += amount;
///             Share | ShareBJ(ways: i32) -> i32 = bank.gold.checked_div(ways)?;
///         }
///     }
///
///     fn memory(&mut self) -> &mut Memory {
///         &mut self.memory
///     }
/// }
/// assert_eq!(Bank::natives().len(), 3);
/// ```
#[macro_export]
macro_rules! natives {
    ($host:ident: $type:ty; $($($name:ident)|+ ($($argument:tt: $kind:ty),*) $(-> $returns:ty)? = $body:expr;)*) => {{
        let mut all = Vec::<$crate::Native<$type>>::new();
        $(
            let parameters = [$(<$kind as $crate::Argument<$type>>::KIND),*];
            let returns = <$crate::natives!(@type $($returns)?) as $crate::Returned<$type>>::KIND;
            let run: fn(&mut $type, &[$crate::Value]) -> $crate::Reply = |host, values| {
                let body = |$host: &mut $type| {
                    let mut _values = values.iter();
                    $(let $argument = <$kind as $crate::Argument<$type>>::from_value($host, *_values.next()?)?;)*
                    let result = $crate::natives!(@result $body $(, $returns)?);
                    Some($crate::Returned::<$type>::into_reply(result, $host))
                };
                body(host).unwrap_or($crate::Reply::Value($crate::Value::NULL))
            };
            for name in [$(stringify!($name)),+] {
                all.push($crate::Native { name, parameters: parameters.to_vec(), returns, run });
            }
        )*
        all
    }};
    (@type) => { () };
    (@type $returns:ty) => { $returns };
    (@result $body:expr) => {{ let _ = $body; }};
    (@result $body:expr, $returns:ty) => {{ let result: $returns = $body; result }};
}
