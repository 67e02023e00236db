//! The nodes that emit particles and ribbons.

use super::{Animated, FilePath, MaterialId, Node, Rgb, TextureId, Track, WHITE};

/// A node whose particles are models (PREM, `ParticleEmitter`).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelEmitter {
    /// Its transform and options.
    pub node: Node,
    /// Particles a second.
    pub emission_rate: Animated<f32>,
    /// Downward acceleration.
    pub gravity: Animated<f32>,
    /// Spread about Z, in radians.
    pub longitude: Animated<f32>,
    /// Spread away from Z, in radians.
    pub latitude: Animated<f32>,
    /// What is emitted.
    pub path: FilePath,
    /// In seconds.
    pub life_span: Animated<f32>,
    /// At birth.
    pub speed: Animated<f32>,
    /// Emits when above 0.
    pub visibility: Option<Track<f32>>,
}

code_enum! {
    /// How particles are combined with what lies behind them.
    ParticleFilterMode {
        /// Mixed by alpha.
        #[default]
        Blend = 0,
        /// Added.
        Additive = 1,
        /// Multiplied.
        Modulate = 2,
        /// Multiplied and doubled.
        Modulate2x = 3,
        /// Opaque, with holes where alpha is low.
        AlphaKey = 4,
    }
}

code_enum! {
    /// Which quads a particle draws.
    ParticleParts {
        /// A square at its position.
        #[default]
        Head = 0,
        /// A streak behind it.
        Tail = 1,
        /// Head and tail.
        Both = 2,
    }
}

/// The cells of a texture atlas that a particle steps through in one part of its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRange {
    /// The first cell.
    pub start: u32,
    /// The last cell.
    pub end: u32,
    /// How often the range plays.
    pub repeat: u32,
}

impl Default for CellRange {
    fn default() -> Self {
        Self { start: 0, end: 0, repeat: 1 }
    }
}

/// A node whose particles are textured quads (PRE2, `ParticleEmitter2`).
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleEmitter {
    /// Its transform and options.
    pub node: Node,
    /// At birth.
    pub speed: Animated<f32>,
    /// The fraction by which speed varies.
    pub variation: Animated<f32>,
    /// Spread away from Z, in degrees.
    pub latitude: Animated<f32>,
    /// Downward acceleration.
    pub gravity: Animated<f32>,
    /// In seconds.
    pub life_span: f32,
    /// Particles a second, or in a squirt.
    pub emission_rate: Animated<f32>,
    /// Of the birth area, along X.
    pub length: Animated<f32>,
    /// Of the birth area, along Y.
    pub width: Animated<f32>,
    /// Blending.
    pub filter_mode: ParticleFilterMode,
    /// Of the texture atlas.
    pub rows: u32,
    /// Of the texture atlas.
    pub columns: u32,
    /// Which quads are drawn.
    pub parts: ParticleParts,
    /// In seconds of travel.
    pub tail_length: f32,
    /// The fraction of life at which the middle colour, alpha and scale are reached.
    pub middle_time: f32,
    /// At birth, middle and death.
    pub colors: [Rgb; 3],
    /// At birth, middle and death.
    pub alphas: [u8; 3],
    /// At birth, middle and death.
    pub scales: [f32; 3],
    /// The head's cells before the middle.
    pub head_life: CellRange,
    /// The head's cells after the middle.
    pub head_decay: CellRange,
    /// The tail's cells before the middle.
    pub tail_life: CellRange,
    /// The tail's cells after the middle.
    pub tail_decay: CellRange,
    /// The atlas.
    pub texture: Option<TextureId>,
    /// Emits in bursts, not continuously.
    pub squirt: bool,
    /// Lower planes are drawn first.
    pub priority_plane: i32,
    /// Overrides the texture unless 0; see [`Texture`](crate::Texture).
    pub replaceable_id: u32,
    /// Emits when above 0.
    pub visibility: Option<Track<f32>>,
}

impl Default for ParticleEmitter {
    fn default() -> Self {
        Self {
            node: Node::default(),
            speed: Animated::default(),
            variation: Animated::default(),
            latitude: Animated::default(),
            gravity: Animated::default(),
            life_span: 0.0,
            emission_rate: Animated::default(),
            length: Animated::default(),
            width: Animated::default(),
            filter_mode: ParticleFilterMode::default(),
            rows: 1,
            columns: 1,
            parts: ParticleParts::default(),
            tail_length: 0.0,
            middle_time: 0.0,
            colors: [WHITE; 3],
            alphas: [u8::MAX; 3],
            scales: [1.0; 3],
            head_life: CellRange::default(),
            head_decay: CellRange::default(),
            tail_life: CellRange::default(),
            tail_decay: CellRange::default(),
            texture: None,
            squirt: false,
            priority_plane: 0,
            replaceable_id: 0,
            visibility: None,
        }
    }
}

/// A node that leaves a trail.
#[derive(Clone, Debug, PartialEq)]
pub struct Ribbon {
    /// Its transform.
    pub node: Node,
    /// How far an edge reaches along +Y.
    pub height_above: Animated<f32>,
    /// How far an edge reaches along −Y.
    pub height_below: Animated<f32>,
    /// Of the whole trail.
    pub alpha: Animated<f32>,
    /// Of the whole trail.
    pub color: Animated<Rgb>,
    /// In seconds.
    pub life_span: f32,
    /// The cell of the texture atlas.
    pub texture_slot: Animated<u32>,
    /// Edges a second.
    pub emission_rate: u32,
    /// Of the texture atlas.
    pub rows: u32,
    /// Of the texture atlas.
    pub columns: u32,
    /// What it is drawn with.
    pub material: MaterialId,
    /// Downward pull.
    pub gravity: f32,
    /// Lays edges when above 0.
    pub visibility: Option<Track<f32>>,
}

impl Default for Ribbon {
    fn default() -> Self {
        Self {
            node: Node::default(),
            height_above: Animated::default(),
            height_below: Animated::default(),
            alpha: 1.0.into(),
            color: WHITE.into(),
            life_span: 0.0,
            texture_slot: Animated::default(),
            emission_rate: 0,
            rows: 1,
            columns: 1,
            material: MaterialId::default(),
            gravity: 0.0,
            visibility: None,
        }
    }
}
