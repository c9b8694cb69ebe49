//! A progress bar with the time remaining, on standard error.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;

/// The bar is cleared when this is dropped.
pub struct Progress {
    meter: Arc<Meter>,
    painter: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

struct Meter {
    start: Instant,
    /// The share that was done before the start, which says nothing of the pace.
    head_start: f64,
    /// The bits of a share from 0 to 1, which sort as the shares do.
    done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// Draws the bar only if it is `wanted`, and standard error is a terminal.
    pub fn start(wanted: bool) -> Self {
        Self::resume(wanted, 0.0)
    }

    /// For work of which this share is already done.
    pub fn resume(wanted: bool, head_start: f64) -> Self {
        let done = AtomicU64::new(head_start.to_bits());
        let meter = Arc::new(Meter { start: Instant::now(), head_start, done, bar: OnceLock::new() });
        let painter = (wanted && io::stderr().is_terminal()).then(|| {
            let (meter, (alive, ended)) = (meter.clone(), mpsc::channel());
            Some((alive, thread::Builder::new().spawn(move || meter.paint_until(&ended)).ok()?))
        });
        Self { meter, painter: painter.flatten() }
    }

    pub fn advance_to(&self, done: f64) {
        self.meter.done.fetch_max(done.to_bits(), Ordering::Relaxed);
    }

    /// Prints a line without running into the bar.
    pub fn above(&self, print: impl FnOnce()) {
        match self.meter.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Clears the bar, and says how far the work got: "12.5% done, about 3 minutes left".
    pub fn finish(self) -> String {
        self.meter.summary()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((alive, painter)) = self.painter.take() {
            drop(alive);
            let _ = painter.join();
        }
    }
}

impl Meter {
    fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Ordering::Relaxed))
    }

    fn summary(&self) -> String {
        summary(self.head_start, self.done(), self.start.elapsed())
    }

    fn paint_until(&self, ended: &mpsc::Receiver<()>) {
        let waits = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        if !waits(DELAY) {
            return;
        }
        let style =
            ProgressStyle::with_template("{elapsed_precise} [{bar:24}] {wide_msg}").expect("the template is valid");
        let bar = self.bar.get_or_init(|| {
            ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> ")).with_elapsed(self.start.elapsed())
        });
        loop {
            // Not every search can tell how far it has got.
            bar.set_message(if self.done() > 0.0 { self.summary() } else { "searching".to_owned() });
            bar.set_position((self.done() * BAR_STEPS as f64) as u64);
            if !waits(REDRAW) {
                return bar.finish_and_clear();
            }
        }
    }
}

fn summary(head_start: f64, done: f64, elapsed: Duration) -> String {
    let percent = 100.0 * done;
    // Two significant digits even in a count of months, so that the figure is seen to move.
    let decimals = if done > 0.0 { (1.0 - percent.log10().floor()).clamp(1.0, 8.0) as usize } else { 1 };
    match Duration::try_from_secs_f64((elapsed.as_secs_f64() * (1.0 - done) / (done - head_start)).max(1.0)) {
        Ok(left) if done > head_start => format!("{percent:.decimals$}% done, about {} left", HumanDuration(left)),
        _ => format!("{percent:.decimals$}% done"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let minute = Duration::from_secs(60);
        assert_eq!(summary(0.0, 0.25, minute), "25.0% done, about 3 minutes left");
        assert_eq!(summary(0.5, 0.6, minute), "60.0% done, about 4 minutes left");
        assert_eq!(summary(0.5, 0.5, minute), "50.0% done");
        assert_eq!(summary(0.0, 0.000_012, minute), "0.0012% done, about 8 weeks left");
        assert_eq!(summary(0.0, 0.0, minute), "0.0% done");
        assert_eq!(summary(0.0, 0.0, Duration::ZERO), "0.0% done");
    }
}
