use std::io::{self, Read};

use itertools::Itertools;
use proptest::prelude::*;

use crate::ReadError;
use crate::puzzle::{Alphabet, Puzzle, Reader};
use crate::solver::testing::seeded;

const CLEAN: &str = "201\n1110\n11\n<000\n0000\n.0S0\n";

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// Each puzzle's name, or the place and message of its error.
fn outcomes(input: impl Read) -> Vec<String> {
    let outcome = |result: Result<Puzzle, ReadError>| {
        result.map_or_else(|error| error.to_string(), |it| it.name.unwrap_or_default())
    };
    Reader::new(input).map(outcome).collect()
}

#[test]
fn real_files_read_like_clean_ones() {
    for text in [
        "2 0 1\n1,1,1,0\n1;1;0;0\n< 0 0 0\n0,0,0,0\n.|0|s|0",
        "\n\n  201  \r\n\r\n\t1110\r\n\r\n 110\r\n\r\n<000\r\n\r\n0000 \r\n\r\n.0S0\r\n\r\n",
        "Puzzle 12, from the paper\n2024-01-05\n201\n1110\n11\n<000\n0000\n.0S0\n",
        "6 6\n201\n1110\n11\n<000\n0000\n.0S0\n",
        "201 # rows\n# the columns\n1110\n11\n<000\n0000\n.0S0\n# the end",
        "\"2\",\"0\",\"1\",\n1.0,1.0,1.0,0.0\n1,1,,\n,,,\n<,0,0,0\n0,0,0,0\n.,0,S,0\n",
        "2\u{A0}0\u{A0}1\n1\t1\t1\t0\n11\n<000\n0000\n.0S0\n",
    ] {
        assert_eq!(parse(text), parse(CLEAN), "{text}");
    }
}

#[test]
fn course_letters_are_remembered() {
    let letters = parse("201\n1110\n11\nl000\n0000\nW0S0\n");
    assert_eq!(
        (letters.hints(), letters.alphabet()),
        (parse(CLEAN).hints(), Alphabet::Letters)
    );
    assert_eq!(parse(CLEAN).alphabet(), Alphabet::Symbols);
}

#[test]
fn counts_may_be_missing_or_come_columns_first() {
    assert_eq!(
        parse("2?1\n? 1 1 0\n11\n0000\n0000\n0000").rows(),
        [Some(2), None, Some(1)]
    );
    let swapped = "1110\n201\n11\n<000\n0000\n.0S0\n";
    assert_eq!(
        Reader::new(swapped.as_bytes())
            .columns_first(true)
            .next()
            .unwrap()
            .unwrap(),
        parse(CLEAN)
    );
    let Err(ReadError::Parse(error)) = swapped.parse::<Puzzle>() else {
        panic!("read without the flag")
    };
    assert!(error.help().unwrap().contains("--columns-first"));
}

#[test]
fn a_board_of_one_line_may_have_a_count_of_two_digits() {
    let fleet = "0000000001";
    assert_eq!(
        parse(&format!("10\n1111111111\n{fleet}\n0000000000")).rows(),
        [Some(10)]
    );
    assert_eq!(
        parse(&format!("1111111111\n10\n{fleet}{}", "\n0".repeat(10))).columns(),
        [Some(10)]
    );
    assert_eq!(
        parse("10\n1000000000\n1\n0000000000\n0000000000").rows(),
        [Some(1), Some(0)]
    );
}

#[test]
fn a_bad_puzzle_is_located_and_its_neighbours_are_kept() {
    for (bad, expected) in [
        (
            "2x1\n1110\n11\n<000\n0000\n.0S0",
            "line 9, column 2: expected a count, found `x`",
        ),
        (
            "201\n1 -1 1 0\n11\n<000\n0000\n.0S0",
            "line 10, column 3: expected a count, found `-1`",
        ),
        (
            "201\n1110\n1?\n<000\n0000\n.0S0",
            "line 11, column 2: expected a number of ships, found `?`",
        ),
        (
            "201\n1110\n1 99999999999\n<000\n0000\n.0S0",
            "line 11, column 3: `99999999999` is too large",
        ),
        (
            "201\n1110\n11\n<000\n00é0\n.0S0",
            "line 13, column 3: `é` is not a cell",
        ),
        (
            "201\n1110\n11\n<000\n00000\n.0S0",
            "line 13, column 5: this row has 5 cells, but the board is 4 wide",
        ),
        (
            "201\n1110\n11\n<000\n00\n.0S0",
            "line 13, column 3: this row has 2 cells, but the board is 4 wide",
        ),
        (
            "201\n1110\n11\n<000",
            "line 12, column 5: the grid ends after 1 of its 3 rows",
        ),
        (
            "201\n1110\n11\n<000\n0000\n.0S0\n0000",
            "line 15, column 1: the grid has more rows than its 3 row counts",
        ),
        (
            "201\n1110\n11\n0100\n0000\n.0S0",
            "line 12, column 2: `1` is not a cell",
        ),
        (
            "201\n1110",
            "line 10, column 5: the puzzle ends here, before its fleet line",
        ),
    ] {
        let text = format!("# a\n{CLEAN}# b\n{bad}\n# c\n{CLEAN}");
        assert_eq!(outcomes(text.as_bytes()), ["a", expected, "c"]);
    }
}

#[test]
fn puzzles_need_nothing_between_them() {
    assert_eq!(outcomes(CLEAN.repeat(3).as_bytes()), ["", "", ""]);
}

#[test]
fn the_size_limit_is_64() {
    let square = |side: usize| {
        format!(
            "{0}\n{0}\n1\n{1}",
            "?".repeat(side),
            format!("{}\n", "0".repeat(side)).repeat(side)
        )
    };
    assert_eq!(parse(&square(64)).size().area(), 64 * 64);
    assert_eq!(
        outcomes(square(65).as_bytes()),
        ["line 1, column 65: there are more than 64 counts on this line"]
    );
}

#[test]
fn the_text_limit_is_for_each_puzzle() {
    let padded = |spaces: usize| format!("# a\n{}{CLEAN}", " ".repeat(spaces));
    assert_eq!(outcomes(padded(1_000_000).repeat(2).as_bytes()), ["a", "a"]);
    let with_a_huge_one =
        outcomes(format!("{}#{}\n{}", padded(0), "x".repeat(2 << 20), padded(0)).as_bytes());
    assert!(
        matches!(&with_a_huge_one[..], [a, error, b]
            if a == "a" && error.contains("1 MB") && b == "a"),
        "{with_a_huge_one:?}"
    );
    for endless in [b'0', b'\n', 0] {
        assert!(outcomes(io::repeat(endless))[0].contains("1 MB"));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_ends_without_a_panic(
        lines in prop::collection::vec("[0-2?]{1,3}|[0.S<>^vM*]{1,3}|[ ,#é1x.]{0,4}", 0..16),
    ) {
        let results = Reader::new(lines.join("\n").as_bytes()).take(100).collect_vec();
        prop_assert!(results.len() <= lines.len());
        for puzzle in results.into_iter().flatten() {
            let (solution, _) = crate::solver::Solver::default().first(&puzzle.problem()).unwrap();
            prop_assert!(puzzle.diagnose().is_ok() || solution.is_none());
        }
    }
}
