//! Writes a puzzle in the native format.

use std::fmt;

use itertools::Itertools;

use crate::puzzle::Puzzle;
use crate::puzzle::formats::fields::count_or;
use crate::text::printable;

pub(in crate::puzzle::formats) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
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
            return super::bent::write(&self.givens, f);
        }
        // A lone number would read as a run of digits.
        let padding = matches!(self.fleet(), [] | [10..=u32::MAX]).then_some(&0);
        writeln!(f, "{}", self.fleet().iter().chain(padding).format(" "))?;
        f.write_str(&self.alphabet().write(self.hints()))
    }
}

/// The counts of lines of `length` cells.
fn count_line(counts: &[Option<u32>], length: usize) -> String {
    let line = counts.iter().map(|count| count_or(count, "?")).join(" ");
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
