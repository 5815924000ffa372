//! What is said of each row on a group of puzzles.

use itertools::Itertools;

use super::cases::Case;
use super::contest::{Contest, Row};
use battleship::solver::{Counters, Method, Report};
use battleship::stats::{Estimate, Measure};

/// What puzzles are grouped by.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Grouping {
    Size,
    Grade,
}

/// Some of a contest's puzzles.
pub(super) struct PuzzleSet<'a> {
    pub contest: &'a Contest<'a>,
    /// Empty for all of them.
    pub name: String,
    pub cases: Vec<usize>,
    pub rows: Vec<Figures<'a>>,
}

/// One row on one group.
pub(super) struct Figures<'a> {
    pub row: &'a Row,
    /// These count runs, of which a puzzle has one for each repeat.
    pub runs: usize,
    pub solved: usize,
    pub unsolvable: usize,
    pub cut_off: usize,
    /// The runs that found any solution, whether or not they then finished.
    pub successes: usize,
    pub solutions: u128,
    /// In seconds, like the next two.
    pub median_time: Estimate,
    pub p95_time: Measure,
    pub worst_time: Measure,
    /// The mean over puzzles of each counter that the method keeps.
    pub work: Vec<(&'static str, Option<Measure>)>,
    /// How many puzzles it or the baseline finished. The ratios are on those, as two runs that were
    /// both cut off say nothing of each other.
    pub paired: usize,
    pub time_ratio: Option<Estimate>,
    pub node_ratio: Option<Estimate>,
    /// On how many of those it took fewer nodes than the baseline, and on how many more.
    pub fewer_nodes: usize,
    pub more_nodes: usize,
}

/// Never 0, so that it has a ratio.
pub(super) fn seconds(run: &Report) -> Measure {
    Measure::new(run.elapsed.as_secs_f64().max(1e-7), run.gave_up())
}

/// The root is a node too, so that a puzzle which needs no search has a ratio.
pub(super) fn nodes(run: &Report) -> Measure {
    Measure::new(run.counters.nodes.max(1) as f64, run.gave_up())
}

pub(super) fn counts_nodes(row: &Row) -> bool {
    let counters = Counters::default().named(row.contestant.method);
    counters.contains(&("nodes", Some(0)))
}

impl Grouping {
    /// Orders the groups, and ends in the name.
    fn key(self, case: &Case) -> (usize, String) {
        let size = case.problem.size();
        match self {
            Self::Size => (size.area(), size.to_string()),
            Self::Grade => match case.grade() {
                Some(grade) => (grade as usize, grade.to_string()),
                None => (usize::MAX, "ungraded".to_owned()),
            },
        }
    }
}

impl<'a> PuzzleSet<'a> {
    pub fn whole(contest: &'a Contest) -> Self {
        Self::new(contest, String::new(), contest.all_cases())
    }

    pub fn split(contest: &'a Contest, by: Grouping) -> Vec<Self> {
        let cases = contest.all_cases().into_iter();
        let groups = cases.into_group_map_by(|&case| by.key(contest.cases[case]));
        let group = |((_, name), cases)| Self::new(contest, name, cases);
        groups.into_iter().sorted_unstable().map(group).collect()
    }

    fn new(contest: &'a Contest, name: String, cases: Vec<usize>) -> Self {
        let figures = |row| Figures::new(row, &cases, &contest.rows[contest.baseline]);
        Self {
            contest,
            name,
            rows: contest.rows.iter().map(figures).collect(),
            cases,
        }
    }

    pub fn baseline(&self) -> &Figures<'a> {
        &self.rows[self.contest.baseline]
    }
}

impl<'a> Figures<'a> {
    fn new(row: &'a Row, cases: &[usize], baseline: &Row) -> Self {
        let count = |test: fn(&Report) -> bool| row.runs_on(cases).filter(|it| test(it)).count();
        let times = row.runs_on(cases).map(seconds).collect_vec();
        let mut paired = cases.to_vec();
        paired.retain(|&case| row.finished(case) || baseline.finished(case));
        let ratios = |measure: fn(&Report) -> Measure| {
            if std::ptr::eq(row, baseline) {
                return vec![Measure::new(1.0, false); paired.len()];
            }
            let ours = row.medians(&paired, measure);
            let theirs = baseline.medians(&paired, measure);
            let pairs = ours.into_iter().zip(theirs);
            pairs.map(|(ours, theirs)| ours.over(theirs)).collect()
        };
        let node_ratios = if counts_nodes(row) && counts_nodes(baseline) {
            ratios(nodes)
        } else {
            Vec::new()
        };
        Self {
            row,
            runs: times.len(),
            solved: count(|run| run.solutions > 0 && !run.gave_up()),
            unsolvable: count(Report::is_unsolvable),
            cut_off: count(Report::gave_up),
            successes: count(|run| run.solutions > 0),
            solutions: row.runs_on(cases).map(|run| run.solutions).sum(),
            median_time: Estimate::of_median(&row.medians(cases, seconds)),
            p95_time: Measure::percentile(&times, 95),
            worst_time: Measure::percentile(&times, 100),
            work: work(row, cases),
            paired: paired.len(),
            time_ratio: Estimate::of_ratios(&ratios(seconds)),
            node_ratio: Estimate::of_ratios(&node_ratios),
            fewer_nodes: node_ratios.iter().filter(|it| it.value < 1.0).count(),
            more_nodes: node_ratios.iter().filter(|it| it.value > 1.0).count(),
        }
    }

    /// One of [`Figures::work`].
    pub fn mean(&self, counter: &str) -> Option<Measure> {
        self.work.iter().find(|(name, _)| *name == counter)?.1
    }
}

fn work(row: &Row, cases: &[usize]) -> Vec<(&'static str, Option<Measure>)> {
    let method = row.contestant.method;
    let mean_of = |counter: usize| {
        let measure = |run: &Report| {
            let value = run.counters.named(method)[counter].1.unwrap_or(0);
            // SAT counts only its formula, which is whole before the search starts.
            let is_whole = method == Method::Sat && value > 0;
            Measure::new(value as f64, run.gave_up() && !is_whole)
        };
        Measure::mean(&row.medians(cases, measure))
    };
    let counters = Counters::default().named(method).into_iter().enumerate();
    counters
        .map(|(counter, (name, kept))| (name, kept.map(|_| mean_of(counter))))
        .collect()
}
