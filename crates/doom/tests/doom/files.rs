//! Files as users have them.

use std::io::Cursor;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use riser_doom::{Engine, Error, LineId, Name, SideId, Wad, Warning, Wishes};

use crate::sketch::{HALL, case_bytes, doom, level, lump, lumps_of, pk3, wad};

fn names(wad: &Wad) -> Vec<&str> {
    wad.maps().map(Name::as_str).collect()
}

#[test]
fn udmf_reads_the_same_however_it_was_saved() {
    let clean = level(HALL);
    let utf16: Vec<_> = format!("\u{feff}{HALL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        HALL.to_uppercase(),
        HALL.replace('\n', "\r"),
        format!("\u{feff}{HALL}\0"),
        HALL.replace(" = ", "/**/="),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([utf16, [b"// caf\xe9\n", HALL.as_bytes()].concat()])
    {
        let level = level(bytes);
        assert_eq!(
            (level.lines(), level.sides(), level.sectors()),
            (clean.lines(), clean.sides(), clean.sectors())
        );
    }
}

#[test]
fn a_udmf_error_has_a_position() {
    let error = Wad::read("namespace = \"zdoom\";\nvertex { x = 1,5; }").unwrap().level("map01").unwrap_err();
    assert_eq!(error.to_string(), "MAP01: TEXTMAP line 2, column 15: expected \";\", found \",\"");
}

#[test]
fn a_pk3_offers_its_maps_folder_and_its_embedded_wads() {
    let members = [
        lump("Maps/castle.WAD", case_bytes("doom_type_7")),
        lump("more.wad", wad(&lumps_of("gz_leak", "E2M1"))),
    ];
    let wad = Wad::read(pk3(&members)).unwrap();
    assert_eq!(names(&wad), ["CASTLE", "E2M1"]);
    assert!(wad.levels().all(|level| level.unwrap().triggers(&doom(Engine::GzDoom)).count() == 1));
}

#[test]
fn a_zipped_mod_folder_reads_as_its_contents() {
    let wad = Wad::read(pk3(&[lump("mod/maps/map07.wad", case_bytes("doom_type_7"))])).unwrap();
    assert_eq!(wad.level("MAP07").unwrap().lines(), level(case_bytes("doom_type_7")).lines());
}

#[test]
fn a_pwad_offers_only_its_own_maps() {
    let mut stack =
        Wad::read(wad(&[lumps_of("doom_type_7", "MAP01"), lumps_of("doom_type_7", "MAP02")].concat()))
            .unwrap();
    stack.add(Cursor::new(wad(&lumps_of("doom_type_8", "map02")))).unwrap();
    assert_eq!(names(&stack), ["MAP02"]);
    assert_eq!(stack.level("MAP02").unwrap().triggers(&doom(Engine::Vanilla)).next().unwrap().special, 8);
}

#[test]
fn broken_references_warn_and_keep_the_numbering() {
    let mut lumps = lumps_of("doom_type_7", "MAP01");
    lumps.iter_mut().find(|lump| lump.0 == "LINEDEFS").unwrap().1[12..14]
        .copy_from_slice(&9000u16.to_le_bytes());
    let (broken, sound) = (level(wad(&lumps)), level(case_bytes("doom_type_7")));
    assert_eq!(broken.warnings(), [Warning::MissingSide { line: LineId(0), side: SideId(9000) }]);
    assert_eq!(broken.lines()[1..], sound.lines()[1..]);
}

#[test]
fn a_cut_off_wad_is_an_error() {
    let bytes = case_bytes("doom_type_7");
    for length in [4, 12, bytes.len() / 2, bytes.len() - 1] {
        assert!(matches!(Wad::read(&bytes[..length]), Err(Error::Damaged(_))));
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn damage_never_panics(
        case in select(&["doom_type_7", "gz_link_both", "gz_floor3d_driven", "gz_udmf_moreids"]),
        damage in prop::collection::vec(any::<(Index, u8)>(), 1..20),
    ) {
        let mut bytes = case_bytes(case);
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        for level in Wad::read(bytes).iter().flat_map(Wad::levels).flatten() {
            let explanation = level.explain(&level.choose(&Wishes::default()).unwrap()).unwrap();
            prop_assert!(explanation.to_string().starts_with(level.name().as_str()));
        }
    }
}
