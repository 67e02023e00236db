//! The fields of every record, in the order of MDX.

use super::descriptors::*;
use crate::{document::*, mdl::text_fields, mdx::binary_fields};

/// Declares a descriptor that is the listed ones in turn. `.field => …` describes a field; `self => …` is
/// for a descriptor that needs the whole record.
macro_rules! fields {
    ($($name:ident for $record:ty { $($fields:tt)* })*) => {$(
        pub struct $name;
        binary_fields!($name for $record { $($fields)* });
        text_fields!($name for $record { $($fields)* });
    )*};
}

const fn flags<F: bitflags::Flags>(words: &'static [(Keyword, F)], none: F) -> Flags<F> {
    Flags { words, aliases: &[], elsewhere: none }
}

const fn choice(words: &'static [Keyword]) -> Choice {
    Choice { keyword: None, words, fallback: 0 }
}

const SEQUENCE_FLAGS: Flags<SequenceFlags> =
    flags(&[("NonLooping", SequenceFlags::NON_LOOPING)], SequenceFlags::empty());

const TEXTURE_FLAGS: Flags<TextureFlags> = flags(
    &[("WrapWidth", TextureFlags::WRAP_WIDTH), ("WrapHeight", TextureFlags::WRAP_HEIGHT)],
    TextureFlags::empty(),
);

const MATERIAL_FLAGS: Flags<MaterialFlags> = Flags {
    words: &[
        ("ConstantColor", MaterialFlags::CONSTANT_COLOR),
        ("TwoSided", MaterialFlags::TWO_SIDED),
        ("Unfogged", MaterialFlags::UNFOGGED),
        ("SortPrimsNearZ", MaterialFlags::SORT_NEAR_Z),
        ("SortPrimsFarZ", MaterialFlags::SORT_FAR_Z),
        ("FullResolution", MaterialFlags::FULL_RESOLUTION),
    ],
    aliases: &[("SortPrimitives", MaterialFlags::SORT_FAR_Z)],
    elsewhere: MaterialFlags::empty(),
};

const LAYER_FLAGS: Flags<LayerFlags> = Flags {
    words: &[
        ("Unshaded", LayerFlags::UNSHADED),
        ("SphereEnvMap", LayerFlags::SPHERE_MAP),
        ("TwoSided", LayerFlags::TWO_SIDED),
        ("Unfogged", LayerFlags::UNFOGGED),
        ("NoDepthTest", LayerFlags::NO_DEPTH_TEST),
        ("NoDepthSet", LayerFlags::NO_DEPTH_WRITE),
    ],
    aliases: &[
        ("WrapWidth", LayerFlags::WRAP_WIDTH),
        ("WrapHeight", LayerFlags::WRAP_HEIGHT),
        ("Unlit", LayerFlags::from_bits_retain(0x100)),
    ],
    elsewhere: LayerFlags::empty(),
};

const SELECTION_FLAGS: Flags<SelectionFlags> =
    flags(&[("Unselectable", SelectionFlags::UNSELECTABLE)], SelectionFlags::empty());

const GEOSET_ANIMATION_FLAGS: Flags<GeosetAnimationFlags> =
    flags(&[("DropShadow", GeosetAnimationFlags::DROP_SHADOW)], GeosetAnimationFlags::USE_COLOR);

const MODEL_EMITTER_FLAGS: &[(Keyword, NodeFlags)] =
    &[("EmitterUsesMDL", NodeFlags::EMITS_MODEL), ("EmitterUsesTGA", NodeFlags::EMITS_IMAGE)];

const PARTICLE_EMITTER_FLAGS: &[(Keyword, NodeFlags)] = &[
    ("SortPrimsFarZ", NodeFlags::SORT_FAR_Z),
    ("Unshaded", NodeFlags::UNSHADED),
    ("LineEmitter", NodeFlags::LINE_EMITTER),
    ("Unfogged", NodeFlags::UNFOGGED),
    ("ModelSpace", NodeFlags::MODEL_SPACE),
    ("XYQuad", NodeFlags::XY_QUAD),
];

const FILTER_MODE: Choice = Choice {
    keyword: Some("FilterMode"),
    ..choice(&["None", "Transparent", "Blend", "Additive", "AddAlpha", "Modulate", "Modulate2x"])
};

/// An unknown kind of light shines as a directional one.
const LIGHT_KIND: Choice = Choice { fallback: 1, ..choice(&["Omnidirectional", "Directional", "Ambient"]) };

fields! {
    ExtentFields for Extent {
        .radius => Optional("BoundsRadius"),
        .min => Value("MinimumExtent"),
        .max => Value("MaximumExtent"),
    }

    ModelFields for ModelInfo {
        .name => Title,
        .animation_file => Optional("AnimationFile"),
        .extent => ExtentFields,
        .blend_time => Value("BlendTime"),
    }

    SequenceFields for Sequence {
        .name => Title,
        self => Interval,
        .move_speed => Optional("MoveSpeed"),
        .flags => SEQUENCE_FLAGS,
        .rarity => Optional("Rarity"),
        .sync_point => Unwritten("SyncPoint"),
        .extent => ExtentFields,
    }

    TextureFields for Texture {
        .replaceable_id => Optional("ReplaceableId"),
        .path => Value("Image"),
        .flags => TEXTURE_FLAGS,
    }

    MaterialFields for Material {
        .priority_plane => Optional("PriorityPlane"),
        .flags => MATERIAL_FLAGS,
        .layers => Split(Records(Some(b"LAYS"), Measured(LayerFields)), Each(Block("Layer", LayerFields))),
    }

    LayerFields for Layer {
        .filter_mode => FILTER_MODE,
        .flags => LAYER_FLAGS,
        .texture => Animatable("TextureID", b"KMTF"),
        .texture_animation => Optional("TVertexAnimId"),
        .uv_set => Optional("CoordId"),
        .alpha => Animatable("Alpha", b"KMTA"),
    }

    TextureAnimationFields for TextureAnimation {
        .translation => Keys("Translation", b"KTAT"),
        .rotation => Keys("Rotation", b"KTAR"),
        .scaling => Keys("Scaling", b"KTAS"),
    }

    GeosetSettings for Geoset {
        .material => Value("MaterialID"),
        .selection_group => Value("SelectionGroup"),
        .selection_flags => SELECTION_FLAGS,
    }

    GeosetAnimationFields for GeosetAnimation {
        .alpha => Animatable("Alpha", b"KGAO"),
        .flags => GEOSET_ANIMATION_FLAGS,
        self => Tint(Color("Color", b"KGAC")),
        .geoset => Optional("GeosetId"),
    }

    NodeIdentity for Node {
        .name => Title,
        .id => Value("ObjectId"),
        .parent => Optional("Parent"),
    }

    NodeTracks for Node {
        .translation => Keys("Translation", b"KGTR"),
        .rotation => Keys("Rotation", b"KGRT"),
        .scaling => Keys("Scaling", b"KGSC"),
    }

    BoneFields for Bone {
        .node => Base(NodeKind::Bone, &[]),
        .geoset => IdOr("GeosetId", "Multiple"),
        .geoset_animation => IdOr("GeosetAnimId", "None"),
    }

    LightFields for Light {
        .node => Base(NodeKind::Light, &[]),
        .kind => LIGHT_KIND,
        .attenuation_start => Animatable("AttenuationStart", b"KLAS"),
        .attenuation_end => Animatable("AttenuationEnd", b"KLAE"),
        .color => Color("Color", b"KLAC"),
        .intensity => Animatable("Intensity", b"KLAI"),
        .ambient_color => Color("AmbColor", b"KLBC"),
        .ambient_intensity => Animatable("AmbIntensity", b"KLBI"),
        .visibility => Keys("Visibility", b"KLAV"),
    }

    HelperFields for Node {
        self => Base(NodeKind::Helper, &[]),
    }

    AttachmentFields for Attachment {
        .node => Base(NodeKind::Attachment, &[]),
        .path => Optional("Path"),
        .slot => Value("AttachmentID"),
        .visibility => Keys("Visibility", b"KATV"),
    }

    ModelEmitterFields for ModelEmitter {
        .node => Base(NodeKind::ModelEmitter, MODEL_EMITTER_FLAGS),
        .emission_rate => Animatable("EmissionRate", b"KPEE"),
        .gravity => Animatable("Gravity", b"KPEG"),
        .longitude => Animatable("Longitude", b"KPLN"),
        .latitude => Animatable("Latitude", b"KPLT"),
        self => Group("Particle", EmittedModelFields),
        .visibility => Keys("Visibility", b"KPEV"),
    }

    EmittedModelFields for ModelEmitter {
        .path => Value("Path"),
        .life_span => Animatable("LifeSpan", b"KPEL"),
        .speed => Animatable("InitVelocity", b"KPES"),
    }

    ParticleEmitterFields for ParticleEmitter {
        .node => Base(NodeKind::ParticleEmitter, PARTICLE_EMITTER_FLAGS),
        .speed => Animatable("Speed", b"KP2S"),
        .variation => Animatable("Variation", b"KP2R"),
        .latitude => Animatable("Latitude", b"KP2L"),
        .gravity => Animatable("Gravity", b"KP2G"),
        .life_span => Value("LifeSpan"),
        .emission_rate => Animatable("EmissionRate", b"KP2E"),
        .visibility => Keys("Visibility", b"KP2V"),
        .length => Animatable("Length", b"KP2N"),
        .width => Animatable("Width", b"KP2W"),
        .filter_mode => choice(&["Blend", "Additive", "Modulate", "Modulate2x", "AlphaKey"]),
        .rows => Value("Rows"),
        .columns => Value("Columns"),
        .parts => choice(&["Head", "Tail", "Both"]),
        .tail_length => Value("TailLength"),
        .middle_time => Value("Time"),
        .colors => SegmentColors,
        .alphas => Value("Alpha"),
        .scales => Value("ParticleScaling"),
        .head_life => Value("LifeSpanUVAnim"),
        .head_decay => Value("DecayUVAnim"),
        .tail_life => Value("TailUVAnim"),
        .tail_decay => Value("TailDecayUVAnim"),
        .texture => Value("TextureID"),
        .squirt => Switch("Squirt"),
        .priority_plane => Optional("PriorityPlane"),
        .replaceable_id => Optional("ReplaceableId"),
    }

    RibbonFields for Ribbon {
        .node => Base(NodeKind::Ribbon, &[]),
        .height_above => Animatable("HeightAbove", b"KRHA"),
        .height_below => Animatable("HeightBelow", b"KRHB"),
        .alpha => Animatable("Alpha", b"KRAL"),
        .color => Color("Color", b"KRCO"),
        .life_span => Value("LifeSpan"),
        .texture_slot => Animatable("TextureSlot", b"KRTX"),
        .visibility => Keys("Visibility", b"KRVS"),
        .emission_rate => Value("EmissionRate"),
        .rows => Value("Rows"),
        .columns => Value("Columns"),
        .material => Value("MaterialID"),
        .gravity => Optional("Gravity"),
    }

    EventFields for Event {
        .node => Base(NodeKind::Event, &[]),
        self => EventTrack,
    }

    CameraFields for Camera {
        .name => Title,
        .position => Value("Position"),
        .translation => Keys("Translation", b"KCTR"),
        .field_of_view => Value("FieldOfView"),
        .far_clip => Value("FarClip"),
        .near_clip => Value("NearClip"),
        self => Block("Target", TargetFields),
        .roll => Keys("Rotation", b"KCRL"),
    }

    TargetFields for Camera {
        .target => Value("Position"),
        .target_translation => Keys("Translation", b"KTTR"),
    }
}

/// The one record whose two forms differ in order, which older editors depend on.
pub struct GeosetFields;

binary_fields!(GeosetFields for Geoset {
    .vertices => Array(b"VRTX"),
    .normals => Array(b"NRMS"),
    self => Faces,
    .vertex_groups => Array(b"GNDX"),
    .group_sizes => Array(b"MTGC"),
    .group_bones => Array(b"MATS"),
    self => GeosetSettings,
    .extent => ExtentFields,
    .sequence_extents => Records(None, ExtentFields),
    .uv_sets => Records(Some(b"UVAS"), Array(b"UVBS")),
});

text_fields!(GeosetFields for Geoset {
    .vertices => Vectors("Vertices"),
    .normals => Vectors("Normals"),
    .uv_sets => Each(Vectors("TVertices")),
    .vertex_groups => VertexGroups,
    self => Faces,
    self => BoneGroups,
    .extent => ExtentFields,
    .sequence_extents => Each(Block("Anim", ExtentFields)),
    self => GeosetSettings,
});

/// Text gives a shape in loose parts, so there [`ShapeForm`] describes the whole record.
pub struct CollisionShapeFields;

binary_fields!(CollisionShapeFields for CollisionShape {
    .node => Base(NodeKind::CollisionShape, &[]),
    .shape => ShapeForm,
});
