use glam::{vec2, vec4};

use super::*;

/// A ribbon that rises along its own Z at one unit a millisecond.
fn rising(rules: Rules, fields: &str) -> Instance {
    let moves = "Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 0, 0, 1000 } }";
    let mut instance = standing_by(rules, &format!(r#"RibbonEmitter "r" {{ {moves} {fields} }}"#));
    instance.step(ms(0));
    instance
}

fn after(instance: &mut Instance, steps: &[u64]) -> Vec<Sprite> {
    steps.iter().for_each(|&step| instance.step(ms(step)));
    let mut strip = Vec::new();
    instance.pose(None).ribbon_sprites(0, &mut strip);
    strip
}

/// The height of each edge of a strip, oldest first.
fn heights(strip: &[Sprite]) -> Vec<f32> {
    let edges = strip
        .iter()
        .take(1)
        .map(|first| first.corners[3])
        .chain(strip.iter().map(|sprite| sprite.corners[0]));
    edges.map(|corner| (corner.z * 100.0).round() / 100.0).collect()
}

#[test]
fn edges_are_laid_at_the_rate_or_once_an_update() {
    for (rules, expected) in
        BOTH.into_iter().zip([&[0.0, 10.0, 20.0, 30.0, 40.0, 50.0, 57.0][..], &[0.0, 25.0, 57.0, 57.0]])
    {
        assert_eq!(heights(&after(&mut rising(rules, "EmissionRate 100, LifeSpan 1"), &[25, 32])), expected);
    }
}

#[test]
fn edges_between_updates_follow_the_nodes_heading() {
    // It moves along X, heading up at first and down at the end. A quarter of the way, both bend it up by 32 × 3/16.
    let turning = "Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 1000, 0, 0 } }
        Rotation { DontInterp, 1000: { 0, 0, 0, 1 }, 1010: { 0, 1, 0, 0 } }";
    let mut instance =
        standing(&format!(r#"RibbonEmitter "r" {{ {turning} EmissionRate 125, LifeSpan 1 }}"#));
    close(after(&mut instance, &[0, 32])[0].corners[0], [8.0, 0.0, 12.0]);
}

#[test]
fn an_edge_spans_the_heights_above_and_below_along_y() {
    let fields = "EmissionRate 50, LifeSpan 1, HeightAbove { Linear, 1000: 0, 2000: 100 } HeightBelow { Linear, 1000: 3 } Scaling { Linear, 1000: { 1, 2, 1 } }";
    let first = after(&mut rising(Rules::GAME, fields), &[30])[0];
    first
        .corners
        .into_iter()
        .zip([[0.0, 4.0, 20.0], [0.0, -6.0, 20.0], [0.0, -6.0, 0.0], [0.0; 3]])
        .for_each(|(got, wanted)| close(got, wanted));
}

#[test]
fn the_texture_follows_age_or_is_spread_over_the_edges() {
    let fields = "EmissionRate 40, LifeSpan 0.5, Rows 2, Columns 2, TextureSlot { Linear, 1000: 3, 1900: 0 }";
    // The oldest edge is a fifth of its life old, and the next is 25 ms younger. Five edges make four steps.
    for (rules, [newer, older]) in BOTH.into_iter().zip([[0.576, 0.601], [0.9, 1.0]]) {
        let cell = after(&mut rising(rules, fields), &[26, 25, 25, 25])[0].cell;
        assert!(
            cell[0].abs_diff_eq(vec2(newer, 0.5), 1e-4) && cell[1].abs_diff_eq(vec2(older, 1.0), 1e-4),
            "{cell:?}"
        );
    }
}

#[test]
fn edges_sink_by_age_or_by_update() {
    for (rules, drop) in BOTH.into_iter().zip([1000.0 * 0.1 * 0.1, 1000.0 * 4.0 * 0.025 * 0.025]) {
        let oldest = after(&mut rising(rules, "EmissionRate 10, LifeSpan 1, Gravity 1000"), &[25; 4])[0];
        close(oldest.corners[2], [0.0, 0.0, -drop]);
        close(oldest.corners[3], [0.0, 0.0, -drop]);
    }
}

#[test]
fn the_present_color_and_alpha_apply_to_the_whole_trail() {
    let keyed = "Color { Linear, 1000: { 0, 0, 0 }, 2000: { 1, 0, 0 } } Alpha { Linear, GlobalSeqId 0, 0: 0, 400: 1 }";
    for (fields, color) in [
        (keyed, vec4(0.0, 0.0, 0.5, 0.25)),
        ("static Color { 1, 0, 0 }, Alpha { Linear, 3000: 1 }", vec4(0.0, 0.0, 1.0, 0.0)),
    ] {
        let strip =
            after(&mut rising(Rules::GAME, &format!("EmissionRate 20, LifeSpan 1, {fields}")), &[500]);
        assert!(strip.len() > 5 && strip.iter().all(|sprite| sprite.color == color));
    }
}

#[test]
fn the_oldest_edges_go_first_and_last_at_least_a_quarter_second() {
    let mut instance = rising(Rules::GAME, "EmissionRate 10, LifeSpan 0.01");
    assert_eq!(heights(&after(&mut instance, &[260, 260])), [300.0, 400.0, 500.0, 520.0]);
    assert_eq!(instance.particle_count(), 3);
}

#[test]
fn a_hidden_ribbon_ages_out_and_never_bridges_the_gap() {
    let mut instance = rising(
        Rules::GAME,
        "EmissionRate 20, LifeSpan 0.5, Visibility { DontInterp, 1000: 1, 1130: 0, 1290: 1, 1400: 0 }",
    );
    assert_eq!(heights(&after(&mut instance, &[30; 8])), [0.0, 50.0, 100.0]);
    let spans: Vec<_> = after(&mut instance, &[30; 4])
        .iter()
        .map(|it| [it.corners[3].z.round(), it.corners[0].z.round()])
        .collect();
    assert_eq!(spans, [[0.0, 50.0], [50.0, 100.0], [300.0, 350.0], [350.0, 360.0]]);
    assert_eq!(after(&mut instance, &[30; 20]), []);
}

#[test]
fn a_long_step_leaves_no_strip_from_before_it() {
    let strip = after(&mut rising(Rules::GAME, "EmissionRate 20, LifeSpan 0.25"), &[100, 800]);
    let laid = heights(&strip);
    assert!(laid.len() > 4 && laid.iter().all(|&height| height >= 650.0), "{laid:?}");
    assert!(laid.windows(2).all(|pair| pair[1] - pair[0] < 50.1), "{laid:?}");
}
