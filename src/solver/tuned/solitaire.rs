//! Which fleet problems the tuned search takes.

use super::axis::{Axis, LinePlacement, PerAxis};
use crate::model::{Fact, Problem, Region, Ship, Spacing};
use crate::solver::network::item_grid;

/// A problem with straight ships that never touch, one type for each length, at most one count for
/// each line, and only such facts as a grid can show.
pub(in crate::solver) struct Solitaire<'a> {
    pub(super) problem: &'a Problem,
    /// The count of each line, if it has one.
    pub(super) counts: PerAxis<Vec<Option<usize>>>,
    /// For each length from 1, the type of its ships, if there are any.
    pub(super) kinds: Vec<Option<usize>>,
}

impl<'a> Solitaire<'a> {
    /// `None` if `problem` is of another sort.
    pub fn recognise(problem: &'a Problem) -> Option<Self> {
        let is_drawn = |fact: &Fact| matches!(fact, Fact::Water | Fact::Ship | Fact::Part(_));
        let all_drawn = problem.facts().iter().all(|(_, fact)| is_drawn(fact));
        if problem.spacing() != Spacing::Apart || !all_drawn {
            return None;
        }
        Some(Self {
            problem,
            counts: line_counts(problem)?,
            kinds: kinds_by_length(problem)?,
        })
    }

    pub(super) fn has_every_count(&self) -> bool {
        Axis::BOTH
            .into_iter()
            .all(|axis| self.counts[axis].iter().all(Option::is_some))
    }

    /// Whether the counts along each axis can add up to the fleet's cells. Propagation goes line by
    /// line, and would take a whole search to find that they can't.
    pub(super) fn totals_agree(&self) -> bool {
        let fleet = self.problem.fleet_area();
        Axis::BOTH.into_iter().all(|axis| {
            let counts = &self.counts[axis];
            let total: usize = counts.iter().flatten().sum();
            total == fleet || total < fleet && counts.contains(&None)
        })
    }

    /// With the water to its right and below it, a ship is a tile of 2 x (length + 1) cells. These
    /// tiles are disjoint on a board that is one cell larger each way.
    pub(super) fn has_room_for_its_fleet(&self) -> bool {
        let ships: usize = self.problem.fleet().iter().map(|it| it.count).sum();
        2 * (self.problem.fleet_area() + ships) <= item_grid(self.problem).iter().product()
    }

    /// The ship that lies at `placement`, if the fleet has that length.
    pub(super) fn ship(&self, placement: LinePlacement) -> Option<Ship> {
        Some(Ship {
            kind: self.kinds[placement.length - 1]?,
            placement: placement.on_board(),
        })
    }
}

/// `None` unless each count is of all ships in a line of its own.
fn line_counts(problem: &Problem) -> Option<PerAxis<Vec<Option<usize>>>> {
    let size = problem.size();
    let mut counts = PerAxis::new(vec![None; size.height()], vec![None; size.width()]);
    for rule in problem.counts() {
        let slot = match rule.region {
            Region::Row(row) => counts[Axis::Rows].get_mut(usize::from(row))?,
            Region::Column(col) => counts[Axis::Columns].get_mut(usize::from(col))?,
            Region::Cells(_) => return None,
        };
        if rule.kind.is_some() || slot.is_some() {
            return None;
        }
        *slot = Some(rule.count);
    }
    Some(counts)
}

/// `None` unless each type is straight and has a length of its own.
fn kinds_by_length(problem: &Problem) -> Option<Vec<Option<usize>>> {
    let mut kinds = Vec::new();
    for (kind, ships) in problem.fleet().iter().enumerate() {
        if ships.count == 0 {
            continue;
        }
        let length = ships.shape.area();
        if kinds.len() < length {
            kinds.resize(length, None);
        }
        if !ships.shape.is_straight() || kinds[length - 1].is_some() {
            return None;
        }
        kinds[length - 1] = Some(kind);
    }
    Some(kinds)
}
