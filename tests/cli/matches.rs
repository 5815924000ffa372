//! What players keep from one game to the next.

use std::io::{BufRead, BufReader, Write};

use itertools::Itertools;

use crate::harness::*;

#[test]
fn the_bot_sinks_a_fleet_that_it_has_met_before_almost_without_a_miss() {
    let mut bot = command(root(), "bot --seed 1 --effort fast")
        .spawn()
        .unwrap();
    let mut input = bot.stdin.take().unwrap();
    let mut answers = BufReader::new(bot.stdout.take().unwrap()).lines();
    let fleet = [
        ('B', 2, "destroyer"),
        ('D', 3, "submarine"),
        ('F', 3, "cruiser"),
        ('H', 4, "battleship"),
        ('J', 5, "carrier"),
    ];
    // The host never says that a game is over.
    let shots = [(); 4].map(|()| {
        writeln!(input, "rules classic").unwrap();
        let (mut hits, mut shots) = ([0; 5], 0);
        while hits.iter().sum::<u32>() < 17 {
            writeln!(input, "go").unwrap();
            let cell = answers.next().unwrap().unwrap().replace("fire ", "");
            let (row, column) = cell.chars().collect_tuple().unwrap();
            let is_there =
                |ship: &(char, u32, _)| ship.0 == row && column.to_digit(10) < Some(ship.1);
            let struck = fleet.iter().position(is_there).inspect(|&it| hits[it] += 1);
            match struck {
                None => writeln!(input, "miss {cell}"),
                Some(ship) if hits[ship] < fleet[ship].1 => writeln!(input, "hit {cell}"),
                Some(ship) => writeln!(input, "sunk {cell} {}", fleet[ship].2),
            }
            .unwrap();
            shots += 1;
        }
        shots
    });
    drop(input);
    assert!(bot.wait().unwrap().success());
    assert!(shots[0] > 30 && shots[3] <= 20, "{shots:?}");
}

#[test]
fn a_match_keeps_a_memory_and_the_next_match_starts_afresh() {
    let files = folder(&[]);
    let arguments = "arena --rules classic --duel --players exact,density --effort fast --games 6 --match 3 \
                     --records games --json";
    let results = run_in(files.path(), arguments, "").json().remove(0);
    let records = results["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["record"].as_str().unwrap())
        .dedup();
    let records = records
        .map(|it| read(files.path().join("games").join(it)))
        .collect_vec();
    let learned = |record: &String| {
        record
            .split_once("\"games\":")
            .map_or('0', |it| it.1.chars().next().unwrap())
    };
    assert_eq!(String::from_iter(records.iter().map(learned)), "012012");
}

#[cfg(unix)]
#[test]
fn an_outside_bot_keeps_its_process_through_a_match() {
    let script = format!(
        "echo >> starts; exec '{}' bot --strategy random",
        env!("CARGO_BIN_EXE_battleship")
    );
    let files = folder(&[("bot.sh", &script)]);
    let mut arena = command(
        files.path(),
        "arena --rules classic --games 6 --match 3 --json --players",
    );
    let output = arena.arg("cmd:sh bot.sh").output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    assert_eq!(read(files.path().join("starts")).lines().count(), 2);
}

#[test]
fn a_saved_game_resumes_with_the_memory_that_it_began_with() {
    let finished = read(root().join("tests/fixtures/record-3.txt"));
    let (header, actions) = finished.split_once("\nactions ").unwrap();
    let begun = format!(
        "{header}\nactions 12\n{}\n",
        actions.lines().skip(1).take(12).join("\n")
    );
    let forgetful = begun
        .lines()
        .filter(|it| !it.starts_with("memory"))
        .join("\n")
        + "\n";
    let files = folder(&[
        ("one", &begun),
        ("again", &begun),
        ("forgetful", &forgetful),
    ]);
    let [one, again, forgetful] = ["one", "again", "forgetful"].map(|name| {
        assert_eq!(
            run_in(files.path(), &format!("play --resume {name}"), "").code,
            0
        );
        read(files.path().join(name))
    });
    assert!(one == again && one.starts_with(header));
    assert_ne!(
        one.split_once("\nactions ").unwrap().1,
        forgetful.split_once("\nactions ").unwrap().1
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_exits_after_each_game_is_started_again_and_forfeits_none() {
    let script = format!(
        "while read -r line; do case $line in over*) exit;; esac; echo \"$line\"; done | '{}' bot --strategy random",
        env!("CARGO_BIN_EXE_battleship")
    );
    let files = folder(&[("bot.sh", &script)]);
    let mut arena = command(
        files.path(),
        "arena --rules classic --games 4 --match 4 --json --players",
    );
    let output = arena.arg("cmd:sh bot.sh").output().unwrap();
    let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(results["players"][0]["forfeits"], 0);
}

#[test]
fn a_damaged_memory_is_named() {
    let whole = read(root().join("tests/fixtures/record-3.txt"));
    for (from, to) in [("\"habits\"", "\"hab"), ("10x10", "9x9")] {
        let files = folder(&[("game", &whole.replacen(from, to, 1))]);
        for arguments in ["replay --review game", "play --resume game"] {
            assert_eq!(
                run_in(files.path(), arguments, "")
                    .says("`memory` line is damaged")
                    .code,
                2
            );
        }
    }
}
