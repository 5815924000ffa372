//! Random puzzles, laid out in every way that we read. The rule: a file gives the puzzle that its
//! author meant, or a message.

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::lists::can_add_up;
use super::readings::{cropped_solutions, without_blank_edges};
use super::{Expected, read_plain};
use crate::board::{Cell, Grid, Placement, Size};
use crate::model::{Layout, Ship};
use crate::puzzle::formats::source::Source;
use crate::puzzle::{Caveat, GridReader, Mark, Puzzle, Reader};
use crate::seed::stream_rng;
use crate::solver::Solver;
use crate::solver::testing::seeded;

/// A solvable puzzle with every count, and its solution.
fn random_puzzle(rng: &mut impl Rng) -> (Puzzle, Grid<Mark>) {
    let mut side = || *[3, 4, 5, 6, 6, 7, 8, 10, 13].choose(rng).unwrap();
    let size = Size::new(side(), side()).unwrap();
    let drawer = Puzzle::new(
        vec![None; size.height()],
        vec![None; size.width()],
        vec![1; 4],
    )
    .unwrap();
    let mut ships = Vec::new();
    let mut solution = Grid::filled(size, Mark::Water);
    // A lone ship leaves too few numbers to tell one layout from another.
    while ships.len() < 2 {
        ships.clear();
        solution = Grid::filled(size, Mark::Water);
        for _ in 0..size.area() / 2 {
            let corner = Cell::new(
                rng.random_range(0..size.height()) as u8,
                rng.random_range(0..size.width()) as u8,
            );
            let kind = rng.random_range(0..4);
            let turn = u8::from(kind > 0 && rng.random());
            let ship = Ship {
                kind,
                placement: Placement { corner, turn },
            };
            let alone = drawer.draw(&Layout::from_iter(vec![ship]));
            let cells = alone
                .iter()
                .filter(|(_, it)| it.is_ship())
                .map(|(cell, _)| cell)
                .collect_vec();
            let is_clear = |&cell: &Cell| {
                size.around(cell)
                    .chain([cell])
                    .all(|it| !solution[it].is_ship())
            };
            if cells.len() == kind + 1 && cells.iter().all(is_clear) {
                ships.push(ship);
                solution = drawer.draw(&Layout::from_iter(ships.clone()));
            }
        }
    }
    let count = |is_in_line: &dyn Fn(Cell) -> bool| {
        Some(
            solution
                .iter()
                .filter(|&(cell, it)| it.is_ship() && is_in_line(cell))
                .count() as u32,
        )
    };
    let rows = (0..size.height() as u8).map(|row| count(&|cell| cell.row == row));
    let columns = (0..size.width() as u8).map(|col| count(&|cell| cell.col == col));
    let fleet = (0..4).map(|kind| ships.iter().filter(|it| it.kind == kind).count() as u32);
    let puzzle = Puzzle::new(rows.collect(), columns.collect(), fleet.collect()).unwrap();
    let share = *[0.0, 0.05, 0.15, 0.5].choose(rng).unwrap();
    let hint = |cell| {
        if rng.random_bool(share) {
            solution[cell]
        } else {
            Mark::Unknown
        }
    };
    (puzzle.with_hints(hint), solution)
}

/// What makes a file less than clean.
#[derive(Clone, Copy, Debug, Default)]
struct Slips {
    blank_counts: bool,
    spacers: bool,
    trimmed_ends: bool,
    stray_symbol: bool,
}

type Table = Vec<Vec<String>>;

struct Author<R> {
    rng: R,
    slips: Slips,
    delimiter: &'static str,
    is_sparse: bool,
    /// Whether the text is also the plain form of another puzzle, so that no reader can tell.
    is_other_puzzle: bool,
    /// `2x3` has two readings, lengths with no label may change places with the column counts, and a
    /// sparse grid may start under the labels.
    may_have_two_readings: bool,
}

impl<R: Rng> Author<R> {
    fn new(mut rng: R, slips: Slips) -> Self {
        let delimiter = *[" ", ",", ";", "\t", " | "].choose(&mut rng).unwrap();
        let is_sparse = delimiter != " " && rng.random_bool(0.7);
        Self {
            rng,
            slips,
            delimiter,
            is_sparse,
            is_other_puzzle: false,
            may_have_two_readings: false,
        }
    }

    fn counts(&self, counts: &[Option<u32>]) -> Vec<String> {
        let blank = if self.delimiter == " " { "?" } else { "" };
        counts
            .iter()
            .map(|it| it.map_or(blank.to_owned(), |it| it.to_string()))
            .collect()
    }

    fn fleet(&mut self, fleet: &[u32]) -> Vec<String> {
        let ships = || {
            fleet
                .iter()
                .zip(1..fleet.len() + 1)
                .rev()
                .filter(|(count, _)| **count > 0)
        };
        let lengths = ships().flat_map(|(&count, length)| vec![length.to_string(); count as usize]);
        let notation = self.rng.random_range(0..4);
        self.may_have_two_readings = notation == 1;
        match notation {
            0 if !self.slips.blank_counts => lengths.collect(),
            1 => ships()
                .map(|(count, length)| format!("{count}x{length}"))
                .collect(),
            _ => fleet
                .iter()
                .map(u32::to_string)
                .pad_using(2, |_| "0".to_owned())
                .collect(),
        }
    }

    fn grid(&mut self, hints: &Grid<Mark>) -> Table {
        let cell = |&mark: &Mark| match mark {
            Mark::Unknown if self.is_sparse => String::new(),
            _ => mark.to_string(),
        };
        let mut grid = hints
            .rows()
            .map(|row| row.iter().map(cell).collect_vec())
            .collect_vec();
        if self.slips.stray_symbol {
            let rng = &mut self.rng;
            let row = rng.random_range(0..grid.len());
            let col = rng.random_range(0..grid[0].len());
            grid[row][col] = (*["O", "x", "~", "-", "é", "sub", "●", "?"]
                .choose(rng)
                .unwrap())
            .to_owned();
        }
        grid
    }

    /// `A B C` or `1 2 3`.
    fn names(&mut self, lines: usize) -> Vec<String> {
        match self.rng.random() {
            true => ('A'..).take(lines).map(String::from).collect(),
            false => (1..=lines).map(|it| it.to_string()).collect(),
        }
    }

    /// Names the rows of `table` from `first`, at its left, and its columns from `left`, at its top.
    fn add_headings(&mut self, table: &mut Table, size: Size, first: usize, left: usize) {
        let mut names = self.names(size.height()).into_iter();
        for (index, row) in table.iter_mut().enumerate() {
            let name = if index < first { None } else { names.next() };
            row.insert(0, name.unwrap_or_default());
        }
        table.insert(
            0,
            [vec![String::new(); left + 1], self.names(size.width())].concat(),
        );
    }

    fn spacer(&mut self) -> Table {
        vec![Vec::new(); usize::from(self.slips.spacers && self.rng.random())]
    }

    fn stacked(&mut self, puzzle: &Puzzle) -> Table {
        let mut lists = vec![
            self.counts(puzzle.rows()),
            self.counts(puzzle.columns()),
            self.fleet(puzzle.fleet()),
        ];
        let mut grid = self.grid(puzzle.hints());
        let has_labels = self.rng.random();
        if has_labels {
            let labels = ["Rows", "Column counts:", "FLEET"];
            lists
                .iter_mut()
                .zip(labels)
                .for_each(|(list, label)| list.insert(0, label.to_owned()));
            lists.shuffle(&mut self.rng);
        }
        if self.rng.random_bool(0.25) {
            self.add_headings(&mut grid, puzzle.size(), 0, 0);
        } else if has_labels {
            grid.iter_mut().for_each(|row| row.insert(0, String::new()));
            self.may_have_two_readings |= self.is_sparse;
        }
        let spacer = self.spacer();
        if self.slips.trimmed_ends && self.rng.random() {
            let uncounted = puzzle
                .rows()
                .iter()
                .rev()
                .take_while(|it| it.is_none())
                .count();
            let rows = grid.len();
            while grid
                .pop_if(|row| row.iter().all(String::is_empty))
                .is_some()
            {}
            self.is_other_puzzle = !grid.is_empty()
                && !spacer.is_empty()
                && (rows - uncounted..=rows).contains(&(grid.len() + 1));
        }
        // With its blank count trimmed away, the last row takes the place of a blank line.
        let has_last_hint = puzzle
            .hints()
            .rows()
            .last()
            .unwrap()
            .iter()
            .any(|&it| it != Mark::Unknown);
        self.is_other_puzzle |=
            self.slips.trimmed_ends && has_last_hint && puzzle.rows().last() == Some(&None);
        [lists, spacer, grid].concat()
    }

    fn framed(&mut self, puzzle: &Puzzle) -> Table {
        let [is_left, is_above, has_total, has_label] = [0; 4].map(|_| self.rng.random());
        let beside = |count: &str, row: &[String]| match is_left {
            true => [&[count.to_owned()], row].concat(),
            false => [row, &[count.to_owned()]].concat(),
        };
        let grid = self.grid(puzzle.hints());
        let rows = self.counts(puzzle.rows());
        let mut table = rows
            .iter()
            .zip(&grid)
            .map(|(count, row)| beside(count, row))
            .collect_vec();
        // Between empty rows, a frame of one written row is a line of counts between spacers.
        self.is_other_puzzle = table.iter().filter(|row| !row.concat().is_empty()).count() < 2;
        let total = if has_total {
            puzzle.givens.fleet_cells().to_string()
        } else {
            String::new()
        };
        let columns = beside(&total, &self.counts(puzzle.columns()));
        table.insert(if is_above { 0 } else { table.len() }, columns);
        if self.rng.random_bool(0.25) {
            self.add_headings(&mut table, puzzle.size(), is_above.into(), is_left.into());
        }
        let mut fleet = self.fleet(puzzle.fleet());
        if has_label || self.slips.blank_counts {
            fleet.insert(0, "Fleet:".to_owned());
        } else {
            self.may_have_two_readings |= fleet.len() == puzzle.columns().len()
                || self.is_sparse && fleet.len() > puzzle.fleet().len();
        }
        let mut parts = [table, self.spacer(), vec![fleet]];
        if self.rng.random() {
            parts.reverse();
        }
        parts.concat()
    }

    fn write(&mut self, mut table: Table) -> String {
        let border = if self.delimiter == " | " { "|" } else { "" };
        let width = table.iter().map(Vec::len).max().unwrap();
        let is_trimmed = self.slips.trimmed_ends && border.is_empty() && self.rng.random();
        let title = [
            vec![],
            vec![vec!["Puzzle 7".to_owned()], vec![]],
            vec![vec![], vec![]],
        ];
        if !self.slips.blank_counts {
            table.splice(0..0, title.choose(&mut self.rng).unwrap().clone());
        }
        let line = |mut row: Vec<String>| {
            row.resize(width, String::new());
            while is_trimmed && row.pop_if(|it| it.is_empty()).is_some() {}
            format!("{border}{}{border}\n", row.join(self.delimiter))
        };
        table.into_iter().map(line).collect()
    }

    fn file(&mut self, puzzle: &Puzzle) -> String {
        let table = if self.rng.random() {
            self.stacked(puzzle)
        } else {
            self.framed(puzzle)
        };
        self.write(table)
    }
}

fn read(text: &str) -> Vec<Result<Puzzle, String>> {
    Reader::new(text.as_bytes())
        .map(|it| it.map_err(|error| error.to_string()))
        .collect()
}

/// Whether ships lie in a last row or column that has no count, and so may be trimmed away.
fn hides_ships_at_the_end(puzzle: &Puzzle, solution: &Grid<Mark>) -> bool {
    let is_past_the_counts =
        |counts: &[Option<u32>], line: u8| counts[line.into()..].iter().all(Option::is_none);
    let mut ship_cells = solution.iter().filter(|(_, mark)| mark.is_ship());
    ship_cells.any(|(cell, _)| {
        is_past_the_counts(puzzle.rows(), cell.row)
            || is_past_the_counts(puzzle.columns(), cell.col)
    })
}

fn totals_differ(puzzle: &Puzzle) -> bool {
    let (rows, columns) = (puzzle.rows(), puzzle.columns());
    let cells = puzzle.givens.fleet_cells();
    !can_add_up(rows, columns.len(), cells) || !can_add_up(columns, rows.len(), cells)
}

fn solutions(puzzle: &Puzzle) -> Vec<Layout> {
    let (layouts, _) = Solver::default().limit(500).all(&puzzle.problem()).unwrap();
    layouts.into_iter().sorted().collect()
}

/// What goes wrong with a random file that has these slips, if anything does.
fn misreading(seed: u64, slips: [bool; 3]) -> Option<String> {
    let [blank_counts, spacers, trimmed_ends] = slips;
    let rng = &mut stream_rng(seed, 0);
    let (mut puzzle, solution) = random_puzzle(rng);
    for counts in [&mut puzzle.givens.rows, &mut puzzle.givens.columns] {
        for _ in 0..usize::from(blank_counts) * rng.random_range(0..3) {
            let line = *[0, counts.len() - 1, rng.random_range(0..counts.len())]
                .choose(rng)
                .unwrap();
            counts[line] = None;
        }
    }
    // A frame shows where its counts are by one that isn't zero.
    if ![puzzle.rows(), puzzle.columns()]
        .iter()
        .all(|it| it.iter().any(|&count| count > Some(0)))
    {
        return None;
    }
    let slips = Slips {
        blank_counts,
        spacers,
        trimmed_ends,
        stray_symbol: false,
    };
    let mut author = Author::new(stream_rng(seed, 1), slips);
    let text = author.file(&puzzle);
    let found = read(&text);
    let is_right = match &found[..] {
        [Ok(found)] if *found == puzzle => true,
        [Ok(found)] => {
            let is_told = found.caveats() == [Caveat::BlankEdge(found.size())];
            // Such a file is a puzzle in its own right, or else `solve` says what is missing.
            let has_lost_ships = trimmed_ends && hides_ships_at_the_end(&puzzle, &solution);
            if has_lost_ships && (!solutions(found).is_empty() || totals_differ(found) || is_told) {
                return None;
            }
            // A line with nothing on it leaves no trace when it is trimmed away, and a hint
            // that a spacer moves does no harm if the solutions stay.
            let lacks_only_edges = without_blank_edges(found) == without_blank_edges(&puzzle)
                || cropped_solutions(found)
                    .is_some_and(|it| Some(it) == cropped_solutions(&puzzle));
            lacks_only_edges && (is_told || trimmed_ends) || solutions(found) == solutions(&puzzle)
        }
        errors => !errors.is_empty() && errors.iter().all(Result::is_err),
    };
    (!is_right && !author.is_other_puzzle)
        .then(|| format!("{}from\n{text}\nbut it is\n{puzzle}", shown(&found)))
}

fn with_stray_symbol(seed: u64, trimmed_ends: bool) -> String {
    let (puzzle, _) = random_puzzle(&mut stream_rng(seed, 0));
    let slips = Slips {
        stray_symbol: true,
        trimmed_ends,
        ..Slips::default()
    };
    Author::new(stream_rng(seed, 1), slips).file(&puzzle)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_clean_file_in_any_layout_is_its_puzzle(seed: u64) {
        let (puzzle, _) = random_puzzle(&mut stream_rng(seed, 0));
        let mut author = Author::new(stream_rng(seed, 1), Slips::default());
        let text = author.file(&puzzle);
        let found = read(&format!("{text}Source: the paper\n\n{text}"));
        let is_refused = |it: &Result<_, String>| it.as_ref().is_err_and(|it| it.contains("two ways"));
        let is_right = found == vec![Ok(puzzle.clone()); 2]
            || author.may_have_two_readings && found.iter().all(is_refused);
        prop_assert!(is_right, "{}from\n{}\nbut it is\n{}", shown(&found), text, puzzle);
    }

    #[test]
    fn a_file_with_slips_is_its_puzzle_or_gets_a_message(seed: u64, slips: [bool; 3]) {
        prop_assert_eq!(misreading(seed, slips), None);
    }

    #[test]
    fn the_fast_path_reads_as_the_grammar_does(seed: u64, columns_first: bool, edit: prop::sample::Index, new in "[0-2W?, \n]?") {
        let (puzzle, _) = random_puzzle(&mut stream_rng(seed, 0));
        let clean = puzzle.to_string();
        let mut edited = clean.chars().map(String::from).collect_vec();
        *edit.get_mut(&mut edited) = new;
        let no_grids = clean.split_inclusive('\n').take(3).join("").repeat(2);
        for text in [&clean, &edited.concat(), &no_grids] {
            let mut source = Source::new(text.as_bytes());
            let fast = read_plain(&mut source, columns_first);
            prop_assert!(fast.is_some() || *text != clean || columns_first);
            if let Some((fast, rows)) = fast {
                let slow = super::parse(&mut source, 0, Expected::puzzle(columns_first)).unwrap();
                prop_assert_eq!((Ok(fast), rows), (slow.puzzle(), slow.end()));
            }
        }
    }

    #[test]
    fn a_stray_symbol_is_never_dropped(seed: u64, trimmed_ends: bool) {
        let text = with_stray_symbol(seed, trimmed_ends);
        let found = read(&text);
        prop_assert!(found.iter().any(Result::is_err), "{}from\n{}", shown(&found), text);
    }

    #[test]
    fn a_players_grid_may_be_in_any_layout(seed: u64, is_solved: bool) {
        let (puzzle, solution) = random_puzzle(&mut stream_rng(seed, 0));
        let puzzle = if is_solved { puzzle.with_hints(|cell| solution[cell]) } else { puzzle };
        // A sheet with nothing on it is no grid.
        let puzzle = puzzle.clone().with_hints(|cell| if cell == Cell::new(1, 1) { solution[cell] } else { puzzle.hints()[cell] });
        let text = Author::new(stream_rng(seed, 1), Slips::default()).file(&puzzle);
        let mut reader = GridReader::new(text.as_bytes());
        let grid = reader.read(puzzle.size()).map_err(|it| it.to_string());
        prop_assert!(grid == Ok(Some(puzzle.hints().clone())), "{:?} from\n{}", grid.err(), text);
        prop_assert!(reader.expect_end().is_ok(), "{}", text);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_without_a_panic(
        seed: u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9SAx#.,;|:?\"é\t\n]{0,2}"), 1..6),
    ) {
        let (puzzle, _) = random_puzzle(&mut stream_rng(seed, 0));
        let text = Author::new(stream_rng(seed, 1), Slips::default()).file(&puzzle);
        let mut text = text.chars().map(String::from).collect_vec();
        edits.iter().for_each(|(at, new)| *at.get_mut(&mut text) = new.clone());
        let text = text.concat();
        prop_assert!(read(&text).len() <= text.lines().count());
        let grid = GridReader::new(text.as_bytes()).read(puzzle.size());
        prop_assert!(grid.iter().flatten().all(|it| it.size() == puzzle.size()));
    }
}

/// Each once showed a fault, beyond the cases that are run above.
#[test]
fn rare_files_keep_the_rule() {
    assert_eq!(misreading(1785913663696506720, [true, false, true]), None);
    assert_eq!(misreading(9806395815707389960, [true, false, false]), None);
    let text = with_stray_symbol(6846191613754982105, false);
    assert!(read(&text).iter().all(Result::is_err), "{text}");
}

#[test]
fn a_stray_symbol_is_nearly_always_named() {
    let is_named =
        |&seed: &u64| shown(&read(&with_stray_symbol(seed, false))).contains("is not a cell");
    let named = (0..500).filter(is_named).count();
    assert!(named > 450, "{named}");
}

fn shown(found: &[Result<Puzzle, String>]) -> String {
    let show = |it: &Result<Puzzle, String>| match it {
        Ok(puzzle) => puzzle.to_string(),
        Err(error) => format!("{error}\n"),
    };
    found.iter().map(show).collect()
}
