//! A depth-first search that can be paused, and can give part of its tree away.

use super::bitboard::Bitboard;
use super::branching::{Brancher, Choice};
use super::endgame::Endgame;
use super::finds::Finds;
use super::sea::{Berth, ROWS, Sea};
use crate::solver::Counters;

/// The search has stalled after this many backtracks without a solution.
const PATIENCE: u64 = 300;
/// The backtracks of the shortest run between restarts.
const RESTART_UNIT: u64 = 100;

/// A choice whose "no" is still to be searched, with the number of ships placed before it. `None`
/// once that has been given away.
type Open = Option<(Choice, usize)>;

pub(super) struct Searcher<B> {
    /// A sea for each depth, allocated when that depth is first reached and reused ever after.
    seas: Vec<Sea<B>>,
    open: Vec<Open>,
    placed: Vec<Berth>,
    changed_view: usize,
    brancher: Brancher,
    /// `None` where some line has no count.
    endgame: Option<Endgame>,
    backtracks_to_stall: u64,
    restarts: u64,
    /// Only a searcher that has a whole tree to itself, and has found nothing in it, may restart.
    pub may_restart: bool,
    pub is_done: bool,
}

impl<B: Bitboard> Searcher<B> {
    pub fn new(root: Sea<B>, brancher: Brancher, has_every_count: bool) -> Self {
        Self {
            seas: vec![root],
            open: Vec::new(),
            placed: Vec::new(),
            changed_view: ROWS,
            brancher,
            endgame: has_every_count.then(Endgame::new),
            backtracks_to_stall: PATIENCE,
            restarts: 0,
            may_restart: true,
            is_done: false,
        }
    }

    /// A searcher of `root` that starts with what this one has learned.
    pub fn fork(&mut self, root: Sea<B>) -> Self {
        Self::new(root, self.brancher.fork(), self.endgame.is_some())
    }

    /// How many ships are placed at the top of the largest subtree that could be given away.
    pub fn offer(&self) -> Option<usize> {
        self.open
            .iter()
            .flatten()
            .next()
            .map(|&(_, placed_before)| placed_before)
    }

    pub fn give_away(&mut self) -> Option<Self> {
        let depth = self.open.iter().position(Option::is_some)?;
        let (choice, placed_before) = self.open[depth].take()?;
        let mut sea = self.seas[depth].clone();
        let changed_view = refuse(&mut sea, choice);
        Some(Self {
            placed: self.placed[..placed_before].to_vec(),
            changed_view,
            may_restart: false,
            ..self.fork(sea)
        })
    }

    /// Searches until it has taken `steps` steps, `finds` is full, or nothing is left.
    pub fn advance(&mut self, steps: u64, finds: &mut Finds, counters: &mut Counters) {
        B::with_instructions(
            #[inline(always)]
            || {
                for _ in 0..steps {
                    if self.is_done || finds.is_full() {
                        break;
                    }
                    self.step(finds, counters);
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, finds: &mut Finds, counters: &mut Counters) {
        let (depth, found_before) = (self.open.len(), finds.count);
        let sea = &mut self.seas[depth];
        let outcome = match sea.propagate(self.changed_view, &mut self.placed) {
            Ok(()) => self.brancher.choose(sea),
            Err(conflict) => Err(conflict),
        };
        match (outcome, &mut self.endgame) {
            (Err(conflict), _) => self.brancher.note(conflict),
            (Ok(None), _) => finds.add(self.placed.iter().copied()),
            (Ok(_), Some(endgame)) if Endgame::suits(sea) => {
                counters.nodes += endgame.play(sea, &self.placed, finds)
            }
            (Ok(Some(choice)), _) => {
                counters.nodes += 1;
                return self.descend(choice);
            }
        }
        if finds.count > found_before {
            (self.backtracks_to_stall, self.may_restart) = (PATIENCE, false);
        }
        self.backtrack(counters);
    }

    #[inline(always)]
    fn descend(&mut self, choice: Choice) {
        let depth = self.open.len();
        self.open.push(Some((choice, self.placed.len())));
        match &mut self.seas[depth..] {
            [parent, child, ..] => child.copy_from(parent),
            _ => self.seas.push(self.seas[depth].clone()),
        }
        self.changed_view = accept(&mut self.seas[depth + 1], choice, &mut self.placed);
    }

    #[inline(always)]
    fn backtrack(&mut self, counters: &mut Counters) {
        let Some((choice, placed_before)) = std::iter::from_fn(|| self.open.pop()).flatten().next()
        else {
            self.is_done = true;
            return;
        };
        counters.backtracks += 1;
        self.placed.truncate(placed_before);
        self.changed_view = refuse(&mut self.seas[self.open.len()], choice);
        self.backtracks_to_stall = self.backtracks_to_stall.saturating_sub(1);
        if self.backtracks_to_stall > 0 {
            return;
        }
        self.brancher.has_stalled = true;
        if let Some(&Some((_, placed_at_root))) = self.open.first().filter(|_| self.may_restart) {
            (self.restarts, counters.restarts) = (self.restarts + 1, counters.restarts + 1);
            self.backtracks_to_stall = RESTART_UNIT * luby(self.restarts);
            self.placed.truncate(placed_at_root);
            self.open.clear();
        }
    }
}

/// Luby's sequence (1, 1, 2, 1, 1, 2, 4, ...), which is within a logarithm of the best fixed cutoff.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

/// Says yes to `choice`, and returns the view that changed.
#[inline(always)]
fn accept<B: Bitboard>(sea: &mut Sea<B>, choice: Choice, placed: &mut Vec<Berth>) -> usize {
    match choice {
        Choice::Ship(berth) => {
            sea.place(berth, placed);
            berth.view
        }
        Choice::Cell { view, line, place } => {
            sea.views[view].loose |= B::run(line, place, 1);
            view
        }
    }
}

/// Says no to `choice`, and returns the view that changed.
#[inline(always)]
fn refuse<B: Bitboard>(sea: &mut Sea<B>, choice: Choice) -> usize {
    match choice {
        Choice::Ship(Berth {
            view,
            line,
            place,
            length,
        }) => {
            sea.fleet[length - 1].starts[view] &= !B::run(line, place, 1);
            view
        }
        Choice::Cell { view, line, place } => {
            sea.views[view].free &= !B::run(line, place, 1);
            view
        }
    }
}
