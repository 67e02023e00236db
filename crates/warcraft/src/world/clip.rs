//! The clips that objects play, and the queue behind each.

use std::{
    borrow::Cow,
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use riser_mdx::Document;
use riser_play::{Model, Rules, Tags};

use super::Task;
use crate::{Happening, ObjectId, Time, World};

/// How long a clip lasts when its model cannot be found.
pub const STAND_IN_CLIP_LENGTH: Duration = Duration::from_millis(1200);

/// The clip that an object plays. One that does not loop holds its last pose until another takes over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// The words that it was asked for by, such as `death second`.
    pub name: Cow<'static, str>,
    /// When it began. `None` if the object was made this way: a clip that does not loop is then at its end.
    pub since: Option<Time>,
    /// The clips that follow.
    pub queued: VecDeque<String>,
    /// When the first of them takes over.
    pub(crate) ends: Option<Time>,
}

impl Clip {
    pub(super) fn settled(name: &'static str) -> Self {
        Self { name: name.into(), since: None, queued: VecDeque::new(), ends: None }
    }
}

/// The models whose clips have had to be measured, by path.
pub type Models = HashMap<String, Option<Arc<Model>>>;

impl World {
    /// Cuts to a clip and drops the queue.
    pub fn play_clip(&mut self, id: ObjectId, name: &str) {
        self.start_clip(id, name);
        let object = self.object(id);
        let (at, type_id, is_noted) =
            (object.at, object.kind.id, object.kind.is_elevator() || self.threads.is_narrated());
        match self.level_just_written(id) {
            Some((clip @ None, _)) => *clip = Some(name.into()),
            _ if is_noted => self.note(Some(at), Happening::Animation { type_id, clip: name.into() }),
            _ => {}
        }
    }

    /// Plays a clip once those before it have ended.
    pub fn queue_clip(&mut self, id: ObjectId, name: &str) {
        if let Some((Some(_), queued @ None)) = self.level_just_written(id) {
            *queued = Some(name.into());
        }
        self.object_mut(id).clip.queued.push_back(name.into());
        self.await_clip_end(id);
    }

    pub(crate) fn start_clip(&mut self, id: ObjectId, name: &str) {
        self.object_mut(id).clip =
            Clip { name: name.to_owned().into(), since: Some(self.now), ..Clip::settled("") };
    }

    pub(super) fn advance_clip(&mut self, id: ObjectId) {
        let now = self.now;
        let clip = &mut self.object_mut(id).clip;
        if let Some(next) = clip.ends.take_if(|ends| *ends == now).and_then(|_| clip.queued.pop_front()) {
            (clip.name, clip.since) = (next.into(), Some(now));
            self.await_clip_end(id);
        }
    }

    fn await_clip_end(&mut self, id: ObjectId) {
        let clip = &self.object(id).clip;
        if clip.ends.is_none() && !clip.queued.is_empty() {
            let ends = clip.since.map_or(self.now, |since| since + self.clip_length(id)).max(self.now);
            self.object_mut(id).clip.ends = Some(ends);
            self.schedule(ends, Task::NextClip(id));
        }
    }

    fn clip_length(&mut self, id: ObjectId) -> Duration {
        let object = self.object(id);
        let request = Tags::of(&object.clip.name);
        let Some(path) = object.kind.model(object.variation) else { return STAND_IN_CLIP_LENGTH };
        let model = self.models.entry(path).or_insert_with_key(|path| {
            let found = self
                .map
                .search
                .read(path)
                .map_err(|error| self.map.warnings.push(error.to_string()))
                .ok()??;
            let parsed = Document::read(&found.bytes)
                .map_err(|error| self.map.warnings.push(format!("{}: {error}", found.origin)));
            Some(Arc::new(Model::compile(&parsed.ok()?.document, Rules::GAME)))
        });
        let length =
            |model: &Arc<Model>| Some(model.sequences()[model.usual_sequence(request)?.index()].length());
        model.as_ref().and_then(length).unwrap_or(STAND_IN_CLIP_LENGTH)
    }

    /// A script moves a deck in three calls, which the timeline shows as one event. These are its two clips.
    fn level_just_written(&mut self, id: ObjectId) -> Option<(&mut Option<String>, &mut Option<String>)> {
        let at = Some(self.object(id).at);
        match &mut self.events.last_mut().filter(|event| event.time == self.now && event.at == at)?.what {
            Happening::Level { clip, queued, .. } => Some((clip, queued)),
            _ => None,
        }
    }
}
