use std::process::Command;
use std::sync::mpsc;

use serde_json::json;

use crate::harness::Server;
use crate::{CLASSIC_FLEET, battle, fresh};

#[test]
fn a_kill_in_mid_traffic_loses_nothing_that_was_acknowledged() {
    let (data, server) = fresh("--rate 10000");
    let (sender, acknowledgements) = mpsc::channel();
    let games = [(); 8].map(|()| battle(&server)).map(|pair| {
        let sender = sender.clone();
        std::thread::spawn(move || {
            let is_acknowledged = |turn: &usize| {
                let order = json!({ "step": 1 + turn / 2, "action": "fire J9" }).to_string();
                pair[turn % 2].send("/actions?since=9999", &[], Some(order)).is_ok_and(|answer| answer.status == 200)
            };
            ((0..).take_while(is_acknowledged).inspect(|_| _ = sender.send(())).count(), pair)
        })
    });
    assert_eq!(acknowledgements.iter().take(300).count(), 300);
    drop(server);
    let games = games.map(|game| game.join().unwrap());
    let server = Server::start(data.path(), "");
    for (turns, [a, _]) in games {
        let seat = server.client().seated(&json!({ "game": a.game, "tokens": [a.token] }));
        let stored = seat.get("").ok()["log"].as_array().unwrap().len() - 2;
        assert!((turns..=turns + 1).contains(&stored), "{turns} acknowledged, {stored} stored");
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
fn a_database_of_version_1_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    database.execute_batch(include_str!("../fixtures/database-1.sql")).unwrap();
    let server = Server::start(data.path(), "");
    let seat = server.client().seated(&json!({ "game": "0123456789abcdef0123", "tokens": ["first"] }));
    let game = seat.get("").ok();
    assert_eq!([&game["you"]["name"], &game["opponent"]["name"], &game["other"]["latest"]], ["Ada", "Easy AI", "A0"]);
    assert_eq!(seat.act("fire A1").ok()["winner"], "A");
}

#[test]
fn refuses_a_folder_in_use_and_a_newer_database() {
    let (data, server) = fresh("");
    let complaint = || {
        let arguments = ["serve", "--port", "0", "--data"];
        let output = Command::new(env!("CARGO_BIN_EXE_battleship")).args(arguments).arg(data.path()).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(complaint().contains("another server is using it"));
    drop(server);
    rusqlite::Connection::open(data.path().join("games.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 9)
        .unwrap();
    assert!(complaint().contains("version 9"));
}
