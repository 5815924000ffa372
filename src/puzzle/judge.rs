//! Judges a grid that a person filled in, wholly or in part.

use itertools::Itertools;

use super::bent::picture;
use super::givens::Givens;
use super::line::{components, in_words};
use super::mark::Mark;
use crate::Budget;
use crate::board::{Cell, Grid, Part, Placement};
use crate::model::{Layout, Ship, Violation};
use crate::solver::{SolveError, Solver};
use crate::text::counted;

/// What is said of a grid that a person filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is full, and a solution.
    Solved,
    /// Some solution has every mark.
    RightSoFar {
        /// How many cells are still to be filled.
        blanks: usize,
    },
    /// It breaks a rule, or has a mark that no solution has.
    Wrong {
        /// The rule or the mark, and where, as a clause.
        reason: String,
        /// The mistaken cell, if the grid has blanks.
        cell: Option<Cell>,
    },
    /// The puzzle itself has no solution.
    Unsolvable,
    /// The budget ran out.
    Unknown,
}

/// Checks a full grid against the rules, and searches for a mistake in one that has blanks. A cell
/// that has a hint is never blank.
pub(super) fn judge(
    givens: &Givens,
    grid: &Grid<Mark>,
    budget: &Budget,
) -> Result<Verdict, SolveError> {
    let size = givens.size();
    if grid.size() != size {
        let reason = format!("the grid is {}, but the puzzle is {size}", grid.size());
        return Ok(Verdict::Wrong { reason, cell: None });
    }
    let filled = Grid::from_fn(size, |cell| match grid[cell] {
        Mark::Unknown => givens.hints[cell],
        mark => mark,
    });
    let blanks = filled.iter().filter(|it| *it.1 == Mark::Unknown).count();
    if blanks > 0 {
        return find_wrong_mark(givens, grid, budget, blanks);
    }
    Ok(match check_rules(givens, &filled) {
        Ok(()) => Verdict::Solved,
        Err(reason) => Verdict::Wrong { reason, cell: None },
    })
}

/// Fails with a rule that the full `grid` breaks, as a clause.
pub(super) fn check_rules(givens: &Givens, grid: &Grid<Mark>) -> Result<(), String> {
    let layout = match givens.bent.is_empty() {
        true => read_ships(grid)?,
        false => read_polyominoes(givens, grid)?,
    };
    let drawn = givens.draw(&layout);
    for (cell, &mark) in grid.iter() {
        let is_corner_as_middle = drawn[cell] == Mark::Ship && mark == Mark::Part(Part::Middle);
        if mark != Mark::Ship && mark != drawn[cell] && !is_corner_as_middle {
            let piece = mark.at(cell);
            let meant = match drawn[cell] {
                Mark::Ship => "corner",
                part => part.noun(),
            };
            return Err(format!(
                "{piece} doesn't fit its neighbours, which make it a {meant}"
            ));
        }
    }
    for &(cell, corner) in &givens.bent.corners {
        if !grid[cell].is_ship() || ship_sides(grid, cell) != corner.joints() {
            return Err(format!(
                "{} is given as a corner, but the grid hasn't that corner",
                in_words(cell)
            ));
        }
    }
    let checked = givens.problem().check(&layout);
    checked.map_err(|violation| describe(&violation, givens, &layout))
}

/// The checker's complaint about `layout`, in a puzzle's terms.
fn describe(violation: &Violation, givens: &Givens, layout: &Layout) -> String {
    match *violation {
        Violation::Fact(cell) => format!(
            "{} is given as {}, but the grid has {}",
            in_words(cell),
            givens.hints[cell].noun_phrase(),
            givens.draw(layout)[cell].noun_phrase()
        ),
        Violation::Count { index, found } => match givens.counted_lines().nth(index) {
            Some((line, count)) => {
                let cells = counted(found, "ship cell");
                format!("{line} has {cells}, but its count is {count}")
            }
            None => violation.to_string(),
        },
        Violation::Touch(one, other) => {
            format!("ships touch at {} and {}", in_words(one), in_words(other))
        }
        Violation::Fleet { kind, found } => {
            let straight = givens.ships_of_length(kind + 1);
            let (sort, wanted) = match givens.bent_type(kind) {
                Some(bent) => (format!("the shape `{}`", picture(&bent.shape)), bent.count),
                None => (format!("length {}", kind + 1), straight as usize),
            };
            let ships = counted(found, "ship");
            format!("the grid has {ships} of {sort}, but the fleet has {wanted}")
        }
        // Ships that were read from a grid are on the board and apart, so one must be too long.
        _ => match layout.ships().last() {
            Some(longest) => format!(
                "the ship at {} has length {}, which no ship of the fleet has",
                in_words(longest.placement.corner),
                longest.kind + 1
            ),
            None => violation.to_string(),
        },
    }
}

/// The straight ships, whatever parts they are drawn with. Fails if two touch.
pub(super) fn read_ships(grid: &Grid<Mark>) -> Result<Layout, String> {
    for cell in grid.size().cells().filter(|&cell| grid[cell].is_ship()) {
        // A bent run has two cells that meet at a corner too, so this leaves only straight ones.
        if let Some(corner) = ship_at(grid, cell, (1, -1)).or(ship_at(grid, cell, (1, 1))) {
            let [upper, lower] = [cell, corner].map(in_words);
            return Err(format!("ships touch at {upper} and {lower}"));
        }
    }
    let ship = |run: Vec<Cell>| {
        let corner = run[0];
        let turn = run.iter().any(|cell| cell.row != corner.row).into();
        Ship {
            kind: run.len() - 1,
            placement: Placement { corner, turn },
        }
    };
    Ok(runs(grid).map(ship).collect())
}

/// Each straight run of ship cells, from its top-left end.
pub(super) fn runs(grid: &Grid<Mark>) -> impl Iterator<Item = Vec<Cell>> {
    let ship_cells = grid.size().cells().filter(|&cell| grid[cell].is_ship());
    ship_cells.filter_map(|first| {
        let [up, down, left, _] = ship_sides(grid, first);
        let step = if down { (1, 0) } else { (0, 1) };
        let run = std::iter::successors(Some(first), |&cell| ship_at(grid, cell, step));
        (!up && !left).then(|| run.collect())
    })
}

/// The cell that is this step from `cell`, if it is a ship's.
fn ship_at(grid: &Grid<Mark>, cell: Cell, (down, right): (i8, i8)) -> Option<Cell> {
    let neighbour = grid.size().step(cell, down, right);
    neighbour.filter(|&at| grid[at].is_ship())
}

/// Which of [`Part::SIDES`] have a ship cell.
pub(super) fn ship_sides(grid: &Grid<Mark>, cell: Cell) -> [bool; 4] {
    Part::SIDES.map(|side| ship_at(grid, cell, side).is_some())
}

/// The groups of ship cells that join edge to edge. Fails if one has no shape of the fleet.
fn read_polyominoes(givens: &Givens, grid: &Grid<Mark>) -> Result<Layout, String> {
    let problem = givens.problem();
    let ship = |cells: &Vec<Cell>| {
        for (kind, ships) in problem.fleet().iter().enumerate() {
            if let Some(placement) = ships.shape.placement_on(cells) {
                return Ok(Ship { kind, placement });
            }
        }
        let first = in_words(cells[0]);
        Err(format!(
            "the ship at {first} has a shape that no ship of the fleet has"
        ))
    };
    let ship_cells = grid.size().cells().filter(|&cell| grid[cell].is_ship());
    let hulls = components(ship_cells.collect(), |cell, side| ship_at(grid, cell, side));
    hulls.iter().map(ship).collect()
}

/// Finds the first mark, in reading order, that no solution has together with the marks before it.
fn find_wrong_mark(
    givens: &Givens,
    grid: &Grid<Mark>,
    budget: &Budget,
    blanks: usize,
) -> Result<Verdict, SolveError> {
    let solver = Solver::default().budget(budget.clone());
    let marks = grid
        .iter()
        .filter_map(|(cell, mark)| Some((cell, mark.fact()?)))
        .collect_vec();

    // A binary search for the shortest prefix of the marks that no solution has. Its length is in
    // `low..=high`, where one more than there are marks means that there is no such prefix. The
    // first trial is of all the marks, so that a grid with no mistake takes one search.
    let mut low = 0;
    let mut high = marks.len() + 1;
    let mut trial = marks.len();
    while low < high {
        let prefix = marks[..trial].iter().cloned();
        match solver.first(&givens.problem().with_clues(prefix, []))? {
            (Some(_), _) => low = trial + 1,
            (None, report) if report.is_unsolvable() => high = trial,
            (None, _) => return Ok(Verdict::Unknown),
        }
        trial = (low + high) / 2;
    }

    if high == 0 {
        return Ok(Verdict::Unsolvable);
    }
    let Some(&(cell, _)) = marks.get(high - 1) else {
        return Ok(Verdict::RightSoFar { blanks });
    };
    Ok(Verdict::Wrong {
        reason: format!("{} is a mistake", grid[cell].at(cell)),
        cell: Some(cell),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{GridReader, Puzzle};

    fn verdict(puzzle: &str, grid: &str) -> Verdict {
        let puzzle: Puzzle = puzzle.replace('/', "\n").parse().unwrap();
        let grid = GridReader::new(grid.replace('/', "\n").as_bytes())
            .read(puzzle.size())
            .unwrap()
            .unwrap();
        puzzle.judge(&grid, &Budget::default()).unwrap()
    }

    #[test]
    fn a_full_grid_is_told_the_rule_that_it_breaks() {
        let puzzle = "201/1110/11/0000/0000/.000";
        assert_eq!(verdict(puzzle, "<>../..../..S."), Verdict::Solved);
        assert_eq!(verdict(puzzle, "**../..../0.*."), Verdict::Solved);
        for (grid, expected) in [
            (
                "<>../..S./....",
                "ships touch at row 1, column 2 and row 2, column 3",
            ),
            (
                "<M../..../..S.",
                "the middle piece at row 1, column 2 doesn't fit its neighbours, \
                 which make it a right end",
            ),
            (
                ".<>./..../S...",
                "row 3, column 1 is given as water, but the grid has a submarine",
            ),
            (
                "<>../..../...S",
                "column 3 has 0 ship cells, but its count is 1",
            ),
            (
                "S.S./..../.S..",
                "the grid has 3 ships of length 1, but the fleet has 1",
            ),
            (
                "<M>./..../....",
                "the ship at row 1, column 1 has length 3, which no ship of the fleet has",
            ),
        ] {
            assert_eq!(
                verdict(puzzle, grid),
                Verdict::Wrong {
                    reason: expected.to_owned(),
                    cell: None
                }
            );
        }
    }

    #[test]
    fn a_partial_grid_is_told_one_wrong_mark() {
        let puzzle = "201/1110/11/0000/0000/.000";
        assert_eq!(
            verdict(puzzle, "*00./0000/0000"),
            Verdict::RightSoFar { blanks: 9 }
        );
        assert_eq!(
            verdict(puzzle, "*0*./0000/0S00"),
            Verdict::Wrong {
                reason: "the ship part at row 1, column 3 is a mistake".into(),
                cell: Some(Cell::new(0, 2))
            }
        );
        assert_eq!(
            verdict("201/1110/11/0.00/0000/0000", "*000/0000/0000"),
            Verdict::Unsolvable
        );
    }
}
