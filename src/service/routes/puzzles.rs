//! Solitaire. The page keeps the puzzle and the marks, and sends both with each request.

use crate::Budget;
use crate::board::{Grid, Size};
use crate::model::ShipType;
use crate::puzzle::{
    Alphabet, Deduction, ExplainError, Fleet, Format, GenerateError, Generator, GridReader,
    Impossible, Mark, Progress, Puzzle, Reader, Solution, Uniqueness, Verdict, picture,
};
use crate::solver::Solver;
use crate::text::ReadError;
use itertools::Itertools;

use super::Reply;
use crate::service::call::Call;
use crate::service::exchange::{Answer, JobKind, Request};
use crate::service::limits::{GENERATED_SIDES, SEARCH_TIME};
use crate::service::protocol::{
    ApiError, BentShips, CheckAnswer, ErrorCode, GenerateRequest, HintAnswer, Mistake, PuzzleClues,
    PuzzleRequest, SolveAnswer,
};

pub(super) fn generate(call: &mut Call, request: &Request) -> Reply {
    let request: GenerateRequest = request.json()?;
    let size = square(request.size)?;
    let Ok(grade) = request.grade.parse() else {
        let reason = "the grade is easy, medium, hard or expert";
        return Err(ApiError::malformed(reason));
    };
    let seed = request.seed.unwrap_or_else(|| call.service.secrets.seed());
    let mut generator = Generator::new(size).grade(grade);
    if let Some(fleet) = request.fleet {
        generator = generator.fleet(fleet.parse::<Fleet>().map_err(ApiError::malformed)?);
    }
    Ok(Answer::slow(JobKind::Puzzle, move |budget| match generator
        .clone()
        .budget(budget.clone())
        .generate(seed)
    {
        Ok(puzzle) => clues(&puzzle),
        Err(GenerateError::Limit(_)) => Err(too_hard()),
        Err(error @ (GenerateError::Grade(_) | GenerateError::Crowded)) => {
            Err(ApiError::illegal(format!("{error}; try a larger board")))
        }
        Err(error) => Err(ApiError::illegal(error)),
    }))
}

pub(super) fn read(request: &Request) -> Reply {
    let (puzzle, _) = parse(request)?;
    Ok(Answer::json(&clues(&puzzle)?))
}

pub(super) fn check(request: &Request) -> Reply {
    let (puzzle, grid) = parse(request)?;
    let progress = Progress::of(&puzzle, &grid);
    let (rows, columns) = progress.lines.split_at(puzzle.size().height());
    Ok(Answer::json(&CheckAnswer {
        solved: progress.is_solved,
        grid: write_rows(&progress.drawn),
        rows: rows.to_vec(),
        columns: columns.to_vec(),
        ships: progress.ships,
        bent_ships: progress.bent_ships,
        clashes: progress.clashes,
    }))
}

pub(super) fn hint(request: &Request) -> Reply {
    let (puzzle, grid) = parse(request)?;
    Ok(Answer::slow(JobKind::Puzzle, move |budget| {
        find_hint(&puzzle, &grid, budget)
    }))
}

pub(super) fn solve(request: &Request) -> Reply {
    let (puzzle, _) = parse(request)?;
    Ok(Answer::slow(JobKind::Puzzle, move |budget| {
        find_solution(&puzzle, &Solver::default().budget(budget.clone()))
    }))
}

fn square(side: usize) -> Result<Size, ApiError> {
    match Size::new(side, side) {
        Ok(size) if GENERATED_SIDES.contains(&side) => Ok(size),
        _ => {
            let (min, max) = GENERATED_SIDES.into_inner();
            let reason = format!("the size is from {min} to {max}");
            Err(ApiError::malformed(reason))
        }
    }
}

/// The puzzle and the player's marks.
pub(super) fn parse(request: &Request) -> Result<(Puzzle, Grid<Mark>), ApiError> {
    let request: PuzzleRequest = request.json()?;
    let reader = Reader::new(request.puzzle.as_bytes()).fleet(request.fleet.clone());
    let puzzle = reader.only().map_err(|error| match error {
        ReadError::Parse(error) if error.wants_fleet() => {
            ApiError::new(ErrorCode::NoFleet, error.message())
        }
        _ => unreadable("puzzle", &error),
    })?;
    let text = request.grid.iter().flatten().join("\n");
    let grid = GridReader::new(text.as_bytes())
        .read_for(&puzzle)
        .map_err(|error| unreadable("grid", &error))?
        .unwrap_or_else(|| Grid::filled(puzzle.size(), Mark::Unknown));
    Ok((puzzle, grid))
}

fn write_rows(grid: &Grid<Mark>) -> Vec<String> {
    let text = Alphabet::Symbols.write(grid);
    text.lines().map(str::to_owned).collect()
}

/// The page puts it in its URL, so the shorter the better.
pub(super) fn shortest_text(puzzle: &Puzzle) -> Result<String, ApiError> {
    let native = Format::Native.write(puzzle).map_err(ApiError::illegal)?;
    let shortest = match Format::Boats.write(puzzle) {
        Ok(boats) if boats.len() <= native.len() => boats,
        _ => native,
    };
    Ok(shortest.trim_end().to_owned())
}

fn clues(puzzle: &Puzzle) -> Result<PuzzleClues, ApiError> {
    puzzle.diagnose().map_err(no_solution)?;
    let bent = |ships: &ShipType| BentShips {
        shape: picture(&ships.shape),
        count: ships.count,
    };
    Ok(PuzzleClues {
        bent_ships: puzzle.bent_ships().iter().map(bent).collect(),
        puzzle: shortest_text(puzzle)?,
        rows: puzzle.rows().to_vec(),
        columns: puzzle.columns().to_vec(),
        fleet: puzzle.fleet().to_vec(),
        hints: puzzle
            .hint_symbols()
            .rows()
            .map(String::from_iter)
            .collect(),
    })
}

fn find_hint(puzzle: &Puzzle, grid: &Grid<Mark>, budget: &Budget) -> Result<HintAnswer, ApiError> {
    let mut answer = HintAnswer::default();
    match puzzle.judge(grid, budget).map_err(ApiError::failed)? {
        Verdict::Solved => {}
        Verdict::Wrong { reason, cell } => answer.mistake = Some(Mistake { text: reason, cell }),
        Verdict::RightSoFar { .. } => answer.step = next_step(&puzzle.with_marks(grid), budget)?,
        Verdict::Unsolvable => return Err(no_solution(puzzle.why_unsolvable())),
        _ => return Err(too_hard()),
    }
    Ok(answer)
}

fn next_step(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Deduction>, ApiError> {
    let step = match puzzle.uniqueness(budget).map_err(ApiError::failed)? {
        Uniqueness::Unique(solution) => {
            let hint = solution.hint(Solution::MAX_HINT_STEPS, budget);
            hint.map(|hint| hint.steps.into_iter().next())
        }
        Uniqueness::Ambiguous(mut ambiguity) => ambiguity.hint(Solution::MAX_HINT_STEPS, budget),
        Uniqueness::Unsolvable(_) => return Err(no_solution(puzzle.why_unsolvable())),
        Uniqueness::Unknown => return Err(too_hard()),
    };
    let has_blanks = puzzle
        .hints()
        .iter()
        .any(|(_, &mark)| mark == Mark::Unknown);
    match step {
        Ok(None) if has_blanks => Err(ApiError::illegal(
            "the puzzle has more than one solution, and every blank cell is ship in one and water \
             in another, so no step is forced; choose for yourself",
        )),
        Ok(step) => Ok(step),
        Err(ExplainError::Limit(_)) => Err(too_hard()),
        Err(ExplainError::TooLong) => Err(ApiError::illegal(
            "the next step is too hard to explain; ask for the solution",
        )),
        Err(error @ ExplainError::ShipTooLarge(_)) => Err(ApiError::illegal(error)),
        Err(error) => Err(ApiError::failed(error)),
    }
}

fn find_solution(puzzle: &Puzzle, solver: &Solver) -> Result<SolveAnswer, ApiError> {
    let (layout, report) = solver.first(&puzzle.problem()).map_err(ApiError::failed)?;
    match layout {
        Some(layout) => Ok(SolveAnswer {
            grid: write_rows(&puzzle.draw(&layout)),
        }),
        None if report.is_unsolvable() => Err(no_solution(puzzle.why_unsolvable())),
        None => Err(too_hard()),
    }
}

pub(super) fn unreadable(part: &str, error: &ReadError) -> ApiError {
    let mut reason = format!("in the {part}, {error}");
    if let ReadError::Parse(error) = error
        && let Some(help) = error.help()
    {
        reason = format!("{reason}; {help}");
    }
    ApiError::malformed(reason)
}

fn no_solution(reason: Impossible) -> ApiError {
    ApiError::illegal(format!("this puzzle has no solution: {reason}"))
}

fn too_hard() -> ApiError {
    let seconds = SEARCH_TIME.as_secs();
    let reason =
        format!("the solver gave up after {seconds} seconds; the command line has no such limit");
    ApiError::new(ErrorCode::TooHard, reason)
}

#[cfg(test)]
mod tests {
    use crate::solver::Method;

    use super::*;

    #[test]
    fn a_search_that_is_cut_off_is_too_hard_and_not_unsolvable() {
        let text = "101\n101\n2\n000\n000\n000";
        let puzzle = Reader::new(text.as_bytes()).only().unwrap();
        let code = |budget| {
            let solver = Solver::new(Method::Backtracking).budget(budget);
            find_solution(&puzzle, &solver).err().map(|it| it.code)
        };
        assert_eq!(code(Budget::default()), None);
        // Each of the two ships takes a node.
        assert_eq!(code(Budget::default().work(1)), Some(ErrorCode::TooHard));
    }
}
