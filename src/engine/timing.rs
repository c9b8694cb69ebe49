//! How long a count would take, from brief trials of it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::SearchError;
use super::counter::{Counter, bytes_per_thread};
use super::threads::Threads;
use crate::control::Control;
use crate::count::backend::Fault;
use crate::count::cpu_clock;
use crate::count::sampling::{Effort, Sampling};
use crate::count::workers::Workers;

pub(super) const USUAL_TIME: Duration = Duration::from_secs(10);

/// A method that can't be sampled is started instead, and run for this long in place of each sample.
const TRIAL_PER_SAMPLE: Duration = Duration::from_millis(2);

/// Threads that had to share a core would make each other's work look slow.
pub(super) fn start_one_per_core(threads: Threads, bytes_each: f64) -> Result<Workers, SearchError> {
    threads.start(threads.at_once, bytes_each)
}

/// The wall time of a count that has its cores to itself, from a brief trial.
pub(super) fn forecast(counters: &[Counter<'_>], threads: Threads, control: Control<'_>) -> Result<f64, SearchError> {
    let (effort, workers) =
        (Effort::Time(Duration::from_millis(500)), &start_one_per_core(threads, bytes_per_thread(counters))?);
    let (seconds, _) =
        seconds_alone(counters, Sampling { effort, seed: 0, workers, control: control.portion(0.0, 0.0) })?;
    Ok(seconds / counters[0].devices().unwrap_or(workers.threads()) as f64)
}

/// On one core or GPU, with its standard error if it has one. The counts of symmetric solutions, which come after the first
/// counter, are small beside it, so their own rough figures do.
pub(super) fn seconds_alone(counters: &[Counter<'_>], sampling: Sampling<'_>) -> Result<(f64, Option<f64>), Fault> {
    let (seconds, error) = match &counters[0] {
        Counter::Split(backend) => backend.time(sampling).map(|mean| (mean.value, Some(mean.standard_error)))?,
        other => (by_pace(other, sampling)?, None),
    };
    let symmetric = counters[1..].iter().filter(|_| counters[0].devices().is_none());
    Ok((seconds + symmetric.map(Counter::seconds).sum::<f64>(), error))
}

/// Starts the real count on this thread, and goes by how far it gets.
fn by_pace(counter: &Counter<'_>, Sampling { effort, control, .. }: Sampling<'_>) -> Result<f64, Fault> {
    let time = match effort {
        Effort::Time(time) => time,
        Effort::Samples(samples) => USUAL_TIME.min(TRIAL_PER_SAMPLE * samples as u32),
    };
    let (start, projected) = (Instant::now(), AtomicU64::new(counter.seconds().to_bits()));
    let cpu_start = cpu_clock::now();
    let stop = || control.check().is_err() || start.elapsed() >= time;
    let progress = |done: f64| {
        control.report(start.elapsed().div_duration_f64(time));
        if done > 0.0 {
            projected.store(((cpu_clock::now() - cpu_start) / done).to_bits(), Ordering::Relaxed);
        }
    };
    match counter.count(&Workers::ALONE, Control::new().stop_when(&stop).on_progress(&progress)) {
        Ok(_) => Ok(cpu_clock::now() - cpu_start),
        Err(_) => Ok(control.check().map(|()| f64::from_bits(projected.into_inner()))?),
    }
}
