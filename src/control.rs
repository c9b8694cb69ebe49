//! Progress and cancellation for long work. The library reads no clock and handles no signal: a
//! time limit or Ctrl-C is the caller's closure.

use std::fmt;

/// How a caller watches a search, and stops it.
///
/// Its closures may be called from any of the search's threads, and should return quickly.
///
/// ```
/// use std::time::{Duration, Instant};
/// use queens::{Board, Control, Count, SearchError};
///
/// let deadline = Instant::now() + Duration::from_millis(50);
/// let out_of_time = || Instant::now() >= deadline;
/// let result = Count::new(&Board::new(28)).control(Control::new().stop_when(&out_of_time)).run();
/// assert!(matches!(result, Err(SearchError::Stopped)));
/// ```
#[derive(Clone, Copy)]
pub struct Control<'a> {
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
    pub(crate) forecast: Option<&'a (dyn Fn(f64) + Sync)>,
    /// The part of the whole that the current piece of work stands for.
    start: f64,
    share: f64,
}

impl<'a> Control<'a> {
    /// Never stops the search, and reports nothing.
    pub fn new() -> Self {
        Self { stop: None, progress: None, forecast: None, start: 0.0, share: 1.0 }
    }

    /// Stops the search soon after `stop` starts to return true. It is asked many times a second.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Tells `progress` the estimated share of the work that is done, rising from 0 to 1.
    ///
    /// ```
    /// use std::sync::Mutex;
    /// use queens::{Board, Control, Count};
    ///
    /// let latest = Mutex::new(0.0);
    /// let (progress, forecast) = (|done| *latest.lock().unwrap() = done, |seconds| eprintln!("about {seconds} s"));
    /// Count::new(&Board::new(12)).control(Control::new().on_progress(&progress).on_forecast(&forecast)).run()?;
    /// assert_eq!(*latest.lock().unwrap(), 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Before a [`Count`](crate::Count) that looks like taking many minutes, times a brief sample of it,
    /// and tells `forecast` the seconds of wall time to expect.
    #[must_use]
    pub fn on_forecast(self, forecast: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { forecast: Some(forecast), ..self }
    }

    /// For one piece of the work, whose own progress then runs from 0 to 1.
    pub(crate) fn portion(self, start: f64, share: f64) -> Self {
        Self { start: self.start + self.share * start, share: self.share * share, ..self }
    }

    pub(crate) fn report(&self, done: f64) {
        if let Some(progress) = self.progress {
            progress((self.start + self.share * done.min(1.0)).min(1.0));
        }
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.stop.is_some_and(|stop| stop()) { Err(Stopped) } else { Ok(()) }
    }
}

impl Default for Control<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").finish_non_exhaustive()
    }
}

/// The caller asked for the search to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Lets an inner loop ask a [`Control`] about once a millisecond, for one subtraction a step.
pub(crate) struct Poller<'a> {
    control: Control<'a>,
    until_next: usize,
}

impl<'a> Poller<'a> {
    /// In steps of work, each a few nanoseconds at most.
    const INTERVAL: usize = 1 << 18;

    pub fn new(control: Control<'a>) -> Self {
        Self { control, until_next: Self::INTERVAL }
    }

    /// Records `steps` of work, and says whether it is time to consult the control.
    #[inline]
    pub fn is_due(&mut self, steps: usize) -> bool {
        let left = self.until_next.checked_sub(steps);
        self.until_next = left.unwrap_or(Self::INTERVAL);
        left.is_none()
    }

    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<(), Stopped> {
        if self.is_due(steps) { self.control.check() } else { Ok(()) }
    }
}
