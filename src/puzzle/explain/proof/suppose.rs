//! Flat suppositions: those that the rules alone lead to a contradiction. One is about a cell, or
//! about where the ships of one type lie.

use itertools::Itertools;

use super::chain::{Case, ProofStep, Remainder, follow};
use super::shorten::shorten_each;
use crate::Limit;
use crate::board::Grid;
use crate::order::InOrder;
use crate::puzzle::Mark;
use crate::puzzle::explain::grid::{Decision, FleetStatus, Kind, Knowledge, is_progress};

/// How many suppositions are shortened, to see which becomes the cheapest of all.
const SUPPOSITIONS_COMPARED: usize = 10;
/// A bent ship may have hundreds of places, and a short supposition rules out only a few.
const MAX_BENT_CASES: usize = 24;

/// The cheapest flat supposition about any cell, or any type but submarines. A `solution` only saves
/// following the claims that are true.
pub(crate) fn flat_supposition(
    known: &Knowledge,
    solution: Option<&Grid<Mark>>,
) -> Result<Option<ProofStep>, Limit> {
    let may_be_false =
        |it: &Decision| solution.is_none_or(|grid| it.is_ship != grid[it.cell].is_ship());
    let mut candidates = refute_each(known, claims(known).filter(may_be_false))?;
    let fleet = FleetStatus::of(known);
    for kind in tightest_kinds(known) {
        if kind.length > 1 && (known.is_straight() || fleet.viable.count(kind) <= MAX_BENT_CASES) {
            let trials = try_placements(known, kind)?;
            candidates.extend(cases_from(known, kind, &trials));
        }
    }
    Ok(cheapest(known, candidates, SUPPOSITIONS_COMPARED))
}

/// Ship comes first, as it has more consequences.
pub(crate) fn claims(known: &Knowledge) -> impl Iterator<Item = Decision> {
    let ship = known.open_cells().map(Decision::ship);
    ship.chain(known.open_cells().map(Decision::water))
}

/// A flat supposition for each of `claims` that the rules refute.
pub(crate) fn refute_each(
    known: &Knowledge,
    claims: impl Iterator<Item = Decision>,
) -> Result<Vec<ProofStep>, Limit> {
    let mut suppositions = Vec::new();
    // What holds where the rules stalled leads to no contradiction itself.
    let mut stalls: Vec<Knowledge> = Vec::new();
    for supposed in claims {
        known.check_budget()?;
        if stalls.iter().any(|stall| stall.has(supposed)) {
            continue;
        }
        let mut chain = Vec::new();
        let mut state = known.supposing(supposed);
        match follow(&mut state, &mut chain) {
            Ok(()) => stalls.push(state),
            Err(_) => suppositions.push(ProofStep::Suppose { supposed, chain }),
        }
    }
    Ok(suppositions)
}

/// The candidate that asks least of a person for what it lets the rules decide. A short one beats
/// any that isn't. Shortening is slow, so only the `compared` that look cheapest get it.
pub(crate) fn cheapest(
    known: &Knowledge,
    candidates: Vec<ProofStep>,
    compared: usize,
) -> Option<ProofStep> {
    let offers = candidates.into_iter().map(|step| Offer {
        decided: known.open_count() - open_cells_after(known, &step),
        step,
    });
    let by_price = |a: &Offer, b: &Offer| a.price().total_cmp(&b.price());
    let mut shortlist = offers.k_smallest_by(compared, by_price).collect_vec();
    for offer in &mut shortlist {
        shorten_each(known, std::slice::from_mut(&mut offer.step));
    }
    let short_first = |a: &Offer, b: &Offer| b.step.is_short().cmp(&a.step.is_short());
    let best = (shortlist.into_iter()).min_by(|a, b| short_first(a, b).then(by_price(a, b)));
    Some(best?.step)
}

/// A supposition, and how many cells it and then the rules decide.
struct Offer {
    step: ProofStep,
    decided: usize,
}

impl Offer {
    /// With the root, four times the progress is worth twice the effort.
    fn price(&self) -> f64 {
        self.step.effort() as f64 / (self.decided as f64).sqrt()
    }
}

/// How many cells are open after `step` and then the rules; none if they reach a contradiction.
fn open_cells_after(known: &Knowledge, step: &ProofStep) -> usize {
    let mut after = known.clone();
    if step.apply_on_trust(&mut after).is_err() || follow(&mut after, &mut Vec::new()).is_err() {
        return 0;
    }
    after.open_count()
}

/// The types that have ships left, with the fewest placements to spare for their size first.
pub(crate) fn tightest_kinds(known: &Knowledge) -> Vec<Kind> {
    let fleet = FleetStatus::of(known);
    let slack = |kind: Kind| {
        let spare = fleet.viable.count(kind) as f64 - fleet.left_of(kind) as f64;
        spare / (kind.length * kind.length) as f64
    };
    let tighter = |a: &Kind, b: &Kind| slack(*a).total_cmp(&slack(*b)).then(a.cmp(b));
    fleet.kinds_left().in_order_by(tighter).collect()
}

/// Where putting a ship at one placement has led so far.
pub(crate) struct Trial<'a> {
    pub case: Case,
    /// The state in which the chain stalled. `None` once it has reached a contradiction.
    pub stalled: Option<Knowledge<'a>>,
}

/// Follows each viable placement for `kind` as far as the rules go.
pub(crate) fn try_placements<'a>(
    known: &Knowledge<'a>,
    kind: Kind,
) -> Result<Vec<Trial<'a>>, Limit> {
    let mut trials = Vec::new();
    for placement in FleetStatus::of(known).viable.of(known, kind) {
        known.check_budget()?;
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
pub(crate) fn cases_from(known: &Knowledge, kind: Kind, trials: &[Trial]) -> Option<ProofStep> {
    let refuted = trials.iter().filter(|trial| trial.stalled.is_none());
    let cases = refuted.map(|trial| trial.case.clone()).collect_vec();
    let outcome = Remainder::after(known, kind, &cases).outcome;
    is_progress(&outcome).then_some(ProofStep::Cases { kind, cases })
}
