//! Branch and bound on the relaxation.
//!
//! A *dive* takes the likeliest placement again and again, until the bound refutes what is left or
//! the layout is whole. Each time, the subproblem without that placement is set aside. The next dive
//! starts from the one that goes least against the weights, so that an early mistake is soon
//! reconsidered, as it wouldn't be depth first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::bound::Bound;
use super::matrix::Matrix;
use super::subproblem::Subproblem;
use super::system::System;
use crate::csp::Counters;
use crate::model::{Layout, PlacementTable, Problem, Ship};
use crate::solver::progress::Progress;

/// The rounds of fitting at a node, which starts from its parent's weights.
const ROUNDS: usize = 8;
/// The root starts from nothing, so it is fitted this many times before its first branch.
const FITS_AT_THE_ROOT: usize = 5;
/// A longer ship decides more, so a weight counts times the cells to this power.
const POWER_OF_CELLS: f64 = 0.7;
/// No placement is taken as surer than this, as the weights are only a guide.
const MAX_CHANCE: f64 = 0.99;
/// A subproblem with little slack is soon settled, which makes up for some unlikelihood.
const SURPRISE_PER_SLACK: f64 = 0.07;
/// Past this, it goes depth first. Tests get there on boards small enough for brute force.
const MAX_BYTES_SET_ASIDE: usize = if cfg!(test) { 5000 } else { 48 << 20 };
/// One dive sets aside a subproblem for each ship, so this limits its memory.
const MAX_PLACEMENTS_TIMES_SHIPS: usize = 4_000_000;
/// The entries of a matrix that take as long at a node as a step of the learning search.
const ENTRIES_PER_STEP: usize = 40;

struct Branch {
    subproblem: Subproblem,
    /// The sum of `-ln(1 - weight)` over the placements that it has refused.
    surprise: f64,
}

pub(in crate::solver) struct Diver {
    system: System,
    /// By placement.
    ships: Vec<Ship>,
    importance: Vec<f64>,
    /// The present dive, on top of any branches that are to be searched depth first.
    stack: Vec<Branch>,
    /// By their surprise and slack in thousandths, and then the latest first. The first is next.
    set_aside: BTreeMap<(u64, Reverse<usize>), Branch>,
    bytes_set_aside: usize,
    nodes: usize,
}

impl Diver {
    /// `None` if the problem is too large.
    pub fn new(problem: &Problem, table: &PlacementTable) -> Option<Self> {
        let ships: usize = problem.fleet().iter().map(|it| it.count).sum();
        if table.all.len() * ships > MAX_PLACEMENTS_TIMES_SHIPS {
            return None;
        }
        let system = System::new(problem, table);
        let mut subproblem = Subproblem::whole(&system);
        // Every item would be overfull with the weights that it starts from.
        Matrix::of_sums(&system, &subproblem).fit(&mut subproblem, ROUNDS);
        let cells = table.all.iter().map(|it| it.cells.len() as f64);
        Some(Self {
            system,
            ships: table.all.iter().map(|it| it.ship).collect(),
            importance: cells.map(|it| it.powf(POWER_OF_CELLS)).collect(),
            stack: vec![Branch {
                subproblem,
                surprise: 0.0,
            }],
            set_aside: BTreeMap::new(),
            bytes_set_aside: 0,
            nodes: 0,
        })
    }

    /// Visits one node, and adds what that costs to `steps`. Each layout is found once.
    pub fn advance(&mut self, steps: &mut u64, counters: &mut Counters) -> Progress {
        let Some(mut branch) = self.stack.pop().or_else(|| self.most_promising()) else {
            return Progress::Exhausted;
        };
        self.nodes += 1;
        *steps += 1;
        counters.nodes += 1;
        let subproblem = &mut branch.subproblem;
        let Some(matrix) = Matrix::of(&self.system, subproblem) else {
            counters.backtracks += 1;
            return Progress::Paused;
        };
        if subproblem.open.is_empty() {
            let ships = subproblem.taken.iter().map(|&it| self.ships[it as usize]);
            return Progress::Found(Layout::from_iter(ships));
        }
        *steps += (matrix.size() / ENTRIES_PER_STEP) as u64;
        matrix.fit(subproblem, ROUNDS);
        let bound = Bound::new(&matrix, subproblem);
        if bound.slack < 0.0 {
            counters.backtracks += 1;
            return Progress::Paused;
        }
        subproblem.retain(|column, _| bound.allows(column));
        if self.nodes >= FITS_AT_THE_ROOT {
            self.take_the_likeliest(&mut branch, bound.slack);
        }
        self.stack.push(branch);
        Progress::Paused
    }

    fn most_promising(&mut self) -> Option<Branch> {
        let (_, branch) = self.set_aside.pop_first()?;
        self.bytes_set_aside -= branch.subproblem.bytes();
        Some(branch)
    }

    fn take_the_likeliest(&mut self, branch: &mut Branch, slack: f64) {
        let Subproblem { open, weights, .. } = &branch.subproblem;
        let score = |(&placement, &weight): (&u32, &f64)| {
            weight.min(1.0) * self.importance[placement as usize]
        };
        let scores = open.iter().zip(weights).map(score).enumerate();
        let Some((column, _)) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        let placement = open[column];
        let mut other = Branch {
            subproblem: branch.subproblem.clone(),
            surprise: branch.surprise - (1.0 - weights[column].min(MAX_CHANCE)).ln(),
        };
        other.subproblem.open.remove(column);
        other.subproblem.weights.remove(column);
        if self.bytes_set_aside < MAX_BYTES_SET_ASIDE {
            let rank = 1000.0 * (other.surprise + SURPRISE_PER_SLACK * slack);
            self.bytes_set_aside += other.subproblem.bytes();
            self.set_aside
                .insert((rank as u64, Reverse(self.nodes)), other);
        } else {
            self.stack.push(other);
        }
        // An open placement always fits.
        branch.subproblem.take(&self.system, &[placement]);
    }
}
