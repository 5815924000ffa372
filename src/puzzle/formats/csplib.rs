//! CSPLib problem 014:
//! `problem(Id, [length:count, ...], [rows], [columns], [letter@[row,column], ...]).`

use itertools::Itertools;

use super::fields::{Letters, all_counts};
use super::source::Lookahead;
use super::tokens::{Tokens, code};
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::text::{Line, ParseError, ReadError};

const LETTERS: Letters = Letters(b" wclrtbm ");

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(|text| {
        text.strip_prefix("problem")
            .is_some_and(|rest| rest.trim_start().starts_with('('))
    })
}

/// Whether a line can only be the end of such a fact.
pub(super) fn is_fragment(line: &Line) -> bool {
    code(line).ends_with("]).")
}

pub(super) fn read(mut line: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let mut lines = Vec::new();
    while !code(&line).contains('.')
        && !starts(source)
        && let Some(next) = source.next_line()?
    {
        lines.push(std::mem::replace(&mut line, next));
    }
    let (_, rest) = code(&line).split_once('.').unwrap_or_default();
    if !rest.is_empty() {
        source.put_back(line.with_text(rest));
    }
    lines.push(line);
    Ok(problem(&mut Tokens::new(&lines))?)
}

fn problem(tokens: &mut Tokens) -> Result<Puzzle, ParseError> {
    tokens.expect("problem")?;
    tokens.expect("(")?;
    let id = tokens.take();
    tokens.expect(",")?;
    let mut fleet = vec![0u32; Size::MAX];
    tokens.list(|tokens| {
        let length = tokens.take();
        let slot = fleet
            .get_mut((length.number()? as usize).wrapping_sub(1))
            .ok_or_else(|| length.error("a ship's length must be from 1 to 64"))?;
        tokens.expect(":")?;
        *slot = slot.saturating_add(tokens.take().number()?);
        Ok(())
    })?;
    let mut counts = || {
        tokens.expect(",")?;
        tokens.list(|tokens| tokens.take().number().map(Some))
    };
    let mut puzzle =
        Puzzle::new(counts()?, counts()?, fleet).map_err(|error| id.error(error.to_string()))?;
    tokens.expect(",")?;
    tokens.list(|tokens| {
        let letter = tokens.take();
        tokens.expect("@")?;
        let from_one = tokens.list(|tokens| tokens.take().number())?;
        let [row, col] = from_one[..] else {
            return Err(letter.error("a hint needs a row and a column, as in `c@[7,10]`"));
        };
        let position = [row, col].map(|it| it.wrapping_sub(1));
        letter.add_hint(&mut puzzle.givens, position, LETTERS.read(letter)?)
    })?;
    tokens.expect(")")?;
    tokens.expect(".")?;
    Ok(puzzle.with_name(id.text))
}

/// The number that ends the name, as ids are numbers.
fn id(puzzle: &Puzzle) -> Option<u32> {
    let mut numbers = puzzle.name()?.rsplit(|it: char| !it.is_ascii_digit());
    numbers.next()?.parse().ok()
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    if puzzle.fleet().len() > Size::MAX {
        return Err("it takes ships of up to 64 cells");
    }
    let id = id(puzzle).unwrap_or(1);
    let longest_first = puzzle.fleet().iter().enumerate().rev();
    let fleet = longest_first
        .filter(|&(_, &count)| count > 0)
        .map(|(index, count)| format!("{}:{count}", index + 1))
        .join(",");
    let mut hints = Vec::new();
    for (cell, mark) in puzzle.givens.hinted_cells() {
        let letter = LETTERS.write(mark)?;
        hints.push(format!("{letter}@[{},{}]", cell.row + 1, cell.col + 1));
    }
    let hints = hints.join(",");
    Ok(format!(
        "problem({id},\n\t[{fleet}],\n\t[{}],\n\t[{}],\n\t[{hints}]).\n",
        all_counts(puzzle.rows(), ",")?,
        all_counts(puzzle.columns(), ",")?
    ))
}
