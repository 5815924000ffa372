//! What a half-filled grid meets and breaks at a glance, with no solving.

use itertools::Itertools;

use super::judge::check_rules;
use super::{Line, Mark, Puzzle};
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
    pub fn of(puzzle: &Puzzle, marks: &Grid<Mark>) -> Self {
        let size = puzzle.size();
        let marks = puzzle.fitted(marks);
        let known = Grid::from_fn(size, |cell| match (puzzle.hints[cell], marks[cell]) {
            (Mark::Unknown, Mark::Part(_)) => Mark::Ship,
            (Mark::Unknown, mark) | (mark, _) => mark,
        });
        let flooded = Grid::from_fn(size, |cell| {
            if known[cell] == Mark::Unknown {
                Mark::Water
            } else {
                known[cell]
            }
        });
        let is_solved = check_rules(puzzle, &flooded).is_ok();
        let known = if is_solved { flooded } else { known };
        let drawn = Grid::from_fn(size, |cell| {
            if known[cell] == Mark::Ship {
                draw(&known, cell)
            } else {
                known[cell]
            }
        });
        let mut clashes = size
            .cells()
            .filter(|&cell| clashes_nearby(&known, cell))
            .collect_vec();
        let mut ships = vec![0; puzzle.fleet.len()];
        for run in runs(&drawn) {
            let is_end =
                |cell: &Cell| matches!(drawn[*cell], Mark::Part(part) if part != Part::Middle);
            let is_finished = run.first().is_some_and(is_end) && run.last().is_some_and(is_end);
            match ships.get_mut(run.len() - 1) {
                Some(count) => {
                    *count += u32::from(is_finished && (run.len() > 1 || is_single(drawn[run[0]])))
                }
                None => clashes.extend(run),
            }
        }
        let lines = puzzle
            .lines()
            .map(|(line, count)| tally(&known, line, count))
            .collect();
        Self {
            drawn,
            lines,
            ships,
            clashes: clashes.into_iter().sorted().dedup().collect(),
            is_solved,
        }
    }
}

fn is_single(mark: Mark) -> bool {
    mark == Mark::Part(Part::Single)
}

fn tally(known: &Grid<Mark>, line: Line, count: Option<u32>) -> LineState {
    let Some(count) = count.map(|count| count as usize) else {
        return LineState::Open;
    };
    let ships = line
        .cells(known.size())
        .filter(|&cell| known[cell].is_ship())
        .count();
    let room = line
        .cells(known.size())
        .filter(|&cell| known[cell] != Mark::Water)
        .count();
    match count {
        _ if ships > count || room < count => LineState::Broken,
        _ if ships == count => LineState::Met,
        _ => LineState::Open,
    }
}

/// What lies above, below, left and right. Beyond the edge is water.
fn sides(known: &Grid<Mark>, cell: Cell) -> [Mark; 4] {
    Part::SIDES.map(|(down, right)| {
        known
            .size()
            .step(cell, down, right)
            .map_or(Mark::Water, |at| known[at])
    })
}

fn draw(known: &Grid<Mark>, cell: Cell) -> Mark {
    let sides = sides(known, cell);
    let [up, down, left, right] = sides.map(Mark::is_ship);
    let deciding = match (up || down, left || right) {
        (true, true) => return Mark::Ship,
        (true, false) => &sides[..2],
        (false, true) => &sides[2..],
        (false, false) => &sides[..],
    };
    if deciding.contains(&Mark::Unknown) {
        Mark::Ship
    } else {
        Mark::Part(Part::joining([up, down, left, right]))
    }
}

fn clashes_nearby(known: &Grid<Mark>, cell: Cell) -> bool {
    let touches = || {
        known
            .size()
            .around(cell)
            .any(|at| cell.steps_to(at) == 2 && known[at].is_ship())
    };
    let sides = sides(known, cell);
    let is_spoiled = match known[cell] {
        Mark::Part(Part::Middle) => {
            sides[..2].contains(&Mark::Water) && sides[2..].contains(&Mark::Water)
        }
        Mark::Part(part) => Part::SIDES.into_iter().zip(sides).any(|(side, mark)| {
            if part.inward() == Some(side) {
                mark == Mark::Water
            } else {
                mark.is_ship()
            }
        }),
        _ => false,
    };
    known[cell].is_ship() && (is_spoiled || touches())
}

/// Each straight run of ship cells, from its top-left end.
fn runs(grid: &Grid<Mark>) -> impl Iterator<Item = Vec<Cell>> {
    grid.size()
        .cells()
        .filter(|&cell| grid[cell].is_ship())
        .filter_map(|cell| {
            let [up, down, left, _] = sides(grid, cell).map(Mark::is_ship);
            let onward = |&at: &Cell| {
                grid.size()
                    .step(at, down.into(), (!down).into())
                    .filter(|&to| grid[to].is_ship())
            };
            (!up && !left).then(|| std::iter::successors(Some(cell), onward).collect())
        })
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
        Progress::of(&puzzle, &grid)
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
