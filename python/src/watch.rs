//! Long work runs on another thread, since only the caller's can see Ctrl-C.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use queens::Control;

use crate::error::TimeLimitError;

/// How often a waiting caller looks for signals, and reports progress.
pub const TICK: Duration = Duration::from_millis(50);

/// With the stack of a main thread and more, for the algorithms that recurse.
pub fn search_thread() -> thread::Builder {
    thread::Builder::new().name("queens".to_owned()).stack_size(64 << 20)
}

/// A callback that hears the share done at each tick, and a time limit in seconds.
#[derive(Default, FromPyObject)]
pub struct Watch(Option<Py<PyAny>>, Option<f64>);

impl Watch {
    /// A signal, the time limit or an exception in the callback stops the work, and is then raised.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(Control<'_>) -> PyResult<T> + Send) -> PyResult<T> {
        let (answer, lateness) = self.run_to_the_limit(py, work)?;
        lateness.map_or(answer, Err)
    }

    /// For work that has something to report even if it is stopped. The time limit is then no error.
    pub fn run_or_stop<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Control<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        match self.run_to_the_limit(py, work)? {
            (Err(_), Some(lateness)) => Err(lateness),
            (answer, _) => answer,
        }
    }

    /// Gives what the work gave, and the error for the time limit if that stopped it.
    fn run_to_the_limit<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Control<'_>) -> PyResult<T> + Send,
    ) -> PyResult<(PyResult<T>, Option<PyErr>)> {
        let (Self(progress, time_limit), start) = (self, Instant::now());
        // The bits of shares sort as the shares do.
        let (is_stopped, done) = (AtomicBool::new(false), AtomicU64::new(0));
        let stop = || is_stopped.load(Ordering::Relaxed);
        let advance = |share: f64| _ = done.fetch_max(share.to_bits(), Ordering::Relaxed);
        let tell = |share: f64| progress.iter().try_for_each(|progress| progress.call1(py, (share,)).map(drop));

        let (answer, lateness) = thread::scope(|scope| {
            let (alive, mut ended) = mpsc::channel::<()>();
            let worker = search_thread().spawn_scoped(scope, || {
                let _alive = alive;
                work(Control::new().stop_when(&stop).on_progress(&advance))
            })?;
            let mut watch = || {
                while has_to_wait(py, &mut ended) {
                    py.check_signals()?;
                    tell(f64::from_bits(done.load(Ordering::Relaxed)))?;
                    if let Some(limit) = time_limit.filter(|&limit| start.elapsed().as_secs_f64() >= limit) {
                        return Ok(Some(TimeLimitError::new_err(format!("gave up at the time limit of {limit} s"))));
                    }
                }
                PyResult::Ok(None)
            };
            let watched = watch();
            is_stopped.store(true, Ordering::Relaxed);
            let answer = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            PyResult::Ok((answer, watched?))
        })?;
        if answer.is_ok() && lateness.is_none() {
            tell(1.0)?;
        }
        Ok((answer, lateness))
    }
}

fn has_to_wait(py: Python<'_>, ended: &mut mpsc::Receiver<()>) -> bool {
    py.detach(move || ended.recv_timeout(TICK)) == Err(RecvTimeoutError::Timeout)
}
