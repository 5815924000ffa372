//! Watching the textbook methods at work.

use std::str::FromStr;

use axum::Json;
use axum::extract::State;
use battleship::ParseValueError;
use battleship::puzzle::Puzzle;
use battleship::solver::{Method, Solver};

use super::error::Reply;
use super::extract::{Body, Shared};
use super::puzzles::{budget, require_straight, unreadable};
use crate::bundled::{self, Bundled};
use crate::server::limits::{MAX_WATCHED_SHIPS, MAX_WATCHED_SIDE};
use crate::server::protocol::{
    ApiError, BundledPuzzle, BundledPuzzles, SearchRecording, WatchRequest,
};
use crate::server::recorder::record;

pub(super) async fn puzzles() -> Json<BundledPuzzles> {
    let listed = |file: Bundled| BundledPuzzle {
        name: file.name,
        puzzle: String::from_utf8_lossy(file.text).into_owned(),
    };
    Json(BundledPuzzles {
        puzzles: bundled::puzzles().map(listed).collect(),
    })
}

pub(super) async fn watch(
    State(server): Shared,
    Body(request): Body<WatchRequest>,
) -> Reply<SearchRecording> {
    let puzzle: Puzzle = request
        .puzzle
        .parse()
        .map_err(|error| unreadable("puzzle", &error))?;
    require_straight(&puzzle)?;
    let side = puzzle.size().height().max(puzzle.size().width());
    let ships: u64 = puzzle.fleet().iter().copied().map(u64::from).sum();
    if side > MAX_WATCHED_SIDE || ships > MAX_WATCHED_SHIPS {
        return Err(ApiError::illegal(format!(
            "a search can be watched on up to {MAX_WATCHED_SIDE} rows and columns, with up to \
             {MAX_WATCHED_SHIPS} ships; `battleship solve --trace` has no such limit"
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
    let work = move || record(&solver.budget(budget()), &puzzle.problem());
    let recording = server.pools.puzzles.run(work).await?;
    recording.map(Json).map_err(ApiError::failed)
}

fn setting<T>(name: &str, text: Option<&str>) -> Result<T, ApiError>
where
    T: Default + FromStr<Err = ParseValueError>,
{
    let parsed = text.map(str::parse).transpose();
    let value = parsed.map_err(|error| ApiError::malformed(format!("in the {name}, {error}")))?;
    Ok(value.unwrap_or_default())
}
