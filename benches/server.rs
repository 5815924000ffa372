//! 200 games at once on loopback, between clients that answer without a pause: `cargo bench --bench
//! server`.
//!
//! The clients follow the log, as `join` does. With `-- oceans` they take both oceans with every
//! answer, as the page does.

#![allow(clippy::print_stdout)]

#[path = "../tests/server/harness.rs"]
#[allow(dead_code)]
mod harness;

use std::process::ExitCode;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use harness::{Client, Server};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

const GAMES: usize = 200;
const FLEET: &str = "fleet A0H B0H C0H D0H E0H F0U H0U J0U L0U L4U";

#[derive(Deserialize)]
struct Seen {
    version: usize,
    seat: char,
    step: usize,
    turn: Option<char>,
    winner: Option<char>,
    log: Vec<serde::de::IgnoredAny>,
}

/// Fires at each cell in turn, and returns how long each action took to be acknowledged.
fn play(seat: &Client, oceans: bool) -> Vec<Duration> {
    let (mut waits, mut known, mut action) = (Vec::new(), 0, Some((0, FLEET.to_owned())));
    let mut version = 0;
    loop {
        let start = Instant::now();
        let answer = match &action {
            Some((step, action)) => seat.post(
                &format!("/actions?since={known}&oceans={oceans}"),
                json!({ "step": step, "action": action }),
            ),
            None => seat.get(&format!("?after={version}&since={known}&oceans={oceans}")),
        };
        waits.extend(action.is_some().then(|| start.elapsed()));
        assert_eq!(answer.status, 200, "{}", answer.text);
        let seen: Seen = serde_json::from_str(&answer.text).unwrap();
        if seen.winner.is_some() {
            return waits;
        }
        let shot = || {
            format!(
                "fire {}{}",
                (b'A' + (seen.step as u8 - 1) / 10) as char,
                (seen.step - 1) % 10
            )
        };
        action = (seen.turn == Some(seen.seat)).then(|| (seen.step, shot()));
        (version, known) = (seen.version, known + seen.log.len());
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn main() -> ExitCode {
    let oceans = std::env::args().any(|argument| argument == "oceans");
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(data.path(), "");
    let seats = (0..GAMES).flat_map(|_| server.pair("v2")).collect_vec();
    let (gate, start) = (Barrier::new(seats.len()), Instant::now());
    let waits = std::thread::scope(|scope| {
        let players = seats
            .iter()
            .map(|seat| scope.spawn(|| (gate.wait(), play(seat, oceans)).1))
            .collect_vec();
        players
            .into_iter()
            .map(|player| player.join().unwrap())
            .collect_vec()
    });
    let (seconds, memory) = (
        start.elapsed().as_secs_f64(),
        peak_megabytes(server.process.id()),
    );

    let _server = server.restart(data.path());
    let stored = |seat: &Client| seat.get("?since=9999").ok()["step"].as_u64().unwrap() as usize;
    let lost: usize = seats
        .iter()
        .zip(&waits)
        .map(|(seat, waits)| waits.len().abs_diff(stored(seat)))
        .sum();
    let waits = waits
        .into_iter()
        .flatten()
        .map(|wait| wait.as_secs_f64() * 1e3)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let [median, tail, worst] =
        [50, 99, 100].map(|percent| waits[(waits.len() - 1) * percent / 100]);
    println!(
        "{GAMES} games, {} actions in {seconds:.1} s, {lost} lost after a kill",
        waits.len()
    );
    println!("acknowledged in {median:.1} ms (median), {tail:.1} ms (99%), {worst:.1} ms (worst)");
    println!(
        "peak memory {}",
        memory.map_or("not measured on this system".to_owned(), |it| format!(
            "{it:.0} MB"
        ))
    );
    let meets_floor =
        lost == 0 && tail <= 100.0 && memory.is_none_or(|megabytes| megabytes < 300.0);
    if meets_floor {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
