//! The layouts that people use, and the text that must not pass for one. In a sample, `/` ends a
//! line.

use itertools::Itertools;

use crate::board::Size;
use crate::puzzle::{Format, GridReader, Puzzle, Reader};
use crate::text::ReadError;

const HINTED: &str = "2 0 1/1 1 1 0/1 1/<000/0000/00S0";
const BLANK: &str = "2 0 1/1 1 1 0/1 1/0000/0000/0000";

/// Each puzzle as the native format writes it, or its error with the help.
fn read(sample: &str) -> Vec<String> {
    let describe = |outcome: Result<Puzzle, ReadError>| match outcome {
        Ok(puzzle) => Format::Native.write(&puzzle).unwrap().lines().join("/"),
        Err(ReadError::Parse(error)) => format!("{error}; {}", error.help().unwrap_or_default()),
        Err(error) => panic!("{error}"),
    };
    Reader::new(sample.replace('/', "\n").as_bytes())
        .map(describe)
        .collect()
}

/// Checks a table of samples, and shows every one that fails.
#[track_caller]
fn expect<'a>(
    table: impl IntoIterator<Item = (&'a str, &'a str)>,
    is_right: impl Fn(&[String], &str) -> bool,
) {
    let wrong = table
        .into_iter()
        .filter(|(sample, expected)| !is_right(&read(sample), expected));
    let report = wrong
        .map(|(sample, _)| format!("{sample:.200} gave {:?}", read(sample)))
        .join("\n");
    assert!(report.is_empty(), "{report}");
}

#[track_caller]
fn all_read_as(expected: &str, samples: &[&str]) {
    expect(
        samples.iter().map(|&sample| (sample, expected)),
        |found, expected| found == [expected],
    );
}

/// Each sample gives one error and nothing else. `...` stands for any text in the expected message.
#[track_caller]
fn are_refused(table: &[(&str, &str)]) {
    expect(table.iter().copied(), |found, expected| {
        let [error] = found else { return false };
        error.starts_with("line ") && expected.split("...").all(|part| error.contains(part))
    });
}

#[test]
fn an_empty_field_keeps_its_place() {
    all_read_as(
        "3 0 1/2 1 1/1 0 1/000/000/000",
        &[
            "3,0,1/2,1,1/1,,1/0,0,0/0,0,0/0,0,0",
            "3\t0\t1/2\t1\t1/1\t\t1",
        ],
    );
    all_read_as(
        "? 0 1/1 ? 1 0/1 1/0000/0000/00S0",
        &[
            ",0,1,/1,,1,0/1,1,,/,,,/,,,/,,S,",
            "\t0\t1/1\t\t1\t0/1\t1/\t/\t/\t\tS",
        ],
    );
    all_read_as(
        "2 0/1 1 0/0 1/<00/000",
        &["2,0/1,1,0/,1/<", "2\t0\t/1\t1\t0/\t1\t/<\t\t"],
    );
    all_read_as(
        HINTED,
        &[
            "2,0,1,/1,1,1,0/1,1,,/<,,,/,,,/,,S,/,,,/,,,",
            "2;0;1/1;1;1;0/1;1/</;/;;S",
            "2,0,1,//1,1,1,0//1,1,,//<,,,//,,,//,,S,",
            "| 2 | 0 | 1 | |/|---|---|---|---|/| 1 | 1 | 1 | 0 |/| 1 | 1 | | |/\
             | < | | | |/| | | | |/| | | S | |",
            "201/1110/11/+-+-+-+-+/|<| | | |/+-+-+-+-+/| | | | |/| | |S| |/+-+-+-+-+",
            "201/1110/11/<,,,/,,,/,,S,",
            "2,0,1/1,1,1,0/1,1/<,,,//,,S,",
            "Fleet: 1 1/|<| | | | 2/| | | | | 0/| | |S| | 1/ 1 1 1 0",
            "2|0|1|/1|1|1|0/1|1||/<|||/|||/||S|",
            "0,1,2,3/2,0,1,/1,1,1,0/1,1,,/<,,,/,,,/,,S,",
            "201/1110/11/|A|B|C|D|/|-|-|-|-|/|<| | | |/| | | | |/| | |S| |",
            "- Rows: 2 0 1/- Columns: 1 1 1 0/- Fleet: 1 1/<000/0000/00S0",
            "Rows,2,0,1/Columns,1,1,1,0/Fleet,1,1/,<,,,/,,,,/,,,S,",
            ",1,1,1,0/,,,,/2,<,,,/0,,,,/1,,,S,/1,1",
            "201/1110/11/  A B C D/1 < 0 0 0/2 0 0 0 0/3 0 0 S 0",
            "201/1110/11/  1 2 3 4/A < 0 0 0/B 0 0 0 0/C 0 0 S 0",
            ",A,B,C,D,Total/1,<,,,,2/2,,,,,0/3,,,S,,1/Total,1,1,1,0,3/Fleet,1 x 2,1 x 1",
            "2,0,1/1,1,1,0/1,1/<,0,,0/0,0,0,0/0,0,S,",
            ",2,0,1,/,1,1,1,0/,1,1,,/,<,,,/,,,,/,,,S,/Source: the paper,,,,",
        ],
    );
}

#[test]
fn margins_and_spacers_are_not_places() {
    all_read_as(
        HINTED,
        &[
            "\t201/\t\t1110/\t1 1/\t<000/0000/\t00S0",
            "\t2\t0\t1/\t1\t1\t1\t0/\t1\t1/<000/0000/00S0",
            "2\t0\t1/\t1\t1\t1\t0/1\t1/<000/0000/00S0",
            "2\t0\t1/1\t1\t1\t0/\t1\t1/<000/0000/00S0",
            "2\t\t0\t\t1/1\t\t1\t\t1\t\t0/1\t\t1/\
             <\t\t0\t\t0\t\t0/0\t\t0\t\t0\t\t0/0\t\t0\t\tS\t\t0",
            ",2,0,1,/,1,1,1,0/,1,1,,/,<,0,0,0/,0,0,0,0/,0,0,S,0",
            "201,,/1110,,/11,,/<000,,/0000,,/00S0,,",
            "2,0,1/,,,/1,1,1,0/,,,/1,1/,,,/<,0,0,0/,,,/0,0,0,0/,,,/0,0,S,0",
            "|2|0|1|/|1|1|1|0|/1 1/<|0|0|0/0000/00S0",
        ],
    );
}

#[test]
fn a_frame_keeps_its_rows_whose_blank_counts_are_trimmed() {
    all_read_as(
        "? 1 2/1 1 1 1/2 1/0000/0000/0000",
        &["0;0;0;0/0;0;0;0;1/0;0;0;0;2/1;1;1;1/Fleet:;2;1"],
    );
}

#[test]
fn equal_rows_of_a_frame_are_no_puzzle_of_their_own() {
    all_read_as(
        "1 1 1 2 2/5 0 2/0 1 0 0 1/000/000/000/000/000",
        &["1 0 0 0/1 0 0 0/1 0 0 0/2 0 0 0/2 0 0 0/5 0 2/Fleet: 0 1 0 0 1"],
    );
}

#[test]
fn a_fleet_below_named_rows_is_no_heading() {
    all_read_as(
        "3 0 3 0 2/0 3 3 2/0 1 2/0000/0000/0000/0000/0000",
        &[
            ",1,2,3,4,/,0,3,3,2,/1,0,0,0,0,3/2,0,0,0,0,0/3,0,0,0,0,3/4,0,0,0,0,0/5,0,0,0,0,2/0,1,2,,,",
        ],
    );
}

#[test]
fn totals_that_disagree_excuse_no_guess() {
    are_refused(&[
        (
            "3,1,1/0,0,2,0,2/1,2//.,,v,,./,,.",
            "line 5...two ways...row 1, column 1...row 2, column 1",
        ),
        (
            "Fleet:,3,1/,1,1,2/1/0//2/1",
            "line 3...two ways...`1 0 2 1`...`1 0 ? 2 1`",
        ),
    ]);
}

#[test]
fn a_sheet_is_never_shifted_on_a_guess() {
    are_refused(&[
        (
            "2,0,1/1,1,1,0/1,1/,,,/<,,,",
            "line 5...two ways...left end at row 2, column 1...left end at row 1, column 1...`0`",
        ),
        ("2,0,1,0/1,1,1,0/1,1/<,,,//,,S,", "line 6...the blank line"),
        (
            "2,0,1/1,1,1/1,1/<,,,/,,,/,,,S",
            "line 6, column 4: this cell is beyond...`?`",
        ),
        ("2,0/1,1,1,0/1,1/<,,,/.,,,/,,S,", "line 6...more rows...`?`"),
        (
            "2,0,1/1,1,1,0/1,1/<,0,0,0/0,0,S/0,0,0,0",
            "line 5, column 6: this row has 3 cells",
        ),
        (
            "2,0,1/1,1,1,0/1,1/<,0,0,0/0,0,S,0",
            "line 5...ends after 2 of its 3 rows",
        ),
        (
            "2,0,1/1,1,1,0/1,1/<,>,.,./.,.,S,.",
            "line 5...ends after 2 of its 3 rows",
        ),
        (
            "2,0,1/1,1,1,0/1,1/,,,/,,,/,,x,",
            "line 6, column 3: `x` is not a cell",
        ),
        (
            "2,0,1/1,1,1,0/1,1/,,,/,,,/,,1,",
            "line 6, column 3: `1` is not a cell",
        ),
        (
            "2,0,1/1,1,1,0/1,1/,,,/,,,/,,sub,",
            "line 6, column 3: `sub` is not a cell",
        ),
        (
            "2,0,1/1,1,1,0/1,1/<,,,/,,,/,,sub,",
            "line 6, column 3: `sub` is not a cell",
        ),
        ("2,0,1/1,1,1,0/1,1/</#", "line 5...is a comment...`*`"),
        ("201/1110/11/#000/0000/00S0", "line 4...is a comment...`*`"),
    ]);
}

#[test]
fn labels_come_in_any_order_and_case() {
    all_read_as(
        HINTED,
        &[
            "Rows: 2 0 1/Columns: 1 1 1 0/Fleet: 1 1/<000/0000/00S0",
            "SHIPS: 11/cols: 1110/Row counts: 201/Grid:/<000/0000/00S0",
            "Columns:/1110/Rows:/201/Fleet/11/Grid/<000/0000/00S0",
            "Grid:/<000/0000/00S0/Fleet: 1,1/Rows: 2,0,1/Columns: 1,1,1,0",
            "Rows: 201/Columns: 1110/<000/0000/00S0/Fleet: 1 1",
            "Rows: 201/Columns: 1110/11/<000/0000/00S0",
            "201/1110/Fleet: 1 1/Grid:/<000/0000/00S0",
            "Row counts,2,0,1,/Column counts,1,1,1,0/Ships,1,1,,/Grid,<,,,/,,,,/,,,S,",
            "Rows:\t2\t0\t1/Columns:\t1\t1\t1\t0/Fleet:\t1\t1/<\t\t\t/\t\t\t/\t\tS\t",
            "Rows: 3/Columns: 4/201/1110/11/<000/0000/00S0",
            "Rows: 10/Columns: 10/Ships: 10/201/1110/11/<000/0000/00S0",
            "Rows: 3/Columns: 4/Row counts: 201/Column counts: 1110/Fleet: 11/<000/0000/00S0",
            "Fleet: 1 1/Grid:/201/1110/11/<000/0000/00S0",
            "Grid: 3x4/Fleet: 1 1/201/1110/11/<000/0000/00S0",
        ],
    );
    let labelled = "Rows: 201\nColumns: 1110\nFleet: 11\n";
    let puzzle = Reader::new(labelled.as_bytes())
        .columns_first(true)
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(puzzle.rows(), [Some(2), Some(0), Some(1)]);
    are_refused(&[
        (
            "Rows: 201/Columns: 1110/<000/0000/00S0",
            "line 1...no fleet line...`Fleet: 3 2 1`",
        ),
        (
            "Rows: 2 0 1/Columns: 1 x 1 0/Fleet: 11",
            "line 2, column 12: expected a count",
        ),
    ]);
}

#[test]
fn counts_may_stand_around_the_grid() {
    all_read_as(
        HINTED,
        &[
            "  1 1 1 0/2 < 0 0 0/0 0 0 0 0/1 0 0 S 0/1 1",
            "Fleet: 1 1/    1110/  +-----/2 | <000/0 | 0000/1 | 00S0",
            "<000 2/0000 0/00S0 1/----/1110//Ships: 1 1",
            "11/2<000/00000/100S0/ 1110",
            "2024/1 1 1 0/< 0 0 0 | 2/0 0 0 0 | 0/0 0 S 0 | 1/1 1/Source: the paper",
            ",1,1,1,0/2,<,,,/0,,,,/1,,,S,/1,1,,,",
            ",1,1,1,0/2,</0/1,,,S/,1,1",
            "Fleet;1;1/<;;;;2/;;;;0/;;S;;1/1;1;1;0;",
            "|   | 1 | 1 | 1 | 0 |/|---|---|---|---|---|/\
             | 2 | < | | | |/| 0 | | | | |/| 1 | | | S | |//Fleet: 1 1",
        ],
    );
    all_read_as(
        "0 1 2/1 1 1 0/1 1/0000/00S0/0000",
        &["Fleet,1,1,,/1,2,3,4,/,,,,0/,,S,,1/,,,,2/1,1,1,0,"],
    );
    all_read_as(
        "1 0 1/1 0 1/2/000/000/000",
        &[
            ",1,0,1/1,,,/0,,,/1,,,/2,,,",
            "1 0 1/1 0 0 0/0 0 0 0/1 0 0 0/2",
        ],
    );
    are_refused(&[
        (
            "  1 1 1 0/2 < 0 0 0/0 0 0 0 0/1 0 0 S 0",
            "line 1...no fleet...`Fleet: 3 2 1`",
        ),
        (
            "  1 1 1 0/2 < 0 0 0/0 0 0 0 0/1 0 0 S 0//57",
            "line 6...`Fleet: 3 2 1`",
        ),
        (
            "  1 1 1 0/2 < 0 0 0/0 0 x 0 0/1 0 0 S 0/1 1",
            "line 3, column 5: `x` is not a cell",
        ),
        (
            "  1 1 1 0/2 < 0 0 0/0 0 0 0 0/1 0 0 S/1 1",
            "line 4, column 8: this row has 3 cells",
        ),
        (
            "0 0 x 0 0/2 < 0 0 0/1 0 0 S 0/  1 1 1 0/1 1",
            "line 1, column 5: `x` is not a cell",
        ),
        (
            "1 1/0 0 x 0 0/2 < 0 0 0/1 0 0 S 0/  1 1 1 0",
            "line 2, column 5: `x` is not a cell",
        ),
        (
            "  1 1 1/2 < 0 0 0/0 0 0 0 0/1 0 0 S 0/1 1",
            "line 1...3 column counts, but the grid is 4 wide",
        ),
        (
            "  1 x 1 0/2 < 0 0 0/0 0 0 0 0/1 0 0 S 0/1 1",
            "line 1, column 5: expected a count",
        ),
    ]);
}

#[test]
fn no_grid_means_that_nothing_is_given() {
    all_read_as(
        BLANK,
        &[
            "201/1110/11",
            "2024/201/1110/11",
            "6 6/2 0 1/1 1 1 0/1 1//12",
            "10 10/201/1110/11/The end",
        ],
    );
    all_read_as(
        BLANK,
        &[
            "```/201/1110/11/```",
            "201/1110/11/Solution:/<>../..../..S.",
            "201/1110/11/------",
        ],
    );
    assert_eq!(
        read("201/1110/11/2024/201/1110/11/201/1110/11/<000/0000/00S0/201/1110/11"),
        [BLANK, BLANK, HINTED, BLANK]
    );
    // One wrong count is for the solver to report.
    all_read_as("2 0 2/1 1 1 0/1 1/0000/0000/0000", &["202/1110/11"]);
    are_refused(&[
        (
            "NaN,0,1/1,1,1,0/1,1/<000/0000/0000",
            "line 1, column 1: expected a count, found `NaN`",
        ),
        ("201/1x10/11", "line 2, column 2: expected a count"),
        (
            "201/1110/11/~~~~/~~~~/~~~~",
            "line 4, column 1: `~` is not a cell",
        ),
        (
            "201/1110/11//xoxo/oooo/ooxo",
            "line 5, column 1: `x` is not a cell",
        ),
        (
            "201/1110/11/- - - -/- - - -/- - # -",
            "line 4, column 1: `-` is not a cell",
        ),
        (
            "201/1110/11/3111/1111/1121",
            "line 4, column 1: `3` is not a cell",
        ),
        ("201/1110/11/3 3 S", "line 4...only from a grid"),
    ]);
}

#[test]
fn a_caption_does_not_part_a_grid_from_its_counts() {
    all_read_as(
        HINTED,
        &[
            "201/1110/11/```/<000/0000/00S0/```",
            "201/1110/11/Here is the board:/<000/0000/00S0",
            "```/201/1110/11/```//The grid://```text/<000/0000/00S0/```",
            "Rows: 201/Columns: 1110/Fleet: 11/Grid:/```/<000/0000/00S0/```",
            "201/1110/11/╔════╗/║<000║/║0000║/║00S0║/╚════╝",
        ],
    );
    assert_eq!(
        read(&format!("201/1110/11/The next one/{HINTED}")),
        [BLANK, HINTED]
    );
}

#[test]
fn hints_that_cannot_be_read_are_refused_where_they_stand() {
    are_refused(&[
        ("201/1110/11/```/____/____/__S_/```", "line 7...not a cell"),
        (
            "201/1110/11/The grid is/----/----/--S-",
            "line 7...not a cell",
        ),
        ("201/1110/11/Hints: S at row 3, column 3", "line 4...a grid"),
        ("201/1110/11/Given: C3 submarine", "line 4...a grid"),
        (
            "201/1110/11/<000/0000/0000/Hint: S at C3",
            "line 7...a grid",
        ),
        (
            ",1,1,1,0/2,<,,,/O,,,,/1,,,S,/Fleet,1,1,,",
            "line 3...expected a count",
        ),
        (
            ",1,NaN,1,0/2,<,,,/0,,,,/1,,,S,/Fleet,1,1,,",
            "line 1...`NaN`",
        ),
        (",1,1,1,0/2,<,,,/0,,,,/1,,,S,/Fleet/1x2/1x1", "line 7"),
        (
            ",1,#REF!,1,0/2,<,,,/0,,,,/1,,,S,/Fleet,1,1,,",
            "line 1...`#REF!`",
        ),
        (
            ",1,about 1,1,0/2,<,,,/0,,,,/1,,,S,/Fleet,1,1,,",
            "line 1...`about`",
        ),
        (
            ",1,1,1,0/2,<,,,/0,,,,/one,,,S,/Fleet,1,1,,",
            "line 4...`one`",
        ),
        ("201/1110/11/1 1 L/3 3 S", "line 4...a grid"),
        ("S at row 3, column 3/201/1110/11", "line 1...a grid"),
        ("2,0,1,/,,,/1,1,1,0/,,,/1,1,,/,,,/<,,,", "line 7...two ways"),
        (
            "  1 1 1 0/2 < 0 0 0/0 0 0 0 0/1 0 0 S 0/Fleet: one sub, one destroyer",
            "line 5...not a list of numbers",
        ),
        (
            "[2, 0, 1]/[1, 1, 1, 0]/[1, 1]/<000/0000/00S0",
            "line 1...no known puzzle format",
        ),
        (
            "> 201/> 1110/> 11/> <000/> 0000/> 00S0",
            "line 1...expected a count",
        ),
    ]);
}

#[test]
fn a_hint_in_words_is_refused_wherever_it_stands_and_other_words_are_not() {
    let rows = HINTED.split('/').collect_vec();
    let with =
        |words: &str| [0, 3, 6].map(|at| [&rows[..at], &[words], &rows[at..]].concat().join("/"));
    for hint in [
        "There is a submarine in the third row, third column.",
        "Water at row 1, column D",
        "The 2nd row has a ship in the 1st column",
        "Hint: the top-right corner is water",
        "Also, D1 is water.",
        "Given: S 3 3",
        "(1,4) water",
        "r3c3=S",
    ] {
        for sample in with(hint) {
            are_refused(&[(&sample, "hints are read only from a grid")]);
        }
    }
    for hint in ["Also given - water D1", "D1 must be water"] {
        let [title, caption, footer] = with(hint);
        all_read_as(HINTED, &[&title]);
        for sample in [caption, footer] {
            are_refused(&[(&sample, "hints are read only from a grid")]);
        }
    }
    let late = read(&format!("{HINTED}/Source: the paper/Also, D1 is water."));
    assert!(
        late[1].contains("hints are read only from a grid"),
        "{late:?}"
    );
    for words in [
        "Hint: start with the empty row",
        "Puzzle B2 by Sam, sea series",
        "Sea battle, level 3 of 10",
        "Start in the top left corner",
        "A number counts the ship cells in a row or a column. No ship touches one at a corner.",
    ] {
        all_read_as(HINTED, &with(words).each_ref().map(String::as_str));
    }
}

#[test]
fn a_solution_may_be_a_sheet_with_empty_cells() {
    let grids = |text: &str| {
        let text = text.replace('/', "\n");
        let mut reader = GridReader::new(text.as_bytes());
        std::iter::from_fn(|| reader.read(Size::new(3, 4).unwrap()).unwrap()).collect_vec()
    };
    let expected = grids("0000/<>00/0000/0000/0000/00S0");
    assert_eq!(expected.len(), 2);
    assert_eq!(grids(",,,/<,>,,/,,,/,,,/,,,/,,S,"), expected);
    assert_eq!(grids("\t\t\t/<\t>\t\t/\t\t\t"), expected[..1]);
}

#[test]
fn a_footer_is_ignored_but_a_broken_puzzle_is_not() {
    for footer in [
        "Source: the paper",
        "```",
        "/12",
        "- 12 -",
        "2024-01-05/(c) 2024",
        "Solution:/<>../..../..S.",
        "/<>../..../..S.",
        "Answer/1100/0000/0010",
        "Solution:/  1110/2 <>../0 ..../1 ..S.",
    ] {
        assert_eq!(read(&format!("{HINTED}/{footer}")), [HINTED], "{footer}");
        assert_eq!(
            read(&format!("{HINTED}/{footer}/{BLANK}")),
            [HINTED, BLANK],
            "{footer}"
        );
    }
    for (broken, expected) in [
        ("201/1110", "line 9, column 5: the puzzle ends here"),
        ("2 0 1", "line 8, column 6: the puzzle ends here"),
        (
            "Puzzle 2/<000/0000/00S0",
            "line 9, column 1: this row of a grid belongs to no puzzle",
        ),
        (
            "201/1110/0000/0000/0000",
            "line 10, column 1: the grid starts here",
        ),
        (
            "201/1110/<000/0000/0000",
            "line 10, column 1: the grid starts here",
        ),
    ] {
        let found = read(&format!("{HINTED}//{broken}"));
        assert!(
            matches!(&found[..], [first, error] if first == HINTED && error.starts_with(expected)),
            "{found:?}"
        );
    }
}

#[test]
fn text_in_no_format_gets_one_error_at_its_start() {
    let table = (0..200)
        .map(|row| format!("{row},{},{}", row * 7 % 13, row % 5))
        .join("/");
    let json = concat!(
        r#"{/  "rows": [/    10,/    10,/    1/  ],/"#,
        r#"  "grid": [/    1,/    1,/    1,/    0,/    0/  ]/}"#
    );
    let program =
        "import sys/width = 10/height = 10/board = [/  [0, 0, 1],/  [0, 0, 0],/]/print(board)";
    let prose = format!("{}12/13/14/More words.", "Some words./".repeat(20));
    let matrix = "1,0,0,0/0,1,0,0/0,0,0,1/0,0,0,0/0,0,1,0/".repeat(60);
    let samples = [
        &matrix,
        &table,
        &"1/".repeat(500),
        &format!("a,b,c/{table}"),
        json,
        program,
        &prose,
        "hello",
        "1,2,3/4,5,6/7,8,9",
    ];
    are_refused(&samples.map(|sample| {
        (
            sample,
            "line 1, column 1: this text is in no known puzzle format...csplib",
        )
    }));
    are_refused(&[("<>../..../..S.", "line 1, column 1: this is a solution")]);
    assert_eq!(
        read(&format!("{table}/Now a puzzle/{HINTED}"))[1..],
        [HINTED]
    );
}

#[test]
fn an_error_carries_its_puzzles_name() {
    let text = "# a\nTitle\n2x1\n1110\n11\n0000\n0000\n0000\n# b\n201\n1110\n\
                # c\n2x2f1,1:1,0,1,0,dS\n2x2f1,1:1,0,";
    let subject = |outcome| match outcome {
        Err(ReadError::Parse(error)) => error.subject().map(str::to_owned),
        other => panic!("{other:?}"),
    };
    let subjects = Reader::new(text.as_bytes()).map(subject).collect_vec();
    assert_eq!(
        subjects.iter().map(Option::as_deref).collect_vec(),
        [Some("a"), Some("b"), Some("c"), None]
    );
}

#[test]
fn a_labelled_list_that_is_too_short_is_no_title() {
    let text =
        "Columns:,3,1/Fleet,2x2,1x1/Rows,2,0,0,1,2,0//,1,2,3/A,<,>/B,.,,./C,.,.,./D,^,,./E,v/F,.,.";
    are_refused(&[(
        text,
        "line 7, column 6: this cell is beyond the column counts",
    )]);
}

#[test]
fn a_labelled_list_of_one_count_among_blanks_is_no_title() {
    let text = "Rows;;;1/Columns;2;1;/Fleet;1;1;/;0;0;0/;0;0;0/;0;0;0";
    assert_eq!(read(text), read("? ? 1/2 1 ?/1 1/000/000/000"));
}

#[test]
fn a_frame_with_a_wrong_count_is_not_cut_into_smaller_puzzles() {
    all_read_as(
        "1 1 0 1 1 1/3 1 0/1 0 1/000/000/000/000/00./000",
        &[
            "1;;;/1;;;/0;;;/1;;;/1;;;./1;;;/;3;1;0/Fleet;1;0;1",
            "2024;;;/1;;;/1;;;/0;;;/1;;;/1;;;./1;;;/;3;1;0/Fleet;1;0;1",
        ],
    );
}

#[test]
fn row_counts_that_go_up_by_one_are_no_names() {
    all_read_as(
        "1 2 1/2 0 2/0 2/000/000/000",
        &["2;2;;/2;0;2;/;;;1/;;;2/;;;1"],
    );
    let found = read("1,1,1,0/?,,,,2/,,,,0/,,,,1/1,1");
    assert!(found[0].starts_with("line "), "{found:?}");
}

#[test]
fn a_slip_in_a_frame_is_named_where_it_is() {
    are_refused(&[
        (
            "1,0,2,1,3,3/?,,,,,,4/,,,,,,0/,,,,,,1/,,,,,,2/,,,,,,2/,,,,,,1/3,2,1",
            "line 2, column 1: `?` is not a cell",
        ),
        (
            ",2,1,1,0/2,<,,,/0,,1,,/2,,,S,/Fleet,2,1,,",
            "line 3, column 4: `1` is not a cell",
        ),
        (",1,1,1,0/2,<,,,/0,,,,/1,,,S,", "no fleet"),
        (
            "4,1,1,1,0/2,<,,,/0,,,,/1,,,S,/Fleet,1,1,,",
            "line 1...the total in the corner is 4, but the fleet has 3",
        ),
        (
            "< 0 0 0 2/0 0 0 0 0/0 0 S 0 1/1 1 1 0 2/Fleet: 1 1",
            "line 4...the total in the corner is 2",
        ),
        (
            ",1,1,1,0/2,<,,,/0,,,,/1,,,S,/,,,,/Length,1,2,,/Count,1,1,,",
            "line 6...this fleet is not a list of numbers",
        ),
        (
            ",2,1,1,0,/2,<,,,,2/0,,,,,0/2,,,S,,2/,2,1,1,0,/Fleet,2,1,,,",
            "line 2...`2` is not a cell...on one side",
        ),
        (
            "  1 1 1 0/2 </0/1     S/Fleet: 1 1",
            "line 2...this row has 1 cell, but the board is 4 wide",
        ),
        (
            "2,,,note,/0,,,,/1,,,S,/,1,1,1,0/Fleet,1,1,,",
            "line 1...`note` is not a cell",
        ),
        (
            "Fleet: 2/# 0 0 ?/0 0 0 0/0 0 0 ?/1 0 1",
            "line 2, column 1: a line that starts with `#`",
        ),
    ]);
}

#[test]
fn a_grid_that_may_start_under_the_labels_is_refused_if_that_makes_another_puzzle() {
    let sheet = "Rows,1,0,1,0,0/Columns,0,1,1,0,0/Fleet,2,,,,/,,S,,,/,,,,,/,,,,,/,,,,,/,,,,,";
    are_refused(&[(sheet, "two ways")]);
}

#[test]
fn labelled_lists_with_a_blank_count_need_no_grid() {
    all_read_as(
        "3 ? 0 1/1 1 1 1/2 1/0000/0000/0000/0000",
        &["Rows,3,,0,1/Columns,1,1,1,1/Fleet,2,1,,/,,,,/,,,,"],
    );
}
