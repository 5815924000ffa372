//! The file that `generate --from` starts from.

use std::io::{Cursor, Read};
use std::path::Path;

use itertools::Itertools;

use crate::cli::files::input::{Reading, open};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::board::Grid;
use battleship::puzzle::{Generator, Mark, Puzzle, read_drawing};

/// More than any reader takes for one puzzle, so that it is the one to refuse.
const MAX_BYTES: u64 = 8 << 20;

pub(super) fn read(
    path: &Path,
    reading: &Reading,
    console: &mut dyn Console,
) -> Outcome<Generator> {
    let (origin, input) = open(path)?;
    let mut bytes = Vec::new();
    let read = input.take(MAX_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| Failure::cannot("read", &origin, error))?;
    let from_fleet = |drawing: &Grid<Mark>, name| {
        if !drawing.iter().any(|(_, mark)| mark.is_ship()) {
            return Err(Failure::bad_input(format!(
                "{origin}: the grid has no ship; draw ships with `*`"
            )));
        }
        Generator::from_fleet(drawing)
            .map(|it| it.name(name))
            .map_err(|error| Failure::bad_input(format!("{origin}: {error}")))
    };
    if let Some(drawing) =
        read_drawing(&bytes[..]).map_err(|error| Failure::reading(&origin, error))?
    {
        return from_fleet(&drawing.grid, drawing.name);
    }
    let puzzles: Vec<_> = reading
        .read(origin.clone(), Box::new(Cursor::new(bytes)))
        .take(2)
        .try_collect()?;
    let [named] = &puzzles[..] else {
        return Err(Failure::bad_input(format!(
            "{origin} holds several puzzles, and --from takes one"
        )));
    };
    named.tell_caveats(console);
    let puzzle = &named.puzzle;
    match shows_whole_fleet(puzzle) {
        true => from_fleet(puzzle.hints(), puzzle.name().map(str::to_owned)),
        false => Ok(Generator::from_puzzle(puzzle)),
    }
}

fn shows_whole_fleet(puzzle: &Puzzle) -> bool {
    let problem = puzzle.problem();
    let cells = problem
        .fleet()
        .iter()
        .map(|ships| ships.count.saturating_mul(ships.shape.area()));
    let shown = puzzle.hints().iter().filter(|(_, mark)| mark.is_ship());
    shown.count() == cells.fold(0, usize::saturating_add)
}
