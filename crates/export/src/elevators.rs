//! Elevators as SVG: a plan of decks, walls and what sets them off, and each deck's level against time.

use std::fmt::{self, Display, Formatter};

use riser_warcraft::{Cause, Happening, Point, Rect, Report, World};

use crate::svg::{self, Bounds, Escaped, Window};

const WIDTH: f64 = 960.0;
const PLAN: Bounds = Bounds { min: [20.0, 64.0], max: [940.0, 584.0] };
const CHART_TOP: f64 = 624.0;
const CHART_LEFT: f64 = 130.0;
const ROW_HEIGHT: f64 = 34.0;
/// How much of the surroundings shows, in world units.
const SURROUNDINGS: f64 = 256.0;

const STYLE: &str = "\
.blocked { fill: #dfe4e8 } .deck path { stroke: #fff; stroke-width: 2 } .note { fill: #62707c }
.level1 path { fill: #b9d6ee } .level2 path { fill: #f6d792 } .level3 path { fill: #f2a254 }
.closed { stroke: #d92b3a; stroke-width: 4 } .open { stroke: #14965a; stroke-width: 2; stroke-dasharray: 3 6 }
.area { fill: #2f7fd122; stroke: #2f7fd1 } .name { font-size: 11px; fill: #1d5c9c }
.step { stroke: #22303c; stroke-width: 8 } .curve { stroke: #d9772b; stroke-width: 2 }";

/// A page about the elevators of one run, as they are now. It displays as an SVG document.
pub struct ElevatorSheet<'a> {
    world: &'a World,
    report: Report,
}

impl<'a> ElevatorSheet<'a> {
    /// The page for a world that has been run.
    pub fn new(world: &'a World) -> Self {
        Self { world, report: world.report() }
    }

    /// The areas that set a trigger off, each with its name.
    fn areas(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.report.triggers.iter().flat_map(|trigger| {
            trigger.causes.iter().filter_map(|cause| match cause {
                Cause::Enter(area) | Cause::Leave(area) => Some((trigger.name.as_str(), *area)),
                _ => None,
            })
        })
    }

    fn plan(&self, f: &mut Formatter) -> fmt::Result {
        let Report { elevators, walls, events, .. } = &self.report;
        let footprint = |id| self.world.object(id).footprint();
        let parts = elevators.iter().map(|deck| footprint(deck.id)).chain(self.areas().map(|(_, area)| area));
        let all = Bounds::around(corners(self.world.terrain().bounds()));
        let Some(focus) = Bounds::around(parts.flat_map(corners)).or(all) else { return Ok(()) };
        let ([x, y], [width, height]) = (PLAN.min, PLAN.size());
        let window = Window {
            world: focus.padded(SURROUNDINGS, PLAN),
            page: Bounds { min: [0.0; 2], max: PLAN.size() },
        };
        let shape = |area| window.path(corners(area)) + "Z";
        let place = |at, lower: f64| {
            let [x, y] = window.place(point(at));
            [x, (y + lower).round()]
        };

        writeln!(f, r#"<svg x="{x}" y="{y}" width="{width}" height="{height}">"#)?;
        svg::path(f, "blocked", &self.blocked(window.world).into_iter().map(shape).collect::<String>())?;
        for deck in elevators {
            let (level, outline) = (deck.level, shape(footprint(deck.id)));
            let tip = Escaped(format!("{} at {}, height {}", deck.type_id, deck.at, deck.height));
            writeln!(f, r#"<g class="deck level{level}"><title>{tip}</title><path d="{outline}"/></g>"#)?;
            svg::text(f, "middle", place(deck.at, 4.0), level)?;
        }
        for wall in walls {
            let along_x = (self.world.object(wall.id).facing / 90.0).round() % 2.0 != 0.0;
            let [east, north] = if along_x { [112.0, 0.0] } else { [0.0, 112.0] };
            let ends = [wall.at.offset(east, north), wall.at.offset(-east, -north)];
            svg::path(f, if wall.closed { "closed" } else { "open" }, &window.path(ends.map(point)))?;
        }
        for (name, area) in self.areas() {
            svg::path(f, "area", &shape(area))?;
            svg::text(f, "name middle", place(Point::new(area.center().x, area.max.y), -5.0), name)?;
        }
        for event in events.iter().filter(|event| event.what == Happening::Enter) {
            let Some(at) = event.at else { continue };
            svg::path(f, "step", &window.path([point(at); 2]))?;
            svg::text(f, "tick middle", place(at, 17.0), event.time)?;
        }
        writeln!(f, "</svg>")
    }

    /// The runs of cells within `view` on which no unit can stand.
    fn blocked(&self, view: Bounds) -> Vec<Rect> {
        let [min, max] = [view.min, view.max].map(|[x, y]| Point::new(x as f32, y as f32));
        self.world.pathing().blocked(Rect::between(min, max)).collect()
    }

    /// A row for each deck, in which a line steps between its three levels.
    fn chart(&self, f: &mut Formatter) -> fmt::Result {
        let Report { elevators, events, time, .. } = &self.report;
        let moves = events.iter().filter_map(|event| match event.what {
            Happening::Level { from, to, .. } => Some((event.at?, event.time.seconds(), [from, to])),
            _ => None,
        });
        let last = moves.clone().map(|(_, seconds, _)| seconds).fold(0.0, f64::max);
        let end = (last + 2.0).min(time.seconds()).max(1.0);
        let window = |rows: [usize; 2], margin: f64| {
            let [top, bottom] = rows.map(|row| CHART_TOP + ROW_HEIGHT * row as f64);
            let page = Bounds { min: [CHART_LEFT, top + margin], max: [PLAN.max[0], bottom - margin] };
            Window { world: Bounds { min: [0.0, 1.0], max: [end, 3.0] }, page }
        };
        svg::text(f, "note", [PLAN.min[0], CHART_TOP - 10.0], "Each deck's level, from 1 up to 3")?;
        window([0, elevators.len()], 0.0).axis_across(f, "seconds")?;
        for (row, deck) in elevators.iter().enumerate() {
            let window = window([row, row + 1], 7.0);
            let own = moves.clone().filter(|(at, ..)| *at == deck.at);
            let steps = own.flat_map(|(_, seconds, levels)| levels.map(|level| (seconds, level)));
            let first = steps.clone().next().map_or(deck.level, |(_, level)| level);
            let curve = [(0.0, first)].into_iter().chain(steps).chain([(end, deck.level)]);
            svg::path(f, "curve", &window.path(curve.map(|(x, level)| [x, level.number().into()])))?;
            svg::text(f, "tick end", [CHART_LEFT - 10.0, window.place([0.0, 2.0])[1] + 4.0], deck.at)?;
        }
        Ok(())
    }
}

impl Display for ElevatorSheet<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let decks = self.report.elevators.len();
        svg::document(f, [WIDTH, CHART_TOP + ROW_HEIGHT * decks as f64 + 50.0], STYLE, |f| {
            let title = format!("{} at {}", self.world.map().info.name, self.report.time);
            svg::text(f, "title", [PLAN.min[0], 31.0], title)?;
            let key = "Decks show their level. Red walls are closed and green ones open. \
                       Blue areas set triggers off. No unit can stand on grey.";
            svg::text(f, "note", [PLAN.min[0], 52.0], key)?;
            self.plan(f)?;
            if decks > 0 { self.chart(f) } else { Ok(()) }
        })
    }
}

fn point(Point { x, y }: Point) -> svg::Point {
    [x.into(), y.into()]
}

fn corners(area: Rect) -> [svg::Point; 4] {
    area.corners().map(point)
}
