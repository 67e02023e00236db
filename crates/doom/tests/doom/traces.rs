//! Every tic of every recorded case.

use std::fs::{read_dir, read_to_string};
use std::path::Path;

use riser_doom::{Plan, Profile, Row, Run, Tics};
use serde_json::{Value, json};

use crate::sketch::{case_bytes, cases, level};

fn check(path: &Path) {
    let name = path.file_stem().unwrap().to_str().unwrap();
    let case: Value = serde_json::from_str(&read_to_string(path).unwrap()).unwrap();
    let list = |key| case[key].as_array().unwrap().iter();
    let word = |key| case[key].as_str().unwrap();
    let profile = Profile {
        engine: word("profile").parse().unwrap(),
        game: word("game").parse().unwrap(),
        compat: list("compat").map(|option| option.as_str().unwrap().parse().unwrap()).collect(),
    };
    let plan = Plan {
        uses: list("activations")
            .map(|it| format!("{}@{}", it["line"], it["tic"]).parse().unwrap())
            .collect(),
        tics: Some(Tics(case["tics"].as_u64().unwrap() as u32)),
        player: case["blocker"] == true,
        trace: true,
    };
    let level = level(case_bytes(name));
    let run = level.run(&profile, &plan).unwrap();

    let rounded = |row: &str| -> Vec<_> {
        row.split(',').map(|n| (n.parse::<f64>().unwrap() * 65536.0).round()).collect()
    };
    let trace = read_to_string(path.with_extension("csv")).unwrap();
    assert_eq!(trace.lines().next(), Some(Row::CSV_HEADER));
    for (ours, theirs) in run.heights.iter().zip(trace.lines().skip(1)) {
        assert!(rounded(&ours.to_string()) == rounded(theirs), "{name}: {ours} instead of {theirs}");
    }
    assert_eq!(run.heights.len(), trace.lines().count() - 1, "{name}");
    let started = run.activations.iter().map(|it| json!(it.started));
    assert!(started.eq(list("activations").map(|it| it["started"].clone())), "{name}");
    assert_eq!(json!(run.still_moving), case["still_moving"], "{name}");
    if plan.player {
        assert_eq!(json!(run.player_health), case["player_health"], "{name}");
    }

    let untraced = level.run(&profile, &Plan { trace: false, ..plan }).unwrap();
    assert_eq!(untraced, Run { heights: Vec::new(), ..run }, "{name}");
}

#[test]
fn heights_match_the_engines() {
    let paths = read_dir(cases()).unwrap().map(|entry| entry.unwrap().path());
    let checked = paths.filter(|path| path.extension() == Some("json".as_ref())).inspect(|path| check(path));
    assert_eq!(checked.count(), 223);
}
