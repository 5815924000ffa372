//! A fleet as a setter draws it: a grid alone, of any size.

use std::io::Read;
use std::ops::Range;

use itertools::Itertools;

use super::fields::Token;
use super::format::Format;
use super::row::Splitter;
use super::vocabulary::{characters, is_prose, is_separator, words};
use crate::board::Grid;
use crate::puzzle::{Alphabet, Mark};
use crate::text::{Line, Lines, ParseError, ReadError, counted};

const MAX_BYTES: u64 = 1 << 20;
const HELP: &str = "draw ships with `*` and water with `.`";

/// A fleet as a setter draws it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawnFleet {
    /// The last comment or title above it.
    pub name: Option<String>,
    /// Each cell is [`Mark::Ship`] or [`Mark::Water`].
    pub grid: Grid<Mark>,
}

/// Reads a drawn fleet. `None` if the text starts with anything else, such as a puzzle's counts.
///
/// A ship cell is any ship part of either [`Alphabet`], or `#`, `X` or `O`. Water is `.`, `W`, `0`,
/// `~`, `-` or `_`, or an empty field of a sheet. Spaces between cells are ignored, and so is a `#` comment.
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
    let splitter = &mut Splitter::default();
    let unfenced = lines.iter().filter(|it| !it.text.starts_with("```"));
    let mut rows = unfenced.map(|it| Row::new(it, splitter)).collect_vec();
    let first_drawn = rows.iter().find(|it| it.is_drawn());
    let Some(width) = first_drawn.map(|it| it.cells.len()) else {
        return Ok(None);
    };
    for row in rows.iter_mut().filter(|it| it.is_comment(width)) {
        row.cells.clear();
    }
    // Counts take two lines at least, where a slip takes one.
    let is_puzzle = rows.iter().filter(|it| it.has_count()).count() > 1;
    let top = rows
        .iter()
        .position(|it| !it.is_blank() && !it.is_title(width));
    let Some(top) = top.filter(|&top| rows[top].is_drawn() && !is_puzzle) else {
        return Ok(None);
    };
    let heading = rows[..top].iter().rposition(|it| !it.name().is_empty());
    let name = heading.map(|it| rows[it].name().to_owned());
    let rows = &mut rows[heading.map_or(0, |it| it + 1)..];
    settle_blanks(rows)?;
    let grid = read_grid(rows)?;
    Ok(Some(DrawnFleet { name, grid }))
}

/// In a sheet, an empty field is water. Where all water is written, the empty ones are only margins.
fn settle_blanks(rows: &mut [Row]) -> Result<(), ParseError> {
    let written = || rows.iter().filter(|it| !it.is_blank());
    let writes_water = written().any(|row| row.written().any(is_water));
    let is_rectangle = written().map(Row::span).all_equal()
        && written().all(|row| row.span().len() == row.written().count());
    let has_blank = rows.iter().any(|it| it.cells.contains(&""));
    let mut rows = Vec::from_iter(rows.iter_mut().filter(|it| !it.cells.is_empty()));
    if writes_water && is_rectangle {
        for row in rows {
            row.cells.retain(|it| !it.is_empty());
        }
    } else if !writes_water && has_blank {
        // Some programs leave out the empty fields at the end of a row.
        let widest = rows.iter().map(|it| it.cells.len()).max().unwrap_or(0);
        let size = rows[0].token().size(rows.len(), widest)?;
        for row in &mut rows {
            row.cells.resize(size.width(), "");
        }
    }
    Ok(())
}

fn read_grid(rows: &[Row]) -> Result<Grid<Mark>, ParseError> {
    let blocks = rows.split(|it| it.cells.is_empty());
    let second = blocks.clone().filter(|it| it.len() > 1).nth(1);
    let rows = blocks.flatten().collect_vec();
    let first = rows[0];
    let width = first.cells.len();
    // A gap is only spacing between single rows, or in what is no taller than a square.
    if let Some(second) = second.filter(|_| rows.len() > width) {
        let help = "give one drawing, with no blank line or comment between its rows";
        let error = second[0]
            .token()
            .error("a second drawing seems to start here");
        return Err(error.with_help(help));
    }
    let mut cells = rows.iter().flat_map(|row| &row.cells);
    if !cells.any(|it| is_water(it)) {
        return Err(first.token().error("no cell is water").with_help(HELP));
    }
    let size = first.token().size(rows.len(), width)?;
    let mut marks = Vec::new();
    for row in rows {
        for &text in &row.cells {
            let unknown = || row.token().at(text).expected("a ship cell or water");
            marks.push(mark(text).ok_or_else(|| unknown().with_help(HELP))?);
        }
        if row.cells.len() != width {
            let found = counted(row.cells.len(), "cell");
            let message = format!("this row has {found}, but the first has {width}");
            return Err(row.token().error(message));
        }
    }
    Ok(Grid::from_fn(size, |cell| marks[size.index(cell)]))
}

struct Row<'a> {
    line: &'a Line,
    /// With an empty one for each empty field of a sheet.
    cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn new(line: &'a Line, splitter: &mut Splitter) -> Self {
        let fields = splitter.fields(&line.text);
        let cells_of = |text: &'a str| words(text).flat_map(characters);
        let in_place = |field| cells_of(&line.text[field]).pad_using(1, |_| "");
        let cells = match fields.len() {
            0 | 1 => cells_of(&line.text).collect(),
            _ => fields.into_iter().flat_map(in_place).collect(),
        };
        Self { line, cells }
    }

    fn token(&self) -> Token<'a> {
        Token::content(self.line).at(&self.line.text)
    }

    fn text(&self) -> &'a str {
        self.line.text.trim_matches(is_separator)
    }

    fn name(&self) -> &'a str {
        self.text().trim_start_matches('#').trim()
    }

    fn written(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|it| !it.is_empty())
    }

    /// From its first written cell to its last.
    fn span(&self) -> Range<usize> {
        let mut places = self.cells.iter().positions(|it| !it.is_empty());
        let first = places.next().unwrap_or(0);
        first..places.next_back().unwrap_or(first) + 1
    }

    fn is_blank(&self) -> bool {
        self.written().next().is_none()
    }

    fn has_count(&self) -> bool {
        self.written().any(|it| ("1"..="9").contains(&it))
    }

    /// Whether it is cells alone. Those of `# SOS` are a word.
    fn is_drawn(&self) -> bool {
        let is_cells = self.written().all(|cell| mark(cell).is_some());
        is_cells && !self.is_blank() && !self.has_remark()
    }

    fn has_remark(&self) -> bool {
        let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        let remark = self.text().strip_prefix("# ").unwrap_or_default();
        remark.split(' ').any(is_word)
    }

    /// A short one, such as `My L`, differs from a row with a slip by the drawing's `width`.
    fn is_title(&self, width: usize) -> bool {
        let is_letters = self.written().all(|it| it.starts_with(char::is_alphabetic));
        let is_words = is_prose(self.text()) || is_letters && self.cells.len() != width;
        is_words && !self.is_drawn() && !Format::is_one_liner(self.text())
    }

    /// A row may start with `#` too. One of the drawing's `width`, such as `#.?.`, has a slip in it.
    fn is_comment(&self, width: usize) -> bool {
        let is_slip = self.cells.len() == width && !self.has_remark() && !is_prose(self.text());
        self.text().starts_with('#') && !self.is_drawn() && !is_slip
    }
}

fn is_water(cell: &str) -> bool {
    mark(cell) == Some(Mark::Water)
}

fn mark(cell: &str) -> Option<Mark> {
    let is_ship = match cell.chars().next().unwrap_or('.').to_ascii_uppercase() {
        '#' | 'X' | 'O' => true,
        '~' | '-' | '_' => false,
        other => Alphabet::read(other)?.0.is_ship(),
    };
    Some(if is_ship { Mark::Ship } else { Mark::Water })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::seeded_rng;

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
            ",,,,/,x,x,0,/,0,0,0,/,0,0,x,/,,,,",
            "Monday,,/X,X,/,,/,,X",
            "X;X/;/;;X",
            "```/XX./.../..X/```",
            "My two/XX./.../..X",
            "My ox/XX./.../..X",
            "#,#,./,.,/.,,#",
            "| X | X |   |/|   |   |   |/|   |   | X |",
        ] {
            assert_eq!(read(text), Ok(Some("**./.../..*/".to_owned())), "{text}");
        }
    }

    #[test]
    fn a_blank_line_in_a_square_drawing_is_spacing() {
        assert_eq!(read("*.../....//..../...*"), read("*.../..../..../...*"));
    }

    #[test]
    fn a_sheet_with_blank_water_keeps_every_ship_cell_in_its_place() {
        let rng = &mut seeded_rng(1, 0);
        for _ in 0..500 {
            let (height, width) = (rng.random_range(2..6), rng.random_range(2..6));
            let mut cells = Vec::from_iter((0..height * width).map(|_| rng.random_bool(0.3)));
            (cells[0], cells[width + 1]) = (false, true);
            cells.shuffle(rng);
            let write = |ship, water, gap| {
                let cell = |is_ship: &bool| if *is_ship { ship } else { water };
                let row = |row: &[bool]| row.iter().map(cell).join(gap) + "/";
                cells.chunks(width).map(row).join("")
            };
            let ship = ["X", "#", "\"o\""][rng.random_range(0..3)];
            let sheet = write(ship, "", [",", ";", "\t"][rng.random_range(0..3)]);
            assert_eq!(read(&sheet), Ok(Some(write("*", ".", ""))), "{sheet}");
        }
    }

    #[test]
    fn what_would_be_read_as_another_fleet_is_refused() {
        for (text, start) in [
            ("X   X/X   X", "line 1, column 1: no cell is water"),
            ("*./..//*./..", "line 4, column 1: a second drawing"),
            (
                "# one/*./../# two/*./..",
                "line 5, column 1: a second drawing",
            ),
            ("##../..../#.?.", "line 3, column 3: expected a ship cell"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.starts_with(start), "{text}: {error}");
        }
    }

    #[test]
    fn a_puzzle_is_no_drawing_and_a_slip_is_located() {
        assert_eq!(read("201/1110/11/<000/0000/0000"), Ok(None));
        assert_eq!(read("0 0 0 | 0/0 0 0 | 1/1 0 0"), Ok(None));
        assert_eq!(read("Rows: 0 1/Columns: 1 0/00/00"), Ok(None));
        assert!(
            read("**./..")
                .unwrap_err()
                .starts_with("line 2, column 1: this row has 2 cells")
        );
        assert!(read("**./.?.").unwrap_err().starts_with("line 2, column 2"));
        assert!(read(&"./".repeat(64)).is_ok() && read(&"./".repeat(65)).is_err());
    }
}
