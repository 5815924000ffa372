//! Notices a record that was cut short, whether between two lines or within one.

use crate::game::action::{Action, Seat};
use crate::game::notation::Coordinate;
use crate::game::state::Game;
use crate::text::{Line, ParseError, first_word, quote};

/// Fails unless `game` has as many actions as the record's `actions` line says.
pub(super) fn check_count(game: &Game, expected: u64, last: &Line) -> Result<(), ParseError> {
    let found = game.history().len() as u64;
    if found == expected {
        return Ok(());
    }
    let message = format!("the record should have {expected} actions, but it has {found}");
    let help =
        format!("to go on from what is here, change its `actions` line to `actions {found}`");
    Err(last.error_at_end(message).with_help(help))
}

/// A last line without its line end was either cut or saved by an editor that drops it. That
/// matters only if it is also the start of a longer legal action, as `fire L1` is of `fire L11`.
pub(super) fn check_last_line(game: &Game, last: &Line) -> Result<(), ParseError> {
    // What can be lost from a line that still reads: a digit, or the cell of a further barrel.
    let mut endings: Vec<_> = ('0'..='9').map(String::from).collect();
    for cell in game.rules().size().cells().map(Coordinate) {
        endings.extend([format!(" {cell}"), cell.to_string()]);
    }
    let mut longer_lines = endings
        .iter()
        .map(|ending| format!("{}{ending}", last.text));
    let Some(whole) = longer_lines.find(|text| could_come_next(game, text)) else {
        return Ok(());
    };
    let message = format!(
        "the record seems to be cut short in this line, which could have been {}",
        quote(&whole)
    );
    let help = format!(
        "if the line is whole, end it with a line break; if not, delete it and change the \
         `actions` line to `actions {}`",
        game.history().len()
    );
    Err(last.error_at_end(message).with_help(help))
}

/// Whether `text` is a legal action, spelled just as a record writes it.
fn could_come_next(game: &Game, text: &str) -> bool {
    let (seat, action) = first_word(text);
    let (Ok(seat), Ok(action)) = (seat.parse::<Seat>(), action.parse::<Action>()) else {
        return false;
    };
    let is_as_written = format!("{seat} {action}").eq_ignore_ascii_case(text.trim_start());
    is_as_written && game.clone().apply(seat, action).is_ok()
}
