//! The API's routes. It keeps nothing between requests; docs/visualiser.md describes it.

mod about;
mod check;
mod compare;
mod hint;
mod notation;
mod remaining;
mod solutions;
mod watch;

use std::sync::Arc;

use axum::Router;
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::routing::{MethodRouter, get, post};
use serde::de::DeserializeOwned;

use super::READ_TIME;
use super::refusal::Refusal;
use super::work::{Job, LINES_TYPE, Reply, Threads};

const MAX_BODY: usize = 256 << 10;

/// A body up to this size is read before it is refused, since a client that is cut off while it writes
/// may never see why.
const MAX_DRAINED: usize = 16 * MAX_BODY;

type Answer = Result<Reply, Refusal>;

pub(super) fn routes() -> Router {
    Router::new()
        .route("/about", get(about::about))
        .route("/steps", answered_by(watch::steps))
        .route("/survey", answered_by(watch::survey))
        .route("/find", answered_by(watch::find))
        .route("/check", answered_by(check::check))
        .route("/hint", answered_by(hint::hint))
        .route("/puzzle", answered_by(hint::puzzle))
        .route("/remaining", answered_by(remaining::remaining))
        .route("/read", answered_by(notation::read))
        .route("/write", answered_by(notation::write))
        .route("/count", answered_by(solutions::count))
        .route("/solutions", answered_by(solutions::solutions))
        .route("/compare", answered_by(compare::compare))
        .method_not_allowed_fallback(async |method: Method| Refusal::not_for(&method))
        .with_state(Arc::new(Threads::new()))
}

fn answered_by<Q: DeserializeOwned + 'static>(answer: fn(Q, &Job) -> Answer) -> MethodRouter<Arc<Threads>> {
    post(move |State(threads): State<Arc<Threads>>, request: Request| async move {
        let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok());
        let wants_progress = accepted.is_some_and(|types| types.contains(LINES_TYPE));
        let body = body_of(request).await?;
        let malformed = |error: serde_json::Error| {
            let what = if error.is_data() { "the request is wrong" } else { "the body is not JSON" };
            Refusal::new(StatusCode::BAD_REQUEST, format!("{what}: {error}"))
        };
        threads.run(wants_progress, move |job| answer(serde_json::from_slice(&body).map_err(malformed)?, job)).await
    })
}

async fn body_of(request: Request) -> Result<Bytes, Refusal> {
    let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body is over {} KiB", MAX_BODY >> 10));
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

fn one_of<T: Copy>(what: &str, all: &[T], name_of: fn(T) -> &'static str, name: &str) -> Result<T, Refusal> {
    all.iter().copied().find(|&item| name_of(item) == name).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name_of).collect();
        Refusal::because(format!("no {what} is called {name:?}; there are {}", names.join(", ")))
    })
}
