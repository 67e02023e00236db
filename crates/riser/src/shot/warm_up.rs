//! Brings a stage's first actor to a moment with its effects already running.

use std::time::Duration;

use riser_export::Timing;
use riser_play::{Seed, SequenceId};
use riser_scene::{Actor, Stage};

/// Effects are run for at most this long before the first frame.
const LONGEST_WARM_UP: Duration = Duration::from_secs(20);

/// Starts a sequence `lead` before a moment.
pub(super) fn start(
    actor: &mut Actor,
    sequence: Option<SequenceId>,
    time: Duration,
    global_time: Duration,
    lead: Duration,
) {
    if let Some(sequence) = sequence {
        actor.instance.play(sequence);
    }
    actor.instance.seek_before(time, global_time, lead);
}

/// Plays up to a moment.
pub(super) fn arrive(stage: &mut Stage, sequence: Option<SequenceId>, time: Duration, global_time: Duration) {
    let actor = &mut stage.actors[0];
    let loops = sequence.is_none_or(|id| actor.asset().model().sequences()[id.index()].loops);
    let before_start = if loops { actor.warm_up_time().min(LONGEST_WARM_UP) } else { Duration::ZERO };
    let lead = time.saturating_add(before_start).min(6 * LONGEST_WARM_UP);
    start(actor, sequence, time, global_time, lead);
    stage.step(lead);
}

/// Plays whole loops, each with the same random choices, until all that is alive was born in one of them.
/// From then on each loop is the same, and its last frame leads into its first.
pub(super) fn run_in(
    stage: &mut Stage,
    sequence: Option<SequenceId>,
    [time, global_time]: [Duration; 2],
    timing: Timing,
    seed: Seed,
) {
    let period = timing.length();
    let laps = if period.is_zero() {
        0
    } else {
        stage.actors[0].warm_up_time().min(LONGEST_WARM_UP).div_duration_f32(period).ceil() as u32
    };
    start(&mut stage.actors[0], sequence, time, global_time, period * laps);
    stage.step(Duration::ZERO);
    for _ in 0..laps {
        stage.actors[0].repeat_every(period, seed);
        (0..timing.frames())
            .for_each(|frame| stage.step(timing.start_of(frame + 1) - timing.start_of(frame)));
    }
    stage.actors[0].repeat_every(period, seed);
}
