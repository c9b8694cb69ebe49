//! How many threads a request gets.

use std::num::NonZero;

use super::SearchError;
use crate::count::workers::Workers;
use crate::memory;

const MAX_THREADS: usize = 4096;

/// More than this only slows the start and the stop.
const MAX_THREADS_PER_CORE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Threads {
    pub allowed: usize,
    pub to_start: usize,
    /// Those that can have a core each.
    pub at_once: usize,
}

impl Threads {
    /// By default, one for each core.
    pub fn of(asked: Option<usize>) -> Result<Self, SearchError> {
        // Asking the system takes longer than a small puzzle does.
        let cores = if asked == Some(1) { 1 } else { std::thread::available_parallelism().map_or(1, NonZero::get) };
        let allowed = asked.unwrap_or(cores);
        if !(1..=MAX_THREADS).contains(&allowed) {
            return Err(SearchError::Threads {
                threads: allowed,
                reason: format!("the number must be from 1 to {MAX_THREADS}"),
            });
        }
        Ok(Self { allowed, to_start: allowed.min(MAX_THREADS_PER_CORE * cores), at_once: allowed.min(cores) })
    }

    /// Fewer than `count`, if the memory has no room for them all.
    pub fn start(self, count: usize, bytes_each: f64) -> Result<Workers, SearchError> {
        super::check_memory("count", bytes_each)?;
        Workers::start(memory::threads_that_fit(count, bytes_each))
            .map_err(|error| SearchError::Threads { threads: self.allowed, reason: error.to_string() })
    }
}
