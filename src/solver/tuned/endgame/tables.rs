//! The placements that are left, numbered as the bits of one word, and the sets that relate them.
//!
//! The lines that still need cells are numbered too, rows before columns. A placement crosses only
//! such lines, so those that it crosses have consecutive numbers.

use crate::board::{Size, ones};
use crate::solver::tuned::axis::{Axis, LineCell, LinePlacement, PerAxis};
use crate::solver::tuned::bitboard::Bitboard;
use crate::solver::tuned::state::SearchState;

/// A bit for each placement, by its number.
pub(super) type PlacementSet = u64;
/// A bit for each line, by its number.
pub(super) type LineSet = u32;

/// The most ship cells that may be left.
pub(super) const MAX_CELLS: usize = 10;
/// The most placements that may be left.
pub(super) const MAX_PLACEMENTS: usize = PlacementSet::BITS as usize;
/// Each cell may be in a row and a column of its own.
pub(super) const MAX_LINES: usize = 2 * MAX_CELLS;

/// For each line of the board that needs cells, its number.
type LineNumbers = PerAxis<[u8; Size::MAX]>;
/// For each line of the board, the placements that have a cell in it. Line `i` is entry `i + 1`,
/// which leaves an empty margin at both ends.
type PlacementsByLine = PerAxis<[PlacementSet; Size::MAX + 2]>;

#[derive(Clone, Copy)]
pub(super) struct NumberedPlacement {
    pub placement: LinePlacement,
    /// The placements that don't touch this one.
    pub compatible: PlacementSet,
    /// The number of its own line.
    pub own_line: usize,
    /// The number of the first line that it crosses.
    pub first_crossed: usize,
}

/// Everything that was given a number.
pub(super) struct Numbered {
    pub placements: PlacementSet,
    pub lines: LineSet,
}

/// They are kept from one use to the next, so that none is cleared further than it is used.
pub(super) struct EndgameTables {
    pub placements: [NumberedPlacement; MAX_PLACEMENTS],
    /// For each line, how many cells it needs.
    pub needs: [u8; MAX_LINES],
    /// For each line, the placements that have a cell in it.
    pub in_line: [PlacementSet; MAX_LINES],
    /// For each line, the placements that lie along it.
    pub along_line: [PlacementSet; MAX_LINES],
    /// For each number of cells, the placements that are no longer than that.
    pub no_longer_than: [PlacementSet; MAX_CELLS + 1],
    /// For each ship left, from the longest, the placements of its length.
    pub ships: Vec<PlacementSet>,
    /// For each cell that must be ship, the placements that cover it.
    pub covering: Vec<PlacementSet>,
}

impl EndgameTables {
    pub fn new() -> Self {
        let unused = NumberedPlacement {
            placement: LinePlacement {
                axis: Axis::Rows,
                start: LineCell { line: 0, offset: 0 },
                length: 0,
            },
            compatible: 0,
            own_line: 0,
            first_crossed: 0,
        };
        Self {
            placements: [unused; MAX_PLACEMENTS],
            needs: [0; MAX_LINES],
            in_line: [0; MAX_LINES],
            along_line: [0; MAX_LINES],
            no_longer_than: [0; MAX_CELLS + 1],
            ships: Vec::new(),
            covering: Vec::new(),
        }
    }

    /// Describes a propagated `state` that is within the limits on cells and placements. `None` if
    /// more lines need cells than its ships could reach, so that it has no solution.
    #[inline(always)]
    pub fn fill<B: Bitboard>(&mut self, state: &SearchState<B>) -> Option<Numbered> {
        let mut numbers = PerAxis::both([0; Size::MAX]);
        let lines = self.number_lines(state, &mut numbers)?;
        let placements = self.number_placements(state, &numbers);

        let mut by_line = PerAxis::both([0; Size::MAX + 2]);
        for axis in Axis::BOTH {
            for line in ones(needy_lines(state, axis)) {
                let number = usize::from(numbers[axis][line]);
                self.in_line[number] |= self.along_line[number];
                by_line[axis][line + 1] = self.in_line[number];
            }
        }
        for numbered in &mut self.placements[..placements] {
            numbered.compatible = !touching(numbered.placement, &by_line);
        }
        self.list_covering(state.axes[Axis::Rows].must_be_ship, &by_line);
        Some(Numbered {
            placements: first_placements(placements),
            lines: (1 << lines) - 1,
        })
    }

    /// Fills `numbers` and `needs`, and returns how many lines there are, unless too many.
    #[inline(always)]
    fn number_lines<B: Bitboard>(
        &mut self,
        state: &SearchState<B>,
        numbers: &mut LineNumbers,
    ) -> Option<usize> {
        let mut count = 0;
        for axis in Axis::BOTH {
            for line in ones(needy_lines(state, axis)) {
                let need = state.axes[axis].need.lane(line);
                *self.needs.get_mut(count)? = u8::try_from(need).unwrap_or(u8::MAX);
                numbers[axis][line] = count as u8;
                count += 1;
            }
        }
        Some(count)
    }

    /// Numbers the placements from the shortest, and returns how many there are.
    #[inline(always)]
    fn number_placements<B: Bitboard>(
        &mut self,
        state: &SearchState<B>,
        numbers: &LineNumbers,
    ) -> usize {
        self.in_line = [0; MAX_LINES];
        self.along_line = [0; MAX_LINES];
        self.ships.clear();
        let mut count = 0;
        for (index, domain) in state.domains.iter().enumerate() {
            let length = index + 1;
            let shorter = first_placements(count);
            for axis in Axis::BOTH {
                let starts = &domain.starts[axis];
                for line in ones(starts.lines_in_use()) {
                    for offset in ones(starts.lane(line)) {
                        let start = LineCell { line, offset };
                        self.add_placement(
                            count,
                            LinePlacement {
                                axis,
                                start,
                                length,
                            },
                            numbers,
                        );
                        count += 1;
                    }
                }
            }
            let of_length = first_placements(count) & !shorter;
            self.ships
                .extend(std::iter::repeat_n(of_length, domain.ships_left as usize));
            self.no_longer_than[length.min(MAX_CELLS)] = first_placements(count);
        }
        let longest = state.domains.len().min(MAX_CELLS);
        self.no_longer_than[longest..].fill(first_placements(count));
        self.ships.reverse();
        count
    }

    /// Enters a placement in `along_line` for its own line, and in `in_line` for those it crosses.
    #[inline(always)]
    fn add_placement(&mut self, number: usize, placement: LinePlacement, numbers: &LineNumbers) {
        let LinePlacement {
            axis,
            start,
            length,
        } = placement;
        let own_line = usize::from(numbers[axis][start.line]);
        let first_crossed = usize::from(numbers[axis.other()][start.offset]);
        self.placements[number] = NumberedPlacement {
            placement,
            compatible: 0,
            own_line,
            first_crossed,
        };
        self.along_line[own_line] |= 1 << number;
        for crossed in &mut self.in_line[first_crossed..first_crossed + length] {
            *crossed |= 1 << number;
        }
    }

    /// A straight ship covers a cell exactly if it has a cell in its row and one in its column.
    #[inline(always)]
    fn list_covering<B: Bitboard>(&mut self, must_be_ship: B, by_line: &PlacementsByLine) {
        self.covering.clear();
        for row in ones(must_be_ship.lines_in_use()) {
            for col in ones(must_be_ship.lane(row)) {
                self.covering
                    .push(by_line[Axis::Rows][row + 1] & by_line[Axis::Columns][col + 1]);
            }
        }
    }
}

/// A bit for each line of the board along `axis` that still needs cells.
#[inline(always)]
fn needy_lines<B: Bitboard>(state: &SearchState<B>, axis: Axis) -> u64 {
    let lines = &state.axes[axis];
    (lines.need & lines.counted).lines_in_use()
}

/// The placements that enter the rectangle of `placement` and the ring around it: those with a
/// cell in one of its rows and a cell in one of its columns.
#[inline(always)]
fn touching(placement: LinePlacement, by_line: &PlacementsByLine) -> PlacementSet {
    let LinePlacement {
        axis,
        start,
        length,
    } = placement;
    let union = |sets: &[PlacementSet]| sets.iter().fold(0, |all, set| all | set);
    // Given the margin, each range starts one line before the ship and ends one line after it.
    let along = union(&by_line[axis][start.line..start.line + 3]);
    let across = union(&by_line[axis.other()][start.offset..start.offset + length + 2]);
    along & across
}

/// The placements with numbers below `count`.
#[inline(always)]
fn first_placements(count: usize) -> PlacementSet {
    PlacementSet::MAX.unbounded_shr((MAX_PLACEMENTS - count) as u32)
}
