use super::*;

fn lit(rules: Rules, models: &[&str]) -> Stage {
    let mut stage = Studio::new(rules).stage(models);
    stage.sun.ambient = Vec3::ZERO;
    stage
}

/// A white wall, with a light on its axis at `x`.
fn lamp(x: i32, fields: &str) -> String {
    painted(
        &["white.tga"],
        &[""],
        &format!(r#"Light "l" {{ {fields} }} PivotPoints {{ {{ 0, 0, 0 }}, {{ {x}, 0, 0 }} }}"#),
    )
}

#[test]
fn the_sun_lights_what_is_not_unshaded() {
    let seen = |text: &str| {
        let mut stage = game().stage(&[text]);
        stage.sun = Stage::sunlight(Vec3::new(3.0, 0.0, 4.0), 0.5, 0.1);
        center(&mut stage)[0]
    };
    assert_eq!(["", "Unshaded"].map(|flag| seen(&painted(&["white.tga"], &[flag], ""))), [102, 255]);
    // Particles face up, as far as light is concerned.
    assert_eq!(
        ["", "Unshaded,"].map(|flag| seen(&model(&["white.tga"], &puff(&format!("{flag} TextureID 0"))))),
        [128, 255]
    );
}

#[test]
fn an_omni_light_falls_off_by_each_rule_sets_curve() {
    // Each corner is 36 away, and sees the light at a cosine of 28/36.
    let (distance, cosine) = (36.0, 28.0 / 36.0);
    let falloffs = [1.0 / (1.0 + 0.0005 * distance * distance), 1.0 / f32::powi(distance / 64.0 + 1.0, 2)];
    for (rules, falloff) in BOTH.into_iter().zip(falloffs) {
        let text = lamp(
            28,
            "Omnidirectional, static Intensity 1, static Color { 0, 0, 1 }, static AmbIntensity 0.5, static AmbColor { 1, 0, 0 }, static AttenuationEnd 1",
        );
        assert_eq!(
            center(&mut lit(rules, &[&text])),
            [cosine, 0.0, 0.5].map(|share| (share * falloff * 255.0).round() as u8)
        );
    }
}

#[test]
fn a_directional_light_shines_along_its_nodes_minus_z() {
    let turned = |y: f32| {
        lamp(
            -50,
            &format!("Directional, static Intensity 0.5, Rotation {{ Linear, 0: {{ 0, {y}, 0, 0.8 }} }}"),
        )
    };
    assert_eq!([0.6, -0.6].map(|y| center(&mut lit(Rules::GAME, &[&turned(y)]))[0]), [122, 0]);
    let mut unknown = Document::read(turned(0.6).as_bytes()).unwrap().document;
    unknown.lights[0].kind = riser_mdx::LightKind::Unknown(7);
    let mut stage = lit(Rules::GAME, &[]);
    stage.actors.push(Actor::new(game().loader().load(&unknown), Seed(0)));
    stage.actors[0].instance.play(SequenceId(0));
    assert_eq!(center(&mut stage)[0], 122);
}

#[test]
fn an_ambient_light_has_a_window_only_by_openwciii() {
    let ambient = |end| {
        lamp(
            28,
            &format!(
                "Ambient, static AmbIntensity 0.8, static AttenuationStart 32, static AttenuationEnd {end}"
            ),
        )
    };
    assert_eq!(
        BOTH.map(|rules| [40, 35].map(|end| center(&mut lit(rules, &[&ambient(end)]))[0])),
        [[204, 204], [51, 0]]
    );
}

#[test]
fn an_actor_gets_the_sun_and_the_seven_nearest_lights_of_all_actors() {
    let glow = |color| {
        model(
            &[],
            &format!(
                r#"Light "l" {{ Omnidirectional, static AmbIntensity 0.1, static AmbColor {{ {color} }} }}"#
            ),
        )
    };
    let (wall, far, near) = (painted(&["white.tga"], &[""], ""), glow("1, 0, 0"), glow("0, 0, 1"));
    let mut stage = lit(Rules::GAME, &[[wall.as_str(), &far].as_slice(), &[near.as_str(); 7]].concat());
    shift(&mut stage, 1, Vec3::X * 5.0);
    assert_eq!(center(&mut stage), [(0.7 / 1.256 * 255.0) as u8, 0, 0]);
}

#[test]
fn without_effects_lights_and_emitters_are_off() {
    let text = lamp(5, "Omnidirectional, static AmbIntensity 9") + &puff("Unshaded, TextureID 0");
    let mut loader = game().loader();
    loader.effects = false;
    let mut stage = stage_of(&mut loader, &[&text]);
    stage.sun.ambient = Vec3::ZERO;
    assert_eq!(center(&mut stage), [0; 3]);
}
