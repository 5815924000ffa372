//! Both counters and both kinds of draw, against brute force.

use std::collections::BTreeMap;

use itertools::Itertools;
use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::board::{Cell, Shape, Size};
use crate::model::{Fact, ShipType, Spacing};
use crate::solver::testing::{TestRng, brute_force, random_problem, random_solitaire, seeded};

fn expected(problem: &Problem) -> (u128, BTreeMap<Ship, u128>) {
    let layouts = brute_force(problem);
    let counts = layouts
        .iter()
        .flat_map(|layout| layout.ships())
        .copied()
        .counts();
    (
        layouts.len() as u128,
        counts
            .into_iter()
            .map(|(ship, count)| (ship, count as u128))
            .collect(),
    )
}

fn empty(side: usize, fleet: &[(usize, usize)], spacing: Spacing) -> Problem {
    let fleet = fleet
        .iter()
        .map(|&(length, count)| ShipType::new(Shape::line(length), count));
    Problem::new(Size::new(side, side).unwrap(), fleet.collect(), spacing)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn both_counters_match_brute_force(seed: u64, is_puzzle: bool) {
        let problem = if is_puzzle { random_solitaire(seed) } else { random_problem(seed) };
        let (layouts, shares) = expected(&problem);
        let census = Inference::new(&problem, u64::MAX).count(Budget::default()).unwrap();
        prop_assert_eq!((census.layouts, &census.placements.into_iter().collect()), (layouts, &shares));
        if let Some(cover) = Cover::new(&problem) {
            let by_piece = cover.pieces.iter().map(|piece| shares.get(&piece.ship).copied().unwrap_or(0)).collect_vec();
            let expected = Ok((layouts, by_piece));
            prop_assert_eq!(&enumerate::count(&cover, &mut Budget::default()), &expected);
            for most_layouts in [1e9, 1e30] {
                prop_assert_eq!(&sweep::count(&cover, most_layouts, &mut Budget::default()), &expected);
            }
        }
    }

    #[test]
    fn enumerating_many_ships_matches_the_sweep(counts in [0..3usize, 0..4, 0..3], shots in prop::collection::vec((0..5u8, 0..5u8, 0..4), 0..6)) {
        let mut problem = empty(5, &[(1, counts[0]), (2, counts[1]), (3, counts[2])], Spacing::MayTouch);
        for (row, col, kind) in shots {
            problem.add_fact(Cell::new(row, col), if kind == 0 { Fact::Ship } else { Fact::Water }).unwrap();
        }
        if let Some(cover) = Cover::new(&problem) {
            let swept = sweep::count(&cover, 1e30, &mut Budget::default());
            prop_assert_eq!(enumerate::count(&cover, &mut Budget::default()), swept);
        }
    }

    #[test]
    fn draws_match_brute_force(seed: u64) {
        let problem = random_problem(seed);
        let (layouts, shares) = expected(&problem);
        let estimate = Inference::new(&problem, u64::MAX).estimate(300_000, &mut TestRng::seed_from_u64(seed));
        prop_assert_eq!(estimate.draws > 0.0, layouts > 0);
        let margin = 2.5 / estimate.draws.sqrt();
        prop_assert!(layouts == 0 || (estimate.layouts / layouts as f64 - 1.0).abs() < 2.0 * margin);
        for (ship, _, chance) in estimate.placements {
            prop_assert!((chance - shares[&ship] as f64 / layouts as f64).abs() < margin);
        }
    }
}

#[test]
fn small_empty_boards_have_their_published_counts() {
    for (side, layouts) in [(6, 3_343_568), (7, 62_378_548)] {
        let problem = empty(side, &[(5, 1), (4, 1), (3, 2), (2, 1)], Spacing::MayTouch);
        assert_eq!(
            Inference::new(&problem, u64::MAX)
                .count(Budget::default())
                .unwrap()
                .layouts,
            layouts
        );
    }
}

#[test]
fn shares_too_large_for_a_lane_are_counted_another_way() {
    let cover = Cover::new(&empty(17, &[(1, 4)], Spacing::MayTouch)).unwrap();
    let (layouts, shares) = enumerate::count(&cover, &mut Budget::default()).unwrap();
    assert_eq!(
        (layouts, shares[288]),
        (289 * 288 * 287 * 286 / 24, 288 * 287 * 286 / 6)
    );
}

#[test]
fn weighted_draws_match_the_count_on_a_crowded_board() {
    let inference = Inference::new(
        &empty(7, &[(3, 2), (2, 3), (1, 3)], Spacing::Apart),
        u64::MAX,
    );
    let census = inference.count(Budget::default()).unwrap();
    assert!((census.layouts as f64) < 0.001 * inference.sampler.as_ref().unwrap().tries());
    let estimate = inference.estimate(100_000_000, &mut TestRng::seed_from_u64(1));
    let shares: BTreeMap<_, _> = census.placements.into_iter().collect();
    assert!(estimate.draws > 5000.0, "{}", estimate.draws);
    assert!((estimate.layouts / census.layouts as f64 - 1.0).abs() < 0.05);
    for (ship, _, chance) in estimate.placements {
        assert!(
            (chance - shares[&ship] as f64 / census.layouts as f64).abs()
                < 2.0 / estimate.draws.sqrt()
        );
    }
}

#[test]
fn a_count_stops_at_its_limits_and_never_wraps() {
    let russian = Inference::new(
        &empty(10, &[(4, 1), (3, 2), (2, 3), (1, 4)], Spacing::Apart),
        u64::MAX,
    );
    assert_eq!(
        russian.count(Budget::default().work(1_000_000)),
        Err(Limit::Work.into())
    );
    assert_eq!(
        russian.count(Budget::default().memory(1 << 20)),
        Err(Limit::Memory.into())
    );
    let count = |ships| {
        Inference::new(&empty(12, &[(1, ships)], Spacing::MayTouch), u64::MAX)
            .count(Budget::default())
    };
    assert_eq!(
        count(20).unwrap().layouts,
        (1..=20).fold(1, |ways, nth| ways * (145 - nth) / nth)
    );
    assert_eq!(count(72), Err(CountError::Overflow));
}
