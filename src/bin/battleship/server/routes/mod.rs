//! The paths that the server answers: the page's and the service's.

mod api;
mod guard;
mod page;
mod response;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get};
use battleship::service::protocol::{ApiError, ErrorCode};

use super::state::Server;

/// The paths at which the page is served. It reads from the path which screen to show.
const SCREENS: [&str; 8] = [
    "/advice",
    "/",
    "/puzzle",
    "/solvers",
    "/history",
    "/player",
    "/games/{id}",
    "/join/{id}",
];

pub(super) fn router(server: Arc<Server>) -> Router {
    let mut router = Router::new();
    for path in SCREENS {
        router = router.route(path, get(page::index));
    }
    router
        .route("/assets/{*name}", get(page::asset))
        .route("/api/{*path}", any(api::answer))
        .fallback(page::unknown)
        .method_not_allowed_fallback(async || {
            response::refuse(ApiError::new(
                ErrorCode::WrongMethod,
                "this path doesn't take that method",
            ))
        })
        .layer(from_fn_with_state(Arc::clone(&server), guard::guard))
        .with_state(server)
}
