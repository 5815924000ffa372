//! Keeps other sites out: checks `Host` and `Origin`, and tells browsers to load nothing from
//! elsewhere.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use super::api::Shared;
use super::response::refuse;
use crate::server::settings::Settings;
use battleship::service::protocol::ApiError;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
         object-src 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn guard(State(server): Shared, request: Request, next: Next) -> Response {
    let mut response = match check(&server.settings, request.headers()) {
        Ok(()) => next.run(request).await,
        Err(error) => refuse(error),
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

fn check(settings: &Settings, headers: &HeaderMap) -> Result<(), ApiError> {
    let host = headers
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host.filter(|host| is_our_host(settings, host.host())) else {
        return Err(ApiError::forbidden(
            "the server doesn't answer to this host name; \
             start it with --public-url and the URL that players use",
        ));
    };
    let mut origins = headers.get_all(header::ORIGIN).iter();
    if !origins.all(|origin| is_our_origin(settings, &host, origin.as_bytes())) {
        return Err(ApiError::forbidden(
            "requests from other sites are refused; \
             behind a proxy, start the server with --public-url",
        ));
    }
    Ok(())
}

/// Another site can point its own name at this server, but it can't be served from our bare
/// address.
fn is_our_host(settings: &Settings, host: &str) -> bool {
    let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let public_name = settings.public_url.as_ref().map(|url| url.host.as_str());
    let mut names = ["localhost", &settings.host].into_iter().chain(public_name);
    is_address || names.any(|name| name.eq_ignore_ascii_case(host))
}

fn is_our_origin(settings: &Settings, host: &Authority, origin: &[u8]) -> bool {
    let public_url = settings.public_url.as_ref();
    origin.eq_ignore_ascii_case(format!("http://{host}").as_bytes())
        || public_url.is_some_and(|url| origin == url.origin.as_bytes())
}
