//! Values and records as text, and through serde.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{V2_FLEET, at, play, started};
use crate::game::*;

const DUEL_RECORD: &str = include_str!("../../../tests/fixtures/record-1.txt");
const SOLO_RECORD: &str = include_str!("../../../tests/fixtures/record-2.txt");

/// `value` as JSON, which must read back as the same.
fn json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> String {
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), *value);
    json
}

/// `text` must display as itself once parsed, and be the same string in JSON.
fn assert_round_trips<T>(text: &str)
where
    T: FromStr<Err: Debug> + Display + Serialize + DeserializeOwned + PartialEq + Debug,
{
    let value: T = text.parse().unwrap();
    assert_eq!(value.to_string(), text);
    assert_eq!(json(&value), json(&text.to_owned()));
}

#[test]
fn values_with_a_notation_read_back_from_it() {
    for letter in ["H", "V", "U", "R", "D", "L"] {
        assert_round_trips::<Orientation>(letter);
    }
    for action in [
        "draft C",
        "place M4H",
        "clear",
        "barrels",
        "barrels C3 F1",
        "fire B3",
        "move A0 B2V",
        "sonar D4",
        "resign",
    ] {
        assert_round_trips::<Action>(action);
    }
    assert_round_trips::<Seat>("B");
    assert_round_trips::<Coordinate>("Z25");
    assert_round_trips::<Pose>("M4L");
    assert_round_trips::<Habit>("edges");
    assert_round_trips::<Position>("rules v2\nmiss A0\nspecial\n");
    assert!("HV".parse::<Orientation>().is_err());
}

#[test]
fn other_values_read_back_from_json() {
    assert_eq!(json(&Stage::AwaitingBarrels), r#""awaiting-barrels""#);
    assert_eq!(json(&Stage::Placing(2)), r#"{"placing":2}"#);
    assert_eq!(json(&Sighting::Hit(None)), r#"{"hit":null}"#);
    assert_eq!(json(&HitReport::Type), format!("\"{}\"", HitReport::Type));
    assert_eq!(json(&SinkingReport::Cells), r#""cells""#);
    assert_eq!(json(&Event::SetUp), r#""set-up""#);
    let shot = play(&mut started("v2", V2_FLEET), "fire A1");
    assert!(json(&shot).starts_with(r#"{"shot":[{"cell":[0,1],"effect":{"damage":0},"#));
}

#[test]
fn a_record_of_each_version_opens_whole_and_is_written_as_it_was() {
    assert_round_trips::<Record>(DUEL_RECORD);
    assert_round_trips::<Record>(SOLO_RECORD);
    assert_round_trips::<Record>(include_str!("../../../tests/fixtures/record-3.txt"));
    let Record {
        game,
        seed,
        players,
        ..
    } = SOLO_RECORD.parse().unwrap();
    assert_eq!(seed, 7);
    assert_eq!(players, ["hunt-target", "target"]);
    assert!(game.is_solo());
    assert_eq!(game.history().len(), 8);
    assert_eq!(game.winner(), Some(Seat::A));
    assert_eq!(game.view(Seat::A).chart()[at("F1")], Sighting::Barrel);
}

#[test]
fn a_record_of_a_newer_version_or_an_unknown_mode_is_refused() {
    for (from, to, reason) in [
        ("record 2", "record 4", "this record has version 4"),
        ("mode solo\n", "", "expected `mode`"),
        ("mode solo", "mode solo twice", "expected `solo`"),
        ("record 2", "record 1", "expected `seed`"),
    ] {
        let error = SOLO_RECORD.replace(from, to).parse::<Record>().unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
