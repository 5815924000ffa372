//! A setter's job, from an idea to a booklet.

use itertools::Itertools;

use crate::harness::*;

const DRAWING: &str = "# Tuesday\n###...\n.....#\n#.#..#\n#.....\n...#..\n.#....\n";

/// The grade and the score of each of `puzzles`.
fn ratings(puzzles: &str) -> Vec<(String, u32)> {
    let listing = run("explain --grade-only", puzzles);
    assert_eq!(listing.code, 0, "{}", listing.err);
    let rating = |line: &str| {
        let (_, grade, score) = line.split('\t').collect_tuple().unwrap();
        (grade.to_owned(), score.parse().unwrap())
    };
    listing.out.lines().map(rating).collect()
}

fn grid(puzzle: &str) -> String {
    puzzle
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(3)
        .collect()
}

#[test]
fn several_grades_give_puzzles_of_rising_score() {
    let puzzles = run(
        "generate --size 8 --grade easy,medium,hard --count 20 --seed 1",
        "",
    )
    .out;
    let listed = ratings(&puzzles);
    assert!(listed.is_sorted_by_key(|(_, score)| score));
    let counts = listed.iter().counts_by(|(grade, _)| grade.as_str());
    assert_eq!(
        [counts["easy"], counts["medium"], counts["hard"]],
        [7, 7, 6]
    );
    let explained = run("explain --json", &puzzles).json();
    assert!(
        explained
            .iter()
            .zip_eq(&listed)
            .all(|(answer, (_, score))| answer["score"] == *score)
    );
}

#[test]
fn a_range_of_scores_is_met_or_refused_with_the_scores_that_were_found() {
    let listed = ratings(&run("generate --size 8 --score 250-320 --count 5 --seed 1", "").out);
    assert!(listed.len() == 5 && listed.iter().all(|(_, score)| (250..=320).contains(score)));
    run("generate --size 8 --grade easy --score 900-1000", "")
        .expect(3, "")
        .says("the others scored");
    run("generate --score 5-1", "")
        .expect(2, "")
        .says("such as 300-500");
}

#[test]
fn a_drawn_fleet_becomes_the_one_solution() {
    for flags in ["", "--grade easy", "--grade hard --hide 5"] {
        let puzzle = run(&format!("generate --from - --seed 1 {flags}"), DRAWING).out;
        run("solve --unique", &puzzle)
            .expect(0, "<M>...\n.....^\n^.S..v\nv.....\n...S..\n.S....\n");
        assert!(flags.is_empty() || flags.contains(&ratings(&puzzle)[0].0));
    }
    run("generate --from -", "*.\n.*\n")
        .expect(2, "")
        .says("ships touch at row 1, column 1");
    run("generate --from -", "..\n..\n")
        .expect(2, "")
        .says("no ship");
}

#[test]
fn an_ambiguous_puzzle_keeps_its_clues_and_gets_few_more() {
    let mended = run("generate --from - --seed 1", AMBIGUOUS).out;
    assert!(mended.contains("1 0 1\n1 0 1\n"));
    assert_eq!(grid(&mended).matches('0').count(), 8);
    assert_eq!(run("solve --unique", mended).code, 0);
    let several = run("generate --from - --count 12 --seed 1", AMBIGUOUS);
    assert!(several.says("left out").out.matches('#').count() <= 8);
    run("generate --from -", IMPOSSIBLE)
        .expect(1, "")
        .says("no solution");
    run("generate --from - --grade expert", AMBIGUOUS)
        .expect(3, "")
        .says("--hide");
}

#[test]
fn an_ambiguous_puzzle_is_told_its_count_and_its_best_hint() {
    let answer = run("explain --json", AMBIGUOUS).json().remove(0);
    assert!(
        answer["count"] == "2" && answer["complete"] == true && answer["best_hint"]["count"] == "1"
    );
    run("explain --grade-only", AMBIGUOUS).expect(1, "puzzle-1\tambiguous\t-\n");
}

#[test]
fn the_board_is_drawn_before_each_hard_step() {
    let puzzle = run("generate --size 8 --grade hard --seed 1", "").out;
    let answer = run("explain --json", &puzzle).json().remove(0);
    let hard = answer["steps"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|step| step["grade"] == "hard");
    assert_eq!(
        run("explain", &puzzle).out.matches("  r8 |").count(),
        hard.count()
    );
}

#[test]
fn a_booklet_has_its_title_rules_puzzles_and_answers() {
    let files = folder(&[]);
    let puzzles = run("generate --grade easy,hard --count 8 --seed 1", "").out;
    let convert =
        |flags: &str| run_in(files.path(), &format!("convert --to pdf {flags}"), &puzzles);
    convert("--output book.pdf --paper letter --title (Tea)").expect(0, "");
    let pdf = std::fs::read(files.path().join("book.pdf")).unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    assert!(
        pdf.starts_with("%PDF") && pdf.contains("((Tea))") && pdf.contains("Ships never touch")
    );
    assert_eq!(
        [pdf.matches("(Easy").count(), pdf.matches("(Hard").count()],
        [4, 4]
    );
    assert!(pdf.rfind("(Hard") < pdf.find("(Answers)"));
    convert("").expect(2, "").says("--output");
    convert("--output book.pdf --title 海戦")
        .expect(2, "")
        .says("Western European");
}

#[test]
fn bent_fleets_are_made_explained_and_mended() {
    for fleet in ["tetrominoes", "pentominoes", "2,1,**/*.,***/.*."] {
        let flags = format!("--fleet {fleet} --size 8 --grade easy,medium,hard,expert --seed 1");
        let puzzles = run(&format!("generate {flags}"), "").out;
        let grades = ratings(&puzzles).into_iter().map(|it| it.0).sorted();
        assert_eq!(grades.collect_vec(), ["easy", "expert", "hard", "medium"]);
        assert_eq!(run("solve --unique", &puzzles).code, 0);
    }
    let mended = run("generate --from - --seed 1", "#..#\n##.#\n....\n.##.\n").out;
    run("solve --unique", mended).expect(0, "^..^\n*>.v\n....\n.<>.\n");
}

#[test]
fn a_start_keeps_its_name_and_a_booklet_prints_it() {
    let puzzle = run("generate --from - --seed 1", DRAWING).out;
    assert_eq!(run("solve --json", &puzzle).json()[0]["name"], "Tuesday");
    let files = folder(&[]);
    let flags = "convert --to pdf --output book.pdf --title Cafe\u{301}";
    run_in(files.path(), flags, &puzzle).expect(0, "");
    let pdf = std::fs::read(files.path().join("book.pdf")).unwrap();
    let hex = pdf.escape_ascii().to_string().to_uppercase();
    // Text that isn't ASCII is written in hexadecimal.
    assert!(hex.contains("436166E9") && hex.contains("TUESDAY"));
}

#[test]
fn each_example_in_the_manual_is_of_its_technique() {
    let manual = read(root().join("docs/techniques.md"));
    let sections = manual.split("\n**`").skip(1).collect_vec();
    assert!(sections.len() > 15);
    for section in sections {
        let (technique, rest) = section.split_once('`').unwrap();
        let example = rest.split("```").nth(1).unwrap().lines().skip(1);
        let puzzle = example.map(|it| it.get(..14).unwrap_or(it)).join("\n");
        let hint = run("explain --next --json", puzzle).json().remove(0);
        assert_eq!(hint["steps"][0]["technique"], technique);
    }
}
