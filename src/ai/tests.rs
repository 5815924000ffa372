//! What every strategy must do, and the rule that each simple one follows.

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;

use super::arena::Entrant;
use super::*;
use crate::board::CellSet;
use crate::game::tests::{CLASSIC_FLEET, RULE_SETS, V2_FLEET, play, started};
use crate::game::{
    Action, Coordinate, Game, Habit, Observation, Pose, Record, Rules, Seat, Stage, View,
};
use crate::seed::stream_rng;

fn drive(game: Game, seed: u64) -> Driver {
    Driver::new(Record::new(game, seed, ["a", "b"].map(String::from)))
}

/// Moves a ship that is one hit from sinking onto as many old misses as it can.
fn hide_a_ship(view: &View, rng: &mut dyn rand::Rng) -> Option<Action> {
    let misses: CellSet = view
        .revealed()
        .iter()
        .filter(|seen| matches!(seen, Observation::Miss(_)))
        .filter_map(Observation::cell)
        .collect();
    let vessel = view
        .ocean()
        .vessels()
        .iter()
        .find(|it| it.damage() > 0 && it.damage() + 1 == it.cells().len())?;
    let (rules, kind) = (view.rules(), vessel.ship().kind);
    let shape = &rules.ships()[kind].shape;
    let legal = shape.placements(rules.size()).filter(|&at| {
        view.ocean()
            .check_move(vessel.cells()[0], Pose::of(shape, at))
            .is_ok()
    });
    let hidden = legal.max_set_by_key(|&at| {
        shape
            .cells(at)
            .filter(|&cell| misses.contains(cell))
            .count()
    });
    // It waits for enough misses to hide on.
    let is_time = view.moves_left() > 0 && misses.len() * 10 >= rules.size().area();
    hidden
        .choose(rng)
        .filter(|_| is_time)
        .map(|&at| Action::Move(vessel.cells()[0], Pose::of(shape, at)))
}

/// The turns that `builtin` takes against an opponent who hides ships and never hits.
pub(super) fn turns_against_a_hider(
    builtin: Builtin,
    rules: &Rules,
    seed: u64,
    most: usize,
) -> Option<usize> {
    let mut driver = drive(Game::new(rules.clone()), seed);
    let mut player = builtin.player(Effort::Fast);
    let mut turns = 0;
    while let Some(seat) = driver.game().next_to_act().filter(|_| turns <= most) {
        let view = driver.game().view(seat);
        if seat == Seat::A {
            turns += usize::from(view.stage() == Stage::Ready);
            driver.step(seat, &mut player).unwrap();
        } else if view.stage() != Stage::Ready {
            driver.leave_to_chance(seat).unwrap();
        } else {
            let theirs = driver.game().view(Seat::A).ocean();
            let harmless = rules.size().cells().find(|&cell| {
                theirs.vessel_at(cell).is_none() && !theirs.barrels().contains(&cell)
            });
            driver
                .apply(
                    seat,
                    hide_a_ship(view, &mut driver.rng()).unwrap_or(Action::Fire(harmless.unwrap())),
                )
                .unwrap();
        }
    }
    (driver.game().winner() == Some(Seat::A)).then_some(turns)
}

#[test]
fn every_strategy_finishes_under_every_rule_set() {
    for (builtin, rules) in iproduct!(Builtin::all(), RULE_SETS.iter()) {
        let most = (rules.moves() + 2) * rules.size().area();
        assert!(
            turns_against_a_hider(builtin, rules, 1, most).is_some(),
            "{} under {}",
            builtin.name(),
            rules.name()
        );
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
    shots
        .split_whitespace()
        .for_each(|shot| _ = play(&mut game, &format!("fire {shot}, fire J9")));
    let mut player = Builtin::named(name).unwrap().player(Effort::Fast);
    let actions = (0..1500).map(|seed| {
        player
            .as_mut()
            .act(game.view(Seat::A), &mut stream_rng(seed, 0))
    });
    let cells = actions.map(|action| {
        if let Action::Fire(cell) = action {
            cell
        } else {
            panic!("{action}")
        }
    });
    cells
        .sorted()
        .dedup()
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
    // The fleets differ only in one submarine, so the games are the same until a report tells them apart.
    let games = [
        V2_FLEET.replace("A0H", "T8H"),
        V2_FLEET.replace("A0H", "A8H"),
    ]
    .map(|hidden| {
        let mut game = Game::new(Rules::preset("v2").unwrap());
        for (seat, fleet) in [(Seat::A, V2_FLEET), (Seat::B, &hidden)] {
            fleet.split(' ').for_each(|pose| {
                _ = game
                    .apply(seat, Action::Place(pose.parse().unwrap()))
                    .unwrap()
            });
        }
        drive(game, 1)
    });
    let ([mut one, mut other], mut turns) = (games, 0);
    while one.game().view(Seat::A).observations() == other.game().view(Seat::A).observations() {
        for driver in [&mut one, &mut other] {
            driver
                .step(
                    Seat::A,
                    &mut Builtin::named("exact").unwrap().player(Effort::Fast),
                )
                .unwrap();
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
    let act = |game: &Game| {
        Builtin::named("exact")
            .unwrap()
            .player(Effort::Fast)
            .as_mut()
            .act(game.view(Seat::A), &mut stream_rng(1, 0))
    };
    let mut game = started("v2", V2_FLEET);
    assert!(matches!(act(&game), Action::Sonar(_)));
    play(&mut game, "fire J0, fire J0");
    assert!(matches!(act(&game), Action::Fire(_)));
    play(&mut game, "fire K0, fire A0");
    let action = act(&game);
    assert!(matches!(action, Action::Move(..)) && game.apply(Seat::A, action).is_ok());
}

#[test]
fn exact_places_fleets_that_hide_better_but_stay_varied() {
    const FLEETS: u64 = 150;
    let rules = Rules::preset("classic").unwrap();
    let measure = |name: &str| {
        let (mut turns, mut uses) = (0, crate::board::Grid::filled(rules.size(), 0));
        for seed in 0..FLEETS {
            let (mut target, mut shooter, rng) = (
                View::new(rules.clone()),
                View::new(rules.clone()),
                &mut stream_rng(seed, 0),
            );
            let fleet = Builtin::named(name)
                .unwrap()
                .player(Effort::Fast)
                .place(&target, rng)
                .unwrap();
            fleet
                .iter()
                .for_each(|placement| target.set_up(placement).unwrap());
            target
                .ocean()
                .vessels()
                .iter()
                .flat_map(|vessel| vessel.cells())
                .for_each(|&cell| uses[cell] += 1);
            let mut density = Builtin::named("density").unwrap().player(Effort::Fast);
            while !target
                .ocean()
                .vessels()
                .iter()
                .all(|vessel| vessel.is_sunk())
            {
                let shot = density.as_mut().act(&shooter, rng);
                Game::resolve(&mut shooter, &mut target, &shot).unwrap();
                turns += 1;
            }
        }
        (
            f64::from(turns) / FLEETS as f64,
            uses.iter().map(|(_, &count)| count).max().unwrap(),
        )
    };
    let ((uniform, _), (careful, most_used)) = (measure("random"), measure("exact"));
    assert!(
        careful > uniform + 2.0 && most_used < FLEETS * 2 / 5,
        "{uniform} {careful} {most_used}"
    );
}

#[test]
#[ignore = "slow: 200 games"]
fn exact_finds_ships_hidden_on_old_misses() {
    use rayon::prelude::*;
    let (exact, rules) = (
        Builtin::named("exact").unwrap(),
        Rules::preset("v2").unwrap(),
    );
    let turns: Vec<_> = (0..200)
        .into_par_iter()
        .map(|seed| turns_against_a_hider(exact, &rules, seed, 450).unwrap_or(451))
        .collect();
    let mean = turns.iter().sum::<usize>() as f64 / turns.len() as f64;
    let worst = turns.iter().max().unwrap();
    _ = std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("mean {mean}, worst {worst}\n").as_bytes(),
    );
    assert!(*worst <= 450);
}

#[test]
fn every_arena_game_leaves_a_record_that_reads_back() {
    for rules in RULE_SETS.iter() {
        let [mut first, mut second] =
            ["density", "random"].map(|name| Builtin::named(name).unwrap().player(Effort::Fast));
        let solo = arena::solo(
            rules,
            Habit::Uniform,
            Entrant {
                name: "density",
                player: &mut first,
            },
            1,
        )
        .unwrap();
        assert_eq!(solo.record.game.winner(), Some(Seat::A));
        let entrants = [
            Entrant {
                name: "density",
                player: &mut first,
            },
            Entrant {
                name: "random",
                player: &mut second,
            },
        ];
        for played in [solo, arena::duel(rules, entrants, 1)] {
            assert!(played.forfeit.is_none() && played.record.game.winner().is_some());
            assert_eq!(
                played.record.to_string().parse::<Record>().unwrap(),
                played.record
            );
        }
    }
}

#[test]
fn a_player_that_fails_cheats_or_stalls_forfeits() {
    struct Scripted(&'static str, &'static str);

    impl Player for Scripted {
        fn deploy(
            &mut self,
            view: &View,
            _: &mut dyn rand::Rng,
        ) -> Result<Vec<Action>, PlayerError> {
            crate::game::read_fleet(view.rules(), &format!("fleet {}", self.0))
                .map_err(PlayerError::failed)
        }

        fn take_turn(&mut self, _: &View, _: &mut dyn rand::Rng) -> Result<Action, PlayerError> {
            self.1.parse().map_err(PlayerError::failed)
        }
    }

    for (mut player, reason) in [
        (Scripted("", "fire J9"), "too few ships"),
        (Scripted("A0H", "fire J9"), "too few ships"),
        (Scripted("A0H A0H", "fire J9"), "overlaps"),
        (Scripted(CLASSIC_FLEET, "dance"), "not an action"),
        (Scripted(CLASSIC_FLEET, "sonar A0"), "no sonar scans"),
        (Scripted(CLASSIC_FLEET, "fire J9"), "after 200 turns"),
    ] {
        let game = Game::new(Rules::preset("classic").unwrap());
        let played = drive(game, 0).play([&mut player, &mut Scripted(CLASSIC_FLEET, "fire J9")]);
        assert!(
            played.forfeit.unwrap().to_string().contains(reason),
            "{reason}"
        );
        assert_eq!(
            played.record.game.history().last(),
            Some(&(Seat::A, Action::Resign))
        );
    }
}

#[test]
fn a_remote_seat_refuses_reports_that_the_rules_could_not_give() {
    let mut seat = RemoteSeat::new(Rules::preset("classic").unwrap());
    let cell = crate::board::Cell::new;
    for report in [
        Observation::Miss(cell(10, 0)),
        Observation::Hit {
            cell: cell(0, 0),
            kind: Some(5),
        },
        Observation::Sunk {
            cell: cell(0, 0),
            kind: None,
            hull: Some(CellSet::from_iter([cell(0, 10)])),
        },
        Observation::Sonar {
            centre: cell(0, 0),
            counts: vec![1],
        },
    ] {
        assert!(seat.observe(report).is_err() && seat.view().observations().is_empty());
    }
}
