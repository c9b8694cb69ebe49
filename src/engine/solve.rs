//! One solution.

use std::ops::ControlFlow;

use super::run::{Ran, Request};
use super::solvers::{EXACT, LINEAR, LOCAL};
use super::threads::Threads;
use super::{Algorithm, SearchError};
use crate::algorithms::{Counters, Definition, End, explicit, forward_checking, swap};
use crate::board::{Board, Solution};
use crate::control::Control;

/// With more unfilled rows, listing the open squares costs more than a local search does.
const MAX_ROWS_FOR_EXACT: u64 = 200;

/// With a smaller share of its squares not blocked, a board is too tight for local search.
const LEAST_LOOSE_SHARE: f64 = 0.1;

/// Up to this size a search of the torus is quick, and a seed may pick any of its solutions.
const MAX_TORUS_FOR_EXACT: u64 = 25;

/// Above this, `local-search` is faster on an empty board.
const MAX_SIZE_FOR_SWAP: u64 = 10_000;

/// One solution of a board; `None` if there is none. [`Solve`] has the options.
///
/// ```
/// use queens::Board;
///
/// // . Q . .
/// // . . . Q
/// // Q . . .
/// // . . Q .
/// let solution = queens::solve(&Board::new(4))?.expect("4 queens fit");
/// let columns: Vec<u64> = solution.queens().map(|queen| queen.column.0).collect();
/// assert_eq!(columns, [1, 3, 0, 2]);
///
/// assert_eq!(queens::solve(&Board::new(3))?, None);
/// # Ok::<(), queens::SearchError>(())
/// ```
///
/// # Errors
///
/// If an empty board's size is over 10^12 or any other's over 2 * 10^9, if the search needs more
/// memory than is free, or if local search stalls on a board too large for the exact solver.
pub fn solve(board: &Board) -> Result<Option<Solution>, SearchError> {
    match Solve::new(board).run()?.outcome {
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp | Outcome::Stopped => Err(SearchError::Stopped),
    }
}

/// A request for one solution.
///
/// ```
/// use queens::{Board, Solve};
///
/// let report = Solve::new(&Board::new(8)).algorithm("wirth".parse()?).run()?;
/// assert_eq!(report.counters.tests, Some(876));
/// assert_eq!(report.counters.attempts, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is solved until `run` is called"]
pub struct Solve<'a> {
    request: Request<'a>,
    algorithm: Option<Algorithm>,
    threads: Option<usize>,
}

/// How a search for one solution went.
///
/// ```
/// use queens::{Board, Solve};
///
/// let report = Solve::new(&Board::new(8)).algorithm("min-conflicts".parse()?).seed(1).run()?;
/// assert_eq!((report.algorithm.name(), report.seed), ("min-conflicts", Some(1)));
/// assert!(report.outcome.solution().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SolveReport {
    /// What it found.
    pub outcome: Outcome,
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The seed that was given, or that a random algorithm drew.
    pub seed: Option<u64>,
    /// The work done, even if the search was stopped.
    pub counters: Counters,
}

/// What a search for one solution found.
///
/// ```
/// use queens::{Board, Outcome, Solve};
///
/// let outcome = Solve::new(&Board::new(3)).run()?.outcome;
/// assert_eq!((&outcome, outcome.solution()), (&Outcome::NoSolution, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Outcome {
    /// A solution.
    Solved(Solution),
    /// It is proved that there is none.
    NoSolution,
    /// The method is stuck, or has used up its restarts. There may still be a solution.
    GaveUp,
    /// The caller stopped the search.
    Stopped,
}

impl Outcome {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

impl SolveReport {
    pub(super) fn new(algorithm: Algorithm, ran: &Ran, found: Option<Solution>) -> Self {
        let outcome = match (found, ran.end) {
            (Some(solution), _) => Outcome::Solved(solution),
            (None, None) => Outcome::NoSolution,
            (None, Some(End::GaveUp)) => Outcome::GaveUp,
            (None, Some(End::Stopped | End::Enough)) => Outcome::Stopped,
        };
        Self { outcome, algorithm, seed: ran.seed, counters: ran.counters }
    }
}

impl<'a> Solve<'a> {
    /// A way to complete `board` with a queen in every row.
    pub fn new(board: &'a Board) -> Self {
        Self { request: Request::new(board), algorithm: None, threads: None }
    }

    /// Asks for this many queens in all, the fixed ones included.
    ///
    /// ```
    /// use queens::{Board, Control, Solve};
    ///
    /// let report = Solve::new(&Board::new(3)).queens(2).seed(1).threads(1).control(Control::new()).run()?;
    /// assert_eq!(report.outcome.solution().map(|solution| solution.queen_count()), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queens(mut self, queens: u64) -> Self {
        self.request.queens = Some(queens);
        self
    }

    /// Uses this algorithm. Otherwise an empty board gets `explicit`, or a local search if there is
    /// a seed. A large, loose board gets `local-search`, and any other `exact`, as does one where the local
    /// search stalls. Fewer queens than rows get `forward-checking` on the plain board. A torus gets `linear`, and
    /// `exact` if no line fits. A later release may choose better.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = Some(algorithm);
        self
    }

    /// Starts a local search from this board, which has a queen in each column. A restart is from the method's
    /// own kind of board. Unless another is chosen, the algorithm is `hill-climbing`.
    ///
    /// ```
    /// use queens::{Board, Solve};
    ///
    /// // One move from a solution: the first queen belongs in row 3.
    /// let start: Board = "Q Q . .\n. . . Q\n. . . .\n. . Q .".parse()?;
    /// let report = Solve::new(&Board::new(4)).start(&start).run()?;
    /// assert_eq!(report.counters.steps, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(mut self, start: &'a Board) -> Self {
        self.request.start = Some(start);
        self
    }

    /// Within a release, a seed gives the same result on every machine.
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = Some(seed);
        self
    }

    /// Lets `exact` use at most this many threads, from 1 to 4,096, rather than one for each core. The
    /// result does not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Stops when `control` says so.
    pub fn control(mut self, control: Control<'a>) -> Self {
        self.request.control = control;
        self
    }

    /// Searches. Only `exact` starts other threads.
    ///
    /// # Errors
    ///
    /// If the algorithm can't take the board, or the board is past its limit or the free memory.
    pub fn run(&self) -> Result<SolveReport, SearchError> {
        let request = Request { threads_for_one: Some(Threads::of(self.threads)?.to_start), ..self.request.clone() };
        let attempt = |algorithm: Algorithm| {
            let mut found = None;
            let ran = request.run(&algorithm, &mut |solution| {
                found = Some(solution);
                ControlFlow::Break(())
            })?;
            Ok(SolveReport::new(algorithm, &ran, found))
        };
        let report = attempt(self.algorithm.clone().unwrap_or_else(|| Algorithm::of(self.automatic())))?;
        if self.algorithm.is_some() || request.start.is_some() || report.outcome != Outcome::GaveUp {
            return Ok(report);
        }
        match attempt(Algorithm::of(&EXACT)) {
            Err(SearchError::TooLarge { .. }) => Ok(report),
            second => second,
        }
    }

    fn automatic(&self) -> &'static Definition {
        let Request { board, queens, seed, start, .. } = self.request;
        let (size, rules) = (board.size(), board.rules());
        let has_empty_rows = queens.is_some_and(|queens| queens != size);
        let is_loose = || board.blocked().count() as f64 <= (1.0 - LEAST_LOOSE_SHARE) * (size as f64).powi(2);
        match (board.is_empty(), seed) {
            _ if start.is_some() => Algorithm::for_a_start().definition,
            _ if has_empty_rows && rules.is_plain() => &forward_checking::DEFINITION,
            _ if has_empty_rows || rules.regions().is_some() => &EXACT,
            (_, Some(_)) if rules.is_torus() && size <= MAX_TORUS_FOR_EXACT => &EXACT,
            _ if rules.is_torus() => &LINEAR,
            (true, Some(_)) if size > MAX_SIZE_FOR_SWAP => &LOCAL,
            (true, Some(_)) if size > 3 => &swap::DEFINITION,
            (true, _) => &explicit::DEFINITION,
            (false, _) if size.saturating_sub(board.queen_count()) > MAX_ROWS_FOR_EXACT && is_loose() => &LOCAL,
            (false, _) => &EXACT,
        }
    }
}
