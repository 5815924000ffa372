//! The fleets that the opponent may have.
//!
//! Under draft rules the prior is that each pick is made at random among the ships that still fit
//! the budget. A fleet's layouts share its chance, so that many small ships, with their many more
//! layouts, don't swamp the rest.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::game::{HitReport, Rules, SinkingReport};
use crate::seed::stream_rng;
use crate::solver::inference::Inference;

/// Unlikelier fleets than these are left out.
const MOST_FLEETS: usize = 256;
const WORK_PER_FLEET: u64 = 3_000_000;

pub(super) struct Fleet {
    /// The type of each ship.
    pub kinds: Vec<usize>,
    /// The prior chance of each of its layouts, up to a factor that all fleets share.
    pub layout_weight: f64,
}

pub(super) fn possible(rules: &Rules) -> Arc<[Fleet]> {
    /// The draft rules last asked about: weighing their fleets takes longer than a fast move.
    static LATEST: Mutex<Option<(Rules, Arc<[Fleet]>)>> = Mutex::new(None);
    let Some(budget) = rules.draft_budget() else {
        return Arc::new([Fleet {
            kinds: rules.fleet(),
            layout_weight: 1.0,
        }]);
    };
    if let Some((_, fleets)) = LATEST
        .lock()
        .ok()
        .and_then(|latest| latest.clone())
        .filter(|(known, _)| known == rules)
    {
        return fleets;
    }
    let fleets: Arc<[Fleet]> = drafts(rules, budget)
        .into_iter()
        .filter_map(|(kinds, chance)| weigh(rules, kinds, chance))
        .collect();
    if let Ok(mut latest) = LATEST.lock() {
        *latest = Some((rules.clone(), Arc::clone(&fleets)));
    }
    fleets
}

fn weigh(rules: &Rules, kinds: Vec<usize>, chance: f64) -> Option<Fleet> {
    let layouts = Inference::new(&rules.empty_board(&kinds), WORK_PER_FLEET)
        .estimate(WORK_PER_FLEET, &mut stream_rng(0, 0))
        .layouts;
    (layouts > 0.0).then(|| Fleet {
        kinds,
        layout_weight: chance / layouts,
    })
}

/// Each fleet that spends `budget`, with its chance.
fn drafts(rules: &Rules, budget: usize) -> Vec<(Vec<usize>, f64)> {
    // Types of one shape are one type, where no report could tell them apart.
    let names_types = rules.hit_reports() == HitReport::Type
        || rules.sinking_reports() == SinkingReport::Type
        || rules.scans() > 0;
    let ships = rules.ships();
    let stand_in = |kind: usize| {
        ships
            .iter()
            .position(|class| !names_types && class.shape == ships[kind].shape)
            .unwrap_or(kind)
    };
    let mut by_budget = vec![BTreeMap::<Vec<usize>, f64>::new(); budget + 1];
    by_budget[budget].insert(Vec::new(), 1.0);
    let mut finished = Vec::new();
    for left in (0..=budget).rev() {
        let picks: Vec<usize> = rules.affordable(left).collect();
        for (fleet, chance) in likeliest(std::mem::take(&mut by_budget[left]).into_iter().collect())
        {
            for &pick in &picks {
                let mut larger = [&fleet[..], &[stand_in(pick)]].concat();
                larger.sort_unstable();
                *by_budget[left - ships[pick].shape.area()]
                    .entry(larger)
                    .or_default() += chance / picks.len() as f64;
            }
            finished.extend(picks.is_empty().then_some((fleet, chance)));
        }
    }
    likeliest(finished)
}

fn likeliest(mut fleets: Vec<(Vec<usize>, f64)>) -> Vec<(Vec<usize>, f64)> {
    fleets.sort_by(|a, b| b.1.total_cmp(&a.1));
    fleets.truncate(MOST_FLEETS);
    fleets
}
