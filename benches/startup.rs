//! One 6x6 from standard input, against an empty Rust program. Fails if it takes three times as
//! long.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 501;
const MOST_TIMES_SLOWER: f64 = 3.0;

fn time(program: &Path, puzzle: &Path) -> io::Result<Duration> {
    let mut command = Command::new(program);
    command
        .arg("solve")
        .stdin(File::open(puzzle)?)
        .stdout(Stdio::null());
    let start = Instant::now();
    assert!(command.status()?.success());
    Ok(start.elapsed())
}

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let (source, empty) = (folder.path().join("empty.rs"), folder.path().join("empty"));
    fs::write(&source, "fn main() {}")?;
    assert!(
        Command::new("rustc")
            .arg("-O")
            .arg(&source)
            .arg("-o")
            .arg(&empty)
            .status()?
            .success()
    );
    let sixes = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles/6x6"))?;
    let puzzle = sixes
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it == "txt"))
        .min()
        .unwrap();

    // Alternated, so that a change in the machine's load falls on both.
    let programs = [Path::new(env!("CARGO_BIN_EXE_battleship")), &empty];
    let mut times = [Vec::new(), Vec::new()];
    for run in 0..2 * RUNS {
        times[run % 2].push(time(programs[run % 2], &puzzle)?);
    }
    let [ours, baseline] = times.map(|mut times| *times.select_nth_unstable(RUNS / 2).1);
    let ratio = ours.div_duration_f64(baseline);
    writeln!(
        io::stdout(),
        "one 6x6: {ours:.0?}; an empty program: {baseline:.0?}; ratio {ratio:.2}"
    )?;
    assert!(ratio < MOST_TIMES_SLOWER);
    Ok(())
}
