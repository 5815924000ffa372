//! A fleet as a setter draws it: a grid alone, of any size.

use std::io::Read;

use itertools::Itertools;

use super::fields::Token;
use super::vocabulary::characters;
use crate::board::Grid;
use crate::puzzle::{Alphabet, Mark};
use crate::text::{Line, Lines, ReadError, counted};

const MAX_BYTES: u64 = 1 << 20;

/// A fleet as a setter draws it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawnFleet {
    /// The last comment above it.
    pub name: Option<String>,
    /// Each cell is [`Mark::Ship`] or [`Mark::Water`].
    pub grid: Grid<Mark>,
}

/// Reads a drawn fleet. `None` if the text starts with anything else, such as a puzzle's counts.
///
/// A ship cell is any ship part of either [`Alphabet`], or `#`, `X` or `O`. Water is `.`, `W`, `0`,
/// `~`, `-` or `_`. Spaces, commas and the like between cells are ignored, and so is a `#` comment.
///
/// ```
/// use battleship::board::Cell;
/// use battleship::puzzle::{Mark, read_drawing};
///
/// let drawing = read_drawing("# Monday\n##..\n....\n..X.\n".as_bytes())?.ok_or("no fleet")?;
/// assert_eq!(drawing.grid[Cell::new(2, 2)], Mark::Ship);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_drawing(input: impl Read) -> Result<Option<DrawnFleet>, ReadError> {
    let lines = Lines::new(input).read_all(MAX_BYTES, "a drawn fleet")?;
    let rows = lines.iter().filter(|line| !is_comment(line)).collect_vec();
    let Some(first) = rows.first().filter(|line| is_row(line)) else {
        return Ok(None);
    };
    let width = cells(first).count();
    let top = Token::content(first).at(&first.text);
    let size = top.size(rows.len(), width)?;
    let mut marks = Vec::new();
    for line in rows {
        for text in cells(line) {
            let help = "draw ships with `*` and water with `.`";
            let unknown = || Token { line, text }.expected("a ship cell or water");
            marks.push(mark(text).ok_or_else(|| unknown().with_help(help))?);
        }
        let found = cells(line).count();
        if found != width {
            let found = counted(found, "cell");
            let message = format!("this row has {found}, but the first has {width}");
            return Err(line.error(&line.text, message).into());
        }
    }
    let comments = lines.iter().take_while(|line| is_comment(line));
    let names = comments.filter_map(|line| Some(line.text.trim().strip_prefix('#')?.trim()));
    Ok(Some(DrawnFleet {
        name: names.filter(|it| !it.is_empty()).last().map(str::to_owned),
        grid: Grid::from_fn(size, |cell| marks[size.index(cell)]),
    }))
}

fn cells(line: &Line) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || ",;|\"".contains(it);
    characters(&line.text).filter(move |it| !it.starts_with(is_gap))
}

fn mark(cell: &str) -> Option<Mark> {
    let is_ship = match cell.chars().next()?.to_ascii_uppercase() {
        '#' | 'X' | 'O' => true,
        '~' | '-' | '_' => false,
        other => Alphabet::read(other)?.0.is_ship(),
    };
    Some(if is_ship { Mark::Ship } else { Mark::Water })
}

fn is_row(line: &Line) -> bool {
    cells(line).all(|cell| mark(cell).is_some())
}

/// Or blank. A row may start with `#` too, but has no word after it.
fn is_comment(line: &Line) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let remark = line.text.trim().strip_prefix("# ").unwrap_or_default();
    let has_word = remark.split(' ').any(is_word);
    cells(line).next().is_none() || line.content().is_empty() && (!is_row(line) || has_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Option<String>, String> {
        let grid = read_drawing(text.replace('/', "\n").as_bytes()).map_err(|it| it.to_string())?;
        Ok(grid.map(|it| Alphabet::Symbols.write(&it.grid).replace('\n', "/")))
    }

    #[test]
    fn a_fleet_reads_the_same_however_it_is_drawn() {
        for text in [
            "<>./.../..S",
            "# two/##./.../..#/",
            "# # ~/~ ~ ~/~ ~ #",
            "x,x,0/0,0,0//0,0,O",
        ] {
            assert_eq!(read(text), Ok(Some("**./.../..*/".to_owned())), "{text}");
        }
    }

    #[test]
    fn a_puzzle_is_no_drawing_and_a_slip_is_located() {
        assert_eq!(read("201/1110/11/<000/0000/0000"), Ok(None));
        assert!(
            read("**./..")
                .unwrap_err()
                .starts_with("line 2, column 1: this row has 2 cells")
        );
        assert!(read("**./.?.").unwrap_err().starts_with("line 2, column 2"));
        assert!(read(&"./".repeat(64)).is_ok() && read(&"./".repeat(65)).is_err());
    }
}
