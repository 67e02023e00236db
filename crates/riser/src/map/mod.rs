//! A Warcraft III map that can be played, scrubbed and filmed.

mod film;

use std::{path::Path, time::Duration};

use glam::{Vec2, Vec3};
use riser_assets::SearchPath;
use riser_frame::{Camera, Frame, Size};
use riser_scene::{MapScene, Report, Stage, overlook};
use riser_warcraft::{
    At, Cause, Elevator, ElevatorTrigger, Happening, Map, Point, Rect, Scenario, Time, Wall, World,
};

use crate::{Error, Player};

/// From the south-west, so that the faces towards the usual camera are lit, and each differently.
const SUN_DIRECTION: Vec3 = Vec3::new(-0.35, -0.45, 0.82);

/// A map that runs its own script. What is done to it joins its [`Scenario`], so seeking backwards replays it.
///
/// ```
/// use std::time::Duration;
/// use riser::{MapPlayer, Player, assets::SearchPath};
///
/// let mut bridge = MapPlayer::open(&SearchPath::default(), "../../examples/bridge")?;
/// bridge.seek(Duration::from_secs(2));
/// bridge.fire("West_Plate")?;
/// bridge.step(Duration::from_secs(1));
/// assert_eq!(bridge.decks()[0].level.number(), 3);
/// bridge.seek(Duration::from_secs(1));
/// assert_eq!(bridge.decks()[0].level.number(), 2);
/// # Ok::<(), riser::Error>(())
/// ```
#[derive(Clone)]
pub struct MapPlayer {
    map: Map,
    scenario: Scenario,
    /// The run at its start, at the present moment, and at its end.
    first: World,
    now: World,
    last: World,
    scene: MapScene,
    notes: Report,
}

impl MapPlayer {
    /// Opens a `.w3x`, a `.w3m` or an unpacked folder, with nothing done to it yet.
    pub fn open(search: &SearchPath, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(Map::open(path, search)?, Scenario::default())
    }

    /// A player at the start of a scenario.
    pub fn new(map: Map, scenario: Scenario) -> Result<Self, Error> {
        let [first, last] = rehearse(&map, &scenario)?;
        let mut scene = MapScene::new(&first, true);
        scene.sun = Stage::sunlight(SUN_DIRECTION, Stage::SUN_INTENSITY, Stage::AMBIENT);
        Ok(Self { map, scenario, now: first.clone(), first, last, scene, notes: Report::default() })
    }

    /// The world at the present moment.
    pub fn world(&self) -> &World {
        &self.now
    }

    /// All that has been done to the map.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// A view of the elevators, for a picture of `size`.
    pub fn camera(&self, size: Size) -> Camera {
        overlook(&self.last, size, None)
    }

    /// The decks, as they are now.
    pub fn decks(&self) -> Vec<Elevator> {
        self.now.elevators()
    }

    /// The walls, as they are now.
    pub fn walls(&self) -> Vec<Wall> {
        self.now.walls()
    }

    /// The triggers that move them, each with what sets it off. This reads the whole script, so keep the answer.
    pub fn triggers(&self) -> Vec<ElevatorTrigger> {
        self.now.elevator_triggers()
    }

    /// The whole timeline, past and to come.
    pub fn marks(&self) -> Vec<(Duration, String)> {
        self.last
            .events()
            .iter()
            .map(|event| (event.time.since(Time::START), event.describe().to_string()))
            .collect()
    }

    /// What has been missing, damaged or left out so far. Files are looked for as they come into view.
    pub fn report(&self) -> Report {
        let mut report = self.scene.report();
        self.last.map().warnings.iter().chain(&self.notes.warnings).for_each(|warning| report.warn(warning));
        self.last.stopped_threads().iter().for_each(|thread| report.warn(&thread.stop));
        report
    }

    /// Whether the cells on which no unit can stand are shown.
    pub fn shows_pathing(&self) -> bool {
        self.scene.pathing
    }

    /// Shows or hides those cells.
    pub fn show_pathing(&mut self, show: bool) {
        self.scene.pathing = show;
    }

    /// Runs a trigger's actions now, whatever its conditions say.
    pub fn fire(&mut self, trigger: &str) -> Result<(), Error> {
        let mut scenario = self.scenario.clone();
        scenario.triggers.push(At { what: trigger.into(), time: self.now.now() });
        self.replay(scenario)
    }

    /// Has a new hero of player 0 step on a point now.
    pub fn enter(&mut self, point: Point) {
        let mut scenario = self.scenario.clone();
        scenario.enter.push(At { what: point, time: self.now.now() });
        self.replay(scenario).expect("a scenario that has started once starts again");
    }

    /// Steps on the switch, or the area of a trigger, under a pixel of a frame. Returns whether there was one.
    pub fn press(&mut self, frame: &Frame, pixel: Vec2) -> bool {
        let (eye, way) = (frame.camera.eye, frame.camera.direction_through(pixel, frame.size));
        let switches = self.now.objects().filter(|it| it.kind.is_switch()).map(|it| it.footprint());
        let plate = switches.chain(self.triggers().iter().flat_map(areas)).find(|plate| {
            let distance = (self.now.support_height(plate.center()) - eye.z) / way.z;
            let Vec3 { x, y, .. } = eye + way * distance;
            distance > 0.0 && plate.contains(Point::new(x, y))
        });
        plate.inspect(|plate| self.enter(plate.center())).is_some()
    }

    /// Forgets all that has been done to the map, and goes back to its start.
    pub fn reset(&mut self) {
        self.seek(Duration::ZERO);
        self.replay(Scenario::default()).expect("a map that has started once starts again");
    }

    /// Replaces all that has been done to the map, and stays at the same time.
    pub fn replay(&mut self, scenario: Scenario) -> Result<(), Error> {
        let time = self.time();
        [self.first, self.last] = rehearse(&self.map, &scenario)?;
        (self.scenario, self.now) = (scenario, self.first.clone());
        self.seek(time);
        Ok(())
    }

    /// The moment of the last thing that can be seen to happen.
    fn last_move(&self) -> Duration {
        let moves = self.last.events().iter().filter(|it| !matches!(it.what, Happening::Sound { .. }));
        moves.map(|event| event.time.since(Time::START)).max().unwrap_or_default()
    }
}

/// A scenario's world at its start and at its end.
fn rehearse(map: &Map, scenario: &Scenario) -> Result<[World; 2], Error> {
    let mut first = scenario.start(map)?;
    first.run_until(Time::START);
    let mut last = first.clone();
    last.run_until(scenario.end());
    Ok([first, last])
}

/// Where a step sets a trigger off.
fn areas(trigger: &ElevatorTrigger) -> impl Iterator<Item = Rect> {
    trigger.causes.iter().filter_map(|cause| if let Cause::Enter(area) = cause { Some(*area) } else { None })
}

impl Player for MapPlayer {
    fn length(&self) -> Duration {
        self.last.now().since(Time::START)
    }

    fn time(&self) -> Duration {
        self.now.now().since(Time::START)
    }

    fn seek(&mut self, time: Duration) {
        if time < self.time() {
            self.now = self.first.clone();
        }
        self.now.run_until(Time::START + time);
    }

    fn record(&mut self, frame: &mut Frame) {
        self.scene.record(&self.now, frame);
    }
}

#[cfg(test)]
mod tests {
    use riser_scene::Cloud;

    use super::*;

    #[test]
    fn a_press_on_a_plate_joins_the_timeline_until_a_reset() {
        let mut bridge = MapPlayer::open(&SearchPath::default(), "../../examples/bridge").unwrap();
        let frame = Frame { camera: bridge.camera(Size::default()), ..Frame::default() };
        let pixel =
            |x| Cloud(vec![Vec3::new(x, 4864.0, 512.0)]).outline(&frame.camera, frame.size).unwrap()[0];
        let untouched = bridge.marks();

        bridge.seek(Duration::from_secs(2));
        assert!(!bridge.press(&frame, pixel(1400.0)) && bridge.fire("North_Plate").is_err());
        assert_eq!(bridge.marks(), untouched);
        assert!(bridge.press(&frame, pixel(1230.0)));
        assert!(bridge.marks().contains(&(Duration::from_millis(3800), "wall at 1600,4864 opens".into())));

        bridge.reset();
        assert_eq!((bridge.time(), bridge.marks()), (Duration::ZERO, untouched));
    }
}
