//! One playing copy of a model.

use std::{sync::Arc, time::Duration};

use glam::Affine3A;
use riser_mdx::GlobalSequenceId;

use crate::{
    Cue, Fired, Looping, Model, Pose, Random, Seed, SequenceId, Tags, View,
    effect::{Effects, Triggers},
    playback::{Next, Playback, whole_cycles},
    skeleton::{Inputs, Skeleton, scale_of},
    time::Micros,
    track::Values,
};

/// Emitters are never moved on by more than this at once, so that they follow their nodes closely.
const LONGEST_EFFECT_STEP: Micros = Micros(34_000);

/// A long step runs emitters for no more than its last minute.
const LONGEST_EFFECT_RUN: Micros = Micros(60_000_000);

/// One playing copy of a [`Model`]. Once warm, stepping and posing allocate nothing.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) model: Arc<Model>,
    pub(crate) transform: Affine3A,
    pub(crate) playback: Playback,
    pub(crate) values: Values,
    pub(crate) skeleton: Skeleton,
    pub(crate) effects: Effects,
    triggers: Triggers,
    speed: f32,
    /// Since the last change of sequence, while a blend is under way.
    blended: Option<Micros>,
    view: Option<View>,
    pub(crate) clocks: Vec<f32>,
    stale: bool,
}

impl Instance {
    /// An instance at rest at the origin, with no sequence playing.
    pub fn new(model: Arc<Model>, seed: Seed) -> Self {
        let mut instance = Self {
            transform: Affine3A::IDENTITY,
            playback: Playback::new(seed),
            values: Values::default(),
            skeleton: Skeleton::default(),
            effects: Effects::new(&model, seed),
            triggers: Triggers::default(),
            speed: 1.0,
            blended: None,
            view: None,
            clocks: Vec::new(),
            stale: true,
            model,
        };
        instance.enter_clip();
        instance.refresh();
        instance
    }

    /// What it plays.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Places it in the world.
    pub fn set_transform(&mut self, transform: Affine3A) {
        (self.transform, self.stale) = (transform, true);
    }

    /// From model space to the world.
    pub fn transform(&self) -> Affine3A {
        self.transform
    }

    /// Sets how fast its sequence, blends and effects run. Global sequences keep their own pace.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed.max(0.0);
    }

    /// How fast its sequence runs; 1 is as authored.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Sets what happens at the end of a sequence.
    pub fn set_looping(&mut self, looping: Looping) {
        (self.playback.looping, self.playback.holding) = (looping, false);
    }

    /// Sets whether `alternate` is added to every request by tags.
    pub fn set_alternate(&mut self, alternate: bool) {
        self.playback.alternate = alternate;
    }

    /// The sequence that is playing.
    pub fn sequence(&self) -> Option<SequenceId> {
        self.playback.sequence
    }

    /// How far that has come.
    pub fn time(&self) -> Duration {
        self.playback.shown_time(&self.model).duration()
    }

    /// Whether the sequence has ended and holds.
    pub fn is_finished(&self) -> bool {
        self.playback.holding
    }

    /// Whether it has ended under [`Looping::HideWhenDone`].
    pub fn is_hidden(&self) -> bool {
        self.is_finished() && self.playback.looping == Looping::HideWhenDone
    }

    /// Starts a sequence now, and empties the queue. If the model has no answer to the cue, nothing changes.
    pub fn play(&mut self, cue: impl Into<Cue>) -> Option<SequenceId> {
        let next = self.playback.resolve(&self.model, cue.into())?;
        self.playback.queue.clear();
        self.start(next);
        self.triggers.rearm();
        Some(next.sequence)
    }

    /// Plays a sequence when the present one, and those queued before, have ended.
    pub fn queue(&mut self, cue: impl Into<Cue>) {
        self.playback.queue.push_back(cue.into());
        self.playback.holding = false;
    }

    /// Plays Walk at the speed that keeps its feet on ground passing at `ground_speed`.
    pub fn walk(&mut self, ground_speed: f32) -> Option<SequenceId> {
        let walk = self.play(Tags::of("walk"))?;
        let authored = self.model.sequences[walk.index()].move_speed * scale_of(self.transform.matrix3).x;
        self.set_speed(if authored > 0.0 { ground_speed / authored } else { 1.0 });
        Some(walk)
    }

    /// Plays Morph into the other form, and then stands in it.
    pub fn morph(&mut self) {
        let stand = Tags::of("stand");
        let morphing = self.play(Tags::of("morph"));
        self.playback.alternate ^= true;
        match morphing {
            Some(_) => self.queue(stand),
            None => _ = self.play(stand),
        }
    }

    /// Plays Death, and then Decay Flesh and Decay Bone, as far as the model has them.
    pub fn die(&mut self) {
        self.play(Tags::of("death"));
        let [flesh, bone] = ["decay flesh", "decay bone"].map(Tags::of);
        self.queue(flesh);
        if self.model.usual_sequence(bone) != self.model.usual_sequence(flesh) {
            self.queue(bone);
        }
    }

    /// Jumps to `time` from the start of the sequence, with the global clock at `global_time`.
    /// Nothing fires or blends, and particles stay as they are.
    pub fn seek(&mut self, time: Duration, global_time: Duration) {
        self.seek_before(time, global_time, Duration::ZERO);
    }

    /// Jumps to `lead` before those times, so that stepping by `lead` arrives at them with effects running.
    /// A sequence that does not loop cannot go back before its start.
    pub fn seek_before(&mut self, time: Duration, global_time: Duration, lead: Duration) {
        self.playback.seek(&self.model, Micros::from(time) - lead.into());
        self.playback.global = Micros::from(global_time) - lead.into();
        self.triggers.jump(&self.model, &self.playback);
        (self.blended, self.stale) = (None, true);
    }

    /// Fits global sequences into a `period`, so that a film of that length loops. Each is sped up or slowed
    /// down by at most a quarter; one that needs more keeps its pace.
    pub fn fit_global_sequences(&mut self, period: Option<Duration>) {
        self.playback.period = period.map(Micros::from).filter(|&period| period > Micros::ZERO);
        self.stale = true;
    }

    /// Whether a global sequence of length `cycle` can be [fitted](Self::fit_global_sequences) into `period`.
    pub fn fits(cycle: Duration, period: Duration) -> bool {
        whole_cycles(cycle.into(), period.into()).is_some()
    }

    /// Starts its random choices afresh. Doing so once a period makes its effects repeat.
    pub fn reseed(&mut self, seed: Seed) {
        self.playback.random = Random::new(seed);
        self.effects.reseed(seed);
    }

    /// Sets how many particles and ribbon edges may live at once. With 0, emitters do not run at all.
    pub fn set_particle_limit(&mut self, limit: usize) {
        self.effects.limit = limit;
    }

    /// How many particles and ribbon edges are alive.
    pub fn particle_count(&self) -> usize {
        self.effects.count()
    }

    /// Whether a particle or an event has ever been dropped for being over a limit.
    pub fn met_limit(&self) -> bool {
        self.effects.met_limit || self.triggers.met_limit
    }

    /// Moves on in time. However long the step, every event in it is [`fired`](Self::fired).
    ///
    /// Emitters and events that hang from billboards face the view last given to [`pose`](Self::pose).
    pub fn step(&mut self, time: Duration) {
        self.triggers.fired.clear();
        let (real, played) = (Micros::from(time), Micros::from(time).scaled(self.speed));
        if !self.effects.are_running() {
            return self.advance(real, played);
        }
        // Whatever is emitted before this last stretch is dead by its end.
        let run = played.min(self.model.effect_life + LONGEST_EFFECT_STEP).min(LONGEST_EFFECT_RUN);
        let real_run = if run < played { real.share(run.0, played.0) } else { real };
        if run < played {
            self.advance(real - real_run, played - run);
            self.effects.clear();
        }
        let steps = ((run.0 + LONGEST_EFFECT_STEP.0 - 1) / LONGEST_EFFECT_STEP.0).max(1);
        for step in 0..steps {
            let part = |whole: Micros| whole.share(step + 1, steps) - whole.share(step, steps);
            self.advance(part(real_run), part(run));
            self.refresh();
            let mut effects = std::mem::take(&mut self.effects);
            effects.step(self.posed(), &self.triggers.bursts, part(run).seconds());
            self.effects = effects;
        }
    }

    /// The events of the last step, in order of time.
    pub fn fired(&self) -> &[Fired] {
        &self.triggers.fired
    }

    /// Where everything is now. With a view, billboards turn to it.
    pub fn pose(&mut self, view: Option<View>) -> Pose<'_> {
        self.stale |= view != self.view;
        self.view = view;
        self.refresh();
        self.posed()
    }

    /// The view that was last given to [`pose`](Self::pose).
    pub fn view(&self) -> Option<View> {
        self.view
    }

    /// The pose that was last worked out, by [`pose`](Self::pose) or for an effect.
    pub fn posed(&self) -> Pose<'_> {
        Pose(self)
    }

    /// Runs the clocks: the global one by `real`, and the sequence's by `played`.
    fn advance(&mut self, real: Micros, played: Micros) {
        let (began, already_fired) = (self.playback.global, self.triggers.fired.len());
        self.triggers.bursts.fill(0.0);
        let mut left = played;
        while !self.playback.holding {
            let length = self.playback.length(&self.model);
            let leg = left.min(length - self.playback.time);
            (self.playback.time, left) = (self.playback.time + leg, left - leg);
            self.blend_on(leg);
            // The global clock's reading at a moment this long before the end of the leg.
            let when = |before: Micros| began + real.share((played - left - before).0, played.0);
            self.triggers.cross_sequence(&self.model, &mut self.playback, when);
            if self.playback.time < length {
                break;
            }
            match self.playback.follower(&self.model) {
                Some(next) => self.start(next),
                None => self.playback.holding = true,
            }
            // An empty sequence takes the rest of the step, or a run of them would never end.
            if length == Micros::ZERO && self.playback.length(&self.model) == Micros::ZERO {
                break;
            }
        }
        self.blend_on(left);
        self.playback.global = began + real;
        self.stale = true;
        self.triggers.finish_update(&self.model, &self.playback, already_fired);

        if self.triggers.fired.len() > already_fired {
            self.refresh();
            let mut fired = std::mem::take(&mut self.triggers.fired);
            for it in &mut fired[already_fired..] {
                it.frame = self.posed().frame(self.model.events[it.event].node);
            }
            self.triggers.fired = fired;
        }
    }

    fn start(&mut self, next: Next) {
        let before = self.playback.sequence;
        if before != Some(next.sequence) && before.is_some() && self.model.blend_time > Micros::ZERO {
            self.sample();
            let share = self.blend_share();
            self.skeleton.freeze(&self.model, &self.values, share);
            self.blended = Some(Micros::ZERO);
        }
        self.playback.start(next);
        if before != Some(next.sequence) {
            self.enter_clip();
        }
        self.stale = true;
    }

    fn enter_clip(&mut self) {
        let clip = self.model.clip(self.playback.sequence);
        clip.enter(&mut self.values);
        self.triggers.enter(clip);
    }

    fn blend_on(&mut self, time: Micros) {
        self.blended =
            self.blended.map(|blended| blended + time).filter(|&blended| blended < self.model.blend_time);
    }

    fn blend_share(&self) -> Option<f32> {
        self.blended.map(|blended| blended.millis() / self.model.blend_time.millis())
    }

    fn sample(&mut self) {
        let (model, playback) = (&*self.model, &self.playback);
        let globals = (0..model.tracks.global_sequences.len() as u32).map(|id| {
            let (run, cycle) = playback.global_run(model, GlobalSequenceId(id), playback.global);
            run.within(cycle).millis()
        });
        self.clocks.clear();
        self.clocks.push(playback.shown_time(model).millis());
        self.clocks.extend(globals);
        model.clip(playback.sequence).sample(&self.clocks, &mut self.values);
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.stale) {
            self.sample();
            let inputs = Inputs {
                values: &self.values,
                root: &self.transform,
                view: self.view.as_ref(),
                blend: self.blend_share(),
            };
            self.skeleton.pose(&self.model, &inputs);
        }
    }
}
