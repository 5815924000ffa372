//! A game ID of the Boats puzzle, such as `6x6f3dh,3,2,1:2,1,1,3,2,1,2,2,2,1,3,0,pW`.

pub(super) mod link;
pub(super) mod saved;

use itertools::Itertools;

use super::fields::{
    Letters, add_hint, count_or, number, optional_number, row_and_column, run_length,
    set_counts_by_column, size,
};
use super::source::Lookahead;
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::puzzle::givens::Givens;
use crate::text::{Line, ParseError, ReadError};

const LETTERS: Letters = Letters(b" WSLRTBCV");
/// The limits of Boats itself. IDs beyond them are read, but never written.
const MAX_SHIP_LENGTH: usize = 9;
const MIN_SIDE: usize = 2;

/// Whether `text` has a game ID's long list of counts, whatever else is wrong with it.
pub(super) fn resembles_id(text: &str) -> bool {
    let is_count = |word: &&str| *word == "-" || word.trim().parse::<u32>().is_ok();
    text.split(',').filter(is_count).count() >= 2 * MIN_SIDE - 1
}

pub(super) fn is_id(text: &str) -> bool {
    text.trim()
        .split_once(':')
        .is_some_and(|(parameters, description)| {
            parameters.starts_with(|first: char| first.is_ascii_digit())
                && parameters
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || byte == b',')
                && description
                    .split_once(',')
                    .is_some_and(|(count, _)| count == "-" || count.parse::<u32>().is_ok())
        })
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(is_id)
}

/// Takes `prefix` and the number after it off the front of `rest`, if it starts that way.
fn take_field(line: &Line, rest: &mut &str, prefix: &str) -> Result<Option<usize>, ParseError> {
    let Some(field) = rest.strip_prefix(prefix) else {
        return Ok(None);
    };
    let (digits, after) = field.split_at(field.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    Ok(Some(number(line, digits)? as usize))
}

/// The board and the fleet, from the `text` before the colon.
fn parameters(line: &Line, text: &str) -> Result<Givens, ParseError> {
    let (mut rest, fleet) = text
        .split_once(',')
        .map_or((text, None), |(rest, fleet)| (rest, Some(fleet)));
    let width = take_field(line, &mut rest, "")?.unwrap_or(0);
    let height = take_field(line, &mut rest, "x")?;
    let longest = take_field(line, &mut rest, "f")?;
    let flags = rest
        .strip_prefix('d')
        .and_then(|after| after.get(1..))
        .unwrap_or(rest);
    if !matches!(flags, "" | "S") || longest > Some(Size::MAX) {
        return Err(line.error(text, "expected parameters such as `10x10f4dn,4,3,2,1`"));
    }
    let fleet: Vec<u32> = match fleet {
        Some(counts) => counts
            .split(',')
            .map(|word| number(line, word))
            .try_collect()?,
        None => (1..=longest.unwrap_or(4) as u32).rev().collect(),
    };
    if let Some(longest) = longest.filter(|&longest| longest != fleet.len()) {
        return Err(line.error(
            text,
            format!("the longest ship is {longest}, so the fleet needs {longest} numbers"),
        ));
    }
    let size = size(line, text, height.unwrap_or(width), width)?;
    Ok(Givens::blank(size, fleet))
}

pub(super) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    read_id(line)
}

fn read_id(line: Line) -> Result<Puzzle, ReadError> {
    let (head, mut rest) = line
        .content()
        .split_once(':')
        .ok_or_else(|| line.error_at_end("expected a `:` and the puzzle"))?;
    let mut givens = parameters(&line, head)?;
    let size = givens.size();
    let total = size.height() + size.width();
    let mut counts = Vec::new();
    for _ in 0..total {
        let Some((word, after)) = rest.split_once(',') else {
            let message = format!("expected {total} counts, each followed by a comma");
            return Err(line.error(rest, message).into());
        };
        counts.push(optional_number(&line, word)?);
        rest = after;
    }
    set_counts_by_column(&mut givens, counts);
    let mut index = 0;
    for word in rest.split_inclusive(|_| true) {
        if let &[skip @ b'a'..=b'z'] = word.as_bytes() {
            index += u32::from(skip - b'a');
        } else {
            let mark = LETTERS.read(&line, word)?;
            add_hint(&mut givens, &line, word, row_and_column(size, index), mark)?;
        }
        index += 1;
    }
    Ok(Puzzle::unnamed(givens))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let longest = puzzle.fleet().len();
    if longest == 0 {
        return Err("it needs at least one ship");
    }
    if longest > MAX_SHIP_LENGTH {
        return Err("it takes ships of up to 9 cells");
    }
    if puzzle.rows().len().min(puzzle.columns().len()) < MIN_SIDE {
        return Err("it needs at least 2 rows and 2 columns");
    }
    if longest > puzzle.rows().len().max(puzzle.columns().len()) {
        return Err("it takes no ship that is longer than both sides of the board");
    }
    let counts: String = puzzle
        .columns()
        .iter()
        .chain(puzzle.rows())
        .map(|count| count_or(count, "-") + ",")
        .collect();
    let cells = puzzle
        .hints()
        .iter()
        .map(|(_, &mark)| LETTERS.write_hint(mark));
    let cells = run_length(cells, b'a');
    // The cells after the last hint go without saying.
    let cells = cells.trim_end_matches(|it: char| it.is_ascii_lowercase());
    let size = puzzle.size();
    Ok(format!(
        "{}x{}f{},{}:{counts}{cells}\n",
        size.width(),
        size.height(),
        puzzle.fleet().len(),
        puzzle.fleet().iter().join(",")
    ))
}
