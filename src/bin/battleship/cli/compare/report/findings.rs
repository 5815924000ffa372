//! Sentences that say what the figures show.

use itertools::Itertools;

use crate::cli::compare::bootstrap::Estimate;
use crate::cli::compare::contest::Contest;
use crate::cli::compare::figures::{Figures, Group};
use crate::cli::compare::tables::{compact, factor, time};
use battleship::solver::Method;
use battleship::text::counted;

/// With more rows than this, the table of ratios says it better than a sentence for each.
const MAX_ROWS_TOLD: usize = 8;
/// A ratio this near 1 is not worth a figure.
const ABOUT_EQUAL: std::ops::Range<f64> = 0.95..1.05;

pub(super) fn overall(contest: &Contest, whole: &Group) -> Vec<String> {
    let mut sentences = Vec::from_iter(fastest_and_slowest(whole));
    sentences.push(timeouts(whole));
    sentences.extend(unsolvable(contest));
    sentences.extend(systematic_work(whole));
    if whole.rows.len() <= MAX_ROWS_TOLD {
        sentences.extend(
            whole
                .rows
                .iter()
                .filter_map(|row| against_baseline(whole, row)),
        );
    }
    if contest.has_agreement() {
        sentences.push("Every solution was checked, and no row contradicted another.".to_owned());
    }
    sentences.extend(contest.disagreements.iter().map(|it| format!("{it}.")));
    sentences
}

fn unsolvable(contest: &Contest) -> Option<String> {
    let is_refuted = |&case: &usize| {
        contest
            .rows
            .iter()
            .any(|row| row.runs[case][0].is_unsolvable())
    };
    let puzzles = contest.all_cases().into_iter().filter(is_refuted).count();
    (puzzles > 0).then(|| format!("There is no solution to {}.", counted(puzzles, "puzzle")))
}

fn median_seconds(figures: &Figures) -> f64 {
    figures.median_time.map_or(f64::INFINITY, |it| it.value)
}

fn fastest_and_slowest(group: &Group) -> Option<String> {
    let timed = group
        .rows
        .iter()
        .filter(|it| median_seconds(it).is_finite());
    let by_time = timed.sorted_by(|a, b| median_seconds(a).total_cmp(&median_seconds(b)));
    let named = |it: &Figures| format!("{} ({})", it.row.label(), time(median_seconds(it)));
    match by_time.collect_vec()[..] {
        [] => None,
        [only] => Some(format!(
            "The only row with a median time is {}.",
            named(only)
        )),
        [fastest, .., slowest] => Some(format!(
            "Of the rows with a median time, the fastest is {}, and the slowest is {}.",
            named(fastest),
            named(slowest)
        )),
    }
}

fn timeouts(group: &Group) -> String {
    let late = group.rows.iter().filter(|it| it.timed_out > 0);
    let late = late
        .map(|it| format!("{} in {}", it.row.label(), it.timed_out))
        .join("; ");
    if late.is_empty() {
        return "Every run finished in time.".to_owned();
    }
    format!(
        "Of {} each, these timed out: {late}.",
        counted(group.rows[0].runs, "run")
    )
}

/// Nodes against checks, which is the trade that inference makes.
fn systematic_work(group: &Group) -> Option<String> {
    let systematic = group
        .rows
        .iter()
        .filter(|it| it.row.contestant.method.takes_settings());
    let with_nodes = systematic
        .filter(|it| it.total("nodes").is_some())
        .collect_vec();
    let fewest = with_nodes.iter().min_by_key(|it| it.total("nodes"))?;
    let most = with_nodes.iter().max_by_key(|it| it.total("nodes"))?;
    let mean =
        |it: &Figures, counter| Some(it.total(counter)? as f64 / group.compared.len() as f64);
    let work = |it: &Figures| {
        let [nodes, checks] = [mean(it, "nodes")?, mean(it, "checks")?].map(compact);
        Some(format!(
            "{} ({nodes} nodes and {checks} checks a puzzle)",
            it.row.label()
        ))
    };
    (fewest.total("nodes") < most.total("nodes")).then_some(format!(
        "On the {} where work is compared, the textbook searches range from {} to {}.",
        counted(group.compared.len(), "puzzle"),
        work(fewest)?,
        work(most)?
    ))
}

fn against_baseline(group: &Group, figures: &Figures) -> Option<String> {
    if std::ptr::eq(figures.row, group.baseline) {
        return None;
    }
    let mut sentence = format!(
        "Against {}, on the {} that both finished, {} is {}",
        group.baseline.label(),
        counted(figures.paired, "puzzle"),
        figures.row.label(),
        multiple(figures.time_ratio?, ["faster", "as fast", "slower"])
    );
    // A move of local search is no node of a tree.
    if let Some(nodes) = figures.node_ratio
        && figures.row.contestant.method != Method::MinConflicts
    {
        sentence += &format!(
            ", with {}",
            multiple(nodes, ["fewer nodes", "as many nodes", "more nodes"])
        );
    }
    Some(sentence + ".")
}

/// A ratio in words. It claims no difference that its interval leaves in doubt.
fn multiple(ratio: Estimate, [less, same, more]: [&str; 3]) -> String {
    if ABOUT_EQUAL.contains(&ratio.value) {
        return format!("about {same}");
    }
    let amount = if ratio.value < 1.0 {
        format!("{} times {less}", factor(ratio.value.recip()))
    } else {
        format!("{} times {more}", factor(ratio.value))
    };
    match ratio.interval {
        Some([low, high]) if low > 1.0 || high < 1.0 => amount,
        Some(_) => format!("{amount} (no clear difference)"),
        None => format!("{amount} (too few runs to be sure)"),
    }
}

/// For each row, its median time on the smallest board and on the largest that it mostly finished.
pub(super) fn growth(sizes: &[Group]) -> Vec<String> {
    let sentence = |row: usize| {
        let on = |size: &Group| {
            let name = size.name.as_deref().unwrap_or_default();
            format!("{} on {name}", time(median_seconds(&size.rows[row])))
        };
        let is_timed = |size: &&Group| median_seconds(&size.rows[row]).is_finite();
        let (timed, late): (Vec<_>, Vec<_>) = sizes.iter().partition(is_timed);
        let mut clauses = Vec::new();
        match timed[..] {
            [] => {}
            [only] => clauses.push(format!("takes {}", on(only))),
            [first, .., last] => clauses.push(format!("goes from {} to {}", on(first), on(last))),
        }
        if !late.is_empty() {
            let names = late.iter().filter_map(|it| it.name.as_deref()).join(", ");
            clauses.push(format!("times out on half or more of {names}"));
        }
        format!(
            "{} {}.",
            sizes[0].rows[row].row.label(),
            clauses.join(", and ")
        )
    };
    (0..sizes[0].rows.len()).map(sentence).collect()
}
