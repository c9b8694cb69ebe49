//! `queens::page`, for web/src/engine/worker.js. It exports one function, and asks its host for the rest.
#![cfg(target_family = "wasm")]

mod allocator;
mod host;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use queens::Control;
use queens::page::{Caller, answer_within_limits};
use serde_json::json;

/// As often as the server sends it.
const PROGRESS_MILLISECONDS: u64 = 60;

#[derive(Default)]
struct Worker {
    /// A race has its own lines, and no progress.
    is_racing: AtomicBool,
}

impl Caller for Worker {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(host::milliseconds() / 1e3)
    }

    /// Browsers blur their clocks, and Firefox and Safari by this much.
    fn tick(&self) -> Duration {
        Duration::from_millis(1)
    }

    fn before_race(&self) {
        self.is_racing.store(true, Relaxed);
    }

    fn send(&self, line: Vec<u8>) {
        host::send_line(&line);
    }
}

/// Answers the request that the host holds, whose route and body have these lengths.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn answer(route_length: usize, body_length: usize) {
    let (route, body) = host::request(route_length, body_length);
    let worker = Worker::default();
    let (share, last_told) = (AtomicU64::new(0), AtomicU64::new(host::milliseconds() as u64));
    let note = |done: f64| share.store(done.to_bits(), Relaxed);
    // The page cancels by ending the worker, so this never stops anything. It is just called often.
    let tell = || {
        let now = host::milliseconds() as u64;
        if now >= last_told.load(Relaxed) + PROGRESS_MILLISECONDS && !worker.is_racing.load(Relaxed) {
            last_told.store(now, Relaxed);
            host::send_line(json!({ "progress": f64::from_bits(share.load(Relaxed)) }).to_string().as_bytes());
        }
        false
    };
    match answer_within_limits(&route, &body, Control::new().on_progress(&note).stop_when(&tell), &worker) {
        Ok(answer) => {
            let head = json!({ "type": answer.media_type, "leftOut": answer.left_out });
            host::send_end(&head.to_string(), &answer.body);
        }
        Err(refusal) => host::send_end(&json!({ "error": refusal.to_string() }).to_string(), &[]),
    }
}
