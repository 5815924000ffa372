//! Every search ends, and says why. How soon is for the benchmarks; a fault here hangs.

use std::io::{Read, Write};

use serde_json::json;

use crate::harness::*;

fn case(name: &str) -> String {
    read(root().join("tests/fixtures/cases").join(name))
}

#[test]
fn a_large_board_with_few_solutions_is_no_cliff() {
    // Clause learning alone takes millions of nodes here.
    let solved = |threads| {
        let arguments = format!("solve --unique --json --threads {threads}");
        let mut answer = run(&arguments, case("few-solutions-20.txt"))
            .json()
            .remove(0);
        answer["seconds"].take();
        answer
    };
    let answer = solved(1);
    assert_eq!(answer["unique"], false);
    assert!(answer["nodes"].as_u64().unwrap() < 300_000, "{answer}");
    assert_eq!(answer, solved(2));
}

#[test]
fn no_solution_is_lost_when_two_searches_both_find_many() {
    for threads in [1, 2] {
        let flag = format!("--threads {threads}");
        run(&format!("count {flag}"), case("ninety-nine-20.txt")).expect(0, "99\n");
        let listed = run(
            &format!("solve --limit 50 --json {flag}"),
            case("half-counted-64.txt"),
        );
        assert_eq!(listed.json()[0]["solutions"].as_array().unwrap().len(), 50);
    }
}

#[test]
fn a_plain_contradiction_takes_no_search() {
    let counts = |first: &str| format!("{first}{}", " 4".repeat(19));
    let unknown = "? ".repeat(20);
    let grid = ("0".repeat(20) + "\n").repeat(20);
    for (rows, columns, fleet) in [
        (counts("4"), counts("5"), "8 6 4 3 2 1 0 1"),
        (counts("5"), unknown.clone(), "10 10 10 5"),
        (counts("?"), unknown.clone(), "10 10 10"),
        (counts("4"), counts("4"), "10 10 10 0 4"),
        (unknown.clone(), unknown.clone(), "111 0"),
    ] {
        let solved = run(
            "solve --json",
            format!("{rows}\n{columns}\n{fleet}\n{grid}"),
        );
        let answer = &solved.json()[0];
        assert_eq!(
            (&answer["status"], &answer["nodes"]),
            (&json!("unsolvable"), &json!(0))
        );
        assert!(!solved.err.contains("no placing"), "{}", solved.err);
    }
}

#[test]
fn answers_come_while_the_input_is_still_open() {
    let mut child = command(root(), "solve --threads 1").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let named = format!("# a\n{PUZZLE}\n");
    input.write_all(named.repeat(100).as_bytes()).unwrap();
    let expected = format!("# a\n{SOLUTION}\n").repeat(50);
    let mut output = vec![0; expected.len()];
    child
        .stdout
        .as_mut()
        .unwrap()
        .read_exact(&mut output)
        .unwrap();
    assert_eq!(output, expected.as_bytes());
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn explain_gives_the_reason_that_solve_gives() {
    for name in ["typo.txt", "impossible-20.txt"] {
        let explained = run("explain --json", case(name));
        assert_eq!(
            (explained.code, &explained.err),
            (1, &run("solve", case(name)).err)
        );
        let answer = &explained.json()[0];
        assert!(answer["status"] == "unsolvable" && answer["minimal"].is_boolean());
        assert!(!answer["conflict"].as_array().unwrap().is_empty());
    }
    run("explain", case("typo.txt"))
        .says("the row counts add up to 20, but the column counts to 21");
}

#[test]
fn running_out_of_time_for_the_detail_keeps_the_verdict() {
    for (puzzle, flags) in [
        (case("ambiguous-15.txt"), ""),
        (open_sea(64), "--timeout 1"),
    ] {
        let explained = run(&format!("explain --json {flags}"), puzzle);
        assert_eq!(explained.says("not unique").code, 1);
        assert!(!explained.json()[0]["differ"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_tight_fleet_has_a_short_hint() {
    // The default bound is on the clock, which would test the machine.
    let hint = run("explain --next --unbounded", case("tight-fleet.txt"));
    assert_eq!((hint.code, hint.out.lines().count()), (0, 17), "{hint:?}");
    let words = hint.out.replace('\n', " ");
    assert!(
        words.contains(
            "r1c1, r1c9, r9c1 and r9c9 are ship cells, and the 4 marked cells are water."
        )
    );
    assert!(words.contains("r8 | 0 ~ 0 0 0 0 0 ~ 0 |"));
}

#[test]
fn each_command_that_searches_takes_a_timeout() {
    let blank_grid = "0".repeat(9) + "\n";
    let files = folder(&[
        ("tight", &case("tight-fleet.txt")),
        ("grid", &blank_grid.repeat(9)),
        ("position", "rules v2"),
    ]);
    for arguments in [
        "generate --size 64 --grade hard --count 40",
        "explain tight",
        "explain --next tight grid",
        "convert --to svg --solution tight",
        "analyze --exact position",
    ] {
        assert_eq!(
            run_in(files.path(), &format!("{arguments} --timeout 0.001"), "")
                .says("--timeout")
                .code,
            3
        );
    }
}

#[test]
fn a_timeout_that_is_met_changes_no_generated_puzzle() {
    let recipe = "generate --size 8 --grade hard --count 20 --seed 3";
    run(&format!("{recipe} --timeout 600 --threads 3"), "")
        .expect(0, &run(&format!("{recipe} --threads 1"), "").out);
}

#[test]
fn json_solutions_are_written_as_they_are_found() {
    // This board has far too many solutions ever to finish, so only a stream can get the start out.
    let mut child = command(root(), "solve --all --json").spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(open_sea(30).as_bytes())
        .unwrap();
    let mut start = String::new();
    child
        .stdout
        .take()
        .unwrap()
        .take(100_000)
        .read_to_string(&mut start)
        .unwrap();
    assert!(
        start.starts_with(r#"{"name":"puzzle-1","status":"solved","grid":["#)
            && start.contains(r#""solutions":[["#)
    );
    assert_eq!(child.wait().unwrap().code(), Some(0));

    let answers = run(
        "solve --all --json",
        [AMBIGUOUS, PUZZLE, IMPOSSIBLE].concat(),
    )
    .json();
    let listed = answers.iter().map(|answer| {
        json!([
            answer["solutions"].as_array().unwrap().len(),
            answer["complete"]
        ])
    });
    assert_eq!(
        Vec::from_iter(listed),
        [json!([2, true]), json!([1, true]), json!([0, true])]
    );
    assert_eq!(answers[0]["grid"], answers[0]["solutions"][0]);
}

/// The bot's child holds the arena's standard error, so reading that to its end waits for the child
/// to die.
#[cfg(unix)]
#[test]
fn a_bots_children_die_with_its_game_and_with_the_arena() {
    use std::io::{BufRead, BufReader};

    let files = folder(&[(
        "bot.sh",
        "(echo started >&2; sleep 40; echo survived >&2) &\nwait\n",
    )]);
    for (move_time, is_killed) in [("2", false), ("600", true)] {
        let mut arena = command(
            files.path(),
            &format!("arena --games 1 --move-time {move_time}"),
        );
        let mut arena = arena.args(["--players", "cmd:sh bot.sh"]).spawn().unwrap();
        let mut messages = BufReader::new(arena.stderr.take().unwrap())
            .lines()
            .map(Result::unwrap);
        assert_eq!(messages.next().unwrap(), "started");
        if is_killed {
            arena.kill().unwrap();
        }
        assert!(messages.all(|line| line != "survived"));
        arena.wait().unwrap();
    }
}
