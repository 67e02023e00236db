//! Waits, timers, and the sounds that scripts wait for.

use std::time::Duration;

use riser_jass::{Function, Handle, Native, Sleep, Text, natives};

use crate::{
    Happening, ObjectId, Point, World,
    time::duration,
    world::resource::{Sound, Timer},
};

/// A wait always lets time move, so that a loop of waits cannot hold it still.
const SHORTEST_WAIT: Duration = Duration::from_millis(10);
/// How long a line of dialogue lasts when it has no sound.
const SILENT_LINE: f32 = 5.0;
const TIME_ADD: i32 = 0;
const TIME_SET: i32 = 1;
const TIME_SUBTRACT: i32 = 2;

fn wait(seconds: f32) -> Duration {
    duration(seconds).max(SHORTEST_WAIT)
}

/// A polled wait sleeps for a tenth of what is left while that is over two seconds, then in tenths of a second.
fn polled_wait(seconds: f32) -> Duration {
    let (total, mut slept) = (duration(seconds), Duration::ZERO);
    while slept < total {
        let left = (total - slept).as_secs_f32();
        slept += wait(if left > 2.0 { 0.1 * left } else { 0.1 });
    }
    slept
}

impl World {
    pub(super) fn create_timer(&mut self) -> Handle {
        self.resources.add(Timer::default())
    }

    pub(super) fn start_timer(
        &mut self,
        handle: Handle,
        seconds: f32,
        periodic: bool,
        callback: Option<Function>,
    ) -> Option<()> {
        let timer = self.resources.get_mut::<Timer>(handle)?;
        (timer.timeout, timer.periodic, timer.callback) = (duration(seconds), periodic, callback);
        self.wind(handle, duration(seconds))
    }

    fn time_left(&self, timer: Handle) -> Option<Duration> {
        self.resources
            .get(timer)
            .map(|timer: &Timer| timer.due.map_or(timer.left, |due| due.since(self.now())))
    }

    fn pause_timer(&mut self, handle: Handle, pause: bool) -> Option<()> {
        let left = self.time_left(handle)?;
        let timer = self.resources.get_mut::<Timer>(handle)?;
        if pause {
            (timer.due, timer.left) = (None, left);
        } else if timer.due.is_none() && !left.is_zero() {
            self.wind(handle, left);
        }
        Some(())
    }

    fn sound(&mut self, sound: Handle) -> Option<&mut Sound> {
        self.resources.get_mut(sound)
    }

    fn start_sound(&mut self, handle: Handle, at: Option<Point>) -> Option<()> {
        let (now, is_narrated) = (self.now(), self.threads.is_narrated());
        let sound = self.sound(handle)?;
        (sound.at, sound.ends) = (at.or(sound.at), now + sound.length);
        if is_narrated {
            let (at, file) = (sound.at, sound.file.clone());
            self.note(at, Happening::Sound { file });
        }
        Some(())
    }

    fn play_sound(&mut self, sound: Handle, at: Option<Point>) {
        self.remember("bj_lastPlayedSound", sound);
        self.start_sound(sound, at);
    }

    fn sound_wait(&self, sound: Handle, early_by: f32) -> Duration {
        let left = self.resources.get(sound).map(|sound: &Sound| sound.ends.since(self.now()));
        left.unwrap_or_default().saturating_sub(duration(early_by)).max(SHORTEST_WAIT)
    }

    /// Speaks a line of dialogue, and gives how long it lasts if the script waits for it.
    fn transmit(&mut self, sound: Handle, timing: i32, seconds: f32, waits: bool) -> Option<Sleep> {
        let has_sound = self.sound(sound).is_some();
        self.play_sound(sound, None);
        let seconds = seconds.max(0.0);
        let length = match timing {
            TIME_SET => wait(seconds),
            _ if !has_sound => wait(SILENT_LINE),
            TIME_SUBTRACT => self.sound_wait(sound, seconds),
            TIME_ADD => self.sound_wait(sound, 0.0) + wait(seconds),
            _ => return None,
        };
        waits.then_some(Sleep(length))
    }
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        TriggerSleepAction(seconds: f32) -> Sleep = Sleep(wait(seconds));
        PolledWait(seconds: f32) -> Sleep = (seconds > 0.0).then(|| Sleep(polled_wait(seconds)))?;

        CreateTimer() -> Handle = world.create_timer();
        DestroyTimer | DestroyTimerBJ(timer: Handle) = world.resources.destroy::<Timer>(timer);
        TimerStart(timer: Handle, seconds: f32, periodic: bool, callback: Option<Function>) =
            world.start_timer(timer, seconds, periodic, callback);
        StartTimerBJ(timer: Handle, periodic: bool, seconds: f32) -> Handle = {
            world.start_timer(timer, seconds, periodic, None);
            world.remember("bj_lastStartedTimer", timer)
        };
        CreateTimerBJ(periodic: bool, seconds: f32) -> Handle = {
            let timer = world.create_timer();
            world.start_timer(timer, seconds, periodic, None);
            world.remember("bj_lastStartedTimer", timer)
        };
        PauseTimer(timer: Handle) = world.pause_timer(timer, true);
        ResumeTimer(timer: Handle) = world.pause_timer(timer, false);
        PauseTimerBJ(pause: bool, timer: Handle) = world.pause_timer(timer, pause);
        GetExpiredTimer() -> Handle = world.threads.context.timer;
        TimerGetTimeout(timer: Handle) -> f32 = world.resources.get::<Timer>(timer)?.timeout.as_secs_f32();
        TimerGetRemaining(timer: Handle) -> f32 = world.time_left(timer)?.as_secs_f32();
        TimerGetElapsed(timer: Handle) -> f32 =
            world.resources.get::<Timer>(timer)?.timeout.saturating_sub(world.time_left(timer)?).as_secs_f32();

        CreateSound(file: String, _: bool, _: bool, _: bool, _: i32, _: i32, _: Text) -> Handle =
            world.resources.add(Sound { file, ..Sound::default() });
        SetSoundDuration(sound: Handle, milliseconds: i32) =
            world.sound(sound)?.length = Duration::from_millis(milliseconds.try_into().ok()?);
        GetSoundDuration(sound: Handle) -> i32 = world.sound(sound)?.length.as_millis() as i32;
        GetSoundDurationBJ(sound: Handle) -> f32 =
            world.sound(sound).map_or(SILENT_LINE, |sound| sound.length.as_millis() as f32 * 0.001);
        SetSoundPosition(sound: Handle, x: f32, y: f32, _: f32) = world.sound(sound)?.at = Some(Point::new(x, y));
        SetSoundPositionLocBJ(sound: Handle, at: Point, _: f32) = world.sound(sound)?.at = Some(at);
        AttachSoundToUnit | AttachSoundToUnitBJ(sound: Handle, unit: ObjectId) =
            world.sound(sound)?.at = Some(world.object(unit).at);
        StartSound(sound: Handle) = world.start_sound(sound, None);
        PlaySoundBJ(sound: Handle) = world.play_sound(sound, None);
        PlaySoundAtPointBJ(sound: Handle, _: f32, at: Point, _: f32) = world.play_sound(sound, Some(at));
        PlaySoundOnUnitBJ(sound: Handle, _: f32, unit: Handle) =
            world.play_sound(sound, world.resources.get(unit).map(|&unit| world.object(unit).at));
        StopSound(sound: Handle, _: bool, _: bool) = world.sound(sound)?.ends = world.now();
        StopSoundBJ(sound: Handle, _: bool) = world.sound(sound)?.ends = world.now();
        GetSoundIsPlaying | GetSoundIsPlayingBJ(sound: Handle) -> bool = world.now() < world.sound(sound)?.ends;
        TriggerWaitForSound | WaitForSoundBJ(sound: Handle, early_by: f32) -> Sleep = Sleep(world.sound_wait(sound, early_by));
        TransmissionFromUnitWithNameBJ
            (_: Handle, _: Handle, _: Text, sound: Handle, _: Text, timing: i32, seconds: f32, waits: bool) -> Sleep =
            world.transmit(sound, timing, seconds, waits)?;
        TransmissionFromUnitTypeWithNameBJ(
            _: Handle, _: Handle, _: i32, _: Text, _: Handle, sound: Handle, _: Text, timing: i32, seconds: f32, waits: bool
        ) -> Sleep = world.transmit(sound, timing, seconds, waits)?;
    }
}
