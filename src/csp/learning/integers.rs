//! Integers that are known by their bounds, with a literal for a bound only once it is needed (Feydy
//! and Stuckey, 2009).
//!
//! An integer `x` has two *sides*, `x` and `-x`, so that every bound is a lower bound on a side. Its
//! *ladder* has a *rung* for some numbers `k`: a literal for `x ≥ k`. When a bound moves, the rungs
//! that it passes become true, or false.
//!
//! A bound without a rung borrows a spare literal until the search takes it back. If that gets into a
//! learnt clause, it stays as a rung. So the width of a range costs nothing.

use std::ops::Not;

use varisat::Lit;

use super::trail::{Conflict, Reason, Trail, Value};
use crate::bit_set::BitSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side(u32);

impl Side {
    pub fn of(integer: usize) -> Self {
        Self(2 * integer as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn integer(self) -> usize {
        self.index() / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// `side ≥ least`
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub side: Side,
    pub least: i64,
}

impl Bound {
    pub fn at_most(side: Side, most: i64) -> Self {
        Self {
            side: !side,
            least: -most,
        }
    }
}

#[derive(Clone, Copy)]
struct Rung {
    least: i64,
    literal: Lit,
}

struct Ladder {
    /// In rising order.
    rungs: Vec<Rung>,
    /// Whether there is a rung for each value but the lowest, and the integer has no other values.
    is_complete: bool,
}

/// A side's bound, and the literal that moved it there.
#[derive(Clone, Copy)]
struct Step {
    least: i64,
    literal: Lit,
    /// One past the literal's position on the trail, or 0 if it holds from the start.
    since: u32,
    /// The side's step before this one.
    previous: u32,
    side: Side,
}

#[derive(Default)]
pub(super) struct Integers {
    /// By side.
    bounds: Vec<i64>,
    latest: Vec<u32>,
    steps: Vec<Step>,
    ladders: Vec<Ladder>,
    /// By literal.
    meanings: Vec<Option<Bound>>,
    /// By variable, whether it is spare or only borrowed.
    is_passing: Vec<bool>,
    spare: Vec<Lit>,
}

impl Integers {
    pub fn len(&self) -> usize {
        self.ladders.len()
    }

    /// Adds an integer from 0 to `last`.
    pub fn add_range(&mut self, last: i64) -> Side {
        let side = Side::of(self.len());
        for (side, least) in [(side, 0), (!side, -last)] {
            self.bounds.push(least);
            self.latest.push(self.steps.len() as u32);
            self.steps.push(Step {
                least,
                literal: Lit::from_code(0),
                since: 0,
                previous: 0,
                side,
            });
        }
        self.ladders.push(Ladder {
            rungs: Vec::new(),
            is_complete: false,
        });
        side
    }

    /// Adds an integer whose values are 0 and those of `rungs`, which rise.
    pub fn add_listed(&mut self, rungs: &[(i64, Lit)]) -> Side {
        let side = self.add_range(rungs.last().map_or(0, |rung| rung.0));
        let mut below = 0;
        for &(least, literal) in rungs {
            self.give_meaning(literal, Bound { side, least }, below);
            below = least;
        }
        self.ladders[side.integer()] = Ladder {
            rungs: Vec::from_iter(
                rungs
                    .iter()
                    .map(|&(least, literal)| Rung { least, literal }),
            ),
            is_complete: true,
        };
        side
    }

    #[inline]
    pub fn lower(&self, side: Side) -> i64 {
        self.bounds[side.index()]
    }

    #[inline]
    pub fn upper(&self, side: Side) -> i64 {
        -self.lower(!side)
    }

    #[inline]
    pub fn meaning(&self, literal: Lit) -> Option<Bound> {
        *self.meanings.get(literal.code())?
    }

    pub fn is_passing(&self, variable: usize) -> bool {
        self.is_passing.get(variable) == Some(&true)
    }

    /// Each `k` that the side's integer has a literal for being at least.
    pub fn rungs(&self, side: Side) -> impl Iterator<Item = (i64, Lit)> {
        self.ladders[side.integer()]
            .rungs
            .iter()
            .map(|it| (it.least, it.literal))
    }

    pub fn is_range(&self, side: Side) -> bool {
        !self.ladders[side.integer()].is_complete
    }

    /// The literal for a bound that lies above the side's present one, and leaves it a value.
    pub fn literal(&mut self, bound: Bound, trail: &mut Trail) -> Lit {
        let is_negated = bound.side.is_negated();
        let least = if is_negated {
            1 - bound.least
        } else {
            bound.least
        };
        let Ladder { rungs, is_complete } = &self.ladders[bound.side.integer()];
        let next = rungs.get(rungs.partition_point(|rung| rung.least < least));
        if let Some(rung) = next.filter(|rung| *is_complete || rung.least == least) {
            return rung.literal ^ is_negated;
        }
        let literal = self.spare.pop().unwrap_or_else(|| trail.add_variable());
        let side = Side::of(bound.side.integer());
        self.give_meaning(literal, Bound { side, least }, least - 1);
        self.is_passing[literal.index()] = true;
        literal ^ is_negated
    }

    /// Makes a rung of `literal`, if it is borrowed.
    pub fn keep(&mut self, literal: Lit) {
        let literal = literal.var().positive();
        if let Some(Bound { side, least }) = self.meaning(literal)
            && std::mem::take(&mut self.is_passing[literal.index()])
        {
            let rungs = &mut self.ladders[side.integer()].rungs;
            rungs.insert(
                rungs.partition_point(|it| it.least < least),
                Rung { least, literal },
            );
        }
    }

    /// Takes back `literal`, if it is borrowed.
    pub fn release(&mut self, literal: Lit) {
        if self.is_passing(literal.index()) {
            self.spare.push(literal.var().positive());
        }
    }

    /// Makes spares of the open rungs whose variables are no longer `in_use`.
    pub fn forget_rungs(&mut self, in_use: &BitSet, trail: &Trail) {
        for ladder in self.ladders.iter_mut().filter(|it| !it.is_complete) {
            let is_idle = |rung: &mut Rung| {
                trail.value(rung.literal) == Value::Open && !in_use.contains(rung.literal.index())
            };
            for rung in ladder.rungs.extract_if(.., is_idle) {
                self.is_passing[rung.literal.index()] = true;
                self.spare.push(rung.literal);
            }
        }
    }

    /// Moves to `bound`, which `literal` stands for. Says whether that is a change.
    pub fn raise(
        &mut self,
        bound: Bound,
        literal: Lit,
        trail: &mut Trail,
    ) -> Result<bool, Conflict> {
        let Bound { side, least } = bound;
        let before = self.lower(side);
        if least <= before {
            return Ok(false);
        }
        if least > self.upper(side) {
            let opposite = self.steps[self.latest[(!side).index()] as usize].literal;
            return Err(Conflict::Against(Reason::Implied(literal), opposite));
        }
        self.bounds[side.index()] = least;
        self.steps.push(Step {
            least,
            literal,
            since: trail.assignment(literal).position + 1,
            previous: self.latest[side.index()],
            side,
        });
        self.latest[side.index()] = self.steps.len() as u32 - 1;
        for passed in self.rungs_within(side, before + 1, least) {
            trail.imply(passed.literal ^ side.is_negated(), Reason::Implied(literal))?;
        }
        Ok(true)
    }

    /// Those that say that `side` is at least something from `low` to `high`, in the ladder's order.
    fn rungs_within(&self, side: Side, low: i64, high: i64) -> &[Rung] {
        let (low, high) = if side.is_negated() {
            (1 - high, 1 - low)
        } else {
            (low, high)
        };
        let rungs = &self.ladders[side.integer()].rungs;
        let rungs = &rungs[rungs.partition_point(|rung| rung.least < low)..];
        &rungs[..rungs.iter().take_while(|rung| rung.least <= high).count()]
    }

    /// Undoes the steps from `position` of the trail on.
    pub fn backtrack(&mut self, position: usize) {
        while let Some(step) = self.steps.pop_if(|step| step.since as usize > position) {
            self.latest[step.side.index()] = step.previous;
            self.bounds[step.side.index()] = self.steps[step.previous as usize].least;
        }
    }

    /// The bound that `side` had before `position` on the trail.
    pub fn lower_before(&self, side: Side, position: u32) -> i64 {
        self.step_before(side, position).least
    }

    fn step_before(&self, side: Side, position: u32) -> &Step {
        let mut step = &self.steps[self.latest[side.index()] as usize];
        while step.since > position {
            step = &self.steps[step.previous as usize];
        }
        step
    }

    /// The literal behind the present bound of `side`, unless that holds from the start.
    pub fn cause(&self, side: Side) -> Option<Lit> {
        let step = self.step_before(side, u32::MAX);
        (step.since > 0).then_some(step.literal)
    }

    /// The weakest literal that was true before `position` and put `side` within `slack` of its
    /// bound then, and by how much it falls short of that. There is none if level 0 does as well.
    pub fn weakest_cause(
        &self,
        side: Side,
        position: u32,
        slack: i64,
        trail: &Trail,
    ) -> (Option<Lit>, i64) {
        let mut step = self.step_before(side, position);
        let then = step.least;
        let enough = then.saturating_sub(slack);
        while !trail.is_settled_before(step.since) {
            let earlier = &self.steps[step.previous as usize];
            if earlier.least < enough {
                let mut cause = (step.literal, step.least);
                let weaker = if enough < step.least {
                    self.rungs_within(side, enough, step.least)
                } else {
                    &[]
                };
                let weakest = if side.is_negated() {
                    weaker.last()
                } else {
                    weaker.first()
                };
                if let Some(literal) = weakest.map(|rung| rung.literal ^ side.is_negated())
                    && trail.is_true_before(literal, position)
                    && let Some(bound) = self.meaning(literal)
                {
                    cause = (literal, bound.least);
                }
                return (Some(cause.0), then - cause.1);
            }
            step = earlier;
        }
        (None, then - step.least)
    }

    /// `literal` is for `bound`, and its opposite for at most `below`.
    fn give_meaning(&mut self, literal: Lit, bound: Bound, below: i64) {
        let variables = self.is_passing.len().max(literal.index() + 1);
        self.is_passing.resize(variables, false);
        self.meanings.resize(2 * variables, None);
        self.meanings[literal.code()] = Some(bound);
        self.meanings[(!literal).code()] = Some(Bound::at_most(bound.side, below));
    }
}
