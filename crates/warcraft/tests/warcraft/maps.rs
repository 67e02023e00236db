//! A map's files, in the forms that editors have saved them.

use riser_warcraft::{Class, Placement, Point, TypeId, World};

use crate::files::{self, Bytes, open, script};

fn deck(x: f32) -> Placement {
    Placement::new(TypeId(*b"DTrx"), Point::new(x, 64.0), 0.0)
}

#[test]
fn placements_read_alike_with_and_without_skin_ids_whatever_the_info_says() {
    for (format, with_skins) in [(25, false), (25, true), (31, false), (31, true)] {
        let placed = files::placements(&[deck(1.0), deck(2.0)], with_skins);
        let map = open(&[("war3map.w3i", &files::info(format, "")), ("war3map.doo", &placed)]).unwrap();
        assert_eq!(*map.placements, [deck(1.0), deck(2.0)]);
    }
}

#[test]
fn info_is_read_by_its_own_version() {
    let strings = "\u{feff}STRING 7\r\n// a note\r\n{\r\nThe Lift\r\n}\r\n";
    for format in [18, 25, 28, 31] {
        let map = open(&[
            ("war3map.w3i", &files::info(format, "TRIGSTR_007")),
            ("war3map.wts", strings.as_bytes()),
        ]);
        let info = map.unwrap().info;
        assert_eq!((info.format, &*info.name, &*info.author), (format, "The Lift", "Riser"));
    }
}

#[test]
fn the_script_may_be_at_either_path_and_must_be_at_one() {
    let start =
        |name, text: &[u8]| World::start(&open(&[(name, text)]).unwrap()).map_err(|error| error.to_string());
    assert!(start(r"scripts\war3map.j", &script("", "")).unwrap().main_finished());
    assert!(start("war3map.w3i", &files::info(25, "")).err().unwrap().contains("has no script"));
    assert!(start("war3map.lua", b"function main() end").err().unwrap().contains("Lua"));
}

#[test]
fn what_the_script_creates_is_not_placed_twice() {
    let placed = files::placements(&[Placement { scripted: true, ..deck(0.0) }, deck(512.0)], false);
    let script = script("", "call CreateDestructable('DTrx', 0, 64, 270, 1, 0)");
    let map = open(&[("war3map.j", &script), ("war3map.doo", &placed)]).unwrap();
    assert_eq!(World::start(&map).unwrap().elevators().len(), 2);
    assert_eq!(World::without_script(&map).elevators().len(), 2);
}

#[test]
fn a_deck_lifts_a_unit_as_a_destructable_and_not_as_a_doodad() {
    let custom = |base, id| Bytes::default().words(&[2, 0, 1]).raw(base).raw(id).words(&[0]).0;
    let raised = |id: &[u8; 4], x| Placement::new(TypeId(*id), Point::new(x, 0.0), 90.0);
    let map = open(&[
        ("war3map.j", &script("", "")),
        ("war3map.w3b", &custom("DTrx", "B000")),
        ("war3map.w3d", &custom("DTrx", "D000")),
        ("war3map.doo", &files::placements(&[raised(b"B000", 0.0), raised(b"D000", 512.0)], false)),
    ]);
    let world = World::start(&map.unwrap()).unwrap();
    assert_eq!(world.objects_of(Class::Doodad).count(), 1);
    assert_eq!([0.0, 512.0].map(|x| world.support_height(Point::new(x, 0.0))), [90.0, 0.0]);
}

#[test]
fn a_cut_off_file_is_named_with_the_place() {
    let placed = files::placements(&[deck(0.0)], false);
    for length in 4..placed.len() - 8 {
        let error = open(&[("war3map.j", b""), ("war3map.doo", &placed[..length])]).unwrap_err().to_string();
        assert!(error.starts_with("test.w3x:war3map.doo: cut off at byte"), "{error}");
    }
}

#[test]
fn the_betas_placements_have_no_life_and_no_height() {
    let record = Bytes::default().raw("W3do").words(&[6, 7, 1]).raw("DTrx").words(&[0]);
    let record = record.reals(&[1.0, 64.0, -1e6, 270f32.to_radians(), 1.0, 1.0, 1.0]).raw([2]);
    let map = open(&[("war3map.w3i", &files::info(18, "")), ("war3map.doo", &record.words(&[9, 0, 0]).0)]);
    assert_eq!(*map.unwrap().placements, [deck(1.0)]);
}
