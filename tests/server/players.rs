//! A player's key, through HTTP, the database and `join`.

use serde_json::{Value, json};

use crate::harness::{Answer, Server};
use crate::join::{command, finish};
use crate::{CLASSIC_FLEET, backups, fresh};

const KEY: &str = "0f1e2d3c4b5a69788796a5b4c3d2e1f0";

fn ask(server: &Server, path: &str, body: Option<Value>) -> Answer {
    let body = body.map(|it| it.to_string());
    server
        .client()
        .send(path, &[("Player-Key", KEY)], body)
        .unwrap()
}

#[test]
fn the_seats_of_each_released_database_become_a_players() {
    for dump in [
        include_str!("../fixtures/database-1.sql"),
        include_str!("../fixtures/database-2.sql"),
    ] {
        let data = tempfile::tempdir().unwrap();
        let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
        database.execute_batch(dump).unwrap();
        database
            .execute_batch(include_str!("../fixtures/database-people.sql"))
            .unwrap();
        let server = Server::start(data.path(), "");
        let tickets = json!([
            { "game": "0123456789abcdef0123", "tokens": ["first"] },
            { "game": "fedcba9876543210fedc", "tokens": ["guest"] },
        ]);
        assert_eq!(
            ask(
                &server,
                "/api/player/games",
                Some(json!({ "games": tickets }))
            )
            .status,
            204
        );

        let server = server.restart(data.path());
        assert_eq!(
            ask(&server, "/api/player/games", None).ok()["games"]
                .as_array()
                .unwrap()
                .len(),
            2
        );
        let game = ask(&server, "/api/games/fedcba9876543210fedc", None).ok();
        assert_eq!([&game["you"]["name"], &game["turn"]], ["Bo", "A"]);
        assert_eq!(game["timing"]["under_way"], true);
    }
}

#[test]
fn join_goes_on_with_a_game_from_the_private_link_and_never_repeats_the_key() {
    let (_data, server) = fresh("");
    let wanted =
        json!({ "mode": "computer", "rules": "classic", "name": "Ada", "opponent": "easy" });
    let seat = server
        .client()
        .seated(&ask(&server, "/api/games", Some(wanted)).ok());
    seat.act(CLASSIC_FLEET).ok();
    let link = format!("{}/player#{KEY}", server.url);
    let (code, out, errors) = finish(command(&link, "").spawn().unwrap(), "2\n1\nresign\n");
    assert!(
        code == Some(0) && out.contains("1. Ada against Easy AI") && out.ends_with("You lost.\n"),
        "{out}"
    );
    assert!(!out.contains(KEY) && !errors.contains(KEY));

    let elsewhere = command("http://localhost:9/join/abc", &format!("--player {link}"))
        .spawn()
        .unwrap();
    assert!(finish(elsewhere, "").2.contains("your private link is for"));
}

#[test]
fn a_forgotten_player_leaves_nothing_in_the_next_backup_which_still_replaces_the_last() {
    let (data, server) = fresh("");
    let backup = data.path().join("nightly");
    let holds = |text: &str| {
        backups::run("backup", &backup, data.path()).unwrap();
        String::from_utf8_lossy(&std::fs::read(&backup).unwrap()).contains(text)
    };
    ask(
        &server,
        "/api/games",
        Some(json!({ "mode": "local", "name": "Zebedee" })),
    )
    .ok();
    assert!(holds("Zebedee") && !holds(KEY));
    assert_eq!(
        ask(&server, "/api/player/forget", Some(json!({}))).status,
        204
    );
    assert!(!holds("Zebedee"));
}
