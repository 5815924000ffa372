//! Judges a grid that a person filled in, wholly or in part.

use itertools::Itertools;

use super::bent::picture;
use super::givens::Givens;
use super::line::in_words;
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
    let blanks = size
        .cells()
        .filter(|&cell| filled[cell] == Mark::Unknown)
        .count();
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
            return Err(format!(
                "the {} at {} doesn't fit its neighbours, which make it a {}",
                mark.noun(),
                in_words(cell),
                if drawn[cell] == Mark::Ship {
                    "corner"
                } else {
                    drawn[cell].noun()
                }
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
        Violation::Fleet { kind, found } if givens.bent_type(kind).is_some() => {
            let wanted = givens
                .bent_type(kind)
                .map(|it| (picture(&it.shape), it.count));
            let (shape, wanted) = wanted.unwrap_or_default();
            let ships = counted(found, "ship");
            format!("the grid has {ships} of the shape `{shape}`, but the fleet has {wanted}")
        }
        Violation::Touch(one, other) => {
            format!("ships touch at {} and {}", in_words(one), in_words(other))
        }
        Violation::Fleet { kind, found } => {
            let length = kind + 1;
            let ships = counted(found, "ship");
            let wanted = givens.ships_of_length(length);
            format!("the grid has {ships} of length {length}, but the fleet has {wanted}")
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

/// The runs of ship cells, whatever parts they are drawn with. Fails if two touch.
pub(super) fn read_ships(grid: &Grid<Mark>) -> Result<Layout, String> {
    let ship_at = |cell: Cell, (down, right)| {
        let neighbour = grid.size().step(cell, down, right);
        neighbour.filter(|&at| grid[at].is_ship())
    };
    let mut ships = Vec::new();
    for cell in grid.size().cells().filter(|&cell| grid[cell].is_ship()) {
        // A bent run has two cells that meet at a corner too, so this leaves only straight ones.
        if let Some(corner) = ship_at(cell, (1, -1)).or(ship_at(cell, (1, 1))) {
            let upper = in_words(cell);
            let lower = in_words(corner);
            return Err(format!("ships touch at {upper} and {lower}"));
        }
        let [up, down, left, _] = Part::SIDES.map(|side| ship_at(cell, side).is_some());
        let is_first_of_its_ship = !up && !left;
        if is_first_of_its_ship {
            let step = if down { (1, 0) } else { (0, 1) };
            let length = std::iter::successors(Some(cell), |&at| ship_at(at, step)).count();
            let placement = Placement {
                corner: cell,
                turn: down.into(),
            };
            ships.push(Ship {
                kind: length - 1,
                placement,
            });
        }
    }
    Ok(Layout::from(ships))
}

/// Which of [`Part::SIDES`] have a ship cell.
pub(super) fn ship_sides(grid: &Grid<Mark>, cell: Cell) -> [bool; 4] {
    Part::SIDES.map(|(down, right)| {
        grid.size()
            .step(cell, down, right)
            .is_some_and(|it| grid[it].is_ship())
    })
}

/// The groups of ship cells that join edge to edge. Fails if one has no shape of the fleet.
fn read_polyominoes(givens: &Givens, grid: &Grid<Mark>) -> Result<Layout, String> {
    let problem = givens.problem();
    let mut is_left = Grid::from_fn(grid.size(), |cell| grid[cell].is_ship());
    let mut ships = Vec::new();
    for first in grid.size().cells() {
        let mut cells = Vec::new();
        let mut frontier = vec![first];
        while let Some(cell) = frontier.pop() {
            if std::mem::take(&mut is_left[cell]) {
                cells.push(cell);
                frontier.extend(
                    Part::SIDES
                        .iter()
                        .filter_map(|&(down, right)| grid.size().step(cell, down, right)),
                );
            }
        }
        if cells.is_empty() {
            continue;
        }
        let ship = (problem.fleet().iter().enumerate()).find_map(|(kind, ships)| {
            Some(Ship {
                kind,
                placement: ships.shape.placement_on(&cells)?,
            })
        });
        ships.push(ship.ok_or_else(|| {
            format!(
                "the ship at {} has a shape that no ship of the fleet has",
                in_words(first)
            )
        })?);
    }
    Ok(Layout::from(ships))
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
        reason: format!(
            "the {} at {} is a mistake",
            grid[cell].noun(),
            in_words(cell)
        ),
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
