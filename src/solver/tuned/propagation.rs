//! The rules that extend what is known, applied to all lines of an axis at once.
//!
//! # Invariant
//!
//! Write `may` and `must` for the cells that may and must be ship. In every solution below a node,
//! the ships that are not yet placed
//!
//! - cover all of `must` and nothing outside `may`,
//! - have `need` cells in each line that has a count, and
//! - each lie on a placement in the domain of their length.
//!
//! The rules only shrink `may` and the domains, grow `must`, and place ships that are complete.
//! They lose no solution, so a conflict means that there is none. Once no ship is left, no cell is
//! covered and `may` empties, so a state without a conflict has met every count and every hint.
//!
//! # Rules
//!
//! A line without a count has a `need` above any number of cells. In the code, `forward` and
//! `backward` move every cell one place along its line, `neighbours` copies it to the two lines
//! beside, and `a.exceeds(b)` is the whole of each line in which the number `a` is the greater.
//!
//! A sweep applies these along one axis. `#x` is the number of cells of `x` in a line, and a line
//! with a count has `spare = #may - need` cells to spare for water.
//!
//! - *Corners*: a cell diagonal to one in `must` is water.
//! - *Bounds*: `must ⊆ may` and `#must ≤ need ≤ #may`, or else there is a conflict.
//! - *Met*: if `need = #must`, then `may := must`.
//! - *Tight*: if `need = #may`, then `must := may`.
//! - *Two corners*: if `spare ≤ 1` and `i-1, i+1 ∈ may`, then `i` is water in the lines beside,
//!   as a ship there would make water of both.
//! - *Fit*: a placement on the cells `s..=e` needs `s..=e ⊆ may` and `s-1, e+1 ∉ must`.
//! - *Length*: it needs `length ≤ need`, and `length ≤ need - #must` if it avoids `must`.
//! - *Flank*: it needs `#(may ∩ s-1..=e+1) ≤ spare` in each line beside, where it makes water.
//! - *Complete*: a run of `must` with water all around is placed. It must be in its domain.
//! - *Cover*: a cell that no placement covers, along either axis, is water.
//! - *Extend*: a cell of `must` that no placement across covers lies along this axis. If no
//!   placement ends there, the next cell is ship, and if none starts there, the one before.
//!
//! Sweeps alternate between the axes until two in a row decide no cell.
//!
//! # Example
//!
//! A ship of 3 and a ship of 2, after each of seven numbered sweeps. `#` is ship, `~` water and `?`
//! undecided.
//!
//! ```text
//!    1121    1 rows   2 columns   3 rows   4 columns   5 rows   6 columns   7 rows
//! 3  ????     ????      ??#?       ??#?      #?#?       ###?      ###?       ###~
//! 0  ????     ~~~~      ~~~~       ~~~~      ~~~~       ~~~~      ~~~~       ~~~~
//! 2  ????     ????      ??#?       ~?#?      ~?#?       ~?#?      ~~#?       ~~##
//! ```
//!
//! 1. The middle row is *met*.
//! 2. The third column is *tight*, and no ship *fits* in any column.
//! 3. In the last row the 3 fails by *length*, and a 2 at the left would touch the `#`, so nothing
//!    *covers* the first cell.
//! 4. The first column is *tight*.
//! 5. No placement ends in the top left cell, so its ship *extends*.
//! 6. The second column is *met*.
//! 7. The first row is *met* and the last is *tight*. Both ships are *complete*.

use super::axis::{Axis, LinePlacement};
use super::bitboard::Bitboard;
use super::state::{AxisState, ConflictCause, SearchState};

/// The flank rule looks only at lines that can spare at most this many cells.
const MAX_FLANK_SPARE: usize = 4;

impl<B: Bitboard> SearchState<B> {
    /// Sweeps from the axis that was `changed` until no more cells are decided. The ships that
    /// are completed on the way go to `placed`.
    #[inline(always)]
    pub fn propagate(
        &mut self,
        changed: Axis,
        placed: &mut Vec<LinePlacement>,
    ) -> Result<(), ConflictCause> {
        let mut axis = changed;
        let mut is_first = true;
        let mut quiet_sweeps = 0;
        while quiet_sweeps < Axis::BOTH.len() {
            let has_decided = self.sweep(axis, placed)?;
            if has_decided || is_first {
                self.copy_cells_from(axis);
            }
            quiet_sweeps = if has_decided { 0 } else { quiet_sweeps + 1 };
            axis = axis.other();
            is_first = false;
        }
        Ok(())
    }

    /// Applies every rule along `axis`, and says whether that decided any cell.
    #[inline(always)]
    fn sweep(
        &mut self,
        axis: Axis,
        placed: &mut Vec<LinePlacement>,
    ) -> Result<bool, ConflictCause> {
        while self
            .domains
            .last()
            .is_some_and(|longest| longest.ships_left == 0)
        {
            self.domains.pop();
        }
        let before = self.axes[axis];
        self.apply_counts(axis)?;
        self.prune_domains(axis, placed)?;
        self.apply_domains(axis)?;
        let after = &self.axes[axis];
        let new_water = before.may_be_ship & !after.may_be_ship;
        let new_ship = after.must_be_ship & !before.must_be_ship;
        Ok(!(new_water | new_ship).is_empty())
    }

    /// Tells the other axis what `axis` knows of the cells.
    #[inline(always)]
    fn copy_cells_from(&mut self, axis: Axis) {
        let source = self.axes[axis];
        let target = &mut self.axes[axis.other()];
        target.may_be_ship = source.may_be_ship.transposed();
        target.must_be_ship = source.must_be_ship.transposed();
    }

    /// The rules corners, bounds, met, tight and two corners.
    #[inline(always)]
    fn apply_counts(&mut self, axis: Axis) -> Result<(), ConflictCause> {
        let AxisState { need, counted, .. } = self.axes[axis];
        let AxisState {
            may_be_ship: may,
            must_be_ship: must,
            ..
        } = &mut self.axes[axis];
        *may &= !corners(*must);

        let least = must.counts();
        let most = may.counts();
        let overfull = least.exceeds(need);
        let underfull = need.exceeds(most) & counted;
        require_none(axis, overfull | underfull | (*must & !*may))?;

        let unmet = need.exceeds(least);
        *may &= *must | unmet;
        let tight = counted & !most.exceeds(need);
        *must |= *may & tight;
        *may &= !corners(*must);

        let cannot_spare_two = *may & counted & B::splat(2).exceeds(most.minus(need));
        let between_two = cannot_spare_two.forward() & cannot_spare_two.backward();
        *may &= !between_two.neighbours();
        require_none(axis, *must & !*may)
    }

    /// The rules fit, length, flank and complete, for each length from 1.
    #[inline(always)]
    fn prune_domains(
        &mut self,
        axis: Axis,
        placed: &mut Vec<LinePlacement>,
    ) -> Result<(), ConflictCause> {
        let lines = self.axes[axis];
        let may = lines.may_be_ship;
        let must = lines.must_be_ship;
        let undecided = lines.undecided();
        let missing = lines.missing();

        // These hold the first cell of each run of the current length, and grow with it.
        // All `may`, with no `must` just past the end:
        let mut fitting = may & !must.backward();
        // All undecided:
        let mut avoiding_must = undecided;
        // All `must`, with water just past the end:
        let mut all_ship = must & !may.backward();
        // With a cell of `may` just past the end:
        let mut may_past_end = may.backward();
        // The cells from just before the run to its end, so far:
        let mut flank = Flank::new(may.counts().minus(lines.need), lines.counted);
        flank.add(may.forward());
        flank.add(may);

        for index in 0..self.domains.len() {
            let length = index + 1;
            let cells = B::splat(length as u64);
            let too_long = cells.exceeds(lines.need) | (avoiding_must & cells.exceeds(missing));
            flank.add(may_past_end);
            let mut ruled_out = must.forward() | too_long | flank.unaffordable().neighbours();
            let mut complete = all_ship & !may.forward();
            if length == 1 {
                // A longer run has its sides among its corners, but a lone cell may go on across.
                ruled_out |= must.neighbours();
                // Both axes see a submarine, and only one may place it.
                complete &= match axis {
                    Axis::Rows => !may.neighbours(),
                    Axis::Columns => B::empty(),
                };
            }
            self.domains[index].starts[axis] &= fitting & !ruled_out;
            self.place_all(axis, complete, length, placed)?;

            fitting = may & fitting.backward();
            avoiding_must = undecided & avoiding_must.backward();
            all_ship = must & all_ship.backward();
            may_past_end = may_past_end.backward();
        }
        Ok(())
    }

    /// Places a ship of `length` at each of `starts`.
    #[inline(always)]
    fn place_all(
        &mut self,
        axis: Axis,
        mut starts: B,
        length: usize,
        placed: &mut Vec<LinePlacement>,
    ) -> Result<(), ConflictCause> {
        // There are seldom any, and `is_empty` is cheaper than `first`.
        while !starts.is_empty()
            && let Some(start) = starts.first()
        {
            let bit = B::cell(start);
            if (self.domain(length).starts[axis] & bit).is_empty() {
                return Err(ConflictCause::Line {
                    axis,
                    line: start.line,
                });
            }
            self.place(
                LinePlacement {
                    axis,
                    start,
                    length,
                },
                placed,
            );
            starts &= !bit;
        }
        Ok(())
    }

    /// The rules cover and extend. It also tells the other axis which cells this one covers.
    #[inline(always)]
    fn apply_domains(&mut self, axis: Axis) -> Result<(), ConflictCause> {
        let mut starts = B::empty();
        let mut ends = B::empty();
        let mut covered = B::empty();
        // From the longest, so that the starts of each length are moved `length - 1` times.
        for domain in self.domains.iter().rev() {
            starts |= domain.starts[axis];
            ends = ends.forward() | domain.starts[axis];
            covered = covered.forward() | starts;
        }
        let lines = &mut self.axes[axis];
        lines.may_be_ship &= covered | lines.covered_across;
        let lying_along = lines.must_be_ship & !lines.covered_across;
        lines.must_be_ship |= (lying_along & !ends).forward() | (lying_along & !starts).backward();
        require_none(axis, lines.must_be_ship & !lines.may_be_ship)?;
        self.axes[axis.other()].covered_across = covered.transposed();
        Ok(())
    }
}

/// For each cell, whether a stretch that is anchored there holds more cells than its line can
/// spare. It counts in unary, a bitboard for each step, so that all cells count at once.
struct Flank<B> {
    /// Entry `n` has the anchors where `n` more cells would be too many.
    too_many_with: [B; MAX_FLANK_SPARE + 2],
}

impl<B: Bitboard> Flank<B> {
    /// Empty stretches in the `counted` lines, each of which can `spare` a number of cells.
    #[inline(always)]
    fn new(spare: B, counted: B) -> Self {
        let mut too_many_with = [counted; MAX_FLANK_SPARE + 2];
        for (more, anchors) in too_many_with.iter_mut().enumerate() {
            *anchors &= B::splat(more as u64).exceeds(spare);
        }
        Self { too_many_with }
    }

    /// Counts one more cell at each of `anchors`.
    #[inline(always)]
    fn add(&mut self, anchors: B) {
        for more in 1..self.too_many_with.len() {
            self.too_many_with[more - 1] |= self.too_many_with[more] & anchors;
        }
    }

    #[inline(always)]
    fn unaffordable(&self) -> B {
        self.too_many_with[0]
    }
}

/// The cells diagonal to any of `cells`.
#[inline(always)]
fn corners<B: Bitboard>(cells: B) -> B {
    (cells.forward() | cells.backward()).neighbours()
}

/// A conflict in the first line where `broken` has a bit, if there is one.
#[inline(always)]
fn require_none<B: Bitboard>(axis: Axis, broken: B) -> Result<(), ConflictCause> {
    if broken.is_empty() {
        return Ok(());
    }
    let line = broken.first().map_or(0, |cell| cell.line);
    Err(ConflictCause::Line { axis, line })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::solver::testing::unhinted;
    use crate::solver::tuned::portable::Board16;
    use crate::solver::tuned::solitaire::Solitaire;

    /// The example's three rows of four cells. Its ships all lie along the rows.
    fn picture(state: &SearchState<Board16>, placed: &[LinePlacement]) -> String {
        let rows = state.axes[Axis::Rows];
        let mut ship = rows.must_be_ship;
        for placement in placed {
            ship |= Board16::segment(placement.start, placement.length);
        }
        let symbol = |row: usize, col: usize| {
            let has = |cells: Board16| cells.lane(row) >> col & 1 == 1;
            if has(ship) {
                '#'
            } else if has(rows.may_be_ship) {
                '?'
            } else {
                '~'
            }
        };
        (0..3)
            .map(|row| (0..4).map(|col| symbol(row, col)).join(""))
            .join(" ")
    }

    #[test]
    fn the_example_goes_as_drawn() {
        let problem = unhinted("302", "1121", "011");
        let puzzle = Solitaire::recognise(&problem).unwrap();
        let mut state = SearchState::<Board16>::new(&puzzle).unwrap();
        let mut placed = Vec::new();
        let pictures = [
            "???? ~~~~ ????",
            "??#? ~~~~ ??#?",
            "??#? ~~~~ ~?#?",
            "#?#? ~~~~ ~?#?",
            "###? ~~~~ ~?#?",
            "###? ~~~~ ~~#?",
            "###~ ~~~~ ~~##",
        ];
        for (expected, axis) in pictures.into_iter().zip(Axis::BOTH.into_iter().cycle()) {
            assert!(placed.is_empty());
            assert!(state.sweep(axis, &mut placed).unwrap());
            state.copy_cells_from(axis);
            assert_eq!(picture(&state, &placed), expected);
        }
        assert_eq!(placed.len(), 2);
    }
}
