//! What the simple strategies believe: each cell's mark, and which ships are afloat.
//!
//! They don't reason about moved ships. Once every cell has been shot they forget everything and
//! start again, and as moves are limited, that always finishes the game.

use crate::board::{Cell, Grid, Part};
use crate::game::{Chart, Observation, Rules, Sighting, SinkingReport, hulls_among_hits};

pub(in crate::ai) struct Reckoning<'a> {
    pub(super) rules: &'a Rules,
    pub(super) chart: Chart,
    /// In reading order, and never empty.
    pub(super) untried: Vec<Cell>,
    /// How many ships of each type are taken to be afloat.
    pub(super) afloat: Vec<usize>,
}

impl<'a> Reckoning<'a> {
    pub(super) fn new(rules: &'a Rules, observations: &[Observation]) -> Self {
        let mut reckoning = Self::blank(rules);
        let mut untried = rules.size().area();
        for observation in observations {
            let Some(cell) = observation
                .cell()
                .filter(|&cell| reckoning.chart[cell] == Sighting::Unshot)
            else {
                continue;
            };
            reckoning.note(cell, observation);
            untried -= 1;
            if untried == 0 {
                (reckoning, untried) = (Self::blank(rules), rules.size().area());
            }
        }
        reckoning.untried = rules
            .size()
            .cells()
            .filter(|&cell| reckoning.chart[cell] == Sighting::Unshot)
            .collect();
        reckoning
    }

    fn blank(rules: &'a Rules) -> Self {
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

    fn note(&mut self, cell: Cell, observation: &Observation) {
        let among_hits = |kind| {
            hulls_among_hits(self.rules, &self.chart, cell, kind)
                .into_iter()
                .next()
        };
        let is_announced = self.rules.sinking_reports() != SinkingReport::Nothing;
        let (mark, kind, wreck) = match *observation {
            Observation::Hit { kind, .. } => (
                Sighting::Hit(kind),
                kind,
                kind.filter(|&kind| !is_announced && self.afloat[kind] > 0)
                    .and_then(among_hits),
            ),
            Observation::Sunk {
                kind,
                hull: Some(ref hull),
                ..
            } => {
                let hull: Vec<_> = hull.iter().collect();
                let has_its_size = |kind: &usize| {
                    self.afloat[*kind] > 0 && self.rules.ships()[*kind].shape.area() == hull.len()
                };
                (
                    Sighting::Sunk(kind),
                    kind.or_else(|| (0..self.afloat.len()).find(has_its_size)),
                    Some(hull),
                )
            }
            Observation::Sunk { kind, .. } => (
                Sighting::Sunk(kind),
                kind,
                Some(kind.and_then(among_hits).unwrap_or_default()),
            ),
            _ => (Sighting::Miss, None, None),
        };
        self.chart[cell] = mark;
        let Some(wreck) = wreck else { return };
        for at in wreck {
            if self.chart[at] != Sighting::Unshot {
                self.chart[at] = Sighting::Sunk(kind);
            }
        }
        if let Some(kind) = kind.filter(|_| self.rules.draft_budget().is_none()) {
            self.afloat[kind] = self.afloat[kind].saturating_sub(1);
        }
    }

    pub(super) fn is_hit(&self, cell: Cell) -> bool {
        matches!(self.chart[cell], Sighting::Hit(_) | Sighting::Sunk(_))
    }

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

    /// The untried cells of the smallest class of diagonals that every ship afloat would cross.
    pub(super) fn parity_cells(&self) -> Vec<Cell> {
        let afloat = self
            .rules
            .ships()
            .iter()
            .zip(&self.afloat)
            .filter(|&(_, &count)| count > 0);
        let smallest = afloat
            .map(|(class, _)| class.shape.area())
            .min()
            .unwrap_or(1);
        let mut classes = vec![Vec::new(); smallest];
        self.untried
            .iter()
            .for_each(|&cell| classes[usize::from(cell.row + cell.col) % smallest].push(cell));
        classes
            .into_iter()
            .filter(|class| !class.is_empty())
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }
}
