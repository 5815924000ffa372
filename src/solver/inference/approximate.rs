//! Chances for a problem that can't be counted: draws first, and search for what they leave open.
//!
//! A cell that no draw covered may still be possible, so SAT is asked. If no draw succeeded at all,
//! the layouts that SAT finds, each carried on by a random walk, stand in for them.

use std::collections::{BTreeMap, HashSet};

use rand::Rng;

use super::backbone::Backbone;
use super::counter::FleetCounter;
use super::estimate::{Basis, Estimate, Marginal};
use super::marginals::Marginals;
use crate::Budget;
use crate::board::Grid;
use crate::csp::Tuning;
use crate::model::{Layout, Problem, Ship};
use crate::solver::run::Search;
use crate::solver::sat::SatOracle;

/// Fewer ticks than this don't pay for a formula, unless there is nothing else to go on.
const MIN_TICKS_FOR_PROOFS: u64 = 20_000_000;
/// What a search gets where no draw succeeded, whatever the work.
const MIN_SEARCH_TICKS: u64 = 500_000_000;
/// For trying one step of the walk.
const TICKS_PER_TRY: u64 = 100;
/// The walk is looked at after this many tries for each ship.
const ROUNDS_PER_LAYOUT: usize = 4;
const MAX_WALKED_LAYOUTS: u64 = 20_000;
/// Nearer to 1 than this, a sum of chances may have been 1 before it was rounded.
const ROUNDING: f64 = 1e-9;

pub(super) fn estimate(
    problem: &Problem,
    counter: &FleetCounter,
    work: u64,
    budget: &Budget,
    rng: &mut dyn Rng,
) -> Estimate {
    let mut estimate = counter.estimate(work, rng);
    let mut backbone = Backbone::new(problem, estimate.certain.clone());
    if matches!(estimate.basis, Basis::NotFound) {
        return search(problem, counter, backbone, work, budget, rng);
    }
    let mut chances = Grid::filled(problem.size(), 0.0);
    for marginal in &estimate.marginals {
        for cell in problem.cells(marginal.ship) {
            chances[cell] += marginal.chance;
        }
    }
    for (cell, &chance) in chances.iter() {
        if chance > 0.0 {
            backbone.note(cell, true);
        }
        if chance < 1.0 - ROUNDING {
            backbone.note(cell, false);
        }
    }
    if backbone.is_settled() {
        backbone.certain.is_complete = true;
    } else if work >= MIN_TICKS_FOR_PROOFS
        && let Ok(mut oracle) =
            SatOracle::new(problem, &budget.clone().ticks(work), &Tuning::default())
    {
        // Whatever isn't proved in time stays uncertain.
        _ = backbone.settle(&mut |cell, is_ship| oracle.layout(Some((cell, is_ship))));
    }
    estimate.certain = backbone.certain;
    estimate
}

fn search(
    problem: &Problem,
    counter: &FleetCounter,
    mut backbone: Backbone,
    work: u64,
    budget: &Budget,
    rng: &mut dyn Rng,
) -> Estimate {
    let budget = budget.clone().ticks(work.max(MIN_SEARCH_TICKS));
    let has_layout = find_witnesses(problem, &mut backbone, &budget);
    if matches!(has_layout, Ok(false)) {
        return Marginals::new(problem, 0, BTreeMap::new()).into();
    }
    let Some(first) = backbone.witnesses.first() else {
        return Estimate::not_found();
    };
    let work_per_layout = TICKS_PER_TRY * (ROUNDS_PER_LAYOUT * first.ships().len().max(1)) as u64;
    let wanted = (work / work_per_layout).min(MAX_WALKED_LAYOUTS) as usize;
    let walk = counter.walk();
    let mut layouts = HashSet::<Layout>::new();
    for witness in &backbone.witnesses {
        let step = |layout: &Layout| Some(walk.wander(layout, ROUNDS_PER_LAYOUT, rng));
        let path = std::iter::successors(Some(witness.clone()), step);
        layouts.extend(path.take(1 + wanted / backbone.witnesses.len()));
    }
    let mut seen = BTreeMap::<Ship, f64>::new();
    for &ship in layouts.iter().flat_map(Layout::ships) {
        *seen.entry(ship).or_default() += 1.0;
    }
    let total = layouts.len() as f64;
    let marginals = seen.into_iter();
    Estimate {
        basis: Basis::Searched,
        layouts: total,
        marginals: marginals
            .map(|(ship, times)| Marginal::unmoved(ship, times / total))
            .collect(),
        certain: backbone.certain,
    }
}

/// Whether there is a layout. Asking for each cell both ways also makes the witnesses differ.
fn find_witnesses(problem: &Problem, backbone: &mut Backbone, budget: &Budget) -> Search<bool> {
    let mut oracle = SatOracle::new(problem, budget, &Tuning::default())?;
    let Some(first) = oracle.layout(None)? else {
        return Ok(false);
    };
    backbone.add_witness(first);
    backbone.settle(&mut |cell, is_ship| oracle.layout(Some((cell, is_ship))))?;
    Ok(true)
}
