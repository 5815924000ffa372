//! What is known at one node of the search, and the rules that extend it.
//!
//! A finished ship is taken off the board along with the water around it, so every board here
//! describes only what is still to be decided.

use super::Solitaire;
use super::bitboard::Bitboard;
use crate::board::{Cell, Part};
use crate::model::Fact;

/// The view whose lines are rows. Ships of one cell are kept in it alone.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// The need of a line without a count: more than it could ever hold.
const UNCOUNTED: u64 = 1000;

/// The board along its rows, or along its columns.
#[derive(Clone, Copy)]
pub(super) struct View<B> {
    /// Cells that a ship not yet placed may cover.
    pub free: B,
    /// Cells that one must cover.
    pub loose: B,
    /// Cells that a placement kept in the other view covers.
    crossing: B,
    /// For each line, how many of its free cells hold a ship.
    pub need: B,
    /// The lines that have a count.
    pub counted: B,
}

/// The ships of one length that are not yet placed.
#[derive(Clone, Copy)]
pub(super) struct Squadron<B> {
    /// In each view, the cells where one may start.
    pub starts: [B; 2],
    pub left: u32,
}

/// A ship along a line of a view.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    pub view: usize,
    pub line: usize,
    pub place: usize,
    pub length: usize,
}

/// What made a node fail.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Line { view: usize, line: usize },
    Fleet { length: usize },
}

#[derive(Clone)]
pub(super) struct Sea<B> {
    pub views: [View<B>; 2],
    /// By length, from 1, up to the longest ship left.
    pub fleet: Vec<Squadron<B>>,
}

impl<B: Bitboard> Sea<B> {
    /// The puzzle as given, in the view by rows. `None` if a hint points off the board.
    #[inline(always)]
    pub fn new(puzzle: &Solitaire) -> Option<Self> {
        let size = puzzle.problem.size();
        let everywhere = B::splat(u64::MAX);
        let view = |counts: &[Option<usize>]| {
            let count = |line: usize| counts.get(line).copied().flatten();
            View {
                free: B::lines(0, size.height()) & B::splat(u64::MAX >> (64 - size.width())),
                loose: B::splat(0),
                crossing: everywhere,
                need: B::from_lanes(|line| count(line).map_or(UNCOUNTED, |count| count as u64)),
                counted: B::from_lanes(|line| count(line).map_or(0, |_| u64::MAX)),
            }
        };
        let mut sea = Self {
            views: [view(&puzzle.counts[ROWS]), view(&puzzle.counts[COLUMNS])],
            fleet: Vec::new(),
        };
        for (kind, length) in puzzle.kinds.iter().zip(1..) {
            let left = kind.map_or(0, |kind| puzzle.problem.fleet()[kind].count as u32);
            let starts = |allowed: bool| if allowed { everywhere } else { B::splat(0) };
            sea.fleet.push(Squadron {
                starts: [starts(left > 0), starts(left > 0 && length > 1)],
                left,
            });
        }
        for &(cell, ref fact) in puzzle.problem.facts() {
            sea.mark(cell, *fact != Fact::Water);
            match *fact {
                Fact::Part(Part::Middle) => sea.forbid_ends_at(cell),
                Fact::Part(part) => {
                    for (down, right) in Part::SIDES {
                        let continues = part.inward() == Some((down, right));
                        match size.step(cell, down, right) {
                            Some(beside) => sea.mark(beside, continues),
                            None if continues => return None,
                            None => {}
                        }
                    }
                }
                _ => {}
            }
        }
        Some(sea)
    }

    #[inline(always)]
    fn mark(&mut self, cell: Cell, is_ship: bool) {
        let bit = B::run(cell.row.into(), cell.col.into(), 1);
        if is_ship {
            self.views[ROWS].loose |= bit
        } else {
            self.views[ROWS].free &= !bit
        }
    }

    #[inline(always)]
    fn forbid_ends_at(&mut self, cell: Cell) {
        for (view, line, place) in [(ROWS, cell.row, cell.col), (COLUMNS, cell.col, cell.row)] {
            let starting_here = B::run(line.into(), place.into(), 1);
            let mut ending_here = starting_here;
            for squadron in &mut self.fleet {
                squadron.starts[view] &= !(starting_here | ending_here);
                ending_here = ending_here.backward();
            }
        }
    }

    /// Becomes a copy of `other` without allocating.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.views = other.views;
        self.fleet.clear();
        self.fleet.extend_from_slice(&other.fleet);
    }

    /// Takes a ship off the board. Until the next [`Sea::propagate`], only its own view knows.
    #[inline(always)]
    pub fn place(&mut self, berth: Berth, placed: &mut Vec<Berth>) {
        let Berth {
            view,
            line,
            place,
            length,
        } = berth;
        let hull = B::run(line, place, length);
        let with_ends = hull | hull.forward() | hull.backward();
        let along = &mut self.views[view];
        along.free &= !(with_ends | with_ends.neighbours());
        along.loose &= !hull;
        along.need = along
            .need
            .minus(B::lines(line, 1) & B::splat(length as u64));
        let across = &mut self.views[1 - view];
        across.need = across.need.minus(B::lines(place, length) & B::splat(1));
        let squadron = &mut self.fleet[length - 1];
        squadron.left -= 1;
        if squadron.left == 0 {
            squadron.starts = [B::splat(0); 2];
        }
        placed.push(berth);
    }

    /// Applies the rules in each view in turn, from the one last changed, until neither learns more.
    #[inline(always)]
    pub fn propagate(&mut self, mut view: usize, placed: &mut Vec<Berth>) -> Result<(), Conflict> {
        let mut quiet_sweeps = 0;
        let mut is_first = true;
        while quiet_sweeps < 2 {
            while self.fleet.last().is_some_and(|longest| longest.left == 0) {
                self.fleet.pop();
            }
            let before = self.views[view];
            self.apply_counts(view)?;
            self.prune_placements(view, placed)?;
            let covered = self.apply_placements(view)?;
            let after = self.views[view];
            let is_quiet = ((before.free & !after.free) | (after.loose & !before.loose)).is_empty();
            quiet_sweeps = if is_quiet { quiet_sweeps + 1 } else { 0 };

            view = 1 - view;
            self.views[view].crossing = covered.transposed();
            if is_first || !is_quiet {
                self.views[view].free = after.free.transposed();
                self.views[view].loose = after.loose.transposed();
            }
            is_first = false;
        }
        Ok(())
    }

    /// A line whose count is met is water elsewhere, and one that needs all its free cells gets them.
    #[inline(always)]
    fn apply_counts(&mut self, view: usize) -> Result<(), Conflict> {
        let View {
            free,
            loose,
            need,
            counted,
            ..
        } = &mut self.views[view];
        *free &= !corners(*loose);
        let (least, most) = (loose.counts(), free.counts());
        blame(
            view,
            least.exceeds(*need) | (need.exceeds(most) & *counted) | (*loose & !*free),
        )?;
        *free &= *loose | need.exceeds(least);
        *loose |= *free & *counted & !most.exceeds(*need);
        *free &= !corners(*loose);

        // A ship cell makes water of its corners, which a neighbouring line with one cell to spare can't afford twice.
        let one_to_spare = *free & *counted & B::splat(2).exceeds(most.minus(*need));
        *free &= !(one_to_spare.forward() & one_to_spare.backward()).neighbours();
        blame(view, *loose & !*free)
    }

    /// Drops the placements that no longer fit, and places the ships that are complete.
    #[inline(always)]
    fn prune_placements(&mut self, view: usize, placed: &mut Vec<Berth>) -> Result<(), Conflict> {
        let View {
            free,
            loose,
            need,
            counted,
            ..
        } = self.views[view];
        let open = free & !loose;
        let unclaimed = need.minus(loose.counts());
        // Where a run of the current length starts that is: free with no ship just past it; free
        // with no ship in it; all ship with water just past it.
        let mut fitting = free & !loose.backward();
        let mut unmarked = open;
        let mut complete = loose & !free.backward();
        // A ship makes water of the stretch beside it, which the line there may be unable to spare.
        let mut starved = Overdraft::new(free.counts().minus(need), counted);
        starved.spend(free.forward());
        starved.spend(free);
        let mut past_end = free;
        for index in 0..self.fleet.len() {
            let length = B::splat(index as u64 + 1);
            let mut ruled_out =
                loose.forward() | length.exceeds(need) | (unmarked & length.exceeds(unclaimed));
            past_end = past_end.backward();
            starved.spend(past_end);
            ruled_out |= starved.within[0].neighbours();
            let mut finished = complete & !free.forward();
            if index == 0 {
                ruled_out |= loose.neighbours();
                finished &= if view == ROWS {
                    !free.neighbours()
                } else {
                    B::splat(0)
                };
            }
            self.fleet[index].starts[view] &= fitting & !ruled_out;
            while !finished.is_empty()
                && let Some((line, place)) = finished.first()
            {
                let start = B::run(line, place, 1);
                if (self.fleet[index].starts[view] & start).is_empty() {
                    return Err(Conflict::Line { view, line });
                }
                self.place(
                    Berth {
                        view,
                        line,
                        place,
                        length: index + 1,
                    },
                    placed,
                );
                finished &= !start;
            }
            fitting = free & fitting.backward();
            unmarked = open & unmarked.backward();
            complete = loose & complete.backward();
        }
        Ok(())
    }

    /// A cell that no placement covers is water, and a ship cell where no placement can end goes on.
    /// Returns the cells that this view's placements cover.
    #[inline(always)]
    fn apply_placements(&mut self, view: usize) -> Result<B, Conflict> {
        let [mut starts, mut ends, mut covered] = [B::splat(0); 3];
        for squadron in self.fleet.iter().rev() {
            starts |= squadron.starts[view];
            ends = ends.forward() | squadron.starts[view];
            covered = covered.forward() | starts;
        }
        let View {
            free,
            loose,
            crossing,
            ..
        } = &mut self.views[view];
        *free &= covered | *crossing;
        let lying_along = *loose & !*crossing;
        *loose |= (lying_along & !ends).forward() | (lying_along & !starts).backward();
        blame(view, *loose & !*free)?;
        Ok(covered)
    }
}

/// For each cell, whether a stretch from it holds more cells than its line can spare. It counts in
/// unary, and so sees nothing in a line that can spare as many cells as it has planes.
struct Overdraft<B> {
    /// Plane `n` has the cells that `n` more would overdraw.
    within: [B; 6],
}

impl<B: Bitboard> Overdraft<B> {
    #[inline(always)]
    fn new(spare: B, lines: B) -> Self {
        let mut within = [lines; 6];
        for (more, plane) in within.iter_mut().enumerate() {
            *plane &= B::splat(more as u64).exceeds(spare);
        }
        Self { within }
    }

    #[inline(always)]
    fn spend(&mut self, cells: B) {
        for more in 1..self.within.len() {
            self.within[more - 1] |= self.within[more] & cells;
        }
    }
}

#[inline(always)]
fn corners<B: Bitboard>(cells: B) -> B {
    (cells.forward() | cells.backward()).neighbours()
}

#[inline(always)]
fn blame<B: Bitboard>(view: usize, broken: B) -> Result<(), Conflict> {
    if broken.is_empty() {
        return Ok(());
    }
    Err(Conflict::Line {
        view,
        line: broken.first().map_or(0, |(line, _)| line),
    })
}
