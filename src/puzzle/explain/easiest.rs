//! The order in which rules are tried, so that each step is the easiest that applies.

use itertools::Itertools;

use super::knowledge::{Axis, Balance, Knowledge, KnownLine};
use super::rules::{Deducer, Outcome, Rule, is_progress};
use super::technique::Grade;
use crate::board::Cell;

/// A rule that decides some cell, or shows a contradiction.
pub(super) struct Finding {
    pub rule: Rule,
    pub outcome: Outcome,
}

/// Applies the rules up to `grade`, until they stall or reach a contradiction.
pub(in crate::puzzle) fn advance(known: &mut Knowledge, grade: Grade) {
    while let Some(finding) = easiest_finding(known, grade) {
        match finding.outcome {
            Ok(decisions) => known.set_all(&decisions),
            Err(_) => break,
        }
    }
}

/// The first finding of the rules up to `grade`. `None` if they stall, or the budget is spent.
pub(super) fn easiest_finding(known: &Knowledge, grade: Grade) -> Option<Finding> {
    if known.budget.is_spent() {
        return None;
    }
    let deducer = Deducer::new(known);
    let easy = easy_finding(&deducer);
    if easy.is_some() || grade == Grade::Easy {
        return easy;
    }
    let unfinished = unfinished_runs(&deducer);
    let medium = medium_finding(&deducer, &unfinished);
    if medium.is_some() || grade == Grade::Medium {
        return medium;
    }
    hard_finding(&deducer, &unfinished)
}

fn easy_finding(deducer: &Deducer) -> Option<Finding> {
    let known = deducer.known;
    let lines = 0..known.lines.len();
    // A broken count comes before all else, as it ends a chain at once.
    let broken_counts = (lines.clone())
        .filter(|&line| known.lines[line].balance().is_some_and(Balance::is_broken))
        .map(|line| Rule::Count { line });
    let pieces = known
        .pieces
        .iter()
        .map(|&(cell, part)| Rule::Piece(cell, part));
    let counts = lines.map(|line| Rule::Count { line });
    // Only a ship cell with a corner that may be ship can have anything to say.
    let corners = known.cells_where(|row| {
        let beside = known.flanked_by(row, KnownLine::may_be_ship);
        known.lines[row].ship & (beside << 1 | beside >> 1)
    });
    first_finding(deducer, broken_counts)
        .or_else(|| first_finding(deducer, pieces))
        .or_else(|| first_finding(deducer, counts))
        .or_else(|| first_finding(deducer, corners.map(Rule::Corners)))
}

fn medium_finding(deducer: &Deducer, unfinished: &[Cell]) -> Option<Finding> {
    let only_places = longest_first(deducer).map(|length| Rule::OnlyPlace { length });
    let growth = unfinished
        .iter()
        .flat_map(|&cell| [Rule::TooLong(cell), Rule::UsedUp(cell)]);
    first_finding(deducer, only_places).or_else(|| first_finding(deducer, growth))
}

fn hard_finding(deducer: &Deducer, unfinished: &[Cell]) -> Option<Finding> {
    let known = deducer.known;
    let totals = [Axis::Rows, Axis::Columns].into_iter().map(Rule::Total);
    let crowding = (0..known.lines.len()).map(|line| Rule::Crowding { line });
    let no_room = known.lines_of(Axis::Rows).map(|row| Rule::NoRoom { row });
    let overlaps = longest_first(deducer).map(|length| Rule::Overlap { length });
    let through = unfinished.iter().copied().map(Rule::Through);
    first_finding(deducer, totals)
        .or_else(|| first_finding(deducer, crowding))
        .or_else(|| first_finding(deducer, no_room))
        .or_else(|| first_finding(deducer, overlaps))
        .or_else(|| first_finding(deducer, through))
}

fn first_finding(deducer: &Deducer, rules: impl Iterator<Item = Rule>) -> Option<Finding> {
    for rule in rules {
        let outcome = deducer.deduce(rule);
        if is_progress(&outcome) {
            return Some(Finding { rule, outcome });
        }
    }
    None
}

/// The lengths from that of the longest ship in the fleet or the grid, down to 1.
fn longest_first(deducer: &Deducer) -> impl Iterator<Item = usize> {
    (1..=deducer.fleet().left.len()).rev()
}

/// The first cell of each run of ship cells that isn't a finished ship.
fn unfinished_runs(deducer: &Deducer) -> Vec<Cell> {
    let known = deducer.known;
    let finished = &deducer.fleet().finished;
    known
        .cells_where(|row| known.lines[row].ship)
        .filter(|&cell| known.run_through(cell).first == cell)
        .filter(|&cell| finished.iter().all(|ship| ship.first != cell))
        .collect_vec()
}
