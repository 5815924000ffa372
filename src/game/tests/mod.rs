//! Rule sets, fleets and scripted games, for the tests here and in `ai`.

mod examples;
mod properties;
mod salvo;
mod text;

use std::sync::LazyLock;

use super::{Action, Event, Game, Rules, Seat, notation};
use crate::board::Cell;

pub(crate) const V2_FLEET: &str = "A0H B0H C0H D0H E0H F0U F3U F6U J0U J3U";
pub(crate) const CLASSIC_FLEET: &str = "A0H B0H C0H D0H E0H";

/// Every option at once, on a small board.
const EVERYTHING: &str = "
height = 7
width = 8
moves = 4
scans = 2
barrels = [0, 2]
hit_earns_shot = true
ships_may_touch = false
ship = [
    { name = 'buoy', letter = 'o', length = 1 },
    { name = 'eel', letter = 'e', shape = ['ee.', '.ee'], count = 2 },
]";

/// Hits tell nothing, and neither does sinking.
const FOG: &str = "
height = 5
width = 6
sinking_reports = 'nothing'
moves = 1
ship = [{ name = 'tug', letter = 't', length = 3, count = 3 }]";

pub(crate) static RULE_SETS: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    Rules::preset_names()
        .filter_map(Rules::preset)
        .chain([EVERYTHING, FOG].map(|text| text.parse().unwrap()))
        .collect()
});

/// Both players with the same fleet.
pub(crate) fn started(rules: &str, fleet: &str) -> Game {
    let mut game = Game::new(Rules::preset(rules).unwrap());
    for seat in Seat::BOTH {
        place(&mut game, seat, fleet);
    }
    game
}

/// Places a ship at each of the poses in `fleet`.
pub(crate) fn place(game: &mut Game, seat: Seat, fleet: &str) {
    for pose in fleet.split(' ') {
        game.apply(seat, Action::Place(pose.parse().unwrap()))
            .unwrap();
    }
}

/// Plays actions separated by commas, each for whoever is next, and returns the last event.
pub(crate) fn play(game: &mut Game, actions: &str) -> Event {
    let mut last = None;
    for action in actions.split(',') {
        let seat = game.next_to_act().unwrap();
        last = Some(game.apply(seat, action.parse().unwrap()).unwrap());
    }
    last.unwrap()
}

pub(crate) fn at(coordinate: &str) -> Cell {
    notation::read_cell(coordinate).unwrap()
}
