//! Why a request got no answer from a battleship server, and whether another try could get one.

use rustls::CertificateError::{BadSignature, UnknownIssuer};
use ureq::http::{StatusCode, Uri};

/// Each holds the reason, as a clause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) enum TransportError {
    /// A restart of the server, or a break in the network, could be the cause.
    Transient(String),
    Permanent(String),
}

impl TransportError {
    /// Following a redirect would hand the seat's token to another server.
    pub fn redirect(location: &str) -> Self {
        let fix = match moved_server(location) {
            Some(server) => &format!("start the link with {server} instead"),
            None => "check the link, or ask the host for the right one",
        };
        Self::Permanent(format!("it redirects to {location}; {fix}"))
    }

    /// An answer that isn't the API's.
    pub fn foreign(status: StatusCode) -> Self {
        match status.as_u16() {
            // What a reverse proxy says when its server is away, or its client too slow or fast.
            408 | 429 | 502..=504 => {
                Self::Transient(format!("the answer is {status}; try again later"))
            }
            _ => Self::Permanent(format!(
                "the answer ({status}) is from some other program; check the link"
            )),
        }
    }

    /// A forward proxy's answer to `CONNECT`.
    fn tunnel_refused(status: StatusCode) -> Self {
        let fix = match status {
            StatusCode::PROXY_AUTHENTICATION_REQUIRED => {
                "give it as http://USER:PASSWORD@HOST:PORT"
            }
            _ => "to connect directly, list the server in NO_PROXY",
        };
        let reason = format!("the proxy answers {status}; {fix}");
        match status.is_server_error() {
            true => Self::Transient(reason),
            false => Self::Permanent(reason),
        }
    }

    fn tls(error: rustls::Error) -> Self {
        Self::Permanent(match error {
            rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature) => format!(
                "{error}; if you trust its issuer, add that to the system's certificates, \
                 or on Linux name its file in SSL_CERT_FILE"
            ),
            rustls::Error::InvalidMessage(_) => {
                format!("the answer is not TLS ({error}); the link may need http:// instead")
            }
            _ => format!("TLS failed: {error}"),
        })
    }
}

impl From<ureq::Error> for TransportError {
    fn from(error: ureq::Error) -> Self {
        use ureq::{Error, Timeout};

        match error {
            Error::Rustls(error) => Self::tls(error),
            Error::Io(error) => match error.downcast() {
                Ok(error) => Self::tls(error),
                Err(error) => Self::Transient(error.to_string()),
            },
            Error::HostNotFound
            | Error::ConnectionFailed
            | Error::Timeout(Timeout::Resolve | Timeout::Connect) => {
                Self::Transient(error.to_string())
            }
            Error::Timeout(_) => Self::Transient("no answer came in time".to_owned()),
            Error::ConnectProxyFailed(reason) => {
                // ureq gives the status only in its text: "proxy server responded 407/407".
                let status = reason.rsplit('/').next().and_then(|code| code.parse().ok());
                status.map_or(Self::Transient(reason), Self::tunnel_refused)
            }
            Error::Protocol(_) => Self::Permanent(
                "the answer is not HTTP; check the link's port and scheme".to_owned(),
            ),
            error => Self::Permanent(error.to_string()),
        }
    }
}

/// The scheme and host in `location`, if it leads to the API there and not to, say, a sign-in page.
fn moved_server(location: &str) -> Option<String> {
    let uri: Uri = location.parse().ok()?;
    let server = format!("{}://{}", uri.scheme()?, uri.authority()?);
    (uri.path() == "/" || uri.path().starts_with("/api/")).then_some(server)
}
