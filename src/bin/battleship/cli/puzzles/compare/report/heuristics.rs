//! What each heuristic changes, from runs made for that question alone.

use itertools::Itertools;

use super::findings::against_baseline;
use crate::cli::options::MethodOptions;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::cli::puzzles::compare::contest::{Contest, Row};
use crate::cli::puzzles::compare::figures::{Figures, PuzzleSet};
use crate::cli::puzzles::compare::lineup::Contestant;
use crate::cli::puzzles::compare::markup::Table;
use crate::cli::puzzles::compare::tables::{compact, or_dash, ratios};
use crate::words::counted;
use battleship::solver::{Encoding, Heuristics, Method};
use battleship::stats::{Bound, Verdict};

/// Without heuristics most larger puzzles would only be cut off.
const MAX_PUZZLES: usize = 40;
const MAX_REPEATS: usize = 3;
const ALONE: [&str; 5] = ["mrv", "degree", "longest", "lcv", "symmetry"];

pub(super) struct Study {
    pub table: Table,
    pub finding: String,
    /// The runs that were cut off, in all rows.
    pub cut_off: usize,
    pub disagreements: Vec<String>,
}

/// One for each textbook method and model of `contest`.
pub(super) fn study(contest: &Contest) -> Outcome<Vec<Study>> {
    let subject = |row: &Row| Some((row.contestant.method, row.contestant.options.model?));
    let cases = contest.cases.iter().copied();
    let mut smallest = cases.min_set_by_key(|it| it.problem.size().area());
    smallest.truncate(MAX_PUZZLES);
    let mut task = contest.task.clone();
    task.seeds.truncate(MAX_REPEATS);
    let mut studies = Vec::new();
    for (method, encoding) in contest.rows.iter().filter_map(subject).unique() {
        let rows = contestants(method, encoding)?;
        let trial = Contest::run(rows, 0, smallest.clone(), task.clone())?;
        let group = PuzzleSet::whole(&trial);
        studies.push(Study {
            table: table(&group, method, encoding),
            finding: finding(&group),
            cut_off: group.rows.iter().map(|it| it.cut_off).sum(),
            disagreements: trial.disagreements.clone(),
        });
    }
    Ok(studies)
}

/// First no heuristic, then each alone, and last the defaults.
fn contestants(method: Method, encoding: Encoding) -> Outcome<Vec<Contestant>> {
    let mut all = vec![Heuristics::NONE];
    for name in ALONE {
        all.push(name.parse().map_err(Failure::fault)?);
    }
    all.push(Heuristics::default());
    let contestant = |heuristics: Heuristics| Contestant {
        label: if heuristics == Heuristics::default() {
            "the default set".to_owned()
        } else {
            heuristics.to_string()
        },
        method,
        options: MethodOptions {
            model: Some(encoding),
            heuristics: Some(heuristics),
            ..MethodOptions::default()
        },
    };
    Ok(all.into_iter().map(contestant).collect())
}

/// The table of ratios, with each row's cut-off runs and mean nodes.
fn table(group: &PuzzleSet, method: Method, encoding: Encoding) -> Table {
    let mut table = ratios(group);
    table.caption = format!(
        "{method} on {encoding}: {}, {} in each row",
        counted(group.cases.len(), "puzzle"),
        counted(group.rows[0].runs, "run")
    );
    table.header = vec!["heuristics", "cut off", "mean nodes", "puzzles in ratio"];
    for ratio in ["time ratio", "node ratio"] {
        table.header.extend([ratio, "95% interval"]);
    }
    for (cells, figures) in table.rows.iter_mut().zip(&group.rows) {
        cells.insert(1, figures.cut_off.to_string());
        cells.insert(2, or_dash(figures.mean("nodes"), compact));
    }
    table
}

/// How a sentence on the rows with this effect on nodes starts.
fn effect(figures: &Figures) -> &'static str {
    let Some(ratio) = figures.node_ratio else {
        return "Nothing finished with";
    };
    let is_same = figures.fewer_nodes + figures.more_nodes == 0;
    match ratio.verdict() {
        _ if is_same && figures.cut_off == 0 => "The same nodes on every puzzle with",
        Verdict::Less => "Fewer nodes on a typical puzzle with",
        Verdict::More => "More nodes on a typical puzzle with",
        Verdict::Unclear => "No clear change in nodes with",
        Verdict::NoInterval if ratio.measure.bound() == Bound::Neither => {
            "Too many runs were cut off to tell with"
        }
        Verdict::NoInterval => "Too few puzzles differ to judge",
    }
}

fn finding(group: &PuzzleSet) -> String {
    let alone = &group.rows[1..=ALONE.len()];
    let sentence = |lead| {
        let rows = alone.iter().filter(|it| effect(it) == lead);
        format!("{lead}: {}.", rows.map(|it| it.row.label()).join(", "))
    };
    let defaults = against_baseline(group, &group.rows[ALONE.len() + 1]);
    let sentences = alone.iter().map(effect).unique().map(sentence);
    sentences.chain(defaults).join(" ")
}
