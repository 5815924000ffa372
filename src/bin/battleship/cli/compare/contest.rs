//! One method with its settings, its runs, and whether two answers can both be right.

use itertools::Itertools;

use crate::cli::exit::Outcome;
use battleship::model::{Layout, Problem};
use battleship::solver::{Encoding, Ending, Heuristics, Method, Report, Solver};

pub(super) struct Contestant {
    pub label: String,
    pub method: Method,
    pub settings: Option<(Encoding, Heuristics)>,
    /// One for each puzzle so far.
    pub reports: Vec<Report>,
    solver: Solver,
}

/// The solutions that a run found, and whether it claims that there are no others.
pub(super) struct Answer {
    layouts: Vec<Layout>,
    is_complete: bool,
}

impl Contestant {
    pub fn new(
        mut solver: Solver,
        method: Method,
        settings: Option<(Encoding, Heuristics)>,
        shows_settings: bool,
    ) -> Self {
        let mut label = method.name().to_owned();
        if let Some((encoding, heuristics)) = settings {
            solver = solver.encoding(encoding).heuristics(heuristics);
            if shows_settings {
                label = format!("{label}, {}, {}", encoding.name(), heuristics);
            }
        }
        Self {
            label,
            method,
            settings,
            reports: Vec::new(),
            solver,
        }
    }

    pub fn run(&mut self, problem: &Problem) -> Outcome<Answer> {
        let (layouts, report) = self.solver.all(problem)?;
        self.reports.push(report);
        Ok(Answer {
            layouts,
            is_complete: report.ending == Ending::Exhausted,
        })
    }
}

/// Two answers of which one has a solution that the other claims doesn't exist. Each solution has
/// passed the checker, so two different ones only show that the puzzle is ambiguous.
pub(super) fn disagreement(answers: &[Answer]) -> Option<[usize; 2]> {
    let denies = |a: &Answer, b: &Answer| {
        a.is_complete && b.layouts.iter().any(|layout| !a.layouts.contains(layout))
    };
    (0..answers.len())
        .cartesian_product(0..answers.len())
        .find(|&(a, b)| denies(&answers[a], &answers[b]))
        .map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;
    use battleship::board::{Cell, Placement};
    use battleship::model::Ship;

    fn answer(columns: &[u8], is_complete: bool) -> Answer {
        let layout = |&col| {
            Layout::from_iter([Ship {
                kind: 0,
                placement: Placement {
                    corner: Cell::new(0, col),
                    turn: 0,
                },
            }])
        };
        Answer {
            layouts: columns.iter().map(layout).collect(),
            is_complete,
        }
    }

    #[test]
    fn only_a_denied_solution_is_a_disagreement() {
        assert_eq!(
            disagreement(&[answer(&[0], false), answer(&[1], false), answer(&[], false)]),
            None
        );
        assert_eq!(
            disagreement(&[answer(&[0], false), answer(&[], true)]),
            Some([1, 0])
        );
        assert_eq!(
            disagreement(&[answer(&[0], true), answer(&[0, 1], false)]),
            Some([0, 1])
        );
    }
}
