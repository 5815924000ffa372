//! The evidence about a fleet whose ships may move.

use crate::board::{Cell, CellSet};
use crate::model::{Fact, Problem, ProblemError, Region};

/// What was seen of a fleet, in order, with the moments at which a ship may have moved.
///
/// Those moments divide it into *epochs*, numbered from 0. Every fact but water is a hit, which
/// damages the part of the ship that lies there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// There is at least one. All have the same board, fleet and spacing.
    pub(super) epochs: Vec<Problem>,
    /// In order, and each cell once for each epoch.
    pub(super) hits: Vec<Hit>,
    pub(super) sinkings: Vec<SinkingReport>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub cell: Cell,
    pub epoch: usize,
}

/// Whether the ship at a cell had sunk, after so many hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SinkingReport {
    pub at: Hit,
    pub hits_so_far: usize,
    pub is_sunk: bool,
}

impl Timeline {
    /// Starts with what `first` says.
    pub fn new(first: Problem) -> Self {
        let facts = first.facts().to_vec();
        let mut timeline = Self {
            epochs: vec![first],
            hits: Vec::new(),
            sinkings: Vec::new(),
        };
        for (cell, fact) in facts {
            timeline.note_hit(cell, &fact);
        }
        timeline
    }

    /// Ends the present epoch: one ship may move now.
    pub fn allow_move(&mut self) {
        self.epochs.push(self.empty_board());
    }

    /// As [`Problem::add_fact`], for the present epoch.
    pub fn add_fact(&mut self, cell: Cell, fact: Fact) -> Result<(), ProblemError> {
        self.present().add_fact(cell, fact.clone())?;
        self.note_hit(cell, &fact);
        Ok(())
    }

    /// As [`Problem::add_count`], for the present epoch.
    pub fn add_count(
        &mut self,
        region: Region,
        kind: Option<usize>,
        count: usize,
    ) -> Result<(), ProblemError> {
        self.present().add_count(region, kind, count)
    }

    /// States that a ship is hit at `cell`, and whether all its parts are now damaged.
    pub fn add_sinking_report(&mut self, cell: Cell, is_sunk: bool) -> Result<(), ProblemError> {
        if !self.hits.contains(&self.now(cell)) {
            self.add_fact(cell, Fact::Ship)?;
        }
        self.sinkings.push(SinkingReport {
            at: self.now(cell),
            hits_so_far: self.hits.len(),
            is_sunk,
        });
        Ok(())
    }

    /// All the evidence as one problem, for the case that nothing moved.
    pub fn if_still(&self) -> Problem {
        let mut problem = self.empty_board();
        for epoch in &self.epochs {
            problem.add_clues_of(epoch);
        }
        let sinkings = self.sinkings.iter().map(|report| {
            let hits = self.hits[..report.hits_so_far].iter();
            let damaged: CellSet = hits.map(|hit| hit.cell).collect();
            let fact = if report.is_sunk {
                Fact::Within(damaged)
            } else {
                Fact::Beyond(damaged)
            };
            (report.at.cell, fact)
        });
        problem.with_clues(sinkings, [])
    }

    /// What was seen in each epoch, but for the sinking reports.
    pub fn epochs(&self) -> &[Problem] {
        &self.epochs
    }

    fn empty_board(&self) -> Problem {
        let first = &self.epochs[0];
        Problem::new(first.size(), first.fleet().to_vec(), first.spacing())
    }

    fn present(&mut self) -> &mut Problem {
        let last = self.epochs.len() - 1;
        &mut self.epochs[last]
    }

    fn now(&self, cell: Cell) -> Hit {
        let epoch = self.epochs.len() - 1;
        Hit { cell, epoch }
    }

    fn note_hit(&mut self, cell: Cell, fact: &Fact) {
        let hit = self.now(cell);
        if *fact != Fact::Water && !self.hits.contains(&hit) {
            self.hits.push(hit);
        }
    }
}
