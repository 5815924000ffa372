//! Shares a hard puzzle among several searchers, and those among threads.
//!
//! One searcher starts alone. If the puzzle outlasts its head start, a crew forms: most of it splits
//! the tree, and until there is a solution, scouts restart on the whole of it. The crew works in
//! rounds of counted steps and reports in a fixed order, so the solutions, their order and the
//! counters are the same on any number of threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use itertools::Itertools;

use super::bitboard::Bitboard;
use super::branching::Brancher;
use super::finds::Finds;
use super::sea::Sea;
use super::search::Searcher;
use super::{Settings, Solitaire};
use crate::Budget;
use crate::solver::Counters;
use crate::solver::run::{Run, Search};

const CREW: usize = 8;
const SCOUTS: usize = 2;
/// The steps between looks at the clock.
const SLICE: u64 = if cfg!(test) { 1 } else { 256 };
/// Tests take tiny rounds, so that puzzles small enough for brute force are shared out too.
const SLICES_ALONE: usize = if cfg!(test) { 2 } else { 32 };
const SLICES_PER_ROUND: usize = 16;

/// What one searcher did in one round.
struct Shift {
    finds: Finds,
    counters: Counters,
}

impl Shift {
    fn new(run: &Run) -> Self {
        Self {
            finds: Finds::new(run),
            counters: Counters::ZERO,
        }
    }

    fn work<B: Bitboard>(&mut self, searcher: &mut Searcher<B>, slices: usize, budget: &Budget) {
        for _ in (0..slices).take_while(|_| !budget.is_spent()) {
            searcher.advance(SLICE, &mut self.finds, &mut self.counters);
        }
    }

    fn report(self, puzzle: &Solitaire, run: &mut Run) -> Search {
        run.counters.nodes += self.counters.nodes;
        run.counters.backtracks += self.counters.backtracks;
        run.counters.restarts += self.counters.restarts;
        self.finds.hand_over(puzzle, run)
    }
}

pub(super) fn solve<B: Bitboard>(puzzle: &Solitaire, settings: Settings, run: &mut Run) -> Search {
    let Some(root) = B::with_instructions(
        #[inline(always)]
        || Sea::<B>::new(puzzle),
    ) else {
        return Ok(());
    };
    let has_every_count = puzzle.counts.iter().flatten().all(Option::is_some);
    let mut first = Searcher::new(root.clone(), Brancher::new(settings.seed), has_every_count);
    let unlimited = Budget::default();
    for _ in 0..SLICES_ALONE {
        let mut shift = Shift::new(run);
        shift.work(&mut first, 1, &unlimited);
        shift.report(puzzle, run)?;
        if first.is_done {
            return Ok(());
        }
        run.check_clock()?;
    }
    first.may_restart = false;
    let scouts = (0..SCOUTS)
        .filter(|_| run.solutions() == 0)
        .map(|_| first.fork(root.clone()))
        .collect_vec();
    let threads =
        NonZeroUsize::new(settings.threads).or_else(|| thread::available_parallelism().ok());
    let mut crew = Crew {
        members: vec![first],
        scouts: scouts.len(),
        threads: threads.map_or(1, NonZeroUsize::get),
    };
    crew.members.splice(..0, scouts);
    while crew.is_searching() {
        crew.share_out();
        crew.play_round(puzzle, run)?;
    }
    Ok(())
}

struct Crew<B> {
    /// The scouts come first. The others hold between them all of the tree that is left.
    members: Vec<Searcher<B>>,
    scouts: usize,
    threads: usize,
}

impl<B: Bitboard> Crew<B> {
    /// A scout that is done has searched the whole tree.
    fn is_searching(&self) -> bool {
        let (scouts, others) = self.members.split_at(self.scouts);
        !scouts.iter().any(|scout| scout.is_done) && !others.iter().all(|member| member.is_done)
    }

    fn share_out(&mut self) {
        self.members.retain(|member| !member.is_done);
        while self.members.len() < CREW {
            let givers = self.members[self.scouts..]
                .iter_mut()
                .filter(|member| member.offer().is_some());
            let giver = givers.min_by_key(|member| member.offer());
            let Some(newcomer) = giver.and_then(Searcher::give_away) else {
                return;
            };
            self.members.push(newcomer);
        }
    }

    fn play_round(&mut self, puzzle: &Solitaire, run: &mut Run) -> Search {
        let mut shifts = self.members.iter().map(|_| Shift::new(run)).collect_vec();
        let budget = &run.budget().clone();
        if self.threads > 1 {
            let queue = Mutex::new(shifts.iter_mut().zip(&mut self.members));
            let work = || {
                while let Some((shift, member)) =
                    queue.lock().ok().and_then(|mut queue| queue.next())
                {
                    shift.work(member, SLICES_PER_ROUND, budget);
                }
            };
            thread::scope(|scope| {
                // A thread that can't be had leaves its share to the others.
                (1..self.threads.min(CREW))
                    .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
                work();
            });
        }
        let mut has_found = false;
        for (index, mut shift) in shifts.into_iter().enumerate() {
            if self.threads == 1 {
                shift.work(&mut self.members[index], SLICES_PER_ROUND, budget);
            }
            let found = shift.finds.count > 0;
            shift.report(puzzle, run)?;
            if found && index < self.scouts {
                // Anyone else would find the scout's solutions again.
                (self.members, self.scouts) = (vec![self.members.swap_remove(index)], 0);
                return Ok(());
            }
            has_found |= found;
        }
        if has_found {
            self.members.drain(..std::mem::take(&mut self.scouts));
        }
        if self.is_searching() {
            run.check_clock()
        } else {
            Ok(())
        }
    }
}
