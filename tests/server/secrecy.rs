//! Two games that differ only in one side's secrets must look the same to the other, byte for byte.

use serde_json::json;

use crate::harness::Server;
use crate::{CLASSIC_FLEET, V2_FLEET, battle, fresh};

/// All that A can get from the server after each of the actions, which alternate from A's.
fn traffic(server: &Server, rules: &str, actions: &[&str]) -> Vec<String> {
    let pair = server.pair(rules);
    let (a, mut heard) = (&pair[0], Vec::new());
    for (action, seat) in actions.iter().zip(pair.iter().cycle()) {
        let acknowledgement = seat.act(action);
        acknowledgement.ok();
        let paths = [
            "",
            "?after=0",
            "?since=1",
            "/seats",
            "/record",
            "/review",
            "/review?turn=0",
            "/heat",
            "/heat?ocean=own",
        ];
        let mut answers = Vec::from(paths.map(|path| a.get(path)));
        answers.push(a.act_at(99, "fire A0"));
        answers.push(a.post("/rematch", json!({})));
        answers.extend((seat.token == a.token).then_some(acknowledgement));
        for mut answer in answers {
            // These two depend on timing alone.
            answer.headers.remove("date");
            answer.headers.remove("connection");
            heard.push(format!("{answer:?}").replace(&a.game, "GAME"));
        }
    }
    heard
}

#[test]
fn the_fleet_the_seed_and_the_kind_of_special_action_stay_secret() {
    let (_data, server) = fresh("--rate 1000");
    let shifted = "fleet A5H B5H C5H D5H E5H F5U H5U J5U L2U L6U";
    let moving = traffic(
        &server,
        "v2",
        &[
            V2_FLEET,
            V2_FLEET,
            "fire T9",
            "move A0 S0H",
            "fire T8",
            "fire A0",
        ],
    );
    let scanning = traffic(
        &server,
        "v2",
        &[
            V2_FLEET, shifted, "fire T9", "sonar C3", "fire T8", "fire A0",
        ],
    );
    assert_eq!(moving, scanning);
    assert_ne!(
        moving,
        traffic(
            &server,
            "v2",
            &[
                V2_FLEET, V2_FLEET, "fire T9", "fire T9", "fire T8", "fire A0"
            ]
        )
    );
}

#[test]
fn the_size_of_a_drafted_fleet_stays_secret() {
    let (_data, server) = fresh("");
    let heard = [
        "fleet B:A0H B:B0H B:C0H",
        "fleet D:A0H D:B0H D:C0H D:D0H D:E0H D:F0H",
    ]
    .map(|fleet| {
        let [a, b] = server.pair("draft-easy");
        b.act(fleet).ok();
        a.get("").text.replace(&a.game, "GAME")
    });
    assert_eq!(heard[0], heard[1]);
}

#[test]
fn a_seat_needs_its_own_token_and_people_get_no_advice() {
    let (_data, server) = fresh("");
    let ([a, _], [mut stranger, _]) = (battle(&server), battle(&server));
    stranger.game = a.game.clone();
    for path in ["", "/record", "/review", "/heat", "/berths?ship=A0"] {
        stranger.get(path).refused(401, "token");
    }
    stranger.act_at(1, "resign").refused(401, "token");
    a.get("/heat").refused(403, "advice is off");
    a.get("/record").refused(403, "end of the game");
    let shared = server.open(json!({ "mode": "local", "rules": "classic" }));
    shared.act(CLASSIC_FLEET).ok();
    shared.get("/heat").refused(403, "advice is off");
}
