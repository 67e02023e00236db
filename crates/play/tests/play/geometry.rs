use glam::{Vec2, Vec4, vec2, vec4};
use riser_mdx::{GeosetId, MaterialId, Primitive, PrimitiveRun, TextureId};

use super::*;

const TRIANGLE: &str =
    "Vertices { { 0, 0, 0 }, { 2, 0, 0 }, { 0, 0, 4 } } Normals { { 0, 1, 0 }, { 0, 1, 0 }, { 0, 1, 0 } }
    TVertices { { 0, 0 }, { 1, 0 }, { 0, 1 } } Faces { Triangles { { 0, 1, 2 } } }";
const MATERIAL: &str = "Textures { Bitmap { } Bitmap { } Bitmap { } } Materials { Material { Layer { } } }";

#[test]
fn a_vertex_follows_the_mean_of_any_number_of_bones() {
    let bones: String = (0..12)
        .map(|y| format!(r#"Bone "b" {{ Translation {{ Linear, 1000: {{ 0, {y}, 0 }} }} }}"#))
        .collect();
    let mut instance = standing(&format!(
        r#"{MATERIAL} Geoset {{ {TRIANGLE} VertexGroup {{ 0, 1, 2 }}
            Groups {{ Matrices {{ 3 }}, Matrices {{ 1, 12 }}, Matrices {{ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 }} }} }}
        {bones} Bone "turned" {{ Rotation {{ Linear, 1000: {QUARTER_Z} }} }}"#
    ));
    assert_eq!(instance.model().warnings(), []);
    let pose = instance.pose(None);
    let vertices: Vec<_> = pose.vertices(&pose.model().geosets()[0]).collect();
    close(vertices[0], [0.0, 3.0, 0.0]);
    close(vertices[1], [1.0, 1.5, 0.0]);
    close(vertices[2], [0.0, 5.5, 4.0]);
}

#[test]
fn broken_references_are_repaired_and_named() {
    let mut instance = standing(
        r#"Materials { Material { Layer { static TextureID 4 } } }
        Geoset { Vertices { { 0, 0, 0 }, { 2, 0, 0 }, { 0, 0, 4 }, { nan, 0, 0 } } Normals { { nan, 0, 0 } }
            VertexGroup { 0, 1, 9 } Groups { Matrices { 0 }, Matrices { 50 } }
            Faces { Triangles { { 0, 1, 2, 0, 1, 3, 0, 1, 4 } } } MaterialID 1 }
        GeosetAnim { GeosetId 1 } Bone "b" { Translation { Linear, 1000: { 0, 7, 0 } } }
        ParticleEmitter2 "smoke" { TextureID 0 } RibbonEmitter "trail" { MaterialID 8 }"#,
    );
    assert_eq!(
        warnings(&instance),
        [
            "material 0 names a texture that does not exist",
            "geoset 0: 2 faces name a vertex that is missing or not finite, and are left out",
            "geoset 0: 3 vertices belong to no bone and stand still",
            "geoset 0 has fewer normals than vertices",
            "geoset 0 has fewer texture coordinates than vertices",
            "geoset 0 names material 1, which does not exist; it is drawn plain",
            "geoset animation 0 names a geoset that does not exist",
            r#"emitter "smoke" names a texture that does not exist"#,
            r#"ribbon "trail" names material 8, which does not exist; it is drawn plain"#,
        ]
    );
    instance.set_transform(Affine3A::from_translation(Vec3::X));
    let pose = instance.pose(None);
    let (geoset, materials) = (&pose.model().geosets()[0], pose.model().materials());
    assert_eq!(
        (&geoset.triangles[..], geoset.material, &geoset.normals[..]),
        (&[[0, 1, 2]][..], MaterialId(1), &[Vec3::Z; 4][..])
    );
    assert_eq!(
        pose.vertices(geoset).take(3).map(Vec3::into).collect::<Vec<[f32; 3]>>(),
        [[1.0, 7.0, 0.0], [3.0, 0.0, 0.0], [1.0, 0.0, 4.0]]
    );
    assert!(materials.iter().all(|material| pose.layer(&material.layers[0]).texture.is_none()));
}

#[test]
fn every_kind_of_primitive_becomes_triangles_or_lines() {
    let faces = |primitive| {
        let mut model = document(MATERIAL);
        let runs = vec![PrimitiveRun { primitive, index_count: 8 }];
        model.geosets.push(riser_mdx::Geoset {
            vertices: vec![[0.0; 3]; 8],
            indices: (0..8).collect(),
            runs,
            ..Default::default()
        });
        let model = Model::compile(&model, Rules::GAME);
        let geoset = &model.geosets()[0];
        let faces = geoset.triangles.iter().map(|it| &it[..]).chain(geoset.lines.iter().map(|it| &it[..]));
        let unknown = model.warnings().contains(&Warning::UnknownPrimitive { geoset: GeosetId(0), code: 77 });
        (
            faces
                .map(|face| face.iter().map(u32::to_string).collect::<String>())
                .collect::<Vec<_>>()
                .join(" "),
            unknown,
        )
    };
    for (primitive, expected) in [
        (Primitive::Points, "00 11 22 33 44 55 66 77"),
        (Primitive::Lines, "01 23 45 67"),
        (Primitive::LineLoop, "01 12 23 34 45 56 67 70"),
        (Primitive::LineStrip, "01 12 23 34 45 56 67"),
        (Primitive::Triangles, "012 345"),
        (Primitive::TriangleStrip, "012 213 234 435 456 657"),
        (Primitive::TriangleFan, "012 023 034 045 056 067"),
        (Primitive::Quads, "012 023 456 467"),
        (Primitive::Unknown(77), ""),
    ] {
        assert_eq!(faces(primitive), (expected.into(), expected.is_empty()), "{primitive:?}");
    }
}

/// The tints of two geosets at half of Stand.
fn tints(animations: &str) -> [Vec4; 2] {
    let mut instance = standing(&format!("Geoset {{ }} Geoset {{ }} {animations}"));
    let pose = at(&mut instance, 500);
    [0, 1].map(|index| pose.tint(&pose.model().geosets()[index]))
}

#[test]
fn a_geoset_animation_fades_and_tints_its_geoset() {
    assert_eq!(
        tints("GeosetAnim { static Alpha 0.25, static Color { 1, 0.5, 0 }, GeosetId 1 }"),
        [Vec4::ONE, vec4(0.0, 0.5, 1.0, 0.25)]
    );
    let keyed = "Alpha { Linear, 1000: 1, 2000: 0 } Color { Linear, 1000: { 1, 0, 0 }, 2000: { 1, 1, 0 } }";
    assert_eq!(tints(&format!("GeosetAnim {{ {keyed} GeosetId 0 }}"))[0], vec4(0.0, 0.5, 1.0, 0.5));
    let unkeyed = "Alpha { Linear, 3000: 0 } Color { Linear, 3000: { 1, 1, 1 } }";
    assert_eq!(tints(&format!("GeosetAnim {{ {unkeyed} GeosetId 0 }}"))[0], Vec4::W);
    assert_eq!(tints("GeosetAnim { Alpha { Linear, GlobalSeqId 0, 0: 0, 400: 1 } GeosetId 0 }")[0].w, 0.25);
}

#[test]
fn the_last_animation_of_a_geoset_wins_and_one_for_none_serves_the_rest() {
    let [first, all, last] = [("0.1", "0"), ("0.2", "None"), ("0.3", "0")]
        .map(|(alpha, id)| format!("GeosetAnim {{ static Alpha {alpha}, GeosetId {id} }}"));
    assert_eq!(tints(&format!("{first} {last} {all}")).map(|tint| tint.w), [0.3, 0.2]);
}

#[test]
fn a_static_color_needs_its_flag_and_drop_shadow_does_nothing() {
    let mut model = document("Geoset { } GeosetAnim { DropShadow, GeosetId 0 }");
    model.geoset_animations[0].color.value = [0.5; 3];
    let instance = instance_of(&model, Rules::GAME);
    assert_eq!(instance.posed().tint(&instance.model().geosets()[0]), Vec4::ONE);
}

fn layer(rules: Rules, layer: &str, uv_animation: &str) -> LayerState {
    let mut instance = standing_by(
        rules,
        &format!("Textures {{ Bitmap {{ }} Bitmap {{ }} Bitmap {{ }} }} Materials {{ Material {{ Layer {{ {layer} }} }} }}
            TextureAnims {{ TVertexAnim {{ {uv_animation} }} }}"),
    );
    let pose = at(&mut instance, 500);
    pose.layer(&pose.model().materials()[0].layers[0])
}

#[test]
fn a_layers_alpha_is_fixed_keyed_or_global() {
    let alphas = [
        "static Alpha 20",
        "Alpha { Linear, 1000: 0, 2000: 0.5 }",
        "Alpha { Linear, 3000: 0 }",
        "Alpha { Linear, GlobalSeqId 0, 0: 0, 400: 4 }",
    ];
    assert_eq!(alphas.map(|alpha| layer(Rules::GAME, alpha, "").alpha), [20.0, 0.25, 1.0, 1.0]);
    assert_eq!(layer(Rules::GAME, "Alpha { Linear, GlobalSeqId 0, 0: 0, 400: 1 }", "").alpha, 0.25);
}

#[test]
fn a_texture_track_always_steps() {
    let textures = [
        "static TextureID 2",
        "TextureID { Linear, 1000: 1, 1600: 0, 2000: 2 }",
        "TextureID { Hermite, 1000: 1, InTan 2, OutTan 2, 1600: 0, InTan 2, OutTan 2 }",
        "TextureID { DontInterp, 3000: 2 }",
    ];
    assert_eq!(
        textures.map(|texture| layer(Rules::GAME, texture, "").texture),
        [2, 1, 1, 0].map(|id| Some(TextureId(id)))
    );
}

#[test]
fn texture_coordinates_shift_then_scale_and_turn_about_the_middle() {
    let moves = format!(
        "Translation {{ Linear, GlobalSeqId 0, 0: {{ 0, 0, 0 }}, 400: {{ 1, 0, 0 }} }}
        Rotation {{ Linear, 1000: {QUARTER_Z} }} Scaling {{ Linear, 1000: {{ 2, 4, 1 }} }}"
    );
    // (0.5, 1) lies (0.25, 0.5) from the middle once shifted, and +U turns towards +V.
    for (rules, expected) in BOTH.into_iter().zip([vec2(-1.5, 1.0), vec2(-0.5, 1.5)]) {
        let moved = layer(rules, "TVertexAnimId 0", &moves).uv_transform.transform_point2(vec2(0.5, 1.0));
        assert!(moved.abs_diff_eq(expected, 1e-5), "{moved}");
    }
    assert_eq!(layer(Rules::GAME, "", &moves).uv_transform.transform_point2(Vec2::ONE), Vec2::ONE);
}

#[test]
fn bounds_come_from_the_sequence_then_the_model() {
    let text = r#"Model "m" { BoundsRadius 50 }
        Sequences { Anim "a" { MinimumExtent { 0, 0, 0 }, MaximumExtent { 6, 8, 0 } } Anim "b" { } }"#;
    let mut instance = instance_of(&document(text), Rules::GAME);
    instance.set_transform(Affine3A::from_scale(Vec3::new(1.0, 2.0, 1.0)));
    for (sequence, center, radius) in [(0, Vec3::new(3.0, 8.0, 0.0), 10.0), (1, Vec3::ZERO, 100.0)] {
        instance.play(SequenceId(sequence));
        assert_eq!(instance.pose(None).bounds(), Some(Bounds { center, radius }));
    }
    let unbounded = standing(&format!("Geoset {{ {TRIANGLE} }}"));
    assert_eq!(
        (unbounded.posed().bounds(), unbounded.model().geosets()[0].bounds.center),
        (None, Vec3::new(1.0, 0.0, 2.0))
    );
}

#[test]
fn a_further_set_of_texture_coordinates_is_kept_only_if_it_is_whole() {
    let sets =
        |more: &str| standing(&format!("Geoset {{ {TRIANGLE} {more} }}")).model().geosets()[0].uv_sets.len();
    assert_eq!(["TVertices { { 0, 0 }, { 0, 0 }, { 0, 0 } }", "TVertices { { 0, 0 } }"].map(sets), [2, 1]);
    let emitters = r#"ParticleEmitter2 "sound" { TextureID 0 } ParticleEmitter2 "team" { TextureID 9, ReplaceableId 1 }"#;
    assert_eq!(standing(&format!("{MATERIAL} {emitters}")).model().warnings(), []);
}
