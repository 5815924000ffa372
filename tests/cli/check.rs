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
    check(PUZZLE).expect(0, "no mistakes so far; 11 cells to go\n");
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
