//! A [`Subproblem`]'s rules row by row, as fitting and bounding go through them.

use super::subproblem::Subproblem;
use super::system::System;
use crate::csp::lists::Lists;

/// Most items are nowhere near full use. Those with less than this are left out.
const NEARLY_FULL: f64 = 0.95;
/// Items are listed this far apart, so that one row needn't wait for the weights of the one before.
const STRIDE: usize = 4;

/// A column with a share above 1.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub column: u32,
    pub amount: i32,
}

pub(super) struct Matrix {
    /// By sum, the columns with a share of 1, and the others.
    pub units: Lists<u32>,
    pub multiples: Lists<Term>,
    /// The items that bind, and for each of those its columns.
    pub items: Vec<usize>,
    pub users: Lists<u32>,
}

impl Matrix {
    /// First takes the options without which some sum would fall short. `None` if those clash,
    /// or a sum falls short even so.
    pub fn of(system: &System, subproblem: &mut Subproblem) -> Option<Self> {
        loop {
            let mut matrix = Self::of_sums(system, subproblem);
            let forced = matrix.forced(subproblem)?;
            if forced.is_empty() {
                matrix.add_items(system, subproblem);
                return Some(matrix);
            }
            subproblem.take(system, &forced).then_some(())?;
        }
    }

    /// With no items.
    pub fn of_sums(system: &System, subproblem: &Subproblem) -> Self {
        let mut units = Vec::with_capacity(6 * subproblem.open.len());
        let mut multiples = Vec::with_capacity(subproblem.open.len());
        for (&option, column) in subproblem.open.iter().zip(0..) {
            for share in system.shares.get(option as usize) {
                match share.amount {
                    1 => units.push((share.count, column)),
                    amount => multiples.push((share.count, Term { column, amount })),
                }
            }
        }
        Self {
            units: Lists::grouping(system.totals.len(), &units),
            multiples: Lists::grouping(system.totals.len(), &multiples),
            items: Vec::new(),
            users: Lists::new(),
        }
    }

    /// How many entries it has.
    pub fn size(&self) -> usize {
        self.units.total() + self.multiples.total() + self.users.total()
    }

    fn forced(&self, subproblem: &Subproblem) -> Option<Vec<u32>> {
        let mut forced = Vec::new();
        for (sum, &total) in subproblem.totals.iter().enumerate() {
            let units = self.units.get(sum);
            let multiples = self.multiples.get(sum);
            let amounts = multiples.iter().map(|it| it.amount);
            let spare = amounts.fold(units.len() as i32, i32::saturating_add) - total.max(0);
            if total < 0 || spare < 0 {
                return None;
            }
            let needed = multiples.iter().filter(|it| it.amount > spare);
            forced.extend(needed.map(|it| subproblem.open[it.column as usize]));
            if spare == 0 {
                forced.extend(units.iter().map(|&it| subproblem.open[it as usize]));
            }
        }
        forced.sort_unstable();
        forced.dedup();
        Some(forced)
    }

    fn add_items(&mut self, system: &System, subproblem: &mut Subproblem) {
        const LEFT_OUT: u32 = u32::MAX;
        let mut loads = vec![0.0; system.item_count];
        for (&option, &weight) in subproblem.open.iter().zip(&subproblem.weights) {
            for &item in system.items.get(option as usize) {
                loads[item as usize] += weight;
            }
        }
        let mut rows = vec![LEFT_OUT; system.item_count];
        for item in (0..STRIDE).flat_map(|first| (first..loads.len()).step_by(STRIDE)) {
            if loads[item] == 0.0 {
                subproblem.item_factors[item] = 1.0;
            } else if loads[item] > NEARLY_FULL || subproblem.item_factors[item] < 1.0 {
                rows[item] = self.items.len() as u32;
                self.items.push(item);
            }
        }
        // Every use is written, and those that are left out are overwritten, which spares a branch.
        let mut uses = Vec::new();
        let mut kept = 0;
        for (&option, column) in subproblem.open.iter().zip(0..) {
            let items = system.items.get(option as usize);
            if uses.len() < kept + items.len() {
                uses.resize(2 * (kept + items.len()) + 1024, (0, 0));
            }
            for &item in items {
                uses[kept] = (rows[item as usize], column);
                kept += usize::from(rows[item as usize] != LEFT_OUT);
            }
        }
        self.users = Lists::grouping(self.items.len(), &uses[..kept]);
    }
}
