//! All-different: a value that is another variable's only one has no support. AC-3 goes on to find
//! every value without support by matching, as does forward checking before its first assignment.

use crate::bit_set::BitSet;
use crate::csp::algorithm::Algorithm;
use crate::csp::lists::Lists;
use crate::csp::matching::Matching;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::{Arc, Var};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

pub(super) struct AllDifferent<'a> {
    scope: &'a [Var],
    /// For each variable's values, numbers that equal values share.
    numbers: &'a [Vec<usize>],
    /// For each number, how many variables have it. Each method counts afresh.
    takers: Vec<u64>,
    algorithm: Algorithm,
    matching: Matching,
    /// The domains' clock at the last matching, and whether there was one.
    matched: Option<(u64, bool)>,
}

impl<'a> AllDifferent<'a> {
    pub fn new(scope: &'a [Var], numbers: &'a [Vec<usize>], algorithm: Algorithm) -> Self {
        let values = numbers
            .iter()
            .flatten()
            .max()
            .map_or(0, |highest| highest + 1);
        Self {
            scope,
            numbers,
            takers: vec![0; values],
            algorithm,
            matching: Matching::new(scope.len(), values),
            matched: None,
        }
    }

    fn has_matching(&mut self, domains: &Domains, meter: &mut Meter) -> Flow<bool> {
        if let Some((_, exists)) = self.matched.filter(|it| it.0 == domains.clock()) {
            return Ok(exists);
        }
        let mut left = Lists::new();
        for (&var, numbers) in self.scope.iter().zip(self.numbers) {
            left.push(domains.values(var).iter().map(|it| numbers[it] as u32));
        }
        meter.count_checks(left.total())?;
        let exists = self.matching.update(&left).is_ok();
        self.matched = Some((domains.clock(), exists));
        Ok(exists)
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
        let is_first_look =
            self.algorithm == Algorithm::ForwardChecking && meter.counters.nodes == 0;
        if self.algorithm == Algorithm::Ac3 || is_first_look {
            let exists = self.has_matching(domains, meter)?;
            let numbers = &self.numbers[arc.position];
            values.retain(|it| {
                exists
                    && self
                        .matching
                        .blocker(arc.position, numbers[it] as u32)
                        .is_none()
            });
            return Ok(());
        }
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
