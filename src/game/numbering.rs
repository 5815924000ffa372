//! Whether a person's board numbers its columns from 0 or from 1.
//!
//! Records, the protocols and this library's text all count from 0. A front end translates what a
//! person types and what they are shown.

use itertools::Itertools;

use super::action::Action;
use super::error::NotationError;
use super::notation::{Coordinate, Pose};
use crate::board::Cell;
use crate::text::named_enum;

/// The number of the first column. It displays as, and parses from, `0` or `1`.
///
/// ```
/// use battleship::game::Numbering;
///
/// let action = Numbering::FromOne.read_action("fire A1".parse()?)?;
/// assert_eq!(action.to_string(), "fire A0");
/// assert_eq!(Numbering::FromOne.write("You sank the ship at J9."), "You sank the ship at J10.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
pub enum Numbering {
    /// As everywhere in this library.
    #[default]
    #[strum(serialize = "0")]
    FromZero,
    /// As on most boards.
    #[strum(serialize = "1")]
    FromOne,
}

named_enum!(Numbering);

impl Numbering {
    /// What the column at this position from 0 is called.
    pub fn column(self, position: usize) -> usize {
        position + usize::from(self == Self::FromOne)
    }

    /// The cell that a person means, given what their text parses as.
    pub fn read_cell(self, typed: Cell) -> Result<Cell, NotationError> {
        match typed.col.checked_sub(self.column(0) as u8) {
            Some(col) => Ok(Cell::new(typed.row, col)),
            None => Err(NotationError(format!(
                "`{}` is off the board, whose first column is 1",
                Coordinate(typed)
            ))),
        }
    }

    /// The same for each cell of an action.
    pub fn read_action(self, typed: Action) -> Result<Action, NotationError> {
        let read_pose = |pose: Pose| {
            let corner = self.read_cell(pose.corner)?;
            Ok(Pose { corner, ..pose })
        };
        Ok(match typed {
            Action::Place(pose) => Action::Place(read_pose(pose)?),
            Action::Fire(cell) => Action::Fire(self.read_cell(cell)?),
            Action::Volley(cells) => Action::Volley(
                cells
                    .into_iter()
                    .map(|it| self.read_cell(it))
                    .try_collect()?,
            ),
            Action::Sonar(cell) => Action::Sonar(self.read_cell(cell)?),
            Action::Move(cell, pose) => Action::Move(self.read_cell(cell)?, read_pose(pose)?),
            other => other,
        })
    }

    /// Text of this library's, with each coordinate and placement as the person numbers it. What is
    /// in backquotes is their own text, and stays.
    pub fn write(self, text: &str) -> String {
        let mut written = String::new();
        let mut is_quoted = false;
        for piece in text.split_inclusive(|it: char| !it.is_alphanumeric()) {
            let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
            let ends_range = written.ends_with(&format!("columns {} to ", self.column(0)));
            let is_column = ends_range || written.ends_with(" and columns ");
            let renumbered = match word.parse() {
                Ok(position) if is_column => Some(self.column(position).to_string()),
                _ => self.write_coordinate(word),
            };
            written += renumbered.as_deref().filter(|_| !is_quoted).unwrap_or(word);
            written += &piece[word.len()..];
            is_quoted ^= piece.ends_with('`');
        }
        written
    }

    /// `None` unless `word` is a coordinate or a placement.
    fn write_coordinate(self, word: &str) -> Option<String> {
        if !word.starts_with(|it: char| it.is_ascii_uppercase()) {
            return None;
        }
        let (cell, orientation) = match word.parse::<Pose>() {
            Ok(pose) => (pose.corner, pose.orientation.name()),
            Err(_) => (word.parse::<Coordinate>().ok()?.0, ""),
        };
        let row = Coordinate::row_letter(cell.row.into());
        Some(format!(
            "{row}{}{orientation}",
            self.column(cell.col.into())
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    #[test]
    fn only_coordinates_and_the_range_of_columns_are_renumbered() {
        let text = "Player A, under v2: `B3` is not B3H; 12 left, T9.";
        assert_eq!(Numbering::FromZero.write(text), text);
        assert_eq!(
            Numbering::FromOne.write(text),
            "Player A, under v2: `B3` is not B4H; 12 left, T10."
        );
        let error = Coordinate(Cell::new(0, 10))
            .on(Size::new(10, 10).unwrap())
            .unwrap_err();
        assert_eq!(
            Numbering::FromOne.write(&error.to_string()),
            "A11 is off the board, which has rows A to J and columns 1 to 10"
        );
    }
}
