//! For each code, a file that trips it and a near twin that does not.

mod levels;
mod maps;
mod models;
mod repairs;

use std::fs;

use riser_assets::SearchPath;
use riser_check::{Checker, Code, Finding, Input, Options};

type Files = Vec<(&'static str, Vec<u8>)>;

/// A code, the files that trip it, and files that do not.
type Case = (Code, [Files; 2]);

fn findings(files: &Files, options: Options) -> Vec<Finding> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let (checker, inputs) =
        (Checker::new(options), Input::list(folder.path(), &SearchPath::default()).unwrap());
    inputs.iter().flat_map(|input| checker.check(input).findings).collect()
}

fn playing() -> Options {
    Options { play: true, ..Options::default() }
}

/// The text with the first `old` replaced.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no {old:?}");
    text.replacen(old, new, 1)
}

fn assert_cases(cases: Vec<Case>) {
    let mut failures = Vec::new();
    for (code, twins) in cases {
        for (files, should_trip) in twins.iter().zip([true, false]) {
            let mut options = playing();
            let is_original = matches!(code, Code::StairsOverflow | Code::StairsExtraHeight);
            options.wishes.engine = is_original.then_some(riser_doom::Engine::Vanilla);
            let found = findings(files, options);
            let trips = |code| found.iter().any(|finding| finding.code == code);
            if trips(code) != should_trip || code != Code::Unreadable && trips(Code::Unreadable) {
                let found: Vec<_> = found.iter().map(Finding::to_string).collect();
                failures.push(format!("{code} should trip: {should_trip}; found {found:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn no_code_lacks_its_cases() {
    let cases = [models::cases(), maps::cases(), levels::cases()].concat();
    let lacking: Vec<_> = Code::ALL.iter().filter(|&code| cases.iter().all(|case| case.0 != *code)).collect();
    assert!(lacking.is_empty(), "{lacking:?}");
}
