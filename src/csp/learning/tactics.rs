//! Which way of deciding the next restart takes. No one way suits all problems, so each gets a share
//! of the conflicts, and the one whose clauses span the fewest levels gets the most.

/// A tactic's share is in proportion to its clauses' span to this power.
const SHARE_EXPONENT: i32 = -6;
/// The mean span forgets older conflicts than about so many.
const MEMORY: f64 = 500.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tactic {
    /// The variable with the fewest values.
    FirstFail,
    /// The ranges in their order, each from its lowest value.
    InOrder,
    /// The Boolean of the most recent conflicts, by the network's priorities.
    Activity,
    /// The same with those that have a priority last, in case the advice is bad.
    Contrary,
}

struct Record {
    tactic: Tactic,
    conflicts: f64,
    /// A running mean of how many levels its clauses span.
    glue: f64,
}

pub(super) struct Tactics {
    records: Vec<Record>,
    current: usize,
}

impl Tactics {
    /// There must be some.
    pub fn new(tactics: impl Iterator<Item = Tactic>) -> Self {
        let record = |tactic| Record {
            tactic,
            conflicts: 0.0,
            glue: 1.0,
        };
        Self {
            records: tactics.map(record).collect(),
            current: 0,
        }
    }

    pub fn current(&self) -> Tactic {
        self.records[self.current].tactic
    }

    pub fn note_conflict(&mut self, glue: u32) {
        let record = &mut self.records[self.current];
        record.conflicts += 1.0;
        record.glue += (f64::from(glue) - record.glue) / record.conflicts.min(MEMORY);
    }

    /// Goes on with the one that is furthest behind its share.
    pub fn choose(&mut self) {
        let lead = |index: &usize| {
            let Record {
                conflicts, glue, ..
            } = self.records[*index];
            conflicts / glue.powi(SHARE_EXPONENT)
        };
        let all = 0..self.records.len();
        self.current = all.min_by(|a, b| lead(a).total_cmp(&lead(b))).unwrap_or(0);
    }
}
