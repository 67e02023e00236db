//! Explanations and comparisons in words.

use std::fmt::{Display, Formatter, Result};

use super::{Comparison, Difference, Explanation, Follower, Staircase, Verdict, Version};
use crate::units::listed;
use crate::{Flight, Format, Heights};

impl Display for Format {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.pad(match self {
            Self::Doom => "Doom format",
            Self::Hexen => "Hexen format",
            Self::Udmf => "UDMF",
        })
    }
}

/// The warnings are left out, so that a caller can send them elsewhere.
impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.staircases.is_empty() {
            return write!(f, "{}: no stair triggers in {}.", self.map, self.choice.profile);
        }
        write!(
            f,
            "{} ({}): {}.\n{}",
            self.map,
            self.format,
            count(self.staircases.len(), "stair trigger"),
            self.choice
        )?;
        self.staircases.iter().try_for_each(|staircase| write!(f, "\n\n{staircase}"))
    }
}

impl Display for Staircase {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}\n  {}", self.trigger, self.trigger.builder)?;
        if let Some(refusal) = self.refusal {
            return write!(f, "\n  Nothing moves: {refusal}.");
        }
        for flight in &self.flights {
            write!(f, "\n{flight}")?;
        }
        for Follower { sector, control, start, end } in &self.followers {
            let follows = if sector == control {
                "carries its ceiling along".into()
            } else {
                format!("follows {control}")
            };
            write!(f, "\n  Linked: {sector} {follows}, from {start} to {end}.")?;
        }
        for remark in &self.remarks {
            write!(f, "\n  Note: {remark}.")?;
        }
        match self.tics {
            Some(tics) if self.trigger.builder.reset != 0 => {
                write!(f, "\n  Built and back again after {tics}.")
            }
            Some(tics) => write!(f, "\n  Finished after {tics}."),
            None => write!(f, "\n  Not finished after an hour."),
        }
    }
}

impl Display for Flight {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut row = |[step, sector, line, start, end, tics]: [&str; 6]| {
            writeln!(f, "  {step:>6}  {sector:>6}  {line:>8}  {start:>7}  {end:>7}  {tics:>5}")
        };
        row(["step", "sector", "via line", "from", "to", "tics"])?;
        let or_dash = |number: Option<u32>| number.map_or("-".into(), |number| number.to_string());
        for (number, step) in (1u32..).zip(&self.steps) {
            row([
                &number.to_string(),
                &step.sector.0.to_string(),
                &or_dash(step.via.map(|line| line.0)),
                &short(step.start).to_string(),
                &short(step.end.unwrap_or(step.target)).to_string(),
                &or_dash(step.tics.map(|tics| tics.0)),
            ])?;
        }
        write!(f, "  Ends here: {}.", self.stop)
    }
}

impl Display for Heights {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "floor {}, ceiling {}", short(self.floor), short(self.ceiling))
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.verdicts.is_empty() {
            return write!(f, "{}: no stair triggers in any engine.", self.map);
        }
        write!(f, "{}: one use of each trigger in {}.", self.map, listed(&self.profiles))?;
        for Verdict { line, versions } in &self.verdicts {
            match versions.as_slice() {
                [only] => write!(f, "\n\nLine {}: all agree. {}", line.0, summary(only))?,
                _ => {
                    write!(f, "\n\nLine {}: the engines disagree.", line.0)?;
                    versions.iter().try_for_each(|version| write!(f, "\n{version}"))?;
                }
            }
        }
        Ok(())
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "  {}:\n    {}", listed(&self.profiles), summary(self))?;
        if let Some(Difference { tic, sector, heights, instead_of }) = self.difference {
            write!(
                f,
                "\n    First differs in tic {}: {sector} has {heights} instead of {instead_of}.",
                tic.0
            )?;
        }
        let Some(staircase) = &self.staircase else { return Ok(()) };
        for Flight { steps, stop } in &staircase.flights {
            let ends = steps
                .iter()
                .map(|step| format!("{} to {}", step.sector.0, short(step.end.unwrap_or(step.target))));
            write!(f, "\n    Sector {}; then {stop}.", listed(ends))?;
        }
        staircase.remarks.iter().try_for_each(|remark| write!(f, "\n    Note: {remark}."))
    }
}

fn summary(version: &Version) -> String {
    let Some(staircase) = &version.staircase else { return "The line builds no stairs.".into() };
    let steps = count(staircase.steps().count(), "step");
    match (staircase.refusal, staircase.tics) {
        (Some(refusal), _) => format!("Nothing moves: {refusal}."),
        (None, Some(tics)) => format!("{steps} in {tics}."),
        (None, None) => format!("{steps}, not finished after an hour."),
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A height without the noise of repeated addition.
fn short(height: f64) -> f64 {
    (height * 1e4).round() / 1e4 + 0.0
}
