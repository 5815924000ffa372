//! Each way in which walking away might win a game.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Client, FLEET, Host, PATIENCE, code};
use crate::service::Input;
use crate::service::protocol::ErrorCode::Conflict;

#[test]
fn one_who_walks_away_on_their_turn_cannot_come_back_and_claim() {
    let host = &mut Host::new();
    let [walker, other] = host.battle(None);
    host.leave(&walker);
    host.stay(&[&other], 30);
    host.leave(&other);
    host.wait(3600);
    assert_eq!(code(host.act(&walker, "claim")), Some(Conflict));
    // The other's wait starts only with their turn.
    assert_eq!(
        host.act(&walker, "fire J9").unwrap()["timing"]["claim_in"],
        PATIENCE
    );
    assert_eq!(code(host.act(&walker, "claim")), Some(Conflict));
}

#[test]
fn a_clock_runs_out_with_nobody_connected() {
    let host = &mut Host::new();
    let pair = host.battle(Some(60));
    pair.iter().for_each(|it| host.leave(it));
    host.restart(1000);
    let ending = |host: &mut Host| {
        let tickets = json!({ "games": [{ "game": pair[0].game, "tokens": [pair[0].token] }] });
        let listed = &host
            .post(&Client::default(), "/api/history", tickets)
            .unwrap()["games"][0];
        [listed["winner"].clone(), listed["ending"].clone()]
    };
    host.wait(59);
    assert_eq!(ending(host), [Value::Null, Value::Null]);
    host.wait(1);
    assert_eq!(ending(host), ["B", "out-of-time"]);
}

#[test]
fn a_game_whose_players_never_met_can_only_be_called_off() {
    let host = &mut Host::new();
    let absent = host.invite("classic", Some(15));
    host.act(&absent, FLEET).unwrap();
    host.leave(&absent);
    host.wait(150);
    let guest = host.join(&absent);
    assert_eq!(code(host.act(&guest, "claim")), Some(Conflict));
    host.act(&guest, FLEET).unwrap();
    host.stay(&[&guest], 400);
    assert_eq!(code(host.act(&guest, "claim")), Some(Conflict));
    // The clock starts when the host is back.
    assert_eq!(host.look(&absent)["timing"]["time_left"], 15);
}

#[test]
fn nobody_wins_while_ships_are_being_placed_or_from_a_standing_offer() {
    let host = &mut Host::new();
    let [a, b] = host.battle(Some(15));
    host.act(&a, "resign").unwrap();
    host.post(&a, "/rematch", json!({})).unwrap();
    host.leave(&a);
    let game = host.post(&b, "/rematch", json!({})).unwrap()["rematch"]
        .as_str()
        .unwrap()
        .to_owned();
    let b = Client { game, ..b };
    host.act(&b, FLEET).unwrap();
    host.stay(&[&b], 400);
    assert_eq!(code(host.act(&b, "claim")), Some(Conflict));
    for action in ["resign", "call-off"] {
        let game = host.act(&b, action).unwrap();
        assert_eq!(
            [&game["winner"], &game["ending"]],
            [&Value::Null, &json!("called-off")]
        );
    }
}

#[test]
fn both_see_one_countdown_and_a_restart_only_pauses_it() {
    let host = &mut Host::new();
    let [slow, waits] = host.battle(None);
    host.stay(&[&slow, &waits], 100);
    host.restart(500);
    let [at_risk, claiming] = [&slow, &waits].map(|it| host.look(it)["timing"].clone());
    assert_eq!([&at_risk["at_risk_in"], &claiming["claim_in"]], [200, 200]);
    assert!(at_risk["claim_in"].is_null() && claiming["at_risk_in"].is_null());

    host.leave(&slow);
    host.stay(&[&waits], 100);
    host.restart(500);
    assert_eq!(host.look(&waits)["timing"]["claim_in"], 20);
    host.stay(&[&waits], 20);
    assert_eq!(host.act(&waits, "claim").unwrap()["winner"], "B");
}

#[test]
fn no_claim_is_promised_that_a_clock_would_forestall() {
    let host = &mut Host::new();
    let [due, other] = host.battle(Some(15));
    host.leave(&other);
    host.stay(&[&due], 4);
    let timing = host.look(&due)["timing"].clone();
    assert!(
        timing["claim_in"].is_null() && timing["presence"] == "gone" && timing["time_left"] == 11
    );
    assert!(host.act(&due, "fire J9").unwrap()["timing"]["claim_in"].is_null());
}

#[test]
fn one_who_comes_back_to_place_their_ships_does_not_start_the_others_clock() {
    let host = &mut Host::new();
    let patient = host.invite("classic", Some(15));
    let walker = host.join(&patient);
    host.act(&patient, FLEET).unwrap();
    host.stay(&[&patient, &walker], 400);
    host.leave(&patient);
    host.act(&walker, FLEET).unwrap();
    host.stay(&[&walker], 400);
    assert_eq!(code(host.act(&walker, "claim")), Some(Conflict));
    assert_eq!(host.look(&patient)["timing"]["time_left"], 15);
}

#[test]
fn a_clock_stands_still_while_nothing_can_be_stored() {
    let host = &mut Host::new();
    let [due, _] = host.battle(Some(15));
    host.wait(5);
    for _ in 0..60 {
        host.now += Duration::from_secs(1);
        assert!(
            !host
                .service
                .handle(Input::Tick, host.now, &host.archive)
                .changes
                .is_empty()
        );
        host.handle(Input::Unstored);
    }
    assert_eq!(host.look(&due)["timing"]["time_left"], 10);
}
