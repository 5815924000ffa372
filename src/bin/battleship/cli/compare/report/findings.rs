//! Sentences that say what the figures show.

use itertools::Itertools;

use crate::cli::compare::bootstrap::Estimate;
use crate::cli::compare::contest::Contest;
use crate::cli::compare::figures::{Figures, Group};
use crate::cli::compare::tables::{compact, factor, time};
use battleship::solver::Method;
use battleship::text::counted;

pub(super) fn overall(contest: &Contest, whole: &Group) -> Vec<String> {
    let mut sentences = Vec::from_iter(fastest_and_slowest(whole));
    sentences.push(timeouts(whole));
    sentences.extend(systematic_work(whole));
    sentences.extend(
        whole
            .rows
            .iter()
            .filter_map(|row| against_baseline(whole, row)),
    );
    if contest.disagreements.is_empty() {
        sentences.push("Every solution was checked, and no row contradicted another.".to_owned());
    }
    sentences.extend(contest.disagreements.iter().map(|it| format!("{it}.")));
    sentences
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
            "By median time the fastest row is {}, and the slowest is {}.",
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
        let nodes = mean(it, "nodes")?;
        let checks = compact(mean(it, "checks")? / nodes.max(1.0));
        Some(format!(
            "{} ({} a puzzle, at {checks} checks each)",
            it.row.label(),
            compact(nodes)
        ))
    };
    (fewest.total("nodes") < most.total("nodes")).then_some(format!(
        "On the {} that every row finished, the textbook search with the fewest nodes is {}, and \
         the one with the most is {}.",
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
        multiple(figures.time_ratio?, ["faster", "slower"])
    );
    // A move of local search is no node of a tree.
    if let Some(nodes) = figures.node_ratio
        && figures.row.contestant.method != Method::MinConflicts
    {
        sentence += &format!(", with {}", multiple(nodes, ["fewer nodes", "more nodes"]));
    }
    Some(sentence + ".")
}

/// A ratio in words. It claims no difference that its interval leaves in doubt.
fn multiple(ratio: Estimate, [less, more]: [&str; 2]) -> String {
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
