//! Finds the event keys and squirts that a stretch of time crosses.

use std::time::Duration;

use glam::Affine3A;

use crate::{Firing, Model, playback::Playback, time::Micros, track::Clip};

/// The most events that one step reports.
const MOST_EVENTS: usize = 65_536;

/// One firing of an [`Event`](crate::Event).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fired {
    /// Its place in [`Model::events`].
    pub event: usize,
    /// The event's node, as it stood at the end of the update in which it fired.
    pub frame: Affine3A,
    at: Micros,
    step_end: Micros,
}

impl Fired {
    /// How long before the end of the step it fired.
    pub fn ago(&self) -> Duration {
        (self.step_end - self.at).duration()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Triggers {
    pub fired: Vec<Fired>,
    /// For each beat track, the particles that it has asked for and not yet got.
    pub bursts: Vec<f32>,
    pub met_limit: bool,
    /// For each beat track, how many of its keys had been reached at the last update.
    reached: Vec<usize>,
    /// The global clock's reading up to which keys have fired, once any have.
    global_until: Option<Micros>,
    /// Whether the clip has any key at all.
    live: bool,
}

impl Triggers {
    pub fn enter(&mut self, clip: &Clip) {
        self.bursts.resize(clip.beats.len(), 0.0);
        self.reached.resize(clip.beats.len(), 0);
        self.live = clip.beats.iter().any(|beats| !beats.keys.is_empty());
        self.rearm();
    }

    pub fn rearm(&mut self) {
        self.reached.fill(0);
    }

    /// Forgets what lies before the clocks' new readings.
    pub fn jump(&mut self, model: &Model, playback: &Playback) {
        self.global_until = Some(playback.global - Micros(1));
        for (reached, beats) in self.reached.iter_mut().zip(&model.clip(playback.sequence).beats) {
            *reached = if beats.global.is_none() { beats.reached(playback.fired_until) } else { 0 };
        }
    }

    /// Fires the sequence's keys up to its present time. `when` turns how long before that a key lies into a
    /// reading of the global clock.
    pub fn cross_sequence(
        &mut self,
        model: &Model,
        playback: &mut Playback,
        when: impl Fn(Micros) -> Micros,
    ) {
        let after = std::mem::replace(&mut playback.fired_until, playback.time);
        if self.live && model.rules.firing == Firing::EveryKey {
            let tracks = model.clip(playback.sequence).beats.iter().enumerate();
            for (track, beats) in tracks.filter(|(_, beats)| beats.global.is_none()) {
                for &(time, amount) in beats.between(after, playback.time) {
                    self.fire(model, track, amount, when(playback.time - time));
                }
            }
        }
    }

    /// Fires what is left at the end of an update, and orders the events from `first` on.
    pub fn finish_update(&mut self, model: &Model, playback: &Playback, first: usize) {
        let now = playback.global;
        let after = self.global_until.replace(now).unwrap_or(Micros(-1));
        for (track, beats) in
            self.live.then(|| &model.clip(playback.sequence).beats).into_iter().flatten().enumerate()
        {
            let run = |clock| beats.global.map(|id| playback.global_run(model, id, clock));
            match (model.rules.firing, run(after).zip(run(now))) {
                (Firing::KeyChange, global) => {
                    let reached =
                        beats.reached(global.map_or(playback.time, |(_, (run, cycle))| run.within(cycle)));
                    if std::mem::replace(&mut self.reached[track], reached) != reached && reached > 0 {
                        self.fire(model, track, beats.keys[reached - 1].1, now);
                    }
                }
                (Firing::EveryKey, Some(((from, cycle), (to, _)))) if cycle > Micros::ZERO => {
                    for lap in (from.0.div_euclid(cycle.0)..=to.0.div_euclid(cycle.0)).take(MOST_EVENTS + 2) {
                        let start = Micros(lap * cycle.0);
                        for &(time, amount) in beats.between(from - start, to - start) {
                            self.fire(model, track, amount, now - (to - start - time));
                        }
                    }
                }
                (Firing::EveryKey, _) => {}
            }
        }
        self.fired[first..].sort_unstable_by_key(|it| (it.at, it.event));
        self.fired.iter_mut().for_each(|it| it.step_end = now);
    }

    fn fire(&mut self, model: &Model, track: usize, amount: f32, at: Micros) {
        match model.events.binary_search_by_key(&track, |event| event.beats.0) {
            Ok(_) if self.fired.len() == MOST_EVENTS => self.met_limit = true,
            Ok(event) => self.fired.push(Fired { event, frame: Affine3A::IDENTITY, at, step_end: at }),
            Err(_) => self.bursts[track] += libm::floorf(amount.max(0.0)),
        }
    }
}
