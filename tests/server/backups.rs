use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use crate::harness::Server;
use crate::traffic::Traffic;
use crate::{fresh, names_in};

pub fn run(command: &str, file: &Path, data: &Path) -> Result<String, String> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_battleship"));
    let output = program
        .args(command.split(' '))
        .arg(file)
        .arg("--data")
        .arg(data)
        .output()
        .unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

#[track_caller]
fn refused(result: Result<String, String>, expected: &str) {
    let message = result.unwrap_err();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_backup_under_load_restores_over_a_killed_server_and_keeps_what_it_replaces() {
    let (data, server) = fresh("--rate 100000");
    let shelf = tempfile::tempdir().unwrap();
    let file = shelf.path().join("it's monday.sqlite");
    let mut traffic = Traffic::start(&server);
    let mut before = traffic.after(100);
    for _ in 0..3 {
        before = traffic.after(50);
        assert!(
            run("backup", &file, data.path())
                .unwrap()
                .starts_with("Backed up 8 games")
        );
    }
    assert_eq!(names_in(shelf.path()), ["it's monday.sqlite"]);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777,
        0o600
    );
    refused(
        run("restore", &file, data.path()),
        "a server is using that folder; stop the server, and then restore\n",
    );
    traffic.after(0);
    traffic.after(100);
    drop(server);
    let last = traffic.finish();

    assert!(
        run("restore", &file, data.path())
            .unwrap()
            .contains("replaced-1")
    );
    assert_eq!(
        names_in(data.path()),
        ["games.sqlite", "lock", "replaced-1"]
    );
    let restored = traffic.stored(&Server::start(data.path(), ""));
    assert!(
        restored
            .iter()
            .zip(before)
            .all(|(&restored, before)| restored >= before),
        "{restored:?} {before:?}"
    );
    assert!(restored.iter().sum::<usize>() < last.iter().sum());

    // The replaced database has games in its log, which both ways back must bring along.
    let replaced = data.path().join("replaced-1");
    assert!(
        run("restore", &replaced.join("games.sqlite"), data.path())
            .unwrap()
            .contains("replaced-2")
    );
    for folder in [data.path(), &replaced] {
        let kept = traffic.stored(&Server::start(folder, ""));
        assert!(
            kept.iter().zip(last).all(|(&kept, last)| kept >= last),
            "{kept:?} {last:?}"
        );
    }
}

#[test]
fn a_database_copied_in_beside_a_stale_log_is_refused_until_it_is_restored() {
    let (data, server) = fresh("");
    let database = data.path().join("games.sqlite");
    let file = data.path().join("backup.sqlite");
    let early = server.open(json!({ "mode": "invite" }));
    run("backup", &file, data.path()).unwrap();
    let late = server.open(json!({ "mode": "invite" }));
    drop(server);
    fs::copy(&file, &database).unwrap();

    assert!(crate::refusal_to_serve(data.path()).contains("`battleship restore FILE`"));
    refused(run("backup", &file, data.path()), "would corrupt it");
    assert!(
        run("restore", &database, data.path())
            .unwrap()
            .starts_with("Restored 1 game from")
    );
    let server = Server::start(data.path(), "");
    let status = |game: &str| {
        server
            .client()
            .get(&format!("/api/games/{game}/seats"))
            .status
    };
    assert_eq!([status(&early.game), status(&late.game)], [200, 404]);
}

#[test]
fn a_backup_replaces_nothing_but_a_backup() {
    let (data, _server) = fresh("");
    let (other_data, _other_server) = fresh("");
    for folder in [data.path(), other_data.path()] {
        for name in [
            "games.sqlite",
            "games.sqlite-wal",
            "games.sqlite-journal",
            "lock",
        ] {
            refused(
                run("backup --force", &folder.join(name), data.path()),
                "belongs to a server's data",
            );
        }
    }
    let shelf = tempfile::tempdir().unwrap();
    let path = |name: &str| shelf.path().join(name);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(data.path().join("games.sqlite"), path("link")).unwrap();
        refused(
            run("backup", &path("link"), data.path()),
            "belongs to a server's data",
        );
    }
    fs::write(path("notes"), "mine").unwrap();
    fs::create_dir(path("folder")).unwrap();
    let foreign = rusqlite::Connection::open(path("foreign")).unwrap();
    foreign
        .execute_batch("PRAGMA user_version = 1; CREATE TABLE games (id)")
        .unwrap();
    refused(
        run("backup --force", &path("folder"), data.path()),
        "name a file",
    );
    for name in ["notes", "foreign"] {
        refused(run("backup", &path(name), data.path()), "isn't a backup");
    }
    assert_eq!(fs::read_to_string(path("notes")).unwrap(), "mine");
    refused(
        run("backup", &path("new"), &path("folder")),
        "no games.sqlite",
    );
    assert!(names_in(&path("folder")).is_empty());
}

#[test]
fn a_backup_replaces_another_databases_only_by_force() {
    let (data, server) = fresh("");
    let (other_data, other_server) = fresh("");
    let shelf = tempfile::tempdir().unwrap();
    let file = shelf.path().join("backup");
    server.pair("classic");
    run("backup", &file, data.path()).unwrap();
    let before = fs::read(&file).unwrap();
    // The other has fewer games, as many, and more.
    for _ in 0..3 {
        refused(run("backup", &file, other_data.path()), "1 of its games");
        assert!(fs::read(&file).unwrap() == before);
        assert_eq!(names_in(shelf.path()), ["backup"]);
        other_server.pair("classic");
    }
    let forced = run("backup --force", &file, other_data.path()).unwrap();
    assert!(forced.starts_with("Backed up 3 games"));
    run("backup", &file, other_data.path()).unwrap();
}

#[test]
fn after_a_restore_a_backup_replaces_its_source_and_not_a_later_one() {
    for dump in [
        include_str!("../fixtures/database-1.sql"),
        include_str!("../fixtures/database-2.sql"),
        include_str!("../fixtures/database-3.sql"),
    ] {
        let shelf = tempfile::tempdir().unwrap();
        let [monday, tuesday, data] = ["monday", "tuesday", "data"].map(|it| shelf.path().join(it));
        let database = rusqlite::Connection::open(&monday).unwrap();
        database.execute_batch(dump).unwrap();
        drop(database);
        let restore_and_play = |action: &str| {
            run("restore", &monday, &data).unwrap();
            let server = Server::start(&data, "");
            let ticket = json!({ "game": "0123456789abcdef0123", "tokens": ["first"] });
            server.client().seated(&ticket).act(action).ok();
        };
        restore_and_play("fire A1");
        run("backup", &tuesday, &data).unwrap();
        restore_and_play("fire B0");
        refused(run("backup", &tuesday, &data), "1 of its games");
        run("backup", &monday, &data).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_backup_goes_through_a_link_that_leads_to_nothing_yet() {
    let (data, _server) = fresh("");
    let shelf = tempfile::tempdir().unwrap();
    let link = shelf.path().join("latest");
    std::os::unix::fs::symlink("monday", &link).unwrap();
    run("backup", &link, data.path()).unwrap();
    assert!(link.is_symlink() && shelf.path().join("monday").is_file());
}

#[test]
fn a_dash_is_not_taken_for_the_name_of_a_file() {
    let (data, _server) = fresh("");
    let here = tempfile::tempdir().unwrap();
    for (command, message) in [("backup", "standard output"), ("restore", "standard input")] {
        let output = Command::new(env!("CARGO_BIN_EXE_battleship"))
            .args([command, "-", "--data"])
            .arg(data.path())
            .current_dir(here.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message));
        assert!(names_in(here.path()).is_empty());
    }
}

#[test]
fn a_backup_clears_what_a_killed_one_left() {
    let (data, _server) = fresh("");
    let shelf = tempfile::tempdir().unwrap();
    let scratch = shelf.path().join("copy.battleship-partial");
    fs::create_dir(&scratch).unwrap();
    fs::write(scratch.join("games.sqlite"), "half").unwrap();
    run("backup", &shelf.path().join("copy"), data.path()).unwrap();
    assert_eq!(names_in(shelf.path()), ["copy"]);
}

#[test]
fn a_bad_backup_is_refused_and_changes_nothing() {
    let (data, server) = fresh("");
    let shelf = tempfile::tempdir().unwrap();
    let file = shelf.path().join("backup");
    server.pair("classic");
    run("backup", &file, data.path()).unwrap();
    refused(
        run("restore", &data.path().join("games.sqlite"), shelf.path()),
        "a server is using that file",
    );
    drop(server);
    let contents = || {
        names_in(data.path())
            .iter()
            .map(|name| fs::read(data.path().join(name)).unwrap())
            .collect_vec()
    };
    let before = contents();

    let good = fs::read(&file).unwrap();
    let page = 4096;
    let last_page_zeroed = [&good[..good.len() - page], &vec![0; page]].concat();
    let mut newer = good.clone();
    let user_version_low_byte = 63;
    newer[user_version_low_byte] = 9;
    for (bytes, message) in [
        (&b""[..], "not a database of battleship games"),
        (
            &b"1 2 3\n".repeat(200),
            "not a database of battleship games",
        ),
        (&good[..good.len() - page], "damaged"),
        (&last_page_zeroed, "damaged"),
        (&newer, "version 9"),
    ] {
        fs::write(&file, bytes).unwrap();
        refused(run("restore", &file, data.path()), message);
        assert!(contents() == before, "{message}");
    }
}

#[test]
fn a_database_of_version_1_restores_into_a_new_folder() {
    let shelf = tempfile::tempdir().unwrap();
    let file = shelf.path().join("backup");
    rusqlite::Connection::open(&file)
        .unwrap()
        .execute_batch(include_str!("../fixtures/database-1.sql"))
        .unwrap();
    let data = shelf.path().join("new");
    run("restore", &file, &data).unwrap();
    assert_eq!(names_in(&data), ["games.sqlite", "lock"]);
    let server = Server::start(&data, "");
    let seat = server
        .client()
        .seated(&json!({ "game": "0123456789abcdef0123", "tokens": ["first"] }));
    assert_eq!(seat.get("").ok()["you"]["name"], "Ada");

    drop(server);
    run("restore", &file, &data).unwrap();
    let set_aside = data.join("replaced-1/games.sqlite");
    assert!(set_aside.exists() && run("backup", &set_aside, &data).is_err());
}
