//! `join` through proxies, and against things that aren't our server. All of them are on loopback.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::fresh;
use crate::harness::Server;
use crate::join::{command, finish};

/// The system reads this as 127.0.0.1 with no look-up, but `join` takes it for a name and so uses a
/// proxy.
const DISGUISED_LOOPBACK: &str = "127.1";

/// How long a relay waits on one side before it looks at the other.
const RELAY_TURN: Option<Duration> = Some(Duration::from_millis(1));

struct Mock {
    port: u16,
    connections: Arc<AtomicUsize>,
}

impl Mock {
    fn start(handle: impl Fn(TcpStream) + Clone + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self {
            port: listener.local_addr().unwrap().port(),
            connections: Arc::default(),
        };
        let connections = Arc::clone(&mock.connections);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                connections.fetch_add(1, Ordering::SeqCst);
                let handle = handle.clone();
                std::thread::spawn(move || handle(stream));
            }
        });
        mock
    }

    /// Answers whatever comes with `head`, which follows the HTTP version, and a web page.
    fn answering(head: &'static str) -> Self {
        Self::start(move |mut stream| {
            _ = stream.read(&mut [0; 4096]);
            _ = write!(
                stream,
                "HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: 6\r\n\r\n<html>"
            );
            // Closing with a request half read would reset the connection.
            _ = stream.read_to_end(&mut Vec::new());
        })
    }

    fn connections(&self) -> usize {
        self.connections.load(Ordering::SeqCst)
    }
}

fn address_of(server: &Server) -> String {
    server.url.trim_start_matches("http://").to_owned()
}

/// Passes bytes both ways until either side closes. `client` must have `RELAY_TURN` as its read
/// timeout.
fn relay(mut client: impl Read + Write, mut server: TcpStream) {
    fn pass(from: &mut impl Read, to: &mut impl Write) -> bool {
        let mut buffer = [0; 16 << 10];
        match from.read(&mut buffer) {
            Ok(count) => {
                count > 0
                    && to
                        .write_all(&buffer[..count])
                        .and_then(|()| to.flush())
                        .is_ok()
            }
            Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
        }
    }
    server.set_nodelay(true).unwrap();
    server.set_read_timeout(RELAY_TURN).unwrap();
    while pass(&mut client, &mut server) && pass(&mut server, &mut client) {}
}

/// A reverse proxy that ends TLS with a certificate of its own making.
struct TlsProxy {
    mock: Mock,
    certificate: String,
}

impl TlsProxy {
    fn before(server: &Server) -> Self {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = identity.signing_key.serialize_der().try_into().unwrap();
        #[allow(deprecated, reason = "it is the provider that `join` uses")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth();
        let config = Arc::new(
            config
                .with_single_cert(vec![identity.cert.der().clone()], key)
                .unwrap(),
        );
        let address = address_of(server);
        let mock = Mock::start(move |stream| {
            stream.set_nodelay(true).unwrap();
            stream.set_read_timeout(RELAY_TURN).unwrap();
            let client =
                StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream);
            relay(client, TcpStream::connect(&address).unwrap());
        });
        Self {
            mock,
            certificate: identity.cert.pem(),
        }
    }
}

/// What `join` says as it fails.
#[track_caller]
fn failure(command: &mut Command) -> String {
    let (code, _, errors) = finish(command.spawn().unwrap(), "");
    assert_eq!(code, Some(2), "{errors}");
    errors
}

fn closed_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

/// A link whose first request is safe to repeat.
fn resume_link(server: &str) -> String {
    format!("{server}/games/abc#token")
}

// Elsewhere the system's certificates can't be chosen for one process.
#[cfg(target_os = "linux")]
#[test]
fn a_whole_game_is_played_through_tls_once_the_system_trusts_it() {
    let (data, server) = fresh("");
    let proxy = TlsProxy::before(&server);
    let url = format!("https://127.0.0.1:{}", proxy.mock.port);
    let trusted = data.path().join("trusted.pem");
    let player = |url: &str| {
        let mut player = command(url, "--strategy exact --rules classic");
        player
            .env("SSL_CERT_FILE", &trusted)
            .env_remove("SSL_CERT_DIR");
        player
    };
    std::fs::write(&trusted, TlsProxy::before(&server).certificate).unwrap();
    let errors = failure(&mut player(&url));
    assert!(
        errors.contains("invalid peer certificate") && errors.contains("SSL_CERT_FILE"),
        "{errors}"
    );
    assert_eq!(proxy.mock.connections(), 1);

    std::fs::write(&trusted, &proxy.certificate).unwrap();
    for player in [(); 2].map(|()| player(&url).spawn().unwrap()) {
        let (code, out, errors) = finish(player, "");
        assert!(code == Some(0) && out.contains("wins!"), "{errors}");
    }
}

#[test]
fn a_game_through_a_forward_proxy_outlasts_a_restart() {
    let (data, server) = fresh("");
    let address = address_of(&server);
    let proxy = Mock::start(move |mut client| {
        BufReader::new(&client)
            .lines()
            .map_while(Result::ok)
            .find(String::is_empty);
        let Ok(server) = TcpStream::connect(&address) else {
            _ = client.write_all(b"HTTP/1.1 503 Service Unavailable\r\n\r\n");
            return;
        };
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        client.set_read_timeout(RELAY_TURN).unwrap();
        relay(client, server);
    });
    let flags = format!(
        "--port {} --public-url http://{DISGUISED_LOOPBACK}",
        server.url.rsplit(':').next().unwrap()
    );
    drop(server);
    let server = Server::start(data.path(), &flags);

    let mut player = command(
        &format!("http://{DISGUISED_LOOPBACK}:{}", closed_port()),
        "--strategy exact --rules classic",
    );
    let mut player = player
        .env("http_proxy", format!("127.0.0.1:{}", proxy.port))
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(player.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    lines
        .find(|line| line.starts_with("Your opponent can join"))
        .unwrap();
    drop(server);
    lines
        .find(|line| line.starts_with("The server doesn't answer through the proxy"))
        .unwrap();
    // Lets one try meet the proxy's 503.
    let tries = proxy.connections();
    while proxy.connections() == tries {
        std::thread::sleep(Duration::from_millis(10));
    }
    let server = Server::start(data.path(), &flags);
    let resume = BufReader::new(player.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let game = resume
        .split("/games/")
        .nth(1)
        .unwrap()
        .split('#')
        .next()
        .unwrap();
    let opponent = command(&format!("{}/join/{game}", server.url), "--strategy exact")
        .spawn()
        .unwrap();
    assert_eq!(finish(opponent, "").0, Some(0));
    assert!(lines.last().unwrap().contains("wins!"));
    assert!(player.wait().unwrap().success());
}

#[test]
fn a_permanent_failure_is_explained_after_one_try() {
    for (scheme, answer, expected) in [
        (
            "http",
            "301 Moved\r\nLocation: https://127.0.0.1:8443/api/games",
            "it redirects to https://127.0.0.1:8443/api/games; start the link with https://127.0.0.1:8443 instead",
        ),
        (
            "http",
            "302 Found\r\nLocation: /sign-in",
            "it redirects to /sign-in; check the link",
        ),
        (
            "http",
            "200 OK",
            "the answer (200 OK) is from some other program",
        ),
        (
            "http",
            "404 Not Found",
            "the answer (404 Not Found) is from some other program",
        ),
        ("http", "nonsense", "the answer is not HTTP"),
        ("https", "400 Bad Request", "the link may need http://"),
    ] {
        let mock = Mock::answering(answer);
        let url = format!("{scheme}://127.0.0.1:{}", mock.port);
        for link in [resume_link(&url), url] {
            let errors = failure(&mut command(&link, ""));
            assert!(errors.contains(expected), "{errors}");
        }
        assert_eq!(mock.connections(), 2, "{answer}");
    }
}

#[test]
fn a_bad_gateway_is_tried_again_for_a_few_seconds() {
    for is_resumed in [false, true] {
        let gateway = Mock::answering("502 Bad Gateway");
        let url = format!("http://127.0.0.1:{}", gateway.port);
        let link = if is_resumed { resume_link(&url) } else { url };
        assert!(failure(&mut command(&link, "")).contains("502 Bad Gateway"));
        // Two minutes' patience would make 240 tries.
        assert!(
            (2..10).contains(&gateway.connections()),
            "{}",
            gateway.connections()
        );
    }
}

#[test]
fn a_failing_proxy_is_named_without_its_password() {
    let refusing = Mock::answering("407 Proxy Authentication Required");
    for (port, expected) in [
        (refusing.port, "the proxy answers 407"),
        (closed_port(), "refused"),
    ] {
        let mut join = command(
            &resume_link(&format!("https://{DISGUISED_LOOPBACK}:{}", closed_port())),
            "",
        );
        let errors =
            failure(join.env("HTTPS_PROXY", format!("http://ada:secret@127.0.0.1:{port}")));
        assert!(
            errors.contains(&format!(
                "through the proxy 127.0.0.1:{port} (from HTTPS_PROXY)"
            )),
            "{errors}"
        );
        assert!(
            errors.contains(expected) && !errors.contains("secret"),
            "{errors}"
        );
    }
    assert_eq!(refusing.connections(), 1);
}

#[cfg(unix)]
#[test]
fn plain_http_does_not_go_to_the_https_proxy() {
    let proxy = Mock::answering("403 Forbidden");
    let site = Mock::answering("404 Not Found");
    let mut join = command(&format!("http://{DISGUISED_LOOPBACK}:{}", site.port), "");
    failure(join.env("HTTPS_PROXY", format!("http://127.0.0.1:{}", proxy.port)));
    assert_eq!([proxy.connections(), site.connections()], [0, 1]);
}
