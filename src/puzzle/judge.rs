//! Judges a grid that a person filled in, wholly or in part.

use itertools::Itertools;

use super::{Mark, Puzzle, place};
use crate::board::{Cell, Grid, Part, Placement};
use crate::model::{Layout, Ship, Violation};
use crate::solver::{SolveError, Solver};
use crate::text::counted;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved,
    /// Some solution has every mark, and this many cells are blank.
    RightSoFar(usize),
    /// With the mistaken cell, if the grid has blanks.
    Wrong(String, Option<Cell>),
    /// The puzzle itself has no solution.
    Unsolvable,
    /// The solver gave up.
    Unknown,
}

/// `grid` must be the size of `puzzle`. Only a grid with blanks needs `solver`.
pub(crate) fn judge(puzzle: &Puzzle, grid: &Grid<Mark>, solver: &Solver) -> Result<Verdict, SolveError> {
    let blanks =
        grid.iter().filter(|&(cell, &mark)| mark == Mark::Unknown && puzzle.hints[cell] == Mark::Unknown).count();
    if blanks > 0 {
        return find_wrong_mark(puzzle, grid, solver, blanks);
    }
    let filled =
        Grid::from_fn(grid.size(), |cell| if grid[cell] == Mark::Unknown { puzzle.hints[cell] } else { grid[cell] });
    Ok(check_rules(puzzle, &filled).map_or_else(|reason| Verdict::Wrong(reason, None), |()| Verdict::Solved))
}

pub(super) fn check_rules(puzzle: &Puzzle, grid: &Grid<Mark>) -> Result<(), String> {
    let layout = read_ships(grid)?;
    let drawn = puzzle.draw(&layout);
    if let Some((cell, mark)) = grid.iter().find(|&(cell, &mark)| mark != Mark::Ship && mark != drawn[cell]) {
        let (written, actual) = (mark.noun(), drawn[cell].noun());
        return Err(format!("the {written} at {} doesn't fit its neighbours, which make it a {actual}", place(cell)));
    }
    let ships_of_length = |length: usize, found: usize| {
        let wanted = puzzle.fleet.get(length - 1).copied().unwrap_or(0);
        format!("the grid has {} of length {length}, but the fleet has {wanted}", counted(found, "ship"))
    };
    let problem = puzzle.problem();
    problem.check(&layout).map_err(|broken| match broken {
        Violation::Fact(cell) => {
            format!("{} is given as {}, but the grid has {}", place(cell), a(puzzle.hints[cell]), a(drawn[cell]))
        }
        Violation::Count { index, found } => {
            let line = puzzle.lines().filter(|(_, count)| count.is_some()).nth(index).map(|(line, _)| line.to_string());
            let count = problem.counts()[index].count;
            format!("{} has {}, but its count is {count}", line.unwrap_or_default(), counted(found, "ship cell"))
        }
        Violation::Fleet { kind, found } => ships_of_length(kind + 1, found),
        _ => layout.ships().last().map_or(broken.to_string(), |longest| {
            let (length, corner) = (longest.kind + 1, longest.placement.corner);
            format!("the ship at {} has length {length}, which no ship of the fleet has", place(corner))
        }),
    })
}

fn a(mark: Mark) -> String {
    if mark == Mark::Water { mark.noun().to_owned() } else { format!("a {}", mark.noun()) }
}

/// The runs of ship cells, whatever parts they are drawn with.
fn read_ships(grid: &Grid<Mark>) -> Result<Layout, String> {
    let ship_at = |cell: Cell, (down, right)| grid.size().step(cell, down, right).filter(|&to| grid[to].is_ship());
    let mut ships = Vec::new();
    for (cell, _) in grid.iter().filter(|(_, mark)| mark.is_ship()) {
        if let Some(corner) = ship_at(cell, (1, -1)).or(ship_at(cell, (1, 1))) {
            return Err(format!("ships touch at {} and {}", place(cell), place(corner)));
        }
        let [up, down, left, _] = Part::SIDES.map(|side| ship_at(cell, side).is_some());
        if !up && !left {
            let step = if down { (1, 0) } else { (0, 1) };
            let length = std::iter::successors(Some(cell), |&at| ship_at(at, step)).count();
            ships.push(Ship { kind: length - 1, placement: Placement { corner: cell, turn: down.into() } });
        }
    }
    Ok(ships.into_iter().collect())
}

/// Finds the first mark, in reading order, that no solution has together with the marks before it.
fn find_wrong_mark(puzzle: &Puzzle, grid: &Grid<Mark>, solver: &Solver, blanks: usize) -> Result<Verdict, SolveError> {
    let marks = grid.iter().filter_map(|(cell, mark)| Some((cell, mark.fact()?))).collect_vec();
    let solve_with = |count: usize| solver.first(&puzzle.problem().with_clues(marks[..count].iter().cloned(), []));
    // The first `right` marks are known to be possible, less one; the first `wrong` are not.
    let (mut right, mut wrong) = (0, marks.len() + 1);
    let mut trial = marks.len();
    while right < wrong {
        match solve_with(trial)? {
            (Some(_), _) => right = trial + 1,
            (None, report) if report.is_unsolvable() => wrong = trial,
            (None, _) => return Ok(Verdict::Unknown),
        }
        trial = (right + wrong) / 2;
    }
    Ok(match wrong.checked_sub(1).map(|index| marks.get(index)) {
        None => Verdict::Unsolvable,
        Some(None) => Verdict::RightSoFar(blanks),
        Some(Some(&(cell, _))) => {
            Verdict::Wrong(format!("the {} at {} is a mistake", grid[cell].noun(), place(cell)), Some(cell))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::GridReader;

    fn verdict(puzzle: &str, grid: &str) -> Verdict {
        let puzzle: Puzzle = puzzle.replace('/', "\n").parse().unwrap();
        let grid = GridReader::new(grid.replace('/', "\n").as_bytes()).read(puzzle.size()).unwrap().unwrap();
        judge(&puzzle, &grid, &Solver::default()).unwrap()
    }

    #[test]
    fn a_full_grid_is_told_the_rule_that_it_breaks() {
        let puzzle = "201/1110/11/0000/0000/.000";
        assert_eq!(verdict(puzzle, "<>../..../..S."), Verdict::Solved);
        assert_eq!(verdict(puzzle, "**../..../0.*."), Verdict::Solved);
        for (grid, expected) in [
            ("<>../..S./....", "ships touch at row 1, column 2 and row 2, column 3"),
            (
                "<M../..../..S.",
                "the middle piece at row 1, column 2 doesn't fit its neighbours, which make it a right end",
            ),
            (".<>./..../S...", "row 3, column 1 is given as water, but the grid has a submarine"),
            ("<>../..../...S", "column 3 has 0 ship cells, but its count is 1"),
            ("S.S./..../.S..", "the grid has 3 ships of length 1, but the fleet has 1"),
            ("<M>./..../....", "the ship at row 1, column 1 has length 3, which no ship of the fleet has"),
        ] {
            assert_eq!(verdict(puzzle, grid), Verdict::Wrong(expected.to_owned(), None));
        }
    }

    #[test]
    fn a_partial_grid_is_told_one_wrong_mark() {
        let puzzle = "201/1110/11/0000/0000/.000";
        assert_eq!(verdict(puzzle, "*00./0000/0000"), Verdict::RightSoFar(9));
        assert_eq!(
            verdict(puzzle, "*0*./0000/0S00"),
            Verdict::Wrong("the ship part at row 1, column 3 is a mistake".into(), Some(Cell::new(0, 2)))
        );
        assert_eq!(verdict("201/1110/11/0.00/0000/0000", "*000/0000/0000"), Verdict::Unsolvable);
    }
}
