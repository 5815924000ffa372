//! The Lisbon course's format: `ROW`, `COLUMN`, the number of hints, and a `HINT` line for each.

use itertools::Itertools;

use super::fields::{Letters, add_hint, all_counts, expect_length, number, words};
use super::source::Lookahead;
use crate::puzzle::Puzzle;
use crate::text::{Line, ParseError, ReadError};

const LETTERS: Letters = Letters(b" WCLRTBM ");
const SIDE: usize = 10;
const FLEET: [u32; 4] = [4, 3, 2, 1];

fn has_keyword(line: &Line, keyword: &str) -> bool {
    words(line)
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    let Some(line) = source.line(0).filter(|line| has_keyword(line, "ROW")) else {
        return false;
    };
    // `Row counts` is a label of the native format.
    let is_label = words(line)
        .nth(1)
        .is_some_and(|word| word.len() > 2 && word.starts_with(char::is_alphabetic));
    !is_label
        && words(line)
            .nth(2)
            .is_some_and(|word| word.parse::<u32>().is_ok())
}

/// Whether a line can only be from the middle of such a puzzle.
pub(super) fn is_fragment(line: &Line) -> bool {
    let numbers = words(line)
        .filter(|word| word.parse::<u32>().is_ok())
        .count();
    has_keyword(line, "COLUMN") && numbers > SIDE / 2
        || has_keyword(line, "HINT") && numbers == 2 && words(line).count() == 4
}

fn counts(line: &Line, keyword: &str) -> Result<Vec<Option<u32>>, ParseError> {
    if !has_keyword(line, keyword) {
        return Err(line.error(line.content(), format!("expected {keyword} and ten counts")));
    }
    expect_length(
        line,
        line.content(),
        "counts",
        words(line).count() - 1,
        SIDE,
    )?;
    words(line)
        .skip(1)
        .map(|word| number(line, word).map(Some))
        .collect()
}

pub(super) fn read(first: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let rows = counts(&first, "ROW")?;
    let second = source.require(&first, "its COLUMN line")?;
    let mut puzzle = Puzzle::new(rows, counts(&second, "COLUMN")?, FLEET.to_vec())
        .map_err(|error| first.error("", error.to_string()))?;
    let total = source.require(&second, "its number of hints")?;
    let expected = number(&total, words(&total).next().unwrap_or_default())? as usize;
    let mut found = 0;
    while source.line(0).is_some_and(|line| has_keyword(line, "HINT")) {
        let line = source.require(&total, "a hint")?;
        let (_, row, col, letter) = words(&line).collect_tuple().ok_or_else(|| {
            line.error(
                line.content(),
                "expected HINT, a row, a column and a letter",
            )
        })?;
        let position = [number(&line, row)?, number(&line, col)?];
        let mark = LETTERS.read(&line, letter)?;
        add_hint(&mut puzzle.givens, &line, line.content(), position, mark)?;
        found += 1;
    }
    expect_length(&total, total.content(), "HINT lines", found, expected)?;
    Ok(puzzle)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    if (puzzle.rows().len(), puzzle.columns().len(), puzzle.fleet()) != (SIDE, SIDE, &FLEET) {
        return Err("it is always 10x10, with the fleet 4,3,2,1");
    }
    let mut hints = Vec::new();
    for (cell, mark) in puzzle.givens.hinted_cells() {
        let letter = LETTERS.write(mark)?;
        hints.push(format!("HINT\t{}\t{}\t{letter}\n", cell.row, cell.col));
    }
    Ok(format!(
        "ROW\t{}\nCOLUMN\t{}\n{}\n{}",
        all_counts(puzzle.rows(), "\t")?,
        all_counts(puzzle.columns(), "\t")?,
        hints.len(),
        hints.concat()
    ))
}
