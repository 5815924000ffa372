//! Files and folders as people save them, and what `convert` may write.

use crate::harness::*;

#[test]
fn a_sheets_empty_fields_keep_their_places() {
    run("solve", "3,0,1\n2,1,1\n1,,1\n0,0,0\n0,0,0\n0,0,0\n").expect(0, "<M>\n...\nS..\n");
    run("solve", "2,0,1,\n1,1,1,0\n1,1,,\n<,,,\n,,,\n,,,\n").expect(0, SOLUTION);
}

#[test]
fn a_footer_or_a_missing_grid_is_no_error() {
    assert_eq!(
        run("solve", format!("{PUZZLE}\nSource: the newspaper\n"))
            .expect(0, SOLUTION)
            .err,
        ""
    );
    run("solve", "2 0 1\n1 1 0 1\n1 1\n").expect(0, "<>..\n....\n...S\n");
    let files = folder(&[("puzzle", PUZZLE)]);
    run_in(
        files.path(),
        "check puzzle",
        format!("```\n{SOLUTION}```\n"),
    )
    .expect(0, "correct\n");
}

#[test]
fn a_folder_may_hold_answers_and_programs() {
    let others = [
        ("answer.txt", SOLUTION),
        ("course.out", "lR..\n....\n.Wc.\n"),
        ("empty.txt", ""),
        ("notes.txt", "Due on Friday\n"),
        ("solver.PY", PUZZLE),
    ];
    let files = folder(&others);
    run_in(files.path(), "solve .", "")
        .expect(2, "")
        .says("there is no puzzle file");

    std::fs::write(files.path().join("puzzle.txt"), PUZZLE).unwrap();
    run_in(files.path(), "solve .", "")
        .expect(0, SOLUTION)
        .says("answer.txt, which holds only a solution")
        .says("course.out, which holds only a solution")
        .says("empty.txt, which holds no puzzle")
        .says("notes.txt, which is in no known puzzle format")
        .says("solver.PY, which is a program");
    run_in(files.path(), "solve answer.txt", "")
        .expect(2, "")
        .says("this is a solution");

    std::fs::write(
        files.path().join("typo.txt"),
        PUZZLE.replace("1110", "1x10"),
    )
    .unwrap();
    assert_eq!(
        run_in(files.path(), "solve .", "").says("found `x`").code,
        2
    );
}

#[test]
fn a_puzzle_needs_no_command() {
    let files = folder(&[("puzzle", PUZZLE)]);
    for arguments in [
        "puzzle",
        "puzzle --unique",
        "--method ac3 puzzle",
        ".",
        "-",
        "4x3f2,1,1:1,1,1,0,2,0,1,L",
    ] {
        run_in(files.path(), arguments, PUZZLE).expect(0, SOLUTION);
    }
    run_in(files.path(), "missing.txt", "")
        .expect(2, "")
        .says("cannot read missing.txt");
    run_in(files.path(), "slove puzzle", "")
        .expect(2, "")
        .says("similar subcommand")
        .says("'solve'");
    run_in(files.path(), "puzzle --uniqe", "")
        .expect(2, "")
        .says("'--unique'");
}

#[test]
fn convert_writes_nothing_that_a_formats_owner_rejects() {
    let blank = |height: usize, width: usize, fleet: &str| {
        let grid = format!("{}\n", "0".repeat(width)).repeat(height);
        format!(
            "{}\n{}\n{fleet}\n{grid}",
            "0".repeat(height),
            "0".repeat(width)
        )
    };
    for (format, within, past, reason) in [
        ("minizinc", blank(3, 3, "1"), blank(3, 4, "1"), "square"),
        (
            "minizinc",
            blank(3, 3, "1"),
            blank(3, 3, "0"),
            "at least one ship",
        ),
        (
            "minizinc",
            AMBIGUOUS.to_owned(),
            AMBIGUOUS.repeat(2),
            "one at a time",
        ),
        (
            "boats",
            blank(12, 12, "000000001"),
            blank(12, 12, "0000000001"),
            "up to 9",
        ),
        (
            "boats",
            blank(2, 4, "0001"),
            blank(2, 4, "00001"),
            "both sides",
        ),
        (
            "boats",
            blank(2, 4, "1"),
            blank(1, 4, "1"),
            "at least 2 rows",
        ),
        (
            "boats",
            blank(3, 3, "1"),
            blank(3, 3, "0"),
            "at least one ship",
        ),
    ] {
        assert_eq!(
            run(&format!("convert --to {format}"), within).code,
            0,
            "{reason}"
        );
        run(&format!("convert --to {format}"), past)
            .expect(2, "")
            .says(reason);
    }
}

#[test]
fn csplib_ids_are_unique() {
    let names = ["easy-2", "plain", "hard-2", "x-007", "y-7", "z-99999999999"];
    let written = run(
        "convert --to csplib",
        names.map(|name| format!("# {name}\n{PUZZLE}")).concat(),
    )
    .out;
    let ids: Vec<_> = written
        .lines()
        .filter_map(|line| line.strip_prefix("problem("))
        .collect();
    assert_eq!(ids, ["2,", "3,", "4,", "7,", "5,", "6,"]);
}
