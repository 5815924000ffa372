//! What is said of each row on a group of puzzles.

use itertools::Itertools;

use super::bootstrap::{Estimate, mean_ratio, median, median_of_medians};
use super::cases::Case;
use super::contest::{Contest, Row};
use crate::cli::statistics::Summary;
use battleship::board::Size;
use battleship::puzzle::Grade;
use battleship::solver::{Counters, Report};

/// What puzzles are grouped by.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Grouping {
    Size,
    Grade,
}

/// Some of a contest's puzzles.
pub(super) struct Group<'a> {
    /// `None` for all of them.
    pub name: Option<String>,
    pub cases: Vec<usize>,
    /// Those that every row finished, on which work is compared. A run that timed out did less
    /// work than its puzzle needs, so any other puzzle would flatter the slow rows.
    pub compared: Vec<usize>,
    pub rows: Vec<Figures<'a>>,
    pub baseline: &'a Row,
}

/// One row on one group.
pub(super) struct Figures<'a> {
    pub row: &'a Row,
    /// These count runs, of which a puzzle has one for each repeat.
    pub runs: usize,
    pub solved: usize,
    pub unsolvable: usize,
    pub timed_out: usize,
    /// The runs that found any solution, whether or not they then finished.
    pub successes: usize,
    pub solutions: u64,
    /// In seconds. A run that timed out is infinitely long.
    pub times: Summary,
    pub median_time: Option<Estimate>,
    /// Each counter that the method keeps, summed over the compared puzzles. A puzzle's figure is
    /// the median of its repeats.
    pub work: Vec<(&'static str, Option<u64>)>,
    /// How many puzzles both it and the baseline finished. The ratios are on those.
    pub paired: usize,
    pub time_ratio: Option<Estimate>,
    pub node_ratio: Option<Estimate>,
}

pub(super) fn seconds(run: &Report) -> f64 {
    if run.gave_up() {
        f64::INFINITY
    } else {
        run.elapsed.as_secs_f64()
    }
}

pub(super) fn counts_nodes(row: &Row) -> bool {
    let counters = Counters::default().named(row.contestant.method);
    counters.contains(&("nodes", Some(0)))
}

/// Such as `6x6`, rows first.
pub(super) fn size_name(size: Size) -> String {
    format!("{}x{}", size.height(), size.width())
}

impl Grouping {
    /// Orders the groups, and ends in the name.
    fn key(self, case: &Case) -> (usize, String) {
        match self {
            Self::Size => (case.problem.size().area(), size_name(case.problem.size())),
            Self::Grade => match Grade::ALL
                .iter()
                .find_position(|&&it| Some(it) == case.grade())
            {
                Some((rank, grade)) => (rank, grade.to_string()),
                None => (usize::MAX, "ungraded".to_owned()),
            },
        }
    }
}

impl<'a> Group<'a> {
    pub fn whole(contest: &'a Contest, baseline: usize) -> Self {
        Self::new(&contest.rows, contest.all_cases(), baseline)
    }

    pub fn split(contest: &'a Contest, by: Grouping, baseline: usize) -> Vec<Self> {
        let cases = contest.all_cases().into_iter();
        let groups = cases.into_group_map_by(|&case| by.key(contest.cases[case]));
        let group = |((_, name), cases)| Self {
            name: Some(name),
            ..Self::new(&contest.rows, cases, baseline)
        };
        groups.into_iter().sorted().map(group).collect()
    }

    pub fn new(rows: &'a [Row], cases: Vec<usize>, baseline: usize) -> Self {
        // A row that finished nothing would leave the others nothing to be compared on.
        let finished_any = |row: &&Row| cases.iter().any(|&case| row.finished(case));
        let finishers = rows.iter().filter(finished_any).collect_vec();
        let mut compared = cases.clone();
        compared.retain(|&case| {
            !finishers.is_empty() && finishers.iter().all(|row| row.finished(case))
        });
        let baseline = &rows[baseline];
        let figures = |row| Figures::new(row, &cases, &compared, baseline);
        Self {
            name: None,
            rows: rows.iter().map(figures).collect(),
            cases,
            compared,
            baseline,
        }
    }
}

impl<'a> Figures<'a> {
    fn new(row: &'a Row, cases: &[usize], compared: &[usize], baseline: &Row) -> Self {
        let count = |test: fn(&Report) -> bool| row.runs_on(cases).filter(|it| test(it)).count();
        let times = |&case: &usize| row.runs[case].iter().map(seconds).collect_vec();
        let mut paired = cases.to_vec();
        paired.retain(|&case| row.finished(case) && baseline.finished(case));
        let ratio = |measure: fn(&Report) -> f64| {
            let ratios = |&case: &usize| {
                let pairs = row.runs[case].iter().zip(&baseline.runs[case]);
                pairs
                    .map(|(ours, theirs)| measure(ours) / measure(theirs))
                    .collect_vec()
            };
            mean_ratio(&paired.iter().map(ratios).collect_vec())
        };
        // The root is a node too, so that a puzzle which needs no search has a ratio.
        let node_ratio = ratio(|run| run.counters.nodes.max(1) as f64);
        Self {
            row,
            runs: count(|_| true),
            solved: count(|run| run.solutions > 0 && !run.gave_up()),
            unsolvable: count(Report::is_unsolvable),
            timed_out: count(Report::gave_up),
            successes: count(|run| run.solutions > 0),
            solutions: row.runs_on(cases).map(|run| run.solutions).sum(),
            times: Summary::new(row.runs_on(cases).map(seconds)),
            median_time: median_of_medians(&cases.iter().map(times).collect_vec()),
            work: work(row, compared),
            paired: paired.len(),
            time_ratio: ratio(|run| seconds(run).max(f64::MIN_POSITIVE)),
            node_ratio: node_ratio.filter(|_| counts_nodes(row) && counts_nodes(baseline)),
        }
    }

    /// The total of one of [`Figures::work`].
    pub fn total(&self, counter: &str) -> Option<u64> {
        self.work.iter().find(|(name, _)| *name == counter)?.1
    }
}

fn work(row: &Row, compared: &[usize]) -> Vec<(&'static str, Option<u64>)> {
    let method = row.contestant.method;
    let takes_part = !compared.is_empty() && compared.iter().all(|&case| row.finished(case));
    let total = |counter: usize| {
        let value = |run: &Report| run.counters.named(method)[counter].1.unwrap_or(0) as f64;
        let medians = compared
            .iter()
            .map(|&case| median(row.runs[case].iter().map(value)));
        medians.sum::<f64>().round() as u64
    };
    let counters = Counters::default().named(method).into_iter().enumerate();
    counters
        .map(|(counter, (name, kept))| {
            (name, (takes_part && kept.is_some()).then(|| total(counter)))
        })
        .collect()
}
