//! The board in a drawing, and what is drawn on it.
//!
//! The board is the smallest rectangle around the drawing's cells. A cell that was cut out of it is
//! water, and all that lies around it is the margin.

use std::collections::HashSet;

use itertools::Itertools;

use super::canvas::Point;
use super::drawing::{Drawing, Layer, Piece, Sign, Stroke};
use crate::board::{Cell, Grid, Size};
use crate::puzzle::line::{BoardLine, components, in_words};
use crate::puzzle::{Givens, Mark};

pub(super) struct Board {
    /// The centre of the top left cell.
    origin: Point,
    is_kept: Grid<bool>,
}

/// A row or a column of the margin, along one side of the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Band {
    /// In cells, from 1 for the band that touches the board.
    pub distance: i32,
    pub is_beside_rows: bool,
    /// Whether it is below the board or to the right of it.
    pub is_after: bool,
}

impl Board {
    pub fn of(drawing: &Drawing) -> Result<Self, String> {
        let cells = without_fleet_boxes(drawing);
        let [origin, last] = bounds(&cells).ok_or("this link has no board")?;
        let side = |span: i32| span as usize / 2 + 1;
        let size = Size::new(side(last.y - origin.y), side(last.x - origin.x));
        let cells: HashSet<Point> = cells.into_iter().collect();
        let is_kept = Grid::from_fn(size.map_err(|error| error.to_string())?, |cell| {
            cells.contains(&origin.step((cell.row as i8, cell.col as i8)))
        });
        Ok(Self { origin, is_kept })
    }

    pub fn size(&self) -> Size {
        self.is_kept.size()
    }

    /// The row and the column of `centre`, each `Err` with the band that it is in if it is off the
    /// board.
    fn locate(&self, centre: Point) -> [Result<u8, Band>; 2] {
        let within = |offset: i32, side: usize, is_beside_rows: bool| {
            let at = offset / 2;
            match (-at).max(at + 1 - side as i32) {
                ..=0 => Ok(at as u8),
                distance => Err(Band {
                    distance,
                    is_beside_rows,
                    is_after: at > 0,
                }),
            }
        };
        [
            within(centre.y - self.origin.y, self.size().height(), false),
            within(centre.x - self.origin.x, self.size().width(), true),
        ]
    }

    /// `None` in the margin.
    pub fn cell(&self, centre: Point) -> Option<Cell> {
        let [row, col] = self.locate(centre);
        Some(Cell::new(row.ok()?, col.ok()?))
    }

    /// For a cell of the margin, the line of the board that leads to it. None leads to a corner.
    pub fn line_to(&self, centre: Point) -> Option<(BoardLine, Band)> {
        match self.locate(centre) {
            [Ok(row), Err(band)] => Some((BoardLine::Row(row), band)),
            [Err(band), Ok(col)] => Some((BoardLine::Column(col), band)),
            _ => None,
        }
    }

    /// Fills in the hints. Returns the first sign on the board that is none, in words.
    pub fn read_hints(&self, drawing: &Drawing, givens: &mut Givens) -> Option<String> {
        givens.hints = Grid::from_fn(self.size(), |cell| match self.is_kept[cell] {
            true => Mark::Unknown,
            false => Mark::Water,
        });
        let mut stray = None;
        for (centre, sign) in drawing.signs.iter().dedup() {
            let Some(cell) = self.cell(*centre) else {
                continue;
            };
            match (sign, givens.hints[cell]) {
                (Sign::Water, Mark::Unknown | Mark::Water) => givens.hints[cell] = Mark::Water,
                (&Sign::Piece(Piece::Part(part)), Mark::Unknown) => {
                    givens.hints[cell] = Mark::Part(part);
                }
                (&Sign::Piece(Piece::Corner(corner)), Mark::Unknown) => {
                    givens.hints[cell] = Mark::Ship;
                    givens.bent.corners.push((cell, corner));
                }
                _ => stray = stray.or_else(|| Some(found_at(&sign.in_words(), cell))),
            }
        }
        stray
    }

    /// The first shading or line that sets a part of the board apart, in words.
    pub fn stray_stroke(&self, drawing: &Drawing) -> Option<String> {
        drawing.layers.iter().find_map(|layer| {
            let mut strokes = layer.strokes.iter();
            let point = strokes.find_map(|stroke| self.inner_points(stroke).next())?;
            let cell = self.cell(point.cells().next()?)?;
            (!self.is_background(layer)).then(|| found_at(layer.noun, cell))
        })
    }

    /// Whether it has the board all around it, unlike a point on the frame.
    fn surrounds(&self, point: Point) -> bool {
        let is_kept = |centre| self.cell(centre).is_some_and(|cell| self.is_kept[cell]);
        point.cells().all(is_kept)
    }

    fn inner_points(&self, stroke: &Stroke) -> impl Iterator<Item = Point> {
        let segments = stroke.points.iter().tuple_windows();
        let along = segments.flat_map(|(start, &end)| start.line_to(end));
        let points = stroke.points.iter().copied().chain(along);
        points.filter(|&point| self.surrounds(point))
    }

    /// Whether `layer` is the same in every cell, as a blue sea is, or on every edge, as a grid is.
    fn is_background(&self, layer: &Layer) -> bool {
        let is_inner = |stroke: &&Stroke| self.inner_points(stroke).next().is_some();
        let strokes = layer.strokes.iter().filter(is_inner).collect_vec();
        let is_plain =
            |stroke: &&Stroke| !stroke.style.is_null() && stroke.style == strokes[0].style;
        if !strokes.iter().all(is_plain) {
            return false;
        }
        let covered: HashSet<Point> = (strokes.iter())
            .flat_map(|stroke| self.inner_points(stroke))
            .collect();
        let ys = self.origin.y..self.origin.y + 2 * self.size().height() as i32;
        let xs = self.origin.x..self.origin.x + 2 * self.size().width() as i32;
        let points = ys.cartesian_product(xs).map(|(y, x)| Point { y, x });
        let (centres, edges): (HashSet<_>, HashSet<_>) = points
            .filter(|&point| self.surrounds(point))
            .partition(|point| point.is_centre());
        covered == centres || covered == edges
    }
}

fn found_at(what: &str, cell: Cell) -> String {
    format!("{what} at {}", in_words(cell))
}

/// The top left and the bottom right of the smallest rectangle around `points`.
pub(super) fn bounds(points: &[Point]) -> Option<[Point; 2]> {
    let ys = points.iter().map(|it| it.y).minmax().into_option()?;
    let xs = points.iter().map(|it| it.x).minmax().into_option()?;
    Some([(ys.0, xs.0), (ys.1, xs.1)].map(|(y, x)| Point { y, x }))
}

/// The drawing's cells, less any island that lies away from the largest and is full of ships.
fn without_fleet_boxes(drawing: &Drawing) -> Vec<Point> {
    let pieces: HashSet<Point> = drawing.pieces().map(|(centre, _)| centre).collect();
    let islands = components(drawing.cells.clone(), |cell, side| Some(cell.step(side)));
    let largest = islands.iter().max_by_key(|island| island.len());
    let Some([first, last]) = largest.and_then(|island| bounds(island)) else {
        return Vec::new();
    };
    let is_of_board = |cell: &Point| {
        let is_within =
            (first.y..=last.y).contains(&cell.y) && (first.x..=last.x).contains(&cell.x);
        is_within || !pieces.contains(cell)
    };
    let kept = islands.iter().filter(|it| it.iter().any(is_of_board));
    kept.flatten().copied().collect()
}
