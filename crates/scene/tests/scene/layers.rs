use glam::{Vec4, vec4};
use riser_frame::Fog;
use riser_mdx::{FilterMode, LayerFlags, MaterialFlags};

use super::*;

fn one_layer(texture: &str, layer: &str) -> String {
    painted(&[texture], &[layer], "")
}

#[test]
fn each_filter_mode_mixes_by_its_factors() {
    for (layer, particle, expected) in [
        ("None", None, [200, 50, 0]),
        ("Transparent", Some("AlphaKey"), GREY),
        ("Blend", Some("Blend"), [140, 80, 60]),
        ("Additive", Some("Additive"), [180, 120, 100]),
        ("AddAlpha", None, [180, 120, 100]),
        ("Modulate", Some("Modulate"), [78, 20, 0]),
        ("Modulate2x", Some("Modulate2x"), [156, 40, 0]),
    ] {
        assert_eq!(
            game().center(&one_layer("amber.tga", &format!("FilterMode {layer}"))),
            expected,
            "{layer}"
        );
        if let Some(mode) = particle {
            assert_eq!(
                game().center(&model(&["amber.tga"], &puff(&format!("{mode}, TextureID 0")))),
                expected,
                "{mode}"
            );
        }
    }
}

#[test]
fn each_filter_mode_has_its_cutoff() {
    for (mode, least) in [
        ("Transparent", [192, 192]),
        ("Blend", [4, 1]),
        ("Additive", [4, 1]),
        ("Modulate", [4, 6]),
        ("Modulate2x", [4, 6]),
    ] {
        for (rules, least) in BOTH.into_iter().zip(least) {
            let studio = Studio::new(rules);
            let shows = [least - 1, least].map(|alpha| {
                studio.paint("faint.tga", &[[255, 0, 255, alpha]]);
                studio.center(&one_layer("faint.tga", &format!("FilterMode {mode}"))) != GREY
            });
            assert_eq!(shows, [false, true], "{mode} at {least}");
        }
    }
    // An alpha key particle that passes is not blended.
    let studio = game();
    studio.paint("keyed.tga", &[[255, 0, 0, 200]]);
    assert_eq!(studio.center(&model(&["keyed.tga"], &puff("AlphaKey, TextureID 0"))), [255, 0, 0]);
}

#[test]
fn only_solid_layers_write_depth_and_flags_switch_depth_off() {
    // The near wall comes first; then an additive one behind it.
    let far_shows = |near: &str, far: &str| {
        let materials = format!(
            "Materials {{ Material {{ Layer {{ {near} }} }} Material {{ PriorityPlane 1, Layer {{ FilterMode Additive, static TextureID 1, {far} }} }} }}"
        );
        game()
            .center(&model(&["red.tga", "green.tga"], &[materials, wall(2, 0, ""), wall(0, 1, "")].concat()))
            [1]
            == 255
    };
    let modes = ["None", "Transparent", "Blend", "Additive", "AddAlpha", "Modulate", "Modulate2x"];
    assert_eq!(
        modes.map(|mode| far_shows(&format!("FilterMode {mode}"), "")),
        [false, false, true, true, true, true, true]
    );
    assert!(far_shows("NoDepthSet", "") && far_shows("", "NoDepthTest"));
}

#[test]
fn backs_show_only_on_two_sided_layers() {
    for (flag, expected) in [("", GREY), ("TwoSided", [255, 0, 0])] {
        let mut stage = game().stage(&[&one_layer("red.tga", flag)]);
        stage.actors[0].instance.set_transform(Affine3A::from_rotation_z(std::f32::consts::PI));
        assert_eq!(center(&mut stage), expected);
    }
}

#[test]
fn unknown_modes_are_opaque_and_flags_without_a_meaning_do_nothing() {
    let mut document = Document::read(one_layer("amber.tga", "").as_bytes()).unwrap().document;
    let material = &mut document.materials[0];
    material.flags = MaterialFlags::CONSTANT_COLOR | MaterialFlags::FULL_RESOLUTION;
    (material.layers[0].filter_mode, material.layers[0].flags) =
        (FilterMode::Unknown(9), LayerFlags::from_bits_retain(0xffff_ff0c));
    let stored = Document::read(&document.to_mdx()).unwrap().document;
    assert_eq!(stored.materials, document.materials);

    let mut stage = game().stage(&[]);
    stage.sun.ambient = Vec3::splat(0.6);
    stage.actors.push(Actor::new(game().loader().load(&stored), Seed(0)));
    assert_eq!(center(&mut stage), [120, 30, 0]);
}

#[test]
fn tints_and_alphas_multiply_before_they_are_clamped() {
    let tinted = "GeosetAnim { static Alpha 0.04, static Color { 1, 1, 0.5 }, GeosetId 0 }";
    let mut stage = game().stage(&[&painted(&["white.tga"], &["FilterMode Blend, static Alpha 20"], tinted)]);
    stage.actors[0].tint = vec4(0.8, 0.4, 0.0, 0.5);
    // The colour is (102, 102, 0), at an alpha of 0.4.
    assert_eq!(center(&mut stage), [101, 101, 60]);
}

#[test]
fn an_alpha_of_zero_hides_a_geoset_or_a_layer() {
    for rules in BOTH {
        assert_eq!(
            Studio::new(rules).center(&painted(
                &["red.tga"],
                &[""],
                "GeosetAnim { static Alpha 0, GeosetId 0 }"
            )),
            GREY
        );
        assert_eq!(
            Studio::new(rules).center(&one_layer("red.tga", "FilterMode Modulate, static Alpha 0.001")),
            GREY
        );
    }
}

#[test]
fn a_blue_first_color_key_is_drawn_blue() {
    for color in ["Color { DontInterp, 0: { 1, 0, 0 } }", "static Color { 1, 0, 0 },"] {
        let text = painted(&["white.tga"], &[""], &format!("GeosetAnim {{ {color} GeosetId 0 }}"));
        assert_eq!(game().center(&text), [0, 0, 255]);
    }
}

#[test]
fn a_solid_layer_that_fades_blends_by_the_games_rules() {
    for (rules, expected) in BOTH.into_iter().zip([[162, 60, 60], [255, 0, 0]]) {
        assert_eq!(Studio::new(rules).center(&one_layer("red.tga", "static Alpha 0.4")), expected);
        // A layer's own alpha counts against the cutoff.
        assert_eq!(
            Studio::new(rules).center(&one_layer("red.tga", "FilterMode Transparent, static Alpha 0.7")),
            GREY
        );
    }
}

#[test]
fn a_faded_instance_keeps_its_holes_only_by_the_games_rules() {
    for (rules, holed) in BOTH.into_iter().zip([GREY, [120, 90, 80]]) {
        let faded = |texture| {
            let mut stage = Studio::new(rules).stage(&[&one_layer(texture, "FilterMode Transparent")]);
            stage.actors[0].tint = Vec4::ONE.with_w(0.5);
            center(&mut stage)
        };
        assert_eq!([faded("red.tga"), faded("amber.tga")], [[178, 50, 50], holed]);
    }
}

#[test]
fn fog_reaches_some_modes_and_spares_unfogged_layers() {
    let fogged = |rules, text: &str| {
        let mut stage = Studio::new(rules).stage(&[text]);
        stage.fog = Some(Fog { color: Vec3::Z, start: 8.0, end: 40.0 });
        center(&mut stage)
    };
    for (layer, expected) in [
        ("FilterMode None", [[191, 0, 64]; 2]),
        ("FilterMode Blend", [[191, 0, 64]; 2]),
        ("FilterMode None, Unfogged", [[255, 0, 0]; 2]),
        ("FilterMode Additive, static Alpha 0.4", [[202, 100, 100], [176, 100, 100]]),
        ("FilterMode Modulate", [[100, 0, 0]; 2]),
    ] {
        assert_eq!(BOTH.map(|rules| fogged(rules, &one_layer("red.tga", layer))), expected, "{layer}");
    }
    let particles = ["", "Unfogged,"]
        .map(|flag| fogged(Rules::GAME, &model(&["red.tga"], &puff(&format!("{flag} TextureID 0")))));
    assert_eq!(particles, [[191, 0, 64], [255, 0, 0]]);
}

#[test]
fn a_layer_picks_its_set_of_texture_coordinates() {
    let mirrored = wall(0, 0, "TVertices { { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } }");
    for (set, left) in [(0, 0), (1, 255), (2, 0)] {
        let text = model(
            &["halves.tga"],
            &format!("Materials {{ Material {{ Layer {{ CoordId {set} }} }} }} {mirrored}"),
        );
        assert_eq!(pixel(&mut game().stage(&[&text]), 2, 16), [left; 3], "set {set}");
    }
}

#[test]
fn tracks_move_and_swap_a_layers_texture() {
    let slide = "TextureAnims { TVertexAnim { Translation { Linear, 0: { 0, 0, 0 }, 1000: { 1, 0, 0 } } } }";
    let layer = "TVertexAnimId 0, TextureID { DontInterp, 0: 0, 900: 1 }";
    let mut stage = game().stage(&[&painted(&["halves.tga", "blue.tga"], &[layer], slide)]);
    let seen = [0, 750, 200].map(|step| (stage.step(ms(step)), pixel(&mut stage, 2, 16)).1);
    assert_eq!(seen, [[0; 3], [255; 3], [0, 0, 255]]);
}

#[test]
fn a_sphere_map_follows_the_reflected_view_ray() {
    let mut stage = game().stage(&[&one_layer("halves.tga", "SphereEnvMap")]);
    // The corners' rays leave at ±1/√3 sideways, so U runs 0.5 ± 0.2887, and the texel centres are at ¼ and ¾.
    let expected = (0.2887 * 8.5 / 16.0 + 0.25) * 2.0 * 255.0;
    assert!((f32::from(pixel(&mut stage, 24, 16)[0]) - expected).abs() <= 1.5);
}

#[test]
fn a_ribbon_is_drawn_two_sided_and_unlit_with_each_layer_of_its_material() {
    for direction in [1, -1] {
        let text = model(
            &["red.tga", "amber.tga"],
            &format!(
                r#"Materials {{ Material {{ Layer {{ }} Layer {{ FilterMode Transparent, static TextureID 1 }} Layer {{ FilterMode Additive, static TextureID 1 }} }} }}
                RibbonEmitter "r" {{ static HeightAbove 8, static HeightBelow 8, EmissionRate 30, LifeSpan 2, MaterialID 0,
                    Translation {{ Linear, 0: {{ 0, 0, {} }}, 1000: {{ 0, 0, {} }} }} }}"#,
                -20 * direction,
                20 * direction
            ),
        );
        let mut stage = game().stage(&[&text]);
        stage.sun.ambient = Vec3::ZERO;
        stage.step(ms(900));
        assert_eq!([center(&mut stage), pixel(&mut stage, 26, 16)], [[255, 20, 0], GREY]);
    }
}
