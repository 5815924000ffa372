//! A forecast of the number of states at each step, made before the sweep starts.
//!
//! After a step, each option that has begun and isn't over leaves a *tail* of live items. The item
//! of a tail that expires first is its *head*, and the heads lie in a line along the frontier. The
//! forecast takes two tails as compatible unless they overlap on that line. With a variable for
//! each ship type, the sets of tails before each head are then the terms of a polynomial:
//!
//! ```text
//! P(next head) += P(head)        P(first head past a tail) += P(the tail's head) × x[its type]
//! ```
//!
//! Each term makes a state with every fleet that has at least its ships. That is seldom out by more
//! than a few times, and the sweep corrects it by the steps that it has taken.

use itertools::Itertools;

use super::quotas::Quota;
use super::schedule::Schedule;
use crate::solver::inference::exact_cover::{ExactCover, Item};

/// One step in so many is forecast, and stands for those after it.
const STRIDE: usize = 7;
/// With more fleets than this, every step is forecast alike.
const MAX_FLEETS: usize = 1024;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Tail {
    /// Each after its last step, in order.
    items: Vec<(usize, Item)>,
    option: usize,
}

/// `ships` has a quota for each type.
pub(super) fn forecast(cover: &ExactCover, schedule: &Schedule, ships: &[Quota]) -> Vec<f64> {
    let steps = schedule.steps.len();
    let fleets = ships
        .iter()
        .fold(1, |fleets: usize, it| fleets.saturating_mul(it.total + 1));
    if fleets > MAX_FLEETS {
        return vec![1.0; steps];
    }
    let with_expiry = |&item: &Item| Some((schedule.lifetimes[usize::from(item)]?.last, item));
    let mut begun = Vec::new();
    let mut forecast = Vec::new();
    for (step, options) in schedule.steps.iter().enumerate() {
        begun.extend(options.iter().map(|&option| {
            Tail {
                items: cover.options[option]
                    .items
                    .iter()
                    .filter_map(with_expiry)
                    .sorted()
                    .collect(),
                option,
            }
        }));
        if step % STRIDE == 0 {
            begun.retain_mut(|tail| {
                tail.items.retain(|&(last_step, _)| last_step > step);
                !tail.items.is_empty()
            });
            forecast.extend([states(&begun, cover, ships, fleets); STRIDE]);
        }
    }
    forecast.truncate(steps);
    forecast
}

fn states(begun: &[Tail], cover: &ExactCover, ships: &[Quota], fleets: usize) -> f64 {
    // A fleet's number has a digit for each type.
    let place_value = |kind: usize| {
        ships[..kind]
            .iter()
            .map(|it| it.total + 1)
            .product::<usize>()
    };
    let digits = (0..ships.len()).map(|kind| (place_value(kind), ships[kind].total + 1));
    let digits = digits.collect_vec();
    let spare =
        |fleet: usize, kind: usize| digits[kind].1 - 1 - fleet / digits[kind].0 % digits[kind].1;

    // Of the options with one tail, the first is of the smallest type in most fleets.
    let tails = begun
        .iter()
        .sorted_unstable()
        .dedup_by(|a, b| a.items == b.items)
        .collect_vec();
    let heads = tails.iter().map(|tail| tail.items[0]).dedup().collect_vec();
    let mut before = vec![vec![0.0; fleets]; heads.len() + 1];
    before[0][0] = 1.0;
    for (head, rivals) in tails.chunk_by(|a, b| a.items[0] == b.items[0]).enumerate() {
        let terms = std::mem::take(&mut before[head]);
        for (next, term) in before[head + 1].iter_mut().zip(&terms) {
            *next += term;
        }
        let shape = |tail: &&Tail| {
            let kind = cover.kind(tail.option);
            let covered = heads[head..]
                .iter()
                .take_while(|it| tail.items.contains(it));
            (ships[kind].shares[tail.option] > 0).then(|| (kind, head + covered.count()))
        };
        for (tails, (kind, past)) in rivals.iter().filter_map(shape).sorted().dedup_with_count() {
            for fleet in (0..fleets).filter(|&fleet| terms[fleet] > 0.0 && spare(fleet, kind) > 0) {
                before[past][fleet + digits[kind].0] += terms[fleet] * tails as f64;
            }
        }
    }
    let terms = &before[heads.len()];
    let larger_fleets = |fleet| (0..ships.len()).map(move |kind| spare(fleet, kind) as f64 + 1.0);
    let states = terms
        .iter()
        .enumerate()
        .map(|(fleet, sets)| sets * larger_fleets(fleet).product::<f64>());
    states.sum()
}
