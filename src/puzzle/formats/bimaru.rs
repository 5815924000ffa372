//! The Lisbon course's format: `ROW`, `COLUMN`, the number of hints, and a `HINT` line for each.

use itertools::Itertools;

use super::fields::{Letters, Token, all_counts, words};
use super::source::Lookahead;
use crate::puzzle::{Givens, Puzzle};
use crate::text::{Line, ParseError, ReadError};

const LETTERS: Letters = Letters(b" WCLRTBM ");
const SIDE: usize = 10;
const FLEET: [u32; 4] = [4, 3, 2, 1];

fn has_keyword(line: &Line, keyword: &str) -> bool {
    let first = words(line).next();
    first.is_some_and(|word| word.text.eq_ignore_ascii_case(keyword))
}

fn is_number(word: &Token) -> bool {
    word.text.parse::<u32>().is_ok()
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    let line = source.line(0).filter(|line| has_keyword(line, "ROW"));
    // `Row counts` is a label of the native format.
    let is_label = |word: &str| word.len() > 2 && word.starts_with(char::is_alphabetic);
    line.and_then(|line| words(line).next_tuple())
        .is_some_and(|(_, second, third)| !is_label(second.text) && is_number(&third))
}

/// Whether a line can only be from the middle of such a puzzle.
pub(super) fn is_fragment(line: &Line) -> bool {
    let numbers = words(line).filter(is_number).count();
    has_keyword(line, "COLUMN") && numbers > SIDE / 2
        || has_keyword(line, "HINT") && numbers == 2 && words(line).count() == 4
}

fn counts(line: &Line, keyword: &str) -> Result<Vec<Option<u32>>, ParseError> {
    let all = Token::content(line);
    if !has_keyword(line, keyword) {
        return Err(all.error(format!("expected {keyword} and ten counts")));
    }
    all.expect_length("counts", words(line).count() - 1, SIDE)?;
    let counts = words(line).skip(1);
    counts.map(|word| word.number().map(Some)).collect()
}

pub(super) fn read(first: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let mut givens = Givens::blank(Token::content(&first).size(SIDE, SIDE)?, FLEET.to_vec());
    givens.rows = counts(&first, "ROW")?;
    givens.columns = counts(&source.require("its COLUMN line")?, "COLUMN")?;
    let third = source.require("its number of hints")?;
    let total = Token::content(&third);
    let expected = words(&third).next().unwrap_or(total.at("")).number()?;
    let mut found = 0;
    while source.line(0).is_some_and(|line| has_keyword(line, "HINT")) {
        let line = source.require("a hint")?;
        let hint = Token::content(&line);
        let malformed = || hint.error("expected HINT, a row, a column and a letter");
        let (_, row, col, letter) = words(&line).collect_tuple().ok_or_else(malformed)?;
        let position = [row.number()?, col.number()?];
        hint.add_hint(&mut givens, position, LETTERS.read(letter)?)?;
        found += 1;
    }
    total.expect_length("HINT lines", found, expected as usize)?;
    Ok(Puzzle::unnamed(givens))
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
