//! Beliefs against the rules engine itself: every fleet is put to the same shots, and those that
//! give the same reports are counted.

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::*;
use crate::Budget;
use crate::board::{Cell, Grid};
use crate::game::tests::{V2_FLEET, at, play, started};
use crate::game::{
    Action, Game, Habit, Observation, Pose, Position, Rules, Seat, View, sonar_area,
    write_observation,
};
use crate::model::Layout;
use crate::seed::stream_rng;
use crate::solver::Solver;
use crate::solver::testing::{brute_force, seeded};

const TWO_TUGS: &str = "{ name = 'tug', letter = 't', length = 2, count = 2 }";

fn rules_with(settings: &[&str], ships: &[&str]) -> Rules {
    let text = format!("{}\nship = [{}]", settings.join("\n"), ships.join(", "));
    text.parse().unwrap()
}

/// A player's view for each way to place `kinds`.
fn every_fleet(rules: &Rules, kinds: &[usize]) -> Vec<View> {
    let set_up = |layout: &Layout| {
        let mut view = View::new(rules.clone());
        if rules.draft_budget().is_some() {
            for &kind in kinds {
                let pick = Action::Draft(rules.ships()[kind].letter);
                view.set_up(&pick).unwrap();
            }
        }
        for ship in layout.ships() {
            let pose = Pose::of(&rules.ships()[ship.kind].shape, ship.placement);
            view.set_up(&Action::Place(pose)).unwrap();
        }
        view
    };
    let layouts = brute_force(&rules.empty_board(kinds));
    layouts.iter().map(set_up).collect()
}

/// What a player is told for taking `actions` against `target`.
fn reports(target: &View, actions: &[Action]) -> Vec<Observation> {
    let mut target = target.clone();
    let mut shooter = View::new(target.rules().clone());
    for action in actions {
        Game::resolve(&mut shooter, &mut target, action).unwrap();
    }
    shooter.observations().to_vec()
}

fn random_fleet(rules: &Rules, rng: &mut dyn Rng) -> View {
    let mut view = View::new(rules.clone());
    for action in view.random_set_up(Habit::Uniform, rng).unwrap() {
        view.set_up(&action).unwrap();
    }
    view
}

fn has_ship(fleet: &View, cell: Cell) -> bool {
    fleet.ocean().vessel_at(cell).is_some()
}

/// The observations of a position's lines, given with commas between them.
fn read(rules: &Rules, lines: &str) -> Vec<Observation> {
    let text = format!("rules given\n{}", lines.replace(',', "\n"));
    let position = Position::read(text.as_bytes()).unwrap();
    position.view(rules).unwrap().observations().to_vec()
}

fn infer(rules: &Rules, observations: &[Observation]) -> Result<Belief, BeliefError> {
    Belief::infer(rules, observations, Effort::Fast, &mut stream_rng(1, 0))
}

/// One way that the other ocean could be.
struct World {
    fleet: View,
    weight: f64,
}

fn total_weight<'a>(worlds: impl IntoIterator<Item = &'a World>) -> f64 {
    worlds.into_iter().map(|world| world.weight).sum()
}

fn assert_within_margin(belief: &Belief, worlds: &[World]) {
    let margin = belief.error();
    assert!(margin < 0.06, "{margin}");
    for (cell, chance) in belief.chances().iter() {
        let with_ship = worlds.iter().filter(|world| has_ship(&world.fleet, cell));
        let expected = total_weight(with_ship) / total_weight(worlds);
        assert!(
            (chance - expected).abs() <= margin,
            "{cell:?}: {chance} for {expected}, ±{margin}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn counts_match_the_rules_engine_for_every_kind_of_evidence(
        seed: u64,
        may_touch: bool,
        hits in prop::sample::select(&["hit", "type"][..]),
        sinkings in prop::sample::select(&["nothing", "type", "cells"][..]),
    ) {
        let settings = [
            "height = 4\nwidth = 4\nscans = 9",
            &format!("ships_may_touch = {may_touch}"),
            &format!("hit_reports = '{hits}'"),
            &format!("sinking_reports = '{sinkings}'"),
        ];
        let ell = "{ name = 'ell', letter = 'l', shape = ['l.', 'll'] }";
        let rules = rules_with(&settings, &[TWO_TUGS, ell]);
        let rng = &mut stream_rng(seed, 0);
        let mut fleets = every_fleet(&rules, &rules.fleet());
        let cells = rules.size().cells().collect_vec();
        let mut actions = Vec::new();
        for _ in 0..2 + seed % 12 {
            let action = if rng.random_bool(0.1) { Action::Sonar } else { Action::Fire };
            actions.push(action(*cells.choose(rng).unwrap()));
        }
        let observations = reports(fleets.choose(rng).unwrap(), &actions);
        let text = observations.iter().map(|seen| write_observation(&rules, seen)).join(",");
        prop_assert_eq!(&read(&rules, &text), &observations);

        fleets.retain(|fleet| reports(fleet, &actions) == observations);
        let with_ship = |cell| fleets.iter().filter(|it| has_ship(it, cell)).count() as u128;
        let belief = Belief::infer(&rules, &observations, Effort::Normal, rng).unwrap();
        let count = belief.unmoved_count().unwrap();
        prop_assert_eq!(count.layouts, fleets.len() as u128);
        prop_assert_eq!(&count.with_ship, &Grid::from_fn(rules.size(), with_ship));
    }
}

#[test]
fn margins_hold_against_exact_answers() {
    let rules = Rules::preset("v2").unwrap();
    let cells = rules.size().cells().collect_vec();
    let mut estimates = 0;
    for seed in 0..6 {
        let rng = &mut stream_rng(seed, 0);
        let shots = cells.sample(rng, 45).map(|&cell| Action::Fire(cell));
        let scans = ["D3", "J6", "Q4"].map(|centre| Action::Sonar(at(centre)));
        let scans = scans.into_iter().take(seed as usize % 4);
        let actions = shots.chain(scans).collect_vec();
        let observations = reports(&random_fleet(&rules, rng), &actions);
        let exact = Belief::count(&rules, &observations, &Solver::default()).unwrap();
        let belief = Belief::infer(&rules, &observations, Effort::Fast, rng).unwrap();
        estimates += usize::from(belief.layouts().is_none());
        assert!(belief.error() < 0.1);
        for (cell, chance) in belief.chances().iter() {
            assert!((chance - exact.chances()[cell]).abs() <= belief.error());
        }
    }
    assert!(estimates >= 3);
}

#[test]
fn three_tight_sonar_counts_still_give_a_narrow_margin() {
    const ROWS_PER_BAND: u8 = 7;
    let rules = Rules::preset("v2").unwrap();
    for seed in 0..10 {
        let rng = &mut stream_rng(seed, 0);
        let fleet = random_fleet(&rules, rng);
        let found = |&centre: &Cell| {
            let diamond = sonar_area(rules.size(), centre);
            diamond.iter().filter(|&at| has_ship(&fleet, at)).count()
        };
        let fullest_scan = |band: u8| {
            let cells = rules.size().cells();
            let centres = cells.filter(|cell| cell.row / ROWS_PER_BAND == band);
            Action::Sonar(centres.max_by_key(found).unwrap())
        };
        let observations = reports(&fleet, &[0, 1, 2].map(fullest_scan));
        let belief = Belief::infer(&rules, &observations, Effort::Fast, rng).unwrap();
        assert!(belief.error() < 0.2, "{}", belief.error());
    }
}

#[test]
fn special_actions_in_the_opening_are_most_likely_scans() {
    let classic_with_specials = format!(
        "moves = 3\nscans = 3\n{}",
        Rules::preset("classic").unwrap()
    );
    let rules: Rules = classic_with_specials.parse().unwrap();
    let infer = |lines| {
        let rng = &mut stream_rng(1, 0);
        Belief::infer(&rules, &read(&rules, lines), Effort::Normal, rng).unwrap()
    };
    // Moves before any evidence leave every layout as likely as the next.
    let before_any_shot = infer("special, special, special");
    assert_eq!(before_any_shot.layouts(), Some(30_093_975_536));
    assert!((0.01..0.1).contains(&before_any_shot.moved()));
    assert_eq!(infer("special, special, special, special").moved(), 1.0);

    let between_shots = infer("miss A0, special, miss C4, special, miss J2, special");
    assert!(between_shots.moved() < 0.1 && between_shots.counted() > 0.9);
    assert!(between_shots.layouts().is_none() && between_shots.error() < 0.001);
}

#[test]
fn a_late_special_action_straight_after_a_hit_is_most_likely_a_move() {
    let v2 = Rules::preset("v2").unwrap();
    let misses = ('A'..='J').map(|row| format!("miss {row}0")).join(",");
    let seen = read(&v2, &format!("{misses}, hit M5 submarine, special"));
    let belief = infer(&v2, &seen).unwrap();
    assert!(belief.moved() > 0.7, "{}", belief.moved());
    assert!(belief.damage_chances()[at("D0")] > 0.01);
}

#[test]
fn two_seeds_agree_within_their_margins_after_special_actions() {
    let settings = ["height = 6\nwidth = 5\nmoves = 3\nscans = 3\nsinking_reports = 'cells'"];
    let ships = [
        TWO_TUGS,
        "{ name = 'cross', letter = 'c', shape = ['.c.', 'ccc', '.c.'] }",
    ];
    let rules = rules_with(&settings, &ships);
    let lines = "hit D2, miss C0, special, miss D3, special, miss A0, special, special";
    let [first, second] = [0, 1].map(|seed| {
        let rng = &mut stream_rng(seed, 0);
        Belief::infer(&rules, &read(&rules, lines), Effort::Normal, rng).unwrap()
    });
    assert!(
        first.error() > 0.0 && first.error() < 0.01,
        "{}",
        first.error()
    );
    for (cell, chance) in first.chances().iter() {
        assert!((chance - second.chances()[cell]).abs() <= first.error() + second.error());
    }
}

#[test]
fn a_contradiction_across_a_special_proves_a_move() {
    let v2 = Rules::preset("v2").unwrap();
    let moved = |lines| infer(&v2, &read(&v2, lines)).unwrap().moved();
    assert!(moved("miss A0, special") < 0.1);
    assert_eq!(moved("hit A0 carrier, special, miss A0"), 1.0);
}

#[test]
fn a_contradiction_that_no_move_explains_is_named() {
    let v2 = Rules::preset("v2").unwrap();
    for (lines, expected) in [
        (
            "miss J5, hit A0 submarine, miss K2, miss A1, miss B0",
            vec![1, 3, 4],
        ),
        (
            "special, hit A0 submarine, miss K2, hit A0 carrier",
            vec![1, 3],
        ),
        (
            "hit A0 submarine, miss C3, hit T9 carrier, special, miss A0, miss T9",
            vec![0, 2, 4, 5],
        ),
    ] {
        let seen = read(&v2, lines);
        assert_eq!(infer(&v2, &seen).unwrap_err(), BeliefError::Impossible);
        assert_eq!(conflicting(&v2, &seen, &Budget::default()), Some(expected));
    }
    let classic = Rules::preset("classic").unwrap();
    let conflict = |lines| conflicting(&classic, &read(&classic, lines), &Budget::default());
    let boxed_in = "hit A0, miss J9, hit A1, miss B0, miss A2";
    assert_eq!(conflict(boxed_in), Some(vec![0, 2, 3, 4]));
    assert_eq!(conflict("hit A0, sunk A1 destroyer"), None);
}

#[test]
fn a_ship_known_to_have_moved_is_looked_for_on_old_misses() {
    let mut game = started("v2", V2_FLEET);
    let turns = "fire T0, fire T9, fire T1, fire T9, fire A0, move A0 T0H, fire A0";
    play(&mut game, turns);
    let belief = infer(game.rules(), game.view(Seat::A).observations()).unwrap();
    assert_eq!(belief.moved(), 1.0);
    assert!(belief.chances()[at("T1")] > 0.0);
    assert_eq!(belief.chances()[at("A0")], 0.0);
}

#[test]
fn a_secret_fleet_is_weighed_by_its_prior_and_not_by_its_layouts() {
    let settings = ["height = 4\nwidth = 4\ndraft_budget = 4\nsinking_reports = 'cells'"];
    let ships = [
        "{ name = 'two', letter = 'a', length = 2 }",
        "{ name = 'four', letter = 'b', length = 4 }",
    ];
    let rules = rules_with(&settings, &ships);
    let shots = ["A0", "B1"].map(|cell| Action::Fire(at(cell)));
    let observations = read(&rules, "miss A0, hit B1");
    let mut worlds = Vec::new();
    for kinds in [&[0, 0][..], &[1]] {
        let fleets = every_fleet(&rules, kinds);
        let weight = 0.5 / fleets.len() as f64;
        worlds.extend(fleets.into_iter().map(|fleet| World { fleet, weight }));
    }
    worlds.retain(|world| reports(&world.fleet, &shots) == observations);
    assert_within_margin(&infer(&rules, &observations).unwrap(), &worlds);
}

#[test]
fn a_cell_is_certain_only_where_that_is_proved() {
    let rules = Rules::preset("russian").unwrap();
    let cells = rules.size().cells().collect_vec();
    let mut estimates = 0;
    for seed in 0..8 {
        let rng = &mut stream_rng(seed, 0);
        let shots = cells.sample(rng, 25).map(|&cell| Action::Fire(cell));
        let shots = shots.collect_vec();
        let observations = reports(&random_fleet(&rules, rng), &shots);
        let exact = Belief::count(&rules, &observations, &Solver::default()).unwrap();
        let belief = infer(&rules, &observations).unwrap();
        estimates += usize::from(belief.layouts().is_none());
        for (cell, &chance) in belief.chances().iter() {
            let is_called_certain = chance == 0.0 || chance == 1.0;
            assert!(!is_called_certain || chance == exact.chances()[cell]);
        }
    }
    assert!(estimates >= 3);
}

#[test]
fn a_search_supplies_layouts_where_nothing_can_be_drawn() {
    // More unmet counts than the sampling graph holds, and too many to sweep.
    let settings = ["height = 12\nwidth = 12\nscans = 40\nhit_reports = 'hit'"];
    let ships = [
        "{ name = 'tug', letter = 't', length = 2, count = 8 }",
        "{ name = 'barge', letter = 'b', length = 3, count = 6 }",
    ];
    let rules = rules_with(&settings, &ships);
    let rng = &mut stream_rng(1, 0);
    let fleet = random_fleet(&rules, rng);
    let cells = rules.size().cells().collect_vec();
    let scans = cells.sample(rng, 30).map(|&cell| Action::Sonar(cell));
    let belief = infer(&rules, &reports(&fleet, &scans.collect_vec())).unwrap();
    assert!(!belief.is_uniform());
    assert_eq!(belief.error(), 1.0);
    for (cell, &chance) in belief.chances().iter() {
        assert!(chance > 0.0 || !has_ship(&fleet, cell));
    }
}

#[test]
fn a_crowded_fleet_that_fits_is_accepted_and_placed() {
    let settings = ["height = 9\nwidth = 9\nships_may_touch = false"];
    let ships = [
        "{ name = 'four', letter = 'f', length = 4, count = 3 }",
        "{ name = 'three', letter = 't', length = 3, count = 5 }",
    ];
    let rules = rules_with(&settings, &ships);
    let fleets = (0..20).map(|seed| random_fleet(&rules, &mut stream_rng(seed, 0)));
    let first_cells = fleets.map(|fleet| fleet.ocean().vessels()[0].cells().to_vec());
    assert!(first_cells.unique().count() > 3);
}
