//! Triggers, timers and threads.

use riser_jass::Fault;
use riser_warcraft::{Class, Happening, Time, World};

use crate::files::start;

const LIFT: &str = "function Lift takes nothing returns nothing
    call ChangeElevatorHeight(CreateDestructable('DTrx', 0, 0, 270, 1, 0), 2)
endfunction";

fn run(functions: &str, main: &str) -> World {
    let mut world = start(&format!("{LIFT}\n{functions}"), main);
    world.run_until(Time::from_seconds(5.0));
    world
}

fn lifts(functions: &str, main: &str) -> Vec<f64> {
    let world = run(functions, main);
    assert_eq!(world.stopped_threads(), []);
    let levels = world.events().iter().filter(|event| matches!(event.what, Happening::Level { .. }));
    levels.map(|event| event.time.seconds()).collect()
}

#[test]
fn timers_repeat_pause_and_resume() {
    let main = "local timer t = CreateTimer()
        call TimerStart(t, 1, true, function Lift)
        call TriggerSleepAction(1.5)
        call PauseTimer(t)
        call PolledWait(1.95)
        call ResumeTimer(t)";
    assert_eq!(lifts("", main), [1.0, 4.0, 5.0]);
}

#[test]
fn deaths_and_moves_set_off_triggers() {
    let main = "local trigger t = CreateTrigger()
        local unit u = CreateUnit(Player(1), 'hfoo', 0, 0, 0)
        call TriggerAddAction(t, function Lift)
        call TriggerRegisterLeaveRectSimple(t, Rect(-64, -64, 64, 64))
        call TriggerRegisterAnyUnitEventBJ(t, EVENT_PLAYER_UNIT_DEATH)
        call TriggerRegisterAnyUnitEventBJ(t, EVENT_PLAYER_UNIT_ATTACKED)
        call TriggerSleepAction(1)
        call SetUnitX(u, 500)
        call TriggerSleepAction(1)
        call KillUnit(u)
        call KillUnit(u)";
    assert_eq!(lifts("", main), [1.0, 2.0]);
}

#[test]
fn queued_triggers_take_turns() {
    let scene = "function Scene takes nothing returns nothing
            call Lift()
            call TriggerSleepAction(2)
            call QueuedTriggerRemoveBJ(GetTriggeringTrigger())
        endfunction
        function Queue takes nothing returns nothing
            local trigger t = CreateTrigger()
            call TriggerAddAction(t, function Scene)
            call QueuedTriggerAddBJ(t, true)
        endfunction";
    assert_eq!(lifts(scene, "call Queue()\ncall Queue()"), [0.0, 2.0]);
}

#[test]
fn groups_filter_and_enumerate() {
    let functions = "function IsHero takes nothing returns boolean
            return IsUnitType(GetFilterUnit(), UNIT_TYPE_HERO)
        endfunction
        function Drop takes nothing returns nothing
            call RemoveUnit(GetEnumUnit())
        endfunction";
    let main = "call CreateUnit(Player(0), 'Hamg', 0, 0, 0)
        call CreateUnit(Player(0), 'hfoo', 0, 0, 0)
        call CreateUnit(Player(0), 'Hmkg', 900, 0, 0)
        call ForGroupBJ(GetUnitsInRectMatching(Rect(-9, -9, 9, 9), Filter(function IsHero)), function Drop)";
    let left: Vec<_> =
        run(functions, main).objects_of(Class::Unit).map(|unit| unit.kind.id.to_string()).collect();
    assert_eq!(left, ["hfoo", "Hmkg"]);
}

#[test]
fn unknown_calls_are_counted() {
    let world = run("", "call SetSkyModel(\"a\")\ncall SetSkyModel(GetUnitName(null))");
    assert_eq!(world.not_simulated(), [("GetUnitName".into(), 1), ("SetSkyModel".into(), 2)].into());
}

#[test]
fn bad_threads_stop_and_the_rest_go_on() {
    for (body, fault) in [
        ("loop\nendloop", Fault::OperationLimit),
        ("call TriggerSleepAction(1)", Fault::CannotSleep),
        ("call ExecuteFunc(\"Bad\")\ncall ExecuteFunc(\"Bad\")", Fault::TooDeep),
        ("call TimerStart(GetExpiredTimer(), 0, false, function Bad)", Fault::OperationLimit),
    ] {
        let bad = format!("function Bad takes nothing returns nothing\n{body}\nendfunction");
        let world =
            run(&bad, "call TimerStart(CreateTimer(), 1, false, function Bad)\ncall TriggerSleepAction(3)");
        assert_eq!(world.stopped_threads()[0].stop.fault, fault);
        assert!(world.main_finished());
    }
}

#[test]
fn a_script_that_makes_things_without_end_runs_out_of_room() {
    for make in ["CreateDestructable('LTlt', 0, 0, 0, 1, 0)", "TimerStart(CreateTimer(), 99, true, null)"] {
        let world = run("", &format!("loop\n call {make}\n endloop"));
        assert_eq!(world.stopped_threads()[0].stop.fault, Fault::OutOfRoom, "{make}");
    }
}
