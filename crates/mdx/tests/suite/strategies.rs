//! Random documents with every field filled in, and nothing that text cannot carry.

use std::fmt::Debug;

use proptest::{collection::vec, num, option, prelude::*};
use riser_mdx::*;

/// A strategy for a record, from one for each field.
macro_rules! record {
    ($type:ident { $($field:ident: $strategy:expr),* $(,)? }) => {{
        let strategy = Just($type::default()).boxed();
        $(let strategy = (strategy, $strategy).prop_map(|(mut record, value)| {
            record.$field = value;
            record
        }).boxed();)*
        strategy
    }};
}

trait Field: Clone + Debug + 'static {}
impl<T: Clone + Debug + 'static> Field for T {}

fn few<T: Field>(item: impl Strategy<Value = T> + 'static) -> BoxedStrategy<Vec<T>> {
    vec(item, 0..3).boxed()
}

fn float() -> BoxedStrategy<f32> {
    use num::f32::{INFINITE, NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![
        POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO | INFINITE,
        -9f32..9.0,
        any::<i32>().prop_map(|it| it as f32)
    ]
    .boxed()
}

fn floats<const N: usize>() -> BoxedStrategy<[f32; N]> {
    std::array::from_fn::<_, N, _>(|_| float()).boxed()
}

fn time() -> BoxedStrategy<Millis> {
    any::<i32>().prop_map(Millis).boxed()
}

fn id<I: Field>(new: fn(u32) -> I) -> BoxedStrategy<Option<I>> {
    option::of((0..u32::MAX).prop_map(new)).boxed()
}

fn code<T: Field + From<u32>>(known: u32) -> BoxedStrategy<T> {
    (0..known).prop_map(T::from).boxed()
}

fn flags<F: Field + bitflags::Flags<Bits = u32>>(mask: u32) -> BoxedStrategy<F> {
    any::<u32>().prop_map(move |bits| F::from_bits_retain(bits & mask)).boxed()
}

fn text<const N: usize>() -> BoxedStrategy<FixedText<N>> {
    let byte = any::<u8>().prop_map(|byte| if b"\0\"\r\n".contains(&byte) { b'\\' } else { byte });
    prop_oneof![vec(byte.clone(), 0..8), vec(byte, N)]
        .prop_map(|bytes| FixedText::new(bytes).unwrap())
        .boxed()
}

fn track<T: Field>(value: BoxedStrategy<T>) -> BoxedStrategy<Option<Track<T>>> {
    let keys = few((time(), [value.clone(), value.clone(), value]));
    let track = (code(4), id(GlobalSequenceId), keys).prop_map(|(interpolation, global_sequence, keys)| {
        let (keys, mut tangents): (_, Vec<_>) = keys
            .into_iter()
            .map(|(time, [value, incoming, outgoing])| (Key { time, value }, Tangents { incoming, outgoing }))
            .unzip();
        tangents.retain(|_| Interpolation::has_tangents(interpolation));
        Track { interpolation, global_sequence, keys, tangents }
    });
    option::of(track).boxed()
}

/// Beside a track, text can only imply the field's default.
fn animated<T: Field>(value: BoxedStrategy<T>, default: T) -> BoxedStrategy<Animated<T>> {
    let choose = move |(value, track): (T, Option<_>)| Animated {
        value: if track.is_some() { default.clone() } else { value },
        track,
    };
    (value.clone(), track(value)).prop_map(choose).boxed()
}

fn scalar() -> BoxedStrategy<Animated<f32>> {
    animated(float(), 0.0)
}

fn color() -> BoxedStrategy<Animated<Rgb>> {
    animated(floats(), [1.0; 3])
}

fn extent() -> BoxedStrategy<Extent> {
    record!(Extent { radius: float(), min: floats(), max: floats() })
}

fn node(own_flags: u32) -> BoxedStrategy<Node> {
    record! { Node {
        name: text(), id: any::<u32>().prop_map(ObjectId), parent: id(ObjectId), flags: flags(0xff | own_flags),
        translation: track(floats()), rotation: track(floats()), scaling: track(floats()),
    } }
}

fn material() -> BoxedStrategy<Material> {
    let layer = record! { Layer {
        filter_mode: code(7), flags: flags(0xf3), texture: animated(id(TextureId), Some(TextureId(0))),
        texture_animation: id(TextureAnimationId), uv_set: any::<u32>(), alpha: animated(float(), 1.0),
    } };
    record!(Material { priority_plane: any::<i32>(), flags: flags(0x3f), layers: few(layer) })
}

fn geoset() -> BoxedStrategy<Geoset> {
    let geoset = record! { Geoset {
        vertices: few(floats()), normals: few(floats()), uv_sets: few(few(floats())), vertex_groups: few(any::<u8>()),
        material: any::<u32>().prop_map(MaterialId), selection_group: any::<u32>(), selection_flags: flags(0x4),
        extent: extent(), sequence_extents: few(extent()),
    } };
    let runs = vec((code(10), vec(any::<u16>(), 4..6)), 1..3);
    let complete = |(mut geoset, runs, groups): (Geoset, Vec<(_, Vec<_>)>, Vec<Vec<_>>)| {
        for (primitive, indices) in runs {
            geoset.runs.push(PrimitiveRun { primitive, index_count: indices.len() as u32 });
            geoset.indices.extend(indices);
        }
        geoset.group_sizes = groups.iter().map(|group| group.len() as u32).collect();
        geoset.group_bones = groups.concat();
        geoset
    };
    (geoset, runs, few(few(any::<u32>().prop_map(ObjectId)))).prop_map(complete).boxed()
}

fn particle_emitter() -> BoxedStrategy<ParticleEmitter> {
    let cells = || record!(CellRange { start: any::<u32>(), end: any::<u32>(), repeat: any::<u32>() });
    record! { ParticleEmitter {
        node: node(0x1f_8000), speed: scalar(), variation: scalar(), latitude: scalar(), gravity: scalar(),
        life_span: float(), emission_rate: scalar(), length: scalar(), width: scalar(), filter_mode: code(5),
        rows: any::<u32>(), columns: any::<u32>(), parts: code(3), tail_length: float(), middle_time: float(),
        colors: [floats(), floats(), floats()], alphas: any::<[u8; 3]>(), scales: floats(),
        head_life: cells(), head_decay: cells(), tail_life: cells(), tail_decay: cells(), texture: id(TextureId),
        squirt: any::<bool>(), priority_plane: any::<i32>(), replaceable_id: any::<u32>(), visibility: track(float()),
    } }
}

fn shape() -> BoxedStrategy<Shape> {
    let shape = |(kind, points, radius): (u8, [Vec3; 2], f32)| match kind {
        0 => Shape::Box { corners: points },
        1 => Shape::Plane { corners: points },
        2 => Shape::Sphere { center: points[0], radius },
        _ => Shape::Cylinder { ends: points, radius },
    };
    (0..4u8, [floats(), floats()], float()).prop_map(shape).boxed()
}

pub fn document() -> BoxedStrategy<Document> {
    record! { Document {
        model: record!(ModelInfo { name: text(), animation_file: text(), extent: extent(), blend_time: time() }),
        sequences: few(record! { Sequence {
            name: text(), start: time(), end: time(), move_speed: float(), flags: flags(0x1), rarity: float(),
            extent: extent(),
        } }),
        global_sequences: few(time()),
        textures: few(record!(Texture { replaceable_id: any::<u32>(), path: text(), flags: flags(0x3) })),
        materials: few(material()),
        texture_animations: few(record! { TextureAnimation {
            translation: track(floats()), rotation: track(floats()), scaling: track(floats()),
        } }),
        geosets: few(geoset()),
        geoset_animations: few(record! { GeosetAnimation {
            alpha: animated(float(), 1.0), flags: (2..4u32).prop_map(GeosetAnimationFlags::from_bits_retain),
            color: color(), geoset: id(GeosetId),
        } }),
        bones: few(record!(Bone { node: node(0), geoset: id(GeosetId), geoset_animation: id(GeosetAnimationId) })),
        lights: few(record! { Light {
            node: node(0), kind: code(3), attenuation_start: scalar(), attenuation_end: scalar(), color: color(),
            intensity: scalar(), ambient_color: color(), ambient_intensity: scalar(), visibility: track(float()),
        } }),
        helpers: few(node(0)),
        attachments: few(record!(Attachment { node: node(0), path: text(), slot: any::<u32>(), visibility: track(float()) })),
        model_emitters: few(record! { ModelEmitter {
            node: node(0x1_8000), emission_rate: scalar(), gravity: scalar(), longitude: scalar(), latitude: scalar(),
            path: text(), life_span: scalar(), speed: scalar(), visibility: track(float()),
        } }),
        particle_emitters: few(particle_emitter()),
        ribbons: few(record! { Ribbon {
            node: node(0), height_above: scalar(), height_below: scalar(), alpha: animated(float(), 1.0), color: color(),
            life_span: float(), texture_slot: animated(any::<u32>().boxed(), 0), emission_rate: any::<u32>(),
            rows: any::<u32>(), columns: any::<u32>(), material: any::<u32>().prop_map(MaterialId), gravity: float(),
            visibility: track(float()),
        } }),
        events: few(record!(Event { node: node(0), global_sequence: id(GlobalSequenceId), times: few(time()) })),
        collision_shapes: few(record!(CollisionShape { node: node(0), shape: shape() })),
        cameras: few(record! { Camera {
            name: text(), position: floats(), field_of_view: float(), far_clip: float(), near_clip: float(),
            target: floats(), translation: track(floats()), roll: track(float()), target_translation: track(floats()),
        } }),
        pivots: vec(floats(), 1..4),
    } }
}
