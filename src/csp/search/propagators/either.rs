//! One of several sums. A value has support if it has in any of them.

use super::propagator::Propagator;
use super::sum::Sum;
use crate::bit_set::BitSet;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::Arc;
use crate::csp::search::domains::Domains;

pub(super) struct Either<'a, V>(pub Vec<Sum<'a, V>>);

impl<V> Propagator for Either<'_, V> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        let mut unsupported = values.clone();
        for sum in &mut self.0 {
            let mut supported = unsupported.clone();
            sum.keep_supported(arc, &mut supported, domains, meter)?;
            unsupported -= &supported;
        }
        *values -= &unsupported;
        Ok(())
    }

    fn supports_all(&mut self, arc: Arc, domains: &Domains, meter: &mut Meter) -> Flow<bool> {
        for sum in &mut self.0 {
            if sum.supports_all(arc, domains, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        let each = self.0.iter_mut().map(|sum| sum.conflicts(assignment));
        each.min().unwrap_or(1)
    }
}
