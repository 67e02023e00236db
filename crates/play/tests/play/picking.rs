use glam::vec3;
use riser_mdx::GeosetId;

use super::*;

/// How far a ray from x = 100 goes along −X, at `y` and `z`.
fn reach(instance: &mut Instance, y: f32, z: f32) -> Option<f32> {
    let hit = instance.pose(None).pick(Ray { origin: vec3(100.0, y, z), direction: Vec3::NEG_X });
    hit.map(|hit| (hit.distance * 1000.0).round() / 1000.0)
}

fn shape(fields: &str) -> Instance {
    standing(&format!(r#"CollisionShape "c" {{ {fields} }} PivotPoints {{ {{ 0, 0, 0 }} }}"#))
}

#[test]
fn a_box_is_hit_between_its_corners_and_moves_with_its_node() {
    let mut moved = shape(
        "Box, Vertices { { 10, -5, 0 }, { -10, 5, 20 } } Translation { Linear, 1000: { 0, 50, 0 } } Scaling { Linear, 1000: { 2, 2, 2 } }",
    );
    assert_eq!(
        [(59.0, 39.0), (61.0, 39.0), (59.0, 41.0), (0.0, 10.0)].map(|(y, z)| reach(&mut moved, y, z)),
        [Some(80.0), None, None, None]
    );
    let hit = |origin, direction| moved.posed().pick(Ray { origin, direction }).map(|hit| hit.distance);
    assert_eq!(hit(vec3(0.0, 50.0, 10.0), Vec3::X), Some(0.0));
    assert_eq!(hit(vec3(100.0, 50.0, 10.0), Vec3::X), None);
    assert_eq!(hit(vec3(0.0, 0.0, 100.0), vec3(0.0, 2.0, -4.0)), Some(20.0));
}

#[test]
fn a_sphere_is_hit_within_its_radius() {
    let mut ball = shape("Sphere, Vertices { { 10, 0, 20 } } BoundsRadius 5");
    assert_eq!([0.0, 3.0, 5.1].map(|y| reach(&mut ball, y, 20.0)), [Some(85.0), Some(86.0), None]);
    let fast = Ray { origin: vec3(100.0, 3.0, 20.0), direction: Vec3::NEG_X * 2.0 };
    assert_eq!(ball.posed().pick(fast).unwrap().distance, 43.0);
}

#[test]
fn a_cylinder_is_capped_and_a_plane_is_the_box_of_its_corners() {
    let mut upright = shape("Cylinder, Vertices { { 0, 0, 10 }, { 0, 0, 30 } } BoundsRadius 5");
    assert_eq!(
        [(3.0, 29.0), (3.0, 31.0), (3.0, 9.0), (6.0, 20.0)].map(|(y, z)| reach(&mut upright, y, z)),
        [Some(96.0), None, None, None]
    );
    let mut lying = shape("Cylinder, Vertices { { 0, 0, 0 }, { 30, 0, 0 } } BoundsRadius 5");
    assert_eq!([4.0, 6.0].map(|y| reach(&mut lying, y, 0.0)), [Some(70.0), None]);
    let mut plane = shape("Plane, Vertices { { 7, -5, 0 }, { 7, 5, 10 } }");
    assert_eq!([4.0, 6.0].map(|y| reach(&mut plane, y, 5.0)), [Some(93.0), None]);
}

fn wall(x: i32, more: &str) -> String {
    format!(
        "Geoset {{ Vertices {{ {{ {x}, 0, 0 }}, {{ {x}, 10, 0 }}, {{ {x}, 0, 10 }} }} VertexGroup {{ 0, 0, 0 }} Groups {{ Matrices {{ 0 }} }}
            Faces {{ Triangles {{ {{ 0, 0, 0, 0, 1, 2 }} }} }} {more} }}"
    )
}

#[test]
fn without_shapes_the_nearest_visible_selectable_skinned_triangle_is_hit() {
    let walls =
        [wall(0, ""), wall(20, "SelectionGroup 3"), wall(40, "Unselectable"), wall(60, ""), wall(200, "")]
            .concat();
    let text = format!(
        r#"{walls} GeosetAnim {{ static Alpha 0, GeosetId 3 }} Bone "b" {{ Translation {{ Linear, 1000: {{ 5, 0, 0 }} }} }}"#
    );
    let mut instance = standing(&text);
    assert_eq!(
        [(4.0, 4.0), (6.0, 6.0), (-1.0, 4.0)].map(|(y, z)| reach(&mut instance, y, z)),
        [Some(75.0), None, None]
    );
    let from_behind = Ray { origin: vec3(15.0, 1.0, 1.0), direction: Vec3::X };
    assert_eq!(
        instance.posed().pick(from_behind),
        Some(Hit { distance: 10.0, target: Target::Triangle(GeosetId(1), 1) })
    );

    let mut shaped = standing(&format!(
        r#"{text} CollisionShape "c" {{ Sphere, Vertices {{ {{ 0, 0, 0 }} }} BoundsRadius 1 }}"#
    ));
    assert_eq!(reach(&mut shaped, 4.0, 4.0), None);
}

#[test]
fn slanted_rays_meet_spheres_and_triangles_where_geometry_says() {
    let ball = shape("Sphere, Vertices { { 0, 0, 0 } } BoundsRadius 5");
    let beside = |instance: &Instance, origin, direction| {
        instance.posed().pick(Ray { origin, direction }).map(|hit| hit.distance)
    };
    assert_eq!(beside(&ball, Vec3::ZERO, vec3(0.0, 3.0, 4.0)), Some(0.0));
    assert_eq!(beside(&ball, vec3(0.0, 0.0, -4.9), Vec3::NEG_Z), Some(0.0));
    assert_eq!(beside(&ball, vec3(0.0, 0.0, -5.1), Vec3::NEG_Z), None);
    // This triangle is the part of x + y + z = 6 where all three are positive.
    let slope = standing(
        "Geoset { Vertices { { 6, 0, 0 }, { 0, 6, 0 }, { 0, 0, 6 } } Faces { Triangles { { 0, 1, 2 } } } }",
    );
    near(beside(&slope, vec3(-1.0, -2.0, -3.0), vec3(1.0, 2.0, 3.0)).unwrap(), 2.0);
    for outside in [vec3(-0.1, 3.0, 3.0), vec3(3.0, -0.1, 3.0), vec3(3.0, 3.0, -0.1)] {
        assert_eq!(beside(&slope, Vec3::splat(0.5), outside - 0.5), None);
    }
}
