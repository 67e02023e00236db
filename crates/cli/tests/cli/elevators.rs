//! `riser elevators`, `riser jass`, and maps in `info` and `render`.

use super::*;

const BRIDGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bridge");
const FILES: [&str; 5] = ["war3map.doo", "war3map.j", "war3map.w3e", "war3map.w3i", "war3map.wpm"];
const WEST: &str = "--enter=1216,4864@1";

/// A desk with the example as the folder `bridge`, and packed with one model as `bridge.w3x`.
fn desk() -> Desk {
    let (files, model) =
        (FILES.map(|name| (name, fs::read(format!("{BRIDGE}/{name}")).unwrap())), plain_square());
    let members =
        files.iter().map(|(name, bytes)| (*name, &bytes[..])).chain([("flag.mdl", model.as_bytes())]);
    let desk = Desk::new().with("bridge.w3x", archive(&members.collect::<Vec<_>>()));
    files.iter().fold(desk, |desk, (name, bytes)| desk.with(&format!("bridge/{name}"), bytes))
}

fn script(main: &str) -> String {
    format!("function main takes nothing returns nothing\n{main}\nendfunction")
}

fn levels(run: &Value) -> Vec<u64> {
    run["elevators"].as_array().unwrap().iter().map(|deck| deck["level"].as_u64().unwrap()).collect()
}

#[test]
fn the_listing_offers_an_option_that_raises_the_bridge() {
    let desk = desk();
    let listing = desk.ok("elevators bridge");
    assert!(listing.text().contains("West_Plate") && listing.text().contains(&format!("try   {WEST}")));
    assert!(listing.said.contains("ElevatorPuzzle.mdx was not found: it needs War3x.mpq"));
    assert_eq!(levels(&desk.json("elevators bridge")), [2; 6]);
    assert_eq!(levels(&desk.json(&format!("elevators bridge {WEST}"))), [3, 3, 3, 2, 2, 2]);
    assert_eq!(levels(&desk.json(&format!("elevators bridge.w3x {WEST} --until 1.4"))), [2; 6]);
    assert_eq!(levels(&desk.json("elevators bridge.w3x --trigger east_plate")), [2, 2, 2, 3, 3, 3]);
}

#[test]
fn a_path_opens_once_both_halves_are_up() {
    let run = desk().ok(&format!("elevators bridge {WEST} --enter 2752,4864@3 --path 1216,4864:2752,4864"));
    assert!(run.text().contains("0.00 s  the way from 1216,4864 to 2752,4864 is blocked"));
    assert!(run.text().contains("4.80 s  the way from 1216,4864 to 2752,4864 is open"));
}

#[test]
fn the_plan_shows_levels_and_walls_and_keeps_names_as_text() {
    let desk = desk();
    let info = desk.read("bridge/war3map.w3i").into_iter().map(|byte| if byte == b'-' { b'<' } else { byte });
    let desk = desk.with("bridge/war3map.w3i", info.collect::<Vec<_>>());
    desk.ok(&format!("elevators bridge {WEST} --svg plan.svg"));
    let plan = String::from_utf8(desk.read("plan.svg")).unwrap();
    let counts = ["deck level2", "deck level3", "closed", "open", "curve"];
    assert_eq!(counts.map(|class| plan.matches(&format!("class=\"{class}\"")).count()), [3, 3, 10, 3, 6]);
    assert!(plan.contains("The Two&#60;Plate Bridge"));
}

#[test]
fn mistakes_are_named() {
    let desk = desk().with("lua/war3map.lua", "function main() end").with("empty/notes.txt", "");
    desk.refuses("elevators bridge --trigger North", "those that move elevators are West_Plate, East_Plate");
    desk.refuses("elevators bridge --enter 12", "write X,Y");
    desk.refuses("elevators bridge.w3x --svg bridge.w3x", "is also an input");
    desk.refuses("elevators lua", "Lua");
    desk.refuses("elevators empty", "not a Warcraft III map");
    desk.refuses("render bridge --sequence walk", "this is a Warcraft III map");
    desk.refuses("render bridge --time 1e11", "at most");
    desk.refuses(&format!("render BEACON {WEST}"), "the options for elevators need a Warcraft III map");
    assert!(desk.ok("elevators bridge --enter -5,-5").said.contains("-5,-5 is off the map"));
}

#[test]
fn info_describes_a_map_packed_or_not() {
    let desk = desk();
    let [folder, packed] = ["bridge", "bridge.w3x"].map(|map| desk.json(&format!("info {map}")));
    for info in [&folder, &packed] {
        assert_eq!([&info["kind"], &info["name"]], ["map", "The Two-Plate Bridge"]);
        assert_eq!([&info["counts"]["placements"], &info["terrain"]["corners"][0]], [4, 24]);
    }
    assert!(packed["files"].as_array().unwrap().iter().any(|file| file["name"] == "flag.mdl"));
}

#[test]
fn a_map_is_drawn_unless_its_models_are_sent_to_a_folder() {
    let desk = desk();
    let picture = |arguments: &str| desk.picture(&format!("{arguments} --size 64"));
    assert_eq!(picture("bridge"), picture("bridge.w3x"));
    assert_eq!(picture(&format!("bridge {WEST}")), picture(&format!("bridge {WEST} --time 9000")));
    assert_ne!(picture(&format!("bridge {WEST}")), picture(&format!("bridge {WEST} --time 2000")));
    assert_eq!(desk.ok("render bridge.w3x --size 16").text(), "bridge.png: 6 decks at 1.50 s\n");
    desk.ok("render bridge.w3x --size 16 -o models/");
    assert!(desk.path("models/flag.png").is_file());
}

#[test]
fn an_animation_with_no_steps_tries_the_plates() {
    let film = &desk().json("render bridge --size 32 --fps 2 -o ride.gif")["pictures"][0];
    assert_eq!(film["steps"], serde_json::json!(["--enter=1216,4864@1.5", "--enter=2752,4864@4"]));
    assert!(film["frames"].as_u64().unwrap() > 12);
}

#[test]
fn scripts_run_as_one_and_print_their_lines() {
    let twice = "function Twice takes integer i returns integer\nreturn 2 * i\nendfunction";
    let main = script("call BJDebugMsg(I2S(Twice(21)) + \" \")\ncall PanCameraTo(0, 0)");
    let desk = Desk::new().with("twice.j", twice).with("main.j", main);
    let run = desk.ok("jass twice.j main.j");
    assert_eq!(run.text(), "42 \n");
    assert!(run.said.contains("PanCameraTo x1"));
    assert_eq!(desk.json("jass twice.j main.j")["output"][0], "42 ");
}

#[test]
fn a_bad_script_is_refused_and_a_stopped_one_fails() {
    let desk = Desk::new()
        .with("typo.j", script("local integer i = 1.5"))
        .with("zero.j", script("local integer i = 0\nset i = 1 / i"));
    desk.refuses("jass typo.j", "typo.j:2: expected integer");
    desk.refuses("jass absent.j", "absent.j");
    let run = desk.run("jass zero.j");
    assert!(run.status == 1 && run.said.contains("zero.j:3"), "{}", run.said);
}
