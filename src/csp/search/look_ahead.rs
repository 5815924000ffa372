//! What a heuristic may try out. The constraint checks count as work, and nothing else changes.
//!
//! If the budget runs out meanwhile the answer means nothing, and the search ends at its next step.

use super::backtracking::can_be_checked;
use super::forward_checking::forward_check;
use super::state::State;
use crate::csp::algorithm::Algorithm;
use crate::csp::network::Var;

impl<V> State<'_, V> {
    /// How many values of `var` agree with the assignment so far. That is the size of its domain,
    /// except in plain backtracking, which prunes nothing and has to check each value.
    pub fn count_legal_values(&mut self, var: Var) -> usize {
        if self.algorithm != Algorithm::Backtracking {
            return self.domain_size(var);
        }
        let mut legal = self.domains.copy(var);
        for &arc in self.network.arcs(var) {
            if can_be_checked(self, arc) && self.keep_supported(arc, &mut legal).is_err() {
                break;
            }
        }
        let count = legal.len();
        self.domains.recycle(legal);
        count
    }

    /// How many values forward checking would remove after `var = value`. `None` if that would
    /// wipe out a domain, if `var` is already assigned, or if it no longer has that value.
    pub fn count_ruled_out(&mut self, var: Var, value: &V) -> Option<u64>
    where
        V: PartialEq,
    {
        if self.is_assigned(var) {
            return None;
        }
        let all = self.network.domain(var);
        let value = self
            .domains
            .values(var)
            .iter()
            .find(|&it| all[it] == *value)?;
        let observer = self.observer.take();
        let prunings_before = self.meter.counters.prunings;
        self.suppose(var, value);
        let survives = forward_check(self, var) == Ok(true);
        self.retract();
        let ruled_out = self.meter.counters.prunings - prunings_before;
        self.meter.counters.prunings = prunings_before;
        self.observer = observer;
        survives.then_some(ruled_out)
    }
}
