//! Watching the textbook methods at work.

use std::str::FromStr;

use crate::ParseValueError;
use crate::puzzle::Puzzle;
use crate::solver::{Method, Solver};

use super::Reply;
use super::puzzles::unreadable;
use super::recorder::record;
use crate::puzzle::bundled::{self, Bundled};
use crate::service::exchange::{Answer, JobKind, Request};
use crate::service::limits::{MAX_WATCHED_SHIPS, MAX_WATCHED_SIDE};
use crate::service::protocol::{ApiError, BundledPuzzle, BundledPuzzles, WatchRequest};

pub(super) fn puzzles() -> Answer {
    let listed = |file: Bundled| BundledPuzzle {
        name: file.name,
        puzzle: String::from_utf8_lossy(file.text).into_owned(),
    };
    Answer::json(&BundledPuzzles {
        puzzles: bundled::puzzles().map(listed).collect(),
    })
}

pub(super) fn watch(request: &Request) -> Reply {
    let request: WatchRequest = request.json()?;
    let puzzle: Puzzle = request
        .puzzle
        .parse()
        .map_err(|error| unreadable("puzzle", &error))?;
    let refusal = |error| {
        ApiError::malformed(format!(
            "{error}; on the command line, `battleship compare` takes any shapes"
        ))
    };
    puzzle.straight().map_err(refusal)?;
    let side = puzzle.size().height().max(puzzle.size().width());
    let ships: u64 = puzzle.fleet().iter().copied().map(u64::from).sum();
    if side > MAX_WATCHED_SIDE || ships > MAX_WATCHED_SHIPS {
        return Err(ApiError::illegal(format!(
            "a search can be watched on up to {MAX_WATCHED_SIDE} rows and columns, with up to \
             {MAX_WATCHED_SHIPS} ships; on the command line, `battleship solve --trace` has no limit"
        )));
    }
    let method: Method = setting("method", Some(&request.method))?;
    if !method.takes_settings() && method != Method::MinConflicts {
        let reason = "the method is backtracking, forward-checking, ac3 or min-conflicts";
        return Err(ApiError::malformed(reason));
    }
    let mut solver = Solver::new(method)
        .encoding(setting("model", request.model.as_deref())?)
        .heuristics(setting("heuristics", request.heuristics.as_deref())?)
        .seed(request.seed.unwrap_or_default());
    match request.noise {
        Some(chance @ 0.0..=1.0) => solver = solver.noise(chance),
        Some(_) => return Err(ApiError::malformed("the noise is a chance from 0 to 1")),
        None => {}
    }
    Ok(Answer::slow(JobKind::Puzzle, move |budget| {
        record(&solver.budget(budget.clone()), &puzzle.problem()).map_err(ApiError::failed)
    }))
}

fn setting<T>(name: &str, text: Option<&str>) -> Result<T, ApiError>
where
    T: Default + FromStr<Err = ParseValueError>,
{
    let parsed = text.map(str::parse).transpose();
    let value = parsed.map_err(|error| ApiError::malformed(format!("in the {name}, {error}")))?;
    Ok(value.unwrap_or_default())
}
