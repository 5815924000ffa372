//! What a cell of a puzzle's grid shows, and the characters that write it.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::line::in_words;
use crate::board::{Cell, Grid, Part};
use crate::model::Fact;
use crate::text::{ParseValueError, named_enum};

/// What a cell of a puzzle or a solution shows.
///
/// It displays as its character in [`Alphabet::Symbols`], and parses from either alphabet, in
/// either letter case. Serde writes the variant's name.
///
/// ```
/// use battleship::board::Part;
/// use battleship::puzzle::Mark;
///
/// assert_eq!(Mark::Part(Part::Left).to_string(), "<");
/// assert_eq!("w".parse(), Ok(Mark::Water));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// Not given.
    Unknown,
    /// Water.
    Water,
    /// Some part of a ship.
    Ship,
    /// This part of a ship.
    Part(Part),
}

impl Mark {
    /// Every mark, in the order that an alphabet lists its characters.
    pub(crate) const ALL: [Self; 9] = [
        Self::Unknown,
        Self::Water,
        Self::Part(Part::Single),
        Self::Part(Part::Left),
        Self::Part(Part::Right),
        Self::Part(Part::Top),
        Self::Part(Part::Bottom),
        Self::Part(Part::Middle),
        Self::Ship,
    ];

    /// Whether the cell is known to hold a ship.
    pub fn is_ship(self) -> bool {
        matches!(self, Self::Ship | Self::Part(_))
    }

    /// The position in [`Mark::ALL`].
    pub(crate) fn index(self) -> usize {
        Self::ALL.iter().position(|&it| it == self).unwrap_or(0)
    }

    /// What the mark tells a solver about its cell.
    pub(crate) fn fact(self) -> Option<Fact> {
        match self {
            Self::Unknown => None,
            Self::Water => Some(Fact::Water),
            Self::Ship => Some(Fact::Ship),
            Self::Part(part) => Some(Fact::Part(part)),
        }
    }

    /// Such as "water" or "a submarine".
    pub(crate) fn noun_phrase(self) -> String {
        match self {
            Self::Water => self.noun().to_owned(),
            _ => format!("a {}", self.noun()),
        }
    }

    /// Such as "the submarine at row 1, column 3".
    pub(crate) fn at(self, cell: Cell) -> String {
        format!("the {} at {}", self.noun(), in_words(cell))
    }

    /// The mark in words.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Unknown => "blank",
            Self::Water => "water",
            Self::Ship => "ship part",
            Self::Part(Part::Single) => "submarine",
            Self::Part(Part::Left) => "left end",
            Self::Part(Part::Right) => "right end",
            Self::Part(Part::Top) => "top end",
            Self::Part(Part::Bottom) => "bottom end",
            Self::Part(Part::Middle) => "middle piece",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Alphabet::Symbols.character(*self).fmt(f)
    }
}

impl FromStr for Mark {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        let character = text.trim().chars().exactly_one().ok();
        let Some((mark, _)) = character.and_then(Alphabet::read) else {
            let symbols = Self::ALL.iter().join(" ");
            return Err(ParseValueError(format!("expected one of {symbols}")));
        };
        Ok(mark)
    }
}

/// For each of [`Mark::ALL`].
const SYMBOLS: &[u8; 9] = b"0.S<>^vM*";
const LETTERS: &[u8; 9] = b"0WSLRTBM*";

/// The characters that a native grid is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Alphabet {
    /// `. S < > ^ v M`
    #[default]
    Symbols,
    /// `W S L R T B M`, as older course files have it.
    Letters,
    /// `. c l r t b m`, as the Lisbon course's answer files have it.
    Bimaru,
}

named_enum!(Alphabet);

impl Alphabet {
    /// The character for `mark`.
    pub fn character(self, mark: Mark) -> char {
        let characters = match self {
            Self::Symbols => SYMBOLS,
            Self::Letters => LETTERS,
            Self::Bimaru => b"0.clrtbm*",
        };
        characters[mark.index()].into()
    }

    /// `grid` as text, each row ending in a newline.
    pub fn write(self, grid: &Grid<Mark>) -> String {
        as_text(grid, |mark| self.character(mark))
    }

    /// The same for a solution of a puzzle with these `hints`. In [`Alphabet::Bimaru`] a given cell
    /// is in upper case, and given water is `W`.
    pub fn write_solution(self, grid: &Grid<Mark>, hints: &Grid<Mark>) -> String {
        if self != Self::Bimaru {
            return self.write(grid);
        }
        let characters = Grid::from_fn(grid.size(), |cell| match hints.get(cell) {
            None | Some(Mark::Unknown) => self.character(grid[cell]),
            Some(Mark::Water) => 'W',
            Some(_) => self.character(grid[cell]).to_ascii_uppercase(),
        });
        as_text(&characters, |character| character)
    }

    /// The mark that `character` writes in either letter case, and the first alphabet that has it.
    pub(crate) fn read(character: char) -> Option<(Mark, Self)> {
        /// By ASCII code, as every cell of every file is looked up.
        const MARKS: [Option<(Mark, Alphabet)>; 128] = {
            let mut marks = [None; 128];
            let mut index = 0;
            while index < Mark::ALL.len() {
                let mark = Mark::ALL[index];
                marks[LETTERS[index].to_ascii_uppercase() as usize] =
                    Some((mark, Alphabet::Letters));
                marks[SYMBOLS[index].to_ascii_uppercase() as usize] =
                    Some((mark, Alphabet::Symbols));
                index += 1;
            }
            marks
        };
        *MARKS.get(character.to_ascii_uppercase() as usize)?
    }
}

/// A `character` for each cell of `grid`, each row ending in a newline.
pub(super) fn as_text<T: Copy>(grid: &Grid<T>, character: impl Fn(T) -> char) -> String {
    let mut text = String::with_capacity(grid.size().area() + grid.size().height());
    for row in grid.rows() {
        text.extend(row.iter().copied().map(&character));
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_displays_as_its_symbol_and_parses_from_either_alphabet() {
        assert_eq!(Mark::ALL.iter().join(""), "0.S<>^vM*");
        for mark in Mark::ALL {
            let letter = Alphabet::Letters.character(mark).to_ascii_lowercase();
            assert_eq!(mark.to_string().parse(), Ok(mark));
            assert_eq!(letter.to_string().parse(), Ok(mark));
        }
    }

    #[test]
    fn anything_but_one_symbol_is_refused() {
        for text in ["", "x", "<>"] {
            let error = text.parse::<Mark>().unwrap_err();
            assert_eq!(error.to_string(), "expected one of 0 . S < > ^ v M *");
        }
    }
}
