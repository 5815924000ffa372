//! The proxy that the environment names for a server. ureq's own choice ignores the URL's scheme.

use std::fmt::{self, Display};

use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

use super::link::Link;
use crate::cli::printing::exit::{Failure, Outcome};

#[derive(Clone)]
pub(super) struct ChosenProxy {
    pub proxy: Proxy,
    variable: &'static str,
}

/// Leaves out the user name and password.
impl Display for ChosenProxy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the proxy {}:{} (from {})",
            self.proxy.host(),
            self.proxy.port(),
            self.variable
        )
    }
}

/// `environment` gives a variable's value. As in curl, lower case comes first.
pub(super) fn choose(
    link: &Link,
    environment: impl Fn(&str) -> Option<String>,
) -> Outcome<Option<ChosenProxy>> {
    let first_set = |variables: &[&'static str]| {
        variables.iter().find_map(|&variable| {
            let value = environment(variable).filter(|value| !value.trim().is_empty())?;
            Some((variable, value))
        })
    };
    let is_excluded =
        first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, hosts)| is_listed(&link.uri, &hosts));
    // A proxy's own loopback is not ours.
    if link.is_loopback() || is_excluded {
        return Ok(None);
    }
    let variables = match link.uri.scheme_str() {
        Some("https") => ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        _ => ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"],
    };
    let Some((variable, url)) = first_set(&variables) else {
        return Ok(None);
    };
    match Proxy::new(url.trim()) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(ChosenProxy { proxy, variable }))
        }
        // The value is not shown, as it may hold a password.
        _ => Err(Failure::bad_input(format!(
            "{variable} must be an HTTP proxy, such as http://proxy.example.org:3128; \
             change it, or list the server in NO_PROXY"
        ))),
    }
}

/// ureq matches the wildcards, but doesn't take a bare name to cover its subdomains as other
/// programs do.
fn is_listed(server: &Uri, hosts: &str) -> bool {
    let mut matcher = Proxy::builder(ProxyProtocol::Http);
    for host in hosts.split([',', ' ']).filter(|host| !host.is_empty()) {
        let domain = host.trim_start_matches('.');
        matcher = matcher.no_proxy(domain).no_proxy(&format!(".{domain}"));
    }
    matcher
        .build()
        .is_ok_and(|matcher| matcher.is_no_proxy(server))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `environment` is written as in a shell, with `;` between variables.
    fn chosen(url: &str, environment: &str) -> Outcome<Option<&'static str>> {
        let value = |name: &str| {
            let mut settings = environment.split(';');
            settings
                .find_map(|setting| setting.strip_prefix(name)?.strip_prefix('='))
                .map(str::to_owned)
        };
        Ok(choose(&url.parse().unwrap(), value)?.map(|chosen| chosen.variable))
    }

    #[test]
    fn each_scheme_has_its_own_variable() {
        for (url, environment, expected) in [
            ("https://games.test", "HTTPS_PROXY=p:1", Some("HTTPS_PROXY")),
            ("http://games.test", "HTTPS_PROXY=p:1;https_proxy=p:1", None),
            ("https://games.test", "HTTP_PROXY=p:1;http_proxy=p:1", None),
            (
                "http://games.test",
                "HTTP_PROXY=p:1;http_proxy=p:1;ALL_PROXY=p:1",
                Some("http_proxy"),
            ),
            ("http://games.test", "ALL_PROXY=p:1", Some("ALL_PROXY")),
            (
                "https://games.test",
                "https_proxy=;all_proxy=p:1",
                Some("all_proxy"),
            ),
            ("http://[::1]:8080", "ALL_PROXY=p:1", None),
        ] {
            assert_eq!(
                chosen(url, environment).unwrap(),
                expected,
                "{url} with {environment}"
            );
        }
    }

    #[test]
    fn no_proxy_covers_a_name_and_its_subdomains() {
        let is_direct = |setting: &str| {
            chosen(
                "http://a.games.test:81",
                &format!("ALL_PROXY=p:1;{setting}"),
            )
        };
        for hosts in [
            "*",
            "a.games.test",
            "other.test, Games.test",
            ".games.test",
            "*.games.test",
        ] {
            assert_eq!(
                is_direct(&format!("NO_PROXY={hosts}")).unwrap(),
                None,
                "{hosts}"
            );
        }
        for hosts in ["", "mes.test", "b.a.games.test"] {
            assert_eq!(
                is_direct(&format!("no_proxy={hosts}")).unwrap(),
                Some("ALL_PROXY"),
                "{hosts}"
            );
        }
    }

    #[test]
    fn a_proxy_that_cannot_be_used_is_refused_without_its_password() {
        for url in ["socks5://ada:secret@p:1", "http://ada:secret word@p:1"] {
            let message = chosen("http://games.test", &format!("ALL_PROXY={url}"))
                .unwrap_err()
                .to_string();
            assert!(
                message.starts_with("ALL_PROXY must be") && !message.contains("secret"),
                "{message}"
            );
        }
    }
}
