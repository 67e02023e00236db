//! The example map.

use std::{fs, path::Path};

use riser_assets::SearchPath;
use riser_warcraft::{Corner, Happening, Map, Placement, Point, Report, Scenario, Time, TypeId, World};
use serde_json::json;

use crate::files::{self, Bytes};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bridge");
const WEST: &str = "1216,4864";
const EAST: &str = "2752,4864";

/// In `terrain.txt`, north is up: `^` hill, `.` grass, `,` road, `_` the gap's floor, `~` its stream.
fn corner(sign: u8) -> Corner {
    let (cliff_level, dip, ground_tile) = match sign {
        b'^' => (7, 0.0, 1),
        b'.' => (6, 0.0, 1),
        b',' => (6, 0.0, 0),
        b'_' => (4, 0.0, 2),
        _ => (4, 64.0, 2),
    };
    let height = 128.0 * f32::from(cliff_level - 2) - dip;
    Corner { height, cliff_level, ground_tile, water: (sign == b'~').then_some(236.0), ..Corner::default() }
}

fn binary_files() -> [(&'static str, Vec<u8>); 4] {
    let drawing = fs::read_to_string(Path::new(FOLDER).join("terrain.txt")).unwrap();
    let rows: Vec<Vec<Corner>> =
        drawing.lines().rev().map(|line| line.bytes().map(corner).collect()).collect();
    let (width, height) = (4 * (rows[0].len() - 1), 4 * (rows.len() - 1));
    let pathing = (0..width * height).map(|cell| {
        let (x, y) = (cell % width / 4, cell / width / 4);
        let is_bank = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .iter()
            .all(|&(x, y)| rows[y][x].cliff_level == 6);
        let is_bridge = (8..15).contains(&x) && (5..11).contains(&y);
        if is_bank || is_bridge { 0 } else { 2 }
    });
    let pathing = Bytes::default()
        .raw("MP3W")
        .words(&[0, width as u32, height as u32])
        .raw(pathing.collect::<Vec<_>>());
    let rune = |x, y| Placement::new(TypeId(*b"XOmr"), Point::new(x, y), 512.0);
    let runes = [rune(1216.0, 4752.0), rune(1216.0, 4976.0), rune(2752.0, 4752.0), rune(2752.0, 4976.0)];
    [
        ("war3map.w3i", files::info(25, "The Two-Plate Bridge")),
        ("war3map.w3e", files::terrain(Point::new(512.0, 3840.0), rows[0].len(), &rows.concat())),
        ("war3map.wpm", pathing.0),
        ("war3map.doo", files::placements(&runes, false)),
    ]
}

#[test]
fn the_binary_files_are_made_from_the_drawing() {
    for (name, bytes) in binary_files() {
        let path = Path::new(FOLDER).join(name);
        if std::env::var_os("RISER_WRITE_EXAMPLES").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        assert!(
            fs::read(path).unwrap() == bytes,
            "{name} is stale: run this test with RISER_WRITE_EXAMPLES=1"
        );
    }
}

fn bridge() -> Map {
    Map::open(FOLDER, &SearchPath::default()).unwrap()
}

fn play(steps: &[(&str, u32)]) -> Report {
    let enter = steps.iter().map(|(plate, time)| format!("{plate}@{time}").parse().unwrap()).collect();
    let paths = vec![format!("{WEST}:{EAST}").parse().unwrap()];
    Scenario { enter, paths, ..Scenario::default() }.run(&bridge()).unwrap()
}

fn moments(report: &Report, wanted: impl Fn(&Happening, Point) -> bool) -> Vec<f64> {
    let found = report.events.iter().filter(|event| wanted(&event.what, event.at.unwrap_or_default()));
    found.map(|event| event.time.seconds()).collect()
}

#[test]
fn it_begins_low_and_walled_in() {
    let report = play(&[]);
    assert!(report.main_finished && report.stopped_threads.is_empty() && report.not_simulated.is_empty());
    assert_eq!(report.elevators.iter().map(|deck| deck.height).collect::<Vec<_>>(), [384.0; 6]);
    assert_eq!(report.walls.iter().map(|wall| wall.closed).collect::<Vec<_>>(), [true; 10]);
    let options: Vec<_> = report.triggers.iter().map(|trigger| (&*trigger.name, &*trigger.option)).collect();
    assert_eq!(options, [("West_Plate", "--enter=1216,4864@1"), ("East_Plate", "--enter=2752,4864@1")]);
}

#[test]
fn a_plate_raises_its_half() {
    let report = serde_json::to_value(play(&[(WEST, 1)])).unwrap();
    let events = report["events"].as_array().unwrap();
    for expected in [
        json!({"time": 1.0, "kind": "death", "type": "DTfx", "x": 1216.0, "y": 4864.0}),
        json!({"time": 1.0, "kind": "sound", "file": r"Sounds\Click.wav", "x": 1216.0, "y": 4864.0}),
        json!({"time": 1.0, "kind": "animation", "type": "XOmr", "clip": "death", "x": 1216.0, "y": 4752.0}),
        json!({"time": 1.5, "kind": "level", "x": 1792.0, "y": 5120.0, "from": 2, "to": 3,
               "clip": "death second", "queued": "stand third"}),
        json!({"time": 1.5, "kind": "sound", "file": r"Sounds\Rumble.wav"}),
        json!({"time": 2.8, "kind": "wall", "x": 1600.0, "y": 5120.0, "closed": false}),
    ] {
        assert!(events.contains(&expected), "{expected} is not in {events:#?}");
    }
    assert!(!events.iter().any(|event| event["x"] == 2752.0));
    let heights: Vec<_> =
        report["elevators"].as_array().unwrap().iter().map(|deck| &deck["height"]).collect();
    assert_eq!(heights, [512.0, 512.0, 512.0, 384.0, 384.0, 384.0]);
}

#[test]
fn the_divider_opens_when_both_halves_have_finished_in_either_order() {
    for order in [[(WEST, 1), (EAST, 2)], [(EAST, 1), (WEST, 2)]] {
        let report = play(&order);
        let divider =
            |closed| moments(&report, |what, at| *what == Happening::Wall { closed } && at.x == 1984.0);
        assert_eq!((divider(true), divider(false)), (vec![2.8; 3], vec![3.8; 3]));
        assert_eq!(moments(&report, |what, _| matches!(what, Happening::Path { open: true, .. })), [3.8]);
    }
}

#[test]
fn a_spent_plate_does_nothing() {
    let report = play(&[(WEST, 1), (WEST, 5)]);
    assert_eq!(report.events.last().unwrap().to_string(), "   5.00 s  a unit steps in at 1216,4864");
    assert_eq!(report.triggers[0].runs, 1);
}

#[test]
fn a_trigger_is_found_however_it_is_typed_and_a_clone_goes_its_own_way() {
    let world = World::start(&bridge()).unwrap();
    for name in ["West_Plate", "west plate", "gg_trg_West_Plate"] {
        let mut copy = world.clone();
        copy.fire(name).unwrap();
        copy.run_until(Time::from_seconds(1.0));
        assert_eq!(copy.elevators()[0].height, 512.0);
    }
    assert_eq!(world.elevators()[0].height, 384.0);
    assert!(world.clone().fire("North").unwrap_err().to_string().ends_with("West_Plate, East_Plate"));
}
