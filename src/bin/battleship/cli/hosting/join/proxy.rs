//! The proxy that the environment names for a server. ureq's own choice ignores the URL's scheme,
//! and doesn't take a name in `NO_PROXY` to cover its subdomains.

use ureq::{Proxy, ProxyProtocol};

use super::link::Link;
use crate::cli::printing::exit::{Failure, Outcome};

/// The proxy, and the variable that names it. `environment` gives a variable's value.
pub(super) fn choose(
    link: &Link,
    environment: impl Fn(&str) -> Option<String>,
) -> Outcome<Option<(Proxy, String)>> {
    let read = |variable: String| {
        let value = environment(&variable).filter(|it| !it.trim().is_empty())?;
        Some((variable, value))
    };
    // As in curl, lower case comes first.
    let setting = |name: &str| read(name.to_owned()).or_else(|| read(name.to_uppercase()));
    let (_, hosts) = setting("no_proxy").unwrap_or_default();
    let mut direct = Proxy::builder(ProxyProtocol::Http);
    for host in hosts.split([',', ' ']).filter(|host| !host.is_empty()) {
        let domain = host.trim_start_matches('.');
        direct = direct.no_proxy(domain).no_proxy(&format!(".{domain}"));
    }
    // A proxy's own loopback is not ours.
    let is_direct = link.is_loopback() || direct.build().is_ok_and(|it| it.is_no_proxy(&link.uri));
    let scheme = link.uri.scheme_str().unwrap_or_default();
    let named = setting(&format!("{scheme}_proxy")).or_else(|| setting("all_proxy"));
    let Some((variable, url)) = named.filter(|_| !is_direct) else {
        return Ok(None);
    };
    match Proxy::new(url.trim()) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some((proxy, variable)))
        }
        // The value is not shown, as it may hold a password.
        _ => Err(Failure::bad_input(format!(
            "{variable} must be an HTTP proxy, such as http://proxy.example.org:3128; \
             change it, or list the server in NO_PROXY"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `environment` is written as in a shell, with `;` between variables.
    fn chosen(url: &str, environment: &str) -> Outcome<Option<String>> {
        let value = |name: &str| {
            let mut settings = environment.split(';');
            settings
                .find_map(|setting| setting.strip_prefix(name)?.strip_prefix('='))
                .map(str::to_owned)
        };
        Ok(choose(&url.parse().unwrap(), value)?.map(|(_, variable)| variable))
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
                chosen(url, environment).unwrap().as_deref(),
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
                is_direct(&format!("no_proxy={hosts}")).unwrap().as_deref(),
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
