//! Learns a clause from a conflict: the first unique implication point (Zhang and others, 2001).
//!
//! Start with the literals that conflict. While two or more are of the last level, put the latest
//! one's causes in its place. What is left can't all hold, and has one literal of that level. So
//! back at the level of the next latest, the clause that denies them makes that one false.
//!
//! ```text
//! decide a (level 1), decide b (level 2);  b implies c;  a and c imply d;  c and d conflict
//! {c, d} -> {a, c}:  learn "not a, or not c", go back to level 1, and make c false
//! ```

use super::propagator::Propagator;
use super::trail::Reason;
use varisat::Lit;

/// How far back a literal's causes are followed, to see whether the others imply it.
const MAX_DEPTH: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    No,
    /// In the clause, or implied by it.
    Implied,
    NotImplied,
}

pub(super) struct Analysis {
    /// The implied literal is first, and one of the level to go back to is second.
    pub clause: Vec<Lit>,
    /// The variables that took part.
    pub involved: Vec<usize>,
    /// By variable.
    seen: Vec<Seen>,
    explored: Vec<usize>,
    causes: Vec<Lit>,
    levels: Vec<u32>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            seen: vec![Seen::No; variables],
            explored: Vec::new(),
            causes: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// The level at which the clause implies its first literal.
    pub fn jump_level(&self, state: &Propagator) -> u32 {
        self.clause
            .get(1)
            .map_or(0, |&it| state.trail.assignment(it).level)
    }

    /// How many levels the clause's literals have. The fewer, the more use it tends to be.
    pub fn glue(&self) -> u32 {
        self.levels.len() as u32
    }

    /// The literals of the `conflict` are true, and one at least is of the last level.
    pub fn analyse(&mut self, state: &Propagator, conflict: &[Lit]) {
        for variable in self.involved.drain(..).chain(self.explored.drain(..)) {
            self.seen[variable] = Seen::No;
        }
        self.seen.resize(state.trail.variables(), Seen::No);
        self.resolve(state, conflict);
        let level_of = |literal: Lit| state.trail.assignment(literal).level;
        let level_bits = self.clause[1..]
            .iter()
            .fold(0, |bits, &it| bits | level_bit(level_of(it)));
        for index in (1..self.clause.len()).rev() {
            if self.is_implied(state, !self.clause[index], level_bits, 0) {
                self.clause.swap_remove(index);
            }
        }
        if let Some(latest) = (1..self.clause.len()).max_by_key(|&at| level_of(self.clause[at])) {
            self.clause.swap(1, latest);
        }
        self.levels.clear();
        self.levels
            .extend(self.clause.iter().map(|&it| level_of(it)));
        self.levels.sort_unstable();
        self.levels.dedup();
    }

    fn resolve(&mut self, state: &Propagator, conflict: &[Lit]) {
        let trail = &state.trail;
        self.clause.clear();
        self.clause.push(Lit::from_code(0));
        self.causes.clear();
        self.causes.extend(conflict);
        let mut at_last_level = 0;
        let mut position = trail.literals.len();
        loop {
            for cause in self.causes.drain(..) {
                let level = trail.assignment(cause).level;
                if self.seen[cause.index()] == Seen::No && level > 0 {
                    self.seen[cause.index()] = Seen::Implied;
                    self.involved.push(cause.index());
                    match level == trail.level() {
                        true => at_last_level += 1,
                        false => self.clause.push(!cause),
                    }
                }
            }
            position -= 1;
            while self.seen[trail.literals[position].index()] == Seen::No {
                position -= 1;
            }
            let latest = trail.literals[position];
            at_last_level -= 1;
            if at_last_level == 0 {
                self.clause[0] = !latest;
                return;
            }
            state.explain(
                trail.assignment(latest).reason,
                position as u32,
                &mut self.causes,
            );
        }
    }

    /// Whether the clause's other literals imply `literal`, which is true.
    fn is_implied(
        &mut self,
        state: &Propagator,
        literal: Lit,
        level_bits: u64,
        depth: usize,
    ) -> bool {
        let assignment = state.trail.assignment(literal);
        // A literal of a level that the clause hasn't leads back to that level's decision.
        if assignment.reason == Reason::None
            || level_bit(assignment.level) & level_bits == 0
            || depth > MAX_DEPTH
        {
            return false;
        }
        let start = self.causes.len();
        state.explain(assignment.reason, assignment.position, &mut self.causes);
        let is_implied = (start..self.causes.len()).all(|index| {
            let cause = self.causes[index];
            if self.seen[cause.index()] == Seen::No && state.trail.assignment(cause).level > 0 {
                self.seen[cause.index()] =
                    match self.is_implied(state, cause, level_bits, depth + 1) {
                        true => Seen::Implied,
                        false => Seen::NotImplied,
                    };
                self.explored.push(cause.index());
            }
            self.seen[cause.index()] != Seen::NotImplied
        });
        self.causes.truncate(start);
        is_implied
    }
}

fn level_bit(level: u32) -> u64 {
    1 << (level % 64)
}
