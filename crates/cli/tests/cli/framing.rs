//! What is chosen when nothing is asked for.

use super::*;

#[track_caller]
fn fills(outline: Option<[u32; 4]>, [width, height]: [u32; 2]) {
    let [left, top, right, bottom] = outline.expect("nothing shows");
    let share = f32::max((right - left) as f32 / width as f32, (bottom - top) as f32 / height as f32);
    assert!(share > 0.78 && left > 0 && top > 0 && right < width && bottom < height, "{outline:?}");
    assert!(
        (left + right).abs_diff(width) < width / 10 && (top + bottom).abs_diff(height) < height / 10,
        "{outline:?}"
    );
}

fn picture_of(text: String, options: &str) -> RgbaImage {
    Desk::new().with("a.mdl", text).picture(format!("a.mdl {options}").trim())
}

#[test]
fn the_model_fills_the_picture_whatever_its_stored_extent_size_or_place() {
    let wrong = r#"Anim "Stand" { Interval { 0, 1000 }, MinimumExtent { 900, 900, 900 }, MaximumExtent { 901, 901, 901 } }"#;
    for tracks in [
        "",
        "Scaling { Linear, 0: { 0.01, 0.01, 0.01 } }",
        "Translation { Linear, 0: { -7000, 0, 3000 } } Scaling { Linear, 0: { 50, 50, 50 } }",
    ] {
        fills(outline(&picture_of(square(wrong, tracks, ""), "--size 200x100")), [200, 100]);
    }
}

#[test]
fn geometry_that_does_not_show_does_not_count() {
    let huge = |layer: &str, more: &str| {
        let geoset = "Geoset { Vertices { { -5, -900, 900 }, { -5, -900, -900 }, { -5, 3000, 0 } } Faces { Triangles { { 0, 1, 2 } } } MaterialID 1 }";
        square(STAND, "", &format!("{geoset} {more}")).replace(
            "Layer { Unshaded } }",
            &format!("Layer {{ Unshaded }} }} Material {{ Layer {{ {layer} }} }}"),
        )
    };
    for text in [
        huge("", "GeosetAnim { static Alpha 0, GeosetId 1 }"),
        huge("FilterMode Additive", "GeosetAnim { static Color { 0, 0, 0 }, GeosetId 1 }"),
    ] {
        fills(outline(&picture_of(text, "--size 100")), [100, 100]);
    }
}

#[test]
fn the_frame_holds_the_whole_sequence() {
    let text =
        square(STAND, "Translation { Linear, 0: { 0, 0, 0 }, 500: { 0, 0, 60 }, 1000: { 0, 0, 0 } }", "");
    let [low, high] = [0, 500]
        .map(|time| outline(&picture_of(text.clone(), &format!("--size 100 --time {time}"))).unwrap());
    fills(Some([low[0].min(high[0]), high[1], low[2].max(high[2]), low[3]]), [100, 100]);
}

#[test]
fn a_face_that_points_away_is_seen_from_behind() {
    fills(
        outline(&picture_of(square(STAND, "Rotation { Linear, 0: { 0, 0, 1, 0 } }", ""), "--size 100")),
        [100, 100],
    );
}

#[test]
fn effects_are_running_in_a_still_and_count_in_its_frame() {
    let jet = r#"ParticleEmitter2 "p" { Unshaded, static EmissionRate 60, LifeSpan 2, static Speed 50, ParticleScaling { 9, 9, 9 }, TextureID 0 }"#;
    let [left, top, right, bottom] =
        outline(&picture_of(square(STAND, "", jet), "--size 100 --time 0")).unwrap();
    assert!(bottom - top > 75 && right - left < 30, "{left} {top} {right} {bottom}");
}

fn chosen(sequences: &[&str], more: &str, options: &str) -> (String, u64) {
    let anims = sequences.iter().zip((0..).step_by(2000)).map(|(name, start)| {
        format!(
            r#"Anim "{name}" {{ Interval {{ {start}, {} }}, {} }}"#,
            start + 1200,
            if name.starts_with("Birth") { "NonLooping" } else { "" }
        )
    });
    let picture = &Desk::new()
        .with("a.mdl", square(&anims.collect::<String>(), "", more))
        .json(format!("render a.mdl --size 16 {options}").trim())["pictures"][0];
    (picture["sequence"].as_str().unwrap().into(), picture["time"].as_u64().unwrap())
}

#[test]
fn stand_is_chosen_unless_nothing_shows_in_it() {
    assert_eq!(chosen(&["Death", "Stand Ready", "Stand - 1"], "", ""), ("Stand - 1".into(), 0));
    assert_eq!(chosen(&["Death", "Walk", "stand01"], "", "").0, "stand01");
    assert_eq!(chosen(&["Death", "Spell"], "", "").0, "Spell");
    let late = "GeosetAnim { Alpha { DontInterp, 0: 0, 2000: 0, 2500: 1 } GeosetId 0 }";
    assert_eq!(chosen(&["Stand", "Birth"], late, ""), ("Birth".into(), 500));
}

#[test]
fn a_sequence_is_asked_for_by_number_name_or_tags() {
    let asked = ["1", "'ATTACK_-_2'", "attack", "'slam_attack'"]
        .map(|it| chosen(&["Attack Slam", "Idle", "Attack - 2"], "", &format!("-s {it}")).0);
    assert_eq!(asked, ["Idle", "Attack - 2", "Attack - 2", "Attack Slam"]);
}

#[test]
fn an_invisible_model_says_so() {
    let run = Desk::new()
        .with("a.mdl", square(STAND, "", "GeosetAnim { static Alpha 0 }"))
        .ok("render a.mdl --size 8");
    assert!(run.said.contains("a.mdl: nothing of the model shows"));
}
