//! What a half-filled grid meets and breaks at a glance, with no solving.

use itertools::Itertools;

use super::bent::{Corner, Piece};
use super::givens::Givens;
use super::judge::{check_rules, touching_cells};
use super::line::{BoardLine, hulls, sides};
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
    /// How many finished straight ships there are of each length, from 1.
    pub ships: Vec<u32>,
    /// The same for each of [`Puzzle::bent_ships`].
    pub bent_ships: Vec<u32>,
    /// Ship cells that touch another ship, spoil a given part, or make a ship that the fleet lacks.
    pub clashes: Vec<Cell>,
    /// The ships are all in place, whether or not the water is marked.
    pub is_solved: bool,
}

impl Progress {
    /// How far `marks` have got with `puzzle`.
    pub fn of(puzzle: &Puzzle, marks: &Grid<Mark>) -> Self {
        let givens = &puzzle.givens;
        let size = givens.size();
        let marked = hints_and_marks(givens, marks);
        let flooded = Grid::from_fn(size, |cell| match marked[cell] {
            Mark::Unknown => Mark::Water,
            mark => mark,
        });
        let is_solved = check_rules(givens, &flooded).is_ok();
        let known = if is_solved { flooded } else { marked };
        let drawn = Grid::from_fn(size, |cell| match known[cell] {
            Mark::Ship => shape_of(givens, &known, cell),
            mark => mark,
        });

        let spoiled = size
            .cells()
            .filter(|&cell| is_spoiled_piece(givens, &known, cell));
        let mut clashes = spoiled
            .chain(touching_cells(givens, &known).flatten())
            .collect_vec();
        let areas = givens.bent.ships.iter().map(|it| it.shape.area());
        let largest = areas.fold(givens.fleet.len(), usize::max);
        let mut ships = vec![0; givens.fleet.len() + givens.bent.ships.len()];
        for hull in hulls(&drawn) {
            let is_closed = hull.iter().all(|&cell| is_settled(givens, &known, cell));
            let kind = is_closed
                .then(|| givens.ship_on(&hull))
                .flatten()
                .map(|it| it.kind);
            match kind.and_then(|kind| ships.get_mut(kind)) {
                Some(found) => *found += 1,
                None if is_closed || hull.len() > largest => clashes.extend(hull),
                None => {}
            }
        }
        clashes.sort_unstable();
        clashes.dedup();

        let lines = givens
            .lines()
            .map(|(line, count)| line_state(&known, line, count))
            .collect();
        Self {
            drawn,
            lines,
            bent_ships: ships.split_off(givens.fleet.len()),
            ships,
            clashes,
            is_solved,
        }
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

/// Whether it is known on which sides the ship at `cell` goes on.
fn is_settled(givens: &Givens, known: &Grid<Mark>, cell: Cell) -> bool {
    let sides = marks_beside(known, cell);
    let [up, down, left, right] = sides;
    let joints = givens.piece_at(cell).and_then(Piece::joints);
    let may_go_on = match (
        up.is_ship() || down.is_ship(),
        left.is_ship() || right.is_ship(),
    ) {
        _ if joints.is_some() || !givens.bent.is_empty() => joints.unwrap_or([true; 4]),
        (true, true) => return false,
        (lies_down, lies_across) => [!lies_across, !lies_across, !lies_down, !lies_down],
    };
    !sides
        .into_iter()
        .zip(may_go_on)
        .any(|it| it == (Mark::Unknown, true))
}

/// The part that a ship cell's neighbours make it, or [`Mark::Ship`] if it is a bend or they don't
/// settle that.
fn shape_of(givens: &Givens, known: &Grid<Mark>, cell: Cell) -> Mark {
    let joints = marks_beside(known, cell).map(Mark::is_ship);
    if is_settled(givens, known, cell) && Corner::of(joints).is_none() {
        Mark::Part(Part::joining(joints))
    } else {
        Mark::Ship
    }
}

/// Whether `cell` is a given piece that the cells beside it go against.
fn is_spoiled_piece(givens: &Givens, known: &Grid<Mark>, cell: Cell) -> bool {
    let Some(piece) = givens.piece_at(cell) else {
        return false;
    };
    let sides = marks_beside(known, cell);
    let Some(joints) = piece.joints() else {
        let [up, down, left, right] = sides;
        return [up, down].contains(&Mark::Water) && [left, right].contains(&Mark::Water);
    };
    let goes_against =
        |(side, is_joined): (Mark, bool)| side != Mark::Unknown && side.is_ship() != is_joined;
    sides.into_iter().zip(joints).any(goes_against)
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
    fn a_bent_ship_counts_once_it_is_closed_and_clashes_if_the_fleet_lacks_its_shape() {
        let puzzle: Puzzle = "????\n????\n1 **/*.\nF000\n0000\n0000\n0000"
            .parse()
            .unwrap();
        let progress = |grid: &str| {
            let grid = grid.replace('/', "\n");
            let marks = GridReader::new(grid.as_bytes()).read_for(&puzzle).unwrap();
            let found = Progress::of(&puzzle, &marks.unwrap());
            (found.bent_ships[0], found.clashes.len())
        };
        assert_eq!(progress("F*00/*000/0000/0000"), (0, 0));
        assert_eq!(progress("F*.0/*.00/.000/0000"), (1, 0));
        assert_eq!(progress("F*.0/**.0/..00/0000"), (0, 4));
        assert_eq!(progress("F*.0/*.*0/.000/0000"), (1, 2));
        assert_eq!(progress("F.00/0000/0000/0000"), (0, 1));
    }

    #[test]
    fn the_water_need_not_be_marked() {
        let solved = progress("0*00/0000/00*0");
        assert_eq!((solved.is_solved, solved.ships), (true, vec![1, 1]));
    }
}
