//! How long an animation has to be to loop cleanly.

use std::time::Duration;

use riser_play::SequenceId;
use riser_scene::Actor;

/// An animation is cut short here, unless its duration is given.
pub(super) const LONGEST_BY_DEFAULT: Duration = Duration::from_secs(30);

/// A sequence is repeated up to this length, to come round together with the global sequences.
const LONGEST_REPEAT: Duration = Duration::from_secs(10);

/// Particles that repeat sooner than this look mechanical.
const SHORTEST_WITH_EFFECTS: Duration = Duration::from_millis(1500);

/// The length of an animation in which nothing moves by a clock.
const IDLE: Duration = Duration::from_secs(2);

/// The time in which everything that a sequence shows comes round, as nearly as can be; zero if nothing moves.
pub(super) fn loop_length(actor: &Actor, sequence: Option<SequenceId>) -> Duration {
    let model = actor.asset().model();
    let own = sequence.map(|id| &model.sequences()[id.index()]).filter(|it| !it.length().is_zero());
    if let Some(once) = own.filter(|it| !it.loops) {
        return once.length();
    }
    let (cycles, has_effects) = (model.cycles(sequence), !actor.warm_up_time().is_zero());
    let own = own.map(|it| it.length()).filter(|length| cycles.contains(length));
    let longest_global =
        || cycles.iter().copied().rfind(|&cycle| cycle <= 2 * LONGEST_REPEAT).or(cycles.first().copied());
    let Some(unit) = own.or_else(longest_global).or(has_effects.then_some(IDLE)) else {
        return Duration::ZERO;
    };

    let shortest = if has_effects { SHORTEST_WITH_EFFECTS } else { SHORTEST_WITH_EFFECTS / 4 };
    let fewest = shortest.div_duration_f32(unit).ceil() as u32;
    let lengths = (fewest..)
        .map(|count| unit * count)
        .enumerate()
        .take_while(|&(tried, length)| tried == 0 || length <= LONGEST_REPEAT);
    let misfits =
        |length: Duration| cycles.iter().filter(|&&cycle| !riser_play::Instance::fits(cycle, length)).count();
    lengths.map(|(_, length)| length).min_by_key(|&length| misfits(length)).unwrap_or(unit)
}
