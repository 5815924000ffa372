//! What a step rests on, and nothing else.
//!
//! No rule keeps track of that. The counts and then the decided cells are taken away for as long as
//! the rule still has the same subject and comes to the same end. So the step follows from what is
//! left, by construction.

use itertools::Itertools;

use super::subject::{Subject, allowed, considered};
use crate::board::Cell;
use crate::puzzle::Grade;
use crate::puzzle::explain::grid::{Kind, Knowledge, Outcome, Place};
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::solver::minimal_conflict;

/// The trials with fewer cells, times the board's area. From about 30x30 they may run out, and a
/// step about the whole fleet then keeps some cells that it could do without.
const MAX_TRIED_CELLS: usize = 800_000;

pub(crate) struct Grounds {
    pub subject: Subject,
    pub cells: Vec<Cell>,
    /// The lines whose counts it needs.
    pub lines: Vec<usize>,
    /// Those that rule out a placement because it would put too many ship cells in them, each with
    /// one such.
    pub overfilled: Vec<(usize, Place)>,
    /// Those that rule one out because the water around it would leave them too little room.
    pub starved: Vec<(usize, Place)>,
    /// The types that it needs to have no ship left, where the subject doesn't say so.
    pub used_up: Vec<Kind>,
}

impl Grounds {
    /// The grounds on which `rule` has `outcome` in `known`. With no outcome, those of its subject.
    pub fn of(known: &Knowledge, rule: Rule, outcome: Option<&Outcome>) -> Self {
        let subject = Subject::of(&Deducer::new(known), rule);
        let holds_in = |fewer: &Knowledge| {
            let deducer = Deducer::new(fewer);
            !known.is_out_of_budget()
                && outcome.is_none_or(|outcome| implies(&deducer.deduce(rule), outcome))
                && Subject::of(&deducer, rule) == subject
        };
        let decided = known.size().cells().filter(|&cell| !known.is_open(cell));
        let decided = decided.collect_vec();
        let counted = (known.lines.iter()).positions(|line| line.count.is_some());
        let lines = minimal_conflict(counted.collect(), |it| holds_in(&known.only(&decided, it)));
        let with_its_counts = known.only(&decided, &lines);
        let mut trials = 0..match rule.technique().grade() {
            Grade::Easy => usize::MAX,
            _ => MAX_TRIED_CELLS / known.size().area(),
        };
        let is_enough =
            |cells: &[Cell]| trials.next().is_some() && holds_in(&known.only(cells, &lines));
        let cells = minimal_conflict(decided, is_enough);

        let bare = known.only(&cells, &lines);
        let needs_none_left = |kind: &Kind| {
            let mut givens = bare.givens.clone();
            match kind.bent {
                Some(index) => givens.bent.ships[index].count += 1,
                None => givens.fleet[kind.length - 1] += 1,
            }
            !holds_in(&Knowledge {
                givens: &givens,
                ..bare.clone()
            })
        };
        let mut used_up = Vec::new();
        if rule.goes_through_all_ships() {
            let deducer = Deducer::new(&bare);
            let none_left = known
                .kinds
                .iter()
                .copied()
                .filter(|&it| deducer.fleet().left_of(it) == 0);
            used_up.extend(none_left.filter(needs_none_left));
        }
        let mut grounds = Self {
            subject,
            cells,
            lines,
            overfilled: Vec::new(),
            starved: Vec::new(),
            used_up,
        };
        grounds.sort_lines(&with_its_counts, rule);
        grounds
    }

    /// Finds out how each line rules placements out, from those that appear without its count.
    fn sort_lines(&mut self, known: &Knowledge, rule: Rule) {
        if !rule.lists_placements() {
            return;
        }
        let with = Deducer::new(known);
        let kept = considered(&with, rule, allowed(&with, rule));
        let fitting = considered(&with, rule, &with.fleet().fitting);
        for &line in &self.lines {
            let mut uncounted = known.clone();
            uncounted.lines[line].count = None;
            let without = Deducer::new(&uncounted);
            let mut ruled_out = considered(&without, rule, allowed(&without, rule));
            ruled_out.retain(|it| !kept.contains(it));
            let example = |fits| {
                let place = ruled_out.iter().find(|it| fitting.contains(it) == fits)?;
                Some((line, *place))
            };
            self.overfilled.extend(example(false));
            self.starved.extend(example(true));
        }
    }
}

/// With fewer cells known, a rule may decide some of those too.
fn implies(found: &Outcome, wanted: &Outcome) -> bool {
    match (found, wanted) {
        (Ok(found), Ok(wanted)) => wanted.iter().all(|it| found.contains(it)),
        _ => found == wanted,
    }
}
