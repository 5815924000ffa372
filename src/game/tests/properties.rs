//! What must hold after any sequence of actions.

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::RULE_SETS;
use crate::board::Cell;
use crate::game::*;
use crate::solver::testing::{TestRng, seeded};

fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(RULE_SETS.clone())
}

/// A cell on the board, or just beyond it.
fn any_cell(rules: &Rules, rng: &mut TestRng) -> Cell {
    let row = rng.random_range(0..=rules.size().height() as u8);
    let col = rng.random_range(0..=rules.size().width() as u8);
    Cell::new(row, col)
}

/// Often of the kind that the stage calls for, so that games get on, and often illegal.
fn any_action(view: &View, rng: &mut TestRng) -> Action {
    let first = any_cell(view.rules(), rng);
    let corner = any_cell(view.rules(), rng);
    let orientation = *Orientation::ALL.choose(rng).unwrap();
    let pose = Pose {
        corner,
        orientation,
    };
    match (rng.random_range(0..100), view.stage()) {
        (0, _) => Action::Clear,
        (1..5, _) => Action::Sonar(first),
        (5..10, _) | (50.., Stage::Drafting(_)) => Action::Draft(rng.random_range('A'..='F')),
        (10..15, _) | (30.., Stage::Placing(_)) => Action::Place(pose),
        (15..20, _) => Action::Barrels(vec![first, corner]),
        (20..50, _) => Action::Move(first, pose),
        (_, Stage::AwaitingBarrels) => view.random_barrels(rng),
        (90.., _) => Action::Fire(first),
        _ => view.volley([first, corner]),
    }
}

/// The fleet must pass the checker, and the ocean must know which cells it covers.
fn assert_sound(view: &View) {
    let ships = view.ocean().vessels().iter().map(Vessel::ship);
    let kinds = ships.clone().map(|ship| ship.kind).collect_vec();
    let problem = view.rules().empty_board(&kinds);
    assert_eq!(problem.check(&ships.clone().collect()), Ok(()));
    let is_covered = |&cell: &Cell| view.ocean().vessel_at(cell).is_some();
    let covered = view.rules().size().cells().filter(is_covered);
    assert!(covered.eq(ships.flat_map(|ship| problem.cells(ship)).sorted()));
}

fn damage_by_ship(view: &View) -> Vec<usize> {
    view.ocean().vessels().iter().map(Vessel::damage).collect()
}

/// A game in which each seat has set up at random, from its own seed.
fn set_up(rules: &Rules, seeds: [u64; 2]) -> Game {
    let mut game = Game::new(rules.clone());
    for (seat, seed) in Seat::BOTH.into_iter().zip(seeds) {
        let rng = &mut TestRng::seed_from_u64(seed);
        for action in game.view(seat).random_set_up(Habit::Uniform, rng).unwrap() {
            game.apply(seat, action).unwrap();
        }
    }
    game
}

fn is_water(ocean: &Ocean, cell: Cell) -> bool {
    ocean.vessel_at(cell).is_none() && !ocean.barrels().contains(&cell)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_actions_keep_the_game_sound(seed: u64, rules in any_rules(), is_solo: bool) {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut game = if is_solo { Game::solo(rules) } else { Game::new(rules) };
        for _ in 0..800 {
            let seat = *Seat::BOTH.choose(rng).unwrap();
            let before = game.clone();
            match game.apply(seat, any_action(before.view(seat), rng)) {
                Err(_) => prop_assert_eq!(&game, &before),
                Ok(Event::Moved) => prop_assert_eq!(
                    damage_by_ship(game.view(seat)),
                    damage_by_ship(before.view(seat))
                ),
                Ok(_) => {}
            }
            assert_sound(game.view(seat));
        }
        let record = Record::new(game, seed, ["human", "random"].map(String::from));
        prop_assert_eq!(Record::read(record.to_string().as_bytes()).unwrap(), record);
    }

    #[test]
    fn a_view_reveals_nothing_unshot(seed: u64, rules in any_rules()) {
        let rng = &mut TestRng::seed_from_u64(seed);
        // A is the same in both games; B has another fleet in each.
        let mut twins = [1, 2].map(|twin| set_up(&rules, [seed, seed ^ twin]));
        for _ in 0..20 {
            let seat = twins[0].next_to_act().unwrap();
            let misses_both = |&cell: &Cell| {
                twins.iter().all(|game| is_water(game.view(seat.other()).ocean(), cell))
            };
            let water = rules.size().cells().filter(misses_both).collect_vec();
            let volley = twins[0].view(seat).volley(water.sample(rng, water.len()).copied());
            for game in &mut twins {
                game.apply(seat, volley.clone()).unwrap();
            }
        }
        prop_assert_ne!(twins[0].view(Seat::B), twins[1].view(Seat::B));
        prop_assert_eq!(twins[0].view(Seat::A), twins[1].view(Seat::A));
    }
}
