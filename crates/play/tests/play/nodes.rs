use std::f32::consts::FRAC_PI_2;

use glam::{Quat, vec3};

use super::*;

/// A parent at (10, 0, 0) that rises by 5, doubles and turns a quarter; its child rests at (13, 0, 0).
fn family(child: &str) -> Instance {
    standing(&format!(
        r#"Bone "child" {{ ObjectId 0, Parent 1, {child} }}
        Helper "parent" {{ ObjectId 1, Translation {{ Linear, 1000: {{ 0, 0, 5 }} }}
            Rotation {{ Linear, 1000: {QUARTER_Z} }} Scaling {{ Linear, 1000: {{ 2, 2, 2 }} }} }}
        PivotPoints {{ {{ 13, 0, 0 }}, {{ 10, 0, 0 }} }}"#
    ))
}

#[test]
fn a_child_moves_with_its_parent_about_the_pivots() {
    let mut instance =
        family("Translation { Linear, 1000: { 1, 0, 0 } } Scaling { Linear, 1000: { 1, 2, 3 } }");
    let child = frame(instance.pose(None), "child");
    close(child.translation, [10.0, 8.0, 5.0]);
    close(child.x_axis, [0.0, 2.0, 0.0]);
    close(child.y_axis, [-4.0, 0.0, 0.0]);
    close(child.z_axis, [0.0, 0.0, 6.0]);
    instance.set_transform(Affine3A::from_translation(Vec3::X * 100.0));
    close(place(instance.pose(None), "child"), [110.0, 8.0, 5.0]);
    close(place(family("").pose(None), "child"), [10.0, 6.0, 5.0]);
}

#[test]
fn each_inheritance_flag_takes_that_part_from_the_instance() {
    let placed = Affine3A::from_scale_rotation_translation(
        Vec3::splat(3.0),
        Quat::from_rotation_z(FRAC_PI_2),
        Vec3::Z * 100.0,
    );
    for (flag, origin, x_axis) in [
        ("", [-18.0, 30.0, 115.0], [-6.0, 0.0, 0.0]),
        ("DontInherit { Rotation }", [-18.0, 30.0, 115.0], [0.0, 6.0, 0.0]),
        ("DontInherit { Scaling }", [-18.0, 30.0, 115.0], [-3.0, 0.0, 0.0]),
        ("DontInherit { Translation }", [-78.0, 0.0, 100.0], [-6.0, 0.0, 0.0]),
    ] {
        let mut instance = family(flag);
        instance.set_transform(placed);
        let child = frame(instance.pose(None), "child");
        close(child.translation, origin);
        close(child.x_axis, x_axis);
    }
    let mut lifted = family(
        "DontInherit { Rotation }, Translation { Linear, 1000: { 0, 0, 1 } } Scaling { Linear, 1000: { 4, 1, 1 } }",
    );
    close(place(lifted.pose(None), "child"), [10.0, 6.0, 7.0]);
    close(frame(lifted.posed(), "child").x_axis, [8.0, 0.0, 0.0]);
}

#[test]
fn odd_parents_make_roots_and_names_need_not_be_unique() {
    let moves = "Translation { Linear, 1000: { 1, 0, 0 } }";
    let mut instance = standing(&format!(
        r#"Bone "own" {{ ObjectId 7, Parent 7, {moves} }} Bone "lost" {{ ObjectId 3, Parent 99, {moves} }}
        Bone "loop" {{ ObjectId 1, Parent 2, {moves} }} Bone "loop" {{ ObjectId 2, Parent 1, {moves} }}
        Camera "camera" {{ }}"#
    ));
    let mut places: Vec<_> =
        instance.pose(None).nodes().map(|(node, frame)| (node.id.0, frame.translation.x)).collect();
    places.sort_by_key(|&(id, _)| id);
    assert_eq!(places, [(1, 2.0), (2, 1.0), (3, 1.0), (7, 1.0)]);
    assert_eq!(
        warnings(&instance),
        [
            r#"the parent of node "lost" does not exist; it plays as a root"#,
            r#"node "loop" is its own ancestor; it plays as a root"#
        ]
    );
}

/// The axes of a billboard, twice as large as at rest, when the viewer lies along `to_viewer`.
fn axes(node: &str, to_viewer: Vec3) -> [Vec3; 3] {
    let mut instance = standing(&format!(r#"Bone "b" {{ {node} }} Bone "child" {{ Parent 0 }}"#));
    instance.set_transform(Affine3A::from_scale(Vec3::splat(2.0)));
    let pose = instance.pose(Some(View { forward: -to_viewer, ..FRONT }));
    assert_eq!(frame(pose, "b"), frame(pose, "child"));
    frame(pose, "b").matrix3.to_cols_array_2d().map(|axis| Vec3::from(axis) / 2.0)
}

#[track_caller]
fn all_close(got: [Vec3; 3], expected: [[f32; 3]; 3]) {
    got.into_iter().zip(expected).for_each(|(got, expected)| close(got, expected));
}

#[test]
fn a_billboard_faces_the_viewer_and_then_spins() {
    all_close(
        axes("Billboarded", vec3(0.0, 0.6, 0.8)),
        [[0.0, 0.6, 0.8], [-1.0, 0.0, 0.0], [0.0, -0.8, 0.6]],
    );
    all_close(axes("Billboarded", Vec3::Z), [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    let spun = "Billboarded, Rotation { Linear, 1000: { 0.70710678, 0, 0, 0.70710678 } } Scaling { Linear, 1000: { 1, 3, 1 } }";
    all_close(axes(spun, Vec3::Y), [[0.0, 1.0, 0.0], [0.0, 0.0, 3.0], [1.0, 0.0, 0.0]]);
}

#[test]
fn a_billboard_locked_to_x_turns_a_mirrored_y_to_the_viewer() {
    all_close(
        axes("BillboardedLockX", vec3(0.6, 0.0, 0.8)),
        [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
    );
    all_close(axes("BillboardedLockX", Vec3::X), [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
}

#[test]
fn a_billboard_locked_to_y_turns_x_to_the_viewer() {
    all_close(
        axes("BillboardedLockY", vec3(0.0, 0.6, 0.8)),
        [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]],
    );
    let turned = format!("BillboardedLockY, Rotation {{ Linear, 1000: {QUARTER_Z} }}");
    all_close(axes(&turned, Vec3::Z), [[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]);
}

#[test]
fn a_billboard_locked_to_z_turns_x_to_the_viewer() {
    all_close(
        axes("BillboardedLockZ", vec3(0.0, 0.6, 0.8)),
        [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
    );
}

#[test]
fn only_the_first_billboard_flag_applies() {
    let to_viewer = vec3(0.48, 0.6, 0.64);
    let flags = ["Billboarded", "BillboardedLockX", "BillboardedLockY", "BillboardedLockZ"];
    for first in 0..3 {
        assert_eq!(axes(&flags[first..].join(","), to_viewer), axes(flags[first], to_viewer));
        assert_ne!(axes(flags[first], to_viewer), axes(flags[first + 1], to_viewer));
    }
}

#[test]
fn an_anchored_node_moves_towards_the_eye_without_turning() {
    let mut instance = family("CameraAnchored");
    let child = frame(instance.pose(Some(View { eye: vec3(10.0, 0.0, 500.0), ..FRONT })), "child");
    close(child.translation, [10.0, 0.0, 11.0]);
    close(child.x_axis, [0.0, 2.0, 0.0]);
    assert!(instance.view().is_some());
    close(place(instance.pose(None), "child"), [10.0, 6.0, 5.0]);
}

#[test]
fn a_bones_gate_switches_its_subtree_off_and_never_stops_it_moving() {
    for (geoset, alpha, on) in
        [("0", 0.0, false), ("0", 0.5, true), ("Multiple", 0.0, true), ("1", 0.0, true)]
    {
        let mut instance = standing(&format!(
            r#"Geoset {{ }} GeosetAnim {{ static Alpha {alpha}, GeosetId 0 }}
            Bone "gate" {{ GeosetId {geoset}, GeosetAnimId 0, Translation {{ Linear, 1000: {{ 0, 0, 0 }}, 2000: {{ 10, 0, 0 }} }} }}
            Light "lamp" {{ Parent 2 }} Helper "between" {{ Parent 0 }} Attachment "hand" {{ Parent 2 }}
            ParticleEmitter2 "smoke" {{ Parent 2, static EmissionRate 100, LifeSpan 1 }}"#
        ));
        instance.step(ms(500));
        let pose = instance.pose(None);
        assert_eq!(
            [
                pose.lights().count() > 0,
                pose.shows(&pose.model().attachments()[0]),
                pose.particles(0).count() > 0
            ],
            [on; 3]
        );
        close(place(pose, "hand"), [5.0, 0.0, 0.0]);
    }
}
