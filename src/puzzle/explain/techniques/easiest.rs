//! The order in which rules are tried, so that each step is the easiest that applies.

use itertools::iproduct;

use super::rules::{Deducer, Rule};
use crate::board::Cell;
use crate::puzzle::Grade;
use crate::puzzle::explain::grid::{
    Axis, Balance, Contradiction, Knowledge, KnownLine, Outcome, is_progress,
};

/// A rule that decides some cell, or shows a contradiction.
pub(crate) struct Finding {
    pub rule: Rule,
    pub outcome: Outcome,
}

impl Finding {
    fn of(deducer: &Deducer, rule: Rule) -> Option<Self> {
        let outcome = deducer.deduce(rule);
        is_progress(&outcome).then_some(Self { rule, outcome })
    }
}

/// Applies the rules up to `grade`, until they stall or reach a contradiction.
pub(crate) fn advance(known: &mut Knowledge, grade: Grade) {
    // In whatever order, the easy rules come to the same grid.
    while let Ok(has_decided) = apply_each(known, easy_rules(known), &mut Vec::new()) {
        if has_decided && !known.is_out_of_budget() {
            continue;
        }
        match easiest_finding(known, grade).map(|finding| finding.outcome) {
            Some(Ok(decisions)) => known.set_all(&decisions),
            _ => break,
        }
    }
}

/// The first finding of the rules up to `grade`. `None` if they stall, or the budget is spent.
pub(crate) fn easiest_finding(known: &Knowledge, grade: Grade) -> Option<Finding> {
    if known.is_out_of_budget() {
        return None;
    }
    findings(&Deducer::new(known), grade).next()
}

/// The easiest rule that shows a contradiction.
pub(crate) fn contradiction(known: &Knowledge) -> Option<Rule> {
    let deducer = Deducer::new(known);
    let finding = findings(&deducer, Grade::Expert).find(|it| it.outcome.is_err());
    finding.map(|it| it.rule)
}

/// Applies rules until they stall or reach a contradiction, and adds each to `applied`.
///
/// It goes in rounds, each with all the rules that applied at its start. That is far quicker than
/// looking for the easiest each time, and reaches a near contradiction before a far one.
pub(crate) fn follow(known: &mut Knowledge, applied: &mut Vec<Rule>) -> Result<(), Contradiction> {
    while !known.is_out_of_budget() {
        if apply_each(known, easy_rules(known), applied)? {
            continue;
        }
        let round = harder_round(known);
        if !apply_each(known, round, applied)? {
            break;
        }
    }
    Ok(())
}

/// The medium and hard rules that apply, or else the expert ones; or just one that is a
/// contradiction.
fn harder_round(known: &Knowledge) -> Vec<Rule> {
    let deducer = Deducer::new(known);
    let mut round = Vec::new();
    for grade in [Grade::Medium, Grade::Hard, Grade::Expert] {
        if grade == Grade::Expert && !round.is_empty() {
            break;
        }
        for finding in findings_of(&deducer, grade) {
            if finding.outcome.is_err() {
                return vec![finding.rule];
            }
            round.push(finding.rule);
        }
    }
    round
}

/// Each rule is worked out in the state that those before it leave, as it will be in a replay. Says
/// whether any decided a cell.
fn apply_each(
    known: &mut Knowledge,
    rules: Vec<Rule>,
    applied: &mut Vec<Rule>,
) -> Result<bool, Contradiction> {
    let before = applied.len();
    let mut rules = rules.into_iter();
    loop {
        let deducer = Deducer::new(known);
        let Some(finding) = rules.find_map(|rule| Finding::of(&deducer, rule)) else {
            break;
        };
        applied.push(finding.rule);
        known.set_all(&finding.outcome?);
    }
    Ok(applied.len() > before)
}

fn findings(deducer: &Deducer, hardest: Grade) -> impl Iterator<Item = Finding> {
    let grades = Grade::ALL.iter().take_while(move |&&it| it <= hardest);
    grades.flat_map(|&grade| findings_of(deducer, grade))
}

fn findings_of(deducer: &Deducer, grade: Grade) -> impl Iterator<Item = Finding> {
    let rules = match grade {
        Grade::Easy => easy_rules(deducer.known),
        Grade::Medium => medium_rules(deducer),
        Grade::Hard => hard_rules(deducer),
        Grade::Expert => expert_rules(deducer),
    };
    (rules.into_iter()).filter_map(|rule| Finding::of(deducer, rule))
}

fn easy_rules(known: &Knowledge) -> Vec<Rule> {
    let mut counts = Vec::new();
    for (line, cells) in known.lines.iter().enumerate() {
        match cells.balance() {
            // A broken count comes before all else, as it ends a chain at once.
            Some(balance) if balance.is_broken() => return vec![Rule::Count { line }],
            Some(Balance { need, spare }) if (need == 0) != (spare == 0) => {
                counts.push(Rule::Count { line });
            }
            _ => {}
        }
    }
    let pieces = known.pieces.iter();
    let pieces = pieces.map(|&(cell, piece)| Rule::Piece(cell, piece));
    // Only a ship cell with a corner that may be ship can have anything to say.
    let corners = known.cells_where(|row| {
        let beside = known.flanked_by(row, KnownLine::may_be_ship);
        known.lines[row].ship & (beside << 1 | beside >> 1)
    });
    itertools::chain!(pieces, counts, corners.map(Rule::Corners)).collect()
}

fn medium_rules(deducer: &Deducer) -> Vec<Rule> {
    let only_places = deducer.fleet().kinds().map(Rule::OnlyPlace);
    let growth = unfinished_hulls(deducer).flat_map(|at| [Rule::TooLong(at), Rule::UsedUp(at)]);
    only_places.chain(growth).collect()
}

fn hard_rules(deducer: &Deducer) -> Vec<Rule> {
    let known = deducer.known;
    let among = u64::MAX;
    let mut rules = vec![Rule::Total(Axis::Rows), Rule::Total(Axis::Columns)];
    if known.is_straight() {
        rules.extend((0..known.lines.len()).map(|line| Rule::Crowding { line }));
    }
    rules.extend((known.lines_of(Axis::Rows)).map(|row| Rule::NoRoom { row, among }));
    rules.extend(deducer.fleet().kinds_left().map(Rule::Overlap));
    rules.extend(unfinished_hulls(deducer).map(Rule::Through));
    rules
}

fn expert_rules(deducer: &Deducer) -> Vec<Rule> {
    let known = deducer.known;
    let kinds = iproduct!([true, false], deducer.fleet().kinds_left());
    let together = kinds.map(|(by_areas, smallest)| Rule::Together { smallest, by_areas });
    if !known.is_straight() {
        return together.collect();
    }
    let is_open = |line: usize| known.lines[line].open != 0;
    let open_lines = (0..known.lines.len()).filter(|&line| is_open(line));
    let pairs =
        (open_lines.clone()).filter(|&line| known.beside(line).any(|it| it > line && is_open(it)));
    let mut rules = Vec::from_iter(pairs.map(|line| Rule::Capacity { line }));
    // Parity can say no more than the exact count does.
    let says_something = |&line: &usize| is_progress(&deducer.deduce(Rule::LineFill { line }));
    let tight_lines = Vec::from_iter(open_lines.filter(says_something));
    rules.extend(tight_lines.iter().map(|&line| Rule::Parity { line }));
    rules.extend(tight_lines.iter().map(|&line| Rule::LineFill { line }));
    rules.extend(together);
    rules.push(Rule::Area);
    rules
}

/// The ship cells with none above or to the left, in each hull that isn't a finished ship.
fn unfinished_hulls(deducer: &Deducer) -> impl Iterator<Item = Cell> {
    let known = deducer.known;
    let finished = &deducer.fleet().finished;
    let first_cells = known.cells_where(|row| {
        let above = row.checked_sub(1).map_or(0, |it| known.lines[it].ship);
        known.lines[row].ship & !(known.lines[row].ship << 1) & !above
    });
    first_cells.filter(|&cell| finished.iter().all(|ship| !ship.contains(cell)))
}
