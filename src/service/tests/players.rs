//! What belongs to a player's key.

use serde_json::{Value, json};

use super::{Client, FLEET, Host, code};
use crate::ai::Memory;
use crate::game::{Record, Seat};
use crate::service::protocol::ErrorCode::{NoSeat, NotFound, OldKey};

fn player(letter: char) -> Client {
    Client {
        key: Some(letter.to_string().repeat(32)),
        ..Client::default()
    }
}

fn games(host: &mut Host, player: &Client) -> Vec<Value> {
    host.get(player, "/api/player/games").unwrap()["games"]
        .as_array()
        .unwrap()
        .clone()
}

/// The computer's shots to sink the usual fleet, and the games that it had learned from.
fn lose(host: &mut Host, seat: &Client) -> (usize, u32) {
    host.act(seat, FLEET).unwrap();
    while host.act(seat, "fire A0").is_ok() {}
    let record: Record = host
        .get(seat, "/record")
        .unwrap()
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    let computer = record.game.winner().unwrap();
    (
        record.game.view(computer).observations().len(),
        Memory::before(&record, computer).unwrap().games(),
    )
}

fn lose_anew(host: &mut Host, player: &Client) -> (Client, (usize, u32)) {
    let seat = host.sit(
        player,
        "/api/games",
        json!({ "mode": "computer", "rules": "classic" }),
    );
    (seat.clone(), lose(host, &seat))
}

#[test]
fn what_the_computer_learns_goes_with_the_key_until_it_is_forgotten() {
    let (host, ada, renewed) = (&mut Host::new(), player('a'), player('n'));
    assert_eq!([0; 2].map(|_| lose_anew(host, &ada).1.1), [0, 1]);
    assert_eq!(lose_anew(host, &player('b')).1.1, 0);
    host.post(&ada, "/api/player/key", json!({ "key": renewed.key }))
        .unwrap();
    host.restart(5);
    lose_anew(host, &renewed);
    let (last, (shots, known)) = lose_anew(host, &renewed);
    assert!(
        shots < 25 && known == 3,
        "{shots} shots after {known} games"
    );
    assert!(
        host.get(&last, "/review").unwrap()["noticed"]
            .as_str()
            .unwrap()
            .contains("same places")
    );

    host.post(&renewed, "/api/player/forget", json!({}))
        .unwrap();
    assert_eq!(code(host.get(&last, "")), Some(NotFound));
    assert!(games(host, &renewed).is_empty());
    assert_eq!(lose_anew(host, &renewed).1.1, 0);
}

#[test]
fn a_rematch_remembers_without_a_key() {
    let host = &mut Host::new();
    let (first, _) = lose_anew(host, &Client::default());
    let game = host.post(&first, "/rematch", json!({})).unwrap()["rematch"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(lose(host, &Client { game, ..first }).1, 1);
}

#[test]
fn a_key_that_is_replaced_opens_nothing_and_neither_do_its_tokens() {
    let (host, old, new) = (&mut Host::new(), player('o'), player('n'));
    let seat = host.sit(&old, "/api/games", json!({ "mode": "invite" }));
    let by = |token: &Option<String>, player: &Client| Client {
        game: seat.game.clone(),
        token: token.clone(),
        key: player.key.clone(),
    };
    let listening = host.send(&by(&None, &old), "?after=1", None);
    host.post(&old, "/api/player/key", json!({ "key": new.key }))
        .unwrap();
    assert_eq!(code(host.answers.remove(&listening).unwrap()), Some(OldKey));
    assert_eq!(code(host.get(&by(&None, &old), "")), Some(OldKey));
    assert_eq!(
        code(host.get(&by(&seat.token, &Client::default()), "")),
        Some(NoSeat)
    );
    assert_eq!(
        code(host.post(&new, "/api/player/key", json!({ "key": old.key }))),
        Some(OldKey)
    );
    assert_eq!(host.look(&by(&None, &new))["seat"], "A");
    let stored = format!("{:?}", host.archive);
    assert!(
        [old.key, new.key]
            .iter()
            .flatten()
            .all(|key| !stored.contains(key))
    );
}

#[test]
fn tickets_become_the_players_and_each_seat_opens_by_itself() {
    let (host, ada) = (&mut Host::new(), player('a'));
    let pair = host.battle(None);
    host.restart(5);
    let tickets = pair
        .each_ref()
        .map(|it| json!({ "game": it.game, "tokens": [it.token] }));
    host.post(&ada, "/api/player/games", json!({ "games": tickets }))
        .unwrap();
    assert_eq!(games(host, &ada).len(), 2);
    let ada = Client {
        game: pair[0].game.clone(),
        ..ada
    };
    for seat in Seat::BOTH {
        assert_eq!(
            host.get(&ada, &format!("?seat={seat}")).unwrap()["seat"],
            seat.to_string()
        );
    }
}

#[test]
fn one_who_is_forgotten_resigns_and_leaves_no_name_with_their_opponent() {
    let (host, ada) = (&mut Host::new(), player('a'));
    let own = host.sit(
        &ada,
        "/api/games",
        json!({ "mode": "invite", "rules": "classic", "name": "Ada" }),
    );
    let other = host.join(&own);
    for seat in [&own, &other] {
        host.act(seat, FLEET).unwrap();
    }
    host.post(&ada, "/api/player/forget", json!({})).unwrap();
    let game = host.look(&other);
    assert_eq!(
        [&game["winner"], &game["opponent"]["name"]],
        ["B", "Player A"]
    );
    assert_eq!(code(host.get(&own, "")), Some(NoSeat));
    assert!(!format!("{:?}", host.archive).contains("Ada"));
}

#[test]
fn a_quick_match_is_listed_only_while_it_is_on_offer_and_a_closed_invitation_says_so() {
    let (host, ada) = (&mut Host::new(), player('a'));
    let waiting = host.sit(&ada, "/api/games", json!({ "mode": "quick" }));
    assert_eq!(games(host, &ada).len(), 1);
    host.leave(&waiting);
    assert!(games(host, &ada).is_empty());

    let invited = host.invite("classic", None);
    assert_eq!(host.get(&invited, "/seats").unwrap()["closed"], false);
    assert_eq!(host.act(&invited, "resign").unwrap()["winner"], Value::Null);
    assert_eq!(host.get(&invited, "/seats").unwrap()["closed"], true);
}
