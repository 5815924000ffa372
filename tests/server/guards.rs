use serde_json::json;

use crate::{battle, fresh};

#[test]
fn checks_host_and_origin_and_sends_a_policy() {
    let (_data, server) = fresh("--public-url https://Games.example:443");
    let status = |headers: &[(&str, &str)]| {
        server
            .client()
            .send("/api/rules", headers, None)
            .unwrap()
            .status
    };
    assert_eq!(status(&[("origin", &server.url)]), 200);
    assert_eq!(
        status(&[
            ("host", "games.example"),
            ("origin", "https://games.example")
        ]),
        200
    );
    for origin in [
        "https://other.example",
        "http://127.0.0.1:1",
        "null",
        "https://games.example.other.example",
    ] {
        assert_eq!(status(&[("origin", origin)]), 403, "{origin}");
    }
    assert_eq!(
        status(&[
            ("host", "other.example"),
            ("origin", "http://other.example")
        ]),
        403
    );
    for path in ["/", "/assets/js/main.js", "/api/nothing"] {
        let policy = server.client().get(path).headers["content-security-policy"].clone();
        assert!(policy.to_str().unwrap().starts_with("default-src 'self';"));
    }
    server
        .client()
        .get("/assets/%2e%2e/mod.rs")
        .refused(404, "file");
    server.client().get("/api/nothing").refused(404, "path");
    let mistyped = server.client().get("/assets");
    assert_eq!(mistyped.status, 404);
    assert_eq!(mistyped.headers["content-type"], "text/html; charset=utf-8");
}

#[test]
fn bodies_and_names_are_taken_up_to_their_limits() {
    let (_data, server) = fresh("");
    let padded = |bytes: usize| {
        let body = r#"{"games": []}"#.to_owned();
        server
            .client()
            .send(
                "/api/history",
                &[],
                Some(" ".repeat(bytes - body.len()) + &body),
            )
            .unwrap()
    };
    padded(64 << 10).ok();
    padded((64 << 10) + 1).refused(413, "64 KB");
    let named = |name: &str| {
        server
            .client()
            .post("/api/games", json!({ "mode": "invite", "name": name }))
    };
    named(&"é".repeat(24)).ok();
    named(&"é".repeat(25)).refused(400, "at most 24");
    named("a\u{1b}[2J").refused(400, "control");
    let name = "'); DROP TABLE seats;--";
    assert_eq!(
        server.client().seated(&named(name).ok()).get("/seats").ok()["host"],
        name
    );
    server
        .client()
        .post("/api/games", json!({ "mode": "duel" }))
        .refused(400, "expected one of");
    server
        .client()
        .post(
            "/api/games",
            json!({ "mode": "invite", "rules": "../v1.toml" }),
        )
        .refused(400, "not a rule set");
}

#[test]
fn open_games_are_limited_and_a_finished_one_frees_its_place() {
    let (_data, server) = fresh("--max-games 2");
    let ([a, _], _other) = (battle(&server), battle(&server));
    let open = || {
        server
            .client()
            .post("/api/games", json!({ "mode": "invite" }))
    };
    open().refused(503, "2 open games");
    a.act("resign").ok();
    open().ok();
}

#[test]
fn one_seat_running_out_of_requests_leaves_the_other_alone() {
    let (_data, server) = fresh("--rate 1");
    let [a, b] = server.pair("classic");
    let (allowed, refusal) = (0..200)
        .map(|_| a.get(""))
        .enumerate()
        .find(|(_, it)| it.status != 200)
        .unwrap();
    refusal.refused(429, "1 a second");
    assert!(allowed >= 12 && refusal.headers.contains_key("retry-after"));
    b.get("").ok();
    assert!((0..200).any(|_| a.get("/api/waiting").status == 429));
}

#[test]
fn a_game_stops_at_its_turn_limit() {
    let (_data, server) = fresh("--rate 100000");
    let pair = battle(&server);
    let fire = |turn: usize| {
        pair[turn % 2].post(
            "/actions?since=9999",
            json!({ "step": turn / 2, "action": "fire J9" }),
        )
    };
    (2..2000).for_each(|turn| assert_eq!(fire(turn).status, 200));
    fire(2000).refused(422, "2000 turns");
    pair[0].act("resign").ok();
}
