//! The engines as data: every way in which their stairs differ.

use super::{Compat, Engine, Game, Profile};
use crate::units::FIXED_ONE;

/// How heights are computed. A double holds every 16.16 number and adds them exactly, so one type serves both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Numbers {
    Fixed,
    Double,
}

impl Numbers {
    /// What is left of `value` once the engine has stored it.
    pub fn store(self, value: f64) -> f64 {
        match self {
            Self::Fixed => f64::from((value * FIXED_ONE).floor() as i64 as i32) / FIXED_ONE,
            Self::Double => value,
        }
    }
}

/// The step of a flight behind which the search for tagged sectors goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TagScan {
    FirstStep,
    LastStep,
    LastStepIfTagged,
}

/// What a trigger with tag 0 acts on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TagZero {
    Untagged,
    Nothing,
    BackSector,
}

/// Which steps stay reserved until the whole staircase has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Locking {
    None,
    AllButFirst,
    All,
}

/// Which steps hurt a player who is in their way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hurting {
    None,
    All,
    Crushers,
    /// The first step of a crusher, and the later steps of any line-side builder at speed 32, which keep moving.
    FirstByTypeRestBySpeed,
}

/// How steps are found by sector specials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Markers {
    /// One neighbour at a time, whatever its flat. Pauses go by time.
    Chain,
    /// All neighbours with the right flat, breadth first. Pauses go by height.
    Flood,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quirks {
    pub numbers: Numbers,
    pub markers: Markers,
    pub tag_scan: TagScan,
    pub tag_zero: TagZero,
    pub locking: Locking,
    pub hurting: Hurting,
    /// A floor that lands exactly on its target has arrived. Otherwise it finds out a tic later.
    pub landing_is_arrival: bool,
    pub ceiling_stops_floor: bool,
    /// A neighbour that qualifies but is busy still adds a step height.
    pub busy_step_adds_height: bool,
    pub needs_two_sided_flag: bool,
    pub first_step_loses_tag: bool,
    pub failed_walk_spends_line: bool,
    pub failure_spends_line: bool,
    pub refuses_speed_zero: bool,
    /// A floor cannot even sink while a thing on it is stuck.
    pub stuck_thing_holds_floor: bool,
    /// Taking a move back checks the things again, and may hurt them again.
    pub undo_hurts: bool,
    pub marker_ignores_flags: bool,
    pub has_links_and_slabs: bool,
}

impl Quirks {
    const VANILLA: Self = Self {
        numbers: Numbers::Fixed,
        markers: Markers::Flood,
        tag_scan: TagScan::LastStep,
        tag_zero: TagZero::Untagged,
        locking: Locking::None,
        hurting: Hurting::All,
        landing_is_arrival: false,
        ceiling_stops_floor: false,
        busy_step_adds_height: true,
        needs_two_sided_flag: true,
        first_step_loses_tag: false,
        failed_walk_spends_line: true,
        failure_spends_line: false,
        refuses_speed_zero: false,
        stuck_thing_holds_floor: true,
        undo_hurts: true,
        marker_ignores_flags: false,
        has_links_and_slabs: false,
    };

    const BOOM: Self = Self {
        tag_scan: TagScan::FirstStep,
        tag_zero: TagZero::Nothing,
        hurting: Hurting::Crushers,
        ceiling_stops_floor: true,
        busy_step_adds_height: false,
        failed_walk_spends_line: false,
        stuck_thing_holds_floor: false,
        ..Self::VANILLA
    };

    const GZDOOM: Self = Self {
        numbers: Numbers::Double,
        markers: Markers::Chain,
        tag_zero: TagZero::BackSector,
        locking: Locking::AllButFirst,
        hurting: Hurting::FirstByTypeRestBySpeed,
        landing_is_arrival: true,
        refuses_speed_zero: true,
        undo_hurts: false,
        marker_ignores_flags: true,
        has_links_and_slabs: true,
        ..Self::BOOM
    };

    pub fn of(profile: &Profile) -> Self {
        let on = |option| profile.compat.contains(&option);
        let buggy = |quirks, tag_scan| Self { busy_step_adds_height: true, tag_scan, ..quirks };
        match (profile.engine, profile.game) {
            (Engine::Vanilla, Game::Doom) => Self::VANILLA,
            (Engine::Vanilla, Game::Heretic) => Self { hurting: Hurting::None, ..Self::VANILLA },
            (Engine::Vanilla, Game::Hexen) => {
                Self { hurting: Hurting::None, failure_spends_line: true, ..Self::VANILLA }
            }
            (Engine::Vanilla, Game::Strife) => {
                Self { first_step_loses_tag: true, stuck_thing_holds_floor: false, ..Self::VANILLA }
            }
            (Engine::Boom201, _) => buggy(Self::BOOM, TagScan::LastStep),
            (Engine::Mbf, _) if on(Compat::CompStairs) => buggy(Self::BOOM, TagScan::LastStepIfTagged),
            (Engine::Mbf, _) => buggy(Self::BOOM, TagScan::FirstStep),
            (Engine::Mbf21, _) if on(Compat::CompStairs) => buggy(Self::BOOM, TagScan::LastStep),
            (Engine::Boom | Engine::Mbf21, _) => Self::BOOM,
            (Engine::GzDoom, _) => {
                let quirks = Self { ceiling_stops_floor: !on(Compat::CompatFloormove), ..Self::GZDOOM };
                if on(Compat::CompatStairs) { buggy(quirks, TagScan::LastStep) } else { quirks }
            }
        }
    }

    /// Boom builds its generalized stairs by rules of their own; GZDoom does not.
    pub fn generalized(self, engine: Engine) -> Self {
        if engine == Engine::GzDoom {
            return self;
        }
        Self {
            tag_scan: TagScan::FirstStep,
            locking: Locking::All,
            busy_step_adds_height: engine == Engine::Boom201,
            needs_two_sided_flag: false,
            ..self
        }
    }
}
