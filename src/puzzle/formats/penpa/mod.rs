//! A Penpa+ link, which is only parsed. It holds a drawing, and that is read as a person sees it.
//!
//! `drawing` unpacks the link, and `canvas` says where each thing in it is shown. `board` reads the
//! hints, `margin` the counts, and `ships` the ships, of which `fleet` makes a fleet. Whatever they
//! can't place, and might be a clue, makes the puzzle one with extra rules.

mod board;
mod canvas;
mod drawing;
mod fleet;
mod margin;
mod ships;
#[cfg(test)]
mod tests;

use self::board::Board;
use self::drawing::Drawing;
pub(super) use self::fleet::settle_fleet;
use self::margin::Margin;
use self::ships::Ships;
use super::fields::percent_decoded;
use super::source::Lookahead;
use crate::puzzle::{Caveat, Givens, Puzzle};
use crate::text::{Line, ReadError};

const STARTS: [&str; 4] = ["#m=edit&p=", "#m=solve&p=", "?m=edit&p=", "?m=solve&p="];

fn payload(text: &str) -> Option<&str> {
    let (_, rest) = STARTS.iter().find_map(|start| text.split_once(start))?;
    rest.split(['&', ' ', '\t', '"', '>', ')']).next()
}

pub(super) fn is_url(text: &str) -> bool {
    text.contains("&p=") && payload(text).is_some()
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.line(0).is_some_and(|line| is_url(&line.text))
}

/// The puzzle with the ships that its margin shows, which may be none or only some of its fleet.
pub(super) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let payload = payload(&line.text).unwrap_or_default();
    let refusal = |reason: String| line.error(payload, reason);
    let drawing = Drawing::unpack(&percent_decoded(&line, payload).text).map_err(refusal)?;
    let board = Board::of(&drawing).map_err(refusal)?;
    let ships = Ships::around(&board, &drawing);
    let margin = Margin::read(&board, &drawing, &ships).map_err(refusal)?;

    let mut givens = Givens::blank(board.size(), Vec::new());
    let stray_sign = board.read_hints(&drawing, &mut givens);
    for (line, count) in margin.counts() {
        givens.set_count(line, count);
    }
    for cells in ships.fleet(&margin.labels).unwrap_or_default() {
        let added = givens.bent.add_ship(&mut givens.fleet, cells);
        added.map_err(refusal)?;
    }

    let stray = stray_sign
        .or_else(|| board.stray_stroke(&drawing))
        .or(margin.stray);
    let mut puzzle = Puzzle::unnamed(givens);
    puzzle.caveats.extend(stray.map(Caveat::ExtraRules));
    Ok(puzzle)
}
