//! The puzzles that a table may be, and the one that its author can have meant.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::axis::Placing;
use super::lists::{Fleet, Notation, can_add_up};
use super::outline::Outline;
use super::table::Board;
use crate::Budget;
use crate::board::{Cell, Size};
use crate::model::{Layout, Ship};
use crate::order::InOrder;
use crate::puzzle::formats::fields::counts_or;
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::vocabulary::read_cell;
use crate::puzzle::givens::{fleet_cells, total};
use crate::puzzle::{Alphabet, Caveat, Mark, Puzzle};
use crate::solver::{Ending, Solver};
use crate::text::ParseError;

/// What a search of so much work can't tell stays in doubt, and so do boards with more solutions.
const MAX_WORK: u64 = 200_000;
const MAX_SOLUTIONS: u64 = 200;
const MAX_READINGS: usize = 12;

pub(super) struct Reading {
    pub puzzle: Puzzle,
    pub notation: Notation,
    pub is_whole: bool,
    pub is_full: bool,
    pub is_plain: bool,
    is_rival: bool,
    corner: Option<u32>,
}

/// Each reading whose totals agree, or else each of the least size with the usual fleet; and
/// whether they agree. There is at least one. A player's grid agrees if it has its puzzle's size.
pub(super) fn readings(
    outline: &Outline,
    board: &Board,
    fleets: &[Fleet],
) -> Result<(Vec<Reading>, bool), ParseError> {
    let placings = || board.rows.iter().cartesian_product(&board.columns);
    let is_grown = |&(rows, columns): &(&Placing, &Placing)| rows.is_grown || columns.is_grown;
    let mut found = Vec::new();
    for fleet in fleets {
        let cells = fleet.cells();
        // An empty line at an edge is the board's only if the counts leave ship cells for it.
        let adds_up = |lines: &Placing, across: &Placing| {
            can_add_up(&lines.counts, across.counts.len(), cells)
                && !(lines.is_grown && total(&lines.counts) == cells)
        };
        let agreeing = placings().filter(|&(rows, columns)| match outline.expected.size {
            Some(size) => {
                [rows.counts.len(), columns.counts.len()] == [size.height(), size.width()]
            }
            None => cells > 0 && adds_up(rows, columns) && adds_up(columns, rows),
        });
        let has_rival = !found.is_empty() && fleet.notation == Notation::Lengths;
        let read = |placings| reading(outline, board, placings, fleet);
        for mut reading in agreeing.clone().filter_map(read) {
            // Lengths that add up only beside a missing count say little against counts that do.
            reading.is_plain &= !(has_rival && lacks_count(&reading.puzzle));
            found.push(reading);
        }
        if fleet.notation == Notation::Counts && !agreeing.clone().all(|it| is_grown(&it)) {
            break;
        }
    }
    let agrees = !found.is_empty();
    if let Some(size) = outline.expected.size.filter(|_| !agrees) {
        let error = outline.body[0].error(format!("this grid is not {size}, as its puzzle is"));
        let help = "write a cell for each of the puzzle's, with `0` if it isn't filled";
        return Err(error.with_help(help));
    }
    if !agrees {
        let least = placings().filter(|it| !is_grown(it));
        found.extend(least.filter_map(|it| reading(outline, board, it, &fleets[0])));
    }
    let stops_short = found.iter().any(|it| !it.is_whole);
    let has_one_size = found.iter().map(|it| it.puzzle.size()).all_equal();
    let may_grow = !agrees
        || !has_one_size
        || placings().any(|it| is_grown(&it) && (it.0.is_whole || stops_short));
    for Reading { puzzle, .. } in &mut found {
        if outline.is_sheet() && !board.is_full && (may_grow || lacks_count(puzzle)) {
            puzzle.caveats.push(Caveat::BlankEdge(puzzle.size()));
        }
    }
    if found.is_empty() {
        let message = format!("a board is from 1x1 to {0}x{0}", Size::MAX);
        return Err(outline.first.error(message));
    }
    Ok((found, agrees))
}

pub(super) fn lacks_count(puzzle: &Puzzle) -> bool {
    puzzle.givens.lines().any(|(_, count)| count.is_none())
}

fn reading(
    outline: &Outline,
    board: &Board,
    (rows, columns): (&Placing, &Placing),
    fleet: &Fleet,
) -> Option<Reading> {
    // A player's copy of the counts says nothing about their marks.
    let counts = |lines: &Placing| match outline.expected.size {
        Some(_) => vec![None; lines.counts.len()],
        None => lines.counts.clone(),
    };
    let mut puzzle = Puzzle::new(counts(rows), counts(columns), fleet.straight.clone()).ok()?;
    puzzle.givens.bent.clone_from(&fleet.bent);
    for hint in &board.hints {
        let cell = Cell::new(rows.lines[hint.row] as u8, columns.lines[hint.place] as u8);
        puzzle.givens.hints[cell] = hint.mark;
        if let Some(corner) = outline.expected.corner(hint.character) {
            puzzle.givens.bent.corners.push((cell, corner));
        } else if let Some((_, Alphabet::Letters)) = read_cell(hint.character) {
            puzzle.alphabet = Alphabet::Letters;
        }
    }
    Some(Reading {
        puzzle,
        notation: fleet.notation,
        is_whole: rows.is_whole,
        is_full: board.is_full,
        is_plain: rows.is_plain && columns.is_plain,
        is_rival: rows.is_plain && columns.is_rival && !columns.is_plain,
        corner: board.corner,
    })
}

/// Fails if a frame's corner has a number that nothing in the puzzle adds up to.
fn check_corner(reading: &Reading, outline: &Outline) -> Result<(), ParseError> {
    let (Some(corner), Some(columns)) = (reading.corner, &outline.columns) else {
        return Ok(());
    };
    let puzzle = &reading.puzzle;
    let cells = fleet_cells(puzzle.fleet(), &puzzle.givens.bent);
    let totals = [cells, total(puzzle.rows()), total(puzzle.columns())];
    if outline.expected.is_answer() || totals.contains(&corner.into()) {
        return Ok(());
    }
    let message = format!("the total in the corner is {corner}, but the fleet has {cells} cells");
    let error = columns.row.error(message);
    Err(error.with_help("correct it, or leave the corner empty"))
}

/// Takes the one plain reading that has solutions, or with none plain, the one as written. If it
/// has no solution and another has, or if a rival has other solutions, the error shows both.
pub(super) fn settle(readings: &[Reading], outline: &Outline) -> Result<Puzzle, ParseError> {
    let mut distinct: Vec<&Reading> = Vec::new();
    let plainest_first = |it: &&Reading| (!it.is_plain, it.puzzle.size().area());
    for reading in readings.iter().in_order_by_key(plainest_first) {
        if distinct.len() < MAX_READINGS && distinct.iter().all(|it| it.puzzle != reading.puzzle) {
            distinct.push(reading);
        }
    }
    check_corner(distinct[0], outline)?;
    let row = outline.body.first().unwrap_or(&outline.first);
    let doubt =
        |one: &Reading, other: &Reading| Err(two_readings(row, [&one.puzzle, &other.puzzle]));
    let plain = distinct.partition_point(|it| it.is_plain);
    // A player's marks may be wrong, so solutions tell nothing about them.
    let is_answer = outline.expected.is_answer();
    if distinct.len() == 1 || is_answer && plain == 1 {
        return Ok(distinct[0].puzzle.clone());
    } else if is_answer {
        return doubt(distinct[0], distinct[1]);
    }
    let plainest = if plain == 0 { distinct.len() } else { plain };
    let solved = (0..).zip(distinct.iter().map(|it| cropped_solutions(&it.puzzle)));
    let mut solvable = solved.filter(|(_, found)| found.as_ref().is_none_or(|it| !it.is_empty()));
    let Some((first, known)) = solvable.next() else {
        // Nothing shows which of the plainest is meant.
        let rivals = &distinct[..plainest];
        let clues = without_blank_edges(&distinct[0].puzzle);
        let differs = |it: &&&Reading| without_blank_edges(&it.puzzle) != clues;
        return match rivals.iter().find(differs) {
            Some(other) => doubt(distinct[0], other),
            None => Ok(distinct[0].puzzle.clone()),
        };
    };
    if first >= plain.max(1) {
        return doubt(distinct[0], distinct[first]);
    }
    let mut rivals = solvable.filter(|(index, found)| {
        let is_unique = found.as_ref().is_some_and(|it| it.len() == 1);
        *index < plainest || distinct[*index].is_rival && is_unique
    });
    match rivals.find(|(_, found)| known.is_none() || *found != known) {
        Some((other, _)) => doubt(distinct[first], distinct[other]),
        None => Ok(distinct[first].puzzle.clone()),
    }
}

/// The counts from the first that is given to the last, and the hints as they lie among those.
pub(super) fn without_blank_edges(puzzle: &Puzzle) -> impl PartialEq + use<> {
    let given = |counts: &[Option<u32>]| {
        let first = counts.iter().position(Option::is_some).unwrap_or(0);
        let last = counts.iter().rposition(Option::is_some);
        let end = last.map_or(0, |it| it + 1);
        (first as i32, counts[first..end].to_vec())
    };
    let [(top, rows), (left, columns)] = [puzzle.rows(), puzzle.columns()].map(given);
    let moved =
        |(cell, mark): (Cell, Mark)| (i32::from(cell.row) - top, i32::from(cell.col) - left, mark);
    let hints = puzzle.givens.hinted_cells().map(moved).collect_vec();
    (rows, columns, hints, puzzle.fleet().to_vec())
}

/// Each solution without the water at its top and left. `None` if they take too long to find.
pub(super) fn cropped_solutions(puzzle: &Puzzle) -> Option<BTreeSet<Layout>> {
    let solver = Solver::default()
        .budget(Budget::default().work(MAX_WORK))
        .limit(MAX_SOLUTIONS);
    let (layouts, report) = solver.all(&puzzle.problem()).ok()?;
    let cropped = |layout: &Layout| {
        let corners = layout.ships().iter().map(|ship| ship.placement.corner);
        let top = corners.clone().map(|it| it.row).min().unwrap_or(0);
        let left = corners.map(|it| it.col).min().unwrap_or(0);
        let moved = |mut ship: Ship| {
            ship.placement.corner.row -= top;
            ship.placement.corner.col -= left;
            ship
        };
        layout.ships().iter().copied().map(moved).collect()
    };
    (report.ending == Ending::Exhausted).then(|| layouts.iter().map(cropped).collect())
}

/// Shows both by what differs between them.
fn two_readings(row: &Row, puzzles: [&Puzzle; 2]) -> ParseError {
    let lists = |puzzle: &Puzzle| {
        let [rows, columns] = [puzzle.rows(), puzzle.columns()].map(|it| counts_or(it, "?", " "));
        [
            format!("the rows `{rows}`"),
            format!("the columns `{columns}`"),
            format!("the fleet `{}`", puzzle.fleet().iter().join(" ")),
        ]
    };
    let describe = |puzzle: &Puzzle, other: &Puzzle| {
        let own_lists = (lists(puzzle).into_iter()).filter(|list| !lists(other).contains(list));
        let is_own = |&(cell, mark): &(_, Mark)| other.hints().get(cell) != Some(&mark);
        let own_hint = puzzle.givens.hinted_cells().find(is_own);
        let mut differences = own_lists.chain(own_hint.map(|(cell, mark)| mark.at(cell)));
        format!("{} with {}", puzzle.size(), differences.join(" and "))
    };
    let [one, other] = puzzles;
    let help = if one.fleet() != other.fleet() {
        "write the fleet as the number of ships of each length from 1, with `0` after the last"
    } else if (one.rows(), one.columns()) != (other.rows(), other.columns()) {
        "write `?` for each count that isn't given, and remove the empty lines that aren't the board's"
    } else {
        "write `0` in the first and the last cell of the grid, unless they hold hints"
    };
    let [one, other] = [describe(one, other), describe(other, one)];
    let message = format!("this can be read in two ways: as {one}, or as {other}");
    row.error(message).with_help(help)
}
