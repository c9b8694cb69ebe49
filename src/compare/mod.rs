//! Races algorithms against each other, on empty boards or on given ones.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::algorithms::{Counters, End};
use crate::board::Board;
use crate::control::Control;
use crate::engine::{Algorithm, Request, SearchError, check_complete, check_memory, fresh_seed};
use crate::timer::Timer;

/// The search for the largest size starts above the two sizes that have no solution.
const FIRST_SIZE: u64 = 4;
const LAST_SIZE: u64 = 100_000_000;

/// Bisection ends when the sizes solved and not solved are within one part in this.
const PRECISION: u64 = 100;

/// A cold start costs some tens of microseconds, so a run that is longer than this hardly feels it.
const WARM_UP: Duration = Duration::from_millis(2);

/// A time is good to one part in this many, once it has lasted that many ticks of the clock.
const LEAST_TICKS: f64 = 10.0;

/// Where the system's clock counts from. It is first read by a race that was given no other clock.
static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

/// A race. Runs go one at a time, on this thread, so that they don't slow each other.
///
/// An algorithm warms up, untimed, before its first run on a board. Where there are several runs, the
/// algorithms take turns, and a different one leads each round.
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
    sizes: Option<Vec<RangeInclusive<u64>>>,
    boards: Option<&'a [Board]>,
    queens: Option<RangeInclusive<u64>>,
    runs: u32,
    all: bool,
    time_limit: Duration,
    seed: u64,
    timer: Timer<'a>,
    /// The least that the timer's clock moves by.
    tick: Duration,
}

/// All the runs of one algorithm on one board.
///
/// ```
/// queens::Compare::new(["wirth".parse()?]).sizes(3..=4).runs(2).run(|heat| {
///     assert_eq!((heat.runs.len(), heat.is_solved()), (2, heat.size == 4));
///     std::ops::ControlFlow::Continue(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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
///
/// ```
/// queens::Compare::new(["wirth".parse()?]).sizes(6..=6).all(true).run(|heat| {
///     let run = &heat.runs[0];
///     assert_eq!((run.solutions, run.seed), (Some(4), None));
///     println!("{} s for {:?} tests", run.seconds, run.counters.tests);
///     std::ops::ControlFlow::Continue(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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
///
/// ```
/// queens::Compare::new(["wirth".parse()?]).sizes(3..=3).run(|heat| {
///     let status = &heat.runs[0].status;
///     assert_eq!((status, status.name()), (&queens::RunStatus::NoSolution, "none"));
///     std::ops::ControlFlow::Continue(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
            boards: None,
            queens: None,
            runs: 1,
            all: false,
            time_limit: Duration::from_secs(1),
            seed: fresh_seed(),
            timer: Timer { control: Control::new(), now: &|| EPOCH.elapsed() },
            tick: Duration::ZERO,
        }
    }

    /// Races every algorithm at each of these sizes instead.
    pub fn sizes(self, sizes: RangeInclusive<u64>) -> Self {
        self.size_ranges([sizes])
    }

    /// The same, for the sizes of several ranges in turn: `[8..=8, 16..=16, 30..=32]`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::time::Duration;
    /// use queens::{Compare, Control};
    ///
    /// let race = Compare::new(["tail-first".parse()?]).size_ranges([4..=4, 6..=6]).queens(2..=3);
    /// let race = race.seed(7).time_limit(Duration::from_secs(60)).control(Control::new());
    /// race.check()?;
    /// let mut boards = Vec::new();
    /// race.run(|heat| {
    ///     boards.push((heat.size, heat.queens));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((boards, race.first_seed()), (vec![(4, 2), (4, 3), (6, 2), (6, 3)], 7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size_ranges(self, ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        Self { sizes: Some(ranges.into_iter().collect()), boards: None, ..self }
    }

    /// Races every algorithm on each of these boards instead. The heats come board by board.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::{Board, Compare};
    ///
    /// let (boards, mut statuses): ([Board; 2], _) = (["2 . . .".parse()?, "1 . . .".parse()?], Vec::new());
    /// Compare::new(["wirth".parse()?]).boards(&boards).run(|heat| {
    ///     statuses.push(heat.runs[0].status.name());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(statuses, ["solved", "none"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn boards(self, boards: &'a [Board]) -> Self {
        Self { boards: Some(boards), sizes: None, ..self }
    }

    /// At each size, races each of these numbers of queens. Needs [`Self::sizes`] or [`Self::boards`].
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
        Self { timer: Timer { control, ..self.timer }, ..self }
    }

    /// As [`Self::control`], with the caller's clock in place of the system's.
    pub(crate) fn timer(self, timer: Timer<'a>, tick: Duration) -> Self {
        Self { timer, tick, ..self }
    }

    /// Checks the request, as [`Self::run`] does first.
    ///
    /// # Errors
    ///
    /// If all solutions are asked of an algorithm that is not complete, there are numbers of
    /// queens but no sizes, or the free memory would not hold one board's runs.
    pub fn check(&self) -> Result<(), SearchError> {
        let has_boards = self.sizes.is_some() || self.boards.is_some();
        if self.queens.is_some() && !has_boards {
            return Err(SearchError::Unsupported { reason: "numbers of queens need sizes to go with them".to_owned() });
        }
        let at_once = if has_boards { self.algorithms.len() } else { 1 };
        check_memory("compare", f64::from(self.runs) * (at_once * size_of::<Run>()) as f64)?;
        self.algorithms.iter().filter(|_| self.all).try_for_each(check_complete)
    }

    /// Calls `visit` with each heat as it ends, until it breaks.
    ///
    /// # Errors
    ///
    /// As [`Self::check`], and [`SearchError::Stopped`] if the control stops it.
    pub fn run(&self, mut visit: impl FnMut(&Heat) -> ControlFlow<()>) -> Result<(), SearchError> {
        self.check()?;

        let mut race = |board: &Board| {
            let mut queens = self.queens.clone().unwrap_or(board.size()..=board.size());
            queens.try_for_each(|queens| self.heats(&self.algorithms, board, queens, &mut visit).map_continue(drop))
        };
        let flow = match (self.boards, self.sizes.clone()) {
            (Some(boards), _) => boards.iter().try_for_each(race),
            (_, Some(ranges)) => ranges.into_iter().flatten().try_for_each(|size| race(&Board::new(size))),
            (None, None) => {
                let mut each_alone = self.algorithms.chunks(1);
                each_alone
                    .try_for_each(|alone| find_largest(|size| self.heats(alone, &Board::new(size), size, &mut visit)))
            }
        };
        flow.break_value().unwrap_or(Ok(()))
    }

    /// Races on one board. Breaks with the whole race's result; otherwise says whether any heat was solved.
    fn heats(
        &self,
        algorithms: &[Algorithm],
        board: &Board,
        queens: u64,
        visit: &mut impl FnMut(&Heat) -> ControlFlow<()>,
    ) -> ControlFlow<Result<(), SearchError>, bool> {
        let size = board.size();
        let heat = |algorithm: &Algorithm| Heat { algorithm: algorithm.clone(), size, queens, runs: Vec::new() };
        let mut heats: Vec<Heat> = algorithms.iter().map(heat).collect();
        for (round, place) in turns(self.runs, heats.len()) {
            let Heat { algorithm, runs, .. } = &mut heats[place];
            let request = |seed| Request {
                queens: Some(queens),
                seed: algorithm.is_random().then_some(seed),
                threads_for_one: (!self.all).then_some(1),
                ..Request::new(board)
            };
            if round == 0 {
                runs.reserve_exact(self.runs as usize);
                // Not with a seed that is timed, or the CPU would learn that one run's branches.
                self.warm_up(algorithm, &request(self.seed.wrapping_sub(1)));
            }
            runs.push(self.time_finely(algorithm, &request(self.seed.wrapping_add(round.into()))));
            if let Err(stopped) = self.timer.control.check() {
                return ControlFlow::Break(Err(stopped.into()));
            }
            if round + 1 == self.runs {
                visit(&heats[place]).map_break(Ok)?;
            }
        }
        ControlFlow::Continue(heats.iter().any(Heat::is_solved))
    }

    fn warm_up(&self, algorithm: &Algorithm, request: &Request<'_>) {
        let start = (self.timer.now)();
        while let Some(left) = WARM_UP.min(self.time_limit).checked_sub(self.timer.since(start)) {
            let status = self.time(algorithm, request.clone(), left).status;
            if matches!(status, RunStatus::Refused(_)) || self.timer.control.check().is_err() {
                break;
            }
        }
    }

    fn time_finely(&self, algorithm: &Algorithm, request: &Request<'_>) -> Run {
        let (mut run, mut repeats) = (self.time(algorithm, request.clone(), self.time_limit), 1.0);
        while run.solutions.is_some()
            && run.seconds < LEAST_TICKS * self.tick.as_secs_f64()
            && self.timer.control.check().is_ok()
        {
            run.seconds += self.time(algorithm, request.clone(), self.time_limit).seconds;
            repeats += 1.0;
        }
        Run { seconds: run.seconds / repeats, ..run }
    }

    fn time(&self, algorithm: &Algorithm, request: Request<'_>, limit: Duration) -> Run {
        let start = (self.timer.now)();
        let must_stop = || self.timer.since(start) >= limit || self.timer.control.check().is_err();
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
        let elapsed = self.timer.since(start);

        let (status, solutions, counters) = match result {
            Err(error) => (RunStatus::Refused(error), None, Counters::default()),
            Ok(ran) => match ran.end {
                Some(End::GaveUp) => (RunStatus::GaveUp, None, ran.counters),
                end if end == Some(End::Stopped) || elapsed >= limit => (RunStatus::DidNotFinish, None, ran.counters),
                _ if ran.solutions == 0 => (RunStatus::NoSolution, Some(0), ran.counters),
                _ => (RunStatus::Solved, Some(ran.solutions.into()), ran.counters),
            },
        };
        Run { status, seed, solutions, counters, seconds: elapsed.as_secs_f64() }
    }
}

/// Each run's round and algorithm. The order turns by one each round, and ends as given, so that the heats
/// end in that order.
fn turns(rounds: u32, algorithms: usize) -> impl Iterator<Item = (u32, usize)> {
    (0..rounds).flat_map(move |round| {
        let rounds_left = (rounds - 1 - round) as usize;
        (0..algorithms).map(move |turn| (round, (turn + rounds_left % algorithms) % algorithms))
    })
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
    fn each_algorithm_has_each_place_in_the_order() {
        let order = |rounds, algorithms| turns(rounds, algorithms).map(|(_, place)| place).collect::<Vec<_>>();
        assert_eq!(order(1, 3), [0, 1, 2]);
        assert_eq!(order(3, 3), [2, 0, 1, 1, 2, 0, 0, 1, 2]);
        assert_eq!(order(4, 2), [1, 0, 0, 1, 1, 0, 0, 1]);
        assert!(order(2, 0).is_empty());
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
