//! What a player can do, and its one-line text, which records and bots share.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::error::NotationError;
use super::notation::{Coordinate, Pose, read_cell};
use crate::board::Cell;
use crate::text::{first_word, quote, serde_as_text};

/// One of the two players.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, strum::Display,
)]
pub enum Seat {
    /// Moves first.
    A,
    /// Moves second.
    B,
}

impl Seat {
    /// A and then B.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

impl FromStr for Seat {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let is_meant = |seat: &Self| seat.to_string().eq_ignore_ascii_case(text.trim());
        Self::BOTH
            .into_iter()
            .find(is_meant)
            .ok_or_else(|| NotationError("expected A or B".to_owned()))
    }
}

/// One step of a game. It displays as, and parses from, the text shown with each variant.
/// With `{:#}` it is in a player's words, which have `scan` for `sonar`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `draft C`: adds a ship to the fleet, by its letter.
    Draft(char),
    /// `place M4H`: places the next ship.
    Place(Pose),
    /// `clear`: takes the ships placed so far off the board.
    Clear,
    /// `barrels C3 F1`: where chance puts a player's barrels.
    Barrels(Vec<Cell>),
    /// `fire B3`
    Fire(Cell),
    /// `fire A0 B1 C2`: under salvo rules, two shots or more.
    Volley(Vec<Cell>),
    /// `move A0 B2V`: moves the ship that covers a cell.
    Move(Cell, Pose),
    /// `sonar D4`
    Sonar(Cell),
    /// `resign`
    Resign,
}

impl Action {
    /// A shot at one cell, or a volley at several.
    pub fn fire(targets: Vec<Cell>) -> Self {
        match targets[..] {
            [only] => Self::Fire(only),
            _ => Self::Volley(targets),
        }
    }

    /// The cells that it fires at, in order.
    pub fn targets(&self) -> &[Cell] {
        match self {
            Self::Fire(cell) => std::slice::from_ref(cell),
            Self::Volley(cells) => cells,
            _ => &[],
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Draft(letter) => write!(f, "draft {letter}"),
            Self::Place(pose) => write!(f, "place {pose}"),
            Self::Clear => write!(f, "clear"),
            Self::Barrels(cells) => {
                write!(f, "barrels")?;
                for &cell in cells {
                    write!(f, " {}", Coordinate(cell))?;
                }
                Ok(())
            }
            Self::Fire(_) | Self::Volley(_) => {
                write!(
                    f,
                    "fire {}",
                    self.targets().iter().copied().map(Coordinate).format(" ")
                )
            }
            Self::Move(cell, pose) => write!(f, "move {} {pose}", Coordinate(*cell)),
            Self::Sonar(cell) if f.alternate() => write!(f, "scan {}", Coordinate(*cell)),
            Self::Sonar(cell) => write!(f, "sonar {}", Coordinate(*cell)),
            Self::Resign => write!(f, "resign"),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (verb, rest) = first_word(text);
        match (verb.to_ascii_lowercase().as_str(), rest.as_bytes()) {
            ("draft", &[letter]) => Ok(Self::Draft(letter.into())),
            ("place", _) => rest.parse().map(Self::Place),
            ("clear", []) => Ok(Self::Clear),
            ("barrels", _) => {
                let cells = rest.split_whitespace().map(read_cell).try_collect()?;
                Ok(Self::Barrels(cells))
            }
            ("fire", _) => read_targets(rest).map(Self::fire),
            ("move", _) => {
                let (cell, pose) = first_word(rest);
                Ok(Self::Move(read_cell(cell)?, pose.parse()?))
            }
            ("sonar", _) => read_cell(rest).map(Self::Sonar),
            ("resign", []) => Ok(Self::Resign),
            _ => Err(NotationError(format!(
                "{} is not an action, such as `fire B3`",
                quote(text.trim())
            ))),
        }
    }
}

serde_as_text!(Action);

/// One cell, which may have a space in it, or several between spaces or commas.
fn read_targets(text: &str) -> Result<Vec<Cell>, NotationError> {
    let words = text
        .split(|it: char| it.is_whitespace() || it == ',')
        .filter(|it| !it.is_empty());
    match read_cell(text) {
        Err(_) if words.clone().nth(1).is_some() => words.map(read_cell).try_collect(),
        only => Ok(vec![only?]),
    }
}
