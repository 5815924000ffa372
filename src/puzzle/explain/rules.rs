//! The techniques short of supposing. Each is sound in any state, whatever has been applied before,
//! which is what lets a chain be shortened by leaving steps out.

use std::cell::LazyCell;

use itertools::Itertools;

use super::Grade;
use super::knowledge::{Knowledge, Stretch, Survey, bits};
use crate::board::{Cell, Part};

/// A technique, and where it is applied. A `usize` is a strip unless it is named a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Count(usize),
    Piece(Cell, Part),
    Corners(Cell),
    TooLong(Cell),
    UsedUp(Cell),
    OnlyPlace { length: usize },
    NoRoom(usize),
    Through(Cell),
    Overlap { length: usize },
    Crowding(usize),
    Total { of_rows: bool },
}

/// Each cell, and whether it is a ship.
pub(super) type Decisions = Vec<(Cell, bool)>;

pub(super) struct Finding {
    pub rule: Rule,
    /// `None` for a contradiction.
    pub decides: Option<Decisions>,
}

impl Knowledge<'_> {
    /// Applies the techniques up to `grade` for as long as they decide anything.
    pub fn advance(&mut self, grade: Grade) {
        while let Some(Finding {
            decides: Some(decisions),
            ..
        }) = self.next_finding(grade)
        {
            self.accept(&decisions);
        }
    }

    pub(super) fn accept(&mut self, decisions: &Decisions) {
        decisions
            .iter()
            .for_each(|&(cell, is_ship)| self.set(cell, is_ship));
    }

    /// The easiest deduction or contradiction, by techniques up to `grade`.
    pub(super) fn next_finding(&self, grade: Grade) -> Option<Finding> {
        self.budget.check().ok()?;
        let survey = LazyCell::new(|| self.survey());
        let fires = |rule: Rule| {
            let decides = self.deduce(rule, || &survey);
            decides
                .as_ref()
                .is_none_or(|decisions| !decisions.is_empty())
                .then_some(Finding { rule, decides })
        };
        let (strips, dry) = (0..self.strips.len(), |row: usize| {
            self.strips[row].ship | self.strips[row].open
        });
        let is_broken = |&strip: &usize| {
            self.strips[strip]
                .balance()
                .is_some_and(|(need, spare)| need < 0 || spare < 0)
        };
        let at_corners = |row: usize| {
            self.strips[row].ship
                & self
                    .beside(row)
                    .fold(0, |all, other| all | dry(other) << 1 | dry(other) >> 1)
        };
        let easy = None
            .or_else(|| {
                strips
                    .clone()
                    .filter(is_broken)
                    .map(Rule::Count)
                    .find_map(fires)
            })
            .or_else(|| {
                self.pieces
                    .iter()
                    .map(|&(cell, part)| Rule::Piece(cell, part))
                    .find_map(fires)
            })
            .or_else(|| strips.clone().map(Rule::Count).find_map(fires))
            .or_else(|| {
                self.cells_where(at_corners)
                    .map(Rule::Corners)
                    .find_map(fires)
            });
        if easy.is_some() || grade == Grade::Easy {
            return easy;
        }
        let lengths = (1..=survey.left.len()).rev();
        let is_unfinished = |&cell: &Cell| {
            self.run_through(cell).first == cell
                && !survey.finished.iter().any(|ship| ship.first == cell)
        };
        let unfinished = self
            .cells_where(|row| self.strips[row].ship)
            .filter(is_unfinished)
            .collect_vec();
        let medium = None
            .or_else(|| {
                lengths
                    .clone()
                    .map(|length| Rule::OnlyPlace { length })
                    .find_map(fires)
            })
            .or_else(|| {
                unfinished
                    .iter()
                    .flat_map(|&cell| [Rule::TooLong(cell), Rule::UsedUp(cell)])
                    .find_map(fires)
            });
        if medium.is_some() || grade == Grade::Medium {
            return medium;
        }
        None.or_else(|| {
            [true, false]
                .into_iter()
                .map(|of_rows| Rule::Total { of_rows })
                .find_map(fires)
        })
        .or_else(|| strips.map(Rule::Crowding).find_map(fires))
        .or_else(|| (0..self.height()).map(Rule::NoRoom).find_map(fires))
        .or_else(|| {
            lengths
                .map(|length| Rule::Overlap { length })
                .find_map(fires)
        })
        .or_else(|| unfinished.into_iter().map(Rule::Through).find_map(fires))
    }

    /// The open cells that `rule` decides, or `None` if it shows a contradiction.
    pub(super) fn deduce<'s>(
        &self,
        rule: Rule,
        survey: impl FnOnce() -> &'s Survey,
    ) -> Option<Decisions> {
        match rule {
            Rule::TooLong(cell)
            | Rule::UsedUp(cell)
            | Rule::Through(cell)
            | Rule::Corners(cell)
                if !self.is_ship(cell) =>
            {
                Some(Vec::new())
            }
            Rule::Count(strip) => self.fill(self.strips[strip].balance(), || {
                bits(self.strips[strip].open)
                    .map(|place| self.cell(strip, place))
                    .collect()
            }),
            Rule::Total { of_rows } => {
                let open = |strip: usize| {
                    bits(self.strips[strip].open).map(move |place| self.cell(strip, place))
                };
                self.fill(self.uncounted_balance(of_rows), || {
                    self.uncounted(of_rows).flat_map(open).collect()
                })
            }
            Rule::Piece(cell, part) => self.piece(cell, part),
            Rule::Corners(cell) => {
                let corners = |at: Cell| {
                    self.puzzle
                        .size()
                        .around(at)
                        .filter(move |&other| at.steps_to(other) == 2)
                };
                self.decide(
                    self.run_through(cell)
                        .cells()
                        .flat_map(corners)
                        .map(|corner| (corner, false)),
                )
            }
            Rule::TooLong(cell) => self.too_long(cell, survey()),
            Rule::UsedUp(cell) => self.used_up(cell, survey()),
            Rule::OnlyPlace { length } => {
                let survey = survey();
                let (berths, left) = (
                    survey.berths.of(length),
                    usize::try_from(survey.left_of(length)).ok()?,
                );
                if berths.len().checked_sub(left)? > 0 {
                    Some(Vec::new())
                } else {
                    self.agreed(berths, left)
                }
            }
            Rule::Overlap { length } => {
                let survey = survey();
                let (berths, left) = (
                    survey.roomy.of(length),
                    survey.left_of(length).max(0) as usize,
                );
                if side_by_side(berths).take(left).count() < left {
                    None
                } else {
                    self.agreed(berths, left)
                }
            }
            Rule::Through(cell) => {
                let survey = survey();
                let is_finished = survey.finished.iter().any(|ship| ship.distance(cell) == 0);
                self.agreed(&survey.roomy.through(cell), usize::from(!is_finished))
            }
            Rule::NoRoom(row) => {
                let (covered, strip) = (&survey().covered, &self.strips[row]);
                let bare = bits((strip.ship | strip.open) & !covered[row])
                    .filter(|&col| covered[self.height() + col] >> row & 1 == 0);
                self.decide(bare.map(|col| (self.cell(row, col), false)))
            }
            Rule::Crowding(strip) => {
                let own = &self.strips[strip];
                let Some((_, 1)) = own.balance() else {
                    return Some(Vec::new());
                };
                let between = |other: usize| {
                    bits(own.open << 1 & own.open >> 1 & self.strips[other].open)
                        .map(move |place| (self.cell(other, place), false))
                };
                Some(self.beside(strip).flat_map(between).collect())
            }
        }
    }

    /// Keeps what is new in `claims`. `None` if one goes against the grid or against another.
    fn decide(&self, claims: impl IntoIterator<Item = (Cell, bool)>) -> Option<Decisions> {
        let mut decisions = Decisions::new();
        for (cell, is_ship) in claims {
            let known = if self.is_open(cell) {
                decisions.iter().find(|it| it.0 == cell).map(|it| it.1)
            } else {
                Some(self.is_ship(cell))
            };
            match known {
                None => decisions.push((cell, is_ship)),
                Some(known) => (known == is_ship).then_some(())?,
            }
        }
        decisions.sort_unstable();
        Some(decisions)
    }

    /// All the `open` cells are water if none is needed, and ship if none can be spared.
    fn fill(
        &self,
        balance: Option<(i64, i64)>,
        open: impl FnOnce() -> Vec<Cell>,
    ) -> Option<Decisions> {
        match balance {
            Some((need, spare)) if need < 0 || spare < 0 => None,
            Some((0, spare @ 1..) | (1.., spare @ 0)) => {
                Some(open().into_iter().map(|cell| (cell, spare == 0)).collect())
            }
            _ => Some(Vec::new()),
        }
    }

    pub(super) fn uncounted(&self, of_rows: bool) -> impl Iterator<Item = usize> + '_ {
        let strips = if of_rows {
            0..self.height()
        } else {
            self.height()..self.strips.len()
        };
        strips.filter(|&strip| self.strips[strip].count.is_none())
    }

    /// What the fleet leaves for the rows, or the columns, that have no count.
    pub(super) fn uncounted_total(&self, of_rows: bool) -> i64 {
        let given = if of_rows {
            self.puzzle.rows()
        } else {
            self.puzzle.columns()
        };
        let fleet: i64 = self
            .puzzle
            .fleet()
            .iter()
            .zip(1..)
            .map(|(&count, length)| i64::from(count) * length)
            .sum();
        fleet
            - given
                .iter()
                .flatten()
                .map(|&count| i64::from(count))
                .sum::<i64>()
    }

    fn uncounted_balance(&self, of_rows: bool) -> Option<(i64, i64)> {
        let cells = self.uncounted(of_rows).map(|strip| {
            (
                self.strips[strip].ship.count_ones(),
                self.strips[strip].open.count_ones(),
            )
        });
        let (ship, open) = cells.reduce(|all, one| (all.0 + one.0, all.1 + one.1))?;
        let need = self.uncounted_total(of_rows) - i64::from(ship);
        Some((need, i64::from(open) - need))
    }

    fn piece(&self, cell: Cell, part: Part) -> Option<Decisions> {
        let sides = Part::SIDES.map(|(down, right)| self.puzzle.size().step(cell, down, right));
        let continues = if part == Part::Middle {
            let is = |side: usize, is_ship: bool| {
                sides[side].map_or(!is_ship, |at| {
                    !self.is_open(at) && self.is_ship(at) == is_ship
                })
            };
            let is_down = is(0, true) || is(1, true) || is(2, false) || is(3, false);
            let is_across = is(2, true) || is(3, true) || is(0, false) || is(1, false);
            if !is_down && !is_across {
                return Some(Vec::new());
            }
            [is_down, is_down, !is_down, !is_down]
        } else {
            Part::SIDES.map(|side| part.inward() == Some(side))
        };
        let claims = sides.into_iter().zip(continues);
        claims
            .clone()
            .all(|(side, continues)| side.is_some() || !continues)
            .then_some(())?;
        self.decide(claims.filter_map(|(side, continues)| Some((side?, continues))))
    }

    /// The open cells by which the run through `cell` could grow.
    fn ways_to_grow(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let Stretch { first, last } = self.run_through(cell);
        let (may_go_down, may_go_across) = (first.col == last.col, first.row == last.row);
        let ends = [
            (first, may_go_down),
            (last, may_go_down),
            (first, may_go_across),
            (last, may_go_across),
        ];
        let beyond = ends
            .into_iter()
            .zip(Part::SIDES)
            .filter(|((_, may), _)| *may);
        beyond
            .filter_map(|((end, _), (down, right))| self.puzzle.size().step(end, down, right))
            .filter(|&at| self.is_open(at))
    }

    fn too_long(&self, cell: Cell, survey: &Survey) -> Option<Decisions> {
        let run = self.run_through(cell);
        (survey.finished.contains(&run) || run.len() <= survey.longest_left()).then_some(())?;
        self.decide(
            self.ways_to_grow(cell)
                .filter(|&at| self.run_through(at).len() > survey.longest_left())
                .map(|at| (at, false)),
        )
    }

    fn used_up(&self, cell: Cell, survey: &Survey) -> Option<Decisions> {
        let only_way = self
            .ways_to_grow(cell)
            .exactly_one()
            .ok()
            .filter(|_| survey.left_of(self.run_through(cell).len()) <= 0);
        Some(only_way.map(|at| (at, true)).into_iter().collect())
    }

    /// What holds whichever `wanted` of `berths` are used: what fewer than `wanted` of them deny.
    pub(super) fn agreed(&self, berths: &[Stretch], wanted: usize) -> Option<Decisions> {
        let mut claims = Vec::new();
        // Any such cell is on or beside one of any `wanted` of the berths.
        for berth in berths.get(..wanted)? {
            let size = self.puzzle.size();
            for cell in berth
                .with_ring()
                .filter(|&cell| size.contains(cell) && self.is_open(cell))
            {
                let distance = berth.distance(cell);
                if berths
                    .iter()
                    .rev()
                    .filter(|other| other.distance(cell) != distance)
                    .nth(wanted - 1)
                    .is_none()
                {
                    claims.push((cell, distance == 0));
                }
            }
        }
        self.decide(claims)
    }
}

/// As many of `berths` as could be used together, if only those in one line could clash.
fn side_by_side(berths: &[Stretch]) -> impl Iterator<Item = &Stretch> {
    let clash = |a: &Stretch, b: &Stretch| {
        let is_in_line = |at: fn(Cell) -> u8| {
            [a.last, b.first, b.last]
                .into_iter()
                .all(|cell| at(cell) == at(a.first))
        };
        (is_in_line(|cell| cell.row) || is_in_line(|cell| cell.col)) && a.distance(b.first) <= 1
    };
    berths.iter().coalesce(move |kept, next| {
        if clash(kept, next) {
            Ok(kept)
        } else {
            Err((kept, next))
        }
    })
}
