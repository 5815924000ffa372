use itertools::Itertools;
use serde_json::json;
use varisat::dimacs::DimacsParser;

use crate::harness::*;

#[test]
fn a_url_or_an_id_works_as_an_argument() {
    for format in ["puzzlink", "boats"] {
        run(
            &format!(
                "solve {}",
                run(&format!("convert --to {format}"), PUZZLE).out
            ),
            "",
        )
        .expect(0, SOLUTION);
    }
    run("solve --format janko", PUZZLE).expect(2, "");
}

#[test]
fn what_a_format_cannot_express_is_refused() {
    run("convert --to bimaru", PUZZLE)
        .expect(2, "")
        .says("10x10");
    run("convert --to csplib", PUZZLE.replace("201", "2?1"))
        .expect(2, "")
        .says("every count");
    assert!(
        run("convert --to csplib", PUZZLE.repeat(2))
            .out
            .contains("problem(2,")
    );
    run("convert --to svg --solution", AMBIGUOUS)
        .expect(1, "")
        .says("not unique");
    run("convert --to native", PUZZLE).expect(0, "2 0 1\n1 1 1 0\n1 1\n<000\n0000\n0000\n");
}

#[test]
fn dimacs_comments_map_a_model_back_to_the_grid() {
    let cnf = run("convert --to dimacs", PUZZLE).out;
    let mut solver = varisat::Solver::new();
    solver.add_formula(&DimacsParser::parse(cnf.as_bytes()).unwrap());
    assert!(solver.solve().unwrap());
    let model = solver
        .model()
        .unwrap()
        .iter()
        .map(|literal| literal.to_dimacs())
        .collect_vec();
    let cells = cnf
        .lines()
        .filter_map(|line| line.strip_prefix("c cell ")?.split_once(' '));
    let ship = cells
        .filter(|(variable, _)| model.contains(&variable.parse().unwrap()))
        .map(|(_, cell)| cell)
        .collect_vec();
    assert_eq!(ship, ["row 0 column 0", "row 0 column 1", "row 2 column 2"]);
}

#[test]
fn a_name_stays_text_in_a_picture() {
    let svg = run(
        "convert --to svg --solution",
        format!("# <b>&\n{PUZZLE}{PUZZLE}"),
    )
    .out;
    assert!(
        svg.contains("&lt;b&gt;&amp;")
            && svg.matches("<svg").count() == 1
            && svg.matches("stroke=\"#999\"").count() == 2
    );
}

#[test]
fn explain_numbers_its_steps_and_ends_with_the_grade() {
    run("explain", PUZZLE).expect(0, &read(root().join("tests/fixtures/explanation.txt")));
    let answer = run("explain --json", PUZZLE).json().remove(0);
    assert_eq!(
        (
            &answer["grade"],
            &answer["grid"],
            &answer["steps"][0]["because"]
        ),
        (
            &json!("easy"),
            &SOLUTION.lines().collect(),
            &json!([[0, 0]])
        )
    );
}

#[test]
fn next_gives_one_hint_from_a_partly_filled_grid() {
    let files = folder(&[
        ("puzzle", PUZZLE),
        ("right", "**..\n....\n0000\n"),
        ("wrong", "00*0\n0000\n0000\n"),
        ("done", SOLUTION),
    ]);
    let next = |grid: &str| run_in(files.path(), &format!("explain --next puzzle {grid}"), "");
    next("right").expect(
        0,
        "Column 1 already has its 1 ship cell, so r3c1 is water.\n",
    );
    next("wrong")
        .expect(1, "")
        .says("row 1, column 3 is a mistake");
    next("done").expect(0, "The grid is complete.\n");
}

#[test]
fn a_flawed_puzzle_is_shown_its_flaw() {
    run("explain", AMBIGUOUS).expect(
        1,
        "The solutions differ at the cells marked 0, and agree on the rest:\n\n0.0\n...\n0.0\n\n\
         It has 2 solutions. The hint that would help most is water at row 1, column 1,\n\
         which makes it unique.\n",
    );
    let impossible = run("explain --json", IMPOSSIBLE);
    assert_eq!(
        (impossible.code, &impossible.json()[0]["status"]),
        (1, &json!("unsolvable"))
    );
}

#[test]
fn the_same_seed_gives_the_same_puzzles_on_any_thread_count() {
    let make = |threads| {
        run(
            &format!("generate --size 7x9 --fleet 2,2,2 --grade hard --hide 2 --count 20 --seed 5 --threads {threads}"),
            "",
        )
        .out
    };
    let puzzles = make(1);
    assert_eq!(puzzles, make(3));
    let answers = run("explain --json", &puzzles).json();
    assert!(answers.iter().all(|answer| answer["grade"] == "hard"));
    assert_eq!(
        answers
            .iter()
            .map(|answer| &answer["grid"])
            .unique()
            .count(),
        20
    );
}

#[test]
fn a_hopeless_recipe_ends_with_a_message() {
    run("generate --size 5 --fleet 9,9", "")
        .expect(2, "")
        .says("can't fit");
    run("generate --size 4 --fleet 5", "")
        .expect(3, "")
        .says("can't fit");
    run("generate --size 2 --grade expert", "")
        .expect(3, "")
        .says("no expert puzzle");
}

#[test]
fn each_bundled_puzzle_has_the_grade_in_its_name() {
    for answer in run("explain --json puzzles", "").json() {
        assert!(
            answer["name"]
                .as_str()
                .unwrap()
                .contains(answer["grade"].as_str().unwrap()),
            "{}",
            answer["name"]
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_csplib_puzzle_is_explained() {
    let answers = run("explain --json", read(corpus("csplib.txt"))).json();
    assert_eq!(answers.len(), 303);
    for answer in answers {
        for decision in answer["steps"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|step| step["decides"].as_array().unwrap())
        {
            let [row, column] =
                ["row", "column"].map(|key| decision[key].as_u64().unwrap() as usize);
            assert_eq!(
                answer["grid"][row].as_str().unwrap().as_bytes()[column] == b'.',
                decision["value"] == "water"
            );
        }
    }
}
