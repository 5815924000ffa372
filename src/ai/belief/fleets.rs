//! The prior on which fleet the opponent has.
//!
//! Under draft rules it is that each pick is made at random among the ships that still fit the
//! budget. A fleet's layouts share its chance, so that many small ships, with their many more
//! layouts, don't swamp the rest.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::Budget;
use crate::game::{HitReport, Rules, SinkingReport};
use crate::order::Arrange;
use crate::seed::stream_rng;
use crate::solver::Solver;

/// Only this many of the likeliest fleets are kept.
pub(super) const MAX_FLEETS: usize = 256;
/// For estimating a fleet's layouts on the empty board.
const WORK_PER_FLEET: u64 = 30_000;

pub(super) struct PossibleFleet {
    /// The type of each ship.
    pub kinds: Vec<usize>,
    /// The prior chance of each of its layouts, up to a factor that all fleets share.
    pub layout_weight: f64,
}

/// The picks made so far, in order of type, and the chance of making them.
struct Draft {
    kinds: Vec<usize>,
    chance: f64,
}

struct CachedFleets {
    rules: Rules,
    fleets: Arc<[PossibleFleet]>,
}

/// For the draft rules last asked about: weighing their fleets takes longer than a fast move.
static CACHE: Mutex<Option<CachedFleets>> = Mutex::new(None);

pub(super) fn possible(rules: &Rules) -> Arc<[PossibleFleet]> {
    let Some(budget) = rules.draft_budget() else {
        return Arc::new([PossibleFleet {
            kinds: rules.fleet(),
            layout_weight: 1.0,
        }]);
    };
    if let Ok(cache) = CACHE.lock()
        && let Some(cached) = &*cache
        && cached.rules == *rules
    {
        return Arc::clone(&cached.fleets);
    }
    let drafts = finished_drafts(rules, budget).into_iter();
    let fleets = drafts.filter_map(|draft| weigh(rules, draft)).collect();
    if let Ok(mut cache) = CACHE.lock() {
        *cache = Some(CachedFleets {
            rules: rules.clone(),
            fleets: Arc::clone(&fleets),
        });
    }
    fleets
}

/// `None` if no layout of the fleet was found.
fn weigh(rules: &Rules, draft: Draft) -> Option<PossibleFleet> {
    let solver = Solver::default().budget(Budget::default().work(WORK_PER_FLEET));
    let problem = rules.empty_board(&draft.kinds);
    let estimate = solver.estimate(&problem, WORK_PER_FLEET, &mut stream_rng(0, 0));
    let layouts = estimate.layouts;
    (layouts > 0.0).then(|| PossibleFleet {
        kinds: draft.kinds,
        layout_weight: draft.chance / layouts,
    })
}

/// The likeliest ways to spend `budget` until no ship is affordable.
fn finished_drafts(rules: &Rules, budget: usize) -> Vec<Draft> {
    // For each budget left, the chance of each set of picks that leaves it.
    let mut by_budget = vec![BTreeMap::<Vec<usize>, f64>::new(); budget + 1];
    by_budget[budget].insert(Vec::new(), 1.0);
    let mut finished = Vec::new();
    for left in (0..=budget).rev() {
        let picks: Vec<usize> = rules.affordable(left).collect();
        let drafts = std::mem::take(&mut by_budget[left]).into_iter();
        let drafts = drafts.map(|(kinds, chance)| Draft { kinds, chance });
        let drafts = likeliest(drafts.collect());
        if picks.is_empty() {
            finished.extend(drafts);
            continue;
        }
        for draft in drafts {
            for &pick in &picks {
                let mut kinds = draft.kinds.clone();
                kinds.push(stand_in(rules, pick));
                kinds.sort_unstable();
                let then_left = left - rules.area(pick);
                *by_budget[then_left].entry(kinds).or_default() +=
                    draft.chance / picks.len() as f64;
            }
        }
    }
    likeliest(finished)
}

/// The first type that no report could tell from `kind`.
fn stand_in(rules: &Rules, kind: usize) -> usize {
    let names_types = rules.hit_reports() == HitReport::Type
        || rules.sinking_reports() == SinkingReport::Type
        || rules.scans() > 0;
    if names_types {
        return kind;
    }
    let shape = &rules.ships()[kind].shape;
    let mut classes = rules.ships().iter();
    classes.position(|it| it.shape == *shape).unwrap_or(kind)
}

fn likeliest(mut drafts: Vec<Draft>) -> Vec<Draft> {
    drafts.arrange_by(|a, b| b.chance.total_cmp(&a.chance));
    drafts.truncate(MAX_FLEETS);
    drafts
}
