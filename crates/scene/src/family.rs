//! The models that an actor attaches, emits and spawns: their births, steps and deaths.

use std::{sync::Arc, time::Duration};

use glam::{Affine3A, Vec4};
use riser_play::{Fired, Looping, Pose, Random, SequenceId, View};

use crate::{Actor, Asset, Team, asset::Outcome};

/// The most models that may descend from one actor at once.
pub const MOST_CHILDREN: usize = 512;

/// The most particles and ribbon edges that one actor and its descendants may have alive.
pub const MOST_PARTICLES: usize = 32_768;

/// Children catch up with their parent at least this often, for at most a minute of one step.
const LONGEST_STEP: Duration = Duration::from_millis(34);
const MOST_STEPS: u32 = 1800;

#[derive(Clone, Debug, Default)]
pub(crate) struct Family {
    pub attached: Vec<Attached>,
    /// For each model emitter, its particles by serial number.
    emitted: Vec<Vec<(u64, Actor)>>,
    spawned: Vec<Actor>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attached {
    /// A place in the model's attachments; `None` for the model's own origin.
    point: Option<usize>,
    pub asset: Arc<Asset>,
    sequence: SequenceId,
    /// While the point shows. Each time that it reappears, the child starts afresh.
    pub actor: Option<Actor>,
}

impl Attached {
    pub fn new(point: Option<usize>, asset: Arc<Asset>, sequence: SequenceId) -> Self {
        Self { point, asset, sequence, actor: None }
    }

    /// Where the child is, if it shows.
    fn place(&self, parent: Pose) -> Option<Affine3A> {
        let Some(point) = self.point.map(|point| &parent.model().attachments()[point]) else {
            return Some(parent.transform());
        };
        parent.shows(point).then(|| parent.frame(point.node))
    }
}

impl Family {
    pub fn new(asset: &Asset) -> Self {
        let built_in =
            asset.attachments.iter().enumerate().filter_map(|(point, child)| Some((point, child.clone()?)));
        Self {
            attached: built_in
                .map(|(point, child)| Attached::new(Some(point), child, SequenceId(0)))
                .collect(),
            emitted: vec![Vec::new(); asset.model_emitters.len()],
            spawned: Vec::new(),
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Actor> {
        let attached = self.attached.iter().filter_map(|it| it.actor.as_ref());
        attached.chain(self.emitted.iter().flatten().map(|(_, actor)| actor)).chain(&self.spawned)
    }
}

/// What an actor and its descendants have to tell their stage after a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct News {
    /// Each with its time from the start of the step.
    pub fired: Vec<(Duration, Fired, Arc<Asset>)>,
    pub over_budget: bool,
    now: Duration,
}

/// What one actor and its descendants may still add.
struct Budget {
    children: usize,
    particles: usize,
    exceeded: bool,
}

/// What a child takes from its parent.
#[derive(Clone, Copy)]
struct Legacy {
    team: Team,
    tint: Vec4,
    speed: f32,
}

impl Budget {
    fn left_to(actor: &Actor) -> Self {
        let (mut actors, mut particles) = (0, 0);
        actor.each(&mut |it| (actors, particles) = (actors + 1, particles + it.instance.particle_count()));
        Self {
            children: (MOST_CHILDREN + 1).saturating_sub(actors),
            particles: MOST_PARTICLES.saturating_sub(particles),
            exceeded: false,
        }
    }

    fn bear(
        &mut self,
        asset: &Arc<Asset>,
        sequence: SequenceId,
        looping: Looping,
        random: &mut Random,
    ) -> Option<Actor> {
        self.exceeded |= self.children == 0;
        self.children = self.children.checked_sub(1)?;
        let mut child = Actor::new(asset.clone(), random.seed());
        child.instance.set_looping(looping);
        child.instance.play(sequence);
        Some(child)
    }
}

impl Actor {
    /// Steps an actor that has no parent, leaving what happened in its `news`.
    pub(crate) fn step(&mut self, time: Duration) {
        let Family { attached, emitted, .. } = &self.family;
        let alone = attached.is_empty() && emitted.is_empty() && !self.asset.has_outcomes;
        let steps = if alone { 1 } else { (time.div_duration_f32(LONGEST_STEP).ceil() as u32).max(1) };
        // Whole microseconds, which is what clocks count, so that the parts add up.
        let until = |step: u32| {
            Duration::from_micros((time.as_micros() as u64).saturating_mul(step.into()) / u64::from(steps))
        };
        let (mut news, mut done) = (std::mem::take(&mut self.news), Duration::ZERO);
        for step in steps.saturating_sub(MOST_STEPS).max(1)..=steps {
            let mut budget = Budget::left_to(self);
            news.now = until(step);
            self.advance(news.now - done, &mut news, &mut budget);
            (done, news.over_budget) = (news.now, news.over_budget | budget.exceeded);
        }
        self.news = news;
    }

    fn advance(&mut self, time: Duration, news: &mut News, budget: &mut Budget) {
        if self.asset.effects {
            let limit = self.instance.particle_count() + budget.particles;
            self.instance.set_particle_limit(limit.max(1));
            self.instance.step(time);
            budget.particles = limit.saturating_sub(self.instance.particle_count());
            budget.exceeded |= self.instance.met_limit();
        } else {
            self.instance.step(time);
        }
        let legacy = Legacy { team: self.team, tint: Vec4::ONE, speed: self.instance.speed() };
        self.advance_spawned(time, legacy, news, budget);
        self.advance_emitted(time, legacy, news, budget);
        self.advance_attached(time, Legacy { tint: self.tint, ..legacy }, news, budget);
    }

    fn follow(
        &mut self,
        place: Affine3A,
        time: Duration,
        legacy: Legacy,
        news: &mut News,
        budget: &mut Budget,
    ) {
        (self.team, self.tint) = (legacy.team, legacy.tint);
        self.instance.set_speed(legacy.speed);
        self.instance.set_transform(place);
        self.advance(time, news, budget);
    }

    fn advance_spawned(&mut self, time: Duration, legacy: Legacy, news: &mut News, budget: &mut Budget) {
        let spawned = &mut self.family.spawned;
        spawned
            .iter_mut()
            .for_each(|child| child.follow(child.instance.transform(), time, legacy, news, budget));
        for fired in self.instance.fired() {
            news.fired.push((news.now.saturating_sub(fired.ago()), *fired, self.asset.clone()));
            if let Some(Outcome::Spawn(asset)) = &self.asset.events[fired.event]
                && let Some(mut child) =
                    budget.bear(asset, SequenceId(0), Looping::HideWhenDone, &mut self.random)
            {
                child.follow(fired.frame, fired.ago(), legacy, news, budget);
                spawned.push(child);
            }
        }
        spawned.retain(|child| !child.instance.is_hidden());
    }

    fn advance_emitted(&mut self, time: Duration, legacy: Legacy, news: &mut News, budget: &mut Budget) {
        for (emitter, (children, asset)) in
            self.family.emitted.iter_mut().zip(&self.asset.model_emitters).enumerate()
        {
            let Some(asset) = asset else { continue };
            let particles = self.instance.posed().model_particles(emitter);
            let newest = children.last().map(|&(serial, _)| serial);
            children.retain_mut(|(serial, child)| {
                let found = particles.binary_search_by_key(serial, |particle| particle.serial);
                found
                    .map(|index| child.follow(particles[index].transform(), time, legacy, news, budget))
                    .is_ok()
            });
            for particle in
                &particles[particles.partition_point(|particle| Some(particle.serial) <= newest)..]
            {
                let Some(mut child) =
                    budget.bear(asset, SequenceId(0), Looping::AsAuthored, &mut self.random)
                else {
                    break;
                };
                let age = Duration::try_from_secs_f32(particle.age / legacy.speed).unwrap_or_default();
                child.follow(particle.transform(), age.min(time), legacy, news, budget);
                children.push((particle.serial, child));
            }
        }
    }

    fn advance_attached(&mut self, time: Duration, legacy: Legacy, news: &mut News, budget: &mut Budget) {
        let hidden = self.instance.is_hidden();
        for attached in &mut self.family.attached {
            let Some(place) = attached.place(self.instance.pose(self.instance.view())).filter(|_| !hidden)
            else {
                attached.actor = None;
                continue;
            };
            if attached.actor.is_none() {
                attached.actor =
                    budget.bear(&attached.asset, attached.sequence, Looping::Always, &mut self.random);
            }
            attached.actor.iter_mut().for_each(|child| child.follow(place, time, legacy, news, budget));
        }
    }

    /// Poses this actor and its descendants for a view.
    pub(crate) fn pose(&mut self, view: View) {
        let pose = self.instance.pose(Some(view));
        for attached in &mut self.family.attached {
            if let (Some(place), Some(child)) = (attached.place(pose), &mut attached.actor) {
                child.instance.set_transform(place);
                child.pose(view);
            }
        }
        let emitted = self.family.emitted.iter_mut().flatten().map(|(_, actor)| actor);
        emitted.chain(&mut self.family.spawned).for_each(|child| child.pose(view));
    }
}
