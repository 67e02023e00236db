//! Faults that users have reported in ports and tools.

use riser_doom::{Compat, Engine, Format, Game, LineId, Numbering, Plan, Profile, Stop, Wad, Warning};

use crate::sketch::{built, case_bytes, doom, level, lumps_of, sketch, wad};

const SWITCH: &str = "special = 7; id = 1;";
const BY_MARKERS: &str = "special = 27; arg0 = 1; arg1 = 8; arg2 = 8; playeruse = true;";
const FIRST: &str = "id = 1;";

fn marker_engines() -> [Profile; 2] {
    [doom(Engine::GzDoom), Profile::new(Engine::Vanilla, Game::Hexen)]
}

/// <https://github.com/viti95/FastDoom/issues/107>
#[test]
fn one_switch_raises_two_flights() {
    let text =
        sketch("doom", SWITCH, &["", FIRST, "", "", "", FIRST, "", ""], &[(1, 2), (2, 3), (5, 6), (6, 7)]);
    for profile in Profile::all_for(&level(text.as_str()), Game::Doom) {
        let stops_scanning = profile == doom(Engine::Mbf).with(Compat::CompStairs);
        let second = if stops_scanning { [0.0; 3] } else { [8.0, 16.0, 24.0] };
        assert_eq!(
            built(&text, &profile),
            [&[0.0, 8.0, 16.0, 24.0, 0.0], second.as_slice()].concat(),
            "{profile}"
        );
    }
}

/// <https://github.com/fabiangreffrath/woof/pull/254>
#[test]
fn only_the_original_scan_misses_a_flight() {
    let text = sketch("doom", SWITCH, &["", FIRST, "", FIRST, "", "", "", "", ""], &[(1, 8), (3, 4)]);
    assert_eq!(built(&text, &doom(Engine::Vanilla)), [0., 8., 0., 0., 0., 0., 0., 0., 16.]);
    assert_eq!(built(&text, &doom(Engine::Boom)), [0., 8., 0., 8., 16., 0., 0., 0., 16.]);
}

/// <https://github.com/ZDoom/gzdoom/commit/6ec30761c6c62ca830cac2d1ed787d8eb5361fcd>
#[test]
fn a_moving_neighbor_doubles_a_step_under_the_original_rules() {
    let text = sketch("doom", SWITCH, &[FIRST, "", ""], &[(0, 1), (1, 0), (1, 2)]);
    assert_eq!(built(&text, &doom(Engine::Vanilla)), [8.0, 16.0, 32.0]);
    assert_eq!(built(&text, &doom(Engine::GzDoom).with(Compat::CompatStairs)), [8.0, 16.0, 32.0]);
    assert_eq!(built(&text, &doom(Engine::GzDoom)), [8.0, 16.0, 24.0]);
}

/// <https://github.com/ZDoom/gzdoom/issues/212>
#[test]
fn a_marked_flight_simply_ends() {
    let text = sketch(
        "hexen",
        BY_MARKERS,
        &["id = 1; special = 27;", "special = 26;", "special = 27;"],
        &[(0, 1), (1, 2)],
    );
    for profile in marker_engines() {
        assert_eq!(built(&text, &profile), [8.0, 16.0, 24.0]);
    }
}

/// <https://github.com/ZDoom/gzdoom/commit/2c75e2cac9211f8db128240c5856a1ad5a3383a0>
#[test]
fn each_sector_of_a_marked_ring_moves_once() {
    let sectors = ["id = 1; special = 27;", "special = 26;", "special = 27;", "special = 26;"];
    let text = sketch("hexen", BY_MARKERS, &sectors, &[(0, 1), (1, 2), (2, 3), (3, 0)]);
    let [gzdoom, hexen] = marker_engines();
    assert_eq!(built(&text, &gzdoom), [8.0, 16.0, 24.0, 32.0]);
    assert_eq!(built(&text, &hexen), [8.0, 16.0, 24.0, 16.0]);
    assert!(matches!(level(text).staircase(LineId(0), &gzdoom).unwrap().flights[0].stop, Stop::Ring { .. }));
}

/// <https://github.com/viciious/d32xr/issues/4>. Flats and types cannot change, as play only borrows the level.
#[test]
fn crushing_follows_a_stated_rule() {
    let level = level(case_bytes("doom_slow_player"));
    let line = level.triggers(&doom(Engine::Vanilla)).next().unwrap().line;
    let plan = Plan { uses: vec![line.0.to_string().parse().unwrap()], player: true, ..Plan::default() };
    let hurts =
        |game| !level.run(&Profile::new(Engine::Vanilla, game), &plan).unwrap().player_health.is_empty();
    assert_eq!([Game::Doom, Game::Strife, Game::Heretic].map(hurts), [true, true, false]);
}

/// <https://github.com/fragglet/wadptr/issues/15>
#[test]
fn the_format_is_decided_for_each_map() {
    let maps = [("doom_type_7", "MAP01"), ("hexen_basic_up", "MAP02"), ("gz_udmf_large", "MAP03")];
    let wad = Wad::read(wad(&maps.map(|(case, name)| lumps_of(case, name)).concat())).unwrap();
    let levels: Vec<_> = wad.levels().map(Result::unwrap).collect();
    assert!(levels.iter().map(|level| level.format()).eq([Format::Doom, Format::Hexen, Format::Udmf]));
    assert!(levels.iter().all(|level| level.warnings().is_empty()));
}

/// <https://github.com/ZDoom/gzdoom/issues/2626>
#[test]
fn numbers_are_read_by_namespace() {
    let read = |namespace| level(sketch(namespace, BY_MARKERS, &[FIRST], &[]));
    let triggers = |namespace| read(namespace).triggers(&doom(Engine::GzDoom)).count();
    assert_eq!(["doom", "hexen", "ZDoom", "dsda"].map(triggers), [0, 1, 1, 1]);
    let unknown = read("other");
    assert_eq!(unknown.numbering(), Numbering::Specials);
    assert_eq!(
        unknown.warnings(),
        [Warning::UnknownNamespace { namespace: "other".into(), read_as: "zdoom" }]
    );
}
