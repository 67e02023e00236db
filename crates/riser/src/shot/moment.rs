//! Which moment of a model is wanted.

use std::{sync::Arc, time::Duration};

use glam::Vec3;
use riser_play::{Instance, Looping, Model, Rules, Seed, SequenceId, Tags};

use crate::{Error, ModelFile};

/// A point in a model's play.
#[derive(Clone, Debug, Default)]
pub struct Moment {
    /// A sequence's name, tags or number. By default, Stand.
    pub sequence: Option<String>,
    /// From the sequence's start. By default the start, or for a picture the first time at which the model shows well.
    pub time: Option<Duration>,
    /// The clock of the global sequences. By default, the same as `time`.
    pub global_time: Option<Duration>,
    /// How the model plays.
    pub rules: Rules,
    /// Fixes the particles.
    pub seed: Seed,
}

impl Moment {
    /// How many firings [`events_of`](Self::events_of) lists at most.
    pub const MOST_EVENTS: usize = 10_000;

    /// An instance of a model at this moment, without effects.
    pub fn instance(&self, file: &ModelFile) -> Result<Instance, Error> {
        let model = Arc::new(Model::compile(&file.document, self.rules));
        let sequence = self.sequences(file, &model, "stand")?[0];
        let (mut instance, time) = (Instance::new(model, self.seed), self.time.unwrap_or_default());
        instance.set_particle_limit(0);
        if let Some(sequence) = sequence {
            instance.play(sequence);
        }
        instance.seek(time, self.global_time.unwrap_or(time));
        Ok(instance)
    }

    /// Each firing in one pass of an instance's sequence: the time, the place in the model's events, and the position.
    pub fn events_of(instance: &Instance) -> Vec<(Duration, usize, Vec3)> {
        let mut instance = instance.clone();
        let length = instance
            .sequence()
            .map_or(Duration::ZERO, |id| instance.model().sequences()[id.index()].length());
        instance.set_looping(Looping::Never);
        instance.seek(Duration::ZERO, Duration::ZERO);
        // Keys lie on whole milliseconds, so steps of one catch each node just where it fires.
        let stride = Duration::from_millis((length.as_millis() as u64).div_ceil(200_000).max(1));
        let (mut events, mut now, mut step) = (Vec::new(), Duration::ZERO, Duration::ZERO);
        while !instance.model().events().is_empty()
            && now < length + stride
            && events.len() < Self::MOST_EVENTS
        {
            instance.step(step);
            events.extend(
                instance
                    .fired()
                    .iter()
                    .map(|it| (now.saturating_sub(it.ago()), it.event, it.frame.translation.into())),
            );
            (now, step) = (now + stride, stride);
        }
        events.truncate(Self::MOST_EVENTS);
        events
    }

    /// The sequence that was asked for, or else all of them with those most like `usual` first. Never empty.
    pub(super) fn sequences(
        &self,
        file: &ModelFile,
        model: &Model,
        usual: &str,
    ) -> Result<Vec<Option<SequenceId>>, Error> {
        let names = || model.sequences().iter().map(|it| it.name.as_str());
        if let Some(asked) = &self.sequence {
            let by_tags = || {
                let tags = Tags::exactly(asked)?;
                model.usual_sequence(tags).filter(|id| model.sequences()[id.index()].tags.contains(tags))
            };
            let found = choose(file, "sequence", asked, names()).map(|index| SequenceId(index as u32));
            return Ok(vec![Some(found.or_else(|error| by_tags().ok_or(error))?)]);
        }
        let mut all: Vec<_> = (0..).map(SequenceId).zip(names()).collect();
        let wishes = [usual, "stand", "portrait", "birth", "walk"]
            .map(|word| (word, model.usual_sequence(Tags::of(word))));
        all.sort_by_cached_key(|&(id, name)| {
            // The game would not know "Stand1" or "stand_idle", but their authors meant Stand.
            let meant = |word: &str| name.trim().to_ascii_lowercase().starts_with(word);
            let wish =
                wishes.iter().position(|&(word, found)| found.map_or(meant(word), |found| found == id));
            (wish.unwrap_or(wishes.len()), meant("death") || meant("decay") || meant("dissipate"))
        });
        Ok(if all.is_empty() { vec![None] } else { all.into_iter().map(|(id, _)| Some(id)).collect() })
    }
}

/// The place of what a user asked for, by number or by name in any letter case.
pub(super) fn choose<'a>(
    file: &ModelFile,
    kind: &'static str,
    asked: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    let plain = |name: &str| name.to_lowercase().split_whitespace().collect::<String>();
    let numbered = asked.trim().parse().ok().filter(|&index| index < names.clone().count());
    numbered.or_else(|| names.clone().position(|name| plain(name) == plain(asked))).ok_or_else(|| {
        Error::NoSuch {
            file: file.origin.to_string(),
            kind,
            asked: asked.into(),
            choices: names.enumerate().map(|(index, name)| format!("{index} {:?}", name.trim())).collect(),
        }
    })
}
