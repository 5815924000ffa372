//! Coordinates such as `A0` and placements such as `M4H`.

use std::fmt;
use std::str::FromStr;

use super::error::{Illegal, NotationError};
use crate::board::{Cell, Placement, Shape, Size};
use crate::text::{named_enum, quote, serde_as_text};

/// A cell that displays as, and parses from, a row letter and a column number, such as `B3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coordinate(pub Cell);

impl Coordinate {
    /// The letter of a row, from 0, or `?` beyond `Z`.
    pub fn row_letter(row: usize) -> char {
        ('A'..='Z').nth(row).unwrap_or('?')
    }

    /// Fails unless the cell is on a board of `size`.
    pub(crate) fn on(self, size: Size) -> Result<Cell, Illegal> {
        if size.contains(self.0) {
            return Ok(self.0);
        }
        let last_row = Self::row_letter(size.height() - 1);
        let last_column = size.width() - 1;
        Err(Illegal::OffBoard(format!(
            "{self} is off the board, which has rows A to {last_row} and columns 0 to {last_column}"
        )))
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::row_letter(self.0.row.into()), self.0.col)
    }
}

/// A leading coordinate, and what follows it.
fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let row = letter.to_ascii_uppercase() - b'A';
    let rest = text[1..].trim_start();
    let digit_count = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = rest.split_at(digit_count);
    Some((Cell::new(row, digits.parse().ok()?), rest.trim_start()))
}

fn expected(what: &str, text: &str) -> NotationError {
    NotationError(if text.is_empty() {
        format!("type {what}")
    } else {
        format!("{} is not {what}", quote(text))
    })
}

impl FromStr for Coordinate {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        read_cell(text).map(Self)
    }
}

serde_as_text!(Coordinate);

pub(super) fn read_cell(text: &str) -> Result<Cell, NotationError> {
    match split_cell(text.trim()) {
        Some((cell, "")) => Ok(cell),
        _ => Err(expected(
            "a row letter and a column number, such as B3",
            text.trim(),
        )),
    }
}

/// Which way a ship faces. A straight ship takes the first two, and a shaped one the other four.
/// It displays as, and parses from, its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
pub enum Orientation {
    /// `H`
    #[strum(serialize = "H")]
    Horizontal,
    /// `V`
    #[strum(serialize = "V")]
    Vertical,
    /// `U`: as the rules draw it.
    #[strum(serialize = "U")]
    Up,
    /// `R`: a quarter turn clockwise.
    #[strum(serialize = "R")]
    Right,
    /// `D`: a half turn.
    #[strum(serialize = "D")]
    Down,
    /// `L`: three quarter turns clockwise.
    #[strum(serialize = "L")]
    Left,
}

named_enum!(Orientation);

impl Orientation {
    /// The orientations that a ship of `shape` takes, by quarter turn.
    pub fn of(shape: &Shape) -> &'static [Self] {
        if shape.is_straight() {
            &[Self::Horizontal, Self::Vertical]
        } else {
            &[Self::Up, Self::Right, Self::Down, Self::Left]
        }
    }

    /// The letter that writes it.
    pub fn letter(self) -> char {
        self.name().as_bytes()[0].into()
    }
}

/// A placement as a player gives it, such as `M4H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    /// The top-left corner of the smallest rectangle around the ship.
    pub corner: Cell,
    /// Which way it faces.
    pub orientation: Orientation,
}

impl Pose {
    /// The way to write `placement` for a ship of `shape`.
    pub fn of(shape: &Shape, placement: Placement) -> Self {
        Self {
            corner: placement.corner,
            orientation: Orientation::of(shape)[usize::from(placement.turn % shape.turns())],
        }
    }

    /// The placement that this means for a ship of `shape`, if the ship takes this orientation.
    pub fn placement(self, shape: &Shape) -> Option<Placement> {
        let turn = Orientation::of(shape)
            .iter()
            .position(|&orientation| orientation == self.orientation)?;
        Some(Placement {
            corner: self.corner,
            turn: turn as u8 % shape.turns(),
        })
    }
}

impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Coordinate(self.corner), self.orientation)
    }
}

impl FromStr for Pose {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.trim();
        if let Some((corner, letter)) = split_cell(text)
            && let Ok(orientation) = letter.parse()
        {
            return Ok(Self {
                corner,
                orientation,
            });
        }
        Err(expected("a square and an orientation, such as B3H", text))
    }
}

serde_as_text!(Pose);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_make_no_difference() {
        assert_eq!(read_cell(" z25 "), Ok(Cell::new(25, 25)));
        assert_eq!(" m 4 h".parse::<Pose>().unwrap().to_string(), "M4H");
    }

    #[test]
    fn half_a_coordinate_and_other_nonsense_are_errors() {
        for text in [
            "", "B", "3", "3B", "B-1", "B+1", "B3X", "é3", "Bé", "B３", "B999", "B3HH",
        ] {
            assert!(
                read_cell(text).is_err() && text.parse::<Pose>().is_err(),
                "{text}"
            );
        }
    }
}
