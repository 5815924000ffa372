//! The rules by example.

use itertools::Itertools;

use super::{CLASSIC_FLEET, EVERYTHING, FOG, V2_FLEET, at, place, play, started};
use crate::game::*;
use crate::seed::stream_rng;

/// Why `action` is illegal for whoever is next. It must change nothing.
fn refusal(game: &mut Game, action: &str) -> String {
    let before = game.clone();
    let error = game
        .apply(game.next_to_act().unwrap(), action.parse().unwrap())
        .unwrap_err();
    assert_eq!(*game, before);
    error.to_string()
}

/// The damaged cells of `seat`'s fleet, in order.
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
        "the submarine crosses the right edge of the board"
    );
    assert_eq!(
        refusal(&mut game, "place T9V"),
        "the submarine crosses the bottom edge of the board"
    );
    assert_eq!(
        refusal(&mut game, "place A0U"),
        "a submarine takes the orientation H or V"
    );
    play(&mut game, "place T8H, place A9V");
    assert_eq!(
        refusal(&mut game, "place T6H"),
        "the destroyer overlaps your submarine at T8"
    );
    assert_eq!(game.view(Seat::A).ocean().vessels().len(), 2);
}

#[test]
fn russian_ships_may_not_meet_at_a_corner() {
    let mut game = Game::new(Rules::preset("russian").unwrap());
    play(&mut game, "place A0H");
    assert!(
        refusal(&mut game, "place B1V").starts_with("the submarine touches your submarine at A0")
    );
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
        "the buoy overlaps your barrel at A7"
    );
    play(&mut game, "fire A0");
    assert_eq!(game.next_to_act(), Some(Seat::A));
}

#[test]
fn scans_run_out() {
    let mut game = started("v2", V2_FLEET);
    play(&mut game, &["sonar A0"; 6].join(","));
    assert_eq!(refusal(&mut game, "sonar A0"), "you have no scans left");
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
        "fire F1, fire T9, fire C2, fire T9, fire J0, move G0 P0R, fire T9, \
         move C0 C9V, fire T9, move J0 S4R",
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
    assert_eq!(chart[at("A0")], Sighting::Miss);
    assert_eq!(chart[at("T9")], Sighting::Hit(Some(0)));
    assert_eq!(refusal(&mut game, "move T8 A0H"), "the ship at T8 has sunk");
    assert_eq!(
        refusal(&mut game, "move B0 C0H"),
        "the submarine overlaps your destroyer at C0"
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
    assert_eq!(strikes.len(), 41);
    assert_eq!(damage(&game, Seat::B), "A0 A1");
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

#[test]
fn a_move_and_a_scan_look_the_same_to_the_opponent() {
    let [moved, scanned] = ["move A0 T0H", "sonar D4"].map(|special| {
        let mut game = started("v2", V2_FLEET);
        play(&mut game, special);
        game.view(Seat::B).clone()
    });
    assert_eq!(moved, scanned);
}

#[test]
fn in_a_solo_game_only_b_sets_up_and_only_a_takes_turns() {
    let mut game = Game::solo(Rules::preset("classic").unwrap());
    let shot = Action::Fire(at("J9"));
    assert_eq!(game.apply(Seat::A, shot.clone()), Err(Illegal::NotYourTurn));
    place(&mut game, Seat::B, CLASSIC_FLEET);
    game.apply(Seat::A, shot.clone()).unwrap();
    assert_eq!(game.next_to_act(), Some(Seat::A));
    assert_eq!(game.apply(Seat::B, shot), Err(Illegal::NotYourTurn));
}

#[test]
fn every_habit_finishes_a_fleet_that_was_begun_by_hand() {
    let mut game = Game::new(Rules::preset("classic").unwrap());
    place(&mut game, Seat::A, "A0H C0H");
    for (&habit, seed) in Habit::ALL.iter().cartesian_product(0..50) {
        let actions = game
            .view(Seat::A)
            .random_set_up(habit, &mut stream_rng(seed, 0));
        assert_eq!(actions.map(|actions| actions.len()), Ok(3), "{habit}");
    }
}

#[test]
fn a_type_from_other_rules_is_narrated_as_a_ship() {
    let hit = play(&mut started("v2", V2_FLEET), "fire F1");
    let other_rules = FOG.parse().unwrap();
    assert_eq!(narrate::to_actor(&other_rules, &hit), ["You hit a ship!"]);
    assert_eq!(
        narrate::to_opponent(&other_rules, Seat::A, &hit),
        ["Player A hit your ship at F1!"]
    );
}
