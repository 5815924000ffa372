//! The other ocean as a player marks it down, from their observations alone.

use itertools::Itertools;

use super::{Observation, Rules};
use crate::board::{Cell, Grid};

/// What the latest shot at a cell showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Where a sinking reports only the type, the ship's other hits are marked sunk as far as the
/// shooter could work out which they are. With ships side by side that may not be all of them.
pub(super) fn chart(rules: &Rules, observations: &[Observation]) -> Chart {
    let mut chart = Grid::filled(rules.size(), Sighting::Unshot);
    // For each such sinking, its type and the hulls that it may have had.
    let mut wrecks: Vec<(usize, Vec<Vec<Cell>>)> = Vec::new();
    for observation in observations {
        match *observation {
            Observation::Miss(cell) if chart[cell] != Sighting::Barrel => {
                chart[cell] = Sighting::Miss
            }
            Observation::Barrel(cell) => chart[cell] = Sighting::Barrel,
            Observation::Hit { cell, kind } => chart[cell] = Sighting::Hit(kind),
            Observation::Sunk {
                hull: Some(ref hull),
                kind,
                ..
            } => hull
                .iter()
                .for_each(|cell| chart[cell] = Sighting::Sunk(kind)),
            Observation::Sunk {
                cell,
                kind,
                hull: None,
            } => {
                if let Some(kind) = kind.filter(|_| !matches!(chart[cell], Sighting::Sunk(_))) {
                    wrecks.push((kind, hulls_among_hits(rules, &chart, cell, kind)));
                }
                chart[cell] = Sighting::Sunk(kind);
                while mark_certain_cells(&mut chart, &mut wrecks) {}
            }
            _ => {}
        }
    }
    chart
}

/// Each way for a ship of type `kind` to lie on `cell` and otherwise on open hits.
pub(crate) fn hulls_among_hits(
    rules: &Rules,
    chart: &Chart,
    cell: Cell,
    kind: usize,
) -> Vec<Vec<Cell>> {
    let shape = &rules.ships()[kind].shape;
    let is_hit = |at: Cell| {
        at == cell
            || matches!(chart.get(at), Some(Sighting::Hit(named)) if named.is_none_or(|it| it == kind))
    };
    let placements = shape
        .placements_through(cell)
        .filter(|&placement| shape.cells(placement).all(is_hit));
    placements
        .map(|placement| shape.cells(placement).collect())
        .collect()
}

/// Marks the cells that all of a wreck's hulls share, and takes them from the other wrecks' hulls.
/// Returns whether that ruled any hull out.
fn mark_certain_cells(chart: &mut Chart, wrecks: &mut [(usize, Vec<Vec<Cell>>)]) -> bool {
    let mut has_ruled_out = false;
    for index in 0..wrecks.len() {
        let (kind, hulls) = &wrecks[index];
        let certain = hulls
            .first()
            .into_iter()
            .flatten()
            .copied()
            .filter(|cell| hulls.iter().all(|hull| hull.contains(cell)))
            .collect_vec();
        certain
            .iter()
            .for_each(|&cell| chart[cell] = Sighting::Sunk(Some(*kind)));
        for (_, (_, hulls)) in wrecks
            .iter_mut()
            .enumerate()
            .filter(|(other, (_, hulls))| *other != index && hulls.len() > 1)
        {
            has_ruled_out |= hulls
                .extract_if(.., |hull| hull.iter().any(|cell| certain.contains(cell)))
                .count()
                > 0;
        }
    }
    has_ruled_out
}
