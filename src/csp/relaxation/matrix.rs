//! A [`Subproblem`]'s rules row by row, as fitting and bounding go through them.
//!
//! Most columns weigh next to nothing. Those are left out, and [`Bound`](super::bound::Bound)
//! brings their weights up to date.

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
    /// The columns that are in it, and those that are left out.
    heavy: Vec<u32>,
    pub light: Vec<u32>,
    /// By sum, the columns with a share of 1, and the others.
    pub units: Lists<u32>,
    pub multiples: Lists<Term>,
    /// The items that bind, and for each of those its columns.
    pub items: Vec<usize>,
    pub users: Lists<u32>,
}

impl Matrix {
    /// Of the columns that weigh `least_weight` or more. First takes the options without which some
    /// sum would fall short. `None` if those clash, or a sum falls short even so.
    pub fn of(system: &System, subproblem: &mut Subproblem, least_weight: f64) -> Option<Self> {
        subproblem.take_forced(system)?;
        let mut matrix = Self::of_sums(system, subproblem, least_weight);
        matrix.add_items(system, subproblem);
        Some(matrix)
    }

    /// With no items.
    pub fn of_sums(system: &System, subproblem: &Subproblem, least_weight: f64) -> Self {
        let columns = 0..subproblem.open.len() as u32;
        let (light, heavy): (Vec<u32>, Vec<u32>) =
            columns.partition(|&it| subproblem.weights[it as usize] < least_weight);
        let mut units = Vec::with_capacity(6 * heavy.len());
        let mut multiples = Vec::with_capacity(3 * heavy.len());
        for &column in &heavy {
            let option = subproblem.open[column as usize];
            for share in system.shares.get(option as usize) {
                match share.amount {
                    1 => units.push((share.count, column)),
                    amount => multiples.push((share.count, Term { column, amount })),
                }
            }
        }
        Self {
            heavy,
            light,
            units: Lists::grouping(system.totals.len(), &units),
            multiples: Lists::grouping(system.totals.len(), &multiples),
            items: Vec::new(),
            users: Lists::new(),
        }
    }

    /// How many entries it has, with a light column as one.
    pub fn size(&self) -> usize {
        self.units.total() + self.multiples.total() + self.users.total() + self.light.len()
    }

    fn add_items(&mut self, system: &System, subproblem: &mut Subproblem) {
        const LEFT_OUT: u32 = u32::MAX;
        let mut loads = vec![0.0; system.item_count];
        let items_of = |column: u32| system.items.get(subproblem.open[column as usize] as usize);
        for &column in &self.heavy {
            for &item in items_of(column) {
                loads[item as usize] += subproblem.weights[column as usize];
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
        for &column in &self.heavy {
            let items = items_of(column);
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
