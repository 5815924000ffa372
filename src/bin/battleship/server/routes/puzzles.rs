//! Solitaire. The page keeps the puzzle and the marks, and sends both with each question.

use axum::Json;
use axum::extract::State;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::extract::Body;
use super::{Reply, Shared};
use crate::server::limits::{GENERATED_SIDES, SEARCH_TIME};
use crate::server::refusal::Refusal;
use crate::server::secret;
use battleship::Budget;
use battleship::board::{Grid, Size};
use battleship::puzzle::Progress;
use battleship::puzzle::{
    Alphabet, ExplainError, Format, GenerateError, Generator, Grade, GridReader, Mark, Puzzle,
    Solution, Uniqueness, Verdict,
};
use battleship::solver::Solver;
use battleship::text::ReadError;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    size: usize,
    grade: String,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    puzzle: String,
    grid: Option<Vec<String>>,
}

impl Question {
    fn read(&self) -> Result<(Puzzle, Grid<Mark>), Refusal> {
        let puzzle: Puzzle = self
            .puzzle
            .parse()
            .map_err(|error| unreadable("puzzle", &error))?;
        let text = self.grid.iter().flatten().join("\n");
        let grid = GridReader::new(text.as_bytes())
            .read(puzzle.size())
            .map_err(|error| unreadable("grid", &error))?;
        let grid = grid.unwrap_or_else(|| Grid::filled(puzzle.size(), Mark::Unknown));
        Ok((puzzle, grid))
    }
}

fn unreadable(what: &str, error: &ReadError) -> Refusal {
    let help = if let ReadError::Parse(error) = error {
        error.help()
    } else {
        None
    };
    Refusal::malformed(format!(
        "in the {what}, {error}{}",
        help.map(|help| format!("; {help}")).unwrap_or_default()
    ))
}

fn rows(grid: &Grid<Mark>) -> Value {
    Alphabet::Symbols.write(grid).lines().collect()
}

fn describe(puzzle: &Puzzle) -> Reply {
    puzzle.diagnose().map_err(|reason| no_solution(&reason))?;
    let texts = [Format::Boats, Format::Native]
        .into_iter()
        .filter_map(|format| format.write(puzzle).ok());
    Ok(Json(json!({
        "puzzle": texts.min_by_key(String::len).as_deref().map(str::trim_end),
        "rows": puzzle.rows(),
        "columns": puzzle.columns(),
        "fleet": puzzle.fleet(),
        "hints": rows(puzzle.hints()),
    })))
}

fn no_solution(reason: &dyn std::fmt::Display) -> Refusal {
    Refusal::illegal(format!("this puzzle has no solution: {reason}"))
}

/// For all the searches of one request together.
fn budget() -> Budget {
    Budget::default().timeout(SEARCH_TIME)
}

pub(super) async fn generate(State(server): Shared, Body(recipe): Body<Recipe>) -> Reply {
    let size = Size::new(recipe.size, recipe.size)
        .ok()
        .filter(|_| GENERATED_SIDES.contains(&recipe.size));
    let size = size.ok_or_else(|| {
        Refusal::malformed(format!(
            "the size is from {} to {}",
            GENERATED_SIDES.start(),
            GENERATED_SIDES.end()
        ))
    })?;
    let grade = Grade::ALL
        .iter()
        .find(|grade| grade.name().eq_ignore_ascii_case(&recipe.grade));
    let grade =
        *grade.ok_or_else(|| Refusal::malformed("the grade is easy, medium, hard or expert"))?;
    let seed = recipe.seed.map_or_else(secret::seed, Ok)?;
    let generate = move || match Generator::new(size)
        .grade(grade)
        .budget(budget())
        .generate(seed)
    {
        Ok(puzzle) => describe(&puzzle),
        Err(GenerateError::Limit(_)) => Err(Refusal::TooHard),
        Err(error) => Err(Refusal::illegal(error)),
    };
    server.lanes.puzzles.run(generate).await
}

pub(super) async fn read(Body(question): Body<Question>) -> Reply {
    describe(&question.read()?.0)
}

pub(super) async fn check(Body(question): Body<Question>) -> Reply {
    let (puzzle, grid) = question.read()?;
    let progress = Progress::of(&puzzle, &grid);
    let (row_tallies, column_tallies) = progress.lines.split_at(puzzle.size().height());
    Ok(Json(json!({
        "solved": progress.is_solved,
        "grid": rows(&progress.drawn),
        "rows": row_tallies,
        "columns": column_tallies,
        "ships": progress.ships,
        "clashes": progress.clashes,
    })))
}

pub(super) async fn hint(State(server): Shared, Body(question): Body<Question>) -> Reply {
    let (puzzle, grid) = question.read()?;
    server
        .lanes
        .puzzles
        .run(move || find_hint(&puzzle, &grid, &budget()))
        .await
}

fn find_hint(puzzle: &Puzzle, grid: &Grid<Mark>, budget: &Budget) -> Reply {
    let answer =
        |mistake: Value, step: Value| Ok(Json(json!({ "mistake": mistake, "step": step })));
    match puzzle.judge(grid, budget).map_err(Refusal::failed)? {
        Verdict::Solved => answer(Value::Null, Value::Null),
        Verdict::Wrong { reason, cell } => {
            answer(json!({ "text": reason, "cell": cell }), Value::Null)
        }
        Verdict::Unsolvable => Err(no_solution(&puzzle.why_unsolvable())),
        Verdict::RightSoFar { .. } => {
            answer(Value::Null, next_step(&puzzle.with_marks(grid), budget)?)
        }
        _ => Err(Refusal::TooHard),
    }
}

fn next_step(puzzle: &Puzzle, budget: &Budget) -> Result<Value, Refusal> {
    let solution = match puzzle.uniqueness(budget).map_err(Refusal::failed)? {
        Uniqueness::Unique(solution) => solution,
        Uniqueness::Ambiguous(_) => {
            let reason = "the puzzle has more than one solution, so no step is forced; guess, or ask for a solution";
            return Err(Refusal::illegal(reason));
        }
        Uniqueness::Unsolvable(_) => return Err(no_solution(&puzzle.why_unsolvable())),
        Uniqueness::Unknown => return Err(Refusal::TooHard),
    };
    match solution.hint(Solution::MAX_HINT_STEPS, budget) {
        Ok(hint) => Ok(json!(hint.steps.first())),
        Err(ExplainError::TimedOut) => Err(Refusal::TooHard),
        Err(ExplainError::TooLong) => Err(Refusal::illegal(
            "the next step is too hard to explain; ask for the solution",
        )),
        Err(error) => Err(Refusal::failed(error)),
    }
}

pub(super) async fn solve(State(server): Shared, Body(question): Body<Question>) -> Reply {
    let (puzzle, _) = question.read()?;
    let solve = move || match Solver::default()
        .budget(budget())
        .first(&puzzle.problem())
        .map_err(Refusal::failed)?
    {
        (Some(layout), _) => Ok(Json(json!({ "grid": rows(&puzzle.draw(&layout)) }))),
        (None, report) if report.is_unsolvable() => Err(no_solution(&puzzle.why_unsolvable())),
        (None, _) => Err(Refusal::TooHard),
    };
    server.lanes.puzzles.run(solve).await
}
