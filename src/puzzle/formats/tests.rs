use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Format, Reader};
use crate::puzzle::{Mark, Puzzle};
use crate::seed::stream_rng;
use crate::solver::testing::seeded;

const NATIVE: &str = "2 0 1\n1 1 1 0\n1 1\n<000\n0000\n.0S0\n";

/// Any puzzle, solvable or not.
fn random_puzzle(seed: u64, has_all_counts: bool, has_stars: bool, is_standard: bool) -> Puzzle {
    let rng = &mut stream_rng(seed, 0);
    let [height, width] = [0; 2].map(|_| {
        if is_standard {
            10
        } else {
            *[1, 2, 3, 7, 20, 64].choose(rng).unwrap()
        }
    });
    let mut counts = |lines, most: usize| {
        (0..lines)
            .map(|_| Some(rng.random_range(0..=most as u32)))
            .collect::<Vec<_>>()
    };
    let mut rows = counts(height, width);
    let columns = counts(width, height);
    rows[0] = rows[0].filter(|_| has_all_counts);
    let fleet = if is_standard {
        vec![4, 3, 2, 1]
    } else {
        (0..rng.random_range(0..12))
            .map(|_| rng.random_range(0..13))
            .chain([11])
            .collect()
    };
    let share = rng.random::<f64>().powi(3);
    Puzzle::new(rows, columns, fleet)
        .unwrap()
        .with_hints(|cell| match (cell.row, cell.col) {
            (0, 0) => {
                if has_stars {
                    Mark::Ship
                } else {
                    Mark::Unknown
                }
            }
            _ if rng.random_bool(share) => *Mark::ALL[..8].choose(rng).unwrap(),
            _ => Mark::Unknown,
        })
}

fn unnamed(puzzle: Puzzle) -> Puzzle {
    Puzzle {
        name: None,
        ..puzzle
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_puzzle_comes_back_the_same_or_is_refused(
        seed: u64,
        has_all_counts: bool,
        has_stars: bool,
        is_standard: bool,
    ) {
        let puzzle = random_puzzle(seed, has_all_counts, has_stars, is_standard);
        let height = puzzle.size().height();
        let width = puzzle.size().width();
        for &format in Format::ALL {
            let can_express = match format {
                Format::Bimaru => is_standard && has_all_counts && !has_stars,
                Format::Csplib => has_all_counts && !has_stars,
                Format::Minizinc => has_all_counts && !has_stars && height == width,
                Format::Boats => {
                    height.min(width) >= 2 && puzzle.fleet().len() <= height.max(width).min(9)
                }
                Format::Janko => !has_stars,
                Format::Penpa => false,
                _ => true,
            };
            let written = format.write(&puzzle);
            prop_assert_eq!(written.is_ok(), can_express, "{:?}", format);
            if let Ok(text) = written {
                let untidy = text.replace('\n', " \r\n\r\n").replace('\t', " \t");
                for text in [text.repeat(2), format!("My puzzles\n{untidy}{}", untidy.trim_end())] {
                    let read: Vec<_> = Reader::new(text.as_bytes())
                        .map(|it| it.map(unnamed).map_err(|error| error.to_string()))
                        .collect();
                    prop_assert_eq!(read, vec![Ok(puzzle.clone()); 2], "{}", text);
                }
            }
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_without_a_panic(
        seed: u64,
        edits in vec((any::<Index>(), "[-0-9a-z/,:;=.@()|\\[\\]é\n]{0,2}"), 1..4),
    ) {
        for &format in Format::ALL.iter().filter(|&&it| it != Format::Penpa) {
            let written = format.write(&random_puzzle(seed, true, false, true)).unwrap();
            let mut text: Vec<String> = written.chars().map(String::from).collect();
            for (at, new) in &edits {
                *at.get_mut(&mut text) = new.clone();
            }
            let text = text.concat();
            for forced in [None, Some(format)] {
                prop_assert!(Reader::new(text.as_bytes()).format(forced).take(100).count() < 100);
            }
        }
    }

    #[test]
    fn a_puzzle_displays_and_serialises_as_its_native_text(seed: u64, has_all_counts: bool) {
        let puzzle = random_puzzle(seed, has_all_counts, true, false).with_name("No. 7");
        let text = puzzle.to_string();
        prop_assert_eq!(&Format::Native.write(&puzzle).unwrap(), &text);
        let json = serde_json::to_value(&puzzle).unwrap();
        prop_assert_eq!(json.as_str(), Some(&text[..]));
        prop_assert_eq!(serde_json::from_value::<Puzzle>(json).unwrap(), puzzle);
    }
}

#[test]
fn a_lone_count_that_the_native_format_refuses_still_displays_faithfully() {
    let lone = vec![Some(12)];
    let three = vec![Some(1), Some(0), Some(1)];
    for (rows, columns) in [(&lone, &three), (&three, &lone), (&lone, &lone)] {
        let puzzle = Puzzle::new(rows.clone(), columns.clone(), vec![2]).unwrap();
        assert!(Format::Native.write(&puzzle).is_err());
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
    }
}

#[test]
fn each_format_reads_as_its_specification_says() {
    for text in [
        "% one\nproblem(p1, [2:1, 1:1], [2,0,1], % rows\n [1,1,1,0], [l@[1,1], w@[3,1], c@[3,3]]).",
        "colsum=[1,1,1,0]; rowsum=[2,0,1];\n\
         hint = array2d(1..3, 1..4, [3,0,0,0, 0,0,0,0, 1,0,2,0]);\n\
         ship=[1,1]; maxship=2; width=4; height=3",
        "3 4 1 1\n1 1 1 0\n2 0 1\nw - - -\n- - - -\nx - o -",
        "4x3f2deS,1,1:1,1,1,0,2,0,1,LgWaS",
        "http://pzv.jp/p.html?battleship/4/3/11102013m0g6g/2/12o/11g",
    ] {
        assert_eq!(
            unnamed(text.parse().unwrap()),
            NATIVE.parse().unwrap(),
            "{text}"
        );
    }
    assert_eq!(
        "5:0,0,0,0,0,-,-,-,-,-,".parse::<Puzzle>().unwrap().fleet(),
        [4, 3, 2, 1]
    );
    assert_eq!(
        Reader::new("problem(1,[],[0],[0],[]). problem(2,[],[0],[0],[]).".as_bytes())
            .flatten()
            .count(),
        2
    );
}

#[test]
fn errors_point_at_their_cause_and_lose_no_other_puzzle() {
    for (text, expected) in [
        (
            "https://puzz.link/p?battleship/65/2/j//c",
            "line 1, column 32: a board of 2x65 is not supported",
        ),
        (
            "2x2f1,1:1,0,1,0,dS",
            "line 1, column 18: this hint is off the board",
        ),
        (
            "problem(1, [1:1], [1], [1],\n[c@[0,1]]).",
            "line 2, column 2: this hint is off the board",
        ),
        (
            "ROW 1 2 3\nCOLUMN 1 2 3\n0",
            "line 1, column 1: expected 10 counts, found 3",
        ),
        (
            "2 2 1\n1 0\n1 0\n- -\n- q",
            "line 5, column 3: expected one of - x o w e n s m, found `q`",
        ),
        (
            "height=1;width=1;maxship=1;ship=[1];\nhint=[|0,0|];rowsum=[1];colsum=[1];",
            "line 2, column 1: expected 1 numbers, found 2",
        ),
    ] {
        let results: Vec<_> = Reader::new(format!("{text}\n{NATIVE}").as_bytes()).collect();
        assert!(
            matches!(&results[..], [Err(error), Ok(_)] if error.to_string().starts_with(expected)),
            "{results:?}"
        );
    }
}

#[test]
fn a_mistyped_line_in_a_list_is_an_error() {
    let id = "4x3f2,1,1:1,1,1,0,2,0,1,L";
    let link = "https://puzz.link/p?battleship/4/3/11102013q/2/11g/21o";
    for (good, bad) in [
        (id, id.replace(':', ";")),
        (id, id.replace(":1", ":l")),
        (link, link.replace("ship", "shp")),
    ] {
        let text = format!(
            "My list\n{bad}\n{good}\n{bad}\n{bad}\n{good}\n{bad}\n\
             Source: https://example.org/2024/01/05/a"
        );
        let are_read: Vec<_> = Reader::new(text.as_bytes())
            .map(|outcome| outcome.is_ok())
            .collect();
        assert_eq!(are_read, [false, true, false, false, true, false], "{bad}");
    }
}

#[test]
fn a_foreign_puzzle_with_a_mistyped_start_is_not_a_title() {
    let puzzle = random_puzzle(1, true, false, true);
    for (format, start) in [(Format::Bimaru, "ROW"), (Format::Csplib, "problem")] {
        let good = format.write(&puzzle).unwrap();
        let text = format!("{good}{}{good}The end\n", good.replace(start, "oops"));
        let are_read: Vec<_> = Reader::new(text.as_bytes())
            .map(|outcome| outcome.is_ok())
            .collect();
        assert_eq!(are_read, [true, false, true], "{text}");
    }
}
