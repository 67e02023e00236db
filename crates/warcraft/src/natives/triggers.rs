//! Triggers, their events and their conditions.

use riser_jass::{Function, Handle, Native, natives};

use super::NULL;
use crate::{
    Class, ObjectId, Player, Rect, World,
    world::{
        resource::Region,
        trigger::{Signal, Test, Trigger, event},
    },
};

/// The library watches no more destructables than this in one area.
const MAX_WATCHED_DESTRUCTABLES: usize = 64;

impl World {
    fn trigger(&mut self, trigger: Handle) -> Option<&mut Trigger> {
        self.resources.get_mut(trigger)
    }

    fn listen_to_rect(
        &mut self,
        trigger: Handle,
        area: Rect,
        signal: fn(Handle) -> Signal,
    ) -> Option<Handle> {
        let region = self.resources.add(Region(vec![area]));
        self.listen(trigger, signal(region), NULL)
    }

    fn listen_to_clock(&mut self, trigger: Handle, seconds: f32, periodic: bool) -> Option<Handle> {
        let timer = self.create_timer();
        self.start_timer(timer, seconds, periodic, None);
        self.listen(trigger, Signal::Expiry(timer), NULL)
    }

    /// Keeps an event that never happens here, so that the trigger can still be explained.
    fn listen_in_vain(&mut self, trigger: Handle, what: &'static str) -> Option<Handle> {
        self.listen(trigger, Signal::Other(what), NULL)
    }

    fn subject(&self, class: Class) -> Option<ObjectId> {
        self.resources
            .get(self.threads.context.subject)
            .copied()
            .filter(|&id| self.object(id).kind.class == class)
    }

    /// Runs a trigger from a script, which passes on its own event.
    pub(super) fn run_trigger(&mut self, trigger: Handle, check_conditions: bool) -> bool {
        let context = self.threads.context;
        if check_conditions {
            self.attempt(trigger, context)
        } else {
            self.execute(trigger, context).is_some()
        }
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        CreateTrigger() -> Handle = world.resources.add(Trigger::default());
        DestroyTrigger(trigger: Handle) = world.resources.destroy::<Trigger>(trigger);
        EnableTrigger(trigger: Handle) = world.trigger(trigger)?.disabled = false;
        DisableTrigger(trigger: Handle) = world.trigger(trigger)?.disabled = true;
        IsTriggerEnabled(trigger: Handle) -> bool = !world.trigger(trigger)?.disabled;
        GetTriggerEvalCount(trigger: Handle) -> i32 = world.trigger(trigger)?.evaluations as i32;
        GetTriggerExecCount(trigger: Handle) -> i32 = world.trigger(trigger)?.runs as i32;
        ResetTrigger(trigger: Handle) = {
            let trigger = world.trigger(trigger)?;
            (trigger.evaluations, trigger.runs) = (0, 0);
        };
        TriggerAddAction(trigger: Handle, action: Option<Function>) -> Handle = {
            let token = world.resources.token();
            world.trigger(trigger)?.actions.push((token, action?));
            token
        };
        TriggerAddCondition(trigger: Handle, test: Handle) -> Handle = {
            let token = world.resources.token();
            world.trigger(trigger)?.conditions.push((token, test));
            token
        };
        TriggerRemoveAction(trigger: Handle, token: Handle) = world.trigger(trigger)?.actions.retain(|kept| kept.0 != token);
        TriggerRemoveCondition(trigger: Handle, token: Handle) =
            world.trigger(trigger)?.conditions.retain(|kept| kept.0 != token);
        TriggerClearActions(trigger: Handle) = world.trigger(trigger)?.actions.clear();
        TriggerClearConditions(trigger: Handle) = world.trigger(trigger)?.conditions.clear();
        TriggerEvaluate(trigger: Handle) -> bool = world.evaluate(trigger, world.threads.context)?;
        TriggerExecute | TriggerExecuteWait(trigger: Handle) = world.run_trigger(trigger, false);
        ConditionalTriggerExecute(trigger: Handle) = world.run_trigger(trigger, true);
        TriggerExecuteBJ(trigger: Handle, check: bool) -> bool = world.run_trigger(trigger, check);
        ExecuteFunc(name: String) = world.spawn(vec![world.program.function(&name)?], world.threads.context);

        Condition | Filter(function: Option<Function>) -> Handle = world.resources.add(Test::Call(function?));
        And(a: Handle, b: Handle) -> Handle = world.resources.add(Test::And(a, b));
        Or(a: Handle, b: Handle) -> Handle = world.resources.add(Test::Or(a, b));
        Not(inner: Handle) -> Handle = world.resources.add(Test::Not(inner));
        DestroyBoolExpr | DestroyCondition | DestroyFilter(test: Handle) = world.resources.destroy::<Test>(test);

        TriggerRegisterEnterRegion(trigger: Handle, region: Handle, filter: Handle) -> Handle =
            world.listen(trigger, Signal::Enter(region), filter)?;
        TriggerRegisterLeaveRegion(trigger: Handle, region: Handle, filter: Handle) -> Handle =
            world.listen(trigger, Signal::Leave(region), filter)?;
        TriggerRegisterEnterRegionSimple(trigger: Handle, region: Handle) -> Handle =
            world.listen(trigger, Signal::Enter(region), NULL)?;
        TriggerRegisterLeaveRegionSimple(trigger: Handle, region: Handle) -> Handle =
            world.listen(trigger, Signal::Leave(region), NULL)?;
        TriggerRegisterEnterRectSimple(trigger: Handle, area: Rect) -> Handle =
            world.listen_to_rect(trigger, area, Signal::Enter)?;
        TriggerRegisterLeaveRectSimple(trigger: Handle, area: Rect) -> Handle =
            world.listen_to_rect(trigger, area, Signal::Leave)?;
        TriggerRegisterUnitInRange(trigger: Handle, unit: ObjectId, range: f32, filter: Handle) -> Handle =
            world.listen(trigger, Signal::Approach { unit, range: range as i32 }, filter)?;
        TriggerRegisterUnitInRangeSimple(trigger: Handle, range: f32, unit: ObjectId) -> Handle =
            world.listen(trigger, Signal::Approach { unit, range: range as i32 }, NULL)?;
        TriggerRegisterTimerEvent(trigger: Handle, seconds: f32, periodic: bool) -> Handle =
            world.listen_to_clock(trigger, seconds, periodic)?;
        TriggerRegisterTimerEventSingle(trigger: Handle, seconds: f32) -> Handle =
            world.listen_to_clock(trigger, seconds, false)?;
        TriggerRegisterTimerEventPeriodic(trigger: Handle, seconds: f32) -> Handle =
            world.listen_to_clock(trigger, seconds, true)?;
        TriggerRegisterTimerExpireEvent | TriggerRegisterTimerExpireEventBJ(trigger: Handle, timer: Handle) -> Handle =
            world.listen(trigger, Signal::Expiry(timer), NULL)?;
        TriggerRegisterDeathEvent(trigger: Handle, widget: ObjectId) -> Handle =
            world.listen(trigger, Signal::Object(widget, event::WIDGET_DEATH), NULL)?;
        TriggerRegisterDestDeathInRegionEvent(trigger: Handle, area: Rect) = {
            let found = world.objects_in(Class::Destructable, area).take(MAX_WATCHED_DESTRUCTABLES);
            for id in found.map(|object| object.id).collect::<Vec<_>>() {
                world.listen(trigger, Signal::Object(id, event::WIDGET_DEATH), NULL);
            }
        };
        TriggerRegisterUnitEvent(trigger: Handle, unit: ObjectId, event: Handle) -> Handle =
            world.listen(trigger, Signal::Object(unit, event), NULL)?;
        TriggerRegisterPlayerUnitEvent(trigger: Handle, player: Player, event: Handle, filter: Handle) -> Handle =
            world.listen(trigger, Signal::Player(player, event), filter)?;
        TriggerRegisterPlayerUnitEventSimple | TriggerRegisterPlayerEvent
            (trigger: Handle, player: Player, event: Handle) -> Handle =
            world.listen(trigger, Signal::Player(player, event), NULL)?;
        TriggerRegisterAnyUnitEventBJ(trigger: Handle, event: Handle) = for number in 0..world.game.max_players + 4 {
            world.listen(trigger, Signal::Player(Player(number), event), NULL);
        };
        TriggerRegisterPlayerChatEvent(trigger: Handle, _: Player, text: String, _: bool) -> Handle =
            world.listen(trigger, Signal::Chat(text), NULL)?;
        TriggerRegisterPlayerEventEndCinematic(trigger: Handle, _: Player) -> Handle =
            world.listen_in_vain(trigger, "a player skips a cinematic")?;
        TriggerRegisterDialogButtonEvent | TriggerRegisterDialogEvent | TriggerRegisterDialogEventBJ
            (trigger: Handle, _: Handle) -> Handle = world.listen_in_vain(trigger, "a dialog's button is clicked")?;

        GetTriggeringTrigger() -> Handle = world.threads.context.trigger;
        GetTriggerEventId() -> Handle = world.threads.context.event;
        GetTriggeringRegion() -> Handle = world.threads.context.region;
        GetTriggerWidget() -> Handle = world.threads.context.subject;
        GetTriggerUnit | GetEnteringUnit | GetLeavingUnit | GetDyingUnit() -> ObjectId = world.subject(Class::Unit)?;
        GetTriggerDestructable | GetDyingDestructable() -> ObjectId = world.subject(Class::Destructable)?;
        GetTriggerPlayer() -> Player = world.object(world.subject(Class::Unit)?).owner;
    }
}
