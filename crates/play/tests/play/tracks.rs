use super::*;

/// A bone whose X follows `keys`, each written as `time: x`, with tangents as `InTan x` and `OutTan x`.
fn slider(rules: Rules, head: &str, keys: &[&str]) -> Instance {
    let vectors = keys
        .iter()
        .map(|key| key.rsplit_once(' ').map(|(start, x)| format!("{start} {{ {x}, 0, 0 }},")).unwrap());
    standing_by(
        rules,
        &format!(r#"Bone "b" {{ Translation {{ {head}, {} }} }}"#, vectors.collect::<String>()),
    )
}

#[track_caller]
fn passes(mut instance: Instance, expected: &[(u64, f32)]) {
    for &(time, x) in expected {
        near(place(at(&mut instance, time), "b").x, x);
    }
}

#[test]
fn a_stepped_track_holds_each_key() {
    let track = slider(Rules::GAME, "DontInterp", &["1000: 1", "1400: 5", "1800: 9"]);
    passes(track, &[(0, 1.0), (399, 1.0), (400, 5.0), (900, 9.0), (100, 1.0)]);
}

#[test]
fn a_linear_track_runs_straight_between_keys() {
    let mut track =
        slider(Rules::GAME, "Linear", &["1000: 0", "1200: 20", "1300: 0", "1400: 10", "2000: 70"]);
    track.step(Duration::from_micros(500));
    near(place(track.pose(None), "b").x, 0.05);
    passes(track, &[(50, 5.0), (200, 20.0), (250, 10.0), (700, 40.0), (350, 5.0), (1000, 70.0)]);
}

const CURVE: [&str; 6] = ["1000: 10", "InTan 99", "OutTan 40", "2000: 30", "InTan -20", "OutTan 99"];

#[test]
fn hermite_tangents_are_slopes_over_the_whole_interval() {
    // At a quarter the weights are 0.84375, 0.140625, −0.046875 and 0.15625.
    passes(slider(Rules::GAME, "Hermite", &CURVE), &[(250, 19.6875), (500, 27.5)]);
}

#[test]
fn bezier_tangents_are_control_points() {
    // At a quarter the weights are 27, 27, 9 and 1 sixty-fourths.
    passes(slider(Rules::GAME, "Bezier", &CURVE), &[(250, 18.75), (500, 12.5)]);
}

#[test]
fn equal_keys_keep_their_tangents_only_by_the_games_rules() {
    let keys = ["1000: 5", "InTan 0", "OutTan 16", "2000: 5", "InTan 0", "OutTan 0"];
    passes(slider(Rules::GAME, "Hermite", &keys), &[(500, 7.0)]);
    passes(slider(Rules::OPENWCIII, "Hermite", &keys), &[(500, 5.0)]);
}

#[test]
fn after_its_last_key_a_track_runs_back_to_its_first() {
    passes(slider(Rules::GAME, "Linear", &["1200: 0", "1700: 50"]), &[(700, 50.0), (950, 25.0)]);
}

#[test]
fn before_its_first_key_a_track_runs_on_from_its_last() {
    // The span is 500, so at −100 the value is 50 + (0 − 50) × −0.2.
    passes(slider(Rules::GAME, "Linear", &["1200: 0", "1700: 50"]), &[(100, 60.0), (200, 0.0)]);
    passes(slider(Rules::GAME, "DontInterp", &["1200: 0", "1700: 50"]), &[(100, 50.0)]);
}

#[test]
fn keys_outside_the_sequence_are_never_used() {
    passes(slider(Rules::GAME, "Linear", &["999: 90", "1500: 7", "2001: 90"]), &[(0, 7.0), (1000, 7.0)]);
    passes(slider(Rules::GAME, "Linear", &["999: 90", "2001: 90"]), &[(500, 0.0)]);
}

#[test]
fn keys_out_of_order_are_met_in_file_order() {
    let track = slider(Rules::GAME, "Linear", &["1000: 0", "1600: 60", "1200: 100", "2000: 20"]);
    passes(track, &[(300, 30.0), (800, 40.0)]);
    // The last key lies before the first: that pair serves all the time, over the span between them.
    passes(slider(Rules::GAME, "Linear", &["1600: 0", "1200: 40"]), &[(300, 30.0), (700, -10.0)]);
    passes(slider(Rules::GAME, "Linear", &["1500: 1", "1500: 2"]), &[(100, 2.0), (700, 2.0)]);
}

#[test]
fn a_node_without_keys_rests() {
    let mut instance = standing(&format!(
        r#"Bone "b" {{ Rotation {{ Linear, 3000: {QUARTER_Z} }} Scaling {{ Linear, 3000: {{ 2, 2, 2 }} }} }} Helper "h" {{ }}"#
    ));
    assert_eq!([frame(at(&mut instance, 10), "b"), frame(instance.posed(), "h")], [Affine3A::IDENTITY; 2]);
}

#[test]
fn keys_that_are_not_numbers_are_left_out() {
    let track = slider(Rules::GAME, "Linear", &["1000: 0", "1500: nan", "1600: inf", "2000: 10"]);
    assert_eq!(warnings(&track), ["2 keys or values are not finite numbers and are left out"]);
    passes(track, &[(500, 5.0)]);
    for spline in ["Hermite", "Bezier"] {
        let keys = ["1000: 8", "InTan 0", "OutTan nan", "2000: 72", "InTan nan", "OutTan 0"];
        passes(slider(Rules::GAME, spline, &keys), &[(250, 18.0)]);
    }
    let turned = standing(
        r#"Bone "b" { Rotation { Linear, 1000: { nan, 0, 0, 1 } } } GeosetAnim { static Alpha nan }"#,
    );
    assert_eq!(turned.model().warnings(), [Warning::NotFinite { count: 2 }]);
}

fn about_z(degrees: f32) -> String {
    let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
    format!("{{ 0, 0, {sin}, {cos} }}")
}

fn heading(keys: &str, time: u64) -> f32 {
    let mut instance = standing(&format!(r#"Bone "b" {{ Rotation {{ {keys} }} }}"#));
    frame(at(&mut instance, time), "b").x_axis.truncate().to_angle().to_degrees()
}

#[test]
fn rotations_turn_evenly_the_short_way() {
    for (end, quarter) in [(20.0, 5.0), (100.0, 25.0), (160.0, 40.0), (340.0, -5.0), (200.0, -40.0)] {
        near(heading(&format!("Linear, 1000: {}, 2000: {}", about_z(0.0), about_z(end)), 250), quarter);
    }
}

#[test]
fn spline_rotations_lean_towards_their_tangents() {
    let [start, leaving, arriving, end] = [0.0, 40.0, 120.0, 80.0].map(about_z);
    for spline in ["Hermite", "Bezier"] {
        let keys = format!(
            "{spline}, 1000: {start}, InTan {start}, OutTan {leaving}, 2000: {end}, InTan {arriving}, OutTan {end}"
        );
        // The keys give 20°, the tangents 60°, and those have a weight of 2 × ¼ × ¾.
        near(heading(&keys, 250), 35.0);
    }
}

#[test]
fn rotations_are_not_normalised() {
    let mut instance = standing(r#"Bone "b" { Rotation { Linear, 1000: { 0, 0, 1, 1 } } }"#);
    close(frame(at(&mut instance, 0), "b").x_axis, [-1.0, 2.0, 0.0]);
}

#[test]
fn a_global_sequence_keeps_its_own_clock() {
    let mut instance = slider(Rules::GAME, "Linear, GlobalSeqId 0", &["0: 0", "400: 40"]);
    instance.set_speed(3.0);
    instance.step(ms(500));
    near(place(instance.pose(None), "b").x, 10.0);
    instance.play(DEATH);
    instance.step(ms(1800));
    assert!(instance.is_finished());
    near(place(instance.pose(None), "b").x, 30.0);
    passes(slider(Rules::GAME, "Linear, GlobalSeqId 1", &["0: 3", "400: 40"]), &[(100, 3.0)]);
    passes(slider(Rules::GAME, "Linear, GlobalSeqId 2", &["1000: 0", "2000: 40"]), &[(500, 20.0)]);
}

#[test]
fn global_keys_are_rebased_or_kept_in_range() {
    let late = ["500: 10", "900: 50"];
    passes(slider(Rules::GAME, "Linear, GlobalSeqId 0", &late), &[(100, 20.0)]);
    passes(slider(Rules::OPENWCIII, "Linear, GlobalSeqId 0", &late), &[(100, 10.0)]);
    let overlong = ["0: 0", "200: 20", "600: 100"];
    passes(slider(Rules::GAME, "Linear, GlobalSeqId 0", &overlong), &[(300, 40.0)]);
    passes(slider(Rules::OPENWCIII, "Linear, GlobalSeqId 0", &overlong), &[(300, 10.0)]);
}

#[test]
fn global_sequences_are_fitted_into_a_period_that_is_near_enough() {
    let fitted = |period| {
        let mut instance = slider(Rules::GAME, "Linear, GlobalSeqId 0", &["0: 0", "400: 40"]);
        instance.fit_global_sequences(Some(ms(period)));
        instance
    };
    passes(fitted(1000), &[(250, 30.0), (1000, 0.0), (1250, 30.0)]);
    passes(fitted(500), &[(250, 20.0)]);
    passes(fitted(250), &[(250, 25.0)]);
    assert!(Instance::fits(ms(400), ms(1000)) && !Instance::fits(ms(400), ms(250)));
    assert_eq!(fitted(1).model().cycles(Some(STAND)), [ms(400)]);
    assert_eq!(
        slider(Rules::GAME, "Linear", &["1000: 0", "2000: 1"]).model().cycles(Some(STAND)),
        [ms(1000)]
    );
    assert_eq!(slider(Rules::GAME, "Linear", &["1000: 1", "2000: 1"]).model().cycles(Some(STAND)), []);
}

#[test]
fn a_pose_knows_its_own_keys_and_when_the_next_comes() {
    let waits = |mut instance: Instance| [0, 300, 390].map(|time| at(&mut instance, time).until_next_key());
    let own = slider(Rules::GAME, "Linear", &["1000: 0", "1350: 7"]);
    assert_eq!(waits(own.clone()), [Some(ms(350)), Some(ms(50)), None]);
    assert_eq!(
        waits(slider(Rules::GAME, "Linear, GlobalSeqId 0", &["0: 0", "320: 7"])),
        [320, 20, 10].map(|it| Some(ms(it)))
    );
    assert_eq!(waits(slider(Rules::GAME, "Linear, GlobalSeqId 1", &["0: 0", "320: 7"])), [Some(ms(320)); 3]);
    let mut own = own;
    let pose = at(&mut own, 350);
    assert_eq!(
        pose.keyed(pose.model().node_indices().next().unwrap()),
        (Vec3::ONE, glam::Quat::IDENTITY, Vec3::X * 7.0)
    );
}

#[test]
fn a_lead_before_a_moment_arrives_at_it_on_the_global_clock_too() {
    let mut instance = slider(Rules::GAME, "Linear, GlobalSeqId 0", &["0: 0", "400: 40"]);
    instance.seek_before(ms(0), ms(100), ms(130));
    instance.step(ms(130));
    near(place(instance.pose(None), "b").x, 10.0);
}
