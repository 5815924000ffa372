//! A user's constraint: its own pruning first, and then a search for support where that is small.

use itertools::Itertools;

use crate::bit_set::BitSet;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::Constraint;
use crate::csp::network::Network;
use crate::csp::network::{Arc, Var};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

pub(super) struct Custom<'a, V> {
    pub network: &'a Network<V>,
    pub scope: &'a [Var],
    pub constraint: &'a dyn Constraint<V>,
    /// With more combinations of the other variables than this, support is taken for granted.
    pub max_tuples: usize,
}

impl<V> Custom<'_, V> {
    /// Whether some combination of one value from each of `domains` satisfies the constraint.
    fn is_satisfiable(&self, domains: &[Vec<&V>], meter: &mut Meter) -> Flow<bool> {
        let choices = domains.iter().map(|domain| domain.iter().copied());
        for tuple in choices.multi_cartesian_product() {
            meter.count_checks(1)?;
            if self.constraint.check(&tuple) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<V> Propagator for Custom<'_, V> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        let values_left = |&var: &Var| {
            let all = self.network.domain(var);
            domains.values(var).iter().map(|it| &all[it]).collect_vec()
        };
        let mut left = self.scope.iter().map(values_left).collect_vec();
        let values_left = left.iter().map(Vec::len).sum();
        meter.tick(values_left)?;
        let own = self.network.domain(arc.var);
        for value in values.clone().iter() {
            // The user's pruning may look at every value that is left.
            meter.tick(values_left)?;
            if self.constraint.rules_out(arc.position, &own[value], &left) {
                values.remove(value);
            }
        }

        let others = self.scope.iter().filter(|&&var| var != arc.var);
        let tuples = others.fold(1, |tuples: usize, &var| {
            tuples.saturating_mul(domains.size(var))
        });
        if tuples > self.max_tuples {
            return Ok(());
        }
        for value in values.clone().iter() {
            left[arc.position] = vec![&own[value]];
            if !self.is_satisfiable(&left, meter)? {
                values.remove(value);
            }
        }
        Ok(())
    }

    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        let value = |&var: &Var| &self.network.domain(var)[assignment[var.0]];
        let values = self.scope.iter().map(value).collect_vec();
        u64::from(!self.constraint.check(&values))
    }
}
