//! Runs each request on one thread, for a bounded time, and only while its client is there.
//!
//! A request starts at once. If it outlasts its first slice of time it takes turns with the other long
//! ones, so that however many there are, a short one never queues behind them.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, future, stream};
use serde::Serialize;
use serde_json::json;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::refusal::Refusal;
use crate::control::Control;

pub(super) const MAX_TIME: Duration = Duration::from_secs(20);
pub(super) const LINES_TYPE: &str = "application/x-ndjson";

const MAX_JOBS: usize = 128;
const SLICE: Duration = Duration::from_millis(60);

pub(super) struct Threads {
    jobs: Arc<Semaphore>,
    turns: Arc<Semaphore>,
    /// A race is timed, so it keeps its thread to the end.
    lanes: Arc<Semaphore>,
}

pub(super) enum Reply {
    Json(Vec<u8>),
    /// Only from a job that has sent no line.
    Whole(Response),
}

impl Reply {
    pub fn json(value: &impl Serialize) -> Self {
        Self::Json(line(value))
    }
}

enum Message {
    Line(Vec<u8>),
    End(Result<Reply, Refusal>),
}

pub(super) struct Job {
    threads: Arc<Threads>,
    client: mpsc::UnboundedSender<Message>,
    wants_progress: bool,
    started: Instant,
    /// The bits of a share from 0 to 1.
    progress: AtomicU64,
    /// When the current slice began, and the right to it.
    turn: Mutex<(Instant, Option<OwnedSemaphorePermit>)>,
}

impl Threads {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let [jobs, turns, lanes] = [MAX_JOBS, cores, cores.div_ceil(2)].map(|count| Arc::new(Semaphore::new(count)));
        Self { jobs, turns, lanes }
    }

    /// One JSON object; or, if the job sends lines first, a stream of them that ends with that object.
    pub async fn run(
        self: Arc<Self>,
        wants_progress: bool,
        work: impl FnOnce(&Job) -> Result<Reply, Refusal> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let busy = format!("the server is busy with {MAX_JOBS} requests; try again in a moment");
        let seat =
            self.jobs.clone().try_acquire_owned().map_err(|_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, busy))?;
        // When the client goes, `messages` is dropped, which the job sees.
        let (client, mut messages) = mpsc::unbounded_channel();
        tokio::task::spawn_blocking(move || {
            let started = Instant::now();
            let turn = Mutex::new((started, None));
            let job = Job { threads: self, client, wants_progress, started, progress: AtomicU64::new(0), turn };
            let _ = job.client.send(Message::End(work(&job)));
            drop(seat);
        });

        let first = match messages.recv().await {
            None => return Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed on this request")),
            Some(Message::Line(first)) => first,
            Some(Message::End(end)) => {
                return Ok(match end? {
                    Reply::Json(text) => ([(header::CONTENT_TYPE, "application/json")], text).into_response(),
                    Reply::Whole(response) => response,
                });
            }
        };
        let rest = stream::poll_fn(move |context| messages.poll_recv(context)).map(|message| match message {
            Message::Line(text) | Message::End(Ok(Reply::Json(text))) => text,
            Message::End(Err(refusal)) => line(&refusal.to_json()),
            Message::End(Ok(Reply::Whole(_))) => unreachable!("a whole response follows no line"),
        });
        let lines = stream::iter([first]).chain(rest).map(Ok::<_, Infallible>);
        Ok(([(header::CONTENT_TYPE, LINES_TYPE)], Body::from_stream(lines)).into_response())
    }
}

impl Job {
    /// Runs a search that stops at the request's limit.
    pub fn search<T>(&self, search: impl FnOnce(Control<'_>) -> T) -> T {
        self.search_for(MAX_TIME, search)
    }

    /// Runs a search that also stops after `time`.
    pub fn search_for<T>(&self, time: Duration, search: impl FnOnce(Control<'_>) -> T) -> T {
        let deadline = Instant::now() + time;
        let (stop, progress) = (|| self.is_over() || Instant::now() >= deadline, |share| self.has_done(share));
        search(Control::new().stop_when(&stop).on_progress(&progress))
    }

    pub fn has_done(&self, share: f64) {
        self.progress.store(share.to_bits(), Ordering::Relaxed);
    }

    /// Whether the time is up or the client has gone. It may first wait for another turn.
    pub fn is_over(&self) -> bool {
        let mut turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        if turn.0.elapsed() >= SLICE {
            if self.wants_progress {
                self.send(&json!({ "progress": f64::from_bits(self.progress.load(Ordering::Relaxed)) }));
            }
            turn.1 = None;
            let permit = self.wait_for(&self.threads.turns);
            *turn = (Instant::now(), permit);
        }
        self.is_abandoned() || self.started.elapsed() >= MAX_TIME
    }

    pub fn is_abandoned(&self) -> bool {
        self.client.is_closed()
    }

    /// The right to keep a thread, or `None` if the client goes first. It hears if it has to wait.
    pub fn take_lane(&self) -> Option<OwnedSemaphorePermit> {
        self.threads.lanes.clone().try_acquire_owned().ok().or_else(|| {
            self.send(&json!({ "waiting": true }));
            self.wait_for(&self.threads.lanes)
        })
    }

    pub fn send(&self, value: &impl Serialize) {
        let _ = self.client.send(Message::Line(line(value)));
    }

    fn wait_for(&self, permits: &Arc<Semaphore>) -> Option<OwnedSemaphorePermit> {
        let (permit, gone) = (std::pin::pin!(permits.clone().acquire_owned()), std::pin::pin!(self.client.closed()));
        match Handle::current().block_on(future::select(permit, gone)) {
            future::Either::Left((permit, _)) => permit.ok(),
            future::Either::Right(_) => None,
        }
    }
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let mut text = serde_json::to_vec(value).expect("every key is a string");
    text.push(b'\n');
    text
}
