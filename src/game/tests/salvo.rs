//! Volleys.

use super::play;
use crate::game::{Action, Game, Position, Record, Rules, Seat, narrate};

const BOARD: &str = "height = 3\nwidth = 4\nsalvo = true\n";
const FLEET: &str = "ship = [{ name = 'tug', letter = 't', length = 2, count = 2 }]";

fn battle() -> Game {
    let mut game = Game::new(format!("{BOARD}{FLEET}").parse().unwrap());
    play(&mut game, "place A0H, place B0H, place A0H, place B0H");
    game
}

#[test]
fn a_turn_has_a_shot_for_each_ship_afloat() {
    let mut game = battle();
    let event = game.apply(Seat::A, "fire a0, A1".parse().unwrap()).unwrap();
    let told = narrate::to_actor(game.rules(), &event);
    assert_eq!(told, ["You hit a ship at A0!", "You sank a tug at A1!"]);
    assert_eq!(Seat::BOTH.map(|it| game.view(it).volley_size()), [2, 1]);
    play(&mut game, "fire C0");
    let event = game.apply(Seat::A, "fire C0 C1".parse().unwrap()).unwrap();
    let told = narrate::to_opponent(game.rules(), Seat::A, &event);
    assert_eq!(told, ["Player A missed at C0 and C1!"]);
    play(&mut game, "fire C1, fire B1 B0");
    assert_eq!(game.winner(), Some(Seat::A));
    let record = Record::new(game, 0, ["human", "human"].map(String::from));
    assert_eq!(record.to_string().parse::<Record>().unwrap(), record);
}

#[test]
fn a_volley_that_is_not_whole_tells_nothing() {
    for (volley, reason) in [
        ("A0", "name 2 cells, not 1: one for each ship afloat"),
        ("A0 A1 A2", "name 2 cells"),
        ("A0 A0", "A0 is named twice"),
        ("A0 D0", "D0 is off the board"),
    ] {
        let mut game = battle();
        let refusal = game.apply(Seat::A, format!("fire {volley}").parse().unwrap());
        assert!(
            refusal.unwrap_err().to_string().starts_with(reason),
            "{volley}"
        );
        assert_eq!(game, battle());
    }
}

#[test]
fn other_rules_take_no_volley() {
    let mut game = Game::new(format!("height = 3\nwidth = 4\n{FLEET}").parse().unwrap());
    play(&mut game, "place A0H, place B0H, place A0H, place B0H");
    let volley: Action = "fire A0 A1".parse().unwrap();
    assert_eq!(
        game.apply(Seat::A, volley).unwrap_err().to_string(),
        "these rules have one shot a turn"
    );
}

#[test]
fn rules_that_make_no_sense_with_it_are_refused() {
    for extra in [
        "hit_earns_shot = true",
        "barrels = [1, 1]",
        "draft_budget = 4",
    ] {
        let error = format!("{BOARD}{extra}\n{}", FLEET.replace(", count = 2", ""))
            .parse::<Rules>()
            .unwrap_err();
        let key = extra.split(' ').next().unwrap();
        assert!(
            error.to_string().starts_with(&format!(
                "line 3, column 9: `salvo` doesn't go with `{key}`"
            )),
            "{error}"
        );
    }
}

#[test]
fn a_position_says_how_many_ships_are_afloat() {
    let size = |name: &str, lines: &str| {
        let position: Position = format!("rules {name}\n{lines}").parse().unwrap();
        Some(position.view(&Rules::preset(name)?).ok()?.volley_size())
    };
    assert_eq!(size("salvo", "miss A0"), Some(5));
    assert_eq!(size("salvo", "afloat 4\nmiss A0\nafloat 2"), Some(2));
    assert_eq!(
        [
            size("salvo", "afloat 0"),
            size("salvo", "afloat 6"),
            size("classic", "afloat 1")
        ],
        [None; 3]
    );
}
