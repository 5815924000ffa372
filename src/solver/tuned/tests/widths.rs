//! The whole search on every bitboard. A processor with AVX2 would never choose `Board16`, and a
//! puzzle small enough for brute force would never get a wider one.

use rand::SeedableRng;

use super::listing::{Listing, SearchFn, impatient, patient, solutions_by_sat};
use crate::board::Size;
use crate::model::Problem;
use crate::solver::testing::{TestRng, brute_force, planted, random_solitaire};
use crate::solver::tuned::bitboard::Bitboard;
use crate::solver::tuned::portable::{Board16, Board32, Board64};
use crate::solver::tuned::{self, TunedSettings, portfolio};

/// Each portable search, after the longest side that it takes.
const PORTABLE: [(usize, SearchFn); 3] = [
    (Board16::SIDE, portfolio::start::<Board16>),
    (Board32::SIDE, portfolio::start::<Board32>),
    (Board64::SIDE, portfolio::start::<Board64>),
];

/// What the search finds on the bitboard of its own choice, which is the AVX2 one where it can be.
/// Every portable one that is wide enough must give the same solutions, order and counters.
fn listing_on_every_bitboard(problem: &Problem, settings: TunedSettings) -> Listing {
    let chosen = Listing::new(tuned::start, problem, settings);
    let size = problem.size();
    for (side, search) in PORTABLE {
        if side >= size.height().max(size.width()) {
            let portable = Listing::new(search, problem, settings);
            assert_eq!(
                portable.counters, chosen.counters,
                "{side} wide: {problem:?}"
            );
            assert!(
                portable.layouts == chosen.layouts,
                "{side} wide: {problem:?}"
            );
        }
    }
    chosen
}

#[test]
fn every_bitboard_matches_the_others_and_brute_force() {
    for seed in 0..200 {
        let problem = random_solitaire(seed);
        let expected = brute_force(&problem);
        for settings in [patient(seed), impatient(seed)] {
            listing_on_every_bitboard(&problem, settings).assert_is(&expected, &problem);
        }
    }
}

#[test]
fn every_bitboard_matches_the_others_and_sat_up_to_its_last_line() {
    const PUZZLES_PER_SIZE: usize = 6;
    let rng = &mut TestRng::seed_from_u64(1);
    let mut restarts = 0;
    // The longer the board, the more hints it takes to keep the solutions few.
    let sides_and_hints = [
        (9, 0.02),
        (16, 0.02),
        (17, 0.05),
        (32, 0.3),
        (33, 0.3),
        (64, 0.5),
    ];
    for (long, hinted) in sides_and_hints {
        let sizes = [Size::new(long, 7).unwrap(), Size::new(7, long).unwrap()];
        for size in sizes.repeat(PUZZLES_PER_SIZE) {
            let problem = planted(size, 2 * long, hinted, rng);
            let expected = solutions_by_sat(&problem);
            assert!(!expected.is_empty());
            for settings in [patient(0), impatient(0)] {
                let listing = listing_on_every_bitboard(&problem, settings);
                listing.assert_is(&expected, &problem);
                restarts += listing.counters.restarts;
            }
        }
    }
    assert!(restarts > 0, "the random branching was never compared");
}
