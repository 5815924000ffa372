//! The counted and the drawn plans as one answer, with its margin.
//!
//! Each draw stands for the weight `u × w`, with `u = drawable / tries`. Of a total weight `T`, a
//! cell's chance `p` then has the variance
//!
//! ```text
//! V = (u / T)² × Σ over the draws of w² × (covers the cell - p)²
//! ```
//!
//! which allows for the drawn plans' weight being an estimate too. One draw moves a chance by at
//! most `b = u × max w / T`. The margin `m` is the least at which Bernstein's bounds, over all
//! cells, add up to the risk:
//!
//! ```text
//! Σ over the cells of 2 exp(-m² / (2 V + 2 b m / 3)) = 0.05
//! ```
//!
//! Each `V` is first given three more draws at their worst, for the weight that no draw met.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::board::{CellSet, Grid};
use crate::csp::counting::paths::{Start, Stretch, Sums, Tally};
use crate::solver::inference::estimate::Marginal;
use crate::solver::inference::marginals::Marginals;

/// The chance that some cell is further from the truth than the margin says.
const RISK: f64 = 0.05;
const UNSEEN_DRAWS: f64 = 3.0;
/// These find a margin to within a millionth.
const BISECTIONS: usize = 20;

/// Where the ships lie after the last epoch of a timeline, for `N` kinds of opponent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Histories<const N: usize> {
    /// The weight of all histories that agree with the evidence.
    pub weight: f64,
    /// Each last placement that was seen, once for each damage and for whether its ship has moved.
    pub marginals: Vec<Marginal>,
    /// The chance that a ship has moved.
    pub moved: f64,
    /// The chance of each kind of opponent.
    pub opponents: [f64; N],
    /// The share of the weight that was counted. The rest was drawn.
    pub counted: f64,
    /// A margin that all cells' chances are within at once, with 95% confidence. It is 1 if the
    /// work didn't reach every plan of moves.
    pub margin: f64,
    /// If every history was counted.
    pub count: Option<HistoryCount>,
    /// The layouts for the case that nothing moved, if it is possible and they were counted.
    pub unmoved: Option<Marginals>,
    /// The cells that are proved to be water.
    pub water: CellSet,
}

/// The number of histories, whatever they weigh.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HistoryCount {
    /// How many there are.
    pub histories: u128,
    /// How many of them end with a ship on each cell.
    pub with_ship: Grid<u128>,
}

/// Why no history was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// There is none.
    #[error("no history of the fleet agrees with the evidence")]
    Impossible,
    /// There may be one.
    #[error("no history that agrees with the evidence was found within the work allowed")]
    NotFound,
}

pub(super) struct Summary<const N: usize> {
    /// Its sums over all histories include `unmoved`, but its slots don't.
    pub tally: Tally<N>,
    unmoved: Option<Marginals>,
    /// The weight of each of those layouts.
    layout_weight: f64,
}

impl<const N: usize> Summary<N> {
    pub fn new(tally: Tally<N>) -> Self {
        Self {
            tally,
            unmoved: None,
            layout_weight: 0.0,
        }
    }

    /// Takes the sweep's count in place of the `plan` without moves.
    pub fn add_unmoved(&mut self, count: Marginals, plan: &Start<N>) {
        self.layout_weight = plan.factor.total();
        let sums = self.unmoved_sums(count.layouts);
        self.tally.all.add(&sums);
        self.tally.marked.add(&sums);
        self.tally.counted_by_hypothesis += plan.factor * count.layouts as f64;
        self.unmoved = Some(count);
    }

    pub fn margin(&self, graph: &Graph<N>) -> f64 {
        self.margin_of(&self.by_cell(graph))
    }

    /// `is_whole` says whether every plan was weighed.
    pub fn finish(self, graph: &Graph<N>, is_whole: bool) -> Result<Histories<N>, HistoryError> {
        let tally = &self.tally;
        let is_exact = is_whole && tally.tries == 0.0;
        let weight = tally.weight(&tally.all);
        if !weight.is_normal() {
            return Err(if is_exact && tally.all.solutions == 0.0 {
                HistoryError::Impossible
            } else {
                HistoryError::NotFound
            });
        }
        let by_cell = self.by_cell(graph);
        let by_kind =
            tally.counted_by_hypothesis + tally.drawn_by_hypothesis * tally.weight_per_draw();
        let water = if is_exact {
            let cells = by_cell.iter().filter(|(_, sums)| sums.solutions == 0.0);
            cells.map(|(cell, _)| cell).collect()
        } else if is_whole {
            uncoverable(graph)
        } else {
            CellSet::new()
        };
        // Short of exact, some weight may lie where no draw found it.
        let max_counted = if is_exact { 1.0 } else { 1.0 - f64::EPSILON };
        Ok(Histories {
            weight,
            marginals: self.marginals(graph, weight),
            moved: (1.0 - tally.weight(&tally.marked) / weight).max(0.0),
            opponents: by_kind.0.map(|it| it / weight),
            counted: (tally.all.counted / weight).min(max_counted),
            margin: if is_whole {
                self.margin_of(&by_cell)
            } else {
                1.0
            },
            count: is_exact.then(|| self.count(graph)),
            water,
            unmoved: self.unmoved,
        })
    }

    fn unmoved_sums(&self, layouts: u128) -> Sums {
        Sums {
            counted: self.layout_weight * layouts as f64,
            solutions: layouts as f64,
            ..Sums::default()
        }
    }

    fn by_cell(&self, graph: &Graph<N>) -> Grid<Sums> {
        let mut by_cell = self.slots_by_cell(graph);
        for (cell, &layouts) in self.unmoved.iter().flat_map(|it| it.with_ship.iter()) {
            by_cell[cell].add(&self.unmoved_sums(layouts));
        }
        by_cell
    }

    fn slots_by_cell(&self, graph: &Graph<N>) -> Grid<Sums> {
        let mut by_placement = vec![Sums::default(); graph.tables.ships.len()];
        for (placement, sums) in graph.paths.bins.iter().flat_map(|it| self.tally.of_bin(it)) {
            by_placement[placement].add(sums);
        }
        let mut by_cell = Grid::filled(graph.tables.board().size(), Sums::default());
        for (placement, sums) in by_placement.iter().enumerate() {
            if sums.solutions + sums.drawn > 0.0 {
                for cell in graph.tables.cells(placement) {
                    by_cell[cell].add(sums);
                }
            }
        }
        by_cell
    }

    fn margin_of(&self, by_cell: &Grid<Sums>) -> f64 {
        let tally = &self.tally;
        if tally.tries == 0.0 {
            return 0.0;
        }
        let total = tally.weight(&tally.all);
        let squared_deviations = |(_, sums): (_, &Sums)| {
            let chance = tally.weight(sums) / total;
            let elsewhere = tally.all.drawn_squares - sums.drawn_squares;
            sums.drawn_squares * (1.0 - chance).powi(2) + elsewhere * chance.powi(2)
        };
        let max_weight = if tally.all.drawn > 0.0 {
            tally.max_importance
        } else {
            1.0
        };
        let scale = tally.weight_per_draw() / total;
        let step = scale * max_weight;
        let variance = |cell| scale * scale * squared_deviations(cell) + UNSEEN_DRAWS * step * step;
        bernstein_margin(&by_cell.iter().map(variance).collect_vec(), step)
    }

    /// The sweep's count is added as integers, since it may be too large for a float.
    fn count(&self, graph: &Graph<N>) -> HistoryCount {
        let others = self.slots_by_cell(graph);
        let with_ship = Grid::from_fn(others.size(), |cell| {
            let unmoved = self.unmoved.as_ref().map_or(0, |it| it.with_ship[cell]);
            unmoved + others[cell].solutions.round() as u128
        });
        let ship_cells: u128 = with_ship.iter().map(|(_, histories)| histories).sum();
        HistoryCount {
            histories: ship_cells / graph.tables.board().fleet_area() as u128,
            with_ship,
        }
    }

    fn marginals(&self, graph: &Graph<N>, total: f64) -> Vec<Marginal> {
        let tables = graph.tables;
        let mut weights = FxHashMap::<_, f64>::default();
        for (bin, &damage) in graph.paths.bins.iter().zip(&graph.damages) {
            for (placement, sums) in self.tally.of_bin(bin) {
                let weight = self.tally.weight(sums);
                if weight > 0.0 {
                    let key = (placement, damage, bin.own.is_some());
                    *weights.entry(key).or_default() += weight;
                }
            }
        }
        if let Some(count) = &self.unmoved {
            let throughout = Stretch::new(0..tables.epoch_count()).epochs();
            for (placement, ship) in tables.ships.iter().enumerate() {
                if let Some(&layouts) = count.placements.get(ship) {
                    let key = (placement, tables.damage(placement, throughout), false);
                    *weights.entry(key).or_default() += self.layout_weight * layouts as f64;
                }
            }
        }
        let in_order = weights.into_iter().sorted_unstable_by_key(|&(key, _)| key);
        let marginals = in_order.map(|((placement, damage, has_moved), weight)| Marginal {
            ship: tables.ships[placement],
            damage,
            has_moved,
            chance: weight / total,
        });
        marginals.collect()
    }
}

/// At most 1. `step` is the most that one draw adds to any of the means with these `variances`.
fn bernstein_margin(variances: &[f64], step: f64) -> f64 {
    let mut too_narrow = 0.0;
    let mut wide_enough = 1.0;
    for _ in 0..BISECTIONS {
        let margin: f64 = (too_narrow + wide_enough) / 2.0;
        let bound = |variance: f64| {
            2.0 * (-margin * margin / (2.0 * (variance + step * margin / 3.0))).exp()
        };
        if variances.iter().copied().map(bound).sum::<f64>() <= RISK {
            wide_enough = margin;
        } else {
            too_narrow = margin;
        }
    }
    wide_enough
}

/// The cells that no bin's ship ends up on.
fn uncoverable<const N: usize>(graph: &Graph<N>) -> CellSet {
    let mut is_possible = vec![false; graph.tables.ships.len()];
    for bin in graph.paths.bins.iter().filter(|it| it.slot.is_some()) {
        for &member in bin.members.iter() {
            is_possible[member as usize] = true;
        }
    }
    let placements = is_possible.iter().positions(|&it| it);
    let covered: CellSet = placements.flat_map(|it| graph.tables.cells(it)).collect();
    let cells = graph.tables.board().size().cells();
    cells.filter(|&cell| !covered.contains(cell)).collect()
}
