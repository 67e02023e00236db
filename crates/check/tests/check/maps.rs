//! Warcraft III maps, as unpacked folders on flat ground.

use riser_check::Code::*;

use super::*;

/// A walled deck at the top level, and a trigger that brings it down and lets its riders off.
const LIFT: &str = "globals
    destructable deck = null
    trigger gg_trg_Ride = null
    integer unset
endglobals
function Ride takes nothing returns nothing
    call DisableTrigger(gg_trg_Ride)
    call ChangeElevatorHeight(deck, 1)
    call TriggerSleepAction(1.3)
    call ChangeElevatorWalls(true, 1, deck)
endfunction
function main takes nothing returns nothing
    set deck = CreateDestructable('DTrx', 1024, 1024, 270, 1, 0)
    // More.
    call ChangeElevatorHeight(deck, 3)
    call ChangeElevatorWalls(false, 0, deck)
    set gg_trg_Ride = CreateTrigger()
    call TriggerRegisterEnterRectSimple(gg_trg_Ride, Rect(0, 0, 64, 64))
    call TriggerAddAction(gg_trg_Ride, function Ride)
endfunction";
const MORE: &str = "// More.";

#[rustfmt::skip]
const EDITS: &[(Code, &str, &str, &str, &str)] = &[
    (ScriptError, MORE, "set deck = $", "5", "null"),
    (ThreadStops, MORE, "set unset = $ + 1", "unset", "1"),
    (MissingImport, MORE, r#"call AddSpecialEffect("$\\Puff.mdl", 0, 0)"#, "war3mapImported", "Abilities"),
    (ElevatorLevel, "deck, 3)", "deck, $)", "256", "2"),
    (ElevatorNull, "true, 1, deck", "true, 1, $", "null", "deck"),
    (ElevatorOccluder, "ChangeElevatorHeight(deck, 3)", "SetDestructableOccluderHeight(deck, $)", "200", "256"),
    (ElevatorAnimated, "ChangeElevatorHeight(deck, 3)", r#"SetDestructableAnimation(deck, "$")"#, "death", "stand"),
    (ElevatorKilled, "ChangeElevatorHeight(deck, 3)", "$(deck)", "KillDestructable", "GetElevatorHeight"),
    (ElevatorOpenDrop, "deck, 1)", "deck, $)", "2", "1"),
    (ElevatorWallBlocked, MORE, "call CreateDestructable('DTfx', 1024, $, 0, 1, 0)", "1216", "1280"),
    (ElevatorUneven, MORE, "call CreateDestructable('DTrx', $, 1024, 0, 1, 0)", "768", "640"),
    (ElevatorMisaligned, MORE, "call CreateDestructable('DTrx', 768, $, 0, 1, 0)", "1088", "1056"),
    (ElevatorEarlyWall, "1.3", "$", "0.2", "1.2"),
    (ElevatorReentry, "DisableTrigger", "$Trigger", "Enable", "Disable"),
    (ElevatorNoLanding, "CreateDestructable('DTrx', 1024, 1024,", "CreateDestructableZ('DTrx', 1024, 1024, $,", "100", "-128"),
];

fn map(script: &str, more: Files) -> Files {
    [vec![("war3map.j", script.into())], more].concat()
}

pub fn cases() -> Vec<Case> {
    let puff = edited(LIFT, MORE, r#"call AddSpecialEffect("Puff.mdl", 0, 0)"#);
    let with_model = |name| map(&puff, vec![(name, models::SCOUT.into())]);
    let with_clips = |clips: &str| {
        let sequences: String =
            clips.split(',').map(|name| format!("Anim \"{name}\" {{ Interval {{ 0, 9 }} }}")).collect();
        let model = format!("Sequences {{ {sequences} }}");
        map(LIFT, vec![("Doodads/Cinematic/ElevatorPuzzle/ElevatorPuzzle.mdl", model.into())])
    };
    let clips =
        "Stand,Stand Second,Stand Third,Birth,Birth Second,Birth Third,Death,Death Second,Death Third";
    // Object data that sets one field of the stock deck.
    let walkable = |flag: u32| {
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let parts = [words(&[2, 1]), b"DTrx".into(), words(&[0, 1]), b"bwal".into(), words(&[0, flag, 0, 0])];
        map(LIFT, vec![("war3map.w3b", parts.concat())])
    };
    let edits = EDITS.iter().map(|&(code, old, new, wrong, right)| {
        (code, [wrong, right].map(|fill| map(&edited(LIFT, old, &new.replace('$', fill)), Vec::new())))
    });
    edits
        .chain([
            (ImportPrefix, ["war3mapImported/Puff.mdx", "Puff.mdx"].map(with_model)),
            (UnusedImport, ["Huff.mdx", "Puff_Portrait.mdx"].map(with_model)),
            (ElevatorClips, [&clips[6..], clips].map(with_clips)),
            (ElevatorNotWalkable, [0, 1].map(walkable)),
        ])
        .collect()
}

#[test]
fn each_map_check_trips_on_its_fault_alone() {
    let mut found = findings(&map(LIFT, Vec::new()), playing());
    found.retain(|finding| !finding.message.contains("no war3map.w3e"));
    assert_eq!(found, []);
    assert_cases(cases());
}
