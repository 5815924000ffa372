//! What every strategy must do, and the rule that each follows.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{builtin, drive};
use crate::ai::defence::Defence;
use crate::ai::{Builtin, Effort, Player, RemoteSeat};
use crate::board::{Cell, CellSet, Grid};
use crate::game::tests::{CLASSIC_FLEET, RULE_SETS, V2_FLEET, place, play, started};
use crate::game::{
    Action, Coordinate, Game, Observation, Pose, Rules, Seat, Sighting, Stage, Vessel, View,
};
use crate::model::PlacedShip;
use crate::seed::stream_rng;

/// Moves a ship that is one hit from sinking onto as many old misses as it can.
fn hide_a_ship(view: &View, rng: &mut dyn Rng) -> Option<Action> {
    let rules = view.rules();
    let is_miss = |seen: &&Observation| matches!(seen, Observation::Miss(_));
    let misses: CellSet = view
        .revealed()
        .iter()
        .filter(is_miss)
        .filter_map(Observation::cell)
        .collect();
    // It waits for enough misses to hide on.
    if view.moves_left() == 0 || misses.len() * 10 < rules.size().area() {
        return None;
    }
    let is_sinking = |it: &&Vessel| it.damage() > 0 && it.damage() + 1 == it.cells().len();
    let vessel = view.ocean().vessels().iter().find(is_sinking)?;
    let from = vessel.cells()[0];
    let kind = vessel.ship().kind;
    let pose = |placed: &PlacedShip| Pose::of(&rules.ships()[kind].shape, placed.ship.placement);
    let best = rules
        .placements(kind)
        .iter()
        .filter(|placed| view.ocean().check_move(from, pose(placed)).is_ok())
        .max_set_by_key(|placed| {
            placed
                .cells
                .iter()
                .filter(|&&at| misses.contains(at))
                .count()
        });
    Some(Action::Move(from, pose(best.choose(rng)?)))
}

/// A turn of shots by `shooter` at the water of `target`.
fn harmless_shot(shooter: &View, target: &View) -> Action {
    let ocean = target.ocean();
    let is_water =
        |cell: &Cell| ocean.vessel_at(*cell).is_none() && !ocean.barrels().contains(cell);
    shooter.volley(target.rules().size().cells().filter(is_water))
}

/// The turns that `strategy` takes to beat an opponent who hides ships and never hits.
fn turns_against_a_hider(
    strategy: Builtin,
    rules: &Rules,
    seed: u64,
    max_turns: usize,
) -> Option<usize> {
    let mut driver = drive(Game::new(rules.clone()), seed);
    let mut player = strategy.player(Effort::Fast);
    let mut turns = 0;
    while turns <= max_turns
        && let Some(seat) = driver.game().next_to_act()
    {
        let view = driver.game().view(seat);
        if seat == Seat::A {
            turns += usize::from(view.stage() == Stage::Ready);
            driver.step(seat, &mut player).unwrap();
        } else if view.stage() != Stage::Ready {
            driver.leave_to_chance(seat).unwrap();
        } else {
            let action = hide_a_ship(view, &mut driver.rng())
                .unwrap_or_else(|| harmless_shot(view, driver.game().view(Seat::A)));
            driver.apply(seat, action).unwrap();
        }
    }
    (driver.game().winner() == Some(Seat::A)).then_some(turns)
}

#[test]
fn every_strategy_finishes_under_every_rule_set() {
    for (strategy, rules) in iproduct!(Builtin::all(), RULE_SETS.iter()) {
        let max_turns = (rules.moves() + 2) * rules.size().area();
        let turns = turns_against_a_hider(strategy, rules, 1, max_turns);
        assert!(turns.is_some(), "{strategy} under {}", rules.name());
    }
}

/// A report that names only cells and types of `rules`, but need make no sense under them.
fn any_observation(rules: &Rules, rng: &mut dyn Rng) -> Observation {
    let cells = rules.size().cells().collect_vec();
    let cell = *cells.choose(rng).unwrap();
    let kind = rng
        .random_bool(0.5)
        .then(|| rng.random_range(0..rules.ships().len()));
    match rng.random_range(0..7) {
        0 => Observation::Miss(cell),
        1 => Observation::Barrel(cell),
        2 => Observation::Hit { cell, kind },
        3 => Observation::Sunk {
            cell,
            kind,
            hull: None,
        },
        4 => {
            let area = rng.random_range(0..4);
            let hull = Some(cells.sample(rng, area).copied().collect());
            Observation::Sunk { cell, kind, hull }
        }
        5 => {
            let count = *[0, 2, usize::MAX].choose(rng).unwrap();
            Observation::Sonar {
                centre: cell,
                counts: vec![count; rules.ships().len()],
            }
        }
        _ => Observation::Special,
    }
}

#[test]
fn every_strategy_has_a_legal_action_whatever_it_is_told() {
    for (rules, seed) in iproduct!(RULE_SETS.iter(), 0..8) {
        let rng = &mut stream_rng(seed, 0);
        let mut seat = RemoteSeat::new(rules.clone());
        for _ in 0..=seed {
            seat.observe(any_observation(rules, rng)).unwrap();
        }
        assert_eq!(seat.view().chart().size(), rules.size());
        for strategy in Builtin::all() {
            let action = strategy.player(Effort::Fast).take_turn(seat.view(), rng);
            assert_eq!(seat.apply(&action.unwrap()), Ok(()), "{strategy}");
        }
    }
}

#[test]
fn random_fleets_are_whole_and_reach_every_cell() {
    for rules in RULE_SETS
        .iter()
        .filter(|rules| rules.draft_budget().is_none())
    {
        let mut covered = CellSet::new();
        for seed in 0..200 {
            let mut driver = drive(Game::new(rules.clone()), seed);
            driver.leave_to_chance(Seat::A).unwrap();
            let vessels = driver.game().view(Seat::A).ocean().vessels();
            assert_eq!(
                vessels.len(),
                rules.ships().iter().map(|class| class.count).sum::<usize>()
            );
            covered.extend(vessels.iter().flat_map(|vessel| vessel.cells()).copied());
        }
        assert_eq!(covered.len(), rules.size().area(), "{}", rules.name());
    }
}

/// Every cell that `name` fires at next, over many seeds, after A has fired `shots`.
fn choices(name: &str, mut game: Game, shots: &str) -> Vec<String> {
    for shot in shots.split_whitespace() {
        play(&mut game, &format!("fire {shot}, fire J9"));
    }
    let mut player = builtin(name);
    let mut cells = BTreeSet::new();
    for seed in 0..1500 {
        match player.act(game.view(Seat::A), &mut stream_rng(seed, 0)) {
            Action::Fire(cell) => cells.insert(cell),
            other => panic!("{other}"),
        };
    }
    cells
        .into_iter()
        .map(|cell| Coordinate(cell).to_string())
        .collect()
}

#[test]
fn each_simple_strategy_follows_its_rule() {
    let classic = |name, shots| choices(name, started("classic", CLASSIC_FLEET), shots);
    assert_eq!(classic("random", "A0").len(), 99);
    assert_eq!(classic("sweep", "A0 A2"), ["A1"]);
    assert_eq!(classic("neighbour", "E2 E3"), ["E1", "E4"]);
    assert_eq!(classic("hunt-target", "A0 A1"), ["A2", "B0", "B1"]);
    assert_eq!(classic("density", ""), ["E4", "E5", "F4", "F5"]);
    assert_eq!(classic("density", "E1 E2"), ["E3"]);
    assert_eq!(classic("weighted-density", "E1 E2"), ["E3"]);
    for name in ["parity", "density-parity"] {
        let cells = classic(name, "J0");
        assert!(
            cells.len() == 49 && cells.contains(&"A1".to_owned()),
            "{name}: {cells:?}"
        );
    }
}

#[test]
fn hits_that_fill_a_shape_are_taken_for_a_sunk_ship() {
    let v2 = |shots| choices("density", started("v2", V2_FLEET), shots);
    assert_eq!(v2("A0"), ["B0"]);
    assert!(v2("A0 A1").iter().all(|cell| cell.as_str() > "D"));
}

#[test]
fn exact_cannot_cheat() {
    // The fleets differ only in one submarine, so the games are the same until a report tells
    // them apart.
    let [mut one, mut other] = ["T8H", "A8H"].map(|submarine| {
        let mut game = Game::new(Rules::preset("v2").unwrap());
        place(&mut game, Seat::A, V2_FLEET);
        place(&mut game, Seat::B, &V2_FLEET.replace("A0H", submarine));
        drive(game, 1)
    });
    let mut turns = 0;
    while one.game().view(Seat::A).observations() == other.game().view(Seat::A).observations() {
        for driver in [&mut one, &mut other] {
            driver.step(Seat::A, &mut builtin("exact")).unwrap();
            driver.apply(Seat::B, "fire T0".parse().unwrap()).unwrap();
        }
        assert_eq!(
            one.game().history().iter().nth_back(1),
            other.game().history().iter().nth_back(1)
        );
        turns += 1;
    }
    assert!(turns > 30, "{turns}");
}

#[test]
fn exact_scans_early_and_saves_a_small_ship_that_is_about_to_sink() {
    let act = |game: &Game| builtin("exact").act(game.view(Seat::A), &mut stream_rng(1, 0));
    let mut game = started("v2", V2_FLEET);
    assert!(matches!(act(&game), Action::Sonar(_)));
    play(&mut game, "fire J0, fire J0");
    assert!(matches!(act(&game), Action::Fire(_)));
    play(&mut game, "fire K0, fire A0");
    let action = act(&game);
    assert!(matches!(action, Action::Move(..)) && game.apply(Seat::A, action).is_ok());
}

#[test]
fn a_defence_can_move_a_damaged_ship_again_once_it_has_been_hunted_for_long() {
    let mut defence = Defence::default();
    defence.moving.unfound = -12.0;
    defence.moving.hunted = 10.0;
    let tug = "{ name = 'tug', letter = 't', length = 2 }";
    let rules = format!("height = 10\nwidth = 10\nmoves = 2\nhit_reports = 'type'\nship = [{tug}]");
    let mut game = Game::new(rules.parse().unwrap());
    for seat in Seat::BOTH {
        place(&mut game, seat, "A0H");
    }
    play(&mut game, "fire J9, fire A0, move A0 C0H");
    // By seed.
    let mut has_moved = [false; 40];
    let misses = iproduct!('E'..='I', 0..10).map(|(row, column)| {
        play(&mut game, &format!("fire {row}{column}"));
        for (seed, has_moved) in (0..).zip(&mut has_moved) {
            let rng = &mut stream_rng(seed, game.history().len() as u64);
            *has_moved = *has_moved || defence.escape(game.view(Seat::A), rng).is_some();
        }
        play(&mut game, "fire J9");
        has_moved.iter().filter(|&&it| it).count()
    });
    let moved = misses.collect_vec();
    assert!(moved[4] == 0 && moved[49] > 30, "{moved:?}");
}

/// How a strategy's fleets fare against `density`.
#[derive(Debug)]
struct Hiding {
    mean_turns: f64,
    /// The share of the fleets that cover the most used cell.
    top_share: f64,
}

fn hiding(name: &str) -> Hiding {
    const FLEETS: u32 = 600;
    let rules = Rules::preset("classic").unwrap();
    let mut turns = 0;
    let mut uses = Grid::filled(rules.size(), 0);
    for seed in 0..FLEETS {
        let rng = &mut stream_rng(seed.into(), 0);
        let mut game = Game::solo(rules.clone());
        for placement in builtin(name).place(game.view(Seat::B), rng).unwrap() {
            game.apply(Seat::B, placement).unwrap();
        }
        let vessels = game.view(Seat::B).ocean().vessels();
        for &cell in vessels.iter().flat_map(Vessel::cells) {
            uses[cell] += 1;
        }
        let mut shooter = builtin("density");
        while game.winner().is_none() {
            let shot = shooter.act(game.view(Seat::A), rng);
            game.apply(Seat::A, shot).unwrap();
            turns += 1;
        }
    }
    let top_uses = uses.iter().map(|(_, &count)| count).max().unwrap();
    Hiding {
        mean_turns: f64::from(turns) / f64::from(FLEETS),
        top_share: f64::from(top_uses) / f64::from(FLEETS),
    }
}

#[test]
fn exact_places_fleets_that_hide_better_but_stay_varied() {
    let uniform = hiding("random");
    let careful = hiding("exact");
    assert!(
        careful.mean_turns > uniform.mean_turns + 2.0,
        "{uniform:?} {careful:?}"
    );
    assert!(careful.top_share < 0.4, "{careful:?}");
}

#[test]
#[ignore = "slow: 200 games"]
fn exact_finds_ships_hidden_on_old_misses() {
    use rayon::prelude::*;

    const MAX_TURNS: usize = 1000;
    let exact = Builtin::named("exact").unwrap();
    let rules = Rules::preset("v2").unwrap();
    let turns: Vec<_> = (0..200)
        .into_par_iter()
        .map(|seed| turns_against_a_hider(exact, &rules, seed, MAX_TURNS).unwrap())
        .collect();
    let mean = turns.iter().sum::<usize>() as f64 / turns.len() as f64;
    assert_eq!((mean, turns.iter().max()), (99.56, Some(&147)));
}

#[test]
fn every_name_of_a_strategy_reads_back() {
    for strategy in Builtin::all() {
        assert_eq!(strategy.name().to_uppercase().parse(), Ok(strategy));
    }
    let levels = ["easy", "Medium", "hard"].map(|name| Builtin::named(name).unwrap().name());
    assert_eq!(levels, ["hunt-target", "weighted-density", "exact"]);
}

#[test]
fn easy_never_fires_where_ships_would_touch() {
    let rules = Rules::preset("russian").unwrap();
    let mut easy = "easy".parse::<Builtin>().unwrap().player(Effort::Fast);
    for seed in 0..20 {
        let rng = &mut stream_rng(seed, 0);
        let mut game = Game::solo(rules.clone());
        for action in game.view(Seat::B).random_placements(rng).unwrap() {
            game.apply(Seat::B, action).unwrap();
        }
        while game.winner().is_none() {
            let chart = game.view(Seat::A).chart();
            let Action::Fire(cell) = easy.act(game.view(Seat::A), rng) else {
                panic!("easy only fires");
            };
            for near in rules.size().around(cell) {
                let is_diagonal = near.row != cell.row && near.col != cell.col;
                assert!(!matches!(chart[near], Sighting::Sunk(_)));
                assert!(!(is_diagonal && matches!(chart[near], Sighting::Hit(_))));
            }
            game.apply(Seat::A, Action::Fire(cell)).unwrap();
        }
    }
}
