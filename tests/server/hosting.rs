//! The server as a process: signals, sockets, and the limits that a system sets.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use crate::harness::{Client, Server};
use crate::traffic::Traffic;
use crate::{CLASSIC_FLEET, fresh, names_in};

const HALF_A_HEAD: &str = "GET / HTTP/1.1\r\nHost: loc";
const HALF_A_BODY: &str =
    "POST /api/history HTTP/1.1\r\nHost: localhost\r\nContent-Length: 13\r\n\r\n{\"games\"";
const WHOLE_REQUEST: &str = "GET /api/waiting HTTP/1.1\r\nHost: localhost\r\n\r\n";

struct Ending {
    code: Option<i32>,
    log: String,
}

impl Server {
    /// Starts a server from a shell that has run `setup`, and keeps its log.
    fn after_shell(setup: &str, data: &Path) -> Self {
        let script = format!(
            "{setup}\nexec \"$0\" serve --effort fast --port 0 --rate 100000 --data \"$1\""
        );
        let mut shell = Command::new("sh");
        Self::spawn(
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_battleship")])
                .arg(data)
                .stderr(Stdio::piped()),
        )
    }

    fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.process.id());
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .status()
                .unwrap()
                .success()
        );
    }

    fn wait(mut self) -> Ending {
        let log = std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap();
        Ending {
            code: self.process.wait().unwrap().code(),
            log,
        }
    }

    fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    /// A connection that has sent `text`. Its timeouts only keep a failing test from hanging.
    fn connect(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream
            .set_write_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// A request that is waiting for news of `seat`'s game.
    fn long_poll(&self, seat: &Client) -> TcpStream {
        let path = format!(
            "/api/games/{}?after={}",
            seat.game,
            seat.get("").ok()["version"]
        );
        let headers = format!(
            "Host: localhost\r\nConnection: close\r\nAuthorization: Bearer {}",
            seat.token
        );
        self.connect(&format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n"))
    }
}

/// All that the server sends before it closes the connection.
#[track_caller]
fn rest_of(stream: TcpStream) -> String {
    std::io::read_to_string(stream).unwrap()
}

#[test]
fn a_stop_in_mid_traffic_leaves_every_game_in_one_file() {
    // A server inherits the ignoring of hang-ups from tests that are run under `nohup`.
    let hang_up = Command::new("sh").args(["-c", "kill -HUP $$"]).status();
    let hang_up = (!hang_up.unwrap().success()).then_some("HUP");
    for signal in ["INT", "TERM"].into_iter().chain(hang_up) {
        let data = tempfile::tempdir().unwrap();
        let server = Server::after_shell("", data.path());
        let poll = server.long_poll(&server.open(json!({ "mode": "invite" })));
        let mut traffic = Traffic::start(&server);
        traffic.after(100);
        server.signal(signal);
        // It is answered, where the end of the stop's wait would cut it.
        assert!(rest_of(poll).starts_with("HTTP/1.1 200"));
        let ending = server.wait();
        assert_eq!(
            (ending.code, ending.log.lines().count()),
            (Some(0), 1),
            "{}",
            ending.log
        );
        assert_eq!(names_in(data.path()), ["games.sqlite", "lock"]);
        let acknowledged = traffic.finish();

        let elsewhere = tempfile::tempdir().unwrap();
        let copy_in = || {
            fs::copy(
                data.path().join("games.sqlite"),
                elsewhere.path().join("games.sqlite"),
            )
            .unwrap()
        };
        copy_in();
        let server = Server::start(elsewhere.path(), "");
        assert_eq!(traffic.stored(&server), acknowledged);

        // Put back after a crash, the same copy would meet a log that isn't its own.
        server.pair("classic");
        drop(server);
        copy_in();
        assert!(crate::refusal_to_serve(elsewhere.path()).contains("would corrupt it"));
    }
}

#[test]
fn a_stop_finishes_a_request_in_flight_and_gives_up_on_a_stalled_one() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::after_shell("", data.path());
    let [mut slow, stalled] = [(); 2].map(|()| {
        // The interim answer shows that the request has reached its handler.
        let mut stream = server.connect(
            &HALF_A_BODY
                .replace("Host", "Expect: 100-continue\r\nHost")
                .replace("{\"games\"", ""),
        );
        stream
            .read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()])
            .unwrap();
        stream
    });
    server.signal("TERM");
    while TcpStream::connect(server.address()).is_ok() {
        std::thread::sleep(Duration::from_millis(10));
    }
    slow.write_all(br#"{"games": []}"#).unwrap();
    assert!(rest_of(slow).starts_with("HTTP/1.1 200"));
    server.signal("TERM");
    assert_eq!(server.wait().code, Some(0));
    assert_eq!(rest_of(stalled), "");
}

#[test]
fn a_hang_up_under_nohup_stops_nothing() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::after_shell("trap '' HUP", data.path());
    server.signal("HUP");
    server.pair("classic");
}

#[test]
fn a_stop_that_cannot_checkpoint_says_so_and_loses_nothing() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::after_shell("", data.path());
    let reader = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    reader
        .execute_batch("BEGIN; SELECT count(*) FROM games;")
        .unwrap();
    let seat = server.open(json!({ "mode": "invite" }));
    server.signal("TERM");
    let ending = server.wait();
    assert!(
        ending.code == Some(2) && ending.log.contains("safe in games.sqlite-wal"),
        "{}",
        ending.log
    );
    Server::start(data.path(), "")
        .client()
        .get(&format!("/api/games/{}/seats", seat.game))
        .ok();
}

#[test]
fn a_full_disk_is_logged_once_with_its_time_and_then_counted() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::after_shell("trap '' XFSZ; ulimit -f 400", data.path());
    let open = || {
        server
            .client()
            .post("/api/games", json!({ "mode": "invite" }))
    };
    let failures = (0..200)
        .map(|_| open())
        .filter(|answer| answer.status == 500)
        .take(10)
        .count();
    assert_eq!(failures, 10);
    server.signal("TERM");
    let log = server.wait().log;
    let lines = log
        .lines()
        .filter(|line| line.contains("a request failed: cannot write to the database"))
        .collect_vec();
    assert!(lines.len() == 2 && lines[1].ends_with("(9 more)"), "{log}");
    humantime::parse_rfc3339(lines[0].split(' ').next().unwrap()).unwrap();
}

#[test]
fn idle_connections_give_way_when_descriptors_run_out() {
    for text in ["", HALF_A_HEAD, HALF_A_BODY, WHOLE_REQUEST] {
        let data = tempfile::tempdir().unwrap();
        let server = Server::after_shell("ulimit -n 256", data.path());
        let [host, guest] = server.pair("classic");
        let poll = server.long_poll(&host);
        let witness = server.connect(HALF_A_BODY);
        let crowd = (0..300).map(|_| server.connect(text)).collect_vec();
        server.pair("classic");
        // Had the server merely waited for its usual timeouts, this would be a 408.
        assert_eq!(rest_of(witness), "");
        guest.act(CLASSIC_FLEET).ok();
        assert!(rest_of(poll).starts_with("HTTP/1.1 200"));
        server.signal("INT");
        drop(crowd);
        let log = server.wait().log;
        assert!(
            log.contains("cannot accept a connection") && log.contains("ulimit -n"),
            "{log}"
        );
    }
}

#[test]
#[ignore = "waits for the server's real timeouts, about 25 s"]
fn quiet_connections_are_closed_and_a_long_poll_is_not() {
    let (_data, server) = fresh("");
    let poll = server.long_poll(&server.open(json!({ "mode": "invite" })));
    let [silent, half_head, half_body, kept_alive] =
        ["", HALF_A_HEAD, HALF_A_BODY, WHOLE_REQUEST].map(|text| server.connect(text));

    let mut never_reads = server.connect("");
    let requests = "GET /assets/css/base.css HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100);
    let error = std::iter::repeat_with(|| never_reads.write_all(requests.as_bytes()))
        .find_map(Result::err)
        .unwrap();
    assert!(
        matches!(
            error.kind(),
            ErrorKind::ConnectionReset | ErrorKind::BrokenPipe
        ),
        "{error}"
    );

    assert_eq!([rest_of(silent), rest_of(half_head)], ["", ""]);
    assert!(rest_of(half_body).starts_with("HTTP/1.1 408"));
    assert!(rest_of(kept_alive).starts_with("HTTP/1.1 200"));
    assert!(rest_of(poll).starts_with("HTTP/1.1 200"));
}
