//! What the script does: its start, each trigger that moves elevators, and its calls as written.

use std::time::Duration;

use riser_assets::SearchPath;
use riser_play::Tags;
use riser_warcraft::{Cause, ElevatorTrigger, Event, Happening, STAND_IN_CLIP_LENGTH, World};

use super::decks::{self, at_rest};
use crate::{Code, Finding};

/// How long a trigger is given to finish.
const RIDE: Duration = Duration::from_secs(20);
/// A deck is near enough its level this long before the end of its move.
const ALMOST_THERE: Duration = Duration::from_millis(300);
/// No wall of a deck is further from its middle.
const WALL_REACH: f32 = 240.0;

/// The findings of the start, and then of each trigger, run by itself from there.
pub fn all(file: &str, start: &World) -> Vec<Finding> {
    let mut findings = aftermath(file, start, 0, "at the start");
    for trigger in start.elevator_triggers().iter().filter(|trigger| trigger.runs == 0) {
        let mut world = start.clone();
        if world.fire(&trigger.name).is_err() {
            continue;
        }
        world.run_until(start.now());
        let is_on =
            |world: &World| world.elevator_triggers().iter().any(|it| it.name == trigger.name && it.enabled);
        let stays_on = is_on(&world);
        world.run_until(start.now() + RIDE);

        let events = &world.events()[start.events().len()..];
        findings.extend(aftermath(
            file,
            &world,
            start.events().len(),
            &format!("after trigger {}", trigger.name),
        ));
        findings.extend(early_walls(file, events, trigger));
        let waits = events.iter().any(|it| {
            it.time > start.now() && matches!(it.what, Happening::Level { .. } | Happening::Wall { .. })
        });
        if stays_on && waits && trigger.causes.iter().any(|cause| matches!(cause, Cause::Enter(_))) {
            let finding = Finding::new(Code::ElevatorReentry, file, "it stays on while it waits");
            findings.push(finding.about(format_args!("trigger {}", trigger.name)));
        }
    }
    findings
}

fn aftermath(file: &str, world: &World, earlier_events: usize, when: &str) -> Vec<Finding> {
    let mut findings = at_rest(file, world, when);
    findings.extend(world.stopped_threads().iter().map(|thread| {
        let stop = &thread.stop;
        let finding =
            Finding::new(Code::ThreadStops, &stop.file, format_args!("{when}, it stops: {}", stop.fault));
        finding.about(format_args!("function {}", stop.function)).on_line(stop.line as usize)
    }));
    let decks = decks::decks(world);
    for Event { what, at, .. } in &world.events()[earlier_events..] {
        if let Happening::Animation { clip, type_id } = what
            && let Some(deck) = decks.iter().find(|deck| Some(deck.at) == *at && deck.kind.id == *type_id)
            && Tags::of(clip) != Tags::of(deck.level().clip_to(deck.level()))
            && Tags::of(clip) == Tags::of(&deck.clip.name)
        {
            let message = format_args!("{when}, it plays \"{clip}\" and stays at level {}", deck.level());
            findings.push(Finding::new(Code::ElevatorAnimated, file, message).about(decks::name(deck)));
        }
    }
    findings
}

fn early_walls(file: &str, events: &[Event], trigger: &ElevatorTrigger) -> Option<Finding> {
    let mut moves = events
        .iter()
        .enumerate()
        .filter(|(_, it)| matches!(it.what, Happening::Level { from, to, .. } if from != to));
    moves.find_map(|(index, ride)| {
        let deck = ride.at?;
        let mut meanwhile = events[index..]
            .iter()
            .take_while(|it| it.time.since(ride.time) < STAND_IN_CLIP_LENGTH - ALMOST_THERE);
        let opening = meanwhile.find(|it| {
            it.what == Happening::Wall { closed: false }
                && it.at.is_some_and(|at| at.distance(deck) < WALL_REACH)
        })?;
        let wait = opening.time.since(ride.time).as_secs_f32();
        let message =
            format!("the wall at {} opens {wait:.1} s after the deck at {deck} sets off", opening.at?);
        Some(
            Finding::new(Code::ElevatorEarlyWall, file, message)
                .about(format_args!("trigger {}", trigger.name)),
        )
    })
}

/// The lines of a script that are not comments, numbered from 1. Protectors end them with a lone CR.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text
        .split(|&byte| byte == b'\n')
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
    (1..)
        .zip(lines.map(<[u8]>::trim_ascii))
        .filter(|(_, line)| !line.starts_with(b"//") && !line.starts_with(b"--"))
}

/// Calls that are wrong as written, whether or not a run reaches them.
pub fn calls(search: &SearchPath) -> Vec<Finding> {
    let script = ["war3map.j", r"Scripts\war3map.j"].into_iter().find_map(|name| search.read(name).ok()?);
    let Some(script) = script else { return Vec::new() };
    let wrong = |(line, code): (usize, &[u8])| {
        let call =
            str::from_utf8(code.strip_prefix(b"call")?.trim_ascii().strip_prefix(b"ChangeElevator")?).ok()?;
        let (what, arguments) = call.split("//").next()?.trim_end().strip_suffix(')')?.split_once('(')?;
        let (first, last) = arguments.rsplit_once(',').map(|(first, last)| (first.trim(), last.trim()))?;
        let (code, message) = match (what.trim(), first, last) {
            ("Height", "null", _) | ("Walls", _, "null") => {
                (Code::ElevatorNull, "the elevator is null".into())
            }
            ("Height", _, level) => {
                let asked = level.parse().ok().filter(|level: &i32| !(1..=3).contains(level))?;
                (Code::ElevatorLevel, format!("level {asked} is taken as {}", asked.clamp(1, 3)))
            }
            _ => return None,
        };
        Some(
            Finding::new(code, &script.origin, message)
                .about(format_args!("ChangeElevator{}", what.trim()))
                .on_line(line),
        )
    };
    lines(&script.bytes).filter_map(wrong).collect()
}
