//! Times each program of `programs/` beside its twin in Lua: `cargo bench -p riser-jass`. Needs `lua5.4`.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use riser_jass::{Console, Source};

const ROUNDS: usize = 7;

fn timed(run: impl FnOnce() -> Vec<u8>) -> (Duration, Vec<u8>) {
    let start = Instant::now();
    let printed = run();
    (start.elapsed(), printed)
}

fn jass(path: &Path) -> Vec<u8> {
    let mut printed = Vec::new();
    let source = Source::new(path.display().to_string(), &fs::read(path).expect("the program exists"));
    Console::run(&[source], |line| printed.extend([line, b"\n"].concat())).expect("the program compiles");
    printed
}

fn lua(path: &Path) -> Vec<u8> {
    Command::new("lua5.4").arg(path).output().expect("lua5.4 is installed").stdout
}

fn main() {
    for name in ["calls", "loops", "arrays", "strings", "hashtables"] {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs").join(name);
        let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
        for _ in 0..ROUNDS {
            let jass = timed(|| jass(&stem.with_extension("j")));
            let lua = timed(|| lua(&stem.with_extension("lua")));
            assert_eq!(jass.1, lua.1, "the two {name} programs disagree");
            (ours, theirs) = (ours.min(jass.0), theirs.min(lua.0));
        }
        println!("{name:<11} JASS {ours:>8.1?}  Lua {theirs:>8.1?}  {:.2}x", theirs.div_duration_f64(ours));
    }
}
