//! What a half-filled grid meets and breaks at a glance, with no solving.

use itertools::Itertools;

use super::bent::BentShips;
use super::givens::Givens;
use super::judge::{check_rules, runs};
use super::line::{BoardLine, diagonals, sides};
use super::mark::Mark;
use super::solitaire::Puzzle;
use crate::board::{Cell, Grid, Part};

/// How a row or a column stands against its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineState {
    /// It needs more ship cells, and has room for them; or it has no count.
    Open,
    /// It has as many ship cells as its count.
    Met,
    /// It has too many, or too little room.
    Broken,
}

/// What a half-filled grid meets and breaks at a glance, with no solving.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The grid, with each ship cell drawn as the part that its neighbours make it.
    pub drawn: Grid<Mark>,
    /// The rows and then the columns.
    pub lines: Vec<LineState>,
    /// How many finished ships there are of each length, from 1.
    pub ships: Vec<u32>,
    /// Ship cells that touch another ship, spoil a given part, or make a ship that the fleet lacks.
    pub clashes: Vec<Cell>,
    /// The ships are all in place, whether or not the water is marked.
    pub is_solved: bool,
}

impl Progress {
    /// How far `marks` have got with `puzzle`.
    pub fn of(puzzle: &Puzzle, marks: &Grid<Mark>) -> Result<Self, BentShips> {
        let givens = &puzzle.straight()?.givens;
        let size = givens.size();
        let marked = hints_and_marks(givens, marks);
        let flooded = Grid::from_fn(size, |cell| match marked[cell] {
            Mark::Unknown => Mark::Water,
            mark => mark,
        });
        let is_solved = check_rules(givens, &flooded).is_ok();
        let known = if is_solved { flooded } else { marked };
        let drawn = Grid::from_fn(size, |cell| match known[cell] {
            Mark::Ship => shape_of(&known, cell),
            mark => mark,
        });

        let mut clashes = size
            .cells()
            .filter(|&cell| touches_at_a_corner(&known, cell) || is_spoiled_part(&known, cell))
            .collect_vec();
        let mut ships = vec![0; givens.fleet.len()];
        for run in runs(&drawn) {
            if run.len() > ships.len() {
                clashes.extend(run);
            } else if is_finished(&drawn, &run) {
                ships[run.len() - 1] += 1;
            }
        }
        clashes.sort_unstable();
        clashes.dedup();

        let lines = givens
            .lines()
            .map(|(line, count)| line_state(&known, line, count))
            .collect();
        Ok(Self {
            drawn,
            lines,
            ships,
            clashes,
            is_solved,
        })
    }
}

/// A hint outranks a mark. A part that a person drew counts only as a ship cell, so every part in
/// the result is a given one.
fn hints_and_marks(givens: &Givens, marks: &Grid<Mark>) -> Grid<Mark> {
    let marks = givens.fitted(marks);
    Grid::from_fn(givens.size(), |cell| {
        match (givens.hints[cell], marks[cell]) {
            (Mark::Unknown, Mark::Part(_)) => Mark::Ship,
            (Mark::Unknown, mark) => mark,
            (hint, _) => hint,
        }
    })
}

fn line_state(known: &Grid<Mark>, line: BoardLine, count: Option<u32>) -> LineState {
    let Some(count) = count.map(|count| count as usize) else {
        return LineState::Open;
    };
    let marks = line.cells(known.size()).map(|cell| known[cell]);
    let ship = marks.clone().filter(|mark| mark.is_ship()).count();
    let room = marks.filter(|&mark| mark != Mark::Water).count();
    if ship > count || room < count {
        LineState::Broken
    } else if ship == count {
        LineState::Met
    } else {
        LineState::Open
    }
}

/// What lies above, below, left and right. Beyond the edge is water.
fn marks_beside(known: &Grid<Mark>, cell: Cell) -> [Mark; 4] {
    sides(known.size(), cell).map(|side| side.map_or(Mark::Water, |side| known[side]))
}

/// The part that a ship cell's neighbours make it, or [`Mark::Ship`] if they don't settle that.
fn shape_of(known: &Grid<Mark>, cell: Cell) -> Mark {
    let sides = marks_beside(known, cell);
    let [up, down, left, right] = sides;
    let lies_down = up.is_ship() || down.is_ship();
    let lies_across = left.is_ship() || right.is_ship();
    let is_settled = match (lies_down, lies_across) {
        (true, true) => false,
        (true, false) => ![up, down].contains(&Mark::Unknown),
        (false, true) => ![left, right].contains(&Mark::Unknown),
        (false, false) => !sides.contains(&Mark::Unknown),
    };
    if is_settled {
        Mark::Part(Part::joining(sides.map(Mark::is_ship)))
    } else {
        Mark::Ship
    }
}

fn touches_at_a_corner(known: &Grid<Mark>, cell: Cell) -> bool {
    known[cell].is_ship() && diagonals(known.size(), cell).any(|corner| known[corner].is_ship())
}

/// Whether `cell` is a given part that the cells beside it go against.
fn is_spoiled_part(known: &Grid<Mark>, cell: Cell) -> bool {
    let Mark::Part(part) = known[cell] else {
        return false;
    };
    let sides = marks_beside(known, cell);
    if part == Part::Middle {
        let [up, down, left, right] = sides;
        return [up, down].contains(&Mark::Water) && [left, right].contains(&Mark::Water);
    }
    Part::SIDES.into_iter().zip(sides).any(|(step, side)| {
        if part.inward() == Some(step) {
            side == Mark::Water
        } else {
            side.is_ship()
        }
    })
}

/// Whether `run` is drawn as a whole ship: a submarine, or with an end at each end.
fn is_finished(drawn: &Grid<Mark>, run: &[Cell]) -> bool {
    let is_end = |cell: Cell| matches!(drawn[cell], Mark::Part(part) if part != Part::Middle);
    match *run {
        [] => false,
        [only] => drawn[only] == Mark::Part(Part::Single),
        [first, .., last] => is_end(first) && is_end(last),
    }
}

#[cfg(test)]
mod tests {
    use super::LineState::*;
    use super::*;
    use crate::puzzle::{Alphabet, GridReader};

    fn progress(grid: &str) -> Progress {
        let puzzle: Puzzle = "201\n1110\n11\n<000\n0000\n0000".parse().unwrap();
        let grid = GridReader::new(grid.replace('/', "\n").as_bytes())
            .read(puzzle.size())
            .unwrap()
            .unwrap();
        Progress::of(&puzzle, &grid).unwrap()
    }

    #[test]
    fn a_ship_counts_and_takes_its_shape_once_both_ends_are_closed() {
        assert_eq!(progress("0*00/0000/0000").ships, [0, 0]);
        let closed = progress("0*.0/0000/0000");
        assert_eq!(Alphabet::Symbols.write(&closed.drawn), "<>.0\n0000\n0000\n");
        assert_eq!((closed.ships, closed.is_solved), (vec![0, 1], false));
        assert_eq!(closed.lines, [Met, Met, Open, Met, Met, Open, Met]);
    }

    #[test]
    fn shows_what_is_broken() {
        let touching = progress("0*00/00*0/....");
        assert_eq!(touching.clashes, [Cell::new(0, 1), Cell::new(1, 2)]);
        assert_eq!(touching.lines[..3], [Met, Broken, Broken]);
        assert_eq!(progress("0.00/0000/0000").clashes, [Cell::new(0, 0)]);
        assert_eq!(progress("0**0/0000/0000").clashes.len(), 3);
    }

    #[test]
    fn the_water_need_not_be_marked() {
        let solved = progress("0*00/0000/00*0");
        assert_eq!((solved.is_solved, solved.ships), (true, vec![1, 1]));
    }
}
