//! The cells of one row of a grid.

use crate::board::{Grid, Part, Size};
use crate::puzzle::formats::look::{is_separator, whole_number};
use crate::puzzle::{Alphabet, Mark, Puzzle};
use crate::text::{Line, ParseError, counted, quote};

/// For each of `Corner::ALL`.
pub(super) const CORNERS: [char; 4] = ['F', '7', 'L', 'J'];
pub(super) const LAST_COUNT_HELP: &str = "if the last count isn't given, write `?` for it";

/// Cells in reading order, and the alphabet that they were written in.
#[derive(Default)]
pub(super) struct Cells {
    marks: Vec<Mark>,
    alphabet: Alphabet,
    /// Each character that was used, once.
    pub characters: String,
    further: Further,
}

/// The characters that a grid may have beyond those of a puzzle with straight ships.
#[derive(Clone, Copy, Default)]
pub(super) enum Further {
    #[default]
    None,
    /// The Lisbon course's `c`.
    Submarine,
    /// `F 7 L J`, each read as some part.
    Corners,
}

impl Further {
    pub fn read(self, character: char) -> Option<Mark> {
        match (self, character.to_ascii_uppercase()) {
            (Self::Submarine, 'C') => Some(Mark::Part(Part::Single)),
            (Self::Corners, corner) if CORNERS.contains(&corner) => Some(Mark::Ship),
            _ => None,
        }
    }
}

impl Cells {
    pub fn with(further: Further) -> Self {
        Self {
            further,
            ..Self::default()
        }
    }

    /// Adds a row that writes each of its `width` cells in `text`, a slice of `line`.
    pub fn push_written(
        &mut self,
        line: &Line,
        text: &str,
        width: usize,
    ) -> Result<(), ParseError> {
        let text = text.trim_matches(is_separator);
        let cells = || {
            text.char_indices()
                .filter(|&(_, character)| !is_separator(character))
        };
        let mut found = 0;
        self.marks.reserve(width);
        let mut previous = None;
        for (start, character) in cells() {
            // Most cells are like the one before, and need no reading.
            match self.marks.last() {
                Some(&mark) if previous == Some(character) => self.marks.push(mark),
                _ => self.push(line, &text[start..start + character.len_utf8()])?,
            }
            previous = Some(character);
            if found == width {
                return Err(wrong_width(line, &text[start..], cells().count(), width));
            }
            found += 1;
        }
        if found < width {
            Err(wrong_width(line, &text[text.len()..], found, width))
        } else {
            Ok(())
        }
    }

    /// Adds a row of a spreadsheet, whose empty or missing `places` are cells that aren't given.
    pub fn push_places(
        &mut self,
        line: &Line,
        places: &[&str],
        width: usize,
    ) -> Result<(), ParseError> {
        for index in 0..width {
            match places.get(index) {
                Some(&place) if !place.is_empty() && whole_number(place) != Some("0") => {
                    self.push(line, place)?
                }
                _ => self.marks.push(Mark::Unknown),
            }
        }
        match places.iter().skip(width).find(|place| !place.is_empty()) {
            Some(beyond) => {
                let message = format!("this cell is beyond the {}", counted(width, "column count"));
                Err(line
                    .error(beyond, message)
                    .with_help(format!("remove it; or {LAST_COUNT_HELP}")))
            }
            None => Ok(()),
        }
    }

    pub fn push_empty_rows(&mut self, rows: usize, width: usize) {
        self.marks
            .resize(self.marks.len() + rows * width, Mark::Unknown);
    }

    pub fn append(&mut self, row: &Self) {
        self.marks.extend(&row.marks);
        if row.alphabet == Alphabet::Letters {
            self.alphabet = row.alphabet;
        }
    }

    /// The grid, in which any rows that were never added are not given.
    pub fn grid(&self, size: Size) -> Grid<Mark> {
        let index = |row: u8, col: u8| usize::from(row) * size.width() + usize::from(col);
        Grid::from_fn(size, |cell| {
            self.marks
                .get(index(cell.row, cell.col))
                .copied()
                .unwrap_or(Mark::Unknown)
        })
    }

    /// `blank` with these cells as its hints.
    pub fn fill(&self, mut blank: Puzzle) -> Puzzle {
        blank.givens.hints = self.grid(blank.size());
        blank.alphabet = self.alphabet;
        blank
    }

    fn push(&mut self, line: &Line, text: &str) -> Result<(), ParseError> {
        let cell = match text.as_bytes() {
            &[byte] => match self.further.read(byte.into()) {
                Some(mark) => Some((mark, Alphabet::Symbols)),
                None => Alphabet::read(byte.into()),
            },
            _ => None,
        };
        let (mark, alphabet) = cell.ok_or_else(|| {
            let help = "cells are `0` not given, `.` water, `S` submarine, `<` `>` `^` `v` ends, \
                        `M` middle, `*` any ship part";
            line.error(text, format!("{} is not a cell", quote(text)))
                .with_help(help)
        })?;
        self.marks.push(mark);
        if !self
            .characters
            .bytes()
            .any(|byte| text.as_bytes() == [byte])
        {
            self.characters.push_str(text);
        }
        if alphabet == Alphabet::Letters {
            self.alphabet = alphabet;
        }
        Ok(())
    }
}

/// The error at `place` for a row of `cells` cells.
pub(super) fn wrong_width(line: &Line, place: &str, cells: usize, width: usize) -> ParseError {
    let message = format!(
        "this row has {}, but the board is {width} wide",
        counted(cells, "cell")
    );
    let help = "write a cell for each column count, with `0` for a cell that isn't given";
    let error = line.error(place, message);
    if cells > width {
        error.with_help(format!("{help}; {LAST_COUNT_HELP}"))
    } else {
        error.with_help(help)
    }
}

/// The error for a grid whose last line is `last`, after too few `rows`.
pub(super) fn too_few_rows(last: &Line, rows: usize, size: Size) -> ParseError {
    let message = format!(
        "the grid ends after {rows} of its {}",
        counted(size.height(), "row")
    );
    last.error_at_end(message)
        .with_help("write a row for each row count, with `0` for a cell that isn't given")
}
