//! Sentences that say what the figures show.

use itertools::Itertools;

use super::heuristics::Study;
use crate::cli::puzzles::compare::contest::Contest;
use crate::cli::puzzles::compare::figures::{Figures, PuzzleSet};
use crate::cli::puzzles::compare::tables::{compact, factor, interval, time};
use crate::words::counted;
use battleship::solver::Method;
use battleship::stats::{Bound, Estimate, Measure, Verdict};

/// With more rows than this, the table of ratios says it better than a sentence for each.
const MAX_ROWS_TOLD: usize = 8;

pub(super) fn overall(whole: &PuzzleSet, studies: &[Study]) -> Vec<String> {
    let contest = whole.contest;
    let mut sentences = Vec::from_iter(fastest_and_slowest(whole));
    sentences.push(cut_offs(whole, studies));
    sentences.extend(unsolvable(contest));
    sentences.extend(systematic_work(whole));
    if whole.rows.len() <= MAX_ROWS_TOLD {
        let rows = whole.rows.iter();
        sentences.extend(rows.filter_map(|row| against_baseline(whole, row)));
    }
    let in_studies = studies.iter().flat_map(|it| &it.disagreements);
    let disagreements = contest.disagreements.iter().chain(in_studies).collect_vec();
    if contest.has_agreement() && disagreements.is_empty() {
        sentences.push("Every solution was checked, and no row contradicted another.".to_owned());
    }
    sentences.extend(disagreements.iter().map(|it| format!("{it}.")));
    sentences
}

fn unsolvable(contest: &Contest) -> Option<String> {
    let is_refuted = |&case: &usize| {
        let mut runs = contest.rows.iter().flat_map(|row| &row.runs[case]);
        runs.any(|run| run.is_unsolvable())
    };
    let puzzles = contest.all_cases().into_iter().filter(is_refuted).count();
    (puzzles > 0).then(|| format!("There is no solution to {}.", counted(puzzles, "puzzle")))
}

/// The rows with the least and the greatest figure, unless cut-off runs leave in doubt that the
/// others lie between them.
fn extremes<'a>(rows: &[(&'a Figures<'a>, Measure)]) -> Option<[(&'a Figures<'a>, Measure); 2]> {
    let by_value = rows
        .iter()
        .minmax_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let (&least, &most) = by_value.into_option()?;
    let has_open_end = rows.iter().any(|it| it.1.exact().is_none());
    let holds_all = !has_open_end || most.1.exact().is_none();
    (holds_all && least.1.exact()? < most.1.value).then_some([least, most])
}

fn fastest_and_slowest(group: &PuzzleSet) -> Option<String> {
    let medians = group.rows.iter().map(|it| (it, it.median_time.measure));
    let [fastest, slowest] = extremes(&medians.collect_vec())?
        .map(|(it, median)| format!("{} for {}", median.phrase(time), it.row.label()));
    Some(format!("Median times range from {fastest} to {slowest}."))
}

/// It speaks for every table on the page.
fn cut_offs(group: &PuzzleSet, studies: &[Study]) -> String {
    let rows = group.rows.iter().filter(|it| it.cut_off > 0);
    let rows = rows
        .map(|it| format!("{} in {}", it.row.label(), it.cut_off))
        .join("; ");
    let in_studies: usize = studies.iter().map(|it| it.cut_off).sum();
    let mut sentences = Vec::new();
    if !rows.is_empty() {
        let runs = counted(group.rows[0].runs, "run");
        sentences.push(format!("Of {runs} each, these were cut off: {rows}."));
    }
    if in_studies > 0 {
        let runs = counted(in_studies, "run");
        sentences.push(format!(
            "In the study of heuristics, the limit cut off {runs}."
        ));
    }
    if sentences.is_empty() {
        return "No run was cut off.".to_owned();
    }
    sentences.join(" ") + " Such a run counts at its limit, which is the least that it needs."
}

/// Nodes against checks, which is the trade that inference makes.
fn systematic_work(group: &PuzzleSet) -> Option<String> {
    let systematic = group
        .rows
        .iter()
        .filter(|it| it.row.contestant.method.takes_settings());
    let nodes = systematic.filter_map(|it| Some((it, it.mean("nodes")?)));
    let [fewest, most] = extremes(&nodes.collect_vec())?.map(|(it, nodes)| {
        Some(format!(
            "{} for {} (with {} checks)",
            nodes.phrase(compact),
            it.row.label(),
            it.mean("checks")?.phrase(compact)
        ))
    });
    Some(format!(
        "The mean nodes of the textbook searches range from {} to {}.",
        fewest?, most?
    ))
}

pub(super) fn against_baseline(group: &PuzzleSet, figures: &Figures) -> Option<String> {
    let baseline = group.baseline().row;
    if std::ptr::eq(figures.row, baseline) {
        return None;
    }
    let (ours, theirs) = (figures.row.label(), baseline.label());
    let time_ratio = figures.time_ratio?;
    let mut sentence = format!(
        "Against {theirs}, on the {} that at least one of them finished, {ours} {}",
        counted(figures.paired, "puzzle"),
        multiple(time_ratio, "time", ["is faster", "is slower"])
    );
    // A move of local search is no node of a tree.
    let methods = [figures.row, baseline].map(|it| it.contestant.method);
    if let Some(nodes) = figures.node_ratio
        && !methods.contains(&Method::MinConflicts)
    {
        let words = ["takes fewer nodes", "takes more nodes"];
        sentence += &format!(", and {}", multiple(nodes, "nodes", words));
    }
    Some(sentence + ".")
}

/// A ratio in words, with the table's figure. It claims only what its interval shows.
fn multiple(ratio: Estimate, what: &str, [less, more]: [&str; 2]) -> String {
    let measure = ratio.measure;
    let mut amount = format!("{} times the {what}", measure.phrase(factor));
    amount.extend(interval(ratio, factor).map(|it| format!("; 95% interval {it}")));
    match (ratio.verdict(), measure.bound()) {
        (_, Bound::Neither) => format!("can't be ranked on {what}, as both were cut off"),
        (Verdict::Less, _) => format!("{less} ({amount})"),
        (Verdict::More, _) => format!("{more} ({amount})"),
        (Verdict::Unclear, Bound::Exact) => {
            format!("shows no clear difference in {what} ({amount})")
        }
        (Verdict::Unclear, _) => {
            format!("shows no clear difference in {what} at this limit ({amount})")
        }
        (Verdict::NoInterval, _) => format!("takes {amount} (too few puzzles to generalise)"),
    }
}

/// For each row, its median time on the smallest board and on the largest.
pub(super) fn growth(sizes: &[PuzzleSet]) -> Vec<String> {
    let [smallest, .., largest] = sizes else {
        return Vec::new();
    };
    let sentence = |row: usize| {
        let [from, to] = [smallest, largest].map(|size| {
            let median = size.rows[row].median_time.measure.phrase(time);
            format!("{median} on {}", size.name)
        });
        let label = smallest.rows[row].row.label();
        format!("The median time of {label} goes from {from} to {to}.")
    };
    (0..smallest.rows.len()).map(sentence).collect()
}
