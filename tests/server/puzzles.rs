use serde_json::{Value, json};

use crate::fresh;

const PUZZLE: &str = "201\n1110\n11\n<000\n0000\n0000";

#[test]
fn a_generated_puzzle_reads_back_and_its_solution_checks() {
    let (_data, server) = fresh("");
    let ask = |path: &str, body: Value| server.client().post(&format!("/api/puzzles/{path}"), body);
    let made = ask(
        "generate",
        json!({ "size": 15, "grade": "hard", "seed": 1 }),
    )
    .ok();
    assert_eq!(ask("read", json!({ "puzzle": made["puzzle"] })).ok(), made);
    let grid = ask("solve", json!({ "puzzle": made["puzzle"] })).ok()["grid"].take();
    assert_eq!(
        ask("check", json!({ "puzzle": made["puzzle"], "grid": grid })).ok()["solved"],
        true
    );
    ask("generate", json!({ "size": 16, "grade": "hard" })).refused(400, "5 to 15");
    ask("read", json!({ "puzzle": PUZZLE.replace('<', "!") })).refused(400, "line 4, column 1");
    ask("read", json!({ "puzzle": PUZZLE.replace("201", "202") })).refused(422, "add up to 4");
    ask("check", json!({ "puzzle": PUZZLE, "grid": ["00"] })).refused(400, "in the grid");
}

#[test]
fn a_hint_is_the_next_step_or_the_first_mistake() {
    let (_data, server) = fresh("");
    let hint = |grid: [&str; 3]| {
        server
            .client()
            .post(
                "/api/puzzles/hint",
                json!({ "puzzle": PUZZLE, "grid": grid }),
            )
            .ok()
    };
    assert_eq!(hint(["0000"; 3])["step"]["because"], json!([[0, 0]]));
    assert_eq!(
        hint(["0000", "0000", "000*"])["mistake"]["cell"],
        json!([2, 3])
    );
}

#[test]
fn a_flawed_puzzle_is_told_its_cause_and_whether_swapping_mends_it() {
    let (_data, server) = fresh("");
    let examine = |puzzle: &str| {
        server
            .client()
            .post("/api/puzzles/examine", json!({ "puzzle": puzzle }))
            .ok()
    };
    assert!(examine(PUZZLE)["grade"] == "easy" && examine(PUZZLE)["cause"].is_null());
    let ambiguous = examine("101\n101\n2\n000\n000\n000");
    assert!(
        ambiguous["cause"]
            .as_str()
            .unwrap()
            .contains("It has 2 solutions")
    );
    let crossed = examine("111\n201\n11\n<00\n000\n000");
    assert_eq!(crossed["status"], "unsolvable");
    assert_eq!(
        examine(crossed["swapped"].as_str().unwrap())["status"],
        "unique"
    );
}

#[test]
fn extra_rules_are_refused_and_a_guessed_fleet_is_named() {
    let (_data, server) = fresh("");
    let examine = |puzzle: &str| {
        let body = json!({ "puzzle": puzzle });
        server.client().post("/api/puzzles/examine", body)
    };
    examine(include_str!("../fixtures/cases/penpa-shaded.txt")).refused(400, "shading at row 1");
    let guessed = examine(include_str!("../fixtures/cases/penpa-wrong-guess.txt")).ok();
    assert!(guessed["cause"].as_str().unwrap().contains("only guessed"));
}

#[test]
fn an_ambiguous_puzzle_gets_the_steps_that_are_forced() {
    let (_data, server) = fresh("");
    let hint = |grid: [&str; 3]| {
        let body = json!({ "puzzle": "101\n101\n2\n000\n000\n000", "grid": grid });
        server.client().post("/api/puzzles/hint", body)
    };
    assert_eq!(hint(["000"; 3]).ok()["step"]["technique"], "count-met");
    hint(["0.0", "...", "0.0"]).refused(422, "no step is forced");
}
