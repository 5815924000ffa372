//! What the host chooses when starting a server.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use axum::http::Uri;
use battleship::ai::Effort;
use battleship::service;

pub(crate) struct Settings {
    /// The name or address that the server listens on.
    pub host: String,
    pub public_url: Option<PublicUrl>,
    /// The folder that holds the database.
    pub data: PathBuf,
    pub max_games: usize,
    /// The requests a second that each caller may make.
    pub rate: NonZeroU32,
    pub effort: Effort,
    /// How long a player may be gone before their opponent may end the game.
    pub patience: Duration,
}

impl Settings {
    pub(super) fn of_service(&self) -> service::Settings {
        service::Settings {
            public_url: self.public_url.as_ref().map(|it| it.origin.clone()),
            max_games: self.max_games,
            effort: self.effort,
            patience: self.patience,
        }
    }
}

/// Where players reach a server that stands behind a proxy.
#[derive(Clone)]
pub(crate) struct PublicUrl {
    /// As a browser writes it: in lower case, and without the scheme's default port.
    pub origin: String,
    pub(super) host: String,
}

impl PublicUrl {
    fn from_uri(uri: &Uri) -> Option<Self> {
        let scheme = uri.scheme_str()?;
        let host = uri.host()?.to_owned();
        let default_port = match scheme {
            "http" => 80,
            "https" => 443,
            _ => return None,
        };
        let origin = match uri.port_u16() {
            Some(port) if port != default_port => format!("{scheme}://{host}:{port}"),
            _ => format!("{scheme}://{host}"),
        };
        (uri.path() == "/").then_some(Self { origin, host })
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri = text.to_ascii_lowercase().parse().ok();
        uri.and_then(|uri| Self::from_uri(&uri))
            .ok_or("expected a URL with no path, such as https://games.example.org")
    }
}
