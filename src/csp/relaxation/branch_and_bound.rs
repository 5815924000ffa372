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
use super::pseudocosts::Pseudocosts;
use super::subproblem::Subproblem;
use super::system::System;
use crate::csp::cover::Cover;
use crate::csp::objective::Objective;
use crate::csp::report::Counters;
use crate::csp::solution::Progress;
use crate::csp::tuning::Tuning;

/// The rounds of fitting at a node, which starts from its parent's weights.
const ROUNDS: usize = 20;
/// Taking an option that was nearly sure changes the weights little. It needs so many rounds, and
/// so many more for each unit of weight that it lacked.
const LEAST_ROUNDS: usize = 4;
const ROUNDS_PER_DOUBT: f64 = 50.0;
/// A lighter option sits those rounds out.
const LEAST_FITTED_WEIGHT: f64 = 0.0015;
/// Where some option is likelier than this, the weights alone are the better guide.
const LIKELY: f64 = 0.5;
/// The root starts from nothing, so it is fitted this many times before its first branch.
const FITS_AT_THE_ROOT: usize = 4;
/// No option sits those out, so a round costs far more.
const ROUNDS_AT_THE_ROOT: usize = 8;
/// No option is taken as surer than this, as the weights are only a guide.
const MAX_CHANCE: f64 = 0.99;
/// A subproblem with little slack is soon settled, which makes up for some unlikelihood.
const SURPRISE_PER_SLACK: f64 = 0.07;
/// One dive sets aside a subproblem for each option that it takes, so this limits its memory.
const MAX_OPTIONS_TIMES_DEPTH: usize = 4_000_000;
const TICKS_PER_NODE: u64 = 700;
const TICKS_PER_ENTRY: u64 = 23;

struct Branch {
    subproblem: Subproblem,
    /// The sum of `-ln(1 - weight)` over the options that it has refused.
    surprise: f64,
    /// Until its next bound, the option that it has just taken, and the slack before that.
    latest: Option<(u32, f64)>,
    /// For its next fit.
    rounds: usize,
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
    pseudocosts: Pseudocosts,
    /// By option, once any is forbidden.
    is_forbidden: Vec<bool>,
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
        Matrix::of_sums(&system, &subproblem, 0.0).fit(&mut subproblem, ROUNDS_AT_THE_ROOT);
        Some(Self {
            pseudocosts: Pseudocosts::new(cover.ids.len()),
            cover,
            system,
            max_bytes_set_aside: tuning.max_bytes_set_aside,
            stack: vec![Branch {
                subproblem,
                surprise: 0.0,
                latest: None,
                rounds: ROUNDS,
            }],
            set_aside: BTreeMap::new(),
            bytes_set_aside: 0,
            nodes: 0,
            is_forbidden: Vec::new(),
        })
    }

    /// From now on, takes no option for a value that wouldn't improve on the `objective`.
    pub fn bound(&mut self, objective: &Objective) {
        let values = self
            .cover
            .ids
            .iter()
            .map(|&id| self.cover.dictionary.value_of(id));
        let is_worse = |(var, value)| var == objective.var && !objective.improves(value);
        self.is_forbidden = values.map(|it| it.is_some_and(is_worse)).collect();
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
        let is_allowed = |option: u32| self.is_forbidden.get(option as usize) != Some(&true);
        if !self.is_forbidden.is_empty() {
            subproblem.retain(|_, option| is_allowed(option));
        }
        let may_improve = subproblem.taken.iter().all(|&it| is_allowed(it));
        let is_root = self.nodes < FITS_AT_THE_ROOT;
        let (least_weight, rounds) = match is_root {
            true => (0.0, ROUNDS_AT_THE_ROOT),
            false => (LEAST_FITTED_WEIGHT, branch.rounds),
        };
        let matrix = may_improve
            .then(|| Matrix::of(&self.system, subproblem, least_weight))
            .flatten();
        if matrix.is_some() && subproblem.open.is_empty() {
            let solution = self
                .cover
                .solution(subproblem.taken.iter().map(|&it| it as usize));
            return Progress::Found(self.cover.dictionary.assignment(&solution));
        }
        let bound = matrix.and_then(|matrix| {
            *ticks += TICKS_PER_ENTRY * matrix.size() as u64;
            matrix.fit(subproblem, rounds);
            Some(Bound::new(&self.system, &matrix, subproblem)).filter(|it| it.slack >= 0.0)
        });
        if let Some((option, slack)) = branch.latest.take() {
            self.pseudocosts
                .note(option, slack - bound.as_ref().map_or(0.0, |it| it.slack));
        }
        let Some(bound) = bound else {
            counters.backtracks += 1;
            return Progress::Paused;
        };
        subproblem.retain(|column, _| bound.allows(column));
        if !is_root {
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
        let has_likely = weights.iter().any(|&it| it > LIKELY);
        // An option that uses more items decides more.
        let score = |(&option, &weight): (&u32, &f64)| {
            let items = self.cover.items.get(option as usize).len() as f64;
            let pseudocost = if has_likely {
                1.0
            } else {
                self.pseudocosts.of(option)
            };
            weight.min(1.0) * items * pseudocost * pseudocost.sqrt()
        };
        let scores = open.iter().zip(weights).map(score).enumerate();
        let Some((column, _)) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        let option = open[column];
        branch.latest = Some((option, slack));
        let doubt = 1.0 - weights[column];
        branch.rounds = ROUNDS.min(LEAST_ROUNDS + (ROUNDS_PER_DOUBT * doubt) as usize);
        let mut other = Branch {
            subproblem: branch.subproblem.clone(),
            latest: None,
            rounds: ROUNDS,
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
