//! Judges a grid that a person filled in, wholly or in part.

use itertools::Itertools;

use super::bent::picture;
use super::givens::Givens;
use super::line::{between, diagonals, hulls, in_words, ship_sides};
use super::mark::Mark;
use crate::Budget;
use crate::board::{Cell, Grid, Part};
use crate::model::{Layout, Violation};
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
    let layout = read_ships(givens, grid)?;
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
        Violation::Touch(one, other) => ships_touch([one, other]),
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

/// The ships, whatever parts they are drawn with. Fails if two touch, or one has a bent shape that
/// the fleet lacks.
pub(super) fn read_ships(givens: &Givens, grid: &Grid<Mark>) -> Result<Layout, String> {
    if let Some(pair) = touching_cells(givens, grid).next() {
        return Err(ships_touch(pair));
    }
    let ship = |cells: &Vec<Cell>| {
        givens.ship_on(cells).ok_or_else(|| {
            let first = in_words(cells[0]);
            format!("the ship at {first} has a shape that no ship of the fleet has")
        })
    };
    hulls(grid).iter().map(ship).collect()
}

pub(super) fn ships_touch(cells: [Cell; 2]) -> String {
    let [one, other] = cells.map(in_words);
    format!("ships touch at {one} and {other}")
}

/// The pairs of ship cells that meet at a corner, and can't be of one ship.
pub(super) fn touching_cells(
    givens: &Givens,
    grid: &Grid<Mark>,
) -> impl Iterator<Item = [Cell; 2]> {
    let size = grid.size();
    let ship_cells = size.cells().filter(|&cell| grid[cell].is_ship());
    let pairs =
        ship_cells.flat_map(move |cell| diagonals(size, cell).map(move |other| [cell, other]));
    pairs.filter(|&[cell, other]| {
        let is_water_between = between(cell, other)
            .iter()
            .all(|&it| grid[it] == Mark::Water);
        cell < other && grid[other].is_ship() && givens.bent.is_corner_water(is_water_between)
    })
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
