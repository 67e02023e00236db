use super::*;

const COLORS: [&str; 3] = ["red.tga", "green.tga", "blue.tga"];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];

/// A red wall and then a green one, each with the `x` and the material given. Blend layers hide what came before.
fn two_walls(rules: Rules, [(near, first), (far, second)]: [(i32, &str); 2]) -> [u8; 3] {
    let materials = format!(
        "Materials {{ Material {{ {first} }} Material {{ {} }} }}",
        second.replace("Layer {", "Layer { static TextureID 1,")
    );
    Studio::new(rules).center(&model(&COLORS, &[materials, wall(near, 0, ""), wall(far, 1, "")].concat()))
}

const BLEND: &str = "Layer { FilterMode Blend }";

#[test]
fn opaque_geosets_come_before_all_others() {
    for rules in BOTH {
        assert_eq!(
            two_walls(
                rules,
                [(2, "PriorityPlane -5, Layer { FilterMode Blend }"), (0, "PriorityPlane 5, Layer { }")]
            ),
            RED
        );
    }
    // Neither a layer without alpha nor one without a depth test makes its geoset opaque.
    assert_eq!(
        two_walls(Rules::GAME, [(2, "Layer { static Alpha 0 } Layer { FilterMode Blend }"), (0, BLEND)]),
        RED
    );
    assert_eq!(two_walls(Rules::GAME, [(0, "PriorityPlane 1, Layer { NoDepthTest }"), (2, BLEND)]), RED);
}

#[test]
fn a_higher_priority_plane_is_drawn_later() {
    for rules in BOTH {
        assert_eq!(two_walls(rules, [(0, "PriorityPlane 1, Layer { FilterMode Blend }"), (2, BLEND)]), RED);
        assert_eq!(
            two_walls(rules, [(2, "PriorityPlane -1, Layer { FilterMode Blend }"), (0, BLEND)]),
            GREEN
        );
        for (plane, expected) in [(1, GREEN), (-1, RED)] {
            let text = painted(
                &COLORS,
                &["FilterMode Blend"],
                &puff(&format!("TextureID 1, PriorityPlane {plane}")),
            );
            assert_eq!(Studio::new(rules).center(&text), expected);
        }
    }
}

#[test]
fn within_a_plane_the_game_sorts_by_distance_and_openwciii_by_filter_mode() {
    assert_eq!(BOTH.map(|rules| two_walls(rules, [(2, BLEND), (0, BLEND)])), [RED, GREEN]);
    assert_eq!(
        BOTH.map(|rules| two_walls(rules, [(0, "Layer { FilterMode Additive }"), (2, BLEND)])),
        [GREEN, [255, 255, 0]]
    );
    // Additive particles count as mode 3, so they come after a Blend layer and before a Modulate one.
    let over = |rules, layer| {
        Studio::new(rules).center(&painted(
            &COLORS,
            &[layer],
            &format!("{} PivotPoints {{ {{ 0, 0, 0 }}, {{ -2, 0, 0 }} }}", puff("Additive, TextureID 1")),
        ))
    };
    assert_eq!(BOTH.map(|rules| over(rules, "FilterMode Blend")), [RED, [255, 255, 0]]);
    assert_eq!(over(Rules::OPENWCIII, "FilterMode Modulate"), [100, 0, 0]);
}

#[test]
fn the_game_draws_a_geosets_layers_together() {
    let stacked = "Layer { FilterMode Blend } Layer { FilterMode Additive }";
    assert_eq!(BOTH.map(|rules| two_walls(rules, [(0, stacked), (2, BLEND)])), [GREEN, [255, 255, 0]]);
}

#[test]
fn near_and_far_z_move_the_sort_point_by_the_radius() {
    assert_eq!(two_walls(Rules::GAME, [(2, "SortPrimsFarZ, Layer { FilterMode Blend }"), (0, BLEND)]), GREEN);
    assert_eq!(two_walls(Rules::GAME, [(0, "SortPrimsNearZ, Layer { FilterMode Blend }"), (2, BLEND)]), RED);
}

#[test]
fn the_sort_point_is_the_middle_of_the_stored_extent() {
    let misplaced = wall(2, 0, "MinimumExtent { -30, -1, -1 }, MaximumExtent { -20, 1, 1 },");
    let materials = "Materials { Material { Layer { FilterMode Blend } } Material { Layer { FilterMode Blend, static TextureID 1 } } }";
    assert_eq!(game().center(&model(&COLORS, &[materials, &misplaced, &wall(0, 1, "")].concat())), GREEN);
}

#[test]
fn instances_are_sorted_among_each_other() {
    let [red, green] = ["red.tga", "green.tga"].map(|texture| painted(&[texture], &["FilterMode Blend"], ""));
    for (x, expected) in [(3.0, RED), (-3.0, GREEN)] {
        let mut stage = game().stage(&[&red, &green]);
        shift(&mut stage, 0, Vec3::X * x);
        assert_eq!(center(&mut stage), expected);
    }
}

#[test]
fn an_instance_is_culled_by_its_sequences_extent() {
    let red = painted(&COLORS, &[""], r#"Model "m" { BoundsRadius 50 }"#);
    // The picture's sides are at 45°, so a sphere of radius √3 at x = 0 leaves it at y = 16 + √6.
    for (y, culling, expected) in [(18, true, RED), (19, true, GREY), (19, false, RED)] {
        let extent =
            format!("MinimumExtent {{ -1, {}, -1 }}, MaximumExtent {{ 1, {}, 1 }}, Interval", y - 1, y + 1);
        let mut stage = game().stage(&[&red.replace("Interval", &extent)]);
        stage.culling = culling;
        assert_eq!(center(&mut stage), expected, "at {y}");
    }
}

#[test]
fn nothing_carries_over_from_one_model_to_the_next() {
    let studio = game();
    let second =
        painted(&COLORS, &["static TextureID 2"], &puff("TextureID 1, static Length 20, static Width 20"));
    let alone = drawn(&recorded(&mut studio.stage(&[&second])));
    let mut loader = studio.loader();
    center(&mut stage_of(
        &mut loader,
        &[&painted(&COLORS, &["FilterMode Additive, static TextureID 2"], &puff("TextureID 0"))],
    ));
    assert_eq!(drawn(&recorded(&mut stage_of(&mut loader, &[&second]))), alone);
}

#[test]
fn a_crowds_opaque_layers_come_together_and_threads_change_nothing() {
    let skinned = painted(
        &COLORS,
        &["", "FilterMode Blend, static TextureID 1"],
        r#"EventObject "SNDxSTEP" { EventTrack { 10 } }"#,
    );
    let mut stage = game().stage(&[&skinned, &painted(&COLORS, &["static TextureID 2"], "")]);
    stage.actors = stage.actors.iter().cycle().take(600).cloned().collect();
    (0..600).for_each(|actor| shift(&mut stage, actor, Vec3::X * -(actor as f32)));
    stage.step(ms(20));
    assert!(stage.happenings().iter().map(|it| -it.position.x as usize).eq((0..600).step_by(2)));
    let colors: Vec<_> =
        recorded(&mut stage).draws.iter().map(|draw| draw.texture.level(0).pixel(0, 0)).collect();
    let runs: Vec<_> = colors.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    assert_eq!(runs, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]].map(|color| (color, 300)));
}
