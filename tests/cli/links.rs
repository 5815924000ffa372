//! Bent ships, and the links and files that people share, through each command.

use crate::harness::*;

const BENT: &str = "https://puzz.link/p?battleship/5/4/2112243017y/3/22s/22u/11g";
const BENT_SOLUTION: &str = "*>.**\nv..**\n.....\n..S..\n";

#[test]
fn bent_ships_are_solved_counted_checked_compared_and_converted() {
    for method in [
        "auto",
        "learning",
        "sat",
        "ac3",
        "backtracking --model cells",
    ] {
        run(&format!("solve --unique --method {method} {BENT}"), "").expect(0, BENT_SOLUTION);
    }
    run("count", BENT).expect(0, "1\n");
    run(&format!("check --strict {BENT} -"), BENT_SOLUTION).expect(0, "correct\n");
    assert!(run("compare -", BENT).out.contains("learning"));
    let native = run("convert --to native", BENT).out;
    run("solve", run("convert --to puzzlink", &native).out).expect(0, BENT_SOLUTION);
    assert!(
        run("convert --to svg --solution", &native)
            .out
            .starts_with("<svg")
    );
    run_in(
        folder(&[]).path(),
        "convert --to pdf --output bent.pdf",
        &native,
    )
    .expect(0, "");
    run("convert --to boats", BENT)
        .expect(2, "")
        .says("only straight ships");
    run("explain", BENT)
        .expect(2, "")
        .says("takes straight ships only");
    run("generate --from -", BENT)
        .expect(2, "")
        .says("takes straight ships only");
}

#[test]
fn what_was_assumed_of_a_link_is_said() {
    let penpa = read(root().join("fuzz/seeds/links/penpa"));
    let solution = "..S.^.\nS...v.\n..S...\n.....^\n.....M\n<>...v\n";
    run(&format!("solve {penpa}"), "")
        .expect(0, solution)
        .says("the usual 3,2,1")
        .says("--fleet");
    assert_eq!(
        run("solve --fleet 3,2,1", &penpa).expect(0, solution).err,
        ""
    );
    run("solve --fleet 1,1", &penpa).expect(1, "");
    assert_eq!(
        run("solve fuzz/seeds/links/variant", "")
            .says("extra rules")
            .code,
        0
    );
    run("solve --fleet 9,9", PUZZLE)
        .expect(0, SOLUTION)
        .says("a fleet of its own");
    run("solve 6x6f3dn#12345", "").expect(2, "").says("seed");
}

#[test]
fn the_bimaru_courses_answers_are_written_and_checked() {
    let puzzle = "201\n1110\n11\n<00.\n0000\n0000\n";
    let answer = "Lr.W\n....\n..c.\n";
    run("solve --alphabet bimaru", puzzle).expect(0, answer);
    let files = folder(&[("puzzle", puzzle)]);
    let check = |flags: &str| run_in(files.path(), &format!("check {flags} puzzle -"), answer).code;
    assert_eq!(
        [
            check(""),
            check("--strict"),
            check("--strict --alphabet bimaru")
        ],
        [0, 1, 0]
    );
}
