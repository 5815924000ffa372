//! Shares a hard puzzle among several workers, and those among threads.
//!
//! One worker starts alone. If the puzzle outlasts its head start, a portfolio forms, with workers
//! of two sorts:
//!
//! - *Splitting* workers hold between them all of the tree that is left, each part once.
//! - *Restarting* workers each search the whole tree, in the hope of an early solution.
//!
//! The two sorts would find the same solutions, so the first solution ends one of them: either the
//! restarting workers stop, or the one that found it becomes the only splitting worker.
//!
//! Workers take rounds of counted steps and report in a fixed order, so the solutions, their order
//! and the counters are the same on any number of threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use itertools::Itertools;

use super::bitboard::Bitboard;
use super::branching::Brancher;
use super::restarts::RestartPolicy;
use super::solitaire::Solitaire;
use super::solution_buffer::SolutionBuffer;
use super::state::SearchState;
use super::worker::Worker;
use crate::Budget;
use crate::budget::TICKS_PER_STEP;
use crate::csp::Counters;
use crate::solver::run::{Run, Search};
use crate::solver::tuning::{Pace, Tuning};

/// The size of a portfolio. It is fixed, so that the search doesn't depend on the machine.
const MAX_WORKERS: usize = 8;
/// How many of those restart, until there is a solution.
const RESTARTING_WORKERS: usize = 5;
/// The longest that each worker searches before all report, and the tree is shared out again.
const MAX_SLICES_PER_ROUND: usize = 16;

/// A round gets a slice longer after this many.
const ROUNDS_PER_GROWTH: usize = 8;
/// The other searches get their first share once more after this many.
const ROUNDS_PER_YIELD: usize = 12;

/// The tuned search after its head start, which goes on in rounds.
pub(in crate::solver) trait Rounds {
    /// Gets the next round ready, and says how many ticks the other searches have beside it.
    fn plan_round(&mut self) -> u64;

    /// Says whether there is more to search. `beside` is the other searches' turn, which says
    /// whether it has settled the question.
    fn run_round(&mut self, beside: &mut dyn FnMut() -> bool, run: &mut Run) -> Search<bool>;
}

/// `None` if the head start has searched everything.
pub(in crate::solver) type Started<'a> = Search<Option<Box<dyn Rounds + 'a>>>;

#[derive(Clone, Copy)]
pub(in crate::solver) struct TunedSettings {
    pub(super) seed: u64,
    /// 0 for one on each core.
    pub(super) threads: usize,
    pub(super) restarts: RestartPolicy,
    pub(super) tuning: Tuning,
}

impl TunedSettings {
    pub fn new(seed: u64, threads: usize, tuning: Tuning) -> Self {
        Self {
            seed,
            tuning,
            threads,
            restarts: RestartPolicy::STANDARD,
        }
    }

    fn thread_count(self) -> usize {
        match self.threads {
            0 => thread::available_parallelism().map_or(1, NonZeroUsize::get),
            threads => threads,
        }
    }
}

/// The head start of the search, on bitboards of type `B`, which must hold the puzzle.
pub(super) fn start<'a, B: Bitboard + 'static>(
    puzzle: &'a Solitaire,
    settings: TunedSettings,
    run: &mut Run,
) -> Started<'a> {
    let root = B::with_instructions(
        #[inline(always)]
        || SearchState::<B>::new(puzzle),
    );
    let Some(root) = root else {
        return Ok(None);
    };
    let pace = (settings.tuning.pace)(B::SIDE, !puzzle.problem.facts().is_empty());
    let restarts = RestartPolicy {
        patience: settings.restarts.patience.min(pace.patience),
        ..settings.restarts
    };
    let brancher = Brancher::new(settings.seed);
    let mut first = Worker::new(root.clone(), brancher, restarts, puzzle.has_every_count());
    for _ in 0..pace.head_start_slices {
        let mut result = WorkerResult::new(run, pace);
        result.work_one_slice(&mut first);
        result.report(puzzle, run)?;
        if first.is_done {
            return Ok(None);
        }
        run.check_budget()?;
    }

    let restarting = if run.solutions() == 0 {
        RESTARTING_WORKERS
    } else {
        0
    };
    let mut workers = (0..restarting)
        .map(|_| first.fork(root.clone()))
        .collect_vec();
    first.may_restart = false;
    workers.push(first);
    let threads = settings.thread_count();
    Ok(Some(Box::new(Portfolio {
        puzzle,
        pace,
        workers,
        restarting,
        threads,
        rounds: 0,
        slices: 0,
    })))
}

/// What one worker has done since it last reported.
struct WorkerResult {
    solutions: SolutionBuffer,
    counters: Counters,
    steps_per_slice: u64,
}

impl WorkerResult {
    fn new(run: &Run, pace: Pace) -> Self {
        Self {
            steps_per_slice: pace.steps_per_slice,
            solutions: SolutionBuffer::new(run),
            counters: Counters::ZERO,
        }
    }

    fn work_one_slice<B: Bitboard>(&mut self, worker: &mut Worker<B>) {
        worker.advance(
            self.steps_per_slice,
            &mut self.solutions,
            &mut self.counters,
        );
    }

    fn work_one_round<B: Bitboard>(
        &mut self,
        worker: &mut Worker<B>,
        slices: usize,
        budget: &Budget,
    ) {
        for _ in 0..slices {
            if budget.is_spent() {
                break;
            }
            self.work_one_slice(worker);
        }
    }

    fn report(self, puzzle: &Solitaire, run: &mut Run) -> Search {
        // Each node passes over the whole board.
        let ticks_per_node = TICKS_PER_STEP.max(puzzle.problem.size().area() as u64);
        run.spend(self.counters, ticks_per_node * self.counters.nodes);
        self.solutions.hand_over(puzzle, run)
    }
}

struct Portfolio<'a, B> {
    puzzle: &'a Solitaire<'a>,
    pace: Pace,
    /// In the order that they report: the restarting workers, and then the splitting ones.
    workers: Vec<Worker<B>>,
    /// How many are restarting.
    restarting: usize,
    threads: usize,
    rounds: usize,
    /// The length of this round.
    slices: usize,
}

impl<B: Bitboard> Rounds for Portfolio<'_, B> {
    fn plan_round(&mut self) -> u64 {
        self.slices = MAX_SLICES_PER_ROUND.min(1 + self.rounds / ROUNDS_PER_GROWTH);
        self.rounds += 1;
        self.share_out();
        let is_alone = self.rounds <= self.pace.rounds_alone;
        let grown = self.pace.others_ticks * (1 + self.rounds / ROUNDS_PER_YIELD) as u64;
        u64::from(!is_alone) * self.slices as u64 * grown.min(self.pace.most_others_ticks)
    }

    fn run_round(&mut self, beside: &mut dyn FnMut() -> bool, run: &mut Run) -> Search<bool> {
        let mut results = self
            .workers
            .iter()
            .map(|_| WorkerResult::new(run, self.pace))
            .collect_vec();
        let is_settled = match self.threads {
            1 => beside(),
            _ => self.work_in_parallel(&mut results, beside, run.budget()),
        };
        // If so the search ends here, and what the workers may have done meanwhile is no loss.
        if !is_settled {
            self.report(results, run)?;
        }
        Ok(is_settled || self.is_searching())
    }
}

impl<B: Bitboard> Portfolio<'_, B> {
    /// The tree is exhausted when any restarting worker is done, or all splitting ones are.
    fn is_searching(&self) -> bool {
        let (restarting, splitting) = self.workers.split_at(self.restarting);
        let is_done = |worker: &Worker<B>| worker.is_done;
        !restarting.iter().any(is_done) && !splitting.iter().all(is_done)
    }

    /// Fills the portfolio with new splitting workers, on the largest branches of the others.
    fn share_out(&mut self) {
        self.workers.retain(|worker| !worker.is_done);
        while self.workers.len() < MAX_WORKERS {
            let giver = self.workers[self.restarting..]
                .iter_mut()
                .filter(|worker| worker.offer().is_some())
                .min_by_key(|worker| worker.offer());
            let Some(newcomer) = giver.and_then(Worker::give_away) else {
                return;
            };
            self.workers.push(newcomer);
        }
    }

    fn report(&mut self, results: Vec<WorkerResult>, run: &mut Run) -> Search {
        let mut any_found = false;
        for (index, mut result) in results.into_iter().enumerate() {
            // One thread works only when a report is due, as an earlier one may end the round.
            if self.threads == 1 {
                result.work_one_round(&mut self.workers[index], self.slices, run.budget());
            }
            let has_found = result.solutions.count() > 0;
            result.report(self.puzzle, run)?;
            if has_found && index < self.restarting {
                self.workers = vec![self.workers.swap_remove(index)];
                self.restarting = 0;
                return Ok(());
            }
            any_found |= has_found;
        }
        if any_found {
            self.workers.drain(..self.restarting);
            self.restarting = 0;
        }
        Ok(())
    }

    fn work_in_parallel(
        &mut self,
        results: &mut [WorkerResult],
        beside: &mut dyn FnMut() -> bool,
        budget: &Budget,
    ) -> bool {
        let slices = self.slices;
        let queue = Mutex::new(results.iter_mut().zip(&mut self.workers));
        let next_job = || queue.lock().ok()?.next();
        let work = || {
            while let Some((result, worker)) = next_job() {
                result.work_one_round(worker, slices, budget);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.min(MAX_WORKERS) {
                // A thread that can't be had leaves its share to the others.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            let is_settled = beside();
            work();
            is_settled
        })
    }
}
