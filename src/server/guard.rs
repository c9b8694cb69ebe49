//! Keeps other sites out. A page elsewhere can send requests here: it then shows in `Origin`, or, if
//! it has pointed its own name at this address, in `Host`.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// Any site may frame the page: it keeps no state, so a stolen click gains nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'";

/// The names that were given. With none, only this machine's own count.
#[derive(Debug, Default)]
pub(super) struct Hosts(Vec<String>);

impl Hosts {
    pub fn add(&mut self, name: &str) {
        self.0.push(name.to_ascii_lowercase());
    }

    fn include(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let name = authority.host().to_ascii_lowercase();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.0.is_empty(),
            Err(_) => name == "localhost" || self.0.contains(&name),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let host = text(header::HOST).unwrap_or_default();
        let cause = match text(header::ORIGIN) {
            _ if !self.include(&host) => format!("the Host {host:?} is not this server's; --host adds a name"),
            Some(origin) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
                format!("the Origin {origin:?} is not this server's own page")
            }
            _ => return Ok(()),
        };
        Err(Refusal::new(StatusCode::FORBIDDEN, cause))
    }
}

pub(super) async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        // Another release may be behind the same address tomorrow.
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
