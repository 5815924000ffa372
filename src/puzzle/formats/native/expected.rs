//! What is known of a grid before it is read, and so which characters are its cells.

use crate::board::{Part, Size};
use crate::puzzle::bent::Corner;
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::vocabulary::read_cell;
use crate::puzzle::{Alphabet, Mark};
use crate::text::{Line, ParseError, quote};

/// For each of [`Corner::ALL`], the character that is shaped like it.
pub(super) const CORNERS: [char; 4] = ['F', '7', 'L', 'J'];

#[derive(Clone, Copy, Default)]
pub(crate) struct Expected {
    pub columns_first: bool,
    /// For a player's grid, that of its puzzle.
    pub size: Option<Size>,
    /// With bent ships, `L` is a corner. Then a puzzle has no letters.
    pub has_corners: bool,
}

impl Expected {
    pub fn puzzle(columns_first: bool) -> Self {
        Self {
            columns_first,
            ..Self::default()
        }
    }

    /// Whether the grid is a player's, which may have the `c` of [`Alphabet::Bimaru`].
    pub fn is_answer(self) -> bool {
        self.size.is_some()
    }

    pub fn corner(self, character: char) -> Option<Corner> {
        let is_alike = |corner: &char| self.has_corners && corner.eq_ignore_ascii_case(&character);
        Some(Corner::ALL[CORNERS.iter().position(is_alike)?])
    }

    pub fn read(self, character: char) -> Option<Mark> {
        let is_bimaru_submarine = self.is_answer() && character.eq_ignore_ascii_case(&'c');
        match read_cell(character) {
            _ if self.has_corners && self.corner(character).is_some() => Some(Mark::Ship),
            Some((_, Alphabet::Letters)) if self.has_corners && !self.is_answer() => None,
            Some((mark, _)) => Some(mark),
            None => is_bimaru_submarine.then_some(Mark::Part(Part::Single)),
        }
    }

    /// The error for the first thing in `row` that is no cell.
    pub fn fault_in(self, row: &Row) -> Option<ParseError> {
        let is_bad = |cell: &&str| cell.chars().any(|it| self.read(it).is_none());
        let cell = row.cells(true).into_iter().find(is_bad)?;
        Some(not_a_cell(&row.line, cell))
    }
}

pub(super) fn not_a_cell(line: &Line, text: &str) -> ParseError {
    let help = "cells are `0` not given, `.` water, `S` submarine, `<` `>` `^` `v` ends, \
                `M` middle, `*` any ship part";
    line.error(text, format!("{} is not a cell", quote(text)))
        .with_help(help)
}
