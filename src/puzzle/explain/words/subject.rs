//! What a rule speaks of, besides counts and single cells.

use crate::board::ones;
use crate::puzzle::ShipsLeft;
use crate::puzzle::explain::grid::{Knowledge, Placements, Span};
use crate::puzzle::explain::techniques::area::Points;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::explain::techniques::{line_fill, together};

/// The things that a step's sentence states. Its grounds must bear all of them out.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Subject {
    /// Runs of ship cells, or the places that ships may take.
    pub places: Vec<Span>,
    pub ships: Vec<ShipsLeft>,
    /// The lines that have no count, for a total.
    pub uncounted: Vec<usize>,
    pub points: Points,
}

impl Subject {
    pub fn of(deducer: &Deducer, rule: Rule) -> Self {
        let known = deducer.known;
        let mut subject = Self {
            ships: ships(deducer, rule),
            ..Self::default()
        };
        match rule {
            Rule::Count { .. } | Rule::Piece(..) | Rule::Crowding { .. } => {}
            Rule::Capacity { .. } | Rule::NoRoom { .. } => {}
            Rule::Corners(cell) | Rule::TooLong(cell) | Rule::UsedUp(cell) => {
                subject.places = vec![known.run_through(cell)];
            }
            Rule::OnlyPlace { length } if deducer.fleet().left_of(length) < 0 => {
                let finished = deducer.fleet().finished.iter().copied();
                subject.places = finished.filter(|ship| ship.len() == length).collect();
            }
            Rule::OnlyPlace { .. }
            | Rule::Overlap { .. }
            | Rule::Through(_)
            | Rule::Together { .. } => {
                subject.places = considered(deducer, rule, allowed(deducer, rule));
            }
            Rule::Parity { line } | Rule::LineFill { line } => {
                let runs = line_fill::runs(known, deducer.fleet(), line).unwrap_or_default();
                let spans = runs.iter().map(|it| known.span(line, it.start, it.length));
                subject.places = spans.collect();
            }
            Rule::Total(axis) => subject.uncounted = deducer.uncounted_lines(axis).collect(),
            Rule::Area => subject.points = Points::of(known, deducer.fleet()),
        }
        subject
    }
}

/// The placements that `rule` doesn't rule out by the counts.
pub(crate) fn allowed<'a>(deducer: &'a Deducer, rule: Rule) -> &'a Placements {
    match rule {
        Rule::OnlyPlace { .. } => &deducer.fleet().fitting,
        _ => &deducer.fleet().viable,
    }
}

/// Those of `placements` that `rule` goes through one by one.
pub(crate) fn considered(deducer: &Deducer, rule: Rule, placements: &Placements) -> Vec<Span> {
    let known = deducer.known;
    match rule {
        Rule::OnlyPlace { length } | Rule::Overlap { length } => {
            placements.of_length(known, length)
        }
        Rule::Through(cell) => placements.through(known, cell),
        Rule::NoRoom { row, among } => ones(among)
            .flat_map(|col| placements.through(known, known.cell(row, col)))
            .collect(),
        Rule::Together { shortest } => together::lengths(deducer.fleet(), shortest)
            .flat_map(|length| placements.of_length(known, length))
            .collect(),
        _ => Vec::new(),
    }
}

fn ships(deducer: &Deducer, rule: Rule) -> Vec<ShipsLeft> {
    let known = deducer.known;
    let lengths = match rule {
        Rule::OnlyPlace { length } | Rule::Overlap { length } => vec![length],
        Rule::UsedUp(cell) => vec![known.run_through(cell).len()],
        Rule::TooLong(_) => {
            let longest = deducer.fleet().longest_left();
            fleet_lengths(known).filter(|&it| it > longest).collect()
        }
        Rule::Together { shortest } => together::lengths(deducer.fleet(), shortest).collect(),
        Rule::Area => deducer.fleet().lengths_left().collect(),
        _ => Vec::new(),
    };
    let left = |length| ShipsLeft {
        length,
        left: deducer.fleet().to_place(length),
    };
    lengths.into_iter().map(left).collect()
}

/// The lengths of the whole fleet, longest first.
pub(crate) fn fleet_lengths(known: &Knowledge) -> impl Iterator<Item = usize> {
    let lengths = (1..=known.givens.fleet.len()).rev();
    lengths.filter(|&length| known.givens.ships_of_length(length) > 0)
}
