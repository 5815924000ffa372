//! The spinner, on the pseudo-terminal that util-linux's `script` gives a shell.

use std::process::{Command, Stdio};

use crate::harness::*;

const SPINNER: &str = "working, ";

/// Prints its first answers, and then works in silence for as long as its input stays open.
const SLOW_SOLVE: &str = r#"{ cat puzzles; sleep 3; } | "$BATTLESHIP" solve --threads 1"#;

/// All that a shell with job control writes to its terminal as it runs `line`.
fn screen(line: &str) -> String {
    let files = folder(&[("puzzles", &PUZZLE.repeat(4)), ("job.sh", line)]);
    let mut script = Command::new("script")
        .args([
            "--quiet",
            "--return",
            "--command",
            "sh -m job.sh",
            "/dev/null",
        ])
        .current_dir(files.path())
        .env("BATTLESHIP", env!("CARGO_BIN_EXE_battleship"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("`script`, from util-linux, should be installed");
    let _keyboard = script.stdin.take();
    let output = script.wait_with_output().unwrap();
    let screen = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{screen}");
    assert!(screen.contains("# puzzle-4"), "{screen}");
    screen
}

#[test]
fn it_shows_when_results_go_to_the_terminal_or_a_file() {
    for ending in ["", "> answers; cat answers"] {
        let screen = screen(&format!("{SLOW_SOLVE} {ending}"));
        assert!(screen.contains(SPINNER), "{screen}");
    }
}

#[test]
fn it_stops_once_results_have_gone_into_a_pipe() {
    let screen = screen(&format!("{SLOW_SOLVE} | cat"));
    let (_, after_first_result) = screen.split_once("# puzzle-1").unwrap();
    assert!(!after_first_result.contains(SPINNER), "{screen}");
}

#[test]
fn it_stays_away_in_a_background_job() {
    let screen = screen(&format!("{SLOW_SOLVE} & wait"));
    assert!(!screen.contains(SPINNER), "{screen}");
}
