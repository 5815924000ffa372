//! The grid so far, with the numbers that a step names its cells by, and the counts.

use battleship::board::{Cell, Grid};
use battleship::puzzle::{Mark, Progress, Puzzle};
use itertools::Itertools;

/// What a step or a frame marks on the board.
#[derive(Clone, Copy)]
pub(super) struct Pointers<'a> {
    pub places: &'a [Vec<Cell>],
    /// What it decides or supposes.
    pub cells: &'a [(Cell, Mark)],
    pub are_supposed: bool,
}

const PLACE: char = 'o';
const NEW_SHIP: char = '#';
const NEW_WATER: char = '~';

/// It stands between blank lines. The counts are on the right and below, as in print.
pub(super) fn draw(puzzle: &Puzzle, marks: &Grid<Mark>, pointers: Pointers) -> String {
    let width = if puzzle.size().width() > 9 { 3 } else { 2 };
    let line = |label: &str, edge: char, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("{label:>7} {edge}{cells}")
    };
    let count = |count: &Option<u32>| count.map_or("?".to_owned(), |count| count.to_string());

    let characters = characters(puzzle, marks, pointers);
    let numbers = (1..=puzzle.size().width()).map(|it| it.to_string());
    let mut lines = vec![line("", 'c', numbers.collect())];
    for (index, row) in characters.rows().enumerate() {
        let cells = row.iter().map(char::to_string).collect();
        let cells = line(&format!("r{}", index + 1), '|', cells);
        lines.push(format!("{cells} | {}", count(&puzzle.rows()[index])));
    }
    lines.push(line(
        "counts",
        ' ',
        puzzle.columns().iter().map(count).collect(),
    ));
    let [ship, water] = match pointers.are_supposed {
        true => ["supposed to be ship", "supposed to be water"],
        false => ["marked as ship", "marked as water"],
    };
    let meanings = [
        (PLACE, "in a marked place"),
        (NEW_SHIP, ship),
        (NEW_WATER, water),
    ];
    let shown = meanings
        .iter()
        .filter(|key| characters.iter().any(|it| *it.1 == key.0));
    let key = shown
        .map(|(character, meaning)| format!("{character} {meaning}"))
        .join(", ");
    lines.extend((!key.is_empty()).then(|| format!("{:10}{key}", "")));
    format!("\n{}\n\n", lines.join("\n"))
}

fn characters(puzzle: &Puzzle, marks: &Grid<Mark>, pointers: Pointers) -> Grid<char> {
    let drawn = Progress::of(puzzle, marks).drawn;
    let mut characters = Grid::from_fn(drawn.size(), |cell| {
        puzzle.alphabet().character(drawn[cell])
    });
    for &cell in pointers.places.iter().flatten() {
        if marks[cell] == Mark::Unknown {
            characters[cell] = PLACE;
        }
    }
    for &(cell, mark) in pointers.cells {
        characters[cell] = if mark.is_ship() { NEW_SHIP } else { NEW_WATER };
    }
    characters
}
