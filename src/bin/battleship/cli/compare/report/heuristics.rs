//! What each heuristic changes, from runs made for that question alone.

use itertools::Itertools;

use crate::cli::compare::contest::{Contest, Row};
use crate::cli::compare::figures::{Figures, Group};
use crate::cli::compare::lineup::{Contestant, Settings, Task};
use crate::cli::compare::markup::Table;
use crate::cli::compare::tables::{compact, factor, or_dash, with_interval};
use crate::cli::exit::{Failure, Outcome};
use battleship::solver::{Encoding, Heuristics, Method};
use battleship::text::counted;

/// Without heuristics most larger puzzles would only time out.
const MAX_PUZZLES: usize = 40;
const MAX_REPEATS: usize = 3;
const ALONE: [&str; 5] = ["mrv", "degree", "longest", "lcv", "symmetry"];

pub(super) struct Study {
    pub table: Table,
    pub finding: String,
}

/// One for each textbook method and model of `contest`.
pub(super) fn study(contest: &Contest, task: Task, seeds: &[u64]) -> Outcome<Vec<Study>> {
    let subject = |row: &Row| match row.contestant.settings {
        Settings::Systematic { encoding, .. } => Some((row.contestant.method, encoding)),
        _ => None,
    };
    let smallest = contest
        .cases
        .iter()
        .copied()
        .min_set_by_key(|it| it.problem.size().area());
    let cases = &smallest[..smallest.len().min(MAX_PUZZLES)];
    let seeds = &seeds[..seeds.len().min(MAX_REPEATS)];
    let mut studies = Vec::new();
    for (method, encoding) in contest.rows.iter().filter_map(subject).unique() {
        let trial = Contest::run(contestants(method, encoding, task)?, cases.to_vec(), seeds)?;
        let group = Group::whole(&trial, 0);
        studies.push(Study {
            table: table(&group, method, encoding),
            finding: finding(&group),
        });
    }
    Ok(studies)
}

/// First no heuristic, then each alone, and last the defaults.
fn contestants(method: Method, encoding: Encoding, task: Task) -> Outcome<Vec<Contestant>> {
    let mut all = vec![Heuristics::NONE];
    for name in ALONE {
        all.push(name.parse().map_err(Failure::fault)?);
    }
    all.push(Heuristics::default());
    let contestant = |heuristics: Heuristics| Contestant {
        label: if heuristics == Heuristics::default() {
            "defaults".to_owned()
        } else {
            heuristics.to_string()
        },
        ..Contestant::new(
            method,
            Settings::Systematic {
                encoding,
                heuristics,
            },
            task,
        )
    };
    Ok(all.into_iter().map(contestant).collect())
}

fn table(group: &Group, method: Method, encoding: Encoding) -> Table {
    let row = |it: &Figures| {
        let nodes = it
            .total("nodes")
            .map(|total| total as f64 / group.compared.len() as f64);
        let counts = [
            it.row.label().to_owned(),
            it.timed_out.to_string(),
            or_dash(nodes, compact),
        ];
        let ratios = [it.node_ratio, it.time_ratio].map(|it| with_interval(it, factor));
        [counts.to_vec(), ratios.concat()].concat()
    };
    Table {
        caption: format!(
            "{method} on {encoding}: {}, of which every row finished {}",
            counted(group.cases.len(), "puzzle"),
            group.compared.len()
        ),
        header: vec![
            "heuristics",
            "timed out",
            "mean nodes",
            "node ratio",
            "95% interval",
            "time ratio",
            "95% interval",
        ],
        rows: group.rows.iter().map(row).collect(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Saves,
    Adds,
    Nothing,
    Unclear,
}

fn effect(figures: &Figures) -> Option<Effect> {
    let ratio = figures.node_ratio?;
    Some(match ratio.interval {
        Some([1.0, 1.0]) | None if ratio.value == 1.0 => Effect::Nothing,
        Some([_, high]) if high < 1.0 => Effect::Saves,
        Some([low, _]) if low > 1.0 => Effect::Adds,
        Some(_) => Effect::Unclear,
        // The counts are exact for these few puzzles, and the table shows that they are few.
        None if ratio.value < 1.0 => Effect::Saves,
        None => Effect::Adds,
    })
}

fn finding(group: &Group) -> String {
    let alone = &group.rows[1..=ALONE.len()];
    let effects = alone
        .iter()
        .filter_map(|it| Some((effect(it)?, it.row.label())))
        .sorted();
    let mut sentences = Vec::new();
    for (effect, rows) in &effects.chunk_by(|&(effect, _)| effect) {
        let lead = match effect {
            Effect::Saves => "Fewer nodes with",
            Effect::Adds => "More nodes with",
            Effect::Nothing => "No change at all with",
            Effect::Unclear => "No clear change with",
        };
        sentences.push(format!(
            "{lead}: {}.",
            rows.map(|(_, name)| name).join(", ")
        ));
    }
    let defaults = &group.rows[ALONE.len() + 1];
    sentences.push(match defaults.node_ratio.zip(defaults.time_ratio) {
        Some((nodes, time)) => format!(
            "The defaults, {}, take {} times the nodes and {} times the time.",
            Heuristics::default(),
            factor(nodes.value),
            factor(time.value)
        ),
        None => "No puzzle was finished both with the defaults and with no heuristic.".to_owned(),
    });
    sentences.join(" ")
}
