//! The map around a staircase, from above.

use std::fmt::{self, Formatter};

use riser_doom::{Level, LineId, Run, SectorId, Stop, Vertex};

use super::steps;
use crate::svg::{self, Bounds, Point, Window};

/// How much of the surroundings shows, in map units.
const SURROUNDINGS: f64 = 72.0;

pub(super) fn draw(f: &mut Formatter, level: &Level, run: &Run, page: Bounds) -> fmt::Result {
    let ends = |line: LineId| level.ends(line).map(point);
    let triggers = || run.activations.iter().filter_map(|it| it.line);
    let of_steps = steps(run).flat_map(|(step, ..)| level.borders(step.sector)).copied();
    let around = Bounds::around(of_steps.flat_map(ends));
    let Some(mut focus) = around.or_else(|| Bounds::around(triggers().flat_map(ends))) else { return Ok(()) };
    // A far-off switch would shrink the steps to nothing.
    let within_reach = focus.padded(focus.size()[0].max(focus.size()[1]), page);
    for end in triggers().flat_map(ends).filter(|&end| within_reach.meets(Bounds { min: end, max: end })) {
        focus = Bounds::around([focus.min, focus.max, end]).unwrap_or(focus);
    }
    let ([x, y], [width, height]) = (page.min, page.size());
    let window =
        Window { world: focus.padded(SURROUNDINGS, page), page: Bounds { min: [0.0; 2], max: page.size() } };
    let shows = |points: &mut dyn Iterator<Item = Point>| {
        Bounds::around(points).is_some_and(|it| it.meets(window.world))
    };
    let shape = |sector| -> String {
        level.outline(sector).into_iter().map(|ring| window.path(ring.into_iter().map(point)) + "Z").collect()
    };

    writeln!(f, r#"<svg x="{x}" y="{y}" width="{width}" height="{height}">"#)?;
    writeln!(f, r##"<rect width="{width}" height="{height}" fill="#e9edf0"/>"##)?;
    let rooms = level.sector_ids().filter(|&it| shows(&mut level.borders(it).iter().copied().flat_map(ends)));
    svg::path(f, "room", &rooms.map(shape).collect::<String>())?;
    for (step, number, color) in steps(run) {
        let tip = format!("Step {number}: {}, from {} to {}", step.sector, step.start, step.target);
        writeln!(
            f,
            r#"<g class="step" color="{color}"><title>{tip}</title><path d="{}"/></g>"#,
            shape(step.sector)
        )?;
    }
    for (class, two_sided) in [("border", true), ("wall", false)] {
        let lines = level.line_ids().filter(|&line| level.back(line).is_some() == two_sided).map(ends);
        let lines = lines.filter(|&it| shows(&mut it.into_iter())).map(|it| window.path(it));
        svg::path(f, class, &lines.collect::<String>())?;
    }
    let flights = run.activations.iter().flat_map(|it| &it.flights);
    for flight in flights.clone() {
        if let Stop::DeadEnd { sector } = flight.stop {
            svg::path(f, "last", &shape(sector))?;
        }
    }
    let stops = flights.filter_map(|flight| flight.stop.place()).map(|(line, _)| ("stop", line));
    for (class, line) in triggers().map(|line| ("trigger", line)).chain(stops) {
        mark(f, &window, class, line, ends(line))?;
    }
    for (step, number, _) in steps(run) {
        if let Some([x, y]) = label_place(level, step.sector).map(|at| window.place(at)) {
            svg::text(f, "number middle", [x, y + 4.0], number)?;
        }
    }
    writeln!(f, "</svg>")
}

/// A line with its number, and a tick on its front as editors draw it.
fn mark(f: &mut Formatter, window: &Window, class: &str, line: LineId, ends: [Point; 2]) -> fmt::Result {
    let [[x0, y0], [x1, y1]] = ends.map(|end| window.place(end));
    let (length, x, y) =
        ((x1 - x0).hypot(y1 - y0).max(0.1), x0.midpoint(x1).round(), y0.midpoint(y1).round());
    let [dx, dy] = [y0 - y1, x1 - x0].map(|it| (it / length * 7.0).round());
    svg::path(f, class, &format!("{}M{x} {y}l{dx} {dy}", window.path(ends)))?;
    let beyond_the_end = [x1 + (x1 - x0) / length * 34.0, y1 + (y1 - y0) / length * 14.0 + 4.0];
    let class = if class == "stop" { "number middle stops" } else { "number middle starts" };
    svg::text(f, class, beyond_the_end.map(f64::round), line)
}

/// The middle of the widest stretch of a sector at half its height, which lies inside even a ring.
fn label_place(level: &Level, sector: SectorId) -> Option<Point> {
    let rings = level.outline(sector);
    let bounds = Bounds::around(rings.first()?.iter().copied().map(point))?;
    let y = bounds.min[1].midpoint(bounds.max[1]);
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let crossing = edges.filter(|(a, b)| (a.y > y) != (b.y > y));
    let mut crossings: Vec<_> = crossing.map(|(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)).collect();
    crossings.sort_by(f64::total_cmp);
    let [left, right] =
        crossings.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)))?;
    Some([left.midpoint(*right), y])
}

fn point(vertex: Vertex) -> Point {
    [vertex.x, vertex.y]
}
