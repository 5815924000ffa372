//! The numbers on a line of counts or on the fleet line.

use crate::board::Size;
use crate::puzzle::formats::look::{whole_number, words};
use crate::text::{Line, ParseError, quote};

/// How a lone word such as `10` is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoneWord {
    Digits,
    Number,
}

/// Each value in these places of a line, which is empty where a place is. Empty places at the end
/// are padding.
pub(super) fn values<'a>(places: &[&'a str], lone_word: LoneWord) -> Vec<&'a str> {
    let used = places
        .iter()
        .rposition(|place| !place.is_empty())
        .map_or(0, |last| last + 1);
    let mut values = Vec::with_capacity(16);
    for &place in &places[..used] {
        if place.is_empty() {
            values.push(place);
        }
        values.extend(words(place));
    }
    if let [run] = values[..]
        && lone_word == LoneWord::Digits
        && whole_number(run).is_none_or(|digits| digits == run)
    {
        values.clear();
        values.extend(run.split_inclusive(|_| true));
    }
    values
}

fn number(line: &Line, word: &str, expected: &str) -> Result<u32, ParseError> {
    let digits = whole_number(word)
        .ok_or_else(|| line.error(word, format!("expected {expected}, found {}", quote(word))))?;
    digits
        .parse()
        .map_err(|_| line.error(word, format!("{} is too large", quote(word))))
}

pub(super) fn read_count(line: &Line, value: &str) -> Result<Option<u32>, ParseError> {
    if matches!(value, "" | "?") {
        return Ok(None);
    }
    let help = "write digits such as `303022` or numbers such as `10 0 3`, with `?` for \
                a count that isn't given";
    number(line, value, "a count")
        .map(Some)
        .map_err(|error| error.with_help(help))
}

pub(super) fn read_counts(line: &Line, values: &[&str]) -> Result<Vec<Option<u32>>, ParseError> {
    let mut counts = Vec::with_capacity(values.len().min(Size::MAX));
    for value in values {
        let count = read_count(line, value)?;
        if counts.len() == Size::MAX {
            let error = line.error(
                value,
                format!("there are more than {} counts on this line", Size::MAX),
            );
            return Err(error.with_help(format!("the largest board is {0}x{0}", Size::MAX)));
        }
        counts.push(count);
    }
    Ok(counts)
}

pub(super) fn read_fleet(line: &Line, places: &[&str]) -> Result<Vec<u32>, ParseError> {
    let ships = |value: &str| {
        if value.is_empty() {
            Ok(0)
        } else {
            number(line, value, "a number of ships")
        }
    };
    let fleet: Result<_, _> = values(places, LoneWord::Digits)
        .into_iter()
        .map(ships)
        .collect();
    fleet.map_err(|error| {
        error.with_help(
            "the fleet is how many ships there are of length 1, 2, 3 and so on, as in `3210`",
        )
    })
}
