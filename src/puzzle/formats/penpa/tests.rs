//! Draws pictures as Penpa+ would store them, and reads them back.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::{Itertools, iproduct};
use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::board::{Cell, Size};
use crate::puzzle::{Alphabet, Caveat, Mark, Puzzle, Reader};
use crate::solver::testing::{TestRng, seeded};

/// The words for the symbols from 1, and for the corners from 1.
const SYMBOLS: [&str; 7] = ["S", "M", "<", "^", ">", "v", "~"];
const CORNERS: [&str; 4] = ["L", "F", "T", "J"];
/// A 2x3 board with a destroyer, whose counts add up to no usual fleet.
const BOARD: &str = "_ 1 1 0 / 2 : : : / 0 : : :";

/// A word for each cell: `_` is nothing, a symbol's word is that symbol, and any other is text. A
/// `:` before it makes it a cell of the board.
#[derive(Clone)]
struct Picture {
    words: Vec<Vec<String>>,
    degrees: usize,
    mirrors: [i8; 2],
}

impl Picture {
    /// From rows that `/` parts.
    fn new(text: &str) -> Self {
        let row = |row: &str| row.split_whitespace().map(str::to_owned).collect_vec();
        let mut words = text.split('/').map(row).collect_vec();
        let width = words.iter().map(Vec::len).max().unwrap();
        for row in &mut words {
            row.resize(width, "_".to_owned());
        }
        Self {
            words,
            degrees: 0,
            mirrors: [1, 1],
        }
    }

    /// Replaces each of the characters `from` with its partner in `to`.
    fn respell(&mut self, from: &str, to: &str) {
        let partner = |it: char| from.find(it).map_or(it, |at| to.as_bytes()[at].into());
        for word in self.words.iter_mut().flatten() {
            *word = word.chars().map(partner).collect();
        }
    }

    /// What must be stored for this picture to be shown after a turn and then the mirrors.
    fn stored(mut self, quarter_turns: usize, mirrors: [i8; 2]) -> Self {
        if mirrors[1] < 0 {
            self.words.reverse();
            self.respell("^v", "v^");
        }
        if mirrors[0] < 0 {
            self.words.iter_mut().for_each(|row| row.reverse());
            self.respell("<>", "><");
        }
        for _ in 0..quarter_turns {
            let column = |col: usize| self.words.iter().map(|row| row[col].clone()).collect();
            self.words = (0..self.words[0].len()).rev().map(column).collect();
            self.respell("^>v<", "<^>v");
        }
        Self {
            degrees: 90 * quarter_turns,
            mirrors,
            ..self
        }
    }

    /// `layers` are further members of the drawing, each followed by a comma.
    fn link(&self, layers: &str) -> String {
        let (height, width) = (self.words.len(), self.words[0].len());
        let (mut cells, mut numbers, mut symbols) = (vec![0], Vec::new(), Vec::new());
        for (row, col) in iproduct!(0..height, 0..width) {
            let index = (row + 2) * (width + 4) + col + 2;
            let word = &self.words[row][col];
            cells.extend(word.starts_with(':').then_some(index));
            let word = word.trim_start_matches([':', '_']);
            let symbol = |words: &[&str], name: &str| {
                let number = words.iter().position(|&it| it == word)? + 1;
                Some(format!(r#""{index}":[{number},"{name}",2]"#))
            };
            match symbol(&SYMBOLS, "battleship_B").or(symbol(&CORNERS, "battleship_B+")) {
                Some(symbol) => symbols.push(symbol),
                None if word.is_empty() => {}
                None => numbers.push(format!(r#""{index}":["{word}",1,"1"]"#)),
            }
        }
        let (degrees, [x, y]) = (self.degrees, self.mirrors);
        let text = format!(
            "square,{width},{height},38,{degrees},{x},{y}\n[0,0,0,0]\n{{}}\n\
             {{{layers}zN:{{{}}},zY:{{{}}}}}\n\n[{}]",
            numbers.join(","),
            symbols.join(","),
            cells.iter().tuple_windows().map(|(a, b)| b - a).join(",")
        );
        let payload = STANDARD.encode(compress_to_vec(text.as_bytes(), 1));
        format!("https://example.org/#m=solve&p={payload}")
    }
}

fn read(link: &str) -> Result<Puzzle, String> {
    link.parse::<Puzzle>().map_err(|it| it.to_string())
}

/// The lines of the puzzle that `picture` shows, or else its error.
fn lines(picture: &str) -> String {
    let puzzle = read(&Picture::new(picture).link(""));
    puzzle.map_or_else(|error| error, |it| it.to_string().lines().join("/"))
}

/// The fleet of a board without counts that has `margin` below it.
fn fleet(margin: &str) -> String {
    let lines = lines(&format!(": / _ / _ / {margin}"));
    lines
        .strip_prefix("?/?/")
        .map_or(lines.clone(), |rest| rest.trim_end_matches("/0").to_owned())
}

#[test]
fn ships_are_drawn_in_any_direction_with_or_without_labels() {
    for (margin, expected) in [
        ("< > < > S", "1 2"),
        ("< M M > / < M > / < M >", "0 0 2 1"),
        ("^ ^ ^ / M M v / v v", "0 1 2"),
        ("M M M _ M", "1 0 1"),
        ("3 S 2 < >", "3 2"),
        ("S x3 < > x2", "3 2"),
        ("_ 3 x S / _ 2× < >", "3 2"),
        ("< M > _ x2 / S _ _ _ _", "1 0 2"),
        ("< M > x1 / < > x2 / S x3", "3 2 1"),
        ("< M > / S x3", "3 0 1"),
        ("_ ^ _ S / _ v _ 4 / _ 2", "4 2"),
        ("F > 2 / v", "**/*. **/*."),
        ("< M > / _ v", "***/.*."),
    ] {
        assert_eq!(fleet(margin), expected, "{margin}");
    }
}

#[test]
fn a_key_or_an_unclear_drawing_is_no_fleet() {
    for margin in ["S _ < _ M _ ~", "S x3 S", "S _ _ _ x3", "S x1025"] {
        assert!(fleet(margin).contains("has no fleet"), "{margin}");
    }
    assert_eq!(fleet("< > x1024"), "0 1024");
}

#[test]
fn the_counts_decide_whether_the_drawn_ships_are_the_whole_fleet() {
    let with = |counts: &str, margin: &str, given: Option<Vec<u32>>| {
        let link = Picture::new(&format!("{counts} / : : : : / _ / {margin}")).link("");
        let puzzle = Reader::new(link.as_bytes()).fleet(given).only();
        let puzzle = puzzle.map_err(|error| error.to_string())?;
        Ok::<_, String>((puzzle.fleet().to_vec(), puzzle.caveats().to_vec()))
    };
    let guessed = Ok((vec![2, 1], vec![Caveat::UsualFleet(vec![2, 1])]));
    assert_eq!(with("1 1 1 1", "S _ < >", None), guessed);
    let own = Ok((vec![0, 2], vec![Caveat::OwnFleet]));
    assert_eq!(with("1 1 1 1", "< > < >", Some(vec![4])), own);
    assert_eq!(
        with("1 1 1 ?", "< > < >", Some(vec![4])),
        Ok((vec![4], vec![]))
    );
    let refusal = |counts, margin| with(counts, margin, None).unwrap_err();
    assert!(refusal("1 1 1 1", "< M >").contains("3 cells, but its counts add up to 4"));
    assert!(refusal("1 1 1 ?", "< >").contains("at least 3"));
}

#[test]
fn nothing_that_could_be_a_clue_is_dropped() {
    let plain = "2 0/1 1 0/0 1/000/000";
    for (picture, expected) in [
        (format!("{BOARD} / _ / _ < > / _ / Monday 7"), plain),
        (": : : 2 / : : : 0 / 1 1 0 2 / < >".to_owned(), plain),
        (format!("{BOARD} / _ A B C / _ / _ < >"), plain),
        (format!("{BOARD} / _ / _ :< :>"), plain),
        (format!("_ 5 / {BOARD}"), "`5` beside column 1"),
        ("_ 1 A 0 / 2 : : :".to_owned(), "`A` beside column 2"),
        (
            "_ 1 _ 0 / 2 : : : / _ / _ _ 1".to_owned(),
            "`1` beside column 2",
        ),
        (
            format!("{BOARD} / _ 2"),
            "column 1 has two different counts",
        ),
        ("_ 1 1 / 2 : : / _ : : 2 S".to_owned(), "may be its count"),
        ("_ 1 1 / 2 : :3".to_owned(), "`3` at row 1, column 2"),
        (
            "_ 1 1 / 2 S : / 0 : :".to_owned(),
            "a part of a ship at row 1, column 1",
        ),
    ] {
        assert!(
            lines(&picture).contains(expected),
            "{picture}: {}",
            lines(&picture)
        );
    }
}

#[test]
fn only_what_sets_a_part_of_the_board_apart_is_a_rule() {
    // The cells are 27 to 29 and 35 to 37, and each block of points has 72.
    let picture = Picture::new(&format!("{BOARD} / _ / _ < >"));
    let grid = [
        "91,99", "99,107", "92,100", "100,108", "98,99", "99,100", "100,101",
    ];
    let grid = grid.iter().map(|edge| format!(r#""{edge}":80"#)).join(",");
    for decoration in [
        r#"zE:{"90,91":2,"90,98":2},z2:{"90,93":2},z5:[[90,93,109,106]],"#,
        r#"zS:{"18":1,"51":4},zL:{"51,52":3},zT:[[],[43,44]],"#,
        r#"z4:{"91,99":1},zU:{z_:[[zS,27,zO,zQ]]},z1:{"396":[" ",1]},"#,
        r#"zS:{"27":5,"28":5,"29":5,"35":5,"36":5,"37":5},"#,
        &format!("zE:{{{grid}}},"),
    ] {
        assert!(read(&picture.link(decoration)).is_ok(), "{decoration}");
    }
    for (rule, found) in [
        (r#"zS:{"28":1},"#, "shading at row 1, column 2"),
        (r#"zE:{"91,99":2},"#, "a border at row 1, column 1"),
        (r#"z2:{"98,101":2},"#, "a border"),
        (r#"zF:{"26,30":3},"#, "a line"),
        ("z6:[[36,37]],", "a cage at row 2, column 2"),
        ("zT:[[27,28]],", "a thermometer"),
        (r#""new":{"27":1},"#, "a shape"),
        (
            r#"z1:{"396":["5",1]},"#,
            "a small number at row 1, column 1",
        ),
    ] {
        let error = read(&picture.link(rule)).unwrap_err();
        assert!(
            error.contains("extra rules") && error.contains(found),
            "{error}"
        );
    }
}

#[test]
fn a_corner_is_read_as_penpa_shows_it() {
    let shown = |degrees: usize, mirrors: [i8; 2]| {
        let picture = Picture {
            degrees,
            mirrors,
            ..Picture::new(":L / _ / _ / S")
        };
        read(&picture.link(""))
            .unwrap()
            .to_string()
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        [shown(0, [1, 1]), shown(90, [1, 1]), shown(0, [-1, 1])],
        ["L", "F", "7"]
    );
}

#[test]
fn a_drawing_may_be_twice_as_wide_as_a_board() {
    let wide = |width: usize| lines(&format!(": S {}", "_ ".repeat(width - 2)));
    assert_eq!(wide(128), "?/?/1/0");
    assert!(wide(129).contains("from 1 to 128"));
    assert!(lines(&": ".repeat(65)).contains("1x65"));
}

#[test]
fn the_length_of_all_lines_is_limited() {
    let with_lines = |cells: usize| {
        let points = ["0", "1"].iter().cycle().take(cells + 1).join(",");
        read(&Picture::new(": S").link(&format!("zT:[[{points}]],")))
    };
    assert!(with_lines(1 << 16).is_ok());
    assert!(
        with_lines((1 << 16) + 1)
            .unwrap_err()
            .contains("65536 cells")
    );
}

/// A puzzle whose counts add up to its fleet, which is all that its reader asks of it.
fn random_puzzle(rng: &mut TestRng) -> Puzzle {
    let size = Size::new(rng.random_range(2..9), rng.random_range(2..9)).unwrap();
    let mut fleet = (0..rng.random_range(0..4))
        .map(|_| rng.random_range(0..4))
        .collect_vec();
    fleet.push(rng.random_range(1..3));
    let cells: u32 = fleet
        .iter()
        .zip(1..)
        .map(|(ships, length)| ships * length)
        .sum();
    let mut counts = |lines: usize| {
        let mut counts = vec![0; lines];
        (0..cells).for_each(|_| counts[rng.random_range(0..lines)] += 1);
        counts
            .into_iter()
            .map(|it| rng.random_bool(0.85).then_some(it))
            .collect()
    };
    let puzzle = Puzzle::new(counts(size.height()), counts(size.width()), fleet).unwrap();
    let marks = Mark::ALL
        .into_iter()
        .filter(|&it| it != Mark::Ship)
        .collect_vec();
    puzzle.with_hints(|_| match rng.random_range(0..4) {
        0 => Mark::Water,
        1 => *marks.choose(rng).unwrap(),
        _ => Mark::Unknown,
    })
}

/// Each ship on a line of its own, or one of each length with a label.
fn fleet_lines(puzzle: &Puzzle, rng: &mut TestRng) -> Vec<Vec<String>> {
    let form = *["", "# @", "#x @", "@ x#", "@ #", "# x @"]
        .choose(rng)
        .unwrap();
    let mut lines = Vec::new();
    for (index, &ships) in puzzle.fleet().iter().enumerate().filter(|it| *it.1 > 0) {
        let hull = match index {
            0 => "S".to_owned(),
            _ => format!("< {}>", "M ".repeat(index - 1)),
        };
        if form.is_empty() {
            lines.extend(vec![hull; ships as usize]);
        } else {
            lines.push(form.replace('@', &hull).replace('#', &ships.to_string()));
        }
    }
    Picture::new(&lines.join("/")).words
}

/// `puzzle` with its counts on any two sides, some water cut away, and its fleet on any side.
fn random_picture(puzzle: &Puzzle, rng: &mut TestRng) -> Picture {
    let (height, width) = (puzzle.size().height() as i32, puzzle.size().width() as i32);
    let mut words = BTreeMap::new();
    let letters = Alphabet::Symbols.write(puzzle.hints());
    let letters = letters.lines().flat_map(str::chars);
    for (Cell { row, col }, letter) in puzzle.size().cells().zip(letters) {
        // A whole row and a whole column stay, or the board would shrink.
        let word = match letter {
            '0' => ":".to_owned(),
            '.' if row != 1 && col != 1 && rng.random() => "_".to_owned(),
            '.' => ":~".to_owned(),
            _ => format!(":{letter}"),
        };
        words.insert((i32::from(row), i32::from(col)), word);
    }
    let count_col = *[-1, width].choose(rng).unwrap();
    let count_row = *[-1, height].choose(rng).unwrap();
    let missing = *["_", "?"].choose(rng).unwrap();
    let word = |count: &Option<u32>| count.map_or(missing.to_owned(), |it| it.to_string());
    words.extend(
        (0..)
            .zip(puzzle.rows())
            .map(|(row, it)| ((row, count_col), word(it))),
    );
    words.extend(
        (0..)
            .zip(puzzle.columns())
            .map(|(col, it)| ((count_row, col), word(it))),
    );

    let mut fleet = Picture::new("_");
    fleet.words = fleet_lines(puzzle, rng);
    let is_labelled = fleet
        .words
        .iter()
        .flatten()
        .any(|it| it.contains(char::is_numeric));
    if !is_labelled {
        fleet = fleet.stored(rng.random_range(0..4), [1, 1]);
    }
    let (rows, cols) = (fleet.words.len() as i32, fleet.words[0].len() as i32);
    let gap = rng.random_range(2..5);
    let along = rng.random_range(-2..3);
    let corners = [
        (-gap - rows, along),
        (height + gap, along),
        (along, -gap - cols),
        (along, width + gap),
    ];
    let (top, left) = *corners.choose(rng).unwrap();
    for (row, col) in iproduct!(0..rows, 0..cols) {
        let word = fleet.words[row as usize][col as usize].clone();
        words.insert((top + row, left + col), word);
    }

    let mut span = |coordinate: fn(&(i32, i32)) -> i32| {
        let (first, last) = words.keys().map(coordinate).minmax().into_option().unwrap();
        first - rng.random_range(0..3)..=last + rng.random_range(0..3)
    };
    let (rows, cols) = (span(|it| it.0), span(|it| it.1));
    let word = |row, col| words.get(&(row, col)).map_or("_", String::as_str);
    let mut lines = rows.map(|row| cols.clone().map(|col| word(row, col)).join(" "));
    Picture::new(&lines.join("/"))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_puzzle_reads_as_it_is_shown_however_it_is_drawn(seed in any::<u64>()) {
        let rng = &mut TestRng::seed_from_u64(seed);
        let puzzle = random_puzzle(rng);
        let shown = random_picture(&puzzle, rng);
        let text = shown.words.iter().map(|row| row.join(" ")).join("\n");
        let mirrors = [(); 2].map(|()| *[1, -1].choose(rng).unwrap());
        let mut stored = shown.stored(rng.random_range(0..4), mirrors);
        prop_assert_eq!(read(&stored.link("")), Ok(puzzle), "\n{}", text);

        let cells = stored.words.iter_mut().flatten().filter(|it| it.starts_with(':'));
        let mut cells = cells.collect_vec();
        let stray = rng.random_range(0..cells.len());
        *cells[stray] = ":4".to_owned();
        prop_assert!(read(&stored.link("")).unwrap_err().contains("extra rules"));
    }
}
