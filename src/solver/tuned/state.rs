//! What is known at one node of the search.
//!
//! A placed ship is taken off the board along with the water around it, so the state describes
//! only the ships that are left. `propagation` gives its invariant.

use super::axis::{Axis, LineCell, LinePlacement, PerAxis};
use super::bitboard::Bitboard;
use super::solitaire::Solitaire;
use crate::board::{Cell, Part, Size};
use crate::model::Fact;

/// The need of a line without a count. It stays above any number of cells after a whole line has
/// been taken off it, and it fits a signed lane of 16 bits.
const UNCOUNTED_NEED: u64 = 1000;

/// The board as seen along one axis.
#[derive(Clone, Copy)]
pub(super) struct AxisState<B> {
    /// The cells that a ship not yet placed may cover.
    pub may_be_ship: B,
    /// The cells that one must cover.
    pub must_be_ship: B,
    /// The cells that some placement along the other axis covers.
    pub covered_across: B,
    /// For each line, a number: its count, less the cells of placed ships.
    pub need: B,
    /// Full lanes for the lines that have a count.
    pub counted: B,
}

impl<B: Bitboard> AxisState<B> {
    /// Lines with `counts`, where only the cells of `board` may hold a ship.
    #[inline(always)]
    fn new(board: B, counts: &[Option<usize>]) -> Self {
        let count = |line: usize| counts.get(line).copied().flatten();
        Self {
            may_be_ship: board,
            must_be_ship: B::empty(),
            covered_across: B::full(),
            need: B::from_lanes(|line| count(line).map_or(UNCOUNTED_NEED, |count| count as u64)),
            counted: B::from_lanes(|line| count(line).map_or(0, |_| u64::MAX)),
        }
    }

    /// The cells that may be ship or water.
    #[inline(always)]
    pub fn undecided(&self) -> B {
        self.may_be_ship & !self.must_be_ship
    }

    /// For each line, how many of its undecided cells hold a ship.
    #[inline(always)]
    pub fn missing(&self) -> B {
        self.need.minus(self.must_be_ship.counts())
    }
}

/// The domain that the ships of one length share.
#[derive(Clone, Copy)]
pub(super) struct LengthDomain<B> {
    /// The first cell of each placement. Ships of one cell are kept along the rows alone.
    pub starts: PerAxis<B>,
    /// How many of the ships are not yet placed.
    pub ships_left: u32,
}

impl<B: Bitboard> LengthDomain<B> {
    #[inline(always)]
    fn new(length: usize, ships_left: u32) -> Self {
        let mut starts = PerAxis::both(B::empty());
        if ships_left > 0 {
            starts[Axis::Rows] = B::full();
            if length > 1 {
                starts[Axis::Columns] = B::full();
            }
        }
        Self { starts, ships_left }
    }

    /// The number of placements.
    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.starts[Axis::Rows].len() + self.starts[Axis::Columns].len()
    }
}

/// A contradiction, by the constraint that showed it.
#[derive(Clone, Copy, Debug)]
pub(super) enum ConflictCause {
    Line { axis: Axis, line: usize },
    Fleet { length: usize },
}

/// The board along both axes, and the domain of each length.
///
/// A change to the cells is made along one axis. The other learns of it by propagation, which must
/// therefore start from the axis that changed.
#[derive(Clone)]
pub(super) struct SearchState<B> {
    pub axes: PerAxis<AxisState<B>>,
    /// By length, from 1, up to the longest ship left.
    pub domains: Vec<LengthDomain<B>>,
}

impl<B: Bitboard> SearchState<B> {
    /// The puzzle as given, as a change along the rows. `None` if a hint points off the board.
    #[inline(always)]
    pub fn new(puzzle: &Solitaire) -> Option<Self> {
        let size = puzzle.problem.size();
        let board = B::lines(0, size.height()) & B::first_cells(size.width());
        let mut state = Self {
            axes: PerAxis::new(
                AxisState::new(board, &puzzle.counts[Axis::Rows]),
                AxisState::new(board, &puzzle.counts[Axis::Columns]),
            ),
            domains: Vec::new(),
        };
        for (kind, length) in puzzle.kinds.iter().zip(1..) {
            let ships = kind.map_or(0, |kind| puzzle.problem.fleet()[kind].count as u32);
            state.domains.push(LengthDomain::new(length, ships));
        }
        for &(cell, ref fact) in puzzle.problem.facts() {
            state.mark(cell, *fact != Fact::Water);
            match *fact {
                Fact::Part(Part::Middle) => state.forbid_ends_at(cell),
                Fact::Part(end) => state.mark_sides(cell, end, size)?,
                _ => {}
            }
        }
        Some(state)
    }

    #[inline(always)]
    fn mark(&mut self, cell: Cell, is_ship: bool) {
        let bit = B::cell(LineCell::along(Axis::Rows, cell));
        if is_ship {
            self.axes[Axis::Rows].must_be_ship |= bit;
        } else {
            self.axes[Axis::Rows].may_be_ship &= !bit;
        }
    }

    /// Marks the four cells beside the `end` of a ship. `None` if the ship would leave the board.
    #[inline(always)]
    fn mark_sides(&mut self, cell: Cell, end: Part, size: Size) -> Option<()> {
        for (down, right) in Part::SIDES {
            let continues = end.inward() == Some((down, right));
            match size.step(cell, down, right) {
                Some(beside) => self.mark(beside, continues),
                None if continues => return None,
                None => {}
            }
        }
        Some(())
    }

    #[inline(always)]
    fn forbid_ends_at(&mut self, cell: Cell) {
        for axis in Axis::BOTH {
            let starting_here = B::cell(LineCell::along(axis, cell));
            let mut ending_here = starting_here;
            for domain in &mut self.domains {
                domain.starts[axis] &= !(starting_here | ending_here);
                ending_here = ending_here.backward();
            }
        }
    }

    #[inline(always)]
    pub fn domain(&self, length: usize) -> &LengthDomain<B> {
        &self.domains[length - 1]
    }

    #[inline(always)]
    pub fn domain_mut(&mut self, length: usize) -> &mut LengthDomain<B> {
        &mut self.domains[length - 1]
    }

    /// Becomes a copy of `other` without allocating.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.axes = other.axes;
        self.domains.clear();
        self.domains.extend_from_slice(&other.domains);
    }

    /// Takes a ship off the board and adds it to `placed`. This is a change along its own axis.
    #[inline(always)]
    pub fn place(&mut self, placement: LinePlacement, placed: &mut Vec<LinePlacement>) {
        let LinePlacement {
            axis,
            start,
            length,
        } = placement;
        let hull = B::segment(start, length);
        let with_ends = hull | hull.forward() | hull.backward();

        let along = &mut self.axes[axis];
        along.may_be_ship &= !(with_ends | with_ends.neighbours());
        along.must_be_ship &= !hull;
        let cells_along = B::lines(start.line, 1) & B::splat(length as u64);
        along.need = along.need.minus(cells_along);

        let across = &mut self.axes[axis.other()];
        let cells_across = B::lines(start.offset, length) & B::splat(1);
        across.need = across.need.minus(cells_across);

        let domain = self.domain_mut(length);
        domain.ships_left -= 1;
        if domain.ships_left == 0 {
            domain.starts = PerAxis::both(B::empty());
        }
        placed.push(placement);
    }
}
