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
//! Branch and bound and the learning search join in as one rival, which takes a turn in each round.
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
use crate::csp::Counters;
use crate::solver::rival::Rival;
use crate::solver::run::{Run, Search};

/// The size of a portfolio. It is fixed, so that the search doesn't depend on the machine.
const MAX_WORKERS: usize = 8;
/// How many of those restart, until there is a solution.
const RESTARTING_WORKERS: usize = 5;
/// A worker looks at the clock between slices. Tests take tiny ones, and a short head start, so
/// that puzzles small enough for brute force are shared out too.
const STEPS_PER_SLICE: u64 = if cfg!(test) { 1 } else { 256 };
/// The longest that each worker searches before all report, and the tree is shared out again.
const MAX_SLICES_PER_ROUND: usize = 16;

/// A round gets a slice longer after this many.
const ROUNDS_PER_GROWTH: usize = 8;

/// How soon the plain search is given up, and how the work is then shared with the rival.
struct Schedule {
    /// At most this many backtracks count as a stall.
    patience: u64,
    /// How long the first worker searches alone.
    head_start_slices: usize,
    /// Setting the rival up takes as long as several rounds.
    rounds_before_rival: usize,
    /// The rival's steps for each slice of a round.
    rival_steps: u64,
}

impl Schedule {
    /// On a small board the tuned search mostly finishes first, and has about half of the time.
    /// On a large one it is quick or hopeless, and the rival has nearly all. Hints make it likelier
    /// to be hopeless, as they leave few solutions.
    fn new(side: usize, has_hints: bool) -> Self {
        match side {
            _ if cfg!(test) => Self {
                patience: u64::MAX,
                head_start_slices: 2,
                rounds_before_rival: 1,
                rival_steps: 4,
            },
            ..=16 => Self {
                patience: u64::MAX,
                head_start_slices: 32,
                rounds_before_rival: 4,
                rival_steps: 800,
            },
            _ => Self {
                patience: 30,
                head_start_slices: if has_hints { 3 } else { 32 },
                rounds_before_rival: 0,
                rival_steps: 40_000,
            },
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct Settings {
    pub(super) seed: u64,
    /// 0 for one on each core.
    pub(super) threads: usize,
    pub(super) restarts: RestartPolicy,
}

impl Settings {
    pub fn new(seed: u64, threads: usize) -> Self {
        Self {
            seed,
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

/// The whole tuned search, on bitboards of type `B`, which must hold the puzzle.
pub(super) fn solve<B: Bitboard>(puzzle: &Solitaire, settings: Settings, run: &mut Run) -> Search {
    let root = B::with_instructions(
        #[inline(always)]
        || SearchState::<B>::new(puzzle),
    );
    let Some(root) = root else {
        return Ok(());
    };
    let schedule = Schedule::new(B::SIDE, !puzzle.problem.facts().is_empty());
    let restarts = RestartPolicy {
        patience: settings.restarts.patience.min(schedule.patience),
        ..settings.restarts
    };
    let brancher = Brancher::new(settings.seed);
    let mut first = Worker::new(root.clone(), brancher, restarts, puzzle.has_every_count());
    for _ in 0..schedule.head_start_slices {
        let mut result = WorkerResult::new(run);
        result.work_one_slice(&mut first);
        result.report(puzzle, run)?;
        if first.is_done {
            return Ok(());
        }
        run.check_budget()?;
    }

    let restarting = if run.solutions() == 0 {
        RESTARTING_WORKERS
    } else {
        0
    };
    let mut portfolio = Portfolio::new(first, &root, restarting, settings.thread_count());
    let mut rival = None;
    let mut rounds = 0;
    while portfolio.is_searching() {
        let slices = MAX_SLICES_PER_ROUND.min(1 + rounds / ROUNDS_PER_GROWTH);
        if rounds == schedule.rounds_before_rival {
            rival = Rival::new(puzzle.problem, settings.seed, run);
        }
        rounds += 1;
        portfolio.share_out();
        let turn = rival
            .as_mut()
            .map(|rival| (rival, schedule.rival_steps * slices as u64));
        portfolio.run_round(puzzle, slices, turn, run)?;
        rival.take_if(|rival| !rival.catch_up(run));
        if let Some(winner) = rival.take_if(|rival| rival.has_won()) {
            return winner.hand_over(run);
        }
        if portfolio.is_searching()
            && let Err(stop) = run.check_budget()
        {
            rival.map_or(Ok(()), |rival| rival.hand_over(run))?;
            return Err(stop);
        }
    }
    Ok(())
}

/// What one worker has done since it last reported.
struct WorkerResult {
    solutions: SolutionBuffer,
    counters: Counters,
}

impl WorkerResult {
    fn new(run: &Run) -> Self {
        Self {
            solutions: SolutionBuffer::new(run),
            counters: Counters::ZERO,
        }
    }

    fn work_one_slice<B: Bitboard>(&mut self, worker: &mut Worker<B>) {
        worker.advance(STEPS_PER_SLICE, &mut self.solutions, &mut self.counters);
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
        run.add_counters(self.counters);
        self.solutions.hand_over(puzzle, run)
    }
}

struct Portfolio<B> {
    /// In the order that they report: the restarting workers, and then the splitting ones.
    workers: Vec<Worker<B>>,
    /// How many are restarting.
    restarting: usize,
    threads: usize,
}

impl<B: Bitboard> Portfolio<B> {
    /// `first` goes on as a splitting worker, and `restarting` new ones start from `root`.
    fn new(mut first: Worker<B>, root: &SearchState<B>, restarting: usize, threads: usize) -> Self {
        let mut workers = Vec::new();
        for _ in 0..restarting {
            workers.push(first.fork(root.clone()));
        }
        first.may_restart = false;
        workers.push(first);
        Self {
            workers,
            restarting,
            threads,
        }
    }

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

    fn run_round(
        &mut self,
        puzzle: &Solitaire,
        slices: usize,
        turn: Option<(&mut Rival, u64)>,
        run: &mut Run,
    ) -> Search {
        let mut results = self
            .workers
            .iter()
            .map(|_| WorkerResult::new(run))
            .collect_vec();
        let budget = run.budget().clone();
        let mut rival_has_won = false;
        let take_turn = || {
            if let Some((rival, steps)) = turn {
                rival.work(steps, &budget);
                rival_has_won = rival.has_won();
            }
        };
        match self.threads {
            1 => take_turn(),
            _ => self.work_in_parallel(&mut results, slices, take_turn, &budget),
        }
        // The search ends here, so what the workers may have done meanwhile is no loss.
        if rival_has_won {
            return Ok(());
        }
        let mut any_found = false;
        for (index, mut result) in results.into_iter().enumerate() {
            // One thread works only when a report is due, as an earlier one may end the round.
            if self.threads == 1 {
                result.work_one_round(&mut self.workers[index], slices, &budget);
            }
            let has_found = result.solutions.count() > 0;
            result.report(puzzle, run)?;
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
        slices: usize,
        take_turn: impl FnOnce(),
        budget: &Budget,
    ) {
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
            take_turn();
            work();
        });
    }
}
