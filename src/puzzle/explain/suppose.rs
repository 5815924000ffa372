//! Proof by contradiction, for when the other techniques stall.

use std::cell::LazyCell;

use itertools::Itertools;

use super::knowledge::Knowledge;
use super::rules::Rule;
use super::{Deadline, ExplainError, Grade};
use crate::board::{Cell, Grid};
use crate::puzzle::Mark;

/// How many of the shortest chains are pared down, to see which becomes the shortest of all.
const CHAINS_COMPARED: usize = 10;
/// How many suppositions are followed through when each needs others inside it.
const NESTINGS_COMPARED: usize = 3;

#[derive(Clone)]
pub(super) enum Link {
    Rule(Rule),
    /// The chain leads from supposing this to a contradiction, so the cell is the opposite.
    Suppose {
        cell: Cell,
        is_ship: bool,
        chain: Vec<Link>,
    },
}

impl Link {
    fn steps(&self) -> usize {
        match self {
            Self::Rule(_) => 1,
            Self::Suppose { chain, .. } => 1 + chain.iter().map(Self::steps).sum::<usize>(),
        }
    }
}

/// Where supposing something about a cell leads by the plain techniques.
struct Trial<'a> {
    cell: Cell,
    is_ship: bool,
    chain: Vec<Link>,
    /// `None` once there is a contradiction.
    stalled: Option<Knowledge<'a>>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn supposing(&self, cell: Cell, is_ship: bool) -> Self {
        let mut known = self.clone();
        known.set(cell, is_ship);
        known
    }

    /// Extends `chain` until the techniques stall, and returns `None` if they find a contradiction.
    fn follow(mut self, chain: &mut Vec<Link>) -> Option<Self> {
        while let Some(finding) = self.next_finding(Grade::Hard) {
            chain.push(Link::Rule(finding.rule));
            self.accept(&finding.decides?);
        }
        Some(self)
    }

    fn try_out(&self, cell: Cell, is_ship: bool) -> Trial<'a> {
        let mut chain = Vec::new();
        let stalled = self.supposing(cell, is_ship).follow(&mut chain);
        Trial { cell, is_ship, chain, stalled }
    }

    /// Takes one link of a chain that may have lost some. Returns whether it shows a contradiction.
    fn replay(&mut self, link: &Link) -> bool {
        match *link {
            Link::Rule(rule) => {
                let survey = LazyCell::new(|| self.survey());
                let decisions = self.deduce(rule, || &survey);
                decisions.map(|decisions| self.accept(&decisions)).is_none()
            }
            Link::Suppose { cell, is_ship, ref chain } => {
                if self.is_open(cell) && self.supposing(cell, is_ship).contradiction_in(chain).is_some() {
                    self.set(cell, !is_ship);
                }
                false
            }
        }
    }

    fn contradiction_in(mut self, chain: &[Link]) -> Option<usize> {
        chain.iter().position(|link| self.replay(link))
    }

    /// `chain` without the links that its contradiction doesn't need.
    fn pare(&self, mut chain: Vec<Link>) -> Vec<Link> {
        loop {
            let mut state = self.clone();
            let before_each = chain.iter().map(|link| (state.clone(), state.replay(link)).0).collect_vec();
            let length = chain.len();
            for (index, before) in before_each.into_iter().enumerate().rev().skip(1) {
                if let Some(end) = before.contradiction_in(&chain[index + 1..]) {
                    chain.truncate(index + end + 2);
                    chain.remove(index);
                }
            }
            if chain.len() == length {
                break;
            }
        }
        let mut state = self.clone();
        for link in &mut chain {
            if let Link::Suppose { cell, is_ship, chain: inner } = link {
                let mut whole = std::mem::take(inner);
                let supposed = state.supposing(*cell, *is_ship);
                whole.truncate(supposed.clone().contradiction_in(&whole).map_or(whole.len(), |end| end + 1));
                *inner = supposed.pare(whole);
            }
            state.replay(link);
        }
        chain
    }

    fn conclude(&self, Trial { cell, is_ship, chain, .. }: Trial) -> Link {
        Link::Suppose { cell, is_ship, chain: self.supposing(cell, is_ship).pare(chain) }
    }
}

fn open_after(trial: &Trial) -> usize {
    trial.stalled.as_ref().map_or(0, |known| known.open_cells().count())
}

pub(super) struct Prover {
    pub deadline: Deadline,
}

impl Prover {
    /// The shortest refutation found of a false claim about an open cell, nested only if every one must be.
    pub fn simplest_supposition(&self, known: &Knowledge, solution: &Grid<Mark>) -> Result<Link, ExplainError> {
        let trials = known
            .open_cells()
            .map(|cell| self.deadline.check().map(|()| known.try_out(cell, !solution[cell].is_ship())));
        let (refuted, stalled): (Vec<_>, Vec<_>) =
            trials.process_results(|trials| trials.partition(|trial| trial.stalled.is_none()))?;
        let mut links = refuted
            .into_iter()
            .k_smallest_by_key(CHAINS_COMPARED, |trial| trial.chain.len())
            .map(|it| known.conclude(it))
            .collect_vec();
        if links.is_empty() {
            for mut trial in stalled.into_iter().k_smallest_by_key(NESTINGS_COMPARED, open_after) {
                self.refute(&mut trial)?;
                links.push(known.conclude(trial));
            }
        }
        // Of equally short chains, the one that lets the plain techniques do most.
        let open_afterwards = |link: &Link| {
            let mut after = known.clone();
            after.replay(link);
            after.advance(Grade::Hard);
            after.open_cells().count()
        };
        links
            .into_iter()
            .min_set_by_key(Link::steps)
            .into_iter()
            .min_by_key(open_afterwards)
            .ok_or(ExplainError::TimedOut)
    }

    /// Takes a trial that has no solution on to its contradiction.
    fn refute(&self, trial: &mut Trial) -> Result<(), ExplainError> {
        while let Some(known) = trial.stalled.take() {
            // The cell that leaves least to do whichever it is. A side that is refuted leaves nothing.
            let mut best: Option<((usize, usize), [Trial; 2])> = None;
            for cell in known.open_cells() {
                self.deadline.check()?;
                let mut sides = [true, false].map(|is_ship| known.try_out(cell, is_ship));
                sides.sort_by_key(|side| (open_after(side), side.chain.len()));
                let [easier, harder] = sides.each_ref().map(open_after);
                let rank = (usize::from(easier > 0), easier + harder);
                if best.as_ref().is_none_or(|(lowest, _)| rank < *lowest) {
                    best = Some((rank, sides));
                }
                if harder == 0 {
                    break;
                }
            }
            let Some((_, [mut easier, harder])) = best else { break };
            self.refute(&mut easier)?;
            trial.chain.push(Link::Suppose { cell: easier.cell, is_ship: easier.is_ship, chain: easier.chain });
            trial.chain.extend(harder.chain);
            trial.stalled = harder.stalled;
        }
        Ok(())
    }
}
