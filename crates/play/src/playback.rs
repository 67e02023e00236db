//! Which sequence is playing, how far it has come, and what follows it.

use std::collections::VecDeque;

use riser_mdx::GlobalSequenceId;

use crate::{Model, Random, Seed, SequenceId, Tags, time::Micros};

/// A way to ask for a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// This very one.
    Sequence(SequenceId),
    /// Whichever answers these tags best. The variant is rolled anew each time that it loops.
    Tags(Tags),
}

impl From<SequenceId> for Cue {
    fn from(id: SequenceId) -> Self {
        Self::Sequence(id)
    }
}

impl From<Tags> for Cue {
    fn from(tags: Tags) -> Self {
        Self::Tags(tags)
    }
}

/// What happens at the end of a sequence, if nothing is queued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Looping {
    /// It loops unless it is flagged as non-looping.
    #[default]
    AsAuthored,
    /// It holds.
    Never,
    /// It loops.
    Always,
    /// It holds, and the instance is hidden.
    HideWhenDone,
    /// The next sequence of the file plays; after the last, the first.
    NextSequence,
}

/// A global sequence is sped up or slowed down by at most this share to fit a period.
const MOST_STRETCH: f64 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Playback {
    pub sequence: Option<SequenceId>,
    /// The tags that chose it, if any did.
    request: Option<Tags>,
    /// From the sequence's start.
    pub time: Micros,
    /// The time up to which keys have fired: just before the start, on entering.
    pub fired_until: Micros,
    pub holding: bool,
    pub queue: VecDeque<Cue>,
    pub looping: Looping,
    pub alternate: bool,
    pub global: Micros,
    /// The length that global sequences are fitted into, if any.
    pub period: Option<Micros>,
    pub random: Random,
}

/// A sequence that is about to start.
#[derive(Clone, Copy)]
pub(crate) struct Next {
    pub sequence: SequenceId,
    request: Option<Tags>,
}

impl Playback {
    pub fn new(seed: Seed) -> Self {
        Self {
            sequence: None,
            request: None,
            time: Micros::ZERO,
            fired_until: Micros(-1),
            holding: false,
            queue: VecDeque::new(),
            looping: Looping::default(),
            alternate: false,
            global: Micros::ZERO,
            period: None,
            random: Random::new(seed),
        }
    }

    pub fn resolve(&mut self, model: &Model, cue: Cue) -> Option<Next> {
        match cue {
            Cue::Sequence(sequence) => {
                (sequence.index() < model.sequences.len()).then_some(Next { sequence, request: None })
            }
            Cue::Tags(tags) => {
                let request = if self.alternate { tags.with(Tags::of("alternate")) } else { tags };
                request
                    .roll(&model.sequences, &mut self.random)
                    .map(|sequence| Next { sequence, request: Some(tags) })
            }
        }
    }

    pub fn start(&mut self, next: Next) {
        (self.sequence, self.request) = (Some(next.sequence), next.request);
        (self.time, self.fired_until, self.holding) = (Micros::ZERO, Micros(-1), false);
    }

    pub fn length(&self, model: &Model) -> Micros {
        self.sequence.map_or(Micros::ZERO, |id| model.sequences[id.index()].window.length)
    }

    pub fn loops(&self, model: &Model) -> bool {
        match self.looping {
            Looping::AsAuthored => self.sequence.is_none_or(|id| model.sequences[id.index()].loops),
            Looping::Always | Looping::NextSequence => true,
            Looping::Never | Looping::HideWhenDone => false,
        }
    }

    /// What plays after the end of the present sequence; `None` to hold.
    pub fn follower(&mut self, model: &Model) -> Option<Next> {
        while let Some(cue) = self.queue.pop_front() {
            if let Some(next) = self.resolve(model, cue) {
                return Some(next);
            }
        }
        let sequence = self.sequence.filter(|_| self.loops(model))?;
        let cue = match (self.looping, self.request) {
            (Looping::NextSequence, _) => SequenceId((sequence.0 + 1) % model.sequences.len() as u32).into(),
            _ if self.length(model) == Micros::ZERO => return None,
            (_, Some(tags)) => tags.into(),
            (_, None) => sequence.into(),
        };
        self.resolve(model, cue)
    }

    /// Jumps to a time from the sequence's start. Its very end can be asked for, even if it loops.
    pub fn seek(&mut self, model: &Model, time: Micros) {
        let length = self.length(model);
        self.holding = time > length && !self.loops(model);
        self.time = match time {
            _ if (Micros::ZERO..=length).contains(&time) => time,
            _ if self.loops(model) => time.within(length),
            _ => time.clamp(Micros::ZERO, length),
        };
        self.fired_until = if self.holding { self.time } else { self.time - Micros(1) };
    }

    /// The time at which the sequence's tracks are sampled.
    pub fn shown_time(&self, model: &Model) -> Micros {
        if self.holding { (self.time - model.rules.end_margin.into()).max(Micros::ZERO) } else { self.time }
    }

    /// How long a global sequence has run when the global clock shows `clock`, and how long one cycle is.
    pub fn global_run(&self, model: &Model, id: GlobalSequenceId, clock: Micros) -> (Micros, Micros) {
        let cycle = Micros::from(model.tracks.global_sequences[id.index()]);
        let fitted =
            self.period.and_then(|period| Some(clock.share(whole_cycles(cycle, period)?.0, period.0)));
        (fitted.unwrap_or(clock), cycle)
    }
}

/// The length of the whole number of cycles that is nearest to `period`, if that is near enough.
pub(crate) fn whole_cycles(cycle: Micros, period: Micros) -> Option<Micros> {
    let whole = (period.0 + cycle.0 / 2).checked_div(cycle.0)? * cycle.0;
    ((whole as f64 / period.0 as f64 - 1.0).abs() <= MOST_STRETCH).then_some(Micros(whole))
}
