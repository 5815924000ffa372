//! A saved game of Boats: lines of `KEY     :LENGTH:VALUE`.

use std::collections::HashMap;

use super::read_id;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::source::Lookahead;
use crate::text::{Line, ParseError, ReadError, quote};

const FIRST_KEY: &str = "SAVEFILE";
const KEYS: [&str; 3] = ["GAME", "CPARAMS", "DESC"];

/// The key, the stated length, and the value.
fn record(line: &Line) -> Option<(&str, usize, &str)> {
    let (key, rest) = line.text.trim().split_once(':')?;
    let (length, value) = rest.split_once(':')?;
    Some((key.trim_end(), length.parse().ok()?, value))
}

pub(in crate::puzzle::formats) fn starts(source: &mut dyn Lookahead) -> bool {
    source
        .line(0)
        .and_then(record)
        .is_some_and(|(key, ..)| key == FIRST_KEY)
}

pub(in crate::puzzle::formats) fn read(
    mut last: Line,
    source: &mut dyn Lookahead,
) -> Result<Puzzle, ReadError> {
    let mut lines = HashMap::new();
    while source.line(0).and_then(record).is_some() && !starts(source) {
        last = source.require(&last, "its next line")?;
        if let Some(key) = KEYS
            .iter()
            .find(|&&key| record(&last).is_some_and(|it| it.0 == key))
        {
            lines.entry(*key).or_insert(last.clone());
        }
    }
    let line_of = |key| {
        lines.get(key).ok_or_else(|| {
            last.error_at_end(format!("the saved game ends here, with no {key} line"))
        })
    };
    let game = line_of("GAME")?;
    if value(game)? != "Boats" {
        return Err(game
            .error(
                value(game)?,
                format!(
                    "this is a game of {}, and not of Boats",
                    quote(value(game)?)
                ),
            )
            .into());
    }
    let description = line_of("DESC")?;
    read_id(Line {
        number: description.number,
        text: format!("{}:{}", value(line_of("CPARAMS")?)?, value(description)?),
    })
}

/// An ID may stop early, so only its length shows that a file was cut short.
fn value(line: &Line) -> Result<&str, ParseError> {
    let (_, length, value) = record(line).unwrap_or_default();
    if value.len() != length {
        let message = format!("expected {length} characters, found {}", value.len());
        return Err(line.error(value, message).with_help("save the game again"));
    }
    Ok(value)
}
