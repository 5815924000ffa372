//! Restarts happen, and neither lose a solution nor repeat one.

use rand::SeedableRng;

use super::listing::{Listing, SearchFn, impatient, patient, solutions_by_sat};
use crate::board::Size;
use crate::model::Problem;
use crate::solver::run::Run;
use crate::solver::testing::{TestRng, planted, unhinted};
use crate::solver::tuned::branching::Brancher;
use crate::solver::tuned::portable::Board16;
use crate::solver::tuned::portfolio::Started;
use crate::solver::tuned::solution_buffer::SolutionBuffer;
use crate::solver::tuned::state::SearchState;
use crate::solver::tuned::worker::Worker;
use crate::solver::tuned::{self, Solitaire, TunedSettings};

/// One worker with no portfolio, whose splitting workers could make up for what a restart lost.
fn solve_alone<'a>(puzzle: &'a Solitaire, settings: TunedSettings, run: &mut Run) -> Started<'a> {
    let root = SearchState::<Board16>::new(puzzle).unwrap();
    let brancher = Brancher::new(settings.seed);
    let mut worker = Worker::new(root, brancher, settings.restarts, puzzle.has_every_count());
    while !worker.is_done {
        let mut solutions = SolutionBuffer::new(run);
        worker.advance(u64::MAX, &mut solutions, &mut run.counters);
        solutions.hand_over(puzzle, run)?;
    }
    Ok(None)
}

const SEARCHES: [SearchFn; 2] = [solve_alone, tuned::start];

/// The same puzzle with the counts of its first two rows exchanged, which may leave no solution.
fn with_two_counts_exchanged(problem: &Problem) -> Problem {
    let mut rules = problem.counts().to_vec();
    (rules[0].count, rules[1].count) = (rules[1].count, rules[0].count);
    let mut changed = Problem::new(problem.size(), problem.fleet().to_vec(), problem.spacing());
    for rule in rules {
        changed
            .add_count(rule.region, rule.kind, rule.count)
            .unwrap();
    }
    changed
}

#[test]
fn frequent_restarts_lose_and_repeat_no_solution() {
    let rng = &mut TestRng::seed_from_u64(1);
    // For each search, how many puzzles made it restart.
    let mut solvable = [0; SEARCHES.len()];
    let mut unsolvable = [0; SEARCHES.len()];
    for seed in 0..40 {
        let original = planted(Size::new(9, 9).unwrap(), 30, 0.0, rng);
        for problem in [with_two_counts_exchanged(&original), original] {
            let expected = solutions_by_sat(&problem);
            let restarted = if expected.is_empty() {
                &mut unsolvable
            } else {
                &mut solvable
            };
            for (search, restarted) in SEARCHES.into_iter().zip(restarted) {
                let listing = Listing::new(search, &problem, impatient(seed));
                listing.assert_is(&expected, &problem);
                *restarted += usize::from(listing.counters.restarts > 0);
            }
        }
    }
    assert!(solvable.iter().all(|&puzzles| puzzles >= 5), "{solvable:?}");
    assert!(
        unsolvable.iter().all(|&puzzles| puzzles >= 5),
        "{unsolvable:?}"
    );
}

/// Checks a puzzle that is hard enough for the standard policy, and returns how many solutions
/// it has.
fn solutions_after_standard_restarts(problem: &Problem) -> usize {
    let expected = solutions_by_sat(problem);
    let listing = Listing::new(solve_alone, problem, patient(0));
    assert!(listing.counters.restarts > 0);
    listing.assert_is(&expected, problem);
    expected.len()
}

#[test]
fn a_hard_puzzle_restarts_and_keeps_every_solution() {
    let problem = unhinted("44134420026", "31225235322", "5432");
    assert!(solutions_after_standard_restarts(&problem) > 1);
}

#[test]
fn a_hard_puzzle_restarts_and_is_still_refuted() {
    let problem = unhinted("05523046131", "52432306122", "5432");
    assert_eq!(solutions_after_standard_restarts(&problem), 0);
}
