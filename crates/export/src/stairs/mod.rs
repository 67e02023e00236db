//! Staircases as SVG: for each, a plan with numbered steps, and height against time.

mod chart;
mod plan;

use std::fmt::{self, Display, Formatter};

use riser_doom::{Activation, Error, Level, Plan, Profile, Run, Step};

use crate::svg::{self, Bounds};
use chart::Chart;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 19.0;
const DRAWING_HEIGHT: f64 = 380.0;
const MOST_NOTES: usize = 12;

const STYLE: &str = "\
.room { fill: #fff } .wall { stroke: #3d4a56; stroke-width: 1.6 } .border { stroke: #b3bcc4 }
.step path { fill: currentColor; fill-opacity: .5 } .curve { stroke: currentColor; stroke-width: 1.8 }
.number { font-size: 11px; font-weight: 600; paint-order: stroke; stroke: #fff; stroke-width: 2.5 }
.trigger { stroke: #14965a; stroke-width: 4 } .stop { stroke: #d92b3a; stroke-width: 4 }
.last { stroke: #d92b3a; stroke-width: 2; stroke-dasharray: 5 5 }
.arguments { fill: #62707c } .starts { fill: #0d7545 } .stops { fill: #b81f2d }";

/// A page of staircases, one below the other. It displays as an SVG document.
#[derive(Debug, Default)]
pub struct StairSheet<'a> {
    panels: Vec<Panel<'a>>,
}

#[derive(Debug)]
struct Panel<'a> {
    level: &'a Level,
    title: String,
    /// Each with its class.
    notes: Vec<(&'static str, String)>,
    run: Run,
    chart: Chart,
}

impl<'a> StairSheet<'a> {
    /// Plays `plan`, and adds a panel that shows what came of it.
    pub fn add(&mut self, level: &'a Level, profile: &Profile, plan: &Plan) -> Result<(), Error> {
        let mut chart = Chart::default();
        let run = level.watch(profile, &Plan { trace: false, ..plan.clone() }, |game| chart.sample(game))?;
        let mut notes = Vec::new();
        for Activation { line, flights, refusal, .. } in &run.activations {
            let trigger = line.and_then(|line| level.trigger(line, profile));
            notes.extend(
                trigger
                    .iter()
                    .flat_map(|it| [("starts", it.to_string()), ("arguments", it.builder.to_string())]),
            );
            notes.extend(refusal.map(|refusal| ("stops", format!("Nothing moves: {refusal}."))));
            notes.extend(flights.iter().map(|flight| ("stops", format!("Ends here: {}.", flight.stop))));
        }
        if notes.len() > MOST_NOTES {
            let rest = format!("and {} more", notes.len() - MOST_NOTES);
            notes.splice(MOST_NOTES.., [("arguments", rest)]);
        }
        let title = format!("{} in {profile}: {}", level.name(), run.tics);
        self.panels.push(Panel { level, title, notes, run, chart });
        Ok(())
    }

    /// Whether it has no panel.
    pub fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }
}

impl Display for StairSheet<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        svg::document(f, [WIDTH, self.panels.iter().map(Panel::height).sum()], STYLE, |f| {
            let mut top = 0.0;
            for panel in &self.panels {
                write!(f, "<g transform=\"translate(0 {top})\">\n{panel}</g>\n")?;
                top += panel.height();
            }
            Ok(())
        })
    }
}

impl Panel<'_> {
    fn baseline(row: usize) -> f64 {
        MARGIN + 14.0 + LINE_HEIGHT * row as f64
    }

    fn height(&self) -> f64 {
        Self::baseline(self.notes.len() + 1) + DRAWING_HEIGHT + MARGIN
    }
}

impl Display for Panel<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        svg::text(f, "title", [MARGIN, Self::baseline(0) - 3.0], &self.title)?;
        for (row, (class, note)) in (1..).zip(&self.notes) {
            svg::text(f, class, [MARGIN, Self::baseline(row)], note)?;
        }
        let top = Self::baseline(self.notes.len() + 1);
        let (bottom, divide) = (top + DRAWING_HEIGHT, WIDTH * 0.54);
        plan::draw(f, self.level, &self.run, Bounds { min: [MARGIN, top], max: [divide, bottom] })?;
        let page = Bounds { min: [divide + 56.0, top + 26.0], max: [WIDTH - 2.0 * MARGIN, bottom - 38.0] };
        self.chart.draw(f, &self.run, page)
    }
}

/// Each step with its number in its flight, and its colour: from blue at the first step to orange at the last.
fn steps(run: &Run) -> impl Iterator<Item = (&Step, usize, String)> {
    run.activations.iter().flat_map(|it| &it.flights).flat_map(|flight| {
        flight.steps.iter().enumerate().map(|(index, step)| {
            let hue = (205 + 190 * index / (flight.steps.len() - 1).max(1)) % 360;
            (step, index + 1, format!("hsl({hue},70%,48%)"))
        })
    })
}
