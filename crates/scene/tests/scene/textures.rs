use riser_frame::Texture;

use super::*;

fn missing(report: &Report) -> Vec<&str> {
    report.missing().map(|file| file.name.as_str()).collect()
}

#[test]
fn a_texture_repeats_only_along_the_axes_that_wrap() {
    // The first pixel lies 15/32 of a texel before the first texel's centre.
    for (flags, first) in [("", 0), ("WrapHeight", 0), ("WrapWidth", 120)] {
        let text = painted(&["halves.tga"], &[""], "").replace(r#"tga""#, &format!(r#"tga", {flags}"#));
        assert_eq!(pixel(&mut game().stage(&[&text]), 0, 16), [first; 3], "{flags}");
    }
}

#[test]
fn a_path_is_found_in_any_case_and_by_another_extension() {
    let studio = game();
    studio.paint("Units/Knight.BLP", &[[1, 2, 3, 255]]);
    let text = painted(&[r"UNITS\knight.tga", "unused.blp"], &[""], "");
    assert_eq!(studio.center(&text), [1, 2, 3]);
    assert_eq!(missing(&studio.report(&text)), [""; 0]);
}

#[test]
fn an_empty_path_is_white() {
    assert_eq!(game().center(&painted(&[""], &[""], "")), [255; 3]);
}

#[test]
fn each_actor_wears_its_teams_color_under_a_blended_skin() {
    let studio = game();
    studio.paint("skin.tga", &[[0; 4], [9, 9, 9, 255]]);
    let text = painted(&["ReplaceableId 1", "skin.tga"], &["", "FilterMode Blend, static TextureID 1"], "");
    let mut stage = studio.stage(&[&text]);
    for (team, color) in [
        ("0", [255, 4, 2]),
        ("Blue", [0, 66, 255]),
        ("light blue", [126, 191, 241]),
        ("23", [164, 111, 51]),
        ("27", [46, 45, 46]),
    ] {
        stage.actors[0].team = team.parse().unwrap();
        assert_eq!([pixel(&mut stage, 2, 16), pixel(&mut stage, 30, 16)], [color, [9; 3]], "{team}");
    }
    let colors: std::collections::HashSet<_> =
        (0..24).map(|player| Team::of_player(player).color()).collect();
    assert_eq!((colors.len(), "beige".parse::<Team>()), (24, Err(UnknownTeam)));
}

#[test]
fn team_glow_is_a_soft_spot_that_adds_nothing_at_its_rim() {
    let mut stage = game().stage(&[&painted(&["ReplaceableId 2"], &["FilterMode Additive"], "")]);
    stage.actors[0].team = Team::of_player(1);
    let [middle, aside, corner] = [(16, 16), (24, 16), (0, 0)].map(|(x, y)| pixel(&mut stage, x, y));
    assert!(
        middle[2] > 220 && (110..200).contains(&aside[2]) && middle[0] == 100 && corner == GREY,
        "{middle:?} {aside:?}"
    );
    let clear = drawn(&Frame { background: None, ..recorded(&mut stage) });
    assert!(clear.pixel(0, 0) == [0; 4] && clear.pixel(16, 16)[2] == 255 && clear.pixel(16, 16)[3] > 120);
}

#[test]
fn replaceable_ids_have_the_games_paths() {
    for (id, path) in [
        (1, "TeamColor/TeamColor03"),
        (2, "TeamGlow/TeamGlow03"),
        (11, "Cliff/Cliff0"),
        (31, "LordaeronTree/LordaeronSummerTree"),
        (32, "AshenvaleTree/AshenTree"),
        (33, "BarrensTree/BarrensTree"),
        (34, "NorthrendTree/NorthTree"),
        (35, "Mushroom/MushroomTree"),
        (36, "RuinsTree/RuinsTree"),
        (37, "OutlandMushroomTree/MushroomTree"),
    ] {
        let studio = game();
        studio.paint(&format!("ReplaceableTextures/{path}.blp"), &[[id, 2, 3, 255]]);
        let text = painted(&["red.tga"], &[""], "").replace("Image", &format!("ReplaceableId {id}, Image"));
        let mut stage = studio.stage(&[&text]);
        stage.actors[0].team = Team::of_player(3);
        assert_eq!(center(&mut stage), [id, 2, 3]);
    }
}

#[test]
fn an_id_without_a_path_gets_a_stand_in_unless_the_actor_replaces_it() {
    for id in [8, 21, 99] {
        let text = painted(&[&format!("ReplaceableId {id}")], &[""], "");
        let warnings = game().report(&text).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(&format!("texture {id} ")), "{warnings:?}");
        let mut stage = game().stage(&[&text, &text]);
        shift(&mut stage, 1, Vec3::Y * 24.0 + Vec3::X * 0.1);
        stage.actors[1].replace_texture(id, Arc::new(Texture::flat([7; 4])));
        assert_eq!([center(&mut stage), pixel(&mut stage, 30, 16)], [[168, 163, 153], [7; 3]]);
    }
}

#[test]
fn an_emitters_replaceable_id_beats_its_texture() {
    let mut stage = game().stage(&[&model(&["green.tga"], &puff("TextureID 0, ReplaceableId 1"))]);
    stage.actors[0].team = Team::of_player(1);
    assert_eq!(center(&mut stage), [0, 66, 255]);
}

#[test]
fn stand_ins_are_neutral_on_solids_and_soft_on_the_rest() {
    let seen = |text: &str| [(16, 16), (0, 0)].map(|(x, y)| pixel(&mut game().stage(&[text]), x, y));
    let layer = |mode: &str| painted(&[r"Textures\Gone.blp"], &[&format!("FilterMode {mode}")], "");
    assert_eq!(missing(&game().report(&layer("None"))), [r"Textures\Gone.blp"]);
    assert_eq!([seen(&layer("None")), seen(&layer("Transparent"))], [[[168, 163, 153]; 2]; 2]);
    for (mode, middles) in
        [("Blend", 150..200), ("Additive", 200..250), ("Modulate", 50..90), ("Modulate2x", 50..90)]
    {
        let [middle, corner] = seen(&layer(mode));
        assert!(middles.contains(&middle[0]) && corner == GREY, "{mode}: {middle:?} {corner:?}");
    }
    // One cell of an atlas gets a whole spot, in the hue that its name suggests.
    let [middle, _] = seen(&model(&["Blue_Glow2.blp"], &puff("Additive, TextureID 0, Rows 8, Columns 8")));
    assert!(middle[2] > 200 && middle[0] < 170, "{middle:?}");
}

#[test]
fn a_damaged_texture_is_named_and_stood_in_for() {
    let studio = game();
    studio.write("cut.blp", b"BLP1\0\0\0\0");
    let text = painted(&["cut.blp"], &[""], "");
    let warnings = studio.report(&text).warnings;
    assert!(warnings.len() == 1 && warnings[0].contains("cut.blp: the texture is cut off"), "{warnings:?}");
    assert_eq!(studio.center(&text), [168, 163, 153]);
}
