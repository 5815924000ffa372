//! A forecast of the number of states at each step, made before the sweep starts.
//!
//! After a step, each option that has begun and isn't over leaves a *tail* of live items. The item
//! of a tail that expires first is its *head*, and the heads lie in a line along the frontier. The
//! forecast takes two tails as compatible unless they overlap on that line. With a variable for
//! each group, the sets of tails before each head are then the terms of a polynomial:
//!
//! ```text
//! P(next head) += P(head)        P(first head past a tail) += P(the tail's head) × x[its group]
//! ```
//!
//! Each term makes a state with every *tally*, or number chosen from each group, that has at least
//! its options. That is seldom out by more than a few times, and the sweep corrects it by the steps
//! that it has taken.

use itertools::Itertools;

use super::quotas::Quota;
use super::schedule::Schedule;
use crate::csp::cover::{Cover, Item};

/// One step in so many is forecast, and stands for those after it.
const STRIDE: usize = 7;
/// With more tallies than this, every step is forecast alike.
const MAX_TALLIES: usize = 1024;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Tail {
    /// Each after its last step, in order.
    items: Vec<(usize, Item)>,
    option: usize,
}

/// `quotas` has a quota for each group.
pub(super) fn forecast(cover: &Cover, schedule: &Schedule, quotas: &[Quota]) -> Vec<f64> {
    let steps = schedule.steps.len();
    let tallies = quotas
        .iter()
        .fold(1, |tallies: usize, it| tallies.saturating_mul(it.total + 1));
    if tallies > MAX_TALLIES {
        return vec![1.0; steps];
    }
    let with_expiry = |&item: &Item| Some((schedule.lifetimes[item as usize]?.last, item));
    let mut begun = Vec::new();
    let mut forecast = Vec::new();
    for (step, options) in schedule.steps.iter().enumerate() {
        begun.extend(options.iter().map(|&option| {
            Tail {
                items: cover
                    .items
                    .get(option)
                    .iter()
                    .filter_map(with_expiry)
                    .sorted_unstable()
                    .collect(),
                option,
            }
        }));
        if step % STRIDE == 0 {
            begun.retain_mut(|tail| {
                tail.items.retain(|&(last_step, _)| last_step > step);
                !tail.items.is_empty()
            });
            forecast.extend([states(&begun, cover, quotas, tallies); STRIDE]);
        }
    }
    forecast.truncate(steps);
    forecast
}

fn states(begun: &[Tail], cover: &Cover, quotas: &[Quota], tallies: usize) -> f64 {
    // A tally's number has a digit for each group.
    let digits = quotas.iter().scan(1, |place_value, quota| {
        let base = quota.total + 1;
        Some((std::mem::replace(place_value, *place_value * base), base))
    });
    let digits = digits.collect_vec();
    let spare = |tally: usize, group: usize| {
        digits[group].1 - 1 - tally / digits[group].0 % digits[group].1
    };

    // Of the options with one tail, the first is of the smallest group in most tallies.
    let tails = begun
        .iter()
        .sorted_unstable()
        .dedup_by(|a, b| a.items == b.items)
        .collect_vec();
    let heads = tails.iter().map(|tail| tail.items[0]).dedup().collect_vec();
    let mut before = vec![vec![0.0; tallies]; heads.len() + 1];
    before[0][0] = 1.0;
    for (head, rivals) in tails.chunk_by(|a, b| a.items[0] == b.items[0]).enumerate() {
        let terms = std::mem::take(&mut before[head]);
        for (next, term) in before[head + 1].iter_mut().zip(&terms) {
            *next += term;
        }
        let shape = |tail: &&Tail| {
            let group = cover.group(tail.option);
            let covered = heads[head..]
                .iter()
                .take_while(|it| tail.items.contains(it));
            (quotas[group].shares[tail.option] > 0).then(|| (group, head + covered.count()))
        };
        for (tails, (group, past)) in rivals
            .iter()
            .filter_map(shape)
            .sorted_unstable()
            .dedup_with_count()
        {
            for tally in (0..tallies).filter(|&tally| terms[tally] > 0.0 && spare(tally, group) > 0)
            {
                before[past][tally + digits[group].0] += terms[tally] * tails as f64;
            }
        }
    }
    let terms = &before[heads.len()];
    let larger_tallies =
        |tally| (0..quotas.len()).map(move |group| spare(tally, group) as f64 + 1.0);
    let states = terms
        .iter()
        .enumerate()
        .map(|(tally, sets)| sets * larger_tallies(tally).product::<f64>());
    states.sum()
}
