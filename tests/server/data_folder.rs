//! The files of a data folder, as a host may copy, mix and name them.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use serde_json::json;
use tempfile::TempDir;

use crate::backups::run;
use crate::harness::{Client, Server};
use crate::{fresh, refusal_to_serve};

const FILES: [&str; 2] = ["games.sqlite", "games.sqlite-wal"];

fn read_files(data: &Path) -> [Vec<u8>; 2] {
    FILES.map(|name| fs::read(data.join(name)).unwrap())
}

/// With a database, and perhaps a log.
fn folder_of(contents: &[&[u8]]) -> TempDir {
    let data = tempfile::tempdir().unwrap();
    for (name, content) in FILES.iter().zip(contents) {
        fs::write(data.path().join(name), content).unwrap();
    }
    data
}

fn has_game(server: &Server, seat: &Client) -> bool {
    let path = format!("/api/games/{}/seats", seat.game);
    server.client().get(&path).status == 200
}

/// Opens a game, and returns the server's two files once the database alone has it.
fn play_and_settle(server: &Server, data: &Path) -> (Client, [Vec<u8>; 2]) {
    let seat = server.open(json!({ "mode": "invite" }));
    // The bound only keeps a failing test from hanging.
    for _ in 0..600 {
        let files = read_files(data);
        let has_id = files[0]
            .windows(seat.game.len())
            .any(|it| it == seat.game.as_bytes());
        std::thread::sleep(Duration::from_millis(100));
        if has_id && read_files(data) == files {
            return (seat, files);
        }
    }
    panic!("the game never reached games.sqlite");
}

#[track_caller]
fn assert_refused_and_unchanged(database: &[u8], log: &[u8]) {
    let data = folder_of(&[database, log]);
    assert!(refusal_to_serve(data.path()).contains("doesn't belong with"));
    let refusal = run("backup", &data.path().join("backup"), data.path()).unwrap_err();
    assert!(refusal.contains("doesn't belong with"), "{refusal}");
    assert!(read_files(data.path()) == [database, log]);
}

#[test]
fn a_copy_of_an_idle_servers_database_has_its_games() {
    let (data, server) = fresh("");
    let (seat, [database, _]) = play_and_settle(&server, data.path());
    let copy = folder_of(&[&database]);
    let elsewhere = tempfile::tempdir().unwrap();
    let said = run("restore", &copy.path().join(FILES[0]), elsewhere.path()).unwrap();
    assert!(said.starts_with("Restored 1 game from"), "{said}");
    assert!(has_game(&Server::start(elsewhere.path(), ""), &seat));
}

#[test]
fn a_log_is_applied_only_to_the_file_that_it_continues() {
    let (data, server) = fresh("");
    let [
        (_, [older, _]),
        (_, [start, _]),
        (seat, [end, log]),
        (_, [newer, _]),
    ] = [(); 4].map(|()| play_and_settle(&server, data.path()));
    let [forked, foreign] = [folder_of(&[&start]), folder_of(&[])].map(|data| {
        let server = Server::start(data.path(), "");
        let (_, [database, _]) = play_and_settle(&server, data.path());
        database
    });

    for database in [&older, &newer, &forked, &foreign, &Vec::new()] {
        assert_refused_and_unchanged(database, &log);
    }
    // A checkpoint writes the pages in order.
    let half = start.len() / 2 / 4096 * 4096;
    let half_checkpointed = [&end[..half], &start[half..]].concat();
    for database in [&start, &half_checkpointed, &end] {
        let data = folder_of(&[database, &log]);
        assert!(has_game(&Server::start(data.path(), ""), &seat));
    }
    let torn = folder_of(&[&start, &log[..log.len().min(5000)]]);
    assert!(!has_game(&Server::start(torn.path(), ""), &seat));

    let mixed = folder_of(&[&foreign, &log]);
    let said = run("restore", &mixed.path().join(FILES[0]), mixed.path()).unwrap();
    assert!(said.starts_with("Restored 1 game from"), "{said}");
    assert!(!has_game(&Server::start(mixed.path(), ""), &seat));
}

#[test]
fn a_log_of_version_2_is_applied_to_its_own_file_and_not_to_another() {
    let killed = |id: &str| {
        let data = tempfile::tempdir().unwrap();
        let database = Connection::open(data.path().join(FILES[0])).unwrap();
        let dump = include_str!("../fixtures/database-2.sql").replace("0123456789abcdef0123", id);
        database.execute_batch(&dump).unwrap();
        let rename = "PRAGMA journal_mode = WAL; UPDATE seats SET name = 'Grace' WHERE seat = 'A'";
        database.execute_batch(rename).unwrap();
        database
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)
            .unwrap();
        drop(database);
        read_files(data.path())
    };
    let id = "0123456789abcdef0123";
    let [database, log] = killed(id);
    let [foreign, _] = killed("ffffffffffffffffffff");
    assert_refused_and_unchanged(&foreign, &log);

    let data = folder_of(&[&database, &log]);
    let server = Server::start(data.path(), "").restart(data.path());
    let seat = server
        .client()
        .seated(&json!({ "game": id, "tokens": ["first"] }));
    assert_eq!(seat.get("").ok()["you"]["name"], "Grace");
}

#[cfg(unix)]
#[test]
fn the_files_are_private_in_a_folder_that_is_not() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let set_mode = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
    let data = tempfile::tempdir().unwrap();
    set_mode(data.path(), 0o755).unwrap();
    // The second server finds files that anyone may read.
    for _ in 0..2 {
        let server = Server::start(data.path(), "");
        server.pair("classic");
        let names = crate::names_in(data.path());
        assert_eq!(names.len(), 4);
        for path in names.iter().map(|name| data.path().join(name)) {
            assert_eq!(mode(&path), 0o600, "{path:?}");
            set_mode(&path, 0o644).unwrap();
        }
    }
    assert_eq!(mode(data.path()), 0o755);
}

#[cfg(unix)]
#[test]
fn a_name_that_looks_like_a_uri_is_only_a_name() {
    use std::process::{Command, Stdio};
    for name in ["file:x", "file:x?mode=memory#%41"] {
        let here = tempfile::tempdir().unwrap();
        let command = |args: &[&str]| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
            command.args(args).args(["--data", name]);
            command.current_dir(here.path()).stderr(Stdio::null());
            command
        };
        let seat = Server::spawn(&mut command(&["serve", "--port", "0"]))
            .open(json!({ "mode": "invite" }));
        for verb in ["backup", "backup", "restore"] {
            let output = command(&[verb, "file:y"]).output().unwrap();
            assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 game from"));
        }
        assert_eq!(crate::names_in(here.path()), [name, "file:y"]);
        assert!(has_game(&Server::start(&here.path().join(name), ""), &seat));
    }
}
