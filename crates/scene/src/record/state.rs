//! From the game's filter modes and flags to a back end's states.

use riser_frame::{Blend, Fogging, State};
use riser_mdx::{FilterMode, LayerFlags, ParticleFilterMode};
use riser_play::{Fading, Rules};

/// A solid layer with less alpha than this is fading.
const OPAQUE: f32 = 0.99;

pub(super) fn of_mode(mode: FilterMode, rules: &Rules) -> State {
    let unblended_fog = if rules.additive_fog { Fogging::ToBlack } else { Fogging::Off };
    let (blend, cutoff, fog) = match mode {
        FilterMode::None | FilterMode::Unknown(_) => (Blend::Replace, 0.0, Fogging::ToColor),
        FilterMode::Transparent => (Blend::Replace, rules.cutoffs.keyed, Fogging::ToColor),
        FilterMode::Blend => (Blend::Alpha, rules.cutoffs.blended, Fogging::ToColor),
        FilterMode::Additive | FilterMode::AddAlpha => (Blend::Add, rules.cutoffs.blended, unblended_fog),
        FilterMode::Modulate => (Blend::Multiply, rules.cutoffs.modulated, Fogging::Off),
        FilterMode::Modulate2x => (Blend::MultiplyTwice, rules.cutoffs.modulated, Fogging::Off),
    };
    State { blend, cutoff, depth_test: true, depth_write: blend == Blend::Replace, two_sided: false, fog }
}

/// `alpha` is the whole vertex alpha, of which `instance_alpha` is a factor.
pub(super) fn of_layer(
    mode: FilterMode,
    flags: LayerFlags,
    alpha: f32,
    instance_alpha: f32,
    rules: &Rules,
) -> State {
    let mut state = of_mode(mode, rules);
    let faded_cutoff = match rules.fading {
        Fading::AnyAlpha => (alpha < OPAQUE).then_some(state.cutoff * instance_alpha),
        Fading::InstanceAlpha => (instance_alpha < 1.0).then_some(0.0),
    };
    if let (Blend::Replace, Some(cutoff)) = (state.blend, faded_cutoff) {
        state = State { cutoff, ..of_mode(FilterMode::Blend, rules) };
    }
    state.two_sided = flags.contains(LayerFlags::TWO_SIDED);
    state.depth_test = !flags.contains(LayerFlags::NO_DEPTH_TEST);
    state.depth_write &= !flags.contains(LayerFlags::NO_DEPTH_WRITE);
    if flags.contains(LayerFlags::UNFOGGED) {
        state.fog = Fogging::Off;
    }
    state
}

pub(super) fn of_particles(mode: ParticleFilterMode, rules: &Rules) -> State {
    let mode = match mode {
        ParticleFilterMode::Blend | ParticleFilterMode::Unknown(_) => FilterMode::Blend,
        ParticleFilterMode::Additive => FilterMode::Additive,
        ParticleFilterMode::Modulate => FilterMode::Modulate,
        ParticleFilterMode::Modulate2x => FilterMode::Modulate2x,
        ParticleFilterMode::AlphaKey => FilterMode::Transparent,
    };
    State { two_sided: true, ..of_mode(mode, rules) }
}
