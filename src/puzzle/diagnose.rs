//! Plain reasons why a puzzle has no solution.

use itertools::Itertools;

use super::bent::{Piece, shape_name};
use super::givens::{Givens, points, total};
use super::line::{BoardLine, between, diagonals, sides};
use super::mark::Mark;
use crate::board::{Cell, Grid};
use crate::text::counted;

/// A reason, seen without searching, why a puzzle has no solution. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(String);

impl Impossible {
    pub(super) fn new(reason: String) -> Self {
        Self(reason)
    }
}

/// Fails with the first plain reason, if there is one.
pub(super) fn diagnose(givens: &Givens) -> Result<(), Impossible> {
    check_totals(givens)?;
    check_fleet(givens)?;
    let implied = ImpliedCells::of(givens)?;
    for (line, count) in givens.counted_lines() {
        check_line(line, count as usize, &implied)?;
    }
    Ok(())
}

/// The plain reason, or else all that a failed search can say.
pub(super) fn why_unsolvable(givens: &Givens) -> Impossible {
    diagnose(givens).err().unwrap_or_else(|| {
        Impossible("no placing of the fleet meets all the counts and hints".to_owned())
    })
}

/// The row counts, the column counts and the fleet each say how many ship cells there are.
fn check_totals(givens: &Givens) -> Result<(), Impossible> {
    let are_all_given = |counts: &[Option<u32>]| counts.iter().all(Option::is_some);
    let rows = total(&givens.rows);
    let columns = total(&givens.columns);
    let fleet = givens.fleet_cells();
    if are_all_given(&givens.rows) && are_all_given(&givens.columns) && rows != columns {
        let slip = match fleet {
            _ if fleet == rows => "; the fleet agrees with the rows, so check the column counts",
            _ if fleet == columns => "; the fleet agrees with the columns, so check the row counts",
            _ => "",
        };
        return Err(Impossible(format!(
            "the row counts add up to {rows}, but the column counts to {columns}{slip}"
        )));
    }
    for (name, counts) in [("row", &givens.rows), ("column", &givens.columns)] {
        let given = total(counts);
        if given > fleet || (given < fleet && are_all_given(counts)) {
            let slip = total_among_counts(givens)
                .or_else(|| reversed_fleet(givens, rows.max(columns)))
                .or_else(|| fleet_of_lengths(givens, given))
                .unwrap_or_default();
            return Err(Impossible(format!(
                "the {name} counts add up to {given}, but the fleet's cells to {fleet}{slip}"
            )));
        }
    }
    Ok(())
}

/// What to add if each line of counts ends with the fleet's size, as a spreadsheet's sum does.
fn total_among_counts(givens: &Givens) -> Option<String> {
    let ends_with_total = |counts: &[Option<u32>]| {
        let (others, last) = counts.split_at(counts.len() - 1);
        total(others) == givens.fleet_cells() && total(last) == givens.fleet_cells()
    };
    (ends_with_total(&givens.rows) && ends_with_total(&givens.columns))
        .then(|| "; each line of counts ends with its total, so remove those".to_owned())
}

/// What to add if the fleet's numbers come nearer to `total` as lengths.
fn fleet_of_lengths(givens: &Givens, total: u64) -> Option<String> {
    let cells: u64 = givens.fleet.iter().map(|&it| u64::from(it)).sum();
    let is_nearer = 2 * cells.abs_diff(total) < givens.fleet_cells().abs_diff(total);
    (is_nearer && givens.fleet.len() > 3 && !givens.fleet.contains(&0)).then(|| {
        format!(
            "; its numbers are read as how many ships have each length, and as lengths make {cells}"
        )
    })
}

/// What to add if the fleet has `total` cells when read from its other end.
fn reversed_fleet(givens: &Givens, total: u64) -> Option<String> {
    // A fleet without submarines then ends in a zero, which is not kept.
    let mut reversed = [0, 1].into_iter().map(|zeros| {
        let fleet = std::iter::repeat_n(0, zeros).chain(givens.fleet.iter().rev().copied());
        Givens::blank(givens.size(), fleet.collect())
    });
    let can_reverse = givens.fleet.len() > 1 && givens.bent.is_empty();
    let meant = reversed.find(|it| can_reverse && it.fleet_cells() == total)?;
    Some(format!(
        "; the fleet looks reversed: it goes from the submarines up, so write `{}`",
        meant.fleet.iter().format(" ")
    ))
}

/// The fleet must fit on the board, and its longest ship in some line.
fn check_fleet(givens: &Givens) -> Result<(), Impossible> {
    let size = givens.size();
    let longest = givens.fleet.len();
    if longest > size.height().max(size.width()) {
        return Err(Impossible(format!(
            "a ship of length {longest} doesn't fit on a {size} board"
        )));
    }
    for ships in &givens.bent.ships {
        if ships.shape.placements(size).next().is_none() {
            let name = shape_name(&ships.shape);
            return Err(Impossible(format!(
                "the {name} doesn't fit on a {size} board"
            )));
        }
    }
    if givens.fleet_points() > points(size) {
        return Err(Impossible(format!(
            "the fleet can't fit on a {size} board without ships touching"
        )));
    }
    let is_too_small = |count: u32| (count as usize) < longest;
    let mut counts = givens.rows.iter().chain(&givens.columns);
    if counts.all(|count| count.is_some_and(is_too_small)) {
        return Err(Impossible(format!(
            "no row or column has a count large enough for a ship of length {longest}"
        )));
    }
    Ok(())
}

/// A line's count must lie between the ship cells that the hints imply and the room that they
/// leave.
fn check_line(line: BoardLine, count: usize, implied: &ImpliedCells) -> Result<(), Impossible> {
    let size = implied.givens.size();
    let length = line.len(size);
    let Implied { ship, water } = implied.lines[line.index(size)];
    let room = length - water;
    let obstacle = if count > length {
        format!("only {}", counted(length, "cell"))
    } else if ship > count {
        format!("the hints put {} in it", counted(ship, "ship cell"))
    } else if room < count {
        format!("the hints leave room for only {room}")
    } else {
        return Ok(());
    };
    Err(Impossible(format!(
        "{line} has a count of {count}, but {obstacle}"
    )))
}

/// What a cell must be, and the cell of the first hint that says so.
#[derive(Clone, Copy)]
struct Implication {
    is_ship: bool,
    hint: Cell,
}

/// How many cells of a line must be each.
#[derive(Clone, Copy, Default)]
struct Implied {
    ship: usize,
    water: usize,
}

/// What the hints say about their own cells and the cells around them.
struct ImpliedCells<'a> {
    givens: &'a Givens,
    cells: Grid<Option<Implication>>,
    /// The rows and then the columns.
    lines: Vec<Implied>,
}

impl<'a> ImpliedCells<'a> {
    /// Fails at the first hint that clashes with another, or with the edge of the board.
    fn of(givens: &'a Givens) -> Result<Self, Impossible> {
        let hints = &givens.hints;
        let mut implied = Self {
            givens,
            cells: Grid::filled(hints.size(), None),
            lines: vec![Implied::default(); hints.size().height() + hints.size().width()],
        };
        let mut middles = Vec::new();
        for (hint, mark) in givens.hinted_cells() {
            implied.imply(hint, mark.is_ship(), hint)?;
            match givens.piece_at(hint).map(Piece::joints) {
                Some(Some(joints)) => implied.add_sides(hint, joints)?,
                Some(None) => middles.push(hint),
                None => {}
            }
            if mark.is_ship() {
                implied.imply_water_at_corners(hint, hint)?;
            }
        }
        for middle in middles {
            implied.check_middle(middle)?;
        }
        Ok(implied)
    }

    /// An end, a bend or a submarine says on which sides its ship goes on.
    fn add_sides(&mut self, hint: Cell, joints: [bool; 4]) -> Result<(), Impossible> {
        let fail = |fault| {
            Err(Impossible(format!(
                "{} {fault}",
                self.givens.describe_hint(hint)
            )))
        };
        let sides = sides(self.givens.size(), hint).into_iter().zip(joints);
        if sides.clone().contains(&(None, true)) {
            return fail("points off the board");
        } else if self.givens.bent.ships.is_empty() && self.givens.hints[hint] == Mark::Ship {
            return fail("fits no ship, as all are straight");
        }
        for (side, is_joined) in sides.filter_map(|(side, it)| Some((side?, it))) {
            self.imply(side, is_joined, hint)?;
            if is_joined {
                self.imply_water_at_corners(side, hint)?;
            }
        }
        Ok(())
    }

    /// A middle piece needs the cells above and below it, or those to its left and right.
    fn check_middle(&self, hint: Cell) -> Result<(), Impossible> {
        let may_be_ship = |side: Cell| self.cells[side].is_none_or(|it| it.is_ship);
        let sides = sides(self.givens.size(), hint);
        let [up, down, left, right] = sides.map(|side| side.is_some_and(may_be_ship));
        if (up && down) || (left && right) {
            return Ok(());
        }
        let middle = self.givens.describe_hint(hint);
        Err(Impossible(format!(
            "{middle} has no room for the two ends of its ship"
        )))
    }

    fn imply_water_at_corners(&mut self, ship_cell: Cell, hint: Cell) -> Result<(), Impossible> {
        for corner in diagonals(self.givens.size(), ship_cell) {
            let is_water = |cell: &Cell| self.cells[*cell].is_some_and(|it| !it.is_ship);
            if self
                .givens
                .bent
                .is_corner_water(between(ship_cell, corner).iter().all(is_water))
            {
                self.imply(corner, false, hint)?;
            }
        }
        Ok(())
    }

    /// Notes what `hint` says about `cell`, and fails if an earlier hint said the opposite.
    fn imply(&mut self, cell: Cell, is_ship: bool, hint: Cell) -> Result<(), Impossible> {
        if self.cells[cell].is_none() {
            for line in [BoardLine::Row(cell.row), BoardLine::Column(cell.col)] {
                let line = &mut self.lines[line.index(self.givens.size())];
                line.ship += usize::from(is_ship);
                line.water += usize::from(!is_ship);
            }
        }
        let first = *self.cells[cell].get_or_insert(Implication { is_ship, hint });
        if first.is_ship == is_ship {
            return Ok(());
        }
        let earlier = self.givens.describe_hint(first.hint);
        let later = self.givens.describe_hint(hint);
        Err(Impossible(format!("{earlier} clashes with {later}")))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::puzzle::Puzzle;
    use crate::solver::Solver;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn the_tuned_search_sees_each_plain_reason_without_a_node(
            counts in "(([?]|[?]|[?]|[0-6]){5}\n){2}",
            fleet in "[1-3][0-2][01]{0,4}",
            grid in "(\n(0{5}|0{5}|0[0.SM<>v^*]000|[0.]{4}[0SM<>v^*])){5}",
        ) {
            let puzzle: Puzzle = format!("{counts}{fleet}{grid}").parse().unwrap();
            if puzzle.diagnose().is_err() {
                let report = Solver::default().count(&puzzle.problem()).unwrap();
                prop_assert!(report.is_unsolvable() && report.counters.nodes == 0);
            }
        }
    }

    fn reason(text: &str) -> String {
        text.replace('/', "\n")
            .parse::<Puzzle>()
            .unwrap()
            .diagnose()
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn names_the_plain_reason() {
        for (puzzle, expected) in [
            (
                "200/111/01/000/000/000",
                "the row counts add up to 2, but the column counts to 3; the fleet agrees with \
                 the rows, so check the column counts",
            ),
            (
                "202/202/12/000/000/000",
                "the row counts add up to 4, but the fleet's cells to 5; the fleet looks \
                 reversed: it goes from the submarines up, so write `2 1`",
            ),
            (
                "1 0 1 2/1 0 1 2/2",
                "the row counts add up to 4, but the fleet's cells to 2; each line of counts ends \
                 with its total, so remove those",
            ),
            (
                "213022/312013/3 2 2 1 1",
                "the row counts add up to 10, but the fleet's cells to 22; its numbers are read as \
                 how many ships have each length, and as lengths make 9",
            ),
            (
                "200/110/1/000/000/000",
                "the row counts add up to 2, but the fleet's cells to 1",
            ),
            (
                "???/???/0001/000/000/000",
                "a ship of length 4 doesn't fit on a 3x3 board",
            ),
            (
                "???/???/5/000/000/000",
                "the fleet can't fit on a 3x3 board without ships touching",
            ),
            (
                "101/101/01/000/000/000",
                "no row or column has a count large enough for a ship of length 2",
            ),
            (
                "4??/???/21/000/000/000",
                "row 1 has a count of 4, but only 3 cells",
            ),
            (
                "???/???/2/S00/0S0/000",
                "the submarine at row 1, column 1 clashes with the submarine at row 2, column 2",
            ),
            (
                "???/???/01/<.0/000/000",
                "the left end at row 1, column 1 clashes with the water at row 1, column 2",
            ),
            (
                "???/???/01/00</000/000",
                "the left end at row 1, column 3 points off the board",
            ),
            (
                "???/???/001/M00/000/000",
                "the middle piece at row 1, column 1 has no room for the two ends of its ship",
            ),
            (
                "1??/???/01/<00/000/000",
                "row 1 has a count of 1, but the hints put 2 ship cells in it",
            ),
            (
                "???/2??/01/.00/.00/000",
                "column 1 has a count of 2, but the hints leave room for only 1",
            ),
        ] {
            assert_eq!(reason(puzzle), expected);
        }
    }

    #[test]
    fn names_the_bent_hints_that_clash() {
        for (grid, expected) in [
            (
                "F.00 0000 0000",
                "the bend at row 1, column 1 clashes with the water at row 1, column 2",
            ),
            (
                "J000 0000 0000",
                "the bend at row 1, column 1 points off the board",
            ),
            (
                "S000 0F00 0000",
                "the submarine at row 1, column 1 clashes with the bend at row 2, column 2",
            ),
            (
                "FF00 0000 0000",
                "the bend at row 1, column 1 clashes with the bend at row 1, column 2",
            ),
        ] {
            let text = format!("???\n????\n1 **/*.\n{}", grid.replace(' ', "\n"));
            let reason = text.parse::<Puzzle>().unwrap().diagnose().unwrap_err();
            assert_eq!(reason.to_string(), expected);
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_bent_puzzle_with_a_plain_reason_has_no_solution(
            fleet in r"[01] (\*\*/\*\.|\*\*/\*\*|\*\*\*/\.\*\.|\*\*\./\*\.\*/\*\*\*)",
            grid in "(\n(0{5}|0{5}|0[0.SM<>v^*F7LJ]{2}00|000[0.SM<>v^*F7LJ]0)){5}",
        ) {
            let puzzle: Puzzle = format!("?????\n?????\n{fleet}{grid}").parse().unwrap();
            if puzzle.diagnose().is_err() {
                prop_assert!(Solver::default().count(&puzzle.problem()).unwrap().is_unsolvable());
            }
        }
    }
}
