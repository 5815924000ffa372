//! Beliefs against the rules engine itself: every fleet is put to the same shots, and those that
//! give the same reports are counted.

use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::game::tests::{V2_FLEET, at, play, started};
use crate::game::{Action, Game, Habit, Pose, Position, Seat, View};
use crate::seed::stream_rng;
use crate::solver::testing::{brute_force, seeded};

fn small_rules(options: &str) -> Rules {
    let ships = "ship = [{ name = 'tug', letter = 't', length = 2, count = 2 }, { name = 'ell', letter = 'l', shape = ['l.', 'll'] }]";
    format!("height = 4\nwidth = 4\nscans = 9\n{options}\n{ships}")
        .parse()
        .unwrap()
}

/// A player's view for each way to place `kinds`.
fn every_fleet(rules: &Rules, kinds: &[usize]) -> Vec<View> {
    let set_up = |layout: &crate::model::Layout| {
        let mut view = View::new(rules.clone());
        let picks = kinds
            .iter()
            .filter(|_| rules.draft_budget().is_some())
            .map(|&kind| Action::Draft(rules.ships()[kind].letter));
        let placements = layout
            .ships()
            .iter()
            .map(|ship| Action::Place(Pose::of(&rules.ships()[ship.kind].shape, ship.placement)));
        picks
            .chain(placements)
            .for_each(|action| view.set_up(&action).unwrap());
        view
    };
    brute_force(&rules.empty_board(kinds))
        .iter()
        .map(set_up)
        .collect()
}

fn reports(mut target: View, actions: &[Action]) -> Vec<Observation> {
    let mut shooter = View::new(target.rules().clone());
    actions
        .iter()
        .for_each(|action| _ = Game::resolve(&mut shooter, &mut target, action).unwrap());
    shooter.observations().to_vec()
}

fn random_fleet(rules: &Rules, rng: &mut dyn Rng) -> View {
    let mut view = View::new(rules.clone());
    view.random_set_up(Habit::Uniform, rng)
        .unwrap()
        .iter()
        .for_each(|action| view.set_up(action).unwrap());
    view
}

fn read(rules: &Rules, lines: &str) -> Vec<Observation> {
    Position::read(format!("rules given\n{}", lines.replace(',', "\n")).as_bytes())
        .unwrap()
        .view(rules)
        .unwrap()
        .observations()
        .to_vec()
}

fn infer(rules: &Rules, lines: &str) -> Result<Belief, BeliefError> {
    Belief::infer(
        rules,
        &read(rules, lines),
        Effort::Fast,
        &mut stream_rng(1, 0),
    )
}

/// Asserts that `belief` is within its margin of a weighted list of fleets.
fn assert_within_margin(belief: &Belief, fleets: &[(View, f64)]) {
    let total: f64 = fleets.iter().map(|(_, weight)| weight).sum();
    for (cell, chance) in belief.chances().iter() {
        let expected = fleets
            .iter()
            .filter(|(view, _)| view.ocean().vessel_at(cell).is_some())
            .map(|(_, weight)| weight / total)
            .sum::<f64>();
        assert!(
            (chance - expected).abs() <= belief.error() && belief.error() < 0.06,
            "{cell:?}: {chance} for {expected}, ±{}",
            belief.error()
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
        let rules = small_rules(&format!("ships_may_touch = {may_touch}\nhit_reports = '{hits}'\nsinking_reports = '{sinkings}'"));
        let (rng, fleets) = (&mut stream_rng(seed, 0), every_fleet(&rules, &rules.fleet()));
        let cells = rules.size().cells().collect_vec();
        let mut action = || if rng.random_bool(0.1) { Action::Sonar } else { Action::Fire }(*cells.choose(rng).unwrap());
        let actions = (0..2 + seed % 12).map(|_| action()).collect_vec();
        let observations = reports(fleets.choose(rng).unwrap().clone(), &actions);
        let text = observations.iter().map(|seen| crate::game::write_observation(&rules, seen)).join(",");
        prop_assert_eq!(&read(&rules, &text), &observations);

        let agreeing = fleets.into_iter().filter(|fleet| reports(fleet.clone(), &actions) == observations).collect_vec();
        let with_ship = Grid::from_fn(rules.size(), |cell| agreeing.iter().filter(|it| it.ocean().vessel_at(cell).is_some()).count() as u128);
        prop_assert_eq!(Belief::infer(&rules, &observations, Effort::Normal, rng).unwrap().counted, Some(LayoutCount { layouts: agreeing.len() as u128, with_ship }));
    }
}

#[test]
fn margins_hold_against_exact_answers() {
    let rules = Rules::preset("v2").unwrap();
    let mut estimates = 0;
    for seed in 0..6 {
        let rng = &mut stream_rng(seed, 0);
        let cells = rules.size().cells().collect_vec();
        let scans = ["D3", "J6", "Q4"].map(|centre| Action::Sonar(at(centre)));
        let actions = cells
            .sample(rng, 45)
            .map(|&cell| Action::Fire(cell))
            .chain(scans.into_iter().take(seed as usize % 4))
            .collect_vec();
        let observations = reports(random_fleet(&rules, rng), &actions);
        let exact = Belief::count(&rules, &observations, &Budget::default()).unwrap();
        let belief = Belief::infer(&rules, &observations, Effort::Fast, rng).unwrap();
        estimates += usize::from(belief.layouts().is_none());
        assert!(
            belief.error() < 0.1
                && belief
                    .chances()
                    .iter()
                    .all(|(cell, chance)| (chance - exact.chances()[cell]).abs() <= belief.error())
        );
    }
    assert!(estimates >= 3);
}

#[test]
fn three_tight_sonar_counts_still_give_a_narrow_margin() {
    let rules = Rules::preset("v2").unwrap();
    for seed in 0..10 {
        let rng = &mut stream_rng(seed, 0);
        let fleet = random_fleet(&rules, rng);
        let found = |&centre: &Cell| {
            crate::game::sonar_area(rules.size(), centre)
                .iter()
                .filter(|&at| fleet.ocean().vessel_at(at).is_some())
                .count()
        };
        let fullest = |band: u8| {
            Action::Sonar(
                rules
                    .size()
                    .cells()
                    .filter(|cell| cell.row / 7 == band)
                    .max_by_key(found)
                    .unwrap(),
            )
        };
        let observations = reports(fleet.clone(), &[0, 1, 2].map(fullest));
        let error = Belief::infer(&rules, &observations, Effort::Fast, rng)
            .unwrap()
            .error();
        assert!(error < 0.2, "{error}");
    }
}

#[test]
fn the_belief_after_a_special_matches_trying_every_move() {
    let ships = "ship = [{ name = 'tug', letter = 't', length = 2, count = 2 }]";
    let rules: Rules = format!(
        "height = 3\nwidth = 5\nmoves = 1\nscans = 1\nhit_reports = 'type'\nsinking_reports = 'nothing'\n{ships}"
    )
    .parse()
    .unwrap();
    let observations = read(
        &rules,
        "miss A0, miss A1, hit B2 tug, special, miss B3, hit C2 tug",
    );
    let agrees = |view: &mut View, seen: &[Observation]| {
        seen.iter()
            .all(|seen| view.take_shot(seen.cell().unwrap()).unwrap()[0].report() == seen)
    };
    let (mut outcomes, shape) = (Vec::new(), &rules.ships()[0].shape);
    for before in every_fleet(&rules, &[0, 0])
        .into_iter()
        .filter_map(|mut view| agrees(&mut view, &observations[..3]).then_some(view))
    {
        outcomes.push((before.clone(), 0.5, false));
        for vessel in before.ocean().vessels() {
            let moves = shape.placements(rules.size()).filter_map(|to| {
                let (mut after, misses) = (
                    before.clone(),
                    shape
                        .cells(to)
                        .filter(|cell| cell.row == 0 && cell.col < 2)
                        .count(),
                );
                after
                    .move_ship(vessel.cells()[0], Pose::of(shape, to))
                    .ok()
                    .map(|()| (after, f64::from(1 << misses)))
            });
            let moves = moves.collect_vec();
            let scale = 0.5 * if vessel.damage() > 0 { 0.75 } else { 0.25 }
                / moves.iter().map(|(_, weight)| weight).sum::<f64>();
            outcomes.extend(
                moves
                    .into_iter()
                    .map(|(after, weight)| (after, weight * scale, true)),
            );
        }
    }
    outcomes.retain_mut(|(view, ..)| agrees(view, &observations[4..]));
    let weight = |moved_only: bool| {
        outcomes
            .iter()
            .filter(|outcome| outcome.2 || !moved_only)
            .map(|outcome| outcome.1)
            .sum::<f64>()
    };
    let belief = Belief::infer(&rules, &observations, Effort::Fast, &mut stream_rng(1, 0)).unwrap();
    assert!(
        (belief.moved() - weight(true) / weight(false)).abs() < 0.03,
        "{}",
        belief.moved()
    );
    assert!(belief.layouts().is_none() && belief.counted.is_some());
    assert_within_margin(
        &belief,
        &outcomes
            .into_iter()
            .map(|(view, weight, _)| (view, weight))
            .collect_vec(),
    );
}

#[test]
fn a_contradiction_across_a_special_proves_a_move_and_within_one_is_named() {
    let v2 = Rules::preset("v2").unwrap();
    assert!((infer(&v2, "miss A0, special").unwrap().moved() - 0.5).abs() < 0.1);
    assert_eq!(
        infer(&v2, "hit A0 carrier, special, miss A0")
            .unwrap()
            .moved(),
        1.0
    );
    for (lines, conflict) in [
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
        assert_eq!(infer(&v2, lines).unwrap_err(), BeliefError::Impossible);
        assert_eq!(
            conflicting(&v2, &read(&v2, lines), &Budget::default()),
            Some(conflict)
        );
    }
    let classic = Rules::preset("classic").unwrap();
    assert_eq!(
        conflicting(
            &classic,
            &read(&classic, "hit A0, miss J9, hit A1, miss B0, miss A2"),
            &Budget::default()
        ),
        Some(vec![0, 2, 3, 4])
    );
    assert_eq!(
        conflicting(
            &classic,
            &read(&classic, "hit A0, sunk A1 destroyer"),
            &Budget::default()
        ),
        None
    );
}

#[test]
fn a_ship_known_to_have_moved_is_looked_for_on_old_misses() {
    let mut game = started("v2", V2_FLEET);
    play(
        &mut game,
        "fire T0, fire T9, fire T1, fire T9, fire A0, move A0 T0H, fire A0",
    );
    let belief = Belief::infer(
        game.rules(),
        game.view(Seat::A).observations(),
        Effort::Fast,
        &mut stream_rng(1, 0),
    )
    .unwrap();
    assert!(
        belief.moved() == 1.0
            && belief.chances()[at("T1")] > 0.0
            && belief.chances()[at("A0")] == 0.0
    );
}

#[test]
fn a_secret_fleet_is_weighed_by_its_prior_and_not_by_its_layouts() {
    let ships = "ship = [{ name = 'two', letter = 'a', length = 2 }, { name = 'four', letter = 'b', length = 4 }]";
    let rules: Rules =
        format!("height = 4\nwidth = 4\ndraft_budget = 4\nsinking_reports = 'cells'\n{ships}")
            .parse()
            .unwrap();
    let (shots, observations) = (
        ["A0", "B1"].map(|cell| Action::Fire(at(cell))),
        read(&rules, "miss A0, hit B1"),
    );
    let weighted = [&[0, 0][..], &[1]].into_iter().flat_map(|kinds| {
        let fleets = every_fleet(&rules, kinds);
        let weight = 0.5 / fleets.len() as f64;
        fleets.into_iter().map(move |view| (view, weight))
    });
    let agreeing = weighted
        .filter(|(view, _)| reports(view.clone(), &shots) == observations)
        .collect_vec();
    assert_within_margin(&infer(&rules, "miss A0, hit B1").unwrap(), &agreeing);
}
