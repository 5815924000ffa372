//! Both counters and both kinds of draw, against brute force.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::Limit;
use crate::board::{Cell, Size};
use crate::model::{Fact, PlacementTable, Problem, Ship, Spacing};
use crate::solver::testing::*;

/// Bounds on the layouts that make the sweep count in 64 bits, and in 128.
const NARROW_BOUND: f64 = 1e9;
const WIDE_BOUND: f64 = 1e30;

fn square(side: usize, fleet: &[(usize, usize)], spacing: Spacing) -> Problem {
    empty_board(Size::new(side, side).unwrap(), fleet, spacing)
}

#[test]
fn a_sweep_that_is_short_of_memory_goes_over_its_first_steps_again() {
    let problem = empty_board(
        Size::new(64, 4).unwrap(),
        &[(2, 3), (3, 3)],
        Spacing::MayTouch,
    );
    let cover = cover_of(&problem).unwrap();
    let within = |bytes| sweep::count(&cover, WIDE_BOUND, &mut Budget::default().memory(bytes));
    let whole = within(u64::MAX);
    let sizes = std::iter::successors(Some(1000), |bytes| Some(bytes + bytes / 10));
    let least = sizes.clone().find(|&bytes| within(bytes).is_ok()).unwrap();
    for bytes in sizes.skip_while(|&bytes| bytes < least).take(12) {
        assert_eq!(within(bytes), whole);
    }
    // Only the layers are halved, and not a step's own lists, so it takes a long board to save
    // this.
    let all_layers = sweep::diagram(
        &cover,
        &vec![1.0; cover.ids.len()],
        &mut Budget::default().memory(least * 3 / 2),
    );
    assert!(all_layers.is_err());
}

fn counter_of(problem: &Problem) -> Option<Counter> {
    Counter::of_cover(cover_of(problem)?, u64::MAX)
}

/// The values by id that aren't 0, by their ships.
fn by_ship<T: Copy + Default + PartialEq>(problem: &Problem, by_id: &[T]) -> BTreeMap<Ship, T> {
    let ships = PlacementTable::new(problem)
        .all
        .into_iter()
        .map(|it| it.ship);
    ships
        .zip(by_id.iter().copied())
        .filter(|it| it.1 != T::default())
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn both_counters_match_brute_force(seed: u64) {
        let problem = any_problem(seed);
        let layouts = brute_force(&problem).len() as u128;
        let marginals = exact_marginals(&problem);
        let Some(counter) = counter_of(&problem) else {
            prop_assert_eq!(layouts, 0);
            return Ok(());
        };
        prop_assert_eq!(counter.total(Budget::default()), Ok(layouts));
        let count = counter.marginals(Budget::default()).unwrap();
        prop_assert_eq!((count.solutions, &by_ship(&problem, &count.marginals)), (layouts, &marginals));
        let cover = cover_of(&problem).unwrap();
        let budget = &mut Budget::default();
        let by_each_method = [
            enumerate::count(&cover, budget),
            sweep::count(&cover, NARROW_BOUND, budget),
            sweep::count(&cover, WIDE_BOUND, budget),
        ];
        for count in by_each_method.map(Result::unwrap) {
            let by_id = cover.by_id(&count.marginals, layouts);
            prop_assert_eq!((count.solutions, &by_ship(&problem, &by_id)), (layouts, &marginals));
        }
    }

    #[test]
    fn a_diagram_lists_each_solution_once(seed: u64) {
        let problem = any_problem(seed);
        let table = PlacementTable::new(&problem);
        let mut listed = Vec::new();
        if let Some(diagram) = counter_of(&problem).and_then(|it| it.diagram(None, Budget::default()).unwrap()) {
            diagram.for_each(&mut |ids| listed.push(ids.iter().map(|&id| table[id as usize].ship).collect::<crate::model::Layout>()));
        }
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(brute_force(&problem)));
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
        if let Some(cover) = cover_of(&problem) {
            let swept = sweep::count(&cover, WIDE_BOUND, &mut Budget::default());
            prop_assert_eq!(enumerate::count(&cover, &mut Budget::default()), swept);
        }
    }

    #[test]
    fn draws_match_brute_force(seed: u64) {
        let problem = random_problem(seed);
        let layouts = brute_force(&problem).len() as f64;
        let marginals = exact_marginals(&problem);
        let rng = &mut TestRng::seed_from_u64(seed);
        let estimate = counter_of(&problem).and_then(|it| it.estimate(300_000, rng));
        prop_assert_eq!(estimate.is_some(), layouts > 0.0);
        if let Some(estimate) = estimate {
            let margin = 2.5 / estimate.draws.sqrt();
            prop_assert!((estimate.solutions / layouts - 1.0).abs() < 2.0 * margin);
            for (ship, chance) in by_ship(&problem, &estimate.chances) {
                prop_assert!((chance - marginals[&ship] as f64 / layouts).abs() < margin);
            }
        }
    }

    #[test]
    fn sampling_misses_no_possible_option(seed: u64) {
        let problem = any_problem(seed);
        let possible = exact_marginals(&problem).into_keys().collect();
        let counter = counter_of(&problem);
        let rng = &mut TestRng::seed_from_u64(seed);
        assert_draws_reach(&possible, |work| {
            let estimate = counter.as_ref().and_then(|it| it.estimate(work, rng));
            estimate.iter().flat_map(|it| by_ship(&problem, &it.chances).into_keys()).collect()
        });
    }
}

#[test]
fn small_empty_boards_have_their_published_counts() {
    for (side, layouts) in [(6, 3_343_568), (7, 62_378_548)] {
        let problem = square(side, &[(5, 1), (4, 1), (3, 2), (2, 1)], Spacing::MayTouch);
        let count = counter_of(&problem)
            .unwrap()
            .marginals(Budget::default())
            .unwrap();
        assert_eq!(count.solutions, layouts);
    }
}

#[test]
fn marginals_too_large_for_a_lane_are_counted_another_way() {
    let cover = cover_of(&square(17, &[(1, 4)], Spacing::MayTouch)).unwrap();
    let count = enumerate::count(&cover, &mut Budget::default()).unwrap();
    assert_eq!(count.solutions, 289 * 288 * 287 * 286 / 24);
    assert_eq!(count.marginals[288], 288 * 287 * 286 / 6);
}

#[test]
fn weighted_draws_match_the_count_on_a_crowded_board() {
    let problem = square(7, &[(3, 2), (2, 3), (1, 3)], Spacing::Apart);
    let counter = counter_of(&problem).unwrap();
    let count = counter.marginals(Budget::default()).unwrap();
    let layouts = count.solutions as f64;
    assert!(layouts < 0.001 * counter.max_solutions());
    let estimate = counter
        .estimate(100_000_000, &mut TestRng::seed_from_u64(1))
        .unwrap();
    assert!(estimate.draws > 5000.0, "{}", estimate.draws);
    assert!((estimate.solutions / layouts - 1.0).abs() < 0.05);
    for (chance, marginal) in estimate.chances.into_iter().zip(count.marginals) {
        assert!((chance - marginal as f64 / layouts).abs() < 2.0 / estimate.draws.sqrt());
    }
}

#[test]
fn a_count_stops_at_its_limits() {
    let fleet = [(4, 1), (3, 2), (2, 3), (1, 4)];
    let problem = square(10, &fleet, Spacing::Apart);
    let russian = counter_of(&problem).unwrap();
    let little_work = Budget::default().work(10_000);
    assert_eq!(russian.marginals(little_work), Err(Limit::Work.into()));
    let little_memory = Budget::default().memory(1 << 20);
    assert_eq!(russian.marginals(little_memory), Err(Limit::Memory.into()));
}

#[test]
fn a_count_never_wraps() {
    let count = |ships| {
        let problem = square(12, &[(1, ships)], Spacing::MayTouch);
        counter_of(&problem).unwrap().marginals(Budget::default())
    };
    let twenty_of_144 = (1..=20).fold(1, |ways, nth| ways * (145 - nth) / nth);
    assert_eq!(count(20).unwrap().solutions, twenty_of_144);
    assert_eq!(count(72), Err(CountError::Overflow));
}
