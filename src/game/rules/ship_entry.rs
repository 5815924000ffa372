//! A `[[ship]]` table of the rule file.

use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::definition::ShipClass;
use super::fault::{Fault, MAX_SIDE, number_within, valid_name};
use crate::board::{Cell, Shape, Size};

/// What boards show for a hit, a sunk ship and a miss.
const MARKS: [char; 3] = ['H', 'S', 'X'];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShipEntry {
    name: Spanned<String>,
    plural: Option<Spanned<String>>,
    letter: Spanned<String>,
    count: Option<Spanned<i64>>,
    length: Option<Spanned<i64>>,
    shape: Option<Spanned<Vec<String>>>,
}

impl ShipEntry {
    /// The type of ship that this describes, after the `earlier` ones on a board of `size`.
    pub fn interpret(
        &self,
        size: Size,
        is_drafted: bool,
        earlier: &[ShipClass],
    ) -> Result<ShipClass, Fault> {
        let name = valid_name(&self.name)?;
        let letter = self.letter()?;
        self.check_distinct(&name, letter, earlier)?;
        let shape = self.shape()?;
        if shape.placements(size).next().is_none() {
            let message = format!("this ship doesn't fit on a {size} board");
            return Err(Fault::at(&self.name, message));
        }
        let count = self.count(size, is_drafted)?;
        let plural = match &self.plural {
            Some(plural) => valid_name(plural)?,
            None => format!("{name}s"),
        };
        Ok(ShipClass {
            name,
            plural,
            letter,
            shape,
            count,
        })
    }

    fn letter(&self) -> Result<char, Fault> {
        match self.letter.get_ref().chars().exactly_one() {
            Ok(letter) if letter.is_ascii_alphabetic() && !MARKS.contains(&letter) => Ok(letter),
            _ => Err(Fault::at(
                &self.letter,
                "a ship's letter is one of a to z or A to Z, but not H, S or X, which are marks",
            )),
        }
    }

    /// Players pick a ship by its name or its letter in either case, so each must mean one ship.
    fn check_distinct(&self, name: &str, letter: char, earlier: &[ShipClass]) -> Result<(), Fault> {
        let is_taken = |word: &str| earlier.iter().any(|class| class.is_called(word));
        if is_taken(name) {
            return Err(Fault::at(&self.name, "another ship already has this name"));
        }
        if is_taken(&letter.to_string()) {
            return Err(Fault::at(
                &self.letter,
                "another ship already has this letter",
            ));
        }
        Ok(())
    }

    fn shape(&self) -> Result<Shape, Fault> {
        match (&self.length, &self.shape) {
            (Some(length), None) => number_within(length, "length", 1..=MAX_SIDE).map(Shape::line),
            (None, Some(drawing)) => read_drawing(drawing),
            _ => Err(Fault::at(
                &self.name,
                "give this ship either a length or a shape",
            )),
        }
    }

    fn count(&self, size: Size, is_drafted: bool) -> Result<usize, Fault> {
        match &self.count {
            Some(count) if is_drafted => Err(Fault::at(
                count,
                "with a draft_budget the players choose how many; remove count",
            )),
            Some(count) => number_within(count, "count", 1..=size.area()),
            None if is_drafted => Ok(0),
            None => Ok(1),
        }
    }
}

/// A shape drawn row by row, with `.` or a space for water.
fn read_drawing(drawing: &Spanned<Vec<String>>) -> Result<Shape, Fault> {
    let rows = drawing.get_ref();
    if rows.len() > MAX_SIDE || rows.iter().any(|row| row.chars().count() > MAX_SIDE) {
        let message = format!("a shape is at most {MAX_SIDE} cells each way");
        return Err(Fault::at(drawing, message));
    }
    let mut cells = Vec::new();
    for (text, row) in rows.iter().zip(0..) {
        for (mark, col) in text.chars().zip(0..) {
            if mark != '.' && !mark.is_whitespace() {
                cells.push(Cell::new(row, col));
            }
        }
    }
    Shape::new(cells).map_err(|error| Fault::at(drawing, error))
}
