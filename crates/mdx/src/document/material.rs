//! Textures, and the layers that draw with them.

use super::{Animated, FilePath, Quat, TextureAnimationId, TextureId, Track, Vec3};

bitflags::bitflags! {
    /// Options of a [`Texture`]. An axis that does not wrap is clamped.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TextureFlags: u32 {
        /// Repeats along U.
        const WRAP_WIDTH = 0x1;
        /// Repeats along V.
        const WRAP_HEIGHT = 0x2;
    }

    /// Options of a [`Material`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MaterialFlags: u32 {
        /// No known effect.
        const CONSTANT_COLOR = 0x1;
        /// Back faces are drawn.
        const TWO_SIDED = 0x2;
        /// Fog is ignored.
        const UNFOGGED = 0x4;
        /// Sorts by its nearest point.
        const SORT_NEAR_Z = 0x8;
        /// Sorts by its farthest point.
        const SORT_FAR_Z = 0x10;
        /// No known effect.
        const FULL_RESOLUTION = 0x20;
    }

    /// Options of a [`Layer`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct LayerFlags: u32 {
        /// Lights are ignored.
        const UNSHADED = 0x1;
        /// Texture coordinates come from the reflected view direction.
        const SPHERE_MAP = 0x2;
        /// No known effect; see [`TextureFlags`].
        const WRAP_WIDTH = 0x4;
        /// No known effect; see [`TextureFlags`].
        const WRAP_HEIGHT = 0x8;
        /// Back faces are drawn.
        const TWO_SIDED = 0x10;
        /// Fog is ignored.
        const UNFOGGED = 0x20;
        /// Drawn over whatever is nearer.
        const NO_DEPTH_TEST = 0x40;
        /// Leaves the depth buffer alone.
        const NO_DEPTH_WRITE = 0x80;
    }
}

/// An image, named by path or by role.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texture {
    /// Overrides the path unless 0: 1 is team colour, 2 team glow, 11 cliffs, 31 to 37 trees.
    pub replaceable_id: u32,
    /// The image file.
    pub path: FilePath,
    /// Wrapping.
    pub flags: TextureFlags,
}

/// A stack of layers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    /// Lower planes are drawn first.
    pub priority_plane: i32,
    /// Options.
    pub flags: MaterialFlags,
    /// In drawing order.
    pub layers: Vec<Layer>,
}

code_enum! {
    /// How a [`Layer`] is combined with what lies behind it.
    FilterMode {
        /// Opaque.
        #[default]
        None = 0,
        /// Opaque, with holes where alpha is low.
        Transparent = 1,
        /// Mixed by alpha.
        Blend = 2,
        /// Added.
        Additive = 3,
        /// The same as `Additive`.
        AddAlpha = 4,
        /// Multiplied.
        Modulate = 5,
        /// Multiplied and doubled.
        Modulate2x = 6,
    }
}

/// One pass over a geoset or ribbon.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Blending.
    pub filter_mode: FilterMode,
    /// Options.
    pub flags: LayerFlags,
    /// The image.
    pub texture: Animated<Option<TextureId>>,
    /// What moves the texture coordinates.
    pub texture_animation: Option<TextureAnimationId>,
    /// A place in [`Geoset::uv_sets`](crate::Geoset::uv_sets), which may be out of range.
    pub uv_set: u32,
    /// Opacity.
    pub alpha: Animated<f32>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            filter_mode: FilterMode::None,
            flags: LayerFlags::empty(),
            texture: Some(TextureId(0)).into(),
            texture_animation: None,
            uv_set: 0,
            alpha: 1.0.into(),
        }
    }
}

/// A moving transform of texture coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextureAnimation {
    /// Only X and Y count.
    pub translation: Option<Track<Vec3>>,
    /// Only the turn about Z counts.
    pub rotation: Option<Track<Quat>>,
    /// Only X and Y count.
    pub scaling: Option<Track<Vec3>>,
}
