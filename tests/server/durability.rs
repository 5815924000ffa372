use serde_json::json;

use crate::harness::Server;
use crate::traffic::Traffic;
use crate::{CLASSIC_FLEET, fresh, refusal_to_serve};

#[test]
fn a_kill_in_mid_traffic_loses_nothing_that_was_acknowledged() {
    let (data, server) = fresh("--rate 10000");
    let mut traffic = Traffic::start(&server);
    traffic.after(300);
    drop(server);
    let acknowledged = traffic.finish();
    let stored = traffic.stored(&Server::start(data.path(), ""));
    for (turns, stored) in acknowledged.into_iter().zip(stored) {
        assert!(
            (turns..=turns + 1).contains(&stored),
            "{turns} acknowledged, {stored} stored"
        );
    }
}

#[test]
fn the_computer_plays_on_after_a_restart() {
    let (data, server) = fresh("");
    let seat = server.open(json!({ "mode": "computer", "rules": "classic" }));
    seat.act(CLASSIC_FLEET).ok();
    seat.await_turn();
    seat.act("fire A0").ok();
    let _server = server.restart(data.path());
    assert!(seat.await_turn()["own"]["latest"].is_string());
}

#[test]
fn every_mode_is_stored_under_its_own_word_and_read_back() {
    let (data, server) = fresh("");
    let modes = ["computer", "local", "watch", "invite", "quick"];
    let seats = modes.map(|mode| server.open(json!({ "mode": mode, "rules": "classic" })));
    let server = server.restart(data.path());
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    for (mode, seat) in modes.into_iter().zip(seats) {
        let query = "SELECT mode FROM games WHERE id = ?";
        let stored = database.query_row(query, [&seat.game], |row| row.get::<_, String>(0));
        assert_eq!(stored.unwrap(), mode);

        let ticket = json!({ "game": seat.game, "tokens": [seat.token] });
        let seat = server.client().seated(&ticket);
        assert_eq!(seat.get("").ok()["mode"], mode);
        let history = seat.post("/api/history", json!({ "games": [ticket] })).ok();
        assert_eq!(history["games"][0]["mode"], mode);
    }
}

#[test]
fn a_database_of_each_version_opens_whole() {
    for (dump, computer) in [
        (include_str!("../fixtures/database-1.sql"), "hunt-target"),
        (
            include_str!("../fixtures/database-2.sql"),
            "hunt-target fast",
        ),
        (
            include_str!("../fixtures/database-3.sql"),
            "hunt-target fast",
        ),
    ] {
        let data = tempfile::tempdir().unwrap();
        let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
        database.execute_batch(dump).unwrap();
        let server = Server::start(data.path(), "");
        let ticket = json!({ "game": "0123456789abcdef0123", "tokens": ["first"] });
        let seat = server.client().seated(&ticket);
        let game = seat.get("").ok();
        assert_eq!(
            [
                &game["you"]["name"],
                &game["opponent"]["name"],
                &game["other"]["latest"]
            ],
            ["Ada", "Easy AI", "A0"]
        );
        assert_eq!(seat.act("fire A1").ok()["winner"], "A");
        assert!(
            seat.get("/record")
                .text
                .contains(&format!("player B {computer}\n"))
        );
    }
}

#[test]
fn a_stored_game_keeps_its_rules_when_their_preset_changes() {
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    let dump = include_str!("../fixtures/database-2.sql").replace("strip", "russian");
    database.execute_batch(&dump).unwrap();
    let server = Server::start(data.path(), "");
    let earns_a_shot = |query: &str| {
        let catalogue = server.client().get(&format!("/api/rules{query}")).ok();
        let mut all = catalogue["rules"].as_array().unwrap().iter();
        all.find(|it| it["name"] == "russian").unwrap()["hit_earns_shot"] == true
    };
    assert!(earns_a_shot("") && !earns_a_shot("?game=0123456789abcdef0123"));
}

#[test]
fn refuses_a_folder_in_use_and_a_newer_database() {
    let (data, server) = fresh("");
    assert!(refusal_to_serve(data.path()).contains("another server is using it"));
    drop(server);
    rusqlite::Connection::open(data.path().join("games.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 9)
        .unwrap();
    assert!(refusal_to_serve(data.path()).contains("version 9"));
}
