//! Counting constraints: at most so many of some literals are true.
//!
//! Each keeps its *slack*: its bound, less its literals that are true and propagated. Below none it
//! is a conflict, and at none the others are made false. Before that, a *demand* is refused: a
//! literal that would imply more of them than the slack allows.
//!
//! ```text
//! At most 3 of a, b, c, d, with a true: the slack is 2, so a p that implies b, c and d is false.
//! ```
//!
//! Nothing is recorded of why. If conflict analysis asks, the reason is the literals that were true
//! earlier on the trail.

use super::trail::{Reason, Trail, Value};
use crate::csp::lists::Lists;
use varisat::Lit;

/// Smaller demands cost more to watch than they save. Most literals of a solution are negative, so
/// a count of those has more slack.
const MIN_DEMAND: i32 = 2;
const MIN_NEGATIVE_DEMAND: i32 = 3;

/// That `premise` implies several literals of one count: those at the positions in `mask`.
#[derive(Clone, Copy)]
struct Demand {
    premise: Lit,
    size: i32,
    mask: u64,
}

#[derive(Clone, Copy)]
struct Occurrence {
    count: u32,
    position: u32,
}

#[derive(Clone, Copy)]
struct Tally {
    slack: i32,
    /// With less slack than this, something may follow.
    alert: i32,
    /// The positions of the literals that are counted. Only demands need it.
    mask: u64,
}

pub(super) struct Counts {
    literals: Lists<Lit>,
    /// By count, the largest first.
    demands: Lists<Demand>,
    tallies: Vec<Tally>,
    /// By literal.
    occurrences: Lists<Occurrence>,
}

impl Counts {
    /// `implied` has what each literal implies.
    pub fn new(literals: Lists<Lit>, bounds: &[i32], implied: &Lists<Lit>) -> Self {
        let mut occurrences = Vec::new();
        let mut demands = Lists::new();
        let mut masks = vec![0; implied.len()];
        for (counted, count) in literals.iter().zip(0..) {
            let positions = counted.iter().zip(0..);
            occurrences.extend(positions.map(|(literal, position)| {
                (literal.code() as u32, Occurrence { count, position })
            }));
            demands.push(demands_on(counted, implied, &mut masks));
        }
        let tally = |(&slack, demands): (&i32, &[Demand])| Tally {
            slack,
            alert: demands.first().map_or(1, |it| it.size),
            mask: 0,
        };
        Self {
            occurrences: Lists::grouping(implied.len(), &occurrences),
            tallies: bounds.iter().zip(demands.iter()).map(tally).collect(),
            literals,
            demands,
        }
    }

    /// Forgets the demands that level 0 settles.
    pub fn simplify(&mut self, trail: &Trail) {
        self.demands
            .retain(|it| trail.value(it.premise) == Value::Open);
    }

    /// For bounds that leave no slack from the start.
    pub fn propagate_bounds(&self, trail: &mut Trail) -> Result<(), Reason> {
        (0..self.tallies.len() as u32).try_for_each(|count| self.enforce(count, trail))
    }

    /// Counts `literal`, which is now true, even where that is a conflict.
    pub fn propagate(&mut self, literal: Lit, trail: &mut Trail) -> Result<(), Reason> {
        let mut outcome = Ok(());
        for &Occurrence { count, position } in self.occurrences.get_or_empty(literal.code()) {
            let tally = &mut self.tallies[count as usize];
            tally.slack -= 1;
            tally.mask ^= 1u64.wrapping_shl(position);
            if tally.slack < tally.alert && outcome.is_ok() {
                outcome = self.enforce(count, trail);
            }
        }
        outcome
    }

    pub fn uncount(&mut self, literal: Lit) {
        for &Occurrence { count, position } in self.occurrences.get_or_empty(literal.code()) {
            let tally = &mut self.tallies[count as usize];
            tally.slack += 1;
            tally.mask ^= 1u64.wrapping_shl(position);
        }
    }

    /// Adds to `causes` its literals that are true before `position` on the trail, but for those
    /// that `refused` would imply.
    pub fn explain(
        &self,
        count: u32,
        refused: Option<Lit>,
        position: u32,
        trail: &Trail,
        causes: &mut Vec<Lit>,
    ) {
        let demand = refused.and_then(|refused| {
            self.demands
                .get(count as usize)
                .iter()
                .find(|it| it.premise == refused)
        });
        let implied = demand.map_or(0, |it| it.mask);
        for (&literal, at) in self.literals.get(count as usize).iter().zip(0..) {
            if trail.is_true_before(literal, position) && implied.wrapping_shr(at) & 1 == 0 {
                causes.push(literal);
            }
        }
    }

    fn enforce(&self, count: u32, trail: &mut Trail) -> Result<(), Reason> {
        let Tally { slack, mask, .. } = self.tallies[count as usize];
        if slack < 0 {
            return Err(Reason::Count(count));
        }
        if slack == 0 {
            for &literal in self.literals.get(count as usize) {
                if trail.value(literal) == Value::Open {
                    trail.assign(!literal, Reason::Count(count));
                }
            }
            return Ok(());
        }
        for demand in self
            .demands
            .get(count as usize)
            .iter()
            .take_while(|it| it.size > slack)
        {
            if trail.value(demand.premise) == Value::Open
                && (demand.mask & !mask).count_ones() as i32 > slack
            {
                trail.assign(!demand.premise, Reason::Demand(count));
            }
        }
        Ok(())
    }
}

/// What implies several of the `counted` literals in one step or two, the largest first. `masks`
/// has a zero for each literal.
fn demands_on(counted: &[Lit], implied: &Lists<Lit>, masks: &mut [u64]) -> Vec<Demand> {
    if counted.len() > u64::BITS as usize {
        return Vec::new();
    }
    let premises_of = |literal: Lit| implied.get((!literal).code()).iter().map(|&it| !it);
    let mut premises = Vec::new();
    for (position, &literal) in counted.iter().enumerate() {
        // Far more implies a negative literal, and to little purpose.
        let near = premises_of(literal).filter(|it| it.is_positive());
        for premise in near.clone().chain(near.flat_map(premises_of)) {
            let mask = &mut masks[premise.code()];
            premises.extend((*mask == 0).then_some(premise));
            *mask |= 1 << position;
        }
    }
    let demand = |premise: Lit| {
        let mask = std::mem::take(&mut masks[premise.code()]);
        Demand {
            premise,
            size: mask.count_ones() as i32,
            mask,
        }
    };
    let least = if counted.iter().all(|it| it.is_negative()) {
        MIN_NEGATIVE_DEMAND
    } else {
        MIN_DEMAND
    };
    let mut demands = Vec::from_iter(
        premises
            .into_iter()
            .map(demand)
            .filter(|it| it.size >= least),
    );
    demands.sort_unstable_by_key(|it| (-it.size, it.premise));
    demands
}
