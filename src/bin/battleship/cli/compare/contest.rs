//! One method with its settings, its runs, and whether two answers can both be right.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use crate::cli::exit::Outcome;
use crate::cli::stats::NamedCounters;
use battleship::model::{Layout, Problem};
use battleship::solver::{Counters, Encoding, Ending, Heuristics, Method, Report, Solver};

/// The choices that a textbook method leaves open.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub encoding: Encoding,
    pub heuristics: Heuristics,
}

pub(super) struct Contestant {
    pub label: String,
    pub method: Method,
    pub settings: Option<Settings>,
    /// One for each puzzle so far.
    pub reports: Vec<Report>,
    solver: Solver,
}

/// How many of a contestant's runs ended in each way.
#[derive(serde::Serialize)]
pub(super) struct Outcomes {
    pub solved: usize,
    pub unsolvable: usize,
    pub timed_out: usize,
}

/// The solutions that a run found, and whether it claims that there are no others.
pub(super) struct Answer {
    layouts: BTreeSet<Layout>,
    is_complete: bool,
}

impl Contestant {
    pub fn new(solver: Solver, method: Method) -> Self {
        Self {
            label: method.to_string(),
            method,
            settings: None,
            reports: Vec::new(),
            solver,
        }
    }

    /// With `is_in_label`, the label tells it from the same method under other settings.
    pub fn with_settings(mut self, settings: Settings, is_in_label: bool) -> Self {
        let Settings {
            encoding,
            heuristics,
        } = settings;
        self.solver = self.solver.encoding(encoding).heuristics(heuristics);
        self.settings = Some(settings);
        if is_in_label {
            self.label += &format!(", {encoding}, {heuristics}");
        }
        self
    }

    pub fn run(&mut self, problem: &Problem) -> Outcome<Answer> {
        let (layouts, report) = self.solver.all(problem)?;
        self.reports.push(report);
        Ok(Answer {
            layouts: layouts.into_iter().collect(),
            is_complete: report.ending == Ending::Exhausted,
        })
    }

    pub fn outcomes(&self) -> Outcomes {
        let count = |test: fn(&Report) -> bool| self.reports.iter().filter(|run| test(run)).count();
        Outcomes {
            solved: count(|run| run.solutions > 0 && !run.gave_up()),
            unsolvable: count(Report::is_unsolvable),
            timed_out: count(Report::gave_up),
        }
    }

    /// The times of the runs that finished, shortest first.
    pub fn times(&self) -> Vec<Duration> {
        let finished = self.reports.iter().filter(|run| !run.gave_up());
        finished.map(|run| run.elapsed).sorted().collect()
    }

    /// By nearest rank over all runs. `None` where that run timed out.
    pub fn percentile(&self, percent: usize) -> Option<Duration> {
        let rank = (self.reports.len() * percent).div_ceil(100);
        self.times().get(rank - 1).copied()
    }

    /// Each counter summed over all runs, or `None` if the method doesn't keep it.
    pub fn counter_totals(&self) -> NamedCounters<Option<u64>> {
        let mut totals = Counters::default().named(self.method);
        for run in &self.reports {
            for ((_, total), (_, value)) in totals.iter_mut().zip(run.counters.named(self.method)) {
                *total = total.zip(value).map(|(total, value)| total + value);
            }
        }
        NamedCounters(totals.into())
    }
}

/// Two answers of which one has a solution that the other claims doesn't exist. Each solution has
/// passed the checker, so two different ones only show that the puzzle is ambiguous.
pub(super) fn disagreement(answers: &[Answer]) -> Option<[usize; 2]> {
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
