//! A partly solved grid, a word for each row and each column, and where ships can still lie in it.

use crate::Budget;
use crate::board::{Cell, Part};
use crate::puzzle::{Line, Mark, Puzzle};

/// The positions of the set bits.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

#[derive(Clone, Copy, Default)]
pub(super) struct Strip {
    pub ship: u64,
    pub open: u64,
    middles: u64,
    pub count: Option<u32>,
}

impl Strip {
    /// How many more ship cells it needs, and how many of its open cells will be water. Either is
    /// negative if the count can't be met.
    pub fn balance(&self) -> Option<(i64, i64)> {
        let need = i64::from(self.count?) - i64::from(self.ship.count_ones());
        Some((need, i64::from(self.open.count_ones()) - need))
    }
}

/// Cells in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stretch {
    pub first: Cell,
    pub last: Cell,
}

impl Stretch {
    pub fn len(self) -> usize {
        self.first.steps_to(self.last) + 1
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.col..=self.last.col).map(move |col| Cell::new(row, col))
        })
    }

    /// Its cells and those that touch it, some of which may be off the board.
    pub fn with_ring(self) -> impl Iterator<Item = Cell> {
        let corner = Cell::new(
            self.first.row.saturating_sub(1),
            self.first.col.saturating_sub(1),
        );
        Self {
            first: corner,
            last: Cell::new(self.last.row + 1, self.last.col + 1),
        }
        .cells()
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row <= cell.row)
            & (cell.row <= self.last.row)
            & (self.first.col <= cell.col)
            & (cell.col <= self.last.col)
    }

    /// 0 on it, 1 touching it, and more further off.
    pub fn distance(self, cell: Cell) -> u8 {
        let gap = |at: u8, low: u8, high: u8| low.saturating_sub(at).max(at.saturating_sub(high));
        gap(cell.row, self.first.row, self.last.row).max(gap(
            cell.col,
            self.first.col,
            self.last.col,
        ))
    }
}

#[derive(Clone)]
pub(in crate::puzzle) struct Knowledge<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// Once this is spent, every chain of deductions stops short, as if it had stalled. That is
    /// never unsound, but whoever asked must check the budget before taking a stall for a fact.
    pub(super) budget: &'a Budget,
    /// The rows, and then the columns.
    pub(super) strips: Vec<Strip>,
    pub(super) pieces: std::rc::Rc<Vec<(Cell, Part)>>,
}

/// The state of the fleet. A ship is finished once there is water at both its ends.
pub(super) struct Survey {
    pub finished: Vec<Stretch>,
    /// By length from 1, the ships not yet finished. Negative if the grid has too many.
    pub left: Vec<i64>,
    /// Where those ships can lie, going by their own line.
    pub berths: Berths,
    /// Those of them whose ring of water leaves every other line room for its count.
    pub roomy: Berths,
    /// For each strip, the cells that a finished ship or a roomy berth along it covers.
    pub covered: Vec<u64>,
}

impl Survey {
    pub fn longest_left(&self) -> usize {
        self.left
            .iter()
            .rposition(|&left| left > 0)
            .map_or(0, |index| index + 1)
    }

    pub fn left_of(&self, length: usize) -> i64 {
        self.left.get(length - 1).copied().unwrap_or(0)
    }
}

/// Places for ships, by length and then strip by strip.
pub(super) struct Berths {
    pub all: Vec<Stretch>,
    /// Where each length ends in `all`, from length 0.
    ends: Vec<usize>,
}

impl Berths {
    fn new() -> Self {
        Self {
            all: Vec::with_capacity(256),
            ends: vec![0],
        }
    }

    pub fn of(&self, length: usize) -> &[Stretch] {
        self.ends
            .get(length)
            .map_or(&[], |&end| &self.all[self.ends[length - 1]..end])
    }

    pub fn through(&self, cell: Cell) -> Vec<Stretch> {
        self.all
            .iter()
            .copied()
            .filter(|berth| berth.contains(cell))
            .collect()
    }
}

impl<'a> Knowledge<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        let strip = |(line, count): (Line, _)| Strip {
            open: u64::MAX >> (64 - line.cells(puzzle.size()).count()),
            count,
            ..Strip::default()
        };
        let mut known = Self {
            puzzle,
            budget,
            strips: puzzle.lines().map(strip).collect(),
            pieces: Default::default(),
        };
        puzzle
            .hints()
            .iter()
            .for_each(|(cell, &mark)| known.reveal(cell, mark));
        known
    }

    /// Takes `mark` as a hint.
    pub fn reveal(&mut self, cell: Cell, mark: Mark) {
        if mark != Mark::Unknown {
            self.set(cell, mark.is_ship());
        }
        if let Mark::Part(part) = mark {
            std::rc::Rc::make_mut(&mut self.pieces).push((cell, part));
            for (strip, place) in self.crossing(cell) {
                self.strips[strip].middles |= u64::from(part == Part::Middle) << place;
            }
        }
    }

    pub(super) fn set(&mut self, cell: Cell, is_ship: bool) {
        for (strip, place) in self.crossing(cell) {
            self.strips[strip].open &= !(1 << place);
            self.strips[strip].ship |= u64::from(is_ship) << place;
        }
    }

    pub fn is_complete(&self) -> bool {
        self.strips.iter().all(|strip| strip.open == 0)
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells_where(|row| self.strips[row].open)
    }

    /// The cells whose bits `of_row` gives.
    pub(super) fn cells_where(&self, of_row: impl Fn(usize) -> u64) -> impl Iterator<Item = Cell> {
        (0..self.height())
            .flat_map(move |row| bits(of_row(row)).map(move |col| Cell::new(row as u8, col as u8)))
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.strips[usize::from(cell.row)].open >> cell.col & 1 == 1
    }

    pub(super) fn is_ship(&self, cell: Cell) -> bool {
        self.strips[usize::from(cell.row)].ship >> cell.col & 1 == 1
    }

    pub(super) fn height(&self) -> usize {
        self.puzzle.size().height()
    }

    /// The row and the column through `cell`, each with the cell's place in it.
    pub(super) fn crossing(&self, cell: Cell) -> [(usize, usize); 2] {
        let (row, col) = (usize::from(cell.row), usize::from(cell.col));
        [(row, col), (self.height() + col, row)]
    }

    pub(super) fn line(&self, strip: usize) -> Line {
        strip
            .checked_sub(self.height())
            .map_or(Line::Row(strip as u8), |col| Line::Column(col as u8))
    }

    pub(super) fn cell(&self, strip: usize, place: usize) -> Cell {
        match self.line(strip) {
            Line::Row(row) => Cell::new(row, place as u8),
            Line::Column(col) => Cell::new(place as u8, col),
        }
    }

    /// The strips on either side.
    pub(super) fn beside(&self, strip: usize) -> impl Iterator<Item = usize> + use<> {
        let same_way = if strip < self.height() {
            0..self.height()
        } else {
            self.height()..self.strips.len()
        };
        [strip.wrapping_sub(1), strip + 1]
            .into_iter()
            .filter(move |other| same_way.contains(other))
    }

    /// The longest run of ship cells through `cell`, with `cell` itself taken for one.
    pub(super) fn run_through(&self, cell: Cell) -> Stretch {
        let [across, down] = self.crossing(cell).map(|(strip, place)| {
            let ship = self.strips[strip].ship | 1 << place;
            let (before, after) = (
                (ship << (63 - place)).leading_ones() as usize,
                (ship >> place).trailing_ones() as usize,
            );
            Stretch {
                first: self.cell(strip, place + 1 - before),
                last: self.cell(strip, place + after - 1),
            }
        });
        if down.len() > across.len() {
            down
        } else {
            across
        }
    }

    pub(super) fn survey(&self) -> Survey {
        let left = self
            .puzzle
            .fleet()
            .iter()
            .map(|&count| i64::from(count))
            .collect();
        let mut survey = Survey {
            finished: Vec::new(),
            left,
            berths: Berths::new(),
            roomy: Berths::new(),
            covered: vec![0; self.strips.len()],
        };
        let stretch = |strip, start: usize, length: usize| Stretch {
            first: self.cell(strip, start),
            last: self.cell(strip, start + length - 1),
        };
        let alongside = |strip, part: fn(&Strip) -> u64| {
            self.beside(strip)
                .fold(0, |all, other| all | part(&self.strips[other]))
        };
        for (index, strip) in self.strips.iter().enumerate() {
            let dry = strip.ship | strip.open;
            for start in bits(strip.ship & !(dry << 1)) {
                let length = (strip.ship >> start).trailing_ones() as usize;
                let is_lone = || {
                    index < self.height()
                        && alongside(index, |it| it.ship | it.open) >> start & 1 == 0
                };
                if length == (dry >> start).trailing_ones() as usize && (length > 1 || is_lone()) {
                    survey.finished.push(stretch(index, start, length));
                    survey.left.resize(survey.left.len().max(length), 0);
                    survey.left[length - 1] -= 1;
                    survey.covered[index] |= u64::MAX >> (64 - length) << start;
                }
            }
        }
        // For each strip, the cells that a new ship may use, and where the current length can start.
        let usable = |(index, strip): (usize, &Strip)| {
            (strip.ship | strip.open) & !survey.covered[index] & !alongside(index, |it| it.ship)
        };
        let mut fitting: Vec<_> = self
            .strips
            .iter()
            .enumerate()
            .map(usable)
            .zip(&self.strips)
            .map(|(usable, strip)| (usable, usable & !(strip.ship >> 1) & !strip.middles))
            .collect();
        let spare: Vec<u32> = self
            .strips
            .iter()
            .map(|strip| {
                strip
                    .balance()
                    .map_or(u32::MAX, |(_, spare)| spare.max(0) as u32)
            })
            .collect();
        let pinched = self.pinched(&spare);
        for length in 1..=survey.longest_left().min(64) {
            let is_wanted = survey.left[length - 1] > 0;
            for (index, (strip, (usable, starts))) in
                self.strips.iter().zip(&mut fitting).enumerate()
            {
                if is_wanted && (length > 1 || index < self.height()) {
                    let need = strip.balance().map_or(i64::MAX, |(need, _)| need);
                    for start in bits(*starts & !(strip.ship << 1) & !strip.middles) {
                        let hull = u64::MAX >> (64 - length) << start;
                        if need < length as i64
                            && need < i64::from((hull & strip.open).count_ones())
                        {
                            continue;
                        }
                        let (berth, ends) = (
                            stretch(index, start, length),
                            (hull << 1 | hull >> 1) & !hull,
                        );
                        survey.berths.all.push(berth);
                        let can_spare = |strip: usize, cells: u64| {
                            spare[strip] as usize >= length + 2
                                || (cells & self.strips[strip].open).count_ones() <= spare[strip]
                        };
                        if (hull & pinched[index][0]) | (ends & pinched[index][1]) == 0
                            && can_spare(index, ends)
                            && self
                                .beside(index)
                                .all(|other| can_spare(other, hull | ends))
                        {
                            survey.roomy.all.push(berth);
                            survey.covered[index] |= hull;
                        }
                    }
                }
                *starts = *usable & (*starts >> 1);
            }
            [&mut survey.berths, &mut survey.roomy]
                .into_iter()
                .for_each(|berths| berths.ends.push(berths.all.len()));
        }
        survey
    }

    /// For each strip, the places where the crossing strip can't spare the water beside a hull, and
    /// where it can't spare the water at the end of one.
    fn pinched(&self, spare: &[u32]) -> Vec<[u64; 2]> {
        let mut pinched = vec![[0; 2]; self.strips.len()];
        for (index, strip) in self.strips.iter().enumerate() {
            let (before, at, after) = (strip.open << 1, strip.open, strip.open >> 1);
            let too_many = match spare[index] {
                0 => [before | after, before | at | after],
                1 => [before & after, before & after | at & (before | after)],
                2 => [0, before & at & after],
                _ => continue,
            };
            let (crossing, place) = if index < self.height() {
                (self.height()..self.strips.len(), index)
            } else {
                (0..self.height(), index - self.height())
            };
            for (kind, places) in too_many.into_iter().enumerate() {
                bits(places)
                    .take_while(|&along| along < crossing.len())
                    .for_each(|along| pinched[crossing.start + along][kind] |= 1 << place);
            }
        }
        pinched
    }
}
