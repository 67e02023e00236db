//! What a mapper is told.

use riser_doom::{
    Compat, Engine, Error, Game, LineId, Refusal, Remark, SectorId, Stop, Tag, Tics, Use, Wad, Wishes,
};

use crate::sketch::{HALL, case_bytes, doom, level, sketch, staircase, wad};

#[test]
fn the_example_has_four_sound_staircases_and_a_broken_one() {
    let level = level(HALL);
    let explanation = level.explain(&level.choose(&Wishes::default()).unwrap()).unwrap();
    let tops = explanation.staircases.iter().map(|stairs| stairs.steps().last().unwrap().end.unwrap());
    assert_eq!(tops.collect::<Vec<_>>(), [128.0, 112.0, 104.0, -96.0, 48.0]);
    assert!(matches!(explanation.staircases[0].flights[0].stop, Stop::Landing { sector: SectorId(1), .. }));
    assert_eq!(explanation.staircases[0].tics, Some(Tics(128)));
    assert!(include_str!("../../../../docs/stairs.md").contains(&explanation.staircases[4].to_string()));

    let json = serde_json::to_value(&explanation).unwrap();
    assert_eq!(json["engine"], "gzdoom");
    assert_eq!(json["staircases"][4]["flights"][0]["stop"]["kind"], "faces_away");
}

#[test]
fn each_fault_is_named() {
    for (case, words) in [
        ("gz_flipped_updoom", "sector 2 is next, but line 10 faces the wrong way"),
        ("gz_flat_change_updoom", "its floor is FLAT10 and the stairs need FLAT1"),
        ("gz_unflagged", "line 10 lacks the two-sided flag"),
        ("gz_no_alternation", "its special is 26 and the stairs need 27"),
        ("gz_ring_updoom", "leads back to sector 0"),
        ("gz_basic_updoom", "no line leads on from sector 4"),
        ("gz_leak", "sector 5 runs alongside the stairs"),
        ("gz_uneven", "sector 3 starts beyond its target"),
        ("gz_ceiling", "sector 2 aims at 24, but its ceiling stops it at 20"),
        ("gz_reset_midway", "the reset turns sector 0 back at 6"),
        ("gz_link_squeezed", "sector 1 never arrives"),
        ("gz_speed_0", "Nothing moves: the speed is 0"),
    ] {
        let text = staircase(case, &doom(Engine::GzDoom)).to_string();
        assert!(text.contains(words), "{case}: {text}");
    }
}

#[test]
fn a_line_that_moves_nothing_says_why() {
    let refusal = |namespace, trigger, engine| {
        level(sketch(namespace, trigger, &["id = 1;"], &[]))
            .staircase(LineId(0), &doom(engine))
            .unwrap()
            .refusal
    };
    assert_eq!(
        refusal("doom", "special = 7; id = 2;", Engine::Vanilla),
        Some(Refusal::NoSuchTag { tag: Tag(2) })
    );
    assert_eq!(refusal("doom", "special = 7;", Engine::Boom), Some(Refusal::TagZero));
    assert_eq!(refusal("doom", "special = 7;", Engine::GzDoom), Some(Refusal::NoBackSector));
    assert_eq!(refusal("zdoom", "special = 217; arg0 = 1;", Engine::GzDoom), Some(Refusal::NoGesture));
}

#[test]
fn defaults_follow_the_map() {
    let chosen = |bytes: Vec<u8>, engine| {
        level(bytes).choose(&Wishes { engine, ..Wishes::default() }).unwrap().profile
    };
    assert_eq!(chosen(case_bytes("doom_type_7"), None), doom(Engine::Vanilla));
    assert_eq!(chosen(case_bytes("boom_gen_early"), None), doom(Engine::Boom));
    assert_eq!(chosen(case_bytes("gz_basic_up"), None), doom(Engine::GzDoom));
    assert_eq!(chosen(case_bytes("gz_basic_up"), Some(Engine::Vanilla)).game, Game::Hexen);
    assert_eq!(chosen(case_bytes("mbfcomp_skip_tag"), Some(Engine::Mbf)).compat, [Compat::CompStairs]);
    let heretic = sketch("zdoomtranslated", "", &["texturefloor = \"floor04\";"], &[]);
    assert_eq!(chosen(heretic.into(), None).game, Game::Heretic);
}

#[test]
fn engines_are_grouped_by_what_they_build() {
    let versions = |case| {
        let level = level(case_bytes(case));
        level.compare(&level.choose(&Wishes::default()).unwrap()).unwrap().verdicts.remove(0).versions
    };
    assert_eq!(versions("doom_type_7").len(), 1);
    let [original, fixed] = versions("doom_skip_tag").try_into().unwrap();
    assert!(original.staircase.unwrap().remarks.contains(&Remark::Overlooked { sector: SectorId(1) }));
    assert_eq!(fixed.profiles, [Engine::GzDoom, Engine::Boom, Engine::Mbf, Engine::Mbf21].map(doom));
    assert_eq!(fixed.difference.map(|it| (it.tic, it.sector)), Some((Tics(0), SectorId(1))));
    assert_eq!(versions("boom_type_256")[1].staircase, None);
}

#[test]
fn errors_list_the_valid_choices() {
    let says = |error: Error, words: &str| assert!(error.to_string().contains(words), "{error}");
    let hall = level(HALL);
    says(Wad::read(wad(&[])).unwrap().levels().next().unwrap().unwrap_err(), "no maps");
    says(Wad::read("hello").unwrap_err(), "a WAD, a PK3");
    says(Wad::read(HALL).unwrap().level("e1m1").unwrap_err(), "the maps are MAP01");
    says(hall.staircase(LineId(9999), &doom(Engine::GzDoom)).unwrap_err(), "are lines 0, 1, 2, 3, 4");
    says(hall.staircase(LineId(0), &doom(Engine::Boom)).unwrap_err(), "it can be by GZDoom");
    says("zandronum".parse::<Engine>().unwrap_err(), "gzdoom, vanilla, boom201, boom, mbf, mbf21");
    says("7@soon".parse::<Use>().unwrap_err(), "LINE@TIC");
}
