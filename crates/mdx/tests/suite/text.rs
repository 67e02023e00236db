//! What MDL means, and what it cannot carry.

use riser_mdx::*;

use crate::*;

#[test]
fn the_lantern_is_read_as_written() {
    let lantern = clean(LANTERN);
    let counts = lantern.counts();
    assert_eq!(
        (counts.vertices, counts.triangles, counts.layers, counts.pre2, counts.pivots),
        (3, 1, 1, 1, 6)
    );
    assert_eq!(lantern.textures[0].path, r"Textures\Brass.blp");
    assert_eq!(lantern.materials[0].layers[0].filter_mode, FilterMode::Transparent);
    assert_eq!(lantern.materials[0].layers[0].flags.bits(), 0x10);
    assert_eq!(
        lantern.geosets[0].bone_groups().collect::<Vec<_>>(),
        [&[ObjectId(1)][..], &[ObjectId(0), ObjectId(1)]]
    );
    assert_eq!(lantern.bones[1].node.flags.bits(), 0x4);
    assert_eq!(
        lantern.lights[0].intensity.track.as_ref().unwrap().tangents[1],
        Tangents { incoming: -1.0, outgoing: 0.0 }
    );
    assert_eq!(lantern.collision_shapes[0].shape, Shape::Sphere { center: [0.0, 0.0, 18.0], radius: 20.0 });
    assert_eq!(lantern.nodes().map(|(_, node)| node.id.0).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn every_color_is_blue_first() {
    let document = clean(
        "GeosetAnim { static Color { 1, 2, 3 } }
         Light { static AmbColor { 1, 2, 3 } Color { Bezier, 0: { 1, 2, 3 } InTan { 1, 2, 3 } OutTan { 0, 0, 0 } } }
         RibbonEmitter { Color { 1, 2, 3 } }
         ParticleEmitter2 { SegmentColor { Color { 0, 0, 0 } Color { 1, 2, 3 } Color { 0, 0, 0 } } }",
    );
    let keys = document.lights[0].color.track.as_ref().unwrap();
    let colors = [
        document.geoset_animations[0].color.value,
        document.lights[0].ambient_color.value,
        keys.keys[0].value,
        keys.tangents[0].incoming,
        document.ribbons[0].color.value,
        document.particle_emitters[0].colors[1],
    ];
    assert_eq!(colors, [[3.0, 2.0, 1.0]; 6]);
    assert_eq!(document.geoset_animations[0].flags, GeosetAnimationFlags::USE_COLOR);
}

#[test]
fn dialects_agree() {
    for (one, other) in [
        ("Bone { DontInherit { Rotation, Scaling } }", "Bone { DontInheritScaling, DontInheritRotation }"),
        ("Bone { GeosetId Multiple, Parent -1 }", "Bone { GeosetId 4294967295 }"),
        ("Materials { Material { SortPrimsFarZ } }", "Materials { Material { SortPrimitives } }"),
        (
            "ParticleEmitter { EmitterUsesMDL, Particle { Path \"a\" } }",
            "ParticleEmitter { Path \"a\", EmitterUsesMdl }",
        ),
        ("ParticleEmitter2 { Squirt }", "ParticleEmitter2 { Squirt 1 }"),
        ("ParticleEmitter2 { }", "ParticleEmitter2 { Squirt 0 }"),
        (
            "Geoset { Faces { Triangles { { 0, 1, 2, 2, 1, 0 } } } }",
            "Geoset { Faces 2 6 { Triangles { { 0, 1, 2 }, { 2, 1, 0 } } } }",
        ),
        ("CollisionShape { Sphere, BoundsRadius 2 }", "CollisionShape { BoundsRadius 2, Sphere }"),
    ] {
        assert_eq!(clean(one), clean(other));
    }
}

#[test]
fn omitted_colors_and_alphas_are_white_and_opaque() {
    let document = clean("Light {} RibbonEmitter {} Materials { Material { Layer {} } }");
    assert_eq!([document.lights[0].color.value, document.ribbons[0].color.value], [[1.0; 3]; 2]);
    assert_eq!(document.materials[0].layers[0].alpha.value, 1.0);
}

#[test]
fn nodes_without_ids_take_the_free_ones_in_file_order() {
    let document = clean("Helper {} Bone { ObjectId 1 } Bone {}");
    assert_eq!(
        [&document.helpers[0], &document.bones[0].node, &document.bones[1].node].map(|node| node.id.0),
        [0, 1, 2]
    );
}

#[test]
fn rare_fields_survive_text() {
    let mut document = clean(LANTERN);
    document.model.animation_file = r"Anims\Swing.mdx".parse().unwrap();
    document.events[0].global_sequence = Some(GlobalSequenceId(0));
    document.particle_emitters[0].priority_plane = 3;
    let mdl = document.to_mdl();
    assert_eq!(clean(mdl.text), document);
    assert_eq!(mdl.losses.iter().map(|loss| loss.kind).collect::<Vec<_>>(), [LossKind::EventGlobalSequence]);
}

#[test]
fn each_loss_is_named_and_located() {
    type Edit = fn(&mut Document);
    let cases: [(Edit, LossKind, &str); 9] = [
        (|it| it.lights[0].intensity.value = 2.0, LossKind::UnusedValue, "Light \"Flame\" > Intensity"),
        (
            |it| it.geoset_animations[0].flags = Default::default(),
            LossKind::UnusedValue,
            "GeosetAnim 0 > Color",
        ),
        (
            |it| it.bones[1].node.flags = NodeFlags::XY_QUAD,
            LossKind::UnknownFlags,
            "Bone \"Cage\" > 0x100000",
        ),
        (
            |it| it.bones[1].node.flags = NodeFlags::from_bits_retain(0x100),
            LossKind::KindFlags,
            "Bone \"Cage\"",
        ),
        (
            |it| it.lights[0].kind = LightKind::Unknown(9),
            LossKind::UnknownCode,
            "Light \"Flame\" > 9 as Directional",
        ),
        (
            |it| it.sequences[0].sync_point = 1,
            LossKind::UnwrittenField,
            "Sequences > Anim \"Stand\" > SyncPoint",
        ),
        (|it| it.textures[0].path = "a\" }".parse().unwrap(), LossKind::Character, "Textures > Bitmap 0"),
        (|it| it.pivots[0][0] = f32::from_bits(0x7fc0_0001), LossKind::NanPayload, "PivotPoints"),
        (|it| it.geosets[0].group_sizes[1] = 9, LossKind::Grouping, "Geoset 0 > Groups"),
    ];
    assert_eq!(clean(LANTERN).to_mdl().losses, []);
    for (edit, kind, first) in cases {
        let mut document = clean(LANTERN);
        edit(&mut document);
        let mdl = document.to_mdl();
        assert_eq!(mdl.losses, [Loss { kind, count: 1, first: first.into() }]);
        assert_eq!(clean(mdl.text).counts(), document.counts());
    }
}

#[test]
fn losses_of_one_kind_are_counted_together() {
    let mut document = clean(LANTERN);
    document.nodes_mut().for_each(|(_, node)| node.name = "two\nlines".parse().unwrap());
    let losses = document.to_mdl().losses;
    assert_eq!(
        losses.iter().map(|loss| (loss.kind, loss.count)).collect::<Vec<_>>(),
        [(LossKind::Character, 6)]
    );
}

#[test]
fn the_written_form_is_classic() {
    let document = clean("Helper \"Hip\" { Scaling { Linear 0: { 1.0, 0.10, -0.0 } } Billboarded }");
    let text = String::from_utf8(document.to_mdl().text).unwrap();
    let helper = "Helper \"Hip\" {\n\tObjectId 0,\n\tBillboarded,\n\tScaling 1 {\n\t\tLinear,\n\t\t0: { 1, 0.1, -0 },\n\t}\n}\n";
    assert!(
        text.starts_with("Version {\n\tFormatVersion 800,\n}\nModel \"\" {\n\tNumHelpers 1,\n")
            && text.contains(helper),
        "{text}"
    );
}

#[test]
fn too_many_records_are_refused() {
    let error = Document::read(r#"Helper "" {}"#.repeat(500_001).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("limit of 500000 records"), "{error}");
}
