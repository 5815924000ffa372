//! All-different: a value that is another variable's only one has no support.

use crate::bit_set::BitSet;
use crate::csp::ids::{Arc, Var};
use crate::csp::meter::{Flow, Meter};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

pub(super) struct AllDifferent<'a> {
    scope: &'a [Var],
    /// For each variable's values, numbers that equal values share.
    numbers: &'a [Vec<usize>],
    /// For each number, how many variables have it. Each method counts afresh.
    takers: Vec<u64>,
}

impl<'a> AllDifferent<'a> {
    pub fn new(scope: &'a [Var], numbers: &'a [Vec<usize>]) -> Self {
        let highest = numbers.iter().flatten().max();
        Self {
            scope,
            numbers,
            takers: vec![0; highest.map_or(0, |highest| highest + 1)],
        }
    }

    /// Counts the takers among the variables that `value_of` gives a value for.
    fn count_takers(&mut self, value_of: impl Fn(Var) -> Option<usize>) {
        self.takers.fill(0);
        for (&var, numbers) in self.scope.iter().zip(self.numbers) {
            if let Some(value) = value_of(var) {
                self.takers[numbers[value]] += 1;
            }
        }
    }
}

impl Propagator for AllDifferent<'_> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        meter.count_checks(values.len())?;
        meter.tick(self.scope.len() + self.takers.len())?;
        self.count_takers(|var| {
            let is_settled = var != arc.var && domains.size(var) == 1;
            is_settled.then(|| domains.values(var).iter().next())?
        });
        let numbers = &self.numbers[arc.position];
        values.retain(|value| self.takers[numbers[value]] == 0);
        Ok(())
    }

    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        self.count_takers(|var| Some(assignment[var.0]));
        let pairs = |&takers: &u64| takers * takers.saturating_sub(1) / 2;
        let equal_pairs: u64 = self.takers.iter().map(pairs).sum();
        equal_pairs.min(u32::MAX.into())
    }

    fn is_to_blame(&mut self, arc: Arc, assignment: &[usize]) -> bool {
        let own = self.numbers[arc.position][assignment[arc.var.0]];
        let mut others = self.scope.iter().zip(self.numbers);
        others.any(|(&var, numbers)| var != arc.var && numbers[assignment[var.0]] == own)
    }

    fn add_conflicts(&mut self, arc: Arc, assignment: &mut [usize], by_value: &mut [i64]) {
        self.count_takers(|var| (var != arc.var).then(|| assignment[var.0]));
        for (conflicts, &number) in by_value.iter_mut().zip(&self.numbers[arc.position]) {
            *conflicts += self.takers[number] as i64;
        }
    }
}
