use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::{CLASSIC_FLEET, fresh};

/// `join`, with none of the proxies of whoever runs the tests.
pub fn command(url: &str, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command
        .args(["join", url, "--effort", "fast"])
        .args(flags.split_whitespace());
    for variable in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
        command
            .env_remove(variable)
            .env_remove(variable.to_uppercase());
    }
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn join(url: &str, flags: &str) -> Child {
    command(url, flags).spawn().unwrap()
}

pub fn finish(mut child: Child, input: &str) -> (Option<i32>, String, String) {
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn two_strategies_find_each_other_and_finish_through_a_restart() {
    let (data, mut server) = fresh("");
    for rules in ["v2", "draft-medium"] {
        let flags = format!("--strategy exact --rules {rules}");
        let (mut first, second) = (join(&server.url, &flags), join(&server.url, &flags));
        let mut lines = BufReader::new(first.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        lines
            .by_ref()
            .filter(|line| line.starts_with("You play"))
            .nth(2)
            .unwrap();
        server = server.restart(data.path());
        let (code, other, errors) = finish(second, "");
        assert_eq!(
            (code, first.wait().unwrap().code()),
            (Some(0), Some(0)),
            "{errors}"
        );
        let ending = lines.last().unwrap();
        assert!(
            ending.contains("wins!") && ending.ends_with("won.") == other.ends_with("lost.\n"),
            "{ending}"
        );
    }
}

#[test]
fn a_person_plays_an_invitation_leaves_and_resumes() {
    let (_data, server) = fresh("");
    let host = server.open(json!({ "mode": "invite", "rules": "classic", "name": "Ada" }));
    host.act(CLASSIC_FLEET).ok();
    let invitation = format!("{}/join/{}", server.url, host.game);
    let guest = join(&invitation, "--name Bo");
    let playing = std::thread::spawn(|| finish(guest, "A0H\nA0H\nrandom\nhint\nZ9\nB1\n"));
    for cell in ["A0", "A1"] {
        host.await_turn();
        host.act(&format!("fire {cell}")).ok();
    }
    let (code, out, errors) = playing.join().unwrap();
    for expected in [
        "opponent is Ada",
        "overlaps your destroyer",
        "Advice is off",
        "off the board",
        "Your destroyer has sunk!",
    ] {
        assert!(out.contains(expected), "{expected} in {out}");
    }
    assert_eq!(code, Some(2));
    let (code, out, _) = finish(join(errors.split('"').nth(1).unwrap(), ""), "resign\n");
    assert!(
        code == Some(0) && out.contains("B  |H|") && out.ends_with("Player A wins! You lost.\n"),
        "{out}"
    );
    assert!(
        finish(join(&invitation, ""), "")
            .2
            .contains("this game is over")
    );
}

#[test]
fn resigning_before_anyone_has_joined_closes_the_game() {
    let (_data, server) = fresh("");
    let (code, out, _) = finish(join(&server.url, "--invite --rules classic"), "resign\n");
    assert!(
        code == Some(0) && out.ends_with("closed before anyone joined.\n"),
        "{out}"
    );
}

#[test]
fn a_strategy_plays_on_from_where_a_restore_has_put_the_game() {
    let (data, server) = fresh("");
    let host = server.open(json!({ "mode": "invite", "rules": "classic", "clock": 600 }));
    host.act(CLASSIC_FLEET).ok();
    let guest = join(
        &format!("{}/join/{}", server.url, host.game),
        "--strategy sweep",
    );
    let backup = data.path().join("backup");
    let fire = |seat: &crate::harness::Client, cell| {
        seat.await_turn();
        seat.act(&format!("fire {cell}")).ok();
        seat.await_turn()
    };
    fire(&host, "J0");
    crate::backups::run("backup", &backup, data.path()).unwrap();
    fire(&host, "J1");
    fire(&host, "J2");

    let flags = format!("--port {}", server.url.rsplit(':').next().unwrap());
    drop(server);
    crate::backups::run("restore", &backup, data.path()).unwrap();
    let server = crate::harness::Server::start(data.path(), &flags);
    let host = server
        .client()
        .seated(&json!({ "game": host.game, "tokens": [host.token] }));
    assert_eq!(fire(&host, "J9")["own"]["latest"], "A1");
    host.act("resign").ok();
    let (code, out, _) = finish(guest, "");
    assert!(
        code == Some(0) && out.contains("gone back to an earlier point"),
        "{out}"
    );
}
