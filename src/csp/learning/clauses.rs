//! Clauses, with two watched literals each (Moskewicz and others, 2001).
//!
//! # Invariant
//!
//! A clause watches its first two literals. Once propagation is done, a watched literal is false
//! only if the clause has a true one. So a clause is looked at only when a watched literal turns
//! false, and backtracking changes nothing here.

use super::trail::{Reason, Trail, Value};
use crate::bit_set::BitSet;
use crate::order::Arrange;
use varisat::Lit;

/// A learnt clause whose literals span at most this many levels is always kept.
const KEPT_GLUE: u32 = 2;

/// In the arena a clause is its length, where its last search for a watch ended, and its literals.
const HEADER: usize = 2;

/// Where a clause starts in the arena.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseRef(u32);

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseRef,
    /// Another of its literals. If that is true, the clause need not be fetched.
    blocker: Lit,
}

#[derive(Clone, Copy)]
struct Entry {
    clause: ClauseRef,
    /// The levels that its literals had when it was learnt, or 0 if it must stay.
    glue: u32,
}

pub(super) struct Clauses {
    arena: Vec<Lit>,
    entries: Vec<Entry>,
    /// By literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self {
            arena: Vec::new(),
            entries: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
        }
    }

    /// It must have two literals or more.
    pub fn add(&mut self, literals: &[Lit], glue: u32) -> ClauseRef {
        let clause = ClauseRef(self.arena.len() as u32);
        self.arena.extend([literals.len(), 2].map(Lit::from_code));
        self.arena.extend(literals);
        self.entries.push(Entry { clause, glue });
        let codes = literals.iter().map(|it| it.code() | 1).max().unwrap_or(0) + 1;
        if codes > self.watches.len() {
            self.watches.resize_with(codes, Vec::new);
        }
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.code()].push(Watch { clause, blocker });
        }
        clause
    }

    pub fn literals(&self, clause: ClauseRef) -> &[Lit] {
        let start = clause.0 as usize;
        &self.arena[start + HEADER..][..self.arena[start].code()]
    }

    /// Those that are in some clause, of so many `variables`.
    pub fn variables(&self, variables: usize) -> BitSet {
        let literals = self.entries.iter().flat_map(|it| self.literals(it.clause));
        BitSet::from_members(variables, literals.map(|it| it.index()))
    }

    /// Assigns what follows now that `falsified` is false. Fails with a clause that is all false.
    pub fn propagate(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), Reason> {
        if self.watches.get(falsified.code()).is_none_or(Vec::is_empty) {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.code()]);
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if trail.value(watch.blocker) == Value::True || outcome.is_err() {
                return true;
            }
            let (header, rest) = self.arena[watch.clause.0 as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[0].code()];
            let other = Lit::from_code(literals[0].code() ^ literals[1].code() ^ falsified.code());
            watch.blocker = other;
            if trail.value(other) == Value::True {
                return true;
            }
            literals[0] = other;
            // Going on from where the last search ended avoids quadratic time (Gent, 2013).
            let start = header[1].code();
            let may_hold = |&at: &usize| trail.value(literals[at]) != Value::False;
            let found = (start..literals.len())
                .find(may_hold)
                .or_else(|| (2..start).find(may_hold));
            if let Some(at) = found {
                header[1] = Lit::from_code(at);
                literals[1] = std::mem::replace(&mut literals[at], falsified);
                self.watches[literals[1].code()].push(*watch);
                return false;
            }
            literals[1] = falsified;
            match trail.value(other) {
                Value::Open => trail.assign(other, Reason::Clause(watch.clause)),
                _ => outcome = Err(Reason::Clause(watch.clause)),
            }
            true
        });
        self.watches[falsified.code()] = watches;
        outcome
    }

    /// Forgets the worse half of the learnt clauses, and whatever level 0 settles. The trail must be
    /// propagated, and have no clause as a reason that may be asked for.
    pub fn reduce(&mut self, trail: &Trail) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.arrange_by_key(|entry| (entry.glue, std::cmp::Reverse(entry.clause)));
        let lasting = entries.partition_point(|entry| entry.glue <= KEPT_GLUE);
        entries.truncate(lasting.midpoint(entries.len()));
        entries.arrange_by_key(|entry| entry.clause);

        let arena = std::mem::take(&mut self.arena);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for Entry { clause, glue } in entries {
            let start = clause.0 as usize;
            let literals = &arena[start + HEADER..][..arena[start].code()];
            if literals
                .iter()
                .all(|&it| trail.settled_value(it) != Value::True)
            {
                open.clear();
                open.extend(
                    literals
                        .iter()
                        .filter(|&&it| trail.settled_value(it) == Value::Open),
                );
                // One that was learnt above a flipped decision may be down to one literal.
                if open.len() > 1 {
                    self.add(&open, glue);
                }
            }
        }
    }
}
