//! Which ships of a partly solved grid are finished, and where the others can still lie.
//!
//! A placement *fits* if a ship that is left could lie there, going by the cells that it covers and
//! borders and by the counts that it adds to. It
//! is *viable* if, as well, the ring of water around it
//! leaves every line room for its count. Both tests may pass a placement that no solution has, but
//! they never fail one that a solution has.
//!
//! ```text
//! 2   0 0 0 0     A ship of length 2 fits anywhere in the top row. Only at either end is it
//! 1   0 0 0 0     viable: in the middle, its ring would make water of the whole second row.
//! ```

use itertools::Itertools;

use super::kind::Kind;
use super::knowledge::{Axis, Knowledge, KnownLine};
use super::place::Place;
use super::placements::Placements;
use super::turns::{Effect, Room, Turn};
use crate::board::{Cell, ones};

/// The fleet, as a partly solved grid shows it.
pub(crate) struct FleetStatus {
    /// The ships that can grow no further.
    pub finished: Vec<Place>,
    /// Largest first, the ships not yet finished. Negative if the grid has too many.
    left: Vec<(Kind, i64)>,
    /// The placements of those ships that fit.
    pub fitting: Placements,
    /// Those of them that are viable.
    pub viable: Placements,
    /// For each line, the cells that a finished ship or a viable placement along it covers.
    pub(super) covered: Vec<u64>,
}

impl FleetStatus {
    pub fn of(known: &Knowledge) -> Self {
        if !known.is_straight() {
            return Self::of_any_shapes(known, &known.turns);
        }
        let mut status = Self::blank(known);
        status.find_finished_runs(known);
        status.find_straight_placements(known);
        status
    }

    /// Here a ship is finished once it has water all around, and every ship lies along its rows.
    pub fn of_any_shapes(known: &Knowledge, turns: &[Turn]) -> Self {
        let mut status = Self::blank(known);
        let rows = &known.lines[known.lines_of(Axis::Rows)];
        let ship = rows.iter().map(|it| it.ship).collect_vec();
        let mut usable = rows.iter().map(KnownLine::may_be_ship).collect_vec();
        let width = known.size().width();
        for turn in turns {
            turn.for_each_place(width, &ship, &usable, |place| {
                status.finish(turn.kind, place);
                turn.cover(place, &mut status.covered);
            });
        }
        for (row, finished) in usable.iter_mut().zip(&status.covered) {
            *row &= !finished;
        }
        let room = Room::by_axis(known);
        let middles = known
            .cells_where(|row| known.lines[row].middles)
            .collect_vec();
        for turn in turns {
            if status.left_of(turn.kind) <= 0 {
                continue;
            }
            turn.for_each_place(width, &usable, &ship, |place| {
                let effect = turn.effect(&room, place);
                if effect == Effect::Overfills || middles.iter().any(|&it| spoils_middle(place, it))
                {
                    return;
                }
                status.fitting.push(turn.kind, place);
                if effect == Effect::Harmless {
                    status.viable.push(turn.kind, place);
                    turn.cover(place, &mut status.covered);
                }
            });
        }
        status
    }

    fn blank(known: &Knowledge) -> Self {
        let in_fleet = |kind: &Kind| (*kind, kind.in_fleet(known.givens) as i64);
        Self {
            finished: Vec::new(),
            left: known.kinds.iter().map(in_fleet).collect(),
            fitting: Placements::new(known, 0),
            viable: Placements::new(known, 0),
            covered: vec![0; known.lines.len()],
        }
    }

    pub(super) fn finish(&mut self, kind: Kind, place: Place) {
        self.finished.push(place);
        match self.left.binary_search_by(|it| kind.cmp(&it.0)) {
            Ok(index) => self.left[index].1 -= 1,
            Err(index) => self.left.insert(index, (kind, -1)),
        }
    }

    /// In cells. 0 if no ship is left.
    pub fn largest_left(&self) -> usize {
        self.kinds_left().next().map_or(0, |kind| kind.length)
    }

    /// Negative if the grid has too many such ships.
    pub fn left_of(&self, kind: Kind) -> i64 {
        self.left
            .iter()
            .find(|it| it.0 == kind)
            .map_or(0, |it| it.1)
    }

    /// How many such ships are still to be placed.
    pub fn to_place(&self, kind: Kind) -> usize {
        self.left_of(kind).max(0) as usize
    }

    /// The types of the fleet and of the finished ships, largest first.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.left.iter().map(|it| it.0)
    }

    /// Those that have ships left.
    pub fn kinds_left(&self) -> impl Iterator<Item = Kind> + Clone {
        self.left.iter().filter(|it| it.1 > 0).map(|it| it.0)
    }

    /// The positions in `row` that aren't water, and that neither a finished ship nor a viable
    /// placement covers.
    pub fn uncovered(&self, known: &Knowledge, row: usize) -> u64 {
        let not_along = known.lines[row].may_be_ship() & !self.covered[row];
        not_along & !self.crossed(known, row, not_along)
    }

    /// Those of `positions` where a finished ship or a viable placement crosses `line`. A submarine
    /// crosses its column, and lies along its row.
    pub fn crossed(&self, known: &Knowledge, line: usize, positions: u64) -> u64 {
        let (own, across) = known.axes_of(line);
        let crossing = line - known.lines_of(own).start;
        let covered = &self.covered[known.lines_of(across)];
        ones(positions).fold(0, |all, at| all | (covered[at] >> crossing & 1) << at)
    }
}

/// Whether `place` covers a given `middle` piece, and goes on to both sides of it neither way.
fn spoils_middle(place: Place, middle: Cell) -> bool {
    let has = |down, right| {
        middle
            .offset(down, right)
            .is_some_and(|it| place.contains(it))
    };
    place.contains(middle) && !(has(-1, 0) && has(1, 0) || has(0, -1) && has(0, 1))
}
