//! The page's files, which are built into the program.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use battleship::service::protocol::ApiError;

use super::response::refuse;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/bin/battleship/server/assets");

/// Every screen is the one page, which reads its own path.
pub(super) async fn index() -> Response {
    asset(Path("index.html".to_owned())).await
}

/// The page says that there is nothing here, or opens the link that a full stop has spoiled.
pub(super) async fn unknown() -> Response {
    (StatusCode::NOT_FOUND, index().await).into_response()
}

pub(super) async fn asset(Path(name): Path<String>) -> Response {
    let (Some(file), Some(content_type)) = (ASSETS.get_file(&name), content_type(&name)) else {
        return refuse(ApiError::not_found("file"));
    };
    ([(header::CONTENT_TYPE, content_type)], file.contents()).into_response()
}

fn content_type(name: &str) -> Option<&'static str> {
    let (_, extension) = name.rsplit_once('.')?;
    match extension {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
