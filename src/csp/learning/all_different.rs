//! All-different as a whole, beyond its counts of at most one for each value.
//!
//! The reason for a pruning is that the variables of a Hall set have lost all other values. A
//! matching takes long and often finds nothing, so each time that it does, it rests for twice as long.

use varisat::Lit;

use super::trail::{Conflict, Trail, Value};
use crate::csp::lists::Lists;
use crate::csp::matching::Matching;

const MAX_REST: u32 = 1000;
const TICKS_PER_VALUE: u64 = 10;

pub(super) struct AllDifferent {
    /// For each variable, its values' numbers and literals.
    choices: Lists<(u32, Lit)>,
    values: usize,
    matching: Matching,
    /// How many calls it last let pass, and how many are still to.
    rest: u32,
    resting: u32,
}

impl AllDifferent {
    pub fn new(choices: Lists<(u32, Lit)>, values: usize) -> Self {
        Self {
            matching: Matching::new(choices.len(), values),
            choices,
            values,
            rest: 0,
            resting: 0,
        }
    }

    pub fn propagate(&mut self, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        if self.resting > 0 && trail.level() > 0 {
            self.resting -= 1;
            return Ok(());
        }
        *ticks += TICKS_PER_VALUE * self.choices.total() as u64;
        let assigned = trail.literals.len();
        let outcome = self.prune(trail);
        let has_helped = outcome.is_err() || trail.literals.len() > assigned;
        self.rest = if has_helped {
            self.rest / 2
        } else {
            MAX_REST.min(2 * self.rest + 1)
        };
        self.resting = self.rest;
        outcome
    }

    fn prune(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let mut left = Lists::new();
        for choices in self.choices.iter() {
            left.push(
                choices
                    .iter()
                    .filter(|it| trail.value(it.1) != Value::False)
                    .map(|it| it.0),
            );
        }
        if let Err(crowd) = self.matching.update(&left) {
            return Err(Conflict::Constraint(trail.list(self.causes(&crowd, &left))));
        }
        let mut reasons = vec![None; left.len()];
        for (variable, choices) in self.choices.iter().enumerate() {
            for &(value, literal) in choices {
                if trail.value(literal) == Value::Open
                    && let Some(blocker) = self.matching.blocker(variable, value)
                {
                    let reason = *reasons[blocker as usize].get_or_insert_with(|| {
                        let hall_set = self.matching.hall_set(blocker, &left);
                        trail.list(self.causes(&hall_set, &left))
                    });
                    trail.assign(!literal, reason);
                }
            }
        }
        Ok(())
    }

    /// That `variables` have lost each value which none of them has `left`.
    fn causes(&self, variables: &[u32], left: &Lists<u32>) -> Vec<Lit> {
        let mut is_theirs = vec![false; self.values];
        for &value in variables.iter().flat_map(|&it| left.get(it as usize)) {
            is_theirs[value as usize] = true;
        }
        let choices = variables
            .iter()
            .flat_map(|&it| self.choices.get(it as usize));
        choices
            .filter(|it| !is_theirs[it.0 as usize])
            .map(|it| !it.1)
            .collect()
    }
}
