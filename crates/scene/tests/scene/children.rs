//! Attached and emitted models.

use glam::Vec4;
use riser_play::Looping;

use super::*;

/// A wall that is red for the first 200 ms of its sequence, and then in team colour.
fn flag() -> String {
    painted(&["red.tga", "ReplaceableId 1"], &["TextureID { DontInterp, 0: 0, 200: 1 }"], "")
}

const RED: [u8; 3] = [255, 0, 0];
const BLUE_TEAM: [u8; 3] = [0, 66, 255];

fn carrier(studio: &Studio, attachment: &str) -> Stage {
    studio.write("Props/flag.mdx", Document::read(flag().as_bytes()).unwrap().document.to_mdx());
    let mut stage = studio.stage(&[&model(
        &[],
        &format!(r#"Attachment "Hand Ref" {{ Path "props\flag.mdl", {attachment} }}"#),
    )]);
    stage.actors[0].team = Team::of_player(1);
    stage
}

fn over_time<const N: usize>(stage: &mut Stage, steps: [u64; N]) -> [[u8; 3]; N] {
    steps.map(|step| (stage.step(ms(step)), center(stage)).1)
}

#[test]
fn a_built_in_child_follows_its_point_with_its_parents_team_speed_and_tint() {
    let mut stage = carrier(&game(), "Translation { Linear, 0: { 0, 0, 0 }, 1000: { 0, 40, 0 } }");
    stage.actors[0].instance.set_speed(2.0);
    assert_eq!(over_time(&mut stage, [0, 90, 35]), [RED, RED, BLUE_TEAM]);
    assert_eq!([pixel(&mut stage, 9, 16), pixel(&mut stage, 10, 16)], [GREY, BLUE_TEAM]);
    stage.actors[0].tint = Vec4::new(1.0, 1.0, 0.2, 1.0);
    assert_eq!(center(&mut stage), [0, 66, 51]);
}

#[test]
fn a_child_hides_with_its_point_or_parent_and_restarts_when_it_reappears() {
    let mut stage = carrier(&game(), "Visibility { DontInterp, 0: 1, 300: 0, 500: 1 }");
    assert_eq!(over_time(&mut stage, [250, 100, 200, 250]), [BLUE_TEAM, GREY, RED, BLUE_TEAM]);
    stage.actors[0].instance.set_looping(Looping::HideWhenDone);
    assert_eq!(over_time(&mut stage, [100, 200]), [BLUE_TEAM, GREY]);
}

#[test]
fn a_model_hangs_from_the_point_that_is_named_or_else_from_the_origin() {
    let points = r#"Attachment "Origin Ref" { } Attachment "Hand Right Ref" { } PivotPoints { { 0, 0, 0 }, { 0, 30, 0 }, { 0, -30, 0 } }"#;
    for (body, request, found, x) in
        [(points, "right hand", true, 0), (points, "foot", false, 31), ("", "foot", false, 16)]
    {
        let studio = game();
        let mut stage = studio.stage(&[&model(&[], body)]);
        assert_eq!(stage.actors[0].attach(request, load(&mut studio.loader(), &flag())), found);
        let shows = [0, 16, 31].map(|column| pixel(&mut stage, column, 16) == RED);
        assert_eq!(shows, [0, 16, 31].map(|column| column == x || body.is_empty()), "{request}");
    }
}

#[test]
fn a_missing_or_damaged_child_is_reported_and_left_out() {
    let studio = game();
    studio.write("broken.mdx", "MDLX");
    let report = studio.report(&model(
        &[],
        r#"Attachment "a" { Path "gone.mdl" } Attachment "b" { Path "broken.mdl" } Attachment "c" { }"#,
    ));
    assert_eq!(
        report.missing().map(|file| (file.name.as_str(), file.role)).collect::<Vec<_>>(),
        [("gone.mdl", Role::Model)]
    );
    assert!(
        report.warnings.len() == 1 && report.warnings[0].contains("broken.mdx: the file is cut off"),
        "{:?}",
        report.warnings
    );
}

#[test]
fn each_emitted_particle_is_a_model_playing_its_first_sequence() {
    let studio = game();
    studio.write(
        "flag.mdl",
        flag()
            .replace("Sequences {", r#"Sequences { Anim "Birth" { Interval { 0, 900 } }"#)
            .replace("0, 1000", "2000, 3000"),
    );
    let fields = r#"static EmissionRate 10, static LifeSpan 0.45, static InitVelocity 100, Path "flag.mdl""#;
    let mut stage =
        studio.stage(&[&model(&[], &format!(r#"ParticleEmitter "m" {{ EmitterUsesMDL, {fields} }}"#))]);
    stage.step(ms(1020));
    let frame = recorded(&mut stage);
    let heights: Vec<_> = frame.palette.iter().step_by(2).map(|matrix| matrix.translation.z).collect();
    let particles = stage.actors[0].instance.posed().model_particles(0);
    assert!(particles.len() >= 4);
    assert_eq!(heights, particles.iter().map(|particle| particle.position.z).collect::<Vec<_>>());
    let is_red: Vec<_> =
        frame.draws.iter().map(|draw| draw.texture.level(0).pixel(0, 0) == [255, 0, 0, 255]).collect();
    assert_eq!(is_red, particles.iter().map(|particle| particle.age < 0.2).collect::<Vec<_>>());
}

#[test]
fn a_model_that_attaches_or_emits_itself_meets_its_budget() {
    let studio = game();
    let nested = painted(&["red.tga"], &[""], r#"Attachment "a" { Path "nested.mdl" }"#);
    studio.write("nested.mdl", &nested);
    assert_eq!(recorded(&mut studio.stage(&[&nested])).draws.len(), 1 + MOST_NESTING);
    assert!(studio.report(&nested).warnings[0].ends_with("nested more than 4 deep"));

    let emitters = r#"ParticleEmitter "m" { static EmissionRate 300, static LifeSpan 5, Path "swarm.mdl" }
        ParticleEmitter2 "p" { static EmissionRate 1000, LifeSpan 5 }"#;
    let swarm = painted(&["red.tga"], &[""], emitters);
    studio.write("swarm.mdl", &swarm);
    let mut stage = studio.stage(&[&swarm]);
    assert!(!stage.is_over_budget());
    stage.step(ms(500));
    let frame = recorded(&mut stage);
    assert!(
        stage.is_over_budget() && (20_000..=MOST_PARTICLES).contains(&frame.quads.len()),
        "{}",
        frame.quads.len()
    );
    assert_eq!(frame.palette.len() / 2, 1 + MOST_CHILDREN);
}
