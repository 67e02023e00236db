//! The heights of steps against time.

use std::fmt::{self, Formatter};

use riser_doom::{Run, SectorId, Simulation};

use super::steps;
use crate::svg::{self, Bounds, Point, Window};

#[derive(Debug, Default)]
pub(super) struct Chart {
    /// By sector: its floor as tic and height, at only the points where its speed changes.
    curves: Vec<Vec<Point>>,
    busy: Vec<SectorId>,
}

impl Chart {
    /// Notes where the steps are that were busy at the last sample, or have started since.
    pub fn sample(&mut self, game: &Simulation) {
        self.curves.resize(game.all_heights().len(), Vec::new());
        for sector in self.busy.drain(..).chain(game.moving()) {
            let curve = &mut self.curves[sector.index()];
            let point = [f64::from(game.now().0), game.heights(sector).floor];
            let slope = |[x0, y0]: Point, [x1, y1]: Point| (y1 - y0) / (x1 - x0);
            match curve.as_mut_slice() {
                [.., last] if *last == point => {}
                [.., before, last] if (slope(*before, *last) - slope(*last, point)).abs() < 1e-6 => {
                    *last = point;
                }
                _ => curve.push(point),
            }
        }
        self.busy.extend(game.moving());
    }

    pub fn draw(&self, f: &mut Formatter, run: &Run, page: Bounds) -> fmt::Result {
        let Some(Bounds { min, max }) = Bounds::around(self.curves.iter().flatten().copied()) else {
            return Ok(());
        };
        let world = Bounds { min: [0.0, min[1]], max: [max[0].max(1.0), max[1].max(min[1] + 1.0)] };
        let window = Window { world, page };
        window.axes(f, ["tics, at 35 a second", "floor height"])?;
        let mut labels: Vec<Point> = Vec::new();
        for (step, number, color) in steps(run) {
            let curve = &self.curves[step.sector.index()];
            let rest = curve.last().filter(|last| last[0] < max[0]).map(|last| [max[0], last[1]]);
            writeln!(
                f,
                r#"<path class="curve" color="{color}" d="{}"/>"#,
                window.path(curve.iter().copied().chain(rest))
            )?;
            let travel = |point: &Point| (point[1] - step.start).abs();
            let arrival = curve.iter().rev().max_by(|a, b| travel(a).total_cmp(&travel(b)));
            let Some([x, y]) = arrival.map(|&point| window.place(point)) else { continue };
            if labels.iter().all(|other| (other[0] - x).abs() > 16.0 || (other[1] - y).abs() > 10.0) {
                labels.push([x, y]);
                let lift = if step.target < step.start { -12.0 } else { 3.0 };
                svg::text(f, "number end", [x - 3.0, y - lift].map(f64::round), number)?;
            }
        }
        Ok(())
    }
}
