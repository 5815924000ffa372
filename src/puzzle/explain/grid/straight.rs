//! The fast path for a fleet of straight ships. The fleet's status is worked out afresh for nearly
//! every step, so this works on a line's bits at once. `turns` does the same for any shapes.

use super::fleet_status::FleetStatus;
use super::kind::Kind;
use super::knowledge::{Axis, Knowledge, KnownLine, run_mask};
use super::placements::Placements;
use crate::board::{Size, ones};

impl FleetStatus {
    /// A run of ship cells is a finished ship once it has water, or the edge, at both ends. A
    /// single cell needs that above and below too, and is found only by its row, so that it counts
    /// once.
    pub(super) fn find_finished_runs(&mut self, known: &Knowledge) {
        for (line, cells) in known.lines.iter().enumerate() {
            let may_be_ship = cells.may_be_ship();
            for start in ones(cells.ship & !(may_be_ship << 1)) {
                let length = (cells.ship >> start).trailing_ones() as usize;
                let can_grow = (may_be_ship >> start).trailing_ones() as usize > length;
                let is_submarine = || {
                    known.is_row(line)
                        && known.flanked_by(line, KnownLine::may_be_ship) >> start & 1 == 0
                };
                if !can_grow && (length > 1 || is_submarine()) {
                    self.finish(Kind::straight(length), known.span(line, start, length));
                    self.covered[line] |= run_mask(start, length);
                }
            }
        }
    }

    /// Lists the placements of each length that has ships left, shortest first.
    pub(super) fn find_straight_placements(&mut self, known: &Knowledge) {
        let all_lines = 0..known.lines.len();
        let mut starts: Vec<_> = (all_lines.clone())
            .map(|line| Starts::for_length_one(known, line, self.covered[line]))
            .collect();
        let water = WaterAllowance::of(known);
        let longest = self.largest_left().min(Size::MAX);
        self.fitting = Placements::new(known, longest);
        self.viable = Placements::new(known, longest);
        for length in 1..=longest {
            if self.left_of(Kind::straight(length)) > 0 {
                // A submarine is the same across and down, so only its row lists it.
                let lines = match length {
                    1 => known.lines_of(Axis::Rows),
                    _ => all_lines.clone(),
                };
                for line in lines {
                    self.add_placements(known, &water, line, length, starts[line].positions());
                }
            }
            for starts in &mut starts {
                starts.lengthen();
            }
        }
    }

    /// A placement from one of `starts` fits unless it adds more ship cells than `line` needs.
    fn add_placements(
        &mut self,
        known: &Knowledge,
        water: &WaterAllowance,
        line: usize,
        length: usize,
        starts: u64,
    ) {
        let cells = &known.lines[line];
        let need = cells.balance().map_or(i64::MAX, |balance| balance.need);
        for start in ones(starts) {
            let hull = run_mask(start, length);
            // The first test only saves counting bits.
            if need < length as i64 && need < i64::from((hull & cells.open).count_ones()) {
                continue;
            }
            self.fitting.insert(length, line, start);
            if water.allows_ring(known, line, hull, length) {
                self.viable.insert(length, line, start);
                self.covered[line] |= hull;
            }
        }
    }
}

/// Where along one line a ship can start, for one length after another.
///
/// Its cells must be usable. Neither its first nor its last may be a middle piece, or have a ship
/// cell beyond it.
struct Starts {
    /// Not water, not in a finished ship, and with no ship cell alongside.
    usable: u64,
    /// The cells that are allowed as a ship's first.
    may_be_first: u64,
    /// The cells from which this length runs over usable cells to one that is allowed as its last.
    reaches_an_end: u64,
}

impl Starts {
    fn for_length_one(known: &Knowledge, line: usize, finished: u64) -> Self {
        let cells = &known.lines[line];
        let usable = cells.may_be_ship() & !finished & !known.flanked_by(line, |other| other.ship);
        Self {
            usable,
            may_be_first: !(cells.ship << 1) & !cells.middles,
            reaches_an_end: usable & !(cells.ship >> 1) & !cells.middles,
        }
    }

    fn positions(&self) -> u64 {
        self.may_be_first & self.reaches_an_end
    }

    /// A ship that is one longer is a usable cell, followed by a ship of the present length.
    fn lengthen(&mut self) {
        self.reaches_an_end = self.usable & (self.reaches_an_end >> 1);
    }
}

/// How much more water each line can take, and still have room for its count.
struct WaterAllowance {
    /// For each line, how many of its open cells may be water.
    spare: Vec<u32>,
    /// For each line, where the lines that cross it can't take the water of a ring.
    barred: Vec<Barred>,
}

/// Positions along a line. A ring puts two cells of water in each line that crosses the hull, one
/// on either side, and three in each line that crosses just beyond an end.
#[derive(Clone, Copy, Default)]
struct Barred {
    /// Where the crossing line can't take the two.
    for_hull: u64,
    /// Where it can't take the three.
    for_end: u64,
}

impl WaterAllowance {
    fn of(known: &Knowledge) -> Self {
        let spare_in =
            |line: &KnownLine| line.balance().map_or(u32::MAX, |it| it.spare.max(0) as u32);
        let mut allowance = Self {
            spare: known.lines.iter().map(spare_in).collect(),
            barred: vec![Barred::default(); known.lines.len()],
        };
        allowance.bar_crossings(known, Axis::Rows, Axis::Columns);
        allowance.bar_crossings(known, Axis::Columns, Axis::Rows);
        allowance
    }

    /// Each line of `axis` with little to spare bars some of the lines of `across` where they cross
    /// it: those where more of the two, or of the three, cells are open than it can spare.
    fn bar_crossings(&mut self, known: &Knowledge, axis: Axis, across: Axis) {
        let barred = &mut self.barred[known.lines_of(across)];
        let on_board = run_mask(0, barred.len());
        for (position, line) in known.lines_of(axis).enumerate() {
            // Whether the cell at each crossing is open, and the cells before and after it.
            let at = known.lines[line].open;
            let before = at << 1;
            let after = at >> 1;
            let (bars_hull, bars_end) = match self.spare[line] {
                0 => (before | after, before | at | after),
                1 => (before & after, (before & after) | (at & (before | after))),
                2 => (0, before & at & after),
                _ => continue,
            };
            for crossing in ones(bars_hull & on_board) {
                barred[crossing].for_hull |= 1 << position;
            }
            for crossing in ones(bars_end & on_board) {
                barred[crossing].for_end |= 1 << position;
            }
        }
    }

    /// Whether every line can take its share of the ring around `hull`, which is `length` cells of
    /// `line`: the lines that cross it, `line` itself, and the lines alongside.
    fn allows_ring(&self, known: &Knowledge, line: usize, hull: u64, length: usize) -> bool {
        let ends = (hull << 1 | hull >> 1) & !hull;
        let barred = self.barred[line];
        // No share is more than `length + 2` cells, so the first test only saves counting bits.
        let can_take = |line: usize, water: u64| {
            self.spare[line] as usize >= length + 2
                || (water & known.lines[line].open).count_ones() <= self.spare[line]
        };
        (hull & barred.for_hull) | (ends & barred.for_end) == 0
            && can_take(line, ends)
            && known.beside(line).all(|other| can_take(other, hull | ends))
    }
}
