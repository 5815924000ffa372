//! The fast path for the file that programs write: three lines of numbers whose totals are equal,
//! and a run of cells for each row, or no grid. The grammar reads it the same, but slower.

use super::lists::{Fleet, Notation, list_values};
use crate::board::Cell;
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::source::Lookahead;
use crate::puzzle::givens::total;
use crate::puzzle::{Alphabet, Puzzle};

const LISTS: usize = 3;

/// The puzzle at the next row and how many rows it takes, if it is such a one, and if what
/// follows is the end or the next puzzle's numbers.
pub(crate) fn read_plain(
    source: &mut dyn Lookahead,
    columns_first: bool,
) -> Option<(Puzzle, usize)> {
    let mut rows = numbers(source.row(0)?)?;
    let mut columns = numbers(source.row(1)?)?;
    if columns_first {
        std::mem::swap(&mut rows, &mut columns);
    }
    let fleet = numbers(source.row(2)?)?.into_iter().flatten().collect();
    let fleet = Fleet::new(fleet, Notation::Counts);
    let cells = fleet.cells();
    if cells == 0
        || [total(&rows), total(&columns)] != [cells; 2]
        || rows.len().min(columns.len()) < 2
    {
        return None;
    }
    // The rows of a frame have one count each, and five of them may add up like two puzzles.
    let may_be_frame = rows.iter().filter(|&&it| it > Some(0)).count() < 2;
    let mut puzzle = Puzzle::new(rows, columns, fleet.straight).ok()?;
    let mut sum = |index| Some(total(&numbers(source.row(index)?)?)).filter(|&it| it > 0);
    if sum(LISTS).is_some_and(|next_rows| Some(next_rows) == sum(LISTS + 1)) {
        return (!may_be_frame).then_some((puzzle, LISTS));
    }
    let size = puzzle.size();
    for row in 0..size.height() {
        let text = source.row(LISTS + row)?.line.text.as_bytes();
        if text.len() != size.width() {
            return None;
        }
        for (col, &byte) in text.iter().enumerate().filter(|&(_, &byte)| byte != b'0') {
            let (mark, alphabet) = Alphabet::read(byte.into())?;
            puzzle.givens.hints[Cell::new(row as u8, col as u8)] = mark;
            if alphabet == Alphabet::Letters {
                puzzle.alphabet = alphabet;
            }
        }
    }
    let length = LISTS + size.height();
    let starts_next =
        |row: &Row| row.is_numbers && row.text().contains(|it| matches!(it, '1'..='9'));
    source
        .row(length)
        .is_none_or(|row| starts_next(row))
        .then_some((puzzle, length))
}

fn numbers(row: &Row) -> Option<Vec<Option<u32>>> {
    if !row.is_numbers || row.is_sheet() || row.label.is_some() {
        return None;
    }
    let values = list_values(row, false, 0, 0).into_iter();
    values.map(|value| value.parse().ok().map(Some)).collect()
}
