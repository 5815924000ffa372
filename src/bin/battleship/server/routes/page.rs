//! The page's files, which are built into the program.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::refusal::Refusal;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/bin/battleship/server/assets");

const TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// Every screen is the one page, which reads its own path.
pub(super) async fn index() -> Result<Response, Refusal> {
    asset(Path("index.html".to_owned())).await
}

pub(super) async fn asset(Path(name): Path<String>) -> Result<Response, Refusal> {
    let found = ASSETS
        .get_file(&name)
        .zip(TYPES.iter().find(|(ending, _)| name.ends_with(ending)));
    let (file, &(_, kind)) = found.ok_or(Refusal::NotFound("file"))?;
    Ok(([(header::CONTENT_TYPE, kind)], file.contents()).into_response())
}
