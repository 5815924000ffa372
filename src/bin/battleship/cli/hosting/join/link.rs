//! The links that `join` takes.

use std::net::IpAddr;
use std::str::FromStr;

use ureq::http::Uri;

/// A server, and perhaps a game on it and a seat in that, or a player's key.
#[derive(Clone)]
pub(super) struct Link {
    /// The scheme, host and port, with no slash after them.
    pub server: String,
    pub uri: Uri,
    pub game: Option<String>,
    pub token: Option<String>,
    pub key: Option<String>,
}

impl Link {
    pub fn is_loopback(&self) -> bool {
        let host = self.uri.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host
                .parse()
                .is_ok_and(|address: IpAddr| address.is_loopback())
    }
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A link is often copied with the end of its sentence.
        let text = text.trim().trim_end_matches(['.', ',', ';', '!', ')']);
        let (url, secret) = text.split_once('#').unwrap_or((text, ""));
        let read = |uri: Uri| {
            let scheme = uri
                .scheme_str()
                .filter(|scheme| ["http", "https"].contains(scheme))?;
            let is_private = uri.path().trim_matches('/') == "player" && is_word(secret);
            let secret = is_word(secret).then(|| secret.to_owned());
            let game = match uri.path().trim_matches('/').split_once('/') {
                Some(("join" | "games", id)) if is_word(id) => Some(id.to_owned()),
                None if uri.path() == "/" || is_private => None,
                _ => return None,
            };
            let server = format!("{scheme}://{}", uri.authority()?);
            Some(Self {
                server,
                uri,
                game,
                token: secret.clone().filter(|_| !is_private),
                key: secret.filter(|_| is_private),
            })
        };
        let url = if url.contains("://") {
            url.to_owned()
        } else {
            format!("http://{url}")
        };
        url.parse().ok().and_then(read).ok_or(
            "expected an invitation, a private link, or a server such as http://127.0.0.1:8080/",
        )
    }
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}
