//! Turns a search that calls back into one that is asked for its items.
//!
//! The search has its own thread, and takes turns with the caller: it runs only while a batch is wanted, so
//! an iterator that is set aside uses no CPU.

use std::ops::ControlFlow;
use std::process;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::watch::{TICK, search_thread};

/// The search ends when this is dropped.
pub struct Stream<T> {
    outlet: Arc<Outlet<T>>,
    /// A fork has a copy of the stream, but not its thread.
    process: u32,
}

/// The search's end of a stream.
pub struct Outlet<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    batch_len: usize,
}

struct State<T> {
    items: Vec<T>,
    is_wanted: bool,
    is_closed: bool,
    end: Option<PyResult<()>>,
}

impl<T: Send + 'static> Stream<T> {
    /// An item may hold a queen for each of the board's rows, so larger boards get smaller batches.
    pub fn start(size: u64, search: impl FnOnce(&Outlet<T>) -> PyResult<()> + Send + 'static) -> PyResult<Self> {
        let state = Mutex::new(State { items: Vec::new(), is_wanted: false, is_closed: false, end: None });
        let batch_len = ((1 << 16) / size.max(1)).clamp(1, 512) as usize;
        let outlet = Arc::new(Outlet { state, changed: Condvar::new(), batch_len });
        let stream = Self { outlet: Arc::clone(&outlet), process: process::id() };
        search_thread().spawn(move || {
            let search = std::panic::AssertUnwindSafe(|| if outlet.must_stop() { Ok(()) } else { search(&outlet) });
            let end =
                std::panic::catch_unwind(search).unwrap_or_else(|_| Err(PyRuntimeError::new_err("the search failed")));
            outlet.state().end = Some(end);
            outlet.changed.notify_all();
        })?;
        Ok(stream)
    }

    /// Empty at the end. After Ctrl-C, it can be asked again, and nothing is lost.
    pub fn next_batch(&self, py: Python<'_>) -> PyResult<Vec<T>> {
        if self.process != process::id() {
            return Err(PyRuntimeError::new_err(
                "this iterator belongs to the process that made it, and not to a fork",
            ));
        }
        loop {
            py.check_signals()?;
            if let Some(batch) = py.detach(|| self.run_for_a_tick()) {
                return batch;
            }
        }
    }

    fn run_for_a_tick(&self) -> Option<PyResult<Vec<T>>> {
        let outlet = &self.outlet;
        let mut state = outlet.state();
        if state.items.is_empty() {
            state.is_wanted = true;
            outlet.changed.notify_all();
            let waited = outlet.changed.wait_timeout_while(state, TICK, |state| state.is_wanted && state.end.is_none());
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            state.is_wanted = false;
        }
        if state.items.is_empty() {
            Some(std::mem::replace(state.end.as_mut()?, Ok(())).map(|()| Vec::new()))
        } else {
            Some(Ok(std::mem::take(&mut state.items)))
        }
    }
}

impl<T> Outlet<T> {
    pub fn give(&self, item: T) -> ControlFlow<()> {
        let mut state = self.state();
        state.items.push(item);
        let is_full = state.items.len() >= self.batch_len;
        if self.take_turns(state, is_full) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// For the search's control, which asks every millisecond or so: no item waits longer than that.
    pub fn must_stop(&self) -> bool {
        let state = self.state();
        let has_items = !state.items.is_empty();
        self.take_turns(state, has_items)
    }

    /// Waits until more is wanted. Says whether the stream was dropped.
    fn take_turns(&self, mut state: MutexGuard<'_, State<T>>, hands_over: bool) -> bool {
        if hands_over {
            state.is_wanted = false;
            self.changed.notify_all();
        }
        let waited = self.changed.wait_while(state, |state| !state.is_wanted && !state.is_closed);
        waited.unwrap_or_else(PoisonError::into_inner).is_closed
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        if self.process == process::id() {
            self.outlet.state().is_closed = true;
            self.outlet.changed.notify_all();
        }
    }
}
