//! Things that play under someone's hand, and films of what that someone sees.

use std::time::Duration;

use riser_doom::Tics;
use riser_export::Timing;
use riser_frame::Frame;

use crate::{Film, LevelFilm};

/// Something with a timeline, which can be seen from any camera.
pub trait Player: Clone + Send + 'static {
    /// How long its timeline is.
    fn length(&self) -> Duration;

    /// Where it stands on that.
    fn time(&self) -> Duration;

    /// Jumps to a time.
    fn seek(&mut self, time: Duration);

    /// Plays on. Returns whether there is more to come.
    fn step(&mut self, time: Duration) -> bool {
        self.seek((self.time() + time).min(self.length()));
        self.time() < self.length()
    }

    /// Records this moment, for the frame's own size, background and camera.
    fn record(&mut self, frame: &mut Frame);
}

/// A [`Player`] as a film.
#[derive(Clone, Debug)]
pub struct Recording<P> {
    player: P,
    blank: Frame,
    timing: Timing,
    next_frame: u32,
}

impl<P: Player> Recording<P> {
    /// Films a player from where it stands, with the size, background and camera of `view`.
    pub fn new(player: P, view: &Frame, timing: Timing) -> Self {
        let blank =
            Frame { size: view.size, background: view.background, camera: view.camera, ..Frame::default() };
        Self { player, blank, timing, next_frame: 0 }
    }
}

impl<P: Player> Film for Recording<P> {
    fn timing(&self) -> Timing {
        self.timing
    }

    fn record_next(&mut self, frame: &mut Frame) {
        if let Some(last) = self.next_frame.checked_sub(1) {
            self.player.step(self.timing.start_of(last + 1) - self.timing.start_of(last));
        }
        self.next_frame += 1;
        (frame.size, frame.background, frame.camera) =
            (self.blank.size, self.blank.background, self.blank.camera);
        self.player.record(frame);
    }
}

/// Stairs that can be played and scrubbed.
#[derive(Clone, Debug)]
pub struct LevelPlayer {
    film: LevelFilm,
    time: Duration,
}

impl LevelPlayer {
    /// A player at tic 0.
    pub fn new(film: LevelFilm) -> Self {
        Self { film, time: Duration::ZERO }
    }

    /// What it plays.
    pub fn film(&self) -> &LevelFilm {
        &self.film
    }

    /// How many tics have run.
    pub fn tics(&self) -> Tics {
        Tics((self.time.as_secs_f64() * f64::from(Tics::PER_SECOND)).round() as u32)
    }
}

impl Player for LevelPlayer {
    fn length(&self) -> Duration {
        Duration::from_secs_f64(self.film.last_tic().seconds())
    }

    fn time(&self) -> Duration {
        self.time
    }

    fn seek(&mut self, time: Duration) {
        self.time = time;
    }

    fn record(&mut self, frame: &mut Frame) {
        self.film.record(self.tics(), frame);
    }
}
