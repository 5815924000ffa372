//! The rules by example, and what must hold after any sequence of actions.

use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::Cell;
use crate::solver::testing::{TestRng, seeded};

pub(crate) const V2_FLEET: &str = "A0H B0H C0H D0H E0H F0U F3U F6U J0U J3U";
pub(crate) const CLASSIC_FLEET: &str = "A0H B0H C0H D0H E0H";

/// Every option at once, on a small board.
const EVERYTHING: &str = "height = 7\nwidth = 8\nmoves = 4\nscans = 2\nbarrels = [0, 2]\nhit_earns_shot = true\nships_may_touch = false
ship = [{ name = 'buoy', letter = 'o', length = 1 }, { name = 'eel', letter = 'e', shape = ['ee.', '.ee'], count = 2 }]";
/// Hits tell nothing, and neither does sinking.
const FOG: &str = "height = 5\nwidth = 6\nsinking_reports = 'nothing'\nmoves = 1\nship = [{ name = 'tug', letter = 't', length = 3, count = 3 }]";

pub(crate) static RULE_SETS: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    Rules::preset_names()
        .filter_map(Rules::preset)
        .chain([EVERYTHING, FOG].map(|text| text.parse().unwrap()))
        .collect()
});

/// Both players with the same fleet.
pub(crate) fn started(rules: &str, fleet: &str) -> Game {
    let mut game = Game::new(Rules::preset(rules).unwrap());
    for (seat, pose) in Seat::BOTH.into_iter().cartesian_product(fleet.split(' ')) {
        game.apply(seat, Action::Place(pose.parse().unwrap()))
            .unwrap();
    }
    game
}

/// Plays actions separated by commas, each for whoever is next, and returns the last event.
pub(crate) fn play(game: &mut Game, actions: &str) -> Event {
    let events = actions.split(',').map(|action| {
        game.apply(game.next_to_act().unwrap(), action.parse().unwrap())
            .unwrap()
    });
    events.collect_vec().pop().unwrap()
}

pub(crate) fn at(coordinate: &str) -> Cell {
    notation::read_cell(coordinate).unwrap()
}

fn refusal(game: &mut Game, action: &str) -> String {
    let before = game.clone();
    let error = game
        .apply(game.next_to_act().unwrap(), action.parse().unwrap())
        .unwrap_err();
    assert_eq!(*game, before);
    error.to_string()
}

fn damage(game: &Game, seat: Seat) -> String {
    let parts = game
        .view(seat)
        .ocean()
        .vessels()
        .iter()
        .flat_map(Vessel::parts);
    parts
        .filter(|&(_, is_damaged)| is_damaged)
        .map(|(cell, _)| Coordinate(cell).to_string())
        .sorted()
        .join(" ")
}

#[test]
fn ships_may_lie_against_the_last_row_and_column_but_not_beyond() {
    let mut game = Game::new(Rules::preset("v2").unwrap());
    assert_eq!(
        refusal(&mut game, "place T9H"),
        "the ship crosses the right edge of the board"
    );
    assert_eq!(
        refusal(&mut game, "place T9V"),
        "the ship crosses the bottom edge of the board"
    );
    assert_eq!(
        refusal(&mut game, "place A0U"),
        "a submarine takes the orientation H or V"
    );
    play(&mut game, "place T8H, place A9V");
    assert_eq!(
        refusal(&mut game, "place T6H"),
        "the ship overlaps your submarine at T8"
    );
    assert_eq!(game.view(Seat::A).ocean().vessels().len(), 2);
}

#[test]
fn russian_ships_may_not_meet_at_a_corner() {
    let mut game = Game::new(Rules::preset("russian").unwrap());
    play(&mut game, "place A0H");
    assert!(refusal(&mut game, "place B1V").starts_with("the ship touches your submarine at A0"));
}

#[test]
fn only_the_player_in_turn_acts_but_either_may_resign() {
    let mut game = started("classic", CLASSIC_FLEET);
    assert_eq!(
        game.apply(Seat::B, Action::Fire(at("A0"))),
        Err(Illegal::NotYourTurn)
    );
    game.apply(Seat::B, Action::Resign).unwrap();
    assert_eq!(game.winner(), Some(Seat::A));
}

#[test]
fn barrels_are_counted_and_distinct_and_block_a_move_and_a_sinking_earns_a_shot() {
    let mut game = Game::new(EVERYTHING.parse().unwrap());
    play(&mut game, "place A0H, place C0U, place F0U");
    for barrels in ["barrels A5 A5", "barrels A5 A6 A7", "barrels A0"] {
        assert_eq!(refusal(&mut game, barrels), Illegal::BadBarrels.to_string());
    }
    play(
        &mut game,
        "barrels A7, place A0H, place C0U, place F0U, barrels",
    );
    assert_eq!(
        refusal(&mut game, "move A0 A7H"),
        "the ship overlaps your barrel at A7"
    );
    play(&mut game, "fire A0");
    assert_eq!(game.next_to_act(), Some(Seat::A));
}

#[test]
fn scans_run_out() {
    let mut game = started("v2", V2_FLEET);
    play(&mut game, &["sonar A0"; 6].join(","));
    assert_eq!(
        refusal(&mut game, "sonar A0"),
        "you have no sonar scans left"
    );
}

#[test]
fn a_shot_off_the_board_is_not_a_miss() {
    assert!(
        refusal(&mut started("classic", CLASSIC_FLEET), "fire K0")
            .starts_with("K0 is off the board")
    );
}

#[test]
fn damage_turns_with_a_moved_ship() {
    let mut game = started("v2", V2_FLEET);
    play(
        &mut game,
        "fire F1, fire T9, fire C2, fire T9, fire J0, move G0 P0R, fire T9, move C0 C9V, fire T9, move J0 S4R",
    );
    assert_eq!(damage(&game, Seat::B), "E9 Q1 S8");
    assert_eq!(game.view(Seat::A).chart()[at("F1")], Sighting::Hit(Some(2)));
    play(&mut game, "fire T9");
    assert_eq!(refusal(&mut game, "move A0 A5H"), "you have no moves left");
}

#[test]
fn a_cell_can_be_shot_again_and_its_mark_is_replaced() {
    let mut game = started("v2", V2_FLEET);
    play(
        &mut game,
        "fire T9, fire T0, fire A0, move A0 T8H, fire A0, fire T0, fire T9",
    );
    let chart = game.view(Seat::A).chart();
    assert_eq!(
        (chart[at("A0")], chart[at("T9")]),
        (Sighting::Miss, Sighting::Hit(Some(0)))
    );
    assert_eq!(refusal(&mut game, "move T8 A0H"), "the ship at T8 has sunk");
    assert_eq!(
        refusal(&mut game, "move B0 C0H"),
        "the ship overlaps your destroyer at C0"
    );
    play(&mut game, "move B0 B1H");
}

#[test]
fn sonar_counts_the_diamond_by_type() {
    let mut game = started("v2", V2_FLEET);
    assert_eq!(
        play(&mut game, "fire A0, fire T9, sonar D1"),
        Event::Scanned(vec![3, 9, 2, 0])
    );
    assert_eq!(
        game.view(Seat::B).observations().last(),
        Some(&Observation::Special)
    );
    assert_eq!(
        [at("J4"), at("A0")].map(|centre| sonar_area(game.rules().size(), centre).len()),
        [25, 10]
    );
}

#[test]
fn a_sinking_marks_only_the_cells_that_the_shooter_can_be_sure_of() {
    let mut game = started("classic", CLASSIC_FLEET);
    play(&mut game, "fire A1, fire J9, fire B0, fire J9, fire A0");
    let marks = |game: &Game| ["A0", "A1", "B0"].map(|cell| game.view(Seat::A).chart()[at(cell)]);
    assert_eq!(
        marks(&game),
        [
            Sighting::Sunk(Some(0)),
            Sighting::Hit(None),
            Sighting::Hit(None)
        ]
    );
    play(&mut game, "fire J9, fire B1, fire J9, fire B2");
    assert_eq!(
        marks(&game),
        [
            Sighting::Sunk(Some(0)),
            Sighting::Sunk(Some(0)),
            Sighting::Sunk(Some(1))
        ]
    );
}

#[test]
fn a_draft_ends_when_no_ship_fits_and_blasts_chain() {
    let mut game = Game::new(Rules::preset("draft-medium").unwrap());
    for _ in Seat::BOTH {
        play(&mut game, "draft c, draft C, draft C");
        assert_eq!(
            refusal(&mut game, "draft B"),
            "a battleship takes 4 cells, and you have 3 cells left"
        );
        play(
            &mut game,
            "draft D, place A0H, place H0H, place I0H, place J0H",
        );
        assert_eq!(
            refusal(&mut game, "barrels A0"),
            Illegal::BadBarrels.to_string()
        );
        play(&mut game, "barrels C2 E4");
    }
    let Event::Shot(strikes) = play(&mut game, "fire E4") else {
        panic!("not a shot")
    };
    assert_eq!(
        (strikes.len(), damage(&game, Seat::B)),
        (41, "A0 A1".to_owned())
    );
    let hull = Some([at("A0"), at("A1")].into_iter().collect());
    assert!(
        game.view(Seat::A)
            .observations()
            .contains(&Observation::Sunk {
                cell: at("A1"),
                kind: None,
                hull
            })
    );
}

#[test]
fn only_new_damage_earns_another_shot() {
    let mut game = Game::new(
        FOG.replace("moves = 1", "hit_earns_shot = true")
            .parse()
            .unwrap(),
    );
    play(
        &mut game,
        "place A0H, place B0H, place C0H, place A0H, place B0H, place C0H, fire A0",
    );
    assert_eq!(game.next_to_act(), Some(Seat::A));
    play(&mut game, "fire A0");
    assert_eq!(game.next_to_act(), Some(Seat::B));
}

fn any_action(view: &View, rng: &mut TestRng) -> Action {
    let size = view.rules().size();
    let mut cell = || {
        Cell::new(
            rng.random_range(0..=size.height() as u8),
            rng.random_range(0..=size.width() as u8),
        )
    };
    let (first, corner) = (cell(), cell());
    let pose = format!(
        "{}{}",
        Coordinate(corner),
        b"HVURDL".choose(rng).map(|&it| char::from(it)).unwrap()
    )
    .parse()
    .unwrap();
    match (rng.random_range(0..100), view.stage()) {
        (0, _) => Action::Clear,
        (1..5, _) => Action::Sonar(first),
        (5..10, _) | (50.., Stage::Drafting(_)) => Action::Draft(rng.random_range('A'..='F')),
        (10..15, _) | (30.., Stage::Placing(_)) => Action::Place(pose),
        (15..20, _) => Action::Barrels(vec![first, corner]),
        (20..50, _) => Action::Move(first, pose),
        (_, Stage::AwaitingBarrels) => view.random_barrels(rng),
        _ => Action::Fire(first),
    }
}

fn assert_sound(game: &Game, seat: Seat) {
    let vessels = game.view(seat).ocean().vessels();
    let problem = game.rules().empty_board(
        &vessels
            .iter()
            .map(|vessel| vessel.ship().kind)
            .collect_vec(),
    );
    assert_eq!(
        problem.check(&vessels.iter().map(Vessel::ship).collect()),
        Ok(())
    );
    let covered = game
        .rules()
        .size()
        .cells()
        .filter(|&cell| game.view(seat).ocean().vessel_at(cell).is_some());
    assert!(
        covered.eq(vessels
            .iter()
            .flat_map(|vessel| problem.cells(vessel.ship()))
            .sorted())
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_actions_keep_the_game_sound(seed: u64, rules in prop::sample::select(RULE_SETS.clone())) {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut game = Game::new(rules);
        for _ in 0..800 {
            let seat = *Seat::BOTH.choose(rng).unwrap();
            let (before, action) = (game.clone(), any_action(game.view(seat), rng));
            let damage = |game: &Game, seat| game.view(seat).ocean().vessels().iter().map(Vessel::damage).collect_vec();
            match game.apply(seat, action) {
                Err(_) => prop_assert_eq!(&game, &before),
                Ok(Event::Moved) => prop_assert_eq!(damage(&game, seat), damage(&before, seat)),
                Ok(_) => {}
            }
            assert_sound(&game, seat);
        }
        let record = Record::new(game, seed, ["human".to_owned(), "random".to_owned()]);
        prop_assert_eq!(Record::read(record.to_string().as_bytes()).unwrap(), record);
    }

    #[test]
    fn a_view_reveals_nothing_unshot(seed: u64, rules in prop::sample::select(RULE_SETS.clone())) {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut twins = [0; 2].map(|_| Game::new(rules.clone()));
        for (seat, twin) in Seat::BOTH.into_iter().cartesian_product(0..2) {
            // A is the same in both games; B has another fleet in each.
            let rng = &mut TestRng::seed_from_u64(seed ^ if seat == Seat::A { 0 } else { 1 + twin as u64 });
            let game = &mut twins[twin];
            game.view(seat).random_picks(rng).into_iter().for_each(|pick| _ = game.apply(seat, pick).unwrap());
            game.view(seat).random_placements(rng).unwrap().into_iter().for_each(|it| _ = game.apply(seat, it).unwrap());
            _ = game.apply(seat, game.view(seat).random_barrels(rng));
        }
        let is_water = |game: &Game, seat, cell| game.view(seat).ocean().vessel_at(cell).is_none() && !game.view(seat).ocean().barrels().contains(&cell);
        for _ in 0..20 {
            let seat = twins[0].next_to_act().unwrap();
            let water = rules.size().cells().filter(|&cell| twins.iter().all(|game| is_water(game, seat.other(), cell))).collect_vec();
            let shot = Action::Fire(*water.choose(rng).unwrap());
            twins.iter_mut().for_each(|game| _ = game.apply(seat, shot.clone()).unwrap());
        }
        prop_assert_ne!(twins[0].view(Seat::B), twins[1].view(Seat::B));
        prop_assert_eq!(twins[0].view(Seat::A), twins[1].view(Seat::A));
    }
}

#[test]
fn a_move_and_a_scan_look_the_same_to_the_opponent() {
    let [moved, scanned] = ["move A0 T0H", "sonar D4"].map(|special| {
        let mut game = started("v2", V2_FLEET);
        play(&mut game, special);
        game.view(Seat::B).clone()
    });
    assert_eq!(moved, scanned);
}
