//! The moved-ship model: the histories of a fleet whose ships may have moved, counted or drawn.
//!
//! An *epoch* is a stretch of time in which nothing moves. Between two epochs, one ship that is
//! afloat may move, and it takes its damage along. A *history* is a first layout and its moves. It
//! must agree with every epoch's evidence, and leave a ship afloat. A [`MoveModel`] weighs it for
//! each of several kinds of opponent `k`:
//!
//! ```text
//! weight = Σ over k of  timing[k] × Π over its moves of departure[k] × arrival[k]
//! ```
//!
//! A *plan* says which type moved when. Under it a moved ship is several *segments*, each of which
//! lies still for some epochs and must agree only with those, so a move is one more ship. If ships
//! could overlap, a plan's weight would be a sum over the paths of a small graph (`graph`). Its
//! histories are the paths without a clash.
//!
//! Plans are taken heaviest first, and handed to the toolkit's counter. It sweeps the one without
//! moves, and follows the paths of those that the budget allows. The rest are drawn from together,
//! so only their share of the weight adds to the margin (`summary`).
//!
//! # Example
//!
//! A row `A B C D` holds a ship of two cells and one of one, which may touch. In the first epoch
//! the long ship is hit at `A`, and `C` is a miss, so they lie at `AB` and `D`. Nothing is seen in
//! the second. Let `timing` be 1, `departure` be 3 if damaged, and `arrival` be 2 if on `C`, and
//! otherwise each is 1.
//!
//! ```text
//! plan          its histories                 clash       weight
//! no move       1                                         1
//! long moves    to AB 3 × 1, to BC 3 × 2      to CD       9
//! short moves   to C 1 × 2, to D 1 × 1        to A, B     3
//! ```
//!
//! A move to the same place is legal, and counts as one. A ship has moved with the chance 12/13,
//! and `C` holds one with the chance 8/13.

mod graph;
mod groups;
mod model;
mod pending;
mod plans;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod timeline;

use std::ops::RangeInclusive;

use graph::Graph;
pub use model::{Departure, MoveModel};
use plans::PlanList;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use summary::Summary;
pub use summary::{Histories, HistoryCount, HistoryError};
use tables::Tables;
pub use timeline::Timeline;

use super::counter::FleetCounter;
use super::marginals::Marginals;
use crate::Budget;
use crate::board::BitSet;
use crate::csp::counting::paths::{Drawer, MAX_ITEM_WORDS, Start, Tally, count_paths};

/// Without its plans nothing can be weighed, so they may take this many times the draws' work, up
/// to a cap that keeps their graph within about 100 MB.
const PLAN_WORK_FACTOR: u64 = 40;
const MAX_PLAN_WORK: u64 = 300_000_000;
/// A plan may take this many times its weight's share of the work to count. A lighter one adds so
/// little to the margin that it is better drawn.
const COUNTING_FAVOUR: f64 = 8.0;
/// Drawing stops early at this margin.
const NARROW_MARGIN: f64 = 0.0008;
/// It settles for this one if half of all the work would still leave more than [`WORTH_CHASING`].
const FAIR_MARGIN: f64 = 0.008;
const WORTH_CHASING: f64 = 0.001;
/// The draws' work is spent in this many rounds, and the margin is looked at after each long one.
const ROUNDS: u64 = 32;
const WORK_TO_LOOK: u64 = 2_000_000;

/// The plan without moves is swept within `budget`. The others get `work` for drawing, and a fifth
/// as much for counting. A light plan gets only a part of either: see [`COUNTING_FAVOUR`].
pub(in crate::solver) fn infer<const N: usize>(
    timeline: &Timeline,
    model: &dyn MoveModel<N>,
    budget: &Budget,
    work: u64,
    rng: &mut dyn Rng,
) -> Result<Histories<N>, HistoryError> {
    let tables = Tables::new(timeline).ok_or(HistoryError::NotFound)?;
    let mut graph = Graph::new(&tables, model);
    let plan_work = work.saturating_mul(PLAN_WORK_FACTOR).min(MAX_PLAN_WORK);
    let plan_budget = &mut budget.clone().ticks(plan_work);
    let plans = PlanList::new(&mut graph, plan_budget);
    let is_whole = !plans.is_cut_short;
    let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
    let summary = match tables.item_count.div_ceil(BitSet::WORD_BITS) {
        _ if plans.plans.is_empty() && is_whole => return Err(HistoryError::Impossible),
        ..=4 => weigh::<N, 4>(&graph, plans.plans, budget, work, rng),
        5..=MAX_ITEM_WORDS => weigh::<N, MAX_ITEM_WORDS>(&graph, plans.plans, budget, work, rng),
        _ => return Err(HistoryError::NotFound),
    };
    summary.finish(&graph, is_whole)
}

/// Whether there is proved to be no history with so many `moves`. It draws nothing, and each plan
/// must be counted within `budget`.
pub(crate) fn has_no_history(
    timeline: &Timeline,
    moves: RangeInclusive<usize>,
    budget: &Budget,
) -> bool {
    let Some(tables) = Tables::new(timeline) else {
        return false;
    };
    let model = AnyMoves {
        tables: &tables,
        moves,
    };
    let mut graph = Graph::new(&tables, &model);
    let PlanList {
        plans,
        is_cut_short,
    } = PlanList::new(&mut graph, &mut budget.clone().ticks(MAX_PLAN_WORK));
    let moved = plans.iter().filter(|plan| !plan.is_marked);
    let ticks = moved
        .map(Start::ticks_to_count)
        .fold(0, u64::saturating_add);
    if is_cut_short
        || ticks > budget.ticks_left()
        || tables.item_count > MAX_ITEM_WORDS * BitSet::WORD_BITS
    {
        return false;
    }
    let mut clashes = tables.clashes::<MAX_ITEM_WORDS>();
    let mut tally = Tally::new(&graph.paths);
    plans.iter().all(|plan| {
        if plan.is_marked {
            return count_unmoved(&graph, budget, budget.ticks_left())
                .is_some_and(|it| it.layouts == 0);
        }
        count_paths(&graph.paths, plan, &mut clashes, &mut tally);
        tally.all.solutions == 0.0
    })
}

/// Every history weighs 1, if it has so many `moves`.
struct AnyMoves<'a> {
    tables: &'a Tables<'a>,
    moves: RangeInclusive<usize>,
}

impl MoveModel<1> for AnyMoves<'_> {
    fn max_moves(&self) -> usize {
        *self.moves.end()
    }

    fn timing(&self, epochs: &[usize]) -> [f64; 1] {
        [self.moves.contains(&epochs.len()).into()]
    }

    fn departure(&self, _: &Departure) -> [f64; 1] {
        [1.0]
    }

    fn arrivals(&self, kind: usize, _: usize, _: &[bool]) -> Vec<[f64; 1]> {
        vec![[1.0]; self.tables.of_kind[kind].len()]
    }
}

fn weigh<const N: usize, const WORDS: usize>(
    graph: &Graph<N>,
    mut plans: Vec<Start<N>>,
    budget: &Budget,
    work: u64,
    rng: &mut Xoshiro256PlusPlus,
) -> Summary<N> {
    let total: f64 = plans.iter().map(|plan| plan.weight().total()).sum();
    let work_for = |plan: &Start<N>, work: u64| {
        let share = (COUNTING_FAVOUR * plan.weight().total() / total).min(1.0);
        (share * work as f64) as u64
    };
    let mut summary = Summary::new(Tally::new(&graph.paths));
    if let Some(index) = plans.iter().position(|plan| plan.is_marked)
        && let Some(count) =
            count_unmoved(graph, budget, work_for(&plans[index], budget.ticks_left()))
    {
        summary.add_unmoved(count, &plans.remove(index));
    }

    let mut clashes = graph.tables.clashes::<WORDS>();
    let counting_work = work / 5;
    let work_for_all = plans
        .iter()
        .map(Start::ticks_to_count)
        .fold(0, u64::saturating_add);
    let mut work_left = counting_work;
    plans.retain(|plan| {
        let is_affordable = work_for_all <= counting_work
            || plan.ticks_to_count() <= work_for(plan, counting_work).min(work_left);
        let is_counted = is_affordable && !budget.is_spent();
        if is_counted {
            work_left -= plan.ticks_to_count();
            count_paths(&graph.paths, plan, &mut clashes, &mut summary.tally);
        }
        !is_counted
    });

    if !plans.is_empty() {
        let mut drawer = Drawer::new(&graph.paths, &plans, clashes, work, rng);
        for round in 1..=ROUNDS {
            drawer.draw(work / ROUNDS, &mut summary.tally, rng);
            // Looking at the margin takes as long as a thousand draws.
            let is_due = work / ROUNDS >= WORK_TO_LOOK;
            if budget.is_spent() || is_due && is_enough(summary.margin(graph), round) {
                break;
            }
        }
    }
    summary
}

/// Whether more rounds than these are not worth their time.
fn is_enough(margin: f64, rounds: u64) -> bool {
    // A margin shrinks with the root of the draws.
    let half_way = margin * (2.0 * rounds as f64 / ROUNDS as f64).sqrt();
    let is_fair = margin <= FAIR_MARGIN && rounds >= ROUNDS / 16;
    margin <= NARROW_MARGIN || is_fair && half_way > WORTH_CHASING
}

fn count_unmoved<const N: usize>(
    graph: &Graph<N>,
    budget: &Budget,
    work: u64,
) -> Option<Marginals> {
    /// Enough for a few ships, so that their count is reported however unlikely the plan.
    const MIN_WORK: u64 = 1_000_000;
    let work = work.max(MIN_WORK).min(budget.ticks_left());
    let problem = graph.tables.timeline.if_still();
    let count = FleetCounter::new(&problem, work).count(budget.clone().ticks(work));
    count.ok()
}
