//! The service's answer as an HTTP response.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use battleship::service::Body;
use battleship::service::protocol::{ApiError, ErrorCode};

use crate::server::failures;

pub(super) fn respond(answer: Result<Body, ApiError>) -> Response {
    let typed = |name, text| {
        (
            [(header::CONTENT_TYPE, HeaderValue::from_static(name))],
            text,
        )
            .into_response()
    };
    match answer {
        Ok(Body::Json(text)) => typed("application/json", text),
        Ok(Body::Text(text)) => typed("text/plain; charset=utf-8", text),
        Ok(Body::Empty) => StatusCode::NO_CONTENT.into_response(),
        Err(error) => refuse(error),
    }
}

pub(super) fn refuse(mut error: ApiError) -> Response {
    let code = error.code;
    if code == ErrorCode::Failed {
        failures::report(format_args!("a request failed: {error}"));
        error.message = format!("the server failed, and nothing was changed: {error}");
    }
    let mut response = respond(Ok(Body::Json(
        serde_json::json!({ "error": error }).to_string(),
    )));
    *response.status_mut() = status_of(code);
    if matches!(code, ErrorCode::TooFast | ErrorCode::Full | ErrorCode::Busy) {
        let seconds = HeaderValue::from_static("1");
        response.headers_mut().insert(header::RETRY_AFTER, seconds);
    }
    response
}

fn status_of(code: ErrorCode) -> StatusCode {
    match code {
        ErrorCode::Malformed | ErrorCode::NoFleet => StatusCode::BAD_REQUEST,
        ErrorCode::NoSeat | ErrorCode::OldKey => StatusCode::UNAUTHORIZED,
        ErrorCode::Forbidden => StatusCode::FORBIDDEN,
        ErrorCode::NotFound => StatusCode::NOT_FOUND,
        ErrorCode::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        ErrorCode::TooSlow => StatusCode::REQUEST_TIMEOUT,
        ErrorCode::Conflict => StatusCode::CONFLICT,
        ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorCode::Illegal | ErrorCode::TooHard => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorCode::TooFast => StatusCode::TOO_MANY_REQUESTS,
        ErrorCode::Failed | ErrorCode::Unknown => StatusCode::INTERNAL_SERVER_ERROR,
        ErrorCode::Full | ErrorCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
    }
}
