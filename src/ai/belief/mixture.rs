//! The cases that a belief is a mixture of, each weighed against the evidence.
//!
//! There are up to two for each fleet that the opponent may have: nothing has moved, or something
//! has. By Bayes' rule a case's weight is the prior chance of all its layouts, or histories, that
//! agree with the evidence.

use rand::Rng;

use super::effort::{Allowance, Effort};
use super::evidence::{Evidence, hit_cells};
use super::fleets::{self, PossibleFleet};
use super::move_prior::{after_moves, still_chance};
use crate::Budget;
use crate::model::ProblemError;
use crate::solver::{Basis, Estimate, Marginals, Solver};

/// The most memory that a count within a move may take.
const MAX_BYTES: u64 = 800 << 20;

/// One case of the mixture.
pub(super) struct Component {
    /// Its prior chance times the chance of the evidence under it, up to a shared factor.
    pub weight: f64,
    pub has_moved: bool,
    pub estimate: Estimate,
}

#[derive(Default)]
pub(super) struct Mixture {
    pub components: Vec<Component>,
    /// The case that nothing moved, if there is only one fleet and its layouts were counted.
    pub unmoved_count: Option<Marginals>,
    /// Whether some case may have a layout, even if none was drawn.
    pub may_be_possible: bool,
}

impl Mixture {
    pub fn new(
        evidence: Evidence,
        effort: Effort,
        rng: &mut dyn Rng,
    ) -> Result<Self, ProblemError> {
        let fleets = fleets::possible(evidence.rules);
        let allowance = effort.allowance().split(fleets.len());
        let mut mixture = Self::default();
        for fleet in fleets.iter() {
            let count = mixture.add_still(evidence, fleet, allowance, rng)?;
            mixture.unmoved_count = count.filter(|_| fleets.len() == 1);
            if evidence.may_have_moved() {
                mixture.add_moved(evidence, fleet, allowance, rng)?;
            }
        }
        Ok(mixture)
    }

    /// Adds the case that `fleet` hasn't moved, and returns its count if there was work enough.
    fn add_still(
        &mut self,
        evidence: Evidence,
        fleet: &PossibleFleet,
        allowance: Allowance,
        rng: &mut dyn Rng,
    ) -> Result<Option<Marginals>, ProblemError> {
        let problem = evidence.if_still(&fleet.kinds)?;
        let prior = still_chance(evidence.rules, evidence.specials());
        // Where a move could explain it, the game is taken to be still going.
        let would_be_over = evidence.may_have_moved()
            && hit_cells(evidence.observations).len() >= problem.fleet_area();
        if prior == 0.0 || would_be_over {
            return Ok(None);
        }
        let budget = Budget::default().work(allowance.counting).memory(MAX_BYTES);
        let solver = Solver::default().budget(budget);
        let estimate = solver.estimate(&problem, allowance.drawing, rng);
        let count = match &estimate.basis {
            Basis::Counted(count) => Some(count.clone()),
            _ => None,
        };
        self.may_be_possible |= count.as_ref().is_none_or(|count| count.layouts > 0);
        self.components.push(Component {
            weight: fleet.layout_weight * prior * estimate.layouts,
            has_moved: false,
            estimate,
        });
        Ok(count)
    }

    /// Adds the case that a ship of `fleet` has moved, unless that is impossible.
    fn add_moved(
        &mut self,
        evidence: Evidence,
        fleet: &PossibleFleet,
        allowance: Allowance,
        rng: &mut dyn Rng,
    ) -> Result<(), ProblemError> {
        let epochs = evidence.by_epoch(&fleet.kinds)?;
        if let Some(estimate) = after_moves(evidence.rules, &epochs, allowance.moves, rng) {
            self.may_be_possible = true;
            self.components.push(Component {
                // The histories are already weighted by the chance of their moves.
                weight: fleet.layout_weight * estimate.layouts,
                has_moved: true,
                estimate,
            });
        }
        Ok(())
    }
}
