//! Writes a puzzle in the native format.

use std::fmt;

use itertools::Itertools;

use super::expected::CORNERS;
use super::lists::can_add_up;
use crate::board::Grid;
use crate::puzzle::bent::picture;
use crate::puzzle::formats::fields::counts_or;
use crate::puzzle::mark::as_text;
use crate::puzzle::{Alphabet, Puzzle};
use crate::text::printable;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let size = puzzle.size();
    if would_read_as_digits(puzzle.rows(), size.width())
        || would_read_as_digits(puzzle.columns(), size.height())
    {
        return Err("a lone count that is too large for its line would read as several digits");
    }
    let bent = &puzzle.givens.bent;
    if !bent.is_empty() && (bent.ships.is_empty() || size.height().min(size.width()) < 2) {
        return Err(
            "it takes corners only with a bent ship, and that on two rows and columns or more",
        );
    }
    Ok(puzzle.to_string())
}

/// The native format, ending in a newline.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = self.name() {
            writeln!(f, "# {}", printable(name))?;
        }
        writeln!(f, "{}", count_line(self.rows(), self.size().width()))?;
        writeln!(f, "{}", count_line(self.columns(), self.size().height()))?;
        if !self.givens.bent.is_empty() {
            return write_bent(self, f);
        }
        // A lone number would read as a run of digits.
        let is_lone = matches!(self.fleet(), [] | [10..=u32::MAX]);
        let padding = (is_lone || would_read_as_lengths(self)).then_some(&0);
        writeln!(f, "{}", self.fleet().iter().chain(padding).format(" "))?;
        f.write_str(&self.alphabet().write(self.hints()))
    }
}

/// The counts of lines of `length` cells.
fn count_line(counts: &[Option<u32>], length: usize) -> String {
    let line = counts_or(counts, "?", " ");
    if would_read_as_digits(counts, length) {
        // Displaying can't refuse. A spreadsheet's `12.0` always reads as one number.
        line + ".0"
    } else {
        line
    }
}

/// A lone `12` is read as the counts 1 and 2, unless its line of `length` cells has room for 12.
fn would_read_as_digits(counts: &[Option<u32>], length: usize) -> bool {
    matches!(counts, &[Some(count @ 10..)] if count as usize > length)
}

/// Whether the counts add up to the fleet's numbers taken as lengths, and not to the fleet.
fn would_read_as_lengths(puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    let adds_up_to = |cells: u64| {
        can_add_up(puzzle.rows(), size.width(), cells)
            && can_add_up(puzzle.columns(), size.height(), cells)
    };
    let ships = puzzle.fleet().iter().copied().map(u64::from).sum();
    adds_up_to(ships) && !adds_up_to(puzzle.givens.fleet_cells())
}

/// The fleet's line and the grid.
fn write_bent(puzzle: &Puzzle, f: &mut fmt::Formatter) -> fmt::Result {
    let givens = &puzzle.givens;
    let numbers = givens.fleet.iter().map(u32::to_string);
    let ships = numbers.chain(givens.bent.shapes().map(picture));
    writeln!(f, "{}", ships.format(" "))?;
    f.write_str(&as_text(&puzzle.hint_symbols(), |character| character))
}

impl Puzzle {
    /// The hints in [`Alphabet::Symbols`], with a letter for each corner.
    pub(crate) fn hint_symbols(&self) -> Grid<char> {
        Grid::from_fn(self.size(), |cell| match self.givens.bent.corner_at(cell) {
            Some(corner) => CORNERS[corner as usize],
            None => Alphabet::Symbols.character(self.hints()[cell]),
        })
    }
}
