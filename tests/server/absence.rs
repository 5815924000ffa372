//! Games between people, when one of them is late, away or cut off.

use serde_json::{Value, json};

use crate::harness::{Client, Server};
use crate::{CLASSIC_FLEET, battle, fresh};

const TOKEN: &str = "0123456789abcdef0123456789abcdef";

/// Listens until the game is as `is_done` wants.
fn listen_until(seat: &Client, is_done: impl Fn(&Value) -> bool) -> Value {
    let mut game = seat.get("").ok();
    for _ in 0..8 {
        if is_done(&game) {
            return game;
        }
        game = seat.get(&format!("?after={}", game["version"])).ok();
    }
    panic!("{game}");
}

fn leave(seat: &Client) {
    assert_eq!(seat.post("/leave", json!({})).status, 204);
}

fn may_claim(game: &Value) -> bool {
    game["timing"]["claim_in"] == 0
}

#[test]
fn whoever_stays_may_claim_the_win_after_the_wait_also_across_a_restart() {
    let (data, server) = fresh("");
    let [stays, goes] = battle(&server);
    stays.act("fire J9").ok();
    leave(&goes);
    let game = listen_until(&stays, |it| it["timing"]["presence"] == "gone");
    assert!(game["timing"]["claim_in"].as_u64() > Some(100));
    stays.act("claim").refused(409, "long enough");
    assert_eq!(goes.get("").ok()["timing"]["presence"], "here");
    assert_eq!(stays.get("").ok()["timing"]["claim_in"], Value::Null);

    let flags = format!(
        "--patience 1 --port {}",
        server.url.rsplit(':').next().unwrap()
    );
    drop(server);
    let server = Server::start(data.path(), &flags);
    let stays = server
        .client()
        .seated(&json!({ "game": stays.game, "tokens": [stays.token] }));
    listen_until(&stays, may_claim);
    for _ in 0..2 {
        let game = stays.act("claim").ok();
        assert_eq!([&game["winner"], &game["ending"]], ["A", "claimed"]);
    }
    assert!(stays.get("/record").text.ends_with("B resign\n"));
}

#[test]
fn an_idle_players_game_may_be_called_off_and_stays_so() {
    let (data, server) = fresh("--patience 1");
    let [idle, waits] = battle(&server);
    assert_eq!(
        listen_until(&waits, may_claim)["timing"]["presence"],
        "idle"
    );
    idle.act("claim").refused(409, "long enough");
    waits.act("call-off").ok();

    let server = server.restart(data.path());
    let ticket = json!({ "game": idle.game, "tokens": [idle.token] });
    let idle = server.client().seated(&ticket);
    let game = idle.get("").ok();
    assert_eq!([&game["phase"], &game["ending"]], ["over", "called-off"]);
    assert_eq!(game["winner"], Value::Null);
    idle.act("fire A0").refused(409, "called off");
    idle.get(&format!("?after={}", game["version"]))
        .refused(409, "called off");
    let history = idle.post("/api/history", json!({ "games": [ticket] })).ok();
    assert_eq!(history["games"][0]["ending"], "called-off");
}

#[test]
fn a_turn_clock_that_runs_out_loses_the_game() {
    let (_data, server) = fresh("");
    let request = |clock| json!({ "mode": "invite", "rules": "classic", "clock": clock });
    server
        .client()
        .post("/api/games", request(4))
        .refused(400, "5 to 600");
    let host = server.open(request(5));
    let guest = server.client().seated(&host.post("/seats", json!({})).ok());
    host.act(CLASSIC_FLEET).ok();
    assert!(guest.act(CLASSIC_FLEET).ok()["timing"]["time_left"].is_u64());
    let game = listen_until(&guest, |it| it["phase"] == "over");
    assert_eq!([&game["winner"], &game["ending"]], ["B", "out-of-time"]);
    assert_eq!(game["log"][2]["text"][0], "Player A ran out of time.");
}

#[test]
fn two_who_wait_are_brought_together_and_each_keeps_its_token_and_fleet() {
    let (data, server) = fresh("");
    let quick = |name| server.open(json!({ "mode": "quick", "rules": "classic", "name": name }));
    let first = quick("Ada");
    first.act(CLASSIC_FLEET).ok();
    leave(&first);
    let second = quick("Bo");
    assert_ne!(first.game, second.game);

    let moved = first.get("").ok();
    assert_eq!([&moved["game"], &moved["merged_into"]], [&second.game; 2]);
    assert_eq!([&moved["seat"], &moved["opponent"]["name"]], ["B", "Bo"]);
    assert_eq!(second.act(CLASSIC_FLEET).ok()["phase"], "battle");
    second.act("fire A0").ok();

    let server = server.restart(data.path());
    let first = server
        .client()
        .seated(&json!({ "game": first.game, "tokens": [first.token] }));
    assert_eq!(first.get("").ok()["turn"], "B");
    let game = first.act("fire A0").ok();
    assert_eq!([&game["turn"], &game["log"][3]["seat"]], ["A", "B"]);
    assert_eq!(first.get("/seats").ok()["open"], false);
}

#[test]
fn a_request_for_a_seat_can_be_repeated_and_closing_never_resigns() {
    let (_data, server) = fresh("");
    let request = json!({ "mode": "quick", "token": TOKEN });
    let host = server.open(request.clone());
    assert_eq!(server.open(request).game, host.game);
    assert_eq!(
        host.get("/api/waiting").ok()["waiting"][0]["game"],
        host.game
    );

    let guest = json!({ "token": TOKEN.to_uppercase() });
    let ticket = host.post("/seats", guest.clone()).ok();
    assert_eq!(host.post("/seats", guest).ok(), ticket);
    host.post("/seats", json!({})).refused(409, "taken");
    host.post("/seats", json!({ "token": "short" }))
        .refused(400, "32 to 128");
    host.act("close").refused(409, "just joined");
    assert_eq!(host.get("").ok()["phase"], "setup");
}

#[test]
fn an_offer_of_a_rematch_can_be_withdrawn_or_declined_and_the_version_always_rises() {
    let (_data, server) = fresh("");
    let [a, b] = battle(&server);
    let mut version = a.act("resign").ok()["version"].as_u64();
    let mut wish = |seat: &Client, query| {
        let game = seat.post(&format!("/rematch{query}"), json!({})).ok();
        assert!(game["version"].as_u64() > version, "{query}");
        version = game["version"].as_u64();
        game
    };
    wish(&a, "");
    assert_eq!(wish(&a, "?wish=withdraw")["you"]["wants_rematch"], false);
    wish(&a, "");
    let declined = wish(&b, "?wish=decline");
    assert_eq!(declined["opponent"]["wants_rematch"], false);
    assert_eq!(wish(&b, "")["rematch"], Value::Null);
    let rematch = wish(&a, "")["rematch"].clone();
    let tickets = json!({ "games": [{ "game": b.game, "tokens": [b.token] }] });
    assert!(rematch.is_string());
    assert_eq!(
        b.post("/api/history", tickets).ok()["games"][0]["rematch"],
        rematch
    );
}
