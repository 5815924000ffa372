//! Against published answers. These need the corpus beside the repository: `cargo test --
//! --ignored`.

use battleship::solver::Method;

use crate::harness::*;

fn on(set: &str, arguments: &str) -> Run {
    run(arguments, read(corpus(set)))
}

#[test]
#[ignore = "needs the corpus"]
fn csplib_solutions_match() {
    for method in ["auto", "sat"] {
        let solved = on("csplib.txt", &format!("solve --unique --method {method}"));
        assert_eq!(
            (solved.code, solved.out.trim_end()),
            (0, read(corpus("csplib.solutions.txt")).trim_end())
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn csplib_counts_match() {
    on("csplib-no-hints.txt", "count").expect(0, &read(corpus("csplib-no-hints.counts.tsv")));
}

#[test]
#[ignore = "needs the corpus"]
fn solbat_has_one_impossible_board() {
    let answers = on("solbat.txt", "solve --json").json();
    let unsolved: Vec<_> = answers
        .iter()
        .filter(|answer| answer["status"] != "solved")
        .collect();
    assert_eq!((answers.len(), unsolved.len()), (39, 1));
    assert_eq!(
        (&unsolved[0]["name"], &unsolved[0]["status"]),
        (&"sb_13_13_5_5".into(), &"unsolvable".into())
    );
}

#[test]
#[ignore = "needs the corpus"]
fn every_method_solves_the_small_puzzles() {
    let expected = on("six.txt", "solve --unique");
    assert_eq!(expected.code, 0);
    for method in Method::ALL {
        on("six.txt", &format!("solve --method {}", method.name())).expect(0, &expected.out);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn hinted_puzzles_are_unique_and_open_ones_are_solved() {
    assert_eq!(on("hinted.txt", "solve --unique").code, 0);
    for side in [15, 20, 25, 30] {
        assert_eq!(on(&format!("open-{side}.txt"), "solve").code, 0);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn format_samples_give_their_solutions() {
    let files = std::fs::read_dir(corpus("formats"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut samples = 0;
    for path in files.filter(|path| path.extension().unwrap() != "solution") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let flag = if name.starts_with("columns") {
            "--columns-first"
        } else {
            ""
        };
        run(&format!("solve {flag}"), read(&path))
            .expect(0, &read(path.with_extension("solution")));
        samples += 1;
    }
    assert_eq!(samples, 21);
}
