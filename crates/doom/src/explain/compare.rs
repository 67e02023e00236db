//! Where the engines disagree about a map.

use serde::Serialize;

use super::Staircase;
use crate::run::rounded;
use crate::{Choice, Error, Heights, Level, LineId, Name, Profile, SectorId, Simulation, Tics};

/// One use of each trigger under every engine that can play the map. It displays as a report.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The map.
    pub map: Name,
    /// The engines, with the chosen one first.
    pub profiles: Vec<Profile>,
    /// One for each line that builds stairs in any of them.
    pub verdicts: Vec<Verdict>,
}

/// What the engines make of one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The line.
    pub line: LineId,
    /// Just one if all agree. The first is the chosen engine's.
    pub versions: Vec<Version>,
}

/// Engines that give the same heights in every tic.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Version {
    /// The engines.
    pub profiles: Vec<Profile>,
    /// What the first of them builds, unless it knows no such stairs.
    pub staircase: Option<Staircase>,
    /// Where this version first parts from the first one.
    pub difference: Option<Difference>,
}

/// The first moment at which two engines have different heights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The tic, counted from the use.
    pub tic: Tics,
    /// The lowest-numbered sector that differs.
    pub sector: SectorId,
    /// Its heights in this version.
    pub heights: Heights,
    /// Its heights in the first version.
    pub instead_of: Heights,
}

impl Level {
    /// Plays each trigger in every engine, tic by tic, and groups the engines that agree.
    pub fn compare(&self, choice: &Choice) -> Result<Comparison, Error> {
        let mut profiles = vec![choice.profile.clone()];
        profiles.extend(
            Profile::all_for(self, choice.profile.game).into_iter().filter(|it| *it != choice.profile),
        );
        let lines =
            self.line_ids().filter(|&line| profiles.iter().any(|it| self.trigger(line, it).is_some()));
        let verdicts = lines.map(|line| self.verdict(line, &profiles)).collect::<Result<_, _>>()?;
        Ok(Comparison { map: self.name().clone(), profiles, verdicts })
    }

    fn verdict(&self, line: LineId, profiles: &[Profile]) -> Result<Verdict, Error> {
        let mut versions: Vec<(Version, Simulation)> = Vec::new();
        'profiles: for profile in profiles {
            let mut game = Simulation::new(self, profile)?;
            let known = self.trigger(line, profile).is_some();
            if known {
                game.activate(line)?;
            }
            let mut difference = None;
            for (version, other) in &mut versions {
                let Some(found) = first_difference(game.clone(), other.clone()) else {
                    version.profiles.push(profile.clone());
                    continue 'profiles;
                };
                difference.get_or_insert(found);
            }
            let staircase = known.then(|| self.staircase(line, profile)).transpose()?;
            versions.push((Version { profiles: vec![profile.clone()], staircase, difference }, game));
        }
        Ok(Verdict { line, versions: versions.into_iter().map(|(version, _)| version).collect() })
    }
}

fn first_difference(mut game: Simulation, mut other: Simulation) -> Option<Difference> {
    let mut watched = Vec::new();
    while (game.is_moving() || other.is_moving()) && game.now() < Tics::HOUR {
        let tic = game.now();
        watched.extend(game.affected().chain(other.affected()));
        game.tick();
        other.tick();
        let differs = |&sector: &SectorId| {
            let (ours, theirs) = (game.heights(sector), other.heights(sector));
            ours != theirs && rounded(ours) != rounded(theirs)
        };
        if let Some(sector) = watched.drain(..).filter(differs).min() {
            return Some(Difference {
                tic,
                sector,
                heights: game.heights(sector),
                instead_of: other.heights(sector),
            });
        }
    }
    None
}
