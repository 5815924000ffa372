//! A puzzle as a whole MiniZinc model.

use itertools::Itertools;

use super::bent::BentShips;
use super::mark::Mark;
use super::solitaire::Puzzle;

const MODEL: &str = include_str!("model.mzn");
/// The model's name for each of [`Mark::ALL`].
const HINTS: [&str; 9] = ["X", "W", "S", "L", "R", "T", "B", "M", "A"];
/// The model's count for a line that has none.
const NO_COUNT: i64 = -1;

/// A MiniZinc model with `puzzle` as its data. It has one solution for each of the puzzle's, and
/// prints it as a grid.
pub fn minizinc_model(puzzle: &Puzzle) -> Result<String, BentShips> {
    puzzle.straight()?;
    let counts = |line: &[Option<u32>]| {
        let mut counts = line.iter().map(|count| count.map_or(NO_COUNT, i64::from));
        counts.join(", ")
    };
    let hint_row = |row: &[Mark]| row.iter().map(|mark| HINTS[mark.index()]).join(", ");
    Ok(format!(
        "{MODEL}\n% The puzzle\n\nrow_count = [{}];\ncolumn_count = [{}];\nfleet = [{}];\n\
         hint = [|\n  {} |];\n",
        counts(puzzle.rows()),
        counts(puzzle.columns()),
        puzzle.fleet().iter().join(", "),
        puzzle.hints().rows().map(hint_row).join(" |\n  "),
    ))
}
