//! Which clues of a puzzle without a solution are at odds.

use std::fmt;
use std::time::Duration;

use crate::Budget;
use crate::board::Cell;
use crate::puzzle::{Line, Mark, Puzzle, place};
use crate::solver::{Method, SolveError, Solver, minimal_conflict};

/// How long each method gets for each question, in the first round.
const FIRST_PATIENCE: Duration = Duration::from_millis(40);

/// A count or a hint of a puzzle. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Count(Line, u32),
    Hint(Cell, Mark),
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Kind::Count(line, count) => write!(f, "the count of {count} for {line}"),
            Kind::Hint(cell, mark) => write!(f, "the {} at {}", mark.noun(), place(cell)),
        }
    }
}

impl Puzzle {
    pub(super) fn clues(&self) -> Vec<Clue> {
        let counts = self
            .lines()
            .filter_map(|(line, count)| Some(Kind::Count(line, count?)));
        let hints = self
            .hints
            .iter()
            .filter(|&(_, &mark)| mark != Mark::Unknown)
            .map(|(cell, &mark)| Kind::Hint(cell, mark));
        counts.chain(hints).map(Clue).collect()
    }

    /// The same fleet and board with only these clues.
    pub(super) fn with_only(&self, clues: &[Clue]) -> Self {
        let mut bare = Self::blank(self.size(), self.fleet.clone());
        for clue in clues {
            match clue.0 {
                Kind::Count(Line::Row(row), count) => bare.rows[usize::from(row)] = Some(count),
                Kind::Count(Line::Column(col), count) => {
                    bare.columns[usize::from(col)] = Some(count)
                }
                Kind::Hint(cell, mark) => bare.hints[cell] = mark,
            }
        }
        bare
    }
}

/// Clues that can't all hold with a puzzle's fleet. At first it is all of them.
#[derive(Clone, Debug)]
pub struct Conflict {
    puzzle: Puzzle,
    clues: Vec<Clue>,
    is_minimal: bool,
}

impl Conflict {
    pub(super) fn new(unsolvable: &Puzzle) -> Self {
        Self {
            puzzle: unsolvable.clone(),
            clues: unsolvable.clues(),
            is_minimal: false,
        }
    }

    /// The clues. None means that the fleet can't fit.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Whether it is proved that any fewer of the clues can hold.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Drops clues that the conflict doesn't need, until it is minimal or `budget` runs out.
    pub fn narrow(&mut self, budget: &Budget) -> Result<(), SolveError> {
        let is_plain =
            |clues: &[Clue]| !budget.is_spent() && self.puzzle.with_only(clues).diagnose().is_err();
        if is_plain(&self.clues) {
            self.clues = minimal_conflict(self.clues.clone(), is_plain);
        }
        // One hard question mustn't hold up the easy ones, so it waits for a later, more patient round.
        let mut patience = FIRST_PATIENCE;
        while !self.is_minimal && !budget.is_spent() {
            let mut is_decided = true;
            let mut failure = Ok(());
            self.clues = minimal_conflict(self.clues.clone(), |clues| {
                let answer = self
                    .can_hold(clues, patience, budget)
                    .unwrap_or_else(|error| {
                        failure = Err(error);
                        None
                    });
                is_decided &= answer.is_some();
                answer == Some(false)
            });
            failure?;
            self.is_minimal = is_decided;
            patience = patience.saturating_mul(4);
        }
        Ok(())
    }

    /// With few counts left, the tuned search can thrash where clause learning doesn't, and the
    /// other way round, so each has a turn. `None` if neither finds out.
    fn can_hold(
        &self,
        clues: &[Clue],
        patience: Duration,
        budget: &Budget,
    ) -> Result<Option<bool>, SolveError> {
        for method in [Method::Auto, Method::Sat]
            .into_iter()
            .take_while(|_| !budget.is_spent())
        {
            let lesser = self.puzzle.with_only(clues);
            if lesser.diagnose().is_err() {
                return Ok(Some(false));
            }
            let (layout, report) = Solver::new(method)
                .budget(budget.clone())
                .timeout(patience)
                .first(&lesser.problem())?;
            if !report.gave_up() {
                return Ok(Some(layout.is_some()));
            }
        }
        Ok(None)
    }
}
