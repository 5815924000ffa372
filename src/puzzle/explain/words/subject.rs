//! What a rule speaks of, besides counts and single cells.

use crate::board::ones;
use crate::puzzle::explain::grid::{Kind, Place, Placements};
use crate::puzzle::explain::techniques::area::Points;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::explain::techniques::{line_fill, together};

/// The things that a step's sentence states. Its grounds must bear all of them out.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Subject {
    /// Hulls, or the places that ships may take.
    pub places: Vec<Place>,
    /// Each type, and how many of its ships are left.
    pub ships: Vec<(Kind, usize)>,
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
                subject.places = vec![known.hull_through(cell)];
            }
            Rule::OnlyPlace(kind) if deducer.fleet().left_of(kind) < 0 => {
                let finished = deducer.fleet().finished.iter().copied();
                subject.places = finished
                    .filter(|&ship| Kind::at(ship, known.givens) == Some(kind))
                    .collect();
            }
            Rule::OnlyPlace(_) | Rule::Overlap(_) | Rule::Through(_) | Rule::Together { .. } => {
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
        Rule::OnlyPlace(_) => &deducer.fleet().fitting,
        _ => &deducer.fleet().viable,
    }
}

/// Those of `placements` that `rule` goes through one by one.
pub(crate) fn considered(deducer: &Deducer, rule: Rule, placements: &Placements) -> Vec<Place> {
    let known = deducer.known;
    match rule {
        Rule::OnlyPlace(kind) | Rule::Overlap(kind) => placements.of(known, kind),
        Rule::Through(cell) => placements.through(known, cell),
        Rule::NoRoom { row, among } => ones(among)
            .flat_map(|col| placements.through(known, known.cell(row, col)))
            .collect(),
        Rule::Together { smallest, .. } => together::kinds(deducer.fleet(), smallest)
            .flat_map(|kind| placements.of(known, kind))
            .collect(),
        _ => Vec::new(),
    }
}

fn ships(deducer: &Deducer, rule: Rule) -> Vec<(Kind, usize)> {
    let known = deducer.known;
    let kinds = match rule {
        Rule::OnlyPlace(kind) | Rule::Overlap(kind) => vec![kind],
        Rule::UsedUp(cell) => Vec::from_iter(Kind::at(known.hull_through(cell), known.givens)),
        Rule::TooLong(_) => {
            let largest = deducer.fleet().largest_left();
            known
                .kinds
                .iter()
                .copied()
                .filter(|it| it.length > largest)
                .collect()
        }
        Rule::Together { smallest, .. } => together::kinds(deducer.fleet(), smallest).collect(),
        Rule::Area => deducer.fleet().kinds_left().collect(),
        _ => Vec::new(),
    };
    let with_number = |kind| (kind, deducer.fleet().to_place(kind));
    kinds.into_iter().map(with_number).collect()
}
