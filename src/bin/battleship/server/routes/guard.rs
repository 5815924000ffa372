//! Keeps other sites out: checks `Host` and `Origin`, and tells browsers to load nothing from elsewhere.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use super::{Server, Settings};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// Where players reach a server that stands behind a proxy.
#[derive(Clone)]
pub(crate) struct PublicUrl {
    /// As a browser writes it.
    origin: String,
    host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |uri: Uri| {
            let (scheme, host) = (uri.scheme_str()?, uri.host()?.to_owned());
            let usual_port = [("http", 80), ("https", 443)]
                .into_iter()
                .find(|&(name, _)| name == scheme)?
                .1;
            let port = uri
                .port_u16()
                .filter(|&port| port != usual_port)
                .map(|port| format!(":{port}"));
            (uri.path() == "/").then(|| Self {
                origin: format!("{scheme}://{host}{}", port.unwrap_or_default()),
                host,
            })
        };
        let uri = text.to_ascii_lowercase().parse().ok();
        uri.and_then(read)
            .ok_or("expected a URL with no path, such as https://games.example.org")
    }
}

pub(super) async fn guard(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match check(&server.settings, request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn check(settings: &Settings, headers: &HeaderMap) -> Result<(), Refusal> {
    let host = headers
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.filter(|host| is_ours(settings, host.host())).ok_or(Refusal::Forbidden(
        "the server doesn't answer to this host name; start it with --public-url and the URL that players use",
    ))?;
    let is_our_page = |origin: &HeaderValue| {
        let origin = origin.as_bytes();
        origin.eq_ignore_ascii_case(format!("http://{host}").as_bytes())
            || settings
                .public_url
                .as_ref()
                .is_some_and(|url| origin == url.origin.as_bytes())
    };
    let is_allowed = headers.get_all(header::ORIGIN).iter().all(is_our_page);
    is_allowed.then_some(()).ok_or(Refusal::Forbidden(
        "requests from other sites are refused; behind a proxy, start the server with --public-url",
    ))
}

/// Another site can point its own name at this server, but it can't be served from our bare address.
fn is_ours(settings: &Settings, host: &str) -> bool {
    let public = settings.public_url.as_ref().map(|url| url.host.as_str());
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || ["localhost", &settings.host]
            .into_iter()
            .chain(public)
            .any(|name| name.eq_ignore_ascii_case(host))
}
