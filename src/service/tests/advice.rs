//! Advice for a game that is played elsewhere.

use itertools::Itertools;
use rand::seq::SliceRandom;
use serde_json::json;

use super::{Client, Host};
use crate::game::{Coordinate, Rules};
use crate::seeded_rng;

/// Each ship has a row, so they touch, and they are shot in any order with nothing said but "sunk".
#[test]
fn once_every_ship_has_sunk_the_wrecks_are_the_whole_fleet() {
    let mut host = Host::new();
    let rules = Rules::preset("classic").unwrap();
    for seed in 0..10 {
        let mut left = [2, 3, 3, 4, 5];
        left.shuffle(&mut seeded_rng(seed, 0));
        let is_ship = |row: u8, col: u8| left.get(usize::from(row)).is_some_and(|&it| col < it);
        let mut cells = rules.size().cells().collect_vec();
        cells.retain(|it| is_ship(it.row, it.col));
        cells.shuffle(&mut seeded_rng(seed, 1));
        let entries = cells.iter().map(|&cell| {
            left[usize::from(cell.row)] -= 1;
            let has_sunk = left[usize::from(cell.row)] == 0;
            let verb = if has_sunk { "sunk" } else { "hit" };
            format!("{verb} {}", Coordinate(cell))
        });
        let body = json!({ "rules": "classic", "entries": entries.collect_vec() });
        let answer = host.post(&Client::default(), "/api/advice", body).unwrap();
        let advice = &answer["advice"];
        assert_eq!(advice["best"], json!(null), "seed {seed}");
        assert_eq!(advice["ocean"]["wrecks"].as_array().unwrap().len(), 5);
        assert!(!advice["ocean"]["marks"].to_string().contains('h'));
    }
}

#[test]
fn a_sinking_that_may_be_several_ships_has_its_readings_the_likeliest_first() {
    let body = json!({ "rules": "classic", "entries": ["hit A0", "hit A1", "hit A2", "sunk A3"] });
    let answer = Host::new().post(&Client::default(), "/api/advice", body);
    let advice = &answer.unwrap()["advice"];
    assert_eq!(advice["ocean"]["wrecks"], json!([["A0", "A1", "A2", "A3"]]));
    assert_eq!(advice["doubts"][0]["entry"], 3);
    let readings = advice["doubts"][0]["readings"].as_array().unwrap();
    assert_eq!(readings[0], "sunk A3 battleship");
    assert_eq!(readings.len(), 4);
}
