//! Races algorithms against each other, on empty boards. This is the one part of the library that
//! reads a clock.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use crate::algorithms::{Counters, End};
use crate::board::Board;
use crate::control::Control;
use crate::engine::{Algorithm, Request, SearchError, check_complete, fresh_seed};

/// The search for the largest size starts above the two sizes that have no solution.
const FIRST_SIZE: u64 = 4;
const LAST_SIZE: u64 = 100_000_000;

/// Bisection ends when the sizes solved and not solved are within one part in this.
const PRECISION: u64 = 100;

/// A race. Runs go one at a time, on this thread, so that they don't slow each other.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::Compare;
///
/// let mut tests = Vec::new();
/// Compare::new(["wirth".parse()?, "recursive".parse()?]).sizes(8..=8).all(true).run(|heat| {
///     tests.push(heat.runs[0].counters.tests);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(tests, [Some(15_720); 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is raced until `run` is called"]
pub struct Compare<'a> {
    algorithms: Vec<Algorithm>,
    sizes: Option<RangeInclusive<u64>>,
    queens: Option<RangeInclusive<u64>>,
    runs: u32,
    all: bool,
    time_limit: Duration,
    seed: u64,
    control: Control<'a>,
}

/// All the runs of one algorithm on one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heat {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The board's size.
    pub size: u64,
    /// The queens to place.
    pub queens: u64,
    /// The runs: at least one.
    pub runs: Vec<Run>,
}

/// One timed run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub status: RunStatus,
    /// Its seed, if the algorithm is random.
    pub seed: Option<u64>,
    /// The solutions found: all that were asked for. `None` unless it finished.
    pub solutions: Option<u128>,
    /// The work done, whether or not it finished.
    pub counters: Counters,
    /// Wall time, including that to read out the first solution.
    pub seconds: f64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunStatus {
    /// It found a solution, or all of them if they were asked for.
    Solved,
    /// It proved that there is none.
    NoSolution,
    /// The method was stuck.
    GaveUp,
    /// It passed the time limit.
    DidNotFinish,
    /// The algorithm can't take this board.
    Refused(SearchError),
}

impl RunStatus {
    /// Its name in records: `solved`, `none`, `gave-up`, `did-not-finish` or `refused`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoSolution => "none",
            Self::GaveUp => "gave-up",
            Self::DidNotFinish => "did-not-finish",
            Self::Refused(_) => "refused",
        }
    }
}

impl Heat {
    /// Whether any run was solved.
    pub fn is_solved(&self) -> bool {
        self.runs.iter().any(|run| run.status == RunStatus::Solved)
    }
}

impl<'a> Compare<'a> {
    /// Finds the largest size that each algorithm solves in one second. It doubles the size from 4
    /// until a heat fails or the size is 10^8, and then bisects to within 1%.
    pub fn new(algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self {
            algorithms: algorithms.into_iter().collect(),
            sizes: None,
            queens: None,
            runs: 1,
            all: false,
            time_limit: Duration::from_secs(1),
            seed: fresh_seed(),
            control: Control::new(),
        }
    }

    /// Races every algorithm at each of these sizes instead.
    pub fn sizes(self, sizes: RangeInclusive<u64>) -> Self {
        Self { sizes: Some(sizes), ..self }
    }

    /// At each size, races each of these numbers of queens. Needs [`Self::sizes`].
    pub fn queens(self, queens: RangeInclusive<u64>) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Makes this many runs in each heat, and at least one.
    pub fn runs(self, runs: u32) -> Self {
        Self { runs: runs.max(1), ..self }
    }

    /// Asks for every solution, not just the first.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Stops each run after this long.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The seed of each heat's first run; later runs count up from it. Otherwise one is drawn.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The seed that was given or drawn.
    pub fn first_seed(&self) -> u64 {
        self.seed
    }

    /// Stops the whole race when `control` says so.
    pub fn control(self, control: Control<'a>) -> Self {
        Self { control, ..self }
    }

    /// Checks the request, as [`Self::run`] does first.
    ///
    /// # Errors
    ///
    /// If all solutions are asked of an algorithm that is not complete, or there are numbers of
    /// queens but no sizes.
    pub fn check(&self) -> Result<(), SearchError> {
        if self.queens.is_some() && self.sizes.is_none() {
            return Err(SearchError::Unsupported { reason: "numbers of queens need sizes to go with them".to_owned() });
        }
        self.algorithms.iter().filter(|_| self.all).try_for_each(check_complete)
    }

    /// Calls `visit` with each heat as it ends, until it breaks.
    ///
    /// # Errors
    ///
    /// As [`Self::check`], and [`SearchError::Stopped`] if the control stops it.
    pub fn run(&self, mut visit: impl FnMut(&Heat) -> ControlFlow<()>) -> Result<(), SearchError> {
        self.check()?;

        // Breaks with the race's result; otherwise says whether the heat was solved.
        let mut race = |algorithm: &Algorithm, size, queens| match self.heat(algorithm, size, queens) {
            Ok(heat) => visit(&heat).map_break(Ok).map_continue(|()| heat.is_solved()),
            Err(error) => ControlFlow::Break(Err(error)),
        };
        let flow = match self.sizes.clone() {
            Some(mut sizes) => sizes.try_for_each(|size| {
                self.queens.clone().unwrap_or(size..=size).try_for_each(|queens| {
                    self.algorithms.iter().try_for_each(|algorithm| race(algorithm, size, queens).map_continue(drop))
                })
            }),
            None => self.algorithms.iter().try_for_each(|algorithm| find_largest(|size| race(algorithm, size, size))),
        };
        flow.break_value().unwrap_or(Ok(()))
    }

    fn heat(&self, algorithm: &Algorithm, size: u64, queens: u64) -> Result<Heat, SearchError> {
        let board = Board::new(size);
        let mut runs = Vec::new();
        for index in 0..self.runs {
            let seed = algorithm.is_random().then_some(self.seed.wrapping_add(index.into()));
            runs.push(self.time(
                algorithm,
                Request {
                    queens: Some(queens),
                    seed,
                    threads_for_one: (!self.all).then_some(1),
                    ..Request::new(&board)
                },
            ));
            self.control.check()?;
        }
        Ok(Heat { algorithm: algorithm.clone(), size, queens, runs })
    }

    fn time(&self, algorithm: &Algorithm, request: Request<'_>) -> Run {
        let start = Instant::now();
        let must_stop = || start.elapsed() >= self.time_limit || self.control.check().is_err();
        let (seed, mut is_read_out) = (request.seed, false);
        let result =
            Request { control: Control::new().stop_when(&must_stop), ..request }.run(algorithm, &mut |solution| {
                // The formula works out its queens only when they are read, so reading is its cost.
                is_read_out = is_read_out
                    || solution.queens().all(|queen| {
                        let is_due = (std::hint::black_box(queen).row.0 + 1).is_multiple_of(1 << 16);
                        !(is_due && must_stop())
                    });
                if self.all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        let elapsed = start.elapsed();

        let (status, solutions, counters) = match result {
            Err(error) => (RunStatus::Refused(error), None, Counters::default()),
            Ok(ran) => match ran.end {
                Some(End::GaveUp) => (RunStatus::GaveUp, None, ran.counters),
                end if end == Some(End::Stopped) || elapsed >= self.time_limit => {
                    (RunStatus::DidNotFinish, None, ran.counters)
                }
                _ if ran.solutions == 0 => (RunStatus::NoSolution, Some(0), ran.counters),
                _ => (RunStatus::Solved, Some(ran.solutions.into()), ran.counters),
            },
        };
        Run { status, seed, solutions, counters, seconds: elapsed.as_secs_f64() }
    }
}

/// Doubles the size until `solves` is false, and then bisects.
fn find_largest<B>(mut solves: impl FnMut(u64) -> ControlFlow<B, bool>) -> ControlFlow<B> {
    let (mut solved, mut failed) = (FIRST_SIZE - 1, FIRST_SIZE);
    while solves(failed)? {
        if failed == LAST_SIZE {
            return ControlFlow::Continue(());
        }
        (solved, failed) = (failed, LAST_SIZE.min(2 * failed));
    }
    while failed - solved > (solved / PRECISION).max(1) {
        let middle = solved.midpoint(failed);
        *(if solves(middle)? { &mut solved } else { &mut failed }) = middle;
    }
    ControlFlow::Continue(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes_tried(largest: u64) -> Vec<u64> {
        let mut tried = Vec::new();
        let _ = find_largest(|size| {
            tried.push(size);
            ControlFlow::<(), _>::Continue(size <= largest)
        });
        tried
    }

    #[test]
    fn the_size_doubles_and_then_bisects() {
        assert_eq!(sizes_tried(0), [4]);
        assert_eq!(sizes_tried(13), [4, 8, 16, 12, 14, 13]);
        assert_eq!(sizes_tried(u64::MAX).last(), Some(&LAST_SIZE));
        for largest in [4, 31, 32, 99, 1234, 99_999_999] {
            let found = sizes_tried(largest).into_iter().filter(|&size| size <= largest).max().unwrap();
            assert!(largest - found <= largest / 100, "{found} for {largest}");
        }
    }
}
