//! Both counters and both kinds of draw, against brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::Limit;
use crate::board::{Cell, Shape, Size};
use crate::model::{Fact, Ship, ShipType, Spacing};
use crate::solver::testing::{TestRng, brute_force, random_problem, random_solitaire, seeded};

/// Bounds on the layouts that make the sweep count in 64 bits, and in 128.
const NARROW_BOUND: f64 = 1e9;
const WIDE_BOUND: f64 = 1e30;

/// An empty board for straight ships, given as each type's length and number.
fn empty_board(size: Size, fleet: &[(usize, usize)], spacing: Spacing) -> Problem {
    let ships = |&(length, count): &(usize, usize)| ShipType::new(Shape::line(length), count);
    Problem::new(size, fleet.iter().map(ships).collect(), spacing)
}

fn square(side: usize, fleet: &[(usize, usize)], spacing: Spacing) -> Problem {
    empty_board(Size::new(side, side).unwrap(), fleet, spacing)
}

/// The board of the worked examples: one row, in which ships may touch.
pub(super) fn one_row(width: usize, fleet: &[(usize, usize)]) -> Problem {
    empty_board(Size::new(1, width).unwrap(), fleet, Spacing::MayTouch)
}

/// By brute force, how many layouts have each placement that any has.
pub(super) fn exact_marginals(problem: &Problem) -> BTreeMap<Ship, u128> {
    let mut marginals = BTreeMap::new();
    for layout in brute_force(problem) {
        for &ship in layout.ships() {
            *marginals.entry(ship).or_default() += 1;
        }
    }
    marginals
}

/// Asserts that `draw` gives only what is `possible`, and all of it once it has enough work.
pub(super) fn assert_draws_reach<T: Ord + Debug>(
    possible: &BTreeSet<T>,
    mut draw: impl FnMut(u64) -> BTreeSet<T>,
) {
    let mut drawn = BTreeSet::new();
    for work in [300_000, 3_000_000, 30_000_000, 300_000_000] {
        drawn.extend(draw(work));
        if drawn.is_superset(possible) {
            break;
        }
    }
    assert_eq!(&drawn, possible);
}

#[test]
fn a_sweep_that_is_short_of_memory_goes_over_its_first_steps_again() {
    let problem = empty_board(
        Size::new(64, 4).unwrap(),
        &[(2, 3), (3, 3)],
        Spacing::MayTouch,
    );
    let cover = ExactCover::new(&problem).unwrap();
    let within = |bytes| sweep::count(&cover, WIDE_BOUND, &mut Budget::default().memory(bytes));
    let whole = within(u64::MAX);
    let sizes = std::iter::successors(Some(1000), |bytes| Some(bytes + bytes / 10));
    let least = sizes.clone().find(|&bytes| within(bytes).is_ok()).unwrap();
    for bytes in sizes.skip_while(|&bytes| bytes < least).take(12) {
        assert_eq!(within(bytes), whole);
    }
    // Only the layers are halved, and not a step's own lists, so it takes a long board to save this.
    let all_layers = sweep::path_sampler(&cover, &mut Budget::default().memory(least * 3 / 2));
    assert!(all_layers.is_err());
}

fn unlimited(problem: &Problem) -> Inference<'_> {
    Inference::new(problem, u64::MAX)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn both_counters_match_brute_force(seed: u64, is_puzzle: bool) {
        let problem = if is_puzzle { random_solitaire(seed) } else { random_problem(seed) };
        let layouts = brute_force(&problem).len() as u128;
        let marginals = exact_marginals(&problem);
        let mut counts = vec![unlimited(&problem).count(Budget::default()).unwrap()];
        if let Some(cover) = ExactCover::new(&problem) {
            let budget = &mut Budget::default();
            let by_each_method = [
                enumerate::count(&cover, budget),
                sweep::count(&cover, NARROW_BOUND, budget),
                sweep::count(&cover, WIDE_BOUND, budget),
            ];
            counts.extend(by_each_method.map(|count| Marginals::of_cover(&problem, &cover, count.unwrap())));
        }
        prop_assert_eq!(unlimited(&problem).total(Budget::default()), Ok(layouts));
        for count in counts {
            prop_assert_eq!(count.layouts, layouts);
            prop_assert_eq!(&count.placements, &marginals);
        }
    }

    #[test]
    fn enumerating_many_ships_matches_the_sweep(
        counts in [0..3usize, 0..4, 0..3],
        shots in prop::collection::vec((0..5u8, 0..5u8, 0..4), 0..6),
    ) {
        let fleet = [(1, counts[0]), (2, counts[1]), (3, counts[2])];
        let mut problem = square(5, &fleet, Spacing::MayTouch);
        for (row, col, luck) in shots {
            let fact = if luck == 0 { Fact::Ship } else { Fact::Water };
            problem.add_fact(Cell::new(row, col), fact).unwrap();
        }
        if let Some(cover) = ExactCover::new(&problem) {
            let swept = sweep::count(&cover, WIDE_BOUND, &mut Budget::default());
            prop_assert_eq!(enumerate::count(&cover, &mut Budget::default()), swept);
        }
    }

    #[test]
    fn draws_match_brute_force(seed: u64) {
        let problem = random_problem(seed);
        let layouts = brute_force(&problem).len() as f64;
        let marginals = exact_marginals(&problem);
        let estimate = unlimited(&problem).estimate(300_000, &mut TestRng::seed_from_u64(seed));
        prop_assert_eq!(estimate.draws() > 0.0, layouts > 0.0);
        let margin = 2.5 / estimate.draws().sqrt();
        prop_assert!(layouts == 0.0 || (estimate.layouts / layouts - 1.0).abs() < 2.0 * margin);
        for marginal in estimate.marginals {
            let expected = marginals[&marginal.ship] as f64 / layouts;
            prop_assert!((marginal.chance - expected).abs() < margin);
        }
    }

    #[test]
    fn sampling_misses_no_possible_placement(seed: u64, is_puzzle: bool) {
        let problem = if is_puzzle { random_solitaire(seed) } else { random_problem(seed) };
        let possible = exact_marginals(&problem).into_keys().collect();
        let inference = unlimited(&problem);
        let rng = &mut TestRng::seed_from_u64(seed);
        assert_draws_reach(&possible, |work| {
            inference.estimate(work, rng).marginals.iter().map(|it| it.ship).collect()
        });
    }
}

#[test]
fn small_empty_boards_have_their_published_counts() {
    for (side, layouts) in [(6, 3_343_568), (7, 62_378_548)] {
        let problem = square(side, &[(5, 1), (4, 1), (3, 2), (2, 1)], Spacing::MayTouch);
        let count = unlimited(&problem).count(Budget::default()).unwrap();
        assert_eq!(count.layouts, layouts);
    }
}

#[test]
fn marginals_too_large_for_a_lane_are_counted_another_way() {
    let cover = ExactCover::new(&square(17, &[(1, 4)], Spacing::MayTouch)).unwrap();
    let count = enumerate::count(&cover, &mut Budget::default()).unwrap();
    assert_eq!(count.layouts, 289 * 288 * 287 * 286 / 24);
    assert_eq!(count.marginals[288], 288 * 287 * 286 / 6);
}

#[test]
fn weighted_draws_match_the_count_on_a_crowded_board() {
    let problem = square(7, &[(3, 2), (2, 3), (1, 3)], Spacing::Apart);
    let inference = unlimited(&problem);
    let count = inference.count(Budget::default()).unwrap();
    let layouts = count.layouts as f64;
    assert!(layouts < 0.001 * inference.sampler.as_ref().unwrap().outcomes());
    let estimate = inference.estimate(100_000_000, &mut TestRng::seed_from_u64(1));
    assert!(estimate.draws() > 5000.0, "{}", estimate.draws());
    assert!((estimate.layouts / layouts - 1.0).abs() < 0.05);
    let marginals = count.placements;
    for marginal in &estimate.marginals {
        let expected = marginals[&marginal.ship] as f64 / layouts;
        assert!((marginal.chance - expected).abs() < 2.0 / estimate.draws().sqrt());
    }
}

#[test]
fn a_count_stops_at_its_limits() {
    let fleet = [(4, 1), (3, 2), (2, 3), (1, 4)];
    let problem = square(10, &fleet, Spacing::Apart);
    let russian = unlimited(&problem);
    let little_work = Budget::default().work(1_000_000);
    assert_eq!(russian.count(little_work), Err(Limit::Work.into()));
    let little_memory = Budget::default().memory(1 << 20);
    assert_eq!(russian.count(little_memory), Err(Limit::Memory.into()));
}

#[test]
fn a_count_never_wraps() {
    let count = |ships| {
        let problem = square(12, &[(1, ships)], Spacing::MayTouch);
        unlimited(&problem).count(Budget::default())
    };
    let twenty_of_144 = (1..=20).fold(1, |ways, nth| ways * (145 - nth) / nth);
    assert_eq!(count(20).unwrap().layouts, twenty_of_144);
    assert_eq!(count(72), Err(CountError::Overflow));
}
