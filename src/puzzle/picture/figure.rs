//! One puzzle as a drawing. Lengths are in cells.

use super::hull::{draw_corner, draw_filling, draw_mark};
use crate::board::{Cell, Grid, Part, Shape};
use crate::drawing::{Anchor, Colour, Drawing, Element, point};
use crate::puzzle::bent::{Corner, upright_cells};
use crate::puzzle::line::{BoardLine, ship_sides};
use crate::puzzle::mark::Mark;
use crate::puzzle::solitaire::Puzzle;

/// The room above the grid, for its caption.
const CAPTION_HEIGHT: f64 = 1.0;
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

impl Figure {
    /// `puzzle` under its name, showing `grid`.
    pub fn new(puzzle: Puzzle, grid: &Grid<Mark>) -> Self {
        Self {
            grid: puzzle.givens.fitted(grid),
            puzzle,
        }
    }

    /// The whole figure, under its name.
    pub(super) fn draw(&self) -> Drawing {
        let mut drawing = self.draw_grid();
        self.add_fleet(&mut drawing);
        if let Some(name) = self.puzzle.name() {
            // A long name is set smaller, to stay about as wide as the grid.
            let size = (1.7 * self.grid_width() / name.chars().count() as f64).min(0.5);
            let at = point(0.0, CAPTION_HEIGHT - 0.4);
            drawing.text(at, size, Anchor::Start, name);
        }
        drawing
    }

    /// The grid and its counts, below room for a caption.
    pub(super) fn draw_grid(&self) -> Drawing {
        // The row counts take a column, and even a narrow board leaves the fleet some room.
        let width = self.grid_width().max(4.0) + 1.0;
        let mut drawing = Drawing::new(width, CAPTION_HEIGHT + self.grid_height() + FLEET_OFFSET);
        let origin = point(0.0, CAPTION_HEIGHT);
        drawing.add(self.grid_lines(), origin, 1.0);
        drawing.add(self.counts(), origin, 1.0);
        for cell in self.grid.size().cells() {
            let corner = point(cell.col.into(), origin.y + f64::from(cell.row));
            drawing.add(self.mark(cell), corner, 1.0);
        }
        drawing
    }

    /// Lists the ships below `drawing`, longest first, wrapped to its width.
    pub(super) fn add_fleet(&self, drawing: &mut Drawing) {
        let room = drawing.width / FLEET_SCALE;
        let mut x = 0.0;
        let mut shelf_height: f64 = 0.0;
        for entry in self.fleet_entries() {
            if x > 0.0 && x + entry.width > room {
                x = 0.0;
                drawing.height += std::mem::take(&mut shelf_height);
            }
            let at = point(x * FLEET_SCALE, drawing.height);
            drawing.add(entry.elements, at, FLEET_SCALE);
            x += entry.width + 0.5;
            shelf_height = shelf_height.max((entry.height + 0.3) * FLEET_SCALE);
        }
        drawing.height += shelf_height;
    }

    fn fleet_entries(&self) -> Vec<Drawing> {
        let mut entries = Vec::new();
        let bent = self.puzzle.givens.bent.ships.iter();
        let bent = bent.map(|it| (listed_polyomino(&it.shape), it.count as u32));
        let straight = self.puzzle.fleet().iter().enumerate().rev();
        let straight = straight.map(|(joints, &count)| (listed_ship(joints + 1), count));
        for (mut entry, count) in bent.chain(straight) {
            if count <= MAX_LISTED_SHIPS {
                entries.extend(std::iter::repeat_n(entry, count as usize));
                continue;
            }
            let label = format!("x{count}");
            let at = point(entry.width + 0.1, 0.8);
            entry.width += 0.6 * label.len() as f64 + 0.2;
            entry.text(at, 0.9, Anchor::Start, label);
            entries.push(entry);
        }
        entries
    }

    fn grid_width(&self) -> f64 {
        self.grid.size().width() as f64
    }

    fn grid_height(&self) -> f64 {
        self.grid.size().height() as f64
    }

    /// Thin lines between the cells, and a frame.
    fn grid_lines(&self) -> [Element; 2] {
        let width = self.grid_width();
        let height = self.grid_height();
        let across = (1..self.grid.size().height())
            .map(|row| vec![point(0.0, row as f64), point(width, row as f64)]);
        let down = (1..self.grid.size().width())
            .map(|col| vec![point(col as f64, 0.0), point(col as f64, height)]);
        let inner = Element::Lines {
            lines: across.chain(down).collect(),
            width: 0.025,
            colour: Colour::GREY,
        };
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        // It goes on past its start, so that every corner is joined.
        let frame = corners
            .iter()
            .chain(&corners[..2])
            .map(|&(x, y)| point(x, y));
        [inner, Element::line(frame, 0.06, Colour::BLACK)]
    }

    /// Each count, in the cell just past the end of its line.
    fn counts(&self) -> impl Iterator<Item = Element> {
        self.puzzle.givens.counted_lines().map(|(line, count)| {
            let (x, y) = match line {
                BoardLine::Row(row) => (self.grid_width(), f64::from(row)),
                BoardLine::Column(col) => (f64::from(col), self.grid_height()),
            };
            Element::text(point(x + 0.5, y + 0.7), 0.55, Anchor::Middle, count)
        })
    }

    /// What `cell` shows. Water is left blank unless it is given.
    fn mark(&self, cell: Cell) -> Vec<Element> {
        let mark = self.grid[cell];
        if mark == Mark::Water && self.puzzle.hints()[cell] != Mark::Water {
            return Vec::new();
        }
        let is_drawn = |down, right| {
            self.grid
                .size()
                .step(cell, down, right)
                .is_some_and(|it| self.is_drawn(it))
        };
        let joined = Part::SIDES.map(|(down, right)| is_drawn(down, right));
        let mut elements = match self.corner(cell) {
            Some(corner) => draw_corner(corner),
            None => draw_mark(mark, joined),
        };
        if self.is_drawn(cell) && is_drawn(0, 1) && is_drawn(1, 0) && is_drawn(1, 1) {
            elements.push(draw_filling());
        }
        elements
    }

    /// Whether `cell` shows a piece of a hull.
    fn is_drawn(&self, cell: Cell) -> bool {
        matches!(self.grid[cell], Mark::Part(_)) || self.corner(cell).is_some()
    }

    /// One that is given, or that a solution has.
    fn corner(&self, cell: Cell) -> Option<Corner> {
        let bent = &self.puzzle.givens.bent;
        let is_solved = || self.grid.iter().all(|(_, &mark)| mark != Mark::Unknown);
        if self.grid[cell] != Mark::Ship || bent.is_empty() {
            return None;
        }
        bent.corner_at(cell)
            .or_else(|| Corner::of(ship_sides(&self.grid, cell)).filter(|_| is_solved()))
    }
}

fn listed_polyomino(shape: &Shape) -> Drawing {
    let (height, width) = shape.span(0);
    let block =
        |cell: Cell| Element::block(point(cell.col.into(), cell.row.into()), 0.9, 0.9, 0.12);
    Drawing {
        elements: upright_cells(shape).into_iter().map(block).collect(),
        // A wider gap keeps two shapes from being read as one.
        width: width as f64 + 0.7,
        height: height as f64 + 0.7,
    }
}

/// A hull with a white line at each joint.
fn listed_ship(length: usize) -> Drawing {
    let width = length as f64;
    let hull = Element::block(point(0.0, 0.0), width - 0.1, 0.9, 0.45);
    let joint = |at: usize| vec![point(at as f64 - 0.05, 0.0), point(at as f64 - 0.05, 0.9)];
    let joints = Element::Lines {
        lines: (1..length).map(joint).collect(),
        width: 0.1,
        colour: Colour::WHITE,
    };
    Drawing {
        elements: vec![hull, joints],
        width,
        height: 1.0,
    }
}
