//! Playing a list of uses and recording what happens.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::units::{FIXED_ONE, listed};
use crate::{Activation, Error, Event, Heights, Level, LineId, Profile, SectorId, Simulation, Tics};

/// How many rows a trace may have.
const MOST_ROWS: usize = 16_000_000;

/// A line being set off at the start of a tic. It parses from `LINE` or `LINE@TIC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Use {
    /// The line.
    pub line: LineId,
    /// The tic.
    pub tic: Tics,
}

impl FromStr for Use {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (line, tic) = text.split_once('@').unwrap_or((text, "0"));
        let number = |part: &str| part.trim().parse().map_err(|_| Error::BadUse(text.into()));
        Ok(Self { line: LineId(number(line)?), tic: Tics(number(tic)?) })
    }
}

/// What to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The uses. Those of one tic happen in the order given.
    pub uses: Vec<Use>,
    /// How many tics to run. By default until all is still, but at most [`Tics::HOUR`] past the last use.
    pub tics: Option<Tics>,
    /// Whether player 1 stands at the start.
    pub player: bool,
    /// Whether to keep every change of height.
    pub trace: bool,
}

/// A tic, a sector, and its floor and ceiling after that tic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Row(pub Tics, pub SectorId, pub f64, pub f64);

impl Row {
    /// The header that goes above rows written as CSV, which is how they display.
    pub const CSV_HEADER: &str = "tic,sector,floor,ceiling";
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{},{}", self.0.0, self.1.0, self.2, self.3)
    }
}

/// What happened.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Run {
    /// How many tics were run.
    pub tics: Tics,
    /// One for each use that came before the end.
    pub activations: Vec<Activation>,
    /// With a trace: a row for each sector that a tic changed by 1/65536 or more, by tic and sector.
    pub heights: Vec<Row>,
    /// Each sector that ends at other heights than it began with.
    pub changed: Vec<(SectorId, Heights)>,
    /// The steps that are busy at the end, in rising order.
    pub still_moving: Vec<SectorId>,
    /// The player's health after each tic that changed it.
    pub player_health: Vec<(Tics, i32)>,
}

impl Level {
    /// Plays `plan` from tic 0.
    pub fn run(&self, profile: &Profile, plan: &Plan) -> Result<Run, Error> {
        self.watch(profile, plan, |_| {})
    }

    /// Like [`run`](Self::run), and shows `watcher` the game before and after each tic in which a step is busy.
    pub fn watch(
        &self,
        profile: &Profile,
        plan: &Plan,
        mut watcher: impl FnMut(&Simulation),
    ) -> Result<Run, Error> {
        let game = Simulation::new(self, profile)?;
        let mut game = if plan.player { game.with_player()? } else { game };
        plan.uses.iter().try_for_each(|it| game.check_line(it.line))?;
        let mut uses = plan.uses.clone();
        uses.sort_by_key(|it| it.tic);
        let end =
            plan.tics.unwrap_or(Tics(uses.last().map_or(0, |it| it.tic.0).saturating_add(Tics::HOUR.0)));
        let mut uses = uses.into_iter().peekable();

        let initial = game.all_heights().to_vec();
        let (mut run, mut watched) = (Run::default(), Vec::new());
        while game.now() < end {
            if !game.is_moving() {
                let Some(next) = uses.peek().filter(|next| next.tic < end) else { break };
                game.skip_to(next.tic);
            }
            let tic = game.now();
            while let Some(Use { line, .. }) = uses.next_if(|it| it.tic == tic) {
                run.activations.push(game.activate(line)?);
            }
            watcher(&game);
            if plan.trace {
                watched.extend(game.affected().map(|sector| (sector, rounded(game.heights(sector)))));
                watched.sort_by_key(|entry| entry.0);
                watched.dedup();
            }
            if let Some(&Event::Hurt { health }) =
                game.tick().iter().rfind(|it| matches!(it, Event::Hurt { .. }))
            {
                run.player_health.push((tic, health));
            }
            watcher(&game);
            run.heights.extend(watched.drain(..).filter_map(|(sector, before)| {
                let after = game.heights(sector);
                (rounded(after) != before).then_some(Row(tic, sector, after.floor, after.ceiling))
            }));
            if run.heights.len() > MOST_ROWS {
                return Err(Error::TraceTooLong { map: self.name().clone(), most: MOST_ROWS });
            }
        }
        run.tics = plan.tics.unwrap_or(game.now());
        let moved = self.sector_ids().filter(|&sector| game.heights(sector) != initial[sector.index()]);
        run.changed = moved.map(|sector| (sector, game.heights(sector))).collect();
        run.still_moving = game.moving().collect();
        run.still_moving.sort_unstable();
        Ok(run)
    }
}

/// Heights to the precision that all engines share.
pub(crate) fn rounded(heights: Heights) -> [f64; 2] {
    [heights.floor, heights.ceiling].map(|height| (height * FIXED_ONE).round())
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers = |sectors: &[SectorId]| listed(sectors.iter().map(|sector| sector.0));
        for Activation { tic, line, started, refusal, flights, .. } in &self.activations {
            write!(f, "Tic {}: {} ", tic.0, listed(line))?;
            match refusal {
                Some(refusal) => writeln!(f, "moves nothing: {refusal}."),
                None if started.is_empty() => writeln!(f, "calls Sector_SetLink."),
                None => writeln!(f, "starts sectors {}.", numbers(started)),
            }?;
            flights.iter().try_for_each(|flight| writeln!(f, "  Ends here: {}.", flight.stop))?;
        }
        for (tic, health) in &self.player_health {
            writeln!(f, "Tic {}: the player is crushed to {health} health.", tic.0)?;
        }
        write!(f, "After {}:", self.tics)?;
        if self.changed.is_empty() {
            write!(f, " every sector is where it began.")?;
        }
        for (sector, Heights { floor, ceiling }) in &self.changed {
            write!(f, "\n  {sector}: floor {floor}, ceiling {ceiling}")?;
        }
        if !self.still_moving.is_empty() {
            write!(f, "\nStill moving: sectors {}.", numbers(&self.still_moving))?;
        }
        Ok(())
    }
}
