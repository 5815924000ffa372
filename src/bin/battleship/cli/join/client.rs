//! Requests to the server. Those that are safe to repeat outlast a dropped connection or a restart.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::http::Uri;

use crate::cli::exit::{Failure, Outcome};
use crate::cli::play::dialogue::{Dialogue, Talk};
use crate::web::protocol::{Complaint, Refused, Ticket};

/// How long to keep trying a server that doesn't answer.
const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(500);
/// Longer than the server holds a request that waits for news.
const TIMEOUT: Duration = Duration::from_secs(40);

/// A server, and perhaps a game on it and a seat in that.
#[derive(Clone)]
pub(super) struct Link {
    server: String,
    is_loopback: bool,
    pub game: Option<String>,
    pub token: Option<String>,
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (url, token) = text.trim().split_once('#').map_or((text.trim(), None), |(url, token)| (url, Some(token)));
        let read = |uri: Uri| {
            let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
            let game = match uri.path().trim_matches('/').split_once('/') {
                Some(("join" | "games", id)) if is_word(id) => Some(id.to_owned()),
                None if uri.path() == "/" => None,
                _ => return None,
            };
            let host = uri.host()?.trim_matches(['[', ']']);
            Some(Self {
                server: format!("{scheme}://{}", uri.authority()?),
                is_loopback: host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback()),
                game,
                token: token.filter(|token| is_word(token)).map(str::to_owned),
            })
        };
        let url = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
        url.parse().ok().and_then(read).ok_or("expected an invitation, or a server such as http://127.0.0.1:8080/")
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

pub(super) struct Client {
    agent: Agent,
    link: Link,
}

impl Client {
    pub fn new(link: Link) -> Self {
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but the alternative takes minutes to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIMEOUT)).max_redirects(0);
        // A proxy's own loopback is not ours.
        let config = if link.is_loopback { config.proxy(None) } else { config };
        Self { agent: config.build().into(), link }
    }

    /// Asks for a seat, once: a second try could take a second seat.
    pub fn sit(link: Link, path: &str, request: &impl Serialize) -> Outcome<Self> {
        let mut client = Self::new(link);
        let answer = client.send(path, Some(request)).map_err(|error| client.unreachable(error))?;
        let Ticket { game, tokens } = answer.map_err(refused)?;
        (client.link.game, client.link.token) =
            (Some(game).filter(|game| is_word(game)), tokens.into_iter().find(|token| is_word(token)));
        Ok(client)
    }

    pub fn game_path(&self) -> String {
        format!("/api/games/{}", self.game())
    }

    pub fn invitation(&self) -> String {
        format!("{}/join/{}", self.link.server, self.game())
    }

    pub fn resume_link(&self) -> String {
        format!("{}/games/{}#{}", self.link.server, self.game(), self.link.token.as_deref().unwrap_or_default())
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str, dialogue: &mut Dialogue) -> Talk<T> {
        Ok(self.insist(path, None::<&()>, dialogue)?.map_err(refused)?)
    }

    /// Sends a request until the server accepts it or refuses it for good.
    pub fn insist<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&impl Serialize>,
        dialogue: &mut Dialogue,
    ) -> Talk<Result<T, Complaint>> {
        let mut failing_since = None;
        loop {
            let trouble = match self.send(path, body) {
                Ok(Err(complaint)) if complaint.code == "too-fast" => {
                    std::thread::sleep(PAUSE);
                    continue;
                }
                Ok(answer) => return Ok(answer),
                Err(error) => error,
            };
            if failing_since.is_none() {
                dialogue.say("The server doesn't answer. Trying again...")?;
            }
            if failing_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                return Err(self.unreachable(trouble).into());
            }
            std::thread::sleep(PAUSE);
        }
    }

    fn game(&self) -> &str {
        self.link.game.as_deref().unwrap_or_default()
    }

    fn send<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&impl Serialize>,
    ) -> Result<Result<T, Complaint>, ureq::Error> {
        let url = format!("{}{path}", self.link.server);
        let bearer = format!("Bearer {}", self.link.token.as_deref().unwrap_or_default());
        let mut response = match body {
            Some(body) => self.agent.post(url).header("authorization", bearer).send_json(body)?,
            None => self.agent.get(url).header("authorization", bearer).call()?,
        };
        if response.status().is_success() {
            response.body_mut().read_json().map(Ok)
        } else {
            response.body_mut().read_json().map(|refused: Refused| Err(refused.error))
        }
    }

    fn unreachable(&self, error: ureq::Error) -> Failure {
        Failure::cannot("reach a battleship server at", &self.link.server, error)
    }
}

pub(super) fn refused(complaint: Complaint) -> Failure {
    Failure::bad_input(format!("the server refuses: {}", complaint.message))
}
