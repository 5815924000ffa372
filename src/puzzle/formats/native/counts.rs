//! The three lines of numbers.

use crate::board::Size;
use crate::puzzle::formats::source::is_separator;
use crate::text::{Line, ParseError, quote};

/// What a line seems to be, before it is known what should come next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Counts,
    /// Counts, or a row of the grid with nothing given.
    Zeros,
    /// Mostly digits, and not all of them zero.
    MistypedCounts,
    Other,
}

pub(super) fn look(line: &Line) -> Look {
    let (mut zeros, mut counts, mut others) = (0, 0, 0);
    for character in line.content().chars() {
        match character {
            '0' => zeros += 1,
            '1'..='9' | '?' => counts += 1,
            _ if is_separator(character) => {}
            _ => others += 1,
        }
    }
    match (counts, others) {
        (0, 0) => Look::Zeros,
        (_, 0) => Look::Counts,
        (1.., _) if zeros + counts > others => Look::MistypedCounts,
        _ => Look::Other,
    }
}

/// The numbers of a line as they are written. One unbroken word is a run of digits, unless the
/// caller knows that it `is_one_number`.
fn words(line: &Line, is_one_number: bool) -> impl Iterator<Item = &str> {
    let content = line.content().trim_matches(is_separator);
    let is_run = !is_one_number && !content.contains(is_separator);
    let digits = content.split_inclusive(|_| true).take_while(move |_| is_run);
    digits.chain(content.split(is_separator).filter(|word| !word.is_empty()).take_while(move |_| !is_run))
}

fn number(line: &Line, word: &str, expected: &str) -> Result<u32, ParseError> {
    // A spreadsheet may write 3 as 3.0.
    let digits = word
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
        .map_or(word, |it| it.0);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(line.error(word, format!("expected {expected}, found {}", quote(word))));
    }
    digits.parse().map_err(|_| line.error(word, format!("{} is too large", quote(word))))
}

pub(super) fn read_counts(line: &Line, is_one_number: bool) -> Result<Vec<Option<u32>>, ParseError> {
    let mut counts = Vec::with_capacity(16);
    for word in words(line, is_one_number) {
        let count = (word != "?").then(|| number(line, word, "a count")).transpose().map_err(|error| {
            error.with_help(
                "write digits such as `303022` or numbers such as `10 0 3`, with `?` for a count that isn't given",
            )
        })?;
        if counts.len() == Size::MAX {
            let error = line.error(word, format!("there are more than {} counts on this line", Size::MAX));
            return Err(error.with_help(format!("the largest board is {0}x{0}", Size::MAX)));
        }
        counts.push(count);
    }
    Ok(counts)
}

pub(super) fn read_fleet(line: &Line) -> Result<Vec<u32>, ParseError> {
    let fleet = words(line, false).map(|word| number(line, word, "a number of ships")).collect::<Result<_, _>>();
    fleet.map_err(|error| {
        error.with_help("the third line is the fleet: how many ships of length 1, 2, 3 and so on, as in `3210`")
    })
}
