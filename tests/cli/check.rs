use crate::harness::*;

fn check(grid: &str) -> Run {
    run_in(
        folder(&[("puzzle", PUZZLE), ("grid", grid)]).path(),
        "check puzzle grid",
        "",
    )
}

#[test]
fn judges_full_and_partial_grids() {
    check(SOLUTION).expect(0, "correct\n");
    check("<>..\n....\n...S\n").expect(1, "wrong: column 3 has 0 ship cells, but its count is 1\n");
    check(PUZZLE).expect(1, "no mistakes so far; 11 cells to go\n");
    check("0000\n0000\n0*00\n").expect(1, "wrong: the ship part at row 3, column 2 is a mistake\n");
}

#[test]
fn a_grid_of_the_wrong_size_is_bad_input() {
    check("<>..\n....\n")
        .expect(2, "")
        .says("the grid ends after 2 of its 3 rows");
    check(&format!("{SOLUTION}....\n"))
        .expect(2, "")
        .says("line 4, column 1");
    check("").expect(2, "").says("has no grid");
}

#[test]
fn takes_what_solve_prints() {
    let solutions = run("solve puzzles/6x6", "").out;
    let checked = run("check puzzles/6x6", &solutions);
    assert_eq!(
        (checked.code, checked.out.matches("\tcorrect\n").count()),
        (0, solutions.matches('#').count())
    );
}

#[test]
fn a_missing_grid_does_not_shift_the_others() {
    let puzzles = format!("# a\n{PUZZLE}# b\n{IMPOSSIBLE}# c\n{PUZZLE}");
    let files = folder(&[("puzzles", &puzzles)]);
    run_in(files.path(), "check puzzles", run("solve", &puzzles).out)
        .expect(2, "a\tcorrect\nc\tcorrect\n")
        .says("no grid for b");
    run_in(
        files.path(),
        "check puzzles",
        "# a\n<>..\n....\n\n# b\n...\n",
    )
    .expect(2, "")
    .says("line 3, column 5");
}

#[test]
fn strict_takes_only_a_whole_right_grid_in_the_seven_symbols() {
    let strict = |grid: &str| {
        let files = folder(&[("puzzle", PUZZLE), ("grid", grid)]);
        run_in(files.path(), "check --strict puzzle grid", "")
    };
    strict(SOLUTION).expect(0, "correct\n");
    strict("\u{feff}<>.. \r\n....\r\n..S.").expect(0, "correct\n");
    for partial in ["0000\n0000\n0000\n", "<0..\n....\n..S.\n"] {
        assert_eq!([check(partial).code, strict(partial).code], [1, 1]);
    }
    for lenient in [
        // The puzzle gives the cell that is left out.
        "0>..\n....\n..S.\n",
        "**..\n....\n..*.\n",
        "<>..\n....\n..s.\n",
        "LRWW\nWWWW\nWWSW\n",
    ] {
        assert_eq!(
            [check(lenient).code, strict(lenient).code],
            [0, 1],
            "{lenient}"
        );
    }
    for unreadable in ["", "<>..\n", "Traceback (most recent call last):\n"] {
        assert_eq!(strict(unreadable).code, 1, "{unreadable}");
    }
}

#[test]
fn each_submission_gets_a_row_whatever_the_others_hold() {
    let files = folder(&[
        ("puzzle", PUZZLE),
        ("=a", "<>..\n.?..\n"),
        ("b", SOLUTION),
        ("c", "0000\n0000\n0000\n"),
    ]);
    let checked = run_in(files.path(), "check --json puzzle . missing", "");
    let correct: Vec<_> = checked
        .json()
        .iter()
        .map(|it| it["correct"] == true)
        .collect();
    assert_eq!(
        (checked.code, correct),
        (2, vec![false, true, false, false])
    );

    std::fs::create_dir_all(files.path().join("class/absent")).unwrap();
    run_in(files.path(), "check --strict puzzle class b", "").expect(
        1,
        "class/absent\tunreadable: the folder holds no file\nb\tcorrect\n",
    );

    let graded = run_in(files.path(), "check --strict --csv puzzle =a b c", "");
    let lines: Vec<_> = graded.out.lines().collect();
    assert_eq!(
        (graded.code, lines[0], lines[2]),
        (1, "file,correct,reason", "b,true,")
    );
    assert!(
        lines[1].starts_with("'=a,false,\"unreadable: line 2"),
        "{lines:?}"
    );
    assert!(lines[3].contains("incomplete"));
}
