//! The language, as scripts see it.

use proptest::prelude::*;
use riser_jass::{Console, Finished, Source};

fn try_run(script: &[u8]) -> Result<(Vec<String>, Finished), String> {
    let mut lines = Vec::new();
    let finished =
        Console::run(&[Source::new("a.j", script)], |line| lines.push(String::from_utf8_lossy(line).into()));
    finished.map(|finished| (lines, finished)).map_err(|error| error.to_string())
}

fn script(functions: &str, main: &str) -> Vec<u8> {
    format!("{functions}\nfunction main takes nothing returns nothing\n{main}\nendfunction").into_bytes()
}

fn printed(functions: &str, main: &str) -> Vec<String> {
    try_run(&script(functions, main)).unwrap().0
}

fn text(expression: &str) -> String {
    printed("", &format!("call BJDebugMsg({expression})")).concat()
}

fn holds(condition: &str) -> bool {
    !printed("", &format!("if {condition} then\ncall BJDebugMsg(\"\")\nendif")).is_empty()
}

fn stop(functions: &str, main: &str) -> String {
    try_run(&script(functions, main)).unwrap().1.stopped_threads.iter().map(ToString::to_string).collect()
}

#[test]
fn minified_scripts_parse_with_any_line_ends() {
    let minified = "constant function e takes integer i returns string\nif i=='Hpal'or(i>5)and i!=5then\nreturn I2S($FF+010+0x1)\n\
        endif\nreturn\"\"\nendfunction\nfunction main takes nothing returns nothing\ncall BJDebugMsg(e(6)+e(5))\nendfunction";
    for line_end in ["\n", "\r\n", "\r"] {
        let saved = format!("\u{feff}{}", minified.replace('\n', line_end));
        assert_eq!(try_run(saved.as_bytes()).unwrap().0, ["264"]);
        assert_eq!(
            try_run(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap().0,
            ["264"]
        );
    }
}

#[test]
fn an_id_keeps_its_raw_bytes() {
    let script =
        b"function main takes nothing returns nothing\ncall BJDebugMsg(I2S('\x61\x95\x62\x95'))\nendfunction";
    assert_eq!(try_run(script).unwrap().0, [0x6195_6295.to_string()]);
}

#[test]
fn numbers_are_32_bits_wide() {
    assert_eq!(text("I2S(2147483647 + 1)"), "-2147483648");
    assert_eq!(text("R2S(16777216. + 1)"), "16777216.000");
    assert_eq!(text("R2S(7 / 2 + .25) + I2S(-7 / 2) + I2S(ModuloInteger(-7, 3))"), "3.250-32");
    assert!(holds("1.0 == 1.0005") && holds("1.0 != 1.0005"));
}

#[test]
fn or_binds_more_tightly_than_and_and_both_stop_early() {
    assert!(!holds("false and false or true"));
    assert!(holds("true or 1 / 0 == 1") && holds("not (false and 1 / 0 == 1)"));
}

#[test]
fn equality_binds_less_tightly_than_order_and_null_is_also_a_number() {
    assert!(holds("5 > 4 == 5 < 7") && holds("1 == 2 != true") && holds("-2 * 3 + 7 > 0"));
    assert_eq!(text("I2S(null) + R2S(null)"), "00.000");
}

#[test]
fn strings_compare_by_content() {
    assert!(holds(r#""a" + "bc" == SubString("xabc", 1, 9)"#) && holds(r#""" != null"#));
    assert_eq!(text(r#"I2S(S2I("-12x")) + R2S(S2R("1.5.5")) + StringCase("a\"", true)"#), "-121.500A\"");
    let main =
        "local string a = \"x\" + I2S(12)\nlocal string b = a + \"b\"\ncall BJDebugMsg(a + \"c\" + a + b)";
    assert_eq!(printed("", main), ["x12cx12x12b"]);
    assert!(holds(r#"StringHash("a/b") == StringHash("A\\B") and StringHash("a") != StringHash("b")"#));
}

#[test]
fn each_call_has_its_own_arrays_and_any_number_of_locals() {
    let locals: String = (1..400).map(|n| format!("local integer v{n} = v{} + 1\n", n - 1)).collect();
    let function = format!(
        "function f takes integer v0 returns integer\nlocal integer array a\n{locals}set a[v0] = v399\nset a[-1] = 9\n\
        if v0 > 0 then\nreturn f(v0 - 1) + a[v0] + a[v0 - 1] + a[-1]\nendif\nreturn 0\nendfunction"
    );
    assert_eq!(printed(&function, "call BJDebugMsg(I2S(f(2)))"), ["801"]);
}

#[test]
fn hashtables_keep_each_kind_apart() {
    let main = "local hashtable h = InitHashtable()\ncall SaveInteger(h, 1, 2, 3)\ncall SaveReal(h, 1, 2, 4)
        call BJDebugMsg(I2S(LoadInteger(h, 1, 2)) + R2S(LoadReal(h, 1, 2)))
        call FlushChildHashtable(h, 1)\ncall BJDebugMsg(I2S(LoadInteger(h, 1, 2)))";
    assert_eq!(printed("", main), ["34.000", "0"]);
}

#[test]
fn the_return_cast_keeps_the_bits() {
    let cast = "function Bits takes real r returns integer\nreturn r\nreturn 0\nendfunction";
    assert_eq!(
        stop(
            "type a extends handle\ntype b extends handle\nfunction f takes a x returns b\nreturn x\nendfunction",
            ""
        ),
        ""
    );
    assert_eq!(printed(cast, "call BJDebugMsg(I2S(Bits(1)))"), [1f32.to_bits().to_string()]);
}

#[test]
fn a_fault_stops_the_thread_and_says_where() {
    let unset = "local integer i\nif false then\nset i = 1\nendif\nset i = i + 1";
    assert_eq!(stop("", unset), "a.j:7: main stopped: the variable i is uninitialised");
    assert_eq!(stop("", &unset.replace("false", "true")), "");
    assert!(stop("globals\nreal g\nendglobals", "set g = g").ends_with("g is uninitialised"));
    assert!(stop("", "local real r = 1 / 0.").ends_with("division by zero"));
    assert!(stop("", "call main()").ends_with("nested too deeply"));
}

#[test]
fn mistakes_and_other_languages_are_named() {
    let handles = "type unit extends handle\ntype item extends handle\nnative Get takes nothing returns item";
    for (functions, main, message) in [
        ("", "local integer i = 1.5", "a.j:3: expected integer, found real"),
        (handles, "local unit u = Get()", "a.j:5: expected unit, found item"),
        ("", "call I2S('open)", "a.j:3: expected a value, found an id"),
        ("", "call\u{a0}I2S(1)", "found a no-break space"),
        ("", "call S2I(“1”)", "found a curly quotation mark"),
        ("", "set typo = 1", "`typo` is not declared"),
        ("", "call I2S()", "takes 1 arguments, not 0"),
        ("function f takes nothing returns integer\nreturn \"\"\nendfunction", "", "a.j:2: expected integer"),
        ("library Lifts\nendlibrary", "", "a.j:1: `library` is uncompiled vJASS"),
        ("function config()\nend", "", "Lua"),
        ("", &format!("call I2S({}", "(".repeat(9999)), "nested more than"),
    ] {
        let error = try_run(&script(functions, main)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn undeclared_names_are_typed_from_their_use() {
    let main = "local unit u = Find(RACE_ORC)\nset bj_speed = 1.5\nif Find(u) != RACE_ORC then
        call BJDebugMsg(R2S(Weigh(u) + bj_speed) + Name(u))\nendif";
    let (lines, finished) = try_run(&script("", main)).unwrap();
    assert_eq!((lines, finished.not_simulated["Find"]), (vec!["1.500".into()], 2));
    let strict = Console::run(&[Source::new("Common.j", b""), Source::new("a.j", &script("", main))], |_| ());
    assert!(strict.unwrap_err().to_string().contains("`unit` is not a type"));
}

fn integer() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -9..9, Just(i32::MIN), Just(i32::MAX)]
}

proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// Constants have instructions of their own, which must agree with the plain ones and with Rust.
    #[test]
    fn operators_agree_with_rust(a in integer(), b in integer().prop_filter("a divisor", |&b| b != 0)) {
        let numbers = [("+", a.wrapping_add(b)), ("-", a.wrapping_sub(b)), ("*", a.wrapping_mul(b)),
            ("/", a.wrapping_div(b)), ("%", a.wrapping_rem(b))];
        let truths = [("<", a < b), ("<=", a <= b), (">", a > b), (">=", a >= b), ("==", a == b), ("!=", a != b)];
        for right in ["b".into(), format!("({b})")] {
            let locals = format!("local integer a = {a}\nlocal integer b = {b}\n");
            for (operator, result) in numbers {
                let main = format!("{locals}call BJDebugMsg(I2S(a {operator} {right}))");
                prop_assert_eq!(printed("", &main), [result.to_string()]);
            }
            for (operator, truth) in truths {
                let main = format!("{locals}call BJDebugMsg(I2S(IntegerTertiaryOp(a {operator} {right}, 1, 0)))");
                prop_assert_eq!(printed("", &main), [u8::from(truth).to_string()]);
            }
        }
    }

    #[test]
    fn counting_loops_turn_as_often_as_they_should(start in -5..5i32, end in -5..5i32, inclusive: bool, constant: bool) {
        let (test, limit) = (if inclusive { ">" } else { ">=" }, if constant { end.to_string() } else { "end".into() });
        let main = format!("local integer i = {start}\nlocal integer end = {end}\nloop\nexitwhen i {test} {limit}
            call BJDebugMsg(I2S(i))\nset i = i + 1\nendloop");
        prop_assert_eq!(printed("", &main), (start..end + i32::from(inclusive)).map(|i| i.to_string()).collect::<Vec<_>>());
    }

    #[test]
    fn damaged_scripts_never_panic(cut in 0..600usize, length in 0..20usize, junk in "[ -~\n]{0,3}") {
        let mut damaged = include_str!("../benches/programs/arrays.j").replace("function main", "function other");
        damaged.replace_range(cut..cut + length, &junk);
        prop_assert!(try_run(damaged.as_bytes()).unwrap_err().starts_with("a.j:"));
    }
}
