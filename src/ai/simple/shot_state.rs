//! What the simple strategies believe: each cell's mark, and which ships are afloat.
//!
//! They don't reason about moved ships. Once every cell has been shot they forget everything and
//! start again, and as moves are limited, that always finishes the game.

use crate::board::{Cell, Grid, Part};
use crate::game::{Chart, Observation, Rules, Sighting, SinkingReport, placements_among_hits};
use crate::model::Spacing;

pub(in crate::ai) struct ShotState<'a> {
    pub(super) rules: &'a Rules,
    /// What the first shot at each cell showed. A barrel counts as a miss.
    pub(super) chart: Chart,
    /// In reading order, and never empty.
    pub(super) untried: Vec<Cell>,
    /// How many ships of each type are taken to be afloat.
    pub(super) afloat: Vec<usize>,
}

impl<'a> ShotState<'a> {
    pub(super) fn new(rules: &'a Rules, observations: &[Observation]) -> Self {
        let mut state = Self::blank(rules);
        let mut shots = 0;
        for observation in observations {
            if let Some(cell) = observation.cell()
                && state.chart[cell] == Sighting::Unshot
            {
                state.note(cell, observation);
                shots += 1;
            }
            if shots == rules.size().area() {
                state = Self::blank(rules);
                shots = 0;
            }
        }
        let cells = rules.size().cells();
        state.untried = cells
            .filter(|&cell| state.chart[cell] == Sighting::Unshot)
            .collect();
        state
    }

    fn blank(rules: &'a Rules) -> Self {
        // A drafted fleet is secret, so one ship of each type stands for it.
        let afloat = rules
            .ships()
            .iter()
            .map(|class| class.count.max(1))
            .collect();
        Self {
            rules,
            chart: Grid::filled(rules.size(), Sighting::Unshot),
            untried: Vec::new(),
            afloat,
        }
    }

    /// Takes in the first shot at `cell`.
    fn note(&mut self, cell: Cell, observation: &Observation) {
        match *observation {
            Observation::Hit { kind, .. } => {
                self.chart[cell] = Sighting::Hit(kind);
                // Where sinking isn't announced, hits that fill a ship's shape are taken for it.
                if self.rules.sinking_reports() == SinkingReport::Nothing
                    && let Some(kind) = kind
                    && self.afloat[kind] > 0
                    && let Some(cells) = self.guess_placement(cell, kind)
                {
                    self.sink(Some(kind), &cells);
                }
            }
            Observation::Sunk { kind, .. } => {
                self.chart[cell] = Sighting::Sunk(kind);
                if let Some(hull) = observation.hull() {
                    let has_its_area = |&kind: &usize| self.rules.area(kind) == hull.len();
                    let kind = kind.or_else(|| self.afloat_kinds().find(has_its_area));
                    self.sink(kind, &Vec::from_iter(hull.iter()));
                } else {
                    let cells = kind.and_then(|kind| self.guess_placement(cell, kind));
                    self.sink(kind, &cells.unwrap_or_default());
                }
            }
            _ => self.chart[cell] = Sighting::Miss,
        }
    }

    /// The cells of the first way for a ship of type `kind` to lie on `cell` and on open hits.
    fn guess_placement(&self, cell: Cell, kind: usize) -> Option<Vec<Cell>> {
        placements_among_hits(self.rules, &self.chart, cell, kind)
            .into_iter()
            .next()
    }

    /// Marks those of `cells` that have been shot as sunk, and counts the ship off.
    fn sink(&mut self, kind: Option<usize>, cells: &[Cell]) {
        for &cell in cells {
            if self.chart[cell] != Sighting::Unshot {
                self.chart[cell] = Sighting::Sunk(kind);
            }
        }
        // A drafted fleet may always have another of the type.
        if self.rules.draft_budget().is_none()
            && let Some(kind) = kind
        {
            self.afloat[kind] = self.afloat[kind].saturating_sub(1);
        }
    }

    /// The types of which some ship is taken to be afloat.
    pub(super) fn afloat_kinds(&self) -> impl Iterator<Item = usize> {
        (0..self.afloat.len()).filter(|&kind| self.afloat[kind] > 0)
    }

    pub(super) fn is_hit(&self, cell: Cell) -> bool {
        matches!(self.chart[cell], Sighting::Hit(_) | Sighting::Sunk(_))
    }

    /// Whether a ship at `cell` would touch another where the rules keep them apart.
    pub(super) fn is_too_close(&self, cell: Cell) -> bool {
        let are_straight = || self.rules.ships().iter().all(|it| it.shape.is_straight());
        let is_in_the_way = |near: Cell| match self.chart[near] {
            Sighting::Sunk(_) => true,
            Sighting::Hit(_) => near.row != cell.row && near.col != cell.col && are_straight(),
            _ => false,
        };
        self.rules.spacing() == Spacing::Apart && self.rules.size().around(cell).any(is_in_the_way)
    }

    /// Whether some hit is not yet part of a sunk ship.
    pub(super) fn has_open_hit(&self) -> bool {
        self.chart
            .iter()
            .any(|(_, mark)| matches!(mark, Sighting::Hit(_)))
    }

    /// The cells `distance` away from `cell` in a straight line.
    pub(super) fn in_line(&self, cell: Cell, distance: i8) -> impl Iterator<Item = Cell> + use<> {
        let size = self.rules.size();
        Part::SIDES
            .into_iter()
            .filter_map(move |(down, right)| size.step(cell, down * distance, right * distance))
    }

    /// The untried cells of every nth diagonal, where n is the area of the smallest ship afloat,
    /// so that a straight ship must cross one. Of the n such classes, it is the one with fewest.
    pub(super) fn parity_cells(&self) -> Vec<Cell> {
        let area = |kind: usize| self.rules.area(kind);
        let period = self.afloat_kinds().map(area).min().unwrap_or(1);
        let mut classes = vec![Vec::new(); period];
        for &cell in &self.untried {
            classes[usize::from(cell.row + cell.col) % period].push(cell);
        }
        classes
            .into_iter()
            .filter(|class| !class.is_empty())
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }
}
