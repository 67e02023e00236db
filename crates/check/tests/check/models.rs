//! Models and textures.

use riser_check::{Code::*, Role};

use super::*;

pub const SCOUT: &str = include_str!("scout.mdl");
const END: &str = "PivotPoints";
const BODY: &str = "ObjectId 0,";

/// A code, some text of the scout, what replaces it, and the wrong and the right text for the `$` in that.
#[rustfmt::skip]
pub const EDITS: &[(Code, &str, &str, &str, &str)] = &[
    (Unreadable, "FormatVersion 800 }", "FormatVersion 800 $", "", "}"),
    (NewerVersion, "800", "$", "1000", "800"),
    (DoubtfulData, "Vertices {", "Vertices $ {", "4", "3"),
    (NotChecked, END, r#"ParticleEmitter "e" { ObjectId 2, $ } PivotPoints"#, "EmitterUsesTGA", "EmitterUsesMDL"),
    (MissingTexture, "ReplaceableId 1", r#"Image "$Skin.blp""#, "", r"Textures\"),
    (StockFile, "ReplaceableId 1", r#"Image "$Skin.blp""#, "units/", "unity/"),
    (MissingModel, "Parent 0", r#"Parent 0, Path "$""#, "sword.mdl", "scout.mdx"),
    (FileType, "ReplaceableId 1", r#"Image "Textures\Skin.$""#, "jpg", "BLP"),
    (GarbledPath, "ReplaceableId 1", r#"Image "$.blp""#, "???", "皮肤"),
    (ReplaceableId, "ReplaceableId 1", "ReplaceableId $", "3", "31"),
    (BlankTexture, "ReplaceableId 1", "ReplaceableId $", "0", "2"),
    (BadReference, "MaterialID 0", "MaterialID $", "1", "0"),
    (BadReference, "TextureID 0", "TextureID $", "1", "0"),
    (StaleReference, BODY, "ObjectId 0, GeosetId $,", "1", "0"),
    (StaleReference, END, "GeosetAnim { GeosetId $ } PivotPoints", "1", "0"),
    (StaleReference, BODY, "ObjectId 0, Scaling { Linear, $ 0: { 1, 1, 1 } }", "GlobalSeqId 0,", ""),
    (MissingParent, "Parent 0", "Parent $", "7", "0"),
    (ParentLoop, BODY, "ObjectId 0, $", "Parent 1,", ""),
    (ParentLoop, "Parent 0", "Parent $", "1", "0"),
    (DuplicateId, "ObjectId 1", "ObjectId $", "0", "1"),
    (IdOrder, "ObjectId 1", "ObjectId $", "2", "1"),
    (MissingPivot, "ObjectId 1", "ObjectId $", "3", "2"),
    (UnusedObject, "Textures {", "Textures { $", "Bitmap { ReplaceableId 2 }", ""),
    (IdleBone, END, r#"$ "Spare" { ObjectId 2 } PivotPoints"#, "Bone", "Helper"),
    (NotFinite, "{ 0, -10, 20 }", "{ 0, -10, $ }", "nan", "20"),
    (NotFinite, BODY, "ObjectId 0, Translation { Linear, $: { inf, 0, 0 } }", "1000", "1001"),
    (BadFace, "{ 0, 1, 2 }", "{ 0, 1, 2, 0, 1, $ }", "3", "2"),
    (VertexData, "Normals { { 1, 0, 0 },", "Normals { $", "", "{ 1, 0, 0 },"),
    (LooseVertices, "Matrices { 0 }", "Matrices { $ }", "5", "0"),
    (LooseVertices, "VertexGroup { 0", "VertexGroup { $", "1", "0"),
    (BoundToNonBone, "Matrices { 0 }", "Matrices { $ }", "1", "0"),
    (EmptyGeoset, "Faces { Triangles { { 0, 1, 2 } } }", "$", "", "Faces { Triangles { { 0, 1, 2 } } }"),
    (BadNormals, "Normals { { 1", "Normals { { $", "0", "1"),
    (BadCoordinates, "{ 0, 1 }", "{ 0, $ }", "nan", "9"),
    (InsideOut, "{ 0, 1, 2 }", "{ $ }", "0, 2, 1", "1, 2, 0"),
    (EmptyMaterial, "Layer { FilterMode None, static TextureID 0 }", "$", "", "Layer { }"),
    (RivalAnimations, END, "GeosetAnim { GeosetId 0 } $ PivotPoints", "GeosetAnim { GeosetId 0 }", ""),
    (BadExtent, "BoundsRadius 40", "MinimumExtent { $, -30, -30 }, MaximumExtent { 30, 30, 30 }", "31", "30"),
    (NoExtent, "BoundsRadius 40", "BoundsRadius $", "0", "1"),
    (ExtentCount, "MaterialID 0,", "Anim { } Anim { } $ MaterialID 0,", "", "Anim { }"),
    (SequenceLength, "2000, 3000", "2000, $", "2000", "2001"),
    (SequenceOverlap, "2000, 3000", "$", "999, 3000", "0, 1000"),
    (SequenceName, r#""Walk""#, r#""$""#, "Run", "walk - 2"),
    (KeyOrder, BODY, "ObjectId 0, Scaling { Linear, 2000: { 1, 1, 1 }, $: { 1, 2, 1 } }", "0", "3000"),
    (EmptyTrack, END, r#"EventObject "SNDxSTEP" { ObjectId 2, EventTrack { $ } } PivotPoints"#, "", "5"),
    (NoOpeningKey, BODY, "ObjectId 0, Translation { Linear, $: { 0, 0, 0 }, 900: { 0, 0, 5 } }", "100", "0"),
    (ZeroRotation, BODY, "ObjectId 0, Rotation { Linear, 0: { 0, 0, 0, $ } }", "0", "1"),
    (ShownByDefault, "Sequences {", r#"GeosetAnim { Alpha { DontInterp, 0: 0, $ 4000: 1, 6000: 0, 8000: 0 } GeosetId 0 }
        Sequences { Anim "Attack" { Interval { 6000, 7000 } } Anim "Spell" { Interval { 8000, 9000 } }"#, "", "2000: 0,"),
    (SmoothVisibility, "Parent 0", "Parent 0, Visibility { $, 0: 0, 1000: 1 }", "Linear", "DontInterp"),
    (DeadKeys, BODY, "ObjectId 0, Translation { Linear, 0: { 0, 0, 0 }, $: { 0, 0, 5 } }", "1001", "1000"),
    (RedundantKeys, "Parent 0", "Parent 0, Visibility { DontInterp, 0: 0, 500: 0, $: 0 }", "1000", "2000"),
    (ParticleLife, END, r#"ParticleEmitter2 "e" { ObjectId 2, LifeSpan $ } PivotPoints"#, "-1", "0"),
    (ParticleCells, END, r#"ParticleEmitter2 "e" { ObjectId 2, Rows $, Columns 2 } PivotPoints"#, "3", "4"),
    (FlatParticles, END, r#"ParticleEmitter2 "e" { ObjectId 2, XYQuad, Speed 1, Latitude $ } PivotPoints"#, "0", "1"),
    (SquirtWithoutKeys, END, r#"ParticleEmitter2 "e" { ObjectId 2, Squirt, EmissionRate $ } PivotPoints"#, "5", "{ DontInterp, 0: 5 }"),
    (EventName, END, r#"EventObject "$" { ObjectId 2, EventTrack { 5 } } PivotPoints"#, "Footstep", "FPTxFBL1"),
    (LightRange, END, r#"Light "l" { ObjectId 2, AttenuationStart 80, AttenuationEnd $ } PivotPoints"#, "40", "200"),
    (CameraClip, END, r#"Camera "c" { FarClip 1000, NearClip $ } PivotPoints"#, "1000", "8"),
    (NoStand, r#""Stand""#, r#""$""#, "Attack", "Stand Ready"),
    (NoDeath, r#""Death""#, r#""$""#, "Attack", "Dissipate"),
    (NoOrigin, "Origin Ref", "$ Ref", "Head", "origin"),
    (Unclickable, "MaterialID 0,", "MaterialID 0, $", "Unselectable,", ""),
    (NoCamera, "Sequences {", r#"$ Sequences { Anim "Portrait" { Interval { 6000, 7000 } }"#, "", r#"Camera "c" { }"#),
    (Invisible, END, "GeosetAnim { Alpha { DontInterp, $: 0 } GeosetId 0 } PivotPoints", "0", "4000"),
    (Invisible, BODY, "ObjectId 0, Scaling { DontInterp, 0: { 0, 0, $ } }", "0", "1"),
    (BreaksInPlay, BODY, "ObjectId 0, Rotation { Linear, 2000: { $, 0, 0, 1 } }", "1e30", "0"),
    (OutsideExtent, BODY, "ObjectId 0, Translation { Linear, 2000: { 0, 0, 0 }, 3000: { $, 0, 0 } }", "200", "20"),
    (RunawayEmitter, END, r#"ParticleEmitter2 "e" { ObjectId 2, LifeSpan 2, EmissionRate $ } PivotPoints"#, "9000", "90"),
];

fn model(text: impl Into<Vec<u8>>) -> Files {
    vec![("scout.mdl", text.into())]
}

/// A paletted BLP of one grey, with this many levels.
fn blp(side: u32, levels: u32, grey: u8) -> Vec<u8> {
    let sizes: Vec<u32> =
        (0..16).map(|level| if level < levels { (side >> level).pow(2) } else { 0 }).collect();
    let offsets =
        (0..16).map(|level| if sizes[level] == 0 { 0 } else { 1180 + sizes[..level].iter().sum::<u32>() });
    let words = [1, 0, side, side, 5, 1].into_iter().chain(offsets).chain(sizes.iter().copied());
    let pixels = vec![0; sizes.iter().sum::<u32>() as usize];
    [b"BLP1".to_vec(), words.flat_map(u32::to_le_bytes).collect(), vec![grey; 1024], pixels].concat()
}

pub fn cases() -> Vec<Case> {
    let twins = |old, new: &str, fills: [&str; 2]| {
        fills.map(|fill| model(edited(SCOUT, old, &new.replace('$', fill))))
    };
    let repeated = |old, piece: &str, counts: [usize; 2]| {
        counts.map(|count| model(edited(SCOUT, old, &format!("{old} {}", piece.repeat(count)))))
    };
    let textures = |both: [Vec<u8>; 2]| both.map(|bytes| vec![("skin.blp", bytes)]);
    let with_mode = |mode: u32| {
        let mut document = riser_mdx::Document::read(SCOUT.as_bytes()).unwrap().document;
        document.materials[0].layers[0].filter_mode = mode.into();
        model(document.to_mdx())
    };
    let glowing = edited(&edited(SCOUT, "ReplaceableId 1", r#"Image "skin.blp""#), "None", "Additive");
    let sparks = |name| {
        model(format!(
            r#"Sequences {{ Anim "Stand" {{ Interval {{ 0, 9 }} }} Anim "{name}" {{ Interval {{ 10, 19 }} }} }} ParticleEmitter2 "e" {{ }}"#
        ))
    };
    let edits = EDITS.iter().map(|&(code, old, new, wrong, right)| (code, twins(old, new, [wrong, right])));
    edits
        .chain([
            (TooManyGroups, repeated("Groups {", "Matrices { 0 }", [256, 255])),
            (HugeGeoset, repeated("\tVertices {", "{ 0, 0, 0 }", [7430, 7429])),
            (UnknownMode, [7, 6].map(with_mode)),
            (LingeringEffect, ["Birth", "Death"].map(sparks)),
            (BrokenTexture, textures([blp(8, 1, 9)[..1200].to_vec(), blp(8, 1, 9)])),
            (TextureShape, textures([blp(6, 3, 9), blp(8, 4, 9)])),
            (LargeTexture, textures([blp(1024, 1, 9), blp(512, 1, 9)])),
            (NoMipmaps, textures([blp(8, 1, 9), blp(8, 4, 9)])),
            (Invisible, [0, 40].map(|grey| [model(&*glowing), vec![("skin.blp", blp(8, 4, grey))]].concat())),
        ])
        .collect()
}

#[test]
fn each_model_check_trips_on_its_fault_alone() {
    assert_eq!(findings(&model(SCOUT), playing()), []);
    assert_cases(cases());
}

#[test]
fn a_finding_has_the_name_and_the_line_whatever_the_line_ends() {
    let text = edited(SCOUT, BODY, "ObjectId 0,\n\tparent 9,");
    for end in ["\n", "\r\n", "\r"] {
        let [found] = findings(&model(text.replace('\n', end)), playing()).try_into().unwrap();
        assert_eq!((found.line, &*found.object), (Some(22), r#"bone "Body", Parent"#));
    }
}

#[test]
fn a_sword_needs_no_death() {
    let immortal = model(edited(SCOUT, r#""Death""#, r#""Birth""#));
    let codes = |role| {
        findings(&immortal, Options { role, ..playing() }).iter().map(|it| it.code).collect::<Vec<_>>()
    };
    assert_eq!((codes(None), codes(Some(Role::Attachment))), (vec![NoDeath], vec![]));
}

#[test]
fn a_stock_texture_is_missing_once_the_game_is_at_hand() {
    let mut files = model(edited(SCOUT, "ReplaceableId 1", r#"Image "Textures\Skin.blp""#));
    let game = ["Textures/Black32.blp", "ReplaceableTextures/TeamColor/TeamColor00.blp", "UI/MiscData.txt"];
    files.extend(game.map(|name| (name, blp(1, 1, 0))));
    assert_eq!(findings(&files, playing()).iter().map(|it| it.code).collect::<Vec<_>>(), [MissingTexture]);
}

#[test]
fn too_many_triangles_are_not_blamed_on_an_emitter() {
    let heavy = format!(
        r#"Sequences {{ Anim "Stand" {{ Interval {{ 0, 9 }} }} }} Textures {{ Bitmap {{ ReplaceableId 1 }} }}
        Materials {{ Material {{ {} }} }} ParticleEmitter2 "e" {{ LifeSpan 1, static EmissionRate 1 }}
        Geoset {{ Vertices {{ {{ 0, 0, 0 }}, {{ 0, 9, 0 }}, {{ 0, 0, 9 }} }} Faces {{ Triangles {{ {{ {} }} }} }} }}"#,
        "Layer { static TextureID 0 }".repeat(1100),
        "0, 1, 2, ".repeat(1000),
    );
    let found = findings(&model(heavy), playing());
    assert!(found.iter().any(|it| it.code == NotChecked && it.message.contains("triangles")), "{found:?}");
    assert!(found.iter().all(|it| it.code != RunawayEmitter));
}
