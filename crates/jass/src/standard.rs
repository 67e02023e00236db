//! The natives that need no world: conversions, strings, maths, hashtables and game caches.

use crate::{Handle, Host, Kind, Native, Text, Value, hashtable::Key, natives, strings};

/// The natives and library helpers that every host wants: conversions, strings, maths, hashtables and game caches.
pub fn standard_natives<H: Host>() -> Vec<Native<H>> {
    [text(), maths(), hashtables(), game_caches()].into_iter().flatten().collect()
}

fn text<H: Host>() -> Vec<Native<H>> {
    natives! { host: H;
        I2S(integer: i32) -> Text = host.memory().strings.add(itoa::Buffer::new().format(integer).as_bytes());
        R2S(real: f32) -> String = format!("{real:.3}");
        R2SW(real: f32, width: i32, places: i32) -> String =
            format!("{real:0$.1$}", width.clamp(0, 255) as usize, places.clamp(1, 255) as usize);
        S2I(text: String) -> i32 = leading_number(&text, false).parse::<i64>().ok()? as i32;
        S2R(text: String) -> f32 = leading_number(&text, true).parse().ok()?;
        StringLength(text: Text) -> i32 = host.memory().strings.get(text).len() as i32;
        StringHash | StringHashBJ(text: Text) -> i32 = hash(host, text);
        SubString(text: Text, start: i32, end: i32) -> Text = host.memory().strings.slice(text, start, end)?;
        SubStringBJ(text: Text, first: i32, last: i32) -> Text =
            host.memory().strings.slice(text, first.wrapping_sub(1), last)?;
        StringCase(text: Text, upper: bool) -> Text = {
            let strings = &mut host.memory().strings;
            let bytes = strings.get(text);
            strings.add(&if upper { bytes.to_ascii_uppercase() } else { bytes.to_ascii_lowercase() })
        };
        GetLocalizedString | StringIdentity(text: Text) -> Text = text;
    }
}

fn maths<H: Host>() -> Vec<Native<H>> {
    natives! { _host: H;
        DoNothing() = ();
        GetHandleId | GetHandleIdBJ(handle: Handle) -> i32 = handle.0 as i32;
        I2R(integer: i32) -> f32 = integer as f32;
        R2I(real: f32) -> i32 = real as i32;
        MathRound(real: f32) -> i32 = real.round() as i32;
        SquareRoot(real: f32) -> f32 = real.max(0.0).sqrt();
        Pow(base: f32, power: f32) -> f32 = number(libm::powf(base, power))?;
        Deg2Rad(degrees: f32) -> f32 = degrees.to_radians();
        Rad2Deg(radians: f32) -> f32 = radians.to_degrees();
        Sin(radians: f32) -> f32 = libm::sinf(radians);
        Cos(radians: f32) -> f32 = libm::cosf(radians);
        Tan(radians: f32) -> f32 = libm::tanf(radians);
        Asin(sine: f32) -> f32 = number(libm::asinf(sine))?;
        Acos(cosine: f32) -> f32 = number(libm::acosf(cosine))?;
        Atan(tangent: f32) -> f32 = libm::atanf(tangent);
        Atan2(y: f32, x: f32) -> f32 = libm::atan2f(y, x);
        SinBJ(degrees: f32) -> f32 = libm::sinf(degrees.to_radians());
        CosBJ(degrees: f32) -> f32 = libm::cosf(degrees.to_radians());
        Atan2BJ(y: f32, x: f32) -> f32 = libm::atan2f(y, x).to_degrees();
        IMinBJ(a: i32, b: i32) -> i32 = a.min(b);
        IMaxBJ(a: i32, b: i32) -> i32 = a.max(b);
        IAbsBJ(integer: i32) -> i32 = integer.wrapping_abs();
        ISignBJ(integer: i32) -> i32 = if integer < 0 { -1 } else { 1 };
        RMinBJ(a: f32, b: f32) -> f32 = a.min(b);
        RMaxBJ(a: f32, b: f32) -> f32 = a.max(b);
        RAbsBJ(real: f32) -> f32 = real.abs();
        RSignBJ(real: f32) -> f32 = if real < 0.0 { -1.0 } else { 1.0 };
        ModuloInteger(dividend: i32, divisor: i32) -> i32 = {
            let remainder = dividend.checked_rem(divisor)?;
            if remainder < 0 { remainder.wrapping_add(divisor) } else { remainder }
        };
        ModuloReal(dividend: f32, divisor: f32) -> f32 = number(dividend.rem_euclid(divisor))?;
        BlzBitAnd(a: i32, b: i32) -> i32 = a & b;
        BlzBitOr(a: i32, b: i32) -> i32 = a | b;
        BlzBitXor(a: i32, b: i32) -> i32 = a ^ b;
        GetBooleanAnd(a: bool, b: bool) -> bool = a && b;
        GetBooleanOr(a: bool, b: bool) -> bool = a || b;
        IntegerTertiaryOp(first: bool, a: i32, b: i32) -> i32 = if first { a } else { b };
    }
}

/// Makes the four natives of a store for each kind of value. `$number` turns a key into an integer.
macro_rules! store {
    ($key:ty, $number:expr; $($kind:ident $type:ty, $to:expr, $from:expr =>
        $($save:ident)|+, $($load:ident)|+, $have:ident, $remove:ident;)*) => {{
        fn key<H: Host>(host: &mut H, table: Handle, parent: $key, child: $key, kind: Kind) -> Key {
            let number: fn(&mut H, $key) -> i32 = $number;
            Key { table, parent: number(host, parent), child: number(host, child), kind }
        }
        natives! { host: H; $(
            $($save)|+ (table: Handle, parent: $key, child: $key, value: $type) -> bool = {
                let (key, to): (_, fn($type) -> Value) = (key(host, table, parent, child, Kind::$kind), $to);
                host.memory().hashtables.save(key, to(value)).is_some()
            };
            $($load)|+ (table: Handle, parent: $key, child: $key) -> $type = {
                let (key, from): (_, fn(Value) -> $type) = (key(host, table, parent, child, Kind::$kind), $from);
                from(host.memory().hashtables.load(key)?)
            };
            $have(table: Handle, parent: $key, child: $key) -> bool = {
                let key = key(host, table, parent, child, Kind::$kind);
                host.memory().hashtables.load(key).is_some()
            };
            $remove(table: Handle, parent: $key, child: $key) = {
                let key = key(host, table, parent, child, Kind::$kind);
                host.memory().hashtables.remove(key)
            };
        )* }
    }};
}

fn hashtables<H: Host>() -> Vec<Native<H>> {
    let mut all = store! { i32, |_, key| key;
        Integer i32, Value::from_integer, Value::integer =>
            SaveInteger, LoadInteger, HaveSavedInteger, RemoveSavedInteger;
        Real f32, Value::from_real, Value::real => SaveReal, LoadReal, HaveSavedReal, RemoveSavedReal;
        Boolean bool, |truth| Value(truth.into()), |value| value.0 != 0 =>
            SaveBoolean, LoadBoolean, HaveSavedBoolean, RemoveSavedBoolean;
        String Text, |text| Value(text.0), |value| Text(value.0) =>
            SaveStr, LoadStr, HaveSavedString, RemoveSavedString;
        Handle Handle, |handle| Value(handle.0), |value| Handle(value.0) =>
        SavePlayerHandle | SaveWidgetHandle | SaveDestructableHandle | SaveItemHandle | SaveUnitHandle |
        SaveAbilityHandle | SaveTimerHandle | SaveTriggerHandle | SaveTriggerConditionHandle |
        SaveTriggerActionHandle | SaveTriggerEventHandle | SaveForceHandle | SaveGroupHandle |
        SaveLocationHandle | SaveRectHandle | SaveBooleanExprHandle | SaveSoundHandle | SaveEffectHandle |
        SaveUnitPoolHandle | SaveItemPoolHandle | SaveQuestHandle | SaveQuestItemHandle |
        SaveDefeatConditionHandle | SaveTimerDialogHandle | SaveLeaderboardHandle | SaveMultiboardHandle |
        SaveMultiboardItemHandle | SaveTrackableHandle | SaveDialogHandle | SaveButtonHandle |
        SaveTextTagHandle | SaveLightningHandle | SaveImageHandle | SaveUbersplatHandle | SaveRegionHandle |
        SaveFogStateHandle | SaveFogModifierHandle | SaveAgentHandle | SaveHashtableHandle | SaveFrameHandle,
        LoadPlayerHandle | LoadWidgetHandle | LoadDestructableHandle | LoadItemHandle | LoadUnitHandle |
        LoadAbilityHandle | LoadTimerHandle | LoadTriggerHandle | LoadTriggerConditionHandle |
        LoadTriggerActionHandle | LoadTriggerEventHandle | LoadForceHandle | LoadGroupHandle |
        LoadLocationHandle | LoadRectHandle | LoadBooleanExprHandle | LoadSoundHandle | LoadEffectHandle |
        LoadUnitPoolHandle | LoadItemPoolHandle | LoadQuestHandle | LoadQuestItemHandle |
        LoadDefeatConditionHandle | LoadTimerDialogHandle | LoadLeaderboardHandle | LoadMultiboardHandle |
        LoadMultiboardItemHandle | LoadTrackableHandle | LoadDialogHandle | LoadButtonHandle |
        LoadTextTagHandle | LoadLightningHandle | LoadImageHandle | LoadUbersplatHandle | LoadRegionHandle |
        LoadFogStateHandle | LoadFogModifierHandle | LoadAgentHandle | LoadHashtableHandle | LoadFrameHandle,
        HaveSavedHandle, RemoveSavedHandle;
    };
    all.extend(natives! { host: H;
        // The editor's helpers take their arguments in the opposite order.
        SaveIntegerBJ(value: i32, child: i32, parent: i32, table: Handle) =
            host.memory().hashtables.save(Key { table, parent, child, kind: Kind::Integer }, Value::from_integer(value));
        LoadIntegerBJ(child: i32, parent: i32, table: Handle) -> i32 =
            host.memory().hashtables.load(Key { table, parent, child, kind: Kind::Integer })?.integer();
        SaveRealBJ(value: f32, child: i32, parent: i32, table: Handle) =
            host.memory().hashtables.save(Key { table, parent, child, kind: Kind::Real }, Value::from_real(value));
        LoadRealBJ(child: i32, parent: i32, table: Handle) -> f32 =
            host.memory().hashtables.load(Key { table, parent, child, kind: Kind::Real })?.real();
        SaveBooleanBJ(value: bool, child: i32, parent: i32, table: Handle) =
            host.memory().hashtables.save(Key { table, parent, child, kind: Kind::Boolean }, Value(value.into()));
        LoadBooleanBJ(child: i32, parent: i32, table: Handle) -> bool =
            host.memory().hashtables.load(Key { table, parent, child, kind: Kind::Boolean })?.0 != 0;
        SaveUnitHandleBJ | SaveDestructableHandleBJ | SaveRectHandleBJ | SaveLocationHandleBJ | SaveTimerHandleBJ
            | SaveTriggerHandleBJ | SaveGroupHandleBJ | SaveItemHandleBJ | SavePlayerHandleBJ
            (value: Handle, child: i32, parent: i32, table: Handle) -> bool =
            host.memory().hashtables.save(Key { table, parent, child, kind: Kind::Handle }, Value(value.0)).is_some();
        LoadUnitHandleBJ | LoadDestructableHandleBJ | LoadRectHandleBJ | LoadLocationHandleBJ | LoadTimerHandleBJ
            | LoadTriggerHandleBJ | LoadGroupHandleBJ | LoadItemHandleBJ | LoadPlayerHandleBJ
            (child: i32, parent: i32, table: Handle) -> Handle =
            Handle(host.memory().hashtables.load(Key { table, parent, child, kind: Kind::Handle })?.0);
        FlushChildHashtableBJ(parent: i32, table: Handle) = host.memory().hashtables.flush_parent(table, parent);
        InitHashtable() -> Handle = host.memory().create_hashtable();
        FlushParentHashtable | FlushParentHashtableBJ | FlushGameCache(table: Handle) =
            host.memory().hashtables.flush(table);
        FlushChildHashtable(table: Handle, parent: i32) = host.memory().hashtables.flush_parent(table, parent);
    });
    all
}

/// A game cache begins empty, and is a hashtable whose keys are the hashes of strings.
fn game_caches<H: Host>() -> Vec<Native<H>> {
    let mut all = store! { Text, hash;
        Integer i32, Value::from_integer, Value::integer =>
            StoreInteger, GetStoredInteger, HaveStoredInteger, FlushStoredInteger;
        Real f32, Value::from_real, Value::real => StoreReal, GetStoredReal, HaveStoredReal, FlushStoredReal;
        Boolean bool, |truth| Value(truth.into()), |value| value.0 != 0 =>
            StoreBoolean, GetStoredBoolean, HaveStoredBoolean, FlushStoredBoolean;
        String Text, |text| Value(text.0), |value| Text(value.0) =>
            StoreString, GetStoredString, HaveStoredString, FlushStoredString;
    };
    all.extend(natives! { host: H;
        InitGameCache(_: Text) -> Handle = host.memory().create_hashtable();
        FlushStoredMission(cache: Handle, mission: Text) = {
            let mission = hash(host, mission);
            host.memory().hashtables.flush_parent(cache, mission);
        };
    });
    all
}

fn hash(host: &mut impl Host, text: Text) -> i32 {
    strings::hash(host.memory().strings.get(text))
}

fn number(real: f32) -> Option<f32> {
    (!real.is_nan()).then_some(real)
}

/// The sign and digits that a string begins with.
fn leading_number(text: &str, mut point_allowed: bool) -> &str {
    let text = text.trim_start();
    let end = text.bytes().enumerate().position(|(index, byte)| match byte {
        b'+' | b'-' => index > 0,
        b'.' => !std::mem::take(&mut point_allowed),
        _ => !byte.is_ascii_digit(),
    });
    &text[..end.unwrap_or(text.len())]
}
