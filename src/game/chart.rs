//! The other ocean as a player marks it down, from their observations alone.

use itertools::Itertools;

use super::observation::Observation;
use super::rules::{Rules, SinkingReport};
use crate::board::{Cell, CellSet, Grid};
use crate::model::Spacing;

/// What the latest shot at a cell showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sighting {
    /// Nothing was fired there.
    Unshot,
    /// Water.
    Miss,
    /// A barrel, which exploded.
    Barrel,
    /// A ship that may be afloat, with its type if that is known.
    Hit(Option<usize>),
    /// A ship that has sunk, likewise.
    Sunk(Option<usize>),
}

/// What is marked at each cell of an ocean.
pub type Chart = Grid<Sighting>;

/// A sinking that was reported with the ship's type, but not its cells.
struct Sinking {
    kind: usize,
    /// The cells of each placement that the ship may have had.
    placements: Vec<Vec<Cell>>,
}

impl Sinking {
    /// The cells that all its placements share.
    fn certain_cells(&self) -> Vec<Cell> {
        let mut cells = self.placements.first().cloned().unwrap_or_default();
        cells.retain(|cell| self.placements.iter().all(|other| other.contains(cell)));
        cells
    }

    /// Drops the placements that cover any of `taken`, and says whether there were any. Once only
    /// one is left, it stays.
    fn rule_out(&mut self, taken: &[Cell]) -> bool {
        let before = self.placements.len();
        if before > 1 {
            self.placements
                .retain(|cells| !cells.iter().any(|cell| taken.contains(cell)));
        }
        self.placements.len() < before
    }
}

/// The chart after `observations`. Any that `rules` could not give are left out.
///
/// Where a sinking reports only the type, the ship's other hits are marked sunk as far as the
/// shooter could work out which they are. With ships side by side that may not be all of them.
pub fn chart(rules: &Rules, observations: &[Observation]) -> Chart {
    let mut chart = Grid::filled(rules.size(), Sighting::Unshot);
    let mut sinkings = Vec::new();
    for observation in observations.iter().filter(|it| rules.could_report(it)) {
        match *observation {
            // An exploded barrel is water from then on, but keeps its mark.
            Observation::Miss(cell) if chart[cell] == Sighting::Barrel => {}
            Observation::Miss(cell) => chart[cell] = Sighting::Miss,
            Observation::Barrel(cell) => chart[cell] = Sighting::Barrel,
            Observation::Hit { cell, kind } => chart[cell] = Sighting::Hit(kind),
            Observation::Sunk { cell, kind, .. } => {
                if let Some(hull) = observation.hull() {
                    hull.iter().for_each(|it| chart[it] = Sighting::Sunk(kind));
                    continue;
                }
                let is_repeat = matches!(chart[cell], Sighting::Sunk(_));
                if !is_repeat && let Some(kind) = kind {
                    let placements = placements_among_hits(rules, &chart, cell, kind);
                    sinkings.push(Sinking { kind, placements });
                }
                chart[cell] = Sighting::Sunk(kind);
                mark_certain_cells(&mut chart, &mut sinkings);
            }
            Observation::Sonar { .. } | Observation::Special | Observation::Afloat(_) => {}
        }
    }
    chart
}

/// The cells of each way for a ship of type `kind` to lie on `cell`, and otherwise on hits that
/// aren't marked sunk.
pub(crate) fn placements_among_hits(
    rules: &Rules,
    chart: &Chart,
    cell: Cell,
    kind: usize,
) -> Vec<Vec<Cell>> {
    let shape = &rules.ships()[kind].shape;
    let may_be_its_hit = |at: Cell| match chart.get(at) {
        Some(Sighting::Hit(named)) => named.is_none_or(|named| named == kind),
        _ => false,
    };
    shape
        .placements_through(cell)
        .map(|placement| shape.cells(placement))
        .filter(|cells| cells.clone().all(|at| at == cell || may_be_its_hit(at)))
        .map(Iterator::collect)
        .collect()
}

/// The report of a sinking at `cell`, with as much of the ship's type and cells as the rules report
/// and the `earlier` reports prove.
pub(super) fn bare_sinking(rules: &Rules, earlier: &[Observation], cell: Cell) -> Observation {
    let chart = chart(rules, earlier);
    let leaves_no_hit_beside = |hull: &Vec<Cell>| {
        let mut around = hull.iter().flat_map(|&it| rules.size().around(it));
        around.all(|it| hull.contains(&it) || !matches!(chart[it], Sighting::Hit(_)))
    };
    let mut ships = Vec::new();
    // A ship that has moved may have been hit elsewhere.
    if rules.moves() == 0 || !earlier.contains(&Observation::Special) {
        for kind in 0..rules.ships().len() {
            let mut hulls = placements_among_hits(rules, &chart, cell, kind);
            hulls.retain(|it| rules.spacing() == Spacing::MayTouch || leaves_no_hit_beside(it));
            ships.extend(hulls.into_iter().map(|hull| (kind, CellSet::from(hull))));
        }
    }
    let reports_cells = rules.sinking_reports() == SinkingReport::Cells;
    let reports_type = rules.sinking_names_type();
    let (kinds, hulls): (Vec<_>, Vec<_>) = ships.into_iter().unzip();
    let kind = kinds.into_iter().all_equal_value().ok();
    let hull = hulls.into_iter().all_equal_value().ok();
    // A report that gives the cells can't be written without its type.
    let is_whole = hull.is_some() && (kind.is_some() || !reports_type);
    Observation::Sunk {
        cell,
        kind: kind.filter(|_| reports_type && (is_whole || !reports_cells)),
        hull: hull.filter(|_| reports_cells && is_whole),
    }
}

/// Marks each sinking's certain cells and denies them to the others, until that changes nothing.
fn mark_certain_cells(chart: &mut Chart, sinkings: &mut [Sinking]) {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for index in 0..sinkings.len() {
            let certain = sinkings[index].certain_cells();
            for &cell in &certain {
                chart[cell] = Sighting::Sunk(Some(sinkings[index].kind));
            }
            for (other_index, other) in sinkings.iter_mut().enumerate() {
                if other_index != index {
                    has_changed |= other.rule_out(&certain);
                }
            }
        }
    }
}
