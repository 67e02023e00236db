//! From a map and a few wishes to a film of its elevators.

use std::time::Duration;

use riser_export::Timing;
use riser_frame::Frame;
use riser_scene::{MapScene, overlook};
use riser_warcraft::{At, Scenario, Time};

use super::{MapPlayer, areas};
use crate::{Error, Format, Player, Recording, Shot};

/// A ride ends within this time of its start, with a moment to spare for the eye.
const SETTLING: Duration = Duration::from_millis(1500);
const MOST_PLATES: usize = 4;
const BETWEEN_PLATES: Duration = Duration::from_millis(2500);

impl MapPlayer {
    /// Stages the map as `shot` says, where it is not about models, and stands at the film's first frame.
    /// A still shows the elevators at rest. An animation with no steps to show steps on the plates in view.
    pub fn film(&mut self, shot: &Shot, format: Format) -> Result<Recording<Self>, Error> {
        if format != Format::Png && self.scenario.enter.is_empty() && self.scenario.triggers.is_empty() {
            self.replay(self.tour(shot))?;
        }
        let sun = if shot.sun == Shot::default().sun { self.scene.sun } else { shot.sun };
        if !shot.effects {
            self.scene = MapScene::new(&self.first, false);
        }
        self.scene.sun = sun;

        let rest = self.scenario.until.map_or(self.last_move() + SETTLING, |until| until.since(Time::START));
        let start = shot.moment.time.unwrap_or(if format == Format::Png { rest } else { Duration::ZERO });
        if Time::START + start > Time::LATEST {
            let what = format!("a map is played for at most {}", Time::LATEST);
            return Err(Error::Limit { file: self.map.label().into(), what });
        }
        let timing = match format {
            Format::Png => Timing::STILL,
            _ => shot.timing(&self.map.label(), rest.saturating_sub(start), format, &mut self.notes)?,
        };
        self.last.run_until(Time::START + start + timing.length());
        self.seek(start);
        let camera = shot.camera_or(|| overlook(&self.last, shot.size, shot.fov_y));
        let view = Frame { size: shot.size, background: shot.background, camera, ..Frame::default() };
        Ok(Recording::new(self.clone(), &view, timing))
    }

    /// The scenario with a step on each of the first few plates that the default camera sees.
    fn tour(&self, shot: &Shot) -> Scenario {
        let (camera, triggers) = (self.camera(shot.size), self.first.elevator_triggers());
        let plates =
            triggers.iter().filter(|it| it.enabled).filter_map(|it| Some(areas(it).next()?.center()));
        let seen = plates
            .filter(|&at| camera.may_see([at.x, at.y, self.first.support_height(at)].into(), 0.0, shot.size));
        let step = |(turn, what)| At { what, time: Time::START + SETTLING + BETWEEN_PLATES * turn };
        Scenario { enter: (0..).zip(seen.take(MOST_PLATES)).map(step).collect(), ..self.scenario.clone() }
    }
}
