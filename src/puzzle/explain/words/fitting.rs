//! Shows on the board how some ships fit together, or why they can't.

use itertools::Itertools;

use super::phrases::{alternatives, lines, remaining_ships, ship_name, some_places};
use super::pointers::{cells_of, line_counts, marks, ships_left};
use crate::order::InOrder;
use crate::puzzle::Frame;
use crate::puzzle::explain::grid::{Knowledge, Place};
use crate::puzzle::explain::techniques::together::{End, Squadron, areas, try_all};
use crate::text::capitalised;

/// Where the ships of each type can be.
pub(super) fn places_of_each(known: &Knowledge, squadrons: &[Squadron]) -> Vec<Frame> {
    let frame = |&Squadron {
                     kind,
                     ships,
                     ref places,
                 }: &Squadron| {
        let names = capitalised(&remaining_ships(known, (kind, ships)));
        Frame {
            ships: vec![ships_left(known, (kind, ships))],
            places: cells_of(places),
            ..Frame::new(format!("{names} must be {}.", alternatives(places, ships)))
        }
    };
    squadrons
        .iter()
        .filter(|it| it.places.len() >= it.ships)
        .map(frame)
        .collect()
}

/// Why each area holds only one ship.
pub(super) fn each_area(squadrons: &[Squadron]) -> Vec<Frame> {
    let frame = |(places, number): (&Vec<Place>, usize)| {
        let text = match places.len() {
            1 => format!("Area {number} is just {}.", some_places(places)),
            _ => format!(
                "Area {number} is {}. Two ships there would overlap or touch, so it holds only one.",
                some_places(places)
            ),
        };
        Frame {
            places: cells_of(places),
            ..Frame::new(text)
        }
    };
    areas(squadrons).iter().zip(1..).map(frame).collect()
}

/// Each dead end, and then each way. Also says how many ways there are.
pub(super) fn each_way(known: &Knowledge, squadrons: &[Squadron]) -> (Vec<Frame>, usize) {
    let (mut dead_ends, mut ways) = (Vec::new(), Vec::new());
    try_all(known, squadrons, &mut |end| {
        let placed = end
            .taken
            .iter()
            .flat_map(|&it| known.decisions_to_place(it));
        let mut frame = Frame {
            supposes: marks(placed.in_order().dedup()),
            places: cells_of(end.taken),
            ..Frame::new(String::new())
        };
        if let Some(squadron) = end.stranded {
            frame.text = dead_end(known, &end, squadron);
            frame.counts = line_counts(known, &end.broken);
            frame.ships = vec![ships_left(known, (squadron.kind, squadron.ships))];
            dead_ends.push(frame);
        } else {
            frame.text = format!(
                "Way {}: they fit at {}.",
                ways.len() + 1,
                some_places(end.taken)
            );
            ways.push(frame);
        }
    });
    let number = ways.len();
    ([dead_ends, ways].concat(), number)
}

fn dead_end(known: &Knowledge, end: &End, stranded: &Squadron) -> String {
    let name = ship_name(known, stranded.kind, false);
    let opening = match end.taken {
        [] => "Then".to_owned(),
        [_] => format!("With one at {},", some_places(end.taken)),
        _ => format!("With ships at {},", some_places(end.taken)),
    };
    let touches = |place: &Place| {
        end.taken
            .iter()
            .any(|it| it.clashes_with(*place) && it != place)
    };
    let touching = stranded
        .places
        .iter()
        .any(touches)
        .then(|| "touch another".to_owned());
    let broken = end.broken.iter().map(|&line| known.board_line(line));
    let breaking =
        (!end.broken.is_empty()).then(|| format!("break the count of {}", lines(broken, "or")));
    match touching.into_iter().chain(breaking).join(", or ") {
        harm if harm.is_empty() => format!("{opening} the next {name} has no place."),
        harm => format!("{opening} the next {name} would {harm}."),
    }
}
