//! A partly solved grid, in which each cell is ship, water, or still open.
//!
//! The grid is held twice, by rows and by columns, so that one piece of code serves both. A `line`
//! is an index: the rows from the top, and then the columns from the left. Each line is a few words
//! with a bit for each cell, and a cell's `position` is its bit, from 0 at the left or the top.

use std::ops::Range;
use std::rc::Rc;

use super::kind::Kind;
use super::place::Place;
use super::turns::Turn;
use crate::board::{Cell, Part, Size, ones};
use crate::puzzle::bent::Piece;
use crate::puzzle::line::sides;
use crate::puzzle::{BoardLine, Givens, Mark};
use crate::{Budget, Limit};

/// That a cell is ship, or that it is water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Decision {
    pub cell: Cell,
    pub is_ship: bool,
}

impl Decision {
    pub fn ship(cell: Cell) -> Self {
        Self {
            cell,
            is_ship: true,
        }
    }

    pub fn water(cell: Cell) -> Self {
        Self {
            cell,
            is_ship: false,
        }
    }

    pub fn opposite(self) -> Self {
        Self {
            is_ship: !self.is_ship,
            ..self
        }
    }

    pub fn mark(self) -> Mark {
        if self.is_ship {
            Mark::Ship
        } else {
            Mark::Water
        }
    }
}

/// All the rows, or all the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

/// How the open cells of a line must divide if its count is to be met.
#[derive(Clone, Copy, Default)]
pub(crate) struct Balance {
    /// How many will be ship. Negative if the line has too many ship cells already.
    pub need: i64,
    /// How many will be water. Negative if the line has too little room left.
    pub spare: i64,
}

impl Balance {
    /// For `count`, in cells of which `ship` are ship and `open` are open.
    pub fn new(count: i64, ship: u32, open: u32) -> Self {
        let need = count - i64::from(ship);
        let spare = i64::from(open) - need;
        Self { need, spare }
    }

    pub fn is_broken(self) -> bool {
        self.need < 0 || self.spare < 0
    }
}

/// What is known of one row or column. A cell in neither `ship` nor `open` is water.
#[derive(Clone, Copy)]
pub(crate) struct KnownLine {
    pub ship: u64,
    pub open: u64,
    /// The ship cells that are given as middle pieces.
    pub middles: u64,
    pub count: Option<u32>,
}

impl KnownLine {
    /// The cells that aren't known to be water.
    pub fn may_be_ship(&self) -> u64 {
        self.ship | self.open
    }

    /// `None` if the line has no count.
    pub fn balance(&self) -> Option<Balance> {
        let (ship, open) = (self.ship.count_ones(), self.open.count_ones());
        Some(Balance::new(self.count?.into(), ship, open))
    }
}

/// The bits of `length` cells, from 1 to 64, that begin at position `start`.
pub(crate) fn run_mask(start: usize, length: usize) -> u64 {
    u64::MAX >> (64 - length) << start
}

/// A puzzle, and the cells of it that are decided so far.
#[derive(Clone)]
pub(in crate::puzzle) struct Knowledge<'a> {
    pub givens: &'a Givens,
    /// Once this is spent, every chain of deductions stops short, as if it had stalled. That is
    /// never unsound, but whoever asked must check the budget before taking a stall for a fact.
    pub budget: &'a Budget,
    /// The ticks of this grid and all its copies.
    pub spent: Rc<std::cell::Cell<u64>>,
    /// The rows, and then the columns.
    pub lines: Vec<KnownLine>,
    /// The hints that say which part of a ship a cell is. Every supposition's copy shares them.
    pub pieces: Rc<Vec<(Cell, Piece)>>,
    /// The fleet's types, largest first, and if it has bent ships, the ways to turn each.
    pub kinds: Rc<[Kind]>,
    pub turns: Rc<[Turn]>,
}

impl<'a> Knowledge<'a> {
    pub fn spend(&self, ticks: usize) {
        self.spent.update(|spent| spent + ticks as u64);
    }

    pub fn check_budget(&self) -> Result<(), Limit> {
        self.budget.check_spent(self.spent.get())
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.check_budget().is_err()
    }

    /// Only the hints are known.
    pub fn new(givens: &'a Givens, budget: &'a Budget) -> Self {
        let all_open = |(line, count): (BoardLine, _)| KnownLine {
            ship: 0,
            open: run_mask(0, line.len(givens.size())),
            middles: 0,
            count,
        };
        let mut known = Self {
            givens,
            budget,
            spent: Rc::default(),
            lines: givens.lines().map(all_open).collect(),
            pieces: Rc::default(),
            kinds: Kind::all(givens).into(),
            turns: match givens.bent.is_empty() {
                true => Rc::default(),
                false => Turn::all(givens).into(),
            },
        };
        for (cell, mark) in givens.hinted_cells() {
            known.reveal(cell, mark, givens.piece_at(cell));
        }
        known
    }

    /// Takes `mark`, which isn't [`Mark::Unknown`], as a hint, which may show a `piece`.
    pub fn reveal(&mut self, cell: Cell, mark: Mark, piece: Option<Piece>) {
        let is_ship = mark.is_ship();
        self.set(Decision { cell, is_ship });
        if let Some(piece) = piece {
            Rc::make_mut(&mut self.pieces).push((cell, piece));
        }
        if mark == Mark::Part(Part::Middle) {
            for (line, position) in self.lines_through(cell) {
                self.lines[line].middles |= 1 << position;
            }
        }
    }

    pub fn set(&mut self, decision: Decision) {
        for (line, position) in self.lines_through(decision.cell) {
            self.lines[line].open &= !(1 << position);
            self.lines[line].ship |= u64::from(decision.is_ship) << position;
        }
    }

    pub fn set_all(&mut self, decisions: &[Decision]) {
        for &decision in decisions {
            self.set(decision);
        }
    }

    /// A copy in which `supposed` holds too.
    pub fn supposing(&self, supposed: Decision) -> Self {
        let mut known = self.clone();
        known.set(supposed);
        known
    }

    /// A copy with a ship at `placement`, and water around it.
    pub fn placing(&self, placement: Place) -> Self {
        let mut known = self.clone();
        for decision in self.decisions_to_place(placement) {
            known.set(decision);
        }
        known
    }

    pub fn decisions_to_place(&self, placement: Place) -> impl Iterator<Item = Decision> {
        self.open_cells_near(placement).map(move |cell| Decision {
            cell,
            is_ship: placement.contains(cell),
        })
    }

    /// A copy that knows only these of its decided cells, and the counts of only these lines.
    pub fn only(&self, cells: &[Cell], counted: &[usize]) -> Self {
        let mut known = self.clone();
        for (line, entry) in known.lines.iter_mut().enumerate() {
            entry.ship = 0;
            entry.open = run_mask(0, self.board_line(line).len(self.size()));
            entry.count = None;
        }
        for &line in counted {
            known.lines[line].count = self.lines[line].count;
        }
        for &cell in cells {
            let is_ship = self.is_ship(cell);
            known.set(Decision { cell, is_ship });
        }
        for line in &mut known.lines {
            line.middles &= line.ship;
        }
        known
    }

    pub fn broken_lines(&self) -> impl Iterator<Item = usize> {
        let lines = 0..self.lines.len();
        lines.filter(|&line| self.lines[line].balance().is_some_and(Balance::is_broken))
    }

    pub fn open_count(&self) -> usize {
        let rows = &self.lines[self.lines_of(Axis::Rows)];
        rows.iter().map(|row| row.open.count_ones() as usize).sum()
    }

    pub fn is_complete(&self) -> bool {
        self.lines.iter().all(|line| line.open == 0)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.lines[usize::from(cell.row)].open >> cell.col & 1 == 1
    }

    pub fn is_ship(&self, cell: Cell) -> bool {
        self.lines[usize::from(cell.row)].ship >> cell.col & 1 == 1
    }

    /// Beyond the edge, which is `None`, all is water.
    pub fn is_water(&self, cell: Option<Cell>) -> bool {
        cell.is_none_or(|cell| !self.is_open(cell) && !self.is_ship(cell))
    }

    /// Whether every ship is straight.
    pub fn is_straight(&self) -> bool {
        self.givens.bent.is_empty()
    }

    pub fn has(&self, decision: Decision) -> bool {
        !self.is_open(decision.cell) && self.is_ship(decision.cell) == decision.is_ship
    }

    /// In reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells_where(|row| self.lines[row].open)
    }

    pub fn open_cells_in(&self, line: usize) -> impl Iterator<Item = Cell> + '_ {
        ones(self.lines[line].open).map(move |position| self.cell(line, position))
    }

    /// That the cells of `line` at the positions `ship` are ship, and those at `water` are water.
    pub fn decisions_in(
        &self,
        line: usize,
        ship: u64,
        water: u64,
    ) -> impl Iterator<Item = Decision> {
        ones((ship | water) & self.lines[line].open).map(move |position| Decision {
            cell: self.cell(line, position),
            is_ship: ship >> position & 1 == 1,
        })
    }

    /// The open cells that are on `span` or touch it.
    pub fn open_cells_near(&self, span: Place) -> impl Iterator<Item = Cell> + '_ {
        let size = self.size();
        span.with_ring()
            .filter(move |&cell| size.contains(cell) && self.is_open(cell))
    }

    /// The cells whose bits `of_row` gives, in reading order.
    pub fn cells_where(&self, of_row: impl Fn(usize) -> u64) -> impl Iterator<Item = Cell> {
        self.lines_of(Axis::Rows)
            .flat_map(move |row| ones(of_row(row)).map(move |col| Cell::new(row as u8, col as u8)))
    }

    /// The ship cells that join `cell`, with `cell` itself taken for one. Where that is more than
    /// any ship can be, it may be only some of them.
    pub fn hull_through(&self, cell: Cell) -> Place {
        if self.is_straight() {
            return self.run_through(cell);
        }
        let mut hull = vec![cell];
        let mut visited = 0;
        while let Some(&next) = hull.get(visited) {
            for side in sides(self.size(), next).into_iter().flatten() {
                if self.is_ship(side) && !hull.contains(&side) {
                    hull.push(side);
                }
            }
            visited += 1;
        }
        Place::of(&hull).unwrap_or(Place::single(cell))
    }

    /// The longer of the two runs.
    fn run_through(&self, cell: Cell) -> Place {
        let [across, down] = self.lines_through(cell).map(|(line, position)| {
            let ship = self.lines[line].ship | 1 << position;
            let before = (ship << (63 - position)).leading_ones() as usize - 1;
            let after = (ship >> position).trailing_ones() as usize - 1;
            self.span(line, position - before, before + 1 + after)
        });
        if down.len() > across.len() {
            down
        } else {
            across
        }
    }

    pub fn size(&self) -> Size {
        self.givens.size()
    }

    pub fn lines_of(&self, axis: Axis) -> Range<usize> {
        let height = self.size().height();
        match axis {
            Axis::Rows => 0..height,
            Axis::Columns => height..self.lines.len(),
        }
    }

    pub fn is_row(&self, line: usize) -> bool {
        line < self.size().height()
    }

    /// The row and the column through `cell`, each with the cell's position in it.
    pub fn lines_through(&self, cell: Cell) -> [(usize, usize); 2] {
        let row = usize::from(cell.row);
        let col = usize::from(cell.col);
        [(row, col), (self.size().height() + col, row)]
    }

    /// The axis that `line` is of, and the one whose lines cross it.
    pub fn axes_of(&self, line: usize) -> (Axis, Axis) {
        match self.is_row(line) {
            true => (Axis::Rows, Axis::Columns),
            false => (Axis::Columns, Axis::Rows),
        }
    }

    /// The one or two lines that run alongside `line`.
    pub fn beside(&self, line: usize) -> impl Iterator<Item = usize> + use<> {
        let parallel = self.lines_of(self.axes_of(line).0);
        let both = [line.wrapping_sub(1), line + 1].into_iter();
        both.filter(move |other| parallel.contains(other))
    }

    /// The positions at which a line alongside `line` has one of its `cells`.
    pub fn flanked_by(&self, line: usize, cells: impl Fn(&KnownLine) -> u64) -> u64 {
        self.beside(line)
            .fold(0, |all, other| all | cells(&self.lines[other]))
    }

    pub fn board_line(&self, line: usize) -> BoardLine {
        if self.is_row(line) {
            BoardLine::Row(line as u8)
        } else {
            BoardLine::Column((line - self.size().height()) as u8)
        }
    }

    pub fn cell(&self, line: usize, position: usize) -> Cell {
        self.board_line(line).cell(position)
    }

    /// The `length` cells of `line` that begin at position `start`.
    pub fn span(&self, line: usize, start: usize, length: usize) -> Place {
        Place::run(self.cell(line, start), self.cell(line, start + length - 1))
    }
}
