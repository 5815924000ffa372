//! The paths that the server answers. `docs/api.md` describes them.

mod advice;
mod extract;
mod games;
mod lobby;
mod planning;
mod puzzles;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};

use super::refusal::Refusal;
use super::{Server, guard, page};

type Shared = State<Arc<Server>>;
type Reply<T = serde_json::Value> = Result<Json<T>, Refusal>;

pub(super) fn router(server: Arc<Server>) -> Router {
    let for_anyone = Router::new()
        .route("/api/rules", get(lobby::rules))
        .route("/api/waiting", get(lobby::waiting))
        .route("/api/history", post(lobby::history))
        .route("/api/games", post(lobby::create))
        .route(
            "/api/games/{id}/seats",
            get(lobby::invitation).post(lobby::join),
        )
        .route("/api/puzzles/generate", post(puzzles::generate))
        .route("/api/puzzles/read", post(puzzles::read))
        .route("/api/puzzles/check", post(puzzles::check))
        .route("/api/puzzles/hint", post(puzzles::hint))
        .route("/api/puzzles/solve", post(puzzles::solve))
        .route_layer(from_fn_with_state(Arc::clone(&server), charge_address));
    // These are charged to the seat, once it is known.
    let for_a_seat = Router::new()
        .route("/api/games/{id}", get(games::fetch))
        .route("/api/games/{id}/actions", post(games::act))
        .route("/api/games/{id}/rematch", post(games::rematch))
        .route("/api/games/{id}/record", get(games::record))
        .route("/api/games/{id}/plan", post(planning::plan))
        .route("/api/games/{id}/berths", get(planning::berths))
        .route("/api/games/{id}/heat", get(advice::heat))
        .route("/api/games/{id}/review", get(advice::review));
    let screens = ["/", "/puzzle", "/history", "/games/{id}", "/join/{id}"].into_iter();
    screens
        .fold(for_anyone.merge(for_a_seat), |router, path| {
            router.route(path, get(page::index))
        })
        .route("/assets/{*name}", get(page::asset))
        .fallback(async || Refusal::NotFound("path"))
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .layer(from_fn_with_state(Arc::clone(&server), guard::guard))
        .with_state(server)
}

async fn charge_address(
    State(server): Shared,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (parts, body) = request.into_parts();
    server.throttle.charge(&extract::address(&server, &parts))?;
    Ok(next.run(Request::from_parts(parts, body)).await)
}
