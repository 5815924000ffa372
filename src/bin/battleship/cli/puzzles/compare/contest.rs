//! Running every row on every puzzle, and checking that their answers can all be right.

use std::collections::HashSet;

use itertools::Itertools;

use super::cases::Case;
use super::lineup::Contestant;
use super::task::Task;
use crate::cli::printing::exit::Outcome;
use crate::cli::printing::progress::progress_bar;
use battleship::model::Layout;
use battleship::solver::{Ending, Report};
use battleship::stats::Measure;

/// A contestant with its runs.
pub(super) struct Row {
    pub contestant: Contestant,
    /// For each puzzle, a report for each repeat.
    pub runs: Vec<Vec<Report>>,
}

pub(super) struct Contest<'a> {
    pub cases: Vec<&'a Case>,
    pub task: Task,
    pub rows: Vec<Row>,
    /// The position of the row that ratios are against.
    pub baseline: usize,
    pub disagreements: Vec<String>,
}

/// The solutions that a run found, and whether it claims that there are no others.
struct Answer {
    layouts: HashSet<Layout>,
    is_complete: bool,
}

impl Row {
    pub fn label(&self) -> &str {
        &self.contestant.label
    }

    /// Whether most repeats on the puzzle at `case` ended within the limits.
    pub fn finished(&self, case: usize) -> bool {
        let runs = &self.runs[case];
        2 * runs.iter().filter(|run| !run.gave_up()).count() > runs.len()
    }

    /// For each puzzle at `cases`, the median of its repeats.
    pub fn medians(&self, cases: &[usize], measure: impl Fn(&Report) -> Measure) -> Vec<Measure> {
        let repeats = |&case: &usize| self.runs[case].iter().map(&measure).collect_vec();
        cases
            .iter()
            .map(|case| Measure::median(&repeats(case)))
            .collect()
    }

    /// The runs on the puzzles at `cases`.
    pub fn runs_on(&self, cases: &[usize]) -> impl Iterator<Item = &Report> {
        cases.iter().flat_map(|&case| &self.runs[case])
    }
}

impl<'a> Contest<'a> {
    /// The runs go one at a time, so that no time includes waiting for another, and the rows take
    /// turns, so that a slow spell of the machine hits all alike.
    pub fn run(
        contestants: Vec<Contestant>,
        baseline: usize,
        cases: Vec<&'a Case>,
        task: Task,
    ) -> Outcome<Self> {
        let row = |contestant| Row {
            contestant,
            runs: vec![Vec::new(); cases.len()],
        };
        let mut rows = contestants.into_iter().map(row).collect_vec();
        let mut disagreements = Vec::new();
        let progress = progress_bar((cases.len() * rows.len() * task.seeds.len()) as u64);
        for ((index, case), &seed) in cases.iter().enumerate().cartesian_product(&task.seeds) {
            let mut answers = Vec::new();
            for row in &mut rows {
                progress.set_message(format!("{} on {}", row.label(), case.name));
                let (layouts, report) = task.run(&row.contestant, case, seed)?;
                row.runs[index].push(report);
                answers.push(Answer {
                    layouts: layouts.into_iter().collect(),
                    is_complete: report.ending == Ending::Exhausted,
                });
                progress.inc(1);
            }
            if let Some(pair) = disagreement(&answers) {
                let [first, second] = pair.map(|index| rows[index].label());
                disagreements.push(format!("{first} and {second} disagree on {}", case.name));
            }
        }
        progress.finish_and_clear();
        disagreements.dedup();
        Ok(Self {
            cases,
            task,
            rows,
            baseline,
            disagreements,
        })
    }

    /// Whether two rows answered some puzzle, and no two contradicted each other.
    pub fn has_agreement(&self) -> bool {
        let answers = |case| self.rows.iter().filter(|row| row.finished(case)).count();
        self.disagreements.is_empty() && (0..self.cases.len()).any(|case| answers(case) > 1)
    }

    /// The position of every puzzle.
    pub fn all_cases(&self) -> Vec<usize> {
        (0..self.cases.len()).collect()
    }
}

/// Two answers of which one has a solution that the other claims doesn't exist. Each solution has
/// passed the checker, so two different ones only show that the puzzle is ambiguous.
fn disagreement(answers: &[Answer]) -> Option<[usize; 2]> {
    let denies = |a: &Answer, b: &Answer| a.is_complete && !b.layouts.is_subset(&a.layouts);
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
