//! A list of allowed rows. A value has support if some row with it lies within every domain.

use crate::bit_set::BitSet;
use crate::csp::ids::{Arc, Var};
use crate::csp::meter::{Flow, Meter};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

pub(super) struct Table<'a> {
    pub scope: &'a [Var],
    /// Sorted.
    pub rows: &'a [Vec<usize>],
}

impl Propagator for Table<'_> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        meter.tick(self.rows.len())?;
        let mut unsupported = values.clone();
        for row in self.rows {
            if unsupported.contains(row[arc.position]) {
                meter.count_checks(1)?;
                let mut cells = self.scope.iter().zip(row);
                if cells.all(|(&var, &value)| domains.values(var).contains(value)) {
                    unsupported.remove(row[arc.position]);
                }
            }
        }
        *values -= &unsupported;
        Ok(())
    }

    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        let tuple = self.scope.iter().map(|var| &assignment[var.0]);
        let found = self
            .rows
            .binary_search_by(|row| row.iter().cmp(tuple.clone()));
        found.is_err().into()
    }
}
