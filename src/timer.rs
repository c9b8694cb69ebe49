//! Time limits, by the caller's clock: `Instant::now` panics in a browser.

use std::fmt;
use std::time::Duration;

use crate::control::Control;

#[derive(Clone, Copy)]
pub(crate) struct Timer<'a> {
    pub control: Control<'a>,
    /// The time since any fixed moment.
    pub now: &'a (dyn Fn() -> Duration + Sync),
}

impl Timer<'_> {
    pub fn since(&self, start: Duration) -> Duration {
        (self.now)().saturating_sub(start)
    }

    /// Runs a search with a control that also stops it after `limit`.
    pub fn within<T>(&self, limit: Duration, search: impl FnOnce(Control<'_>) -> T) -> T {
        let start = (self.now)();
        search(self.control.stop_when(&|| self.control.check().is_err() || self.since(start) >= limit))
    }
}

impl fmt::Debug for Timer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.control.fmt(f)
    }
}
