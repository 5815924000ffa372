//! Spreadsheets and typed files, each beside the puzzle that its author meant.

use itertools::Itertools;

use crate::harness::*;

fn convert(name: &str) -> Run {
    run(
        "convert --to native",
        read(root().join("tests/fixtures/sheets").join(name)),
    )
}

#[test]
fn a_sheet_is_the_puzzle_that_its_author_meant() {
    for name in [
        "blank-last-row.csv",
        "corner-total.csv",
        "fleet-lengths.txt",
        "full-grid-blank-counts.csv",
        "labelled-blank-count.tsv",
        "labelled-sheet.csv",
        "pzprv3-marked.txt",
    ] {
        let (stem, _) = name.split_once('.').unwrap();
        let meant = read(root().join(format!("tests/fixtures/sheets/{stem}.native")));
        convert(name).expect(0, &meant);
    }
}

#[test]
fn a_hash_in_a_cell_is_a_ship() {
    // As it is, the sheet starts with an empty row and stops short.
    convert("hint-hash.csv")
        .expect(2, "")
        .says("the ship part at row 2, column 4");
    let sheets = root().join("tests/fixtures/sheets");
    let whole = read(sheets.join("hint-hash.csv")) + &",,,,,\n".repeat(4);
    run("convert --to native", whole).expect(0, &read(sheets.join("hint-hash.native")));
}

#[test]
fn a_blank_edge_that_holds_no_ship_is_left_out_with_a_word() {
    convert("blank-last-column.csv")
        .expect(0, "2 0 1\n1 1 1\n1 1\n<00\n000\n00S\n")
        .says("read as 3x3");
    assert_eq!(convert("blank-first-row.csv").says("read as 5x6").code, 0);
}

#[test]
fn what_cannot_be_read_gets_its_cause() {
    for (name, cause) in [
        (
            "spacer-row.csv",
            "water at row 3, column 3, or as 6x6 with the water at row",
        ),
        ("blank-first-counts.csv", "two ways"),
        ("hint-letter-o.csv", "`O` is not a cell"),
        ("hint-list.txt", "hints are read only from a grid"),
        ("fleet-words.txt", "this fleet is not a list of numbers"),
    ] {
        convert(name).expect(2, "").says(cause);
    }
}

#[test]
fn a_title_in_an_old_encoding_changes_no_puzzle() {
    run(
        "solve",
        b"R\xE4tsel\n2\xA00\xA01\n1110\n11\n<000\n0000\n0000\n",
    )
    .expect(0, SOLUTION);
    run("solve", b"2,0,1\n1,1,1,0\n1,1\n<,,,\n,\xB7,,\n")
        .expect(2, "")
        .says("is not a cell");
}

#[test]
fn a_reversed_fleet_is_named() {
    run("solve", "211312\n104023\n123\n")
        .expect(1, "")
        .says("the fleet looks reversed")
        .says("`3 2 1`");
}

#[test]
fn every_layout_in_the_manual_is_one_puzzle_and_one_grid() {
    let manual = read(root().join("docs/formats.md"));
    let (_, layouts) = manual.split_once("## Layouts").unwrap();
    let (layouts, _) = layouts.split_once("## Bent ships").unwrap();
    let examples = layouts
        .split("```")
        .filter_map(|it| it.strip_prefix("text\n"))
        .collect_vec();
    assert_eq!(examples.len(), 7);
    let files = folder(&[("puzzle", PUZZLE)]);
    for example in examples {
        run("convert --to native", example).expect(0, "2 0 1\n1 1 1 0\n1 1\n<000\n0000\n00S0\n");
        let verdict = run_in(files.path(), "check puzzle", example).out;
        assert_eq!(verdict, "no mistakes so far; 10 cells to go\n", "{example}");
    }
}

#[test]
fn a_hint_in_words_below_a_grid_is_refused() {
    for note in [
        "Submarine in row 1, column 3",
        "Submarine at C1",
        "Note: r1c1 is water",
    ] {
        run("solve", format!("{AMBIGUOUS}{note}\n"))
            .expect(2, "")
            .says("only from a grid");
    }
    run("solve", format!("{PUZZLE}Ship puzzle 3 of 10\n")).expect(0, SOLUTION);
}
