//! The cases that a belief is a mixture of, each weighed against the evidence.
//!
//! There is one for each fleet that the opponent may have. By Bayes' rule its weight is the prior
//! chance of all its layouts, or histories, that agree with the evidence.

use rand::Rng;

use super::effort::Effort;
use super::evidence::Evidence;
use super::fleets;
use super::move_prior::{BySuspect, MovePrior};
use crate::Budget;
use crate::ai::defence::{SUSPECTS, Suspect};
use crate::board::{CellSet, Grid};
use crate::model::ProblemError;
use crate::solver::{Basis, Estimate, HistoryError, Marginal, Marginals, Solver};

/// The most memory that a count within a move may take.
const MAX_BYTES: u64 = 215_000_000;
/// The chance that some cell is further from the truth than a margin says.
const RISK: f64 = 0.05;
/// Where a whole game has too many plans of moves to weigh, these many last epochs are tried.
const FEW_EPOCHS: usize = 3;

/// One case of the mixture.
#[derive(Default)]
pub(super) struct Component {
    /// The weight of all that agrees with the evidence, up to a factor that the fleets share.
    pub weight: f64,
    pub marginals: Vec<Marginal>,
    /// Whether those say which parts are damaged. If not, it is the parts on cells that were hit.
    pub tracks_damage: bool,
    /// The chance that a ship has moved.
    pub moved: f64,
    /// The chance of each way of moving.
    pub suspects: BySuspect,
    /// The share of the weight that was counted.
    pub counted: f64,
    pub margin: f64,
    pub is_from_search: bool,
    /// The cells that are proved to be ship, and water.
    pub ship: CellSet,
    pub water: CellSet,
    /// If everything was counted.
    pub count: Option<Count>,
    /// If the case that nothing moved was counted.
    pub unmoved: Option<Marginals>,
    /// About how many layouts there are, if nothing can have moved.
    pub layouts: Option<f64>,
}

/// How many layouts or histories there are, and how many cover each cell.
#[derive(Clone, Debug)]
pub(super) struct Count {
    pub all: u128,
    pub with_ship: Grid<u128>,
}

impl From<Estimate> for Component {
    fn from(estimate: Estimate) -> Self {
        let draws = estimate.draws();
        let is_from_search = matches!(estimate.basis, Basis::Searched);
        let unmoved = match estimate.basis {
            Basis::Counted(count) => Some(count),
            _ => None,
        };
        Self {
            weight: estimate.layouts,
            marginals: estimate.marginals,
            counted: f64::from(unmoved.is_some()),
            // Until it is scaled for the number of cells.
            margin: draws.sqrt().recip(),
            is_from_search,
            ship: estimate.certain.ship,
            water: estimate.certain.water,
            count: unmoved.as_ref().map(|it| Count {
                all: it.layouts,
                with_ship: it.with_ship.clone(),
            }),
            unmoved,
            layouts: (!is_from_search).then_some(estimate.layouts),
            ..Self::default()
        }
    }
}

/// A component for each fleet that the evidence doesn't rule out. One in which nothing was found
/// has no weight.
pub(super) fn components(
    evidence: Evidence,
    suspects: &[Suspect; SUSPECTS],
    effort: Effort,
    rng: &mut dyn Rng,
) -> Result<Vec<Component>, ProblemError> {
    let fleets = fleets::possible(evidence.rules);
    let mut components = Vec::new();
    for fleet in fleets.iter() {
        let mut component = infer(evidence, &fleet.kinds, suspects, effort, fleets.len(), rng)?;
        // With so many special actions, forgetting the early ones is better than knowing nothing.
        for epochs in [FEW_EPOCHS, 1] {
            if component.as_ref().is_some_and(|it| it.weight == 0.0)
                && evidence.may_have_moved()
                && let Some(latest) = evidence.latest(epochs)
            {
                component =
                    infer(latest, &fleet.kinds, suspects, effort, fleets.len(), rng)?.map(guess);
            }
        }
        components.extend(component.map(|component| Component {
            weight: fleet.layout_weight * component.weight,
            ..component
        }));
    }
    Ok(components)
}

/// `component` as what it is if some evidence was forgotten: a guess, with no margin.
fn guess(component: Component) -> Component {
    Component {
        weight: component.weight,
        marginals: component.marginals,
        tracks_damage: true,
        moved: component.moved,
        suspects: component.suspects,
        margin: 1.0,
        is_from_search: component.is_from_search,
        ..Component::default()
    }
}

/// `None` if the evidence is impossible for `fleet`, which shares the effort equally with the rest
/// of so many `fleets`.
fn infer(
    evidence: Evidence,
    fleet: &[usize],
    suspects: &[Suspect; SUSPECTS],
    effort: Effort,
    fleets: usize,
    rng: &mut dyn Rng,
) -> Result<Option<Component>, ProblemError> {
    let allowance = effort.allowance_under(evidence.rules);
    let share = |work| work / fleets as u64;
    let budget = Budget::default()
        .work(share(allowance.counting))
        .memory(MAX_BYTES)
        .second_core();
    let solver = Solver::default().budget(budget);
    let prior = MovePrior::new(evidence, fleet, suspects);
    if !evidence.may_have_moved() {
        let estimate = solver.estimate(&evidence.if_still(fleet)?, share(allowance.drawing), rng);
        let mut component = Component::from(estimate);
        // Hoeffding's bound for all cells at once: √(ln(2 × cells / risk) / (2 × draws)).
        let cells = evidence.rules.size().area() as f64;
        component.margin *= ((2.0 * cells / RISK).ln() / 2.0).sqrt();
        component.moved = prior.opening_move_chance();
        let still: f64 = prior.still_weights().iter().sum();
        component.suspects = prior.still_weights().map(|it| it / still);
        let has_no_layout = component.count.as_ref().is_some_and(|it| it.all == 0);
        return Ok((!has_no_layout && still > 0.0).then_some(component));
    }
    let timeline = evidence.timeline(fleet)?;
    let histories = match solver.histories(&timeline, &prior, share(allowance.moves), rng) {
        Ok(histories) => histories,
        Err(HistoryError::Impossible) => return Ok(None),
        Err(_) => return Ok(Some(Component::default())),
    };
    let count = histories.count.map(|count| Count {
        all: count.histories,
        with_ship: count.with_ship,
    });
    let always_covered = count.iter().flat_map(|count| {
        let cells = count.with_ship.iter();
        cells.filter_map(|(cell, &it)| (it == count.all).then_some(cell))
    });
    Ok(Some(Component {
        weight: histories.weight,
        marginals: histories.marginals,
        tracks_damage: true,
        moved: 1.0 - (1.0 - histories.moved) * (1.0 - prior.opening_move_chance()),
        suspects: histories.opponents,
        counted: histories.counted,
        margin: histories.margin,
        is_from_search: false,
        ship: always_covered.collect(),
        water: histories.water,
        count,
        unmoved: histories.unmoved,
        layouts: None,
    }))
}
