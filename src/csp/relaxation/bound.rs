//! The Lagrangian bound: a proof that a subproblem has no solution, or none with some option.
//!
//! Put any price on each sum, and a price of at most 0 on each item. An option *earns* the prices
//! of its items, and those of its sums times its shares. A solution meets every total and uses no
//! item twice, so its options together earn at least what is *due*. They can't earn more than all
//! options whose earnings are above 0, which leaves a *slack*:
//!
//! ```text
//! due   = Σ price × total, over the sums  +  Σ price, over the items
//! slack = Σ max(earning, 0), over all options  -  due
//! ```
//!
//! With a slack below 0 there is no solution. Nor does any have an option whose earning is further
//! below 0 than the slack. That holds whatever the prices are, and the logarithms of the fit's
//! factors are good ones.
//!
//! # Example
//!
//! One option is left to choose, and two counts each need 2, but no option adds more than 2 to them
//! together. Price those counts at 1, and the group at -2.
//! No option earns more than 0, but 2 + 2 - 2 is due, so the slack is -2.

use super::matrix::Matrix;
use super::subproblem::Subproblem;
use super::system::System;

/// The logarithm of a normal number is within 710 of 0. This is far above the rounding in sums of
/// those, and far below a slack that matters.
const ROUNDING: f64 = 1e-4;

/// Keeps a weight a normal number.
const MAX_LOG_WEIGHT: f64 = 600.0;

#[derive(Clone, Copy, Default)]
struct SumPrice {
    fitted: f64,
    /// What the bound adds to that.
    rise: f64,
}

pub(super) struct Bound {
    pub slack: f64,
    /// By column.
    earnings: Vec<f64>,
}

impl Bound {
    /// Also gives the columns that the `matrix` leaves out the weights that the factors now make.
    pub fn new(system: &System, matrix: &Matrix, subproblem: &mut Subproblem) -> Self {
        let mut item_prices = vec![0.0; system.item_count];
        let mut sum_prices = vec![SumPrice::default(); subproblem.totals.len()];
        let price = |factor: f64| if factor.is_normal() { factor.ln() } else { 0.0 };
        let mut earnings = vec![0.0; subproblem.open.len()];
        let mut due = 0.0;
        for (&item, users) in matrix.items.iter().zip(matrix.users.iter()) {
            let factor = subproblem.item_factors[item];
            if factor < 1.0 {
                item_prices[item] = price(factor);
                due += pay(users, item_prices[item], &mut earnings);
            }
        }
        let needy = || subproblem.totals.iter().enumerate().filter(|it| *it.1 > 0);
        for (sum, &total) in needy() {
            let price = price(subproblem.sum_factors[sum]);
            sum_prices[sum].fitted = price;
            due += f64::from(total) * pay(matrix.units.get(sum), price, &mut earnings);
            for term in matrix.multiples.get(sum) {
                earnings[term.column as usize] += f64::from(term.amount) * price;
            }
        }
        // Where every option in a sum earns below 0, a higher price adds only to what is due.
        for (sum, &total) in needy().filter(|&(sum, _)| matrix.multiples.get(sum).is_empty()) {
            let units = matrix.units.get(sum);
            let losses = units.iter().map(|&it| -earnings[it as usize]);
            if let Some(rise) = losses.reduce(f64::min).filter(|&it| it > 0.0) {
                sum_prices[sum].rise = rise;
                due += f64::from(total) * pay(units, rise, &mut earnings);
            }
        }
        for &column in &matrix.light {
            let option = subproblem.open[column as usize] as usize;
            let items = system.items.get(option).iter();
            let mut fitted: f64 = items.map(|&it| item_prices[it as usize]).sum();
            let mut rise = 0.0;
            for share in system.shares.get(option) {
                let price = sum_prices[share.count as usize];
                fitted += f64::from(share.amount) * price.fitted;
                rise += f64::from(share.amount) * price.rise;
            }
            earnings[column as usize] = fitted + rise;
            subproblem.weights[column as usize] =
                fitted.clamp(-MAX_LOG_WEIGHT, MAX_LOG_WEIGHT).exp();
        }
        let most: f64 = earnings.iter().map(|it| it.max(0.0)).sum();
        Self {
            slack: most - due + ROUNDING,
            earnings,
        }
    }

    pub fn allows(&self, column: usize) -> bool {
        -self.earnings[column] <= self.slack
    }
}

/// Returns `price`.
fn pay(columns: &[u32], price: f64, earnings: &mut [f64]) -> f64 {
    for &column in columns {
        earnings[column as usize] += price;
    }
    price
}
