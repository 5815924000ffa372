//! Suppositions inside suppositions, for where no flat one is found.

use super::chain::{ProofStep, follow};
use super::suppose::{
    Trial, cases_from, cheapest, claims, refute_each, tightest_kinds, try_placements,
};
use crate::board::Grid;
use crate::order::Arrange;
use crate::puzzle::explain::grid::{Kind, Knowledge, Place};
use crate::puzzle::{ExplainError, Mark};

/// How many of the tightest types a split tries for a flat supposition.
const KINDS_TRIED: usize = 3;
/// Fewer than outside a supposition, as there are many more splits.
const SUPPOSITIONS_COMPARED: usize = 3;

/// Makes suppositions that may have others inside them: a backtracking search that keeps its proof.
pub(crate) struct Splitter {
    /// Shortening keeps most splits, and several steps of each. So a proof that needs more splits than
    /// it may have steps is given up early.
    pub splits_left: usize,
}

impl Splitter {
    /// A step that makes progress where the rules stall: a flat one if that is found, and otherwise
    /// cases for the tightest type. Inside a false supposition there is no `solution`.
    pub fn split(
        &mut self,
        known: &Knowledge,
        solution: Option<&Grid<Mark>>,
    ) -> Result<ProofStep, ExplainError> {
        known.check_budget()?;
        self.splits_left = (self.splits_left.checked_sub(1)).ok_or(ExplainError::TooLong)?;

        let mut tightest = None;
        let mut candidates = refute_each(known, claims(known))?;
        for kind in tightest_kinds(known).into_iter().take(KINDS_TRIED) {
            let trials = try_placements(known, kind)?;
            candidates.extend(cases_from(known, kind, &trials));
            tightest.get_or_insert((kind, trials));
        }
        if let Some(step) = cheapest(known, candidates, SUPPOSITIONS_COMPARED) {
            return Ok(step);
        }

        // A grid on which the rules stall has a ship left, unless the budget stalled them.
        let (kind, trials) = tightest.ok_or_else(|| known.budget.limit_reached())?;
        self.nested_cases(known, kind, trials, solution)
    }

    /// Refutes one of `trials` after another, until ruling those out is progress.
    fn nested_cases(
        &mut self,
        known: &Knowledge,
        kind: Kind,
        mut trials: Vec<Trial>,
        solution: Option<&Grid<Mark>>,
    ) -> Result<ProofStep, ExplainError> {
        // The fewer cells are open, the nearer a contradiction. A true placement has none, so it
        // goes last, where it is never reached: the true placements alone decide something.
        trials.arrange_by_key(|trial| {
            let is_true = solution.is_some_and(|grid| has_ship_at(grid, trial.case.placement));
            let open_cells = trial.stalled.as_ref().map(|it| it.open_cells().count());
            (is_true, open_cells)
        });
        for index in 0..trials.len() {
            let trial = &mut trials[index];
            if let Some(stalled) = trial.stalled.take() {
                self.refute(stalled, &mut trial.case.chain)?;
            }
            if let Some(step) = cases_from(known, kind, &trials) {
                return Ok(step);
            }
        }
        Err(known.budget.limit_reached().into())
    }

    /// Extends `chain`, which stalled in `known`, until it reaches a contradiction.
    pub fn refute(
        &mut self,
        mut known: Knowledge,
        chain: &mut Vec<ProofStep>,
    ) -> Result<(), ExplainError> {
        loop {
            let step = self.split(&known, None)?;
            let applied = step.apply_on_trust(&mut known);
            chain.push(step);
            if applied.is_err() || follow(&mut known, chain).is_err() {
                return Ok(());
            }
        }
    }
}

/// Whether `placement` is a whole ship of `solution`.
fn has_ship_at(solution: &Grid<Mark>, placement: Place) -> bool {
    placement.with_ring().all(|cell| {
        let is_ship = solution.get(cell).is_some_and(|mark| mark.is_ship());
        is_ship == placement.contains(cell)
    })
}
