//! The points on which the evidence about the game and the popular viewers disagree, as data.

use riser_mdx::Millis;

/// How a model is played and drawn, wherever there is more than one answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// How long before its end a non-looping sequence holds.
    pub end_margin: Millis,
    /// Which keys a track on a global sequence uses.
    pub global_keys: GlobalKeys,
    /// Whether a track whose keys are all equal ignores its tangents.
    pub equal_keys_are_constant: bool,
    /// The least alpha that is drawn.
    pub cutoffs: Cutoffs,
    /// What happens to a solid layer that fades.
    pub fading: Fading,
    /// Whether fog fades additive layers to black. If not, it leaves them alone.
    pub additive_fog: bool,
    /// Whether a texture animation scales before it rotates.
    pub uv_scale_first: bool,
    /// How see-through things are ordered.
    pub draw_order: DrawOrder,
    /// When an event or a squirt fires.
    pub firing: Firing,
    /// The factors of `d` and `d²` in an omnidirectional light's `1 / (1 + … d + … d²)`.
    pub omni_falloff: [f32; 2],
    /// Whether an ambient light reaches only as far as its attenuation end. If not, it is directional.
    pub ambient_window: bool,
    /// Whether a particle's gravity grows with its emitter's scale.
    pub scaled_gravity: bool,
    /// Whether a fraction of a particle is emitted at once and owed, rather than saved up.
    pub emit_early: bool,
    /// Whether emitted models keep within their emitter's longitude. If not, they take the full circle.
    pub use_longitude: bool,
    /// How ribbons are laid.
    pub ribbons: Ribbons,
}

/// Which keys a track on a global sequence uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalKeys {
    /// All, moved so that the first is at time 0.
    Rebased,
    /// Those within the duration. A first key past it is a constant.
    InRange,
}

/// The least alpha that is drawn, for each kind of filter mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutoffs {
    /// Transparent layers and AlphaKey particles.
    pub keyed: f32,
    /// Blend and the additive modes.
    pub blended: f32,
    /// The two modulate modes.
    pub modulated: f32,
}

/// What happens to a None or Transparent layer that fades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fading {
    /// It blends, whatever fades it. Its holes stay where they were before the instance faded.
    AnyAlpha,
    /// It blends only when the whole instance fades, and then nothing is cut off.
    InstanceAlpha,
}

/// How see-through things are ordered, after their priority plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOrder {
    /// Whole geosets and emitters, the farthest first.
    ByDistance,
    /// Single layers and emitters, by the number of their filter mode.
    ByFilterMode,
}

/// When an event or a squirt fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firing {
    /// At every key crossed; a squirt only where its rate rises from zero.
    EveryKey,
    /// Once in an update, if the latest key is another than before.
    KeyChange,
}

/// How ribbons are laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ribbons {
    /// Several edges an update, along a curve. The texture follows age, and edges sink by `g × age²`.
    ByAge,
    /// One edge an update. The texture is spread over the edges, which sink by `g × dt²` in each update.
    ByUpdate,
}

impl Rules {
    /// The best evidence of what the game does.
    pub const GAME: Self = Self {
        end_margin: Millis(0),
        global_keys: GlobalKeys::Rebased,
        equal_keys_are_constant: false,
        cutoffs: Cutoffs { keyed: 192.0 / 255.0, blended: 4.0 / 255.0, modulated: 4.0 / 255.0 },
        fading: Fading::AnyAlpha,
        additive_fog: false,
        uv_scale_first: true,
        draw_order: DrawOrder::ByDistance,
        firing: Firing::EveryKey,
        omni_falloff: [0.0, 0.0005],
        ambient_window: false,
        scaled_gravity: false,
        emit_early: false,
        use_longitude: true,
        ribbons: Ribbons::ByAge,
    };

    /// What OpenWCIII does, and with it most of Warsmash and mdx-m3-viewer.
    pub const OPENWCIII: Self = Self {
        end_margin: Millis(1),
        global_keys: GlobalKeys::InRange,
        equal_keys_are_constant: true,
        cutoffs: Cutoffs { keyed: 0.75, blended: 0.0, modulated: 0.02 },
        fading: Fading::InstanceAlpha,
        additive_fog: true,
        uv_scale_first: false,
        draw_order: DrawOrder::ByFilterMode,
        firing: Firing::KeyChange,
        // (d / 64 + 1)², multiplied out.
        omni_falloff: [2.0 / 64.0, 1.0 / (64.0 * 64.0)],
        ambient_window: true,
        scaled_gravity: true,
        emit_early: true,
        use_longitude: false,
        ribbons: Ribbons::ByUpdate,
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::GAME
    }
}
