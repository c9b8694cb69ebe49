//! Takes the API's requests to the engine.

use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};

use super::refusal::Refusal;
use super::work::{self, LINES_TYPE};
use crate::control::Control;
use crate::page::{self, MAX_BODY};

/// For a request's headers, and again for its body.
pub(super) const READ_TIME: Duration = Duration::from_secs(15);

/// A body up to this size is read before it is refused, since a client that is cut off while it writes
/// may never see why.
const MAX_DRAINED: usize = 16 * MAX_BODY;

pub(super) fn routes() -> Router {
    let add = |router: Router, &(name, _): &(&'static str, _)| {
        router.route(&format!("/{name}"), if name == "about" { get(about) } else { as_a_job(name) })
    };
    let routes = page::ROUTES.iter().fold(Router::new(), add);
    routes.method_not_allowed_fallback(async |method: Method| Refusal::not_for(&method))
}

/// It takes no thread, so that the page can tell a busy server from one that has stopped.
async fn about() -> Result<Response, Refusal> {
    Ok(work::whole(page::answer("about", &[], Control::new(), &Duration::default)?))
}

fn as_a_job(route: &'static str) -> MethodRouter {
    post(move |request: Request| async move {
        let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok());
        let wants_progress = accepted.is_some_and(|types| types.contains(LINES_TYPE));
        work::run(route, body_of(request).await?, wants_progress).await
    })
}

async fn body_of(request: Request) -> Result<Bytes, Refusal> {
    let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, page::limits::body_too_large());
    let body = request.into_body();
    if body.size_hint().lower() > MAX_DRAINED as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(READ_TIME, to_bytes(body, MAX_DRAINED)).await {
        Ok(bytes) => bytes.ok().filter(|bytes| bytes.len() <= MAX_BODY).ok_or_else(too_large),
        Err(_) => {
            let cause = format!("the body did not arrive within {} s", READ_TIME.as_secs());
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, cause))
        }
    }
}
