//! The ships that are drawn in the margin, and the fleet that they and their labels make.

use std::collections::HashMap;

use itertools::Itertools;

use super::board::{Board, bounds};
use super::canvas::Point;
use super::drawing::{Drawing, Piece};
use crate::board::{Cell, Part};
use crate::order::InOrder;
use crate::puzzle::line::components;

const MAX_SHIPS: usize = 1024;

type Side = (i8, i8);

/// Says how many ships there are like the one beside it.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub centre: Point,
    pub ships: u32,
}

pub(super) struct Ships {
    pieces: Pieces,
    hulls: Vec<Vec<Point>>,
    /// For each piece, an index of `hulls`.
    hull_at: HashMap<Point, usize>,
}

impl Ships {
    pub fn around(board: &Board, drawing: &Drawing) -> Self {
        let pieces = drawing.pieces().filter(|it| board.cell(it.0).is_none());
        let pieces = Pieces(pieces.collect());
        let cells = pieces.0.keys().copied().collect();
        let joined = |centre: Point, side| pieces.joins(centre, side).then(|| centre.step(side));
        let hulls = components(cells, joined);
        let hull_at = (hulls.iter().enumerate())
            .flat_map(|(index, hull)| hull.iter().map(move |&centre| (centre, index)))
            .collect();
        Self {
            pieces,
            hulls,
            hull_at,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.hull_at.keys().copied()
    }

    fn hulls_at(&self, centre: Point, steps: &[Side]) -> Vec<usize> {
        let hulls = (steps.iter()).filter_map(|&step| self.hull_at.get(&centre.step(step)));
        hulls.copied().in_order().dedup().collect()
    }

    /// The hulls in a cell, or on a side of it.
    pub fn touching(&self, centre: Point) -> Vec<usize> {
        self.hulls_at(centre, &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)])
    }

    /// Those, or else the hulls in its row that a gap or a times sign parts from it.
    pub fn near(&self, centre: Point) -> Vec<usize> {
        let touching = self.touching(centre);
        if touching.is_empty() {
            return self.hulls_at(centre, &[(0, -2), (0, 2)]);
        }
        touching
    }

    /// The cells of each ship. `None` if the drawing is no fleet: a piece is loose, as in a key to
    /// the symbols, or a label is of no one ship.
    pub fn fleet(&self, labels: &[Label]) -> Option<Vec<Vec<Cell>>> {
        if labels.len() > MAX_SHIPS || self.cells().any(|centre| self.pieces.is_loose(centre)) {
            return None;
        }
        let labelled = self.assign(labels)?;
        let mut fleet = Vec::new();
        for (index, hull) in self.hulls.iter().enumerate() {
            let ships = labelled.get(&index).map_or(1, |&ships| ships as usize);
            if ships > MAX_SHIPS - fleet.len() {
                return None;
            }
            let [origin, _] = bounds(hull)?;
            let offset = |half_cells: i32| (half_cells / 2) as u8;
            let cell = |it: &Point| Cell::new(offset(it.y - origin.y), offset(it.x - origin.x));
            fleet.extend(std::iter::repeat_n(hull.iter().map(cell).collect(), ships));
        }
        Some(fleet)
    }

    /// Gives each label a hull of its own, starting with those that have no choice.
    fn assign(&self, labels: &[Label]) -> Option<HashMap<usize, u32>> {
        let mut labelled = HashMap::new();
        let mut open = (labels.iter())
            .map(|label| (label, self.near(label.centre)))
            .collect_vec();
        while let Some(next) = open.iter().position_min_by_key(|(_, hulls)| hulls.len()) {
            let (label, mut hulls) = open.swap_remove(next);
            if hulls.len() > 1 {
                // People read along a row.
                let in_row = self.hulls_at(label.centre, &[(0, -1), (0, 1)]);
                hulls.retain(|hull| in_row.contains(hull));
            }
            let hull = hulls.into_iter().exactly_one().ok()?;
            labelled.insert(hull, label.ships);
            for (_, hulls) in &mut open {
                hulls.retain(|&other| other != hull);
            }
        }
        Some(labelled)
    }
}

struct Pieces(HashMap<Point, Piece>);

impl Pieces {
    fn is_middle(&self, centre: Point) -> bool {
        self.0.get(&centre) == Some(&Piece::Part(Part::Middle))
    }

    /// Whether there is a piece at `centre` whose shape lets its ship go on to `side`.
    fn is_open(&self, centre: Point, side: Side) -> bool {
        match self.0.get(&centre) {
            None => false,
            Some(Piece::Part(Part::Middle)) => true,
            Some(Piece::Part(part)) => part.inward() == Some(side),
            Some(Piece::Corner(corner)) => {
                let mut joints = Part::SIDES.into_iter().zip(corner.joints());
                joints.contains(&(side, true))
            }
        }
    }

    /// Whether the pieces at `centre` and on its `side` are of one ship.
    fn joins(&self, centre: Point, side: Side) -> bool {
        let next = centre.step(side);
        if !self.is_open(centre, side) || !self.is_open(next, opposite(side)) {
            return false;
        }
        // Ships are often stacked with no gap, and then their middles touch.
        let across = (side.1, side.0);
        let lies_across = |it| self.is_between_ends(it, across) && !self.is_between_ends(it, side);
        !(lies_across(centre) && lies_across(next))
    }

    /// Whether `centre` is a middle in a line of them, along `side`, that is closed at both ends.
    fn is_between_ends(&self, centre: Point, side: Side) -> bool {
        let is_closed = |side: Side| {
            let mut end = centre;
            while self.is_middle(end) {
                end = end.step(side);
            }
            self.is_open(end, opposite(side))
        };
        self.is_middle(centre) && is_closed(side) && is_closed(opposite(side))
    }

    /// Whether it is an end or a corner that lacks the rest of its ship.
    fn is_loose(&self, centre: Point) -> bool {
        let is_unmet = |side| self.is_open(centre, side) && !self.joins(centre, side);
        !self.is_middle(centre) && Part::SIDES.into_iter().any(is_unmet)
    }
}

fn opposite((down, right): Side) -> Side {
    (-down, -right)
}
