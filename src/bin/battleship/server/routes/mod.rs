//! The paths that the server answers. `docs/api.md` describes them.

mod advice;
mod catalogue;
mod error;
mod examination;
mod extract;
mod games;
mod guard;
mod lobby;
mod page;
mod planning;
mod puzzles;
mod solvers;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};

use super::protocol::{ApiError, ErrorCode};
use super::state::Server;

/// The paths at which the page is served. It reads from the path which screen to show.
const SCREENS: [&str; 7] = [
    "/advice",
    "/",
    "/puzzle",
    "/solvers",
    "/history",
    "/games/{id}",
    "/join/{id}",
];

pub(super) fn router(server: Arc<Server>) -> Router {
    let charge_address = from_fn_with_state(Arc::clone(&server), extract::charge_address);
    let for_anyone = Router::new()
        .route("/api/rules", get(catalogue::rules))
        .route("/api/waiting", get(lobby::waiting))
        .route("/api/history", post(lobby::history))
        .route("/api/games", post(lobby::create))
        .route("/api/games/{id}/seats", get(lobby::invitation))
        .route("/api/games/{id}/seats", post(lobby::join))
        .route("/api/advice", post(advice::elsewhere))
        .route("/api/puzzles/generate", post(puzzles::generate))
        .route("/api/puzzles/read", post(puzzles::read))
        .route("/api/puzzles/examine", post(examination::examine))
        .route("/api/puzzles/check", post(puzzles::check))
        .route("/api/puzzles/hint", post(puzzles::hint))
        .route("/api/puzzles/solve", post(puzzles::solve))
        .route("/api/solvers/puzzles", get(solvers::puzzles))
        .route("/api/solvers/watch", post(solvers::watch))
        .route_layer(charge_address);
    // These are charged to the seat, once it is known.
    let for_a_seat = Router::new()
        .route("/api/games/{id}", get(games::fetch))
        .route("/api/games/{id}/actions", post(games::act))
        .route("/api/games/{id}/rematch", post(games::rematch))
        .route("/api/games/{id}/leave", post(games::leave))
        .route("/api/games/{id}/record", get(games::record))
        .route("/api/games/{id}/plan", post(planning::plan))
        .route("/api/games/{id}/berths", get(planning::illegal_moves))
        .route("/api/games/{id}/heat", get(advice::heat))
        .route("/api/games/{id}/review", get(advice::review));

    let mut router = for_anyone.merge(for_a_seat);
    for path in SCREENS {
        router = router.route(path, get(page::index));
    }
    router
        .route("/assets/{*name}", get(page::asset))
        .fallback(async || ApiError::not_found("path"))
        .method_not_allowed_fallback(async || {
            ApiError::new(ErrorCode::WrongMethod, "this path doesn't take that method")
        })
        .layer(from_fn_with_state(Arc::clone(&server), guard::guard))
        .with_state(server)
}
