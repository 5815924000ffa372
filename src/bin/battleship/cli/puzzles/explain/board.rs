//! The grid so far, with the numbers that a step names its cells by, and the counts.

use battleship::board::Grid;
use battleship::puzzle::{Mark, Progress, Puzzle};

/// It stands between blank lines. The counts are on the right and below, as in print.
pub(super) fn draw(puzzle: &Puzzle, marks: &Grid<Mark>) -> String {
    let width = if puzzle.size().width() > 9 { 3 } else { 2 };
    let line = |label: &str, edge: char, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("{label:>7} {edge}{cells}")
    };
    let count = |count: &Option<u32>| count.map_or("?".to_owned(), |count| count.to_string());

    let numbers = (1..=puzzle.size().width()).map(|it| it.to_string());
    let mut lines = vec![line("", 'c', numbers.collect())];
    let drawn = Progress::of(puzzle, marks).map_or_else(|_| marks.clone(), |it| it.drawn);
    for (index, row) in drawn.rows().enumerate() {
        let cells = row
            .iter()
            .map(|&mark| puzzle.alphabet().character(mark).to_string());
        let cells = line(&format!("r{}", index + 1), '|', cells.collect());
        lines.push(format!("{cells} | {}", count(&puzzle.rows()[index])));
    }
    lines.push(line(
        "counts",
        ' ',
        puzzle.columns().iter().map(count).collect(),
    ));
    format!("\n{}\n\n", lines.join("\n"))
}
