//! Puzzles and solutions as a sheet to print, in SVG.

use std::fmt::Write;

use super::{Line, Mark, Puzzle};
use crate::board::{Cell, Grid, Part};
use crate::text::escape_xml;

/// Lengths are in cells, of which a sheet of A4 is scaled to hold as many as it must.
const MARGIN: f64 = 1.0;
const HULL_INSET: f64 = 0.13;
const FLEET_SCALE: f64 = 0.5;
const PAGE_MM: (f64, f64) = (190.0, 277.0);
const MOST_CELL_MM: f64 = 12.0;

/// A puzzle, and the grid to show in it: its hints, or its solution.
#[derive(Clone, Debug)]
pub struct Figure {
    puzzle: Puzzle,
    grid: Grid<Mark>,
}

/// An SVG sheet with the figures in rows, with as many to a row as makes them largest on one page, or `per_row`.
pub fn sheet(figures: &[Figure], per_row: Option<usize>) -> String {
    let drawings: Vec<_> = figures.iter().map(Figure::draw).collect();
    let (width, height) = drawings
        .iter()
        .fold((1.0f64, 1.0f64), |most, (_, width, height)| {
            (most.0.max(*width), most.1.max(*height))
        });
    let extent = |columns: usize| {
        (
            columns as f64 * width,
            figures.len().div_ceil(columns).max(1) as f64 * height,
        )
    };
    let cell_mm = |columns: usize| {
        (PAGE_MM.0 / extent(columns).0)
            .min(PAGE_MM.1 / extent(columns).1)
            .min(MOST_CELL_MM)
    };
    let best = || {
        (1..=figures.len())
            .rev()
            .max_by(|&a, &b| cell_mm(a).total_cmp(&cell_mm(b)))
    };
    let columns = per_row
        .or_else(best)
        .unwrap_or(1)
        .clamp(1, figures.len().max(1));
    let ((sheet_width, sheet_height), scale) = (extent(columns), cell_mm(columns));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.1}mm\" height=\"{:.1}mm\" viewBox=\"0 0 {sheet_width} {sheet_height}\" \
         font-family=\"sans-serif\">\n<rect width=\"{sheet_width}\" height=\"{sheet_height}\" fill=\"#fff\"/>\n",
        sheet_width * scale,
        sheet_height * scale,
    );
    for (index, (drawing, ..)) in drawings.iter().enumerate() {
        let (x, y) = (
            (index % columns) as f64 * width,
            (index / columns) as f64 * height,
        );
        _ = writeln!(
            svg,
            "<g transform=\"translate({} {})\">\n{drawing}</g>",
            x + MARGIN,
            y + 1.5 * MARGIN
        );
    }
    svg + "</svg>\n"
}

/// Renderers set very small type badly, so text is set large and scaled down.
fn text(x: f64, y: f64, size: f64, anchor: &str, content: &str) -> String {
    format!(
        "<text transform=\"translate({x} {y}) scale({})\" font-size=\"20\" text-anchor=\"{anchor}\">{}</text>\n",
        size / 20.0,
        escape_xml(content)
    )
}

fn rounded(x: f64, y: f64, width: f64, height: f64, radius: f64) -> String {
    format!(
        "<rect x=\"{x:.3}\" y=\"{y:.3}\" width=\"{width:.3}\" height=\"{height:.3}\" rx=\"{radius:.3}\"/>\n"
    )
}

impl Figure {
    /// `puzzle` under its name, showing `grid`.
    pub fn new(puzzle: Puzzle, grid: &Grid<Mark>) -> Self {
        Self {
            grid: puzzle.fitted(grid),
            puzzle,
        }
    }

    /// The drawing, with its grid's corner at the origin, and the room that it needs.
    fn draw(&self) -> (String, f64, f64) {
        let size = self.puzzle.size();
        let (width, height) = (size.width() as f64, size.height() as f64);
        let title = self.puzzle.name().map(|title| {
            text(
                0.0,
                -0.4,
                (1.7 * width / title.chars().count() as f64).min(0.5),
                "start",
                title,
            )
        });
        let mut svg = title.unwrap_or_default();
        let across = (1..size.height()).map(|row| format!("M0 {row}h{width}"));
        let lines: String = across
            .chain((1..size.width()).map(|col| format!("M{col} 0v{height}")))
            .collect();
        _ = writeln!(
            svg,
            "<path d=\"{lines}\" stroke=\"#999\" stroke-width=\".025\"/>"
        );
        _ = writeln!(
            svg,
            "<rect width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#000\" stroke-width=\".06\"/>"
        );
        svg.extend(size.cells().map(|cell| self.mark(cell)));
        for (line, count) in self.puzzle.lines() {
            let (x, y) = match line {
                Line::Row(row) => (width, f64::from(row)),
                Line::Column(col) => (f64::from(col), height),
            };
            svg.extend(
                count.map(|count| text(x + 0.5, y + 0.7, 0.55, "middle", &count.to_string())),
            );
        }
        let (fleet, fleet_height) = self.fleet(width.max(4.0) + 1.0);
        _ = writeln!(
            svg,
            "<g transform=\"translate(0 {}) scale({FLEET_SCALE})\">\n{fleet}</g>",
            height + 1.2
        );
        (
            svg,
            width.max(4.0) + 1.0 + 2.0 * MARGIN,
            height + 1.2 + fleet_height + 2.0 * MARGIN,
        )
    }

    fn mark(&self, cell: Cell) -> String {
        let (x, y, side) = (
            f64::from(cell.col),
            f64::from(cell.row),
            1.0 - 2.0 * HULL_INSET,
        );
        let part = match self.grid[cell] {
            Mark::Water if self.puzzle.hints[cell] == Mark::Water => {
                let wave = |down: f64| format!("M{} {}q.15 -.18 .3 0t.3 0", x + 0.2, y + down);
                return format!(
                    "<path d=\"{}{}\" fill=\"none\" stroke=\"#000\" stroke-width=\".05\"/>\n",
                    wave(0.4),
                    wave(0.62)
                );
            }
            Mark::Unknown | Mark::Water => return String::new(),
            Mark::Ship => {
                return format!(
                    "<path d=\"M{} {}l.25 .25l-.25 .25l-.25 -.25z\"/>\n",
                    x + 0.5,
                    y + 0.25
                );
            }
            Mark::Part(part) => part,
        };
        let mut svg = rounded(
            x + HULL_INSET,
            y + HULL_INSET,
            side,
            side,
            if part == Part::Middle {
                0.0
            } else {
                side / 2.0
            },
        );
        // An end is square on its inner side, and a hull is joined up where both its parts are drawn.
        for (down, right) in Part::SIDES {
            let is_joined = matches!(
                self.puzzle
                    .size()
                    .step(cell, down, right)
                    .map(|at| self.grid[at]),
                Some(Mark::Part(_))
            );
            if part.inward() == Some((down, right)) || (is_joined && part == Part::Middle) {
                let reach = if is_joined { 0.52 } else { side / 2.0 };
                let extent = |step: i8| {
                    if step == 0 {
                        (HULL_INSET, side)
                    } else {
                        (if step > 0 { 0.5 } else { 0.5 - reach }, reach)
                    }
                };
                svg += &rounded(
                    x + extent(right).0,
                    y + extent(down).0,
                    extent(right).1,
                    extent(down).1,
                    0.0,
                );
            }
        }
        svg
    }

    /// The ships, longest first, wrapped to `width`; and the height that they take.
    fn fleet(&self, width: f64) -> (String, f64) {
        /// More of one length than this are drawn once, with their number.
        const MOST_DRAWN: u32 = 9;
        let (mut svg, mut x, mut y) = (String::new(), 0.0, 0.0);
        for (index, &count) in self.puzzle.fleet.iter().enumerate().rev() {
            let label = (count > MOST_DRAWN).then(|| format!("x{count}"));
            let room = index as f64
                + 1.0
                + label
                    .as_ref()
                    .map_or(0.0, |label| 0.6 * label.len() as f64 + 0.2);
            for _ in 0..if label.is_some() { 1 } else { count } {
                if x > 0.0 && (x + room) * FLEET_SCALE > width {
                    (x, y) = (0.0, y + 1.3);
                }
                svg += &rounded(x, y, index as f64 + 0.9, 0.9, 0.45);
                svg.extend((1..=index).map(|joint| {
                    format!(
                        "<path d=\"M{:.2} {y}v.9\" stroke=\"#fff\" stroke-width=\".1\"/>\n",
                        x + joint as f64 - 0.05
                    )
                }));
                svg.extend(
                    label
                        .as_ref()
                        .map(|label| text(x + index as f64 + 1.1, y + 0.8, 0.9, "start", label)),
                );
                x += room + 0.5;
            }
        }
        (svg, (y + 1.0) * FLEET_SCALE)
    }
}
