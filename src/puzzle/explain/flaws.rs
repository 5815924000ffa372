//! What is wrong with a puzzle that doesn't have exactly one solution.

use std::fmt;

use super::{Deadline, ExplainError};
use crate::board::{Cell, Grid};
use crate::model::{Fact, Problem};
use crate::puzzle::{Line, Mark, Puzzle, place};
use crate::solver::{Method, Solver, minimal_conflict};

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

pub(super) fn only_solution(puzzle: &Puzzle, deadline: Deadline) -> Result<Grid<Mark>, ExplainError> {
    if puzzle.diagnose().is_err() {
        return Err(conflict(puzzle, deadline));
    }
    let (layouts, report) = deadline.solver().limit(2).all(&puzzle.problem())?;
    match &layouts[..] {
        _ if report.gave_up() => Err(ExplainError::TimedOut),
        [] => Err(conflict(puzzle, deadline)),
        [only] => Ok(puzzle.draw(only)),
        [first, ..] => Err(ExplainError::Ambiguous(common_cells(puzzle, puzzle.draw(first), deadline)?)),
    }
}

/// Asks of each cell in turn whether some solution has the opposite of `common` there.
fn common_cells(puzzle: &Puzzle, mut common: Grid<Mark>, deadline: Deadline) -> Result<Grid<Mark>, ExplainError> {
    for cell in puzzle.size().cells() {
        if common[cell] == Mark::Unknown {
            continue;
        }
        let opposite = if common[cell].is_ship() { Fact::Water } else { Fact::Ship };
        let (layout, report) = deadline.solver().first(&puzzle.problem().with_clues([(cell, opposite)], []))?;
        if report.gave_up() {
            return Err(ExplainError::TimedOut);
        }
        if let Some(other) = layout.map(|layout| puzzle.draw(&layout)) {
            common = Grid::from_fn(puzzle.size(), |at| match (common[at], other[at]) {
                (ours, theirs) if ours == theirs => ours,
                (ours, theirs) if ours.is_ship() && theirs.is_ship() => Mark::Ship,
                _ => Mark::Unknown,
            });
        }
    }
    Ok(common)
}

impl Puzzle {
    pub(super) fn clues(&self) -> Vec<Clue> {
        let counts = self.lines().filter_map(|(line, count)| Some(Kind::Count(line, count?)));
        let hints =
            self.hints.iter().filter(|&(_, &mark)| mark != Mark::Unknown).map(|(cell, &mark)| Kind::Hint(cell, mark));
        counts.chain(hints).map(Clue).collect()
    }

    /// The same fleet and board with only these clues.
    pub(super) fn with_only(&self, clues: &[Clue]) -> Self {
        let mut bare = Self::blank(self.size(), self.fleet.clone());
        for clue in clues {
            match clue.0 {
                Kind::Count(Line::Row(row), count) => bare.rows[usize::from(row)] = Some(count),
                Kind::Count(Line::Column(col), count) => bare.columns[usize::from(col)] = Some(count),
                Kind::Hint(cell, mark) => bare.hints[cell] = mark,
            }
        }
        bare
    }
}

fn conflict(puzzle: &Puzzle, deadline: Deadline) -> ExplainError {
    let mut failure = None;
    let clues = minimal_conflict(puzzle.clues(), |clues| {
        let lesser = puzzle.with_only(clues);
        failure.is_none()
            && (lesser.diagnose().is_err()
                || is_unsolvable(&lesser.problem(), deadline).map_err(|error| failure = Some(error)) == Ok(true))
    });
    failure.unwrap_or(ExplainError::Impossible(clues))
}

/// With few counts left, the tuned search can thrash where clause learning doesn't, and the other
/// way round, so they take turns with ever more time.
fn is_unsolvable(problem: &Problem, deadline: Deadline) -> Result<bool, ExplainError> {
    let mut turn = std::time::Duration::from_millis(20);
    loop {
        for method in [Method::Auto, Method::Sat] {
            deadline.check()?;
            let (_, report) = Solver::new(method).timeout(turn).first(problem)?;
            if !report.gave_up() {
                return Ok(report.is_unsolvable());
            }
        }
        turn =
            (turn * 2).min(deadline.0.map_or(turn * 2, |end| end.saturating_duration_since(std::time::Instant::now())));
    }
}
