//! Data for the MiniZinc `solbat` model: seven assignments, in any order.

use itertools::Itertools;

use super::fields::{Letters, Token, all_counts};
use super::source::Lookahead;
use super::tokens::{Tokens, code};
use crate::puzzle::{Givens, Puzzle};
use crate::text::{Line, ParseError, ReadError};

const LETTERS: Letters = Letters(b"01234567 ");
const KEYS: [&str; 7] = [
    "height", "width", "maxship", "ship", "hint", "rowsum", "colsum",
];
/// Room for the size, comments, and a fleet written a number to a line.
const MAX_LINES_TO_KEY: usize = 128;

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    // Any program may set a `width`, so one of the model's own keys must be near.
    let is_telling = |line: &Line| code(line).split(';').any(assigns_own_key);
    let has_key = |text: &str| (text.split_once('=')).is_some_and(|it| KEYS.contains(&it.0.trim()));
    source.next_is(has_key)
        && (0..MAX_LINES_TO_KEY).any(|skipped| source.line(skipped).is_some_and(is_telling))
}

/// Whether `statement` gives a number or an array to a key that only this model has.
fn assigns_own_key(statement: &str) -> bool {
    let (key, value) = statement.split_once('=').unwrap_or_default();
    let value = value.trim();
    let first = value.chars().next();
    matches!(key.trim(), "maxship" | "hint" | "rowsum" | "colsum")
        && (value.starts_with("array") || first.is_none_or(|it| it == '[' || it.is_ascii_digit()))
}

pub(super) fn read(first: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let mut ended = code(&first).matches(';').count();
    let mut lines = vec![first];
    while ended < KEYS.len()
        && let Some(line) = source.next_line()?
    {
        ended += code(&line).matches(';').count();
        lines.push(line);
    }
    Ok(interpret(&mut Tokens::new(&lines))?)
}

/// A key, and the numbers that it is given.
#[derive(Clone)]
struct Assignment<'a> {
    key: Token<'a>,
    numbers: Vec<Token<'a>>,
}

impl Assignment<'_> {
    /// Fails unless there are `length` of them.
    fn numbers(&self, length: usize) -> Result<Vec<u32>, ParseError> {
        let found = self.numbers.len();
        self.key.expect_length("numbers", found, length)?;
        self.numbers.iter().map(|token| token.number()).collect()
    }

    fn number(&self) -> Result<usize, ParseError> {
        Ok(self.numbers(1)?[0] as usize)
    }
}

/// One for each of [`KEYS`], in that order.
fn assignments<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<Assignment<'a>>, ParseError> {
    let mut values = vec![None; KEYS.len()];
    while !tokens.peek().text.is_empty() {
        let key = tokens.take();
        let slot = KEYS
            .iter()
            .position(|&name| name == key.text)
            .ok_or_else(|| key.error(format!("expected one of {}", KEYS.join(", "))))?;
        tokens.expect("=")?;
        // `array2d(1..h, 1..w, [...])` is another way to write a matrix.
        let is_call = tokens.peek().text.starts_with("array");
        while is_call && !matches!(tokens.peek().text, "[" | "") {
            tokens.take();
        }
        let numbers = if tokens.peek().text == "[" {
            tokens.list(|tokens| Ok(tokens.take()))?
        } else {
            vec![tokens.take()]
        };
        if is_call {
            tokens.expect(")")?;
        }
        if !tokens.peek().text.is_empty() {
            tokens.expect(";")?;
        }
        if values[slot].replace(Assignment { key, numbers }).is_some() {
            return Err(key.error("this is given twice"));
        }
    }
    let end = tokens.peek();
    values
        .into_iter()
        .zip(KEYS)
        .map(|(value, key)| value.ok_or_else(|| end.error(format!("`{key}` is missing"))))
        .collect()
}

fn interpret(tokens: &mut Tokens) -> Result<Puzzle, ParseError> {
    let values = assignments(tokens)?;
    let [height, width, maxship, ship, hint, rowsum, colsum] =
        std::array::from_fn(|index| &values[index]);
    let size = height.key.size(height.number()?, width.number()?)?;
    let columns = colsum.numbers(size.width())?;
    let rows = rowsum.numbers(size.height())?;
    let mut givens = Givens::blank(size, ship.numbers(maxship.number()?)?);
    givens.columns = columns.into_iter().map(Some).collect();
    givens.rows = rows.into_iter().map(Some).collect();
    hint.numbers(size.area())?;
    for (cell, token) in size.cells().zip(&hint.numbers) {
        givens.hints[cell] = LETTERS.read(*token)?;
    }
    Ok(Puzzle::unnamed(givens))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    if puzzle.rows().len() != puzzle.columns().len() {
        return Err("the solbat model takes only square boards");
    }
    if puzzle.fleet().is_empty() {
        return Err("the solbat model needs at least one ship");
    }
    let rows = puzzle.hints().rows();
    let rows: Vec<_> = rows.map(|row| LETTERS.write_row(row, ", ")).try_collect()?;
    Ok(format!(
        "height = {};\nwidth = {};\nmaxship = {};\nship = [{}];\nhint = [|\n{} |];\n\
         rowsum = [{}];\ncolsum = [{}];\n",
        puzzle.rows().len(),
        puzzle.columns().len(),
        puzzle.fleet().len(),
        puzzle.fleet().iter().join(", "),
        rows.join(" |\n"),
        all_counts(puzzle.rows(), ", ")?,
        all_counts(puzzle.columns(), ", ")?,
    ))
}
