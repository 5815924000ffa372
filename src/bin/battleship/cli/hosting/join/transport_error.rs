//! Why a request got no answer from a battleship server, and whether another try could get one.

use std::fmt::{self, Display};
use std::io::ErrorKind;

use rustls::CertificateError::{BadSignature, UnknownIssuer};
use ureq::http::{StatusCode, Uri};

#[derive(Debug)]
pub(super) enum TransportError {
    /// No connection was made, so the request was not sent.
    NotConnected(String),
    /// The request may have arrived.
    Interrupted(String),
    /// Holds the `Location`. Following it would hand the seat's token to another server.
    Redirect(String),
    /// An answer that isn't the API's.
    Foreign(StatusCode),
    /// A forward proxy's answer to `CONNECT`.
    TunnelRefused(StatusCode),
    Tls(rustls::Error),
    Unusable(String),
}

impl TransportError {
    /// Whether a restart of the server, or a break in the network, could be the cause.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::NotConnected(_) | Self::Interrupted(_) => true,
            // What a reverse proxy says when its server is away, or its client too slow or fast.
            Self::Foreign(status) => matches!(status.as_u16(), 408 | 429 | 502..=504),
            Self::TunnelRefused(status) => status.is_server_error(),
            Self::Redirect(_) | Self::Tls(_) | Self::Unusable(_) => false,
        }
    }
}

impl From<ureq::Error> for TransportError {
    fn from(error: ureq::Error) -> Self {
        use ureq::{Error, Timeout};

        match error {
            Error::Rustls(error) => Self::Tls(error),
            Error::Io(error) => match error.downcast::<rustls::Error>() {
                Ok(error) => Self::Tls(error),
                Err(error) if is_failure_to_connect(error.kind()) => {
                    Self::NotConnected(error.to_string())
                }
                Err(error) => Self::Interrupted(error.to_string()),
            },
            Error::HostNotFound
            | Error::ConnectionFailed
            | Error::Timeout(Timeout::Resolve | Timeout::Connect) => {
                Self::NotConnected(error.to_string())
            }
            Error::Timeout(_) => Self::Interrupted("no answer came in time".to_owned()),
            Error::ConnectProxyFailed(reason) => {
                // ureq gives the status only in its text: "proxy server responded 407/407".
                let status = reason.rsplit('/').next().and_then(|code| code.parse().ok());
                status.map_or(Self::NotConnected(reason), Self::TunnelRefused)
            }
            Error::Protocol(_) => Self::Unusable(
                "the answer is not HTTP; check the link's port and scheme".to_owned(),
            ),
            error => Self::Unusable(error.to_string()),
        }
    }
}

fn is_failure_to_connect(kind: ErrorKind) -> bool {
    // A lost route can also break a connection that was made, so it isn't listed.
    matches!(
        kind,
        ErrorKind::ConnectionRefused | ErrorKind::AddrNotAvailable
    )
}

impl Display for TransportError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotConnected(reason) | Self::Interrupted(reason) | Self::Unusable(reason) => {
                f.write_str(reason)
            }
            Self::Redirect(location) => match moved_server(location) {
                Some(server) => write!(
                    f,
                    "it redirects to {location}; start the link with {server} instead"
                ),
                None => write!(
                    f,
                    "it redirects to {location}; check the link, or ask the host for the right one"
                ),
            },
            Self::Foreign(status) if self.may_pass() => {
                write!(f, "the answer is {status}; try again later")
            }
            Self::Foreign(status) => write!(
                f,
                "the answer ({status}) is from some other program; check the link"
            ),
            Self::TunnelRefused(status @ StatusCode::PROXY_AUTHENTICATION_REQUIRED) => {
                write!(
                    f,
                    "the proxy answers {status}; give it as http://USER:PASSWORD@HOST:PORT"
                )
            }
            Self::TunnelRefused(status) => {
                write!(
                    f,
                    "the proxy answers {status}; to connect directly, list the server in NO_PROXY"
                )
            }
            Self::Tls(error @ rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature)) => {
                write!(
                    f,
                    "{error}; if you trust its issuer, add that to the system's certificates, \
                 or on Linux name its file in SSL_CERT_FILE"
                )
            }
            Self::Tls(error @ rustls::Error::InvalidMessage(_)) => {
                write!(
                    f,
                    "the answer is not TLS ({error}); the link may need http:// instead"
                )
            }
            Self::Tls(error) => write!(f, "TLS failed: {error}"),
        }
    }
}

/// The scheme and host in `location`, if it leads to the API there and not to, say, a sign-in page.
fn moved_server(location: &str) -> Option<String> {
    let uri: Uri = location.parse().ok()?;
    let server = format!("{}://{}", uri.scheme()?, uri.authority()?);
    (uri.path() == "/" || uri.path().starts_with("/api/")).then_some(server)
}
