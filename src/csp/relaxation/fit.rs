//! The weights of greatest entropy, by iterative proportional fitting.
//!
//! Each rule in turn scales the weights in it until it holds. That spoils the others a little, and
//! less in each round. If no weights meet them all, the factors grow without end instead, in just
//! the proportions that `bound` needs to prove it.
//!
//! This only steers the search and suggests proofs, so nothing here needs to be right.

use super::matrix::{Matrix, Term};
use super::subproblem::Subproblem;

/// Going this much too far each time takes fewer rounds (successive over-relaxation).
const OVERSHOOT: f64 = 1.5;

impl Matrix {
    pub fn fit(&self, subproblem: &mut Subproblem, rounds: usize) {
        let weights = &mut subproblem.weights[..];
        for _ in 0..rounds {
            for (&item, users) in self.items.iter().zip(self.users.iter()) {
                fit_item(users, &mut subproblem.item_factors[item], weights);
            }
            for (sum, &total) in subproblem.totals.iter().enumerate() {
                if total > 0 {
                    let (units, multiples) = (self.units.get(sum), self.multiples.get(sum));
                    subproblem.sum_factors[sum] *= fit_sum(units, multiples, total, weights);
                }
            }
        }
    }
}

fn fit_item(users: &[u32], factor: &mut f64, weights: &mut [f64]) {
    let load = add_up(users, weights);
    if load > 1.0 || *factor < 1.0 {
        // The division doesn't wait for the load.
        let most = factor.recip();
        let change = change((1.0 - load) / load.min(1.0)).min(most);
        *factor = if change == most {
            1.0
        } else {
            *factor * change
        };
        scale(users, change, weights);
    }
}

/// Multiplies each weight by a change to the power of its share. One step of Newton's method gives
/// the change, which is returned.
fn fit_sum(units: &[u32], multiples: &[Term], total: i32, weights: &mut [f64]) -> f64 {
    let mut found = add_up(units, weights);
    let mut slope = found;
    for term in multiples {
        let part = weights[term.column as usize] * f64::from(term.amount);
        found += part;
        slope += part * f64::from(term.amount);
    }
    let total = f64::from(total);
    let change = change((total - found) * found / (found.min(total) * slope));
    scale(units, change, weights);
    if multiples.is_empty() {
        return change;
    }
    let mut powers = [1.0; 10];
    for exponent in 1..powers.len() {
        powers[exponent] = powers[exponent / 2] * powers[(exponent - 1) / 2] * change;
    }
    for term in multiples {
        weights[term.column as usize] *= match powers.get(term.amount as usize) {
            Some(&power) => power,
            None => high_power(change, term.amount),
        };
    }
    change
}

/// Inlined, it would be worked out for every term, needed or not.
#[cold]
#[inline(never)]
fn high_power(base: f64, exponent: i32) -> f64 {
    base.powi(exponent)
}

/// About `e` to the power of `shortfall`, with the overshoot, and between a half and 2.
fn change(shortfall: f64) -> f64 {
    let step = 1.0 + (OVERSHOOT * shortfall.abs()).min(1.0);
    if shortfall < 0.0 { 1.0 / step } else { step }
}

/// Four running sums, so that each addition needn't wait for the last.
fn add_up(columns: &[u32], weights: &[f64]) -> f64 {
    let (fours, rest) = columns.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        for (sum, &column) in sums.iter_mut().zip(four) {
            *sum += weights[column as usize];
        }
    }
    let rest: f64 = rest.iter().map(|&it| weights[it as usize]).sum();
    (sums[0] + sums[1]) + (sums[2] + sums[3]) + rest
}

/// Four at a time, as the loop itself would cost as much as its body.
fn scale(columns: &[u32], change: f64, weights: &mut [f64]) {
    let (fours, rest) = columns.as_chunks::<4>();
    let mut scale_one = |&column: &u32| weights[column as usize] *= change;
    for four in fours {
        four.iter().for_each(&mut scale_one);
    }
    rest.iter().for_each(scale_one);
}
