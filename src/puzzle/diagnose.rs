//! Plain reasons why a puzzle has no solution.

use super::{Line, Mark, Puzzle, place};
use crate::board::{Cell, Grid, Part};
use crate::text::counted;

/// A reason, seen without searching, why a puzzle has no solution. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(String);

impl Puzzle {
    /// Looks for a plain reason why the puzzle can't be solved. `Ok` doesn't mean that it can.
    pub fn diagnose(&self) -> Result<(), Impossible> {
        let reasons = self
            .check_totals()
            .and_then(|()| self.check_fleet())
            .and_then(|()| self.check_hints());
        reasons.map_err(Impossible)
    }

    /// Why the puzzle has no solution, given that it has none: the plain reason if there is one.
    pub fn why_unsolvable(&self) -> Impossible {
        let after_a_search =
            || Impossible("no placing of the fleet meets all the counts and hints".to_owned());
        self.diagnose().err().unwrap_or_else(after_a_search)
    }

    /// The puzzle with its row and column counts exchanged, if that gives another puzzle.
    pub fn swapped(&self) -> Option<Self> {
        let differs = self.rows.len() == self.columns.len() && self.rows != self.columns;
        differs.then(|| Self {
            rows: self.columns.clone(),
            columns: self.rows.clone(),
            ..self.clone()
        })
    }

    fn check_totals(&self) -> Result<(), String> {
        let total = |counts: &[Option<u32>]| {
            counts
                .iter()
                .flatten()
                .map(|&count| u64::from(count))
                .sum::<u64>()
        };
        let is_whole = |counts: &[Option<u32>]| counts.iter().all(Option::is_some);
        let (rows, columns) = (total(&self.rows), total(&self.columns));
        if is_whole(&self.rows) && is_whole(&self.columns) && rows != columns {
            return Err(format!(
                "the row counts add up to {rows}, but the column counts to {columns}"
            ));
        }
        let fleet: u128 = self
            .fleet
            .iter()
            .zip(1..)
            .map(|(&count, length)| u128::from(count) * length)
            .sum();
        for (name, counts) in [("row", &self.rows), ("column", &self.columns)] {
            let total = u128::from(total(counts));
            if total > fleet || (total < fleet && is_whole(counts)) {
                return Err(format!(
                    "the {name} counts add up to {total}, but the fleet's cells to {fleet}"
                ));
            }
        }
        Ok(())
    }

    fn check_fleet(&self) -> Result<(), String> {
        let (height, width) = (self.size().height(), self.size().width());
        let longest = self.fleet.len();
        if longest > height.max(width) {
            return Err(format!(
                "a ship of length {longest} doesn't fit on a {height}x{width} board"
            ));
        }
        // Grown by a cell to the right and below, ships are disjoint on a board one cell larger.
        let grown: u64 = self
            .fleet
            .iter()
            .zip(2..)
            .map(|(&count, length)| u64::from(count) * length * 2)
            .sum();
        if grown > ((height + 1) * (width + 1)) as u64 {
            return Err(format!(
                "the fleet can't fit on a {height}x{width} board without ships touching"
            ));
        }
        if self
            .lines()
            .all(|(_, count)| count.is_some_and(|count| (count as usize) < longest))
        {
            return Err(format!(
                "no row or column has a count large enough for a ship of length {longest}"
            ));
        }
        Ok(())
    }

    fn check_hints(&self) -> Result<(), String> {
        let implied = implied_cells(&self.hints)?;
        for (line, count) in self.lines() {
            let Some(count) = count else { continue };
            let known = |is_ship| {
                line.cells(self.size())
                    .filter(|&at| implied[at].is_some_and(|it| it.is_ship == is_ship))
                    .count()
            };
            check_line(
                line,
                count as usize,
                line.cells(self.size()).count(),
                known(true),
                known(false),
            )?;
        }
        Ok(())
    }
}

fn check_line(
    line: Line,
    count: usize,
    length: usize,
    ship: usize,
    water: usize,
) -> Result<(), String> {
    if count > length {
        Err(format!(
            "{line} has a count of {count}, but only {}",
            counted(length, "cell")
        ))
    } else if ship > count {
        Err(format!(
            "{line} has a count of {count}, but the hints put {} in it",
            counted(ship, "ship cell")
        ))
    } else if length - water < count {
        Err(format!(
            "{line} has a count of {count}, but the hints leave room for only {}",
            length - water
        ))
    } else {
        Ok(())
    }
}

/// What a cell must be, and the marked cell that says so.
#[derive(Clone, Copy)]
struct Implied {
    is_ship: bool,
    by: Cell,
}

/// What each mark says about its own cell and the cells around it, or the first two that clash.
fn implied_cells(marks: &Grid<Mark>) -> Result<Grid<Option<Implied>>, String> {
    let size = marks.size();
    let describe = |cell: Cell| format!("the {} at {}", marks[cell].noun(), place(cell));
    let mut implied: Grid<Option<Implied>> = Grid::filled(size, None);
    for (by, &mark) in marks.iter().filter(|&(_, &mark)| mark != Mark::Unknown) {
        let mut imply = |cell: Cell, is_ship: bool| match *implied[cell]
            .get_or_insert(Implied { is_ship, by })
        {
            earlier if earlier.is_ship == is_ship => Ok(()),
            earlier => Err(format!(
                "{} clashes with {}",
                describe(earlier.by),
                describe(by)
            )),
        };
        imply(by, mark.is_ship())?;
        let onward = match mark {
            Mark::Part(part) => part
                .inward()
                .map(|(down, right)| size.step(by, down, right)),
            _ => None,
        };
        let onward = onward
            .map(|cell| cell.ok_or_else(|| format!("{} points off the board", describe(by))))
            .transpose()?;
        let shows_all_sides = matches!(mark, Mark::Part(part) if part != Part::Middle);
        for beside in size.around(by).filter(|_| mark.is_ship()) {
            if shows_all_sides || by.steps_to(beside) == 2 {
                imply(beside, Some(beside) == onward)?;
            }
        }
        for beside in onward
            .into_iter()
            .flat_map(|next| size.around(next).filter(move |&at| next.steps_to(at) == 2))
        {
            imply(beside, false)?;
        }
    }
    for (cell, _) in marks
        .iter()
        .filter(|&(_, &mark)| mark == Mark::Part(Part::Middle))
    {
        let is_open = |(down, right)| {
            size.step(cell, down, right)
                .is_some_and(|at| implied[at].is_none_or(|it| it.is_ship))
        };
        let [up, down, left, right] = Part::SIDES.map(is_open);
        if !(up && down || left && right) {
            return Err(format!(
                "{} has no room for the two ends of its ship",
                describe(cell)
            ));
        }
    }
    Ok(implied)
}

#[cfg(test)]
mod tests {
    use super::*;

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
                "the row counts add up to 2, but the column counts to 3",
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
}
