//! Deciding the variables that are known only by their bounds: in order, with the objective last.

use rand::{Rng, RngExt};
use varisat::Lit;

use super::integers::{Bound, Side};
use super::propagator::Propagator;

/// The value that a range is decided at.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    Lowest,
    Near(i64),
    /// A closure says nothing of bounds, so a value beside one that failed is no better.
    Anywhere,
}

pub(super) struct Ranges {
    picks: Vec<(Side, Pick)>,
    /// So many of those are known to have one value.
    fixed: usize,
}

impl Ranges {
    pub fn new(picks: Vec<(Side, Pick)>) -> Self {
        Self { picks, fixed: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.picks.is_empty()
    }

    /// Has each but the objective decided near its entry in `values`, which are by integer.
    pub fn prefer(&mut self, values: &[i64]) {
        for (side, pick) in self
            .picks
            .iter_mut()
            .filter(|it| !matches!(it.1, Pick::Lowest))
        {
            *pick = Pick::Near(values[side.integer()]);
        }
    }

    /// After a backtrack.
    pub fn reopen(&mut self) {
        self.fixed = 0;
    }

    /// `None` if each has one value.
    pub fn choose(&mut self, state: &mut Propagator, rng: &mut impl Rng) -> Option<Lit> {
        let Propagator {
            integers, trail, ..
        } = state;
        loop {
            let &(side, pick) = self.picks.get(self.fixed)?;
            let (lower, upper) = (integers.lower(side), integers.upper(side));
            if lower == upper {
                self.fixed += 1;
                continue;
            }
            let least = match pick {
                Pick::Lowest => lower,
                Pick::Near(value) => value.clamp(lower, upper),
                Pick::Anywhere => rng.random_range(lower..=upper),
            };
            let bound = if least == lower {
                Bound::at_most(side, lower)
            } else {
                Bound { side, least }
            };
            return Some(integers.literal(bound, trail));
        }
    }
}
