use std::io::{Read, Write};

use battleship::solver::Method;
use serde_json::json;

use crate::harness::*;

#[test]
fn one_puzzle_gives_exactly_the_grid() {
    run("", PUZZLE).expect(0, SOLUTION);
    for method in Method::ALL {
        assert_eq!(
            run(&format!("solve - --method {}", method.name()), PUZZLE)
                .expect(0, SOLUTION)
                .err,
            ""
        );
    }
}

#[test]
fn every_bundled_puzzle_has_its_one_solution() {
    let answers = run("solve --unique --json puzzles", "").json();
    assert_eq!(answers.len(), 80);
    for answer in answers {
        let expected = read(
            root()
                .join(answer["name"].as_str().unwrap())
                .with_extension("solution"),
        );
        assert_eq!(
            (&answer["grid"], &answer["unique"]),
            (&expected.lines().collect(), &json!(true))
        );
    }
}

#[test]
fn a_batch_keeps_its_order_and_outlives_bad_puzzles() {
    let text =
        format!("# a\n{PUZZLE}# b\n2x1\n1110\n11\n0000\n0000\n0000\n# c\n{IMPOSSIBLE}{PUZZLE}")
            .repeat(600);
    let alone = run("solve --threads 1", &text);
    assert!(alone.out.starts_with(&format!(
        "# a\n{SOLUTION}\n# c\n\n# puzzle-4\n{SOLUTION}\n# a\n"
    )));
    alone
        .says("line 9, column 2: expected a count, found `x`")
        .says("c: no solution");
    assert_eq!(
        run("solve --threads 4", &text).expect(2, &alone.out).err,
        alone.err
    );
}

#[test]
fn unique_shows_both_solutions_of_an_ambiguous_puzzle() {
    let both = "S..\n...\n..S\n\n..S\n...\nS..\n";
    run("solve --unique", AMBIGUOUS)
        .expect(1, both)
        .says("not unique");
    run("solve --all", AMBIGUOUS).expect(0, both);
    run("solve --all --limit 1", AMBIGUOUS).expect(0, "S..\n...\n..S\n");
    assert_eq!(
        run("solve --unique --json", AMBIGUOUS).json()[0]["unique"],
        false
    );
}

#[test]
fn json_has_the_status_and_the_counters() {
    let answers = run("solve --json --method ac3", format!("{PUZZLE}{IMPOSSIBLE}")).json();
    assert_eq!(
        (&answers[0]["status"], &answers[0]["grid"]),
        (&json!("solved"), &json!(["<>..", "....", "..S."]))
    );
    assert_eq!(
        (&answers[1]["status"], &answers[1]["grid"]),
        (&json!("unsolvable"), &json!(null))
    );
    assert_eq!(
        (&answers[0]["method"], &answers[0]["nodes"]),
        (&json!("ac3"), &json!(2))
    );
    assert!(
        ["seconds", "backtracks", "checks", "prunings"]
            .iter()
            .all(|key| answers[0][key].is_number())
    );
}

#[test]
fn giving_up_is_unknown_and_exits_3() {
    run("solve --method min-conflicts --timeout 0.05", IMPOSSIBLE)
        .expect(3, "")
        .says("unknown");
    let stopped = run("count --timeout 0.05", open_sea(30));
    assert!(
        stopped.code == 3 && stopped.out.starts_with("at least "),
        "{stopped:?}"
    );
}

#[test]
fn swapped_counts_are_named_and_never_swapped_silently() {
    let swapped = "110\n200\n01\n000\n000\n000\n".replace("000\n000\n000", "<00\n000\n000");
    run("solve", &swapped).expect(1, "").says("--columns-first");
    run("solve --columns-first", &swapped).expect(0, "<>.\n...\n...\n");
}

#[test]
fn course_letters_are_answered_in_letters() {
    let letters = PUZZLE.replace('<', "L");
    run("solve", &letters).expect(0, "LRWW\nWWWW\nWWSW\n");
    run("solve --alphabet symbols", &letters).expect(0, SOLUTION);
}

#[test]
fn the_trace_shows_each_kind_of_step() {
    let traced = run("solve --all --method forward-checking --trace", AMBIGUOUS);
    traced
        .says("assign ship1.1 = r1c1")
        .says("  prune ship1.2 (")
        .says("backtrack ship1.1");
}

#[test]
fn bad_usage_and_missing_input_exit_2() {
    run("solve", "")
        .expect(2, "")
        .says("there is no puzzle in standard input");
    run("solve missing.txt", "")
        .expect(2, "")
        .says("cannot read missing.txt");
    run("solve --heuristics mrv", PUZZLE)
        .expect(2, "")
        .says("--method");
    run("solve --timeout nan", PUZZLE)
        .expect(2, "")
        .says("seconds above 0");
}

#[test]
fn names_cannot_command_the_terminal() {
    let text = format!("# \u{1b}[2Ja\tb\n{PUZZLE}{AMBIGUOUS}");
    run("count", text).expect(0, "\u{FFFD}[2Ja b\t1\npuzzle-2\t2\n");
}

#[test]
fn count_gives_the_bare_number_for_one_puzzle() {
    run("count", AMBIGUOUS).expect(0, "2\n");
    run("count", IMPOSSIBLE)
        .expect(1, "0\n")
        .says("no solution");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(root(), "solve --all").spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(open_sea(30).as_bytes())
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_name_is_plain_text_in_columns_and_in_json() {
    let text = format!("# =1+1\n{PUZZLE}# \u{1b}[2J\u{9b}x\n{PUZZLE}");
    run("count", &text).expect(0, "'=1+1\t1\n\u{FFFD}[2J\u{FFFD}x\t1\n");
    assert!(
        run("compare - --methods auto --runs --csv", &text)
            .out
            .contains(",'=1+1,")
    );
    for arguments in [
        "compare - --methods auto --runs --csv",
        "compare - --methods auto --runs --json",
        "solve --json",
        "count --json",
        "explain --json",
    ] {
        assert!(
            run(arguments, &text).out.contains("\u{FFFD}[2J\u{FFFD}x"),
            "{arguments}"
        );
    }
}

#[test]
fn a_malformed_puzzle_gets_a_json_object_in_its_place() {
    let text = format!("# a\n{PUZZLE}# b\n2x1\n1110\n11\n0000\n0000\n0000\n# c\n{PUZZLE}");
    for command in ["solve", "count", "explain"] {
        let answers = run(&format!("{command} --json"), &text).json();
        assert_eq!(
            Vec::from_iter(answers.iter().map(|answer| &answer["name"])),
            ["a", "b", "c"]
        );
        let bad = &answers[1];
        assert_eq!(
            json!([bad["status"], bad["line"], bad["column"]]),
            json!(["invalid", 9, 2])
        );
        assert_eq!(bad["reason"], "expected a count, found `x`");
    }
    assert_eq!(
        run("compare - --methods auto --json", &text).json()[0]["invalid"][0]["name"],
        "b"
    );
    assert_eq!(
        run("solve --json missing.txt", "").json()[0]["status"],
        "invalid"
    );
}

#[test]
fn the_trace_gives_the_order_of_equal_ships_as_a_reason_and_draws_boards() {
    run(
        "solve --all --method forward-checking --trace --boards",
        AMBIGUOUS,
    )
    .says("assign ship1.1 = r1c1\n  S - -  1\n  - - -  0\n  - - -  1\n  1 0 1\n")
    .says("prune ship1.2 (equal ships stay in order: ship1.1)");
}

/// The twin of the mark on a pruning: from equal domains, what isn't marked is just what forward
/// checking prunes.
#[test]
fn only_what_forward_checking_would_miss_is_marked_as_propagation() {
    let open_board = "???\n?????\n12\n00000\n00000\n00000\n";
    let trace = |method| {
        let arguments = format!("solve --method {method} --heuristics none --trace --json --stats");
        let lines = run(&arguments, open_board).err;
        Vec::from_iter(
            lines
                .lines()
                .map(|it| it.parse::<serde_json::Value>().unwrap()),
        )
    };
    let first_prunings = |events: &[serde_json::Value]| {
        assert!(events.iter().all(|it| it["event"].is_string()));
        let mut by_assignment = events.split(|it| it["event"] == "assign");
        assert!(
            by_assignment
                .next()
                .unwrap()
                .iter()
                .all(|it| it["event"] == "revise")
        );
        let after_first = by_assignment.next().unwrap().iter().cloned();
        let prunings = after_first.filter(|it| it["event"] == "prune");
        prunings.partition::<Vec<_>, _>(|it| it["propagated"] == false)
    };
    let (direct, propagated) = first_prunings(&trace("ac3"));
    assert!(!propagated.is_empty());
    assert_eq!(
        first_prunings(&trace("forward-checking")),
        (direct, Vec::new())
    );
}

#[test]
fn a_grader_names_the_files_and_gets_the_bare_grid() {
    let files = folder(&[("in", PUZZLE), ("none", IMPOSSIBLE), ("bad", "1\n?x")]);
    let solve = |arguments| run_in(files.path(), arguments, "");
    let out = || read(files.path().join("out"));
    solve("--inputfile in --outputfile out").expect(0, "");
    assert_eq!(out(), SOLUTION);
    solve("solve bad --output out").expect(2, "");
    assert_eq!(out(), SOLUTION);
    solve("solve none --output out").expect(1, "");
    assert_eq!(out(), SOLUTION);
    solve("solve in --output ./in")
        .expect(2, "")
        .says("it is an input");
    solve("solve in --output no/such/folder")
        .expect(2, "")
        .says("no/such/folder");
}
