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
    let explained = run("explain", BENT);
    assert!(explained.code == 0 && explained.out.contains(BENT_SOLUTION));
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
    run("solve --fleet 9,9", PUZZLE)
        .expect(0, SOLUTION)
        .says("a fleet of its own");
    run("solve 6x6f3dn#12345", "").expect(2, "").says("seed");
}

#[test]
fn a_penpa_link_is_read_as_its_setter_sees_it() {
    for (case, is_fleet_guessed) in [
        ("plain", true),
        ("cut-margin", true),
        ("drawn-fleet", false),
        ("fleet-label", true),
        ("removed-cell", false),
        ("turned", true),
    ] {
        let path = format!("tests/fixtures/cases/penpa-{case}");
        let fleet = if case == "removed-cell" {
            "--fleet 2"
        } else {
            ""
        };
        let converted = run(&format!("convert --to native {fleet} {path}.txt"), "");
        let lines: Vec<_> = converted
            .out
            .lines()
            .filter(|it| !it.starts_with('#'))
            .collect();
        let meant = read(root().join(format!("{path}.native")));
        assert_eq!(
            lines.join("\n"),
            meant.trim_end(),
            "{case}: {}",
            converted.err
        );
        assert_eq!(
            converted.err.contains("guessed"),
            is_fleet_guessed,
            "{case}"
        );
    }
}

#[test]
fn extra_rules_are_refused_by_every_command_unless_they_are_ignored() {
    for (path, found) in [
        (
            "tests/fixtures/cases/penpa-shaded.txt",
            "shading at row 1, column 1",
        ),
        ("fuzz/seeds/links/variant", "`v:`"),
    ] {
        for command in [
            "solve @",
            "count @",
            "explain @",
            "check @ -",
            "compare @",
            "convert --to native @",
            "generate --from @",
        ] {
            let refused = run(&command.replace('@', path), "");
            assert_eq!(
                refused.says(found).says("--ignore-extra-rules").code,
                2,
                "{command}"
            );
        }
        for command in ["solve", "generate --from"] {
            let ignored = run(
                &format!("{command} {path} --ignore-extra-rules --fleet 2"),
                "",
            );
            assert_eq!(ignored.says("warning").says(found).code, 0, "{command}");
        }
    }
}

#[test]
fn a_kindred_puzzle_is_named() {
    let path = "tests/fixtures/cases/retrograde.txt";
    for argument in [path, &read(root().join(path))] {
        run(&format!("solve {argument}"), "")
            .expect(2, "")
            .says("Retrograde Battleships, not Battleships");
    }
}

#[test]
fn a_guessed_fleet_is_named_in_the_reason_for_no_solution() {
    const ADVICE: &str = "2,1 was only guessed, so give the right one with --fleet";
    let path = "tests/fixtures/cases/penpa-wrong-guess.txt";
    for command in ["solve", "count", "explain", "generate --from"] {
        assert_eq!(run(&format!("{command} {path}"), "").says(ADVICE).code, 1);
    }
    for command in ["solve", "explain"] {
        let answers = run(&format!("{command} --json {path}"), "").json();
        assert!(answers[0]["reason"].as_str().unwrap().contains(ADVICE));
    }
    let checked = run(&format!("check {path} -"), "00000\n".repeat(4));
    assert!(checked.out.contains(ADVICE), "{}", checked.out);
    assert_eq!(run(&format!("solve --fleet 0,2 {path}"), "").code, 0);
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
