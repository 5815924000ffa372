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

use super::matrix::{Matrix, Term};
use super::subproblem::Subproblem;
use super::system::System;

/// The logarithm of a normal number is within 710 of 0. This is far above the rounding in sums of
/// those, and far below a slack that matters.
const ROUNDING: f64 = 1e-4;

/// Keeps a weight a normal number.
const MAX_LOG_WEIGHT: f64 = 600.0;

#[derive(Clone, Copy, Default)]
struct Price {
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
        let mut item_prices = vec![Price::default(); system.item_count];
        let mut sum_prices = vec![Price::default(); subproblem.totals.len()];
        let price = |factor: f64| if factor.is_normal() { factor.ln() } else { 0.0 };
        let mut earnings = Earnings(vec![0.0; subproblem.open.len()]);
        let mut due = 0.0;
        let items = || matrix.items.iter().copied().zip(matrix.users.iter());
        let full = || items().filter(|&(item, _)| subproblem.item_factors[item] < 1.0);
        let needy = || subproblem.totals.iter().enumerate().filter(|it| *it.1 > 0);
        for (item, users) in full() {
            item_prices[item].fitted = price(subproblem.item_factors[item]);
            due += earnings.pay(users, &[], item_prices[item].fitted);
        }
        for (sum, &total) in needy() {
            let (units, multiples) = (matrix.units.get(sum), matrix.multiples.get(sum));
            sum_prices[sum].fitted = price(subproblem.sum_factors[sum]);
            due += f64::from(total) * earnings.pay(units, multiples, sum_prices[sum].fitted);
        }
        // Where every option in a rule earns below 0, a higher price adds only to what is due. Of
        // the orders tried, the groups first and the items last left the fewest nodes.
        for (sum, &total) in needy().rev() {
            let (units, multiples) = (matrix.units.get(sum), matrix.multiples.get(sum));
            if let Some(rise) = earnings.least_loss(units, multiples) {
                sum_prices[sum].rise = rise;
                due += f64::from(total) * earnings.pay(units, multiples, rise);
            }
        }
        for (item, users) in full() {
            if let Some(rise) = earnings.least_loss(users, &[]) {
                item_prices[item].rise = rise.min(-item_prices[item].fitted);
                due += earnings.pay(users, &[], item_prices[item].rise);
            }
        }
        let Earnings(mut earnings) = earnings;
        for &column in &matrix.light {
            let option = subproblem.open[column as usize] as usize;
            let (mut fitted, mut rise) = (0.0, 0.0);
            for &item in system.items.get(option) {
                let price = item_prices[item as usize];
                fitted += price.fitted;
                rise += price.rise;
            }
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

/// By column. A rule is given as its columns with a share of 1, and its others.
struct Earnings(Vec<f64>);

impl Earnings {
    /// Returns `price`.
    fn pay(&mut self, units: &[u32], multiples: &[Term], price: f64) -> f64 {
        for &column in units {
            self.0[column as usize] += price;
        }
        for term in multiples {
            self.0[term.column as usize] += f64::from(term.amount) * price;
        }
        price
    }

    /// How far a rule's price can rise before any of its columns earns above 0, if it can at all.
    fn least_loss(&self, units: &[u32], multiples: &[Term]) -> Option<f64> {
        let of_term = |term: &Term| -self.0[term.column as usize] / f64::from(term.amount);
        let losses = units.iter().map(|&column| -self.0[column as usize]);
        let mut least = f64::INFINITY;
        for loss in losses.chain(multiples.iter().map(of_term)) {
            if loss <= 0.0 {
                return None;
            }
            least = least.min(loss);
        }
        least.is_finite().then_some(least)
    }
}
