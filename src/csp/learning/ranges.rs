//! Deciding the variables that are known only by their bounds: in order, with the objective last.
//!
//! A value at the end of a range that fails teaches only that the range is one shorter. So each
//! failure doubles the stretch that is tried next, as in a galloping search.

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

/// The latest decision at one end of a range: `side ≤ most`, which left it `stride` values.
#[derive(Clone, Copy)]
struct Attempt {
    side: Side,
    most: i64,
    stride: i64,
}

pub(super) struct Ranges {
    picks: Vec<(Side, Pick)>,
    /// By pick.
    attempts: Vec<Option<Attempt>>,
    /// So many of those are known to have one value.
    fixed: usize,
}

impl Ranges {
    pub fn new(picks: Vec<(Side, Pick)>) -> Self {
        Self {
            attempts: vec![None; picks.len()],
            picks,
            fixed: 0,
        }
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

    /// Has `side` decided near `value`, unless a closure makes one value as good as another.
    pub fn aim(&mut self, side: Side, value: i64) {
        if let Some((_, Pick::Near(near))) = self.picks.iter_mut().find(|it| it.0 == side) {
            *near = value;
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
            if lower < least && least < upper {
                return Some(integers.literal(Bound { side, least }, trail));
            }
            let side = side.negated_if(least == upper);
            let lowest = integers.lower(side);
            let stride = match self.attempts[self.fixed].filter(|it| it.side == side) {
                Some(last) if last.most < lowest => last.stride.saturating_mul(2),
                Some(last) => last.stride / 2,
                None => 1,
            };
            let stride = stride.clamp(1, (upper - lower + 1) / 2);
            let most = lowest + stride - 1;
            self.attempts[self.fixed] = Some(Attempt { side, most, stride });
            let bound = Bound::at_most(side, most);
            return Some(integers.literal(bound, trail));
        }
    }
}
