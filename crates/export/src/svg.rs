//! The parts of an SVG that every plan and chart needs.

use std::fmt::{self, Display, Formatter};

/// Text that stays text in an XML element or attribute. Characters that XML forbids become U+FFFD.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' | '\t' | '\n' | '\r' => write!(f, "&#{};", u32::from(letter)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_str("\u{fffd}"),
            _ => write!(f, "{letter}"),
        })
    }
}

/// X and Y.
pub type Point = [f64; 2];

/// A box with its sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least X and Y.
    pub min: Point,
    /// The greatest.
    pub max: Point,
}

impl Bounds {
    /// The box around some points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
            max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
        })
    }

    /// The width and the height.
    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    /// Whether the two have a point in common.
    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// The same with `margin` on each side, and then widened or heightened to the shape of `like`.
    pub fn padded(self, margin: f64, like: Self) -> Self {
        let scale = [0, 1].map(|axis| (self.size()[axis] + 2.0 * margin) / like.size()[axis]);
        let middle = |axis: usize| self.min[axis].midpoint(self.max[axis]);
        let corner = |sign: f64| {
            [0, 1].map(|axis| middle(axis) + sign * scale[0].max(scale[1]) * like.size()[axis] / 2.0)
        };
        Self { min: corner(-1.0), max: corner(1.0) }
    }
}

/// Shows a part of the world, where Y runs up, in a box of the page, where it runs down.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// What is shown.
    pub world: Bounds,
    /// Where.
    pub page: Bounds,
}

impl Window {
    /// Where a point of the world lies on the page, to a tenth of a pixel.
    pub fn place(&self, point: Point) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            (point[axis] - self.world.min[axis]) / self.world.size()[axis] * self.page.size()[axis]
        });
        [self.page.min[0] + x, self.page.max[1] - y].map(|it| (it * 10.0).round() / 10.0)
    }

    /// The `d` of a path through points of the world.
    pub fn path(&self, points: impl IntoIterator<Item = Point>) -> String {
        let steps = points.into_iter().map(|point| self.place(point)).map(|[x, y]| format!("{x} {y}"));
        format!("M{}", steps.collect::<Vec<_>>().join(" "))
    }

    /// Draws the grid of a chart, with numbers and the names of its axes.
    pub fn axes(&self, f: &mut Formatter, [across, up]: [&str; 2]) -> fmt::Result {
        let Self { world, page } = *self;
        for y in round_numbers(world.min[1], world.max[1]) {
            path(f, "grid", &self.path([[world.min[0], y], [world.max[0], y]]))?;
            text(f, "tick end", [page.min[0] - 6.0, self.place([0.0, y])[1] + 4.0], y)?;
        }
        self.axis_across(f, across)?;
        text(f, "tick", [page.min[0], page.min[1] - 16.0], up)
    }

    /// Draws only the axis that runs across, with its grid lines.
    pub fn axis_across(&self, f: &mut Formatter, across: &str) -> fmt::Result {
        let Self { world, page } = *self;
        for x in round_numbers(world.min[0], world.max[0]) {
            path(f, "grid", &self.path([[x, world.min[1]], [x, world.max[1]]]))?;
            text(f, "tick middle", [self.place([x, 0.0])[0], page.max[1] + 16.0], x)?;
        }
        text(f, "tick middle", [page.min[0].midpoint(page.max[0]), page.max[1] + 34.0], across)
    }
}

/// Up to nine whole numbers between `from` and `to`, a power of two apart, as map heights tend to be.
fn round_numbers(from: f64, to: f64) -> impl Iterator<Item = f64> {
    let step = ((to - from) / 8.0).max(1.0).log2().ceil().exp2();
    (0..9).map(move |n| ((from / step).ceil() + f64::from(n)) * step).take_while(move |&it| it <= to)
}

/// Writes a `<text>`.
pub fn text(f: &mut Formatter, class: &str, [x, y]: Point, words: impl Display) -> fmt::Result {
    writeln!(f, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, Escaped(words))
}

/// Writes a `<path>`.
pub fn path(f: &mut Formatter, class: &str, d: &str) -> fmt::Result {
    writeln!(f, r#"<path class="{class}" d="{d}"/>"#)
}

/// Writes a whole document, whose `body` may use the classes of `style` and those that the helpers here use.
pub fn document(
    f: &mut Formatter,
    [width, height]: Point,
    style: &str,
    body: impl FnOnce(&mut Formatter) -> fmt::Result,
) -> fmt::Result {
    writeln!(
        f,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>
text {{ font: 13px system-ui, sans-serif; fill: #22303c }}
path {{ fill: none; fill-rule: evenodd; stroke-linejoin: round; stroke-linecap: round }}
.title {{ font-size: 16px; font-weight: 600 }} .tick {{ font-size: 11px; fill: #62707c }}
.middle {{ text-anchor: middle }} .end {{ text-anchor: end }} .grid {{ stroke: #e3e7ea }}
{style}
</style>
<rect width="100%" height="100%" fill="#fff"/>"##
    )?;
    body(f)?;
    writeln!(f, "</svg>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_forbidden_characters_are_escaped() {
        assert_eq!(Escaped("<a b=\"c\">&'é\x01").to_string(), "&#60;a b=&#34;c&#34;&#62;&#38;&#39;é\u{fffd}");
    }

    #[test]
    fn north_is_up_on_the_page() {
        let page = Bounds { min: [10.0, 20.0], max: [210.0, 120.0] };
        let world = Bounds { min: [0.0, 0.0], max: [30.0, 30.0] }.padded(10.0, page);
        assert_eq!(world, Bounds { min: [-35.0, -10.0], max: [65.0, 40.0] });
        assert_eq!(Window { world, page }.path([[0.0, 0.0], [65.0, 40.0]]), "M80 100 210 20");
    }
}
