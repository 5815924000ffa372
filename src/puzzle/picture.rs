//! Puzzles and solutions as a sheet to print, in SVG.
//!
//! Lengths are in cells unless they are named millimetres. The sheet is scaled to fit one page.

use super::line::BoardLine;
use super::mark::Mark;
use super::solitaire::Puzzle;
use crate::board::{Cell, Grid, Part};
use crate::text::escape_xml;

/// A4, less a margin of 10 mm all round.
const PAGE_WIDTH_MM: f64 = 190.0;
const PAGE_HEIGHT_MM: f64 = 277.0;
/// Keeps a small puzzle from filling the page.
const MAX_CELL_MM: f64 = 12.0;
/// The space around a figure.
const MARGIN: f64 = 1.0;
/// The space between a ship and the edges of its cells.
const HULL_INSET: f64 = 0.13;
const HULL_WIDTH: f64 = 1.0 - 2.0 * HULL_INSET;
/// From the middle of a cell to just past its edge, so that no seam shows between two parts.
const JOINT_LENGTH: f64 = 0.52;
/// From the bottom of the grid, past the column counts, to the list of ships.
const FLEET_OFFSET: f64 = 1.2;
/// The size of a listed ship beside one in the grid.
const FLEET_SCALE: f64 = 0.5;
/// More ships of one length than this are listed once, with their number.
const MAX_LISTED_SHIPS: u32 = 9;

/// A puzzle, and the grid to show in it: its hints, or its solution.
#[derive(Clone, Debug)]
pub struct Figure {
    puzzle: Puzzle,
    grid: Grid<Mark>,
}

/// SVG elements, and the room that they need.
struct Drawing {
    svg: String,
    width: f64,
    height: f64,
}

/// An SVG sheet with the figures in rows, with as many to a row as makes them largest on one page,
/// or `per_row`.
pub fn sheet(figures: &[Figure], per_row: Option<usize>) -> String {
    let drawings: Vec<_> = figures.iter().map(Figure::draw).collect();
    let arranged = |per_row| Arrangement::new(&drawings, per_row);
    let arrangement = match per_row {
        Some(per_row) => arranged(per_row),
        // Of equal maxima this takes the last, which has the fewest to a row.
        None => (1..=drawings.len())
            .rev()
            .map(arranged)
            .max_by(|a, b| a.cell_mm().total_cmp(&b.cell_mm()))
            .unwrap_or_else(|| arranged(1)),
    };

    let width = arrangement.width();
    let height = arrangement.height();
    let width_mm = width * arrangement.cell_mm();
    let height_mm = height * arrangement.cell_mm();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" \
         width=\"{width_mm:.1}mm\" height=\"{height_mm:.1}mm\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    for (index, drawing) in drawings.iter().enumerate() {
        let column = index % arrangement.columns;
        let row = index / arrangement.columns;
        let x = column as f64 * arrangement.slot_width + MARGIN;
        // The title stands in the top margin, which is therefore the wider one.
        let y = row as f64 * arrangement.slot_height + 1.5 * MARGIN;
        svg += &group(&format!("translate({x} {y})"), &drawing.svg);
    }
    svg + "</svg>\n"
}

/// A table of equal slots, each large enough for any of the drawings.
struct Arrangement {
    columns: usize,
    rows: usize,
    slot_width: f64,
    slot_height: f64,
}

impl Arrangement {
    fn new(drawings: &[Drawing], per_row: usize) -> Self {
        let slots = drawings.len().max(1);
        let columns = per_row.clamp(1, slots);
        let widths = drawings.iter().map(|drawing| drawing.width);
        let heights = drawings.iter().map(|drawing| drawing.height);
        Self {
            columns,
            rows: slots.div_ceil(columns),
            slot_width: widths.fold(1.0, f64::max),
            slot_height: heights.fold(1.0, f64::max),
        }
    }

    fn width(&self) -> f64 {
        self.columns as f64 * self.slot_width
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.slot_height
    }

    /// The side of a cell once the table is scaled to the page.
    fn cell_mm(&self) -> f64 {
        (PAGE_WIDTH_MM / self.width())
            .min(PAGE_HEIGHT_MM / self.height())
            .min(MAX_CELL_MM)
    }
}

impl Figure {
    /// `puzzle` under its name, showing `grid`.
    pub fn new(puzzle: Puzzle, grid: &Grid<Mark>) -> Self {
        Self {
            grid: puzzle.givens.fitted(grid),
            puzzle,
        }
    }

    /// The figure, with its grid's top left corner at the origin.
    fn draw(&self) -> Drawing {
        let mut svg = self.title() + &self.grid_lines();
        for cell in self.grid.size().cells() {
            svg += &self.mark(cell);
        }
        svg += &self.counts();

        // The row counts take a column, and even a narrow board leaves the fleet some room.
        let width = self.grid_width().max(4.0) + 1.0;
        let fleet = draw_fleet(self.puzzle.fleet(), width);
        let fleet_top = self.grid_height() + FLEET_OFFSET;
        let transform = format!("translate(0 {fleet_top}) scale({FLEET_SCALE})");
        svg += &group(&transform, &fleet.svg);
        Drawing {
            svg,
            width: fleet.width + 2.0 * MARGIN,
            height: fleet_top + fleet.height + 2.0 * MARGIN,
        }
    }

    fn grid_width(&self) -> f64 {
        self.grid.size().width() as f64
    }

    fn grid_height(&self) -> f64 {
        self.grid.size().height() as f64
    }

    fn title(&self) -> String {
        let Some(name) = self.puzzle.name() else {
            return String::new();
        };
        // A long name is set smaller, to stay about as wide as the grid.
        let font_size = (1.7 * self.grid_width() / name.chars().count() as f64).min(0.5);
        text(0.0, -0.4, font_size, Anchor::Start, name)
    }

    /// Thin lines between the cells, and a frame.
    fn grid_lines(&self) -> String {
        let width = self.grid_width();
        let height = self.grid_height();
        let across = (1..self.grid.size().height()).map(|row| format!("M0 {row}h{width}"));
        let down = (1..self.grid.size().width()).map(|col| format!("M{col} 0v{height}"));
        let path: String = across.chain(down).collect();
        format!(
            "<path d=\"{path}\" stroke=\"#999\" stroke-width=\".025\"/>\n\
             <rect width=\"{width}\" height=\"{height}\" \
             fill=\"none\" stroke=\"#000\" stroke-width=\".06\"/>\n"
        )
    }

    /// Each count, in the cell just past the end of its line.
    fn counts(&self) -> String {
        let mut svg = String::new();
        for (line, count) in self.puzzle.givens.counted_lines() {
            let (x, y) = match line {
                BoardLine::Row(row) => (self.grid_width(), f64::from(row)),
                BoardLine::Column(col) => (f64::from(col), self.grid_height()),
            };
            svg += &text(x + 0.5, y + 0.7, 0.55, Anchor::Middle, &count.to_string());
        }
        svg
    }

    /// What `cell` shows. Water is left blank unless it is given.
    fn mark(&self, cell: Cell) -> String {
        let x = f64::from(cell.col);
        let y = f64::from(cell.row);
        match self.grid[cell] {
            Mark::Water if self.puzzle.hints()[cell] == Mark::Water => waves(x, y),
            Mark::Unknown | Mark::Water => String::new(),
            Mark::Ship => diamond(x, y),
            Mark::Part(part) => self.ship_part(cell, part),
        }
    }

    /// A square for a middle piece, and otherwise a disc. An end is then squared off on its inner
    /// side, and a part is joined to the next if that is drawn too.
    fn ship_part(&self, cell: Cell, part: Part) -> String {
        let x = f64::from(cell.col);
        let y = f64::from(cell.row);
        let is_middle = part == Part::Middle;
        let radius = if is_middle { 0.0 } else { HULL_WIDTH / 2.0 };
        let mut svg = rectangle(
            x + HULL_INSET,
            y + HULL_INSET,
            HULL_WIDTH,
            HULL_WIDTH,
            radius,
        );
        for (down, right) in Part::SIDES {
            let side = self.grid.size().step(cell, down, right);
            let is_joined = side.is_some_and(|side| matches!(self.grid[side], Mark::Part(_)));
            if part.inward() == Some((down, right)) || (is_joined && is_middle) {
                let length = if is_joined {
                    JOINT_LENGTH
                } else {
                    HULL_WIDTH / 2.0
                };
                let (left, width) = joint_extent(right, length);
                let (top, height) = joint_extent(down, length);
                svg += &rectangle(x + left, y + top, width, height, 0.0);
            }
        }
        svg
    }
}

/// Where a joint starts in its cell, and its size, on one axis. It runs `length` from the middle in
/// the direction of `step`, and on the axis that it doesn't follow it is as wide as the hull.
fn joint_extent(step: i8, length: f64) -> (f64, f64) {
    match step {
        ..0 => (0.5 - length, length),
        0 => (HULL_INSET, HULL_WIDTH),
        1.. => (0.5, length),
    }
}

/// The ships, longest first, wrapped to `width`. The elements are still to be scaled by
/// [`FLEET_SCALE`], which the drawing's width and height already are.
fn draw_fleet(fleet: &[u32], width: f64) -> Drawing {
    let mut svg = String::new();
    let mut x = 0.0;
    let mut y = 0.0;
    for (joints, &count) in fleet.iter().enumerate().rev() {
        let label = (count > MAX_LISTED_SHIPS).then(|| format!("x{count}"));
        let (copies, label_width) = match &label {
            Some(label) => (1, 0.6 * label.len() as f64 + 0.2),
            None => (count, 0.0),
        };
        let entry_width = joints as f64 + 1.0 + label_width;
        for _ in 0..copies {
            if x > 0.0 && (x + entry_width) * FLEET_SCALE > width {
                x = 0.0;
                y += 1.3;
            }
            svg += &listed_ship(x, y, joints);
            if let Some(label) = &label {
                svg += &text(x + joints as f64 + 1.1, y + 0.8, 0.9, Anchor::Start, label);
            }
            x += entry_width + 0.5;
        }
    }
    Drawing {
        svg,
        width,
        height: (y + 1.0) * FLEET_SCALE,
    }
}

/// A hull of `joints + 1` cells, with a white line at each joint.
fn listed_ship(x: f64, y: f64, joints: usize) -> String {
    let mut svg = rectangle(x, y, joints as f64 + 0.9, 0.9, 0.45);
    for joint in 1..=joints {
        let x = x + joint as f64 - 0.05;
        svg += &format!("<path d=\"M{x:.2} {y}v.9\" stroke=\"#fff\" stroke-width=\".1\"/>\n");
    }
    svg
}

/// Two waves in the cell whose top left corner is at `x`, `y`.
fn waves(x: f64, y: f64) -> String {
    let wave = |down: f64| format!("M{} {}q.15 -.18 .3 0t.3 0", x + 0.2, y + down);
    let path = wave(0.4) + &wave(0.62);
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"#000\" stroke-width=\".05\"/>\n")
}

/// A diamond in the cell whose top left corner is at `x`, `y`.
fn diamond(x: f64, y: f64) -> String {
    let top = format!("{} {}", x + 0.5, y + 0.25);
    format!("<path d=\"M{top}l.25 .25l-.25 .25l-.25 -.25z\"/>\n")
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, radius: f64) -> String {
    format!(
        "<rect x=\"{x:.3}\" y=\"{y:.3}\" width=\"{width:.3}\" height=\"{height:.3}\" \
         rx=\"{radius:.3}\"/>\n"
    )
}

fn group(transform: &str, elements: &str) -> String {
    format!("<g transform=\"{transform}\">\n{elements}</g>\n")
}

/// Which point of a text stands at its position.
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Anchor {
    Start,
    Middle,
}

fn text(x: f64, y: f64, font_size: f64, anchor: Anchor, content: &str) -> String {
    /// Renderers set very small type badly, so text is set at this size and scaled down.
    const SET_SIZE: f64 = 20.0;
    let scale = font_size / SET_SIZE;
    let content = escape_xml(content);
    format!(
        "<text transform=\"translate({x} {y}) scale({scale})\" font-size=\"{SET_SIZE}\" \
         text-anchor=\"{anchor}\">{content}</text>\n"
    )
}
