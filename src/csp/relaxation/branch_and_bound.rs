//! Branch and bound on the relaxation.
//!
//! A *dive* takes the likeliest option again and again, until the bound refutes what is left or
//! the solution is whole. Each time, the subproblem without that option is set aside. The next dive
//! starts from the one that goes least against the weights, so that an early mistake is soon
//! reconsidered, as it wouldn't be depth first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::bound::Bound;
use super::matrix::Matrix;
use super::subproblem::Subproblem;
use super::system::System;
use crate::csp::cover::Cover;
use crate::csp::report::Counters;
use crate::csp::solution::Progress;
use crate::csp::tuning::Tuning;

/// The rounds of fitting at a node, which starts from its parent's weights.
const ROUNDS: usize = 8;
/// The root starts from nothing, so it is fitted this many times before its first branch.
const FITS_AT_THE_ROOT: usize = 5;
/// No option is taken as surer than this, as the weights are only a guide.
const MAX_CHANCE: f64 = 0.99;
/// A subproblem with little slack is soon settled, which makes up for some unlikelihood.
const SURPRISE_PER_SLACK: f64 = 0.07;
/// One dive sets aside a subproblem for each option that it takes, so this limits its memory.
const MAX_OPTIONS_TIMES_DEPTH: usize = 4_000_000;
const TICKS_PER_NODE: u64 = 700;
const TICKS_PER_ENTRY: u64 = 18;

struct Branch {
    subproblem: Subproblem,
    /// The sum of `-ln(1 - weight)` over the options that it has refused.
    surprise: f64,
}

pub(crate) struct BranchAndBound {
    cover: Arc<Cover>,
    system: System,
    /// The present dive, on top of any branches that are to be searched depth first.
    stack: Vec<Branch>,
    /// By their surprise and slack in thousandths, and then the latest first. The first is next.
    set_aside: BTreeMap<(u64, Reverse<usize>), Branch>,
    bytes_set_aside: usize,
    max_bytes_set_aside: usize,
    nodes: usize,
}

impl BranchAndBound {
    /// `None` if the cover is too large.
    pub fn new(cover: Arc<Cover>, tuning: &Tuning) -> Option<Self> {
        if cover.ids.len() * cover.wanted.iter().sum::<usize>() > MAX_OPTIONS_TIMES_DEPTH {
            return None;
        }
        let system = System::new(&cover);
        let mut subproblem = Subproblem::whole(&system);
        // Every item would be overfull with the weights that it starts from.
        Matrix::of_sums(&system, &subproblem).fit(&mut subproblem, ROUNDS);
        Some(Self {
            cover,
            system,
            max_bytes_set_aside: tuning.max_bytes_set_aside,
            stack: vec![Branch {
                subproblem,
                surprise: 0.0,
            }],
            set_aside: BTreeMap::new(),
            bytes_set_aside: 0,
            nodes: 0,
        })
    }

    /// Visits one node, and adds what that costs to `ticks`. Each solution is found once.
    pub fn advance(&mut self, ticks: &mut u64, counters: &mut Counters) -> Progress {
        let Some(mut branch) = self.stack.pop().or_else(|| self.most_promising()) else {
            return Progress::Exhausted;
        };
        self.nodes += 1;
        *ticks += TICKS_PER_NODE;
        counters.nodes += 1;
        let subproblem = &mut branch.subproblem;
        let Some(matrix) = Matrix::of(&self.system, subproblem) else {
            counters.backtracks += 1;
            return Progress::Paused;
        };
        if subproblem.open.is_empty() {
            let solution = self
                .cover
                .solution(subproblem.taken.iter().map(|&it| it as usize));
            return Progress::Found(self.cover.dictionary.assignment(&solution));
        }
        *ticks += TICKS_PER_ENTRY * matrix.size() as u64;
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
        // An option that uses more items decides more.
        let score = |(&option, &weight): (&u32, &f64)| {
            weight.min(1.0) * self.cover.items.get(option as usize).len() as f64
        };
        let scores = open.iter().zip(weights).map(score).enumerate();
        let Some((column, _)) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        let option = open[column];
        let mut other = Branch {
            subproblem: branch.subproblem.clone(),
            surprise: branch.surprise - (1.0 - weights[column].min(MAX_CHANCE)).ln(),
        };
        other.subproblem.open.remove(column);
        other.subproblem.weights.remove(column);
        if self.bytes_set_aside < self.max_bytes_set_aside {
            let rank = 1000.0 * (other.surprise + SURPRISE_PER_SLACK * slack);
            self.bytes_set_aside += other.subproblem.bytes();
            self.set_aside
                .insert((rank as u64, Reverse(self.nodes)), other);
        } else {
            self.stack.push(other);
        }
        // An open option always fits.
        branch.subproblem.take(&self.system, &[option]);
    }
}
