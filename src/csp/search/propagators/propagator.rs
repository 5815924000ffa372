//! What the algorithms ask of a constraint.

use crate::bit_set::BitSet;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::Arc;
use crate::csp::search::domains::Domains;

/// Values are indices into their variable's domain, and an assignment has one for every variable
/// of the network. Each method counts the checks that testing values one by one would have made.
pub(in crate::csp::search) trait Propagator {
    /// Removes from `values`, which are some of those of `arc.var`, the ones that the domains of
    /// the other variables leave no support for. It may keep too many, but not once each other
    /// variable has one value.
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow;

    /// A shortcut: `true` only if revising `arc` would remove nothing.
    fn supports_all(&mut self, _arc: Arc, _domains: &Domains, _meter: &mut Meter) -> Flow<bool> {
        Ok(false)
    }

    /// How far `assignment` is from satisfying the constraint: 0 if it does, and below 2³².
    fn conflicts(&mut self, assignment: &[usize]) -> u64;

    /// Whether `arc.var` has a part in the conflicts, given that there are some.
    fn is_to_blame(&mut self, _arc: Arc, _assignment: &[usize]) -> bool {
        true
    }

    /// Adds to `by_value` the conflicts if `arc.var` had each value, less any one constant.
    /// `assignment` ends as it was.
    fn add_conflicts(&mut self, arc: Arc, assignment: &mut [usize], by_value: &mut [i64]) {
        let current = assignment[arc.var.0];
        for (value, conflicts) in by_value.iter_mut().enumerate() {
            assignment[arc.var.0] = value;
            *conflicts += self.conflicts(assignment) as i64;
        }
        assignment[arc.var.0] = current;
    }
}
