//! A binary relation, revised a word of values at a time.
//!
//! The textbook takes each value `a` and looks through the other domain for a `b` that allows it.
//! This takes each `b` and strikes all that it allows off the values still without support. Both
//! test the same pairs, but here a *row* remembers the verdicts on `b` as bits, so no pair is put
//! to the user's closure twice from one side.

use crate::bit_set::{BitSet, ones};
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::Allows;
use crate::csp::network::Network;
use crate::csp::network::{Arc, Var};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

/// What is known of 64 values of one variable, beside one value of the other.
#[derive(Clone, Copy, Default)]
struct Verdicts {
    known: u64,
    allowed: u64,
}

pub(super) struct Binary<'a, V> {
    allows: &'a Allows<'a, V>,
    scope: [Var; 2],
    values: [&'a [V]; 2],
    /// For each position, a row for each value of the other variable. Empty until first needed.
    rows: [Vec<Verdicts>; 2],
    /// Whether the search had memory left for the rows.
    has_memo: bool,
}

impl<'a, V> Binary<'a, V> {
    /// Takes the memory for its rows out of `memo_bytes`, if there is enough.
    pub fn new(
        network: &'a Network<V>,
        scope: &[Var],
        allows: &'a Allows<'a, V>,
        memo_bytes: &mut usize,
    ) -> Self {
        let scope = [scope[0], scope[1]];
        let values = scope.map(|var| network.domain(var));
        let [first, second] = values.map(<[V]>::len);
        let verdicts = first * words(second) + second * words(first);
        let bytes_left = memo_bytes.checked_sub(verdicts * size_of::<Verdicts>());
        *memo_bytes = bytes_left.unwrap_or(*memo_bytes);
        Self {
            allows,
            scope,
            values,
            rows: Default::default(),
            has_memo: bytes_left.is_some(),
        }
    }

    /// Of the `wanted` values in word `word` of the variable at `position`, those that the other
    /// variable's value `theirs` allows.
    #[inline]
    fn allowed(&mut self, position: usize, word: usize, wanted: u64, theirs: usize) -> u64 {
        let own_values = self.values[position];
        let their_values = self.values[1 - position];
        let mut forgotten = Verdicts::default();
        let verdicts = if self.has_memo {
            let row_length = words(own_values.len());
            let rows = &mut self.rows[position];
            if rows.is_empty() {
                rows.resize(row_length * their_values.len(), Verdicts::default());
            }
            &mut rows[theirs * row_length + word]
        } else {
            &mut forgotten
        };
        for bit in ones(wanted & !verdicts.known) {
            let own = &own_values[word * BitSet::WORD_BITS + bit];
            let is_allowed = match position {
                0 => (self.allows)(own, &their_values[theirs]),
                _ => (self.allows)(&their_values[theirs], own),
            };
            verdicts.allowed |= u64::from(is_allowed) << bit;
        }
        verdicts.known |= wanted;
        verdicts.allowed & wanted
    }
}

fn words(values: usize) -> usize {
    values.div_ceil(BitSet::WORD_BITS)
}

impl<V> Propagator for Binary<'_, V> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        let their_domain = domains.values(self.scope[1 - arc.position]);
        for (index, word) in values.words_mut().iter_mut().enumerate() {
            if *word == 0 {
                continue;
            }
            meter.tick(their_domain.words().len())?;
            let mut unsupported = *word;
            for theirs in their_domain.iter() {
                if unsupported == 0 {
                    break;
                }
                meter.count_checks(unsupported.count_ones() as usize)?;
                unsupported &= !self.allowed(arc.position, index, unsupported, theirs);
            }
            *word &= !unsupported;
        }
        Ok(())
    }

    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        let [first, second] = [0, 1].map(|at| &self.values[at][assignment[self.scope[at].0]]);
        u64::from(!(self.allows)(first, second))
    }

    fn add_conflicts(&mut self, arc: Arc, assignment: &mut [usize], by_value: &mut [i64]) {
        let theirs = assignment[self.scope[1 - arc.position].0];
        for (word, by_bit) in by_value.chunks_mut(BitSet::WORD_BITS).enumerate() {
            let all = u64::MAX >> (BitSet::WORD_BITS - by_bit.len());
            for bit in ones(all & !self.allowed(arc.position, word, all, theirs)) {
                by_bit[bit] += 1;
            }
        }
    }
}
