//! Finds the steps to a puzzle's solution: the easiest rule while one applies, and a supposition
//! each time that the rules stall.
//!
//! A supposition is about a cell, or about where the ships of one length lie. It is *flat* if the
//! rules alone lead from it to a contradiction. Suppositions nest only where no flat one is found.

use itertools::Itertools;

use super::chain::{Case, ProofStep, Remainder, follow, total_size};
use super::easiest::easiest_finding;
use super::error::ExplainError;
use super::fleet_status::FleetStatus;
use super::knowledge::{Decision, Knowledge};
use super::pare::pare_each;
use super::rules::is_progress;
use super::span::Span;
use super::technique::Grade;
use crate::Limit;
use crate::board::Grid;
use crate::puzzle::mark::Mark;

/// How many of the shortest suppositions are pared down, to see which becomes the shortest of all.
const SUPPOSITIONS_COMPARED: usize = 10;
/// How many of the tightest lengths a split tries for a flat supposition.
const LENGTHS_TRIED: usize = 3;

/// How much of a proof is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    /// This many steps, not counting those inside suppositions.
    First(usize),
}

/// The steps from `start` to its one `solution`, which says which suppositions are false and so
/// worth following. No step relies on it. Fails if there are more than `max_steps`, with those
/// inside suppositions.
pub(super) fn prove(
    start: &Knowledge,
    solution: &Grid<Mark>,
    extent: Extent,
    max_steps: usize,
) -> Result<Vec<ProofStep>, ExplainError> {
    let mut splitter = Splitter {
        splits_left: max_steps,
    };
    let mut known = start.clone();
    let mut steps = Vec::new();
    while !known.is_complete() && extent != Extent::First(steps.len()) {
        let step = match easiest_finding(&known, Grade::Hard) {
            Some(finding) => ProofStep::Rule(finding.rule),
            None => match shortest_flat_supposition(&known, solution)? {
                Some(supposition) => supposition,
                None => splitter.split(&known, Some(solution))?,
            },
        };
        // The steps are sound and there is a solution, so none is a contradiction.
        _ = step.apply(&mut known);
        steps.push(step);
    }
    if extent == Extent::Whole {
        steps = without_needless_suppositions(start, steps)?;
    }
    pare_each(start, &mut steps);
    start.budget.check()?;
    if total_size(&steps) > max_steps {
        return Err(ExplainError::TooLong);
    }
    Ok(steps)
}

/// Tries the whole proof without each of its suppositions, from the last to the first.
fn without_needless_suppositions(
    start: &Knowledge,
    mut steps: Vec<ProofStep>,
) -> Result<Vec<ProofStep>, Limit> {
    let is_supposition = |step: &&ProofStep| !matches!(step, ProofStep::Rule(_));
    let mut suppositions = steps.iter().filter(is_supposition).cloned().collect_vec();
    for index in (0..suppositions.len()).rev() {
        start.budget.check()?;
        let dropped = suppositions.remove(index);
        match finish_with(start, &suppositions) {
            Some(shorter) => steps = shorter,
            None => suppositions.insert(index, dropped),
        }
    }
    Ok(steps)
}

/// The steps that finish the grid by the rules and, each time that they stall, the next of
/// `suppositions` that decides anything. `None` if those aren't enough.
fn finish_with(start: &Knowledge, suppositions: &[ProofStep]) -> Option<Vec<ProofStep>> {
    let mut known = start.clone();
    let mut steps = Vec::new();
    follow(&mut known, &mut steps).ok()?;
    for supposition in suppositions {
        let decisions = supposition.outcome(&known).ok()?;
        if !decisions.is_empty() {
            known.set_all(&decisions);
            steps.push(supposition.clone());
            follow(&mut known, &mut steps).ok()?;
        }
    }
    known.is_complete().then_some(steps)
}

/// Of the flat suppositions about any cell, or any length but 1, the shortest once it is pared.
fn shortest_flat_supposition(
    known: &Knowledge,
    solution: &Grid<Mark>,
) -> Result<Option<ProofStep>, Limit> {
    let false_claims = known.open_cells().map(|cell| Decision {
        cell,
        is_ship: !solution[cell].is_ship(),
    });
    let mut candidates = refute_each(known, false_claims)?;
    for length in tightest_lengths(known) {
        if length > 1 {
            let trials = try_placements(known, length)?;
            candidates.extend(cases_from(known, length, &trials));
        }
    }
    let mut shortlist = (candidates.into_iter())
        .k_smallest_by_key(SUPPOSITIONS_COMPARED, ProofStep::size)
        .collect_vec();
    for candidate in &mut shortlist {
        pare_each(known, std::slice::from_mut(candidate));
    }
    // Of equally short ones, the one that lets the rules do most.
    let shortest = shortlist.into_iter().min_set_by_key(ProofStep::size);
    Ok(shortest
        .into_iter()
        .min_by_key(|step| open_cells_after(known, step)))
}

/// A flat supposition for each of `claims` that the rules refute.
fn refute_each(
    known: &Knowledge,
    claims: impl Iterator<Item = Decision>,
) -> Result<Vec<ProofStep>, Limit> {
    let mut suppositions = Vec::new();
    for supposed in claims {
        known.budget.check()?;
        let mut chain = Vec::new();
        if follow(&mut known.supposing(supposed), &mut chain).is_err() {
            suppositions.push(ProofStep::Suppose { supposed, chain });
        }
    }
    Ok(suppositions)
}

/// How many cells are open after `step` and then the rules; none if they reach a contradiction.
fn open_cells_after(known: &Knowledge, step: &ProofStep) -> usize {
    let mut after = known.clone();
    if step.apply(&mut after).is_err() || follow(&mut after, &mut Vec::new()).is_err() {
        return 0;
    }
    after.open_cells().count()
}

/// The lengths that have ships left, with the fewest placements to spare for their size first.
fn tightest_lengths(known: &Knowledge) -> Vec<usize> {
    let fleet = FleetStatus::of(known);
    let slack = |length: usize| {
        let spare = fleet.viable.of_length(length).len() as f64 - fleet.left_of(length) as f64;
        spare / (length * length) as f64
    };
    (1..=fleet.longest_left())
        .filter(|&length| fleet.left_of(length) > 0)
        .sorted_by(|&a, &b| slack(a).total_cmp(&slack(b)))
        .collect()
}

/// Where putting a ship at one placement has led so far.
struct Trial<'a> {
    case: Case,
    /// The state in which the chain stalled. `None` once it has reached a contradiction.
    stalled: Option<Knowledge<'a>>,
}

/// Follows each viable placement for `length` as far as the rules go.
fn try_placements<'a>(known: &Knowledge<'a>, length: usize) -> Result<Vec<Trial<'a>>, Limit> {
    let mut trials = Vec::new();
    for &placement in FleetStatus::of(known).viable.of_length(length) {
        known.budget.check()?;
        let mut placed = known.placing(placement);
        let mut chain = Vec::new();
        let is_refuted = follow(&mut placed, &mut chain).is_err();
        trials.push(Trial {
            case: Case { placement, chain },
            stalled: if is_refuted { None } else { Some(placed) },
        });
    }
    Ok(trials)
}

/// The trials that have reached a contradiction, as one step, if ruling them out is progress.
fn cases_from(known: &Knowledge, length: usize, trials: &[Trial]) -> Option<ProofStep> {
    let refuted = trials.iter().filter(|trial| trial.stalled.is_none());
    let cases = refuted.map(|trial| trial.case.clone()).collect_vec();
    let outcome = Remainder::after(known, length, &cases).outcome;
    is_progress(&outcome).then_some(ProofStep::Cases { length, cases })
}

/// Makes suppositions that may have others inside them: a backtracking search that keeps its proof.
struct Splitter {
    /// Paring keeps most splits, and several steps of each. So a proof that needs more splits than
    /// it may have steps is given up early.
    splits_left: usize,
}

impl Splitter {
    /// A step that makes progress where the rules stall: a flat one if that is found, and otherwise
    /// cases for the tightest length. Inside a false supposition there is no `solution`.
    fn split(
        &mut self,
        known: &Knowledge,
        solution: Option<&Grid<Mark>>,
    ) -> Result<ProofStep, ExplainError> {
        known.budget.check()?;
        self.splits_left = (self.splits_left.checked_sub(1)).ok_or(ExplainError::TooLong)?;

        let mut tightest = None;
        for length in tightest_lengths(known).into_iter().take(LENGTHS_TRIED) {
            let trials = try_placements(known, length)?;
            if let Some(step) = cases_from(known, length, &trials) {
                return Ok(step);
            }
            tightest.get_or_insert((length, trials));
        }

        let claims =
            (known.open_cells()).flat_map(|cell| [Decision::ship(cell), Decision::water(cell)]);
        let flat = refute_each(known, claims)?.into_iter();
        if let Some(step) = flat.min_by_key(|step| (open_cells_after(known, step), step.size())) {
            return Ok(step);
        }

        // A grid on which the rules stall has a ship left, unless the budget stalled them.
        let (length, trials) = tightest.ok_or(ExplainError::TimedOut)?;
        self.nested_cases(known, length, trials, solution)
    }

    /// Refutes one of `trials` after another, until ruling those out is progress.
    fn nested_cases(
        &mut self,
        known: &Knowledge,
        length: usize,
        mut trials: Vec<Trial>,
        solution: Option<&Grid<Mark>>,
    ) -> Result<ProofStep, ExplainError> {
        // The fewer cells are open, the nearer a contradiction. A true placement has none, so it
        // goes last, where it is never reached: the true placements alone decide something.
        trials.sort_by_key(|trial| {
            let is_true = solution.is_some_and(|grid| has_ship_at(grid, trial.case.placement));
            let open_cells = trial.stalled.as_ref().map(|it| it.open_cells().count());
            (is_true, open_cells)
        });
        for index in 0..trials.len() {
            let trial = &mut trials[index];
            if let Some(stalled) = trial.stalled.take() {
                self.refute(stalled, &mut trial.case.chain)?;
            }
            if let Some(step) = cases_from(known, length, &trials) {
                return Ok(step);
            }
        }
        Err(ExplainError::TimedOut)
    }

    /// Extends `chain`, which stalled in `known`, until it reaches a contradiction.
    fn refute(
        &mut self,
        mut known: Knowledge,
        chain: &mut Vec<ProofStep>,
    ) -> Result<(), ExplainError> {
        loop {
            let step = self.split(&known, None)?;
            let applied = step.apply(&mut known);
            chain.push(step);
            if applied.is_err() || follow(&mut known, chain).is_err() {
                return Ok(());
            }
        }
    }
}

/// Whether `placement` is a whole ship of `solution`.
fn has_ship_at(solution: &Grid<Mark>, placement: Span) -> bool {
    placement.with_ring().all(|cell| {
        let is_ship = solution.get(cell).is_some_and(|mark| mark.is_ship());
        is_ship == placement.contains(cell)
    })
}
