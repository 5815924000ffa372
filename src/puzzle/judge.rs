//! Judges a grid that a person filled in, wholly or in part.

use itertools::Itertools;

use super::{Mark, Puzzle, place};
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

impl Puzzle {
    /// Names a rule that a full grid breaks, or the first wrong mark of one that has blanks. Only the latter searches.
    ///
    /// ```
    /// use battleship::Budget;
    /// use battleship::puzzle::{GridReader, Puzzle, Verdict};
    ///
    /// let puzzle: Puzzle = "201\n1110\n11\n<000\n0000\n0000".parse()?;
    /// let grid = GridReader::new("<>..\n....\n0000".as_bytes()).read(puzzle.size())?.ok_or("no grid")?;
    /// assert_eq!(puzzle.judge(&grid, &Budget::default())?, Verdict::RightSoFar { blanks: 4 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&self, grid: &Grid<Mark>, budget: &Budget) -> Result<Verdict, SolveError> {
        if grid.size() != self.size() {
            let reason = format!(
                "the grid is {}, but the puzzle is {}",
                grid.size(),
                self.size()
            );
            return Ok(Verdict::Wrong { reason, cell: None });
        }
        judge(self, grid, &Solver::default().budget(budget.clone()))
    }
}

fn judge(puzzle: &Puzzle, grid: &Grid<Mark>, solver: &Solver) -> Result<Verdict, SolveError> {
    let blanks = grid
        .iter()
        .filter(|&(cell, &mark)| mark == Mark::Unknown && puzzle.hints[cell] == Mark::Unknown)
        .count();
    if blanks > 0 {
        return find_wrong_mark(puzzle, grid, solver, blanks);
    }
    let filled = Grid::from_fn(grid.size(), |cell| {
        if grid[cell] == Mark::Unknown {
            puzzle.hints[cell]
        } else {
            grid[cell]
        }
    });
    Ok(check_rules(puzzle, &filled).map_or_else(
        |reason| Verdict::Wrong { reason, cell: None },
        |()| Verdict::Solved,
    ))
}

pub(super) fn check_rules(puzzle: &Puzzle, grid: &Grid<Mark>) -> Result<(), String> {
    let layout = read_ships(grid)?;
    let drawn = puzzle.draw(&layout);
    if let Some((cell, mark)) = grid
        .iter()
        .find(|&(cell, &mark)| mark != Mark::Ship && mark != drawn[cell])
    {
        let (written, actual) = (mark.noun(), drawn[cell].noun());
        return Err(format!(
            "the {written} at {} doesn't fit its neighbours, which make it a {actual}",
            place(cell)
        ));
    }
    let ships_of_length = |length: usize, found: usize| {
        let wanted = puzzle.fleet.get(length - 1).copied().unwrap_or(0);
        format!(
            "the grid has {} of length {length}, but the fleet has {wanted}",
            counted(found, "ship")
        )
    };
    let problem = puzzle.problem();
    problem.check(&layout).map_err(|broken| match broken {
        Violation::Fact(cell) => {
            format!(
                "{} is given as {}, but the grid has {}",
                place(cell),
                a(puzzle.hints[cell]),
                a(drawn[cell])
            )
        }
        Violation::Count { index, found } => {
            let line = puzzle
                .lines()
                .filter(|(_, count)| count.is_some())
                .nth(index)
                .map(|(line, _)| line.to_string());
            let count = problem.counts()[index].count;
            format!(
                "{} has {}, but its count is {count}",
                line.unwrap_or_default(),
                counted(found, "ship cell")
            )
        }
        Violation::Fleet { kind, found } => ships_of_length(kind + 1, found),
        _ => layout.ships().last().map_or(broken.to_string(), |longest| {
            let (length, corner) = (longest.kind + 1, longest.placement.corner);
            format!(
                "the ship at {} has length {length}, which no ship of the fleet has",
                place(corner)
            )
        }),
    })
}

fn a(mark: Mark) -> String {
    if mark == Mark::Water {
        mark.noun().to_owned()
    } else {
        format!("a {}", mark.noun())
    }
}

/// The runs of ship cells, whatever parts they are drawn with.
fn read_ships(grid: &Grid<Mark>) -> Result<Layout, String> {
    let ship_at = |cell: Cell, (down, right)| {
        grid.size()
            .step(cell, down, right)
            .filter(|&to| grid[to].is_ship())
    };
    let mut ships = Vec::new();
    for (cell, _) in grid.iter().filter(|(_, mark)| mark.is_ship()) {
        if let Some(corner) = ship_at(cell, (1, -1)).or(ship_at(cell, (1, 1))) {
            return Err(format!(
                "ships touch at {} and {}",
                place(cell),
                place(corner)
            ));
        }
        let [up, down, left, _] = Part::SIDES.map(|side| ship_at(cell, side).is_some());
        if !up && !left {
            let step = if down { (1, 0) } else { (0, 1) };
            let length = std::iter::successors(Some(cell), |&at| ship_at(at, step)).count();
            ships.push(Ship {
                kind: length - 1,
                placement: Placement {
                    corner: cell,
                    turn: down.into(),
                },
            });
        }
    }
    Ok(ships.into_iter().collect())
}

/// Finds the first mark, in reading order, that no solution has together with the marks before it.
fn find_wrong_mark(
    puzzle: &Puzzle,
    grid: &Grid<Mark>,
    solver: &Solver,
    blanks: usize,
) -> Result<Verdict, SolveError> {
    let marks = grid
        .iter()
        .filter_map(|(cell, mark)| Some((cell, mark.fact()?)))
        .collect_vec();
    let solve_with = |count: usize| {
        solver.first(
            &puzzle
                .problem()
                .with_clues(marks[..count].iter().cloned(), []),
        )
    };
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
        Some(None) => Verdict::RightSoFar { blanks },
        Some(Some(&(cell, _))) => Verdict::Wrong {
            reason: format!("the {} at {} is a mistake", grid[cell].noun(), place(cell)),
            cell: Some(cell),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::GridReader;

    fn verdict(puzzle: &str, grid: &str) -> Verdict {
        let puzzle: Puzzle = puzzle.replace('/', "\n").parse().unwrap();
        let grid = GridReader::new(grid.replace('/', "\n").as_bytes())
            .read(puzzle.size())
            .unwrap()
            .unwrap();
        judge(&puzzle, &grid, &Solver::default()).unwrap()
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
                "the middle piece at row 1, column 2 doesn't fit its neighbours, which make it a right end",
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
