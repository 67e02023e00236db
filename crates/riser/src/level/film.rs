//! From a level and a few wishes to a film of its stairs.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use riser_doom::{Choice, Heights, Level, Plan, Replay, Run, SectorId, Simulation, Tics, Use, Wishes};
use riser_export::Timing;
use riser_frame::{Camera, Frame};
use riser_scene::{Report, Scenery, vantage};

use crate::{Error, Film, Format, LevelFile, Shot};

/// An animation rests this long before tic 0 and after the last, so that the eye can take in both.
const REST_BEFORE: Duration = Duration::from_millis(400);
const REST_AFTER: Duration = Duration::from_millis(1000);

/// Which stairs are to be pictured. The default finds the longest in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelShot {
    /// The map's name.
    pub map: Option<String>,
    /// Whose rules apply.
    pub wishes: Wishes,
    /// What is played.
    pub plan: Plan,
}

/// Stairs that have been played, ready to be drawn at any tic.
#[derive(Clone, Debug)]
pub struct LevelFilm {
    set: Arc<Set>,
    /// The size, the background and the camera.
    blank: Frame,
    timing: Timing,
    /// The tic at which the film starts, and how long it rests there.
    start: (Tics, Duration),
    next_frame: u32,
}

#[derive(Debug)]
struct Set {
    scenery: Scenery,
    choice: Choice,
    uses: Vec<Use>,
    replay: Replay,
    last_tic: Tics,
    report: Report,
}

impl LevelShot {
    /// Plays the stairs and stages them as `shot` says, where it is not about models. A still shows them built.
    pub fn film(&self, file: &LevelFile, shot: &Shot, format: Format) -> Result<LevelFilm, Error> {
        let (level, choice) = file.map_for(self.map.as_deref(), &self.wishes, &self.plan.uses)?;
        let uses = self.uses(&level, &choice).map_err(|fault| file.blame(fault))?;
        let plan = Plan { uses: uses.clone(), trace: true, ..self.plan.clone() };
        let run = level.run(&choice.profile, &plan).map_err(|fault| file.blame(fault))?;
        let mut report = Report::default();
        level.warnings().iter().for_each(|warning| report.warn(warning));
        let refusals = run.activations.iter().filter_map(|it| Some((it.line?, it.refusal?)));
        refusals.for_each(|(line, refusal)| report.warn(format_args!("{line} moves nothing: {refusal}")));

        let game = Simulation::new(&level, &choice.profile).map_err(|fault| file.blame(fault))?;
        let (slabs, otherwise): (Vec<_>, _) = (game.slabs().collect(), place_of_interest(&level, &run));
        let moved: BTreeSet<_> = run.heights.iter().map(|row| row.1).collect();
        let replay = Replay::new(&level, run.heights);
        let built = replay.fullest();
        let [before, after] = [Tics(0), built].map(|tic| replay.heights_at(tic));
        let camera =
            shot.camera_or(|| vantage(&level, &slabs, [&before, &after], otherwise, shot.size, shot.fov_y));

        let asked = shot.moment.time.map(tics_in);
        let rest = if asked.is_some() { Duration::ZERO } else { REST_BEFORE };
        let (timing, first) = if format == Format::Png {
            (Timing::STILL, asked.or(self.plan.tics).unwrap_or(built))
        } else {
            let first = asked.unwrap_or_default();
            let playing = Duration::from_secs_f64(Tics(run.tics.0.saturating_sub(first.0)).seconds());
            (shot.timing(&file.origin, rest + playing + REST_AFTER, format, &mut report)?, first)
        };
        let mut scenery = Scenery::new(level, &file.wad.art(), &slabs, &moved);
        (scenery.sun, scenery.sky) = (shot.sun, shot.background == Some(Shot::BACKGROUND));
        report.files = scenery.missing().to_vec();
        Ok(LevelFilm {
            set: Arc::new(Set { scenery, choice, uses, replay, last_tic: run.tics, report }),
            blank: Frame { size: shot.size, background: shot.background, camera, ..Frame::default() },
            timing,
            start: (first, rest),
            next_frame: 0,
        })
    }

    fn uses(&self, level: &Level, choice: &Choice) -> Result<Vec<Use>, riser_doom::Error> {
        if !self.plan.uses.is_empty() {
            return Ok(self.plan.uses.clone());
        }
        let explanation = level.explain(choice)?;
        Ok(explanation.longest().map(|it| Use { line: it.trigger.line, tic: Tics(0) }).into_iter().collect())
    }
}

/// What to look at if nothing moves: the room of a line that was used, or else the player's.
fn place_of_interest(level: &Level, run: &Run) -> Option<SectorId> {
    let used = run.activations.iter().filter_map(|it| level.front(it.line?));
    let start = level.start().and_then(|start| level.sector_at(start.at));
    used.chain(start).chain(level.sector_ids()).next()
}

fn tics_in(time: Duration) -> Tics {
    Tics(u32::try_from(time.as_micros() * u128::from(Tics::PER_SECOND) / 1_000_000).unwrap_or(u32::MAX))
}

impl LevelFilm {
    /// The level with its pictures, for recording a live [`Simulation`].
    pub fn scenery(&self) -> &Scenery {
        &self.set.scenery
    }

    /// The rules that were applied.
    pub fn choice(&self) -> &Choice {
        &self.set.choice
    }

    /// The lines that are set off. There are none if the map has no stairs.
    pub fn uses(&self) -> &[Use] {
        &self.set.uses
    }

    /// The camera that was found or given.
    pub fn camera(&self) -> Camera {
        self.blank.camera
    }

    /// How many tics have run in the first frame.
    pub fn first_tic(&self) -> Tics {
        self.start.0
    }

    /// How many tics it takes for all to be still.
    pub fn last_tic(&self) -> Tics {
        self.set.last_tic
    }

    /// What was missing, repaired or left out.
    pub fn report(&self) -> &Report {
        &self.set.report
    }

    /// The heights of all sectors once `tics` have run.
    pub fn heights_at(&self, tics: Tics) -> Vec<Heights> {
        self.set.replay.heights_at(tics)
    }

    /// Records the level as it is once `tics` have run, for `frame`'s own size and camera.
    pub fn record(&self, tics: Tics, frame: &mut Frame) {
        self.set.scenery.record(&self.heights_at(tics), frame);
    }
}

impl Film for LevelFilm {
    fn timing(&self) -> Timing {
        self.timing
    }

    fn record_next(&mut self, frame: &mut Frame) {
        let (first, rest) = self.start;
        let played = tics_in(self.timing.start_of(self.next_frame).saturating_sub(rest));
        self.next_frame += 1;
        (frame.size, frame.background, frame.camera) =
            (self.blank.size, self.blank.background, self.blank.camera);
        self.record(Tics(first.0.saturating_add(played.0)), frame);
    }
}
