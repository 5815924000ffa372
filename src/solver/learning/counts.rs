//! Counting constraints: at most so many of some literals are true.
//!
//! Each keeps its *slack*: its bound, less its literals that are true and propagated. Below none it
//! is a conflict, and at none the others are made false. Before that, a *demand* is refused: a
//! placement that would make more of them true than the slack allows.
//!
//! ```text
//! 3   * . 0 0 0     The slack is 2, so no ship of three cells lies on the right.
//! ```
//!
//! Nothing is recorded of why. If conflict analysis asks, the reason is the literals that were true
//! earlier on the trail (lazy clause generation).

use super::formula::Demand;
use super::literal::Lit;
use super::trail::{Reason, Trail, Value};
use crate::solver::lists::Lists;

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
    pub fn new(
        variables: usize,
        literals: Lists<Lit>,
        bounds: &[i32],
        mut demands: Vec<(u32, Demand)>,
    ) -> Self {
        let mut occurrences = Vec::new();
        for (counted, count) in literals.iter().zip(0..) {
            let positions = counted.iter().zip(0..);
            occurrences.extend(
                positions.map(|(literal, position)| (literal.0, Occurrence { count, position })),
            );
        }
        demands.sort_by_key(|(_, demand)| -demand.size);
        let demands = Lists::grouping(bounds.len(), &demands);
        let tally = |(&slack, demands): (&i32, &[Demand])| Tally {
            slack,
            alert: demands.first().map_or(1, |it| it.size),
            mask: 0,
        };
        Self {
            occurrences: Lists::grouping(2 * variables, &occurrences),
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
        for &Occurrence { count, position } in self.occurrences.get(literal.index()) {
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
        for &Occurrence { count, position } in self.occurrences.get(literal.index()) {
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
            if trail.value(literal) == Value::True
                && trail.assignment(literal).position < position
                && implied.wrapping_shr(at) & 1 == 0
            {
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
