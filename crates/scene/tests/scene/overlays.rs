use riser_mdx::GeosetId;

use super::*;

#[test]
fn geosets_and_emitters_can_be_hidden() {
    let mut stage =
        game().stage(&[&painted(&["red.tga", "green.tga"], &[""], &puff("Additive, TextureID 1"))]);
    assert_eq!(center(&mut stage), [255, 255, 0]);
    stage.actors[0].hidden_geosets.insert(GeosetId(0));
    assert_eq!(center(&mut stage), [100, 255, 100]);
    let emitter = stage.actors[0].asset().model().particle_emitters()[0].node;
    stage.actors[0].hidden_emitters.insert(emitter);
    assert_eq!(center(&mut stage), GREY);
}

#[test]
fn each_overlay_draws_its_lines_where_the_thing_is() {
    let parts = r#"Model "m" { BoundsRadius 12.5 } Bone "tip" { Parent 0 } Attachment "a" { }
        CollisionShape "c" { Box, Vertices { { 0, -5.5, -5.5 }, { 0, 5.5, 5.5 } } }
        PivotPoints { { 0, 0.5, 0.5 }, { 0, 0.5, 9.5 }, { 0, -9.5, 0.5 } }"#;
    let none = Overlays::default();
    for (overlays, [x, y]) in [
        (Overlays { bones: true, ..none }, [16, 10]),
        (Overlays { attachments: true, ..none }, [6, 15]),
        (Overlays { collision: true, ..none }, [21, 18]),
        (Overlays { extents: true, ..none }, [28, 15]),
        (Overlays { wireframe: true, ..none }, [3, 3]),
        (Overlays { selected: Some(GeosetId(0)), ..none }, [3, 3]),
    ] {
        let mut stage = game().stage(&[&painted(&["red.tga"], &[""], parts)]);
        let mut frame = recorded(&mut stage);
        overlays.record(&stage.actors[0], &mut frame);
        let is_wall = |x, y| drawn(&frame).pixel(x, y) == [255, 0, 0, 255];
        assert!(!is_wall(x, y) && is_wall(24, 11), "{overlays:?}");
    }
}
