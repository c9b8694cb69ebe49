//! Runs each request on one thread, for a bounded time, and only while its client is there.
//!
//! A request starts at once. If it outlasts its first slice of time it takes turns with the other long
//! ones, so that however many there are, a short one never queues behind them.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, future, stream};
use serde_json::json;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, SemaphorePermit, mpsc};

use super::refusal::Refusal;
use crate::control::Control;
use crate::page::{self, Answer, Caller};

pub(super) const LINES_TYPE: &str = "application/x-ndjson";

const MAX_JOBS: usize = 128;
const SLICE: Duration = Duration::from_millis(60);

static JOBS: Semaphore = Semaphore::const_new(MAX_JOBS);
static TURNS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(cores()));
/// A race is timed, so it keeps its thread to the end.
static LANES: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(cores().div_ceil(2)));

enum Message {
    Line(Vec<u8>),
    End(Result<Answer, Refusal>),
}

struct Job {
    client: mpsc::UnboundedSender<Message>,
    wants_progress: bool,
    started: Instant,
    /// The bits of a share from 0 to 1.
    progress: AtomicU64,
    /// When the current slice began, and the right to it.
    turn: Mutex<(Instant, Option<SemaphorePermit<'static>>)>,
    /// Once its race has begun, the right to keep a thread.
    race: OnceLock<Option<SemaphorePermit<'static>>>,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// One JSON object; or, if the job sends lines first, a stream of them that ends with that object.
pub(super) async fn run(route: &'static str, body: Bytes, wants_progress: bool) -> Result<Response, Refusal> {
    let busy = format!("the server is busy with {MAX_JOBS} requests; try again in a moment");
    let seat = JOBS.try_acquire().map_err(|_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, busy))?;
    // When the client goes, `messages` is dropped, which the job sees.
    let (client, mut messages) = mpsc::unbounded_channel();
    tokio::task::spawn_blocking(move || {
        let started = Instant::now();
        let (progress, turn, race) = (AtomicU64::new(0), Mutex::new((started, None)), OnceLock::new());
        let job = Job { client, wants_progress, started, progress, turn, race };
        let _ = job.client.send(Message::End(job.answer(route, &body)));
        drop(seat);
    });

    let first = match messages.recv().await {
        None => return Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed on this request")),
        Some(Message::Line(first)) => first,
        Some(Message::End(end)) => return end.map(whole),
    };
    let rest = stream::poll_fn(move |context| messages.poll_recv(context)).map(|message| match message {
        Message::Line(text) => text,
        Message::End(end) => end.unwrap_or_else(Answer::json).body,
    });
    let lines = stream::iter([first]).chain(rest).map(Ok::<_, Infallible>);
    Ok(([(header::CONTENT_TYPE, LINES_TYPE)], Body::from_stream(lines)).into_response())
}

pub(super) fn whole(Answer { media_type, body, left_out }: Answer) -> Response {
    ([(header::CONTENT_TYPE, media_type)], left_out.map(|parts| [("queens-left-out", parts)]), body).into_response()
}

impl Job {
    fn answer(&self, route: &str, body: &[u8]) -> Result<Answer, Refusal> {
        let (stop, progress) =
            (|| self.is_over(), |share: f64| self.progress.store(share.to_bits(), Ordering::Relaxed));
        Ok(page::answer_within_limits(route, body, Control::new().stop_when(&stop).on_progress(&progress), self)?)
    }

    /// Whether the client has gone. It may first wait for another turn.
    fn is_over(&self) -> bool {
        if self.race.get().is_some() {
            return self.client.is_closed();
        }
        let mut turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        if turn.0.elapsed() >= SLICE {
            if self.wants_progress {
                let share = f64::from_bits(self.progress.load(Ordering::Relaxed));
                self.send(Answer::json(json!({ "progress": share })).body);
            }
            turn.1 = None;
            let permit = self.wait_for(&TURNS);
            *turn = (Instant::now(), permit);
        }
        self.client.is_closed()
    }

    /// `None` if the client goes first.
    fn wait_for(&self, permits: &'static Semaphore) -> Option<SemaphorePermit<'static>> {
        let (permit, gone) = (std::pin::pin!(permits.acquire()), std::pin::pin!(self.client.closed()));
        match Handle::current().block_on(future::select(permit, gone)) {
            future::Either::Left((permit, _)) => permit.ok(),
            future::Either::Right(_) => None,
        }
    }
}

impl Caller for Job {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn before_race(&self) {
        let lane = LANES.try_acquire().ok().or_else(|| {
            self.send(Answer::json(json!({ "waiting": true })).body);
            self.wait_for(&LANES)
        });
        self.race.get_or_init(|| lane);
    }

    fn send(&self, line: Vec<u8>) {
        let _ = self.client.send(Message::Line(line));
    }
}
