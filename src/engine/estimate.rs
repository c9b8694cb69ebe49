//! How many solutions a board has, and what counting them would cost, from random samples.

use std::time::{Duration, Instant};

use super::count::Prepared;
use super::counter::{Counter, bytes_per_thread};
use super::goal::Goal;
use super::timing::{USUAL_TIME, seconds_alone, start_one_per_core};
use super::{Count, Method, SearchError, fresh_seed, memory};
use crate::board::Symmetry;
use crate::count::kernel::Kernel;
use crate::count::sampling::{Effort, Mean, Random, SAMPLES, Sampling};
use crate::search::{MAX_OPEN_SQUARES, MAX_ROWS};

/// A count that is shorter than the time allowed is sampled for about its own length, or for this.
const LEAST_TIME: Duration = Duration::from_millis(100);

/// The solutions need far less of the time than the cost does.
const SHARE_FOR_SOLUTIONS: f64 = 0.2;

/// A request for an estimate of a [`Count`]: of its answer, and of its time on this machine.
///
/// ```
/// use queens::{Board, Count, Estimate};
///
/// let board = Board::new(20);
/// let estimate = Estimate::of(Count::new(&board)).samples(50).seed(1).run()?;
/// assert!(estimate.at_least < 39_029_188_884.0 && estimate.at_most > Some(39_029_188_884.0));
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is estimated until `run` is called"]
pub struct Estimate<'a> {
    count: Count<'a>,
    effort: Effort,
    seed: Option<u64>,
}

/// A finished estimate.
///
/// ```
/// use queens::{Board, Count, Estimate};
///
/// let report = Estimate::of(Count::new(&Board::new(10))).samples(20).seed(1).run()?;
/// assert!((report.solutions - 724.0).abs() <= 4.0 * report.standard_error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EstimateReport {
    /// The mean of the samples. A 0 does not prove that there is no solution.
    pub solutions: f64,
    /// Of that mean. It is infinite where a few samples outweigh the rest, since the mean may then be far too low.
    pub standard_error: f64,
    /// With `at_most`, an interval that holds the true number over 95 times in 100.
    pub at_least: f64,
    /// `None` if the samples can't bound it: they are under 20, or found nothing, or a few outweigh the rest.
    pub at_most: Option<f64>,
    /// The samples behind `solutions`: 0 if the answer needed none. They and the seed repeat it.
    pub samples: u64,
    /// The seed that was given, or drawn.
    pub seed: u64,
    /// The CPU time of the count, summed over its threads. `None` if the board is too large to count, or the
    /// kernel is the GPU's.
    pub cpu_seconds: Option<f64>,
    /// Its standard error, for the colour split. Any other method's time is only a rough guide.
    pub cpu_seconds_error: Option<f64>,
    /// With [`Kernel::Gpu`], the time on the first of its devices alone.
    pub gpu_seconds: Option<f64>,
    /// Its standard error.
    pub gpu_seconds_error: Option<f64>,
    /// The method that the count would use, if any.
    pub method: Option<Method>,
    /// The kernel that it would use.
    pub kernel: Kernel,
    /// The number of threads allowed.
    pub threads: usize,
}

impl<'a> Estimate<'a> {
    /// Samples for up to about ten seconds, on the count's threads and under its control.
    pub fn of(count: Count<'a>) -> Self {
        Self { count, effort: Effort::Time(USUAL_TIME), seed: None }
    }

    /// Takes exactly this many samples instead, from 2 to 1,000,000: of the solutions, and again of the time.
    pub fn samples(self, samples: u64) -> Self {
        Self { effort: Effort::Samples(samples), ..self }
    }

    /// Within a release, a seed and a number of samples give the same solutions on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Estimates.
    ///
    /// # Errors
    ///
    /// As [`Count::run`], but it takes any board of up to 1,024 unfilled rows and 16,384 open squares.
    pub fn run(&self) -> Result<EstimateReport, SearchError> {
        if let Effort::Samples(samples) = self.effort
            && !SAMPLES.contains(&samples)
        {
            let reason =
                format!("an estimate takes from {} to {} samples, and not {samples}", SAMPLES.start(), SAMPLES.end());
            return Err(SearchError::Unsupported { reason });
        }
        let Prepared { goal, threads, symmetries } = self.count.prepare()?;
        let (control, seed) = (self.count.control, self.seed.unwrap_or_else(fresh_seed));
        let mut report = EstimateReport {
            solutions: 0.0,
            standard_error: 0.0,
            at_least: 0.0,
            at_most: Some(0.0),
            samples: 0,
            seed,
            cpu_seconds: Some(0.0),
            cpu_seconds_error: None,
            gpu_seconds: None,
            gpu_seconds_error: None,
            method: None,
            kernel: Kernel::Portable,
            threads: threads.allowed,
        };
        let (remainder, queens_to_place) = match goal {
            Goal::Impossible => return Ok(report),
            Goal::Reached => return Ok(EstimateReport { solutions: 1.0, at_least: 1.0, at_most: Some(1.0), ..report }),
            Goal::TooLarge => return Err(too_large()),
            Goal::Search { remainder, queens_to_place } => (remainder, queens_to_place),
        };
        let counters = match self.count.counters(&remainder, queens_to_place, &symmetries) {
            Err(SearchError::TooLarge { .. }) => Vec::new(),
            other => other?,
        };

        let tree = |&symmetry: &Symmetry| memory::backtracking(&remainder, queens_to_place, symmetry);
        let trees = &symmetries.iter().map(tree).collect::<Result<Vec<_>, _>>()?;
        let workers = start_one_per_core(threads, trees[0].bytes_per_sample().max(bytes_per_thread(&counters)))?;
        let sampling = |start, share| Sampling {
            effort: self.share_of_effort(share, &counters),
            seed,
            workers: &workers,
            control: control.portion(start, share),
        };
        let share = if counters.is_empty() { 1.0 } else { SHARE_FOR_SOLUTIONS };
        let sampler = || {
            |random: &mut Random| {
                let sum: Result<f64, _> = trees.iter().map(|tree| tree.sample(random, control)).sum();
                Ok(sum? / trees.len() as f64)
            }
        };
        let start = Instant::now();
        let mut mean = sampling(0.0, share).mean(sampler)?;
        let is_cut_short = matches!(self.effort, Effort::Time(_)) && mean.samples < Mean::LEAST_FOR_BOUNDS;
        if is_cut_short && start.elapsed().mul_f64(Mean::LEAST_FOR_BOUNDS as f64 / mean.samples as f64) < USUAL_TIME {
            mean =
                Sampling { effort: Effort::Samples(Mean::LEAST_FOR_BOUNDS), ..sampling(share, 0.0) }.mean(sampler)?;
        }
        if !mean.value.is_finite() {
            return Err(SearchError::TooLarge {
                reason: "the estimate is over 10^308, the most that can be held".to_owned(),
            });
        }
        (report.solutions, report.samples) = (mean.value, mean.samples);
        report.standard_error = if mean.is_lopsided() { f64::INFINITY } else { mean.standard_error };
        (report.at_least, report.at_most) = mean.bounds();

        report.cpu_seconds = None;
        if let Some((method, kernel)) = counters.first().map(Counter::method_and_kernel) {
            let (seconds, error) = seconds_alone(&counters, sampling(share, 1.0 - share))?;
            match kernel {
                Kernel::Gpu => (report.gpu_seconds, report.gpu_seconds_error) = (Some(seconds), error),
                _ => (report.cpu_seconds, report.cpu_seconds_error) = (Some(seconds), error),
            }
            (report.method, report.kernel) = (Some(method), kernel);
        }
        control.report(1.0);
        Ok(report)
    }

    fn share_of_effort(&self, share: f64, counters: &[Counter<'_>]) -> Effort {
        let Effort::Time(time) = self.effort else { return self.effort };
        // A GPU's pace is unknown until it is timed.
        let whole_count = if counters.first().is_none_or(|first| first.devices().is_some()) {
            f64::INFINITY
        } else {
            counters.iter().map(Counter::seconds).sum()
        };
        Effort::Time(Duration::from_secs_f64(share * whole_count.clamp(LEAST_TIME.as_secs_f64(), time.as_secs_f64())))
    }
}

fn too_large() -> SearchError {
    let reason = format!(
        "an estimate takes up to {MAX_ROWS} unfilled rows and {MAX_OPEN_SQUARES} open squares (an empty board of size \
         {}), and this board has more",
        MAX_OPEN_SQUARES.isqrt()
    );
    SearchError::TooLarge { reason }
}
