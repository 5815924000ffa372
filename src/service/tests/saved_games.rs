//! Games as a browser keeps them.

use serde_json::json;

use super::{Client, FLEET, Host};
use crate::service::{Archive, MemoryArchive};

const VERSION_1: &str = include_str!("../../../tests/fixtures/saved-game-1.json");

#[test]
fn every_kind_of_game_is_imported_as_it_was_exported() {
    let mut host = Host::new();
    let [timed, _] = host.battle(Some(60));
    host.act(&timed, "fire A0").unwrap();
    let [offering, _] = host.battle(None);
    host.act(&offering, "resign").unwrap();
    host.post(&offering, "/rematch", json!({})).unwrap();
    let wanted = json!({ "mode": "computer", "rules": "classic", "name": "Ada" });
    let solo = host.sit(&Client::default(), "/api/games", wanted);
    host.act(&solo, FLEET).unwrap();
    host.act(&solo, "fire A0").unwrap();

    let mut copy = MemoryArchive::default();
    for Client { game, .. } in [timed, offering, solo] {
        copy.import(&host.archive.export(&game).unwrap().unwrap())
            .unwrap();
        assert_eq!(copy.header(&game).ok(), host.archive.header(&game).ok());
        assert_eq!(copy.actions(&game).ok(), host.archive.actions(&game).ok());
    }
}

#[test]
fn a_game_of_version_1_is_played_on_and_a_later_one_is_refused() {
    let mut host = Host::new();
    host.archive.import(VERSION_1).unwrap();
    let mut ada = Client {
        key: Some("theplayerofthisbrowserandnoother".to_owned()),
        ..Client::default()
    };
    let games = host.get(&ada, "/api/player/games").unwrap();
    ada.game = games["games"][0]["game"].as_str().unwrap().to_owned();
    let snapshot = host.act(&ada, "fire B1").unwrap();
    assert_eq!(snapshot["you"]["name"], "Ada");
    assert_eq!(snapshot["log"][2]["action"], "fire A0");

    let later = VERSION_1.replacen(r#""version":1"#, r#""version":2"#, 1);
    let refusal = host.archive.import(&later).unwrap_err();
    assert!(refusal.message.contains("later version"));
}
