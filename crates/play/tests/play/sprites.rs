use glam::{vec2, vec4};

use super::*;

/// The sprites of one particle that lives for a second, at an age.
fn sprites(fields: &str, millis: u64) -> Vec<Sprite> {
    let mut instance = standing(&format!(
        r#"ParticleEmitter2 "p" {{ Squirt, static EmissionRate 1, LifeSpan 1, {fields} }}"#
    ));
    instance.step(ms(0));
    instance.step(ms(millis));
    let mut sprites = Vec::new();
    instance.posed().particle_sprites(0, &FRONT, &mut sprites);
    sprites
}

#[track_caller]
fn has_corners(sprite: Sprite, expected: [[f32; 3]; 4]) {
    sprite.corners.into_iter().zip(expected).for_each(|(got, expected)| close(got, expected));
}

const FACING: [[f32; 3]; 4] = [[0.0, -3.0, 3.0], [0.0, -3.0, -3.0], [0.0, 3.0, -3.0], [0.0, 3.0, 3.0]];

/// Turns +Z, along which particles leave, to +Y.
const SIDEWAYS: &str = "Rotation { Linear, 1000: { -0.70710678, 0, 0, 0.70710678 } }";

#[test]
fn a_head_faces_the_viewer_at_its_own_size() {
    let head = sprites("Head, ParticleScaling { 3, 3, 3 }, Scaling { Linear, 1000: { 9, 9, 9 } }", 0);
    assert_eq!(head.len(), 1);
    has_corners(head[0], FACING);
}

#[test]
fn a_tail_trails_behind_by_its_length() {
    let fields = format!("static Speed 20, TailLength 0.5, ParticleScaling {{ 3, 3, 3 }}, {SIDEWAYS}");
    let [tail, both] = ["Tail", "Both"].map(|parts| sprites(&format!("{parts}, {fields}"), 0));
    has_corners(tail[0], [[0.0, 0.0, -3.0], [0.0, 0.0, 3.0], [0.0, -10.0, 3.0], [0.0, -10.0, -3.0]]);
    assert_eq!((tail.len(), &both[1..]), (1, &tail[..]));
    has_corners(both[0], FACING);
    has_corners(sprites("Tail, TailLength 0.5, ParticleScaling { 3, 3, 3 }", 0)[0], FACING);
}

#[test]
fn an_xy_quad_lies_flat_along_its_motion() {
    let flat = sprites(&format!("XYQuad, static Speed 20, ParticleScaling {{ 3, 3, 3 }}, {SIDEWAYS}"), 0)[0];
    has_corners(flat, [[-3.0, 3.0, 0.0], [-3.0, -3.0, 0.0], [3.0, -3.0, 0.0], [3.0, 3.0, 0.0]]);
    let ahead = sprites(
        "XYQuad, static Speed 20, ParticleScaling { 3, 3, 3 }, Rotation { Linear, 1000: { 0, 0.6, 0, 0.8 } }",
        0,
    )[0];
    close(ahead.corners[0], [3.0, 3.0, 0.0]);
    has_corners(sprites("XYQuad, static Speed 20, ParticleScaling { 3, 3, 3 }", 0)[0], FACING);
}

#[test]
fn color_alpha_and_size_pass_through_two_segments() {
    let segments = "SegmentColor { Color { 0, 0, 1 }, Color { 0, 1, 0 }, Color { 1, 0, 0 } }, Alpha { 0, 255, 51 }, ParticleScaling { 2, 6, 22 }";
    for (middle, age, color, size) in [
        (0.2, 100, vec4(0.5, 0.5, 0.0, 0.5), 4.0),
        (0.2, 400, vec4(0.0, 0.75, 0.25, 0.8), 10.0),
        (0.0, 0, vec4(0.0, 1.0, 0.0, 1.0), 6.0),
        (1.0, 250, vec4(0.75, 0.25, 0.0, 0.25), 3.0),
    ] {
        let sprite = sprites(&format!("Time {middle}, {segments}"), age)[0];
        assert!(sprite.color.abs_diff_eq(color, 1e-3), "{}", sprite.color);
        near(sprite.corners[0].z, size);
    }
}

#[test]
fn cells_run_through_their_ranges_in_order() {
    let ranges = "Both, Rows 2, Columns 4, Time 0.5, LifeSpanUVAnim { 1, 4, 1 }, DecayUVAnim { 7, 6, 2 }, TailUVAnim { 9, 9, 0 }, TailDecayUVAnim { 2, 3, 1 }";
    for (age, head, tail) in
        [(10, 1, 1), (260, 3, 1), (490, 4, 1), (510, 7, 2), (700, 6, 2), (760, 7, 3), (990, 6, 3)]
    {
        let cell = |index: u32| vec2((index % 4) as f32 / 4.0, (index / 4) as f32 / 2.0);
        let cells: Vec<_> = sprites(ranges, age).iter().map(|sprite| sprite.cell).collect();
        assert_eq!(
            cells,
            [head, tail].map(|index| [cell(index), cell(index) + vec2(0.25, 0.5)]),
            "at {age} ms"
        );
    }
    assert_eq!(sprites("Rows 0, Columns 0", 0)[0].cell, [vec2(0.0, 0.0), vec2(1.0, 1.0)]);
}

#[test]
fn far_z_draws_the_farthest_particles_first() {
    for (flag, sorted) in [("", false), ("SortPrimsFarZ,", true)] {
        let mut instance = standing(&format!(
            r#"ParticleEmitter2 "p" {{ {flag} static EmissionRate 100, LifeSpan 1, static Length 50 }}"#
        ));
        instance.step(ms(300));
        let mut sprites = Vec::new();
        instance.posed().particle_sprites(0, &FRONT, &mut sprites);
        assert_eq!(sprites.is_sorted_by_key(|sprite| sprite.corners[0].x), sorted);
    }
}
