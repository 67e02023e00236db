//! Exported models, read back through the `gltf` crate and played by the rules of the glTF specification.

use std::{sync::Arc, time::Duration};

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::{
    Gltf,
    animation::{Interpolation, util::ReadOutputs},
    material::AlphaMode,
};
use riser_assets::SearchPath;
use riser_export::to_glb;
use riser_mdx::Document;
use riser_play::{Instance, Rules, Seed, SequenceId};
use riser_scene::{Asset, Loader, Team};

struct Export {
    asset: Arc<Asset>,
    file: Gltf,
    losses: Vec<String>,
}

impl Export {
    fn new(bytes: &[u8], search: SearchPath) -> Self {
        let asset = Loader::new(search, Rules::GAME).load(&Document::read(bytes).unwrap().document);
        let glb = to_glb("model", &asset, Team::of_player(1)).unwrap();
        Self { asset, file: Gltf::from_slice(&glb.bytes).unwrap(), losses: glb.losses }
    }

    fn beacon() -> Self {
        let file = SearchPath::default().open("../../examples/beacon/beacon.mdx").unwrap();
        Self::new(&file.bytes, file.search)
    }

    /// A model with Stand from 0 to 1000, Decay from 2000 to 3000, and one material in team colour.
    fn of(body: &str) -> Self {
        let head = r#"Version { FormatVersion 800 } Sequences { Anim "Stand" { Interval { 0, 1000 } } Anim "Decay" { Interval { 2000, 3000 } } }
            GlobalSequences { Duration 300 } Textures { Bitmap { ReplaceableId 1 } } Materials { Material { Layer { } } }"#;
        Self::new(format!("{head} {body}").as_bytes(), SearchPath::default())
    }

    /// Each node's matrix at a time in a clip.
    fn worlds(&self, clip: usize, seconds: f32) -> Vec<Mat4> {
        let mut locals: Vec<_> = self.file.nodes().map(|node| node.transform().decomposed()).collect();
        for channel in self.file.animations().nth(clip).unwrap().channels() {
            let reader = channel.reader(|_| self.file.blob.as_deref());
            let times: Vec<_> = reader.read_inputs().unwrap().collect();
            let from = times.partition_point(|&time| time <= seconds) - 1;
            let to = (from + usize::from(channel.sampler().interpolation() == Interpolation::Linear))
                .min(times.len() - 1);
            let along = if to == from { 0.0 } else { (seconds - times[from]) / (times[to] - times[from]) };
            let line =
                |values: Vec<[f32; 3]>| Vec3::from(values[from]).lerp(values[to].into(), along).to_array();
            let local = &mut locals[channel.target().node().index()];
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(values) => local.0 = line(values.collect()),
                ReadOutputs::Scales(values) => local.2 = line(values.collect()),
                ReadOutputs::Rotations(values) => {
                    let values: Vec<_> = values.into_f32().map(Quat::from_array).collect();
                    local.1 = values[from].slerp(values[to], along).to_array();
                }
                ReadOutputs::MorphTargetWeights(_) => unreachable!("there are no morph targets"),
            }
        }
        let matrix = |&(translation, rotation, scale): &([f32; 3], [f32; 4], [f32; 3])| {
            Mat4::from_scale_rotation_translation(
                scale.into(),
                Quat::from_array(rotation),
                translation.into(),
            )
        };
        let mut worlds: Vec<_> = locals.iter().map(matrix).collect();
        for node in self.file.nodes() {
            for child in node.children() {
                assert!(child.index() > node.index());
                worlds[child.index()] = worlds[node.index()] * worlds[child.index()];
            }
        }
        worlds
    }

    /// The skinned vertices of each mesh.
    fn vertices(&self, clip: usize, millis: u64) -> Vec<Vec<Vec3>> {
        let (worlds, skin) = (self.worlds(clip, millis as f32 / 1000.0), self.file.skins().next().unwrap());
        let binds = skin.reader(|_| self.file.blob.as_deref()).read_inverse_bind_matrices().unwrap();
        let joints: Vec<_> = skin
            .joints()
            .zip(binds)
            .map(|(node, bind)| worlds[node.index()] * Mat4::from_cols_array_2d(&bind))
            .collect();
        let skinned = |primitive: gltf::Primitive| {
            let reader = primitive.reader(|_| self.file.blob.as_deref());
            let rest: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
            let mut moved = vec![Vec3::ZERO; rest.len()];
            for (places, weights) in
                (0..).map_while(|set| reader.read_joints(set).zip(reader.read_weights(set)))
            {
                for (vertex, (places, weights)) in places.into_u16().zip(weights.into_f32()).enumerate() {
                    moved[vertex] += (0..4)
                        .map(|it| {
                            joints[usize::from(places[it])].transform_point3(rest[vertex]) * weights[it]
                        })
                        .sum::<Vec3>();
                }
            }
            moved
        };
        self.file.meshes().flat_map(|mesh| mesh.primitives()).map(skinned).collect()
    }

    /// The farthest that a vertex of a geoset that shows is from where our own playback puts it.
    fn worst_error(&self) -> f32 {
        let (model, mut worst) = (self.asset.model(), 0.0f32);
        let mut instance = Instance::new(model.clone(), Seed(0));
        for (clip, sequence) in model.sequences().iter().enumerate() {
            instance.play(SequenceId(clip as u32));
            for millis in (0..sequence.length().as_millis() as u64).step_by(37) {
                instance.seek(Duration::from_millis(millis), Duration::from_millis(millis));
                let pose = instance.pose(None);
                for (geoset, exported) in model
                    .geosets()
                    .iter()
                    .zip(self.vertices(clip, millis))
                    .filter(|(it, _)| pose.tint(it).w > 0.01)
                {
                    let gaps = pose
                        .vertices(geoset)
                        .zip(exported)
                        .map(|(own, theirs)| Vec3::new(own.y, own.z, own.x).distance(theirs));
                    worst = gaps.fold(worst, f32::max);
                }
            }
        }
        worst
    }
}

fn triangle(groups: &str) -> String {
    format!(
        "Geoset {{ Vertices {{ {{ 0, 0, 0 }}, {{ 50, 0, 0 }}, {{ 0, 10, 30 }} }} VertexGroup {{ 0, 1, 2 }} Groups {{ {groups} }}
            Faces {{ Triangles {{ {{ 0, 1, 2 }} }} }} }}"
    )
}

const ON_ONE_BONE: &str = "Matrices { 0 }, Matrices { 0 }, Matrices { 0 }";

#[test]
fn the_example_plays_as_it_does_here() {
    let export = Export::beacon();
    assert_eq!(
        export.file.animations().map(|clip| clip.name().unwrap()).collect::<Vec<_>>(),
        ["Stand", "Spell", "Death"]
    );
    assert!(export.worst_error() < 0.15, "{}", export.worst_error());
    assert!(
        export.losses.contains(&"glTF cannot carry ribbons, whose nodes are kept (2)".into()),
        "{:?}",
        export.losses
    );
}

#[test]
fn pivots_splines_steps_global_sequences_inheritance_and_many_bones_are_baked() {
    let export = Export::of(&format!(
        r#"{} Bone "hip" {{ Rotation {{ Linear, 0: {{ 0, 0, 0, 1 }}, 700: {{ 0, 0.6, 0, 0.8 }} }} Scaling {{ Linear, 0: {{ 1, 1, 1 }}, 1000: {{ 2, 2, 2 }} }} }}
        Bone "knee" {{ Parent 0, Translation {{ Hermite, 0: {{ 0, 0, 0 }}, InTan {{ 0, 0, 0 }}, OutTan {{ 0, 90, 0 }}, 1000: {{ 0, 0, 0 }}, InTan {{ 0, 90, 0 }}, OutTan {{ 0, 0, 0 }} }} }}
        Bone "level" {{ Parent 1, DontInherit {{ Rotation }} }}
        Bone "jump" {{ Translation {{ DontInterp, 0: {{ 0, 0, 0 }}, 371: {{ 0, 0, 40 }} }} }}
        Bone "spin" {{ Rotation {{ Linear, GlobalSeqId 0, 0: {{ 0, 0, 0, 1 }}, 300: {{ 0.6, 0, 0, 0.8 }} }} }}
        PivotPoints {{ {{ 5, 0, 20 }}, {{ 30, 0, 0 }}, {{ 40, 5, 0 }}, {{ 0, 0, 0 }}, {{ 0, 9, 0 }} }}"#,
        triangle("Matrices { 1 }, Matrices { 2 }, Matrices { 0, 1, 2, 3, 3, 4 }")
    ));
    assert!(export.worst_error() < 0.1, "{}", export.worst_error());
    assert_eq!(export.losses, [""; 0]);
}

#[test]
fn a_model_moves_the_way_it_points() {
    let export = Export::of(&format!(
        r#"{} Bone "root" {{ Translation {{ Linear, 0: {{ 0, 0, 0 }}, 1000: {{ 100, 0, 0 }} }} }}"#,
        triangle(ON_ONE_BONE)
    ));
    assert_eq!(export.vertices(0, 500)[0], [Vec3::Z * 50.0, Vec3::Z * 100.0, Vec3::new(10.0, 30.0, 50.0)]);
}

#[test]
fn a_hidden_geoset_shrinks_to_one_point_for_just_as_long() {
    let export = Export::of(&format!(
        r#"{0} {0} GeosetAnim {{ Alpha {{ DontInterp, 0: 0, 2000: 0, 2400: 1 }} GeosetId 1 }}
        Bone "a" {{ }} Bone "b" {{ Translation {{ Linear, 0: {{ 0, 9, 0 }} }} }}"#,
        triangle("Matrices { 0 }, Matrices { 1 }, Matrices { 0, 1 }")
    ));
    for (clip, millis, shown) in [(0, 0, false), (0, 900, false), (1, 399, false), (1, 400, true)] {
        let meshes = export.vertices(clip, millis);
        assert_ne!(meshes[0], [Vec3::ZERO; 3]);
        assert_eq!(meshes[1], if shown { meshes[0].clone() } else { vec![Vec3::ZERO; 3] });
    }
}

#[test]
fn shear_is_announced_with_its_size() {
    let export = Export::of(&format!(
        r#"{} Bone "b" {{ Rotation {{ Linear, 2000: {{ 0.9, 0.9, 0, 0.9 }} }} }}"#,
        triangle(ON_ONE_BONE)
    ));
    assert!(
        export.worst_error() > 1.0
            && export.losses[0].starts_with(r#"glTF cannot carry sheared bones: in "Decay""#),
        "{:?}",
        export.losses
    );
}

#[test]
fn layers_are_merged_with_team_color_and_keep_their_kind() {
    let export = Export::beacon();
    let materials: Vec<_> =
        export.file.meshes().map(|mesh| mesh.primitives().next().unwrap().material()).collect();
    let kinds: Vec<_> = materials.iter().map(|it| (it.alpha_mode(), it.unlit(), it.double_sided())).collect();
    let [stone, _, _, halo, _, banner] = kinds[..] else { panic!("{kinds:?}") };
    assert_eq!(
        [stone, halo, banner],
        [(AlphaMode::Opaque, false, false), (AlphaMode::Blend, true, true), (AlphaMode::Opaque, false, true)]
    );
    assert!(
        Vec4::from(materials[0].pbr_metallic_roughness().base_color_factor())
            .abs_diff_eq(Vec3::splat(0.133).extend(1.0), 1e-3)
    );

    let gltf::image::Source::View { view, .. } =
        materials[5].pbr_metallic_roughness().base_color_texture().unwrap().texture().source().source()
    else {
        panic!("the image is not in the file");
    };
    let png = &export.file.blob.as_ref().unwrap()[view.offset()..][..view.length()];
    let (mut reader, mut rgb) =
        (png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap(), vec![0; 128 * 128 * 3]);
    reader.next_frame(&mut rgb).unwrap();
    let [trim, cloth] = [(64, 1), (30, 100)].map(|(x, y)| &rgb[(y * 128 + x) * 3..][..3]);
    assert!(trim == [255, 204, 92] && cloth[0] == 0 && cloth[2] > 130, "{trim:?} {cloth:?}");
}

#[test]
fn attachment_points_cameras_and_lights_are_where_they_belong() {
    let export = Export::beacon();
    let worlds = export.worlds(0, 0.0);
    let find =
        |wanted: &dyn Fn(&gltf::Node) -> bool| worlds[export.file.nodes().find(wanted).unwrap().index()];
    assert_eq!(find(&|node| node.name() == Some("Overhead Ref")).w_axis.truncate(), Vec3::Y * 220.0);
    assert_eq!(find(&|node| node.light().is_some()).w_axis.truncate(), Vec3::Y * 73.0);

    let camera = find(&|node| node.camera().is_some());
    let (eye, target) = (Vec3::new(-70.0, 150.0, 250.0), Vec3::Y * 128.0);
    assert_eq!(camera.w_axis.truncate(), eye);
    assert!(
        camera.transform_vector3(Vec3::NEG_Z).abs_diff_eq((target - eye).normalize(), 1e-5)
            && camera.x_axis.y.abs() < 1e-5
            && camera.y_axis.y > 0.9
    );
}
