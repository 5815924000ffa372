//! A game ID of the Boats puzzle, such as `6x6f3dh,3,2,1:2,1,1,3,2,1,2,2,2,1,3,0,pW`.

pub(super) mod link;
pub(super) mod saved;

use itertools::Itertools;

use super::fields::{Letters, Token, counts_or, row_and_column, run_length, set_counts_by_column};
use super::source::Lookahead;
use crate::board::Size;
use crate::puzzle::{Givens, Puzzle};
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

/// Whether `text` has the shape of `10x10f4dn,4,3,2,1`.
fn are_parameters(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && (text.bytes()).all(|byte| byte.is_ascii_alphanumeric() || byte == b',')
}

pub(super) fn is_id(text: &str) -> bool {
    let (parameters, description) = text.trim().split_once(':').unwrap_or_default();
    let is_count = |(count, _): (&str, _)| count == "-" || count.parse::<u32>().is_ok();
    are_parameters(parameters) && description.split_once(',').is_some_and(is_count)
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(is_id)
}

/// Takes `prefix` and the number after it off the front of `rest`, if it starts that way.
fn take_field(rest: &mut Token, prefix: &str) -> Result<Option<usize>, ParseError> {
    let Some(field) = rest.text.strip_prefix(prefix) else {
        return Ok(None);
    };
    let (digits, after) = field.split_at(field.bytes().take_while(u8::is_ascii_digit).count());
    rest.text = after;
    Ok(Some(rest.at(digits).number()? as usize))
}

/// The board and the fleet, from the `head` before the colon.
fn parameters(head: Token) -> Result<Givens, ParseError> {
    let mut fields = head.text.split(',').map(|field| head.at(field));
    let mut rest = fields.next().unwrap_or(head);
    let width = take_field(&mut rest, "")?.unwrap_or(0);
    let height = take_field(&mut rest, "x")?;
    let longest = take_field(&mut rest, "f")?;
    let after_difficulty = rest.text.strip_prefix('d').and_then(|it| it.get(1..));
    let flags = after_difficulty.unwrap_or(rest.text);
    if !matches!(flags, "" | "S") || longest > Some(Size::MAX) {
        return Err(head.error("expected parameters such as `10x10f4dn,4,3,2,1`"));
    }
    let mut fleet: Vec<u32> = fields.map(Token::number).try_collect()?;
    if fleet.is_empty() {
        fleet.extend((1..=longest.unwrap_or(4) as u32).rev());
    }
    if let Some(longest) = longest.filter(|&longest| longest != fleet.len()) {
        let message =
            format!("the longest ship is {longest}, so the fleet needs {longest} numbers");
        return Err(head.error(message));
    }
    let size = head.size(height.unwrap_or(width), width)?;
    Ok(Givens::blank(size, fleet))
}

pub(super) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    read_id(line)
}

fn read_id(line: Line) -> Result<Puzzle, ReadError> {
    let id = Token::content(&line);
    let no_colon = || line.error_at_end("expected a `:` and the puzzle");
    let (head, mut rest) = id.text.split_once(':').ok_or_else(no_colon)?;
    let mut givens = parameters(id.at(head))?;
    let size = givens.size();
    let total = size.height() + size.width();
    let mut counts = Vec::new();
    for _ in 0..total {
        let Some((word, after)) = rest.split_once(',') else {
            let message = format!("expected {total} counts, each followed by a comma");
            return Err(line.error(rest, message).into());
        };
        counts.push(id.at(word).count()?);
        rest = after;
    }
    set_counts_by_column(&mut givens, counts);
    let mut index = 0;
    for word in rest.split_inclusive(|_| true) {
        if let &[skip @ b'a'..=b'z'] = word.as_bytes() {
            index += u32::from(skip - b'a');
        } else {
            let hint = id.at(word);
            let mark = LETTERS.read(hint)?;
            hint.add_hint(&mut givens, row_and_column(size, index), mark)?;
        }
        index += 1;
    }
    Ok(Puzzle::unnamed(givens))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let longest = puzzle.fleet().len();
    let (height, width) = (puzzle.size().height(), puzzle.size().width());
    if longest == 0 {
        return Err("it needs at least one ship");
    }
    if longest > MAX_SHIP_LENGTH {
        return Err("it takes ships of up to 9 cells");
    }
    if height.min(width) < MIN_SIDE {
        return Err("it needs at least 2 rows and 2 columns");
    }
    if longest > height.max(width) {
        return Err("it takes no ship that is longer than both sides of the board");
    }
    let [columns, rows] = [puzzle.columns(), puzzle.rows()].map(|it| counts_or(it, "-", ","));
    let hints = puzzle.hints().iter();
    let cells = run_length(hints.map(|(_, &mark)| LETTERS.write_hint(mark)), b'a');
    // The cells after the last hint go without saying.
    let cells = cells.trim_end_matches(|it: char| it.is_ascii_lowercase());
    let fleet = puzzle.fleet().iter().join(",");
    Ok(format!(
        "{width}x{height}f{longest},{fleet}:{columns},{rows},{cells}\n"
    ))
}
