//! The conflicts of min-conflicts, move by move, in a few runs on one puzzle.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::Page;
use crate::cli::printing::exit::Outcome;
use crate::cli::printing::plot::{Axis, Plot, Series};
use crate::cli::puzzles::compare::cases::Case;
use crate::cli::puzzles::compare::contest::{Contest, Row};
use crate::cli::puzzles::compare::plots::HEADROOM;
use crate::words::counted;
use battleship::csp::Event;
use battleship::solver::{Method, Moment};

/// More moves than this make a smear.
const MAX_MOVES: f64 = 300.0;
/// For a method with one row. Several rows get a run each.
const RUNS: u64 = 3;

/// Adds nothing if no row is of min-conflicts.
pub(super) fn add_section(page: &mut Page, contest: &Contest) -> Outcome<()> {
    let is_local = |row: &&Row| row.contestant.method == Method::MinConflicts;
    let rows = contest.rows.iter().filter(is_local).collect_vec();
    let Some(case) = rows.first().map(|row| typical_case(contest, row)) else {
        return Ok(());
    };
    let runs = if rows.len() == 1 { RUNS } else { 1 };
    let mut series = Vec::new();
    for (row, run) in rows.into_iter().cartesian_product(0..runs) {
        series.push(conflicts(
            row,
            case,
            contest.task.seeds[0].wrapping_add(run),
        )?);
    }
    let points = || series.iter().flat_map(|it| &it.points);
    let moves = points().map(|it| it.0).fold(1.0, f64::max);
    let most = points().map(|it| it.1).fold(1.0, f64::max);
    page.heading("Min-conflicts: conflicts against steps");
    page.paragraph(&format!("These runs are on {}.", case.name));
    page.list(&series.iter().filter_map(outcome).collect_vec());
    let plot = Plot {
        title: "Conflicts against steps",
        x: Axis::counting("moves", 0.0..moves * HEADROOM),
        y: Axis::counting("conflicts", 0.0..most * HEADROOM),
        has_dots: false,
        series,
    };
    page.figure(
        &plot.svg(),
        "The first moves of each run, which is solved once it reaches no conflicts. A line \
         may rise at a random move, and jumps at a restart.",
    );
    Ok(())
}

/// Of the smallest puzzles, the one on which `row` made the median number of moves.
fn typical_case<'a>(contest: &Contest<'a>, row: &Row) -> &'a Case {
    let area = |&case: &usize| contest.cases[case].problem.size().area();
    let mut smallest = contest.all_cases().into_iter().min_set_by_key(area);
    smallest.sort_by_key(|&case| row.runs[case][0].counters.nodes);
    contest.cases[smallest[smallest.len() / 2]]
}

fn conflicts(row: &Row, case: &Case, seed: u64) -> Outcome<Series> {
    let mut points = Vec::new();
    let watch = |moment: &Moment| {
        let moves = moment.state.counters().nodes as f64;
        if let Event::Start { conflicts, .. } | Event::Move { conflicts, .. } = moment.event {
            points.push((moves, conflicts as f64));
        }
        if moves >= MAX_MOVES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let solver = row.contestant.solver(seed);
    solver.observe(&case.problem, |_| ControlFlow::Break(()), watch)?;
    Ok(Series {
        label: format!("{}, seed {seed}", row.label()),
        family: "",
        points,
    })
}

fn outcome(series: &Series) -> Option<String> {
    let start = counted(series.points.first()?.1 as usize, "conflict");
    let &(moves, last) = series.points.last()?;
    let moves = counted(moves as usize, "move");
    let fewest = series.points.iter().map(|it| it.1).fold(last, f64::min);
    let end = if fewest == 0.0 {
        format!("reaches a solution in {moves}")
    } else {
        format!("gets no lower than {fewest} in its first {moves}")
    };
    Some(format!("{}: starts with {start}, and {end}.", series.label))
}
