use battleship::game::Record;
use serde_json::{Value, json};

use crate::{CLASSIC_FLEET, V2_FLEET, battle, fresh};

#[test]
fn every_preset_plays_to_the_end_against_the_computer_and_is_reviewed() {
    let (_data, server) = fresh("--rate 10000");
    for rules in server.client().get("/api/rules").ok()["rules"]
        .as_array()
        .unwrap()
    {
        let seat = server
            .open(json!({ "mode": "computer", "rules": rules["name"], "opponent": "medium" }));
        let ships = seat
            .post("/plan", json!({ "ships": [], "random": true }))
            .ok()["random"]
            .take();
        let word = |ship: &Value| {
            let (letter, pose) = (
                ship["letter"].as_str().unwrap(),
                ship["pose"].as_str().unwrap(),
            );
            if rules["draft_budget"].is_null() {
                format!(" {pose}")
            } else {
                format!(" {letter}:{pose}")
            }
        };
        seat.act(&format!(
            "fleet{}",
            String::from_iter(ships.as_array().unwrap().iter().map(word))
        ))
        .ok();
        assert_eq!(
            seat.get("/heat").ok()["chances"].as_array().unwrap().len(),
            rules["height"]
        );
        let mut shots = 0;
        while seat.await_turn()["phase"] != "over" {
            let width = rules["width"].as_u64().unwrap();
            let volley = shots..shots + seat.get("").ok()["shots"].as_u64().unwrap();
            let area = width * rules["height"].as_u64().unwrap();
            let cell = |shot| {
                format!(
                    " {}{}",
                    (b'A' + (shot % area / width) as u8) as char,
                    shot % width
                )
            };
            shots = volley.end;
            seat.act(&format!("fire{}", String::from_iter(volley.map(cell))))
                .ok();
        }
        assert!(seat.get("").ok()["other"]["ships"].is_array());
        assert!(
            Record::read(seat.get("/record").text.as_bytes())
                .unwrap()
                .game
                .winner()
                .is_some()
        );
        assert_eq!(seat.get("/review").ok()["luck"]["A"]["shots"], shots);
        assert_eq!(seat.get("/review?turn=0").ok()["other"]["volley"][0], "A0");
    }
}

#[test]
fn a_repeated_action_is_played_once_and_a_clashing_one_is_refused() {
    let (_data, server) = fresh("");
    let [a, b] = battle(&server);
    assert_eq!(a.act_at(0, "FLEET a0h B0H C0H D0H E0H").ok()["step"], 1);
    let versions = std::thread::scope(|scope| {
        [(); 6]
            .map(|()| scope.spawn(|| a.act_at(1, "fire A0").ok()["version"].clone()))
            .map(|it| it.join().unwrap())
    });
    assert!(versions.iter().all(|version| version == &versions[0]));
    b.act_at(1, "fire J9").ok();
    assert!(b.get("?oceans=false").ok()["own"].is_null());
    assert_eq!(a.act_at(1, "fire a0").ok()["step"], 2);
    a.act_at(1, "fire A1").refused(409, "the next is step 2");
    a.act_at(7, "fire A1").refused(409, "the next is step 2");
    assert_eq!(
        [a.act_at(0, "resign").ok(), a.act_at(0, "resign").ok()].map(|game| game["step"].clone()),
        [3, 3]
    );
}

#[test]
fn illegal_actions_say_why_and_change_nothing() {
    let (_data, server) = fresh("");
    let [a, b] = server.pair("classic");
    let before = a.get("").text;
    a.act("fleet A0H A1V C0H D0H E0H")
        .refused(422, "overlaps your destroyer at A1");
    a.act("fleet A0H").refused(422, "lacks some");
    a.act("place A0H").refused(422, "whole fleet");
    a.act("barrels A0").refused(422, "whole fleet");
    a.act("fire A0").refused(422, "ships to place");
    a.act("dance").refused(400, "not an action");
    assert_eq!(a.get("").text, before);
    a.act(CLASSIC_FLEET).ok();
    a.act(CLASSIC_FLEET).refused(422, "already placed");
    b.act(CLASSIC_FLEET).ok();
    b.act("fire A0").refused(422, "not your turn");
    a.act("fire Z9").refused(422, "off the board");
    a.act("sonar A0").refused(422, "no scans");
}

#[test]
fn says_where_a_ship_may_not_go() {
    let (_data, server) = fresh("");
    let [a, _] = server.pair("v2");
    let ships = json!([{ "letter": "s", "pose": "A0H" }, { "letter": "d" }]);
    let refusals = a.post("/plan", json!({ "ships": ships, "lift": 1 })).ok()["refusals"].take();
    assert_eq!(
        refusals["A1V"],
        "the destroyer overlaps your submarine at A1"
    );
    assert!(refusals["A2V"].is_null() && refusals["A8H"].is_string());
    a.act(V2_FLEET).ok();
    let refusals = a.get("/berths?ship=A0").ok()["refusals"].take();
    assert!(refusals["A1H"].is_null() && refusals["A0V"].is_string());
}

#[test]
fn a_quick_match_pairs_players_who_want_the_same_rules() {
    let (_data, server) = fresh("");
    let ask = |name: &str, rules: Value| {
        server.open(json!({ "mode": "quick", "name": name, "rules": rules }))
    };
    let first = ask("Ada", "classic".into());
    assert_eq!(
        first.get("/api/waiting").ok()["waiting"],
        json!([{ "host": "Ada", "rules": "classic", "game": first.game, "clock": null }])
    );
    let other = ask("Bo", "v1".into());
    assert_eq!(ask("Cy", "classic".into()).game, first.game);
    assert_eq!(first.get("").ok()["opponent"]["name"], "Cy");
    assert_eq!(ask("Di", Value::Null).game, other.game);
    first.post("/seats", json!({})).refused(409, "taken");
}

#[test]
fn a_rematch_needs_both_and_swaps_the_seats() {
    let (_data, server) = fresh("");
    let [mut a, b] = battle(&server);
    a.post("/rematch", json!({})).refused(409, "finished game");
    b.act("resign").ok();
    assert!(a.post("/rematch", json!({})).ok()["rematch"].is_null());
    let next = b.post("/rematch", json!({})).ok()["rematch"].take();
    assert_eq!(a.post("/rematch", json!({})).ok()["rematch"], next);
    let held =
        json!([{ "game": a.game, "tokens": [a.token] }, { "game": a.game, "tokens": ["wrong"] }]);
    let past = a.post("/api/history", json!({ "games": held })).ok()["games"].take();
    assert_eq!(
        (past.as_array().unwrap().len(), &past[0]["winner"]),
        (1, &json!("A"))
    );
    a.game = next.as_str().unwrap().to_owned();
    assert_eq!(a.get("").ok()["seat"], "B");
}

#[test]
fn watched_computers_play_one_turn_for_each_go() {
    let (_data, server) = fresh("");
    let watcher = server
        .open(json!({ "mode": "watch", "rules": "classic", "name": "easy", "opponent": "sweep" }));
    watcher.await_turn();
    assert_eq!(
        [2, 2, 3].map(|step| watcher.act_at(step, "go").ok()["step"].take()),
        [3, 3, 4]
    );
    assert_eq!(watcher.get("").ok()["own"]["latest"], "A0");
    watcher.act("fire A0").refused(422, "only action");
}
