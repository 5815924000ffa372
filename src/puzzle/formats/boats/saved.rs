//! A saved game of Boats: lines of `KEY     :LENGTH:VALUE`.

use super::read_id;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::source::Lookahead;
use crate::text::{Line, ParseError, ReadError, quote};

const FIRST_KEY: &str = "SAVEFILE";

/// The key, the stated length, and the value.
fn record(line: &Line) -> Option<(&str, usize, &str)> {
    let (key, rest) = line.text.trim().split_once(':')?;
    let (length, value) = rest.split_once(':')?;
    Some((key.trim_end(), length.parse().ok()?, value))
}

pub(crate) fn starts(source: &mut dyn Lookahead) -> bool {
    let first = source.line(0).and_then(record);
    first.is_some_and(|(key, ..)| key == FIRST_KEY)
}

pub(crate) fn read(first: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let mut lines = vec![first];
    while source.line(0).and_then(record).is_some() && !starts(source) {
        lines.extend(source.next_line()?);
    }
    let line_of = |key: &str| {
        let has_key = |line: &&Line| record(line).is_some_and(|it| it.0 == key);
        lines.iter().find(has_key).ok_or_else(|| {
            let last = &lines[lines.len() - 1];
            last.error_at_end(format!("the saved game ends here, with no {key} line"))
        })
    };
    let game = line_of("GAME")?;
    let name = value(game)?;
    if name != "Boats" {
        let message = format!("this is a game of {}, and not of Boats", quote(name));
        return Err(game.error(name, message).into());
    }
    let description = line_of("DESC")?;
    let id = format!("{}:{}", value(line_of("CPARAMS")?)?, value(description)?);
    read_id(description.with_text(id))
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
